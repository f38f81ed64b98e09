"""Wins that need no full search: those that the threats show at once, and runs of fours."""

from typing import Final

from gomoku_tui.engine import threats
from gomoku_tui.engine.board import make, may_play, next_threat, strongest_threat, unmake
from gomoku_tui.engine.jit import inner
from gomoku_tui.engine.moves import CELL_MASK, list_defences
from gomoku_tui.engine.state import BLACK, BOTH, MAX_PLY, NEIGHBOURS, NO_CELL, WIN, State

NO_WIN: Final = 0


@inner
def sure_win(s: State, ply: int, chance: int, danger: int) -> int:
    """From the strongest threats that the side to move and its opponent can make."""
    if chance == threats.FIVE:
        return WIN - ply - 1
    if chance == threats.OPEN_FOUR and danger < threats.FIVE:
        return WIN - ply - 3
    # Without a four to answer with, a fork cannot be met. Black's may turn out forbidden.
    if (
        chance >= threats.DOUBLE_THREE
        and danger < threats.FOUR
        and (chance == threats.FOUR_THREE or chance == threats.DOUBLE_THREE)
        and not (s.renju and s.to_move == BLACK)
    ):
        return WIN - ply - 5
    return NO_WIN


@inner
def _list_fours(s: State, ply: int, previous: int, danger: int) -> int:
    """The fours that can lead somewhere. After the first, each is in line with the one before."""
    me, count = s.to_move, 0
    if danger == threats.FIVE:
        if list_defences(s, ply, danger):
            count = int(s.threats[me, s.moves[ply, 0]] >= threats.FOUR)
    elif previous:
        for neighbour in range(s.neighbour_count):
            s.moves[ply, count] = cell = previous + NEIGHBOURS[neighbour]
            count += s.threats[me, cell] >= threats.FOUR_AND_MORE
    else:
        cell = next_threat(s, me, threats.FOUR_AND_MORE, NO_CELL)
        while cell:
            s.moves[ply, count] = cell
            count += 1
            cell = next_threat(s, me, threats.FOUR_AND_MORE, cell)
    return count


@inner
def win_by_fours(s: State, ply: int, previous: int) -> int:
    """The score of a win by continuous fours for the side to move, if one is found."""
    chance, danger = strongest_threat(s, s.to_move), strongest_threat(s, BOTH - s.to_move)
    score = sure_win(s, ply, chance, danger)
    if score or chance < threats.FOUR or ply >= MAX_PLY or s.stop:
        return score
    for index in range(_list_fours(s, ply, previous, danger)):
        four = s.moves[ply, index] & CELL_MASK
        if not may_play(s, four):
            continue
        make(s, four)
        score = WIN - ply - 3  # If there is no block.
        for reply in range(list_defences(s, ply + 1, threats.FIVE)):
            block = s.moves[ply + 1, reply]
            if score and may_play(s, block):
                make(s, block)
                score = min(score, win_by_fours(s, ply + 2, four))
                unmake(s, block)
        unmake(s, four)
        if score:
            break
    return score
