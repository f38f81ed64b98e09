import asyncio
import os
import signal
from contextlib import asynccontextmanager
from random import Random

import pytest

from gomoku_tui import Colour, Rule
from gomoku_tui.core.actions import Command
from gomoku_tui.core.clock import TimeControl
from gomoku_tui.core.opening import Opening
from gomoku_tui.core.setup import Computer
from gomoku_tui.gomocup.own import OwnEngine
from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.gomocup.process import EngineErrorKind
from gomoku_tui.gomocup.request import Line, Request, SearchResult
from gomoku_tui.play.engine_requests import on_the_clock
from gomoku_tui.play.local_games import LocalGames
from gomoku_tui.play.opening_steps import choose_colour
from gomoku_tui.ui.game.clock_reading import clock_reading
from tests.helpers import action_for, championship, fake_engine, new_match, play, setup, until

LEVEL_2 = Computer(2, seed=1)


class Person:
    def __init__(self, session):
        self.seat = session.seats[0]
        self.failures = []

    @property
    def match(self):
        return self.seat.latest.match

    async def play(self, words):
        for word in words.split():
            await self.seat.submit(action_for(self.match, word))

    async def wait_for_turn(self):
        await until(lambda: self.match.round.to_act == 0 or self.match.round.outcome)


@asynccontextmanager
async def against(local_games, computer, first=None, ponders=False, starter=0, **terms):
    session = local_games.start(setup(computers=(first, computer), first=starter, **terms))
    person = Person(session)
    async with asyncio.TaskGroup() as tasks:
        for player in session.computers:
            tasks.create_task(player.play(person.failures.append, ponders=ponders))
        try:
            yield person
        finally:
            session.close()


@pytest.mark.parametrize(("rule", "opening"), list(zip([*Rule, Rule.RENJU], Opening, strict=False)))
@pytest.mark.sample(rule=[Rule.RENJU])
async def test_two_computers_finish_a_round(local_games, fake_time, rule, opening):
    local_games.pool.longest_ms = 100
    async with against(
        local_games, LEVEL_2, LEVEL_2, rule=rule, opening=opening, size=9
    ) as watcher:

        def advance_and_check():
            fake_time.advance(600)
            return watcher.match.round.outcome

        await until(advance_and_check)
        assert watcher.match.round.outcome.termination.by_a_move
        assert not watcher.failures


@pytest.mark.parametrize("level", [1, 7])
@pytest.mark.parametrize("opening", [each for each in Opening if each.is_championship])
@pytest.mark.sample(level=[7], opening=[Opening("taraguchi-10")])
async def test_it_takes_both_roles_in_an_opening(
    local_games, fake_time, monkeypatch, opening, level
):
    monkeypatch.setattr("gomoku_tui.play.opening_steps._NODES_FOR_EACH_MOVE", 2000)
    local_games.pool.longest_ms = 100
    computer = Computer(level, seed=1)
    async with against(local_games, computer, computer, **championship(opening)) as watcher:

        def advance_and_check():
            fake_time.advance(600)
            return not watcher.match.round.plan

        await until(advance_and_check)
        assert not watcher.failures


async def test_it_picks_the_worse_proposal_and_takes_the_better_colour(local_games):
    async with against(local_games, LEVEL_2, **championship("rif")) as person:
        await person.play("h8 h9 i9")  # A known win for Black.
        await person.wait_for_turn()
        assert person.match.round.colour_of(1) is Colour.BLACK
    async with against(local_games, LEVEL_2, **championship("rif")) as person:
        await person.play("h8 i9 f6")  # A known win for White.
        await person.wait_for_turn()
        await person.play("propose:a1,g6")
        await person.wait_for_turn()
        assert str(person.match.round.position.moves[4]) == "a1"


async def test_undo_takes_back_the_reply_too_and_cancels_a_search(local_games):
    async with against(local_games, LEVEL_2) as me:
        await me.play("h8")
        await me.wait_for_turn()
        await me.play("a1")
        await me.seat.submit(Command.UNDO)
        assert len(me.match.round.steps) == 2
        await me.seat.submit(Command.UNDO)
        await me.play("c3")
        await me.wait_for_turn()
        assert len(me.match.round.steps) == 2
        assert max(me.match.round.position.moves[1]) <= 4


@pytest.mark.parametrize(("stones", "takes"), [("h8 a1 i8", "black"), ("a1 h8 o15", "white")])
async def test_it_takes_the_better_colour(local_games, stones, takes):
    async with against(local_games, LEVEL_2, opening=Opening.SWAP) as me:
        await me.play(stones)
        await until(lambda: me.match.round.colours_settled)
        assert me.match.round.colour_of(1) is Colour(takes)


@pytest.mark.parametrize(("moves", "drawn"), [("h8 a1 i8 a3", True), ("a1 h8 a3 i8", False)])
async def test_it_accepts_a_draw_only_when_worse(local_games, history, moves, drawn):
    history.new_journal().save(play(new_match(computers=(None, LEVEL_2)), moves))
    session = await local_games.resume(1)
    me = Person(session)
    task = asyncio.create_task(session.computers[0].play(pytest.fail))
    await me.seat.submit(Command.OFFER_DRAW)
    await until(lambda: not me.match.offer)
    assert bool(me.match.round.outcome) == drawn
    session.close()
    await task


