"""The first screen."""

import asyncio
from functools import reduce
from typing import Final

from textual import events, on
from textual.app import ComposeResult
from textual.binding import ActiveBinding, Binding
from textual.layout import Layout

from gomoku_tui.core.position import Position
from gomoku_tui.core.setup import SetupError
from gomoku_tui.i18n.language import N_, _
from gomoku_tui.storage.history import Entry, History
from gomoku_tui.ui.board.logo import Logo
from gomoku_tui.ui.board.scene import Overlays, scene_of
from gomoku_tui.ui.board.widget import Board
from gomoku_tui.ui.game.keys import GAME_KEYS
from gomoku_tui.ui.home.entries import home_entries, quick_match
from gomoku_tui.ui.home.layout import HomeLayout
from gomoku_tui.ui.home.menu import HomeMenu
from gomoku_tui.ui.routes import LocalGame, Menu, NextLesson, ServerLobby
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.widgets.help_dialog import HelpDialog
from gomoku_tui.ui.widgets.key_hints import KeyHints
from gomoku_tui.ui.widgets.key_label import key_label
from gomoku_tui.ui.widgets.page import Page, showing_storage_errors

_LOOKUP_WAIT_SECONDS: Final = 1.0
_LONGEST_LOOKUP_SECONDS: Final = 120.0  # The database may be being migrated or replaced.
_MATCHES_OF_A_REGULAR: Final = 5
_SAMPLE_GAME: Final = "h8 i9 h9 h10 g11 j8 k7 i7 i8 g8 g7 j10 g10 f11 f6 e5 j7 i10 k10 g9 k6"


class HomeScreen(Page[None]):
    SHOWN_AT_START = True
    BINDINGS = [
        Binding("enter,space", "press", N_("Open")),
        Binding("down,tab,j", "step(1)", N_("Next"), key_display="↓"),
        Binding("up,shift+tab,k", "step(-1)", N_("Previous"), key_display="↑"),
        Binding("left", "step_sideways(-1)"),
        Binding("right", "step_sideways(1)"),
        Binding("question_mark", "help", N_("Help")),
        Binding("q", "app.leave", N_("Quit")),
    ]

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services
        self._unfinished: Entry | None = None
        self._is_new = False
        self._lookup: asyncio.Task[None] | None = None
        self._menu = HomeMenu()

    @property
    def layout(self) -> Layout:
        return HomeLayout()

    def compose(self) -> ComposeResult:
        if not self.is_active:  # The app starts on another screen.
            return
        self._fill_menu()
        position = reduce(Position.play, _SAMPLE_GAME.split(), Position.empty())
        yield Logo()
        yield self._menu
        yield Board(scene_of(position, Overlays()))
        yield KeyHints()

    @on(events.Mount)
    async def _show_unfinished_at_start(self) -> None:
        if self._menu.is_attached:
            await self._look_for_unfinished()

    async def uncovered(self) -> None:
        """The latest match, the settings and the language may have changed."""
        if not self._menu.is_attached:
            await self.recompose()
        if not self._menu.is_attached:  # The app is closing.
            return
        self._fill_menu(self._menu.selected.action)
        self.query_one(KeyHints).redraw()
        self.refresh(layout=True)
        await self._look_for_unfinished()

    async def _look_for_unfinished(self) -> None:
        """If the database is slow, the menu works meanwhile, and gets its entry later."""
        if not self._lookup or self._lookup.done():
            self._lookup = asyncio.create_task(self._show_unfinished())
            await asyncio.wait([self._lookup], timeout=_LOOKUP_WAIT_SECONDS)

    async def _show_unfinished(self) -> None:
        history = self._services.local_games.history
        lookup = history.thread.start(lambda: (history.latest_unfinished(), _is_new(history)))
        unfinished = None
        is_new = False
        with showing_storage_errors(self.app):
            unfinished, is_new = await history.thread.answer_of(lookup, _LONGEST_LOOKUP_SECONDS)
        has_changed = (unfinished, is_new) != (self._unfinished, self._is_new)
        if has_changed and self._menu.is_attached:
            is_other_match = unfinished and unfinished != self._unfinished
            self._unfinished = unfinished
            self._is_new = is_new
            self._fill_menu("continue" if is_other_match else self._menu.selected.action)
            self.refresh(layout=True)

    def _fill_menu(self, selected_action: str = "") -> None:
        tagline = _("Five in a row")
        if self._services.is_hosting:
            tagline = _("Your server runs until you quit.")
        entries = home_entries(self._services, self._unfinished, is_new=self._is_new)
        self._menu.show(entries, tagline, selected_action)

    # Choosing an entry

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        bindings = super().active_bindings
        for entry in self._menu.entries.in_order:
            binding = Binding(entry.key, f"choose({entry.key!r})")
            bindings.setdefault(entry.key, ActiveBinding(self, binding, enabled=True))
        return bindings

    def action_step(self, steps: int) -> None:
        self._menu.step(steps)

    def action_step_sideways(self, direction: int) -> None:
        self._menu.step_sideways(direction)

    async def action_press(self) -> None:
        await self.run_action(self._menu.selected.action)

    async def action_choose(self, key: str) -> None:
        for entry in self._menu.entries.in_order:
            if entry.key == key:
                self._menu.select(entry)
                await self.action_press()

    # The entries' actions

    async def action_continue(self) -> None:
        if self._unfinished:
            with showing_storage_errors(self.app):
                session = await self._services.local_games.resume(self._unfinished.id)
                await self.open(LocalGame(session))

    async def action_play_now(self) -> None:
        try:
            setup = quick_match(self._services)
        except SetupError:  # From a settings file that was edited. The form says what is wrong.
            await self.open(Menu.COMPUTER)
            return
        await self.open(LocalGame(self._services.local_games.start(setup)))

    async def action_first_lesson(self) -> None:
        await self.open(NextLesson())

    async def action_open(self, name: str) -> None:
        await self.open(Menu(name))

    async def action_lobby(self) -> None:
        if self._services.open_lobby:
            await self.open(ServerLobby(await self._services.open_lobby()))

    async def action_help(self) -> None:
        keys = [binding for binding in GAME_KEYS if binding.tooltip]
        await self.app.push_screen(HelpDialog(keys, key_label, runnable=False, with_rules=True))


def _is_new(history: History) -> bool:
    """Until the player has taken a lesson, or played a few matches. It blocks."""
    match_count = len(history.entries(_MATCHES_OF_A_REGULAR))
    return match_count < _MATCHES_OF_A_REGULAR and not history.learning.lessons_done()
