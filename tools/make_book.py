"""Makes the opening book: the engine's best moves in and after the 26 openings, for three rules."""

import asyncio
from argparse import ArgumentParser
from collections import deque
from dataclasses import replace
from typing import Final

import msgspec

from gomoku_tui.core.named_openings import NAMED_OPENINGS
from gomoku_tui.core.point import Point, all_points
from gomoku_tui.core.position import Position, as_recorded
from gomoku_tui.core.position_keys import keys_of
from gomoku_tui.core.rules import Rule
from gomoku_tui.gomocup.own import OwnEngine
from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.gomocup.request import Request
from gomoku_tui.study.book import BOOK_FILE, Entry

_NODES: Final = 600_000
_MOVES_IN_AN_ENTRY: Final = 3
_MOVES_FOLLOWED: Final = {3: 3, 4: 2}  # By the number of stones.


async def analyse(engine: OwnEngine, position: Position) -> Entry:
    """Of moves that give the same position, only one is searched."""
    legal = list(filter(position.is_legal, all_points(position.size)))
    distinct = {min(keys_of(position.play(point))): point for point in legal}
    avoid = frozenset(legal).difference(distinct.values())
    request = Request(position, 600_000, nodes=_NODES, lines=_MOVES_IN_AN_ENTRY, avoid=avoid)
    lines = (await engine.think(replace(request, repeatable=True))).lines
    best = [(str(line.moves[0]), line.score, line.plies) for line in lines]
    best.sort(key=lambda each: -each[1])
    return Entry(position.rule, " ".join(map(str, position.moves)), best)


async def entries_for(engine: OwnEngine, rule: Rule) -> list[Entry]:
    empty = Position.empty(rule=rule)
    starts = (each.moves[:length] for length in range(4) for each in NAMED_OPENINGS)
    waiting = deque(as_recorded(empty, moves) for moves in starts)
    entries: dict[int, Entry] = {}
    while waiting:
        position = waiting.popleft()
        key = min(keys_of(position))
        if key not in entries:
            entries[key] = await analyse(engine, position)
            followed = entries[key].best[: _MOVES_FOLLOWED.get(len(position.stones), 0)]
            waiting += [position.play(Point.parse(move)) for move, _score, _plies in followed]
    return list(entries.values())


async def main() -> None:
    pool = EnginePool(1)
    entries = []
    async with pool.engine() as engine:
        for rule in (Rule.FREESTYLE, Rule.STANDARD, Rule.RENJU):
            entries += await entries_for(engine, rule)
            print(f"{rule}: {len(entries)} entries so far", flush=True)
    await pool.close()
    BOOK_FILE.write_bytes(msgspec.json.Encoder().encode_lines(entries))


if __name__ == "__main__":
    ArgumentParser(description=__doc__).parse_args()
    asyncio.run(main())
