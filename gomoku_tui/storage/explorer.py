"""What was played from a position in the stored games."""

import sqlite3
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Final, NamedTuple

from gomoku_tui.core.point import Move
from gomoku_tui.core.position import Position
from gomoku_tui.core.position_keys import Keys, keys_along, keys_of, symmetry_between
from gomoku_tui.core.symmetry import Symmetry
from gomoku_tui.storage.database import Database
from gomoku_tui.storage.explorer_index import (
    GAME_COLUMNS,
    NO_MOVE,
    SEGMENT_BITS,
    GameRow,
    Result,
    index_matches,
)
from gomoku_tui.storage.game_filter import GameFilter
from gomoku_tui.storage.search import Scope

_MATCHES_AT_ONCE: Final = 500


class MoveStatistics(NamedTuple):
    move: Move
    games: int  # Those without a result too.
    black: int
    white: int
    draws: int


@dataclass(frozen=True, slots=True)
class Statistics:
    games: int  # That reached the position.
    moves: tuple[MoveStatistics, ...]  # The most played first.


class Visit(NamedTuple):
    """A game's coming to a position."""

    game: GameRow
    move_number: int
    symmetry: Symmetry  # Turns the game so that it lies as the position does.

    @property
    def next_move(self) -> Move | None:
        moves = self.game.parsed_moves()[self.move_number :]
        return self.symmetry.apply_to_move(moves[0], self.game.size) if moves else None


class Explorer:
    """Its methods block, and may raise `StorageError`. Call `catch_up` before asking."""

    def __init__(self, database: Database, visitors_matches: Scope | None = None) -> None:
        self._database = database
        self._scope = visitors_matches

    def stale_count(self) -> int:
        """Of the matches that are new, changed or deleted."""
        where, values = self._in_scope()
        query = f"SELECT count(*) FROM explorer_stale WHERE {where}"
        return int(self._database.fetch_one(query, *values)[0])

    def catch_up(self) -> int:
        """Indexes some of the stale matches, and returns how many."""
        where, values = self._in_scope()
        query = f"SELECT match FROM explorer_stale WHERE {where} ORDER BY match LIMIT ?"

        def index(connection: sqlite3.Connection) -> int:
            rows = connection.execute(query, (*values, _MATCHES_AT_ONCE)).fetchall()
            index_matches(connection, [match_id for (match_id,) in rows])
            return len(rows)

        return self._database.write(index)

    def statistics(self, position: Position, game_filter: GameFilter) -> Statistics:
        """Moves that give the same position count as one, and are shown as in the first game."""
        keys = keys_of(position)

        def select(connection: sqlite3.Connection) -> Statistics:
            where, values = self._at_position(connection, keys, game_filter)
            query = f"""SELECT move, result, count(*), min(game) FROM explorer_positions
                WHERE {where} GROUP BY segment, key, move, result"""
            results: dict[int, Counter[int]] = defaultdict(Counter)
            first_games: dict[int, int] = {}
            for code, result, count, game_id in connection.execute(query, values):
                results[code][result] += count
                first_games[code] = min(game_id, first_games.get(code, game_id))
            total = sum(counts.total() for counts in results.values())
            results.pop(NO_MOVE, None)
            moves = []
            for code, counts in results.items():
                move = _visit(_game(connection, first_games[code]), keys).next_move
                assert move
                wins = (counts[each] for each in (Result.BLACK, Result.WHITE, Result.DRAW))
                moves.append(MoveStatistics(move, counts.total(), *wins))
            moves.sort(key=lambda each: (-each.games, str(each.move)))
            return Statistics(total, tuple(moves))

        return self._database.read(select)

    def visits(self, position: Position, game_filter: GameFilter, most: int) -> list[Visit]:
        """The latest first."""
        keys = keys_of(position)

        def select(connection: sqlite3.Connection) -> list[Visit]:
            where, values = self._at_position(connection, keys, game_filter)
            query = f"""SELECT {GAME_COLUMNS} FROM explorer_games
                WHERE id IN (SELECT game FROM explorer_positions WHERE {where})
                ORDER BY date DESC, match DESC, round DESC LIMIT ?"""
            return [
                _visit(GameRow(*row), keys) for row in connection.execute(query, [*values, most])
            ]

        return self._database.read(select)

    def rounds(self, game_filter: GameFilter) -> list[tuple[int, int, str]]:
        """Each game's match, round and date, in the order in which they were stored."""

        def select(connection: sqlite3.Connection) -> list[tuple[int, int, str]]:
            where, values = self._games_where(connection, game_filter)
            query = f"SELECT match, round, date FROM explorer_games WHERE {where} ORDER BY 1, 2"
            return connection.execute(query, values).fetchall()

        return self._database.read(select)

    def _in_scope(self) -> tuple[str, list[object]]:
        if not self._scope:
            return "TRUE", []
        return f"match IN (SELECT id FROM {self._scope.subquery})", list(self._scope.values)

    def _games_where(
        self, connection: sqlite3.Connection, game_filter: GameFilter
    ) -> tuple[str, list[object]]:
        in_scope, scope_values = self._in_scope()
        conditions, values = game_filter.conditions(connection)
        return " AND ".join([in_scope, *conditions]), [*scope_values, *values]

    def _at_position(
        self, connection: sqlite3.Connection, keys: Keys, game_filter: GameFilter
    ) -> tuple[str, list[object]]:
        [last_id] = connection.execute("SELECT ifnull(max(id), 0) FROM explorer_games").fetchone()
        segments = ", ".join(map(str, range((last_id >> SEGMENT_BITS) + 1)))
        where = f"segment IN ({segments}) AND key = ?"
        if not game_filter and not self._scope:
            return where, [min(keys)]
        games, values = self._games_where(connection, game_filter)
        where += f" AND +game IN (SELECT id FROM explorer_games WHERE {games})"
        return where, [min(keys), *values]


def _game(connection: sqlite3.Connection, game_id: int) -> GameRow:
    query = f"SELECT {GAME_COLUMNS} FROM explorer_games WHERE id = ?"
    return GameRow(*connection.execute(query, (game_id,)).fetchone())


def _visit(game: GameRow, target: Keys) -> Visit:
    for number, keys in enumerate(keys_along(game.start_position(), game.parsed_moves())):
        if target[0] in keys:
            return Visit(game, number, symmetry_between(keys, target))
    raise sqlite3.DataError("the explorer's index does not fit its games")
