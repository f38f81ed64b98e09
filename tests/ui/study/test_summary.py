import pytest

from gomoku_tui.core.setup import Computer
from gomoku_tui.formats.reading import read_games
from gomoku_tui.ui.routes import GameFile, MatchReview, Menu
from tests.helpers import new_match, play, until
from tests.ui.player import ESCAPE, RIGHT, typed

# Black misses an open four at move 7, and White then leaves it alone.
GAME = "h8 a1 i8 a15 j8 o1 c3 o15 k8 g8 l8"


@pytest.fixture(autouse=True)
def quick_review(monkeypatch):
    monkeypatch.setattr("gomoku_tui.study.reviewer._NODES", 3000)
    monkeypatch.setattr("gomoku_tui.study.reviewer._SECOND_LOOK_NODES", 3000)
    monkeypatch.setattr("gomoku_tui.study.tactics._PLAY_OUT_NODES", 3000)


async def reviewed(player):
    await until(lambda: player.app.screen.view.review.is_complete)
    await player.settle()


async def test_from_the_latest_games_to_the_summary_and_to_trying_again(start, history):
    history.new_journal().save(play(new_match(computers=(None, Computer(1))), GAME))
    async with start(Menu.REVIEW) as player:
        await player.click("Ann [10:0] Bob")
        await reviewed(player)
        assert all(
            part in player.words for part in ("Accuracy", "Decided by", "Making an open four")
        )
        await player.click("Learn from your mistakes")
        assert "7. c3: Ann missed an open four." in player.words
        await player.send(typed("g8 k8") + "\r")
        assert "1 of 1 at the first try" in player.words
        await player.send(ESCAPE, RIGHT)
        assert "Accuracy" not in player.text
        await player.send("=")
        assert "Accuracy" in player.text
    assert len(history.learning.progress().own) == 1


@pytest.mark.parametrize(
    "route",
    [
        GameFile(read_games(GAME.encode())),
        MatchReview(play(new_match(computers=(Computer(1), None)), GAME), None),
        MatchReview(play(new_match(networked=True), GAME), None),
    ],
    ids=["a file", "the computer's miss", "other people's match"],
)
async def test_only_ones_own_games_give_puzzles(start, history, route):
    async with start(route) as player:
        await reviewed(player)
        assert player.app.screen.view.review.mistake_at(7).missed
    assert history.learning.progress().own == []


async def test_the_blunders_show_without_the_engine_and_outlast_a_cancelling(start, pool):
    route = GameFile(read_games(GAME.encode()))
    async with pool.engine(), start(route) as player:  # The only engine is busy.
        await player.shown("Learn from your mistakes")
        await player.send("r")
        assert all(part in player.text for part in ("Partly reviewed", "Learn from your mistakes"))
        await player.send("]]")
        assert "7. c3: Black missed an open four." in player.text
