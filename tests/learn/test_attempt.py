import pytest

from gomoku_tui import Point
from gomoku_tui.learn.attempt import Attempt, AttemptStatus
from gomoku_tui.learn.puzzles import Puzzle
from gomoku_tui.study.tactics import Motif, Win


@pytest.mark.parametrize(
    ("move", "status"),
    [("k8", AttemptStatus.WINNING), ("a15", AttemptStatus.REFUTED), ("f3", AttemptStatus.UNPROVEN)],
)
async def test_any_move_that_still_wins_is_accepted(pool, monkeypatch, move, status):
    monkeypatch.setattr("gomoku_tui.learn.attempt._NODES", 20_000)
    win = Win(Motif.OPEN_FOUR, 2, ("g8", "f8", "k8"))
    attempt = Attempt(Puzzle("h8 i8 j8", "c3 d3 e3 h9 i7", "black", win), pool)
    attempt.play(Point.parse(move))
    await attempt.answer()
    assert attempt.status is status
