import pytest

from gomoku_tui.storage.problems import StorageError
from gomoku_tui.storage.server_store import ServerStore
from gomoku_tui.storage.visitors import VisitorHistory
from tests.helpers import BLACK_WINS, new_match, play, undo
from tests.storage.helpers import DRAW, after_rounds, ids, store, store_at_table, store_remote


@pytest.fixture
def ann(history):
    return VisitorHistory(history, "ann")


@pytest.fixture
def bob(history):
    return VisitorHistory(history, "bob")


def test_a_visitor_reaches_only_their_own_matches(ann, bob):
    store(ann, BLACK_WINS)
    assert (bob.entries(9), bob.latest_unfinished(), bob.tally("Ann")) == ([], None, (0, 0, 0))
    with pytest.raises(StorageError):
        bob.load(1)
    bob.delete(1)
    assert ids(ann.entries(9)) == [1]


def test_a_visitors_list_follows_each_move(ann, fake_time):
    journal = ann.new_journal()
    won = play(new_match(wins=1), BLACK_WINS)
    journal.save(undo(won))
    store(ann, "h8")
    fake_time.advance(1000)
    journal.save(won)
    assert ids(ann.entries(9)) == [1, 2]
    assert (ann.latest_unfinished().id, ann.tally("Ann")) == (2, (1, 0, 0))

    journal.save(undo(won))
    assert (ann.latest_unfinished().id, ann.tally("Ann")) == (1, (0, 0, 0))


def test_a_visitors_tallies_follow_deletions(history, ann, bob):
    store(ann, BLACK_WINS)
    journal = store_at_table(history, after_rounds([BLACK_WINS]))
    journal.save(after_rounds([BLACK_WINS, DRAW]))
    assert (ann.tally("Ann"), bob.tally("Ann"), bob.tally("Bob")) == (
        (2, 0, 1),
        (1, 0, 1),
        (0, 1, 1),
    )

    ann.delete(2)
    assert (ann.tally("Ann"), bob.tally("Ann")) == ((1, 0, 0), (1, 0, 1))

    ServerStore(history).clear("K7M2QX", keep_match=False)
    assert (ann.tally("Ann"), bob.tally("Ann")) == ((1, 0, 0), (0, 0, 0))


def test_a_visitor_gets_the_id_of_the_match_that_the_table_stored(history, ann, bob):
    store_at_table(history, after_rounds([DRAW]), code="EARLY1")
    match = after_rounds([BLACK_WINS])
    store_at_table(history, match)
    ServerStore(history).clear("K7M2QX", keep_match=True)
    store(ann, "h8")
    assert store_remote(ann, match, "") == 2
    assert store_remote(VisitorHistory(history, "watcher"), match, "") is None

    bob.delete(2)
    assert store_remote(bob, match, "") is None
    assert ids(history.entries(9)) == [3, 2, 1]


def test_a_visitor_holds_their_latest_five_names(history):
    server_store = ServerStore(history)
    server_store.names.give("z", "bob")
    for name in "abcdef":
        server_store.names.give(name, "ann")
    holders = [server_store.names.holder_of(name) for name in "zabf"]
    assert holders == ["bob", "", "ann", "ann"]
