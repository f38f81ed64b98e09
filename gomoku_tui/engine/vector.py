"""SIMD operations that Numba lacks, as LLVM IR. LLVM picks each CPU's own instructions.

Each is a Numba intrinsic: a function that takes the arguments' types, and returns the signature
and a function that emits the code. The last lines of this file say what each one does.
"""

from collections.abc import Callable
from typing import Any, Final, cast

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.cpython.unsafe.numbers import trailing_zeros as _trailing_zeros
from numba.extending import intrinsic

from gomoku_tui.engine.state import (
    DIRECTIONS,
    FEATURE_LIMIT,
    FEATURES,
    ROW_LENGTH,
    Array,
)

_SCALE_BITS: Final = 6
SCALE_UNIT: Final = 1 << _SCALE_BITS

_INT8: Final = ir.IntType(8)
_INT16: Final = ir.IntType(16)
_INT32: Final = ir.IntType(32)
_INT64: Final = ir.IntType(64)
_BOARD_ROW: Final = ir.VectorType(_INT8, ROW_LENGTH)

# The arguments of llvm.prefetch.
_FOR_READING: Final = _INT32(0)
_INTO_ALL_CACHE_LEVELS: Final = _INT32(3)
_AS_DATA: Final = _INT32(1)


def _element_pointer(context: Any, builder: Any, array_type: Any, array: Any, index: Any) -> Any:
    data = context.make_array(array_type)(context, builder, array).data
    return builder.gep(data, [index])


def _vector_pointer(context: Any, builder: Any, array_type: Any, array: Any, index: Any) -> Any:
    """Points to FEATURES elements, from a flat index."""
    pointer = _element_pointer(context, builder, array_type, array, index)
    vector_type = ir.VectorType(ir.IntType(array_type.dtype.bitwidth), FEATURES)
    return builder.bitcast(pointer, vector_type.as_pointer())


def _call_llvm(builder: Any, operation: str, result_type: Any, *vectors: Any) -> Any:
    vector_type = vectors[0].type
    name = f"llvm.{operation}.v{vector_type.count}{vector_type.element}"
    function_type = ir.FunctionType(result_type, [vector.type for vector in vectors])
    function = cgutils.get_or_insert_function(builder.module, function_type, name)
    return builder.call(function, vectors)


def _broadcast(builder: Any, value: Any, vector_type: Any) -> Any:
    in_first_lane = builder.insert_element(vector_type(None), value, _INT32(0))
    all_from_first_lane = ir.VectorType(_INT32, vector_type.count)(None)
    return builder.shuffle_vector(in_first_lane, in_first_lane, all_from_first_lane)


def _set_features(
    _typing: Any,
    features_type: Any,
    _cell: Any,
    sums_type: Any,
    rows_type: Any,
    _pattern_0: Any,
    _pattern_1: Any,
    _pattern_2: Any,
    _pattern_3: Any,
) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        features, cell, sums, rows, *patterns = arguments

        def row_pointer(array_type: Any, array: Any, row: Any) -> Any:
            start = builder.mul(row, _INT64(FEATURES))
            return _vector_pointer(context, builder, array_type, array, start)

        # Two rows add up within a byte, so only the last addition has to saturate.
        loaded = [builder.load(row_pointer(rows_type, rows, each), align=1) for each in patterns]
        first_pair = builder.add(loaded[0], loaded[1])
        second_pair = builder.add(loaded[2], loaded[3])
        byte_vector = first_pair.type
        new = _call_llvm(builder, "sadd.sat", byte_vector, first_pair, second_pair)
        new = _call_llvm(builder, "smax", byte_vector, new, byte_vector([0] * FEATURES))
        new = _call_llvm(builder, "smin", byte_vector, new, byte_vector([FEATURE_LIMIT] * FEATURES))

        features_pointer = row_pointer(features_type, features, cell)
        old = builder.load(features_pointer, align=1)
        builder.store(new, features_pointer, align=1)

        change = builder.sext(builder.sub(new, old), ir.VectorType(_INT16, FEATURES))
        sums_pointer = row_pointer(sums_type, sums, _INT64(0))
        old_sums = builder.load(sums_pointer, align=1)
        builder.store(builder.add(old_sums, change), sums_pointer, align=1)

    pattern_types = [types.int64] * DIRECTIONS
    return types.void(features_type, types.int64, sums_type, rows_type, *pattern_types), emit


