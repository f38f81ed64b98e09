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
    """The engine is asked only when play has left the known winning line."""

    def __init__(self, puzzle: Puzzle, pool: EnginePool) -> None:
        self.position = puzzle.position()
        self.status = AttemptStatus.WINNING
        self._known_line = [parse_move(move) for move in puzzle.win.line]
        self._pool = pool

    def play(self, move: Move) -> None:
        """Raises `Refusal`. Unless the move ends the game, `answer` must follow."""
        self.position = self.position.play(move)
        follows_known_line = self._known_line and self._known_line[0] == move
        self._known_line = self._known_line[1:] if follows_known_line else []
        outcome = self.position.outcome
        if outcome:
            self.status = AttemptStatus.SOLVED if outcome.winner else AttemptStatus.UNPROVEN

    async def answer(self) -> None:
        """Plays the defender's move. Raises `EngineError`."""
        if self._known_line:
            self.position = self.position.play(self._known_line.pop(0))
            return
        async with self._pool.engine() as engine:
            defence = await best_line(engine, self.position, _NODES)
        self.position = self.position.play(defence.moves[0])
        if defence.plies > 0:
            self.status = AttemptStatus.REFUTED
        elif defence.plies == 0:
            self.status = AttemptStatus.UNPROVEN

    async def best_continuation(self) -> list[Move]:
        """The moves to five or, if no win is found, the best move. Raises `EngineError`."""
        if self._known_line:
            return self._known_line
        async with self._pool.engine() as engine:
            line = await best_line(engine, self.position, _NODES)
            win = await play_out(engine, self.position, line) if line.plies > 0 else None
        if not win:
            return [line.moves[0]]
        self._known_line = [parse_move(move) for move in win.line]
        return self._known_line
