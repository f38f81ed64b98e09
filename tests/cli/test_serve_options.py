from pathlib import Path

import pytest

from gomoku_tui.cli.common import Parser
from gomoku_tui.cli.serve_options import add_serve_options, given_options


@pytest.fixture
def read(tmp_path):
    def read(content, *flags):
        (tmp_path / "club.toml").write_bytes(content)
        add_serve_options(parser := Parser())
        return given_options(parser.parse_args([f"--config={tmp_path / 'club.toml'}", *flags]))

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_gives_options_and_a_flag_overrules_it(read, tmp_path, encoding):
    text = 'port = 1\r\nmax_tables = 5\r\nadmin-key = ["张.pub", "/b.pub"]\r\n'
    options = read(text.encode(encoding), "--port", "2")
    assert (options["port"], options["max_tables"]) == (2, 5)
    assert options["admin_key"] == [tmp_path / "张.pub", Path("/b.pub")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"prot = 1", "there is no option prot"),
        (b'config = "club.toml"', "there is no option config"),
        (b"port = 70000", "port"),
        (b"\nhost = localhost", "line 2"),
        (b"host = true", "host"),
        (b"[host]\nname = 1", "host"),
    ],
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(read, capsys, content, cause):
    with pytest.raises(SystemExit):
        read(content)
    assert cause in capsys.readouterr().err.split("club.toml: ")[1]
