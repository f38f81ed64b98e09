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
from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.gomocup.process import EngineErrorKind
from gomoku_tui.gomocup.request import Request
from gomoku_tui.play.engine_requests import on_the_clock
from gomoku_tui.play.local_games import LocalGames
from tests.helpers import action_for, fake_engine, new_match, play, setup, until

GENTLE = Computer(2, seed=1)


class Opponent:
    def __init__(self, session):
        self.seat = session.seats[0]
        self.setbacks = []

    @property
    def match(self):
        return self.seat.latest.match

    async def play(self, words):
        for word in words.split():
            await self.seat.submit(action_for(self.match, word))

    async def own_turn(self):
        await until(lambda: self.match.round.to_act == 0 or self.match.round.outcome)


@asynccontextmanager
async def against(local_games, computer, own=None, **terms):
    session = local_games.start(setup(computers=(own, computer), **terms))
    opponent = Opponent(session)
    async with asyncio.TaskGroup() as tasks:
        for player in session.computers:
            tasks.create_task(player.play(opponent.setbacks.append))
        try:
            yield opponent
        finally:
            session.leave()


@pytest.mark.parametrize(("rule", "opening"), list(zip([*Rule, Rule.RENJU], Opening, strict=True)))
async def test_two_computers_finish_a_round(local_games, fake_time, rule, opening):
    async with against(local_games, GENTLE, GENTLE, rule=rule, opening=opening, size=9) as watcher:
        await until(lambda: fake_time.advance(600) or watcher.match.round.outcome)
        assert watcher.match.round.outcome.termination.by_a_move
        assert not watcher.setbacks


async def test_undo_takes_back_the_reply_too_and_cancels_a_search(local_games):
    async with against(local_games, GENTLE) as me:
        await me.play("h8")
        await me.own_turn()
        await me.play("a1")
        await me.seat.submit(Command.UNDO)
        assert len(me.match.round.steps) == 2
        await me.seat.submit(Command.UNDO)
        await me.play("c3")
        await me.own_turn()
        assert len(me.match.round.steps) == 2
        assert max(me.match.round.position.moves[1]) <= 4


@pytest.mark.parametrize(("stones", "takes"), [("h8 a1 i8", "black"), ("a1 h8 o15", "white")])
async def test_it_takes_the_better_colour(local_games, stones, takes):
    async with against(local_games, GENTLE, opening=Opening.SWAP) as me:
        await me.play(stones)
        await until(lambda: me.match.round.colours_settled)
        assert me.match.round.colour_of(1) is Colour(takes)


@pytest.mark.parametrize(("moves", "drawn"), [("h8 a1 i8 a3", True), ("a1 h8 a3 i8", False)])
async def test_it_accepts_a_draw_only_when_worse(local_games, history, moves, drawn):
    history.new_journal().save(play(new_match(computers=(None, GENTLE)), moves))
    session = local_games.resume(1)
    me, task = Opponent(session), asyncio.create_task(session.computers[0].play(pytest.fail))
    await me.seat.submit(Command.OFFER_DRAW)
    await until(lambda: not me.match.offer)
    assert bool(me.match.round.outcome) == drawn
    session.leave()
    await task


async def test_a_killed_engine_is_started_again(local_games):
    async with against(local_games, GENTLE) as me:
        async with local_games.pool.engine() as engine:
            os.kill(engine._process._process.pid, signal.SIGKILL)
        await me.play("h8")
        await me.own_turn()
        assert not me.setbacks


async def test_our_engine_stands_in_for_one_that_cheats(local_games):
    async with against(local_games, Computer(2, command=fake_engine("cheats"))) as me:
        await me.play("h8")
        await me.own_turn()
        assert [(s.error.kind, s.replaced) for s in me.setbacks] == [
            (EngineErrorKind.ILLEGAL_MOVE, True)
        ]


async def test_an_engine_that_cannot_load_does_not_lose_on_time(history, fake_time):
    local_games = LocalGames(history, fake_time, Random(1), EnginePool(1, ("no-such-engine",)))
    async with against(local_games, GENTLE, time=TimeControl(per_move=1000)) as me:
        await me.play("h8")
        await until(lambda: me.setbacks)
        fake_time.advance(60_000)
        assert not me.match.round.outcome


@pytest.mark.parametrize("time", [TimeControl(1000, 30_000), TimeControl(600_000, 0, 1000)])
def test_an_engine_is_given_up_on_before_its_flag_falls(time):
    match = play(new_match(time=time), "h8")
    assert (
        on_the_clock(Request(match.round.position), match).timeout_seconds * 1000 < match.time_left
    )
