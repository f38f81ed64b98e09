"""Reads the positions that the manager sends. Each function may raise `ProtocolError`."""

from typing import Final

from gomoku_tui.engine.game import PASS, Game, ProtocolError, parse_numbers, quote
from gomoku_tui.engine.state import BLACK, WALL, WHITE, opponent

# The third number on a line of BOARD.
_OWN: Final = 1
_ENEMY: Final = 2
_BLOCKED: Final = 3

_COLOURS: Final = {"b": BLACK, "w": WHITE}


def read_board(game: Game, lines: list[str]) -> Game:
    """Fills an empty game from lines of `x,y,owner`."""
    owners = [parse_numbers(line, 3)[2] for line in lines]
    if not set(owners) <= {_OWN, _ENEMY, _BLOCKED}:
        raise ProtocolError("a stone's owner is 1, 2 or 3")
    has_pass = any(line.startswith(PASS) for line in lines)
    game.to_move = _own_colour(owners, has_pass)
    stone_of_owner = {_OWN: game.to_move, _ENEMY: opponent(game.to_move), _BLOCKED: WALL}
    for line, owner in zip(lines, owners, strict=True):
        point, _comma, _owner = line.rpartition(",")
        if point != PASS:
            game.add_stone(game.parse_cell(point), stone_of_owner[owner])
    return game


def read_position(game: Game, to_move: str, stones: str) -> Game:
    """Fills an empty game from words of `x,y,colour`."""
    game.to_move = parse_colour(to_move)
    for stone in stones.split():
        point, _comma, colour = stone.rpartition(",")
        game.add_stone(game.parse_cell(point), parse_colour(colour))
    return game


def read_swap2_board(game: Game, lines: list[str]) -> Game:
    """Fills an empty game from lines of `x,y`."""
    for line in lines:
        game.play(game.parse_cell(line))
    if len(lines) not in (0, 3, 5):
        raise ProtocolError("SWAP2BOARD takes 0, 3 or 5 stones")
    return game


def parse_colour(letter: str) -> int:
    if letter not in _COLOURS:
        raise ProtocolError(f"a colour is b or w, not {quote(letter)}")
    return _COLOURS[letter]


def _own_colour(owners: list[int], has_pass: bool) -> int:
    """BOARD names no colours. The counts of stones give them, unless somebody has passed."""
    extra_enemy_stones = owners.count(_ENEMY) - owners.count(_OWN)
    if has_pass or extra_enemy_stones not in (0, 1):
        return BLACK if owners[0] == _OWN else WHITE  # Black's move is listed first.
    return BLACK if extra_enemy_stones == 0 else WHITE
