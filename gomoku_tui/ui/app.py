"""The application: its look, its language and its first screens."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Final

from textual import events
from textual.filter import LineFilter, Monochrome, NoColor
from textual.notifications import SeverityLevel
from textual.screen import Screen

from gomoku_tui.i18n.language import _, use_language
from gomoku_tui.storage.settings import BoardStyle, Language
from gomoku_tui.ui import navigation
from gomoku_tui.ui.board.drawing import BoardDrawing
from gomoku_tui.ui.game import questions
from gomoku_tui.ui.home.screen import HomeScreen
from gomoku_tui.ui.keyboard import Keyboard
from gomoku_tui.ui.routes import Route
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.terminal import probe
from gomoku_tui.ui.terminal.ascii import WIDTH_PROBE, AsciiFilter
from gomoku_tui.ui.terminal.colours import console_colours
from gomoku_tui.ui.terminal.driver import TerminalDriver
from gomoku_tui.ui.terminal.interface import Terminal
from gomoku_tui.ui.terminal.output import Output
from gomoku_tui.ui.terminal.probe import Abilities
from gomoku_tui.ui.textual_internals import AppWithHooks
from gomoku_tui.ui.themes import BASIC, THEMES
from gomoku_tui.ui.warnings import SHOWN_SECONDS, Warnings
from gomoku_tui.ui.widgets.help_dialog import help_for
from gomoku_tui.ui.widgets.page import PROCESS_KEYS, Page, warn

_PACKAGE: Final = Path(__file__).parent.parent
# A wheel has the styles inside the package; a checkout has them beside it.
_STYLES: Final = (
    _PACKAGE / "styles" if (_PACKAGE / "styles").is_dir() else _PACKAGE.parent / "styles"
)
_SHEETS: Final = sorted(_STYLES.glob("*.tcss"))
_SHEETS_AT_START: Final = 2
# Textual adds these for the NO_COLOR of the process, which may be empty or a server's.
_GREY: Final = (Monochrome, NoColor)


class GomokuApp(AppWithHooks, inherit_bindings=False):
    TITLE = "Gomoku"
    CSS_PATH = [*_SHEETS[:_SHEETS_AT_START]]
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS = [*PROCESS_KEYS]

    stop_process: Callable[[], None] | None = None  # Returns after the shell's `fg`.

    def __init__(
        self,
        services: Services,
        first_route: Route | None = None,
        *,
        terminal: Terminal | None = None,
        language: Language | None = None,
        ascii_only: bool = False,
        board: BoardStyle | None = None,
    ) -> None:
        """Without a `terminal`, one of Textual's own drivers is used, and the board is text."""
        self._ascii_filter = AsciiFilter()
        self._no_colour_filter = NoColor()
        super().__init__(driver_class=TerminalDriver if terminal else None)
        self.output = Output(terminal) if terminal else None
        self.colours = self.output.colours if self.output else console_colours(self.console)
        self.no_color = not self.colours
        self.services = services
        self._first_route = first_route
        self._keyboard = Keyboard(self)
        self._warnings = Warnings(services.local_games.time_source)
        settings = services.settings.current
        self._language_setting = use_language(services.locale_language)
        self.use_language(language or settings.language)
        self._drawing = BoardDrawing(
            board or settings.board, settings.theme, self.colours, ascii_only or settings.ascii
        )
        self.animation_level = "none"
        for theme in (*THEMES, BASIC):
            self.register_theme(theme)
        self.use_theme(settings.theme)

    @property
    def ascii_only(self) -> bool:
        return self._drawing.ascii_only

    @property
    def language(self) -> str:
        return self._language_setting.language

    def use_language(self, language: Language) -> None:
        self._language_setting.language = (
            self.services.locale_language if language == "auto" else language
        )

    def use_theme(self, name: str) -> None:
        self.theme = BASIC.name if self.colours <= 16 else name
        self._drawing.theme = name
        self.redraw()

    def use_ascii(self, ascii_only: bool) -> None:
        self._drawing.ascii_only = ascii_only
        self.redraw()

    def use_board(self, style: BoardStyle) -> None:
        self._drawing.style = style
        self._ask_terminal()
        self.redraw()

    def use_abilities(self, abilities: Abilities) -> None:
        self._drawing.abilities = abilities
        self.redraw()

    def _ask_terminal(self) -> None:
        if self.output:
            with_pictures = self._drawing.style != "text"
            self.write_to_terminal(probe.questions(self.output.terminal.environment, with_pictures))

    def redraw(self) -> None:
        """Draws everything again, after a change of the look or of the terminal."""
        terminal = self.output.terminal if self.output else None
        self.painter, pictures = self._drawing.choose(self, terminal)
        if self.output:
            self.output.start_afresh(pictures)
        for screen in self.screen_stack:
            for widget in screen.walk_children(with_self=True):
                widget.refresh(layout=True)

    def get_line_filters(self) -> Sequence[LineFilter]:
        # Textual's own answer to NO_COLOR is greyscale, in which the basic theme is all black.
        filters: list[LineFilter] = []
        if self.no_color:
            filters.append(self._no_colour_filter)
        else:
            filters += [each for each in super().get_line_filters() if type(each) not in _GREY]
        return [*filters, self._ascii_filter] if self.ascii_only else filters

    def on_load(self) -> None:
        # From Python 3.12 Textual makes the loop's tasks start eagerly, which breaks asyncssh.
        asyncio.get_running_loop().set_task_factory(None)

    async def on_mount(self) -> None:
        if not self.ascii_only:
            self.write_to_terminal(WIDTH_PROBE)
        self._ask_terminal()
        if self.services.files:  # A server's database is not the app's own.
            database = self.services.local_games.history.database
            database.on_moved = partial(warn, self)
            database.writes.on_problem = partial(warn, self)
        self.services.settings.on_problem = partial(warn, self)
        first_page = await self.page_for(self._first_route) if self._first_route else None
        mounted = self.push_screen(HomeScreen(self.services))
        if first_page:
            mounted = self.push_screen(first_page)
        await mounted
        if self.services.settings.problem:
            warn(self, self.services.settings.problem)

    async def page_for(self, route: Route) -> Page[None]:
        return await navigation.page_for(route, self, self.services)

    def prepare_styles(self, screen: Screen[Any]) -> None:
        """Parsing the styles is a tenth of the start, so a game opens with only its own."""
        if not (isinstance(screen, Page) and screen.SHOWN_AT_START):
            self._read_other_sheets()

    def _read_other_sheets(self) -> None:
        if not self.stylesheet.has_source(str(_SHEETS[-1]), ""):
            self.stylesheet.read_all([*_SHEETS[_SHEETS_AT_START:]])
            self.stylesheet.parse()

    def notify(
        self,
        message: str,
        *,
        severity: SeverityLevel = "error",
        timeout: float | None = SHOWN_SECONDS,
        **_options: Any,
    ) -> None:
        """Every notification is plain text, and none is on show twice."""
        if self._warnings.add(message):
            super().notify(message, severity=severity, timeout=timeout, markup=False)

    def action_stop_process(self) -> None:
        if self.output and self.stop_process:
            self.output.close()
            self.stop_process()
            self.output.open()

    async def action_help(self) -> None:
        if isinstance(self.screen, Page):
            await self.push_screen(help_for(self.screen))

    async def action_leave(self) -> None:
        """Quits, but asks first if that would stop a server."""
        if self.services.is_hosting and not self._has_unsaved_work:
            await self.push_screen(questions.stop_hosting(), self._exit_if)
        else:
            await self.action_quit()

    def _exit_if(self, confirmed: object) -> None:
        if confirmed:
            self.exit()

    @property
    def _has_unsaved_work(self) -> bool:
        return any(isinstance(page, Page) and page.unsaved for page in self.screen_stack)

    async def action_quit(self) -> None:
        warning = _("Your moves and comments are not saved. Press again to quit.")
        if self._has_unsaved_work and not self._warnings.is_recent(warning):
            self.notify(warning)
        else:
            self.exit()

    def on_cursor_position(self, reply: events.CursorPosition) -> None:
        if reply.y == 1 and reply.x > 1:
            self.use_ascii(True)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            self.app_focus = True
            if self._warnings.clear_if_read():
                self.clear_notifications()
            await self._keyboard.press(event)
        elif isinstance(event, events.Paste):
            await self._keyboard.paste(event.text)
        else:
            await super().on_event(event)
