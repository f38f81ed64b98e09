"""Seeded sequences of ordinary events at a server's tables. No table may get stuck."""

from random import Random

import pytest

from gomoku_tui.play.match_saver import MAX_WAIT_MS

NAMES = ("ann", "bob", "cy")
ABANDON_SECONDS = 60
CLOCKS = ({}, {"clock_ms": 90_000}, {"move_ms": 4000})
COMMANDS = ("resign", "next_round", "next_round", "rematch", "undo", "offer_draw", "claim")


class Visitors:
    """Each event is a method that takes one window."""

    def __init__(self, server, seed):
        self.server = server
        self.random = Random(seed)
        self.disk = server.history.thread
        self.restart(None)

    def step(self):
        weights = {
            self.play: 12,
            self.command: 8,
            self.join: 8,
            self.show: 4,
            self.wait: 4,
            self.create: 2,
            self.lose_app: 2,
            self.reconnect: 2,
            self.stall_or_recover: 2,
            self.go_elsewhere: 1,
            self.restart: 1,
        }
        [event] = self.random.choices(list(weights), list(weights.values()))
        event(self.random.choice(self.windows))

    def play(self, window):
        if not window.table:
            return
        match = window.match
        if match["offer"]:
            window.answer(self.random.random() < 0.7)
        elif match["choices"]:
            window.ask("choose", choice=self.random.choice(match["choices"]), turn=match["turn"])
        else:
            window.place(self.random.choice("fghij") + self.random.choice("6789"))

    def command(self, window):
        window.do(self.random.choice(COMMANDS))

    def join(self, window):
        window.ask(self.random.choice(["join"] * 5 + ["watch"]), code=self._any_code())

    def show(self, window):
        window.ask("shown")

    def wait(self, _window):
        self.server.time.advance(self.random.choice([MAX_WAIT_MS] * 4 + [3000, 61_000, 301_000]))

    def create(self, window):
        opening = self.random.choice(["free", "swap2"])
        window.ask("create", terms={"opening": opening, **self.random.choice(CLOCKS)})

    def lose_app(self, window):
        visitor = self.server.club.admission.admit(f"key of {window.name}", window.name, "")
        since = self.server.time.now() - 2000
        self.server.registry.hold_clocks(visitor, since, pause=self.random.random() < 0.5)

    def reconnect(self, window):
        window.client_session.end()
        self.windows[self.windows.index(window)] = self._connect(window.name)

    def stall_or_recover(self, _window):
        if self.disk.is_stalled:
            self.disk.recover()
        else:
            self.disk.is_stalled = True

    def go_elsewhere(self, window):
        window.ask(self.random.choice(["leave", "browse"]))

    def restart(self, _window):
        self.disk.recover()
        self.server.restart(abandon_seconds=ABANDON_SECONDS)
        self.windows = [self._connect(name) for name in (*NAMES, "ann")]

    def _connect(self, name):
        window = self.server.bot(name, features=self.random.choice([None, ["clock_sync"]]))
        window.name = name
        return window

    def _any_code(self):
        return self.random.choice([*self.server.registry.rooms] or ["NOSUCH"])


def check_that_nothing_holds_up_players_who_are_back(visitors):
    visitors.disk.recover()
    for window in visitors.windows:
        if window.table and window.table["clock_held"]:
            window.ask("shown")
    for room in visitors.server.registry.rooms.values():
        if room.attendance.is_connected(0) and room.attendance.is_connected(1):
            assert not room.match.paused
            assert not room.attendance.awaits_return
            assert room.attendance.overdue is None


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.sample(seed=range(3))
def test_no_table_gets_stuck(local_server, fake_time, caplog, seed):
    visitors = Visitors(local_server, seed)
    for _stretch in range(10):
        for _step in range(30):
            visitors.step()
        check_that_nothing_holds_up_players_who_are_back(visitors)

    for window in visitors.windows:
        window.client_session.end()
    fake_time.advance(300_000)
    assert local_server.registry.rooms == {}
    assert all(entry.end for entry in local_server.history.entries(999))
    assert [record for record in caplog.records if record.levelname == "ERROR"] == []
    local_server.restart()
    assert local_server.registry.rooms == {}
