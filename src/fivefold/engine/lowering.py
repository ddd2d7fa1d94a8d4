"""From kernels to unoptimised LLVM IR. Only this file imports Numba, and it leans on Numba's private parts.

It changes Numba and the kernels' modules for good, so it is only for the compiler's own process. In order, it holds
the entry points, the type of a `Struct`, and the operations that `vectors.py` declares.
"""

from collections.abc import Callable
from types import ModuleType
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils, codegen, types
from numba.core.datamodel import models
from numba.core.registry import cpu_target
from numba.core.runtime import context as runtime
from numba.core.runtime import nrt
from numba.core.typing.templates import AttributeTemplate
from numba.extending import infer_getattr, lower_getattr_generic, register_model
from numba.extending import intrinsic as numba_intrinsic

from fivefold.engine import vectors
from fivefold.engine.arrays import LANES
from fivefold.engine.kernel import Array, Kernel, Layout, Routine, Struct

I32, I64 = ir.IntType(32), ir.IntType(64)
WORDS = I64.as_pointer()
OPTIONS: Any = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "error_model": "numpy"}
Code = Callable[[Any, Any, Any, Any], Any]


def lower(
    modules: list[ModuleType], replies: np.dtype[Any], triple: str, report: Callable[[float], None]
) -> tuple[list[Any], set[str]]:
    """LLVM modules that hold the kernels of `modules` and all that they call, and the names of the entry points."""
    declared = [(module, *item) for module in modules for item in vars(module).items() if isinstance(item[1], Routine)]
    jitted = {routine: numba.njit(**OPTIONS)(routine.function) for _, _, routine in declared}
    for module, name, routine in declared:
        setattr(module, name, jitted[routine])
    for name in vectors.__annotations__:
        setattr(vectors, name, globals()[name])
    parts = _keep_ir(lambda: report(sum(bool(each.overloads) for each in jitted.values()) / len(jitted)))
    context: Any = cpu_target.target_context
    context.triple = triple
    entries = ir.Module("entries")
    kernels = [routine for routine in jitted if isinstance(routine, Kernel)]
    for kernel in kernels:
        arguments = tuple(_numba_type(kind, replies) for kind in kernel.layout.kinds.values())
        jitted[kernel].compile(arguments)
        _add_entry(context, entries, kernel, jitted[kernel].overloads[arguments])
    return [entries, *parts], {kernel.symbol for kernel in kernels}


def _keep_ir(kept: Callable[[], None]) -> list[Any]:
    """Have Numba put each function's IR in the list, and neither count references, optimise nor make machine code."""
    parts: list[Any] = []

    def keep(_: Any, module: Any) -> None:
        parts.append(module)
        kept()

    def skip(*_: Any) -> int:
        return 0

    skipped = {
        codegen.JITCodeLibrary: ("finalize", "add_linking_library", "get_pointer_to_function"),
        codegen.JITCPUCodegen: ("set_env",),
        runtime.NRTContext: ("incref", "decref"),
        type(nrt.rtsys): ("initialize", "library"),
    }
    for owner, names in skipped.items():
        for name in names:
            setattr(owner, name, skip)
    codegen.JITCodeLibrary.add_ir_module = keep  # type: ignore[method-assign]
    return parts


def _add_entry(context: Any, module: Any, kernel: Kernel, compiled: Any) -> None:
    """The C function that `kernel.py` describes. It returns 0 unless the kernel raised an error."""
    entry = ir.Function(module, ir.FunctionType(I32, [WORDS]), kernel.symbol)
    builder, words, layout = ir.IRBuilder(entry.append_basic_block()), entry.args[0], kernel.layout
    kinds, returns = compiled.signature.args, compiled.signature.return_type
    arguments = [_read(context, builder, words, layout, *field) for field in zip(layout.kinds, kinds, strict=True)]
    callee = context.declare_function(module, compiled.fndesc)
    status, value = context.call_conv.call_function(builder, callee, returns, kinds, arguments)
    several = isinstance(returns, types.BaseTuple)
    for index in range(kernel.results):
        result, kind = (builder.extract_value(value, index), returns[index]) if several else (value, returns)
        builder.store(context.cast(builder, result, kind, types.int64), builder.gep(words, [I32(layout.size + index)]))
    builder.ret(builder.zext(status.is_error, I32))


def _numba_type(kind: Any, replies: np.dtype[Any]) -> Any:
    if isinstance(kind, Array):
        return types.Array(numba.from_dtype(replies if kind.dtype is None else kind.dtype), kind.axes, "C")
    if issubclass(kind, Struct):
        return StructType(kind._layout, replies)
    return {int: types.int64, float: types.float64, bool: types.boolean}[kind]


