"""Explicit vectors of 64 lanes for kernels. LLVM maps them onto whatever vector unit the host has.

A `Vector` holds 64 unsigned integers of one width. A `Mask` holds 64 truth values, and converts to
and from a `uint64` whose lowest bit is lane 0. Offsets index an array as if it were flat.

Never carry a mask round a loop: without AVX-512, LLVM would take it apart lane by lane on every pass.
"""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.datamodel import models
from numba.extending import intrinsic as numba_intrinsic
from numba.extending import register_model

from fivefold.engine.arrays import LANES

I32, I64 = ir.IntType(32), ir.IntType(64)
Code = Callable[[Any, Any, Any, Any], Any]


def intrinsic(definition: Callable[..., tuple[Any, Code]]) -> Callable[..., Any]:
    """Numba's decorator, for a definition that returns a signature and a code generator."""
    function: Callable[..., Any] = numba_intrinsic(definition)
    return function


class Vector(types.Type):
    def __init__(self, bits: int) -> None:
        self.bits = bits
        super().__init__(f"Vector({LANES} x u{bits})")


Mask = Vector(1)


class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: Vector) -> None:
        super().__init__(manager, vector, _lanes(vector.bits))  # type: ignore[no-untyped-call]


register_model(Vector)(_VectorModel)


def _lanes(bits: int) -> Any:
    return ir.VectorType(ir.IntType(bits), LANES)


def _pointer(context: Any, builder: Any, signature: Any, arguments: Any, span: int) -> Any:
    """The address of `array[offset]`, given as the first two arguments, of which `span` items are used."""
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    offset = context.cast(builder, arguments[1], signature.args[1], types.int64)
    if context.enable_boundscheck and span:
        for index in (offset, builder.add(offset, I64(span - 1))):
            cgutils.do_boundscheck(context, builder, index, array.nitems)
    return builder.gep(array.data, [offset])


def _call(builder: Any, name: str, returns: Any, arguments: list[Any]) -> Any:
    kind = ir.FunctionType(returns, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)


def _broadcast(context: Any, builder: Any, value: Any, value_type: Any, bits: int) -> Any:
    if isinstance(value_type, Vector):
        return value
    lane = context.cast(builder, value, value_type, types.Integer(f"uint{bits}"))
    first = builder.insert_element(ir.Constant(_lanes(bits), None), lane, I32(0))
    return builder.shuffle_vector(first, first, ir.Constant(_lanes(32), None))


@intrinsic
def load(_: Any, array: Any, offset: Any) -> tuple[Any, Code]:
    def code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pointer = _pointer(context, builder, signature, arguments, LANES)
        return builder.load(builder.bitcast(pointer, _lanes(array.dtype.bitwidth).as_pointer()), align=1)

    return Vector(array.dtype.bitwidth)(array, offset), code


