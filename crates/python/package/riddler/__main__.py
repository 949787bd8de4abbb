"""The `riddler` command."""

import signal
import sys

from . import _native


def main() -> int:
    """Runs the command line that the program was given."""
    # Python would hold Ctrl-C back until the command had ended.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.command(["riddler", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
