"""Makes the collection of puzzles from games of `tools.selfplay`, and proves each one."""

import asyncio
from argparse import ArgumentParser
from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Final, NamedTuple

import msgspec

from gomoku_tui.core.point import DEFAULT_SIZE, Point
from gomoku_tui.core.position import Position, as_recorded
from gomoku_tui.engine.state import PROVEN, point_at
from gomoku_tui.engine.variant import Variant
from gomoku_tui.gomocup.own import OwnEngine
from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.learn.puzzles import COLLECTION, Puzzle
from gomoku_tui.study.tactics import Win, best_line, has_threat, play_out
from tools.selfplay import Game, read_games

# How many puzzles are wanted, by the number of moves that the winner needs.
_WANTED_BY_FOURS: Final = {2: 25, 3: 35, 4: 35, 5: 30, 6: 25, 7: 15, 8: 10}
_WANTED_WITH_THREES: Final = {3: 10, 4: 30, 5: 35, 6: 30, 7: 25, 8: 20, 9: 15, 10: 10}
_MOST_STONES: Final = 60
_NODES: Final = 300_000
_DEFENDER_NODES: Final = 10_000


class _Kind(NamedTuple):
    moves: int
    needs_threes: bool


def _kind_of(win: Win) -> _Kind:
    return _Kind(win.moves, win.needs_threes)


def _wanted_kinds() -> Counter[_Kind]:
    wanted: Counter[_Kind] = Counter()
    for moves, count in _WANTED_BY_FOURS.items():
        wanted[_Kind(moves, needs_threes=False)] = count
    for moves, count in _WANTED_WITH_THREES.items():
        wanted[_Kind(moves, needs_threes=True)] = count
    return wanted


def _won_positions(game: Game) -> list[Position]:
    points = [Point(*point_at(cell)) for cell in game.cells]
    opening_length = len(game.cells) - len(game.scores)  # The opening's moves have no score.
    positions = []
    for stone_count, score in enumerate(game.scores[:-1], opening_length):
        if score > PROVEN and stone_count <= _MOST_STONES:
            positions.append(as_recorded(Position.empty(), points[:stone_count]))
    return positions


async def _find_wanted_win(
    engine: OwnEngine, position: Position, wanted: Counter[_Kind]
) -> Win | None:
    if has_threat(position, 4):
        return None
    proof = await best_line(engine, position, _NODES)
    if proof.plies <= 0:
        return None
    moves = (proof.plies + 1) // 2
    if not any(kind.moves == moves and count for kind, count in wanted.items()):
        return None
    # The defender must threaten to win too, so that a slow move is provably wrong.
    after_a_pass = replace(position, to_move=position.to_move.other)
    defender_line = await best_line(engine, after_a_pass, _DEFENDER_NODES)
    if defender_line.plies <= 0:
        return None
    win = await play_out(engine, position, proof)
    if not win or not wanted[_kind_of(win)]:
        return None
    line_is_the_longest = len(win.line) == 2 * win.moves - 1
    return win if line_is_the_longest else None


async def _make_puzzles(folders: list[Path]) -> list[Puzzle]:
    """At most one from each game."""
    pool = EnginePool(1)
    random = Random(1)
    wanted = _wanted_kinds()
    puzzles = []
    async with pool.engine() as engine:
        for game in read_games(folders):
            if not wanted.total():
                break
            if game.variant != Variant.FREESTYLE or game.size != DEFAULT_SIZE:
                continue
            positions = _won_positions(game)
            for position in random.sample(positions, len(positions)):
                win = await _find_wanted_win(engine, position, wanted)
                if win:
                    wanted[_kind_of(win)] -= 1
                    puzzles.append(Puzzle.of(position, win))
                    break
    await pool.close()
    return puzzles


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    options = parser.parse_args()
    puzzles = asyncio.run(_make_puzzles(options.folders))
    puzzles.sort(key=lambda puzzle: puzzle.rating)
    COLLECTION.write_bytes(msgspec.json.Encoder().encode_lines(puzzles))
    motifs = Counter(str(puzzle.win.motif) for puzzle in puzzles)
    print(f"{len(puzzles)} puzzles: {dict(motifs)}")


if __name__ == "__main__":
    main()
