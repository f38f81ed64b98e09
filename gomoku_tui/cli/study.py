"""The flags of the commands for study and files."""

from pathlib import Path

from gomoku_tui.cli.common import Commands, add_command, lazy_command, whole_number
from gomoku_tui.cli.launch import add_ascii_option
from gomoku_tui.core.point import MAX_SIZE, MIN_SIZE
from gomoku_tui.core.rules import Rule
from gomoku_tui.i18n.language import _


def add_commands(commands: Commands) -> None:
    review = add_command(
        commands, "review", _("review a game with the engine"), "gomoku review h8i9h9h10i8"
    )
    review.set_defaults(run=lazy_command("review", "run_review"))
    review.add_file("source", metavar="FILE|MOVES", nargs="+", help=_("a game file, or moves"))
    puzzles = add_command(commands, "puzzles", _("solve puzzles"), "gomoku puzzles")
    puzzles.set_defaults(run=lazy_command("review", "run_puzzles"))
    for parser in (review, puzzles):
        add_ascii_option(parser)

    summary = _("add games from files to the history")
    importing = add_command(commands, "import", summary, "gomoku import *.sgf")
    importing.set_defaults(run=lazy_command("files", "run_import"))
    importing.add_file("files", nargs="+", help=_("game files"))

    one_file = _("a game file, or - for standard input")
    summary = _("write games in another format")
    convert = add_command(commands, "convert", summary, "gomoku convert game.psq --to sgf")
    convert.set_defaults(run=lazy_command("files", "run_convert"))
    convert.add_file("file", help=one_file)
    convert.add_choice("--to", ["sgf", "psq", "pos", "json"], required=True, help=_("the format"))
    convert.add_file("-o", "--output", type=Path, help=_("by default standard output"))
    convert.add_argument("--force", action="store_true", help=_("replace that file if it exists"))

    summary = _("print the review of each game in a file")
    analyse = add_command(commands, "analyse", summary, "gomoku analyse game.sgf --json")
    analyse.set_defaults(run=lazy_command("analyse"))
    analyse.add_file("file", help=one_file)
    analyse.add_argument("--json", action="store_true", help=_("print a JSON list"))

    for parser in (review, importing, convert, analyse):
        parser.add_choice("--rule", Rule, help=_("for games that do not state one"))
        size = whole_number(MIN_SIZE, MAX_SIZE)
        parser.add_argument(
            "--size", metavar="N", type=size, help=_("for bare moves; 15 by default")
        )
