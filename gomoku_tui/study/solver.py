"""Finds a win of a given kind within a time, and the moves that defend against one."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Final

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.point import Point, all_points
from gomoku_tui.core.position import Position
from gomoku_tui.gomocup.own import OwnEngine
from gomoku_tui.gomocup.request import Line, Means, Request, Solution, SolveRequest, SolveResult
from gomoku_tui.study.tactics import play_out

_FIRST_NODES: Final = 20_000
_FIRST_DEFENCE_NODES: Final = 2000
_GROWTH: Final = 3
_MOST_NODES: Final = 10**12
_MOST_POINTS_TO_EXHAUST: Final = 25
_LEAST_MS: Final = 100  # For each search of the first round, which runs even if time is up.


@dataclass(frozen=True, slots=True)
class Defences:
    """Every other legal move is proven to lose."""

    points: tuple[Point, ...]  # No win for the opponent was found after them.
    unproven: frozenset[Point]  # Those of them after which none is ruled out either.
    are_all_moves: bool  # No move was found to lose.


class Solver:
    """Its searches grow until they decide, or until the time is up. They raise `EngineError`."""

    def __init__(self, engine: OwnEngine, means: Means, seconds: float) -> None:
        self._engine = engine
        self._means = means
        self._deadline = time.monotonic() + seconds

    async def win(self, position: Position, attacker: Colour) -> Solution:
        """Either side may be to move."""
        nodes = _FIRST_NODES
        while True:
            solution, proof = await self._try(position, attacker, nodes)
            if proof:
                solution = await self._played_out(position, proof)
            if solution.result is not SolveResult.UNKNOWN or not self._ms_left:
                return solution
            nodes = min(nodes * _GROWTH, _MOST_NODES)

    async def defences(
        self, position: Position, on_progress: Callable[[Defences], None] = lambda found: None
    ) -> Defences:
        """For the side to move. `on_progress` gets what is left after each round of searches."""
        attacker = position.to_move.other
        legal = list(filter(position.is_legal, all_points(position.size)))
        standing = list(legal)
        undecided = set(standing)
        nodes = _FIRST_DEFENCE_NODES
        while True:
            for point in sorted(undecided):
                if nodes > _FIRST_DEFENCE_NODES and not self._ms_left:
                    break
                solution, _proof = await self._try(position.play(point), attacker, nodes)
                if solution.result is not SolveResult.UNKNOWN:
                    undecided.remove(point)
                if solution.result is SolveResult.WIN:
                    standing.remove(point)
            found = Defences(tuple(standing), frozenset(undecided), standing == legal)
            if not undecided or not self._ms_left:
                return found
            on_progress(found)
            nodes = min(nodes * _GROWTH, _MOST_NODES)

    @property
    def _ms_left(self) -> int:
        return max(0, round(1000 * (self._deadline - time.monotonic())))

    async def _try(
        self, position: Position, attacker: Colour, nodes: int
    ) -> tuple[Solution, Line | None]:
        """A win that only the main search finds has no line yet. It comes with that search's."""
        if position.outcome:
            has_won = position.outcome.winner is attacker
            return Solution(SolveResult.WIN if has_won else SolveResult.NONE), None
        means = self._means
        is_nearly_full = position.size**2 - len(position.stones) <= _MOST_POINTS_TO_EXHAUST
        if means is Means.ANY and not is_nearly_full:
            means = Means.THREATS
        request = Request(position, max(self._ms_left, _LEAST_MS), nodes=nodes)
        solution = await self._engine.solve(SolveRequest(request, attacker, means))
        if means is self._means or solution.result is SolveResult.WIN:
            return solution, None

        request = replace(request, turn_ms=max(self._ms_left, _LEAST_MS))
        lines = (await self._engine.think(request)).lines
        if not lines or not lines[0].plies:
            return Solution(SolveResult.UNKNOWN), None
        winner = position.to_move if lines[0].plies > 0 else position.to_move.other
        if winner is attacker:
            return Solution(SolveResult.WIN), lines[0]
        return Solution(SolveResult.NONE), None

    async def _played_out(self, position: Position, proof: Line) -> Solution:
        if proof.plies < 0:
            defence = proof.moves[0]
            rest = await self.win(position.play(defence), position.to_move.other)
            if rest.line:
                return Solution(SolveResult.WIN, (defence, *rest.line))
        else:
            win = await play_out(self._engine, position, proof)
            if win:
                return Solution(SolveResult.WIN, win.parsed_line)
        return Solution(SolveResult.UNKNOWN)
