"""The entry point of the `newmarket` command."""

import gc


def main() -> None:
    # What is imported lives for ever, and a long game's replay nearly as long. Sweeping it every
    # 700 allocations, as Python does by default, takes about a fifth of the time and frees nothing.
    gc.disable()
    from companion import cli

    gc.freeze()
    gc.set_threshold(50_000)
    gc.enable()
    cli.run()


if __name__ == "__main__":
    main()
