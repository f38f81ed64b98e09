"""SIMD vectors of whole numbers, which Numba lacks. LLVM picks each CPU's own instructions.

Each operation is a Numba intrinsic: a function that takes the arguments' types, and returns the
signature and a function that emits LLVM IR.
"""

from collections.abc import Callable
from typing import Any, Final, cast

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.cpython.unsafe.numbers import trailing_zeros as _trailing_zeros
from numba.extending import intrinsic, models, register_model

from gomoku_tui.engine.state import ROW_LENGTH

_INT32: Final = ir.IntType(32)
_INT64: Final = ir.IntType(64)
# The arguments of llvm.prefetch.
_FOR_READING: Final = _INT32(0)
_INTO_ALL_CACHE_LEVELS: Final = _INT32(3)
_AS_DATA: Final = _INT32(1)

trailing_zeros = cast(Callable[[int], int], _trailing_zeros)


class VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, bits: int, lanes: int) -> None:
        super().__init__(f"Vector({lanes} x int{bits})")
        self.bits = bits
        self.lanes = lanes
        self.llvm = ir.VectorType(ir.IntType(bits), lanes)


register_model(VectorType)(lambda manager, each: models.PrimitiveModel(manager, each, each.llvm))


def _operation(function: Callable[..., Any]) -> Callable[..., Any]:
    return cast(Callable[..., Any], intrinsic(function))


def _pointer(context: Any, builder: Any, array_type: Any, place: Any, to: Any) -> Any:
    """`place` is an array and its indexes. Those that are left out are 0."""
    array, indexes = place
    known = cgutils.unpack_tuple(builder, indexes)
    all_indexes = known + [_INT64(0)] * (array_type.ndim - len(known))
    view = context.make_array(array_type)(context, builder, array)
    element = cgutils.get_item_pointer(context, builder, array_type, view, all_indexes)
    return builder.bitcast(element, to.as_pointer())


def _index_tuple(indexes: tuple[Any, ...]) -> Any:
    return types.StarArgTuple.from_types([types.int64] * len(indexes))


def _call_llvm(builder: Any, operation: str, result_type: Any, *vectors: Any) -> Any:
    vector_type = vectors[0].type
    name = f"llvm.{operation}.v{vector_type.count}{vector_type.element}"
    function_type = ir.FunctionType(result_type, [vector.type for vector in vectors])
    function = cgutils.get_or_insert_function(builder.module, function_type, name)
    return builder.call(function, vectors)


def _shuffle(builder: Any, vector: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_INT32, len(lanes))(lanes))


def _broadcast(builder: Any, number: Any, vector_type: Any) -> Any:
    element = builder.trunc(number, vector_type.element)
    in_first_lane = builder.insert_element(vector_type(None), element, _INT32(0))
    return _shuffle(builder, in_first_lane, [0] * vector_type.count)


def _load(array: Any, indexes: tuple[Any, ...], lanes: int) -> Any:
    result = VectorType(array.dtype.bitwidth, lanes)

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.load(_pointer(context, builder, array, arguments, result.llvm), align=1)

    return result(array, _index_tuple(indexes)), emit


@_operation
def load(_typing: Any, array: Any, *indexes: Any) -> Any:
    """The array's last axis, at the indexes of the others."""
    return _load(array, indexes, array.shape[-1])


@_operation
def load_board_row(_typing: Any, array: Any, *indexes: Any) -> Any:
    """ROW_LENGTH elements, from the one at the indexes."""
    return _load(array, indexes, ROW_LENGTH)