def _dot(_typing: Any, left_type: Any, _left_start: Any, right_type: Any, _right_start: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        left, left_start, right, right_start = arguments

        def load_widened(array_type: Any, array: Any, start: Any) -> Any:
            pointer = _vector_pointer(context, builder, array_type, array, start)
            return builder.sext(builder.load(pointer, align=1), ir.VectorType(_INT32, FEATURES))

        left_vector = load_widened(left_type, left, left_start)
        right_vector = load_widened(right_type, right, right_start)
        products = builder.mul(left_vector, right_vector)
        total = _call_llvm(builder, "vector.reduce.add", _INT32, products)
        return builder.sext(total, _INT64)

    return types.int64(left_type, types.int64, right_type, types.int64), emit


def _add_scaled(_typing: Any, target_type: Any, source_type: Any, _start: Any, _scale: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        target, source, start, scale = arguments
        wide = ir.VectorType(_INT32, FEATURES)
        source_pointer = _vector_pointer(context, builder, source_type, source, start)
        values = builder.sext(builder.load(source_pointer, align=1), wide)
        products = builder.mul(values, _broadcast(builder, builder.trunc(scale, _INT32), wide))
        scaled = builder.ashr(products, wide([_SCALE_BITS] * FEATURES))

        target_pointer = _vector_pointer(context, builder, target_type, target, _INT64(0))
        old = builder.load(target_pointer, align=1)
        builder.store(builder.add(old, builder.trunc(scaled, old.type)), target_pointer, align=1)

    return types.void(target_type, source_type, types.int64, types.int64), emit


def _mask_at_least(_typing: Any, array_type: Any, _start: Any, _minimum: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        array, start, minimum = arguments
        pointer = _element_pointer(context, builder, array_type, array, start)
        row = builder.load(builder.bitcast(pointer, _BOARD_ROW.as_pointer()), align=1)

        minimums = _broadcast(builder, builder.trunc(minimum, _INT8), _BOARD_ROW)
        comparisons = builder.icmp_unsigned(">=", row, minimums)
        return builder.zext(builder.bitcast(comparisons, _INT32), _INT64)

    return types.int64(array_type, types.int64, types.int64), emit


def _prefetch(_typing: Any, array_type: Any, _index: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        array, index = arguments
        pointer = _element_pointer(context, builder, array_type, array, index)
        address = builder.bitcast(pointer, _INT8.as_pointer())
        function_type = ir.FunctionType(ir.VoidType(), [address.type, _INT32, _INT32, _INT32])
        function = builder.module.declare_intrinsic("llvm.prefetch", [address.type], function_type)
        builder.call(function, [address, _FOR_READING, _INTO_ALL_CACHE_LEVELS, _AS_DATA])

    return types.void(array_type, types.int64), emit


# mask_at_least(array, start, minimum): a bit for each of the 32 bytes from the flat index `start`,
# set if the byte is at least `minimum`.
mask_at_least = cast(Callable[[Array, int, int], int], intrinsic(_mask_at_least))

# set_features(features, cell, sums, rows, *patterns): sets the cell's features to the clipped sum
# of its four patterns' rows, and adds the change to `sums`.
set_features = cast(Callable[..., None], intrinsic(_set_features))

# dot(left, left_start, right, right_start): the dot product of FEATURES numbers from flat indexes.
dot = cast(Callable[[Array, int, Array, int], int], intrinsic(_dot))

# add_scaled(target, source, start, scale): adds FEATURES numbers from a flat index to `target`,
# each times scale / SCALE_UNIT.
add_scaled = cast(Callable[[Array, Array, int, int], None], intrinsic(_add_scaled))

# prefetch(array, index): starts to load an element into the CPU's cache.
prefetch = cast(Callable[[Array, int], None], intrinsic(_prefetch))

trailing_zeros = cast(Callable[[int], int], _trailing_zeros)
