"""How each level is weakened. Its limit is nodes, not time, so it is the same on any machine."""

from collections import Counter
from random import Random
from typing import Final, NamedTuple

from gomoku_tui.core.setup import TOP_LEVEL
from gomoku_tui.engine.game import Game
from gomoku_tui.engine.rows import rows_in


class Level(NamedTuple):
    nodes: int  # 0 for no limit.
    noise: int  # The largest error that is added to an evaluation.
    overlook_chance: float  # Times a row's difficulty. It is drawn again at each move.


_LEVELS: Final = {
    1: Level(nodes=10, noise=1100, overlook_chance=1.3),
    2: Level(nodes=10, noise=550, overlook_chance=0.6),
    3: Level(nodes=20, noise=380, overlook_chance=0.36),
    4: Level(nodes=110, noise=310, overlook_chance=0.03),
    5: Level(nodes=600, noise=210, overlook_chance=0),
    6: Level(nodes=2_500, noise=120, overlook_chance=0),
    7: Level(nodes=13_000, noise=50, overlook_chance=0),
    TOP_LEVEL: Level(nodes=2_000_000, noise=0, overlook_chance=0),  # About three seconds.
}
_FULL_STRENGTH: Final = Level(nodes=0, noise=0, overlook_chance=0)
# How hard a row is to see, by whether it is diagonal and whether it is broken.
_DIFFICULTY: Final = {(False, False): 0.25, (False, True): 0.7, (True, False): 0.7, (True, True): 1}


def level_at(strength: float) -> Level:
    """Between two levels the nodes grow by a constant factor."""
    if strength >= TOP_LEVEL:
        return _FULL_STRENGTH
    lower = _LEVELS[int(strength)]
    upper = _LEVELS[int(strength) + 1]
    part = strength % 1
    return Level(
        nodes=round(lower.nodes * (upper.nodes / lower.nodes) ** part),
        noise=round(lower.noise + (upper.noise - lower.noise) * part),
        overlook_chance=lower.overlook_chance * (1 - part) + upper.overlook_chance * part,
    )


def overlooked_stones(game: Game, chance: float, random: Random) -> list[int]:
    """One stone from each three or four that goes unseen, as a person misses them."""
    rows = {row.stones: row for row in rows_in(game) if len(row.stones) >= 3}
    whole_rows = [
        row for row in rows.values() if not any(set(row.stones) < set(each) for each in rows)
    ]
    uses = Counter(stone for row in whole_rows for stone in row.stones)
    return [
        min(row.stones, key=uses.__getitem__)  # So that the other rows stay in view.
        for row in whole_rows
        if random.random() < chance * _DIFFICULTY[row.is_diagonal, row.is_broken]
    ]
