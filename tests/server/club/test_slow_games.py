import pytest

from gomoku_tui.core.clock import DAY_MS
from tests.server.club.helpers import CLUB, members, ratings_by_name

SLOW = {"days": 1, "wins": 1, "rated": True}
HOUR_MS = 3_600_000


@pytest.fixture(autouse=True)
def rare_ticks(monkeypatch):
    """Or a day of fake time takes millions of steps."""
    monkeypatch.setattr("gomoku_tui.server.running_time._TICK_MS", 60_000)
    monkeypatch.setattr("gomoku_tui.server.running_time._LONGEST_TICK_MS", 90_000)


async def begin(challenger, opponent):
    name = opponent.last("welcome")["name"]
    challenge = await challenger.request("challenge", name=name, terms=SLOW)
    return (await opponent.request("accept", code=challenge["code"]))["code"]


async def turns_of(bot):
    games = (await bot.request("agenda"))["slow_games"]
    return [(game["opponent"], game["your_turn"], game["hours_left"]) for game in games]


async def test_many_slow_games_go_on_beside_a_live_one(local_server):
    ann, _bob = local_server.pair(features=CLUB)
    live = ann.table["code"]
    cy, di = members(local_server, "cy di")
    await begin(cy, ann)
    code = await begin(ann, di)
    assert await turns_of(ann) == [("di", True, 24), ("cy", False, 24)]
    ann.ask("join", code=code)
    assert ann.place("h8") == "ok"
    assert await turns_of(di) == [("ann", True, 24)]
    assert local_server.bot("ann").last("welcome")["table"] == live
    assert local_server.bot("old").ask("watch", code=code) == "bad_request"


async def test_a_deadline_survives_a_kill_and_the_time_down_is_not_charged(local_server):
    ann, bob = members(local_server, "ann bob")
    code = await begin(ann, bob)
    for bot, move in ((ann, "h8"), (bob, "h9")):
        bot.ask("join", code=code)
        bot.place(move)
        bot.client_session.end()
    local_server.time.advance(10 * HOUR_MS + 120_000)
    local_server.time.time += 5 * DAY_MS
    local_server.restart()
    (ann,) = members(local_server, "ann")
    assert await turns_of(ann) == [("bob", True, 14)]
    local_server.time.advance(13 * HOUR_MS)
    assert await turns_of(ann) == [("bob", True, 1)]
    local_server.time.advance(HOUR_MS)
    assert await ratings_by_name(ann) == {"bob": 1662, "ann": 1338}


async def test_a_slow_challenge_waits_for_a_person_who_is_away(local_server):
    ann, bob = members(local_server, "ann bob")
    bob.client_session.end()
    code = (await ann.request("challenge", name="bob", terms=SLOW))["code"]
    local_server.restart()
    (bob,) = members(local_server, "bob")
    await bob.request("accept", code=code)
    assert await turns_of(bob) == [("ann", False, 24)]
