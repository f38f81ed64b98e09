"""Our SSH server, on loopback in this process."""

import asyncio
import json

import asyncssh
import pytest

from gomoku_tui.play.lobby import NetworkError, NetworkErrorKind
from gomoku_tui.protocol.keys import load_or_create_key
from gomoku_tui.server.authorized_keys import AuthorizedKeys
from gomoku_tui.server.terminal import Terminal
from tests.helpers import setup, until

HELLO = '{"type": "hello", "version": 1}\n'


async def test_offering_somebodys_public_key_makes_only_a_guest(local_server):
    await local_server.listen()
    lobby = await local_server.lobby("ann")
    await lobby.create(setup(), listed=False)
    [forged] = asyncssh.load_keypairs([asyncssh.generate_private_key("ssh-ed25519")])
    forged.public_data = load_or_create_key(local_server.folder / "ann/player_key").public_data
    async with local_server.ssh_connection("ann", client_keys=[forged]) as connection:
        result = await connection.run(subsystem="gomoku", input=HELLO)
    welcome = json.loads(result.stdout)
    assert welcome["table"] == ""
    assert welcome["name"].startswith("ann#")
    assert len(welcome["rejoin"]) == 10


async def test_there_is_no_sftp_forwarding_or_shell(local_server):
    await local_server.listen()
    host, port = local_server.address
    async with local_server.ssh_connection() as connection:
        with pytest.raises(asyncssh.Error):
            await connection.start_sftp_client()
        with pytest.raises(asyncssh.Error):
            await connection.open_connection(host, port)
        with pytest.raises(asyncssh.ChannelListenError):
            await connection.forward_remote_port("127.0.0.1", 0, host, port)
    async with local_server.ssh_connection() as connection:
        result = await connection.run("id")
    assert "no command id" in result.stderr


@pytest.mark.parametrize(
    ("command", "status", "message"),
    [
        (None, 1, "needs a terminal"),
        ("JOIN", 1, "needs a terminal"),
        ("--lang zh watch ABCD", 1, "needs a terminal"),
        ("--json ratngs all", 2, "There is no command ratngs."),
        ("tournament lst", 2, "There is no command tournament lst."),
        ("a\x1b[2J" + "a" * 999, 2, "There is no command a[2Jaaa"),
    ],
    ids=lambda value: str(value)[:20],
)
async def test_without_a_terminal_a_mistyped_command_is_named(
    local_server, command, status, message
):
    await local_server.listen()
    async with local_server.ssh_connection() as connection:
        result = await connection.run(command)
    assert result.exit_status == status
    assert message in result.stderr


async def test_a_connection_has_one_session_at_a_time(local_server):
    await local_server.listen()
    async with local_server.ssh_connection() as connection:
        first = await connection.create_process(subsystem="gomoku")
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.run("whoami")
        first.close()
        await first.wait_closed()
        assert "eve" in (await connection.run("whoami")).stdout


async def test_an_app_gets_only_the_variables_that_it_reads(local_server):
    environments = []

    async def run_app(terminal, admit):
        environments.append(terminal.environment)
        return 0

    await local_server.listen(run_app)
    async with local_server.ssh_connection() as connection:
        await connection.run(term_type="xterm", env={"LANG": "C", "NO_COLOR": "1", "EDITOR": "vi"})
    assert environments == [{"LANG": "C", "NO_COLOR": "1", "TERM": "xterm"}]


async def test_a_private_server_lets_in_only_its_keys(local_server):
    key = load_or_create_key(local_server.folder / "ann/player_key")
    path = local_server.folder / "authorized_keys"
    path.write_text(f"# 朋友\r\n\r\n  {key.export_public_key().decode()}", "utf-16")
    await local_server.listen(authorized_keys=AuthorizedKeys(path))
    lobby = await local_server.lobby("ann")
    assert lobby.name == "ann"
    with pytest.raises(NetworkError) as raised:
        await local_server.lobby("bob")
    assert raised.value.kind is NetworkErrorKind.PRIVATE
    with pytest.raises(asyncssh.PermissionDenied):
        await local_server.ssh_connection()


async def test_the_right_key_may_be_the_last_of_many(local_server):
    keys = [asyncssh.generate_private_key("ssh-ed25519") for _key in range(10)]
    path = local_server.folder / "authorized_keys"
    keys[-1].write_public_key(path)
    await local_server.listen(authorized_keys=AuthorizedKeys(path))
    async with local_server.ssh_connection("ann", keys) as connection:
        assert connection.get_extra_info("username") == "ann"


