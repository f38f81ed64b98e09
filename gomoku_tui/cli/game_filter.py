"""The flags that filter games, for `explore` and `export`."""

from argparse import ArgumentTypeError, Namespace

from gomoku_tui.cli.common import USAGE_ERROR, Parser, fail
from gomoku_tui.core.lines import Colour
from gomoku_tui.core.rules import Rule
from gomoku_tui.core.text import clean_text
from gomoku_tui.i18n.explorer import bad_date_text
from gomoku_tui.i18n.language import _
from gomoku_tui.storage.game_filter import GameFilter, parse_date


def add_filter_options(parser: Parser) -> None:
    def add(flag: str, metavar: str, text: str) -> None:
        parser.add_argument(flag, metavar=metavar, type=clean_text, default="", help=text)

    add("--player", "NAME", _("a whole name, or words of one"))
    parser.add_choice("--colour", Colour, help=_("that player's colour"))
    parser.add_choice("--rule", Rule, help=_("only games under this rule"))
    add("--opening", "NAME", _("an opening rule, or one of the 26 openings"))
    add("--event", "NAME", _("a whole name, or words of one"))
    for flag, text in (("--since", _("the first date")), ("--until", _("the last date"))):
        parser.add_argument(flag, metavar="DATE", type=_date, default="", help=text)


def filter_of(options: Namespace) -> GameFilter:
    if options.colour and not options.player:
        fail(_("--colour needs --player."), USAGE_ERROR)
    if options.until and options.since[: len(options.until)] > options.until:
        fail(_("--since is later than --until."), USAGE_ERROR)
    return GameFilter(
        player=options.player,
        colour=Colour(options.colour) if options.colour else None,
        rule=Rule(options.rule) if options.rule else None,
        opening=options.opening,
        event=options.event,
        since=options.since,
        until=options.until,
    )


def _date(text: str) -> str:
    try:
        return parse_date(text)
    except ValueError:
        raise ArgumentTypeError(bad_date_text()) from None
