"""A lesson's own texts in the player's language, and words for the faults in its file."""

from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.core.text import clean_text
from gomoku_tui.i18n.exercises import failure_text
from gomoku_tui.i18n.language import _, current_language
from gomoku_tui.i18n.problems import refusal_text
from gomoku_tui.i18n.spacing import sentences
from gomoku_tui.learn.judge import Status
from gomoku_tui.learn.lesson import MAX_BYTES, LessonError, LessonErrorKind, Text
from gomoku_tui.learn.lesson_check import Finding


def translated(text: Text) -> str:
    """In the first language that it has, if not in the player's."""
    if isinstance(text, dict):
        text = text.get(current_language()) or next(iter(text.values()))
    return clean_text(text)


def lesson_error_text(error: LessonError) -> str:
    if error.kind is LessonErrorKind.TOO_LARGE:
        return _("A lesson may have at most {size} MB.").format(size=MAX_BYTES >> 20)
    cause = _refused_text(error.cause) if isinstance(error.cause, Refusal) else str(error.cause)
    if error.task:
        return _("Task {number}: {problem}").format(number=error.task, problem=cause)
    return _("This is not a lesson: {problem}").format(problem=cause)


def _refused_text(refusal: Refusal) -> str:
    match refusal.reason:
        case Reason.OCCUPIED:
            return _("{point} is named twice, or is occupied.").format(point=refusal.point)
        case Reason.OFF_THE_BOARD:
            return _("{point} is off the board.").format(point=refusal.point)
        case Reason.ROUND_OVER:
            return _("The game is over before the answer ends.")
        case _:
            return refusal_text(refusal)


def finding_text(finding: Finding) -> str:
    verdict = finding.verdict
    if not finding.is_in_answer:
        problem = _("{move} is listed as wrong, but it is right.").format(move=finding.move)
    elif verdict.status is Status.FAILED:
        problem = _("The answer's {move} is wrong.").format(move=finding.move)
        problem = sentences(problem, failure_text(verdict))
    else:
        problem = _("The answer must go on after {move}.").format(move=finding.move)
    if verdict.line:
        problem += " (" + " ".join(map(str, verdict.line)) + ")"
    return _("Task {number}: {problem}").format(number=finding.task, problem=problem)
