"""What the player is told after a move of an exercise."""

from typing import NamedTuple

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.point import Move, Point
from gomoku_tui.i18n.exercises import failure_text
from gomoku_tui.i18n.game import colour_name, move_name
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.spacing import sentences
from gomoku_tui.learn.attempt import Attempt
from gomoku_tui.learn.exercise import Goal
from gomoku_tui.learn.judge import Status
from gomoku_tui.ui.learn.series import Card


class Feedback(NamedTuple):
    heading: str = ""
    text: str = ""
    bad: bool = False

    @property
    def on_one_line(self) -> str:
        return sentences(self.heading, self.text)


def feedback_on(attempt: Attempt, card: Card) -> Feedback:
    if attempt.status is Status.SOLVED:
        return Feedback(_("Solved."), card.conclusion)
    if attempt.status is Status.FAILED:
        return Feedback(_("Not that one."), _reason(attempt, card), bad=True)
    position = attempt.position
    answer = _answer_text(position.to_move.other, position.moves[-1])
    return Feedback(_("Correct."), sentences(answer, _("Go on.")))


def solution_of(card: Card) -> Feedback:
    exercise = card.exercise
    move = exercise.answer[0]
    name = move_name(move)
    if exercise.goal is Goal.COLOUR and isinstance(move, Point):
        name = colour_name(exercise.position.stones[move])
    text = _("The solution: {move}.").format(move=name)
    return Feedback(text=sentences(text, card.conclusion))


def _reason(attempt: Attempt, card: Card) -> str:
    """The card's own reasons are for a first move."""
    parts = [failure_text(attempt.verdict)]
    if attempt.verdict.line:
        parts.append(_answer_text(attempt.position.to_move, attempt.verdict.line[0]))
    if attempt.pick_count == 1 and attempt.last_pick:
        parts.append(card.reason_against(attempt.last_pick))
    return sentences(*parts)


def _answer_text(colour: Colour, move: Move) -> str:
    return _("{colour} plays {move}.").format(colour=colour_name(colour), move=move_name(move))
