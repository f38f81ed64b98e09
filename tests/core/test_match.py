from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gomoku_tui import Colour, Point, Refusal, Rule, Termination
from gomoku_tui.core.actions import Answer, Choose, Command, Declare, Pick, Place, Propose
from gomoku_tui.core.clock import TimeControl
from gomoku_tui.core.decision import Choice
from gomoku_tui.core.match import MatchEnd, MatchOutcome
from gomoku_tui.core.opening import Opening
from gomoku_tui.core.point import all_points
from gomoku_tui.core.referee import apply
from gomoku_tui.storage.records import decode_match, encode_match, encode_round
from tests.helpers import BLACK_WINS, WHITE_WINS, act, new_match, play, undo

BLITZ = TimeControl(bank=60_000, increment=2000)


def refused(reason):
    return pytest.raises(Refusal, match=reason)


def agree_draw(match):
    offered = act(match, Command.OFFER_DRAW)
    return act(offered, Answer(offered.offer.id, True), seat=1 - offered.offer.seat)


def test_the_first_to_twenty_wins_however_many_draws_it_takes():
    match = play(new_match(), f"{BLACK_WINS} next")
    for _ in range(4):
        match = play(agree_draw(match), "next")
    assert (match.scores, match.winner) == ((10, 0), None)
    match = play(match, WHITE_WINS)
    assert (match.scores, match.winner, len(match.rounds)) == ((20, 0), 0, 6)
    with refused("match is over"):
        play(match, "next")


@pytest.mark.parametrize(("keep", "black"), [(False, 0), (True, 1)])
def test_colours_swap_or_stay(keep, black):
    match = play(new_match(first=1, keep_colours=keep), f"{BLACK_WINS} next")
    assert match.scores == (0, 10)
    assert match.round.seat_of(Colour.BLACK) == match.round.to_act == black


def test_a_winning_move_is_taken_back_with_its_points():
    match = undo(play(new_match(wins=1), BLACK_WINS))
    assert (match.scores, match.winner, match.round.to_act) == ((0, 0), None, 0)


def test_undo_stops_at_the_empty_board_and_at_a_resignation():
    with refused("nothing to undo"):
        act(play(new_match(), f"{BLACK_WINS} next"), Command.UNDO)
    with refused("round is over"):
        undo(act(play(new_match(), "h8"), Command.RESIGN))


def test_a_seat_undoes_its_own_move_and_the_reply():
    match = act(play(new_match(), "h8 h9 i8 i9"), Command.UNDO, seat=0)
    assert list(map(str, match.round.position.moves)) == ["h8", "h9"]


def test_a_move_for_an_earlier_turn_changes_nothing_even_at_the_same_move_count():
    match = play(new_match(), "h8")
    late = Place(Point(0, 0), match.turn)
    with refused("out of date"):
        act(undo(play(match, "h9")), late)
    with refused("not your turn"):
        act(match, late, seat=0)


def test_an_offer_lapses_on_a_move_and_only_the_other_answers_it():
    offered = act(new_match(), Command.OFFER_DRAW)
    accept = Answer(offered.offer.id, True)
    with refused("out of date"):
        act(offered, accept, seat=0)
    again = act(play(offered, "h8 h9"), Command.OFFER_DRAW)
    with refused("out of date"):
        act(again, accept, seat=1)
    declined = act(offered, Answer(offered.offer.id, False), seat=1)
    assert (declined.offer, declined.round.outcome) == (None, None)


def test_restart_clears_the_round_or_the_match():
    match = play(new_match(), f"{BLACK_WINS} next h8")
    again = act(match, Command.RESTART_ROUND)
    assert (again.scores, again.round.steps, again.round.to_act) == ((10, 0), (), 1)
    assert act(match, Command.RESTART_MATCH).rounds == new_match().rounds


def test_clocks_start_after_the_first_stone_and_add_the_increment():
    match = play(new_match(time=BLITZ), "h8", each=500_000)
    assert match.round.clocks.banks == (60_000, 60_000)
    assert play(match, "h9 i8", each=5000).round.clocks.banks == (57_000, 57_000)


@pytest.mark.parametrize(
    ("control", "limit"),
    [
        (BLITZ, 60_000),
        (TimeControl(per_move=5000), 5000),
        (TimeControl(60_000, 0, 5000), 5000),
        (TimeControl(3000, 0, 5000), 3000),
    ],
)
def test_a_move_at_the_deadline_loses_though_no_timer_fired(control, limit):
    match = play(new_match(time=control), "h8")
    assert play(match, "h9", each=limit - 1).round.outcome is None
    late = play(match, "h9", each=limit)
    assert (late.round.outcome.termination, late.scores) == (Termination.TIMEOUT, (10, 0))
    assert len(late.round.position.moves) == 1


def test_a_pause_stops_the_clocks_and_the_moves():
    paused = act(play(new_match(time=BLITZ), "h8"), Command.PAUSE, after=1000)
    with refused("paused"):
        play(paused, "h9")
    assert act(paused, Command.RESUME, after=10**7).time_left == 59_000


def test_clocks_stop_between_rounds_and_come_back_after_an_undo():
    before = play(new_match(time=BLITZ), BLACK_WINS.removesuffix(" l8"), each=7000)
    won = play(before, "l8", each=7000)
    assert undo(won, after=10**7).round.clocks == before.round.clocks
    assert play(won, "next", each=10**7).round.clocks.banks == (60_000, 60_000)


