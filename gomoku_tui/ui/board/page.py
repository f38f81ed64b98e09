"""A screen on which points are picked: by cursor, by mouse or by typing."""

import re
from abc import abstractmethod
from dataclasses import replace
from typing import Final

from textual.binding import ActiveBinding, Binding
from textual.reactive import var

from gomoku_tui.core.point import Point, on_board
from gomoku_tui.core.position import Position
from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.core.text import plain_characters
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.problems import refusal_text
from gomoku_tui.ui.board.geometry import centre
from gomoku_tui.ui.board.keys import PROMPT_KEYS, VI_ARROWS, VI_HELP, point_letters
from gomoku_tui.ui.board.scene import Overlays
from gomoku_tui.ui.board.widget import Board
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.widgets.help_dialog import HelpDialog
from gomoku_tui.ui.widgets.page import Page
from gomoku_tui.ui.widgets.prompt import Prompt
from gomoku_tui.ui.widgets.status_line import Notice

_OPENER: Final = re.compile(r"[-(0-9A-Za-z]")
_UNDO_POINT: Final = Point.parse("-1,-1")


class BoardPage(Page[None]):
    """It has the actions of `ui/board/keys.py`, and binds none of them.

    A letter that names a column starts a point. A command on such a letter is run by the letter
    and Enter. With the setting `vi_keys`, h, j, k and l do what the page's arrows do.
    """

    overlays = var(Overlays(), init=False)
    notice = var(Notice(), init=False)

    def __init__(self, services: Services, board: Board) -> None:
        super().__init__()
        self.services = services
        self.board = board
        board.needs_second_click = services.settings.current.confirm_clicks
        self._selection_notice = Notice()
        self.prompt = Prompt(self.prompt_closed)
        self._vi_keys = services.settings.current.vi_keys

    def on_mount(self) -> None:
        self.watch(self.board, "selected", self._explain_selection, init=False)

    def _explain_selection(self, point: Point | None) -> None:
        if point:
            text = _("Click {point} again to place a stone.").format(point=point)
            self._selection_notice = Notice(text)
            self.show_notice(self._selection_notice)
        elif self.notice == self._selection_notice:
            self.show_notice(Notice())

    def show_notice(self, notice: Notice) -> None:
        self.notice = notice

    def complain(self, refusal: Refusal, position: Position) -> None:
        self.notice = Notice(refusal_text(refusal, size=position.size), bad=True)

    @abstractmethod
    async def pick(self, point: Point) -> None:
        """The user chose a point."""

    @abstractmethod
    def watch_overlays(self) -> None:
        """Draws the board."""

    async def action_undo(self) -> None:
        """Also run by typing the point -1,-1."""
        self.notice = Notice(refusal_text(Refusal(Reason.NOTHING_TO_UNDO)), bad=True)

    async def action_escape(self) -> None:
        if self.prompt.is_open:
            self.prompt.close()
        else:
            self.action_back()

    async def prompt_closed(self) -> None:
        """Called after Enter in the prompt has had its effect."""

    # Keys

    @property
    def _point_letters(self) -> set[str]:
        return point_letters(self.board.scene.size, vi_keys=self._vi_keys)

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        bindings = super().active_bindings
        for letter in self._point_letters:
            bindings.pop(letter, None)
        if self._vi_keys:
            for letter, arrow in VI_ARROWS.items():
                if arrow in bindings:
                    bindings[letter] = bindings[arrow]
        return bindings

    def key_label(self, binding: Binding) -> str:
        label = super().key_label(binding)
        return f"{label} Enter" if label in self._point_letters else label

    def hints(self) -> list[Binding]:
        return PROMPT_KEYS if self.prompt.is_open else super().hints()

    def help_keys(self) -> list[Binding]:
        keys = super().help_keys()
        return [*keys, VI_HELP] if self._vi_keys else keys

    async def action_help(self) -> None:
        await self.open_help()

    async def open_help(self, *, with_rules: bool = False, note: str = "") -> None:
        dialog = HelpDialog(
            self.help_keys(),
            self.key_label,
            with_rules=with_rules,
            note=note,
            reserved_keys=self._point_letters,
        )
        await self.app.push_screen(dialog, self._run_chosen)

    async def _run_chosen(self, action: str | None) -> None:
        if action:
            await self.run_action(action)

    # The cursor and the overlays

    def action_step_cursor(self, right: int, up: int) -> None:
        self.board.step_cursor(right, up)

    def action_go_to_centre(self) -> None:
        self.board.move_cursor(centre(self.board.scene.size))

    def action_go_to_last(self) -> None:
        last = self.board.scene.last
        if last:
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
            self.board.selected = None
            await self.pick(self.board.cursor)

    def on_board_clicked(self, click: Board.Clicked) -> None:
        self.after_click(self.prompt.close)
        self.after_click(self.pick, click.point)

    # Typed points

    def action_type_point(self, text: str = "") -> None:
        example = _("h8, or row and column: 8,8")
        self.prompt.open(_("Point:"), self._submit_point, text, example, preview=self._preview)

    def take_text(self, text: str) -> None:
        plain = plain_characters(text)
        is_paste = len(text) > 1
        if plain == ":":
            self.action_type_point()
        elif is_paste or _OPENER.fullmatch(plain):
            self.action_type_point(text)

    def point_named(self, text: str) -> Point | None:
        try:
            return Point.parse(text)
        except ValueError:
            return None

    def _preview(self, text: str) -> str:
        """Marks the point typed so far. Returns a note if Enter would run a command."""
        self.board.hovered = self.point_named(text)
        command = self._command_on(text)
        if not command:
            return ""
        name = _(command.description or command.tooltip)
        return _("Enter alone: {command}").format(command=name)

    def _command_on(self, text: str) -> Binding | None:
        """The binding of a letter that was typed with no row."""
        letter = plain_characters(text).lower()
        if letter not in self._point_letters:
            return None
        for binding in self.own_bindings():
            if letter in binding.key.split(",") and self.can_run(binding.action):
                return binding
        return None

    async def _submit_point(self, text: str) -> None:
        command = self._command_on(text)
        point = self.point_named(text)
        if command:
            await self.run_action(command.action)
        elif point == _UNDO_POINT:
            await self.action_undo()
        elif point:
            if on_board(point, self.board.scene.size):
                self.board.move_cursor(point)
            await self.pick(point)
        elif text:
            example = _("That is not a point. Type h8, or row and column: 8,8 or 8 8 or (8,8).")
            self.notice = Notice(example, bad=True)
