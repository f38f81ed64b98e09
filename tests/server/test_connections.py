"""Our SSH server and client, on loopback in this process."""

import asyncio
import json
import socket

import pytest

from gomoku_tui.client.remote_lobby import RemoteLobby
from gomoku_tui.play.lobby import NetworkError, NetworkErrorKind
from gomoku_tui.protocol import keys
from gomoku_tui.protocol.address import Address, reachable_as, socket_error_cause
from gomoku_tui.server.authorized_keys import read_authorized_keys
from tests.helpers import BLACK_WINS, action_for, setup, until

# isort: split
import asyncssh


def connect(local_server, name="eve", **options):
    options = {"client_keys": None, "password": "", **options}
    return asyncssh.connect(
        *local_server.address,
        username=name,
        known_hosts=None,
        agent_path=None,
        config=None,
        **options,
    )


async def welcome(connection):
    result = await connection.run(subsystem="gomoku", input='{"type":"hello","version":1}')
    return json.loads(result.stdout)


async def kind(local_server, name):
    with pytest.raises(NetworkError) as raised:
        await local_server.lobby(name)
    return raised.value


async def test_offering_somebodys_public_key_makes_only_a_guest(local_server):
    await local_server.listen()
    await (await local_server.lobby("ann")).create(setup(), listed=False)
    [pair] = asyncssh.load_keypairs([asyncssh.generate_private_key("ssh-ed25519")])
    pair.public_data = keys.load_or_create_key(local_server.folder / "ann/player_key").public_data
    async with connect(local_server, "ann", client_keys=[pair]) as connection:
        answer = await welcome(connection)
    assert (answer["table"], answer["name"][:4], len(answer["rejoin"])) == ("", "ann#", 10)


async def test_there_is_nothing_but_the_game(local_server):
    await local_server.listen()
    async with connect(local_server) as connection:
        for attempt in (
            connection.start_sftp_client,
            lambda: connection.open_connection(*local_server.address),
            lambda: connection.forward_remote_port("127.0.0.1", 0, *local_server.address),
        ):
            with pytest.raises((asyncssh.Error, asyncssh.ChannelListenError)):
                await attempt()
    async with connect(local_server) as connection:
        assert "needs a terminal" in (await connection.run("id")).stderr


async def test_a_private_server_lets_in_only_its_keys(local_server):
    public = (
        keys.load_or_create_key(local_server.folder / "ann/player_key").export_public_key().decode()
    )
    (path := local_server.folder / "allowed").write_text(f"# 朋友\r\n\r\n  {public}", "utf-16")
    await local_server.listen(authorized_keys=read_authorized_keys(path))
    assert (await local_server.lobby("ann")).name == "ann"
    assert (await kind(local_server, "bob")).kind is NetworkErrorKind.PRIVATE
    with pytest.raises(asyncssh.PermissionDenied):
        await connect(local_server)
    path.write_text(f"{public}ssh-ed25519 AAAA")
    with pytest.raises(NetworkError, match="line 2"):
        read_authorized_keys(path)


async def test_a_changed_host_key_is_refused(local_server):
    server = await local_server.listen()
    (await local_server.lobby("ann")).close()
    await server.stop()
    assert (await kind(local_server, "ann")).detail == "Connection refused"
    (local_server.folder / "host_key").unlink()
    await local_server.listen()
    assert (await kind(local_server, "ann")).kind is NetworkErrorKind.KEY_CHANGED


@pytest.mark.parametrize(
    ("limit", "why"), [("max_connections", "full"), ("max_per_address", "address")]
)
async def test_one_connection_too_many_is_told_why(local_server, limit, why):
    local_server.restart(**{limit: 1})
    server = await local_server.listen()
    first = await local_server.lobby("ann")
    assert why in (await kind(local_server, "bob")).detail
    assert why in (await kind(local_server, "\N{SOFT HYPHEN}")).detail  # SSH makes this name empty.
    with pytest.raises(asyncssh.DisconnectError, match=why):
        await connect(local_server, "")
    first.close()
    await until(lambda: not server.connections)
    assert (await local_server.lobby("bob")).name == "bob"


async def test_a_connection_that_opens_no_session_in_time_is_closed(local_server, fake_time):
    server = await local_server.listen()
    async with connect(local_server):
        fake_time.advance(29_000)
        assert len(server.connections) == 1
        fake_time.advance(1000)
        await until(lambda: not server.connections)


async def test_one_terminal_too_many_is_told_why(local_server):
    local_server.restart(max_terminals=0)
    await local_server.listen()
    async with connect(local_server) as connection:
        result = await connection.run(term_type="xterm")
    assert "no room for another terminal" in result.stderr + result.stdout


