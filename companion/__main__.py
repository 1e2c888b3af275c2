"""The entry point of the `newmarket` command."""

import gc


def main() -> None:
    # Start-up and a long game's replay make objects that live on. Sweeping them every 700
    # allocations, as Python does by default, takes about a fifth of the time and frees nothing.
    gc.set_threshold(50_000)
    from companion import cli

    cli.run()


if __name__ == "__main__":
    main()