@pytest.mark.parametrize(
    ("limit", "why"), [("max_connections", "full"), ("max_per_address", "address")]
)
async def test_one_connection_too_many_is_told_why(local_server, limit, why):
    local_server.restart(**{limit: 1})
    server = await local_server.listen()
    first = await local_server.lobby("ann")
    for name in ("bob", "\N{SOFT HYPHEN}"):  # SSH makes the second name empty.
        with pytest.raises(NetworkError, match=why):
            await local_server.lobby(name)
    with pytest.raises(asyncssh.DisconnectError, match=why):
        await local_server.ssh_connection("")
    first.close()
    await until(lambda: not server.connections)
    second = await local_server.lobby("bob")
    assert second.name == "bob"


async def test_a_crowd_can_log_in_at_once(local_server):
    """As after a restart. By default asyncssh admits at most 100 who have not logged in."""
    local_server.restart(max_per_address=200)
    await local_server.listen()
    streams = [await asyncio.open_connection(*local_server.address) for _visitor in range(110)]
    greetings = [await reader.readline() for reader, _writer in streams]
    for _reader, writer in streams:
        writer.close()
    assert all(greeting.startswith(b"SSH-2.0") for greeting in greetings)


async def test_a_connection_that_opens_no_session_in_time_is_closed(local_server, fake_time):
    server = await local_server.listen()
    async with local_server.ssh_connection():
        fake_time.advance(29_000)
        assert len(server.connections) == 1
        fake_time.advance(1000)
        await until(lambda: not server.connections)


@pytest.mark.parametrize("sent", [b"", b"SSH-2.0-slow\r\n"])
async def test_a_client_that_never_logs_in_frees_its_place_in_time(local_server, fake_time, sent):
    local_server.restart(login_seconds=7, max_connections=1)
    server = await local_server.listen()
    reader, writer = await asyncio.open_connection(*local_server.address)
    writer.write(sent)
    assert (await reader.readline()).startswith(b"SSH-2.0")
    fake_time.advance(6999)
    with pytest.raises(NetworkError, match="full"):
        await local_server.lobby("ann")
    fake_time.advance(1)
    await until(lambda: not server.connections)
    writer.close()
    assert (await local_server.lobby("ann")).name == "ann"


async def test_the_login_time_does_not_end_a_visit(local_server, fake_time):
    await local_server.listen()
    lobby = await local_server.lobby("ann")
    fake_time.advance(31_000)
    assert (await lobby.create(setup(), listed=False)).room.connected
    assert lobby.ended_by is None


async def test_one_terminal_too_many_is_told_why(local_server):
    local_server.restart(max_terminals=0)
    await local_server.listen()
    async with local_server.ssh_connection() as connection:
        result = await connection.run(term_type="xterm")
    assert "no room for another terminal" in result.stderr + result.stdout


async def test_an_idle_visit_ends_and_the_client_does_not_reconnect(local_server, fake_time):
    await local_server.listen()
    lobby = await local_server.lobby("ann")
    fake_time.advance(1_800_000)
    await until(lambda: lobby.ended_by)
    assert lobby.ended_by.kind is NetworkErrorKind.IDLE


async def test_a_client_that_stops_reading_is_dropped(local_server, fake_time):
    server = await local_server.listen()
    ann, bob = local_server.pair()
    async with local_server.ssh_connection() as connection:
        process = await connection.create_process(subsystem="gomoku", window=1000)
        process.channel.pause_reading()
        process.stdin.write(HELLO)
        process.stdin.write(json.dumps({"type": "watch", "code": ann.table["code"]}) + "\n")
        await until(lambda: ann.table["watchers"])
        for _line in range(3000):
            fake_time.advance(1)
            ann.ask("say", text="😀" * 200)
        await until(lambda: not server.connections)
    assert bob.table["watchers"] == 0
    assert ann.place("h8") == "ok"


async def test_a_bug_in_a_callback_of_asyncssh_is_logged(local_server, monkeypatch, caplog):
    def broken(*arguments):
        raise ValueError("a bug")

    monkeypatch.setattr(Terminal, "resize", broken)
    server = await local_server.listen()
    async with local_server.ssh_connection() as connection:
        await connection.run(term_type="xterm")
    await until(lambda: not server.connections)
    assert "ValueError: a bug" in caplog.text
