"""Principal-variation search.

A forced loss is returned only after every move of `list_moves` has been tried: moves are pruned
only once one is known not to lose. So a score beyond PROVEN is a proof.
"""

from math import log
from typing import Final

import numpy as np

from gomoku_tui.engine import hashing, threats
from gomoku_tui.engine.board import make, may_play, strongest_threat, unmake
from gomoku_tui.engine.evaluation import PROMISE_UNIT, evaluate
from gomoku_tui.engine.forcing import sure_win, win_by_fours
from gomoku_tui.engine.jit import HashTable, inner, jit
from gomoku_tui.engine.moves import ABOVE_ALL, CELL_BITS, CELL_MASK, best_below, credit, list_moves
from gomoku_tui.engine.state import BOTH, MAX_PLY, NO_CELL, PROVEN, WIN, State

PLY: Final = 8  # Depths count in eighths of a move.
_DEFENCE_COST: Final = 3  # The depth that an answer to an open three uses up.
_FUTILITY_MARGIN: Final = 37  # For each ply of depth, as is the next.
_RAZOR_MARGIN: Final = 100
_RAZOR_DEPTH: Final = 19
_NO_HASH_MOVE_DEPTH: Final = 5 * PLY  # From here, a node without one is searched shallower.
_NO_HASH_MOVE_COST: Final = 10

# A move's gap is how far its rank lies below the best's. Late and poor moves are left out.
_MOVES_AT_ROOT: Final = 40
_EIGHTHS_OF_MOVES: Final = (28, 17)  # At a leaf, and more for each ply of depth.
_WIDEST_GAP: Final = (5 * PROMISE_UNIT, 41)  # Likewise.
_REDUCTIONS: Final = np.array(
    [[3 + 2.8 * log(plies + 1) * log(tried + 1) for tried in range(32)] for plies in range(32)],
    np.uint8,
)
_REDUCTION_PER_GAP_UNIT: Final = 6
_PRINCIPAL_RELIEF: Final = 5
_THREAT_RELIEF: Final = 11
_IDLE_FOUR_PENALTY: Final = 7  # A four that builds nothing only wastes a threat.


@inner
def _extend_line(s: State, ply: int, move: int) -> None:
    s.best_line[ply, 0] = move
    for index in range(MAX_PLY):
        s.best_line[ply, index + 1] = s.best_line[ply + 1, index]
        if s.best_line[ply + 1, index] == NO_CELL:
            break


