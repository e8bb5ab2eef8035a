"""The `ninefold` command."""

import signal
import sys

from . import _native


def main() -> int:
    # Python's handler only sets a flag, which nothing would look at until the command ends.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.command(["ninefold", *sys.argv[1:]])
