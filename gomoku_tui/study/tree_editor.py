"""Changes a game's tree at a cursor. Each change can be undone."""

from enum import Enum, auto
from functools import reduce
from itertools import pairwise
from typing import Final

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.point import Move, Point, on_board
from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.core.rules import Rule
from gomoku_tui.formats import markup
from gomoku_tui.formats.tree import Game, Node
from gomoku_tui.formats.trees import is_empty, merge, walk
from gomoku_tui.study.edit_log import Edit, EditLog
from gomoku_tui.study.lookup import Notes, distinct_nodes, find_position, notes_at, place_after
from gomoku_tui.study.tree_cursor import Place, TreeCursor

_NEXT_STONE: Final = {None: Colour.BLACK, Colour.BLACK: Colour.WHITE, Colour.WHITE: None}


class TreeKind(Enum):
    LIBRARY = auto()
    GAME = auto()  # New moves become variations, even at its end.
    ROUND = auto()  # As a game, and its main line, rule and size cannot be changed.


class EditErrorKind(Enum):
    NO_MOVE = auto()
    RECORDED = auto()
    NO_ROOM_TO_MOVE = auto()
    OTHER_SIZE = auto()
    OTHER_START = auto()
    DOES_NOT_FIT = auto()


class EditError(Exception):
    def __init__(self, kind: EditErrorKind) -> None:
        super().__init__(kind)
        self.kind = kind


