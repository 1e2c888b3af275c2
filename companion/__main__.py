"""The entry point of the `newmarket` command."""

import gc
import sys


def main() -> None:
    # Imported modules and replayed games are never garbage, yet by default Python's collector
    # spends about a fifth of the start-up time looking through them. So it is told to look less.
    gc.disable()
    from companion import cli

    gc.freeze()
    gc.set_threshold(50_000)
    gc.enable()
    sys.exit(cli.run(sys.argv[1:]))


if __name__ == "__main__":
    main()
