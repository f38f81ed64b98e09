from typing import get_args

import msgspec
import pytest

from gomoku_tui.protocol.club_requests import AnyClubRequest
from tests.server.club.helpers import CLUB, RATED, admin_of, fields_for, members


async def test_the_lobby_has_its_people_and_chat(local_server):
    ann, _bob = local_server.pair(features=CLUB)
    (cy,) = members(local_server, "cy")
    old = local_server.bot("old")
    for bot in (cy, old):
        bot.ask("browse")
    await ann.request("lobby_say", text="hi\x1b\x07")
    await local_server.advance(500)
    people = [(each["name"], each["playing"]) for each in cy.news("people")]
    assert people == [("cy", False), ("old", False), ("ann", True), ("bob", True)]
    assert cy.news("chat") == [{"name": "ann", "text": "hi"}]
    assert old.last("news") is None


async def test_an_accepted_challenge_takes_both_to_the_table(local_server):
    ann, bob, eve = members(local_server, "ann bob eve")
    bob.ask("browse")
    code = (await ann.request("challenge", name="BOB", terms=RATED))["code"]
    await local_server.advance(500)
    assert [each["challenger"] for each in bob.news("agenda")["challenges"]] == ["ann"]
    for kind in ("accept", "decline"):
        assert await eve.request(kind, code=code) == "no_such_challenge"
    assert await ann.request("accept", code=code) == "yourself"
    table = (await bob.request("accept", code=code))["code"]
    assert ann.table["code"] == bob.last("seated")["code"] == table
    assert ann.place("h8") == "ok"
    assert await eve.request("challenge", name="bob") == "busy"


async def test_a_challenge_can_be_declined_and_lapses(local_server):
    ann, bob = members(local_server, "ann bob")
    code = (await ann.request("challenge", name="bob"))["code"]
    assert await bob.request("decline", code=code) is None
    assert (await ann.request("agenda"))["challenges"] == []
    code = (await ann.request("challenge", name="bob"))["code"]
    local_server.time.advance(600_000)
    assert await bob.request("accept", code=code) == "no_such_challenge"
    bob.client_session.end()
    assert await ann.request("challenge", name="bob") == "not_here"
    assert await ann.request("challenge", name="nobody") == "no_such_person"


async def test_a_blocked_person_gets_no_game(local_server):
    ann, eve = members(local_server, "ann eve")
    await eve.request("challenge", name="ann")
    await ann.request("block", name="eve")
    assert (await ann.request("agenda"))["challenges"] == []
    assert await eve.request("challenge", name="ann") == "blocked"
    ann.ask("seek", terms=RATED)
    assert eve.ask("join", code=ann.table["code"]) == "blocked"
    eve.ask("seek", terms=RATED)
    assert eve.table["code"] != ann.table["code"]
    await ann.request("unblock", name="eve")
    assert eve.ask("join", code=ann.table["code"]) == "ok"


async def test_those_who_seek_the_same_terms_are_paired(local_server):
    ann, bob, cy = members(local_server, "ann bob cy")
    ann.ask("seek", terms=RATED)
    bob.ask("seek", terms=RATED | {"increment_ms": 2000})
    cy.ask("seek", terms=RATED)
    assert (cy.match["names"], bob.match["names"]) == (["ann", "cy"], ["bob", None])


@pytest.mark.parametrize("request_type", get_args(AnyClubRequest))
async def test_each_request_has_a_limit_on_its_rate(local_server, request_type):
    local_server.restart(max_message_rate=20)
    kind, fields = request_type.__struct_config__.tag, fields_for(request_type, "x")
    # Each on a new connection, which gives no more requests.
    answers = [await admin_of(local_server).request(kind, **fields) for _attempt in range(45)]
    assert answers[0] not in ("too_fast", "bad_request")
    assert answers[-1] == "too_fast"


@pytest.mark.parametrize(
    ("request_type", "field"),
    [
        (request, field.name)
        for request in get_args(AnyClubRequest)
        for field in msgspec.structs.fields(request)
        if get_args(field.type)[:1] == (str,) or field.type is str
    ],
)
async def test_each_text_has_a_limit_on_its_length(local_server, request_type, field):
    fields = fields_for(request_type, "x") | {field: "x" * 500}
    kind = request_type.__struct_config__.tag
    assert await admin_of(local_server).request(kind, **fields) == "bad_request"
