"""What the commands share. They use argparse, since Typer would add 50% to the start-up time."""

import re
import sys
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterable
from importlib import import_module
from typing import Any, Final, NamedTuple, NoReturn, Protocol

from gomoku_tui.core.text import clean_text, plain_characters
from gomoku_tui.gomocup.process import is_runnable, with_absolute_path
from gomoku_tui.i18n.arguments import usage_error_text, whole_number, with_translated_headings
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.problems import no_such_program
from gomoku_tui.storage.history import History
from gomoku_tui.storage.settings import Language, SettingsFile

USAGE_ERROR: Final = 2
_DAY: Final = 86_400
_FILE_COMPLETION: Final = {"bash": "_shtab_compgen_files", "zsh": "_files"}  # As shtab names them.


class User(NamedTuple):
    """The user's own data, which every command is given."""

    settings: SettingsFile
    history: History
    language: Language


class Parser(ArgumentParser):
    def __init__(self, *, example: str = "", add_help: bool = True, **options: Any) -> None:
        epilog = _("Example: {command}").format(command=example) if example else None
        # An abbreviation that works today would break when a later flag shares its start.
        super().__init__(epilog=epilog, allow_abbrev=False, add_help=False, **options)
        self.suggest_on_error = False  # From Python 3.15 on, it adds advice in English only.
        if add_help:
            self.add_argument("-h", "--help", action="help", help=_("show this help"))

    def format_help(self) -> str:
        return with_translated_headings(super().format_help())

    def error(self, message: str) -> NoReturn:
        fail(usage_error_text(message), USAGE_ERROR)

    def add_file(self, *flags: str, metavar: str = "FILE", **options: Any) -> None:
        """An argument that the shell completes with the names of files."""
        action = self.add_argument(*flags, metavar=metavar, **options)
        action.__dict__["complete"] = _FILE_COMPLETION

    def add_number(
        self, flag: str, least: int, most: int, metavar: str = "N", **options: Any
    ) -> None:
        self.add_argument(flag, metavar=metavar, type=whole_number(least, most), **options)

    def add_choice(self, flag: str, values: Iterable[str], **options: Any) -> None:
        """An argument that is one of `values`, typed in any case or in full-width letters."""
        choices = list(map(str, values))

        def read(text: str) -> str:
            choice = plain_characters(text).strip().lower()
            if choice not in choices:
                raise ArgumentTypeError(_("choose from {values}").format(values=", ".join(choices)))
            return choice

        self.add_argument(flag, type=read, choices=choices, **options)


class Commands(Protocol):
    """What `add_subparsers` returns. Its class is private to argparse."""

    def add_parser(self, name: str, **options: Any) -> Parser: ...


def add_command(commands: Commands, name: str, summary: str, example: str) -> Parser:
    parser = commands.add_parser(name, help=summary, description=summary, example=example)
    add_language_option(parser)
    return parser


def lazy_command(module: str, function: str = "run") -> Callable[[Namespace, User], None]:
    """A command whose code is imported only when it runs, so that the others start sooner."""

    def run(options: Namespace, user: User) -> None:
        command = getattr(import_module(f"gomoku_tui.cli.{module}"), function)
        command(options, user)

    return run


def add_language_option(parser: Parser) -> None:
    parser.add_choice(
        "--lang", ["en", "zh"], default=SUPPRESS, help=_("English or Simplified Chinese")
    )


def seconds(text: str) -> float:
    digits = plain_characters(text).strip()
    if not re.fullmatch(r"[0-9]{0,5}\.?[0-9]{1,6}", digits) or not 0 < float(digits) <= _DAY:
        raise ArgumentTypeError(_("give the seconds, such as 10 or 0.5, up to a day"))
    return float(digits)


def check_engine(command: str) -> str:
    """The command with an absolute path. It fails now, not in a game, if it names no program."""
    if not is_runnable(command):
        fail(no_such_program(command), USAGE_ERROR)
    return with_absolute_path(command)


def print_text(text: str) -> None:
    """A character that the output's encoding lacks becomes a question mark."""
    encoding = sys.stdout.encoding
    printable = text.encode(encoding, "replace").decode(encoding)
    print(printable, flush=True)


def fail(message: str, code: int = 1) -> NoReturn:
    print_error(message)
    sys.exit(code)


def print_error(message: str) -> None:
    print(f"gomoku: {clean_text(message)}", file=sys.stderr)
