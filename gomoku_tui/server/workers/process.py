"""A worker's process and its pipes, as the tables' process holds them."""

import asyncio
import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Final, Protocol

# `python -m` imports from its working folder, so it must not run in the user's.
_WORKING_FOLDER: Final = Path(__file__).parents[3]
_NICENESS: Final = 5
_READ_BYTES: Final = 1 << 16


class WorkerProcess(Protocol):
    async def run(self, on_data: Callable[[bytes], None]) -> str:
        """Start it, and pass on its output until it ends. Returns how it ended, for the log."""

    def write(self, data: bytes) -> None:
        """Never waits. The process need not have started."""

    def end_input(self) -> None:
        """It then closes its apps, and ends."""

    def kill(self) -> None: ...


class Subprocess:
    def __init__(self, command: Sequence[str], log_path: Path | None) -> None:
        """Without a `log_path` it shares the server's standard error."""
        self._command = command
        self._log_path = log_path
        self._process: asyncio.subprocess.Process | None = None
        self._unwritten = bytearray()
        self._is_wanted = True

    async def run(self, on_data: Callable[[bytes], None]) -> str:
        try:
            process = await self._start()
        except OSError as error:
            return str(error)
        assert process.stdout
        self._process = process
        self._flush()
        try:
            while self._is_wanted:
                data = await process.stdout.read(_READ_BYTES)
                if not data:
                    break
                on_data(data)
                await asyncio.sleep(0)  # The tables must run even if the output never pauses.
        finally:
            self.kill()
            await process.communicate()
        return f"process {process.pid}, status {process.returncode}"

    def write(self, data: bytes) -> None:
        if self._process and not self._unwritten:
            asyncio.get_running_loop().call_soon(self._flush)
        self._unwritten += data

    def end_input(self) -> None:
        if self._process and self._process.stdin:
            self._flush()
            self._process.stdin.close()
        else:
            self.kill()

    def kill(self) -> None:
        self._is_wanted = False
        has_ended = self._process and self._process.stdout and self._process.stdout.at_eof()
        if self._process and not has_ended:
            with suppress(ProcessLookupError):
                self._process.kill()

    def _flush(self) -> None:
        assert self._process and self._process.stdin
        if not self._process.stdin.is_closing():
            self._process.stdin.write(bytes(self._unwritten))
        self._unwritten.clear()

    async def _start(self) -> asyncio.subprocess.Process:
        creation_flags = 0
        if sys.platform == "win32":
            creation_flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS
            creation_flags |= subprocess.CREATE_NEW_PROCESS_GROUP
        with ExitStack() as files:
            log_file = files.enter_context(self._log_path.open("ab")) if self._log_path else None
            process = await asyncio.create_subprocess_exec(
                *self._command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log_file,
                cwd=_WORKING_FOLDER,
                # Ctrl+C is for the server alone. In a session of its own, Linux would ignore the
                # worker's niceness.
                process_group=0,
                creationflags=creation_flags,
            )
        if sys.platform != "win32":
            niceness = os.getpriority(os.PRIO_PROCESS, 0) + _NICENESS
            with suppress(OSError):  # It has ended already.
                os.setpriority(os.PRIO_PROCESS, process.pid, niceness)
        return process
