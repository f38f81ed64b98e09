from contextlib import asynccontextmanager

import pytest

from gomoku_tui import Position
from gomoku_tui.core.setup import Computer, Start
from tests.helpers import until
from tests.ui.player import ESCAPE, typed


@pytest.fixture
def coached(start, home, pool, monkeypatch):
    """Black, the player, is to move against the computer."""
    monkeypatch.setattr("gomoku_tui.ui.game.coach._LONGEST_LOOK_SECONDS", 40)  # For a busy machine.

    @asynccontextmanager
    async def started(black, white, settings="coach = true", **terms):
        (home / "settings.toml").write_text(settings)
        position = Position.from_stones(black.split(), white.split(), to_move="black")
        await pool.warm_up()
        terms |= {"computers": (None, Computer(2)), "start": Start.of(position)}
        async with start(terms) as player:
            yield player

    return started


async def test_it_warns_of_an_ignored_three_and_lets_the_player_insist(coached):
    async with coached("a1 a15 o1", "h8 i8 j8") as player:
        await player.send(typed("c3"))
        assert ("Careful: an open four is coming." in player.text, player.moves) == (True, "")
        marked = [
            str(p) for p, spot in player.game.board.scene.spots.items() if spot.ground == "foul"
        ]
        assert sorted(marked) == ["h8", "i8", "j8"]
        await player.send("\r")
        assert player.moves.startswith("c3")


@pytest.mark.parametrize(
    ("black", "white", "reason"),
    [
        ("h8 i8 j8 k8", "g8 a15 o1", "c3 misses a five."),
        ("g9 i9 g7 i11", "f8 g8 h9 h10", "c3 allows a double three."),
    ],
)
async def test_it_offers_to_take_back_a_blunder_and_shows_why(coached, black, white, reason):
    async with coached(black, white) as player:
        await player.send(typed("c3"))
        assert reason in player.words
        assert "1" in {spot.text for spot in player.game.board.scene.spots.values()}
        await player.click("Take it back")
        assert not any(spot.text for spot in player.game.board.scene.spots.values())
        assert player.moves == ""
        await player.send(typed("c3"))
        await player.click("Keep it")
        assert player.moves.startswith("c3")


async def test_it_names_a_fork_until_the_players_next_move(coached, fake_time):
    async with coached("f8 g8 h9 h10", "a1 a15 o1 o15") as player:
        await player.send(typed("h8"))
        await until(lambda: len(player.moves.split()) == 2)
        await player.shown("Well played: a double three!")


@pytest.mark.parametrize("terms", [{"settings": ""}, {"assisted": False}])
async def test_it_is_silent_unless_it_is_on_and_help_is_allowed(coached, terms):
    async with coached("a1 a15 o1", "h8 i8 j8", **terms) as player:
        await player.send(typed("c3"))
        assert player.moves.startswith("c3")


@pytest.mark.parametrize(("follows", "level"), [("true", 1.6), ("false", 2)])
async def test_the_level_can_follow_the_results(start, home, follows, level):
    (home / "settings.toml").write_text(f"level = 2\nlevel_follows = {follows}")
    async with start(None) as player:
        await player.send("p", "r", "y", "\r", "r", "y")
        assert ("Your next match is against level 1.6." in player.text) == (level == 1.6)
        await player.click("Rematch")
        assert player.game.match.setup.names == ("Player", f"Computer L{level}")
        assert not player.game.match.outcome
        await player.send(ESCAPE, "y")
        assert f"Computer, level {level}" in player.text