def steps_of(person):
    return " ".join(str(step.decision) for step in person.match.round.steps)


async def test_another_engine_is_asked_at_each_of_its_steps_in_swap2(local_games):
    other = Computer(command=fake_engine("polite"))
    async with against(local_games, other, opening=Opening.SWAP2, starter=1) as me:
        await me.wait_for_turn()
        await me.play("place-two a1 a2")
        await me.wait_for_turn()
        assert steps_of(me) == "b14 c13 d12 place-two a1 a2 white g9"
    async with against(local_games, other, opening=Opening.SWAP2) as me:
        await me.play("a1 a2 a3")
        await me.wait_for_turn()
        assert steps_of(me) == "a1 a2 a3 place-two e11 f10"


async def test_ours_chooses_for_an_engine_that_knows_no_swap2(local_games):
    other = Computer(command=fake_engine("suggests"))
    async with against(local_games, other, opening=Opening.SWAP2) as me:
        await me.play("a1 h8 o15")
        await me.wait_for_turn()
        assert (steps_of(me), me.failures) == ("a1 h8 o15 white a15", [])


@pytest.mark.parametrize(("score", "choice"), [(-90, "black"), (20, "place-two"), (90, "white")])
async def test_it_uses_each_choice_of_swap2(score, choice):
    async def search(_request):
        return SearchResult("pass", (Line(1, 1, 1, score, 0, ()),))

    match = play(new_match(opening=Opening.SWAP2), "h8 i9 c3")
    assert await choose_colour(search, match.round) == choice


@pytest.mark.parametrize(
    ("level", "ponders", "searches"), [(8, True, 2), (8, False, 1), (7, True, 1)]
)
async def test_only_full_strength_ponders_and_only_if_asked(
    local_games, monkeypatch, level, ponders, searches
):
    stone_counts = []
    think = OwnEngine.think

    def record(engine, request):
        stone_counts.append(len(request.position.stones))
        return think(engine, request)

    monkeypatch.setattr(OwnEngine, "think", record)
    local_games.pool.longest_ms = 50
    async with against(local_games, Computer(level), ponders=ponders) as me:
        await me.play("a1")
        await me.wait_for_turn()
        await until(lambda: len(stone_counts) >= searches)
        await me.play("o15")
        await me.wait_for_turn()
    assert stone_counts.count(2) + stone_counts.count(3) == searches


async def test_a_killed_engine_is_started_again(local_games):
    async with against(local_games, LEVEL_2) as me:
        async with local_games.pool.engine() as engine:
            os.kill(engine._process._process.pid, signal.SIGKILL)
        await me.play("h8")
        await me.wait_for_turn()
        assert not me.failures


async def test_our_engine_replaces_one_that_cheats(local_games):
    async with against(local_games, Computer(2, command=fake_engine("cheats"))) as me:
        await me.play("h8")
        await me.wait_for_turn()
        [failure] = me.failures
        assert failure.error.kind is EngineErrorKind.ILLEGAL_MOVE
        assert failure.replaced


async def test_an_engine_that_cannot_load_does_not_lose_on_time(history, fake_time):
    local_games = LocalGames(history, fake_time, Random(1), EnginePool(1, ("no-such-engine",)))
    async with against(local_games, LEVEL_2, time=TimeControl(per_move=1000)) as me:
        await me.play("h8")
        await until(lambda: me.failures)
        fake_time.advance(60_000)
        assert not me.match.round.outcome


async def test_level_1_does_not_wait_for_engines_that_are_busy(local_games):
    async with local_games.pool.engine(), against(local_games, Computer(1)) as me:
        await me.play("h8")
        await me.wait_for_turn()
        assert len(me.match.round.steps) == 2


async def test_level_8_leaves_the_quick_engine_free_and_waits_off_the_clock(local_games, fake_time):
    async with against(local_games, Computer(8), time=TimeControl(per_move=1000)) as me:
        async with local_games.pool.engine():
            await me.play("h8")
            async with against(local_games, Computer(1)) as other:
                await other.play("h8")
                await other.wait_for_turn()
            fake_time.advance(60_000)
            assert (len(me.match.round.steps), me.match.round.outcome) == (1, None)
        await me.wait_for_turn()
        assert len(me.match.round.steps) == 2


@pytest.mark.new_engine
async def test_the_clock_stands_still_while_the_engine_starts(local_games, fake_time):
    async with against(local_games, LEVEL_2, time=TimeControl(60_000)) as me:
        await me.play("h8")
        await until(lambda: local_games.pool._launch_task and me.seat._table._clock_holds)
        readings = set()

        def read_clock_until_the_reply():
            readings.add(clock_reading(me.match.at(me.seat.now()), 1).text)
            if not local_games.pool._engines:
                fake_time.advance(100)
            return len(me.match.round.steps) == 2

        await until(read_clock_until_the_reply)
        assert fake_time.now() > 1000
        assert readings == {"1:00"}


@pytest.mark.parametrize("time", [TimeControl(1000, 30_000), TimeControl(600_000, 0, 1000)])
def test_an_engine_times_out_before_its_clock_does(time):
    match = play(new_match(time=time), "h8")
    assert (
        on_the_clock(Request(match.round.position), match).timeout_seconds * 1000 < match.time_left
    )
