"""A player's reviews, and notes on games."""

from gomoku_tui.storage.database import Database


class Studies:
    """`save_review` queues its write, and returns at once.

    The other methods block, and may raise `StorageError`. An event loop runs them on `thread`.
    """

    def __init__(self, database: Database, visitor: str) -> None:
        self.thread = database.thread
        self._database = database
        self._visitor = visitor

    def review(self, fingerprint: str) -> str | None:
        """A review depends only on the moves, so all visitors share the reviews."""
        query = "SELECT record FROM reviews WHERE fingerprint = ?"
        row = self._database.fetch_one(query, fingerprint)
        return str(row[0]) if row else None

    def save_review(self, fingerprint: str, record: str) -> None:
        statement = "REPLACE INTO reviews (fingerprint, record) VALUES (?, ?)"
        self._database.execute_soon(statement, fingerprint, record)

    def notes(self, match_id: int) -> dict[int, str]:
        """The SGF of each round that has notes, by the round's index."""
        query = "SELECT round, sgf FROM notes WHERE match = ? AND visitor = ?"
        return dict(self._database.fetch_all(query, match_id, self._visitor))

    def save_notes(self, match_id: int, round: int, sgf: str) -> None:
        statement = "REPLACE INTO notes (match, visitor, round, sgf) VALUES (?, ?, ?, ?)"
        self._database.execute(statement, match_id, self._visitor, round, sgf)
