"""The one error that a reader raises, and the limits that it holds."""

from enum import Enum, auto
from typing import BinaryIO, Final

MAX_BYTES: Final = 256 << 20
MAX_NODES: Final = 5_000_000  # In one game.
MAX_MAIN_LINE: Final = 2000
MAX_NESTING: Final = 10_000


class FormatErrorKind(Enum):
    UNKNOWN_FORMAT = auto()
    EMPTY = auto()
    TOO_LARGE = auto()
    TOO_DEEP = auto()
    CUT_SHORT = auto()
    UNEXPECTED = auto()
    BAD_SIZE = auto()
    BAD_MOVE = auto()
    OFF_THE_BOARD = auto()
    OCCUPIED = auto()
    BAD_XML = auto()
    ENTITIES = auto()


class FormatError(ValueError):
    def __init__(
        self, kind: FormatErrorKind, text: str = "", *, line: int = 0, byte: int = 0
    ) -> None:
        """`line` and `byte` count from 1, and 0 is for unknown."""
        super().__init__(kind, text[:40], line, byte)
        self.kind, self.text, self.line, self.byte = kind, text[:40], line, byte


def read_limited(file: BinaryIO) -> bytes:
    data = bytearray()
    while chunk := file.read(1 << 20):
        data += chunk
        if len(data) > MAX_BYTES:
            raise FormatError(FormatErrorKind.TOO_LARGE)
    return bytes(data)
