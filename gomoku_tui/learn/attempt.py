"""One try at a puzzle. Any move that still wins by force is accepted."""

from enum import Enum, auto
from typing import Final

from gomoku_tui.core.point import Move, parse_move
from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.learn.puzzles import Puzzle
from gomoku_tui.study.tactics import best_line, play_out

_NODES: Final = 3_000_000


class AttemptStatus(Enum):
    WINNING = auto()
    SOLVED = auto()
    REFUTED = auto()  # The defender now wins by force.
    UNPROVEN = auto()  # No forced win can be found any more.


class Attempt:
    """The engine is asked only off the known line. Then a method may raise `EngineError`."""

    def __init__(self, puzzle: Puzzle, pool: EnginePool) -> None:
        self.position = puzzle.position()
        self.status = AttemptStatus.WINNING
        self._known: list[Move] = list(map(parse_move, puzzle.win.line))
        self._pool = pool

    def play(self, move: Move) -> None:
        """Raises `Refusal`. Unless it wins, `answer` must follow."""
        self.position = self.position.play(move)
        self._known = self._known[1:] if self._known[:1] == [move] else []
        if end := self.position.outcome:
            self.status = AttemptStatus.SOLVED if end.winner else AttemptStatus.UNPROVEN

    async def answer(self) -> None:
        if self._known:
            self.position = self.position.play(self._known.pop(0))
            return
        async with self._pool.engine() as engine:
            line = await best_line(engine, self.position, _NODES)
        self.position = self.position.play(line.moves[0])
        if line.plies >= 0:
            self.status = AttemptStatus.REFUTED if line.plies else AttemptStatus.UNPROVEN

    async def best_continuation(self) -> list[Move]:
        if not self._known:
            async with self._pool.engine() as engine:
                line = await best_line(engine, self.position, _NODES)
                win = await play_out(engine, self.position, line) if line.plies > 0 else None
            if not win:
                return [line.moves[0]]
            self._known = list(map(parse_move, win.line))
        return self._known
