"""The engine's side of the Gomocup protocol. docs/engine.md describes each command."""

from collections.abc import Callable
from dataclasses import fields, replace
from itertools import takewhile
from typing import Final

from gomoku_tui.engine.game import PASS, Game, ProtocolError, numbers, written
from gomoku_tui.engine.inbox import Inbox
from gomoku_tui.engine.levels import LEVELS
from gomoku_tui.engine.limits import Limits
from gomoku_tui.engine.move_chooser import MoveChooser
from gomoku_tui.engine.searcher import Line
from gomoku_tui.engine.state import BLACK, BOTH, NO_CELL, PROVEN, WALL, WHITE, WIN
from gomoku_tui.engine.variant import Variant

_OWN, _ENEMY, _DEAD = 1, 2, 3
_COLOURS: Final = {"b": BLACK, "w": WHITE}
_LIMIT_KEYS: Final = {field.name for field in fields(Limits)}
_SWAP_STONES: Final = 3


class Session:
    """The method `do_x` carries out the command X, and returns its answer if it has one."""

    def __init__(self, inbox: Inbox, write: Callable[[str], None]) -> None:
        self._inbox = inbox
        self._write = write
        self._thinker = MoveChooser(inbox)
        self._game: Game | None = None

    def run(self) -> None:
        for line in self._inbox:
            name, *rest = line.split(maxsplit=1)
            try:
                if command := getattr(self, f"do_{name.lower()}", None):
                    answer = command("".join(rest))
                else:
                    answer = f"UNKNOWN command {name[:40]!a}"
            except ProtocolError as error:
                answer = f"ERROR {error}"
            if answer:
                self._write(answer)
                self._inbox.answered()

    @property
    def game(self) -> Game:
        if not self._game:
            raise ProtocolError("no board yet: send START first")
        return self._game

    # The standard commands

    def do_about(self, _text: str) -> str:
        from importlib.metadata import version  # Slow to import.

        return f'name="gomoku-tui", version="{version("gomoku-tui")}"'

    def do_start(self, text: str) -> str:
        [size] = numbers(text, 1)
        return self._new_game(Game(size, size))

    def do_rectstart(self, text: str) -> str:
        width, height = numbers(text, 2)
        return self._new_game(Game(width, height))

    def do_restart(self, _text: str) -> str:
        return self._new_game(self.game.emptied())

    def do_info(self, text: str) -> None:
        key, value = [*text.lower().split(maxsplit=1), "", ""][:2]
        try:
            self._set(key, value)
        except ProtocolError as error:  # INFO has no answer, so this cannot be an ERROR.
            self._write(f"MESSAGE INFO {key} ignored: {error}")

    def do_begin(self, _text: str) -> str:
        return self._answer(self._best().cells[0])

    def do_turn(self, text: str) -> str:
        self.game.play(NO_CELL if text == PASS else self.game.cell(text))
        return self.do_begin("")

    def do_board(self, text: str) -> str:
        self.do_yxboard(text)
        return self.do_begin("")

    def do_takeback(self, text: str) -> str:
        self.game.take_back(self.game.cell(text))
        return "OK"

    def do_play(self, text: str) -> str:
        return self._answer(self.game.cell(text))

    def do_swap2board(self, _text: str) -> str:
        lines = self._until_done()
        game = self.game.emptied()
        for line in lines:
            game.play(game.cell(line))
        if len(lines) not in (0, _SWAP_STONES, _SWAP_STONES + 2):
            raise ProtocolError("SWAP2BOARD takes 0, 3 or 5 stones")
        self._game = game
        if not lines:
            return " ".join(self.do_balance("") for _stone in range(_SWAP_STONES))
        as_white = self._best()
        return "SWAP" if as_white.score < 0 else self._answer(as_white.cells[0])

    # Yixin's extensions. The inbox handles YXSTOP.

    def do_yxboard(self, _text: str) -> None:
        lines, game = self._until_done(), self.game.emptied()
        owners = [numbers(line, 3)[2] for line in lines]
        if not set(owners) <= {_OWN, _ENEMY, _DEAD}:
            raise ProtocolError("a stone's owner is 1, 2 or 3")
        # The counts tell the colours, unless there were passes: then Black's stone comes first.
        lead = owners.count(_ENEMY) - owners.count(_OWN)
        passed = lead not in (0, 1) or any(line.startswith(PASS) for line in lines)
        game.to_move = BLACK if (owners[0] == _OWN if passed else lead == 0) else WHITE
        stones = {_OWN: game.to_move, _ENEMY: BOTH - game.to_move, _DEAD: WALL}
        for line, owner in zip(lines, owners, strict=True):
            if (point := line.rpartition(",")[0]) != PASS:
                game.add(game.cell(point), stones[owner])
        self._game = game

    def do_yxnbest(self, text: str) -> str:
        return self._answer(self._best(max(1, *numbers(text, 1))).cells[0])

    # Our own extensions

    def do_position(self, text: str) -> None:
        to_move, *stones = text.lower().split() or [""]
        game = replace(self.game.emptied(), to_move=_colour(to_move))
        for point, _comma, colour in (stone.rpartition(",") for stone in stones):
            game.add(game.cell(point), _colour(colour))
        self._game = game

    def do_avoid(self, text: str) -> None:
        self.game.avoided = frozenset(map(self.game.cell, text.split()))

    def do_balance(self, _text: str) -> str:
        return self._answer(self._thinker.balancing_move(self.game))

    def _new_game(self, game: Game) -> str:
        self._game = game
        self._thinker.forget()
        return "OK"

    def _set(self, key: str, value: str) -> None:
        if key == "timeout_turn" and value == "none":
            self._thinker.limits.timeout_turn = None
        elif key in _LIMIT_KEYS:
            setattr(self._thinker.limits, key, max(0, *numbers(value, 1)))
        elif key == "rule":
            self._thinker.variant = Variant.of(*numbers(value, 1))
        elif key == "seed":
            self._thinker.seed = None if value == "none" else numbers(value, 1)[0]
        elif key == "level":
            if (level := numbers(value, 1)[0]) not in LEVELS:
                raise ProtocolError(f"the levels are 1 to {len(LEVELS)}")
            self._thinker.level = level

    def _until_done(self) -> list[str]:
        return list(takewhile(lambda line: line.upper() != "DONE", self._inbox))

    def _best(self, lines: int = 1) -> Line:
        return self._thinker.best(self.game, lines, lambda line: self._write(_message(line)))

    def _answer(self, cell: int) -> str:
        if len(self.game.stones) == self.game.width * self.game.height:
            raise ProtocolError("the board is full")
        if cell == NO_CELL and self._thinker.variant is not Variant.RENJU:
            raise ProtocolError("every point is to be avoided")
        self.game.play(cell)
        return written(cell)


def _colour(letter: str) -> int:
    if letter not in _COLOURS:
        raise ProtocolError(f"a colour is b or w, not {letter[:40]!a}")
    return _COLOURS[letter]


def _message(line: Line) -> str:
    verdict = f"score {line.score}"
    if abs(line.score) > PROVEN:
        verdict = f"{'win' if line.score > 0 else 'loss'} {WIN - abs(line.score)}"
    moves = " ".join(map(written, line.cells))
    return f"MESSAGE line {line.rank} depth {line.depth} nodes {line.nodes} {verdict} moves {moves}"
