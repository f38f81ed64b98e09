"""The engine's side of the Gomocup protocol. docs/engine.md describes each command."""

from collections.abc import Callable
from dataclasses import fields
from itertools import takewhile
from typing import Final

from gomoku_tui.engine import threats
from gomoku_tui.engine.command_reader import CommandReader
from gomoku_tui.engine.game import (
    PASS,
    Game,
    ProtocolError,
    format_cell,
    parse_number,
    parse_numbers,
    quote,
)
from gomoku_tui.engine.levels import LEVELS
from gomoku_tui.engine.limits import Limits
from gomoku_tui.engine.move_chooser import MoveChooser
from gomoku_tui.engine.proof import NO_WIN
from gomoku_tui.engine.searcher import Line
from gomoku_tui.engine.state import (
    BLACK,
    NO_CELL,
    PROVEN,
    WALL,
    WHITE,
    WIN,
    opponent,
)
from gomoku_tui.engine.variant import Variant

# The third number on a line of BOARD.
_OWN: Final = 1
_ENEMY: Final = 2
_BLOCKED: Final = 3

_COLOURS: Final = {"b": BLACK, "w": WHITE}
_WEAKEST_THREATS: Final = {"fours": threats.FOUR, "threats": threats.THREE, "any": threats.NONE}
_LIMIT_KEYS: Final = {field.name for field in fields(Limits)}


