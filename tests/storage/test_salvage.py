"""Damaged databases. Each is compared, table by table, with what it held before."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from gomoku_tui.i18n.problems import storage_problem_text
from gomoku_tui.storage import salvage as salvage_module
from gomoku_tui.storage.database import Database
from gomoku_tui.storage.history import History
from gomoku_tui.storage.salvage import salvage
from gomoku_tui.storage.server_store import ServerStore
from gomoku_tui.storage.studies import Studies
from tests.helpers import BLACK_WINS, new_match, play
from tests.storage.helpers import store, store_at_table

DATA = Path(__file__).parents[1] / "data"
PAGE = 4096
MATCHES = 300


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    """A server's database with rows in every table."""
    path = tmp_path_factory.mktemp("sample") / "games.db"
    match = play(new_match(networked=True), BLACK_WINS)
    with closing(Database(path, "NORMAL")) as database:
        history = History(database)
        for number in range(MATCHES):
            store_at_table(history, match, f"T{number}", (f"key {number % 7}", "bob"))
        Studies(database, "bob").save_notes(1, 0, "很长的评注" * 3000)
        database.execute("INSERT INTO reviews VALUES ('moves', '{}')")
        database.execute("INSERT INTO puzzles VALUES ('bob', 'p1', 1, NULL)")
        database.execute("INSERT INTO ratings VALUES ('bob', -70000)")
        database.execute("INSERT INTO names VALUES ('bob', 'bob')")
        database.execute("INSERT INTO preferences VALUES ('bob', '{}')")
    return path


@pytest.fixture
def damaged(sample, home):
    return Path(shutil.copy(sample, home / "games.db"))


def query(path, statement):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(statement).fetchall()


def contents(path):
    assert query(path, "PRAGMA integrity_check") == [("ok",)]
    assert query(path, "PRAGMA foreign_key_check") == []
    tables = query(path, "SELECT name FROM sqlite_master WHERE type = 'table'")
    rows = {name: set(query(path, f"SELECT * FROM {name}")) for (name,) in tables}
    rows["players"] = {row for row in rows["players"] if any(row[1:])}
    return rows | {"version": query(path, "PRAGMA user_version")}


def overwrite(path, offset, data):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(data)


def wipe_page(path, number):
    overwrite(path, (number - 1) * PAGE, bytes(PAGE))


def root_of(path, name):
    return query(path, f"SELECT rootpage FROM sqlite_master WHERE name = '{name}'")[0][0]


@pytest.mark.parametrize("lost_bytes", [0, 16, 100, PAGE])
@pytest.mark.parametrize("kind", ["version 1", "migrated", "version 2"])
@pytest.mark.sample(lost_bytes=[100])
def test_nothing_is_lost_with_the_header_or_the_schema(damaged, home, kind, lost_bytes):
    if kind != "version 2":
        shutil.copy(DATA / "games-v1.db", damaged)
        with closing(sqlite3.connect(damaged)) as connection:  # The sample has small pages.
            connection.executescript(
                f"PRAGMA journal_mode = delete; PRAGMA page_size = {PAGE}; VACUUM"
            )
    if kind == "migrated":
        with closing(Database(damaged)) as database:
            History(database).entries(1)
    before = contents(damaged)
    overwrite(damaged, 0, b"x" * lost_bytes)
    count = len(before["matches"])
    assert salvage(damaged, home / "new.db") == (count, count)
    assert contents(home / "new.db") == before


@pytest.mark.parametrize("name", ["matches", "rounds", "owners", "tables", "matches_by_date"])
def test_the_rows_behind_a_lost_root_are_found(damaged, home, name):
    before = contents(damaged)
    wipe_page(damaged, root_of(damaged, name))
    assert salvage(damaged, home / "new.db") == (MATCHES, MATCHES)
    after = contents(home / "new.db")
    assert after["rounds"] == before["rounds"]
    assert after["tables"] == before["tables"]
    assert len(after["owners"]) > 0.98 * len(before["owners"])  # Its root holds rows too.


