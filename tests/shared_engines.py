"""Our engine's processes, kept from test to test, because one takes a second to start."""

import asyncio
import socket
import subprocess
from itertools import count

from gomoku_tui.gomocup.own import COMMAND
from gomoku_tui.gomocup.process import EngineProcess, parent_death_hook

_PATIENCE_SECONDS = 40
_loan_numbers = count()


class SharedEngines:
    """Stands in for the class `EngineProcess`.

    A test is not affected by the last: a request sets every option, and START clears the rest.
    """

    def __init__(self):
        self._engines = []

    async def start(self, command, folder):
        if command != COMMAND:
            return await EngineProcess.start(command, folder)
        engine = next((each for each in self._engines if each.is_idle), None)
        if engine is None:
            engine = _Engine(folder)
            self._engines.append(engine)
        loan = _Loan(engine)
        try:
            await loan.open()
        except BaseException:
            await loan.close()
            raise
        return loan

    def close(self):
        for engine in self._engines:
            engine.process.kill()
            engine.process.wait()
            engine.socket.close()


class _Engine:
    """Talks over a socket, which unlike asyncio's pipes can pass to another event loop."""

    def __init__(self, folder):
        self.is_lent = False
        self.socket, engines_end = socket.socketpair()
        with engines_end:
            self.process = subprocess.Popen(
                COMMAND,
                stdin=engines_end,
                stdout=engines_end,
                stderr=engines_end,
                cwd=folder,
                preexec_fn=parent_death_hook(),
            )

    @property
    def is_idle(self):
        return not self.is_lent and self.process.poll() is None


class _Loan(EngineProcess):
    def __init__(self, engine):
        engine.is_lent = True
        self._engine = engine
        self._process = engine.process
        self._stdin = None
        self._buffer = b""

    async def open(self):
        """Skips what the engine still had to say to the last borrower."""
        self._stdout, self._stdin = await asyncio.open_connection(sock=self._engine.socket.dup())
        marker = f"loan{next(_loan_numbers)}"
        self.send("YXSTOP", marker)  # The engine quotes a command that it does not know.
        async with asyncio.timeout(_PATIENCE_SECONDS):
            await self._stdout.readuntil(f"'{marker}'\n".encode())

    async def close(self):
        if self._stdin:
            self.send("YXSTOP")
            self._stdin.close()
        self._engine.is_lent = False

    async def _read_line(self):
        try:
            line = await super()._read_line()
        except ConnectionError:  # Where a pipe would just end.
            line = None
        if line is None:
            self._process.wait()  # So that it is not lent again.
        return line
