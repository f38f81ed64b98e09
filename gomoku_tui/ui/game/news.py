"""What the status line says after each change of the match."""

from gomoku_tui.core.match import Match
from gomoku_tui.core.plan import NumberDue
from gomoku_tui.i18n.game import news, player_name
from gomoku_tui.i18n.openings import step_advice
from gomoku_tui.i18n.spacing import sentences
from gomoku_tui.play.local_games import GameSession
from gomoku_tui.play.seat import Update


def news_and_advice(update: Update, session: GameSession) -> str:
    event_text = news(update.match, update.event) if update.event else ""
    return sentences(event_text, opening_advice(update.match, session))


def opening_advice(match: Match, session: GameSession) -> str:
    """For a step on the board. A dialog has its own."""
    round = match.round
    is_own_step = match.awaits_step and session.holds(round.to_act)
    if not is_own_step or match.offer or isinstance(round.due, NumberDue):
        return ""
    return step_advice(round, player_name(round.setup, 1 - round.to_act))
