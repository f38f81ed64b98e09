"""The database's tables. `MIGRATIONS[n]` takes version n to n + 1.

Never edit a version of which the tests keep a sample. A migration may call Python's `casefold`.
"""

import sqlite3
from itertools import chain
from typing import Final

LOCAL_USER: Final = ""  # In the `visitor` columns.

# Version 1

_CHANGE_TALLIES = """
    INSERT INTO players VALUES
        ({row}.name0, {sign}{row}.wins0, {sign}{row}.wins1, {sign}{row}.draws),
        ({row}.name1, {sign}{row}.wins1, {sign}{row}.wins0, {sign}{row}.draws)
    ON CONFLICT (name) DO UPDATE SET
        wins = wins + excluded.wins,
        losses = losses + excluded.losses,
        draws = draws + excluded.draws;
"""
_ADD = _CHANGE_TALLIES.format(row="new", sign="+")
_SUBTRACT = _CHANGE_TALLIES.format(row="old", sign="-")

_VERSION_1 = (
    """CREATE TABLE matches (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        writer TEXT NOT NULL,      -- the one journal that may write to this match
        played INTEGER NOT NULL,   -- Unix milliseconds of the latest action
        name0 TEXT NOT NULL,
        name1 TEXT NOT NULL,
        rule TEXT NOT NULL,
        size INTEGER NOT NULL,
        wins0 INTEGER NOT NULL,
        wins1 INTEGER NOT NULL,
        draws INTEGER NOT NULL,
        winner INTEGER,            -- a seat, or NULL while unfinished
        fixed INTEGER NOT NULL,    -- played at a server's table or imported: not to be continued
        origin TEXT UNIQUE,        -- names a match from elsewhere, so that it is kept once
        record TEXT NOT NULL       -- a MatchRecord
    )""",
    "CREATE INDEX matches_by_date ON matches (played)",
    "CREATE INDEX unfinished_by_date ON matches (played) WHERE winner IS NULL AND NOT fixed",
    """CREATE TABLE rounds (
        match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
        number INTEGER NOT NULL,
        record TEXT NOT NULL,      -- a RoundRecord
        PRIMARY KEY (match, number)
    )""",
    # Triggers update it, so that reading a tally takes the same time with any number of matches.
    """CREATE TABLE players (
        name TEXT PRIMARY KEY,
        wins INTEGER NOT NULL,
        losses INTEGER NOT NULL,
        draws INTEGER NOT NULL
    )""",
    f"CREATE TRIGGER tally_insert AFTER INSERT ON matches BEGIN {_ADD} END",
    f"""CREATE TRIGGER tally_update AFTER UPDATE ON matches
        WHEN (old.wins0, old.wins1, old.draws) != (new.wins0, new.wins1, new.draws)
        BEGIN {_SUBTRACT} {_ADD} END""",
    f"""CREATE TRIGGER tally_delete AFTER DELETE ON matches BEGIN {_SUBTRACT}
        DELETE FROM players WHERE name IN (old.name0, old.name1) AND wins + losses + draws = 0;
    END""",
    # A visitor is a hash of a public key or rejoin code on a server, and otherwise empty.
    """CREATE TABLE notes (
        match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
        visitor TEXT NOT NULL,
        round INTEGER NOT NULL,
        sgf TEXT NOT NULL,         -- the round with its variations and comments
        PRIMARY KEY (match, visitor, round)
    )""",
    "CREATE TABLE reviews (fingerprint TEXT PRIMARY KEY, record TEXT NOT NULL)",
    """CREATE TABLE puzzles (
        visitor TEXT NOT NULL,
        key TEXT NOT NULL,
        solved INTEGER,            -- NULL until tried
        record TEXT,               -- a Puzzle, unless it is one of the collection
        PRIMARY KEY (visitor, key)
    )""",
    "CREATE TABLE ratings (visitor TEXT PRIMARY KEY, rating INTEGER NOT NULL)",
    # The rest is for a server.
    """CREATE TABLE owners (
        visitor TEXT NOT NULL,
        match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
        PRIMARY KEY (visitor, match)
    )""",
    "CREATE INDEX owners_by_match ON owners (match)",
    """CREATE TABLE tables (
        code TEXT PRIMARY KEY,
        match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
        listed INTEGER NOT NULL,
        visitor0 TEXT NOT NULL,
        visitor1 TEXT NOT NULL     -- empty while the seat is free, or the computer's
    )""",
    "CREATE TABLE names (folded TEXT PRIMARY KEY, visitor TEXT NOT NULL)",
    "CREATE INDEX names_by_visitor ON names (visitor)",
    "CREATE TABLE preferences (visitor TEXT PRIMARY KEY, record TEXT NOT NULL)",
)

