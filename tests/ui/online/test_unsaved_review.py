"""Whatever the server does, a review keeps the moves and comments that are not saved."""

from contextlib import asynccontextmanager

import pytest

from gomoku_tui.ui.routes import ServerLobby
from tests.helpers import until
from tests.server.club.helpers import CLUB, RATED, admin_of, black_wins, members
from tests.ui.player import ESCAPE


@pytest.fixture
def review(start, local_server):
    """Ann has beaten Bob, and reviews the game from its table."""

    @asynccontextmanager
    async def opened(keys):
        ann, bob = local_server.pair(features=CLUB, **RATED)
        black_wins(ann, bob)
        async with start(ServerLobby(await local_server.lobby("ann"))) as player:
            await player.shown("ann wins")
            await player.send("r")
            await player.shown("Move 9 of 9")
            await player.send(keys)
            yield player, bob

    return opened


async def assert_asks_before_closing(player):
    await player.shown("Note")
    await player.send(ESCAPE)
    await player.shown("Close the review?")


async def test_it_waits_behind_a_game_that_the_server_starts(start, local_server):
    black_wins(*local_server.pair(features=CLUB, **RATED))
    (di,) = members(local_server, "di")
    (cy,) = members(local_server, "cy")
    code = (await cy.request("challenge", name="di", terms=RATED))["code"]
    async with start(ServerLobby(await local_server.lobby("cy"))) as player:
        for label, then in (("Ratings", "1662?"), ("1662?", "Latest"), ("bob", "Move 0 of 9")):
            await player.shown(label)
            await player.click(label)
            await player.shown(then)
        await player.send(";Note\r;, half typed")
        await di.request("accept", code=code)
        await player.shown("cy (Black) to move")
        di.do("resign")
        await player.shown("cy wins")
        await player.send(ESCAPE)
        await player.shown("Note, half typed")
        await player.send("\r")
        await assert_asks_before_closing(player)
        await player.send("y")
        await player.shown("Open tables")


async def test_it_stays_when_the_server_sends_the_visitor_away(review, local_server):
    async with review(";Note") as (player, _bob):
        await admin_of(local_server).request("ban", name="ann")
        await until(lambda: len(player.app.screen_stack) == 3)
        await player.send("\r")
        await assert_asks_before_closing(player)
        await player.send("y")
        await player.shown("Two players")


async def test_it_stays_when_the_opponent_wants_a_rematch(review):
    async with review(";Note\r") as (player, bob):
        bob.do("rematch")
        await until(lambda: player.game.match.ready is not None)
        await assert_asks_before_closing(player)
        await player.send("y")
        await player.shown("Rematch")
