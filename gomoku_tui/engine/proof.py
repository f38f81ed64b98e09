"""Proves wins in which each attacking move is a four or an open three, or blocks a four.

Nothing is pruned or estimated: every defence that could refute the attack is tried. `depth` is the
number of moves that the attacker has left, the five included. Blocking a four uses none, unless the
block is a four itself.
"""

from typing import Final

from gomoku_tui.engine import threats, transposition
from gomoku_tui.engine.board import (
    is_allowed,
    make_move,
    next_threat_cell,
    strongest_threat,
    unmake_move,
)
from gomoku_tui.engine.jit import TranspositionTable, jit, jit_internal
from gomoku_tui.engine.moves import (
    ABOVE_ALL_MOVES,
    CELL_MASK,
    list_moves,
    next_ranked_move,
    rank_moves,
)
from gomoku_tui.engine.state import MAX_PLY, NO_CELL, State, opponent

# A result is one of these or, for a win, the number of plies to the five against the best defence.
NO_WIN: Final = 0
UNDECIDED: Final = -1  # The depth, the nodes or the time ran out.

_TRY_FIRST_BONUS: Final = 1 << 28


@jit_internal
def _remember(state: State, table: TranspositionTable, result: int, depth: int, move: int) -> int:
    if not state.stop:
        transposition.store(state, table, 0, result, 0, depth, transposition.EXACT, move)
    return result


@jit
def proven_move(state: State, table: TranspositionTable) -> int:
    """After `prove` has found a win: the winning move, or the longest defence if there is any."""
    return transposition.move_of(transposition.probe(state, table))


@jit_internal
def _list_attacks(state: State, ply: int, weakest: int, enemy_threat: int) -> int:
    """List the moves that make at least the threat `weakest`, or that block a four."""
    colour = state.to_move
    if enemy_threat == threats.FIVE or weakest == threats.NONE:
        return list_moves(state, ply, enemy_threat)
    count = 0
    cell = next_threat_cell(state, colour, weakest, NO_CELL)
    while cell != NO_CELL:
        state.moves[ply, count] = cell
        count += 1
        cell = next_threat_cell(state, colour, weakest, cell)
    rank_moves(state, ply, count)
    return count


@jit_internal
def _try_first(state: State, ply: int, count: int, move: int) -> None:
    for index in range(count):
        if state.moves[ply, index] & CELL_MASK == move:
            state.moves[ply, index] += _TRY_FIRST_BONUS


@jit
def prove(
    state: State, table: TranspositionTable, attacker: int, weakest: int, depth: int, ply: int
) -> int:
    """Either side may be to move. `weakest` is the weakest threat that an attack must make.

    FOUR gives wins by fours alone, and NONE an exhaustive search.
    At ply 0 the defender need not face a threat, so the attacker's last move may be any.
    """
    # 1. Limits, and what is known already.
    if state.nodes >= state.node_limit:
        state.stop = 1
    if state.stop or ply >= MAX_PLY:
        return UNDECIDED
    entry = transposition.probe(state, table)
    if entry != transposition.NO_ENTRY:
        known = transposition.score_of(entry, 0)
        if known != UNDECIDED or transposition.depth_of(entry) >= depth:
            return known
    own_threat = strongest_threat(state, state.to_move)
    enemy_threat = strongest_threat(state, opponent(state.to_move))
    ranked_move = ABOVE_ALL_MOVES

    # 2. The defender needs one move that holds.
    if state.to_move != attacker:
        if own_threat == threats.FIVE:
            return NO_WIN
        faces_three = enemy_threat == threats.OPEN_FOUR and weakest < threats.FOUR
        if enemy_threat == threats.FIVE:
            longest = 2  # The plies after a move that is no defence.
        elif faces_three and depth < 2:
            return UNDECIDED
        elif faces_three:
            longest = 4
        elif ply == 0 or weakest == threats.NONE:
            longest = NO_WIN
            enemy_threat = threats.NONE
        else:
            return NO_WIN
        longest_defence = NO_CELL
        count = list_moves(state, ply, enemy_threat)
        _try_first(state, ply, count, transposition.move_of(entry))
        for _ in range(count):
            ranked_move = next_ranked_move(state, ply, count, ranked_move)
            move = ranked_move & CELL_MASK
            if move == NO_CELL or not is_allowed(state, move):
                continue
            make_move(state, move)
            result = prove(state, table, attacker, weakest, depth, ply + 1)
            unmake_move(state, move)
            if result <= NO_WIN:
                return _remember(state, table, result, depth, move)
            if result + 1 > longest:
                longest = result + 1
                longest_defence = move
        return _remember(state, table, longest, depth, longest_defence)

    # 3. The attacker wins at once by a five, or by a four that no stone stops.
    if own_threat == threats.FIVE:
        return _remember(state, table, 1, 1, next_threat_cell(state, attacker, own_threat, NO_CELL))
    if depth < 2:
        return UNDECIDED
    if own_threat == threats.OPEN_FOUR and enemy_threat < threats.FIVE:
        return _remember(state, table, 3, 2, next_threat_cell(state, attacker, own_threat, NO_CELL))

    # 4. The attacker needs one move that wins.
    failure = NO_WIN
    count = _list_attacks(state, ply, weakest, enemy_threat)
    for _ in range(count):
        ranked_move = next_ranked_move(state, ply, count, ranked_move)
        move = ranked_move & CELL_MASK
        is_four = state.threats[attacker, move] >= threats.FOUR
        is_free = enemy_threat == threats.FIVE and not is_four
        if depth == 2 and not is_four and not is_free:  # A three needs two more moves.
            failure = UNDECIDED
            continue
        if move == NO_CELL or not is_allowed(state, move):
            continue
        make_move(state, move)
        depth_left = depth if is_free else depth - 1
        result = prove(state, table, attacker, weakest, depth_left, ply + 1)
        unmake_move(state, move)
        if result > NO_WIN:
            return _remember(state, table, result + 1, depth, move)
        failure = min(failure, result)
    return _remember(state, table, failure, depth, NO_CELL)
