"""The review screen's actions that move about in the game."""

from gomoku_tui.core.symmetry import MIRROR, QUARTER_TURN
from gomoku_tui.i18n.language import _
from gomoku_tui.study.review import Mistake
from gomoku_tui.study.session import Mode
from gomoku_tui.ui.study.captions import no_mistake_text
from gomoku_tui.ui.study.commands import Commands
from gomoku_tui.ui.study.view import MistakeLine
from gomoku_tui.ui.widgets.status_line import Notice


class Stepping(Commands):
    async def action_arrow(self, right: int, up: int) -> None:
        view = self._presenter.view
        if right and (view.stepped_line or view.mode is Mode.STEP):
            await self.action_step(right)
        elif view.mode is not Mode.STEP:
            self._page.board.step_cursor(right, up)
        elif view.is_unreviewed_library:
            self._next_variation(-up)
        elif up > 0:
            self.action_previous_mistake()
        else:
            self.action_next_mistake()

    async def action_step(self, count: int) -> None:
        view = self._presenter.view
        known_elsewhere = view.is_library and view.notes.continuations
        if view.stepped_line:
            self._presenter.step_along(view.stepped_line, count)
        elif count > 0 and self._session.cursor.is_at_end and known_elsewhere:
            await self._page.run_action(f"play('{view.notes.continuations[0]}')")
        else:
            with self._presenter.updating():
                self._session.cursor.step(count)

    def action_first_move(self) -> None:
        with self._presenter.updating():
            self._session.cursor.step_to_start()

    def action_last_move(self) -> None:
        with self._presenter.updating():
            self._session.cursor.step_to_end()

    def action_go_to(self, move: int) -> None:
        self._session.cursor.go_to(move)
        self._presenter.show_position(MistakeLine.BETTER)

    def action_change_game(self, steps: int) -> None:
        self._session.select_game(self._session.index + steps)
        self._presenter.show_game()

    # Variations

    def action_tab(self) -> None:
        if self._presenter.view.exploration:
            self._presenter.turn_explorer_page()
        else:
            self._next_variation(1)

    def _next_variation(self, steps: int) -> None:
        if not self._session.cursor.has_variation:
            self._page.notice = Notice(_("There is no variation here."))
            return
        with self._presenter.updating():
            self._session.cursor.next_variation(steps)

    def action_main_line(self) -> None:
        with self._presenter.updating():
            self._session.cursor.leave_variation()

    # Mistakes

    def action_next_mistake(self) -> None:
        view = self._presenter.view
        self._go_to_mistake(view.review.mistake_after(view.move_count))

    def action_previous_mistake(self) -> None:
        view = self._presenter.view
        self._go_to_mistake(view.review.mistake_before(view.move_count))

    def _go_to_mistake(self, mistake: Mistake | None) -> None:
        if mistake:
            self.action_go_to(mistake.number)
        else:
            self._page.notice = Notice(no_mistake_text(self._presenter.view))

    # The board

    def action_turn(self) -> None:
        with self._presenter.updating():
            self._session.turn_board(QUARTER_TURN)

    def action_mirror(self) -> None:
        with self._presenter.updating():
            self._session.turn_board(MIRROR)
