"""Words for the computer, and for other engines."""

from pathlib import PurePath

from gomoku_tui.core.setup import MAX_NAME_LENGTH, Computer, Setup
from gomoku_tui.core.text import clean_text
from gomoku_tui.gomocup.process import EngineError, EngineErrorKind, split_command
from gomoku_tui.i18n.game import full_names
from gomoku_tui.i18n.language import _
from gomoku_tui.play.computer import EngineFailure


def level_name(level: int) -> str:
    return _("Level {level}").format(level=level)


def level_summary(level: int) -> str:
    return (
        _("Gentle: it often overlooks a three, and sometimes a four."),
        _("It blocks every four, but often overlooks a three."),
        _("It overlooks a three now and then. A casual player sometimes wins."),
        _("It seldom overlooks anything, and sees short combinations."),
        _("It overlooks nothing, and looks a few moves ahead."),
        _("It finds long runs of threes and fours."),
        _("Very strong, and still quick."),
        _("Full strength. It uses its clock, or three seconds a move."),
    )[level - 1]


def program_name(command: str) -> str:
    try:
        program = PurePath(split_command(command)[0]).stem
    except EngineError:
        program = command
    return clean_text(program.removeprefix("pbrain-"))[: MAX_NAME_LENGTH - 3] or _("Engine")


def seat_names(computers: tuple[Computer | None, Computer | None]) -> tuple[str, str]:
    """The default names of a match with a computer in it."""
    first, second = (_computer_name(each) if each else _("Player") for each in computers)
    return first, f"{second} #2" if second == first else second


def preparing_text(percent: int) -> str:
    return _("Preparing the computer, this once: {percent}%").format(percent=percent)


def no_help_text() -> str:
    return _("The engine gives no help while you are in a network game.")


def engine_failure_text(failure: EngineFailure, setup: Setup) -> str:
    sequel = _("Our own engine plays for it.") if failure.replaced else _("The clocks are stopped.")
    name = full_names(setup)[failure.seat] if failure.replaced else _("The computer")
    return f"{engine_error_text(failure.error, name)} {sequel}"


def _computer_name(computer: Computer) -> str:
    if computer.command:
        return program_name(computer.command)
    return _("Computer L{level}").format(level=computer.level)


def engine_error_text(error: EngineError, name: str) -> str:
    text = {
        EngineErrorKind.UNSTARTABLE: _("{name} cannot be started{detail}."),
        EngineErrorKind.DIED: _("{name} stopped running{detail}."),
        EngineErrorKind.HUNG: _("{name} did not answer in time{detail}."),
        EngineErrorKind.BABBLED: _("{name} sent text that is no answer{detail}."),
        EngineErrorKind.REFUSED: _("{name} reported an error{detail}."),
        EngineErrorKind.ILLEGAL_MOVE: _("{name} played an illegal move{detail}."),
    }[error.kind]
    return text.format(name=name, detail=error.detail and f" ({error.detail})")
