"""Pairs the players of an arena as they become free."""

from collections.abc import Container

from gomoku_tui.club.tournament import Pair, Tournament, in_order_of_play, points_in


def players_with_games_left(tournament: Tournament) -> list[int]:
    games = tournament.games()
    return [each for each in tournament.active_players if len(games[each]) < tournament.rounds]


def pair_arena(tournament: Tournament, unavailable: Container[int]) -> list[Pair]:
    """Who has waited longest chooses first: an opponent met least, and nearest in points."""
    games = tournament.games()
    remaining = players_with_games_left(tournament)
    playing = {player for pairing in tournament.open_pairings for player in pairing.players}
    free = [each for each in remaining if each not in playing and each not in unavailable]
    free.sort(key=lambda player: games[player][-1].round if games[player] else 0)
    points = {player: points_in(games[player]) for player in free}

    def have_just_met(one: int, other: int) -> bool:
        latest = [game.opponent for game in (*games[one][-1:], *games[other][-1:])]
        return latest == [other, one]

    pairs = []
    while free:
        player = free.pop(0)
        met = [game.opponent for game in games[player]]
        may_repeat = len(remaining) == 2
        candidates = [each for each in free if may_repeat or not have_just_met(player, each)]
        if not candidates:
            continue
        distances = {
            each: (met.count(each), abs(points[each] - points[player])) for each in candidates
        }
        opponent = min(candidates, key=distances.__getitem__)
        free.remove(opponent)
        pairs.append(in_order_of_play(player, opponent, games))
    return pairs
