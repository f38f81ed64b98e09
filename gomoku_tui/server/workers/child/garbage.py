"""Keeps a worker's pauses for garbage collection short.

A full collection takes about 10 ms for each app. So objects that have survived one collection are
frozen, which takes them out of all later ones, and a closed app is taken apart without the
collector. The garbage that is left among the frozen objects is collected rarely.
"""

import asyncio
import gc
import sys
from collections.abc import Sized
from typing import Final

_CHECK_SECONDS: Final = 0.2
_THRESHOLDS: Final = (3000, 3, 1 << 30)  # Python never starts a full collection.
_OLDEST_GENERATION: Final = 2
_MAX_UNFROZEN_OBJECTS: Final = 15_000
_CHECKS_BETWEEN_MEASUREMENTS: Final = 25  # Counting the blocks takes a few milliseconds.
_BLOCKS_PER_APP: Final = 20_000
_MAX_GROWTH: Final = 1.5
_MAX_GROWTH_WITHOUT_APPS: Final = 1.1  # A pause then delays nobody.


class GarbageCollector:
    def __init__(self, apps: Sized) -> None:
        """`apps` is a live view."""
        self._apps = apps
        self._other_blocks = sys.getallocatedblocks()  # Those that the apps do not account for.

    async def run(self) -> None:
        gc.freeze()
        gc.set_threshold(*_THRESHOLDS)
        while True:
            for _check in range(_CHECKS_BETWEEN_MEASUREMENTS):
                await asyncio.sleep(_CHECK_SECONDS)
                self.freeze_survivors()
            self.collect_all_if_grown()

    def freeze_survivors(self) -> None:
        if len(gc.get_objects(_OLDEST_GENERATION)) > _MAX_UNFROZEN_OBJECTS:
            gc.collect()
            gc.freeze()

    def collect_all_if_grown(self) -> None:
        app_blocks = len(self._apps) * _BLOCKS_PER_APP
        max_growth = _MAX_GROWTH if self._apps else _MAX_GROWTH_WITHOUT_APPS
        if sys.getallocatedblocks() > max_growth * (self._other_blocks + app_blocks):
            gc.unfreeze()
            gc.collect()
            gc.freeze()
            self._other_blocks = sys.getallocatedblocks() - app_blocks
