"""Principal variation search: alpha-beta with a null window for every move but the first.

A forced loss is returned only after every move of `list_moves` has been tried: moves are pruned
only once one is known not to lose. So a score beyond PROVEN is a proof.
"""

from typing import Final

from gomoku_tui.engine import threats
from gomoku_tui.engine import transposition as tt
from gomoku_tui.engine.board import is_allowed, make_move, strongest_threat, unmake_move
from gomoku_tui.engine.correction import correction_at, update_correction
from gomoku_tui.engine.evaluation import evaluate
from gomoku_tui.engine.forcing import NO_WIN, search_vcf, static_win
from gomoku_tui.engine.jit import TranspositionTable, jit, jit_internal
from gomoku_tui.engine.moves import (
    ABOVE_ALL_MOVES,
    CELL_BITS,
    CELL_MASK,
    list_moves,
    next_ranked_move,
    update_history,
)
from gomoku_tui.engine.reductions import can_prune_rest, depth_cost, late_move_reduction
from gomoku_tui.engine.state import (
    MAX_PLY,
    NO_CELL,
    ONE_PLY,
    PROVEN,
    WIN,
    State,
    opponent,
    win_in,
)

_DRAW: Final = 0
_NOT_LISTED: Final = -1

_FUTILITY_MARGIN_BASE: Final = 32
_FUTILITY_MARGIN_PER_PLY: Final = 42
_RAZOR_MARGIN_PER_PLY: Final = 140
_RAZOR_DEPTH: Final = 22
# With an estimate this near the window, an open three is answered down to this depth.
_QUIESCENCE_MARGIN: Final = 160
_QUIESCENCE_DEPTH: Final = -20
_NO_TT_MOVE_DEPTH: Final = 5 * ONE_PLY


@jit_internal
def _is_leaf(depth: int, enemy_threat: int, estimate: int, alpha: int, beta: int) -> bool:
    is_near_window = alpha - _QUIESCENCE_MARGIN < estimate < beta + _QUIESCENCE_MARGIN
    if enemy_threat == threats.OPEN_FOUR and is_near_window:
        return depth <= _QUIESCENCE_DEPTH
    return depth <= 0


@jit_internal
def _score_without_moves(ply: int, enemy_threat: int) -> int:
    if enemy_threat == threats.FIVE:
        return -win_in(ply + 2)
    if enemy_threat == threats.OPEN_FOUR:
        return -win_in(ply + 4)
    return _DRAW


@jit_internal
def _update_pv(state: State, ply: int, move: int) -> None:
    """This ply's best line becomes the move, followed by the next ply's best line."""
    state.pv[ply, 0] = move
    for index in range(MAX_PLY):
        later_move = state.pv[ply + 1, index]
        state.pv[ply, index + 1] = later_move
        if later_move == NO_CELL:
            break


