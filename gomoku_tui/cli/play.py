"""The commands that open the full-screen app."""

from argparse import SUPPRESS, Namespace
from typing import Final, get_args

from gomoku_tui.cli.common import (
    USAGE_ERROR,
    Commands,
    Parser,
    User,
    add_command,
    add_language_option,
    fail,
)
from gomoku_tui.cli.launch import launch, open_club, require_terminal
from gomoku_tui.core.opening import Opening
from gomoku_tui.core.point import DEFAULT_SIZE
from gomoku_tui.core.rules import Rule
from gomoku_tui.core.setup import DEFAULT_WINS, Fault, SetupError, parse_count
from gomoku_tui.storage.settings import First, Terms
from gomoku_tui.words.language import _
from gomoku_tui.words.problems import fault_text
from gomoku_tui.words.terms import default_names

_FLAGS: Final = {
    Fault.NAMES: "--names A,B",
    Fault.SIZE: "--size",
    Fault.BOARD_TOO_SMALL: "--size",
    Fault.WINS: "--wins",
    Fault.CLOCK: "--clock",
    Fault.MOVE_TIME: "--move-time",
}


def add_home(parser: Parser) -> None:
    add_language_option(parser)
    _add_ascii_option(parser)
    parser.set_defaults(run=_home, ascii=False)


def add_commands(commands: Commands) -> None:
    example = "gomoku play --names Ann,Bob --rule renju --clock 5+3"
    play = add_command(commands, "play", _("go straight to the board of a new match"), example)
    play.set_defaults(run=_play)
    _add_ascii_option(play)
    add = play.add_argument
    add("--names", metavar="A,B", default="", help=_("the two players"))
    play.add_choice("--rule", Rule, default="freestyle", help=_("what wins; freestyle by default"))
    play.add_choice(
        "--opening", Opening, default="free", help=_("how a round begins; free by default")
    )
    add("--size", metavar="N", default=str(DEFAULT_SIZE), help=_("5 to 26; 15 by default"))
    add("--wins", metavar="N", default=str(DEFAULT_WINS), help=_("1 to 9; 2 by default"))
    play.add_choice("--first", get_args(First), default="1", help=_("who starts round 1"))
    add("--keep-colours", action="store_true", help=_("do not swap colours each round"))
    add("--clock", metavar="5+3", default="", help=_("minutes each, plus seconds a move"))
    add("--move-time", metavar="S", default="", help=_("seconds allowed for each move"))

    summary = _("go on with the latest unfinished match")
    resume = add_command(commands, "resume", summary, "gomoku resume")
    resume.set_defaults(run=_resume)
    _add_ascii_option(resume)


def _add_ascii_option(parser: Parser) -> None:
    text = _("draw with ASCII characters only")
    parser.add_argument("--ascii", action="store_true", default=SUPPRESS, help=text)


def _home(options: Namespace, user: User) -> None:
    launch(options, user, open_club(user), None)


def _play(options: Namespace, user: User) -> None:
    club, opening = open_club(user), Opening(options.opening)
    try:
        terms = Terms(
            names=_split_names(options.names),
            rule=Rule(options.rule),
            opening=opening,
            size=parse_count(options.size, Fault.SIZE),
            wins=parse_count(options.wins, Fault.WINS),
            first=options.first,
            keep_colours=options.keep_colours,
            clock=options.clock,
            move_time=options.move_time,
        )
        setup = club.settle(terms, default_names())
    except SetupError as error:
        fail(f"{_FLAGS[error.fault]}: {fault_text(error.fault, opening)}", USAGE_ERROR)
    launch(options, user, club, club.start(setup))


def _resume(options: Namespace, user: User) -> None:
    if not (entry := user.history.latest_unfinished()):
        fail(_("There is no unfinished match. Start one with: gomoku play"))
    require_terminal()  # Before the match is taken from a window that may be playing it.
    club = open_club(user)
    launch(options, user, club, club.resume(entry.id))


def _split_names(text: str) -> tuple[str, str]:
    if not text:
        return "", ""
    names = text.replace("，", ",").split(",")
    if len(names) != 2 or not all(name.strip() for name in names):
        raise SetupError(Fault.NAMES)
    return names[0], names[1]
