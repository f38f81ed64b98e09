"""The flags of the commands for study and files."""

from argparse import ArgumentTypeError
from pathlib import Path

from gomoku_tui.cli.common import Commands, Parser, add_command, lazy_command, seconds
from gomoku_tui.cli.game_filter import add_filter_options
from gomoku_tui.cli.launch import add_drawing_options
from gomoku_tui.cli.output import OUTPUT_FORMATS
from gomoku_tui.core.point import MAX_SIZE, MIN_SIZE
from gomoku_tui.core.rules import Rule
from gomoku_tui.formats.errors import MAX_MAIN_LINE
from gomoku_tui.formats.text import encoding_named
from gomoku_tui.gomocup.request import Means
from gomoku_tui.i18n.language import _
from gomoku_tui.learn.themes import Theme


def add_commands(commands: Commands) -> None:
    _add_review(commands)
    _add_learn(commands)
    _add_puzzles(commands)
    _add_import(commands)
    _add_export(commands)
    _add_explore(commands)
    _add_convert(commands)
    _add_analyse(commands)
    _add_solve(commands)


def _add_review(commands: Commands) -> None:
    summary = _("review a game with the engine")
    parser = add_command(commands, "review", summary, "gomoku review h8i9h9h10i8")
    parser.set_defaults(run=lazy_command("review"))
    parser.add_file("source", metavar="FILE|MOVES", nargs="*", help=_("a game file, or moves"))
    add_drawing_options(parser)
    _add_reading_options(parser)


def _add_learn(commands: Commands) -> None:
    parser = add_command(commands, "learn", _("learn the game in lessons"), "gomoku learn")
    parser.set_defaults(run=lazy_command("learn", "run_learn"))
    parser.add_file("file", nargs="?", type=Path, help=_("a lesson that a player wrote"))
    text = _("prove the answers with the engine, and open no screen")
    parser.add_argument("--check", action="store_true", help=text)
    add_drawing_options(parser)


def _add_puzzles(commands: Commands) -> None:
    parser = add_command(commands, "puzzles", _("solve puzzles"), "gomoku puzzles")
    parser.set_defaults(run=lazy_command("learn", "run_puzzles"))
    parser.add_choice("--theme", Theme, help=_("only puzzles of this theme"))
    parser.add_argument("--daily", action="store_true", help=_("today's puzzle"))
    text = _("as many as you can solve in three minutes")
    parser.add_argument("--run", dest="three_minutes", action="store_true", help=text)
    add_drawing_options(parser)


def _add_import(commands: Commands) -> None:
    summary = _("add games from files to the history")
    parser = add_command(commands, "import", summary, "gomoku import *.sgf")
    parser.set_defaults(run=lazy_command("importing"))
    parser.add_file(
        "files", nargs="+", help=_("game files, archives, folders, links, or - for standard input")
    )
    _add_reading_options(parser)


def _add_export(commands: Commands) -> None:
    summary = _("write the history, or a part of it, as SGF")
    parser = add_command(commands, "export", summary, "gomoku export --player Ann -o ann.sgf")
    parser.set_defaults(run=lazy_command("export"))
    add_filter_options(parser)
    _add_output(parser, _("by default standard output"))


def _add_explore(commands: Commands) -> None:
    summary = _("show what was played from a position in your games and imported ones")
    parser = add_command(commands, "explore", summary, "gomoku explore h8i9 --player Ann")
    parser.set_defaults(run=lazy_command("explore"))
    parser.add_argument("moves", metavar="MOVES", nargs="*", help=_("none for the empty board"))
    parser.add_number("--size", MIN_SIZE, MAX_SIZE, help=_("5 to 26; 15 by default"))
    parser.add_argument("--json", action="store_true", help=_("print JSON"))
    add_filter_options(parser)


def _add_convert(commands: Commands) -> None:
    summary = _("write games in another format, or a position as a diagram")
    parser = add_command(commands, "convert", summary, "gomoku convert game.psq --to sgf")
    parser.set_defaults(run=lazy_command("convert"))
    _add_source(parser)
    parser.add_choice("--to", OUTPUT_FORMATS, help=_("the format; by default as -o's name ends"))
    parser.add_number("--move", 0, MAX_MAIN_LINE, help=_("of the diagram; the last by default"))
    _add_output(parser, _("by default standard output"))


def _add_analyse(commands: Commands) -> None:
    summary = _("print the review of each game in a file")
    parser = add_command(commands, "analyse", summary, "gomoku analyse game.sgf --json")
    parser.set_defaults(run=lazy_command("analyse"))
    _add_source(parser)
    parser.add_argument("--json", action="store_true", help=_("print a JSON list"))
    _add_output(parser, _("also write the games, with the findings, as SGF"))


def _add_solve(commands: Commands) -> None:
    summary = _("find a forced win for the side to move")
    parser = add_command(commands, "solve", summary, "gomoku solve h8h9i8i9j8a1 --by threats")
    parser.set_defaults(run=lazy_command("solve"))
    _add_source(parser)
    parser.add_choice("--by", Means, default="any", help=_("the kind of win; any by default"))
    text = _("also list the moves after which the opponent has no such win")
    parser.add_argument("--defences", action="store_true", help=text)
    text = _("the most seconds to take; 10 by default")
    parser.add_argument("--time", metavar="S", type=seconds, default=10, help=text)
    parser.add_argument("--json", action="store_true", help=_("print JSON"))


def _add_source(parser: Parser) -> None:
    text = _("a game file, moves, or - for standard input")
    parser.add_file("source", metavar="FILE|MOVES", nargs="+", help=text)
    _add_reading_options(parser)


def _add_output(parser: Parser, text: str) -> None:
    parser.add_file("-o", "--output", type=Path, help=text)
    parser.add_argument("--force", action="store_true", help=_("replace that file if it exists"))


def _add_reading_options(parser: Parser) -> None:
    parser.add_choice("--rule", Rule, help=_("for games that do not state one"))
    parser.add_number("--size", MIN_SIZE, MAX_SIZE, help=_("for bare moves; 15 by default"))
    text = _("of files that are not Unicode, such as gbk, big5, cp932 or cp1251")
    parser.add_argument("--encoding", metavar="NAME", type=_encoding, default="", help=text)


def _encoding(name: str) -> str:
    encoding = name and encoding_named(name)
    if name and not encoding:
        raise ArgumentTypeError(_("give an encoding, such as gbk, big5, cp932 or cp1251"))
    return encoding
