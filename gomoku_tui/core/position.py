"""The stones on a board, and what may be played next."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from types import MappingProxyType
from typing import Any, Self

from gomoku_tui.core.lines import Colour, Stones
from gomoku_tui.core.outcome import Outcome, Termination
from gomoku_tui.core.point import (
    DEFAULT_SIZE,
    MAX_SIZE,
    MIN_SIZE,
    PASS,
    Move,
    Point,
    on_board,
    parse_move,
)
from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.core.renju import Foul, forbidden_points, foul_at
from gomoku_tui.core.rules import LineReader, Rule


@dataclass(frozen=True, slots=True)
class Position:
    """An immutable board. Make one with `empty` or `from_stones`; `play` returns the next."""

    size: int
    rule: Rule
    stones: Stones = field(hash=False)
    to_move: Colour
    moves: tuple[Move, ...] = ()
    outcome: Outcome | None = None

    @classmethod
    def empty(cls, *, size: int = DEFAULT_SIZE, rule: Rule | str = Rule.FREESTYLE) -> Self:
        if not MIN_SIZE <= size <= MAX_SIZE:
            raise ValueError(f"the size must be from {MIN_SIZE} to {MAX_SIZE}, not {size}")
        if rule not in tuple(Rule):
            raise ValueError(f"the rule must be one of {', '.join(Rule)}, not {rule!r}")
        return cls(size, Rule(rule), MappingProxyType({}), Colour.BLACK)

    @classmethod
    def from_stones(
        cls,
        black: Iterable[Point | str] = (),
        white: Iterable[Point | str] = (),
        *,
        rule: Rule | str = Rule.FREESTYLE,
        size: int = DEFAULT_SIZE,
        to_move: Colour | str | None = None,
    ) -> Self:
        """Set up any stones. Unless told otherwise, Black moves if it has no more than White."""
        stones: dict[Point, Colour] = {}
        position = replace(cls.empty(size=size, rule=rule), stones=MappingProxyType(stones))
        for colour, places in ((Colour.BLACK, black), (Colour.WHITE, white)):
            for place in places:
                point = Point.parse(place) if isinstance(place, str) else place
                position._check_vacant(point)
                stones[point] = colour
        if to_move is None:
            black_count = list(stones.values()).count(Colour.BLACK)
            white_count = len(stones) - black_count
            to_move = Colour.WHITE if black_count > white_count else Colour.BLACK
        return replace(position, to_move=Colour(to_move), outcome=position._any_outcome())

    def play(self, move: Point | str, *, allow_foul: bool = False) -> Self:
        """The position after a move, such as "h8" or "pass". Raises `Refusal` if it is illegal.

        With `allow_foul`, a move that Renju forbids is played, and loses the game.
        """
        move = parse_move(move)
        if self.outcome:
            raise Refusal(Reason.ROUND_OVER)
        if move == PASS:
            return self._after_pass()
        self._check_vacant(move)
        foul = self._foul_at(move) if self.to_move is Colour.BLACK else None
        if foul and not allow_foul:
            raise Refusal(foul.reason, move, foul.stones)
        after = self._after(move)
        if foul:
            return replace(after, outcome=Outcome(Termination.FOUL, Colour.WHITE, foul.stones))
        return replace(after, outcome=after._outcome_at(move))

    def is_legal(self, move: Point | str) -> bool:
        try:
            self.play(move)
        except Refusal:
            return False
        return True

    def forbidden_points(self) -> list[Point]:
        """The points that Renju forbids to Black, whoever is to move. Other rules have none."""
        if self.rule is not Rule.RENJU:
            return []
        return forbidden_points(line_reader(self, Colour.BLACK))

    def undo(self) -> Self:
        """The position before the last move."""
        if not self.moves:
            raise Refusal(Reason.NOTHING_TO_UNDO)
        stones = {point: colour for point, colour in self.stones.items() if point != self.moves[-1]}
        return replace(
            self,
            stones=MappingProxyType(stones),
            to_move=self.to_move.other,
            moves=self.moves[:-1],
            outcome=None,
        )

    def __reduce__(self) -> tuple[object, ...]:
        """For `pickle` and `deepcopy`, which refuse a read-only mapping."""
        stones = dict(self.stones)
        return _restored, (self.size, self.rule, stones, self.to_move, self.moves, self.outcome)

    def _after(self, move: Move) -> Self:
        stones = dict(self.stones) if move == PASS else {**self.stones, move: self.to_move}
        return replace(
            self,
            stones=MappingProxyType(stones),
            to_move=self.to_move.other,
            moves=(*self.moves, move),
        )

    def _after_pass(self) -> Self:
        if self.rule is not Rule.RENJU:
            raise Refusal(Reason.NO_PASSING)
        both_passed = self.moves[-1:] == (PASS,)
        outcome = Outcome(Termination.PASSES) if both_passed else None
        return replace(self._after(PASS), outcome=outcome)

    def _check_vacant(self, point: Point) -> None:
        if not on_board(point, self.size):
            raise Refusal(Reason.OFF_THE_BOARD, point)
        if point in self.stones:
            raise Refusal(Reason.OCCUPIED, point)

    def _foul_at(self, point: Point) -> Foul | None:
        if self.rule is not Rule.RENJU:
            return None
        return foul_at(line_reader(self, Colour.BLACK), point)

    def _outcome_at(self, stone: Point) -> Outcome | None:
        colour = self.stones[stone]
        line = line_reader(self, colour).winning_line(stone)
        if line:
            return Outcome(Termination.FIVE, colour, line)
        if len(self.stones) == self.size**2:
            return Outcome(Termination.FULL_BOARD)
        return None

    def _any_outcome(self) -> Outcome | None:
        """A five anywhere counts before a full board."""
        outcome = None
        for stone in self.stones:
            outcome = self._outcome_at(stone)
            if outcome and outcome.winner:
                break
        return outcome


def _restored(size: int, rule: Rule, stones: dict[Point, Colour], *rest: Any) -> Position:
    return Position(size, rule, MappingProxyType(stones), *rest)


def line_reader(position: Position, colour: Colour) -> LineReader:
    return LineReader(position.stones, position.size, position.rule, colour)


def as_recorded(start: Position, moves: Iterable[Move]) -> Position:
    """Lay out moves without judging them, so that a fix to the rules cannot rewrite history."""
    stones = dict(start.stones)
    colour, next_colour = start.to_move, start.to_move.other
    position = replace(start, stones=MappingProxyType(stones), moves=(*start.moves, *moves))
    for move in position.moves[len(start.moves) :]:
        if isinstance(move, Point):
            position._check_vacant(move)
            stones[move] = colour
        colour, next_colour = next_colour, colour
    return replace(position, to_move=colour, outcome=None)


def after_recorded(position: Position, move: Move) -> Position:
    """A record may pass under any rule, make a forbidden move, and go on after a five."""
    if move == PASS:
        return as_recorded(position, [PASS])
    if position.outcome:
        position = replace(position, outcome=None)
    return position.play(move, allow_foul=True)
