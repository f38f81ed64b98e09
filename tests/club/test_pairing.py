from collections import Counter
from itertools import combinations
from random import Random

import pytest

from gomoku_tui.club.arena import pair_arena
from gomoku_tui.club.round_robin import pair_round_robin, round_count
from gomoku_tui.club.swiss import pair_swiss
from gomoku_tui.club.tournament import (
    Entrant,
    Result,
    System,
    Tournament,
    first_move_balance,
    points_in,
)

COUNTS = range(2, 65)


def tournament_of(count, system=System.SWISS):
    return Tournament(system=system, rounds=99, entrants=[Entrant(str(n)) for n in range(count)])


def play_round(tournament, pairs, random):
    tournament.add_round(pairs)
    for pairing in tournament.open_pairings:
        pairing.result = random.choices(list(Result), [10, 8, 2, 1])[0]


def players_in(pairs):
    return sorted(player for pair in pairs for player in pair if player is not None)


def assert_no_repeats(tournament):
    """A bye counts as an opponent, so this allows at most one each."""
    for games in tournament.games():
        opponents = [game.opponent for game in games]
        assert len(opponents) == len(set(opponents))


@pytest.mark.parametrize("count", COUNTS)
@pytest.mark.sample(count=[*range(2, 12), 33])
def test_a_swiss_seats_everyone_without_repeats_and_balances_first_moves(count):
    tournament, random = tournament_of(count), Random(count)
    for _round in range(min(7, count // 2)):  # Up to half of the field, a pairing always exists.
        pairs = pair_swiss(tournament)
        assert players_in(pairs) == list(range(count))
        play_round(tournament, pairs, random)
        assert max(abs(first_move_balance(games)) for games in tournament.games()) <= 2
    assert_no_repeats(tournament)


@pytest.mark.parametrize("count", COUNTS[::3])
@pytest.mark.sample(count=[2, 5, 8, 11, 32])
def test_a_swiss_with_late_entries_and_withdrawals_pairs_those_who_are_in(count):
    tournament, random = tournament_of(count), Random(count)
    for _round in range(6):
        pairs = pair_swiss(tournament)
        if not pairs:
            break
        assert players_in(pairs) == tournament.active_players
        play_round(tournament, pairs, random)
        tournament.entrants.append(Entrant(f"late {tournament.round}"))
        random.choice(tournament.entrants).withdrawn ^= True
    assert tournament.round >= 1
    assert_no_repeats(tournament)


def test_a_swiss_pairs_equal_scores():
    tournament = tournament_of(32)
    for _round in range(5):
        points = list(map(points_in, tournament.games()))
        pairs = pair_swiss(tournament)
        assert [pair for pair in pairs if points[pair[0]] != points[pair[1]]] == []
        tournament.add_round(pairs)
        for board, pairing in enumerate(tournament.open_pairings):
            pairing.result = Result.SECOND_WINS if board % 2 else Result.FIRST_WINS
    assert Counter(map(points_in, tournament.games())) == {5: 1, 4: 5, 3: 10, 2: 10, 1: 5, 0: 1}


def test_the_bye_does_not_go_to_a_player_who_has_stayed_away():
    tournament = tournament_of(5)
    tournament.entrants[4].withdrawn = True
    play_round(tournament, pair_swiss(tournament), Random(1))
    tournament.entrants[4].withdrawn = False
    bye, nobody = pair_swiss(tournament)[-1]
    assert nobody is None
    assert bye != 4
    assert points_in(tournament.games()[bye]) == 0


@pytest.mark.parametrize(("count", "rounds"), [(2, 1), (3, 3), (4, 3)])
def test_a_swiss_has_no_pairing_once_everyone_has_met(count, rounds):
    tournament = tournament_of(count)
    for _round in range(rounds):
        play_round(tournament, pair_swiss(tournament), Random(1))
    assert pair_swiss(tournament) is None


@pytest.mark.parametrize("count", COUNTS)
@pytest.mark.sample(count=[*range(2, 12), 33])
def test_in_a_round_robin_each_two_meet_once(count):
    tournament = tournament_of(count, System.ROUND_ROBIN)
    for round in range(1, round_count(count) + 1):
        pairs = pair_round_robin(count, round)
        assert players_in(pairs) == list(range(count))
        tournament.add_round(pairs)
    met = [tuple(sorted(each.players)) for each in tournament.pairings if each.second is not None]
    assert sorted(met) == list(combinations(range(count), 2))
    assert max(abs(first_move_balance(games)) for games in tournament.games()) <= 1


@pytest.mark.parametrize("count", COUNTS)
@pytest.mark.sample(count=[*range(2, 12), 33])
def test_an_arena_pairs_only_free_players_and_not_the_two_who_have_just_met(count):
    tournament, random = tournament_of(count, System.ARENA), Random(count)
    for _batch in range(12):
        away = set(random.sample(range(count), count // 4))
        playing = {player for pairing in tournament.open_pairings for player in pairing.players}
        latest = [games[-1].opponent if games else None for games in tournament.games()]
        pairs = pair_arena(tournament, away)
        seated = players_in(pairs)
        assert len(seated) == len(set(seated) - away - playing)
        assert len(set(range(count)) - away - playing) - len(seated) <= 2
        assert count == 2 or not [(a, b) for a, b in pairs if (latest[a], latest[b]) == (b, a)]
        tournament.add_round(pairs)
        for pairing in tournament.open_pairings:
            pairing.result = random.choice([None, Result.FIRST_WINS])
