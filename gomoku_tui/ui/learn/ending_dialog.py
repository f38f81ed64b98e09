"""What is shown after the last card of a series."""

from gomoku_tui.i18n.language import _
from gomoku_tui.ui.board.side_question import SideQuestion
from gomoku_tui.ui.learn.series import Ending, Series
from gomoku_tui.ui.routes import Route
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.widgets.input_guard import InputGuard


def ending_dialog(
    services: Services, series: Series, ending: Ending, board_size: int
) -> SideQuestion[Route | None]:
    """It gives where to go on to."""
    ways = dict[Route | None, str](ending.ways_on.items()) | {None: _("Back")}
    dialog = SideQuestion(board_size, series.name, ending.heading, ending.detail, ways)
    if series.is_race:  # It comes in the middle of a move.
        dialog.guard = InputGuard(services.local_games.time_source, services.input_guard_ms)
        dialog.guard.start()
    return dialog
