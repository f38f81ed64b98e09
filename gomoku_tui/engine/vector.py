"""Machine instructions that Numba has no name for. LLVM picks each CPU's own."""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.cpython.unsafe.numbers import trailing_zeros as _trailing_zeros
from numba.extending import intrinsic

from gomoku_tui.engine.state import ROW, Array

_BYTE, _INT, _LONG = ir.IntType(8), ir.IntType(32), ir.IntType(64)
_BYTES = ir.VectorType(_BYTE, ROW)


def _address(context: Any, builder: Any, array_type: Any, array: Any, index: Any) -> Any:
    return builder.gep(context.make_array(array_type)(context, builder, array).data, [index])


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
prefetch = cast(Callable[[Array, int], None], intrinsic(_prefetch))
trailing_zeros = cast(Callable[[int], int], _trailing_zeros)
