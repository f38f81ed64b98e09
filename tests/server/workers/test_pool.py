"""Terminals and their workers, on fake time and with fake processes."""

import pytest

from gomoku_tui.server.limits import Limits
from tests.helpers import until


async def lose_worker(local_workers, visitor):
    """Kills the only busy worker, and waits until the visitor's app has started again."""
    [process] = local_workers.busy
    visitor.output = b""
    process.kill()
    await until(lambda: visitor.status.done() or b"\x1b[?1049h" in visitor.output)


async def test_terminals_are_spread_over_the_workers(local_server, local_workers):
    local_server.club.limits = Limits(workers=2)
    for name in ("ann", "bob", "cy", "dee"):
        await local_workers.visit(name).shown("Lobby")
    assert [len(process.host.sessions) for process in local_workers.processes] == [2, 2]


async def test_a_new_terminal_avoids_a_stalled_worker(local_server, local_workers):
    local_server.club.limits = Limits(workers=2)
    await local_workers.visit("ann").shown("Lobby")
    await local_workers.visit("bob").shown("Lobby")
    local_workers.processes[0].is_stopped = True
    await local_workers.advance(2000)
    await local_workers.visit("cy").shown("Lobby")
    assert len(local_workers.processes[1].host.sessions) == 2


async def test_a_guest_keeps_the_seat_when_the_worker_dies(local_server, local_workers):
    bob = local_server.bot("bob")
    bob.ask("create", terms={}, listed=False)
    ann = local_workers.visit("ann", f"join {bob.table['code']}", key="")
    await ann.shown("to move")
    bob.place("h8")
    await ann.shown("1. h8")
    await lose_worker(local_workers, ann)
    await ann.shown("1. h8")
    ann.send("c3\r")
    await until(lambda: bob.match["rounds"][0]["steps"] == ["h8", "c3"])


async def test_a_watcher_returns_to_the_same_game(local_server, local_workers):
    ann, _bob = local_server.pair()
    watcher = local_workers.visit("cy", f"watch {ann.table['code']}")
    await watcher.shown("to move")
    await lose_worker(local_workers, watcher)
    ann.place("h8")
    await watcher.shown("1. h8")
    assert ann.table["watchers"] == 1


async def test_a_new_table_is_not_opened_twice(local_server, local_workers):
    ann = local_workers.visit("ann", "new")
    await ann.shown("Waiting for an opponent")
    [code] = local_server.registry.rooms
    await lose_worker(local_workers, ann)
    await ann.shown("Waiting for an opponent")
    assert list(local_server.registry.rooms) == [code]


async def test_a_game_against_the_computer_goes_on_in_another_worker(local_workers):
    ann = local_workers.visit("ann")
    await ann.shown("Lobby")
    ann.send("\x1b")
    await ann.shown("Play now")
    ann.send("p")
    await ann.shown("to move")
    ann.send("h8\r")
    await ann.shown("2. ")
    await lose_worker(local_workers, ann)
    await ann.shown("1. h8")
    ann.send("a1\r")
    await ann.shown("4. ")


async def test_a_visitors_game_does_not_wait_for_busy_engines(local_workers, pool):
    async with pool.engine():
        ann = local_workers.visit("ann")
        await ann.shown("Lobby")
        ann.send("\x1b")
        await ann.shown("Play now")
        ann.send("p")
        await ann.shown("to move")
        ann.send("h8\r")
        await ann.shown("2. ")


async def test_a_silent_worker_is_replaced_after_ten_seconds(local_workers):
    ann = local_workers.visit("ann")
    await ann.shown("Lobby")
    [process] = local_workers.busy
    await local_workers.advance(20_000)
    process.is_stopped = True
    await local_workers.advance(9000)
    assert not process.ended.is_set()
    await local_workers.advance(2000)
    assert process.ended.is_set()
    await until(lambda: local_workers.busy)
    await ann.shown("Lobby")


async def test_a_visit_ends_after_losing_three_workers_in_a_minute(local_workers):
    ann = local_workers.visit("ann")
    for _loss in range(3):
        await ann.shown("Lobby")
        await lose_worker(local_workers, ann)
    assert await ann.status == 1
    assert "Something went wrong" in ann.last_words


async def test_a_failing_app_leaves_its_neighbour_alone(local_server, local_workers, caplog):
    local_server.club.limits = Limits(workers=1)
    run_app = local_workers.run_app

    async def fail_for_bob(session):
        if session.start.visitor_id == "key of bob":
            raise RuntimeError("A fault")
        return await run_app(session)

    local_workers.run_app = fail_for_bob
    ann = local_workers.visit("ann")
    await ann.shown("Lobby")
    bob = local_workers.visit("bob")
    assert await bob.status == 1
    assert "Something went wrong" in bob.last_words
    assert "A fault" in caplog.text
    ann.send("\x1b")
    await ann.shown("Play now")


@pytest.mark.parametrize(
    ("command", "environment", "words"),
    [
        ("ls", {}, "The commands are"),
        ("join", {}, "The commands are"),
        ("", {"TERM": "dumb"}, "TERM"),
    ],
)
async def test_an_unusable_visit_is_told_why(local_workers, command, environment, words):
    visitor = local_workers.visit("ann", command, **environment)
    assert await visitor.status == 2
    assert words in visitor.last_words
