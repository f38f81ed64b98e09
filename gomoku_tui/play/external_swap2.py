"""Lets another engine play Swap2. It gives several steps in one answer, and they wait here."""

from collections.abc import Awaitable, Callable

from gomoku_tui.core.actions import Choose, Place
from gomoku_tui.core.decision import Choice, Decision
from gomoku_tui.core.match import Match
from gomoku_tui.core.opening import Opening
from gomoku_tui.core.point import Move, Point
from gomoku_tui.core.round import Round

Ask = Callable[[], Awaitable[tuple[Move, ...] | None]]

_CHOICE_BY_STONE_COUNT = {0: Choice.BLACK, 1: Choice.WHITE, 2: Choice.PLACE_TWO}


class ExternalSwap2:
    def __init__(self) -> None:
        self._planned: list[Decision] = []  # The round's steps, with those still to be taken.
        self._is_able = True

    async def next_action(self, match: Match, ask: Ask) -> Place | Choose | None:
        """None if the engine has no say in this step. Raises what `ask` raises."""
        round = match.round
        taken = [step.decision for step in round.steps]
        is_planned = len(taken) < len(self._planned) and self._planned[: len(taken)] == taken
        if not is_planned and self._may_ask(round):
            steps = _steps_of(await ask(), round)
            self._is_able = is_planned = bool(steps)
            self._planned = [*taken, *steps]
        if not is_planned:
            return None
        step = self._planned[len(taken)]
        if len(taken) + 1 == len(self._planned):
            self._planned = []
        if isinstance(step, Choice):
            return Choose(step, match.turn)
        assert isinstance(step, Point)
        return Place(step, match.turn)

    def _may_ask(self, round: Round) -> bool:
        is_swap2 = round.setup.opening is Opening.SWAP2 and bool(round.plan)
        return self._is_able and is_swap2 and bool(round.choices_due or not round.position.stones)


def _steps_of(stones: tuple[Move, ...] | None, round: Round) -> list[Decision]:
    """Empty for an answer that does not fit."""
    if stones is None:
        return []
    position = round.position
    for stone in stones:
        if not isinstance(stone, Point) or not position.is_legal(stone):
            return []
        position = position.play(stone)
    if not round.choices_due:
        return list(stones) if len(stones) == 3 else []
    choice = _CHOICE_BY_STONE_COUNT.get(len(stones))
    return [choice, *stones] if choice and choice in round.choices_due else []
