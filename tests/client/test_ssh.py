"""Our client against our SSH server, on loopback in this process."""

import asyncio
import sys

import pytest

from gomoku_tui.play.lobby import NetworkError, NetworkErrorKind
from tests.helpers import BLACK_WINS, action_for, setup, until


async def error_on_connecting(local_server, name):
    with pytest.raises(NetworkError) as raised:
        await local_server.lobby(name)
    return raised.value


async def ann_against_a_bot(local_server, **options):
    lobby = await local_server.lobby("ann", **options)
    seat = await lobby.create(setup(), listed=False)
    bob = local_server.bot("bob")
    bob.ask("join", code=seat.room.code)
    await until(lambda: not seat.room.waiting)
    return seat, bob


def drop_connection(server):
    [connection] = server.connections
    connection.ssh.abort()


async def advance_until(fake_time, condition):
    def advance_and_check():
        fake_time.advance(20)
        return condition()

    await until(advance_and_check)


@pytest.mark.skipif(sys.platform == "win32", reason="Every user has a name there.")
async def test_a_user_without_a_login_name_can_join(local_server, monkeypatch):
    """As in a container that runs under a bare number."""
    await local_server.listen()
    for variable in ("LOGNAME", "USER", "LNAME", "USERNAME"):
        monkeypatch.setenv(variable, "")
    monkeypatch.setattr("pwd.getpwuid", {}.__getitem__)
    assert (await local_server.lobby("ann")).name == "ann"


async def test_a_changed_host_key_is_refused(local_server):
    server = await local_server.listen()
    lobby = await local_server.lobby("ann")
    lobby.close()
    await server.stop()
    error = await error_on_connecting(local_server, "ann")
    assert error.detail == "Connection refused"

    (local_server.folder / "host_key").unlink()
    await local_server.listen()
    error = await error_on_connecting(local_server, "ann")
    assert error.kind is NetworkErrorKind.KEY_CHANGED


async def test_a_name_that_ssh_cannot_carry_is_refused(local_server):
    await local_server.listen()
    error = await error_on_connecting(local_server, "😀")
    assert error.kind is NetworkErrorKind.BAD_NAME


@pytest.mark.parametrize("file", ["player_key", "known_servers"])
async def test_a_damaged_file_is_named(local_server, file):
    await local_server.listen()
    (local_server.folder / "ann").mkdir()
    (local_server.folder / "ann" / file).write_bytes(b"\xff\xff\xff")
    error = await error_on_connecting(local_server, "ann")
    assert error.kind is NetworkErrorKind.FILE
    assert file in error.detail


async def test_after_a_drop_the_client_returns_resends_its_move_and_keeps_the_game(
    local_server, fake_time, history
):
    server = await local_server.listen()
    seat, bob = await ann_against_a_bot(local_server, keep=history.save_remote_match)
    for number, move in enumerate(BLACK_WINS.split()):
        is_bobs_move = number % 2
        if is_bobs_move:
            bob.place(move)
            await until(lambda: seat.latest.match.round.to_act == 0)
        else:
            drop_connection(server)
            submitting = asyncio.create_task(seat.submit(action_for(seat.latest.match, move)))
            await until(lambda: not seat.room.connected)
            await advance_until(fake_time, submitting.done)
            assert submitting.result().room.connected
    bob.do("next_round")
    await until(lambda: seat.latest.match.ready == 1)
    assert bob.match["rounds"][0]["steps"] == BLACK_WINS.split()
    [entry] = history.entries(9)
    assert (entry.scores, entry.resumable) == ((10, 0), False)


async def test_leaving_while_disconnected_takes_effect_on_reconnecting(local_server, fake_time):
    server = await local_server.listen()
    seat, bob = await ann_against_a_bot(local_server)
    drop_connection(server)
    await until(lambda: not seat.room.connected)
    seat.leave()
    await advance_until(fake_time, lambda: "left" in bob.table["presence"])
    assert bob.table["presence"] == ["left", "here"]
