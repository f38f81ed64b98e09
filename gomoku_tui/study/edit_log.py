"""Undo and redo for the edits of a game's tree."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field, fields

from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.formats.tree import Game, Node
from gomoku_tui.formats.trees import copy_node
from gomoku_tui.study.tree_cursor import Place, TreeCursor


@dataclass(slots=True)
class Edit:
    before: Place
    after: Place
    is_browsing: bool = False  # It only follows the explorer, so it need not be saved.
    # For each thing that it changed, a copy in the state that it is not in now.
    copies: dict[Node | Game, Node | Game] = field(default_factory=dict)

    def will_change(self, thing: Node | Game) -> None:
        if thing not in self.copies:
            self.copies[thing] = copy_node(thing) if isinstance(thing, Node) else copy(thing)

    def swap_states(self) -> None:
        for thing, other in self.copies.items():
            for name in (each.name for each in fields(other)):
                value = getattr(thing, name)
                setattr(thing, name, getattr(other, name))
                setattr(other, name, value)


class EditLog:
    def __init__(self, cursor: TreeCursor) -> None:
        self.revision = 0  # It goes up whenever the game changes.
        self.work_revision = 0  # As `revision`, without browsing.
        self._cursor = cursor
        self._done: list[Edit] = []
        self._undone: list[Edit] = []

    @contextmanager
    def edit(self) -> Iterator[Edit]:
        """One step of undo. If the block raises, all that it did is taken back."""
        place = self._cursor.place
        edit = Edit(place, place)
        try:
            yield edit
        except Exception:
            edit.swap_states()
            self._cursor.go_to_place(place)
            raise
        edit.after = self._cursor.place
        self._count(edit)
        self._done.append(edit)
        self._undone.clear()

    def undo(self) -> None:
        if not self._done:
            raise Refusal(Reason.NOTHING_TO_UNDO)
        edit = self._done.pop()
        self._undone.append(edit)
        self._swap(edit, edit.before)

    def redo(self) -> None:
        if not self._undone:
            raise Refusal(Reason.NOTHING_TO_REDO)
        edit = self._undone.pop()
        self._done.append(edit)
        self._swap(edit, edit.after)

    def _swap(self, edit: Edit, place: Place) -> None:
        edit.swap_states()
        self._count(edit)
        self._cursor.go_to_place(place)

    def _count(self, edit: Edit) -> None:
        if edit.copies:
            self.revision += 1
            if not edit.is_browsing:
                self.work_revision += 1
