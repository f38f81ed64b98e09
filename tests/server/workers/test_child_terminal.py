"""The input that reaches an app in a worker."""

import asyncio
import time

import pytest

from gomoku_tui.protocol.address import Address
from gomoku_tui.server.workers import frames
from gomoku_tui.server.workers.child.fair_loop import CpuShare
from gomoku_tui.server.workers.child.terminal import RemoteTerminal

SIZE = (80, 24)
START = frames.Start(
    1, "ann", {}, SIZE, (0, 0), frames.DisplayOptions(), frames.Destination(), Address("a"), 1
)


async def read_until_end(terminal, inputs):
    for data in [*inputs, b"end"]:
        terminal.receive(frames.Input(1, data, SIZE, (0, 0)))
    taken = []
    while (data := await terminal.read()) != b"end":
        taken.append(data)
    return taken


@pytest.mark.parametrize(("seconds_used", "keys_read"), [(0, 30), (10, 1)])
async def test_only_a_slowed_app_skips_a_held_key(fake_time, seconds_used, keys_read):
    share = CpuShare()
    share.charge(seconds_used, time.monotonic())
    terminal = RemoteTerminal(START, lambda frame: None, share, fake_time)
    assert await read_until_end(terminal, [b"?"] * 30) == [b"?"] * keys_read


async def test_only_the_latest_waiting_mouse_motion_is_read(fake_time):
    motions = [b"\x1b[<35;%d;5M" % x for x in range(1, 20)]
    click = b"\x1b[<0;19;5M"
    terminal = RemoteTerminal(START, lambda frame: None, CpuShare(), fake_time)
    assert await read_until_end(terminal, [*motions, click]) == [motions[-1], click]


async def test_keys_beyond_the_burst_wait(fake_time):
    terminal = RemoteTerminal(START, lambda frame: None, CpuShare(), fake_time)
    await terminal.pace(200)
    waiting = asyncio.create_task(terminal.pace(100))
    await asyncio.sleep(0)
    assert [timer.due for timer in fake_time.timers] == [1000]
    fake_time.advance(1000)
    await waiting
