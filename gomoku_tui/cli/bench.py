"""`gomoku bench`: fixed positions to a fixed depth. The node total is the search's signature."""

import asyncio
import time
from argparse import Namespace
from typing import Final

from gomoku_tui.cli.common import User
from gomoku_tui.core.position import Position
from gomoku_tui.formats.pos import read_moves
from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.gomocup.request import Request
from gomoku_tui.i18n.language import _

_HOUR_MS: Final = 3_600_000  # So that the depth alone ends a search.
_POSITIONS: Final = (
    ("freestyle", 15, "h8 i9 l5 h9"),
    ("freestyle", 15, "c3 e5 f3 e3 e4 d5 c5 f5"),
    ("freestyle", 15, "h8 h9 m13 g9 i9 g7 g8 f8 i8 j8"),
    ("freestyle", 20, "k10 l11 e4 k11 j11 l9"),
    ("standard", 15, "g7 h8 b12 h7 h6 i6"),
    ("renju", 15, "h8 i9 j6 i8 f9"),
    ("renju", 15, "h8 h9 h6 i10 i6 i9 g9"),
    ("caro", 15, "h8 i9 h9 h10 g11 i8"),
)


def positions() -> list[Position]:
    return [_position(rule, size, moves) for rule, size, moves in _POSITIONS]


def _position(rule: str, size: int, moves: str) -> Position:
    position = Position.empty(size=size, rule=rule)
    for move in read_moves(moves):
        position = position.play(move)
    return position


def run(options: Namespace, _user: User) -> None:
    nodes, seconds = asyncio.run(_measure(options.depth))
    print(_("Nodes: {nodes}").format(nodes=nodes))
    print(_("Nodes a second: {speed:.0f}").format(speed=nodes / seconds))


async def _measure(depth: int) -> tuple[int, float]:
    nodes = 0
    seconds = 0.0
    async with EnginePool(1) as pool, pool.engine() as engine:
        for position in positions():
            started = time.perf_counter()
            result = await engine.think(Request(position, _HOUR_MS, depth=depth))
            seconds += time.perf_counter() - started
            line = result.lines[0]
            nodes += line.nodes
            board = f"{position.rule} {position.size}x{position.size}"
            print(f"{board:<16}{result.move!s:>4}{line.score:>+7}{line.nodes:>12}")
    return nodes, seconds