def test_deleted_matches_do_not_come_back(damaged, home):
    with closing(Database(damaged)) as database:
        database.execute("PRAGMA secure_delete = OFF")
        database.execute("DELETE FROM matches WHERE id BETWEEN 50 AND 149")
    wipe_page(damaged, root_of(damaged, "matches"))
    assert salvage(damaged, home / "new.db") == (MATCHES - 100, MATCHES - 100)


def test_what_is_only_in_the_log_is_carried(history, home):
    match = store(history, "h8 h9")
    for suffix in ("", "-wal"):
        shutil.copy(home / f"games.db{suffix}", home / f"copy.db{suffix}")
    wipe_page(home / "copy.db", 1)
    assert salvage(home / "copy.db", home / "new.db") == (1, 1)
    with closing(Database(home / "new.db")) as database:
        assert History(database).load(1) == match


def test_the_message_says_how_much_and_a_running_game_is_stored_once(damaged, history):
    problems = []
    history.database.on_moved = problems.append
    running = play(new_match(), "h8")
    journal = history.new_journal()
    journal.save(running)
    history.database.close()
    wipe_page(damaged, damaged.read_bytes().index(b"keep_colours", 30 * PAGE) // PAGE + 1)

    kept = len(history.entries(999))
    assert MATCHES - 20 < kept <= MATCHES
    [problem] = problems
    assert f"{kept} of at least {MATCHES + 1}." in storage_problem_text(problem)
    running = play(running, "h9")
    journal.save(running)
    assert len(history.entries(999)) == kept
    assert history.load(journal.match_id) == running
    assert history.tally("Ann").wins == len(ServerStore(history).table_records()) == kept - 1


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.sample(seed=range(3))
def test_after_any_damage_each_listed_match_opens(damaged, home, seed):
    random = Random(seed)
    size = damaged.stat().st_size
    for _place in range(4):
        overwrite(damaged, random.randrange(size), random.randbytes(random.choice([9, 600, 5000])))
    damaged.write_bytes(damaged.read_bytes()[: size - random.randrange(2 * PAGE)])
    kept, found = salvage(damaged, home / "new.db")
    assert MATCHES * 0.6 < kept <= found
    with closing(Database(home / "new.db")) as database:
        history = History(database)
        assert len([history.load(entry.id) for entry in history.entries(999)]) == kept


@pytest.mark.parametrize("spoilt", ["format", "version", "schema"])
def test_damage_that_sqlite_does_not_call_so_is_salvaged_too(damaged, history, spoilt):
    offsets = {"format": 47, "version": 60, "schema": damaged.read_bytes().index(b"TABLE rounds")}
    overwrite(damaged, offsets[spoilt], b"\xff")
    assert len(history.entries(999)) == MATCHES


def test_a_name_that_is_no_longer_text_costs_only_its_match(damaged, history):
    overwrite(damaged, damaged.read_bytes().index(b"AnnBob", 30 * PAGE), b"\xff")
    assert len(history.entries(999)) == MATCHES - 1


def test_an_interrupted_salvage_is_begun_again(damaged, history, monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    wipe_page(damaged, 1)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(salvage_module, "_insert", interrupt)
        history.entries(1)
    assert len(history.entries(999)) == MATCHES


def test_a_salvage_that_fails_says_why_and_keeps_the_file(damaged, history, monkeypatch):
    def fail(*arguments):
        raise sqlite3.OperationalError("disk is full")

    problems = []
    history.database.on_moved = problems.append
    wipe_page(damaged, 1)
    before = damaged.read_bytes()
    monkeypatch.setattr(salvage_module, "_insert", fail)
    assert history.entries(1) == []
    assert "disk is full" in storage_problem_text(problems[0])
    assert problems[0].path.read_bytes() == before