# Version 2

_END_REASONS = (
    "ALTER TABLE matches ADD end_reason TEXT",  # A MatchEnd, or NULL without an outcome.
    "UPDATE matches SET end_reason = 'score' WHERE winner IS NOT NULL",
    # A server refused a 31st round, but gave the match no result. An import has one round.
    """UPDATE matches SET end_reason = 'round limit',
        winner = CASE WHEN wins0 > wins1 THEN 0 WHEN wins1 > wins0 THEN 1 END
    WHERE end_reason IS NULL AND fixed AND wins0 + wins1 + draws >= 30""",
    # Only a server's own matches are fixed and have no origin. A client's copy is left as it is,
    # because its table may still be open.
    """UPDATE matches SET end_reason = 'abandoned',
        record = json_set(record, '$.early_outcome', json_array('abandoned', NULL))
    WHERE end_reason IS NULL AND fixed AND origin IS NULL
        AND id NOT IN (SELECT match FROM tables) AND json_valid(record)""",
)

# Version 1 wrote a free seat as the name "…", which no visitor could have.
_FREE_SEATS = (
    """UPDATE matches SET name1 = '', record = json_set(record, '$.names[1]', NULL)
    WHERE name1 = '…' AND fixed AND origin IS NULL AND json_valid(record)""",
)

# A search reads one index from end to end, so each index holds every column that a search needs.
_SEARCH = (
    "ALTER TABLE matches ADD folded_names TEXT NOT NULL DEFAULT ''",
    "UPDATE matches SET folded_names = casefold(name0 || ' ' || name1)",
    "DROP INDEX matches_by_date",
    "CREATE INDEX matches_by_date ON matches (played, id, rule, folded_names)",
    """CREATE VIEW listings AS
        SELECT id AS match, played, rule, folded_names,
            winner IS NULL AND NOT fixed AND end_reason IS NULL AS resumable
        FROM matches""",
    # An index cannot span two tables, so each owner's row has a copy of the match's listing.
    "ALTER TABLE owners RENAME TO old_owners",
    """CREATE TABLE owners (
        visitor TEXT NOT NULL,
        match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
        played INTEGER NOT NULL,
        rule TEXT NOT NULL,
        folded_names TEXT NOT NULL,
        resumable INTEGER NOT NULL,
        PRIMARY KEY (match, visitor)
    ) WITHOUT ROWID""",
    "INSERT INTO owners SELECT visitor, listings.* FROM old_owners JOIN listings USING (match)",
    "DROP TABLE old_owners",
    "CREATE INDEX owners_by_date ON owners (visitor, played, match, rule, folded_names)",
    "CREATE INDEX owners_unfinished_by_date ON owners (visitor, played, match) WHERE resumable",
    """CREATE TRIGGER copy_listing AFTER UPDATE OF played, winner, end_reason ON matches BEGIN
        UPDATE owners
        SET (played, resumable) = (SELECT played, resumable FROM listings WHERE match = new.id)
        WHERE match = new.id;
    END""",
)


