"""A good move with the idea behind it, for a hint that is given in steps."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Final

from gomoku_tui.core.point import Move
from gomoku_tui.core.position import Position
from gomoku_tui.gomocup.own import OwnEngine
from gomoku_tui.gomocup.request import Request
from gomoku_tui.study.short_wins import after_pass, blocks_of_four, five_points, short_win
from gomoku_tui.study.tactics import win_by_threats
from gomoku_tui.study.wins import Win, threats_made, win_in_two

_SHOWN_PLIES: Final = 3  # Beyond these, a line that proves nothing only confuses.


class Idea(Enum):
    WIN = auto()
    BLOCK_FOUR = auto()
    BLOCK_THREE = auto()
    DEFEND = auto()  # Against a longer win.
    MAKE_FOUR = auto()
    MAKE_THREE = auto()
    MAKE_TWOS = auto()
    DEVELOP = auto()
    KEEP_EVEN = auto()
    PICK = auto()  # One of the proposed fifth moves.
    FIND_FORBIDDEN = auto()
    CHOOSE_COLOUR = auto()


@dataclass(frozen=True, slots=True)
class Advice:
    idea: Idea
    line: tuple[Move, ...]
    win: Win | None = None  # The win that it takes.


def advice_to_win(win: Win) -> Advice:
    return Advice(Idea.WIN, win.parsed_line, win)


def plain_advice(position: Position) -> Advice | None:
    """Where the rules alone show the move."""
    win = win_in_two(position)
    if win:
        return advice_to_win(win)
    blocks = blocks_of_four(position)
    return Advice(Idea.BLOCK_FOUR, (blocks[0],)) if len(blocks) == 1 else None


async def advise(engine: OwnEngine, request: Request) -> Advice:
    position = request.position
    if request.balance:
        return Advice(Idea.KEEP_EVEN, ((await engine.think(request)).move,))
    win = await win_by_threats(engine, position)
    if win and win.parsed_line[0] not in request.avoid:
        return advice_to_win(win)
    result = await engine.think(request)
    line = result.lines[0].moves[:_SHOWN_PLIES] if result.lines else (result.move,)
    idea = idea_of(position, line[0])
    if idea is Idea.DEVELOP and await win_by_threats(engine, after_pass(position)):
        idea = Idea.DEFEND
    return Advice(idea, line)


def idea_of(position: Position, move: Move) -> Idea:
    """Of a move that does not win by force, as far as the rules alone show it."""
    after = position.play(move)
    if five_points(position, after.to_move):
        return Idea.BLOCK_FOUR
    if threats_made(after, 4):
        return Idea.MAKE_FOUR
    if short_win(after_pass(position)):
        return Idea.BLOCK_THREE
    if threats_made(after, 3):
        return Idea.MAKE_THREE
    return Idea.DEVELOP
