"""The commands that open the full-screen app."""

from enum import StrEnum
from typing import Annotated

import typer

from gomoku_tui.cli.common import USAGE_ERROR, AsciiOption, LangOption, fail
from gomoku_tui.cli.launch import launch, require_terminal
from gomoku_tui.core.opening import Opening
from gomoku_tui.core.point import DEFAULT_SIZE
from gomoku_tui.core.rules import Rule
from gomoku_tui.core.setup import DEFAULT_WINS, Fault, SetupError, parse_count
from gomoku_tui.play.club import Club, Sitting
from gomoku_tui.storage.settings import Terms
from gomoku_tui.words.language import _
from gomoku_tui.words.problems import fault_text
from gomoku_tui.words.terms import default_names

_FLAGS = {
    Fault.NAMES: "--names A,B",
    Fault.SIZE: "--size",
    Fault.BOARD_TOO_SMALL: "--size",
    Fault.WINS: "--wins",
    Fault.CLOCK: "--clock",
    Fault.MOVE_TIME: "--move-time",
}


class Starter(StrEnum):
    ONE = "1"
    TWO = "2"
    RANDOM = "random"


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version  # Slow to import.

        print(f"gomoku {version('gomoku-tui')}")
        raise typer.Exit


def home(
    context: typer.Context,
    lang: LangOption = None,
    ascii_only: AsciiOption = False,
    _version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Five in a row in your terminal. Without a command, opens the home screen.

    Example: gomoku play --names Ann,Bob
    """
    if not context.invoked_subcommand:
        launch(context, lang, ascii_only, lambda club: None)


def play(
    context: typer.Context,
    names: Annotated[str, typer.Option(metavar="A,B", help="The two players.")] = "",
    rule: Annotated[Rule, typer.Option(case_sensitive=False, help="What wins.")] = Rule.FREESTYLE,
    opening: Annotated[
        Opening, typer.Option(case_sensitive=False, help="How a round begins.")
    ] = Opening.FREE,
    size: Annotated[str, typer.Option(metavar="N", help="5 to 26.")] = str(DEFAULT_SIZE),
    wins: Annotated[
        str, typer.Option(metavar="N", help="Rounds that win the match, 1 to 9.")
    ] = str(DEFAULT_WINS),
    first: Annotated[
        Starter, typer.Option(case_sensitive=False, help="Who starts round 1.")
    ] = Starter.ONE,
    keep_colours: Annotated[
        bool, typer.Option("--keep-colours", help="Do not swap colours each round.")
    ] = False,
    clock: Annotated[
        str, typer.Option(metavar="5+3", help="Minutes each, plus seconds a move.")
    ] = "",
    move_time: Annotated[str, typer.Option(metavar="S", help="Seconds allowed per move.")] = "",
    lang: LangOption = None,
    ascii_only: AsciiOption = False,
) -> None:
    """Go straight to the board of a new match.

    Example: gomoku play --names Ann,Bob --rule renju --clock 5+3
    """

    def start(club: Club) -> Sitting:
        try:
            terms = Terms(
                names=_split_names(names),
                rule=rule,
                opening=opening,
                size=parse_count(size, Fault.SIZE),
                wins=parse_count(wins, Fault.WINS),
                first=first.value,
                keep_colours=keep_colours,
                clock=clock,
                move_time=move_time,
            )
            return club.start(club.settle(terms, default_names()))
        except SetupError as error:
            fail(f"{_FLAGS[error.fault]}: {fault_text(error.fault, opening)}", USAGE_ERROR)

    launch(context, lang, ascii_only, start)


def resume(
    context: typer.Context, lang: LangOption = None, ascii_only: AsciiOption = False
) -> None:
    """Go on with the latest unfinished match. A timed one comes back paused.

    Example: gomoku resume
    """

    def latest(club: Club) -> Sitting:
        require_terminal()  # Before the match is taken from a window that may be playing it.
        if not (entry := club.history.latest_unfinished()):
            fail(_("There is no unfinished match. Start one with: gomoku play"))
        return club.resume(entry.id)

    launch(context, lang, ascii_only, latest)


def _split_names(text: str) -> tuple[str, str]:
    if not text:
        return "", ""
    names = text.replace("，", ",").split(",")
    if len(names) != 2 or not all(name.strip() for name in names):
        raise SetupError(Fault.NAMES)
    return names[0], names[1]
