import pytest

from gomoku_tui.core.actions import Answer, Command
from gomoku_tui.core.match import MatchEnd, MatchOutcome
from gomoku_tui.play.computer import ComputerPlayer
from tests.helpers import BLACK_WINS, setup, until
from tests.local_server import alternate


def stored_match(local_server):
    [entry] = local_server.history.entries(9)
    return local_server.history.load(entry.id)


def test_nothing_happens_before_the_second_player(local_server):
    ann = local_server.bot("ann")
    ann.ask("create")
    assert ann.table["presence"] == ["here", "vacant"]
    assert ann.match["names"] == ["ann", None]
    assert {ann.place("h8"), ann.do("claim"), ann.do("resume")} == {"not_started"}


@pytest.mark.parametrize("command", ["pause", "resume", "restart_round", "restart_match"])
def test_no_pause_or_restart_against_a_person(local_server, command):
    ann, _bob = local_server.pair(clock_ms=60_000)
    assert ann.do(command) == "not_against_a_person"


def test_a_watcher_sees_all_and_does_nothing(local_server):
    ann, bob = local_server.pair()
    cy = local_server.bot("cy")
    assert cy.ask("join", code=ann.table["code"]) == "table_full"
    cy.ask("watch", code=ann.table["code"])
    ann.place("h8")
    assert cy.match == ann.match
    assert (cy.table["seat"], ann.table["watchers"]) == (None, 1)
    assert cy.place("h9") == "watching"
    assert cy.ask("say", text="i9") == "watching"
    for command in ("resign", "next_round", "claim", "resume"):
        assert cy.do(command) == "watching"
    cy.ask("leave")
    assert bob.place("h9") == "ok"


def test_offers_lapse_and_are_limited(local_server):
    ann, bob = local_server.pair()
    for moves in ("a1 a3", "c1 c3", "e1 e3"):
        assert bob.do("offer_draw") == "ok"
        offer = bob.match["offer"]["id"]
        assert bob.ask("answer", offer=offer, accept=True) == "stale"
        alternate(ann, bob, moves)
        assert ann.ask("answer", offer=offer, accept=True) == "stale"
    assert bob.do("offer_draw") == "asked_too_often"
    assert ann.do("undo") == "ok"
    assert bob.answer(False) == "ok"
    assert ann.do("undo") == "asked_too_often"


def test_an_absent_player_comes_back_or_loses_the_match(local_server, fake_time):
    ann, bob = local_server.pair()
    bob.client_session.end()
    fake_time.advance(59_000)
    assert ann.table["presence"][1] == "away"
    assert ann.do("claim") == "not_away"

    bob = local_server.bot("bob")
    bob.ask("join", code=bob.last("welcome")["table"])
    fake_time.advance(5000)
    assert bob.table["seat"] == 1
    assert ann.do("claim") == "not_away"

    bob.client_session.end()
    fake_time.advance(60_000)
    assert ann.table["presence"][1] == "overdue"
    assert ann.do("claim") == "ok"
    assert ann.match["scores"] == [10, 0]
    assert stored_match(local_server).outcome == MatchOutcome(MatchEnd.ABSENCE, 0)


def test_leaving_resigns_the_round_loses_the_match_and_frees_both(local_server):
    ann, bob = local_server.pair()
    ann.place("h8")
    assert ann.ask("create") == "already_seated"
    ann.ask("leave")
    assert bob.table["presence"][0] == "left"
    assert bob.match["scores"] == [0, 10]
    assert bob.match["outcome"] == {"reason": "left", "winner": 1}
    assert bob.match["winner"] == 1
    assert stored_match(local_server).outcome == MatchOutcome(MatchEnd.LEFT, 1)
    assert bob.do("next_round") == "no_such_table"
    assert bob.ask("create") == "ok"
    assert ann.ask("create") == "ok"