def _change_visitor_tallies(sign: str, condition: str) -> str:
    """Add or subtract the rounds of the rows of `owners` that meet the condition."""
    return f"""
        INSERT INTO visitor_tallies
            SELECT visitor, name0, {sign}wins0, {sign}wins1, {sign}draws
            FROM owners JOIN matches ON matches.id = match
            WHERE {condition} AND wins0 + wins1 + draws > 0
            UNION ALL
            SELECT visitor, name1, {sign}wins1, {sign}wins0, {sign}draws
            FROM owners JOIN matches ON matches.id = match
            WHERE {condition} AND wins0 + wins1 + draws > 0
        ON CONFLICT (visitor, name) DO UPDATE SET
            wins = wins + excluded.wins,
            losses = losses + excluded.losses,
            draws = draws + excluded.draws;
    """


_SCORE_CHANGES = "(old.wins0, old.wins1, old.draws) != (new.wins0, new.wins1, new.draws)"

# What `players` is for all matches, for the matches of each visitor.
_VISITOR_TALLIES = (
    """CREATE TABLE visitor_tallies (
        visitor TEXT NOT NULL,
        name TEXT NOT NULL,
        wins INTEGER NOT NULL,
        losses INTEGER NOT NULL,
        draws INTEGER NOT NULL,
        PRIMARY KEY (visitor, name)
    ) WITHOUT ROWID""",
    _change_visitor_tallies("+", "TRUE"),
    f"""CREATE TRIGGER add_owned_rounds AFTER INSERT ON owners BEGIN
        {_change_visitor_tallies("+", "match = new.match AND visitor = new.visitor")}
    END""",
    f"""CREATE TRIGGER subtract_owned_rounds BEFORE DELETE ON owners BEGIN
        {_change_visitor_tallies("-", "match = old.match AND visitor = old.visitor")}
        DELETE FROM visitor_tallies WHERE visitor = old.visitor AND wins + losses + draws = 0;
    END""",
    f"""CREATE TRIGGER subtract_old_score BEFORE UPDATE ON matches WHEN {_SCORE_CHANGES} BEGIN
        {_change_visitor_tallies("-", "match = old.id")}
    END""",
    f"""CREATE TRIGGER add_new_score AFTER UPDATE ON matches WHEN {_SCORE_CHANGES} BEGIN
        {_change_visitor_tallies("+", "match = new.id")}
    END""",
    # The cascade would delete the owners after the match, when its score can no longer be read.
    """CREATE TRIGGER delete_owners_first BEFORE DELETE ON matches BEGIN
        DELETE FROM owners WHERE match = old.id;
    END""",
)

_VERSION_2 = (*_END_REASONS, *_FREE_SEATS, *_SEARCH, *_VISITOR_TALLIES)

# Version 3

_VERSION_3 = (
    """CREATE TABLE puzzle_attempts (
        id INTEGER PRIMARY KEY,
        visitor TEXT NOT NULL,
        played INTEGER NOT NULL,   -- Unix milliseconds
        key TEXT NOT NULL,
        solved INTEGER NOT NULL,
        rating INTEGER NOT NULL    -- the player's, after it
    )""",
    "CREATE INDEX puzzle_attempts_by_visitor ON puzzle_attempts (visitor)",
    "CREATE TABLE puzzle_runs (visitor TEXT PRIMARY KEY, best INTEGER NOT NULL)",
    "CREATE TABLE lessons (visitor TEXT NOT NULL, key TEXT NOT NULL, PRIMARY KEY (visitor, key))",
)

# Version 4