@jit
def search(
    state: State, table: TranspositionTable, alpha: int, beta: int, depth: int, ply: int
) -> int:
    """The score for the side to move. It means nothing once `state.stop` is set."""
    is_root = ply == 0
    is_pv_node = beta - alpha > 1
    state.pv[ply, 0] = NO_CELL
    if state.nodes >= state.node_limit:
        state.stop = 1

    # Step 1. Return if the threats decide the game, or if a shorter win is already known.
    own_threat = strongest_threat(state, state.to_move)
    enemy_threat = strongest_threat(state, opponent(state.to_move))
    if not is_root:
        win_score = static_win(state, ply, own_threat, enemy_threat)
        if win_score != NO_WIN:
            return win_score
        if ply >= MAX_PLY:
            return _DRAW
        if alpha >= win_in(ply + 3):
            return alpha

    # Step 2. Probe the transposition table. A proof holds at any depth.
    tt_entry = tt.probe(state, table)
    tt_score = tt.score_of(tt_entry, ply)
    tt_bound = tt.bound_of(tt_entry)
    tt_move = tt.move_of(tt_entry)
    if not is_pv_node and tt.is_conclusive(tt_bound, tt_score, beta):
        is_proof = tt_score > PROVEN if tt_score >= beta else tt_score < -PROVEN
        if is_proof or tt.depth_of(tt_entry) >= depth:
            return tt_score

    # Step 3. Evaluate, unless a four must be blocked. Even a shallow search's score is better.
    must_block = enemy_threat == threats.FIVE
    if must_block:
        static_eval = 0
    elif tt_entry != tt.NO_ENTRY:
        static_eval = tt.static_eval_of(tt_entry)
    else:
        static_eval = evaluate(state)
    corrected_eval = static_eval + correction_at(state, ply)
    estimate = corrected_eval
    if abs(tt_score) < PROVEN and tt.is_conclusive(tt_bound, tt_score, estimate):
        estimate = tt_score

    uses_estimate = not is_root and not must_block
    if uses_estimate:
        is_leaf = _is_leaf(depth, enemy_threat, estimate, alpha, beta)
        can_prune = not is_pv_node and abs(beta) < PROVEN

        # Step 4. Reverse futility pruning: return if the estimate is far enough above beta.
        if can_prune and is_leaf and estimate >= beta:
            return estimate
        if can_prune and not is_leaf and enemy_threat < threats.OPEN_FOUR:
            futility_margin = _FUTILITY_MARGIN_BASE + _FUTILITY_MARGIN_PER_PLY * depth // ONE_PLY
            if estimate - futility_margin >= beta:
                return estimate

        # Step 5. Razoring: treat a shallow node as a leaf if the estimate is far below alpha.
        if can_prune and 0 < depth < _RAZOR_DEPTH:
            razor_margin = _RAZOR_MARGIN_PER_PLY * depth // ONE_PLY
            if estimate + razor_margin < alpha:
                is_leaf = True

        # Step 6. At a leaf or a new position, look for a win by continuous fours.
        if (is_leaf or tt_entry == tt.NO_ENTRY) and own_threat >= threats.FOUR_AND_MORE:
            win_score = search_vcf(state, ply, NO_CELL)
            if win_score != NO_WIN:
                tt.store(state, table, ply, win_score, static_eval, depth, tt.LOWER_BOUND, NO_CELL)
                return win_score
        if is_leaf:
            return estimate

        # Step 7. Internal iterative reduction: search a deep node without a stored move less deep.
        if tt_move == NO_CELL and depth >= _NO_TT_MOVE_DEPTH:
            depth -= ONE_PLY

    best_score = -WIN
    best_move = tt_move
    bound = tt.UPPER_BOUND
    searched = 0
    is_tt_move_next = tt_move != NO_CELL
    move_count = _NOT_LISTED
    ranked_move = ABOVE_ALL_MOVES
    top_ranked_move = 0
    rank_gap = 0
    while True:
        # Step 8. Pick a move. The others are listed only if the stored move causes no cutoff.
        if is_tt_move_next:
            move = tt_move
            is_tt_move_next = False
        else:
            if move_count == _NOT_LISTED:
                move_count = list_moves(state, ply, enemy_threat)
            ranked_move = next_ranked_move(state, ply, move_count, ranked_move)
            move = ranked_move & CELL_MASK
            if move == NO_CELL:
                break
            top_ranked_move = max(top_ranked_move, ranked_move)
            rank_gap = (top_ranked_move - ranked_move) >> CELL_BITS
            if best_score > -PROVEN and can_prune_rest(depth, ply, searched, rank_gap):
                break
            if move == tt_move:
                continue
        if is_root and state.excluded_at_root[move]:
            continue
        if not is_allowed(state, move):
            continue

        # Step 9. Search it reduced, then with a null window, then with the full window. Each
        # search runs only if the one before, if there was one, scored above alpha.
        new_depth = depth - depth_cost(state, move, enemy_threat, searched)
        reduction = late_move_reduction(state, move, depth, searched, rank_gap, is_pv_node)
        tt.prefetch_after(state, table, move)
        make_move(state, move)
        state.previous_move[ply + 1] = move
        score = alpha + 1
        if reduction > 0 and new_depth > 0:
            score = -search(state, table, -alpha - 1, -alpha, new_depth - reduction, ply + 1)
        if score > alpha and (searched > 0 or not is_pv_node):
            score = -search(state, table, -alpha - 1, -alpha, new_depth, ply + 1)
        if score > alpha and is_pv_node:
            score = -search(state, table, -beta, -alpha, new_depth, ply + 1)
        unmake_move(state, move)
        if state.stop:
            return 0
        searched += 1

        # Step 10. Keep the best move, and stop at a beta cutoff.
        best_score = max(best_score, score)
        if score <= alpha:
            update_history(state, move, depth, False)
            continue
        alpha = score
        best_move = move
        bound = tt.EXACT
        if is_pv_node:
            _update_pv(state, ply, move)
        if is_root:
            state.root_score = score
        if score >= beta:
            bound = tt.LOWER_BOUND
            state.killers[ply] = move
            update_history(state, move, depth, True)
            break

    # Step 11. Without a move, the opponent's threat wins, or else the game is drawn.
    if searched == 0:
        best_score = _score_without_moves(ply, enemy_threat)
        bound = tt.EXACT

    # Step 12. Update the correction history and the transposition table.
    is_proven = abs(best_score) >= PROVEN
    if uses_estimate and not is_proven and tt.is_conclusive(bound, best_score, corrected_eval):
        update_correction(state, ply, best_score - static_eval, depth)
    if is_root:
        bound = tt.NO_BOUND  # Moves may be excluded here, so the score is not the position's.
    tt.store(state, table, ply, best_score, static_eval, depth, bound, best_move)
    return best_score
