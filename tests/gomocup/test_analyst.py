import shlex
import sys
from pathlib import Path

import pytest

from gomoku_tui import Position
from gomoku_tui.gomocup.analyst import Analyst
from gomoku_tui.gomocup.process import EngineError
from gomoku_tui.gomocup.request import Request
from tests.helpers import fake_engine

LIKE_RAPFI = [sys.executable, str(Path(__file__).parents[1] / "fake_analyst.py")]


async def lines_from(command):
    lines = []
    analyst = Analyst(command)
    try:
        await analyst.analyse(Request(Position.empty().play("h8"), 100, lines=2), lines.append)
    finally:
        await analyst.close()
    return lines


@pytest.mark.parametrize(("setting", "moves"), [("plain", "b15 c15"), ("flipped", "b1 c1")])
async def test_lines_are_read_however_the_engine_turns_its_points(setting, moves):
    best, second = await lines_from(shlex.join([*LIKE_RAPFI, setting]))
    assert " ".join(map(str, best.moves)) == moves
    assert (best.plies, best.depth, best.nodes) == (7, 9, 5000)
    assert (second.rank, second.score, second.plies) == (2, -40, 0)


async def test_any_other_engine_gives_its_move_without_a_score():
    [line] = await lines_from(fake_engine("polite"))
    assert (str(line.moves[0]), line.has_score) == ("a15", False)


async def test_an_engine_that_dies_is_an_error():
    with pytest.raises(EngineError, match="out of memory"):
        await lines_from(fake_engine("dies"))
