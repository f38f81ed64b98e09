"""Judges one move of an exercise by its goal alone, so that every right answer is accepted."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Final

from gomoku_tui.core.outcome import Termination
from gomoku_tui.core.point import Move, Point
from gomoku_tui.core.position import Position
from gomoku_tui.gomocup.own import OwnEngine
from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.gomocup.request import Line
from gomoku_tui.learn.exercise import Goal
from gomoku_tui.learn.open_twos import most_open_twos, open_twos_made
from gomoku_tui.study.blunders import plain_blunder
from gomoku_tui.study.review import MistakeKind
from gomoku_tui.study.short_wins import (
    after_pass,
    blocks_of_four,
    obvious_move,
    short_win,
    unstoppable_five,
)
from gomoku_tui.study.tactics import best_line, play_out, solve, win_by_threats, winning_chance
from gomoku_tui.study.wins import Win, threats_made, win_in_two

_PROOF_NODES: Final = 1_000_000
_OPINION_NODES: Final = 150_000
_GOOD_MARGIN: Final = 0.11  # Of winning chances, below the engine's own move.
_GOOD_SCORE_MARGIN: Final = 500  # For a position so bad that the chances can hardly fall.
_EVEN_MARGIN: Final = 0.2  # On either side of even chances.


class Status(Enum):
    GOING = auto()
    SOLVED = auto()
    FAILED = auto()


class Failure(Enum):
    MISSED_WIN = auto()  # In one or two moves.
    LOSES = auto()
    LETS_WIN_GO = auto()  # No forced win can be found any more.
    NO_FOUR = auto()
    NO_THREE = auto()
    NO_TWO = auto()
    FEWER_TWOS = auto()
    WEAK = auto()
    UNEVEN = auto()
    NOT_FORBIDDEN = auto()
    NO_STONE = auto()
    WORSE_COLOUR = auto()


@dataclass(frozen=True, slots=True)
class Verdict:
    status: Status
    line: tuple[Move, ...] = ()  # The opponent's reply, and what is known to follow it.
    failure: Failure | None = None
    win: Win | None = None  # The one that was missed, or allowed.


def position_after(before: Position, goal: Goal, point: Point) -> Position:
    """Raises `Refusal`. A choice of colour places no stone."""
    if goal is Goal.COLOUR:
        return before
    return before.play(point, allow_foul=goal is Goal.FORBIDDEN)


def solved(after: Position) -> Verdict:
    return Verdict(Status.SOLVED, _obvious_reply(after))


async def judge(pool: EnginePool, before: Position, goal: Goal, point: Point) -> Verdict:
    """Raises `EngineError`. The engine is asked only where the rules alone cannot tell."""
    after = position_after(before, goal, point)
    verdict = _judge_by_rules(before, goal, point, after)
    if verdict:
        return verdict
    async with pool.engine() as engine:
        match goal:
            case Goal.WIN:
                return await _judge_attack(engine, after)
            case Goal.DEFEND:
                return await _judge_defence(engine, after)
            case Goal.EVEN:
                return await _judge_balance(engine, after)
            case Goal.COLOUR:
                return await _judge_colour(engine, before, point)
            case _:
                return await _judge_quality(engine, before, after)


def _judge_by_rules(before: Position, goal: Goal, point: Point, after: Position) -> Verdict | None:
    match goal:
        case Goal.COLOUR:
            return None if point in before.stones else _failed(Failure.NO_STONE)
        case Goal.FORBIDDEN:
            is_foul = after.outcome and after.outcome.termination is Termination.FOUL
            return Verdict(Status.SOLVED) if is_foul else _failed(Failure.NOT_FORBIDDEN)
        case Goal.FOUR:
            return solved(after) if threats_made(after, 4) else _failed(Failure.NO_FOUR)
        case Goal.THREE:
            return solved(after) if threats_made(after, 3) else _failed(Failure.NO_THREE)
        case Goal.TWOS:
            return _judge_twos(before, point)
    if after.outcome:
        is_right = after.outcome.winner or goal is not Goal.WIN
        return Verdict(Status.SOLVED) if is_right else _failed(Failure.LETS_WIN_GO)
    blunder = plain_blunder(before, after)
    if blunder and blunder.kind is MistakeKind.MISSED_WIN:
        return Verdict(Status.FAILED, _obvious_reply(after), Failure.MISSED_WIN, blunder.missed)
    allowed = win_in_two(after)
    if allowed and (blunder or goal is not Goal.BLOCK):
        return _loses(allowed)
    finish = unstoppable_five(after)
    if finish:
        return Verdict(Status.GOING, finish)
    return _judge_block(after) if goal is Goal.BLOCK else None


def _judge_twos(before: Position, point: Point) -> Verdict:
    count = open_twos_made(before, point)
    if not count:
        return _failed(Failure.NO_TWO)
    if count < most_open_twos(before):
        return _failed(Failure.FEWER_TWOS)
    return Verdict(Status.SOLVED)


def _judge_block(after: Position) -> Verdict:
    """A four may only put the threat off, and then the exercise goes on."""
    blocks = blocks_of_four(after)
    if blocks and short_win(after_pass(after.play(blocks[0]))):
        return Verdict(Status.GOING, (blocks[0],))
    return solved(after)


async def _judge_attack(engine: OwnEngine, after: Position) -> Verdict:
    proof = await solve(engine, after, after.to_move.other)
    if proof.line:
        return Verdict(Status.GOING, proof.line)
    defence = await best_line(engine, after, _PROOF_NODES, repeatable=True)
    if defence.plies < 0:
        return Verdict(Status.GOING, defence.moves[:1])
    return await _refuted(engine, after, defence, Failure.LETS_WIN_GO)


async def _judge_defence(engine: OwnEngine, after: Position) -> Verdict:
    """A four may only put the attack off, and then the exercise goes on."""
    allowed = await win_by_threats(engine, after)
    if allowed:
        return _loses(allowed)
    blocks = blocks_of_four(after)
    if blocks and await win_by_threats(engine, after_pass(after.play(blocks[0]))):
        return Verdict(Status.GOING, (blocks[0],))
    return solved(after)


async def _judge_quality(engine: OwnEngine, before: Position, after: Position) -> Verdict:
    """Both moves are measured by their replies, since a score leans towards the side to move."""
    best = await _opinion(engine, before)
    if best.moves[0] == after.moves[-1]:
        return solved(after)
    reply = await _opinion(engine, after)
    reply_to_best = await _opinion(engine, before.play(best.moves[0]))
    drop = _chance(reply) - _chance(reply_to_best)
    newly_lost = reply.plies > 0 and reply_to_best.plies <= 0
    is_estimate = not reply.plies and not reply_to_best.plies
    is_far_worse = is_estimate and reply.score - reply_to_best.score > _GOOD_SCORE_MARGIN
    if drop > _GOOD_MARGIN or is_far_worse or newly_lost:
        return await _refuted(engine, after, reply, Failure.WEAK)
    return Verdict(Status.SOLVED, reply.moves[:1])


async def _judge_balance(engine: OwnEngine, after: Position) -> Verdict:
    reply = await _opinion(engine, after)
    is_even = abs(_chance(reply) - 0.5) <= _EVEN_MARGIN
    return Verdict(Status.SOLVED) if is_even else _failed(Failure.UNEVEN)


async def _judge_colour(engine: OwnEngine, position: Position, stone: Point) -> Verdict:
    best = await _opinion(engine, position)
    is_to_move = position.stones[stone] is position.to_move
    chance = _chance(best) if is_to_move else 1 - _chance(best)
    if chance >= 0.5 - _GOOD_MARGIN:
        return Verdict(Status.SOLVED)
    return Verdict(Status.FAILED, best.moves[:1], Failure.WORSE_COLOUR)


async def _refuted(engine: OwnEngine, after: Position, reply: Line, failure: Failure) -> Verdict:
    """By the opponent's win if the reply begins one, and else by the reply alone."""
    win = await play_out(engine, after, reply) if reply.plies > 0 else None
    return _loses(win) if win else Verdict(Status.FAILED, reply.moves[:1], failure)


async def _opinion(engine: OwnEngine, position: Position) -> Line:
    """Repeatable, so that a move gets the same verdict for every player and in `--check`."""
    return await best_line(engine, position, _OPINION_NODES, repeatable=True)


def _chance(line: Line) -> float:
    return winning_chance(line.score, line.plies)


def _obvious_reply(after: Position) -> tuple[Move, ...]:
    reply = obvious_move(after)
    return (reply,) if reply else ()


def _failed(failure: Failure) -> Verdict:
    return Verdict(Status.FAILED, failure=failure)


def _loses(win: Win) -> Verdict:
    return Verdict(Status.FAILED, win.parsed_line, Failure.LOSES, win)
