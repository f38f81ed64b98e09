import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from gomoku_tui.core.match import MatchEnd
from gomoku_tui.core.setup import Computer
from gomoku_tui.learn.own_games import own_puzzles
from gomoku_tui.storage import database, schema
from gomoku_tui.storage.database import Database
from gomoku_tui.storage.problems import StorageError
from gomoku_tui.storage.server_store import ServerStore, TableRecord
from gomoku_tui.storage.visitors import VisitorHistory, VisitorSettings
from gomoku_tui.study.game_set import game_set_of
from gomoku_tui.study.records import main_line_of
from gomoku_tui.study.review import Review, fingerprint
from tests.storage.helpers import ids, store

DATA = Path(__file__).parents[1] / "data"
# Version 2's sample is version 1's, migrated, and three more matches.
# Version 3's is version 2's, migrated, with a lesson, a run and an attempt at a puzzle.
# Version 4's is version 3's, migrated and indexed for the explorer.
# Version 5's is version 4's, migrated, with a club's records. `tests/server/club` reads those.
# `endings-v1.db` was written by release 1.0 too. It has a match in each state that one can be in.
SAMPLES = ["games-v1.db", "games-v2.db", "games-v3.db", "games-v4.db", "games-v5.db"]


def use_sample(name, home):
    shutil.copy(DATA / name, home / "games.db")


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_sample_has_its_matches(history, home, sample):
    use_sample(sample, home)
    finished = history.load(1)
    assert (finished.setup.names, finished.scores) == (("Ann", "张三"), (20, 0))
    reasons = [round.outcome.termination for round in finished.rounds]
    assert reasons == ["five", "passes", "resignation"]
    assert history.tally("Ann") == (2, 0, 1)
    assert ids(history.entries(9, containing="ANN 张")) == [1]

    timed = history.load(2)
    assert (timed.setup.opening, timed.round.to_act, timed.time_left) == ("swap2", 1, 297_500)
    assert " ".join(map(str, timed.round.position.moves)) == "h8 h9 i8 a1 a2 j8"
    assert history.load(3).setup.computers == (None, Computer(2, 7))


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_sample_has_its_notes_review_and_puzzles(history, home, sample):
    use_sample(sample, home)
    [imported] = game_set_of(history.load(4), 4, history.studies).games
    assert (imported.result, imported.root.children[0].comment) == ("white", "A note.")

    record = history.studies.review(fingerprint(main_line_of(imported)))
    review = msgspec.json.decode(record, type=Review)
    assert review.mistakes[0].allowed.line == ("k8", "g8", "l8")

    progress = history.learning.progress()
    [puzzle] = own_puzzles(progress).values()
    assert (progress.rating, puzzle.missed_by) == (744, "Di")


@pytest.mark.parametrize("sample", SAMPLES)
async def test_a_sample_has_its_table_and_visitors(history, home, sample):
    use_sample(sample, home)
    server_store = ServerStore(history)
    assert server_store.table_records()[5] == TableRecord("K7M2QX", True, ("key a", "key b"))
    server_store.names.load()
    assert server_store.names.holder_of("gus") == "key a"
    assert VisitorHistory(history, "key b").load(5).offer.undo
    assert (await VisitorSettings.load(history.database, "key a")).current.theme == "paper"


def test_the_version_3_sample_has_its_lesson_run_and_attempt(history, home):
    use_sample("games-v3.db", home)
    progress = history.learning.progress()
    assert (progress.lessons, progress.best_run) == ({"five"}, 12)
    assert progress.attempts == [(1_767_268_800_000, "5ab059355913574a", False, 744)]


