"""The rows of the lobby's list. Each one's id is the action that it runs."""

from collections.abc import Iterable
from typing import Final, NamedTuple

from rich.cells import cell_len
from textual.content import Content
from textual.widgets.option_list import Option

from gomoku_tui.core.setup import DEFAULT_LEVEL
from gomoku_tui.i18n.club import stage_text, terms_text
from gomoku_tui.i18n.game import full_names
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.terms import headline, hours_text, score_line
from gomoku_tui.play.lobby import Listing
from gomoku_tui.protocol.club_answers import (
    Agenda,
    Challenge,
    ClubState,
    SlowGame,
    TournamentSummary,
)
from gomoku_tui.ui.online.club.page import column
from gomoku_tui.ui.online.table_form import ANYONE

_MAX_WHO_WIDTH: Final = 30

Row = tuple[Content, str | None]  # Its text and its action.
_GAP: Final[Row] = (Content(), None)


class _Item(NamedTuple):
    """A table, a slow game, a challenge or a tournament."""

    who: str
    about: str
    action: str


def lobby_rows(tables: Iterable[Listing], own_table: str, state: ClubState | None) -> list[Row]:
    """What waits for the visitor comes first."""
    agenda = state.agenda if state else None
    slow_games = agenda.slow_games if agenda else []
    rows: list[Row] = [(Content(_("Back to your table")), "return")] if own_table else []
    if state and agenda:
        rows += _urgent_rows(agenda, state.own_tournaments)
    rows += [(Content(label), action) for action, label in _menu(state).items()]

    own_codes = {game.code for game in slow_games}
    others = [table for table in tables if table.code not in own_codes]
    waiting_games = [_slow_game(game) for game in slow_games if not game.your_turn]
    open_tables = [_table(each) for each in others if each.setup.has_free_seat]
    games = [_table(each) for each in others if not each.setup.has_free_seat]
    if waiting_games:
        rows += [_GAP, *_section(_("Your slow games"), waiting_games)]
    rows += [_GAP, *_section(_("Open tables"), open_tables)]
    rows += [_GAP, *_section(_("Games in progress"), games)]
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
        "history": _("History"),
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


def _urgent_rows(agenda: Agenda, tournaments: list[TournamentSummary]) -> list[Row]:
    sections = {
        _("Your turn"): [_slow_game(game) for game in agenda.slow_games if game.your_turn],
        _("Challenges"): [_challenge(each, agenda.you.name) for each in agenda.challenges],
        _("Your tournaments"): list(map(_tournament, tournaments)),
    }
    rows: list[Row] = []
    for heading, items in sections.items():
        if items:
            rows += [*_section(heading, items, "bold $primary"), _GAP]
    return rows


def _section(heading: str, items: list[_Item], style: str = "bold") -> list[Row]:
    rows: list[Row] = [(Content.styled(heading, style), None)]
    if not items:
        return [*rows, (Content(_("None")), None)]
    widest = max(cell_len(item.who) for item in items)
    for item in items:
        who = column(item.who, min(widest, _MAX_WHO_WIDTH))
        rows.append((Content.assemble(who, "  ", item.about), item.action))
    return rows


def _challenge(challenge: Challenge, own_name: str) -> _Item:
    who = _("From {name}").format(name=challenge.challenger)
    if challenge.challenger == own_name:
        who = _("To {name}").format(name=challenge.opponent)
    return _Item(who, terms_text(challenge.terms), f"challenge({challenge.code!r})")


def _tournament(summary: TournamentSummary) -> _Item:
    return _Item(summary.name, stage_text(summary), f"tournament({summary.code!r})")


def _slow_game(game: SlowGame) -> _Item:
    action = f"join({game.code!r})"
    if game.opponent is None:
        return _Item(_("Waiting for a player"), terms_text(game.terms), action)
    left = _("{time} left").format(time=hours_text(game.hours_left))
    return _Item(game.opponent, f"{left} · {terms_text(game.terms)}", action)


def _table(table: Listing) -> _Item:
    names = full_names(table.setup)
    players = " – ".join(names) if table.setup.single_game else score_line(names, table.scores)
    if table.setup.has_free_seat:
        players = names[0]
    # The end of a long row is cut off, and nobody should sit down without seeing the clock.
    return _Item(players, headline(table.setup, clock_first=True), f"join({table.code!r})")