@st.composite
def histories(draw):
    """Every state along a random sequence of actions, legal or not."""
    opening = draw(st.sampled_from(Opening))
    match = new_match(
        size=15 if opening.is_championship else opening.min_size,
        opening=opening,
        rule=Rule.RENJU if opening.is_championship else draw(st.sampled_from(Rule)),
        wins=draw(st.integers(1, 3)),
        networked=draw(st.booleans()),
        time=draw(st.sampled_from([TimeControl(), TimeControl(20_000, 100, 2900)])),
    )
    random, states = draw(st.randoms(use_true_random=True)), [match]
    points = all_points(match.setup.size)
    for _ in range(200):
        barred = match.round.barred_points
        allowed = [each for each in points if each not in barred]
        actions = [Place(random.choice(allowed), match.turn)] * 40
        count = random.choice([2, 10])
        proposal = Propose(tuple(random.sample(points, count)), match.turn)
        actions += [Declare(2, match.turn), proposal, Pick(allowed[0], match.turn)] * 3
        actions += [command for command in Command if command is not Command.ABANDON]
        actions += [Command.RESUME, Command.NEXT_ROUND, Place("pass", match.turn)]
        actions += [Choose(choice, match.turn) for choice in Choice]
        actions += [Answer(match.version, accept) for accept in (True, False)]
        seat = match.round.to_act ^ (random.random() < 0.1)
        now = match.time + random.randrange(3000)
        with suppress(Refusal):
            match, _event = apply(match, seat, random.choice(actions), now)
            states.append(match)
    return states


@given(histories())
def test_no_sequence_of_actions_breaks_the_score(states):
    for before, match in pairwise(states):
        decided = sum(bool(r.outcome and r.outcome.winner) for r in match.rounds)
        assert sum(match.scores) == 10 * decided
        assert max(match.scores) <= 10 * match.setup.wins
        assert all(round.outcome for round in match.rounds[:-1])
        assert sum(match.scores) - sum(before.scores) <= 10
        assert min(match.round.clocks.banks) >= 0


@given(histories())
def test_undo_restores_the_round(states):
    for before, after in pairwise(states):
        if len(after.round.steps) == len(before.round.steps) + 1 and not after.setup.networked:
            turn_start = replace(before.round, clocks=replace(before.round.clocks, spent=0))
            assert undo(after).round == turn_start


@given(histories())
def test_every_state_reads_back_from_its_records(states):
    for match in states[::10]:
        stored = decode_match(encode_match(match), [encode_round(r) for r in match.rounds])
        assert stored == replace(match, time=0)


def draw_round(match):
    offered = act(match, Command.OFFER_DRAW)
    return act(offered, Answer(offered.offer.id, True), seat=1 - offered.offer.seat)


def both_ask_for(match, command):
    return act(act(match, command, seat=0), command, seat=1)


@pytest.mark.parametrize(("first_round", "winner"), [(BLACK_WINS, 0), ("", None)])
def test_a_servers_match_ends_after_30_rounds(first_round, winner):
    match = new_match(networked=True)
    match = play(match, first_round) if first_round else draw_round(match)
    for _ in range(29):
        assert not match.outcome
        match = draw_round(both_ask_for(match, Command.NEXT_ROUND))
    assert match.outcome == MatchOutcome(MatchEnd.ROUND_LIMIT, winner)
    with pytest.raises(Refusal, match="the match is over"):
        act(match, Command.NEXT_ROUND)
    assert both_ask_for(match, Command.REMATCH).number == 2


@given(histories())
def test_after_a_round_a_match_either_goes_on_or_has_ended(states):
    for match in states:
        if match.round.outcome and not match.early_outcome:
            command = Command.REMATCH if match.outcome else Command.NEXT_ROUND
            seat = 1 if match.ready == 0 else 0
            assert act(match, command, seat=seat).version == match.version + 1


def test_an_abandoned_match_has_no_winner_and_its_clock_stops():
    match = play(new_match(networked=True, time=TimeControl(bank=60_000)), "h8")
    match = act(match, Command.ABANDON)
    assert (match.outcome, match.time_left) == (MatchOutcome(MatchEnd.ABANDONED), None)
    stored = decode_match(encode_match(match), [encode_round(match.round)])
    assert stored.outcome == match.outcome
    with pytest.raises(Refusal, match="the match is over"):
        play(match, "h9")


def test_nobody_moves_while_a_seat_is_free():
    with pytest.raises(Refusal, match="has not come"):
        play(new_match(names=("Ann", None), networked=True), "h8")


def test_an_unassisted_match_has_no_undo():
    with pytest.raises(Refusal, match="no undo"):
        undo(play(new_match(assisted=False), "h8"))


def test_redo_restores_the_round_with_its_clocks():
    match = play(new_match(time=BLITZ), "h8 h9 i8")
    once = undo(match)
    redone = act(undo(once), Command.REDO)
    assert redone.round == once.round
    assert act(redone, Command.REDO).round == match.round
    assert redone.turn > once.turn


@pytest.mark.parametrize("action", [Command.RESTART_ROUND, Command.RESTART_MATCH])
def test_a_restart_leaves_nothing_to_redo(action):
    restarted = act(undo(play(new_match(), "h8 h9")), action)
    with refused("nothing to redo"):
        act(restarted, Command.REDO)


def test_there_is_no_redo_during_a_pause():
    paused = act(undo(play(new_match(time=BLITZ), "h8 h9")), Command.PAUSE)
    with refused("paused"):
        act(paused, Command.REDO)
