"""The two steps that replace a damaged database. The caller holds the lock for replacing it.

Between them the file is `games.db.salvaging`, so a salvage that was interrupted is begun again.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from gomoku_tui.storage.connections import COMPANIONS
from gomoku_tui.storage.problems import ProblemKind, StorageProblem, error_cause


def corruption(cause: str) -> sqlite3.DatabaseError:
    error = sqlite3.DatabaseError(cause)
    error.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
    return error


@contextmanager
def damage_as_corruption() -> Iterator[None]:
    """Some kinds of damage come without SQLite's code for it."""
    try:
        yield
    except UnicodeDecodeError as error:  # SQLite's message quotes the damaged text.
        raise corruption("a text is malformed") from error
    except sqlite3.OperationalError as error:
        if str(error).startswith(("unsupported file format", "Could not decode to UTF-8")):
            raise corruption(str(error)) from error
        raise


def move_aside(path: Path) -> None:
    _rename(path, Path(f"{path}.salvaging"))


def salvage_what_was_moved(path: Path) -> StorageProblem | None:
    """Fills the new database, if one is due, and gives the old file its lasting name."""
    moved = Path(f"{path}.salvaging")
    if not moved.exists():
        return None
    from gomoku_tui.storage.salvage import salvage  # Rarely needed, so not imported at the start.

    salvaged = None
    cause = ""
    try:
        salvaged = salvage(moved, path)
    except (OSError, sqlite3.Error) as error:
        cause = error_cause(error)
    candidates = (Path(f"{path}.damaged-{number}") for number in count(1))
    lasting = next(each for each in candidates if not each.exists())
    _rename(moved, lasting)
    return StorageProblem(ProblemKind.DATABASE_MOVED, lasting, cause, salvaged)


def _rename(database: Path, new_path: Path) -> None:
    for suffix in (*COMPANIONS, ""):
        with suppress(FileNotFoundError):
            Path(f"{database}{suffix}").rename(f"{new_path}{suffix}")
