import pytest

from gomoku_tui import Point
from gomoku_tui.core.actions import Command
from gomoku_tui.core.referee import apply
from gomoku_tui.formats import sgf_writer
from gomoku_tui.formats.reading import read_games
from gomoku_tui.storage.problems import ProblemKind, StorageError, StorageProblem
from gomoku_tui.study.game_set import game_set_of
from gomoku_tui.study.session import Mode, StudySession
from tests.helpers import BLACK_WINS, WHITE_WINS, new_match, play


@pytest.fixture
def review(history):
    """Stores the match, each time under the same id, and opens a review of it."""
    journal = history.new_journal()

    def open_review(match, index=0):
        journal.save(match)
        return StudySession(game_set_of(match, journal.match_id, history.studies), index)

    return open_review


async def annotate(session, move, comment, tried=""):
    session.cursor.go_to(move)
    for point in tried.split():
        session.place(Point.parse(point))
    session.editor.set_comment(comment)
    await session.store_notes()


def comments(game):
    """Each with the moves that lead to it."""
    found = {}
    pending = [(game.root, [])]
    while pending:
        node, moves = pending.pop()
        moves = [*moves, str(node.move)] if node.move else moves
        if node.comment:
            found[" ".join(moves)] = node.comment
        pending += [(child, moves) for child in node.children]
    return found


def main_line(session):
    return " ".join(map(str, session.main_line.positions[-1].moves))


def after(match, command):
    return apply(match, 0, command, 0)[0]


async def test_a_variation_at_the_end_can_be_reached_after_play_has_gone_on(review):
    match = play(new_match(), "h8 i9")
    await annotate(review(match), 2, "Idea", tried="a1")
    session = review(play(match, "j10"))
    session.cursor.go_to(2)
    session.cursor.next_variation()
    assert (main_line(session), session.cursor.node.comment) == ("h8 i9 j10", "Idea")


async def test_notes_on_an_undone_move_stay_on_that_move(review):
    match = play(new_match(), "h8 i9 j10")
    await annotate(review(match), 3, "Slow")
    session = review(play(after(match, Command.UNDO), "k11"))
    assert (main_line(session), comments(session.game)) == ("h8 i9 k11", {"h8 i9 j10": "Slow"})


async def test_a_restarted_round_keeps_its_notes_while_it_is_empty(review):
    match = play(new_match(), f"{BLACK_WINS} next h8 i9")
    await annotate(review(match, 1), 2, "Second round")
    session = review(after(match, Command.RESTART_ROUND), 1)
    assert [comments(game) for game in session.games] == [{}, {"h8 i9": "Second round"}]
    assert main_line(session) == ""


async def test_a_round_that_a_restart_discards_is_still_shown_with_its_notes(review):
    match = play(new_match(wins=5), f"{BLACK_WINS} next {WHITE_WINS} next h8")
    await annotate(review(match, 2), 1, "Third round")
    restarted = after(match, Command.RESTART_MATCH)
    session = review(restarted, 1)
    assert (session.round.index, session.round.is_discarded) == (2, True)
    await annotate(session, 0, "More")
    session = review(play(restarted, f"{BLACK_WINS} next a1"))
    assert [comments(game) for game in session.games] == [{}, {}, {"": "More", "h8": "Third round"}]


async def test_stones_set_up_on_an_empty_round_do_not_change_the_round(review):
    session = review(match := new_match())
    session.mode = Mode.EDIT
    await annotate(session, 0, "A shape", tried="h8 h9")
    session = review(play(match, "h8 i9"))
    assert (main_line(session), len(session.main_line.positions[-1].stones)) == ("h8 i9", 2)
    session.cursor.next_variation()
    assert (session.cursor.node.comment, len(session.cursor.position.stones)) == ("A shape", 2)


async def test_a_rematch_starts_without_notes_and_the_match_keeps_its_own(history):
    match = play(new_match(wins=1), BLACK_WINS)
    (journal := history.new_journal()).save(match)
    await annotate(StudySession(game_set_of(match, 1, history.studies)), 0, "First match")
    journal.successor().save(after(match, Command.REMATCH))
    games = [game_set_of(history.load(id), id, history.studies).games[0] for id in (1, 2)]
    assert [comments(game) for game in games] == [{"": "First match"}, {}]


async def test_two_reviews_of_one_match_keep_each_others_notes(review):
    match = play(new_match(), "h8 i9")
    first, second = review(match), review(match)
    await annotate(second, 2, "At the end", tried="a1")
    await annotate(second, 1, "Theirs")
    await annotate(first, 1, "Ours")
    session = review(match)
    assert comments(session.game) == {"h8": "Ours\nTheirs", "h8 i9 a1": "At the end"}
    assert main_line(session) == "h8 i9"


async def test_a_round_that_was_not_stored_is_stored_with_the_next(review, history, monkeypatch):
    def fail(*_arguments):
        raise StorageError(StorageProblem(ProblemKind.MATCH_UNREADABLE, history.database.path, ""))

    match = play(new_match(), f"{BLACK_WINS} next h8")
    session = review(match)
    with monkeypatch.context() as patch, pytest.raises(StorageError):
        patch.setattr(history.studies, "save_notes", fail)
        await annotate(session, 0, "One")
    assert session.unsaved == {0}
    session.select_game(1)
    await annotate(session, 0, "Two")
    assert session.unsaved == set()
    assert [comments(game) for game in review(match).games] == [{"": "One"}, {"": "Two"}]


async def test_sgf_holds_every_kind_of_note(review):
    session = review(play(new_match(), "h8 i9"))
    await annotate(session, 0, "Root ] \\ 好\nsecond line")
    await annotate(session, 1, "Aside", tried="a1 a2")
    await annotate(session, 2, "After the end", tried="b1")
    session.mode = Mode.EDIT
    await annotate(session, 2, "Set up", tried="h8 c3")
    text = sgf_writer.write(session.game)
    [read] = read_games(text.encode())
    assert comments(read()) == {
        "": "Root ] \\ 好\nsecond line",
        "h8 a1 a2": "Aside",
        "h8 i9 b1": "After the end",
        "h8 i9": "Set up",
    }
    assert read().moves() == session.game.moves()
    assert "(;AB[cm]AW[hh]PL[B]C[Set up])" in text
