"""A position with something to find in it. Lessons, puzzles and reviews all set them."""

from dataclasses import dataclass
from enum import StrEnum

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.point import Move, Point, parse_move
from gomoku_tui.core.position import Position
from gomoku_tui.study.blunders import plain_blunder
from gomoku_tui.study.review import MainLine, Mistake, MistakeKind


class Goal(StrEnum):
    WIN = "win"  # By force, played out to the five.
    BLOCK = "block"  # Stop a four or an open three.
    DEFEND = "defend"  # Leave the opponent no win by threes and fours.
    FOUR = "four"
    THREE = "three"  # An open one.
    TWOS = "twos"  # As many open ones as one move can make.
    GOOD = "good"  # A move that the engine finds about as good as its own.
    EVEN = "even"  # A move that leaves neither side much better.
    FORBIDDEN = "forbidden"  # A point that Black may not play.
    COLOUR = "colour"  # A stone of the colour that stands better.


@dataclass(frozen=True, slots=True)
class Exercise:
    position: Position
    goal: Goal
    answer: tuple[Move, ...]  # One right way, with the opponent's replies. It may stop early.


def stone_of(position: Position, colour: Colour) -> Point:
    """It stands for the colour in an answer. Raises `ValueError` if there is none."""
    return max(point for point, stone in position.stones.items() if stone is colour)


def exercise_of_mistake(game: MainLine, mistake: Mistake) -> Exercise:
    after = game.positions[mistake.number]
    if mistake.kind is MistakeKind.WRONG_COLOUR:
        better_colour = game.mover(mistake.number).other
        return Exercise(after, Goal.COLOUR, (stone_of(after, better_colour),))
    before = game.positions[mistake.number - 1]
    if mistake.missed:
        return Exercise(before, Goal.WIN, mistake.missed.parsed_line)
    goal = Goal.BLOCK if plain_blunder(before, after) else Goal.GOOD
    return Exercise(before, goal, (parse_move(mistake.better[0]),))
