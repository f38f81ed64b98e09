"""A match for programs: the same referee as the app, without seats, turn ids or clocks."""

from collections.abc import Iterable
from copy import copy
from typing import Self

from gomoku_tui.core import match
from gomoku_tui.core.actions import Action, Answer, Choose, Command, Declare, Pick, Place, Propose
from gomoku_tui.core.decision import Choice
from gomoku_tui.core.opening import Opening
from gomoku_tui.core.outcome import Outcome
from gomoku_tui.core.point import DEFAULT_SIZE, Point, parse_move
from gomoku_tui.core.position import Position
from gomoku_tui.core.referee import apply
from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.core.rules import Rule
from gomoku_tui.core.setup import DEFAULT_WINS, Setup


class Match:
    """An immutable, untimed match. Each action returns the next match, or raises `Refusal`."""

    def __init__(
        self,
        first: str,
        second: str,
        *,
        size: int = DEFAULT_SIZE,
        wins: int = DEFAULT_WINS,
        rule: Rule | str = Rule.FREESTYLE,
        opening: Opening | str = Opening.FREE,
        keep_colours: bool = False,
    ) -> None:
        self._names = (first, second)
        setup = Setup(
            self._names,
            size,
            wins,
            keep_colours=keep_colours,
            rule=Rule(rule),
            opening=Opening(opening),
        )
        self._state = match.Match.new(setup)

    @property
    def position(self) -> Position:
        return self._state.round.position

    @property
    def outcome(self) -> Outcome | None:
        """How the current round ended, once it has."""
        return self._state.round.outcome

    @property
    def to_act(self) -> str | None:
        return None if self.outcome else self._names[self._state.round.to_act]

    @property
    def choices(self) -> tuple[str, ...]:
        """What `choose` accepts now. Empty unless the opening calls for a choice."""
        return tuple(map(str, self._state.round.choices_due))

    @property
    def scores(self) -> dict[str, int]:
        return dict(zip(self._names, self._state.scores, strict=True))

    @property
    def winner(self) -> str | None:
        seat = self._state.winner
        return None if seat is None else self._names[seat]

    def play(self, move: Point | str) -> Self:
        return self._after(Place(parse_move(move), self._state.turn))

    def choose(self, choice: str) -> Self:
        if choice not in tuple(Choice):
            raise Refusal(Reason.NO_SUCH_CHOICE)
        return self._after(Choose(Choice(choice), self._state.turn))

    def declare(self, count: int) -> Self:
        """Say how many fifth moves Black must propose."""
        return self._after(Declare(count, self._state.turn))

    def propose(self, points: Iterable[Point | str]) -> Self:
        return self._after(Propose(tuple(map(_point, points)), self._state.turn))

    def pick(self, point: Point | str) -> Self:
        """Place one of the proposed fifth moves."""
        return self._after(Pick(_point(point), self._state.turn))

    def undo(self) -> Self:
        steps = self._state.round.steps
        return self._after(Command.UNDO, steps[-1].seat if steps else None)

    def resign(self) -> Self:
        """The player to act gives up the round."""
        return self._after(Command.RESIGN)

    def agree_draw(self) -> Self:
        offered = self._after(Command.OFFER_DRAW)
        answer = Answer(offered._state.version, accept=True)
        return offered._after(answer, 1 - self._state.round.to_act)

    def next_round(self) -> Self:
        return self._after(Command.NEXT_ROUND)

    def _after(self, action: Action, seat: int | None = None) -> Self:
        after = copy(self)
        if seat is None:
            seat = self._state.round.to_act
        after._state, _event = apply(self._state, seat, action, now=0)
        return after


def _point(move: Point | str) -> Point:
    point = parse_move(move)
    if not isinstance(point, Point):
        raise Refusal(Reason.NO_PASSING_YET)
    return point
