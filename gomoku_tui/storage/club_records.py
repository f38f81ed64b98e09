"""A server's accounts, challenges and tournaments. Each is stored whole, as JSON."""

import logging
import sqlite3
from typing import Generic, TypeVar

import msgspec

from gomoku_tui.storage.database import Database
from gomoku_tui.storage.write_queue import Write

Record = TypeVar("Record")


class ClubRecords(Generic[Record]):
    """The records of one kind."""

    def __init__(self, database: Database, kind: str, record_type: type[Record]) -> None:
        self._database = database
        self._kind = kind
        self._decoder = msgspec.json.Decoder(record_type)

    def load(self) -> list[Record]:
        """Oldest first. It blocks, and may raise `StorageError`."""
        query = "SELECT key, record FROM club_records WHERE kind = ? ORDER BY rowid"
        records = []
        for key, text in self._database.fetch_all(query, self._kind):
            try:
                records.append(self._decoder.decode(text))
            except msgspec.DecodeError as error:
                logging.getLogger("gomoku").error(f"The {self._kind} {key} is unreadable: {error}")
        return records

    def save(self, key: str, record: Record) -> None:
        """It returns at once."""
        statement = """INSERT INTO club_records VALUES (?, ?, ?)
            ON CONFLICT (kind, key) DO UPDATE SET record = excluded.record"""
        self._write(key, statement, msgspec.json.encode(record).decode())

    def delete(self, key: str) -> None:
        self._write(key, "DELETE FROM club_records WHERE kind = ? AND key = ?")
        self._database.writes.forget((self._kind, key))

    def _write(self, key: str, statement: str, *values: str) -> None:
        def write(connection: sqlite3.Connection) -> None:
            connection.execute(statement, (self._kind, key, *values))

        self._database.writes.put_latest((self._kind, key), Write(write))
