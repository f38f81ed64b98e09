"""Pairs a Swiss round, as the cheapest perfect matching.

Run as a program, it reads a `Tournament` and prints the pairs, both as JSON.
"""

import sys
from typing import Final, NamedTuple

import msgspec
import networkx

from gomoku_tui.club.tournament import (
    Game,
    Pair,
    Tournament,
    first_move_balance,
    in_order_of_play,
    points_in,
)

_BYE: Final = -1  # The opponent of whoever sits out.
_MOST_IMBALANCE: Final = 2
# Matching takes cubic time, so at first each player is offered only this many opponents.
_FIRST_REACH: Final = 8

# Each cost outweighs the sum of those below it.
_COST_OF_IMBALANCE: Final = 10**18
_COST_OF_BYE_AFTER_ABSENCE: Final = 10**15
_COST_OF_SCORE_GAP: Final = 10**8  # For the square of the gap, in half points.
_COST_OF_SAME_NEED: Final = 10**4  # Both are due the first move, or both the second.


class _Player(NamedTuple):
    number: int
    half_points: int
    balance: int
    met: frozenset[int]
    has_missed_a_round: bool


def pair_swiss(tournament: Tournament) -> list[Pair] | None:
    """The leaders first. None if two would have to meet again, or one have a second bye."""
    games = tournament.games()
    players = [_player(each, games[each], tournament.round) for each in tournament.active_players]
    players.sort(key=lambda player: -player.half_points)
    reach = _FIRST_REACH
    opponents, is_balanced = _match(players, reach)
    while not (opponents and is_balanced) and reach < len(players):
        reach *= 2
        opponents, is_balanced = _match(players, reach)
    if not opponents:
        return None

    pairs: list[Pair] = []
    for player in players:
        opponent = opponents.get(player.number, _BYE)
        if opponent != _BYE:
            del opponents[opponent]
            pairs.append(in_order_of_play(player.number, opponent, games))
    if _BYE in opponents:
        pairs.append((opponents[_BYE], None))
    return pairs


def _player(number: int, games: list[Game], rounds_played: int) -> _Player:
    return _Player(
        number=number,
        half_points=round(2 * points_in(games)),
        balance=first_move_balance(games),
        met=frozenset(_BYE if game.opponent is None else game.opponent for game in games),
        has_missed_a_round=len(games) < rounds_played,
    )


def _match(players: list[_Player], reach: int) -> tuple[dict[int, int], bool]:
    """Everyone's opponent, or nothing. And whether the first moves stay balanced."""
    costs = {}
    for place, player in enumerate(players):
        candidates = [each for each in players[place + 1 :] if each.number not in player.met]
        for distance, other in enumerate(candidates[:reach]):
            costs[player.number, other.number] = _cost(player, other) + distance
        if len(players) % 2 and _BYE not in player.met:
            costs[player.number, _BYE] = _cost_of_bye(player) + len(players) - place

    graph: networkx.Graph[int] = networkx.Graph()
    for (one, other_number), cost in costs.items():
        graph.add_edge(one, other_number, weight=2 * _COST_OF_IMBALANCE - cost)
    matching = networkx.max_weight_matching(graph, maxcardinality=True)
    opponents = dict(matching) | {second: first for first, second in matching}
    if any(player.number not in opponents for player in players):
        return {}, False
    return opponents, all(costs.get(pair, 0) < _COST_OF_IMBALANCE for pair in opponents.items())


def _cost(one: _Player, other: _Player) -> int:
    cost = _COST_OF_SCORE_GAP * (one.half_points - other.half_points) ** 2
    if one.balance * other.balance <= 0:
        return cost
    if min(abs(one.balance), abs(other.balance)) >= _MOST_IMBALANCE:
        return cost + _COST_OF_IMBALANCE
    return cost + _COST_OF_SAME_NEED


def _cost_of_bye(player: _Player) -> int:
    """It goes to the lowest score, but not to one that is low from staying away."""
    cost = _COST_OF_SCORE_GAP * (player.half_points + 1) ** 2 * 2
    return cost + _COST_OF_BYE_AFTER_ABSENCE * player.has_missed_a_round


if __name__ == "__main__":
    given = msgspec.json.decode(sys.stdin.buffer.read(), type=Tournament)
    sys.stdout.buffer.write(msgspec.json.encode(pair_swiss(given)))