class Session:
    """The method `do_x` carries out the command X, and returns its answer if it has one."""

    def __init__(self, commands: CommandReader, write: Callable[[str], None]) -> None:
        self._commands = commands
        self._write = write
        self._chooser = MoveChooser(commands)
        self._game: Game | None = None

    def run(self) -> None:
        for line in self._commands:
            answer = self._execute(line)
            if answer:
                self._write(answer)
                self._commands.mark_answered()

    def _execute(self, line: str) -> str | None:
        name, arguments = _split_first_word(line)
        method: Callable[[str], str | None] | None = getattr(self, f"do_{name.lower()}", None)
        if method is None:
            return f"UNKNOWN command {quote(name)}"
        try:
            return method(arguments)
        except ProtocolError as error:
            return f"ERROR {error}"

    @property
    def game(self) -> Game:
        if self._game is None:
            raise ProtocolError("no board yet: send START first")
        return self._game

    # The standard commands

    def do_about(self, _arguments: str) -> str:
        from importlib.metadata import version  # Slow to import.

        return f'name="gomoku-tui", version="{version("gomoku-tui")}"'

    def do_start(self, arguments: str) -> str:
        size = parse_number(arguments)
        return self._start_game(Game(size, size))

    def do_rectstart(self, arguments: str) -> str:
        width, height = parse_numbers(arguments, 2)
        return self._start_game(Game(width, height))

    def do_restart(self, _arguments: str) -> str:
        return self._start_game(self.game.emptied())

    def do_info(self, arguments: str) -> None:
        key, value = _split_first_word(arguments.lower())
        try:
            self._set_option(key, value)
        except ProtocolError as error:  # INFO has no answer, so this cannot be an ERROR.
            self._write(f"MESSAGE INFO {key} ignored: {error}")

    def do_begin(self, _arguments: str) -> str:
        return self._play_best_move()

    def do_turn(self, arguments: str) -> str:
        cell = NO_CELL if arguments == PASS else self.game.parse_cell(arguments)
        self.game.play(cell)
        return self._play_best_move()

    def do_board(self, _arguments: str) -> str:
        self._read_board()
        return self._play_best_move()

    def do_takeback(self, arguments: str) -> str:
        self.game.take_back(self.game.parse_cell(arguments))
        return "OK"

    def do_play(self, arguments: str) -> str:
        return self._play(self.game.parse_cell(arguments))

    def do_swap2board(self, _arguments: str) -> str:
        lines = self._read_until_done()
        game = self.game.emptied()
        for line in lines:
            game.play(game.parse_cell(line))
        if len(lines) not in (0, 3, 5):
            raise ProtocolError("SWAP2BOARD takes 0, 3 or 5 stones")
        self._game = game
        if not lines:
            return " ".join(self._play_balancing_move() for _ in range(3))
        white_line = self._search()
        if white_line.score < 0:
            return "SWAP"
        return self._play(white_line.cells[0])

    # Yixin's extensions. CommandReader handles YXSTOP.

    def do_yxboard(self, _arguments: str) -> None:
        self._read_board()

    def do_yxnbest(self, arguments: str) -> str:
        line_count = max(1, parse_number(arguments))
        return self._play_best_move(line_count)

    # Our own extensions

    def do_position(self, arguments: str) -> None:
        to_move, stones = _split_first_word(arguments.lower())
        game = self.game.emptied()
        game.to_move = _parse_colour(to_move)
        for stone in stones.split():
            point, _comma, colour = stone.rpartition(",")
            game.add_stone(game.parse_cell(point), _parse_colour(colour))
        self._game = game

    def do_avoid(self, arguments: str) -> None:
        self.game.avoided = frozenset(self.game.parse_cell(point) for point in arguments.split())

    def do_balance(self, _arguments: str) -> str:
        return self._play_balancing_move()

    def do_solve(self, arguments: str) -> str:
        attacker, means = _split_first_word(arguments.lower())
        if means not in _WEAKEST_THREATS:
            raise ProtocolError(f"a win is by fours, threats or any, not by {quote(means)}")
        weakest = _WEAKEST_THREATS[means]
        proof = self._chooser.solve(self.game, _parse_colour(attacker), weakest=weakest)
        if proof.cells:
            return " ".join(["SOLVED win", *map(format_cell, proof.cells)])
        return "SOLVED none" if proof.result == NO_WIN else "SOLVED unknown"

    # What the commands share

    def _start_game(self, game: Game) -> str:
        self._game = game
        self._chooser.new_game()
        return "OK"

    def _set_option(self, key: str, value: str) -> None:
        """An unknown key is ignored, as the protocol requires."""
        chooser = self._chooser
        if key == "timeout_turn" and value == "none":
            chooser.limits.timeout_turn = None
        elif key in _LIMIT_KEYS:
            setattr(chooser.limits, key, max(0, parse_number(value)))
        elif key == "rule":
            chooser.variant = Variant.from_bits(parse_number(value))
        elif key == "seed":
            chooser.seed = None if value == "none" else parse_number(value)
        elif key == "level":
            level = parse_number(value)
            if level not in LEVELS:
                raise ProtocolError(f"the levels are 1 to {len(LEVELS)}")
            chooser.level = level

    def _read_until_done(self) -> list[str]:
        return list(takewhile(lambda line: line.upper() != "DONE", self._commands))

    def _read_board(self) -> None:
        """Read lines of `x,y,owner`. The position changes only if all of them are valid."""
        lines = self._read_until_done()
        game = self.game.emptied()
        owners = [_parse_owner(line) for line in lines]
        if not set(owners) <= {_OWN, _ENEMY, _BLOCKED}:
            raise ProtocolError("a stone's owner is 1, 2 or 3")
        has_pass = any(line.startswith(PASS) for line in lines)
        game.to_move = _own_colour(owners, has_pass)
        stone_of_owner = {_OWN: game.to_move, _ENEMY: opponent(game.to_move), _BLOCKED: WALL}
        for line, owner in zip(lines, owners, strict=True):
            point, _comma, _owner = line.rpartition(",")
            if point != PASS:
                game.add_stone(game.parse_cell(point), stone_of_owner[owner])
        self._game = game

    def _search(self, line_count: int = 1) -> Line:
        return self._chooser.best_line(self.game, line_count, self._report)

    def _report(self, line: Line) -> None:
        progress = f"line {line.rank} depth {line.depth} nodes {line.nodes}"
        moves = " ".join(format_cell(cell) for cell in line.cells)
        self._write(f"MESSAGE {progress} {_format_score(line.score)} moves {moves}")

    def _play_best_move(self, line_count: int = 1) -> str:
        line = self._search(line_count)
        return self._play(line.cells[0])

    def _play_balancing_move(self) -> str:
        return self._play(self._chooser.balancing_move(self.game))

    def _play(self, cell: int) -> str:
        """Play the engine's move, and return it as the answer."""
        if self.game.is_full:
            raise ProtocolError("the board is full")
        if cell == NO_CELL and self._chooser.variant is not Variant.RENJU:
            raise ProtocolError("every point is to be avoided")
        self.game.play(cell)
        return format_cell(cell)


def _split_first_word(text: str) -> tuple[str, str]:
    words = text.split(maxsplit=1)
    if len(words) < 2:
        return text.strip(), ""
    return words[0], words[1]


def _parse_colour(letter: str) -> int:
    if letter not in _COLOURS:
        raise ProtocolError(f"a colour is b or w, not {quote(letter)}")
    return _COLOURS[letter]


def _parse_owner(line: str) -> int:
    _x, _y, owner = parse_numbers(line, 3)
    return owner


def _own_colour(owners: list[int], has_pass: bool) -> int:
    """BOARD names no colours. The counts of stones give them, unless somebody has passed."""
    extra_enemy_stones = owners.count(_ENEMY) - owners.count(_OWN)
    if has_pass or extra_enemy_stones not in (0, 1):
        return BLACK if owners[0] == _OWN else WHITE  # Black's move is listed first.
    return BLACK if extra_enemy_stones == 0 else WHITE


def _format_score(score: int) -> str:
    if score > PROVEN:
        return f"win {WIN - score}"
    if score < -PROVEN:
        return f"loss {WIN + score}"
    return f"score {score}"
