"""The database's tables. `MIGRATIONS[n]` takes version n to n + 1; never edit a released one."""

from typing import Final

_TALLY = """
    INSERT INTO players VALUES
        ({row}.name0, {sign}{row}.wins0, {sign}{row}.wins1, {sign}{row}.draws),
        ({row}.name1, {sign}{row}.wins1, {sign}{row}.wins0, {sign}{row}.draws)
    ON CONFLICT (name) DO UPDATE SET
        wins = wins + excluded.wins,
        losses = losses + excluded.losses,
        draws = draws + excluded.draws;
"""
_ADD = _TALLY.format(row="new", sign="+")
_SUBTRACT = _TALLY.format(row="old", sign="-")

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
    # Kept up by triggers, so that a player's record costs the same however many matches there are.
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

MIGRATIONS: Final[list[tuple[str, ...]]] = [_VERSION_1]
