"""Words for the explorer."""

from gomoku_tui.i18n.game import colour_name
from gomoku_tui.i18n.language import _, ngettext
from gomoku_tui.i18n.terms import rule_name
from gomoku_tui.storage.game_filter import GameFilter


def game_count(count: int) -> str:
    return ngettext("{count:,} game", "{count:,} games", count).format(count=count)


def book_heading() -> str:
    return _("Our engine's book, not games")


def bad_date_text() -> str:
    return _("Give a date as 2024, 2024-03 or 2024-03-14.")


def filter_text(game_filter: GameFilter) -> str:
    has_dates = game_filter.since or game_filter.until
    parts = [
        game_filter.player,
        colour_name(game_filter.colour) if game_filter.colour else "",
        rule_name(game_filter.rule) if game_filter.rule else "",
        game_filter.opening,
        game_filter.event,
        f"{game_filter.since} – {game_filter.until}".strip() if has_dates else "",
    ]
    return " · ".join(filter(None, parts))
