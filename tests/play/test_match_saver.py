"""A table whose disk is slow."""

import asyncio

import pytest

from gomoku_tui import Refusal
from gomoku_tui.core.actions import Change, Command
from gomoku_tui.core.clock import TimeControl
from gomoku_tui.play.match_saver import MAX_WAIT_MS
from gomoku_tui.storage.problems import ProblemKind
from tests.helpers import BLACK_WINS, setup
from tests.play.test_table import play


async def begin_move(session, word):
    move = asyncio.create_task(play(session, word))
    await asyncio.sleep(0)
    return move


async def test_a_move_is_shown_once_stored_and_the_wait_is_not_charged(
    local_games, history, fake_time
):
    session = local_games.start(setup(time=TimeControl(bank=60_000)))
    await play(session, "h8")
    history.thread.is_stalled = True
    move = await begin_move(session, "h9")
    fake_time.advance(MAX_WAIT_MS - 1)
    await asyncio.sleep(0)
    assert not move.done()

    history.thread.recover()
    assert (await move).unsaved is None
    fake_time.advance(100)
    assert (await play(session, "i8")).match.round.clocks.banks == (59_900, 60_000)


async def test_a_stall_delays_one_move_and_all_are_stored_after_it(local_games, history, fake_time):
    session = local_games.start(setup(wins=1))
    history.thread.is_stalled = True
    move = await begin_move(session, "h8")
    fake_time.advance(MAX_WAIT_MS)
    assert (await move).unsaved.kind is ProblemKind.DISK_STALLED
    finished = await play(session, BLACK_WINS.removeprefix("h8"))
    rematch = await session.seats[0].submit(Command.REMATCH)
    assert rematch.unsaved

    history.thread.recover()
    assert [history.load(1), history.load(2)] == [finished.match, rematch.match]
    session.close()
    *_earlier, started, stored = [update async for update in session.seats[0].updates()]
    assert started.event.change is Change.MATCH_STARTED
    assert (stored.event, stored.unsaved) == (None, None)


async def test_a_move_that_another_window_has_overtaken_is_never_shown(local_games, history):
    session = local_games.start(setup())
    shown = await play(session, "h8")
    await local_games.resume(1)
    history.thread.is_stalled = True
    move = await begin_move(session, "a1")
    history.thread.recover()
    with pytest.raises(Refusal, match="continued elsewhere"):
        await move
    assert [update async for update in session.seats[0].updates()] == [shown]
