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

_CHATTER: Final = ("MESSAGE", "DEBUG", "INFO", "UNKNOWN")
_MOST_NONSENSE: Final = 100  # Lines; a banner or a warning is not yet babbling.
_LONGEST_LINE: Final = 1 << 16
_DETAIL_LENGTH: Final = 200
_SET_PARENT_DEATH_SIGNAL: Final = 1
_PARTING_SECONDS: Final = 1
_POSIX: Final = os.name == "posix"


class EngineErrorKind(Enum):
    UNSTARTABLE = auto()
    DIED = auto()
    HUNG = auto()
    BABBLED = auto()
    REFUSED = auto()
    ILLEGAL_MOVE = auto()


class EngineError(Exception):
    def __init__(self, kind: EngineErrorKind, detail: str = "") -> None:
        self.kind = kind
        self.detail = clean_text(detail[:_DETAIL_LENGTH])
        super().__init__(kind, self.detail)


def split_command(command: str) -> list[str]:
    """As a shell would, though a file's path needs no quotes. Raises `EngineError`."""
    try:
        if shutil.which(whole := Path(command.strip()).expanduser().absolute()):
            return [str(whole)]
        # On Windows a backslash is no escape, and shlex then leaves the quotes on.
        words = shlex.split(command, posix=_POSIX)
        program, *arguments = words if _POSIX else (word.strip('"') for word in words)
        if program.startswith("~"):
            program = str(Path(program).expanduser())
    except (ValueError, RuntimeError):
        raise EngineError(EngineErrorKind.UNSTARTABLE, command) from None
    return [program, *arguments]


def with_absolute_path(command: str) -> str:
    """The command with its program's full path, so that it also runs from another folder."""
    program, *arguments = split_command(command)
    words = [str(Path(shutil.which(program) or program).absolute()), *arguments]
    return shlex.join(words) if _POSIX else list2cmdline(words)


def is_runnable(command: str) -> bool:
    try:
        return bool(shutil.which(split_command(command)[0]))
    except EngineError:
        return False


class EngineProcess:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdin and process.stdout
        self._process, self._input, self._output = process, process.stdin, process.stdout
        self._unread = b""

    @classmethod
    async def start(cls, command: Sequence[str], folder: Path | None = None) -> Self:
        try:
            process = await asyncio.create_subprocess_exec(
                *command,
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.STDOUT,
                cwd=folder,
                preexec_fn=_dying_with_us(),
            )
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or str(error)
            raise EngineError(EngineErrorKind.UNSTARTABLE, cause) from error
        return cls(process)

    def send(self, *lines: str) -> None:
        if not self._input.is_closing():  # If the engine died, the next read says so.
            self._input.write("".join(f"{line}\r\n" for line in lines).encode())

    async def answer(
        self, form: str, seconds: float, hear: Callable[[str], None] = lambda line: None
    ) -> re.Match[str]:
        """Wait for a line of this form, and let `hear` have the messages before it."""
        nonsense: list[str] = []
        try:
            async with asyncio.timeout(seconds):
                while len(nonsense) < _MOST_NONSENSE:
                    if (line := await self._next_line()) is None:
                        raise EngineError(EngineErrorKind.DIED, "".join(nonsense[-1:]))
                    if found := re.fullmatch(form, line, re.IGNORECASE):
                        return found
                    if line.upper().startswith("ERROR"):
                        raise EngineError(EngineErrorKind.REFUSED, line[len("ERROR") :])
                    if line.upper().startswith(_CHATTER):
                        hear(line)
                    elif line:
                        nonsense.append(line)
        except TimeoutError:
            if not nonsense:
                raise EngineError(EngineErrorKind.HUNG) from None
        raise EngineError(EngineErrorKind.BABBLED, nonsense[-1])

    async def dismiss(self) -> None:
        """As the protocol has it, an engine gets a moment to tidy up before it is killed."""
        self.send("END")
        with suppress(TimeoutError):
            await asyncio.wait_for(self._process.wait(), _PARTING_SECONDS)

    async def close(self) -> None:
        with suppress(ProcessLookupError):
            self._process.kill()
        # Process has no close(), and wait() would hang on a pipe that the engine's own child holds.
        self._process._transport.close()  # type: ignore[attr-defined]
        await self._process.wait()

    async def _next_line(self) -> str | None:
        """An engine may end its lines with CR, LF or both."""
        while not (end := re.search(rb"[\r\n]", self._unread)):
            if len(self._unread) > _LONGEST_LINE:
                raise EngineError(EngineErrorKind.BABBLED, self._unread.decode(errors="replace"))
            await asyncio.sleep(0)  # A flood must not keep the screen from its turn.
            if not (data := await self._output.read(4096)):
                return None
            self._unread += data
        line, self._unread = self._unread[: end.start()], self._unread[end.end() :]
        return line.decode(errors="replace").strip()


def _dying_with_us() -> Callable[[], object] | None:
    """On Linux, even an engine that ignores the end of its input cannot outlive a killed app."""
    if sys.platform != "linux":
        return None
    import ctypes

    prctl = ctypes.CDLL(None).prctl
    return lambda: prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)
