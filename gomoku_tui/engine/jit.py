"""Compiles a function by its annotations. Numba miscompiles `:=`, so compiled code avoids it."""

from collections.abc import Callable
from functools import partial
from typing import Any, Final, Protocol, TypeVar, cast, get_type_hints

import numba
from numba.cpython import slicing
from numba.extending import register_jitable

from gomoku_tui.engine import cache
from gomoku_tui.engine.state import (
    STATE_RECORD,
    Array,
    State,
    direction_of,
    opponent,
    opposite_slot,
    slot_of,
    win_in,
)

Function = TypeVar("Function", bound=Callable[..., Any])


class TranspositionTable(Array, Protocol):
    def __len__(self) -> int: ...


_NUMBA_TYPES: Final = {
    int: numba.int64,
    bool: numba.boolean,
    type(None): numba.void,
    State: numba.from_dtype(STATE_RECORD),
    TranspositionTable: numba.int64[::1],
}

numba.config.CACHE_DIR = str(cache.folder())
# No compiled function here uses a negative index, and testing each for one costs a third of the
# speed. The alternative is a cast to unsigned at every index.
slicing.fix_index = lambda builder, index, size: index

for _function in (opponent, direction_of, slot_of, opposite_slot, win_in):
    register_jitable(_function)


def jit(function: Function) -> Function:
    """For a function that Python calls. It runs without the GIL."""
    return _compile(function, nogil=True)


def jit_internal(function: Function) -> Function:
    """For a function that only compiled code calls. It is linked into its callers."""
    return _compile(function, no_cpython_wrapper=True)


def jit_vectors(function: Function) -> Function:
    """For a step that takes or returns vectors. It is compiled for each caller's types."""
    return cast(Function, register_jitable(forceinline=True, _nrt=False)(function))


def _compile(function: Function, **options: bool) -> Function:
    hints = get_type_hints(function)
    result_type = _NUMBA_TYPES[hints.pop("return")]
    argument_types = [_NUMBA_TYPES[hint] for hint in hints.values()]
    # A recursive call must pass exactly these types, or its cached code fails to load.
    signature = result_type(*argument_types)
    compiler = partial(
        numba.njit,
        signature,
        error_model="numpy",  # No test for division by zero.
        no_cfunc_wrapper=True,
        _nrt=False,  # No reference counting: compiled code allocates nothing.
        **options,
    )
    try:
        compiled = compiler(cache=cache.is_usable())(function)
    except OSError:  # The disk is full.
        cache.write_failed.set()
        return cast(Function, compiler(cache=False)(function))
    if compiled.stats.cache_misses and cache.is_usable():
        cache.record_new_files()
    return cast(Function, compiled)
