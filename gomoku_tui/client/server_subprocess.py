"""The `gomoku serve` that an app starts when its player hosts a game."""

import asyncio
import os
import sys
from pathlib import Path
from typing import Final

from gomoku_tui.play.lobby import NetworkError, NetworkErrorKind
from gomoku_tui.storage import paths

# `python -m` imports from its working folder, so it must not run in the user's.
_WORKING_FOLDER: Final = Path(__file__).parents[2]
_NO_IDLE_LIMIT: Final = 10**7


class ServerSubprocess:
    def __init__(self) -> None:
        self._process: asyncio.subprocess.Process | None = None
        self._host = ""
        self._port = 0

    @property
    def is_started(self) -> bool:
        return self._process is not None

    async def listen_on(self, host: str, port: int) -> int:
        """Start it, unless it listens there already. Returns the port. Raises `NetworkError`.

        Port 0 stands for the first free one from the default.
        """
        is_running = self._process and self._process.returncode is None
        is_as_wanted = host == self._host and port in (0, self._port)
        if not is_running or not is_as_wanted:
            await self.stop()
            self._process = await _start(host, port)
            self._port = await _read_port(self._process)
            self._host = host
        return self._port

    async def stop(self) -> None:
        """The server ends when its input does, so it cannot outlive even a killed app."""
        process = self._process
        self._process = None
        if process and process.stdin:
            process.stdin.close()
            await process.communicate()


async def _start(host: str, port: int) -> asyncio.subprocess.Process:
    command = [sys.executable, "-m", "gomoku_tui", "serve", "--for-app"]
    command += ["--port", str(port)] if port else ["--next-free-port"]
    command += ["--host", host, "--idle-seconds", str(_NO_IDLE_LIMIT)]
    return await asyncio.create_subprocess_exec(
        *command,
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
        cwd=_WORKING_FOLDER,
        env={**os.environ, "GOMOKU_HOME": str(paths.data_folder().absolute())},
        start_new_session=True,  # After a hang-up, the app must be able to end before the server.
    )


async def _read_port(process: asyncio.subprocess.Process) -> int:
    """The server prints its port, or exits with the reason on its last line."""
    assert process.stdout
    text = ""
    async for line in process.stdout:
        text = line.decode(errors="replace").strip()
        if text.isdecimal():
            return int(text)
    raise NetworkError(NetworkErrorKind.NOT_HOSTED, text.removeprefix("gomoku: "))
