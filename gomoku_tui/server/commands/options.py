"""The arguments and options that each command takes, as an argparse parser."""

from argparse import SUPPRESS, ArgumentParser
from typing import Any, Final, NoReturn

from gomoku_tui.club.tournament import Result, System
from gomoku_tui.core.opening import Opening
from gomoku_tui.core.point import DEFAULT_SIZE, MAX_SIZE, MIN_SIZE
from gomoku_tui.core.rules import Rule
from gomoku_tui.core.setup import MAX_DAYS, MAX_WINS
from gomoku_tui.i18n.arguments import whole_number
from gomoku_tui.i18n.language import _
from gomoku_tui.protocol import club_requests as requests
from gomoku_tui.server.commands.catalogue import Command

_ARGUMENT_TYPES: Final[dict[str, dict[str, Any]]] = {
    "ROUND": {"type": whole_number(1, 10**6)},
    "RESULT": {"choices": [result.value for result in Result]},
}


class UsageError(Exception):
    """Its message is for the user."""


class HelpWanted(Exception):
    """Its message is the help."""


class _Parser(ArgumentParser):
    def __init__(self, words: str, summary: str) -> None:
        super().__init__(words, description=summary, argument_default=SUPPRESS, allow_abbrev=False)
        self.color = False  # From Python 3.14 on, the server's own terminal would decide.

    def error(self, message: str) -> NoReturn:
        raise UsageError(message.removeprefix("argument "))

    def print_help(self, file: object = None) -> NoReturn:
        raise HelpWanted(self.format_help().strip())

    def add_choice(self, flag: str, values: Any, **options: Any) -> None:
        self.add_argument(flag, type=str.lower, choices=list(map(str, values)), **options)


def parser_for(command: Command) -> ArgumentParser:
    """It raises `UsageError` or `HelpWanted`, where argparse would print and exit."""
    parser = _Parser(command.words, _(command.summary))
    for argument in command.arguments.split():
        name = argument.strip("[].")
        options = _ARGUMENT_TYPES.get(name, {})
        parser.add_argument(name.lower(), metavar=name, nargs=_word_count(argument), **options)
    if command.request is requests.Ratings:
        parser.add_choice("--rule", Rule)
    if command.request is requests.Challenge:
        _add_challenge_options(parser)
    if command.request is requests.TournamentNew:
        _add_tournament_options(parser)
    return parser


def _word_count(argument: str) -> str | None:
    is_optional = argument.startswith("[")
    if "..." in argument:
        return "*" if is_optional else "+"
    return "?" if is_optional else None


def _add_challenge_options(parser: _Parser) -> None:
    add = parser.add_argument
    _add_terms(parser)
    add("--rated", action="store_true", default=False)
    add(
        "--days",
        metavar="N",
        type=whole_number(0, MAX_DAYS),
        help=_("for each move of a slow game"),
    )


def _add_terms(parser: _Parser) -> None:
    add = parser.add_argument
    add("--clock", default="5+3", help=_("minutes+seconds; 5+3 by default"))
    add("--move-time", metavar="SECONDS", default="", help=_("the most for one move"))
    parser.add_choice("--rule", Rule)
    parser.add_choice("--opening", Opening, default=Opening.FREE)
    add("--size", metavar="N", type=whole_number(MIN_SIZE, MAX_SIZE), default=DEFAULT_SIZE)
    add(
        "--wins",
        metavar="N",
        type=whole_number(1, MAX_WINS),
        default=1,
        help=_("1 by default: a single game"),
    )


def _add_tournament_options(parser: _Parser) -> None:
    add = parser.add_argument
    parser.add_choice("--system", System, help=_("swiss by default"))
    add(
        "--rounds",
        metavar="N",
        type=whole_number(1, requests.MAX_ROUNDS),
        help=_("5 in a Swiss by default; in an arena, the most games for one player"),
    )
    add(
        "--break",
        dest="break_seconds",
        metavar="SECONDS",
        type=whole_number(0, requests.MAX_BREAK_SECONDS),
        help=_("between two games; 30 by default"),
    )
    add(
        "--minutes",
        metavar="N",
        type=whole_number(1, requests.MAX_ARENA_MINUTES),
        help=_("an arena's length; 60 by default"),
    )
    add("--name", nargs="+")
    add(
        "--start",
        nargs="+",
        metavar="TIME",
        help=_("19:30, 2027-01-05 19:30, or +10 for minutes from now"),
    )
    _add_terms(parser)
    add("--rated", action="store_true", default=True, help=_("the default"))
    add("--unrated", dest="rated", action="store_false")
