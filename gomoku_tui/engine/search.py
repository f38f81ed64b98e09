"""Principal-variation search.

A forced loss is returned only after every move of `list_moves` has been tried: moves are pruned
only once one is known not to lose. So a score beyond PROVEN is a proof.
"""

from typing import Final

from gomoku_tui.engine import hashing, threats
from gomoku_tui.engine.board import make, may_play, strongest_threat, unmake
from gomoku_tui.engine.correction import corrected, learn_error
from gomoku_tui.engine.evaluation import evaluate
from gomoku_tui.engine.forcing import sure_win, win_by_fours
from gomoku_tui.engine.jit import HashTable, inner, jit
from gomoku_tui.engine.moves import ABOVE_ALL, CELL_BITS, CELL_MASK, best_below, credit, list_moves
from gomoku_tui.engine.selection import cost_of, is_late, reduction_of
from gomoku_tui.engine.state import BOTH, MAX_PLY, NO_CELL, PLY, PROVEN, WIN, State

_FUTILITY_MARGIN: Final = (32, 42)  # Above a leaf, and more for each ply of depth.
_RAZOR_MARGIN: Final = 140  # For each ply of depth.
_RAZOR_DEPTH: Final = 22
_UNREST_MARGIN: Final = 160  # So near the window, an open three is answered even at a leaf,
_UNREST_DEPTH: Final = -20  # down to this depth.
_NO_HASH_MOVE_DEPTH: Final = 5 * PLY  # From here, a node without one is searched shallower.
_NO_HASH_MOVE_COST: Final = PLY


@inner
def _extend_line(s: State, ply: int, move: int) -> None:
    s.best_line[ply, 0] = move
    for index in range(MAX_PLY):
        s.best_line[ply, index + 1] = s.best_line[ply + 1, index]
        if s.best_line[ply + 1, index] == NO_CELL:
            break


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
    known, known_bound = hashing.score_in(entry, ply), hashing.bound_in(entry)
    settled = abs(known) > PROVEN and (known > 0) == (known >= beta)
    deep_enough = settled or hashing.depth_in(entry) >= depth
    if not principal and deep_enough and hashing.tells(known_bound, known, beta):
        return known
    best_move = hashing.move_in(entry)

    # 3. Estimate it, unless a four must be blocked. Even a shallow result is a better estimate.
    judged = 0 if danger == threats.FIVE else hashing.judged_in(entry) if entry else evaluate(s)
    estimate = expected = corrected(s, ply, judged)
    if abs(known) < PROVEN and hashing.tells(known_bound, known, estimate):
        estimate = known

    # 4. At a leaf, or when the estimate is far from the window, try only continuous fours.
    estimated = ply > 0 and danger < threats.FIVE
    if estimated:
        near = alpha - _UNREST_MARGIN < estimate < beta + _UNREST_MARGIN
        leaf = depth <= (_UNREST_DEPTH if danger == threats.OPEN_FOUR and near else 0)
        prunable = not principal and abs(beta) < PROVEN
        margin = 0 if leaf else _FUTILITY_MARGIN[0] + _FUTILITY_MARGIN[1] * depth // PLY
        if prunable and estimate - margin >= beta and (leaf or danger < threats.OPEN_FOUR):
            return estimate
        behind = estimate + _RAZOR_MARGIN * depth // PLY < alpha
        leaf = leaf or (prunable and behind and 0 < depth < _RAZOR_DEPTH)
        if (leaf or not entry) and chance >= threats.FOUR_AND_MORE:
            win = win_by_fours(s, ply, NO_CELL)
            if win:
                hashing.store(s, table, ply, win, judged, depth, hashing.LOWER, NO_CELL)
                return win
        if leaf:
            return estimate
        if not best_move and depth >= _NO_HASH_MOVE_DEPTH:
            depth -= _NO_HASH_MOVE_COST

    best, bound = -WIN, hashing.UPPER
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
            if not move or (best > -PROVEN and is_late(depth, ply, tried, gap)):
                break
        repeated = count >= 0 and move == hash_move
        if repeated or (not ply and s.barred[move]) or not may_play(s, move):
            move = NO_CELL
            continue

        # 6. Search it: a late move shallower and with a null window, unless that surprises.
        left = depth - cost_of(s, move, danger, tried)
        reduction = reduction_of(s, move, depth, tried, gap, principal) if tried else 0
        hashing.prepare(s, table, move)
        make(s, move)
        s.played[ply + 1] = move
        score = alpha + 1
        if reduction and left > 0:
            score = -search(s, table, -alpha - 1, -alpha, left - reduction, ply + 1)
        if score > alpha and (tried or not principal):
            score = -search(s, table, -alpha - 1, -alpha, left, ply + 1)
        if score > alpha and principal:
            score = -search(s, table, -beta, -alpha, left, ply + 1)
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
                credit(s, move, depth, True)
                break
        else:
            credit(s, move, depth, False)
        move = NO_CELL

    # 8. Without a move, the opponent's threat wins, or else the game is drawn.
    if not tried:
        loss = ply + 2 - WIN if danger == threats.FIVE else ply + 4 - WIN
        best, bound = loss if danger >= threats.OPEN_FOUR else 0, hashing.EXACT

    # 9. Learn from the result. With moves barred, the root's is not the position's own.
    if estimated and abs(best) < PROVEN and hashing.tells(bound, best, expected):
        learn_error(s, ply, best - judged, depth)
    hashing.store(s, table, ply, best, judged, depth, bound if ply else 0, best_move)
    return best
