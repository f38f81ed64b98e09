"""Compiles a function by its annotations. Numba miscompiles `:=`, so compiled code avoids it."""

from collections.abc import Callable
from typing import Any, Final, Protocol, TypeVar, cast, get_type_hints

import numba
from numba.cpython import slicing

from gomoku_tui.engine import cache
from gomoku_tui.engine.state import RECORD, Array, State

Function = TypeVar("Function", bound=Callable[..., Any])


class HashTable(Array, Protocol):
    def __len__(self) -> int: ...


_TYPES: Final = {
    int: numba.int64,
    bool: numba.boolean,
    type(None): numba.void,
    State: numba.from_dtype(RECORD),
    HashTable: numba.int64[::1],
}

numba.config.CACHE_DIR = str(cache.folder())
# No compiled function here uses a negative index, and testing each for one costs a third of the
# speed. The alternative is a cast to unsigned at every index.
slicing.fix_index = lambda builder, index, size: index


def jit(function: Function) -> Function:
    """For a function that Python calls. It runs without the GIL."""
    return _compile(function, nogil=True)


def inner(function: Function) -> Function:
    """For a function that only compiled code calls. It becomes part of its callers."""
    return _compile(function, no_cpython_wrapper=True)


def _compile(function: Function, **options: bool) -> Function:
    *arguments, result = (_TYPES[hint] for hint in get_type_hints(function).values())
    # A recursive call must pass exactly these types, or its cached code fails to load.
    compiler = numba.njit(
        result(*arguments),
        cache=cache.is_writable(),
        error_model="numpy",
        no_cfunc_wrapper=True,
        _nrt=False,
        **options,
    )
    return cast(Function, compiler(function))
