"""Runs `gomoku serve` on a free loopback port, and gives the `ssh` command that reaches it."""

import os
import re
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from tools.pty_session import GOMOKU


class ServerProcess:
    def __init__(self, home: Path, *flags: str) -> None:
        self.home = home
        self.port = 0
        self._flags = flags
        self.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.kill()
        self.process.communicate()

    def start(self) -> None:
        """A restart uses the same port."""
        with (self.home / "serve.log").open("a") as log:
            self.process = subprocess.Popen(
                [*GOMOKU, "serve", "--lang", "en", "--port", str(self.port), *self._flags],
                env={**os.environ, "GOMOKU_HOME": str(self.home)},
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        assert self.process.stdout
        first_line = self.process.stdout.readline()  # Listening on HOST:PORT
        self.port = int(first_line.split(":")[-1])

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    @property
    def log(self) -> str:
        return (self.home / "serve.log").read_text()

    @property
    def children(self) -> list[int]:
        """The ids of its workers and engines."""
        return _family_of(self.process.pid)[1:]

    @property
    def megabytes(self) -> float:
        """With its workers and engines. Shared memory is counted once."""
        kibibytes = 0
        for pid in _family_of(self.process.pid):
            usage = Path(f"/proc/{pid}/smaps_rollup").read_text()
            kibibytes += sum(map(int, re.findall(r"^Pss:\s+(\d+)", usage, re.MULTILINE)))
        return kibibytes * 1024 / 1e6

    def ssh(self, name: str, *options: str, key: bool = False) -> list[str]:
        """Stock OpenSSH, without the user's own settings and keys."""
        key_file = self.home / f"{name}.key"
        if key and not key_file.exists():
            subprocess.run(
                ["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key_file], check=True
            )
        settings = {
            "UserKnownHostsFile": self.home / "known_hosts",
            "StrictHostKeyChecking": "accept-new",
            "IdentityFile": key_file if key else "none",
            "IdentityAgent": "none",
            "SendEnv": "LANG NO_COLOR",
        }
        flags = [f"-o{option}={value}" for option, value in settings.items()]
        return ["ssh", "-Fnone", *flags, *options, f"-p{self.port}", f"{name}@127.0.0.1"]


@contextmanager
def server_for_load() -> Iterator[ServerProcess]:
    """A new one, which lets all of a benchmark's clients in from one address."""
    with (
        TemporaryDirectory() as home,
        ServerProcess(Path(home), "--max-per-address", "4000") as server,
    ):
        yield server


def _family_of(pid: int) -> list[int]:
    """It and its descendants. Not every kernel lists the children of a process."""
    parent_of: dict[int, int] = {}
    for file in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):  # The process has just ended.
            _state, parent, *_rest = file.read_bytes().rpartition(b")")[2].split()
            parent_of[int(file.parent.name)] = int(parent)
    family = [pid]
    for member in family:
        family.extend(child for child, parent in parent_of.items() if parent == member)
    return family
