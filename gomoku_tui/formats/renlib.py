"""RenLib's two binary formats, both 15x15.

A .pos file is one line of play: the number of moves, then a byte for each.
A .lib file is a tree: a header, then the nodes depth first. A node is a byte for its move, a byte
of flags and, as the flags say, two more bytes of flags, a comment and a label.
"""

import re
from array import array
from typing import Final, NamedTuple

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.point import PASS, Move, Point, all_points
from gomoku_tui.formats.encodings import Encodings
from gomoku_tui.formats.errors import MAX_LIBRARY_NODES, FormatError, FormatErrorKind
from gomoku_tui.formats.markup import set_label, set_mark
from gomoku_tui.formats.tree import Game, LazyGame, Node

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
_HAS_MORE_BYTES: Final = HAS_COMMENT | _HAS_OLD_COMMENT | HAS_MORE_FLAGS

_TEXT: Final = re.compile(rb"[^\0]*+\0")
_OLD_TEXT: Final = re.compile(rb"[\x01-\x7f]*+.", re.DOTALL)  # Its last byte has the high bit set.
_WITHOUT_HIGH_BIT: Final = bytes(range(128)) * 2
_SAMPLE_BYTES: Final = 100_000
_MOVES: Final[dict[int, Move]] = {
    0: PASS,
    **{CODES_IN_A_ROW * (SIZE - 1 - each.y) + each.x + 1: each for each in all_points(SIZE)},
}


class _Record(NamedTuple):
    move_code: int
    flags: int
    comment: bytes
    label: bytes
    end: int  # The offset after it, which is that of its first child.


