import pytest

from gomoku_tui.core.actions import Command
from gomoku_tui.core.match import Match, MatchEnd
from gomoku_tui.storage.problems import StorageError
from tests.helpers import BLACK_WINS, act, new_match, play, undo
from tests.storage.helpers import DRAW, after_rounds, ids, store, store_remote


def test_tallies_follow_wins_undos_restarts_and_deletions(history):
    store(history, BLACK_WINS, names=("Cy", "Ann"), wins=1)
    journal = history.new_journal()
    won = play(new_match(), BLACK_WINS)
    journal.save(won)
    assert history.tally("Ann") == (1, 1, 0)

    journal.save(undo(won))
    assert history.tally("Ann") == (0, 1, 0)

    in_second_round = play(won, "next h8")
    journal.save(in_second_round)
    restarted = act(in_second_round, Command.RESTART_MATCH)
    journal.save(restarted)
    assert history.load(2) == restarted

    history.delete(1)
    assert history.tally("Ann") == history.tally("Cy") == (0, 0, 0)


def test_the_latest_unfinished_match(history):
    store(history, "h8")
    store(history, BLACK_WINS, wins=1)
    assert history.latest_unfinished().id == 1


@pytest.mark.parametrize(
    ("match", "end", "winner"),
    [
        (play(new_match(wins=1), BLACK_WINS), MatchEnd.SCORE, 0),
        (after_rounds([DRAW] * 30), MatchEnd.ROUND_LIMIT, None),
        (after_rounds([BLACK_WINS] + [DRAW] * 29), MatchEnd.ROUND_LIMIT, 0),
        (act(play(new_match(), "h8"), Command.ABANDON), MatchEnd.ABANDONED, None),
    ],
)
def test_an_entry_says_how_its_match_ended(history, match, end, winner):
    journal = history.new_journal()
    journal.save(Match.new(match.setup))
    assert history.entries(1)[0].end is None

    journal.save(match)
    [entry] = history.entries(9)
    assert (entry.end, entry.winner, entry.resumable) == (end, winner, False)
    assert history.latest_unfinished() is None
    assert history.load(entry.id).outcome == match.outcome


def test_undoing_the_winning_move_makes_a_match_unfinished_again(history):
    journal = history.new_journal()
    won = play(new_match(wins=1), BLACK_WINS)
    journal.save(won)
    journal.save(undo(won))
    assert history.latest_unfinished().end is None


def test_a_remote_match_keeps_its_id_and_notes_when_it_is_saved_again(history):
    match_id = store_remote(history, after_rounds([BLACK_WINS]), "host K7M2QX 1")
    history.studies.save_notes(match_id, 0, "(;C[A note.])")
    later = after_rounds([BLACK_WINS, BLACK_WINS])
    assert store_remote(history, later, "host K7M2QX 1") == match_id
    assert ids(history.entries(9)) == [match_id]
    assert history.load(match_id) == later
    assert history.studies.notes(match_id) == {0: "(;C[A note.])"}


def test_a_deleted_match_is_not_written_again(history):
    journal = history.new_journal()
    match = play(new_match(), "h8")
    journal.save(match)
    history.delete(1)
    with pytest.raises(StorageError, match="MATCH_TAKEN_OVER"):
        journal.save(play(match, "h9"))


def test_one_unreadable_match_does_not_affect_the_others(history):
    store(history, "h8")
    readable = store(history, "h9")
    history.database.execute("UPDATE rounds SET record = '{' WHERE match = 1")
    with pytest.raises(StorageError):
        history.load(1)
    assert history.load(2) == readable
