"""The entry point of the `newmarket` command."""

import gc
import sys


def main() -> None:
    # Imported modules and replayed games are never garbage, yet Python's collector keeps looking
    # through them. Telling it to look less saves about 30% of the processor time of a start, and a
    # quarter of that of opening a very long game. The threshold alone does not speed a start up.
    gc.disable()
    from companion import cli

    gc.freeze()
    gc.set_threshold(50_000)
    gc.enable()
    sys.exit(cli.run(sys.argv[1:]))


if __name__ == "__main__":
    main()