class TreeEditor:
    """Points are those of the board that is shown. Raises `Refusal` and `EditError`."""

    def __init__(self, game: Game, kind: TreeKind) -> None:
        self.cursor = TreeCursor(game)
        self.log = EditLog(self.cursor)
        self.kind = kind
        self._game = game

    def notes(self) -> Notes:
        return notes_at(self._places(), self._game.size)

    def _places(self) -> list[Place]:
        """The cursor's and, in a library, every other with the same position."""
        own = self.cursor.place
        if self.kind is not TreeKind.LIBRARY:
            return [own]
        return [own, *find_position(self._game.root, self.cursor.shown_position)]

    # Moves and stones

    def play(self, move: Move, *, is_browsing: bool = False) -> None:
        """It goes to the move if the tree has it, and else adds it."""
        cursor = self.cursor
        known = place_after(self._places(), move, self._game.size)
        with self.log.edit() as edit:
            edit.is_browsing = is_browsing
            if known:
                cursor.go_to_place(known)
                return
            cursor.shown_position.play(move)  # A node alone would accept what the rules forbid.
            in_tree = cursor.symmetry.inverse.apply_to_move(move, self._game.size)
            self._add(Node(in_tree, cursor.position.to_move), edit)

    def cycle_stone(self, point: Point) -> None:
        """Turns a point from empty to black, to white, and to empty again."""
        position = self.cursor.position
        point = self._in_tree(point, self.cursor.place)
        self._set_up({point: _NEXT_STONE[position.stones.get(point)]}, position.to_move)

    def switch_side_to_move(self) -> None:
        self._set_up({}, self.cursor.position.to_move.other)

    def _set_up(self, stones: dict[Point, Colour | None], to_move: Colour) -> None:
        """Changes the current node only if no move, and no record, depends on it."""
        cursor = self.cursor
        with self.log.edit() as edit:
            if cursor.node.move or cursor.node.children or self._is_on_record:
                self._add(Node(colour=cursor.position.to_move), edit)
            node = cursor.node
            edit.will_change(node)
            if stones:
                node.edits = {**(node.edits or {}), **stones}
            node.colour = to_move
            cursor.go_to_place(cursor.place)

    def _add(self, child: Node, edit: Edit) -> None:
        parent = self.cursor.node
        edit.will_change(parent)
        if self._is_on_record and not parent.children:
            parent.add(Node())
        self.cursor.enter(parent.add(child))

    @property
    def _is_on_record(self) -> bool:
        return self.kind is not TreeKind.LIBRARY and not self.cursor.in_variation

    def _in_tree(self, point: Point, place: Place) -> Point:
        if not on_board(point, self._game.size):
            raise Refusal(Reason.OFF_THE_BOARD)
        return place.symmetry.inverse.apply(point, self._game.size)

    # Variations

    def check_variation(self) -> None:
        """Raises unless the cursor is at a move that may be deleted or reordered."""
        if self.cursor.node is self._game.root:
            raise EditError(EditErrorKind.NO_MOVE)
        if self.kind is TreeKind.ROUND and not self.cursor.in_variation:
            raise EditError(EditErrorKind.RECORDED)

    def delete(self) -> None:
        """The move, and all that follows it."""
        self.check_variation()
        nodes, symmetry = self.cursor.place
        parent = nodes[-2]
        with self.log.edit() as edit:
            edit.will_change(parent)
            parent.children.remove(nodes[-1])
            if all(map(is_empty, parent.children)):
                parent.children.clear()
            self.cursor.go_to_place(Place(nodes[:-1], symmetry))

    def promote(self) -> None:
        """Makes the line up to here the main line or, in a round, the first variation."""
        self.check_variation()
        forks = self._movable_forks()
        if all(parent.children[first] is child for parent, child, first in forks):
            raise EditError(EditErrorKind.NO_ROOM_TO_MOVE)
        with self.log.edit() as edit:
            for parent, child, first in forks:
                _move_child(parent, child, first, edit)

    def reorder(self, steps: int) -> None:
        """Moves the line among the others, at the latest point where it has any."""
        self.check_variation()
        forks = self._movable_forks()
        if not forks:
            raise EditError(EditErrorKind.NO_ROOM_TO_MOVE)
        parent, child, first = forks[-1]
        index = parent.children.index(child) + steps
        if not first <= index < len(parent.children):
            raise EditError(EditErrorKind.NO_ROOM_TO_MOVE)
        with self.log.edit() as edit:
            _move_child(parent, child, index, edit)

    def _movable_forks(self) -> list[tuple[Node, Node, int]]:
        """Each parent with several children, the child on the way here, and its lowest index."""
        forks = []
        is_fixed = self.kind is TreeKind.ROUND
        for parent, child in pairwise(self.cursor.place.nodes):
            if is_fixed and child is parent.main_child:
                continue
            if len(parent.children) > 1:
                forks.append((parent, child, 1 if is_fixed else 0))
            is_fixed = False
        return forks

    def merge(self, others: list[Game]) -> None:
        root = self._game.root
        if any(other.size != self._game.size for other in others):
            raise EditError(EditErrorKind.OTHER_SIZE)
        if any((other.root.edits, other.root.move) != (root.edits, root.move) for other in others):
            raise EditError(EditErrorKind.OTHER_START)
        is_game = self.kind is not TreeKind.LIBRARY
        with self.log.edit() as edit:
            for other in others:
                merge(root, other.root, keeps_main_line=is_game, before_change=edit.will_change)

    # Notes

    def set_comment(self, comment: str) -> None:
        """On the node whose comment is shown."""
        nodes = [place.nodes[-1] for place in self._places()]
        node = next((each for each in nodes if each.comment), nodes[0])
        with self.log.edit() as edit:
            edit.will_change(node)
            node.comment = comment

    def set_label(self, point: Point, text: str) -> None:
        """An empty text removes it."""
        size = self._game.size
        with self.log.edit() as edit:
            node, point = self._markup_target(point, edit)
            markup.set_label(node, point, size, text)

    def toggle_mark(self, point: Point) -> None:
        size = self._game.size
        is_marked = point in self.notes().marks
        with self.log.edit() as edit:
            node, point = self._markup_target(point, edit)
            markup.set_mark(node, point, size, is_marked=not is_marked)

    def _markup_target(self, point: Point, edit: Edit) -> tuple[Node, Point]:
        """The node that has a label or a mark on the point, or else the cursor's."""
        size = self._game.size
        target = self.cursor.place
        for place in distinct_nodes(self._places()):
            notes = notes_at([place], size)
            if point in notes.labels or point in notes.marks:
                target = place
                break
        edit.will_change(target.nodes[-1])
        return target.nodes[-1], self._in_tree(point, target)

    # The game

    def set_rule_and_size(self, rule: Rule, size: int) -> None:
        """Each point keeps its name."""
        game = self._game
        if self.kind is TreeKind.ROUND:
            raise EditError(EditErrorKind.RECORDED)
        with self.log.edit() as edit:
            edit.will_change(game)
            edit.will_change(game.root)
            if rule is not game.rule and game.root.extra:
                game.root.extra.pop("RU", None)
            if size != game.size:
                _resize(game, size, edit)
            game.rule = rule
            self.cursor.go_to_place(self.cursor.place)


def _move_child(parent: Node, child: Node, index: int, edit: Edit) -> None:
    edit.will_change(parent)
    parent.children.remove(child)
    parent.children.insert(index, child)
    first, *rest = parent.children
    parent.children = [first, *(each for each in rest if not is_empty(each))]


def _resize(game: Game, size: int, edit: Edit) -> None:
    for node, indexes in walk(game.root):
        points = [node.move, *(node.edits or ())]
        if any(isinstance(point, Point) and not on_board(point, size) for point in points):
            raise EditError(EditErrorKind.DOES_NOT_FIT)
        if markup.has_markup(node):
            kept = reduce(lambda parent, index: parent.children[index], indexes, game.root)
            edit.will_change(kept)
            markup.resize_markup(kept, game.size, size)
    game.size = size
    game.size_is_guessed = False
