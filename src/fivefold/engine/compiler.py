"""The build step: a group of kernels becomes one object file for a target. `loader.build` runs it as a program.

Numba's unoptimised IR suits any target, since it has no offsets or vector widths worked out yet. Here it is linked,
all but the entry points are hidden, and LLVM optimises the whole.
"""

import gc
import importlib
import sys
from collections.abc import Callable
from typing import Any

import llvmlite.binding as llvm
import numpy as np

from fivefold.engine import loader, native

# Each target's triple and features. The "host" is this machine, with all that its processor has.
TARGETS = {
    "wasm32": ("wasm32-unknown-emscripten", "+simd128,+bulk-memory,+nontrapping-fptoint,+sign-ext"),
    "aarch64": ("aarch64-unknown-linux-gnu", "+neon"),
}
# About how much of a build's time has gone once Numba has finished, and once the optimiser has.
LOWERED, OPTIMISED = 0.7, 0.95


def compile_group(group: str, replies: np.dtype[Any], target: str, report: Callable[[float], None]) -> bytes:
    from fivefold.engine.lowering import lower

    files = (path.relative_to(loader.PACKAGE.parent) for path in loader.source_files(*loader.GROUPS[group]))
    modules = [
        importlib.import_module(".".join(path.with_suffix("").parts).removesuffix(".__init__")) for path in files
    ]
    machine = _machine(target)
    parts, entries = lower(modules, replies, machine.triple, lambda share: report(share * LOWERED))
    whole = _linked(parts, entries, machine)
    options = llvm.create_pipeline_tuning_options(speed_level=3)
    options.loop_vectorization, options.slp_vectorization = True, False
    for _ in range(2):  # The second pass makes some loops a twentieth quicker.
        builder = llvm.create_pass_builder(machine, options)
        builder.getModulePassManager().run(whole, builder)
    _require_self_contained(whole)
    report(OPTIMISED)
    return bytes(machine.emit_object(whole))


def _machine(name: str) -> Any:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    if name == "host":
        host = native.host()
        target = llvm.Target.from_triple(host.triple)
        return target.create_target_machine(host.cpu, host.features, opt=3, reloc=host.relocation, jit=True)
    triple, features = TARGETS[name]
    target = llvm.Target.from_triple(triple)
    return target.create_target_machine("generic", features, opt=3, reloc="pic", codemodel="default")


def _linked(parts: list[Any], entries: set[str], machine: Any) -> Any:
    for part in parts:
        part.triple, part.data_layout = machine.triple, str(machine.target_data)
    whole, *others = (llvm.parse_assembly(str(part)) for part in parts)
    for other in others:
        whole.link_in(other)
    for value in (*whole.functions, *whole.global_variables):
        if not value.is_declaration and value.name not in entries:
            value.linkage = "internal"
    whole.verify()
    return whole


def _require_self_contained(whole: Any) -> None:
    """Only LLVM's own operations may be left undefined, and no address that holds in this process alone."""
    for value in (*whole.functions, *whole.global_variables):
        if (value.is_declaration and not value.name.startswith("llvm.")) or value.name.startswith("numba.dynamic"):
            raise ValueError(f"A kernel needs {value.name}, which is not there at run time. Does it make an array?")


def main(group: str, replies: str, target: str) -> None:
    gc.disable()  # Numba makes many objects and little garbage.
    sys.modules["scipy"] = None  # type: ignore[assignment]  # Numba would spend half a second on importing it.
    code = compile_group(group, np.dtype(replies), target, lambda share: print(loader.PROGRESS, share, flush=True))
    print(loader.RESULT, code.hex(), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
