"""`pbrain-gomoku-tui`: serves one manager."""

import os
import sys
from importlib import import_module
from io import TextIOWrapper
from typing import Final

from gomoku_tui.engine.command_reader import CommandReader

_USAGE: Final = """\
usage: pbrain-gomoku-tui

The engine of gomoku-tui. It speaks the Gomocup protocol on standard input and output.

Example: printf 'START 15\\nTURN 7,7\\n' | pbrain-gomoku-tui"""

_MAX_ERROR_LENGTH: Final = 300
_EXIT_INTERRUPTED: Final = 130


def _write(line: str) -> None:
    try:
        print(line, flush=True)
    except OSError:  # The manager is gone.
        os._exit(1)


def main() -> None:
    if sys.argv[1:]:
        print(_USAGE)
        sys.exit(0 if sys.argv[1] in ("-h", "--help") else 2)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy would start a thread for each core.
    try:
        from gomoku_tui.engine.protocol import Session

        if sys.platform == "win32":  # There a library cannot load while a thread waits for input.
            import_module("numba")
        stdin = TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig", errors="replace")
        Session(CommandReader(stdin), _write).run()
    except KeyboardInterrupt:
        os._exit(_EXIT_INTERRUPTED)
    except Exception as error:
        one_line = " ".join(str(error).split())
        _write(f"ERROR {type(error).__name__}: {one_line[:_MAX_ERROR_LENGTH]}")
        os._exit(1)
    os._exit(0)  # A normal exit would abort if the reader's thread were still waiting for input.


if __name__ == "__main__":
    main()
