"""How each level is held back. Nodes, not time, so a level is the same on any machine."""

from typing import Final, NamedTuple


class Level(NamedTuple):
    nodes: int  # 0 for no limit.
    noise: int  # The most by which it misjudges a position.
    oversight: float  # The chance that it overlooks a stone, each move anew.


FULL_STRENGTH: Final = 8
LEVELS: Final = {
    1: Level(10, 600, 0.26),
    2: Level(10, 450, 0.12),
    3: Level(20, 360, 0.05),
    4: Level(110, 310, 0.006),
    5: Level(600, 210, 0),
    6: Level(2_500, 120, 0),
    7: Level(16_000, 50, 0),
    FULL_STRENGTH: Level(0, 0, 0),
}
