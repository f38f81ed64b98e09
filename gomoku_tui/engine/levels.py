"""How each level is held back. Nodes, not time, so a level is the same on any machine."""

from typing import Final, NamedTuple


class Level(NamedTuple):
    nodes: int  # 0 for no limit.
    noise: int  # The most by which it misjudges a position.
    oversight: float  # The chance that it overlooks a stone, each move anew.


FULL_STRENGTH: Final = 8
LEVELS: Final = {
    1: Level(10, 60, 0.22),
    2: Level(20, 60, 0.14),
    3: Level(50, 50, 0.06),
    4: Level(120, 45, 0.025),
    5: Level(600, 42, 0),
    6: Level(3_500, 32, 0),
    7: Level(40_000, 15, 0),
    FULL_STRENGTH: Level(0, 0, 0),
}
