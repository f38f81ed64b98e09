import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from gomoku_tui import Rule
from gomoku_tui.core.actions import Command
from gomoku_tui.core.clock import TimeControl
from gomoku_tui.core.setup import Computer
from gomoku_tui.learn.puzzles import PuzzleSelector
from gomoku_tui.storage import database, schema
from gomoku_tui.storage.database import Database
from gomoku_tui.storage.history import History
from gomoku_tui.storage.journal import MatchTakenOver
from gomoku_tui.storage.problems import ProblemKind, StorageError
from gomoku_tui.storage.server_store import ServerStore, TableRecord
from gomoku_tui.storage.visitors import VisitorSettings
from gomoku_tui.study.records import game_set_of, main_positions
from gomoku_tui.study.review import Review, fingerprint
from tests.helpers import BLACK_WINS, act, new_match, play, undo

SAMPLE = Path(__file__).parents[1] / "data/games-v1.db"


def store(history, words, **terms):
    history.new_journal().save(match := play(new_match(**terms), words))
    return match


def test_tallies_follow_wins_undos_restarts_and_deletions(history):
    store(history, BLACK_WINS, names=("Cy", "Ann"), wins=1)
    journal, won = history.new_journal(), play(new_match(), BLACK_WINS)
    journal.save(won)
    assert history.tally("Ann") == (1, 1, 0)
    journal.save(undo(won))
    assert history.tally("Ann") == (0, 1, 0)
    journal.save(second := play(won, "next h8"))
    journal.save(restarted := act(second, Command.RESTART_MATCH))
    assert history.load(2) == restarted
    history.delete(1)
    assert history.tally("Ann") == history.tally("Cy") == (0, 0, 0)


@pytest.mark.parametrize(
    ("words", "found"),
    [
        *[("", [3, 2, 1]), ("ÉMILE", [2]), ("renju ann", [1]), ("2026-01-01", [3, 2, 1])],
        *[("%", [3]), ("_", []), ("'; drop", [3]), ("2025", [])],
    ],
)
def test_the_filter_is_plain_text(history, words, found):
    store(history, "h8", rule=Rule.RENJU)
    store(history, "h8", names=("émile", "Ann"))
    store(history, "h8", names=("100%", "'; DROP TABLE x"))
    assert [entry.id for entry in history.entries(9, containing=words)] == found


def test_pages_miss_nothing_when_dates_are_equal(history):
    for _ in range(5):
        store(history, "h8")
    first = history.entries(2)
    assert [entry.id for entry in first + history.entries(9, after=first[-1])] == [5, 4, 3, 2, 1]


def test_the_latest_unfinished_match(history):
    store(history, "h8")
    store(history, BLACK_WINS, wins=1)
    assert history.latest_unfinished().id == 1


def test_a_deleted_match_is_not_written_again(history):
    journal = history.new_journal()
    journal.save(match := play(new_match(), "h8"))
    history.delete(1)
    with pytest.raises(MatchTakenOver):
        journal.save(play(match, "h9"))


def test_a_full_disk_loses_nothing_once_there_is_room(history):
    journal = history.new_journal()
    journal.save(match := play(new_match(wins=9, time=TimeControl(300_000)), "h8"))
    history.database.read(lambda db: db.execute("PRAGMA max_page_count = 1"))
    match = play(undo(match), f"{BLACK_WINS} next " * 16 + "h8")
    with pytest.raises(StorageError, match="disk is full"):
        journal.save(match)
    journal.save(match)
    assert history.load(1) == match


def test_a_folder_that_cannot_be_made_is_a_storage_error(home):
    (home / "file").touch()
    with pytest.raises(StorageError) as error:
        store(History(Database(home / "file/games.db")), "h8")
    assert error.value.problem.kind is ProblemKind.DATABASE_FAILED


@pytest.mark.parametrize("intact", [0, 100, 4096])
def test_a_damaged_database_is_moved_aside_and_the_match_in_play_is_kept(history, home, intact):
    moved = []
    history.database.on_moved = moved.append
    journal = history.new_journal()
    journal.save(match := play(new_match(), f"{BLACK_WINS} next"))
    history.database.close()
    data = (home / "games.db").read_bytes()
    (home / "games.db").write_bytes(damaged := data[:intact].ljust(len(data), b"x"))
    (home / "games.db.damaged-1").write_text("earlier")
    journal.save(match := play(match, "h8"))
    assert [problem.path.name for problem in moved] == ["games.db.damaged-2"]
    assert moved[0].path.read_bytes() == damaged
    assert history.load(1) == match


def test_a_newer_database_is_left_untouched(history, home):
    with closing(sqlite3.connect(home / "games.db")) as newer:
        newer.execute("PRAGMA user_version = 99")
    before = (home / "games.db").read_bytes()
    with pytest.raises(StorageError) as error:
        store(history, "h8")
    assert error.value.problem.kind is ProblemKind.DATABASE_TOO_NEW
    assert (home / "games.db").read_bytes() == before


def test_one_unreadable_match_does_not_sink_the_others(history):
    store(history, "h8")
    good = store(history, "h9")
    history.database.write(lambda db: db.execute("UPDATE rounds SET record='{' WHERE match = 1"))
    with pytest.raises(StorageError):
        history.load(1)
    assert history.load(2) == good


def test_the_version_1_sample_opens_whole(history, home):
    shutil.copy(SAMPLE, home / "games.db")
    finished, timed = history.load(1), history.load(2)
    assert (finished.setup.names, finished.scores) == (("Ann", "张三"), (20, 0))
    reasons = [round.outcome.termination for round in finished.rounds]
    assert reasons == ["five", "passes", "resignation"]
    assert (timed.setup.opening, timed.round.to_act, timed.time_left) == ("swap2", 1, 297_500)
    assert " ".join(map(str, timed.round.position.moves)) == "h8 h9 i8 a1 a2 j8"
    assert history.tally("Ann") == (2, 0, 1)
    assert history.load(3).setup.computers == (None, Computer(2, 7))
    [imported] = game_set_of(history.load(4), 4, history.studies).games
    assert (imported.result, imported.root.children[0].comment) == ("white", "A note.")
    review = history.studies.review(fingerprint(main_positions(imported)))
    assert msgspec.json.decode(review, type=Review).mistakes[0].allowed.line == ("k8", "g8", "l8")
    (course := PuzzleSelector(history.studies)).load()
    assert (course.progress.rating, course.next().missed_by) == (744, "Di")
    store = ServerStore(history)
    assert store.table_records() == {5: TableRecord("K7M2QX", True, ("key a", "key b"))}
    assert (history.load(5).offer.undo, store.holder_of("gus")) == (True, "key a")
    assert VisitorSettings(history.database, "key a").current.theme == "paper"


def test_a_migration_runs_once_and_a_failed_one_changes_nothing(history, home, monkeypatch):
    shutil.copy(SAMPLE, home / "games.db")
    add_column = "ALTER TABLE matches ADD note TEXT"
    monkeypatch.setattr(database, "MIGRATIONS", [*schema.MIGRATIONS, (add_column, "NONSENSE")])
    with pytest.raises(StorageError):
        history.load(1)
    monkeypatch.setattr(database, "MIGRATIONS", [*schema.MIGRATIONS, (add_column,)])
    for _ in range(2):
        assert history.load(1).scores == (20, 0)
        history.database.close()
