"""Plays our engine against itself, and appends each game to a file as it ends."""

import time
from argparse import ArgumentParser
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random
from typing import Final

import msgspec

from gomoku_tui.engine.searcher import MAX_DEPTH, Line, Searcher
from gomoku_tui.engine.state import BLACK, BOTH, WIN, cell_at, point_at
from gomoku_tui.engine.variant import Variant

# Each board, and how often it is played on.
_BOARDS: Final = {
    (Variant.FREESTYLE, 15): 13,
    (Variant.FREESTYLE, 20): 1,
    (Variant.STANDARD, 15): 2,
    (Variant.RENJU, 15): 3,
    (Variant.CARO, 15): 1,
}
_HASH_BYTES: Final = 2 << 20
_LONGEST_GAME: Final = 110  # Then it counts as drawn.
_OPENING_NODES: Final = 500
_LEADS: Final = (80, 150, 150, 400)  # How far from even an opening may be.


class Game(msgspec.Struct, array_like=True):
    """Cells and colours are the engine's."""

    variant: Variant
    size: int
    cells: list[int]
    scores: list[int]  # For the mover, before each move that follows the random opening.
    winner: int  # 0 for a draw.


def read_games(folders: list[Path]) -> Iterator[Game]:
    decoder = msgspec.json.Decoder(Game)
    for path in sorted(path for folder in folders for path in folder.glob("*.jsonl")):
        *lines, _unfinished = path.read_bytes().split(b"\n")
        yield from map(decoder.decode, lines)


def _best(searcher: Searcher, cells: list[int], nodes: int) -> Line | None:
    colours = (BLACK, BOTH - BLACK)
    to_move = colours[len(cells) % 2]
    searcher.set_position({cell: colours[n % 2] for n, cell in enumerate(cells)}, to_move)
    if fives := searcher.fives(to_move):
        return Line(1, 0, 0, WIN - 1, (fives[0],))
    if not (moves := searcher.legal_moves()):
        return None
    moves = [cell for cell in searcher.blocks() if cell in moves] or moves
    *_, best = None, *searcher.deepen(moves, 1, MAX_DEPTH, nodes // 4 if len(moves) == 1 else nodes)
    return best or searcher.without_search(moves)


def _opening(searcher: Searcher, size: int, random: Random) -> list[int]:
    """A random cluster, anywhere on the board, and a last stone that makes it roughly even."""
    lead = random.choice(_LEADS)
    while True:
        x, y = (random.randrange(1, size - 1) for _axis in "xy")
        reach = random.choice((2, 2, 3, 4, 7))
        points = [cell_at(a, b) for a in range(size) for b in range(size)]
        near = [c for c in points if max(abs(point_at(c)[0] - x), abs(point_at(c)[1] - y)) <= reach]
        cells = random.sample(near, random.randint(1, 8))
        for _attempt in range(4):
            line = _best(searcher, cells, _OPENING_NODES)
            if line and abs(line.score) <= lead:
                return cells
            cells[-1] = random.choice([cell for cell in near if cell not in cells])


def _play(searcher: Searcher, nodes: int, random: Random) -> Game:
    [(variant, size)] = random.choices(list(_BOARDS), list(_BOARDS.values()))
    searcher.set_board(size, size, variant)
    searcher.forget(_HASH_BYTES)
    game = Game(variant, size, _opening(searcher, size, random), [], 0)
    while len(game.cells) < _LONGEST_GAME and (line := _best(searcher, game.cells, nodes)):
        game.cells.append(line.cells[0])
        game.scores.append(line.score)
        if line.score == WIN - 1:
            game.winner = int(searcher.state.to_move)
            break
    return game


def _work(folder: Path, nodes: int, minutes: float) -> None:
    searcher, seed = Searcher(), Random().getrandbits(48)
    random, end = Random(seed), time.monotonic() + 60 * minutes
    with (folder / f"{seed:012x}.jsonl").open("ab", buffering=0) as file:
        while time.monotonic() < end:
            file.write(msgspec.json.encode(_play(searcher, nodes, random)) + b"\n")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a later run adds to the games in it")
    parser.add_argument("--nodes", type=int, default=6000)
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--cores", type=int, default=2)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    terms = (options.folder, options.nodes, options.minutes)
    with ProcessPoolExecutor(options.cores) as workers:
        for worker in [workers.submit(_work, *terms) for _core in range(options.cores)]:
            worker.result()


if __name__ == "__main__":
    main()
