"""Release 1.0, as `make compat` installs it, and a server of either version."""

import re
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from tools.pty_session import PtySession

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "tests/data/v1"
ENVIRONMENT = ROOT / ".compat/v1"
SOURCE = ENVIRONMENT / "source"

# -I keeps PYTHONPATH and the working folder, and so today's code, off the import path.
OLD_PYTHON = [str(ENVIRONMENT / "bin/python"), "-I"]
# The engine's process inherits the environment, but not that flag.
OLD_GOMOKU = ["env", "-u", "PYTHONPATH", *OLD_PYTHON, "-m", "gomoku_tui"]

TIMEOUT_SECONDS = 120


def output_of(command: Sequence[str], home: Path) -> str:
    variables = [f"GOMOKU_HOME={home}", "TZ=UTC", "LANGUAGE=en"]
    return subprocess.check_output(["env", *variables, *command], timeout=TIMEOUT_SECONDS).decode()


def wait_for_pattern(session: PtySession, pattern: str) -> str:
    """Returns what the pattern's first group matches on the screen."""
    session.wait_until(lambda: bool(re.search(pattern, session.text)))
    found: list[str] = re.findall(pattern, session.text)
    return found[0]


@contextmanager
def serving(gomoku: Sequence[str], home: Path, port: int = 0) -> Iterator[int]:
    """Gives the port of a server on loopback, and kills the server afterwards."""
    home.mkdir(exist_ok=True)
    flags = ["--lang", "en", "--port", str(port), "--max-message-rate", "10000"]
    with PtySession([*gomoku, "serve", *flags], home) as server:
        yield int(wait_for_pattern(server, r"(?s)Listening on \S+:(\d+).*gomoku join"))
        server.read_until_quiet(0)
        assert b"Traceback" not in server.output, server.output.decode()