class _Library:
    """The file's bytes, and where each node's next sibling is. That takes six bytes a node."""

    def __init__(self, data: bytes, encodings: Encodings) -> None:
        self._data = data
        self._start = HEADER_LENGTH if data.startswith(MAGIC) else 0
        self._end = len(data.rstrip(_TRAILING_PADDING))
        self._siblings = array("I", bytes(4)) * (len(data) // 2 + 1)  # By half a node's offset.
        sample = self._scan()
        self._encoding, self.guessed_encoding = encodings.choose_for(sample)

    def root(self) -> Node:
        if self._start >= self._end:
            raise FormatError(FormatErrorKind.CUT_SHORT, byte=len(self._data))
        root = Node()
        first = self._record_at(self._start)
        if first.move_code:
            self.add_children(root, self._start, Colour.BLACK)
            return root
        root.comment = self._text(first.comment)
        self.add_children(root, self._first_child(first), Colour.BLACK)
        self.add_children(root, self._siblings[self._start // 2] or None, Colour.BLACK)
        return root

    def add_children(self, parent: Node, offset: int | None, colour: Colour) -> None:
        while offset is not None:
            record = self._record_at(offset)
            child = _LazyNode(self, self._first_child(record), colour)
            child.comment = self._text(record.comment)
            child.file_byte = offset + 1
            if record.move_code or not record.flags & NO_MOVE:
                child.move = _MOVES[record.move_code]
                child.colour = colour
            parent.children.append(child)
            # A move's label and mark are shown in the position before it, so they are the parent's.
            if isinstance(child.move, Point) and record.label:
                set_label(parent, child.move, SIZE, self._text(record.label))
            if isinstance(child.move, Point) and record.flags & IS_MARKED:
                set_mark(parent, child.move, SIZE, is_marked=True)
            offset = self._siblings[offset // 2] or None

    def _first_child(self, record: _Record) -> int | None:
        """The last node of an old file may lack its flag."""
        return None if record.flags & NO_CHILD or record.end >= self._end else record.end

    def _scan(self) -> bytes:
        """Fills in the siblings, and returns a sample of the texts. It runs for every node."""
        data = self._data
        siblings = self._siblings
        sample = bytearray()
        waiting: list[int] = []  # The nodes whose sibling is still to come.
        top_node = offset = self._start
        for _count in range(MAX_LIBRARY_NODES):
            if offset >= self._end:
                break
            if offset + 1 == len(data):
                raise FormatError(FormatErrorKind.CUT_SHORT, byte=len(data))
            if data[offset] not in _MOVES:
                code = f"0x{data[offset]:02x}"
                raise FormatError(FormatErrorKind.OFF_THE_BOARD, code, byte=offset + 1)
            flags = data[offset + 1]
            if flags & HAS_SIBLING:
                waiting.append(offset)
            if flags & _HAS_MORE_BYTES:
                record = self._record_at(offset)
                texts = record.comment + b" " + record.label
                if len(sample) < _SAMPLE_BYTES and not texts.isascii():
                    sample += texts + b"\n"
                offset = record.end
            else:
                offset += 2
            if flags & NO_CHILD and offset < self._end:
                # With none waiting, another tree follows. It becomes a further first move.
                elder = waiting.pop() if waiting else top_node
                siblings[elder // 2] = offset
                if elder == top_node:
                    top_node = offset
        if offset < self._end:
            raise FormatError(FormatErrorKind.TOO_LARGE)
        if waiting:
            raise FormatError(FormatErrorKind.CUT_SHORT, byte=len(data))
        return bytes(sample)

    def _record_at(self, offset: int) -> _Record:
        move_code, flags = self._data[offset : offset + 2]
        offset += 2
        comment = label = more_flags = b""
        if flags & HAS_MORE_FLAGS:
            more_flags = self._data[offset + 1 : offset + 2]
            offset += 2
            if not more_flags:
                raise FormatError(FormatErrorKind.CUT_SHORT, byte=len(self._data))
        if flags & HAS_COMMENT:
            comment, offset = self._text_at(offset, _TEXT)
        elif flags & _HAS_OLD_COMMENT:
            comment, offset = self._text_at(offset, _OLD_TEXT)
            comment = comment.translate(_WITHOUT_HIGH_BIT)
        if more_flags and more_flags[0] & HAS_LABEL:
            label, offset = self._text_at(offset, _TEXT)
        return _Record(move_code, flags, comment, label, offset)

    def _text_at(self, offset: int, pattern: re.Pattern[bytes]) -> tuple[bytes, int]:
        """It is padded to an even length."""
        found = pattern.match(self._data, offset)
        if not found:
            raise FormatError(FormatErrorKind.CUT_SHORT, byte=len(self._data))
        return found[0].rstrip(b"\0"), found.end() + len(found[0]) % 2

    def _text(self, encoded: bytes) -> str:
        if not encoded:
            return ""
        lines = encoded.decode(self._encoding, "replace").replace(END_OF_TITLE, "\n").splitlines()
        return "\n".join(lines).strip()


class _LazyNode(Node):
    """Its `children` and `extra` are read from the library when one of them is first used."""

    __slots__ = ("_child_offset", "_library", "_to_move")

    def __init__(self, library: _Library, child_offset: int | None, to_move: Colour) -> None:
        self._library: _Library | None = library  # None once it is read.
        self._child_offset = child_offset
        self._to_move = to_move  # Before its own move.
        self.move = self.colour = self.edits = None
        self.file_line = 0

    def __getattr__(self, name: str) -> object:
        library = self._library
        if not library or name not in ("children", "extra"):
            raise AttributeError(name)
        self._library = None
        self.children = []
        self.extra = None
        self._add_children_to(self, library)
        return getattr(self, name)

    def peek(self) -> Node:
        if not self._library:
            return self
        copy = Node(self.move, self.colour, comment=self.comment)
        self._add_children_to(copy, self._library)
        return copy

    def _add_children_to(self, node: Node, library: _Library) -> None:
        next_colour = self._to_move.other if self.move else self._to_move
        library.add_children(node, self._child_offset, next_colour)


def has_line_length(data: bytes) -> bool:
    """Whether the first byte counts the others, as in a .pos file. That has no other signature."""
    return len(data) > 1 and data[0] == len(data) - 1


def read_line(data: bytes) -> Game:
    game = Game()
    node = game.root
    colour = Colour.BLACK
    for offset in range(1, len(data)):
        node = node.add(Node(_line_move(data[offset]), colour, file_byte=offset + 1))
        colour = colour.other
    game.check()
    return game


def read_library(data: bytes, encodings: Encodings) -> LazyGame:
    """It goes through the whole file once, which takes some seconds for the largest."""
    library = _Library(data, encodings)

    def new_game() -> Game:
        game = Game(root=library.root(), guessed_encoding=library.guessed_encoding, is_library=True)
        game.check()
        return game

    return new_game


def _line_move(code: int) -> Move:
    if code >= SIZE**2:
        return PASS
    row_from_top, column = divmod(code, SIZE)
    return Point(column, SIZE - 1 - row_from_top)