async def test_an_idle_visit_ends_and_is_not_taken_up_again(local_server, fake_time):
    await local_server.listen()
    lobby = await local_server.lobby("ann")
    fake_time.advance(1_800_000)
    await until(lambda: lobby.ended_by)
    assert lobby.ended_by.kind is NetworkErrorKind.IDLE


async def test_a_client_that_stops_reading_is_dropped(local_server):
    server = await local_server.listen()
    ann, bob = local_server.pair()
    async with connect(local_server) as connection:
        process = await connection.create_process(subsystem="gomoku", window=1000)
        process.channel.pause_reading()
        process.stdin.write('{"type":"hello","version":1}\n')
        process.stdin.write(json.dumps({"type": "watch", "code": ann.table["code"]}) + "\n")
        await until(lambda: ann.table["watchers"])
        for _remark in range(3000):
            local_server.time.advance(1)
            ann.ask("say", text="😀" * 200)
        await until(lambda: not server.connections)
    assert (bob.table["watchers"], ann.place("h8")) == (0, "ok")


async def test_after_a_drop_the_client_returns_resends_its_move_and_keeps_the_game(
    local_server, history
):
    server = await local_server.listen()
    seat = await (await local_server.lobby("ann", keep=history.save_remote_match)).create(
        setup(), listed=False
    )
    (bob := local_server.bot("bob")).ask("join", code=seat.room.code)
    await until(lambda: not seat.room.waiting)
    for number, move in enumerate(BLACK_WINS.split()):
        if number % 2:
            bob.place(move)
            await until(lambda: seat.latest.match.round.to_act == 0)
            continue
        next(iter(server.connections)).ssh.abort()
        moving = asyncio.create_task(seat.submit(action_for(seat.latest.match, move)))
        await until(lambda: not seat.room.connected)
        await until(lambda moving=moving: local_server.time.advance(20) or moving.done())
        assert moving.result().room.connected
    bob.do("next_round")
    await until(lambda: seat.latest.match.ready)
    assert bob.match["rounds"][0]["steps"] == BLACK_WINS.split()
    assert [(entry.scores, entry.resumable) for entry in history.entries(9)] == [((10, 0), False)]


async def test_leaving_while_cut_off_counts_once_back(local_server):
    server = await local_server.listen()
    seat = await (await local_server.lobby("ann")).create(setup(), listed=False)
    (bob := local_server.bot("bob")).ask("join", code=seat.room.code)
    next(iter(server.connections)).ssh.abort()
    await until(lambda: not seat.room.connected)
    seat.leave()
    await until(lambda: local_server.time.advance(20) or bob.table["presence"][0] == "left")
    assert (await kind(local_server, "😀")).kind is NetworkErrorKind.BAD_NAME


class Liar:
    """A link to a server that says what it is told to."""

    def __init__(self, *messages):
        self.lines = asyncio.Queue()
        hello = {
            "type": "welcome",
            "version": 1,
            "name": "\x1b[2Jme",
            "rejoin": "\x07",
            "table": "",
        }
        for message in (hello, {"type": "from the future"}, *messages):
            self.lines.put_nowait(json.dumps(message).encode())
        self.receive, self.send, self.close = self.lines.get, len, list

    async def __call__(self):
        return self


async def test_the_client_distrusts_the_server(fake_time):
    table = {"code": "')\x1b", "terms": {}, "names": ["\x9b1mA", "B\x1b"], "scores": [0, 0]}
    huge = {**table, "terms": {"size": 10**6}}
    liar = Liar(*({"type": "lobby", "visitors": 1, "tables": [each]} for each in (table, huge)))
    await (lobby := RemoteLobby(liar, fake_time, list)).open()
    table_list = await anext(lobby.table_lists())
    lobby.close()
    assert (lobby.name, lobby.rejoin_code) == ("[2Jme", "")
    assert (table_list.tables[0].code, table_list.tables[0].setup.names) == ("", ("1mA", "B"))


@pytest.mark.parametrize(
    ("text", "address"),
    [
        (" Example.org ", "example.org:2323"),
        ("１０。0.0.1：22", "10.0.0.1:22"),
        ("::1", "[::1]:2323"),
        ("ssh://[::1]:7/", "[::1]:7"),
    ],
)
def test_addresses_as_people_type_them(text, address):
    assert str(Address.parse(text)) == address


@pytest.mark.parametrize("text", ["", "a b", "host:", "host:0", "host:99999"])
def test_a_bad_address(text):
    with pytest.raises(NetworkError):
        Address.parse(text)


def test_a_failed_look_up_is_not_named_by_its_number():
    assert socket_error_cause(socket.gaierror(8, "nodename not known")) == "nodename not known"


def test_the_address_to_show_is_the_local_networks(monkeypatch):
    import ifaddr

    ips = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.1.5"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 8, name)]) for name, ip in ips.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert (reachable_as("0.0.0.0"), reachable_as("127.0.0.1")) == ("192.168.1.5", "127.0.0.1")
