"""Makes the collection of puzzles from games of `tools.selfplay`, and proves each one."""

import asyncio
from argparse import ArgumentParser
from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Final

import msgspec

from gomoku_tui.core.point import Point
from gomoku_tui.core.position import Position, as_recorded
from gomoku_tui.engine.state import PROVEN, point_at
from gomoku_tui.engine.variant import Variant
from gomoku_tui.gomocup.own import OwnEngine
from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.learn.puzzles import COLLECTION, Puzzle
from gomoku_tui.study.tactics import Motif, Win, best_line, has_threat, play_out
from tools.selfplay import Game, read_games

# How many of each length, without and with moves that are no fours.
_WANTED: Final = {
    **{(moves, False): count for moves, count in enumerate((25, 35, 35, 30, 25, 15, 10), 2)},
    **{(moves, True): count for moves, count in enumerate((10, 30, 35, 30, 25, 20, 15, 10), 3)},
}
_MOST_STONES: Final = 60
_NODES: Final = 300_000


def _kind(win: Win) -> tuple[int, bool]:
    return win.moves, win.motif in (Motif.THREATS, Motif.DOUBLE_THREE)


def _won_positions(game: Game) -> list[Position]:
    opening, empty = len(game.cells) - len(game.scores), Position.empty()
    points = [Point(*point_at(cell)) for cell in game.cells]
    won = (opening + n for n, score in enumerate(game.scores[:-1]) if score > PROVEN)
    return [as_recorded(empty, points[:count]) for count in won if count <= _MOST_STONES]


async def _puzzle(
    engine: OwnEngine, position: Position, room: Counter[tuple[int, bool]]
) -> Win | None:
    """The defender must threaten to win too: then a slow move is wrong, and provably so."""
    if has_threat(position, 4):
        return None
    proof = await best_line(engine, position, _NODES)
    if proof.plies <= 0 or not any(room[(proof.plies + 1) // 2, quiet] for quiet in (False, True)):
        return None
    passed = replace(position, to_move=position.to_move.other)
    if (await best_line(engine, passed, _NODES // 30)).plies <= 0:
        return None
    win = await play_out(engine, position, proof)
    return win if win and room[_kind(win)] and len(win.line) == 2 * win.moves - 1 else None


async def _make(folders: list[Path]) -> list[Puzzle]:
    pool, random, room, puzzles = EnginePool(1), Random(1), Counter(_WANTED), []
    async with pool.engine() as engine:
        for game in read_games(folders):
            if (game.variant, game.size) != (Variant.FREESTYLE, 15) or not room.total():
                continue
            positions = _won_positions(game)
            for position in random.sample(positions, len(positions)):
                if win := await _puzzle(engine, position, room):
                    room[_kind(win)] -= 1
                    puzzles.append(Puzzle.of(position, win))
                    break
    await pool.close()
    return puzzles


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    puzzles = sorted(asyncio.run(_make(parser.parse_args().folders)), key=lambda each: each.rating)
    COLLECTION.write_bytes(msgspec.json.Encoder().encode_lines(puzzles))
    print(f"{len(puzzles)} puzzles: {dict(Counter(str(each.win.motif) for each in puzzles))}")


if __name__ == "__main__":
    main()
