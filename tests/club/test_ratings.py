import pytest

from gomoku_tui.club.ratings import Rating
from gomoku_tui.core.clock import DAY_MS


def test_the_example_of_glickmans_paper():
    games = [(Rating(1400, 30), 1), (Rating(1550, 100), 0), (Rating(1700, 300), 0)]
    rating = Rating(1500, 200).after(games)
    assert rating.value == pytest.approx(1464.06, abs=0.01)
    assert rating.deviation == pytest.approx(151.52, abs=0.01)
    assert rating.volatility == pytest.approx(0.05999, abs=0.00001)


def test_a_first_game_moves_both_players_equally_far():
    winner, loser = (Rating().after([(Rating(), score)]) for score in (1, 0))
    assert (round(winner.value), round(loser.value)) == (1662, 1338)
    assert winner.is_provisional


def test_a_rating_settles_with_games_and_is_provisional_again_after_years_away():
    rating = Rating()
    for number in range(20):
        rating = rating.after([(Rating(1500, 60), number % 2)])
    assert not rating.after_idle(30 * DAY_MS).is_provisional
    assert rating.after_idle(730 * DAY_MS).is_provisional
    assert rating.after_idle(10**6 * DAY_MS) == rating._replace(deviation=350)
