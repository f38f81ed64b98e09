"""Turns a command line into a request."""

import re
import shlex
from argparse import SUPPRESS, ArgumentParser
from datetime import datetime
from typing import Any, Final, NoReturn

import msgspec

from gomoku_tui.club.start_time import parse_start
from gomoku_tui.club.tournament import Result, System
from gomoku_tui.core.opening import Opening
from gomoku_tui.core.point import DEFAULT_SIZE
from gomoku_tui.core.rules import Rule
from gomoku_tui.core.setup import MAX_DAYS, Setup, SetupError, parse_time_control
from gomoku_tui.i18n.arguments import whole_number
from gomoku_tui.i18n.club import bad_start_text
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.problems import setup_error_text
from gomoku_tui.protocol import club_requests as requests
from gomoku_tui.protocol import codec
from gomoku_tui.protocol.wire import UnixMilliseconds
from gomoku_tui.server.commands.catalogue import APP_COMMANDS, COMMANDS, Command
from gomoku_tui.server.commands.output import aligned

# The rest of such a line is taken as typed, but for quotes around all of it.
_FREE_TEXT: Final = r"""(?P<command>say|motd)\s+(?!--help$)(?P<quote>["']?)(?P<text>.*)(?P=quote)"""
_ARGUMENT_TYPES: Final[dict[str, dict[str, Any]]] = {
    "ROUND": {"type": whole_number(1, 10**6)},
    "RESULT": {"choices": [result.value for result in Result]},
}


class UsageError(Exception):
    """Its message is for the user."""


class HelpWanted(Exception):
    """Its message is the help."""


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(message.removeprefix("argument "))

    def print_help(self, file: object = None) -> NoReturn:
        raise HelpWanted(self.format_help().strip())

    def add_choice(self, flag: str, values: Any, **options: Any) -> None:
        self.add_argument(flag, type=str.lower, choices=list(map(str, values)), **options)


def wants_json(line: str) -> bool:
    return "--json" in line.split()


def parse_request(line: str, now: datetime) -> requests.AnyClubRequest:
    """Raises `UsageError` or `HelpWanted`."""
    words = _split(re.sub(r"(?<!\S)--json(?!\S)", "", line).strip())
    command = _command_of(words)
    options = _parser_for(command).parse_args(words[len(command.words.split()) :])
    fields = {
        name: " ".join(value) if isinstance(value, list) else value
        for name, value in vars(options).items()
    }
    if "clock" in fields:
        fields["terms"] = _terms_of(fields)
    try:
        starts = parse_start(fields.get("start", ""), now)
        fields["starts"] = msgspec.convert(starts, UnixMilliseconds | None)
    except (ValueError, msgspec.ValidationError) as error:
        raise UsageError(bad_start_text()) from error
    try:
        request: requests.AnyClubRequest = msgspec.convert(fields, command.request, strict=False)
    except msgspec.ValidationError as error:
        raise UsageError(str(error).replace("$.", "")) from error
    return request


def _split(line: str) -> list[str]:
    """Double quotes keep a name with spaces together. An apostrophe is only a letter."""
    free_text = re.fullmatch(_FREE_TEXT, line, re.IGNORECASE | re.DOTALL)
    if free_text:
        return [free_text["command"], "--", free_text["text"]]
    lexer = shlex.shlex(line, posix=True)
    lexer.whitespace_split = True
    lexer.commenters = ""
    lexer.escape = ""
    # A script may still quote a word as a shell would.
    lexer.quotes = "\"'" if " '" in line else '"'
    try:
        return list(lexer)
    except ValueError as error:
        raise UsageError(_("A quotation is not closed.")) from error


def _command_of(words: list[str]) -> Command:
    typed = [word.lower() for word in words]
    for command in COMMANDS:
        if typed[: len(command.words.split())] == command.words.split():
            return command
    if "help" in typed or "--help" in typed:
        raise HelpWanted(_help())
    raise UsageError(_("There is no such command. The command help lists them."))


def _help() -> str:
    summaries = {
        f"{each.words} {each.arguments}".replace("...", ""): each.summary for each in COMMANDS
    }
    rows = [[usage, _(summary)] for usage, summary in (summaries | APP_COMMANDS).items()]
    return "\n".join(
        [*aligned(rows), "", _("Add --json for JSON, or --help for a command's options.")]
    )


def _parser_for(command: Command) -> _Parser:
    parser = _Parser(
        command.words, description=_(command.summary), argument_default=SUPPRESS, allow_abbrev=False
    )
    for argument in command.arguments.split():
        name = argument.strip("[].")
        is_optional = argument.startswith("[")
        count = (
            ("*" if is_optional else "+") if "..." in argument else ("?" if is_optional else None)
        )
        parser.add_argument(
            name.lower(), metavar=name, nargs=count, **_ARGUMENT_TYPES.get(name, {})
        )
    if command.request is requests.Ratings:
        parser.add_choice("--rule", Rule)
    if command.request is requests.Challenge:
        _add_terms(parser)
        parser.add_argument("--rated", action="store_true", default=False)
        parser.add_argument(
            "--days",
            metavar="N",
            type=whole_number(0, MAX_DAYS),
            help=_("for each move of a slow game"),
        )
    if command.request is requests.TournamentNew:
        _add_tournament_options(parser)
    return parser


def _add_terms(parser: _Parser) -> None:
    add = parser.add_argument
    add("--clock", default="5+3", help=_("minutes+seconds; 5+3 by default"))
    add("--move-time", metavar="SECONDS", default="", help=_("the most for one move"))
    parser.add_choice("--rule", Rule)
    parser.add_choice("--opening", Opening, default=Opening.FREE)
    add("--size", metavar="N", type=int, default=DEFAULT_SIZE)
    add("--wins", metavar="N", type=int, default=1, help=_("1 by default: a single game"))


def _add_tournament_options(parser: _Parser) -> None:
    add = parser.add_argument
    parser.add_choice("--system", System, help=_("swiss by default"))
    add(
        "--rounds",
        metavar="N",
        type=whole_number(1, requests.MAX_ROUNDS),
        help=_("in an arena, the most games for one player"),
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


def _terms_of(fields: dict[str, Any]) -> dict[str, Any]:
    opening = Opening(fields["opening"])
    usual_rule = Rule.RENJU if opening.is_championship else Rule.FREESTYLE
    try:
        setup = Setup(
            names=("1", "2"),
            size=fields["size"],
            wins=fields["wins"],
            time=parse_time_control(fields["clock"], fields["move_time"]),
            rule=Rule(fields.get("rule", usual_rule)),
            opening=opening,
        )
    except SetupError as error:
        raise UsageError(setup_error_text(error.kind, opening)) from error
    terms = msgspec.structs.asdict(codec.terms_to_wire(setup))
    return terms | {"rated": fields["rated"], "days": fields.get("days", 0)}
