"""The rows of the lobby's list. Each one's id is the action that it runs."""

from collections.abc import Iterable
from typing import Final

from textual.content import Content
from textual.widgets.option_list import Option

from gomoku_tui.core.setup import DEFAULT_LEVEL
from gomoku_tui.i18n.club import terms_text
from gomoku_tui.i18n.game import full_names
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.terms import headline, hours_text, score_line
from gomoku_tui.play.lobby import Listing
from gomoku_tui.protocol.club_answers import Agenda, Challenge, ClubState, SlowGame
from gomoku_tui.ui.online.table_form import ANYONE

_PLAYERS_WIDTH: Final = 30

Row = tuple[Content, str | None]  # Its text and its action.


def lobby_rows(tables: Iterable[Listing], own_table: str, state: ClubState | None) -> list[Row]:
    """What waits for the visitor comes first."""
    agenda = state.agenda if state else None
    slow_games = agenda.slow_games if agenda else []
    rows: list[Row] = [(Content(_("Back to your table")), "return")] if own_table else []
    if agenda:
        rows += _urgent_rows(agenda)
    rows += [(Content(label), action) for action, label in _menu(state).items()]

    own_codes = {game.code for game in slow_games}
    others = [table for table in tables if table.code not in own_codes]
    waiting_games = [_slow_game_row(game) for game in slow_games if not game.your_turn]
    if waiting_games:
        rows += _section(_("Your slow games"), waiting_games)
    rows += _section(
        _("Open tables"), [_table_row(each) for each in others if each.setup.has_free_seat]
    )
    rows += _section(
        _("Games in progress"),
        [_table_row(each) for each in others if not each.setup.has_free_seat],
    )
    return rows


def options_of(rows: list[Row]) -> list[Option]:
    """Ids must differ, whatever a server sends."""
    unique = {action or place: (text, action) for place, (text, action) in enumerate(rows)}
    return [Option(text, action, disabled=not action) for text, action in unique.values()]


def _menu(state: ClubState | None) -> dict[str, str]:
    menu = {
        f"new({ANYONE})": _("New table"),
        "ask_code": _("Join by code"),
        f"new({DEFAULT_LEVEL})": _("Play the computer"),
        "history": _("Your past games"),
    }
    if not state:
        return menu
    current = sum(not each.ending for each in state.tournaments)
    menu |= {
        "club('quick game')": _("Quick game"),
        "club('tournaments')": _("Tournaments") + (f" ({current})" if current else ""),
        "club('people')": _("People"),
        "club('ratings')": _("Ratings"),
        "club('account')": _("Account"),
    }
    if state.agenda and state.agenda.you.admin:
        menu["club('admin')"] = _("Admin")
    return menu


def _urgent_rows(agenda: Agenda) -> list[Row]:
    sections = {
        _("Your turn"): [_slow_game_row(game) for game in agenda.slow_games if game.your_turn],
        _("Challenges"): [_challenge_row(each, agenda.you.name) for each in agenda.challenges],
    }
    rows: list[Row] = []
    for heading, section_rows in sections.items():
        if section_rows:
            rows += [
                (Content.styled(heading, "bold $primary"), None),
                *section_rows,
                (Content(), None),
            ]
    return rows


def _section(heading: str, rows: list[Row]) -> list[Row]:
    none: Row = (Content("  " + _("None")), None)
    return [(Content(), None), (Content.styled(heading, "bold"), None), *(rows or [none])]


def _challenge_row(challenge: Challenge, own_name: str) -> Row:
    who = _("To {name}") if challenge.challenger == own_name else _("From {name}")
    other = challenge.opponent if challenge.challenger == own_name else challenge.challenger
    return _row(
        who.format(name=other), terms_text(challenge.terms), f"challenge({challenge.code!r})"
    )


def _slow_game_row(game: SlowGame) -> Row:
    if game.opponent is None:
        return _row(_("Waiting for a player"), terms_text(game.terms), f"join({game.code!r})")
    left = _("{time} left").format(time=hours_text(game.hours_left))
    return _row(game.opponent, f"{left} · {terms_text(game.terms)}", f"join({game.code!r})")


def _table_row(table: Listing) -> Row:
    names = full_names(table.setup)
    players = " – ".join(names) if table.setup.single_game else score_line(names, table.scores)
    if table.setup.has_free_seat:
        players = names[0]
    # The end of a long row is cut off, and nobody should sit down without seeing the clock.
    return _row(players, headline(table.setup, clock_first=True), f"join({table.code!r})")


def _row(who: str, about: str, action: str) -> Row:
    return Content.assemble(
        "  ", Content(who).truncate(_PLAYERS_WIDTH, ellipsis=True), "  ", about
    ), action
