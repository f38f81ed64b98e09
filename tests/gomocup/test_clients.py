import asyncio

import pytest

from gomoku_tui import Position
from gomoku_tui.gomocup import elo
from gomoku_tui.gomocup.external import ExternalEngine
from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.gomocup.process import EngineError, EngineErrorKind, split_command
from gomoku_tui.gomocup.request import Request
from tests.helpers import fake_engine

AFTER_H8 = Position.empty().play("h8")


async def ask(engine, position, **limits):
    await engine.prepare(position)
    result = await engine.think(Request(position, **limits))
    return result.move


@pytest.mark.parametrize("behaviour", ["polite", "suggests"])
async def test_an_external_engine_plays_on_from_a_position(behaviour):
    engine = ExternalEngine(fake_engine(behaviour))
    first = await ask(engine, AFTER_H8, threads=2)
    second = await ask(engine, AFTER_H8.play(first).play("h9"), threads=2)
    await engine.close()
    assert (str(first), str(second)) == ("a15", "c15")


@pytest.mark.parametrize(
    "other_start",
    [Position.from_stones(["a1"], ["b1"]), Position.empty(rule="renju"), Position.empty(size=16)],
    ids=["stones", "rule", "size"],
)
async def test_the_same_moves_from_another_start_are_a_new_game(other_start):
    engine = ExternalEngine(fake_engine("polite"))
    await ask(engine, AFTER_H8)
    first = await ask(engine, AFTER_H8)  # It leaves the first column free.
    second = await ask(engine, other_start.play("h8").play(first).play("h9"), threads=2)
    await engine.close()
    assert second.x == 0  # Only a new game is told the threads, at which it starts again.


@pytest.mark.parametrize(
    ("command", "kind", "detail"),
    [
        (fake_engine("dies"), EngineErrorKind.DIED, "out of memory"),
        (fake_engine("babbles"), EngineErrorKind.INVALID_OUTPUT, "[2Jblah"),
        (fake_engine("refuses"), EngineErrorKind.REFUSED, "no such rule"),
        (fake_engine("cheats"), EngineErrorKind.ILLEGAL_MOVE, "(-25,41)"),
        ("no-such-engine", EngineErrorKind.UNSTARTABLE, "No such file or directory"),
    ],
)
async def test_each_failure_has_its_kind_and_detail(command, kind, detail):
    with pytest.raises(EngineError) as raised:
        await ask(ExternalEngine(command), AFTER_H8)
    assert (raised.value.kind, raised.value.detail) == (kind, detail)


async def test_an_external_engine_gets_end_before_it_is_killed(home):
    engine = ExternalEngine(f"{fake_engine('polite')} {home / 'got-end'}")
    await ask(engine, AFTER_H8)
    await engine.close()
    assert (home / "got-end").exists()


def test_a_windows_command_keeps_its_backslashes_and_loses_its_quotes(monkeypatch):
    monkeypatch.setattr("gomoku_tui.gomocup.process._POSIX", False)
    words = split_command(r'"C:\Py 3\python" "C:\My engines\brain.py" -q')
    assert words == [r"C:\Py 3\python", r"C:\My engines\brain.py", "-q"]


async def test_a_silent_engine_counts_as_hung():
    with pytest.raises(EngineError) as raised:
        await ask(ExternalEngine(fake_engine("hangs")), AFTER_H8, turn_ms=1, grace_ms=0)
    assert raised.value.kind is EngineErrorKind.HUNG


async def test_a_cancelled_search_does_not_answer_the_next_request(pool):
    async with pool.engine() as engine:
        begun = asyncio.Event()
        request = Request(AFTER_H8, turn_ms=10**8)
        endless = asyncio.create_task(engine.think(request, on_line=lambda _: begun.set()))
        await begun.wait()
        endless.cancel()
        await asyncio.wait([endless])
        four = Position.from_stones(["a1", "a2", "a3", "a4"], to_move="black")
        result = await engine.think(Request(four))
    assert (str(result.move), result.lines[0].plies) == ("a5", 1)


async def test_a_pool_that_cannot_start_says_so_each_time():
    pool = EnginePool(1, ("no-such-engine",))
    for _ in range(2):
        with pytest.raises(EngineError):
            async with pool.engine():
                pass


def test_elo_and_the_sequential_test():
    gain, error = elo.elo_and_error([1, 0.5] * 200)
    assert (round(gain), round(error)) == (191, 23)
    assert elo.log_likelihood_ratio([1, 0.5] * 200, 0, 20) > elo.DECISIVE
    assert elo.log_likelihood_ratio([0, 0.5, 1] * 500, 0, 20) < -elo.DECISIVE
    assert abs(elo.log_likelihood_ratio([1, 1], 0, 20)) < elo.DECISIVE
