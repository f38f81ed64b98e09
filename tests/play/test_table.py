import pytest

from gomoku_tui import Refusal, Termination
from gomoku_tui.core.actions import Change, Command
from gomoku_tui.core.clock import TimeControl
from gomoku_tui.storage.settings import Terms
from tests.helpers import BLACK_WINS, action_for, setup

MINUTE = TimeControl(bank=60_000)


async def play(session, words):
    for word in words.split():
        match = session.seats[0].latest.match
        update = await session.seat_for(match.round.to_act).submit(action_for(match, word))
    return update


async def test_both_seats_get_a_move_that_is_already_stored(local_games, history):
    session = local_games.start(setup())
    await play(session, "h8")
    for seat in session.seats:
        update = await anext(seat.updates())
        assert update.event.change is Change.MOVED
        assert update.match == history.load(1)


async def test_a_seat_that_stops_reading_still_gets_the_latest_state(local_games):
    session = local_games.start(setup(wins=9))
    latest = await play(session, f"{BLACK_WINS} next " * 5)
    session.close()
    updates = [update async for update in session.seats[0].updates()]
    assert len(updates) < 20
    assert updates[-1] == latest


async def test_the_timer_ends_the_round_and_ticks_are_not_published(local_games, fake_time):
    session = local_games.start(setup(time=MINUTE))
    await play(session, "h8")
    fake_time.advance(59_999)
    assert session.seats[0].latest.match.round.outcome is None
    fake_time.advance(1)
    session.close()
    _move, ending = [update async for update in session.seats[0].updates()]
    assert ending.match.round.outcome.termination is Termination.TIMEOUT


async def test_a_closed_laptop_is_not_charged(local_games, fake_time):
    session = local_games.start(setup(time=MINUTE))
    await play(session, "h8")
    fake_time.time += 3_600_000
    update = await play(session, "h9")
    assert update.match.round.clocks.banks == (60_000, 57_000)


async def test_a_killed_match_comes_back_paused_with_its_clocks(local_games, fake_time):
    await play(local_games.start(setup(time=MINUTE)), f"{BLACK_WINS} next h8")
    fake_time.advance(20_000)
    fake_time.timers.clear()
    fake_time.advance(3_600_000)
    seat = (await local_games.resume(1)).seats[0]
    assert seat.latest.match.paused
    update = await seat.submit(Command.RESUME)
    assert (update.match.scores, update.match.time_left) == ((10, 0), 40_000)


async def test_only_the_latest_window_writes_to_a_match(local_games, history):
    old = local_games.start(setup())
    await play(old, "h8")
    new = await local_games.resume(1)
    with pytest.raises(Refusal, match="continued elsewhere"):
        await play(old, "a1")
    await play(new, "h9")
    assert list(map(str, history.load(1).round.position.moves)) == ["h8", "h9"]


def test_lots_fall_both_ways(local_games):
    assert {local_games.setup_from(Terms(first="random"), ("A", "B")).first for _ in range(20)} == {
        0,
        1,
    }


def test_names_lose_what_a_terminal_would_act_on(local_games):
    terms = Terms(names=("\x1b[31m[b]x\u202e", " 张\t三 "))
    assert local_games.setup_from(terms, ("A", "B")).names == ("[31m[b]x", "张 三")
