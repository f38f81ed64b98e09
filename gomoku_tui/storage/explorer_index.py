"""Keeps the explorer's tables in step with the matches."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from enum import IntEnum
from functools import cache
from typing import Final, NamedTuple

import msgspec

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.named_openings import opening_of
from gomoku_tui.core.opening import Opening
from gomoku_tui.core.point import PASS, Move, all_points, parse_move
from gomoku_tui.core.position import Position
from gomoku_tui.core.position_keys import keys_along
from gomoku_tui.core.round import Round
from gomoku_tui.core.symmetry import SYMMETRIES
from gomoku_tui.core.text import clean_text
from gomoku_tui.formats import sgf
from gomoku_tui.formats.details import details_of
from gomoku_tui.formats.rif_opening import opening_named
from gomoku_tui.formats.sgf_writer import OPENING_PROPERTY
from gomoku_tui.formats.tree import Game
from gomoku_tui.storage.journal import round_records
from gomoku_tui.storage.records import decode_match

SEGMENT_BITS: Final = 13
NO_MOVE: Final = -1  # In the column `move`, where a game ends.
_PASS_CODE: Final = -2

_cached_parse_move = cache(parse_move)


class Result(IntEnum):
    UNKNOWN = 0
    BLACK = 1
    WHITE = 2
    DRAW = 3


class GameRow(NamedTuple):
    """The columns of `explorer_games` after `id`."""

    match: int
    round: int
    size: int
    rule: str
    result: int
    black: str
    white: str
    event: str
    date: str
    opening: str
    named_opening: str
    start: str  # As in "white:h8 i9:j10": who moves, the black stones and the white ones.
    moves: str

    def start_position(self) -> Position:
        if not self.start:
            return _empty_board(self.size)
        to_move, black, white = self.start.split(":")
        return Position.from_stones(black.split(), white.split(), size=self.size, to_move=to_move)

    def parsed_moves(self) -> list[Move]:
        return list(map(_cached_parse_move, self.moves.split()))


GAME_COLUMNS: Final = ", ".join(GameRow._fields)
_INSERT_GAME: Final = (
    f"INSERT INTO explorer_games ({GAME_COLUMNS}) VALUES ({', '.join('?' * len(GameRow._fields))})"
)
_PositionRow = tuple[int, int, int, int, int]


def index_matches(connection: sqlite3.Connection, match_ids: Sequence[int]) -> None:
    """Removes what the tables hold of each match, and adds it again if it still exists."""
    for match_id in match_ids:
        _remove(connection, match_id)
        _add(connection, match_id, _game_rows(connection, match_id))


def index_import(connection: sqlite3.Connection, match_id: int, round: Round, game: Game) -> None:
    """For a new match. It saves reading it back."""
    _add(connection, match_id, [_imported_row(match_id, round, game)])


def _add(connection: sqlite3.Connection, match_id: int, games: list[GameRow]) -> None:
    statement = "INSERT INTO explorer_positions VALUES (?, ?, ?, ?, ?)"
    for game in games:
        game_id = connection.execute(_INSERT_GAME, game).lastrowid
        assert game_id
        connection.executemany(statement, _position_rows(game_id, game))
    connection.execute("DELETE FROM explorer_stale WHERE match = ?", (match_id,))


def _remove(connection: sqlite3.Connection, match_id: int) -> None:
    query = f"SELECT id, {GAME_COLUMNS} FROM explorer_games WHERE match = ?"
    statement = """DELETE FROM explorer_positions
        WHERE segment = ? AND key = ? AND move = ? AND result = ? AND game = ?"""
    for game_id, *columns in connection.execute(query, (match_id,)).fetchall():
        connection.executemany(statement, _position_rows(game_id, GameRow(*columns)))
        connection.execute("DELETE FROM explorer_games WHERE id = ?", (game_id,))


def _position_rows(game_id: int, game: GameRow) -> Iterator[_PositionRow]:
    """Moves that give the same position have the same code."""
    segment = game_id >> SEGMENT_BITS
    moves = game.parsed_moves()
    codes = _move_codes(game.size)
    seen = set()  # Two passes repeat a position.
    for keys, move in zip(keys_along(game.start_position(), moves), [*moves, None], strict=True):
        key = min(keys)
        if keys.count(key) == 1:
            code = codes[move][keys.index(key)]
        else:
            code = min(code for code, each in zip(codes[move], keys, strict=True) if each == key)
        if key not in seen:
            seen.add(key)
            yield segment, key, code, game.result, game_id


@cache
def _move_codes(size: int) -> dict[Move | None, list[int]]:
    """A number for each move after each symmetry."""
    codes: dict[Move | None, list[int]] = {
        None: [NO_MOVE] * len(SYMMETRIES),
        PASS: [_PASS_CODE] * len(SYMMETRIES),
    }
    for point in all_points(size):
        images = (symmetry.apply(point, size) for symmetry in SYMMETRIES)
        codes[point] = [x * size + y for x, y in images]
    return codes


@cache
def _empty_board(size: int) -> Position:
    return Position.empty(size=size)


def _game_rows(connection: sqlite3.Connection, match_id: int) -> list[GameRow]:
    """There are none for a match that is deleted, or that cannot be read."""
    query = """SELECT record, played, (SELECT sgf FROM notes WHERE match = id AND visitor = '')
        FROM matches WHERE id = ?"""
    found = connection.execute(query, (match_id,)).fetchone()
    if not found:
        return []
    record, played, notes = found
    with suppress(ValueError, msgspec.MsgspecError):
        match = decode_match(record, round_records(connection, match_id))
        if match.setup.imported:
            return [_imported_row(match_id, match.round, sgf.parse_information(notes or "(;)"))]
        date = f"{datetime.fromtimestamp(played // 1000).astimezone():%Y-%m-%d}"
        rounds = enumerate(match.rounds)
        return [_game_row(match_id, index, round, date) for index, round in rounds if round.steps]
    return []


def _game_row(match_id: int, index: int, round: Round, date: str) -> GameRow:
    setup = round.setup
    result = Result.UNKNOWN
    if round.outcome:
        winner = round.outcome.winner
        result = Result[winner.name] if winner else Result.DRAW
    start = ""
    if setup.start:
        stones = (" ".join(map(str, each)) for each in (setup.start.black, setup.start.white))
        start = ":".join([setup.start.to_move, *stones])
    named = opening_of(round.position)
    return GameRow(
        match=match_id,
        round=index,
        size=setup.size,
        rule=setup.rule.value,
        result=result.value,
        black=setup.names[round.seat_of(Colour.BLACK)] or "",
        white=setup.names[round.seat_of(Colour.WHITE)] or "",
        event="",
        date=date,
        opening=setup.opening.value,
        named_opening=named.code if named else "",
        start=start,
        moves=" ".join(map(str, round.position.moves)),
    )


def _imported_row(match_id: int, round: Round, game: Game) -> GameRow:
    """The game has the details, and the names as they were in its file."""
    row = _game_row(match_id, 0, round, date="")
    details = details_of(game)
    opening = game.opening.value
    if game.root.extra and OPENING_PROPERTY in game.root.extra:  # One that we do not play.
        name = game.root.extra[OPENING_PROPERTY][0]
        known = opening_named(name)
        opening = name.lower() if known is Opening.FREE else known.value
    return row._replace(
        black=clean_text(game.black or ""),
        white=clean_text(game.white or ""),
        event=clean_text(details.event),
        date=details.date,
        opening=opening,
    )