def test_the_version_2_sample_has_its_outcomes_and_free_seat(history, home):
    use_sample("games-v2.db", home)
    visitor = VisitorHistory(history, "key c")
    waiting, drawn, abandoned = visitor.entries(9)
    assert (waiting.end, drawn.end, abandoned.end) == (None, "round limit", "abandoned")
    assert visitor.load(abandoned.id).outcome.reason is MatchEnd.ABANDONED
    assert not visitor.load(abandoned.id).setup.assisted
    assert visitor.load(waiting.id).setup.names == ("Ida", None)
    assert visitor.tally("Ida") == (1, 0, 30)


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_migrated_sample_has_the_schema_of_a_new_database(history, home, sample):
    use_sample(sample, home)
    query = "SELECT type, name, sql FROM sqlite_master ORDER BY name"
    with closing(Database(home / "new.db")) as new:
        assert history.database.fetch_all(query) == new.fetch_all(query)


@pytest.mark.parametrize(
    ("match_id", "description", "end", "winner"),
    [
        (1, "won at a table that is closed", MatchEnd.SCORE, 0),
        (2, "30 drawn rounds", MatchEnd.ROUND_LIMIT, None),
        (3, "30 rounds, one of them won, at an open table", MatchEnd.ROUND_LIMIT, 1),
        (4, "unfinished at a table that is closed", MatchEnd.ABANDONED, None),
        (5, "unfinished at an open table", None, None),
        (6, "waiting for a second player", None, None),
        (7, "a client's copy, unfinished", None, None),
        (8, "30 drawn rounds at one keyboard", None, None),
        (9, "in the 30th round at an open table", None, None),
    ],
)
def test_how_a_match_of_version_1_ended(history, home, match_id, description, end, winner):
    use_sample("endings-v1.db", home)
    [entry] = [entry for entry in history.entries(99) if entry.id == match_id]
    assert (entry.end, entry.winner) == (end, winner), description

    match = history.load(match_id)
    reason = match.outcome.reason if match.outcome else None
    assert (reason, match.winner) == (end, winner), description


def test_a_free_seat_of_version_1_has_no_name(history, home):
    use_sample("endings-v1.db", home)
    assert history.load(6).setup.names == ("Ann", None)
    assert history.load(8).setup.names == ("Ann", "…")  # A name that a local player chose.
    assert ids(history.entries(99, containing="…")) == [8]


def test_the_visitors_of_version_1_keep_their_histories(history, home):
    use_sample("endings-v1.db", home)
    ann = VisitorHistory(history, "ann")
    assert ids(ann.entries(99)) == [9, 8, 6, 5, 4, 3, 2, 1]
    assert ann.latest_unfinished().id == 8
    assert ann.tally("Ann") == (2, 1, 118)
    assert VisitorHistory(history, "bob").tally("Bob") == (1, 2, 88)


def test_an_old_database_is_read_when_it_cannot_be_migrated(history, home, monkeypatch):
    use_sample("games-v1.db", home)
    connect = sqlite3.connect

    def connect_read_only(name, **options):
        if name == history.database.path:
            return connect(f"{name.as_uri()}?mode=ro", **options | {"uri": True})
        return connect(name, **options)

    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", connect_read_only)
        assert ids(history.entries(9, containing="ANN 张")) == [1]
        assert history.load(1).scores == (20, 0)
        with pytest.raises(StorageError, match="readonly"):
            store(history, "h8")
        assert len(history.entries(9)) == 5
    assert (home / "games.db").read_bytes() == (DATA / "games-v1.db").read_bytes()

    store(history, "h8")
    assert len(history.entries(9)) == 6


def test_a_migration_runs_once_and_a_failed_one_changes_nothing(history, home, monkeypatch):
    use_sample("games-v1.db", home)
    add_column = "ALTER TABLE matches ADD note TEXT"
    migrations = [*schema.MIGRATIONS, (add_column, "NONSENSE")]
    monkeypatch.setattr(database, "MIGRATIONS", migrations)
    monkeypatch.setattr(schema, "MIGRATIONS", migrations)
    with pytest.raises(StorageError):
        history.load(1)

    migrations[-1] = (add_column,)
    for _ in range(2):
        assert history.load(1).scores == (20, 0)
        history.database.close()
