"""What the commands share. They use argparse: Typer alone would add half to the start-up time."""

import sys
from argparse import SUPPRESS, ArgumentParser
from collections.abc import Iterable
from typing import Any, Final, NamedTuple, NoReturn, Protocol

from gomoku_tui.core.setup import clean_text
from gomoku_tui.storage.history import History
from gomoku_tui.storage.settings import Language, SettingsFile
from gomoku_tui.words.language import _

USAGE_ERROR: Final = 2


class User(NamedTuple):
    settings: SettingsFile
    history: History
    language: Language


class Parser(ArgumentParser):
    def __init__(self, *, example: str = "", **options: Any) -> None:
        epilog = _("Example: {command}").format(command=example) if example else None
        # An abbreviation that works today would break when a later flag shares its start.
        super().__init__(epilog=epilog, allow_abbrev=False, **options)

    def error(self, message: str) -> NoReturn:
        if message.startswith("unrecognized"):
            message += ". " + _("Add --help to see what is valid.")
        fail(message, USAGE_ERROR)

    def add_choice(self, flag: str, values: Iterable[str], **options: Any) -> None:
        self.add_argument(flag, type=str.lower, choices=list(map(str, values)), **options)


class Commands(Protocol):
    def add_parser(self, name: str, **options: Any) -> Parser: ...


def add_command(commands: Commands, name: str, summary: str, example: str) -> Parser:
    parser = commands.add_parser(name, help=summary, description=summary, example=example)
    add_language_option(parser)
    return parser


def add_language_option(parser: Parser) -> None:
    parser.add_choice(
        "--lang", ["en", "zh"], default=SUPPRESS, help=_("English or Simplified Chinese")
    )


def fail(message: str, code: int = 1) -> NoReturn:
    complain(message)
    sys.exit(code)


def complain(message: str) -> None:
    print(f"gomoku: {clean_text(message)}", file=sys.stderr)
