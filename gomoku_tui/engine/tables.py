"""The look-up tables of each rule. They take seconds to build, so they are kept on disk."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from io import BytesIO
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gomoku_tui.engine import cache
from gomoku_tui.engine.patterns import pattern_of_codes
from gomoku_tui.engine.shapes import line_shapes
from gomoku_tui.engine.state import (
    BLACK,
    DIRECTIONS,
    WHITE,
    State,
)
from gomoku_tui.engine.threats import cross_fouls, cross_threats
from gomoku_tui.engine.variant import Variant
from gomoku_tui.engine.weights import load_network

_loaded_tables: dict[str, NDArray[Any]] = {}


def set_rule(state: State, variant: Variant) -> None:
    shapes = _cached_table(f"shapes-{variant.value}", partial(line_shapes, variant))
    state.line_shapes[: len(shapes)] = shapes
    state.cross_fouls[:] = _cached_table("fouls", cross_fouls)
    for colour in (BLACK, WHITE):
        restricted = variant is Variant.RENJU and colour == BLACK
        build_threats = partial(cross_threats, restricted=restricted)
        state.cross_threats[colour] = _cached_table(f"threats-{restricted}", build_threats)
    state.pattern_of_code[:] = _cached_table("patterns", pattern_of_codes)
    load_network(state, variant)
    state.neighbour_count = 2 * variant.reach * DIRECTIONS
    state.is_renju = variant is Variant.RENJU
    state.is_caro = variant.is_caro


def _cached_table(name: str, build: Callable[[], NDArray[Any]]) -> NDArray[Any]:
    if name not in _loaded_tables:
        _loaded_tables[name] = _load_or_build(f"{name}.npy", build)
    return _loaded_tables[name]


def _load_or_build(file_name: str, build: Callable[[], NDArray[Any]]) -> NDArray[Any]:
    if not cache.is_usable():
        return build()
    with suppress(OSError):
        table: NDArray[Any] = np.load(cache.folder() / file_name)
        return table
    table = build()
    content = BytesIO()
    np.save(content, table)
    cache.store(file_name, content.getvalue())
    cache.record_new_files()
    return table
