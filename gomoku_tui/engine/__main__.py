"""`pbrain-gomoku-tui`: loads the engine, compiling it the first time, and serves one manager."""

import os
import sys
from importlib import import_module
from io import TextIOWrapper
from typing import Final

from gomoku_tui.engine import cache
from gomoku_tui.engine.command_reader import CommandReader
from gomoku_tui.engine.variant import Variant

_USAGE: Final = """\
usage: pbrain-gomoku-tui

The engine of gomoku-tui. It speaks the Gomocup protocol on standard input and output.

Example: printf 'START 15\\nTURN 7,7\\n' | pbrain-gomoku-tui"""

# Importing a module compiles it. The numbers are the progress to report before each one.
_PERCENT_BEFORE_MODULE: Final = {
    "jit": 0,
    "board": 5,
    "moves": 15,
    "forcing": 35,
    "search": 45,
    "proof": 70,
}
_PERCENT_BEFORE_TABLES: Final = 85
_MAX_ERROR_LENGTH: Final = 300
_EXIT_INTERRUPTED: Final = 130


def _write(line: str) -> None:
    try:
        print(line, flush=True)
    except OSError:  # The manager is gone.
        os._exit(1)


def _fill_cache() -> None:
    """Compile the search, and build the tables of every rule."""
    for module, percent in _PERCENT_BEFORE_MODULE.items():
        _write(f"MESSAGE preparing {percent}%")
        import_module(f"gomoku_tui.engine.{module}")
    _write(f"MESSAGE preparing {_PERCENT_BEFORE_TABLES}%")

    from gomoku_tui.engine.state import new_state
    from gomoku_tui.engine.tables import set_rule

    for variant in Variant:
        set_rule(new_state(), variant)
    cache.mark_complete()


def main() -> None:
    if sys.argv[1:]:
        print(_USAGE)
        sys.exit(0 if sys.argv[1] in ("-h", "--help") else 2)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy would start a thread for each core.
    try:
        if not cache.is_complete():
            _fill_cache()
        from gomoku_tui.engine.protocol import Session

        # Reading starts last: on Windows, NumPy cannot load while a thread waits on standard input.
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
