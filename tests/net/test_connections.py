"""Our SSH server and client, on loopback in this process."""

import asyncio
import json
import socket

import pytest

from gomoku_tui.net import keys
from gomoku_tui.net.address import Address, cause_of_failure, reachable_as
from gomoku_tui.net.remote_lobby import RemoteLobby
from gomoku_tui.play.lobby import NetworkError, Obstacle
from tests.helpers import BLACK_WINS, action_for, setup, until

# isort: split
import asyncssh


def connect(house, name="eve", **options):
    options = {"client_keys": None, "password": "", **options}
    return asyncssh.connect(
        *house.address, username=name, known_hosts=None, agent_path=None, config=None, **options
    )


async def welcome(connection):
    result = await connection.run(subsystem="gomoku", input='{"type":"hello","version":1}')
    return json.loads(result.stdout)


async def obstacle(house, name):
    with pytest.raises(NetworkError) as raised:
        await house.lobby(name)
    return raised.value


async def test_offering_somebodys_public_key_makes_only_a_guest(house):
    await house.listen()
    await (await house.lobby("ann")).create(setup(), listed=False)
    [pair] = asyncssh.load_keypairs([asyncssh.generate_private_key("ssh-ed25519")])
    pair.public_data = keys.own_key(house.folder / "ann/player_key").public_data
    async with connect(house, "ann", client_keys=[pair]) as connection:
        answer = await welcome(connection)
    assert (answer["table"], answer["name"][:4], len(answer["rejoin"])) == ("", "ann#", 10)


async def test_there_is_nothing_but_the_game(house):
    await house.listen()
    async with connect(house) as connection:
        for attempt in (
            connection.start_sftp_client,
            lambda: connection.open_connection(*house.address),
            lambda: connection.forward_remote_port("127.0.0.1", 0, *house.address),
        ):
            with pytest.raises((asyncssh.Error, asyncssh.ChannelListenError)):
                await attempt()
    async with connect(house) as connection:
        assert "needs a terminal" in (await connection.run("id")).stderr


async def test_a_private_server_lets_in_only_its_keys(house):
    public = keys.own_key(house.folder / "ann/player_key").export_public_key().decode()
    (path := house.folder / "allowed").write_text(f"# 朋友\r\n\r\n  {public}", "utf-16")
    await house.listen(allowed=keys.authorized_keys(path))
    assert (await house.lobby("ann")).name == "ann"
    assert (await obstacle(house, "bob")).obstacle is Obstacle.PRIVATE
    with pytest.raises(asyncssh.PermissionDenied):
        await connect(house)
    path.write_text(f"{public}ssh-ed25519 AAAA")
    with pytest.raises(NetworkError, match="line 2"):
        keys.authorized_keys(path)


async def test_a_changed_host_key_is_refused(house):
    server = await house.listen()
    (await house.lobby("ann")).close()
    await server.stop()
    assert (await obstacle(house, "ann")).detail == "Connection refused"
    (house.folder / "host_key").unlink()
    await house.listen()
    assert (await obstacle(house, "ann")).obstacle is Obstacle.KEY_CHANGED


@pytest.mark.parametrize(
    ("limit", "why"), [("max_connections", "full"), ("max_per_address", "address")]
)
async def test_one_connection_too_many_is_told_why(house, limit, why):
    house.restart(**{limit: 1})
    server = await house.listen()
    first = await house.lobby("ann")
    assert why in (await obstacle(house, "bob")).detail
    assert why in (await obstacle(house, "\N{SOFT HYPHEN}")).detail  # SSH makes this name empty.
    with pytest.raises(asyncssh.DisconnectError, match=why):
        await connect(house, "")
    first.close()
    await until(lambda: not server.connections)
    assert (await house.lobby("bob")).name == "bob"


async def test_a_connection_that_opens_no_session_in_time_is_closed(house, fake_time):
    server = await house.listen()
    async with connect(house):
        fake_time.advance(29_000)
        assert len(server.connections) == 1
        fake_time.advance(1000)
        await until(lambda: not server.connections)


async def test_one_terminal_too_many_is_told_why(house):
    house.restart(max_terminals=0)
    await house.listen()
    async with connect(house) as connection:
        result = await connection.run(term_type="xterm")
    assert "no room for another terminal" in result.stderr + result.stdout


async def test_an_idle_visit_ends_and_is_not_taken_up_again(house, fake_time):
    await house.listen()
    lobby = await house.lobby("ann")
    fake_time.advance(1_800_000)
    await until(lambda: lobby.ended_by)
    assert lobby.ended_by.obstacle is Obstacle.IDLE


async def test_a_client_that_stops_reading_is_dropped(house):
    server = await house.listen()
    ann, bob = house.pair()
    async with connect(house) as connection:
        process = await connection.create_process(subsystem="gomoku", window=1000)
        process.channel.pause_reading()
        process.stdin.write('{"type":"hello","version":1}\n')
        process.stdin.write(json.dumps({"type": "watch", "code": ann.table["code"]}) + "\n")
        await until(lambda: ann.table["watchers"])
        for _remark in range(3000):
            house.time.advance(1)
            ann.ask("say", text="😀" * 200)
        await until(lambda: not server.connections)
    assert (bob.table["watchers"], ann.place("h8")) == (0, "ok")


async def test_after_a_drop_the_client_returns_resends_its_move_and_keeps_the_game(house, history):
    server = await house.listen()
    seat = await (await house.lobby("ann", keep=history.keep)).create(setup(), listed=False)
    (bob := house.bot("bob")).ask("join", code=seat.company.code)
    await until(lambda: not seat.company.waiting)
    for number, move in enumerate(BLACK_WINS.split()):
        if number % 2:
            bob.place(move)
            await until(lambda: seat.latest.match.round.to_act == 0)
            continue
        next(iter(server.connections)).ssh.abort()
        moving = asyncio.create_task(seat.submit(action_for(seat.latest.match, move)))
        await until(lambda: not seat.company.connected)
        await until(lambda moving=moving: house.time.advance(20) or moving.done())
        assert moving.result().company.connected
    bob.do("next_round")
    await until(lambda: seat.latest.match.ready)
    assert bob.match["rounds"][0]["steps"] == BLACK_WINS.split()
    assert [(entry.scores, entry.resumable) for entry in history.entries(9)] == [((10, 0), False)]


async def test_leaving_while_cut_off_counts_once_back(house):
    server = await house.listen()
    seat = await (await house.lobby("ann")).create(setup(), listed=False)
    (bob := house.bot("bob")).ask("join", code=seat.company.code)
    next(iter(server.connections)).ssh.abort()
    await until(lambda: not seat.company.connected)
    seat.leave()
    await until(lambda: house.time.advance(20) or bob.table["presence"][0] == "left")
    assert (await obstacle(house, "😀")).obstacle is Obstacle.BAD_NAME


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
    [directory] = [each async for each in lobby.directories()]
    assert (lobby.name, lobby.rejoin_code) == ("[2Jme", "")
    assert (directory.tables[0].code, directory.tables[0].setup.names) == ("", ("1mA", "B"))
    assert lobby.ended_by.obstacle is Obstacle.NONSENSE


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
    assert cause_of_failure(socket.gaierror(8, "nodename not known")) == "nodename not known"


def test_the_address_to_show_is_the_local_networks(monkeypatch):
    import ifaddr

    ips = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.1.5"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 8, name)]) for name, ip in ips.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert (reachable_as("0.0.0.0"), reachable_as("127.0.0.1")) == ("192.168.1.5", "127.0.0.1")
