"""The server's log."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gomoku_tui.core.match import Match
from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.i18n.game import full_names, match_reason, match_result, round_reason, round_result
from gomoku_tui.i18n.problems import storage_problem_text
from gomoku_tui.i18n.terms import score_line
from gomoku_tui.protocol.codec import WireError
from gomoku_tui.storage.problems import StorageError, StorageProblem

log = logging.getLogger("gomoku")


def open_log(path: Path | None) -> None:
    """Without a path, log to the real standard error, which Textual replaces while an app runs."""
    handler = logging.FileHandler(path, encoding="utf-8") if path else logging.StreamHandler()
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%F %T", handlers=[handler])
    log.setLevel(logging.INFO)


def log_round_result(code: str, match: Match) -> None:
    line = f"{code}: {round_result(match.round)} ({round_reason(match.round)})"
    if not match.setup.single_game:
        line += f", {score_line(full_names(match.setup), match.scores)}"
    log.info(line)


def log_early_result(code: str, match: Match) -> None:
    if match.winner is not None:
        log.info(f"{code}: {match_result(match)} ({match_reason(match)})")


def log_storage_problem(problem: StorageProblem) -> None:
    log.error(storage_problem_text(problem))


@contextmanager
def storage_errors_logged() -> Iterator[None]:
    """Log a `StorageError`, and go on."""
    try:
        yield
    except StorageError as error:
        log_storage_problem(error.problem)


@contextmanager
def errors_as_refusals() -> Iterator[None]:
    """Whatever is not the client's fault is logged, and refused as the server's error."""
    try:
        yield
    except (Refusal, WireError):
        raise
    except StorageError as error:
        log_storage_problem(error.problem)
        raise Refusal(Reason.SERVER_ERROR) from error
    except Exception as error:
        log.exception("A request failed.")
        raise Refusal(Reason.SERVER_ERROR) from error
