"""The `termhood` command."""

import signal
import sys

from ._native import command


def main() -> int:
    # Python's own handler only sets a flag, which the command would never look at.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return command(["termhood", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