def _read(context: Any, builder: Any, words: Any, layout: Layout, name: str, kind: Any) -> Any:
    """An argument or a field, from its words. They never change during a call, and LLVM is told so."""

    def word(index: int) -> Any:
        value = builder.load(builder.gep(words, [I32(layout.offsets[name] + index)]))
        value.set_metadata("invariant.load", builder.module.add_metadata([]))
        return value

    if isinstance(kind, types.Array):
        return _array(context, builder, kind, word(0), [word(1 + axis) for axis in range(kind.ndim)])
    if isinstance(kind, StructType):
        return builder.inttoptr(word(0), WORDS)
    if kind == types.float64:
        return builder.bitcast(word(0), ir.DoubleType())
    return builder.trunc(word(0), context.get_value_type(kind))


def _array(context: Any, builder: Any, kind: Any, start: Any, shape: list[Any]) -> Any:
    """A contiguous array over memory that it does not own. `start` is a pointer or an address."""
    array = context.make_array(kind)(context, builder)
    data = (builder.inttoptr if start.type == I64 else builder.bitcast)(start, array.data.type)
    strides = [I64(context.get_abi_sizeof(context.get_data_type(kind.dtype)))]
    for length in reversed(shape[1:]):
        strides.insert(0, builder.mul(strides[0], length))
    context.populate_array(array, data=data, shape=shape, strides=strides, itemsize=strides[-1], meminfo=None)
    return array._getvalue()


class StructType(types.Type):
    """A `Struct` is passed as one pointer, however many fields it has."""

    def __init__(self, layout: Layout, replies: np.dtype[Any]) -> None:
        self.layout = layout
        self.fields = {name: _numba_type(kind, replies) for name, kind in layout.kinds.items()}
        super().__init__(layout.owner)


@infer_getattr
class _StructFields(AttributeTemplate):
    key = StructType

    def generic_resolve(self, struct: StructType, name: str) -> Any:  # type: ignore[override]
        return struct.fields.get(name)


def _field(context: Any, builder: Any, struct: StructType, words: Any, name: str) -> Any:
    return _read(context, builder, words, struct.layout, name, struct.fields[name])


class Vector(types.Type):
    def __init__(self, bits: int) -> None:
        self.bits = bits
        super().__init__(f"Vector({LANES} x u{bits})")


class Mask(Vector):
    """A bit for each lane, from comparing lanes of `width` bits."""

    def __init__(self, width: int) -> None:
        super().__init__(1)
        self.width, self.name = width, f"Mask({LANES} x u{width})"


class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        held = _lanes(kind.bits) if isinstance(kind, Vector) else WORDS
        super().__init__(manager, kind, held)  # type: ignore[no-untyped-call]


lower_getattr_generic(StructType)(_field)
register_model(StructType)(_Model)
register_model(Vector)(_Model)
register_model(Mask)(_Model)


