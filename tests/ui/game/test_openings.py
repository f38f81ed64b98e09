"""The screen and the computer follow an opening's plan, and assume nothing about today's plans."""

import pytest

from gomoku_tui.core.decision import Choice
from gomoku_tui.core.lines import Colour
from gomoku_tui.core.opening import PLANS, Opening
from gomoku_tui.core.plan import ChoiceDue, StoneDue
from gomoku_tui.play.engine_requests import better_colour
from tests.helpers import new_match, play


@pytest.fixture
def two_swaps(monkeypatch):
    """A choice of colour after the first stone, and another after the second."""
    colours = {Choice.BLACK: (), Choice.WHITE: ()}
    plan = (
        StoneDue(Colour.BLACK),
        ChoiceDue(Colour.WHITE, colours),
        StoneDue(Colour.WHITE),
        ChoiceDue(Colour.BLACK, colours),
    )
    assert Opening.SWAP.max_steps == len(plan)  # It is cached, and must stay true.
    monkeypatch.setitem(PLANS, Opening.SWAP, plan)
    return Opening.SWAP


async def test_a_choice_may_come_twice_and_before_a_black_stone(start, two_swaps):
    async with start({"opening": two_swaps}) as player:
        await player.send("h8\r")
        assert "White moves next." in player.text
        await player.send("b")
        assert "Bob takes Black." in player.text
        await player.send("i9\r")
        assert "Black moves next." in player.text


@pytest.mark.parametrize(
    ("moves", "score", "choice"),
    [("h8", 50, "white"), ("h8", -50, "black"), ("h8 a1", 50, "black"), ("h8 a1", -50, "white")],
)
def test_the_computer_takes_the_colour_that_stands_better(moves, score, choice):
    assert better_colour(play(new_match(), moves).round, score) is Choice(choice)
