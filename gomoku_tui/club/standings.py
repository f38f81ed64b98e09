"""A tournament's standings, and its cross table."""

import csv
from io import StringIO
from typing import Final

from msgspec import Struct

from gomoku_tui.club.tournament import Game, System, Tournament, points_in

_LETTERS: Final = {1.0: "W", 0.5: "D", 0.0: "L", None: "v"}


class Standing(Struct):
    rank: int
    name: str
    points: float
    buchholz: float  # The sum of the opponents' points.
    sonneborn_berger: float  # The same, each weighted by the score against them.
    games: list[str]  # "W3" is a win against rank 3, and "v3" a game under way. Or "bye", or "-".
    withdrawn: bool


def standings(tournament: Tournament, names: list[str]) -> list[Standing]:
    """Players who tie on everything keep the order in which they entered."""
    games = tournament.games()
    points = [points_in(own_games) for own_games in games]
    scores = [
        (own_points, *_tie_breaks(own, points))
        for own_points, own in zip(points, games, strict=True)
    ]
    order = sorted(range(len(names)), key=scores.__getitem__, reverse=True)
    ranks = {player: rank for rank, player in enumerate(order, 1)}
    return [
        Standing(
            ranks[player],
            names[player],
            *scores[player],
            games=_cells(tournament, games[player], ranks),
            withdrawn=tournament.entrants[player].withdrawn,
        )
        for player in order
    ]


def cross_table_csv(rows: list[Standing]) -> list[str]:
    """Its lines."""
    game_count = max((len(row.games) for row in rows), default=0)
    text = StringIO()
    writer = csv.writer(text)
    game_numbers = range(1, game_count + 1)
    writer.writerow(["rank", "name", "points", "buchholz", "sonneborn_berger", *game_numbers])
    for row in rows:
        numbers = [f"{number:g}" for number in (row.points, row.buchholz, row.sonneborn_berger)]
        cells = [cell.strip("-") for cell in row.games]
        padding = [""] * (game_count - len(cells))
        writer.writerow([row.rank, _as_text(row.name), *numbers, *cells, *padding])
    return text.getvalue().splitlines()


def _tie_breaks(games: list[Game], points: list[float]) -> tuple[float, float]:
    buchholz = sonneborn_berger = 0.0
    for game in games:
        if game.opponent is not None and game.points is not None:
            buchholz += points[game.opponent]
            sonneborn_berger += points[game.opponent] * game.points
    return buchholz, sonneborn_berger


def _cells(tournament: Tournament, games: list[Game], ranks: dict[int, int]) -> list[str]:
    cells = {game.round: _cell(game, ranks) for game in games}
    if tournament.system is System.ARENA:
        return list(cells.values())
    return [cells.get(round, "-") for round in range(1, tournament.round + 1)]


def _cell(game: Game, ranks: dict[int, int]) -> str:
    if game.opponent is None:
        return "bye"
    return f"{_LETTERS[game.points]}{ranks[game.opponent]}"


def _as_text(name: str) -> str:
    """A spreadsheet takes "=1+1" for a formula and "007" for a number, but not after a quote."""
    return name if name[:1].isalpha() else f"'{name}"
