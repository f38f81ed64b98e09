"""RenLib's two binary formats, both 15x15: .lib, a tree, and .pos, one line."""

from typing import Final

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.point import PASS, Move, Point, on_board
from gomoku_tui.formats.errors import MAX_NODES, FormatError, FormatErrorKind
from gomoku_tui.formats.sgf_writer import escaped, letters
from gomoku_tui.formats.text import decode_somehow
from gomoku_tui.formats.tree import Game, Node, tree_of_moves

MAGIC: Final = b"\xffRenLib\xff"
CENTRE: Final = b"\x78"  # The oldest libraries have no header, and begin here.
_SIZE: Final = 15
_HEADER_LENGTH: Final = 20
_HAS_SIBLING, _NO_CHILD, _COMMENTS, _NO_MOVE, _MORE_FLAGS = 0x80, 0x40, 0x28, 0x02, 0x01
_HAS_LABEL: Final = 0x01


def read_line(data: bytes) -> Game:
    def move(code: int) -> Move:
        return PASS if code >= _SIZE**2 else Point(code % _SIZE, _SIZE - 1 - code // _SIZE)

    return Game(
        root=tree_of_moves((move(code), -at) for at, code in enumerate(data[1:], 2))
    ).checked()


def read_library(data: bytes) -> Game:
    root, at = Node(), _HEADER_LENGTH if data.startswith(MAGIC) else 0
    first, end = at, len(data.rstrip(b"\r\n\x1a "))
    waiting = [(root, Colour.BLACK)]  # Parents whose next child is still to come.
    for _count in range(MAX_NODES):
        if at >= end and not waiting:
            return Game(root=root).checked()
        parent, colour = waiting.pop() if waiting else (root, Colour.BLACK)
        place = at + 1
        point, flags = _take(data, at, 2)
        more = _take(data, at + 2, 2)[1] if flags & _MORE_FLAGS else 0
        at += 4 if flags & _MORE_FLAGS else 2
        if not point and place == first + 1:
            node = root
        elif flags & _NO_MOVE and not point:
            node = parent.add(Node())
        else:
            node = parent.add(Node(_point(point, place) if point else PASS, colour, line=-place))
        if flags & _COMMENTS:
            node.comment, at = _text(data, at)
        if more & _HAS_LABEL:
            label, at = _text(data, at)
            if isinstance(node.move, Point):  # It is shown in the position before the move.
                parent.extra = parent.extra or {"LB": []}
                parent.extra["LB"].append(f"{letters(node.move, _SIZE)}:{escaped(label)}")
        if flags & _HAS_SIBLING:
            waiting.append((parent, colour))
        if not flags & _NO_CHILD and (at < end or node is not root):
            waiting.append((node, colour.other if node.move else colour))
    raise FormatError(FormatErrorKind.TOO_LARGE)


def _take(data: bytes, at: int, count: int) -> bytes:
    if at + count > len(data):
        raise FormatError(FormatErrorKind.CUT_SHORT, byte=len(data))
    return data[at : at + count]


def _point(code: int, place: int) -> Point:
    point = Point((code - 1) % 16, _SIZE - 1 - (code - 1) // 16)
    if not on_board(point, _SIZE):
        raise FormatError(FormatErrorKind.OFF_THE_BOARD, f"0x{code:02x}", byte=place)
    return point


def _text(data: bytes, at: int) -> tuple[str, int]:
    """It ends at a zero, and is padded to an even length. Byte 8 ends a comment's title."""
    if (zero := data.find(0, at)) < 0:
        raise FormatError(FormatErrorKind.CUT_SHORT, byte=len(data))
    text = decode_somehow(data[at:zero]).replace("\b", "\n").strip()
    return text, at + (zero - at + 2) // 2 * 2