@intrinsic
def store(_: Any, array: Any, offset: Any, vector: Any) -> tuple[Any, Code]:
    def code(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        pointer = _pointer(context, builder, signature, arguments, LANES)
        builder.store(arguments[2], builder.bitcast(pointer, arguments[2].type.as_pointer()), align=1)

    return types.void(array, offset, Vector(array.dtype.bitwidth)), code


@intrinsic
def prefetch(_: Any, array: Any, offset: Any) -> tuple[Any, Code]:
    """Start fetching `array[offset]`. The offset may lie outside the array."""

    def code(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        pointer = builder.bitcast(_pointer(context, builder, signature, arguments, 0), cgutils.voidptr_t)
        _call(builder, "llvm.prefetch.p0", ir.VoidType(), [pointer, I32(0), I32(3), I32(1)])

    return types.void(array, offset), code


@intrinsic
def splat(_: Any, like: Any, value: Any) -> tuple[Any, Code]:
    """`value` in every lane, with lanes as wide as the items of the array `like`."""

    def code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _broadcast(context, builder, arguments[1], value, like.dtype.bitwidth)

    return Vector(like.dtype.bitwidth)(like, value), code


def _lanewise(operation: Callable[[Any, Any, Any], Any], *, compares: bool = False) -> Callable[..., Any]:
    """An operation on a vector and a second vector or a number."""

    def definition(_: Any, left: Any, right: Any) -> tuple[Any, Code]:
        def code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            other = _broadcast(context, builder, arguments[1], signature.args[1], left.bits)
            return operation(builder, arguments[0], other)

        return (Mask if compares else left)(left, left if isinstance(right, Vector) else right), code

    return intrinsic(definition)


def _llvm(name: str) -> Callable[[Any, Any, Any], Any]:
    return lambda builder, a, b: _call(builder, f"llvm.{name}.v{LANES}{a.type.element}", a.type, [a, b])


equal = _lanewise(lambda builder, a, b: builder.icmp_unsigned("==", a, b), compares=True)
differs = _lanewise(lambda builder, a, b: builder.icmp_unsigned("!=", a, b), compares=True)
less = _lanewise(lambda builder, a, b: builder.icmp_unsigned("<", a, b), compares=True)
xor = _lanewise(lambda builder, a, b: builder.xor(a, b))
add = _lanewise(lambda builder, a, b: builder.add(a, b))
add_saturating = _lanewise(_llvm("uadd.sat"))
minimum = _lanewise(_llvm("umin"))
maximum = _lanewise(_llvm("umax"))


@intrinsic
def select(_: Any, mask: Any, chosen: Any, otherwise: Any) -> tuple[Any, Code]:
    return chosen(Mask, chosen, chosen), lambda context, builder, signature, given: builder.select(*given)


@intrinsic
def resize(_: Any, like: Any, vector: Any) -> tuple[Any, Code]:
    """`vector` with lanes as wide as the items of the array `like`."""
    bits = like.dtype.bitwidth

    def code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return (builder.zext if bits >= vector.bits else builder.trunc)(arguments[1], _lanes(bits))

    return Vector(bits)(like, vector), code


@intrinsic
def smallest(_: Any, vector: Any) -> tuple[Any, Code]:
    def code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        name = f"llvm.vector.reduce.umin.v{LANES}i{vector.bits}"
        return builder.zext(_call(builder, name, ir.IntType(vector.bits), [arguments[0]]), I64)

    return types.int64(vector), code


@intrinsic
def to_bits(_: Any, mask: Any) -> tuple[Any, Code]:
    return types.uint64(Mask), lambda context, builder, signature, given: builder.bitcast(given[0], I64)


@intrinsic
def to_mask(_: Any, bits: Any) -> tuple[Any, Code]:
    return Mask(types.uint64), lambda context, builder, signature, given: builder.bitcast(given[0], _lanes(1))


@intrinsic
def lowest_bit(_: Any, bits: Any) -> tuple[Any, Code]:
    """The index of the lowest bit that is set."""

    def code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], cgutils.false_bit)

    return types.int64(types.uint64), code


@intrinsic
def read_shared(_: Any, array: Any, offset: Any) -> tuple[Any, Code]:
    """Read an integer that another thread may write. A plain read could be hoisted out of its loop."""

    def code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pointer = _pointer(context, builder, signature, arguments, 1)
        return builder.load_atomic(pointer, "monotonic", array.dtype.bitwidth // 8)

    return array.dtype(array, offset), code


@intrinsic
def borrow(_: Any, given: Any) -> tuple[Any, Code]:
    """An array, or a tuple's arrays, without reference counts, which are costly to keep.

    The caller keeps the originals alive.
    """

    def uncounted(context: Any, builder: Any, kind: Any, value: Any) -> Any:
        if isinstance(kind, types.BaseTuple):
            items = zip(cast(Any, kind), cgutils.unpack_tuple(builder, value), strict=True)
            return context.make_tuple(builder, kind, [uncounted(context, builder, *item) for item in items])
        if not isinstance(kind, types.Array):
            return value
        view = context.make_array(kind)(context, builder, value)
        view.meminfo = ir.Constant(view.meminfo.type, None)
        view.parent = ir.Constant(view.parent.type, None)
        return view._getvalue()

    return given(given), lambda context, builder, signature, arguments: uncounted(context, builder, given, *arguments)
