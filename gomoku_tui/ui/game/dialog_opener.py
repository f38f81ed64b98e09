"""Keeps the dialog that is due, and no other, open above the game screen."""

from collections.abc import Awaitable, Callable
from typing import Any

from gomoku_tui.core.actions import Action
from gomoku_tui.play.seat import Update
from gomoku_tui.ui.board.page import BoardPage
from gomoku_tui.ui.game.connection import Connection
from gomoku_tui.ui.game.dialogs import due_dialog, result_options
from gomoku_tui.ui.game.opening_dialogs import OtherAction
from gomoku_tui.ui.game.questions import Resignation
from gomoku_tui.ui.game.result_dialog import ResultDialog, ResultOption
from gomoku_tui.ui.game.scene import point_to_show
from gomoku_tui.ui.widgets.dialog import Dialog
from gomoku_tui.ui.widgets.input_guard import InputGuard
from gomoku_tui.ui.widgets.page import Page

# A string is the name of one of the screen's actions.
DialogResult = ResultOption | OtherAction | Action | Resignation | None


class DialogOpener:
    def __init__(
        self,
        page: BoardPage,
        connection: Connection,
        guard: InputGuard,
        on_result: Callable[[DialogResult], Awaitable[None]],
    ) -> None:
        self._page = page
        self._connection = connection
        self._guard = guard
        self._on_result = on_result
        self._last_due: object = None

    async def open_due(self, update: Update, *, is_proposing: bool) -> None:
        """Also closes one that is no longer due."""
        page = self._page
        if not page.is_open:
            return
        dialog = None
        if not page.prompt.is_open:  # The rest of a point or a chat line must not press its keys.
            time_source = page.services.local_games.time_source
            dialog = due_dialog(update, self._connection, time_source, is_proposing=is_proposing)
        if self._must_wait(dialog):
            return
        due = self._identify(dialog, update)
        changed = due != self._last_due
        if not changed and not page.is_active:
            return
        while changed and not page.is_active:
            await page.app.pop_screen()
        self._last_due = due
        if dialog and changed:
            dialog.guard = self._guard
            self._guard.start()
        if dialog:
            page.board.follow(point_to_show(update.match.round))
            await page.app.push_screen(dialog, self._on_result)
        page.board.show_cursor(not dialog)

    def _must_wait(self, dialog: Dialog[Any] | None) -> bool:
        """The opponent's leaving ends no review, and nothing ends one with unsaved work."""
        stack = self._page.app.screen_stack
        above = stack[stack.index(self._page) + 1 :]
        if any(isinstance(screen, Page) and screen.unsaved for screen in above):
            return True
        return isinstance(dialog, ResultDialog) and not all(screen.is_modal for screen in above)

    def _identify(self, dialog: Dialog[Any] | None, update: Update) -> object:
        """Equal for two dialogs that ask the same."""
        if not dialog:
            return None
        options = result_options(update, self._connection.seat.number)
        return type(dialog), update.match.turn, options
