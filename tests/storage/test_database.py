import shutil
import sqlite3
from contextlib import closing
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from gomoku_tui.core.clock import TimeControl
from gomoku_tui.storage.connections import uri_of
from gomoku_tui.storage.damaged_file import move_aside
from gomoku_tui.storage.database import Database
from gomoku_tui.storage.history import History
from gomoku_tui.storage.problems import ProblemKind, StorageError
from tests.helpers import BLACK_WINS, new_match, play, undo
from tests.storage.helpers import store


def test_a_full_disk_loses_nothing_once_there_is_room(history):
    journal = history.new_journal()
    match = play(new_match(wins=9, time=TimeControl(300_000)), "h8")
    journal.save(match)
    history.database.fetch_one("PRAGMA max_page_count = 1")  # Until the connection is closed.
    match = play(undo(match), f"{BLACK_WINS} next " * 16 + "h8")
    with pytest.raises(StorageError, match="disk is full"):
        journal.save(match)
    journal.save(match)
    assert history.load(1) == match


def test_an_old_sqlite_is_named_and_leaves_the_file_alone(history, home, monkeypatch):
    store(history, "h8")
    history.database.close()
    before = (home / "games.db").read_bytes()
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 22, 0))
    with pytest.raises(StorageError, match=r"SQLite 3\.24 or later"):
        history.load(1)
    assert (home / "games.db").read_bytes() == before


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PurePosixPath("/a b/50%?#é.db"), "file:///a%20b/50%25%3F%23%C3%A9.db"),
        (PureWindowsPath(r"C:\ann\games.db"), "file:///C:/ann/games.db"),
        (PureWindowsPath(r"\\files\homes\games.db"), "file:////files/homes/games.db"),
    ],
)
def test_a_uri_names_no_host(path, uri):
    assert uri_of(path) == uri


def test_a_folder_that_cannot_be_made_is_a_storage_error(home):
    (home / "file").touch()
    with pytest.raises(StorageError) as error:
        store(History(Database(home / "file/games.db")), "h8")
    assert error.value.problem.kind is ProblemKind.DATABASE_FAILED


@pytest.mark.parametrize("intact_bytes", [0, 100, 4096])
def test_a_damaged_database_is_moved_aside_and_the_match_in_play_is_kept(
    history, home, intact_bytes
):
    problems = []
    history.database.on_moved = problems.append
    journal = history.new_journal()
    match = play(new_match(), f"{BLACK_WINS} next")
    journal.save(match)
    history.database.close()
    data = (home / "games.db").read_bytes()
    damaged = data[:intact_bytes].ljust(len(data), b"x")
    (home / "games.db").write_bytes(damaged)
    (home / "games.db.damaged-1").write_text("earlier")

    match = play(match, "h8")
    journal.save(match)
    assert [problem.path.name for problem in problems] == ["games.db.damaged-2"]
    assert problems[0].path.read_bytes() == damaged
    assert [history.load(entry.id) for entry in history.entries(9)] == [match]


def test_a_newer_database_is_left_untouched(history, home):
    with closing(sqlite3.connect(home / "games.db")) as newer:
        newer.execute("PRAGMA user_version = 99")
    before = (home / "games.db").read_bytes()
    with pytest.raises(StorageError) as error:
        store(history, "h8")
    assert error.value.problem.kind is ProblemKind.DATABASE_TOO_NEW
    assert (home / "games.db").read_bytes() == before


def test_a_damaged_database_takes_its_journal_along(home):
    for name in ("games.db", "games.db-journal"):
        (home / name).write_text(name)
    move_aside(home / "games.db")
    assert (home / "games.db.salvaging-journal").read_text() == "games.db-journal"


@pytest.mark.parametrize("code", [sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_IOERR_SHMSIZE])
def test_an_unwritable_database_is_read_with_the_games_in_its_log(history, home, monkeypatch, code):
    match = store(history, "h8")
    (home / "killed").mkdir()
    for name in ("games.db", "games.db-wal"):
        shutil.copy(home / name, home / "killed")

    def refuse(_database):
        error = sqlite3.OperationalError("it cannot be written")
        error.sqlite_errorcode = code
        raise error

    monkeypatch.setattr(Database, "_open", refuse)
    with closing(Database(home / "killed/games.db")) as database:
        assert History(database).load(1) == match
