"""The championship openings, as a player goes through them."""

import pytest

from gomoku_tui import Point
from gomoku_tui.core.clock import TimeControl
from gomoku_tui.ui.routes import MatchReview, Menu
from tests.helpers import championship, new_match, play
from tests.ui.player import ESCAPE, typed


def marks(player):
    page = next(each for each in player.app.screen_stack if hasattr(each, "board"))
    spots = page.board.scene.spots
    return {str(point): spot.text for point, spot in spots.items() if spot.text}


async def test_soosyrv_from_the_first_stone_to_the_pick(start):
    async with start(championship("soosyrv-8")) as player:
        await player.send(typed("h8"))
        assert "inside the 3x3 square" in player.words
        await player.send(typed("h9 h7"))
        assert "D8 Shogetsu" in player.text
        await player.send("b", typed("h6"))
        assert "Ann: say how many fifth moves" in player.words
        await player.send("3", "\r")
        assert "Fifth moves for Black to propose: 3." in player.words
        await player.send("b", typed("g8 i7"))
        assert "i7 gives the same shape as g8" in player.text
        assert player.game.board.scene.spots[Point.parse("g8")].ground == "foul"
        await player.send(typed("a1"), "u", typed("g9"))
        assert marks(player) == {"g8": "A", "g9": "B"}
        await player.send(typed("f8"))
        assert "Ann: pick Black's fifth move" in player.words
        await player.send(typed("a1"))
        assert "a1 was not proposed" in player.text
        await player.send(typed("g9"))
        assert (player.moves, marks(player)) == ("h8 h9 h7 h6 g9", {})


@pytest.mark.parametrize("name", ["b", "B", "ｂ", "g9"])
@pytest.mark.sample(name=["b", "g9"])
async def test_a_fifth_move_is_picked_by_its_letter_on_an_unshaded_board(start, name):
    async with start(championship("rif")) as player:
        await player.send(typed("h8 h9 h7"), "b", typed("h6 g8 g9"))
        assert "barred" not in {spot.ground for spot in player.game.board.scene.spots.values()}
        await player.send(typed("c"))
        assert "That is not a point" in player.text
        await player.send(typed(name))
        assert player.moves == "h8 h9 h7 h6 g9"


async def test_the_clock_runs_in_an_openings_dialog(start, fake_time):
    async with start(championship("yamaguchi") | {"time": TimeControl(60_000)}) as player:
        await player.send(typed("h8 h9 h7"))
        assert "From 1 to 20." in player.words
        fake_time.advance(5000)
        await player.shown("0:55")


async def test_in_taraguchi_black_may_turn_back_from_proposing_ten(start):
    async with start(championship("taraguchi-10")) as player:
        await player.send("h8\r", "w", "h9\r", "b", "i9\r", "w", "g7\r")
        await player.click("Propose ten")
        await player.send(typed("a1"))
        assert "1 of 10" in player.text
        await player.send(ESCAPE)
        assert ("Take White" in player.text, marks(player)) == (True, {})
        await player.click("Propose ten")
        await player.send(typed("a1 a2 a3 a4 a5 a6 a7 a8 a9 j8"))
        assert len(marks(player)) == 10
        assert "Bob: pick" in player.words


async def test_the_review_names_the_opening_and_shows_its_steps(start):
    match = play(new_match(**championship("rif")), "h8 g8 g7 black i9 propose:i7,j8 j8 k7")
    async with start(MatchReview(match, None)) as player:
        assert "RIF · D4 Kagetsu" in player.text
        await player.send("...")
        assert "Bob takes Black." in player.text
        await player.send(".")
        assert "Bob proposes i7 j8." in player.text
        assert marks(player) == {"i7": "A", "j8": "B"}


async def test_the_history_names_the_opening(start):
    async with start({}) as player:
        await player.send(typed("h8 i9 i7"))
    async with start(Menu.HISTORY) as player:
        await player.shown("I7 Hogetsu")
