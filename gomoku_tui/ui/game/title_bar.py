"""The top line: the terms of the match or, in their place, what the player must know now."""

from typing import Final

from rich.cells import cell_len
from textual.content import Content
from textual.geometry import Size

from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.terms import headline
from gomoku_tui.play.seat import Update
from gomoku_tui.play.time_source import TimeSource
from gomoku_tui.storage.problems import StorageProblem
from gomoku_tui.ui.board.stage import title_rows
from gomoku_tui.ui.game.connection import Connection
from gomoku_tui.ui.game.ticking_view import TickingView
from gomoku_tui.ui.widgets.page import warn

_SEPARATOR: Final = " · "


class TitleBar(TickingView):
    def __init__(self, update: Update, connection: Connection, time_source: TimeSource) -> None:
        super().__init__(update.match, connection.seat, time_source)
        self._update = update
        self._connection = connection
        self._is_unsaved = False
        self._is_urgent = False

    @property
    def shows_running_clock(self) -> bool:
        """The alert counts the time that is left to get ready for the next round."""
        return self.match.ready is not None and self.match.countdown is not None

    def on_mount(self) -> None:
        self.show_unsaved(self._update.unsaved)
        self._show_changes()

    def follow(self, update: Update) -> None:
        self._update = update
        self.match = update.match
        self._show_changes()

    def show_unsaved(self, problem: StorageProblem | None) -> None:
        if bool(problem) == self._is_unsaved:
            return
        if problem:
            warn(self.app, problem)
        self._is_unsaved = bool(problem)
        self._show_changes()

    def _show_changes(self) -> None:
        """In a low window the line shows only while it is urgent."""
        self.redraw()
        is_urgent = self._is_unsaved or bool(self._connection.title_alert(self._update))
        if is_urgent != self._is_urgent:
            self._is_urgent = is_urgent
            self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return 1 if self._is_urgent else title_rows(viewport)

    def draw(self) -> list[Content]:
        alert = self._connection.title_alert(self._update)
        text = Content.styled(f" {alert} ", "bold reverse $primary") if alert else self._terms()
        if self._is_unsaved:
            warning = _("Not saved")
            text = Content.assemble((f" {warning} ", "bold reverse $error"), " ", text)
        return [text.truncate(self.size.width, ellipsis=True)]

    def _terms(self) -> Content:
        """Those that do not fit are left out whole."""
        parts = (self._connection.title_prefix() + headline(self.match.setup)).split(_SEPARATOR)
        while len(parts) > 1 and cell_len(_SEPARATOR.join(parts)) > self.size.width:
            parts.pop()
        return Content(_SEPARATOR.join(parts))
