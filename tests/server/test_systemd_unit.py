"""The systemd unit in docs/server.md."""

import re
import shlex
import shutil
import subprocess
import sys
from configparser import ConfigParser
from pathlib import Path

import pytest

from gomoku_tui.cli import build_parser

PAGE = (Path(__file__).parents[2] / "docs/server.md").read_text("utf-8")
[UNIT_TEXT] = re.findall(r"```ini\n(.*?)```", PAGE, re.DOTALL)
[ENVIRONMENT] = re.findall(r"python3 -m venv (\S+)", PAGE)


@pytest.fixture
def unit():
    parser = ConfigParser()
    parser.read_string(UNIT_TEXT)
    return parser


def test_it_waits_for_the_network(unit):
    assert unit["Unit"]["Wants"] == unit["Unit"]["After"] == "network-online.target"


def test_it_starts_a_server_from_the_documented_install(unit):
    program, *arguments = shlex.split(unit["Service"]["ExecStart"])
    assert f"{ENVIRONMENT}/bin/pip install ." in PAGE
    assert program == f"{ENVIRONMENT}/bin/gomoku"
    assert build_parser().parse_args(arguments).host == "0.0.0.0"


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
def test_systemd_accepts_it(tmp_path):
    path = tmp_path / "gomoku.service"
    path.write_text(UNIT_TEXT.replace(ENVIRONMENT, sys.prefix))  # The program must exist.
    result = subprocess.run(["systemd-analyze", "verify", path], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert path.name not in result.stderr  # An unknown setting is only a warning.
