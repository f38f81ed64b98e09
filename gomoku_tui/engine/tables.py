"""The look-up tables of each rule. They take seconds to build, so they are kept on disk."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gomoku_tui.engine import cache
from gomoku_tui.engine.patterns import pattern_of_codes
from gomoku_tui.engine.shapes import line_shapes
from gomoku_tui.engine.state import BLACK, WHITE, State
from gomoku_tui.engine.threats import cross_fouls, cross_threats
from gomoku_tui.engine.variant import Variant
from gomoku_tui.engine.weights import load_network

_loaded: dict[str, NDArray[Any]] = {}


def set_rule(s: State, variant: Variant) -> None:
    shapes = _table(f"shapes-{variant.value}", partial(line_shapes, variant))
    s.line_shapes[: len(shapes)] = shapes
    s.cross_fouls[:] = _table("fouls", cross_fouls)
    for colour in (BLACK, WHITE):
        restricted = variant is Variant.RENJU and colour == BLACK
        threats = partial(cross_threats, restricted=restricted)
        s.cross_threats[colour] = _table(f"threats-{restricted}", threats)
    s.patterns[:] = _table("patterns", pattern_of_codes)
    load_network(s, variant)
    s.neighbour_count = 8 * variant.reach
    s.renju = variant is Variant.RENJU
    s.caro = variant.caro


def _table(name: str, build: Callable[[], NDArray[Any]]) -> NDArray[Any]:
    if name not in _loaded:
        path = cache.folder() / f"{name}.npy"
        try:
            _loaded[name] = np.load(path)
        except (OSError, ValueError, EOFError):
            _loaded[name] = build()
            with suppress(OSError):
                np.save(draft := path.with_suffix(f".{os.getpid()}.npy"), _loaded[name])
                draft.replace(path)
    return _loaded[name]
