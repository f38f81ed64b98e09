import asyncio
import shlex
import sys
from dataclasses import dataclass
from pathlib import Path

from gomoku_tui import Point, Position, Rule
from gomoku_tui.core.actions import Choose, Command, Declare, Pick, Place, Propose
from gomoku_tui.core.decision import Choice, Declaration, Proposals, parse_decision
from gomoku_tui.core.match import Match
from gomoku_tui.core.opening import Opening
from gomoku_tui.core.plan import PickDue
from gomoku_tui.core.referee import apply
from gomoku_tui.core.setup import Setup
from gomoku_tui.play.time_source import TimeSource
from gomoku_tui.storage.thread import StorageThread

FRAME_SECONDS = 1 / 60
BLACK_WINS = "h8 h9 i8 i9 j8 j9 k8 k9 l8"
WHITE_WINS = "a1 h9 i8 i9 j8 j9 k8 k9 a3 l9"
# Each up to White's sixth stone.
CHAMPIONSHIP_OPENINGS = [
    ("rif", "h8 h9 i9 black g7 propose:i7,j8 j8 k7"),
    ("yamaguchi", "h8 h9 i9 declare:3 white g7 propose:i7,j8,g9 i7 k7"),
    ("soosyrv-8", "h8 h9 i9 black g7 declare:1 white propose:i7 i7 k7"),
    ("taraguchi-10", "h8 black h9 white i9 white g7 black l12 white k7"),
    (
        "taraguchi-10",
        "h8 white h9 black i9 black g7 propose:a1,a2,a3,a4,a5,a6,a7,a8,a9,j8 j8 k7",
    ),
]


def championship(opening, **terms):
    return {"opening": Opening(opening), "rule": Rule.RENJU, **terms}


def setup(**terms):
    return Setup(terms.pop("names", ("Ann", "Bob")), **terms)


def new_match(**terms):
    return Match.new(setup(**terms))


def action_for(match, word):
    if word == "next":
        return Command.NEXT_ROUND
    match parse_decision(word):
        case Choice() as choice:
            return Choose(choice, match.turn)
        case Declaration(count):
            return Declare(count, match.turn)
        case Proposals(points):
            return Propose(points, match.turn)
        case point if isinstance(match.round.due, PickDue):
            return Pick(point, match.turn)
        case move:
            return Place(move, match.turn)


def act(match, action, *, seat=None, after=0):
    seat = match.round.to_act if seat is None else seat
    return apply(match, seat, action, match.time + after)[0]


def play(match, words, *, each=0):
    """Moves, the other steps of an opening and `next`, each after so many milliseconds."""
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


async def until(condition, every=0.002):
    """For what another process or a socket brings about."""
    async with asyncio.timeout(40):
        while not condition():
            await asyncio.sleep(every)
