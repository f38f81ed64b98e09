"""A server's workers in the test's own process. The frames are real; the pipes are not."""

import asyncio
from contextvars import Context
from functools import partial

import pyte

from gomoku_tui.cli.visitor import run_visitor_app
from gomoku_tui.server.terminal import Terminal
from gomoku_tui.server.workers.child.host import AppHost
from gomoku_tui.server.workers.pool import WorkerPool
from tests.helpers import FRAME_SECONDS, FakeTime, until

_STEP_MS = 50


class LocalWorkers:
    def __init__(self, server, engines):
        self.processes = []
        self.run_app = partial(run_visitor_app, server.history)
        self.time = FakeTime()  # The pool's own: to it, a jump of the tables' time is no silence.
        self.pool = WorkerPool(server.club, engines, self._new_process, self.time)
        self._server = server
        self._visitors = []

    def visit(self, name, command="", key=None, **environment):
        """An empty key makes a guest."""
        key = f"key of {name}" if key is None else key
        admit = partial(self._server.club.admission.admit, key, name)
        visitor = TerminalVisitor(self.pool, admit, command, {"TERM": "xterm", **environment})
        self._visitors.append(visitor)
        return visitor

    @property
    def busy(self):
        """The live processes that have apps."""
        return [each for each in self.processes if each.host.sessions and not each.ended.is_set()]

    async def advance(self, milliseconds):
        """Both clocks, slowly enough for the running workers to answer each ping."""
        await asyncio.sleep(0)  # What a worker has already written arrives before time moves.
        for _step in range(milliseconds // _STEP_MS):
            self.time.advance(_STEP_MS)
            self._server.time.advance(_STEP_MS)
            for _pass in range(3):
                await asyncio.sleep(0)

    async def close(self):
        for visitor in self._visitors:
            visitor.terminal.end()
            await visitor.status
        await self.pool.close()

    def _new_process(self):
        self.processes.append(FakeProcess(self.run_app, self._server.time))
        return self.processes[-1]


class FakeProcess:
    def __init__(self, run_app, time_source):
        self.host = AppHost(run_app, self._from_worker, time_source)
        self.ended = asyncio.Event()
        self.is_stopped = False
        self._held_input = b""
        self._held_output = b""
        self._loop = asyncio.get_running_loop()

    async def run(self, on_data):
        self._on_data = on_data
        await self.ended.wait()
        await self.host.close()
        return "a fake"

    def write(self, data):
        if self.is_stopped:
            self._held_input += data
        elif not self.ended.is_set():
            self._loop.call_soon(self.host.receive, data, context=Context())

    def go_on(self):
        self.is_stopped = False
        self._from_worker(self._held_output)
        self.write(self._held_input)
        self._held_input = b""
        self._held_output = b""

    def kill(self):
        self.ended.set()

    end_input = kill

    def _from_worker(self, data):
        if self.is_stopped:
            self._held_output += data
        elif not self.ended.is_set():
            self._loop.call_soon(self._on_data, data, context=Context())


class TerminalVisitor:
    def __init__(self, pool, admit, command, environment):
        self.output = b""
        self._screen = pyte.Screen(80, 24)
        self._stream = pyte.ByteStream(self._screen)
        self.terminal = Terminal(command, environment, self._receive)
        self.status = asyncio.create_task(pool.run_app(self.terminal, admit))

    @property
    def text(self):
        return "\n".join(self._screen.display)

    @property
    def last_words(self):
        """What was written after the app had left the screen."""
        return self.output.rpartition(b"\x1b[?1049l")[2].decode()

    def send(self, text):
        self.terminal.receive(text.encode())

    async def shown(self, text):
        await until(lambda: text in self.text, every=FRAME_SECONDS)

    def _receive(self, data):
        self.output += data
        if b"\x1b[?1049l" in data:  # pyte has no alternate screen.
            self._screen.reset()
        self._stream.feed(data)
