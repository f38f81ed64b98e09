"""Nobody pays for the server's delay, and nobody can keep the other waiting for ever."""

import pytest

from gomoku_tui.core.actions import Place
from gomoku_tui.core.clock import TimeControl
from gomoku_tui.core.point import parse_move
from tests.helpers import BLACK_WINS, setup, until
from tests.local_server import alternate

SYNC = ["clock_sync"]


def return_to_seat(local_server, name, features=SYNC):
    bot = local_server.bot(name, features=features)
    assert bot.ask("join", code=bot.last("welcome")["table"]) == "ok"
    return bot


def spent(bot):
    return bot.match["rounds"][-1]["spent_ms"]


def hold_clocks(local_server, name, since):
    visitor = local_server.club.admission.admit(f"key of {name}", name, "")
    local_server.registry.hold_clocks(visitor, since)


def test_a_stall_of_the_server_costs_no_time(local_server, fake_time):
    ann, bob = local_server.pair(move_ms=4000)
    ann.place("h8")
    fake_time.time += 12_000  # No timer runs meanwhile.
    fake_time.advance(3000)
    assert bob.match["rounds"][0]["outcome"] is None
    fake_time.advance(1000)
    assert bob.match["rounds"][0]["outcome"]["termination"] == "timeout"


def test_after_a_restart_the_clock_waits_until_both_boards_are_shown(local_server, fake_time):
    ann, _bob = local_server.pair(move_ms=4000)
    ann.place("h8")
    fake_time.advance(3900)
    local_server.registry.stop()
    local_server.restart()
    ann = return_to_seat(local_server, "ann")
    bob = return_to_seat(local_server, "bob")
    bob.ask("shown")
    fake_time.advance(100_000)
    assert (bob.match["paused"], bob.table["clock_held"]) == (True, True)
    assert bob.do("claim") == "paused"

    ann.ask("shown")
    assert (bob.match["paused"], bob.table["clock_held"], spent(bob)) == (False, False, 0)
    fake_time.advance(4000)
    assert bob.match["scores"] == [10, 0]


def test_a_player_who_never_returns_after_a_restart_loses_the_match(local_server, fake_time):
    ann, _bob = local_server.pair(clock_ms=60_000)
    ann.place("h8")
    local_server.restart()
    fake_time.advance(1_000_000)  # Nobody waits yet.
    ann = return_to_seat(local_server, "ann", features=None)
    fake_time.advance(299_000)
    assert ann.do("claim") == "paused"
    fake_time.advance(1000)
    assert ann.match["outcome"] == {"reason": "absence", "winner": 0}
    assert local_server.registry.rooms == {}


@pytest.mark.parametrize(("lost", "expected"), [("bob", 20_000), ("ann", 30_000)])
def test_time_lost_with_an_app_comes_back_to_its_player(local_server, fake_time, lost, expected):
    ann, bob = local_server.pair(features=SYNC, clock_ms=60_000)
    ann.place("h8")
    fake_time.advance(30_000)
    hold_clocks(local_server, lost, since=fake_time.now() - 10_000)
    fake_time.advance(50_000)
    ann.ask("shown")
    bob.ask("shown")
    assert (bob.match["paused"], spent(bob)) == (False, expected)


@pytest.mark.parametrize("opening", ["free", "swap2"])
def test_the_first_stone_of_a_timed_round_is_due_in_a_minute(local_server, fake_time, opening):
    ann = local_server.bot("ann")
    ann.ask("create", terms={"clock_ms": 300_000, "opening": opening})
    fake_time.advance(100_000)  # The table waits for its second player.
    local_server.bot("bob").ask("join", code=ann.table["code"])
    assert ann.match["countdown_ms"] == 60_000
    fake_time.advance(59_999)
    assert ann.match["scores"] == [0, 0]
    fake_time.advance(1)
    assert ann.match["scores"] == [0, 10]
    assert ann.match["rounds"][0]["outcome"]["termination"] == "timeout"


def test_an_untimed_round_waits_for_its_first_stone(local_server, fake_time):
    ann, _bob = local_server.pair()
    fake_time.advance(100_000)
    assert ann.place("h8") == "ok"


def test_a_player_who_is_not_ready_in_a_minute_loses_the_match(local_server, fake_time):
    ann, bob = local_server.pair(clock_ms=60_000)
    alternate(ann, bob, BLACK_WINS)
    fake_time.advance(100_000)
    bob.do("next_round")
    fake_time.advance(59_999)
    assert bob.match["outcome"] is None
    fake_time.advance(1)
    assert bob.match["outcome"] == {"reason": "not_ready", "winner": 1}
    assert bob.ask("create") == "ok"


def test_a_player_who_is_behind_loses_by_leaving_between_rounds(local_server):
    ann, bob = local_server.pair()
    alternate(ann, bob, BLACK_WINS)
    bob.ask("leave")
    [entry] = local_server.history.entries(9)
    assert (ann.match["winner"], entry.winner, entry.end) == (0, 0, "left")


def test_the_match_can_be_claimed_between_rounds(local_server, fake_time):
    ann, bob = local_server.pair()
    alternate(ann, bob, BLACK_WINS)
    bob.client_session.end()
    fake_time.advance(60_000)
    assert ann.do("claim") == "ok"
    assert ann.match["outcome"] == {"reason": "absence", "winner": 0}


