"""A screen on which points are picked: by cursor, by mouse or by typing."""

import re
from dataclasses import replace
from string import ascii_lowercase
from typing import Final

from textual.binding import Binding
from textual.reactive import var

from gomoku_tui.core.point import MAX_SIZE, Point, on_board
from gomoku_tui.core.position import Position
from gomoku_tui.core.refusal import Refusal
from gomoku_tui.core.text import plain_characters
from gomoku_tui.i18n.language import N_, _
from gomoku_tui.i18n.problems import refusal_text
from gomoku_tui.ui.board.geometry import centre
from gomoku_tui.ui.board.scene import Overlays
from gomoku_tui.ui.board.widget import Board
from gomoku_tui.ui.widgets.page import Page
from gomoku_tui.ui.widgets.prompt import Prompt
from gomoku_tui.ui.widgets.status_line import Notice

_JUMP: Final = 4
_LONGEST_POINT: Final = 40
_OPENER: Final = re.compile(r"[-(0-9A-Za-z]")
_UNDO_POINT: Final = Point.parse("-1,-1")
_DIRECTIONS: Final = {
    ("left", "h", "home"): (-1, 0),
    ("right", "l", "end"): (1, 0),
    ("up", "k", "pageup"): (0, 1),
    ("down", "j", "pagedown"): (0, -1),
}


_PROMPT_KEYS: Final = [
    Binding("enter", "place", N_("OK"), key_display="Enter"),
    Binding("escape", "escape", N_("Cancel"), key_display="Esc"),
]


class BoardPage(Page[None]):
    BINDINGS = [
        *(
            Binding(keys, f"step_cursor({right * reach},{up * reach})", show=False)
            for (arrow, letter, edge), (right, up) in _DIRECTIONS.items()
            for keys, reach in [
                (f"{arrow},{letter}", 1),
                (f"shift+{arrow},ctrl+{arrow}", _JUMP),
                (edge, MAX_SIZE),
            ]
        ),
        Binding("c", "go_to_centre", show=False),
        Binding("g", "go_to_last", show=False),
        Binding("m", "toggle_numbers", show=False),
        Binding("t", "toggle_threats", show=False),
    ]

    overlays = var(Overlays(), init=False)
    notice = var(Notice(), init=False)

    def __init__(self, board: Board) -> None:
        super().__init__()
        self.board = board
        self.prompt = Prompt()

    def hints(self) -> list[Binding]:
        return _PROMPT_KEYS if self.prompt.is_open else super().hints()

    def complain(self, refusal: Refusal, position: Position) -> None:
        self.notice = Notice(refusal_text(refusal, size=position.size), bad=True)

    async def pick(self, point: Point) -> None:
        raise NotImplementedError

    async def action_undo(self) -> None:
        raise NotImplementedError

    async def action_keys(self) -> None:
        """Lists each binding that has a tooltip."""
        from gomoku_tui.ui.widgets.keys import KeysDialog  # Not for a game's start.

        listed = (b for b in self.BINDINGS if isinstance(b, Binding) and b.tooltip)
        keys = [b for b in listed if self.check_action(b.action.partition("(")[0], ())]
        await self.app.push_screen(KeysDialog(keys), self.run_chosen)

    async def run_chosen(self, action: str | None) -> None:
        if action:
            await self.run_action(action)

    def action_step_cursor(self, right: int, up: int) -> None:
        self.board.step_cursor(right, up)

    def action_go_to_centre(self) -> None:
        self.board.move_cursor(centre(self.board.scene.size))

    def action_go_to_last(self) -> None:
        if last := self.board.scene.last:
            self.board.move_cursor(last)

    def action_toggle_numbers(self) -> None:
        self.overlays = replace(self.overlays, numbers=not self.overlays.numbers)

    def action_toggle_threats(self) -> None:
        self.overlays = replace(self.overlays, threats=not self.overlays.threats)
        legend = _("Threats shown: 4 marks where a four wins, 3 where an open three grows.")
        self.notice = Notice(legend if self.overlays.threats else _("Threats hidden."))

    async def action_place(self) -> None:
        if self.prompt.is_open:
            await self.prompt.action_submit()
        elif self.board.cursor:
            await self.pick(self.board.cursor)

    def on_board_clicked(self, click: Board.Clicked) -> None:
        self.after_click(self.prompt.close)
        self.after_click(self.pick, click.point)

    def action_type_point(self, text: str = "") -> None:
        example = _("H8, or row and column: 8,8")
        self.prompt.open(_("Point:"), self._submit_point, text, example, _LONGEST_POINT)

    def take_text(self, text: str) -> None:
        plain = plain_characters(text)
        if plain == ":":
            self.action_type_point()
        elif len(text) > 1 or (_OPENER.fullmatch(plain) and text not in ascii_lowercase):
            self.action_type_point(text)

    async def _submit_point(self, text: str) -> None:
        if not text:
            return
        try:
            point = Point.parse(text)
        except ValueError:
            example = _("That is not a point. Type H8, or row and column: 8,8 or 8 8 or (8,8).")
            self.notice = Notice(example, bad=True)
            return
        if point == _UNDO_POINT:
            await self.action_undo()
            return
        if on_board(point, self.board.scene.size):
            self.board.move_cursor(point)
        await self.pick(point)
