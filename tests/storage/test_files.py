import os
from pathlib import Path

import pytest

from gomoku_tui.storage.files import Files


@pytest.mark.parametrize("text", ["'/My Games/a (1).sgf' ", r"/My\ Games/a\ \(1\).sgf "])
def test_a_dropped_path_loses_its_quoting(text):
    assert Files().path(text) == Path("/My Games/a (1).sgf")


def test_a_pipe_can_be_written_by_its_name():
    reader, writer = os.pipe()
    with os.fdopen(reader, "rb", buffering=0) as pipe, os.fdopen(writer, "wb"):
        Files().write(Path(f"/dev/fd/{writer}"), [b"h8"], overwrite=False)
        assert pipe.read(9) == b"h8"
