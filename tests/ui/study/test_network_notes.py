"""Comments and variations on a match that was played at a server's table."""

from gomoku_tui.core.actions import Command
from gomoku_tui.storage.visitors import VisitorHistory
from gomoku_tui.ui.routes import ServerLobby
from tests.helpers import setup, until

COMMENT = ";"


async def test_a_comment_on_a_network_game_is_kept_in_the_history(start, local_server, history):
    ann, bob = local_server.pair(wins=1)
    ann.place("h8")
    bob.do("resign")
    lobby = await local_server.lobby("ann", keep=history.save_remote_match)
    async with start(ServerLobby(lobby)) as player:
        await player.shown("Review")
        await player.click("Review")
        await player.send(f"{COMMENT}Too early.\r")
        assert not player.app.screen.unsaved
    [entry] = history.entries(9)
    assert "C[Too early.]" in history.studies.notes(entry.id)[0]


async def test_a_visitors_comment_is_kept_for_that_visitor_alone(local_server, local_workers):
    ann, bob = local_server.pair(wins=1)
    ann.place("h8")
    bob.do("resign")
    anns = VisitorHistory(local_server.history, "key of ann")
    bobs = VisitorHistory(local_server.history, "key of bob")
    [entry] = anns.entries(9)
    visitor = local_workers.visit("ann")
    await visitor.shown("Rematch")
    local_server.time.advance(1000)
    visitor.send("a")
    await visitor.shown("Move 1 of 1")
    visitor.send(f"{COMMENT}Too early.\r")
    await until(lambda: anns.studies.notes(entry.id))
    assert "C[Too early.]" in anns.studies.notes(entry.id)[0]
    assert bobs.studies.notes(entry.id) == {}


async def seats_after_a_match(local_server, keep):
    lobbies = [await local_server.lobby(name, keep=keep) for name in ("Ann", "Bob", "Cy")]
    ann = await lobbies[0].create(setup(wins=1), listed=False)
    bob = await lobbies[1].join(ann.room.code)
    watcher = await lobbies[2].watch(ann.room.code)
    assert ann.match_id is None
    await bob.submit(Command.RESIGN)
    await until(lambda: ann.latest.match.outcome and watcher.latest.match.outcome)
    return ann, bob, watcher


async def test_neither_a_watcher_nor_a_rematch_has_the_id(local_server, history):
    ann, bob, watcher = await seats_after_a_match(local_server, history.save_remote_match)
    assert (ann.match_id, watcher.match_id) == (1, None)
    await bob.submit(Command.REMATCH)
    await ann.submit(Command.REMATCH)
    assert (ann.latest.match.outcome, ann.match_id) == (None, None)


async def test_play_goes_on_while_the_history_cannot_be_written(local_server, history):
    history.thread.is_stalled = True
    ann, _bob, _watcher = await seats_after_a_match(local_server, history.save_remote_match)
    assert (ann.match_id, ann.room.connected) == (None, True)
    history.thread.recover()
    assert history.load(ann.match_id).outcome
