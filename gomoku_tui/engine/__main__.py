"""`pbrain-gomoku-tui`: loads the engine, compiling it the first time, and serves one manager."""

import os
import sys
from importlib import import_module
from io import TextIOWrapper
from typing import Final

from gomoku_tui.engine import cache
from gomoku_tui.engine.inbox import Inbox
from gomoku_tui.engine.variant import Variant

_USAGE: Final = """\
usage: pbrain-gomoku-tui

The engine of gomoku-tui. It speaks the Gomocup protocol on standard input and output.

Example: printf 'START 15\\nTURN 7,7\\n' | pbrain-gomoku-tui"""

# The compiled modules, and the share of the first start that is over when each begins.
_STAGES: Final = {"jit": 0, "board": 5, "moves": 15, "forcing": 40, "search": 55}
_TABLES_STAGE: Final = 85


def _write(line: str) -> None:
    try:
        print(line, flush=True)
    except OSError:  # The manager is gone.
        os._exit(1)


def _compile() -> None:
    for module, percent in _STAGES.items():
        _write(f"MESSAGE preparing {percent}%")
        import_module(f"gomoku_tui.engine.{module}")
    _write(f"MESSAGE preparing {_TABLES_STAGE}%")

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
            _compile()
        from gomoku_tui.engine.protocol import Session

        # Only now: on Windows, NumPy cannot load while a thread waits on standard input.
        inbox = Inbox(TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig", errors="replace"))
        Session(inbox, _write).run()
    except KeyboardInterrupt:
        os._exit(130)
    except Exception as error:
        _write(f"ERROR {type(error).__name__}: {' '.join(str(error).split())[:300]}")
        os._exit(1)
    os._exit(0)  # An orderly shutdown would abort if the inbox were still reading.


if __name__ == "__main__":
    main()
