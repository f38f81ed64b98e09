"""What the review, the live analysis and the solver share: their jobs end with the screen."""

import asyncio
from collections.abc import Callable
from typing import Final

from gomoku_tui.gomocup.process import EngineError
from gomoku_tui.i18n.engine import engine_error_text, no_help_text
from gomoku_tui.i18n.language import _
from gomoku_tui.ui.board.page import BoardPage

_REDRAW_SECONDS: Final = 0.2  # Results come faster than they are worth drawing.


class EngineJobs:
    def __init__(self, page: BoardPage, redraw: Callable[[], None]) -> None:
        self.page = page
        self.services = page.services
        self.pool = page.services.local_games.pool
        self._redraw = redraw
        self._redraw_is_due = False

    def cancel(self, group: str) -> None:
        self.page.workers.cancel_group(self.page, group)

    def may_help(self) -> bool:
        """If not, the player is told."""
        if self.services.in_network_game():
            self.page.app.notify(no_help_text())
            return False
        return True

    def report(self, error: EngineError, name: str = "") -> None:
        self.page.app.notify(engine_error_text(error, name or _("The computer")))

    def redraw(self) -> None:
        if self.page.is_open:  # A result can come while the app ends and removes its widgets.
            self._redraw()

    def redraw_soon(self) -> None:
        if not self._redraw_is_due:
            self._redraw_is_due = True
            asyncio.get_running_loop().call_later(_REDRAW_SECONDS, self._redraw_when_due)

    def _redraw_when_due(self) -> None:
        self._redraw_is_due = False
        self.redraw()
