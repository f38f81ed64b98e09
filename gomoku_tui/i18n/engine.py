"""Words for the computer, and for other engines."""

from pathlib import PurePath

from gomoku_tui.core.setup import MAX_NAME_LENGTH, SECOND_NAME_SUFFIX, Computer, Setup
from gomoku_tui.core.text import clean_text
from gomoku_tui.gomocup.process import EngineError, EngineErrorKind, split_command
from gomoku_tui.i18n.game import full_names
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.spacing import sentences
from gomoku_tui.play.computer import EngineFailure


def level_name(level: float) -> str:
    return _("Level {level}").format(level=f"{level:g}")


def level_summary(level: float) -> str:
    if level % 1:
        between = _("Between levels {lower} and {upper}.")
        return between.format(lower=int(level), upper=int(level) + 1)
    summaries = (
        _("Gentle: it often overlooks a three, and sometimes a four."),
        _("It blocks every four, but often overlooks a three."),
        _("It overlooks a three now and then. A casual player sometimes wins."),
        _("It seldom overlooks anything, and sees short combinations."),
        _("It overlooks nothing, and looks a few moves ahead."),
        _("It finds long runs of threes and fours."),
        _("Very strong, and still quick."),
        _("Full strength. It uses its clock, or three seconds a move."),
    )
    return summaries[int(level) - 1]


def program_name(command: str) -> str:
    try:
        program = PurePath(split_command(command)[0]).stem
    except EngineError:
        program = command
    name = clean_text(program.removeprefix("pbrain-"))
    max_length = MAX_NAME_LENGTH - len(SECOND_NAME_SUFFIX)
    return name[:max_length] or _("Engine")


def seat_names(computers: tuple[Computer | None, Computer | None]) -> tuple[str, str]:
    """The default names of a match with a computer in it."""
    first = _seat_name(computers[0])
    second = _seat_name(computers[1])
    if second == first:
        second += SECOND_NAME_SUFFIX
    return first, second


def preparing_text(percent: int) -> str:
    return _("Preparing the computer, this once: {percent}%").format(percent=percent)


def no_help_text() -> str:
    return _("The engine gives no help while you are in a network game.")


def engine_failure_text(failure: EngineFailure, setup: Setup) -> str:
    if failure.replaced:
        name = full_names(setup)[failure.seat]
        consequence = _("Our own engine plays for it.")
    else:
        name = _("The computer")
        consequence = _("The clocks are stopped.")
    return sentences(engine_error_text(failure.error, name), consequence)


def _seat_name(computer: Computer | None) -> str:
    if not computer:
        return _("Player")
    if computer.command:
        return program_name(computer.command)
    return _("Computer L{level}").format(level=f"{computer.level:g}")


def engine_error_text(error: EngineError, name: str) -> str:
    templates = {
        EngineErrorKind.UNSTARTABLE: _("{name} cannot be started{detail}."),
        EngineErrorKind.DIED: _("{name} stopped running{detail}."),
        EngineErrorKind.HUNG: _("{name} did not answer in time{detail}."),
        EngineErrorKind.INVALID_OUTPUT: _("{name} sent text that is no answer{detail}."),
        EngineErrorKind.REFUSED: _("{name} reported an error{detail}."),
        EngineErrorKind.ILLEGAL_MOVE: _("{name} played an illegal move{detail}."),
    }
    detail = f" ({error.detail})" if error.detail else ""
    return templates[error.kind].format(name=name, detail=detail)
