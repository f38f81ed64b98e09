"""Plays our engine against itself, and appends each game to a file as it ends."""

import time
from argparse import ArgumentParser
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random
from typing import Final

import msgspec

from gomoku_tui.engine.searcher import Line, Searcher
from gomoku_tui.engine.state import (
    BLACK,
    WHITE,
    cell_at,
    win_in,
)
from gomoku_tui.engine.variant import Variant

# Each rule and size, and its relative share of the games.
_BOARD_WEIGHTS: Final = {
    (Variant.FREESTYLE, 15): 13,
    (Variant.FREESTYLE, 20): 1,
    (Variant.STANDARD, 15): 2,
    (Variant.RENJU, 15): 3,
    (Variant.CARO, 15): 1,
}
_TABLE_BYTES: Final = 2 << 20
_MAX_GAME_LENGTH: Final = 110  # Then it counts as drawn.

_MAX_OPENING_STONES: Final = 8
_OPENING_NODES: Final = 500
_LAST_STONE_ATTEMPTS: Final = 4
# Each opening draws one value from each of these.
_OPENING_SCORE_LIMITS: Final = (80, 150, 150, 400)
_OPENING_RADII: Final = (2, 2, 3, 4, 7)


class Game(msgspec.Struct, array_like=True):
    """Cells and colours are the engine's."""

    variant: Variant
    size: int
    cells: list[int]
    scores: list[int]  # For the mover, before each move that follows the random opening.
    winner: int  # 0 for a draw.


def read_games(folders: list[Path]) -> Iterator[Game]:
    decoder = msgspec.json.Decoder(Game)
    paths = [path for folder in folders for path in folder.glob("*.jsonl")]
    for path in sorted(paths):
        lines = path.read_bytes().split(b"\n")
        for line in lines[:-1]:  # The last is empty, or was cut off when a run was stopped.
            yield decoder.decode(line)


def colour_of_move(index: int) -> int:
    return BLACK if index % 2 == 0 else WHITE


def _best_line(searcher: Searcher, cells: list[int], nodes: int) -> Line | None:
    """After these moves. None if there is no legal move."""
    stones = {cell: colour_of_move(index) for index, cell in enumerate(cells)}
    to_move = colour_of_move(len(cells))
    searcher.set_position(stones, to_move)
    fives = searcher.fives(to_move)
    if fives:
        return Line(rank=1, depth=0, nodes=0, score=win_in(1), cells=(fives[0],))
    moves = searcher.legal_moves()
    if not moves:
        return None
    blocks = [cell for cell in searcher.blocks() if cell in moves]
    moves = blocks or moves
    if len(moves) == 1:
        nodes //= 4
    lines = list(searcher.deepen(moves, max_nodes=nodes))
    return lines[-1] if lines else searcher.fallback_line(moves)


def _random_area(size: int, random: Random) -> list[int]:
    """The cells of a square anywhere on the board."""
    centre_x = random.randrange(1, size - 1)
    centre_y = random.randrange(1, size - 1)
    radius = random.choice(_OPENING_RADII)
    columns = [x for x in range(size) if abs(x - centre_x) <= radius]
    rows = [y for y in range(size) if abs(y - centre_y) <= radius]
    return [cell_at(x, y) for x in columns for y in rows]


def _random_opening(searcher: Searcher, size: int, random: Random) -> list[int]:
    """Random stones in one area, and a last stone that makes the position roughly even."""
    score_limit = random.choice(_OPENING_SCORE_LIMITS)
    while True:
        area = _random_area(size, random)
        cells = random.sample(area, random.randint(1, _MAX_OPENING_STONES))
        for _ in range(_LAST_STONE_ATTEMPTS):
            line = _best_line(searcher, cells, _OPENING_NODES)
            if line and abs(line.score) <= score_limit:
                return cells
            cells[-1] = random.choice([cell for cell in area if cell not in cells])


def _play_game(searcher: Searcher, nodes: int, random: Random) -> Game:
    variant, size = random.choices(list(_BOARD_WEIGHTS), list(_BOARD_WEIGHTS.values()))[0]
    searcher.set_board(size, size, variant)
    searcher.clear(_TABLE_BYTES)
    game = Game(variant, size, cells=_random_opening(searcher, size, random), scores=[], winner=0)
    while len(game.cells) < _MAX_GAME_LENGTH:
        line = _best_line(searcher, game.cells, nodes)
        if line is None:
            break
        game.cells.append(line.cells[0])
        game.scores.append(line.score)
        if line.score == win_in(1):
            game.winner = int(searcher.state.to_move)
            break
    return game


def _play_games(folder: Path, nodes: int, minutes: float) -> None:
    searcher = Searcher()
    seed = Random().getrandbits(48)
    random = Random(seed)
    deadline = time.monotonic() + 60 * minutes
    path = folder / f"{seed:012x}.jsonl"
    with path.open("ab", buffering=0) as file:
        while time.monotonic() < deadline:
            game = _play_game(searcher, nodes, random)
            file.write(msgspec.json.encode(game) + b"\n")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a later run adds to the games in it")
    parser.add_argument("--nodes", type=int, default=6000)
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--cores", type=int, default=2)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(options.cores) as executor:
        futures = [
            executor.submit(_play_games, options.folder, options.nodes, options.minutes)
            for _ in range(options.cores)
        ]
        for future in futures:
            future.result()


if __name__ == "__main__":
    main()
