"""An engine's process, and the lines that pass to and from it."""

import asyncio
import os
import re
import shlex
import shutil
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path
from subprocess import list2cmdline
from typing import Final, Self

from gomoku_tui.core.text import clean_text

_MESSAGE_PREFIXES: Final = ("MESSAGE", "DEBUG", "INFO", "UNKNOWN")
_MAX_UNKNOWN_LINES: Final = 100  # A banner or a few warnings are tolerated.
_MAX_LINE_BYTES: Final = 1 << 16
_READ_BYTES: Final = 4096
_MAX_DETAIL_LENGTH: Final = 200
_PR_SET_PDEATHSIG: Final = 1
_EXIT_SECONDS: Final = 1
_POSIX: Final = os.name == "posix"


class EngineErrorKind(Enum):
    UNSTARTABLE = auto()
    DIED = auto()
    HUNG = auto()
    INVALID_OUTPUT = auto()
    REFUSED = auto()
    ILLEGAL_MOVE = auto()


class EngineError(Exception):
    def __init__(self, kind: EngineErrorKind, detail: str = "") -> None:
        self.kind = kind
        self.detail = clean_text(detail[:_MAX_DETAIL_LENGTH])
        super().__init__(kind, self.detail)


def split_command(command: str) -> list[str]:
    """As a shell would, though a file's path needs no quotes. Raises `EngineError`."""
    try:
        as_path = Path(command.strip()).expanduser().absolute()
        if shutil.which(as_path):
            return [str(as_path)]
        words = shlex.split(command, posix=_POSIX)  # On Windows, a backslash is no escape.
        if not _POSIX:
            words = [word.strip('"') for word in words]  # In that mode, shlex keeps the quotes.
        program, *arguments = words
        if program.startswith("~"):
            program = str(Path(program).expanduser())
    except (ValueError, RuntimeError):
        raise EngineError(EngineErrorKind.UNSTARTABLE, command) from None
    return [program, *arguments]


def with_absolute_path(command: str) -> str:
    """The command with its program's full path, so that it also runs from another folder."""
    program, *arguments = split_command(command)
    path = Path(shutil.which(program) or program).absolute()
    words = [str(path), *arguments]
    return shlex.join(words) if _POSIX else list2cmdline(words)


def is_runnable(command: str) -> bool:
    try:
        program = split_command(command)[0]
    except EngineError:
        return False
    return shutil.which(program) is not None


class EngineProcess:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdin and process.stdout
        self._process = process
        self._stdin = process.stdin
        self._stdout = process.stdout
        self._buffer = b""

    @classmethod
    async def start(cls, command: Sequence[str], folder: Path | None = None) -> Self:
        try:
            process = await asyncio.create_subprocess_exec(
                *command,
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.STDOUT,
                cwd=folder,
                preexec_fn=parent_death_hook(),
            )
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or str(error)
            raise EngineError(EngineErrorKind.UNSTARTABLE, cause) from error
        return cls(process)

    def send(self, *lines: str) -> None:
        if not self._stdin.is_closing():  # If the engine died, the next read says so.
            text = "".join(f"{line}\r\n" for line in lines)
            self._stdin.write(text.encode())

    async def expect(
        self, pattern: str, seconds: float, on_message: Callable[[str], None] = lambda line: None
    ) -> re.Match[str]:
        """Wait for a line that matches the pattern. `on_message` gets the messages before it."""
        unknown_lines: list[str] = []
        try:
            async with asyncio.timeout(seconds):
                while len(unknown_lines) < _MAX_UNKNOWN_LINES:
                    line = await self._read_line()
                    if line is None:
                        last_output = unknown_lines[-1] if unknown_lines else ""
                        raise EngineError(EngineErrorKind.DIED, last_output)
                    if match := re.fullmatch(pattern, line, re.IGNORECASE):
                        return match
                    if line.upper().startswith("ERROR"):
                        raise EngineError(EngineErrorKind.REFUSED, line[len("ERROR") :])
                    if line.upper().startswith(_MESSAGE_PREFIXES):
                        on_message(line)
                    elif line:
                        unknown_lines.append(line)
        except TimeoutError:
            if not unknown_lines:
                raise EngineError(EngineErrorKind.HUNG) from None
        raise EngineError(EngineErrorKind.INVALID_OUTPUT, unknown_lines[-1])

    async def ask_to_exit(self) -> None:
        """The protocol gives an engine a moment to clean up before it is killed."""
        self.send("END")
        with suppress(TimeoutError):
            await asyncio.wait_for(self._process.wait(), _EXIT_SECONDS)

    async def close(self) -> None:
        with suppress(ProcessLookupError):
            self._process.kill()
        # Process has no close(), and wait() would hang on a pipe that the engine's own child holds.
        self._process._transport.close()  # type: ignore[attr-defined]
        await self._process.wait()

    async def _read_line(self) -> str | None:
        """None at the end of the output. An engine may end its lines with CR, LF or both."""
        while not (end := re.search(rb"[\r\n]", self._buffer)):
            if len(self._buffer) > _MAX_LINE_BYTES:
                raise EngineError(
                    EngineErrorKind.INVALID_OUTPUT, self._buffer.decode(errors="replace")
                )
            await asyncio.sleep(0)  # Other tasks must run even if the output never pauses.
            data = await self._stdout.read(_READ_BYTES)
            if not data:
                return None
            self._buffer += data
        line = self._buffer[: end.start()]
        self._buffer = self._buffer[end.end() :]
        return line.decode(errors="replace").strip()


def parent_death_hook() -> Callable[[], object] | None:
    """Called in a child, it has Linux kill the child when its parent dies."""
    if sys.platform != "linux":
        return None
    import ctypes

    prctl = ctypes.CDLL(None).prctl
    return lambda: prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
