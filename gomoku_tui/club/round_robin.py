"""Pairs a round of a round-robin, by the circle method."""

from gomoku_tui.club.tournament import Pair


def round_count(player_count: int) -> int:
    return player_count if player_count % 2 else player_count - 1


def pair_round_robin(player_count: int, round: int) -> list[Pair]:
    """Rounds count from 1. Nobody's first moves and second moves end more than one apart."""
    circle = round_count(player_count)
    pivot = (round - 1) * (circle + 1) // 2 % circle  # Half a turn a round, so colours alternate.
    pairs: list[Pair] = [
        ((pivot + step) % circle, (pivot - step) % circle) for step in range(1, circle // 2 + 1)
    ]
    if circle == player_count:
        return [*pairs, (pivot, None)]
    outsider = circle
    return [(pivot, outsider) if round % 2 else (outsider, pivot), *pairs]
