"""The storage thread and its queue of writes, with a real thread and real locks."""

import asyncio
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing, contextmanager

import pytest

from gomoku_tui.storage.database import Database
from gomoku_tui.storage.history import History
from gomoku_tui.storage.problems import ProblemKind, StorageError
from gomoku_tui.storage.settings import SettingsFile
from gomoku_tui.storage.visitors import VisitorSettings
from tests.helpers import new_match, play, until
from tests.storage.helpers import store

pytestmark = pytest.mark.storage_thread

MATCH = play(new_match(), "h8 h9")
# Another process finds the file damaged, and saves a match of its own to the new one.
REPLACE_THE_FILE = """
import sqlite3, sys
from pathlib import Path
from gomoku_tui.storage.database import Database
from gomoku_tui.storage.history import History
from tests.storage.helpers import store

def damaged_once(connection):
    if not database.generation:
        error = sqlite3.DatabaseError("malformed")
        error.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
        raise error

database = Database(Path(sys.argv[1]))
database.read(damaged_once)
store(History(database), "a1", names=("Cy", "Di"))
print(flush=True)
sys.stdin.read()
"""


@contextmanager
def stalled(thread):
    recovered = threading.Event()
    thread.submit(recovered.wait)
    try:
        yield
    finally:
        recovered.set()


@contextmanager
def locked(history):
    history.entries(1)
    with closing(sqlite3.connect(history.database.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        yield


def stored_matches(path):
    with closing(Database(path)) as database:
        history = History(database)
        return [history.load(entry.id) for entry in history.entries(99)]


async def test_writes_that_wait_together_share_one_commit(history, monkeypatch):
    commits = []
    write = history.database.write
    monkeypatch.setattr(history.database, "write", lambda *args: commits.append(write(*args)))
    results = []
    with stalled(history.thread):
        for _number in range(20):
            history.new_journal().save_soon(MATCH, results.append)
    await until(lambda: len(results) == 20)
    assert (len(commits), set(results)) == (1, {None})
    assert len(await history.thread.run(history.entries, 99)) == 20


async def test_a_locked_database_is_read_meanwhile_and_written_afterwards(history):
    results = []
    with locked(history):
        history.new_journal().save_soon(MATCH, results.append)
        await until(lambda: results)
        assert "locked" in results[0].detail
        assert await history.thread.run(history.entries, 9) == []
    await until(lambda: results[-1] is None)
    assert history.load(1) == MATCH


async def test_closing_stores_what_is_waiting(history):
    results = []
    with locked(history):
        history.new_journal().save_soon(MATCH, results.append)
        await until(lambda: results)
    assert history.database.close() is None
    assert stored_matches(history.database.path) == [MATCH]


async def test_a_stalled_disk_holds_up_no_read_visitor_or_exit_for_long(history, monkeypatch):
    monkeypatch.setattr("gomoku_tui.storage.thread._CLOSE_SECONDS", 0.01)
    monkeypatch.setattr("gomoku_tui.storage.visitors._LOAD_SECONDS", 0.01)
    store(history, "h8")
    with stalled(history.thread):
        with pytest.raises(StorageError, match="DISK_STALLED"):
            await history.thread.answer_of(history.thread.start(lambda: history.delete(1)), 0.01)
        assert (await VisitorSettings.load(history.database, "ann")).current.theme == "kaya"
        assert history.database.close().kind is ProblemKind.DISK_STALLED
    monkeypatch.undo()
    history.database.close()
    assert len(history.entries(9)) == 1  # What was reported as failed is not done later.


async def test_one_bad_write_does_not_hold_up_the_others(history):
    results = []
    with stalled(history.thread):
        history.database.execute_soon("INSERT INTO rounds VALUES (99, 0, 'no such match')")
        history.new_journal().save_soon(MATCH, results.append)
    await until(lambda: results)
    assert (results, history.load(1)) == ([None], MATCH)


async def test_settings_are_written_in_the_background_and_by_the_end(home):
    settings = SettingsFile(home / "settings.toml")
    with stalled(settings.thread):
        settings.update(theme="paper")
        assert (settings.current.theme, settings.path.exists()) == ("paper", False)
    settings.close()
    assert SettingsFile(settings.path).current.theme == "paper"


@pytest.mark.skipif(sys.platform == "win32", reason="An open file cannot be renamed.")
@pytest.mark.parametrize("later_moves", ["", "i8"])
async def test_a_running_game_follows_a_file_that_another_process_replaced(history, later_moves):
    path = history.database.path
    results = []
    journal = history.new_journal()
    journal.save_soon(MATCH, results.append)
    await until(lambda: results)

    command = [sys.executable, "-c", REPLACE_THE_FILE, path]
    with stalled(history.thread):
        other = await asyncio.create_subprocess_exec(
            *command, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        await other.stdout.readline()
        match = play(MATCH, later_moves)
        if later_moves:
            journal.save_soon(match, results.append)
    await until(lambda: len(results) == 2)
    other.kill()  # So its match is only in the new file's log, which must have been left alone.
    await other.wait()

    by_names = {each.setup.names: each for each in stored_matches(path)}
    assert len(stored_matches(path)) == 2
    assert (results, by_names["Ann", "Bob"]) == ([None, None], match)
    assert stored_matches(path.with_name("games.db.damaged-1")) == [MATCH]
