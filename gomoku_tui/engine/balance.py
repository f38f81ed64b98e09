"""Finds the move that leaves neither side better, for the stones of a Swap opening."""

from typing import Final

from gomoku_tui.engine.game import Game
from gomoku_tui.engine.searcher import Searcher
from gomoku_tui.engine.state import WIN, opponent

# How many moves stay in each round, and the nodes for each of them.
_ROUNDS: Final = ((120, 1500), (20, 12_000), (8, 70_000), (4, 250_000), (2, 700_000))
_ALL_NODES: Final = sum(count * nodes for count, nodes in _ROUNDS)


def most_even_move(searcher: Searcher, game: Game, moves: list[int], max_nodes: int) -> int:
    """A stopped search gives the best move of the last whole round."""
    share = min(1, max_nodes / _ALL_NODES)
    imbalance = dict.fromkeys(moves, 0.0)
    for count, nodes in _ROUNDS:
        moves = moves[:count]
        for move in moves:
            searcher.set_position(game.stones | {move: game.to_move}, opponent(game.to_move))
            # An earlier score still counts a little: a position that swings is not even.
            imbalance[move] = imbalance[move] / 3 + abs(score_of(searcher, round(nodes * share)))
        if searcher.is_stopped and count < _ROUNDS[0][0]:
            break
        moves.sort(key=imbalance.__getitem__)
    return moves[0]


def score_of(searcher: Searcher, max_nodes: int) -> int:
    """For the side to move. Without time for an answer, it is taken to be winning."""
    lines = list(searcher.deepen(searcher.legal_moves(), max_nodes=max_nodes))
    return lines[-1].score if lines else WIN
