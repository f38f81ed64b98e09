"""Turns a command line into a request."""

import re
import shlex
from datetime import datetime
from typing import Any, Final

import msgspec

from gomoku_tui.club.start_time import parse_start
from gomoku_tui.core.clock import DAY_MS, TimeControl
from gomoku_tui.core.opening import Opening
from gomoku_tui.core.rules import Rule
from gomoku_tui.core.setup import Setup, SetupError, parse_time_control
from gomoku_tui.i18n.club import bad_start_text
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.problems import setup_error_text
from gomoku_tui.protocol import club_requests as requests
from gomoku_tui.protocol import codec
from gomoku_tui.protocol.wire import UnixMilliseconds
from gomoku_tui.server.commands.catalogue import APP_COMMANDS, COMMANDS, HELP_WORDS, Command
from gomoku_tui.server.commands.options import HelpWanted, UsageError, parser_for
from gomoku_tui.server.commands.output import aligned

# The rest of such a line is taken as typed, but for quotes around all of it.
_FREE_TEXT: Final = r"""(?P<command>say|motd)\s+(?!--help$)(?P<quote>["']?)(?P<text>.*)(?P=quote)"""
_TOO_LONG: Final = r"Expected `str` of length <= (?P<most>\d+) - at `\$\.(?P<field>\w+)`"


def wants_json(line: str) -> bool:
    return "--json" in line.split()


def parse_request(line: str, now: datetime) -> requests.AnyClubRequest:
    """Raises `UsageError` or `HelpWanted`."""
    words = _split(re.sub(r"(?<!\S)--json(?!\S)", "", line).strip())
    command = _command_of(words)
    options = parser_for(command).parse_args(words[len(command.words.split()) :])
    fields = {
        name: " ".join(value) if isinstance(value, list) else value
        for name, value in vars(options).items()
    }
    if command.request is requests.Games:
        fields["tournament"] = fields.get("code", "")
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
        raise UsageError(_problem_text(error)) from error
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
    """Raises `HelpWanted` for `help`, `help COMMAND` and `tournament --help`."""
    typed = [word.lower() for word in words]
    topic = [word for word in typed if word not in HELP_WORDS]
    command = _find_command(typed)
    if command:
        return command
    if typed and topic == typed:
        raise UsageError(_unknown_command_text(words))
    command = _find_command(topic)
    if command:
        parser_for(command).print_help()
    raise HelpWanted(_help(topic[0] if topic else ""))


def _unknown_command_text(words: list[str]) -> str:
    has_second_word = any(each.words.startswith(f"{words[0].lower()} ") for each in COMMANDS)
    name = " ".join(words[:2]) if has_second_word else words[0]
    return _("There is no command {name}. The command help lists them.").format(name=name)


def _find_command(words: list[str]) -> Command | None:
    for command in COMMANDS:
        command_words = command.words.split()
        if words[: len(command_words)] == command_words:
            return command
    return None


def _help(first_word: str) -> str:
    """For the commands that start with the word or, if none does, for all."""
    summaries = {f"{each.words} {each.arguments}": each.summary for each in COMMANDS} | APP_COMMANDS
    rows = [[usage.replace("...", ""), _(summary)] for usage, summary in summaries.items()]
    chosen = [row for row in rows if row[0].split()[0] == first_word]
    footer = _("Add --json for JSON, or --help for a command's options.")
    return "\n".join([*aligned(chosen or rows), "", footer])


def _problem_text(error: msgspec.ValidationError) -> str:
    """argparse has checked all but the lengths."""
    too_long = re.fullmatch(_TOO_LONG, str(error))
    if not too_long:
        return str(error)
    text = _("{argument} can have at most {most} characters.")
    return text.format(argument=too_long["field"].upper(), most=too_long["most"])


def _terms_of(fields: dict[str, Any]) -> dict[str, Any]:
    opening = Opening(fields["opening"])
    usual_rule = Rule.RENJU if opening.is_championship else Rule.FREESTYLE
    try:
        time = parse_time_control(fields["clock"], fields["move_time"])
        if fields.get("days"):
            time = TimeControl(per_move=fields["days"] * DAY_MS)
        setup = Setup(
            names=("1", "2"),
            size=fields["size"],
            wins=1 if time.days else fields["wins"],
            time=time,
            rule=Rule(fields.get("rule", usual_rule)),
            opening=opening,
            rated=fields["rated"],
        )
    except SetupError as error:
        raise UsageError(setup_error_text(error.kind, opening)) from error
    return msgspec.structs.asdict(codec.terms_to_wire(setup))
