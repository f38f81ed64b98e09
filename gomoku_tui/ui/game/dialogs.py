"""Which dialog the state of a match calls for."""

from typing import Any

from gomoku_tui.core.actions import WATCHER
from gomoku_tui.core.plan import ChoiceDue, NumberDue
from gomoku_tui.play.seat import Update
from gomoku_tui.play.time_source import TimeSource
from gomoku_tui.ui.game.connection import Connection
from gomoku_tui.ui.game.opening_dialogs import ColourDialog, NumberDialog
from gomoku_tui.ui.game.result_dialog import ResultDialog, ResultOption
from gomoku_tui.ui.widgets.dialog import Dialog


def due_dialog(
    update: Update, connection: Connection, time_source: TimeSource, *, is_proposing: bool
) -> Dialog[Any] | None:
    match = update.match
    seat = connection.seat
    if seat.number == WATCHER and not match.setup.policy.watchers_control:
        return None
    if match.setup.has_free_seat:
        return connection.waiting_dialog()
    waits_for_other = match.ready == seat.number and not _table_closed(update)
    if match.offer or waits_for_other:
        return None
    if match.round.outcome or match.outcome:
        return ResultDialog(match, result_options(update, seat.number), connection.leave_label())
    if is_proposing or not (match.awaits_step and connection.session.holds(match.round.to_act)):
        return None
    due = match.round.due
    if isinstance(due, NumberDue):
        return NumberDialog(seat, time_source, due.most)
    return ColourDialog(seat, time_source) if isinstance(due, ChoiceDue) else None


def result_options(update: Update, seat: int) -> frozenset[ResultOption]:
    """What can be done after a round."""
    match = update.match
    policy = match.setup.policy
    closed = _table_closed(update)
    ended_by_move = bool(match.round.position.outcome)
    may_undo = policy.undo and not policy.needs_consent and seat != WATCHER
    allowed: dict[ResultOption, bool] = {
        "next": not match.outcome and not closed,
        "rematch": bool(match.outcome) and not closed,
        "undo": may_undo and ended_by_move and not closed,
        "review": policy.review_between_rounds or bool(match.outcome) or closed,
        "chat": policy.chat and not closed,
        "home": True,
        "quit": True,
    }
    return frozenset(option for option in allowed if allowed[option])


def _table_closed(update: Update) -> bool:
    return bool(update.room and update.room.closed)
