"""Apps that use fake processor time, on a loop with a fake clock."""

import asyncio
from contextvars import Context

import pytest

from gomoku_tui.server.workers.child.fair_loop import CpuShare, FairLoop, current_share

STEP_SECONDS = 0.01


class FakeTimeLoop(FairLoop):
    def __init__(self):
        self.seconds = 1000.0
        super().__init__(processor_time=self.time)
        self._selector.select = self._skip_wait

    def time(self):
        return self.seconds

    def _skip_wait(self, timeout):
        self.seconds += timeout
        return []


class BusyApp:
    def __init__(self, loop, *, is_seated=False, tasks=1):
        self.seconds = 0
        self.share = CpuShare()
        self.share.is_seated = is_seated
        self._loop = loop
        for _task in range(tasks):
            start(loop, self._work(), self.share)

    async def _work(self):
        while True:
            self._loop.seconds += STEP_SECONDS
            self.seconds += STEP_SECONDS
            await asyncio.sleep(0)


def start(loop, coroutine, share):
    context = Context()
    context.run(current_share.set, share)
    return loop.create_task(coroutine, context=context)


@pytest.fixture
def loop():
    with asyncio.Runner(loop_factory=FakeTimeLoop) as runner:
        yield runner.get_loop()


def test_a_busy_app_gets_a_quarter_of_a_core(loop):
    app = BusyApp(loop)
    loop.run_until_complete(asyncio.sleep(100))
    assert 25 <= app.seconds <= 28  # The first two seconds are free.
    assert app.share.is_nearly_spent(loop.time())


def test_many_tasks_earn_an_app_no_more_time(loop):
    greedy = BusyApp(loop, tasks=20)
    modest = BusyApp(loop)
    loop.run_until_complete(asyncio.sleep(2))
    assert greedy.seconds == pytest.approx(modest.seconds, abs=0.05)


def test_a_player_gets_four_times_a_watchers_time(loop):
    player = BusyApp(loop, is_seated=True)
    watcher = BusyApp(loop)
    loop.run_until_complete(asyncio.sleep(2))
    assert player.seconds == pytest.approx(4 * watcher.seconds, rel=0.1)


def test_an_idle_app_answers_a_key_before_twenty_busy_ones(loop):
    for _app in range(20):
        BusyApp(loop)
    share = CpuShare()

    async def lateness():
        due = loop.time() + 5
        share.input_at = due
        await asyncio.sleep(5)
        return loop.time() - due

    assert loop.run_until_complete(start(loop, lateness(), share)) <= 4 * STEP_SECONDS


def test_an_app_with_input_goes_before_those_that_only_tick(loop):
    finished = []

    async def work(name, steps):
        for _step in range(steps):
            loop.seconds += STEP_SECONDS
            await asyncio.sleep(0)
        finished.append(name)

    tasks = [start(loop, work("tick", 1), CpuShare()) for _app in range(10)]
    share = CpuShare()
    share.input_at = loop.time()
    tasks.append(start(loop, work("move", 2), share))
    loop.run_until_complete(asyncio.gather(*tasks))
    assert finished[0] == "move"


@pytest.mark.parametrize(("apps", "waited"), [(1, 0), (10, 9)])
def test_only_the_wait_for_other_apps_is_counted(loop, apps, waited):
    shares = [BusyApp(loop).share for _app in range(apps)]
    loop.run_until_complete(asyncio.sleep(10))
    assert shares[0].take_waited_seconds(loop.time()) == pytest.approx(waited, abs=0.2)
    assert shares[0].take_waited_seconds(loop.time()) == 0
