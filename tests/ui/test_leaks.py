"""Going back and forth between screens leaves nothing behind."""

import asyncio
import gc

import pytest
from textual.dom import DOMNode
from textual.strip import Strip
from textual.timer import Timer

from gomoku_tui.core.clock import TimeControl
from gomoku_tui.ui.routes import Menu
from gomoku_tui.ui.widgets.help_dialog import HelpDialog
from tests.helpers import BLACK_WINS
from tests.ui.player import CTRL_N, ESCAPE, typed


@pytest.fixture(autouse=True)
def without_older_objects():
    """Going through all that the earlier tests have left would take seconds."""
    gc.collect()
    gc.freeze()


def held_by(app):
    gc.collect()
    objects = gc.get_objects()
    return {
        "screens": len(app.screen_stack),
        "workers": len(app.workers),
        "tasks": len(asyncio.all_tasks()),
        "widgets": sum(issubclass(type(each), DOMNode) for each in objects),
        "timers": sum(type(each) is Timer for each in objects),
        "drawn lines": sum(type(each) is Strip for each in objects),
    }


async def assert_nothing_piles_up(player, round_trip):
    for _ in range(3):
        await round_trip()
    before = held_by(player.app)
    # The page that closed last may be held a moment longer. A leak shows at every count.
    for _count in range(3):
        for _ in range(5):
            await round_trip()
        after = held_by(player.app)
        grown = {kind: (before[kind], after[kind]) for kind in after if after[kind] > before[kind]}
        if not grown:
            break
    assert grown == {}


async def test_a_held_help_key_opens_the_help_once(start):
    async with start({}) as player:
        await player.send("?")
        first_help = player.app.screen
        await player.send("?" * 50)
        assert isinstance(first_help, HelpDialog)
        assert player.app.screen is first_help
        await player.send(ESCAPE)
        assert player.app.screen is player.game


@pytest.mark.parametrize("key", ["?", "r", CTRL_N, "q", "h"])
@pytest.mark.sample(key=["r"])
async def test_opening_and_cancelling_in_a_game(start, key):
    async with start({}) as player:
        await assert_nothing_piles_up(player, lambda: player.send(key, ESCAPE))


@pytest.mark.exhaustive
async def test_a_result_and_its_undo(start):
    async with start({"time": TimeControl(bank=60_000)}) as player:
        await player.send(typed(BLACK_WINS))
        await assert_nothing_piles_up(player, lambda: player.send("u", "y"))


@pytest.mark.parametrize("route", Menu)
@pytest.mark.sample(route=[Menu.EMPTY_BOARD])
async def test_each_screen_of_the_menu(start, sealed, route):
    async def there_and_back():
        player.app.call_next(player.app.screen.open, route)
        await player.settle()
        await player.send(ESCAPE)

    async with start(None) as player:
        await assert_nothing_piles_up(player, there_and_back)


@pytest.mark.exhaustive
async def test_starting_and_leaving_a_match(start):
    async def there_and_back():
        await player.click("Two players")
        await player.send("\r", "\r", ESCAPE, "y")

    async with start(None) as player:
        await assert_nothing_piles_up(player, there_and_back)
