"""The error that every reader raises, and the limits on what is read."""

from enum import Enum, auto
from io import BytesIO
from typing import IO, Final

MEGABYTE: Final = 1024 * 1024
MAX_BYTES: Final = 256 * MEGABYTE
MAX_NODES: Final = 5_000_000  # In one game.
MAX_LIBRARY_NODES: Final = 30_000_000
MAX_MAIN_LINE: Final = 2000
MAX_NESTING: Final = 10_000
_MAX_QUOTED_LENGTH: Final = 40


class FormatErrorKind(Enum):
    UNKNOWN_FORMAT = auto()
    NOT_TEXT = auto()
    BAD_ARCHIVE = auto()
    OTHER_ARCHIVE = auto()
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
        """`text` is the part of the file at fault. `line` and `byte` count from 1; 0 is unknown."""
        self.kind = kind
        self.text = text[:_MAX_QUOTED_LENGTH]
        self.line = line
        self.byte = byte
        self.member = ""  # The file inside an archive.
        super().__init__(kind, self.text, line, byte)


def read_limited(file: IO[bytes]) -> bytes:
    """The whole file. Raises `FormatError` once it passes `MAX_BYTES`: a pipe may never end."""
    data = BytesIO()
    while chunk := file.read(MEGABYTE):
        data.write(chunk)
        check_size(data.tell())
    return data.getvalue()


def check_size(byte_count: int) -> None:
    if byte_count > MAX_BYTES:
        raise FormatError(FormatErrorKind.TOO_LARGE)
