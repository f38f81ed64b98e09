"""A private server's file of keys, tried by logging in."""

import asyncssh
import pytest

from gomoku_tui.play.lobby import NetworkError
from gomoku_tui.server.authorized_keys import AuthorizedKeys

ANN = asyncssh.generate_private_key("ssh-ed25519")
BOB = asyncssh.generate_private_key("ssh-ed25519")
HELLO = '{"type": "hello", "version": 1}\n'


def line(key, options=""):
    return f"{options} {key.export_public_key().decode().strip()} 朋友's key\n"


async def listen(local_server, text):
    path = local_server.folder / "authorized_keys"
    path.write_text(text, "utf-8")
    await local_server.listen(authorized_keys=AuthorizedKeys(path))
    return path


async def gets_in(local_server, key):
    try:
        async with local_server.ssh_connection(client_keys=[key]):
            return True
    except asyncssh.PermissionDenied:
        return False


@pytest.mark.parametrize(
    ("options", "admitted"),
    [
        ('expiry-time="20200101"', False),
        ('EXPIRY-TIME="202001011200Z"', False),
        ('expiry-time="29990101"', True),
        ('expiry-time="29990101",expiry-time="20200101"', False),
        ('from="192.0.2.1"', False),
        ('FROM="192.0.2.1"', False),
        ('From="192.0.2.1,127.0.0.0/8"', True),
        ('from="*,!127.0.0.?"', False),
        ('no-port-forwarding,no-X11-forwarding,permitopen="a:1",environment="A=b c"', True),
        ("restrict", True),
    ],
)
async def test_an_option_is_honoured(local_server, caplog, options, admitted):
    await listen(local_server, line(ANN, options))
    assert await gets_in(local_server, ANN) == admitted
    assert "refused" not in caplog.text


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ('command="date"', "command"),
        ("Cert-Authority", "cert-authority"),
        ('principals="ann"', "principals"),
        ("verify-required", "verify-required"),
        ('form="192.0.2.1"', "form"),
        ('expiry-time="2020-01-01"', "expiry-time"),
        ('from="!127.0.0.1/99,*"', "127.0.0.1/99"),
        ("from", "from"),
    ],
)
async def test_a_line_that_cannot_be_honoured_is_refused(local_server, caplog, options, named):
    path = await listen(local_server, line(BOB) + line(ANN, options))
    assert "line 2 is refused" in caplog.text
    assert named in caplog.text
    assert not await gets_in(local_server, ANN)
    assert await gets_in(local_server, BOB)
    path.write_text(line(ANN, options), "utf-8")
    with pytest.raises(NetworkError, match="line 1"):
        AuthorizedKeys(path)


@pytest.mark.parametrize(
    ("options", "has_terminal"),
    [("", True), ("NO-PTY", False), ("restrict", False), ("restrict,pty", True)],
)
async def test_a_key_without_a_terminal_can_speak_the_protocol(local_server, options, has_terminal):
    local_server.restart(max_terminals=0)  # So no app starts.
    await listen(local_server, line(ANN, options))
    async with local_server.ssh_connection(client_keys=[ANN]) as connection:
        assert "welcome" in (await connection.run(subsystem="gomoku", input=HELLO)).stdout
    async with local_server.ssh_connection(client_keys=[ANN]) as connection:
        if has_terminal:
            assert "no room" in (await connection.run(term_type="xterm")).stderr
        else:
            with pytest.raises(asyncssh.ChannelOpenError, match="PTY"):
                await connection.run(term_type="xterm")


async def test_the_file_is_read_again_when_it_changes(local_server, caplog):
    path = await listen(local_server, line(ANN))
    assert not await gets_in(local_server, BOB)
    path.write_text("half a key\n" + line(BOB), "utf-8")
    assert await gets_in(local_server, BOB)
    assert not await gets_in(local_server, ANN)
    assert caplog.text.count("line 1 is refused") == 1


@pytest.mark.parametrize("spoil", [lambda path: path.write_text(""), lambda path: path.unlink()])
async def test_an_emptied_or_missing_file_lets_nobody_in(local_server, spoil):
    path = await listen(local_server, line(ANN))
    spoil(path)
    assert not await gets_in(local_server, ANN)
    with pytest.raises(asyncssh.PermissionDenied):
        await local_server.ssh_connection()
    path.write_text(line(ANN), "utf-8")
    assert await gets_in(local_server, ANN)


@pytest.mark.parametrize(
    ("text", "message"),
    [(line(ANN) + "ssh-ed25519 AAAA", "line 2"), ("# Nobody\n", "no key")],
    ids=["bad line", "empty"],
)
def test_the_server_does_not_start_with_a_bad_file(home, text, message):
    path = home / "authorized_keys"
    path.write_text(text, "utf-8")
    with pytest.raises(NetworkError, match=message):
        AuthorizedKeys(path)
