"""Carries what can be read of a damaged database into a new one."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Final, NamedTuple

import msgspec

from gomoku_tui.core.match import MatchEnd
from gomoku_tui.storage.connections import connect
from gomoku_tui.storage.problems import Salvaged
from gomoku_tui.storage.raw_file import RawFile, Row, Value
from gomoku_tui.storage.records import MatchRecord, RoundRecord
from gomoku_tui.storage.schema import MIGRATIONS, migrate
from gomoku_tui.storage.settings import Settings

_SCHEMA_ROOT: Final = 1
# Triggers, AUTOINCREMENT and the explorer fill these again.
_DERIVED_TABLES: Final = (
    *("players", "visitor_tallies", "sqlite_sequence"),
    *("explorer_stale", "explorer_games", "explorer_positions"),
)
_PYTHON_TYPES: Final[dict[str, type]] = {"INTEGER": int, "TEXT": str}
# A row whose `record` is not of its table's type is left behind.
_RECORD_TYPES: Final = {"matches": MatchRecord, "rounds": RoundRecord, "preferences": Settings}
_MAX_TIME_MS: Final = 1 << 44  # In the year 2527. A much later date cannot be shown.
_MAX_ID: Final = 1 << 40
_DELETE_INCOMPLETE_MATCHES: Final = """
    DELETE FROM matches WHERE NOT (
        SELECT count(*) > 0 AND count(*) = max(number) + 1 AND count(*) >= wins0 + wins1 + draws
        FROM rounds WHERE match = matches.id)
"""


class _Column(NamedTuple):
    name: str
    type: str
    is_required: bool


@dataclass(frozen=True, slots=True)
class _Table:
    name: str
    columns: list[_Column]  # In the order in which a record holds them.
    has_rowid: bool
    rowid_column: str  # A record holds NULL in its place.

    def fields(self, row: Row) -> dict[str, Value] | None:
        """None if the row is not of this table. A row lacks columns that were added after it."""
        if self.has_rowid != (row.rowid is not None) or len(row.values) > len(self.columns):
            return None
        fields: dict[str, Value] = {self.rowid_column: row.rowid} if self.has_rowid else {}
        for column, value in zip(self.columns, row.values, strict=False):
            if column.name == self.rowid_column:
                continue
            is_absent = value is None and not column.is_required
            if not is_absent and not isinstance(value, _PYTHON_TYPES.get(column.type, object)):
                return None
            fields[column.name] = value
        return fields

    def fits(self, row: Row) -> bool:
        return len(row.values) == len(self.columns) and self.fields(row) is not None


def salvage(damaged: Path, new: Path) -> Salvaged:
    """Creates `new`, at the version that `damaged` has, and leaves `damaged` as it is.

    A match keeps its id, and is carried only with its finished rounds. If this raises `OSError` or
    `sqlite3.Error`, `new` is left without tables.
    """
    with ExitStack() as open_files:
        file = RawFile(damaged, open_files)
        connection = open_files.enter_context(closing(connect(new)))
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA fullfsync = ON")
        connection.execute("BEGIN IMMEDIATE")
        with connection:
            migrate(connection, 0, _version_of(file))
            return _copy(file, connection)


def _copy(file: RawFile, connection: sqlite3.Connection) -> Salvaged:
    tables = _tables_of(connection)
    roots = _roots_in(file)
    pages = _pages_by_table(file, tables, roots, _usual_roots(connection))
    match_ids = set(_listed_match_ids(file, roots))
    for table in tables:
        if table.name in _DERIVED_TABLES:
            continue
        for row in _rows_on(file, pages[table.name]):
            fields = table.fields(row)
            if fields and _is_sound(table.name, fields):
                match_ids.add(fields.get("id" if table.name == "matches" else "match"))
                _insert(connection, table.name, fields)
    connection.execute(_DELETE_INCOMPLETE_MATCHES)
    [kept] = connection.execute("SELECT count(*) FROM matches").fetchone()
    found = [each for each in match_ids if isinstance(each, int) and 0 < each < _MAX_ID]
    # A lost match's id is not given again, since a running app may still refer to it.
    connection.execute("DELETE FROM sqlite_sequence WHERE name = 'matches'")
    statement = "INSERT INTO sqlite_sequence VALUES ('matches', ?)"
    connection.execute(statement, (max(found, default=0),))
    return Salvaged(kept, len(found))


def _insert(connection: sqlite3.Connection, table: str, fields: dict[str, Value]) -> None:
    names = ", ".join(fields)
    places = ", ".join("?" * len(fields))
    with suppress(sqlite3.IntegrityError):  # It is there already, or its match is lost.
        connection.execute(f"INSERT INTO {table} ({names}) VALUES ({places})", [*fields.values()])


def _is_sound(table: str, fields: dict[str, Value]) -> bool:
    """Damage can change a value and leave its row readable."""
    text = fields.get("record")
    if not isinstance(text, str):
        return True
    try:
        record = msgspec.json.decode(text, type=_RECORD_TYPES.get(table, object))
    except msgspec.MsgspecError:
        return False
    if not isinstance(record, MatchRecord):
        return True
    return (
        (fields["rule"], fields["size"]) == (record.rule.value, record.size)
        and fields["id"] in range(1, _MAX_ID)
        and fields["played"] in range(_MAX_TIME_MS)
        and fields["winner"] in (None, 0, 1)
        and fields.get("end_reason") in (None, *(end.value for end in MatchEnd))
    )


# What the file should hold


def _version_of(file: RawFile) -> int:
    """Without a header, the version whose matches have the same columns as the file's."""
    versions = range(len(MIGRATIONS), 0, -1)
    if file.user_version in versions:
        return file.user_version
    matches_tables = {}
    for version in versions:
        with closing(connect(":memory:")) as connection:
            migrate(connection, 0, version)
            matches_tables[version] = _describe(connection, "matches", has_rowid=True)
    for row in _rows_on(file, file.page_numbers):
        for version, table in matches_tables.items():
            if table.fits(row):
                return version
    return len(MIGRATIONS)


