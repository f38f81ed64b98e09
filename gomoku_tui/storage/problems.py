"""What can go wrong with the user's files, as codes that each app translates."""

from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple


class ProblemKind(Enum):
    SETTINGS_BROKEN = auto()
    SETTINGS_UNSAVED = auto()
    DATABASE_FAILED = auto()
    DATABASE_MOVED = auto()
    DATABASE_TOO_NEW = auto()
    DISK_STALLED = auto()
    SERVER_FAILED = auto()
    MATCH_UNREADABLE = auto()
    MATCH_TAKEN_OVER = auto()


class Salvaged(NamedTuple):
    """The matches of a damaged database."""

    kept: int
    found: int  # Those of which there is any trace.


@dataclass(frozen=True, slots=True)
class StorageProblem:
    kind: ProblemKind
    path: Path
    detail: str = ""
    salvaged: Salvaged | None = None  # Of a moved database, unless `detail` says why that failed.


class StorageError(Exception):
    def __init__(self, problem: StorageProblem) -> None:
        super().__init__(problem)
        self.problem = problem


def error_cause(error: Exception) -> str:
    """The error's text, without the number and the path that an `OSError` adds."""
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    return str(error)
