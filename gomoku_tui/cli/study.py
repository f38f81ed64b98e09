"""The flags of the commands for study and files. Their code is imported only when one runs."""

from argparse import Namespace
from importlib import import_module
from pathlib import Path

from gomoku_tui.cli.common import Commands, Parser, User, add_command, whole_number
from gomoku_tui.cli.launch import add_ascii_option
from gomoku_tui.core.point import MAX_SIZE, MIN_SIZE
from gomoku_tui.core.rules import Rule
from gomoku_tui.words.language import _


def add_commands(commands: Commands) -> None:
    def command(name: str, summary: str, example: str) -> Parser:
        def run(options: Namespace, user: User) -> None:
            getattr(import_module("gomoku_tui.cli.games"), f"run_{name}")(options, user)

        (
            parser := add_command(commands, name, summary, f"gomoku {name} {example}".strip())
        ).set_defaults(run=run)
        return parser

    review = command("review", _("review a game with the engine"), "h8i9h9h10i8")
    review.add_file("source", metavar="FILE|MOVES", nargs="+", help=_("a game file, or moves"))
    puzzles = command("puzzles", _("solve puzzles"), "")
    for parser in (review, puzzles):
        add_ascii_option(parser)

    importing = command("import", _("add games from files to the history"), "*.sgf")
    importing.add_file("files", nargs="+", help=_("game files"))

    one_file = _("a game file, or - for standard input")
    convert = command("convert", _("write games in another format"), "game.psq --to sgf")
    convert.add_file("file", help=one_file)
    convert.add_choice("--to", ["sgf", "psq", "pos", "json"], required=True, help=_("the format"))
    convert.add_file("-o", "--output", type=Path, help=_("by default standard output"))
    convert.add_argument("--force", action="store_true", help=_("replace that file if it exists"))

    analyse = command("analyse", _("print the review of each game in a file"), "game.sgf --json")
    analyse.add_file("file", help=one_file)
    analyse.add_argument("--json", action="store_true", help=_("print a JSON list"))

    for parser in (review, importing, convert, analyse):
        parser.add_choice("--rule", Rule, help=_("for games that do not state one"))
        size = whole_number(MIN_SIZE, MAX_SIZE)
        parser.add_argument(
            "--size", metavar="N", type=size, help=_("for bare moves; 15 by default")
        )