def test_leaving_the_deciding_round_loses_the_match_by_score(local_server):
    ann, bob = local_server.pair(wins=1)
    ann.place("h8")
    ann.ask("leave")
    assert bob.match["outcome"] == {"reason": "score", "winner": 1}
    assert stored_match(local_server).outcome == MatchOutcome(MatchEnd.SCORE, 1)


def test_a_match_is_abandoned_even_as_its_clock_runs_out(local_server, fake_time):
    ann, _bob = local_server.pair(move_ms=1000)
    ann.place("h8")
    fake_time.advance(999)
    fake_time.time += 1  # The timer has not fired yet.
    local_server.registry.close(local_server.registry.find(ann.table["code"]))
    match = stored_match(local_server)
    assert (match.scores, match.outcome.reason) == ((10, 0), MatchEnd.ABANDONED)


async def test_our_client_keeps_the_outcome_of_a_match_left_between_rounds(local_server, history):
    ann, bob = local_server.pair()
    alternate(ann, bob, BLACK_WINS)
    ann.do("next_round")
    bob.do("next_round")
    lobby = await local_server.lobby("ann", keep=history.save_remote_match)
    seat = await lobby.join(lobby.own_table)
    bob.ask("leave")
    await until(lambda: seat.room.closed)
    [entry] = history.entries(9)
    assert history.load(entry.id).outcome == MatchOutcome(MatchEnd.LEFT, 0)


@pytest.mark.parametrize("winner", [None, 0])
async def test_the_match_ends_after_round_30_and_a_rematch_follows(local_server, winner):
    ann_lobby = await local_server.lobby("Ann")
    bob_lobby = await local_server.lobby("Bob")
    ann = await ann_lobby.create(setup(), listed=False)
    bob = await bob_lobby.join(ann.room.code)
    watcher = local_server.bot("cy")
    watcher.ask("watch", code=ann.room.code)

    for _round in range(29):
        await agree_a_draw(ann, bob)
        await ann.submit(Command.NEXT_ROUND)
        await bob.submit(Command.NEXT_ROUND)
    assert watcher.match["outcome"] is None
    if winner is None:
        await agree_a_draw(ann, bob)
    else:
        await bob.submit(Command.RESIGN)

    assert watcher.match["outcome"] == {"reason": "round_limit", "winner": winner}
    assert watcher.match["winner"] == winner
    await until(lambda: ann.latest.match.outcome)
    for seat in (ann, bob):
        assert seat.latest.match.outcome == MatchOutcome(MatchEnd.ROUND_LIMIT, winner)

    await ann.submit(Command.REMATCH)
    await bob.submit(Command.REMATCH)
    await until(lambda: ann.latest.match.number == 2)
    for seat in (ann, bob):
        assert (len(seat.latest.match.rounds), seat.latest.match.outcome) == (1, None)


async def agree_a_draw(offering, accepting):
    update = await offering.submit(Command.OFFER_DRAW)
    await accepting.submit(Answer(update.match.offer.id, accept=True))


async def test_the_computer_plays_at_a_table(local_server):
    ann = local_server.bot("ann")
    ann.ask("create", terms={"computer": 1, "first": 1})
    await until(lambda: ann.match["to_act"] == 0)
    assert ann.match["rounds"][0]["steps"] == ["h8"]
    assert local_server.bot("bob").ask("join", code=ann.table["code"]) == "table_full"


async def test_a_bug_in_the_computer_player_is_logged(local_server, monkeypatch, caplog):
    async def broken(*arguments):
        raise ValueError("a bug")

    monkeypatch.setattr(ComputerPlayer, "play", broken)
    local_server.bot("ann").ask("create", terms={"computer": 1})
    await until(lambda: caplog.text)
    assert "ValueError: a bug" in caplog.text


def test_chat_is_plain_and_short(local_server):
    ann, bob = local_server.pair()
    ann.ask("say", text="\x1b]0;x\x07\x9b2J[b]hi\u202e\n" + "!" * 500)
    assert bob.last("chat")["text"] == "]0;x2J[b]hi ".ljust(200, "!")
