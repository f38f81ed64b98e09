import asyncio
import shlex
import sys
from dataclasses import dataclass
from pathlib import Path

from gomoku_tui import Point, Position
from gomoku_tui.core.actions import Choose, Command, Place
from gomoku_tui.core.decision import Choice
from gomoku_tui.core.match import Match
from gomoku_tui.core.point import parse_move
from gomoku_tui.core.referee import apply
from gomoku_tui.core.setup import Setup
from gomoku_tui.play.time_source import TimeSource
from gomoku_tui.storage.thread import StorageThread

BLACK_WINS = "h8 h9 i8 i9 j8 j9 k8 k9 l8"
WHITE_WINS = "a1 h9 i8 i9 j8 j9 k8 k9 a3 l9"


def setup(**terms):
    return Setup(terms.pop("names", ("Ann", "Bob")), **terms)


def new_match(**terms):
    return Match.new(setup(**terms))


def action_for(match, word):
    if word == "next":
        return Command.NEXT_ROUND
    if word in tuple(Choice):
        return Choose(Choice(word), match.turn)
    return Place(parse_move(word), match.turn)


def act(match, action, *, seat=None, after=0):
    seat = match.round.to_act if seat is None else seat
    return apply(match, seat, action, match.time + after)[0]


def play(match, words, *, each=0):
    """Moves, colour choices and `next`, each after so many milliseconds."""
    for word in words.split():
        match = act(match, action_for(match, word), after=each)
    return match


def undo(match, after=0):
    return act(match, Command.UNDO, seat=match.round.steps[-1].seat, after=after)


def drawn(picture, rule="freestyle", size=15, **options):
    """A position from a drawing whose bottom left is a1, and its points marked `*`."""
    rows = [line.split() for line in picture.strip().splitlines()][::-1]
    black, white, marked = (
        [Point(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == sign]
        for sign in "XO*"
    )
    return Position.from_stones(black, white, rule=rule, size=size, **options), marked


@dataclass
class FakeTimer:
    due: int
    callback: object

    def cancel(self):
        self.callback = None


class FakeTime(TimeSource):
    def __init__(self):
        self.time = 0
        self.timers = []

    def now(self):
        return self.time

    def today(self):
        return 1_767_268_800 + self.time / 1000  # From noon on 2026-01-01.

    def call_later(self, milliseconds, callback):
        self.timers.append(timer := FakeTimer(self.time + milliseconds, callback))
        return timer

    def advance(self, milliseconds):
        end = self.time + milliseconds
        while due := [timer for timer in self.timers if timer.due <= end]:
            self.timers.remove(timer := min(due, key=lambda timer: timer.due))
            self.time = max(self.time, timer.due)
            if timer.callback:
                timer.callback()
        self.time = end


class FakeStorageThread(StorageThread):
    """Runs each job at once, unless the disk is stalled."""

    def __init__(self, path):
        super().__init__(path)
        self.is_stalled = False
        self._waiting = []

    def submit(self, job):
        if self.is_stalled:
            self._waiting.append(job)
        else:
            job()

    def recover(self):
        """End a stall, and retry the writes that failed."""
        self.is_stalled = False
        while self._waiting:
            self._waiting.pop(0)()
        self.on_tick()


def fake_engine(manner):
    return shlex.join([sys.executable, str(Path(__file__).with_name("fake_engine.py")), manner])


async def until(condition):
    """For what another process or a socket brings about."""
    async with asyncio.timeout(40):
        while not condition():
            await asyncio.sleep(0.002)