def _tables_of(connection: sqlite3.Connection) -> list[_Table]:
    """In the order of their creation, so a row comes after the one that it refers to."""
    query = "SELECT name, sql FROM sqlite_master WHERE type = 'table' ORDER BY rowid"
    return [
        _describe(connection, name, has_rowid="WITHOUT ROWID" not in sql)
        for name, sql in connection.execute(query).fetchall()
    ]


def _describe(connection: sqlite3.Connection, table: str, *, has_rowid: bool) -> _Table:
    query = 'SELECT name, type, "notnull" OR pk, pk FROM pragma_table_info(?) ORDER BY cid'
    key_columns = {}  # By their place in the primary key.
    columns = []
    for name, type_name, is_required, place_in_key in connection.execute(query, (table,)):
        columns.append(_Column(name, type_name, bool(is_required)))
        if place_in_key:
            key_columns[place_in_key] = columns[-1]
    key = [key_columns[place] for place in sorted(key_columns)]
    if not has_rowid:
        columns = key + [column for column in columns if column not in key]
    is_key_the_rowid = has_rowid and [column.type for column in key] == ["INTEGER"]
    return _Table(table, columns, has_rowid, key[0].name if is_key_the_rowid else "rowid")


def _usual_roots(connection: sqlite3.Connection) -> dict[str, int]:
    """The same statements give the same pages, so most of these hold for the damaged file too."""
    return dict(connection.execute("SELECT name, rootpage FROM sqlite_master"))


# Where its rows are


def _roots_in(file: RawFile) -> dict[Value, int]:
    """The first page of each table and index, as far as the schema can be read."""
    roots: dict[Value, int] = {}
    schema = file.tree(_SCHEMA_ROOT)
    pages = schema.pages
    if not schema.is_whole:
        pages = sorted(set(file.page_numbers) - file.free_pages())
    for row in _rows_on(file, pages):
        match row.values:
            case ["table" | "index", name, _table, int(root), str()]:
                roots[name] = root
    return roots


def _pages_by_table(
    file: RawFile, tables: list[_Table], roots: dict[Value, int], usual_roots: dict[str, int]
) -> dict[str, list[int]]:
    """A page that damage has cut off goes to the one damaged table that its rows fit."""
    pages = {}
    damaged_tables = []
    for table in tables:
        tree = file.tree(roots.get(table.name, usual_roots[table.name]))
        is_own = table.name in roots or any(map(table.fits, _rows_on(file, tree.pages)))
        pages[table.name] = tree.pages if is_own else []
        if not pages[table.name] or not tree.is_whole:
            damaged_tables.append(table)
    if not damaged_tables:
        return pages
    accounted_for = file.free_pages().union(*pages.values())
    for number in file.page_numbers:
        if number in accounted_for:
            continue
        row = next(file.rows(number), None)
        fitting = [table for table in damaged_tables if row and table.fits(row)]
        if len(fitting) == 1:
            pages[fitting[0].name].append(number)
    return pages


def _listed_match_ids(file: RawFile, roots: dict[Value, int]) -> Iterator[Value]:
    """An index also names the matches of which nothing else is left."""
    if "matches_by_date" in roots:
        for row in _rows_on(file, file.tree(roots["matches_by_date"]).pages):
            yield from row.values[1:2]


def _rows_on(file: RawFile, pages: Iterable[int]) -> Iterator[Row]:
    return chain.from_iterable(map(file.rows, pages))