def test_leaving_an_absent_opponent_wins_the_match(local_server, fake_time):
    ann, bob = local_server.pair()
    ann.place("h8")
    bob.client_session.end()
    fake_time.advance(60_000)
    ann.ask("leave")
    assert ann.match["outcome"] == {"reason": "absence", "winner": 0}


def test_leaving_before_the_first_stone_is_no_loss(local_server):
    ann, bob = local_server.pair()
    ann.ask("leave")
    assert bob.match["outcome"] == {"reason": "abandoned", "winner": None}


@pytest.mark.parametrize("restarts", [False, True])
def test_an_empty_table_is_kept_while_its_clock_has_time(local_server, fake_time, restarts):
    local_server.restart(abandon_seconds=60)
    ann, bob = local_server.pair(clock_ms=600_000)
    ann.place("h8")
    ann.client_session.end()
    bob.client_session.end()
    if restarts:
        local_server.restart(abandon_seconds=60)
    fake_time.advance(590_000)
    assert len(local_server.registry.rooms) == 1
    fake_time.advance(30_000)
    assert local_server.registry.rooms == {}


@pytest.mark.parametrize("bank", [0, 60_000])
async def test_our_client_reports_its_board_and_holds_its_clock(local_server, fake_time, bank):
    ann_lobby = await local_server.lobby("ann")
    ann = await ann_lobby.create(setup(time=TimeControl(bank)), listed=False)
    bob = local_server.bot("bob")
    bob.ask("join", code=ann.room.code)
    await until(lambda: not ann.room.waiting)
    await ann.submit(Place(parse_move("h8"), ann.latest.match.turn))
    before = ann.latest

    hold_clocks(local_server, "ann", since=fake_time.now())
    await until(lambda: ann.latest is not before)
    held_at = ann.now()
    fake_time.advance(5000)
    assert ann.now() == held_at
    assert bob.table["clock_held"]

    ann.report_shown(ann.latest)
    await until(lambda: not bob.table["clock_held"])
    assert bob.place("h9") == "ok"


@pytest.mark.parametrize("paused", [False, True])
async def test_a_restart_keeps_a_players_own_pause(local_server, paused):
    ann = local_server.bot("ann")
    ann.ask("create", terms={"clock_ms": 60_000, "computer": 1})
    ann.place("h8")
    if paused:
        assert ann.do("pause") == "ok"
    local_server.registry.stop()
    local_server.restart()
    ann = return_to_seat(local_server, "ann")
    assert ann.match["paused"]
    ann.ask("shown")
    assert ann.match["paused"] == paused


def test_a_match_between_people_resumes_after_a_restart_in_a_pause(local_server, fake_time):
    ann, _bob = local_server.pair(features=SYNC, clock_ms=60_000)
    ann.place("h8")
    hold_clocks(local_server, "bob", since=fake_time.now())
    local_server.restart()
    return_to_seat(local_server, "ann", features=None)
    assert return_to_seat(local_server, "bob", features=None).place("h9") == "ok"


def test_an_empty_table_is_cleared_after_a_restart_between_rounds(local_server, fake_time):
    ann, bob = local_server.pair(clock_ms=60_000)
    alternate(ann, bob, BLACK_WINS)
    bob.do("next_round")
    local_server.restart(abandon_seconds=60)
    fake_time.advance(70_000)
    assert local_server.registry.rooms == {}


def test_a_table_that_waited_at_a_restart_is_paused_for_its_creator(local_server, fake_time):
    ann = local_server.bot("ann")
    ann.ask("create", terms={"clock_ms": 60_000})
    local_server.restart()
    bob = local_server.bot("bob")
    bob.ask("join", code=ann.table["code"])
    fake_time.advance(100_000)
    assert bob.do("claim") == "paused"
    ann = return_to_seat(local_server, "ann")
    ann.ask("shown")
    assert ann.place("h8") == "ok"


def test_a_window_of_release_1_keeps_its_board_when_another_is_lost(local_server, fake_time):
    ann, bob = local_server.pair(clock_ms=60_000)
    ann.place("h8")
    terminal = return_to_seat(local_server, "bob")
    hold_clocks(local_server, "bob", since=fake_time.now())
    terminal.client_session.end()
    assert bob.place("h9") == "ok"


def test_a_player_who_returns_at_the_last_moment_is_not_overdue(local_server, fake_time):
    ann, _bob = local_server.pair()
    ann.place("h8")
    local_server.restart()
    ann = return_to_seat(local_server, "ann", features=None)
    fake_time.advance(299_990)
    bob = return_to_seat(local_server, "bob")
    fake_time.advance(20)
    bob.ask("shown")
    assert ann.do("claim") == "not_away"


def test_a_player_whose_app_was_lost_has_ten_seconds_to_get_ready(local_server, fake_time):
    ann, bob = local_server.pair(features=SYNC, clock_ms=60_000)
    alternate(ann, bob, BLACK_WINS)
    ann.do("next_round")
    fake_time.advance(59_000)
    hold_clocks(local_server, "bob", since=fake_time.now())
    assert bob.match["countdown_ms"] == 10_000