# The explorer's tables are derived from the matches. Triggers only note what must be done again.
_VERSION_4 = (
    "CREATE TABLE explorer_stale (match INTEGER PRIMARY KEY)",
    "INSERT INTO explorer_stale SELECT id FROM matches",
    """CREATE TRIGGER note_new_round AFTER INSERT ON rounds BEGIN
        INSERT INTO explorer_stale VALUES (new.match) ON CONFLICT DO NOTHING;
    END""",
    """CREATE TRIGGER note_deleted_round AFTER DELETE ON rounds BEGIN
        INSERT INTO explorer_stale VALUES (old.match) ON CONFLICT DO NOTHING;
    END""",
    """CREATE TABLE explorer_games (
        id INTEGER PRIMARY KEY,
        match INTEGER NOT NULL,
        round INTEGER NOT NULL,
        size INTEGER NOT NULL,
        rule TEXT NOT NULL,
        result INTEGER NOT NULL,
        black TEXT NOT NULL,
        white TEXT NOT NULL,
        event TEXT NOT NULL,
        date TEXT NOT NULL,           -- 2024, 2024-01 or 2024-01-02, or empty
        opening TEXT NOT NULL,        -- the opening rule
        named_opening TEXT NOT NULL,  -- such as D4, or empty
        start TEXT NOT NULL,          -- the stones that were set up, or empty
        moves TEXT NOT NULL
    )""",
    "CREATE INDEX explorer_games_by_match ON explorer_games (match)",
    "CREATE INDEX explorer_games_by_black ON explorer_games (black)",
    "CREATE INDEX explorer_games_by_white ON explorer_games (white)",
    "CREATE INDEX explorer_games_by_event ON explorer_games (event)",
    "CREATE INDEX explorer_games_by_date ON explorer_games (date, rule, opening, named_opening)",
    # A row for each position of each game. A segment is a range of games: without it an import
    # would write all over the table.
    """CREATE TABLE explorer_positions (
        segment INTEGER NOT NULL,
        key INTEGER NOT NULL,
        move INTEGER NOT NULL,
        result INTEGER NOT NULL,
        game INTEGER NOT NULL,
        PRIMARY KEY (segment, key, move, result, game)
    ) WITHOUT ROWID""",
)

# Version 5

# For a server's club. An account's id is also its value in the `visitor` columns.
_VERSION_5 = (
    """CREATE TABLE club_records (
        kind TEXT NOT NULL,        -- account, challenge, tournament or message
        key TEXT NOT NULL,
        record TEXT NOT NULL,
        PRIMARY KEY (kind, key)
    )""",
    """CREATE TABLE player_ratings (
        account TEXT NOT NULL,
        rule TEXT NOT NULL,
        rating REAL NOT NULL,
        deviation REAL NOT NULL,
        volatility REAL NOT NULL,
        change REAL NOT NULL,      -- by the latest game
        played INTEGER NOT NULL,   -- Unix milliseconds of the latest game
        wins INTEGER NOT NULL,
        losses INTEGER NOT NULL,
        draws INTEGER NOT NULL,
        PRIMARY KEY (account, rule)
    )""",
    "CREATE INDEX player_ratings_by_rating ON player_ratings (rating)",
    # The rounds that have been counted, so that none counts twice.
    """CREATE TABLE rated_rounds (
        match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
        number INTEGER NOT NULL,
        PRIMARY KEY (match, number)
    ) WITHOUT ROWID""",
    """CREATE TABLE tournament_games (
        match INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
        tournament TEXT NOT NULL,
        round INTEGER NOT NULL
    )""",
    "CREATE INDEX tournament_games_by_tournament ON tournament_games (tournament)",
)

MIGRATIONS: Final[list[tuple[str, ...]]] = [
    _VERSION_1,
    _VERSION_2,
    _VERSION_3,
    _VERSION_4,
    _VERSION_5,
]


def migrate(connection: sqlite3.Connection, version: int, target: int) -> None:
    """Within the caller's transaction. Version 0 is an empty database."""
    connection.create_function("casefold", 1, str.casefold, deterministic=True)
    for statement in chain.from_iterable(MIGRATIONS[version:target]):
        connection.execute(statement)
    connection.execute(f"PRAGMA user_version = {target}")
