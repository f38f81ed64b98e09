"""The engine's side of the Gomocup protocol. docs/engine.md describes each command."""

from collections.abc import Callable
from itertools import takewhile
from math import inf
from typing import TYPE_CHECKING, Final

from gomoku_tui.core.setup import EVEN_SCORE
from gomoku_tui.engine import threats
from gomoku_tui.engine.board_commands import (
    parse_colour,
    read_board,
    read_position,
    read_swap2_board,
)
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
from gomoku_tui.engine.limits import MAX_THREADS
from gomoku_tui.engine.loader import Loader
from gomoku_tui.engine.options import Options
from gomoku_tui.engine.plain_play import forbidden_cells, plain_move
from gomoku_tui.engine.state import NO_CELL, PROVEN, WIN, point_at
from gomoku_tui.engine.variant import Variant

if TYPE_CHECKING:  # These load Numba.
    from gomoku_tui.engine.move_chooser import MoveChooser
    from gomoku_tui.engine.searcher import Line

_WEAKEST_THREATS: Final = {"fours": threats.FOUR, "threats": threats.THREE, "any": threats.NONE}
_OPENING_STONES: Final = 3  # Of Swap2.


class Session:
    """The method `do_x` carries out the command X, and returns its answer if it has one."""

    def __init__(self, commands: CommandReader, write: Callable[[str], None]) -> None:
        self._commands = commands
        self._write = write
        self._options = Options()
        self._loader = Loader(commands, self._options)
        self._game: Game | None = None
        self._avoided: set[int] = set()  # Until the engine's next move.
        self._blocked: set[int] = set()  # Until the manager takes them back, even after START.
        self._has_searched = False  # For the current command.

    def run(self) -> None:
        for line in self._commands:
            self._has_searched = False
            answer = self._execute(line)
            if self._has_searched and self._commands.has_ended:
                return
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
        """Yixin-Board gives both the width and the height."""
        first, second = _split_first_word(arguments)
        return self._start_game(Game(parse_number(first), parse_number(second or first)))

    def do_rectstart(self, arguments: str) -> str:
        width, height = parse_numbers(arguments, 2)
        return self._start_game(Game(width, height))

    def do_restart(self, _arguments: str) -> str:
        return self._start_game(self.game.emptied())

    def do_info(self, arguments: str) -> None:
        key, value = _split_first_word(arguments.lower())
        try:
            self._options.set(key, value)
        except ProtocolError as error:  # INFO has no answer, so this cannot be an ERROR.
            self._write(f"MESSAGE INFO {key} ignored: {error}")
        if key in ("max_memory", "thread_num"):
            self._tell_if_memory_is_short()

    def do_begin(self, _arguments: str) -> str:
        return self._play_best_move()

    def do_turn(self, arguments: str) -> str:
        cell = NO_CELL if arguments == PASS else self.game.parse_cell(arguments)
        self.game.play(cell)
        return self._play_best_move()

    def do_board(self, _arguments: str) -> str:
        self._game = read_board(*self._read_stones())
        return self._play_best_move()

    def do_takeback(self, arguments: str) -> str:
        self.game.take_back(self.game.parse_cell(arguments))
        return "OK"

    def do_play(self, arguments: str) -> str:
        return self._play(self.game.parse_cell(arguments))

    def do_swap2board(self, _arguments: str) -> str:
        game = self._game = read_swap2_board(*self._read_stones())
        chooser = self._chooser_in_time()
        if not game.stones:
            return " ".join(self._play_balancing_move(chooser) for _stone in range(_OPENING_STONES))
        if not chooser:
            return self._play_plain_move()
        white_score = chooser.verdict(game)
        if len(game.stones) == _OPENING_STONES and abs(white_score) < EVEN_SCORE:
            fourth = self._play(chooser.random_move(game, self._excluded))
            return f"{fourth} {self._play_balancing_move(chooser)}"
        return "SWAP" if white_score < 0 else self._play_best_move()

    # Yixin's extensions. CommandReader handles YXSTOP.

    def do_yxboard(self, _arguments: str) -> None:
        self._game = read_board(*self._read_stones())

    def do_yxnbest(self, arguments: str) -> str:
        line_count = max(1, parse_number(arguments))
        return self._play_best_move(line_count)

    def do_yxshowinfo(self, _arguments: str) -> str:
        return f"MESSAGE INFO MAX_THREAD_NUM {MAX_THREADS}"

    def do_yxshowforbid(self, _arguments: str) -> str:
        points = map(point_at, forbidden_cells(self.game, self._options.variant))
        return "FORBID " + "".join(f"{x:02}{y:02}" for x, y in points) + "."

    def do_yxhashclear(self, _arguments: str) -> None:
        chooser = self._loader.if_ready()
        if chooser:
            chooser.forget_searches()

    def do_yxblock(self, _arguments: str) -> None:
        self._blocked |= self._parse_cells(self._read_until_done())

    def do_yxblockundo(self, _arguments: str) -> None:
        self._blocked -= self._parse_cells(self._read_until_done())

    def do_yxblockreset(self, _arguments: str) -> None:
        self._blocked = set()

    # Our own extensions

    def do_prepare(self, _arguments: str) -> str:
        return "OK" if self._loader.wait(inf, self._report_progress) else "ERROR stopped"

    def do_position(self, arguments: str) -> None:
        self._game = read_position(self.game.emptied(), *_split_first_word(arguments.lower()))

    def do_avoid(self, arguments: str) -> None:
        self._avoided = self._parse_cells(arguments.split())

    def do_balance(self, _arguments: str) -> str:
        return self._play_balancing_move(self._chooser_in_time())

    def do_solve(self, arguments: str) -> str:
        colour, means = _split_first_word(arguments.lower())
        attacker = parse_colour(colour)
        if means not in _WEAKEST_THREATS:
            raise ProtocolError(f"a win is by fours, threats or any, not by {quote(means)}")
        chooser = self._chooser_in_time()
        if not chooser:
            return "SOLVED unknown"
        proof = chooser.solve(self.game, attacker, weakest=_WEAKEST_THREATS[means])
        if proof.cells:
            return " ".join(["SOLVED win", *map(format_cell, proof.cells)])
        return "SOLVED none" if proof.shows_no_win else "SOLVED unknown"

    # What the commands share

    def _start_game(self, game: Game) -> str:
        self._game = game
        self._avoided = set()
        self._loader.wait_unless_compiling()
        self.do_yxhashclear("")
        return "OK"

    def _tell_if_memory_is_short(self) -> None:
        limits = self._options.limits
        needed = limits.least_memory(has_compiler=self._options.has_compiler)
        if 0 < limits.max_memory < needed:
            advice = ", and less after gomoku prepare" if self._options.has_compiler else ""
            self._write(f"MESSAGE max_memory is too low: it needs {needed >> 20} MB{advice}")

    def _read_until_done(self) -> list[str]:
        return list(takewhile(lambda line: line.upper() != "DONE", self._commands))

    def _read_stones(self) -> tuple[Game, list[str]]:
        """A new game to put them in, so that the position changes only if all are valid."""
        lines = self._read_until_done()
        return self.game.emptied(), lines

    def _parse_cells(self, points: list[str]) -> set[int]:
        return set(map(self.game.parse_cell, points))

    @property
    def _excluded(self) -> set[int]:
        return self._avoided | self._blocked

    def _chooser_in_time(self) -> "MoveChooser | None":
        """None if the search is still not loaded after half of the turn."""
        self._has_searched = True
        seconds = self._options.limits.time_budget().hard_seconds / 2
        return self._loader.wait(seconds, self._report_progress)

    def _report_progress(self, percent: int) -> None:
        self._write(f"MESSAGE preparing {percent}%")

    def _report(self, line: "Line") -> None:
        progress = f"line {line.rank} depth {line.depth} nodes {line.nodes}"
        moves = " ".join(format_cell(cell) for cell in line.cells)
        if not self._commands.has_ended:
            self._write(f"MESSAGE {progress} {_format_score(line.score)} moves {moves}")

    def _play_best_move(self, line_count: int = 1) -> str:
        chooser = self._chooser_in_time()
        if not chooser:
            return self._play_plain_move()
        line = chooser.best_line(self.game, self._excluded, line_count, self._report)
        return self._play(line.cells[0])

    def _play_balancing_move(self, chooser: "MoveChooser | None") -> str:
        if not chooser:
            return self._play_plain_move()
        return self._play(chooser.balancing_move(self.game, self._excluded))

    def _play_plain_move(self) -> str:
        return self._play(plain_move(self.game, self._options.variant, self._excluded))

    def _play(self, cell: int) -> str:
        """Play the engine's move, and return it as the answer."""
        if self.game.is_full:
            raise ProtocolError("the board is full")
        if cell == NO_CELL and self._options.variant is not Variant.RENJU:
            raise ProtocolError("every point is to be avoided")
        self.game.play(cell)
        self._avoided = set()
        return format_cell(cell)


def _split_first_word(text: str) -> tuple[str, str]:
    words = text.split(maxsplit=1)
    if len(words) < 2:
        return text.strip(), ""
    return words[0], words[1]


def _format_score(score: int) -> str:
    if score > PROVEN:
        return f"win {WIN - score}"
    if score < -PROVEN:
        return f"loss {WIN + score}"
    return f"score {score}"
