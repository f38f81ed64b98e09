"""A player loses no time to a worker that dies or stalls."""

import asyncio

import pytest

from gomoku_tui.server.workers import frames
from tests.helpers import until

BANK_MS = 60_000


@pytest.fixture
async def game(local_server, local_workers):
    """Ann, at a terminal, is to move and has used two seconds. Bob is a program."""
    bob = local_server.bot("bob")
    bob.ask("create", terms={"clock_ms": BANK_MS}, listed=False)
    ann = local_workers.visit("ann", f"join {bob.table['code']}")
    await ann.shown("to move")
    bob.place("h8")
    await ann.shown("1. h8")
    await local_workers.advance(2000)
    return ann, bob


async def move_and_read_clock(local_server, ann, bob):
    [room] = local_server.registry.rooms.values()
    await until(lambda: room.deadline_is_running)
    await ann.shown("to move")
    ann.send("c3\r")
    await until(lambda: bob.match["rounds"][0]["steps"] == ["h8", "c3"])
    return room.match.round.clocks.banks[1]


async def test_the_clock_waits_for_the_board_after_a_worker_dies(local_server, local_workers, game):
    ann, bob = game
    [process] = local_workers.busy
    for other in local_workers.processes:
        other.is_stopped = True
    process.kill()
    await until(lambda: bob.match["paused"])
    await local_workers.advance(5000)
    assert bob.match["paused"]
    for other in local_workers.processes:
        other.go_on()
    assert await move_and_read_clock(local_server, ann, bob) == BANK_MS - 2000


@pytest.mark.parametrize("stall_ms", [5000, 10_250], ids=["it recovers", "it is replaced"])
async def test_the_time_of_a_stall_is_given_back(local_server, local_workers, game, stall_ms):
    ann, bob = game
    [process] = local_workers.busy
    process.is_stopped = True
    await local_workers.advance(stall_ms)
    assert bob.table["clock_held"]
    assert process.ended.is_set() == (stall_ms > 10_000)
    process.go_on()
    assert await move_and_read_clock(local_server, ann, bob) == BANK_MS - 2000


async def test_a_move_typed_during_a_stall_is_played(local_server, local_workers, game):
    ann, bob = game
    [process] = local_workers.busy
    process.is_stopped = True
    await local_workers.advance(2000)
    ann.send("c3\r")
    await local_workers.advance(2000)
    process.go_on()
    await until(lambda: bob.match["rounds"][0]["steps"] == ["h8", "c3"])
    [room] = local_server.registry.rooms.values()
    await until(lambda: room.deadline_is_running)
    assert room.match.round.clocks.banks == (BANK_MS, BANK_MS - 2000)


async def test_losing_a_watchers_worker_pauses_nothing(local_server, local_workers):
    ann, _bob = local_server.pair(clock_ms=BANK_MS)
    ann.place("h8")
    watcher = local_workers.visit("cy", f"watch {ann.table['code']}")
    await watcher.shown("1. h8")
    [process] = local_workers.busy
    process.kill()
    await until(lambda: b"starting your screen again" in watcher.output)
    assert not any(each["match"]["paused"] for each in ann.messages if each["type"] == "table")


@pytest.mark.parametrize(("waited_ms", "charged_ms"), [(1500, 500), (9000, 0)])
async def test_a_wait_for_the_processor_is_given_back_up_to_the_turns_time(
    local_server, local_workers, game, waited_ms, charged_ms
):
    ann, bob = game
    await report_wait(local_workers, waited_ms)
    assert await move_and_read_clock(local_server, ann, bob) == BANK_MS - charged_ms


async def test_a_wait_during_the_opponents_turn_changes_no_clock(local_server, local_workers, game):
    ann, bob = game
    await move_and_read_clock(local_server, ann, bob)
    await local_workers.advance(3000)
    await report_wait(local_workers, 1500)
    bob.place("d4")
    [room] = local_server.registry.rooms.values()
    assert room.match.round.clocks.banks == (BANK_MS - 3000, BANK_MS - 2000)


async def report_wait(local_workers, milliseconds):
    [process] = local_workers.busy
    [session] = process.host.sessions.values()
    session.share.start_waiting(0)
    session.share.stop_waiting(milliseconds / 1000)
    process.write(frames.encode(frames.Ping()))
    for _pass in range(3):
        await asyncio.sleep(0)
