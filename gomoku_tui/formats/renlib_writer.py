"""Writes a RenLib library, in version 3.4 of the format that `renlib.py` describes."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.point import PASS, Move, Point, on_board
from gomoku_tui.formats import renlib
from gomoku_tui.formats.losses import Loss
from gomoku_tui.formats.markup import has_markup, labels_of, marks_of
from gomoku_tui.formats.tree import Game, Node

_HEADER: Final = (renlib.MAGIC + bytes([3, 4])).ljust(renlib.HEADER_LENGTH, b"\xff")
_RESERVED_CHARACTERS: Final = dict.fromkeys([0, ord(renlib.END_OF_TITLE)])


class _Record(NamedTuple):
    node: Node
    to_move: Colour  # Before the node's move.
    stones: tuple[Move, ...] = ()  # Before it too.
    label: str = ""
    flags: int = 0


def write(game: Game, losses: set[Loss]) -> Iterator[bytes]:
    """What is left out is added to `losses`."""
    root = game.root
    if root.edits:
        losses.add(Loss.AFTER_SET_UP)
        root = Node(comment=root.comment)
    elif root.move:
        root = Node(children=[root])
    yield _HEADER
    pending = [_Record(root, Colour.BLACK)]
    while pending:
        record = pending.pop()
        children = _child_records(record, game.size, losses)
        yield _encode(record, has_children=bool(children), is_root=record.node is root)
        pending += reversed(children)


def _child_records(parent: _Record, size: int, losses: set[Loss]) -> list[_Record]:
    node = parent.node
    to_move = parent.to_move.other if node.move else parent.to_move
    stones = (*parent.stones, node.move) if node.move else parent.stones
    children = [child.peek() for child in node.children if _fits(child, losses)]
    labels: dict[Point, str] = {}
    marks: set[Point] = set()
    if has_markup(node):
        labels = labels_of(node, size)
        marks = marks_of(node, size)
        # Only a move can have a label or a mark, so each such point becomes one.
        points = (labels.keys() | marks) - {child.move for child in children}
        if not points.isdisjoint(stones):
            losses.add(Loss.MARKUP_ON_STONES)
        added = [Node(point, to_move) for point in sorted(points.difference(stones))]
        children += [child for child in added if _fits(child, losses)]

    records = []
    for child in children:
        flags = 0 if child is children[-1] else renlib.HAS_SIBLING
        label = labels.get(child.move, "") if isinstance(child.move, Point) else ""
        if child.move in marks:
            flags |= renlib.IS_MARKED
        is_out_of_turn = child.move and child.colour is not to_move
        written = Node(PASS, to_move, children=[child]) if is_out_of_turn else child
        records.append(_Record(written, to_move, stones, label, flags))
    return records


def _fits(node: Node, losses: set[Loss]) -> bool:
    if node.edits:
        losses.add(Loss.AFTER_SET_UP)
        return False
    if isinstance(node.move, Point) and not on_board(node.move, renlib.SIZE):
        losses.add(Loss.OUTSIDE_15X15)
        return False
    return True


def _encode(record: _Record, *, has_children: bool, is_root: bool) -> bytes:
    node = record.node
    flags = record.flags
    more_flags = b""
    texts = b""
    if not has_children:
        flags |= renlib.NO_CHILD
    if not node.move and not is_root:
        flags |= renlib.NO_MOVE
    if node.comment:
        flags |= renlib.HAS_COMMENT
        texts += _encode_text(node.comment)
    if record.label:
        flags |= renlib.HAS_MORE_FLAGS
        more_flags = bytes([0, renlib.HAS_LABEL])
        texts += _encode_text(record.label)
    return bytes([_move_code(node.move), flags]) + more_flags + texts


def _move_code(move: Move | None) -> int:
    if not isinstance(move, Point):
        return 0
    row_from_top = renlib.SIZE - 1 - move.y
    return renlib.CODES_IN_A_ROW * row_from_top + move.x + 1


def _encode_text(text: str) -> bytes:
    """Its first line is the title. It ends with a zero, and is padded to an even length."""
    titled = text.translate(_RESERVED_CHARACTERS).replace("\n", renlib.END_OF_TITLE, 1)
    encoded = titled.replace("\n", "\r\n").encode(errors="replace") + b"\0"
    return encoded + bytes(len(encoded) % 2)
