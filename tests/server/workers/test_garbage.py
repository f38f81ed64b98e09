import gc
import weakref

from gomoku_tui.server.workers.child.garbage import GarbageCollector


class Cycle:
    def __init__(self):
        self.itself = self


def test_frozen_garbage_is_collected_only_once_memory_has_grown(monkeypatch):
    blocks = 100_000
    monkeypatch.setattr("sys.getallocatedblocks", lambda: blocks)
    collector = GarbageCollector([])
    cycle = Cycle()
    reference = weakref.ref(cycle)
    gc.freeze()
    del cycle
    collector.collect_all_if_grown()
    assert reference()
    blocks *= 2
    collector.collect_all_if_grown()
    assert not reference()
