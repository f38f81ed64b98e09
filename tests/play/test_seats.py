"""What holds for any seat: at a table in this process, and across SSH."""

import pytest

from gomoku_tui import Refusal, Rule, Termination
from gomoku_tui.core.actions import Answer, Change, Command
from gomoku_tui.core.clock import TimeControl
from gomoku_tui.core.opening import Opening
from gomoku_tui.core.refusal import Reason
from tests.helpers import BLACK_WINS, action_for, new_match, play, setup, until


class SeatPair(list):
    @property
    def match(self):
        return self[0].latest.match

    async def act(self, seat, action):
        update = await self[seat].submit(action)
        other = self[1 - seat]
        await until(lambda: other.latest.match.version == update.match.version)

    async def play(self, words):
        for word in words.split():
            await self.act(self.match.round.to_act, action_for(self.match, word))


@pytest.fixture(params=["local", "remote"])
def sit(request, local_games, local_server):
    async def seats(**terms):
        if request.param == "local":
            return SeatPair(local_games.start(setup(networked=True, **terms)).seats)
        await local_server.listen()
        ann_lobby = await local_server.lobby("Ann")
        bob_lobby = await local_server.lobby("Bob")
        first = await ann_lobby.create(setup(**terms), listed=False)
        second = await bob_lobby.join(first.room.code)
        await until(lambda: not first.room.waiting)
        return SeatPair([first, second])

    return seats


async def test_both_see_the_match_that_the_rules_give(sit):
    terms = {"rule": Rule.RENJU, "opening": Opening.SWAP2}
    words = "h8 h9 i8 place-two a1 a2 white pass"
    seats = await sit(**terms)
    await seats.play(words)
    for seat in seats:
        assert seat.latest.match == play(new_match(networked=True, **terms), words)


async def test_the_stream_carries_each_event(sit):
    seats = await sit()
    await seats.play("h8 h9")
    events = (update.event async for update in seats[1].updates() if update.event)
    assert [(await anext(events)).seat for _move in range(2)] == [0, 1]


async def test_a_refusal_has_its_reason_point_and_stones(sit):
    seats = await sit(rule=Rule.RENJU)
    await seats.play("h8 a1 h9 a3 g10 a5 f10 a7")
    with pytest.raises(Refusal, match="h10: double three") as raised:
        await seats.play("h10")
    assert sorted(map(str, raised.value.stones)) == ["f10", "g10", "h10", "h8", "h9"]
    with pytest.raises(Refusal, match="not your turn"):
        await seats[1].submit(action_for(seats.match, "b2"))


async def test_a_move_sent_twice_is_played_once(sit):
    seats = await sit()
    move = action_for(seats.match, "h8")
    await seats.act(0, move)
    with pytest.raises(Refusal) as raised:
        await seats[0].submit(move)
    assert (raised.value.reason, len(seats.match.round.steps)) == (Reason.STALE, 1)


async def test_an_undo_is_a_request(sit):
    seats = await sit()
    await seats.play("h8 h9")
    await seats.act(0, Command.UNDO)
    assert len(seats.match.round.steps) == 2
    await seats.act(1, Answer(seats.match.offer.id, True))
    assert (seats[0].latest.event.change, seats.match.round.steps) == (Change.UNDONE, ())


async def test_a_rematch_needs_both_and_swaps_the_start(sit):
    seats = await sit(wins=1)
    await seats.play(BLACK_WINS)
    await seats.act(1, Command.REMATCH)
    assert seats.match.winner == 0
    await seats.act(0, Command.REMATCH)
    assert (seats.match.scores, seats.match.round.to_act, seats.match.number) == ((0, 0), 1, 2)


async def test_the_clock_runs_and_runs_out(sit, fake_time):
    seats = await sit(time=TimeControl(5000))
    await seats.play("h8")
    fake_time.advance(2000)
    assert seats[1].latest.match.at(seats[1].now()).time_left == 3000
    fake_time.advance(3000)
    await until(lambda: seats.match.round.outcome)
    assert seats.match.round.outcome.termination is Termination.TIMEOUT
