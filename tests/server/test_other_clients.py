"""A real `gomoku serve`, and SSH clients other than OpenSSH. Each is skipped if it is missing."""

import json
import shutil
import subprocess

import asyncssh
import pytest

from tools.pty_session import PtySession
from tools.server_process import ServerProcess


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("server")) as server:
        yield server


def require(program):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")


def make_key(*command):
    subprocess.run(command, check=True, capture_output=True)


def play_a_move(server, home, command, name, has_key):
    """Against the computer, from the lobby."""
    with PtySession(command, home, environment={"HOME": str(home), "SSH_AUTH_SOCK": ""}) as session:
        session.wait_for(f"You are {name}." if has_key else f"You are {name}, a guest")
        session.send("\x1b")
        session.wait_for("Two players")
        session.send("2\r")
        session.wait_for("to move")
        session.send("\r")
        session.wait_for("1. h8")
    assert "Traceback" not in server.log


@pytest.mark.parametrize("has_key", [True, False])
@pytest.mark.sample(has_key=[True])
def test_dropbear(server, home, has_key):
    require("dbclient")
    name = f"bear{has_key:d}"
    command = ["dbclient", "-y", "-y", "-t", "-p", str(server.port)]
    if has_key:
        make_key("dropbearkey", "-t", "ed25519", "-f", home / "key")
        command += ["-i", home / "key"]
    play_a_move(server, home, [*command, f"{name}@127.0.0.1"], name, has_key)


@pytest.mark.parametrize("has_key", [True, False])
@pytest.mark.sample(has_key=[False])
def test_putty(server, home, has_key):
    require("plink")
    name = f"putty{has_key:d}"
    fingerprint = asyncssh.read_private_key(server.home / "server/host_key").get_fingerprint()
    command = ["plink", "-batch", "-noagent", "-t", "-hostkey", fingerprint, "-P", str(server.port)]
    if has_key:
        make_key("puttygen", "-t", "ed25519", "--new-passphrase", "/dev/null", "-o", home / "key")
        command += ["-i", home / "key"]
    play_a_move(server, home, [*command, f"{name}@127.0.0.1"], name, has_key)


@pytest.mark.parametrize("has_key", [True, False])
def test_paramiko(server, has_key):
    paramiko = pytest.importorskip("paramiko")
    if has_key:
        login = {"pkey": paramiko.ECDSAKey.generate()}
    else:
        login = {"password": "", "transport_factory": paramiko.ServiceRequestingTransport}
    with paramiko.SSHClient() as client:
        client.set_missing_host_key_policy(paramiko.AutoAddPolicy())
        client.connect(
            "127.0.0.1", server.port, "miko", allow_agent=False, look_for_keys=False, **login
        )
        channel = client.get_transport().open_session()
        channel.settimeout(30)
        channel.invoke_subsystem("gomoku")
        channel.sendall(b'{"type": "hello", "version": 1}\n')
        welcome = json.loads(channel.makefile().readline())
    assert welcome["name"].startswith("miko")
    assert bool(welcome["rejoin"]) != has_key
