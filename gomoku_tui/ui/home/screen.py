"""The first screen."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.widgets import Static

from gomoku_tui.i18n.language import N_, _
from gomoku_tui.i18n.terms import score_line
from gomoku_tui.storage.history import Entry
from gomoku_tui.ui.game.keys import GAME_KEYS
from gomoku_tui.ui.home.logo import Logo
from gomoku_tui.ui.routes import LocalGame, Menu, ServerLobby
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.widgets.button import ActionButton
from gomoku_tui.ui.widgets.help_dialog import HelpDialog
from gomoku_tui.ui.widgets.key_hints import KeyHints
from gomoku_tui.ui.widgets.key_label import key_label
from gomoku_tui.ui.widgets.page import Page, showing_storage_errors
from gomoku_tui.ui.widgets.scroller import Scroller


class HomeScreen(Page[None]):
    SHOWN_AT_START = True
    BINDINGS = [
        Binding("down,tab,j", "step_focus(1)", N_("Next"), key_display="↓"),
        Binding("up,shift+tab,k", "step_focus(-1)", N_("Previous"), key_display="↑"),
        Binding("enter", "press", N_("Open"), priority=True),
        Binding("question_mark", "help", N_("Help")),
        Binding("q", "app.leave", N_("Quit")),
    ]

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services
        self._unfinished: Entry | None = None

    def compose(self) -> ComposeResult:
        if not self.is_active:
            return
        self._unfinished = None
        with showing_storage_errors(self.app):
            self._unfinished = self._services.local_games.history.latest_unfinished()
        with Vertical(id="front"):
            yield Logo()
            yield Static(self._tagline(), id="tagline")
            with Scroller(id="menu"):
                if self._unfinished:
                    score = score_line(self._unfinished.names, self._unfinished.scores)
                    yield ActionButton(_("Continue ({match})").format(match=score), "continue")
                yield _link(_("Two players"), Menu.TWO_PLAYERS)
                yield _link(_("Play the computer"), Menu.COMPUTER)
                if self._services.network:
                    yield _link(_("Host a game"), Menu.HOST)
                    yield _link(_("Join a game"), Menu.JOIN)
                if self._services.open_lobby:
                    yield ActionButton(_("Lobby"), "lobby")
                yield _link(_("Puzzles"), Menu.PUZZLES)
                yield _link(_("Review a game"), Menu.REVIEW)
                yield _link(_("History"), Menu.HISTORY)
                yield _link(_("Settings"), Menu.SETTINGS)
                yield ActionButton(_("Help"), "help")
                yield ActionButton(_("Quit"), "app.leave")
        yield KeyHints()

    def _tagline(self) -> str:
        return (
            _("Your server runs until you quit.")
            if self._services.is_hosting
            else _("Five in a row")
        )

    def on_mount(self) -> None:
        self.action_step_focus(0)

    async def uncovered(self) -> None:
        """The latest match and the language may have changed."""
        unfinished, chosen = self._unfinished, self.focused
        await self.recompose()
        self.action_step_focus(0)
        if isinstance(chosen, ActionButton) and self._unfinished in (unfinished, None):
            for button in self.query(ActionButton):
                if button.action == chosen.action:
                    self.set_focus(button)

    async def action_press(self) -> None:
        if isinstance(self.focused, ActionButton):
            await self.focused.action_press()

    async def action_continue(self) -> None:
        if self._unfinished:
            with showing_storage_errors(self.app):
                await self.open(LocalGame(self._services.local_games.resume(self._unfinished.id)))

    async def action_open(self, name: str) -> None:
        await self.open(Menu(name))

    async def action_lobby(self) -> None:
        if self._services.open_lobby:
            await self.open(ServerLobby(await self._services.open_lobby()))

    async def action_help(self) -> None:
        keys = [binding for binding in GAME_KEYS if binding.tooltip]
        await self.app.push_screen(HelpDialog(keys, key_label, runnable=False, with_rules=True))


def _link(label: str, screen: Menu) -> ActionButton:
    return ActionButton(label, f"open('{screen}')")
