"""How each level is weakened. Its limit is nodes, not time, so it is the same on any machine."""

from typing import Final, NamedTuple


class Level(NamedTuple):
    nodes: int  # 0 for no limit.
    noise: int  # The largest error that is added to an evaluation.
    overlook_chance: float  # For each stone, drawn again at each move.


FULL_STRENGTH: Final = 8
LEVELS: Final = {
    1: Level(nodes=10, noise=600, overlook_chance=0.26),
    2: Level(nodes=10, noise=450, overlook_chance=0.12),
    3: Level(nodes=20, noise=360, overlook_chance=0.05),
    4: Level(nodes=110, noise=310, overlook_chance=0.006),
    5: Level(nodes=600, noise=210, overlook_chance=0),
    6: Level(nodes=2_500, noise=120, overlook_chance=0),
    7: Level(nodes=16_000, noise=50, overlook_chance=0),
    FULL_STRENGTH: Level(nodes=0, noise=0, overlook_chance=0),
}
