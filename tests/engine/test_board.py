"""The engine's incremental state against a recomputation, and its rules against the core's."""

import json
import os
import subprocess
import sys
from pathlib import Path
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gomoku_tui import Colour, Point, Position, Rule
from gomoku_tui.core.point import all_points
from gomoku_tui.core.position import line_reader
from gomoku_tui.engine import weights
from gomoku_tui.engine.evaluation import evaluate
from gomoku_tui.engine.searcher import Searcher
from gomoku_tui.engine.state import (
    BLACK,
    CROSS_BITS,
    CROSSES,
    DIRECTIONS,
    EMPTY,
    FEATURE_LIMIT,
    FEATURES_PER_COLOUR,
    NEIGHBOUR_OFFSETS,
    PATTERN_CODES,
    PROVEN,
    SHAPE_BITS,
    SHAPE_MASK,
    STONE_BITS,
    WHITE,
    WIN,
    cell_at,
    point_at,
)
from gomoku_tui.engine.variant import Variant

RENJU_CASES = Path(__file__).parents[1] / "data/renju-forbidden.jsonl"
STONE_OF_COLOUR = {Colour.BLACK: BLACK, Colour.WHITE: WHITE}
SEARCHER = Searcher()  # Shared, so that each test also covers the change from another position.


def crowded_position(rule, size, seed):
    """Random stones in an area of 8x8, often at an edge, with no five yet."""
    random = Random(seed)
    side = min(size, 8)
    starts = [0, size - side, (size - side) // 2]
    left = random.choice(starts)
    bottom = random.choice(starts)
    area = [Point(left + x, bottom + y) for x, y in all_points(side)]
    stone_count = random.randrange(len(area) * 3 // 4)
    position = Position.empty(size=size, rule=rule)
    for point in random.sample(area, stone_count):
        if position.is_legal(point) and not position.play(point).outcome:
            position = position.play(point)
    return position


crowded_positions = st.builds(
    crowded_position,
    rule=st.sampled_from(Rule),
    size=st.sampled_from([5, 6, 9, 15, 26]),
    seed=st.integers(0, 10**6),
)


def searcher_at(position):
    SEARCHER.set_board(position.size, position.size, Variant[position.rule.name])
    stones = {cell_at(*point): STONE_OF_COLOUR[colour] for point, colour in position.stones.items()}
    SEARCHER.set_position(stones, STONE_OF_COLOUR[position.to_move])
    return SEARCHER


def points_of(cells):
    return {Point(*point_at(cell)) for cell in cells}


def empty_points(position):
    return set(all_points(position.size)) - set(position.stones)


def best_line(position, nodes=3000):
    searcher = searcher_at(position)
    lines = list(searcher.deepen(searcher.legal_moves(), max_depth=20, max_nodes=nodes))
    return lines[-1] if lines else None


def best_move(position):
    line = best_line(position, nodes=20_000)
    fives = SEARCHER.fives(SEARCHER.state.to_move)
    if fives:
        cell = fives[0]
    elif line:
        cell = line.cells[0]
    else:
        cell = SEARCHER.legal_moves()[0]
    return Point(*point_at(cell))


def recomputed_line_codes(state, cells):
    codes = np.zeros((len(cells), DIRECTIONS), int)
    for neighbour in range(state.neighbour_count):
        slot, direction = divmod(neighbour, DIRECTIONS)
        stones = state.stones[cells + NEIGHBOUR_OFFSETS[neighbour]].astype(int)
        codes[:, direction] += stones << (STONE_BITS * slot)
    return codes


def recomputed_evaluation(state, features):
    inputs = features.sum(axis=0)
    if state.to_move == WHITE:
        inputs = np.roll(inputs, FEATURES_PER_COLOUR)
    with np.load(weights.FILE) as arrays:
        totals = arrays["hidden_weights"] @ inputs + arrays["hidden_biases"]
        hidden = np.floor(totals / weights.WEIGHT_UNIT + 0.5).clip(0)
        output = hidden @ arrays["output_weights"] + arrays["output_bias"][0]
    return (output * weights.SCORE_UNIT // weights.BIAS_UNIT).clip(-5000, 5000)


@given(crowded_positions)
def test_the_state_after_a_search_equals_a_recomputation(position):
    best_line(position)
    state = SEARCHER.state
    occupied_cells = np.flatnonzero(np.isin(state.stones, (BLACK, WHITE)))
    assert points_of(occupied_cells) == set(position.stones)
    assert state.to_move == STONE_OF_COLOUR[position.to_move]

    cells = np.array([cell_at(*point) for point in all_points(position.size)])
    is_occupied = state.stones[cells] != EMPTY
    codes = recomputed_line_codes(state, cells)
    assert (state.line_codes[cells] == codes).all()

    score = evaluate(state)
    patterns = state.pattern_of_code[codes % PATTERN_CODES]
    features = state.pattern_rows[patterns].astype(int).sum(axis=1).clip(0, FEATURE_LIMIT)
    features[is_occupied] = 0
    assert (state.features[cells] == features).all()
    assert score == recomputed_evaluation(state, features)

    both_shapes = state.line_shapes[codes].astype(int)
    both_shapes[is_occupied] = 0
    shapes_of_colour = {BLACK: both_shapes & SHAPE_MASK, WHITE: both_shapes >> SHAPE_BITS}
    shifts = SHAPE_BITS * np.arange(DIRECTIONS)
    for colour, shapes in shapes_of_colour.items():
        crosses = (shapes << shifts).sum(axis=1)
        assert ((state.crosses[cells] >> CROSS_BITS * (colour - BLACK)) % CROSSES == crosses).all()
        assert (state.threats[colour, cells] == state.cross_threats[colour, crosses]).all()


@given(crowded_positions)
def test_fives_and_legal_moves_agree_with_the_core(position):
    searcher = searcher_at(position)
    empty = empty_points(position)
    for colour, stone in STONE_OF_COLOUR.items():
        fives = {point for point in empty if line_reader(position, colour).winning_line(point)}
        assert points_of(searcher.fives(stone)) == fives
    forbidden = position.forbidden_points() if position.to_move is Colour.BLACK else []
    assert points_of(searcher.legal_moves()) == empty - set(forbidden)


@pytest.mark.parametrize("rule", [Rule.FREESTYLE, Rule.CARO])
def test_the_evaluation_is_the_same_with_the_board_turned_and_the_colours_swapped(rule):
    position = crowded_position(rule, size=15, seed=3)
    turned = {colour: [] for colour in Colour}
    for (x, y), colour in position.stones.items():
        turned[colour.other].append(Point(y, 14 - x))
    other = Position.from_stones(
        turned[Colour.BLACK], turned[Colour.WHITE], rule=rule, to_move=position.to_move.other
    )
    score = evaluate(searcher_at(position).state)
    assert score != 0
    assert evaluate(searcher_at(other).state) == score


@pytest.mark.exhaustive
def test_the_forbidden_points_of_900_renju_positions():
    for line in RENJU_CASES.read_text().splitlines():
        case = json.loads(line)
        position = Position.from_stones(case["black"], case["white"], rule="renju", to_move="black")
        legal = points_of(searcher_at(position).legal_moves())
        forbidden = empty_points(position) - legal
        assert sorted(map(str, forbidden)) == sorted(case["forbidden"])


@given(crowded_positions)
def test_a_claimed_win_is_won_in_time_against_the_best_defence(position):
    if searcher_at(position).fives(STONE_OF_COLOUR[position.to_move]):
        return
    claim = best_line(position)
    if claim is None or claim.score < PROVEN:
        return
    winner = position.to_move
    claimed_plies = WIN - claim.score
    for _ in range(claimed_plies + 6):  # The attacker need not find its quickest way again.
        if not position.outcome:
            position = position.play(best_move(position))
    assert position.outcome.winner is winner


@pytest.mark.skipif("NUMBA_BOUNDSCHECK" in os.environ, reason="bounds checks are already on")
@pytest.mark.exhaustive
def test_this_file_passes_with_bounds_checks():
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", __file__]
    run = subprocess.run(command, env={**os.environ, "NUMBA_BOUNDSCHECK": "1"}, capture_output=True)
    assert run.returncode == 0, run.stdout.decode()