@_operation
def store(_typing: Any, vector: Any, array: Any, *indexes: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        value, *place = arguments
        builder.store(value, _pointer(context, builder, array, place, vector.llvm), align=1)

    return types.void(vector, array, _index_tuple(indexes)), emit


def _lane_by_lane(emit_operation: Callable[[Any, Any, Any], Any]) -> Callable[..., Any]:
    """The right operand may be a number, which then stands in every lane."""

    def operation(_typing: Any, left: Any, right: Any) -> Any:
        is_number = isinstance(right, types.Integer)

        def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            first, second = arguments
            if is_number:
                second = _broadcast(builder, second, left.llvm)
            return emit_operation(builder, first, second)

        return left(left, types.int64 if is_number else left), emit

    return _operation(operation)


def _llvm_lane_by_lane(name: str) -> Callable[..., Any]:
    return _lane_by_lane(lambda builder, *pair: _call_llvm(builder, name, pair[0].type, *pair))


add = _lane_by_lane(ir.IRBuilder.add)
subtract = _lane_by_lane(ir.IRBuilder.sub)
shift_right = _lane_by_lane(ir.IRBuilder.ashr)
add_saturating = _llvm_lane_by_lane("sadd.sat")
maximum = _llvm_lane_by_lane("smax")
minimum = _llvm_lane_by_lane("smin")


def _resize(vector: Any, bits: int) -> Any:
    result = VectorType(bits, vector.lanes)

    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        convert = builder.sext if bits > vector.bits else builder.trunc
        return convert(*arguments, result.llvm)

    return result(vector), emit


@_operation
def widen(_typing: Any, vector: Any) -> Any:
    return _resize(vector, 2 * vector.bits)


@_operation
def narrow(_typing: Any, vector: Any) -> Any:
    return _resize(vector, vector.bits // 2)


@_operation
def load_pair(_typing: Any, like: Any, array: Any, *indexes: Any) -> Any:
    """Two 16-bit elements, repeated to fill a vector like the first argument."""

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        pair = builder.load(_pointer(context, builder, array, arguments[1:], _INT32), align=1)
        pairs = _broadcast(builder, pair, ir.VectorType(_INT32, like.lanes // 2))
        return builder.bitcast(pairs, like.llvm)

    return like(like, array, _index_tuple(indexes)), emit


@_operation
def multiply_pairs(_typing: Any, left: Any, _right: Any) -> Any:
    """The sum of each two neighbouring lanes' products, in twice the bits."""
    result = VectorType(2 * left.bits, left.lanes // 2)

    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        wide = VectorType(result.bits, left.lanes).llvm
        products = builder.mul(*[builder.sext(each, wide) for each in arguments])
        even = _shuffle(builder, products, list(range(0, left.lanes, 2)))
        odd = _shuffle(builder, products, list(range(1, left.lanes, 2)))
        return builder.add(even, odd)

    return result(left, left), emit


def _reduction(name: str) -> Callable[..., Any]:
    def operation(_typing: Any, vector: Any) -> Any:
        def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            number = _call_llvm(builder, f"vector.reduce.{name}", vector.llvm.element, *arguments)
            return builder.sext(number, _INT64)

        return types.int64(vector), emit

    return _operation(operation)


total = _reduction("add")
largest = _reduction("smax")


@_operation
def mask_at_least(_typing: Any, vector: Any, _least: Any) -> Any:
    """A bit for each lane, set if the lane is at least the number."""

    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        lanes, least = arguments
        comparisons = builder.icmp_signed(">=", lanes, _broadcast(builder, least, vector.llvm))
        return builder.zext(builder.bitcast(comparisons, ir.IntType(vector.lanes)), _INT64)

    return types.int64(vector, types.int64), emit


@_operation
def prefetch(_typing: Any, array: Any, *indexes: Any) -> Any:
    """Start to load an element into the CPU's cache."""

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        address = _pointer(context, builder, array, arguments, ir.IntType(8))
        function_type = ir.FunctionType(ir.VoidType(), [address.type, _INT32, _INT32, _INT32])
        function = builder.module.declare_intrinsic("llvm.prefetch", [address.type], function_type)
        builder.call(function, [address, _FOR_READING, _INTO_ALL_CACHE_LEVELS, _AS_DATA])

    return types.void(array, _index_tuple(indexes)), emit
