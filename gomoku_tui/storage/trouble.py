"""What can go wrong with the user's files, as codes that each interface puts into words."""

from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path


class Mishap(Enum):
    SETTINGS_BROKEN = auto()
    SETTINGS_UNSAVED = auto()
    DATABASE_FAILED = auto()
    DATABASE_MOVED = auto()
    DATABASE_TOO_NEW = auto()
    SERVER_FAILED = auto()
    MATCH_UNREADABLE = auto()


@dataclass(frozen=True, slots=True)
class Trouble:
    mishap: Mishap
    path: Path
    detail: str = ""


class StorageError(Exception):
    def __init__(self, trouble: Trouble) -> None:
        super().__init__(trouble)
        self.trouble = trouble


def cause_of(error: Exception) -> str:
    return (error.strerror if isinstance(error, OSError) else None) or str(error)
