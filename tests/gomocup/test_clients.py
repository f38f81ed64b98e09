import asyncio

import pytest

from gomoku_tui import Position
from gomoku_tui.gomocup import elo
from gomoku_tui.gomocup.external import ExternalEngine
from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.gomocup.process import EngineError, EngineErrorKind, split_command
from gomoku_tui.gomocup.request import Request
from tests.helpers import fake_engine

OPENED = Position.empty().play("h8")


async def ask(guest, position, **terms):
    await guest.prepare(position)
    return (await guest.think(Request(position, **terms))).move


@pytest.mark.parametrize("manner", ["polite", "suggests"])
async def test_a_guest_plays_on_from_a_position(manner):
    guest = ExternalEngine(fake_engine(manner))
    first = await ask(guest, OPENED, threads=2)
    second = await ask(guest, OPENED.play(first).play("h9"), threads=2)
    await guest.close()
    assert (str(first), str(second)) == ("a15", "c15")


@pytest.mark.parametrize(
    ("command", "failure", "detail"),
    [
        (fake_engine("dies"), EngineErrorKind.DIED, "out of memory"),
        (fake_engine("babbles"), EngineErrorKind.BABBLED, "[2Jblah"),
        (fake_engine("refuses"), EngineErrorKind.REFUSED, "no such rule"),
        (fake_engine("cheats"), EngineErrorKind.ILLEGAL_MOVE, "(-25,41)"),
        ("no-such-engine", EngineErrorKind.UNSTARTABLE, "No such file or directory"),
    ],
)
async def test_each_failure_is_named(command, failure, detail):
    with pytest.raises(EngineError) as raised:
        await ask(ExternalEngine(command), OPENED)
    assert (raised.value.kind, raised.value.detail) == (failure, detail)


async def test_a_guest_may_tidy_up_at_the_end(home):
    guest = ExternalEngine(f"{fake_engine('polite')} {home / 'farewell'}")
    await ask(guest, OPENED)
    await guest.close()
    assert (home / "farewell").exists()


def test_a_windows_command_keeps_its_backslashes_and_loses_its_quotes(monkeypatch):
    monkeypatch.setattr("gomoku_tui.gomocup.process._POSIX", False)
    words = split_command(r'"C:\Py 3\python" "C:\My engines\brain.py" -q')
    assert words == [r"C:\Py 3\python", r"C:\My engines\brain.py", "-q"]


async def test_a_silent_guest_has_hung():
    with pytest.raises(EngineError) as raised:
        await ask(ExternalEngine(fake_engine("hangs")), OPENED, turn_ms=1, grace_ms=0)
    assert raised.value.kind is EngineErrorKind.HUNG


async def test_a_cancelled_search_does_not_answer_the_next_request(pool):
    async with pool.engine() as engine:
        begun = asyncio.Event()
        endless = asyncio.create_task(engine.think(Request(OPENED, 10**8), lambda _: begun.set()))
        await begun.wait()
        endless.cancel()
        await asyncio.wait([endless])
        four = Position.from_stones(["a1", "a2", "a3", "a4"], to_move="black")
        thought = await engine.think(Request(four))
    assert (str(thought.move), thought.lines[0].plies) == ("a5", 1)


async def test_a_pool_that_cannot_start_says_so_each_time():
    pool = EnginePool(1, ("no-such-engine",))
    for _time in range(2):
        with pytest.raises(EngineError):
            async with pool.engine():
                pass


def test_elo_and_the_sequential_test():
    gain, error = elo.elo_and_error([1, 0.5] * 200)
    assert (round(gain), round(error)) == (191, 23)
    assert elo.log_likelihood_ratio([1, 0.5] * 200, 0, 20) > elo.DECISIVE
    assert elo.log_likelihood_ratio([0, 0.5, 1] * 500, 0, 20) < -elo.DECISIVE
    assert abs(elo.log_likelihood_ratio([1, 1], 0, 20)) < elo.DECISIVE