@inner
def _is_late(depth: int, tried: int, gap: int) -> bool:
    enough = (_EIGHTHS_OF_MOVES[0] + _EIGHTHS_OF_MOVES[1] * depth // PLY) // 8
    return tried >= enough or gap > _WIDEST_GAP[0] + _WIDEST_GAP[1] * depth // PLY


@inner
def _reduction(s: State, move: int, depth: int, tried: int, gap: int, principal: bool) -> int:
    """How much shallower a late move is searched at first."""
    reduction = _REDUCTIONS[max(0, min(depth // PLY, 31)), min(tried, 31)]
    reduction += min(gap, 8 * PROMISE_UNIT) * _REDUCTION_PER_GAP_UNIT // PROMISE_UNIT
    reduction -= _PRINCIPAL_RELIEF * principal
    threat = s.threats[s.to_move, move]
    if threat == threats.FOUR:
        reduction += _IDLE_FOUR_PENALTY
    elif threat != threats.QUIET:
        reduction -= _THREAT_RELIEF
    return max(0, reduction)


@jit
def search(s: State, table: HashTable, alpha: int, beta: int, depth: int, ply: int) -> int:
    """The score for the side to move. It means nothing once `s.stop` is set."""
    s.best_line[ply, 0] = NO_CELL
    principal = beta - alpha > 1
    if s.nodes >= s.node_limit:
        s.stop = 1

    # 1. End the line if the threats decide it, or if no win here could be the shortest.
    chance, danger = strongest_threat(s, s.to_move), strongest_threat(s, BOTH - s.to_move)
    if ply:
        win = sure_win(s, ply, chance, danger)
        if win:
            return win
        if ply >= MAX_PLY:
            return 0
        if alpha >= WIN - ply - 3:
            return alpha

    # 2. Use an earlier result for this position.
    entry = hashing.probe(s, table)
    known = hashing.score_in(entry, ply)
    if (
        not principal
        and (
            hashing.depth_in(entry) >= depth
            or (abs(known) > PROVEN and (known > 0) == (known >= beta))
        )
        and hashing.bound_in(entry) & (hashing.LOWER if known >= beta else hashing.UPPER)
    ):
        return known
    best_move = hashing.move_in(entry)

    # 3. At a leaf, or when the estimate is far from the window, try only continuous fours.
    if ply and danger < threats.FIVE:
        estimate = evaluate(s)
        prunable = not principal and abs(beta) < PROVEN
        if (
            prunable
            and estimate - _FUTILITY_MARGIN * max(0, depth) // PLY >= beta
            and (depth <= 0 or danger < threats.OPEN_FOUR)
        ):
            return estimate
        hopeless = (
            prunable and depth < _RAZOR_DEPTH and estimate + _RAZOR_MARGIN * depth // PLY < alpha
        )
        if depth <= 0 or hopeless or not entry:
            win = win_by_fours(s, ply, NO_CELL) if chance >= threats.FOUR_AND_MORE else 0
            if win:
                hashing.store(s, table, ply, win, depth, hashing.LOWER, NO_CELL)
                return win
            if depth <= 0 or hopeless:
                return estimate
        if not best_move and depth >= _NO_HASH_MOVE_DEPTH:
            depth -= _NO_HASH_MOVE_COST

    # 4. Forced answers use up less depth.
    cost = 0 if danger == threats.FIVE else _DEFENCE_COST if danger == threats.OPEN_FOUR else PLY
    best = -WIN
    bound = hashing.UPPER
    hash_move = move = best_move
    count, ceiling, tried, top, gap = -1, ABOVE_ALL, 0, 0, 0
    while True:
        # 5. Take the hash move first; the others are listed only if it is not enough.
        if count < 0 and not move:
            count = list_moves(s, ply, danger)
        if count >= 0:
            ceiling = best_below(s, ply, count, ceiling)
            move = ceiling & CELL_MASK
            top = max(top, ceiling)
            gap = top - ceiling >> CELL_BITS
            late = _is_late(depth, tried, gap) if ply else tried >= _MOVES_AT_ROOT
            if not move or (late and best > -PROVEN and danger < threats.OPEN_FOUR):
                break
        if (
            (count >= 0 and move == hash_move)
            or (not ply and s.barred[move])
            or not may_play(s, move)
        ):
            move = NO_CELL
            continue

        # 6. Search it: a late move shallower and with a null window, unless that surprises.
        reduction = _reduction(s, move, depth, tried, gap, principal) if tried else 0
        hashing.prepare(s, table, move)
        make(s, move)
        score = alpha + 1
        if reduction and depth > cost:
            score = -search(s, table, -alpha - 1, -alpha, depth - cost - reduction, ply + 1)
        if score > alpha and (tried or not principal):
            score = -search(s, table, -alpha - 1, -alpha, depth - cost, ply + 1)
        if score > alpha and principal:
            score = -search(s, table, -beta, -alpha, depth - cost, ply + 1)
        unmake(s, move)
        if s.stop:
            return 0
        tried += 1

        # 7. Keep the best, and stop at one that the opponent would never allow.
        best = max(best, score)
        if score > alpha:
            alpha, best_move, bound = score, move, hashing.EXACT
            if principal:
                _extend_line(s, ply, move)
            if not ply:
                s.root_score = score
            if score >= beta:
                bound = hashing.LOWER
                s.killers[ply] = move
                credit(s, move, min(8 * depth, 1000))
                break
        else:
            credit(s, move, -min(2 * depth, 1000))
        move = NO_CELL

    # 8. Without a move, the opponent's threat wins, or else the game is drawn.
    if not tried:
        loss = ply + 2 - WIN if danger == threats.FIVE else ply + 4 - WIN
        best, bound = loss if danger >= threats.OPEN_FOUR else 0, hashing.EXACT
    # With moves barred, the root's result is not the position's: keep only its move.
    hashing.store(s, table, ply, best, depth, bound if ply else 0, best_move)
    return best
