"""The requests `history` and `recall`."""

import json

import pytest

from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.protocol import features
from gomoku_tui.storage.problems import ProblemKind, StorageError, StorageProblem
from gomoku_tui.storage.visitors import VisitorHistory
from tests.helpers import BLACK_WINS, new_match, play, until
from tests.storage.helpers import store_at_table


def store(local_server, code, owner, **terms):
    match = play(new_match(networked=True, **terms), BLACK_WINS)
    return store_at_table(local_server.history, match, code, (f"key of {owner}", "other")).match_id


async def test_a_visitor_gets_only_their_own_matches_a_page_at_a_time(local_server):
    own = [store(local_server, f"T{number}", "ann") for number in range(51)]
    bobs = store(local_server, "B", "bob")
    history = (await local_server.lobby("ann")).history
    first = await history.page(None)
    second = await history.page(first.end)
    assert [entry.id for entry in first.entries + second.entries] == own[::-1]
    assert (second.end, second.entries[0].scores) == (None, (10, 0))
    match = await history.load(own[0])
    assert " ".join(map(str, match.round.position.moves)) == BLACK_WINS
    with pytest.raises(Refusal):
        await history.load(bobs)


async def test_answers_keep_their_order_and_respect_features(local_server):
    match_id = store(local_server, "A", "ann", assisted=False)
    ann = local_server.bot("ann")
    requests = [{"type": "history"}, {"type": "recall", "match": match_id}, {"type": "leave"}]
    ann.messages.clear()
    for number, request in enumerate(requests):
        ann.client_session.receive(json.dumps({**request, "id": number}).encode() + b"\n")
    await until(lambda: len(ann.messages) == 4)
    answers = [(message["type"], message["id"]) for message in ann.messages]
    assert answers == [("past", 0), ("ok", 0), ("refused", 1), ("refused", 2)]
    assert ann.messages[2]["features"] == ["unassisted"]


async def test_a_failing_database_is_a_refusal(local_server, monkeypatch):
    def fail(*arguments, **options):
        raise StorageError(StorageProblem(ProblemKind.DISK_STALLED, local_server.folder))

    monkeypatch.setattr(VisitorHistory, "entries", fail)
    lobby = await local_server.lobby("ann")
    with pytest.raises(Refusal) as raised:
        await lobby.history.page(None)
    assert raised.value.reason is Reason.SERVER_ERROR


async def test_an_older_server_is_not_asked(local_server, monkeypatch):
    monkeypatch.setattr(features, "ALL", features.NONE)
    assert (await local_server.lobby("ann")).history is None