def intrinsic(definition: Callable[..., tuple[Any, Code]]) -> Any:
    """Numba's decorator, for a definition that returns a signature and a code generator."""
    return numba_intrinsic(definition)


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
    def code(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        pointer = builder.bitcast(_pointer(context, builder, signature, arguments, 0), cgutils.voidptr_t)
        _call(builder, "llvm.prefetch.p0", ir.VoidType(), [pointer, I32(0), I32(3), I32(1)])

    return types.void(array, offset), code


@intrinsic
def splat(_: Any, like: Any, value: Any) -> tuple[Any, Code]:
    def code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _broadcast(context, builder, arguments[1], value, like.dtype.bitwidth)

    return Vector(like.dtype.bitwidth)(like, value), code


def _lanewise(operation: Callable[[Any, Any, Any], Any], *, compares: bool = False) -> Any:
    def definition(_: Any, left: Any, right: Any) -> tuple[Any, Code]:
        def code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            other = _broadcast(context, builder, arguments[1], signature.args[1], left.bits)
            return operation(builder, arguments[0], other)

        return (Mask(left.bits) if compares else left)(left, left if isinstance(right, Vector) else right), code

    return intrinsic(definition)


def _llvm(name: str) -> Callable[[Any, Any, Any], Any]:
    return lambda builder, a, b: _call(builder, f"llvm.{name}.v{LANES}{a.type.element}", a.type, [a, b])


equal = _lanewise(lambda builder, a, b: builder.icmp_unsigned("==", a, b), compares=True)
differs = _lanewise(lambda builder, a, b: builder.icmp_unsigned("!=", a, b), compares=True)
less = _lanewise(lambda builder, a, b: builder.icmp_unsigned("<", a, b), compares=True)
xor = _lanewise(lambda builder, a, b: builder.xor(a, b))
both = _lanewise(lambda builder, a, b: builder.and_(a, b))
either = _lanewise(lambda builder, a, b: builder.or_(a, b))
add = _lanewise(lambda builder, a, b: builder.add(a, b))
add_saturating = _lanewise(_llvm("uadd.sat"))
minimum = _lanewise(_llvm("umin"))
maximum = _lanewise(_llvm("umax"))


@intrinsic
def select(_: Any, mask: Any, chosen: Any, otherwise: Any) -> tuple[Any, Code]:
    return chosen(mask, chosen, chosen), lambda context, builder, signature, given: builder.select(*given)


@intrinsic
def resize(_: Any, like: Any, vector: Any) -> tuple[Any, Code]:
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


def _pick(builder: Any, vector: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.Constant(ir.VectorType(I32, len(lanes)), lanes))


@intrinsic
def to_bits(_: Any, mask: Any) -> tuple[Any, Code]:
    def code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        if not context.triple.startswith("wasm"):
            return builder.bitcast(arguments[0], I64)
        # There LLVM aborts on the plain cast, and narrows lanes one by one. So the instructions are named here.
        width = min(mask.width, 32)
        lanes, count = builder.sext(arguments[0], _lanes(width)), 128 // width
        parts = [_pick(builder, lanes, list(range(first, first + count))) for first in range(0, LANES, count)]
        while width > 8:
            width, count = width // 2, count * 2
            name = f"llvm.wasm.narrow.signed.v{count}i{width}.v{count // 2}i{width * 2}"
            narrower = ir.VectorType(ir.IntType(width), count)
            parts = [_call(builder, name, narrower, parts[at : at + 2]) for at in range(0, len(parts), 2)]
        bits = I64(0)
        for at, part in enumerate(parts):
            sixteen = builder.zext(_call(builder, "llvm.wasm.bitmask.v16i8", I32, [part]), I64)
            bits = builder.or_(bits, builder.shl(sixteen, I64(16 * at)))
        return bits

    return types.uint64(mask), code


@intrinsic
def to_mask(_: Any, bits: Any) -> tuple[Any, Code]:
    def code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        if context.triple.startswith("x86"):
            return builder.bitcast(arguments[0], _lanes(1))
        # Elsewhere the plain cast goes lane by lane. So each lane takes the byte that has its bit, and tests that.
        eight = builder.bitcast(arguments[0], ir.VectorType(ir.IntType(8), 8))
        lanes = _pick(builder, eight, [lane // 8 for lane in range(LANES)])
        own = ir.Constant(_lanes(8), [1 << lane % 8 for lane in range(LANES)])
        return builder.icmp_unsigned("==", builder.and_(lanes, own), own)

    return Mask(8)(types.uint64), code


@intrinsic
def count_bits(_: Any, bits: Any) -> tuple[Any, Code]:
    return types.int64(types.uint64), lambda context, builder, signature, given: builder.ctpop(given[0])


@intrinsic
def lowest_bit(_: Any, bits: Any) -> tuple[Any, Code]:
    def code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], cgutils.false_bit)

    return types.int64(types.uint64), code


@intrinsic
def read_shared(_: Any, array: Any, offset: Any) -> tuple[Any, Code]:
    def code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pointer = _pointer(context, builder, signature, arguments, 1)
        return builder.load_atomic(pointer, "monotonic", array.dtype.bitwidth // 8)

    return array.dtype(array, offset), code


def _local(_: Any, item: Any, rows: Any, columns: Any = None) -> tuple[Any, Code]:
    shape = [length.literal_value for length in (rows, columns) if isinstance(length, types.IntegerLiteral)]
    kind = types.Array(item.instance_type, len(shape), "C")

    def code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        room = cgutils.alloca_once(builder, context.get_data_type(kind.dtype), size=int(np.prod(shape)))
        return _array(context, builder, kind, room, [I64(length) for length in shape])

    return kind(item, rows, columns or types.Omitted(None)), code


local = numba_intrinsic(prefer_literal=True)(_local)


@intrinsic
def call(_: Any, address: Any) -> tuple[Any, Code]:
    def code(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.call(builder.inttoptr(arguments[0], ir.FunctionType(ir.VoidType(), []).as_pointer()), [])

    return types.void(types.int64), code
