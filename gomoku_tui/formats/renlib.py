"""RenLib's two binary formats, both 15x15.

A .pos file is one line of play: the number of moves, then a byte for each.
A .lib file is a tree: a header, then the nodes depth first. A node is a byte for its move, a byte
of flags and, as the flags say, two more bytes of flags, a comment and a label.
"""

from typing import Final

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.point import PASS, Move, Point, on_board
from gomoku_tui.formats.errors import MAX_NODES, FormatError, FormatErrorKind
from gomoku_tui.formats.markup import set_label, set_mark
from gomoku_tui.formats.text import decode_leniently
from gomoku_tui.formats.tree import Game, Node

MAGIC: Final = b"\xffRenLib\xff"
CENTRE: Final = b"\x78"  # The oldest libraries have no header, and begin with this move.
SIZE: Final = 15
HEADER_LENGTH: Final = 20
CODES_IN_A_ROW: Final = 16
_TRAILING_PADDING: Final = b"\r\n\x1a "
END_OF_TITLE: Final = "\b"  # Inside a comment.

HAS_SIBLING: Final = 0x80
NO_CHILD: Final = 0x40
_HAS_OLD_COMMENT: Final = 0x20
IS_MARKED: Final = 0x10
HAS_COMMENT: Final = 0x08
NO_MOVE: Final = 0x02
HAS_MORE_FLAGS: Final = 0x01
HAS_LABEL: Final = 0x01  # In the second of the further bytes.


class _ByteReader:
    def __init__(self, data: bytes, offset: int) -> None:
        self._data = data
        self._end = len(data.rstrip(_TRAILING_PADDING))
        self.offset = offset

    @property
    def at_end(self) -> bool:
        return self.offset >= self._end

    def read_pair(self) -> bytes:
        pair = self._data[self.offset : self.offset + 2]
        if len(pair) < 2:
            raise FormatError(FormatErrorKind.CUT_SHORT, byte=len(self._data))
        self.offset += 2
        return pair

    def read_text(self) -> str:
        """A text ends with a zero byte, and is padded to an even length."""
        zero_offset = self._data.find(0, self.offset)
        if zero_offset < 0:
            raise FormatError(FormatErrorKind.CUT_SHORT, byte=len(self._data))
        encoded = self._data[self.offset : zero_offset]
        length = len(encoded) + 1
        padding = length % 2
        self.offset += length + padding
        return decode_leniently(encoded).replace(END_OF_TITLE, "\n").strip()


def has_line_length(data: bytes) -> bool:
    """Whether the first byte counts the others, as in a .pos file. That has no other signature."""
    return bool(data) and data[0] == len(data) - 1


def read_line(data: bytes) -> Game:
    game = Game()
    node = game.root
    colour = Colour.BLACK
    for offset in range(1, len(data)):
        node = node.add(Node(_line_move(data[offset]), colour, file_byte=offset + 1))
        colour = colour.other
    game.check()
    return game


def read_library(data: bytes) -> Game:
    game = Game(is_library=True)
    first_offset = HEADER_LENGTH if data.startswith(MAGIC) else 0
    reader = _ByteReader(data, first_offset)
    # The parents whose next child is still to come, each with that child's colour.
    parents = [(game.root, Colour.BLACK)]
    for _count in range(MAX_NODES):
        if reader.at_end and not parents:
            game.check()
            return game
        parent, colour = parents.pop() if parents else (game.root, Colour.BLACK)
        offset = reader.offset
        move_code, flags = reader.read_pair()
        more_flags = reader.read_pair()[1] if flags & HAS_MORE_FLAGS else 0

        if not move_code and offset == first_offset:
            node = game.root
        elif not move_code and flags & NO_MOVE:
            node = parent.add(Node())
        else:
            move = _library_move(move_code, byte=offset + 1)
            node = parent.add(Node(move, colour, file_byte=offset + 1))
        if flags & (HAS_COMMENT | _HAS_OLD_COMMENT):
            node.comment = reader.read_text()
        label = reader.read_text() if more_flags & HAS_LABEL else ""
        # A move's label and mark are shown in the position before it, so they are the parent's.
        if isinstance(node.move, Point) and label:
            set_label(parent, node.move, SIZE, label)
        if isinstance(node.move, Point) and flags & IS_MARKED:
            set_mark(parent, node.move, SIZE, is_marked=True)

        if flags & HAS_SIBLING:
            parents.append((parent, colour))
        is_empty_library = node is game.root and reader.at_end
        if not flags & NO_CHILD and not is_empty_library:
            child_colour = colour.other if node.move else colour
            parents.append((node, child_colour))
    raise FormatError(FormatErrorKind.TOO_LARGE)


def _line_move(code: int) -> Move:
    if code >= SIZE**2:
        return PASS
    row_from_top, column = divmod(code, SIZE)
    return Point(column, SIZE - 1 - row_from_top)


def _library_move(code: int, byte: int) -> Move:
    if not code:
        return PASS
    row_from_top, column = divmod(code - 1, CODES_IN_A_ROW)
    point = Point(column, SIZE - 1 - row_from_top)
    if not on_board(point, SIZE):
        raise FormatError(FormatErrorKind.OFF_THE_BOARD, f"0x{code:02x}", byte=byte)
    return point
