"""Wins that need no full search: those that the threats show at once, and continuous fours (VCF).

`own_threat` and `enemy_threat` are the strongest threats that the side to move and its opponent
could make with one stone. So an `enemy_threat` of FIVE means that the opponent has a four.
"""

from typing import Final

from gomoku_tui.engine import threats
from gomoku_tui.engine.board import (
    is_allowed,
    make_move,
    next_threat_cell,
    strongest_threat,
    unmake_move,
)
from gomoku_tui.engine.jit import jit_internal
from gomoku_tui.engine.moves import CELL_MASK, list_defences
from gomoku_tui.engine.state import (
    BLACK,
    MAX_PLY,
    NEIGHBOUR_OFFSETS,
    NO_CELL,
    State,
    opponent,
    win_in,
)

NO_WIN: Final = 0


@jit_internal
def static_win(state: State, ply: int, own_threat: int, enemy_threat: int) -> int:
    """The score of a win that follows from the threats alone, or NO_WIN."""
    if own_threat < threats.DOUBLE_THREE:
        return NO_WIN
    if own_threat == threats.FIVE:
        return win_in(ply + 1)
    if own_threat == threats.OPEN_FOUR and enemy_threat < threats.FIVE:
        return win_in(ply + 3)
    # A fork wins unless the opponent can answer with a four. Black's may turn out forbidden.
    has_fork = own_threat == threats.FOUR_THREE or own_threat == threats.DOUBLE_THREE
    is_restricted = state.is_renju != 0 and state.to_move == BLACK
    if has_fork and enemy_threat < threats.FOUR and not is_restricted:
        return win_in(ply + 5)
    return NO_WIN


@jit_internal
def _list_fours(state: State, ply: int, previous_four: int, enemy_threat: int) -> int:
    """List the fours that are worth trying, and return their number."""
    colour = state.to_move
    if enemy_threat == threats.FIVE:  # The block is forced, so it must be a four itself.
        if list_defences(state, ply, enemy_threat) == 0:
            return 0
        block = state.moves[ply, 0]
        return 1 if state.threats[colour, block] >= threats.FOUR else 0

    count = 0
    if previous_four != NO_CELL:  # After the first, each four is in line with the one before.
        for neighbour in range(state.neighbour_count):
            cell = previous_four + NEIGHBOUR_OFFSETS[neighbour]
            state.moves[ply, count] = cell  # Written in any case, which needs no branch.
            if state.threats[colour, cell] >= threats.FOUR_AND_MORE:
                count += 1
    else:
        cell = next_threat_cell(state, colour, threats.FOUR_AND_MORE, NO_CELL)
        while cell != NO_CELL:
            state.moves[ply, count] = cell
            count += 1
            cell = next_threat_cell(state, colour, threats.FOUR_AND_MORE, cell)
    return count


@jit_internal
def search_vcf(state: State, ply: int, previous_four: int) -> int:
    """The score of a win by continuous fours for the side to move, or NO_WIN if none is found."""
    own_threat = strongest_threat(state, state.to_move)
    enemy_threat = strongest_threat(state, opponent(state.to_move))
    score = static_win(state, ply, own_threat, enemy_threat)
    if score != NO_WIN:
        return score
    if own_threat < threats.FOUR or ply >= MAX_PLY or state.stop:
        return NO_WIN

    four_count = _list_fours(state, ply, previous_four, enemy_threat)
    for four_index in range(four_count):
        four = state.moves[ply, four_index] & CELL_MASK
        if not is_allowed(state, four):
            continue
        make_move(state, four)
        score = win_in(ply + 3)  # Unless there is a block.
        block_count = list_defences(state, ply + 1, threats.FIVE)
        for block_index in range(block_count):
            block = state.moves[ply + 1, block_index]
            if score != NO_WIN and is_allowed(state, block):
                make_move(state, block)
                score = min(score, search_vcf(state, ply + 2, four))
                unmake_move(state, block)
        unmake_move(state, four)
        if score != NO_WIN:
            return score
    return NO_WIN
