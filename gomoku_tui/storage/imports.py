"""Adds a game from a file to the history, unless it is there."""

import sqlite3
from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from gomoku_tui.core.match import Match
from gomoku_tui.formats.tree import Game
from gomoku_tui.storage.explorer_index import index_import
from gomoku_tui.storage.journal import Journal
from gomoku_tui.storage.schema import LOCAL_USER


class Import(NamedTuple):
    match: Match
    origin: str  # Identifies the game, so that it is stored once.
    sgf: str
    details: Game  # Without its moves.
    # The origins that it would have under another rule, or as an earlier release read it.
    other_origins: tuple[str, ...] = ()
    corrects: Callable[[str], str] | None = None  # Makes the SGF of such a twin up to date.


class ImportResult(Enum):
    ADDED = auto()
    CORRECTED = auto()
    KNOWN = auto()


def add_import(connection: sqlite3.Connection, journal: Journal, game: Import) -> ImportResult:
    """Within the caller's transaction. The journal is a new one."""
    origins = (game.origin, *game.other_origins)
    places = ", ".join("?" * len(origins))
    query = f"""SELECT origin, id, sgf FROM matches LEFT JOIN notes ON match = id
        WHERE origin IN ({places}) ORDER BY origin != ? LIMIT 1"""
    twin = connection.execute(query, (*origins, game.origin)).fetchone()
    sgf = game.sgf
    if twin:
        origin, twin_id, notes = twin
        if origin == game.origin or not game.corrects:
            return ImportResult.KNOWN
        sgf = game.corrects(notes or sgf)  # It may have the user's comments.
        connection.execute("DELETE FROM matches WHERE id = ?", (twin_id,))
    match_id = journal.write(connection, game.match, game.origin)
    statement = "INSERT INTO notes (match, visitor, round, sgf) VALUES (?, ?, 0, ?)"
    connection.execute(statement, (match_id, LOCAL_USER, sgf))
    index_import(connection, match_id, game.match.round, game.details)
    return ImportResult.CORRECTED if twin else ImportResult.ADDED
