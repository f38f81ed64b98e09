"""Machine instructions that Numba has no name for. LLVM picks each CPU's own."""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.cpython.unsafe.numbers import trailing_zeros as _trailing_zeros
from numba.extending import intrinsic

from gomoku_tui.engine.state import FEATURE_LIMIT, FEATURES, ROW, Array

_BYTE, _INT, _LONG = ir.IntType(8), ir.IntType(32), ir.IntType(64)
_BYTES = ir.VectorType(_BYTE, ROW)


def _address(context: Any, builder: Any, array_type: Any, array: Any, index: Any) -> Any:
    return builder.gep(context.make_array(array_type)(context, builder, array).data, [index])


def _vector_at(context: Any, builder: Any, array_type: Any, array: Any, index: Any) -> Any:
    address = _address(context, builder, array_type, array, index)
    kind = ir.VectorType(ir.IntType(array_type.dtype.bitwidth), FEATURES)
    return builder.bitcast(address, kind.as_pointer())


def _llvm(builder: Any, name: str, result: Any, *values: Any) -> Any:
    """Calls one of LLVM's operations on vectors."""
    kind, vector = ir.FunctionType(result, [value.type for value in values]), values[0].type
    name = f"llvm.{name}.v{vector.count}{vector.element}"
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), values)


def _set_features(
    _typing: Any, features: Any, cell: Any, sums: Any, rows: Any, a: Any, b: Any, c: Any, d: Any
) -> Any:
    def build(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        def at(array_type: Any, array: Any, row: Any) -> Any:
            return _vector_at(
                context, builder, array_type, array, builder.mul(row, _LONG(FEATURES))
            )

        own, total = at(features, values[0], values[1]), at(sums, values[2], _LONG(0))
        one, two, three, four = (builder.load(at(rows, values[3], n), align=1) for n in values[4:])
        kind, wide = one.type, ir.VectorType(ir.IntType(16), FEATURES)
        new = _llvm(builder, "sadd.sat", kind, builder.add(one, two), builder.add(three, four))
        new = _llvm(builder, "smax", kind, new, kind(None))
        new = _llvm(builder, "smin", kind, new, kind([FEATURE_LIMIT] * FEATURES))
        change = builder.sext(builder.sub(new, builder.load(own, align=1)), wide)
        builder.store(new, own, align=1)
        builder.store(builder.add(builder.load(total, align=1), change), total, align=1)

    return types.void(features, types.int64, sums, rows, *[types.int64] * 4), build


def _dot(_typing: Any, left: Any, left_start: Any, right: Any, right_start: Any) -> Any:
    def build(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        wide = ir.VectorType(_INT, FEATURES)
        one, other = (
            builder.sext(builder.load(_vector_at(context, builder, *place), align=1), wide)
            for place in ((left, *values[:2]), (right, *values[2:]))
        )
        return builder.sext(
            _llvm(builder, "vector.reduce.add", _INT, builder.mul(one, other)), _LONG
        )

    return types.int64(left, types.int64, right, types.int64), build


def _row_at_least(_typing: Any, array: Any, start: Any, least: Any) -> Any:
    def build(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        address = _address(context, builder, array, values[0], values[1])
        row = builder.load(builder.bitcast(address, _BYTES.as_pointer()), align=1)
        first = builder.insert_element(_BYTES(None), builder.trunc(values[2], _BYTE), _INT(0))
        every = builder.shuffle_vector(first, first, ir.VectorType(_INT, ROW)(None))
        return builder.zext(builder.bitcast(builder.icmp_unsigned(">=", row, every), _INT), _LONG)

    return types.int64(array, types.int64, types.int64), build


def _prefetch(_typing: Any, array: Any, index: Any) -> Any:
    def build(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        address = builder.bitcast(_address(context, builder, array, *values), _BYTE.as_pointer())
        kind = ir.FunctionType(ir.VoidType(), [address.type, _INT, _INT, _INT])
        function = builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
        builder.call(function, [address, _INT(0), _INT(3), _INT(1)])

    return types.void(array, types.int64), build


# A bit for each of the 32 bytes from the flat index `start` that is at least `least`.
row_at_least = cast(Callable[[Array, int, int], int], intrinsic(_row_at_least))
# Sets a cell's features to the clipped sum of four rows, and keeps the sums over the board right.
set_features = cast(Callable[..., None], intrinsic(_set_features))
# Of two vectors of FEATURES numbers, each from a flat index.
dot = cast(Callable[[Array, int, Array, int], int], intrinsic(_dot))
prefetch = cast(Callable[[Array, int], None], intrinsic(_prefetch))
trailing_zeros = cast(Callable[[int], int], _trailing_zeros)
