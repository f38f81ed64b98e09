"""What a coach says of a move before it is played."""

from dataclasses import dataclass
from typing import Final

from gomoku_tui.core.point import Point
from gomoku_tui.core.position import Position
from gomoku_tui.gomocup.own import OwnEngine
from gomoku_tui.study.blunders import plain_blunder
from gomoku_tui.study.review import Mistake, MistakeKind
from gomoku_tui.study.short_wins import short_win, unstoppable_five
from gomoku_tui.study.tactics import best_line, solve, win_by_threats
from gomoku_tui.study.wins import Motif, Win, fork_made, threats_made

_NODES: Final = 20_000
_LONGEST_WIN: Final = 5  # A beginner learns nothing from allowing a longer one.


@dataclass(frozen=True, slots=True)
class IgnoredThreat:
    win: Win
    stones: tuple[Point, ...]  # Those that make the threat.


@dataclass(frozen=True, slots=True)
class GoodFork:
    motif: Motif


Remark = IgnoredThreat | Mistake | GoodFork


def plain_remark(before: Position, after: Position) -> Remark | None:
    """As far as the rules alone show it."""
    blunder = plain_blunder(before, after)
    if blunder and blunder.allowed and not blunder.missed:
        return IgnoredThreat(blunder.allowed, _threatening_stones(after))
    if blunder:
        return blunder
    finish = unstoppable_five(after)
    return GoodFork(Win.of(before, (after.moves[-1], *finish)).motif) if finish else None


async def engine_remark(engine: OwnEngine, before: Position, after: Position) -> Remark | None:
    fork = fork_made(after)
    if fork and (await solve(engine, after, before.to_move, _NODES)).line:
        return GoodFork(fork)
    allowed = await win_by_threats(engine, after, _NODES)
    if not allowed or allowed.moves > _LONGEST_WIN:
        return None
    best = await best_line(engine, before, _NODES)
    better = before.play(best.moves[0])
    was_lost = best.plies < 0 or await win_by_threats(engine, better, _NODES)
    if was_lost:
        return None
    number = len(after.moves)
    return Mistake(number, MistakeKind.ALLOWED_WIN, (str(best.moves[0]),), allowed=allowed)


def _threatening_stones(position: Position) -> tuple[Point, ...]:
    """Of the side to move, which has a win in one or two."""
    after = position.play(short_win(position)[0])
    stones = [stone for four in threats_made(after, 4) for stone in four.shape.stones]
    line = after.outcome.line if after.outcome else stones
    return tuple(stone for stone in line if stone in position.stones)
