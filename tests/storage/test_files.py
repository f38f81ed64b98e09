import os
import subprocess
import sys
from pathlib import Path

import pytest

from gomoku_tui.formats.errors import FormatError
from gomoku_tui.storage.files import Files
from tests.storage.helpers import store


@pytest.mark.parametrize("text", ["'/My Games/a (1).sgf' ", r"/My\ Games/a\ \(1\).sgf "])
def test_a_dropped_path_loses_its_quoting(text):
    assert Files().path(text) == Path("/My Games/a (1).sgf")


def test_a_pipe_can_be_written_by_its_name():
    reader, writer = os.pipe()
    with os.fdopen(reader, "rb", buffering=0) as pipe, os.fdopen(writer, "wb"):
        Files().write(Path(f"/dev/fd/{writer}"), [b"h8"], overwrite=False)
        assert pipe.read(9) == b"h8"


def test_a_file_may_have_the_longest_name(home):
    path = home / ("x" * 255)
    Files().write(path, [b"h8"], overwrite=False)
    assert path.read_bytes() == b"h8"


def test_choosing_the_database_as_a_game_file_keeps_its_log_safe(home, history):
    store(history, "h8")
    (home / "link.sgf").symlink_to("games.db")
    for name in ("games.db", "games.db-shm", "link.sgf"):
        with pytest.raises(FormatError):
            Files().read(home / name)
    # The last connection to close deletes the log. It knows of others only by their locks.
    visit = "import sqlite3; db = sqlite3.connect('games.db'); db.execute('ANALYZE'); db.close()"
    subprocess.run([sys.executable, "-c", visit], cwd=home, check=True)
    assert (home / "games.db-wal").exists()
