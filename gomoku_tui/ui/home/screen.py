"""The first screen."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.widgets import Static

from gomoku_tui.i18n.language import N_, _
from gomoku_tui.i18n.terms import score_line
from gomoku_tui.storage.history import Entry
from gomoku_tui.ui.game.screen import GameScreen
from gomoku_tui.ui.home.logo import Logo
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.widgets.button import ActionButton
from gomoku_tui.ui.widgets.key_hints import KeyHints
from gomoku_tui.ui.widgets.page import Page, showing_storage_errors
from gomoku_tui.ui.widgets.scroller import Scroller


class HomeScreen(Page[None]):
    """The screens that it leads to are imported as they are opened, to start sooner."""

    BINDINGS = [
        Binding("down,tab,j", "step_focus(1)", N_("Next"), key_display="↓"),
        Binding("up,shift+tab,k", "step_focus(-1)", N_("Previous"), key_display="↑"),
        Binding("enter", "press", N_("Open"), key_display="Enter", priority=True),
        Binding("question_mark", "help", N_("Help"), key_display="?"),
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
                yield ActionButton(_("Two players"), "two_players")
                yield ActionButton(_("Play the computer"), "computer")
                if self._services.network:
                    yield ActionButton(_("Host a game"), "host")
                    yield ActionButton(_("Join a game"), "join")
                if self._services.open_lobby:
                    yield ActionButton(_("Lobby"), "lobby")
                yield ActionButton(_("Puzzles"), "puzzles")
                yield ActionButton(_("Review a game"), "review")
                yield ActionButton(_("History"), "history")
                yield ActionButton(_("Settings"), "settings")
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

    async def revisit(self) -> None:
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
                session = self._services.local_games.resume(self._unfinished.id)
                await self.app.push_screen(GameScreen(self._services, session))

    async def action_two_players(self) -> None:
        from gomoku_tui.ui.game.two_player_form import SetupScreen

        await self.app.push_screen(SetupScreen(self._services))

    async def action_computer(self) -> None:
        from gomoku_tui.ui.game.computer_form import ComputerSetupScreen

        await self.app.push_screen(ComputerSetupScreen(self._services))

    async def action_host(self) -> None:
        from gomoku_tui.ui.online.host import HostScreen

        if network := self._services.network:
            await self.app.push_screen(HostScreen(self._services, network))

    async def action_join(self) -> None:
        from gomoku_tui.ui.online.join import JoinScreen

        if network := self._services.network:
            await self.app.push_screen(JoinScreen(self._services, network))

    async def action_lobby(self) -> None:
        from gomoku_tui.ui.online.lobby import LobbyScreen

        if open_lobby := self._services.open_lobby:
            await self.app.push_screen(LobbyScreen(self._services, await open_lobby()))

    async def action_puzzles(self) -> None:
        from gomoku_tui.ui.learn.puzzle_screen import PuzzleScreen

        await self.app.push_screen(PuzzleScreen(self._services))

    async def action_review(self) -> None:
        from gomoku_tui.ui.study.review import ReviewScreen

        await self.app.push_screen(ReviewScreen(self._services))

    async def action_history(self) -> None:
        from gomoku_tui.ui.history.screen import HistoryScreen

        await self.app.push_screen(HistoryScreen(self._services))

    async def action_settings(self) -> None:
        from gomoku_tui.ui.settings.screen import SettingsScreen

        await self.app.push_screen(SettingsScreen(self._services))

    async def action_help(self) -> None:
        from gomoku_tui.ui.widgets.help import HelpDialog

        await self.app.push_screen(HelpDialog())
