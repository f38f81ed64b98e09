"""Logs an unexpected error, and tells the user where the log is."""

import sys
import time
import traceback
from typing import NoReturn

from gomoku_tui.cli.common import fail
from gomoku_tui.i18n.language import _
from gomoku_tui.storage import paths


def report_crash(error: Exception) -> NoReturn:
    from importlib.metadata import version  # Slow to import.

    path = paths.data_folder() / "crash.log"
    now = time.strftime("%Y-%m-%d %H:%M:%S")
    heading = f"{now} gomoku-tui {version('gomoku-tui')}, {sys.version}"
    trace = "".join(traceback.format_exception(error))
    report = f"{heading}\n{trace}\n"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="replace") as log:
            log.write(report)
    except OSError:
        sys.exit(report)
    problem = _(
        "An unexpected error ended the program. The details are in {path}. "
        "A match can be continued with: gomoku resume"
    )
    fail(problem.format(path=path))
