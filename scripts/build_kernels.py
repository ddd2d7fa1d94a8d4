"""Build every group of kernels for WebAssembly and AArch64, and fail if one needs more than memory and maths routines.

    python scripts/build_kernels.py FOLDER [--targets wasm32] [--replies uint8 uint16]

FOLDER receives `GROUP-REPLIES.wasm`, which the loader opens under Pyodide, and `GROUP-REPLIES.aarch64.o`.
It needs LLVM's linkers, `wasm-ld` and `ld.lld`; on Debian they are in the package `lld`.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

from fivefold.engine.compiler import TARGETS
from fivefold.engine.loader import GROUPS, REPLY_TYPES, build
from fivefold.site.engine import LINK_MODULE

# Every C library has these, and so has Pyodide.
ALLOWED_IMPORTS = {"memcpy", "memmove", "memset", "fmod", "log2", "pow"}
# What a WebAssembly module is told of its place in memory.
WASM_GLOBALS = {"__memory_base", "__table_base"}
# Linked as a whole program, with nothing else, an object's imports are reported as errors.
LINK_ALONE = {"wasm32": ["wasm-ld", "--no-entry", "--export-all"], "aarch64": ["ld.lld", "--entry=0"]}


def imports_of(code: Path, target: str) -> set[str]:
    command = [*LINK_ALONE[target], "--error-limit=0", code, "-o", code.with_suffix(".alone")]
    linked = subprocess.run(command, capture_output=True, text=True)
    undefined = set(re.findall(r"undefined symbol: (\S+)", linked.stderr))
    if linked.returncode and not undefined:
        raise SystemExit(linked.stderr)
    return undefined - WASM_GLOBALS


def make(folder: Path, group: str, replies: str, target: str) -> bool:
    """Whether the group imports only what is allowed."""
    with tempfile.TemporaryDirectory() as scratch:
        code = Path(scratch, "kernels.o")
        code.write_bytes(build(group, replies, target, lambda *_: None))
        imports = imports_of(code, target)
        if target == "wasm32":
            made = folder / f"{group}-{replies}.wasm"
            subprocess.run(["wasm-ld", *LINK_MODULE, code, "-o", made], check=True)
        else:
            made = folder / f"{group}-{replies}.{target}.o"
            made.write_bytes(code.read_bytes())
    print(f"{made.name}: {made.stat().st_size:,} bytes, imports {', '.join(sorted(imports)) or 'nothing'}")
    if forbidden := imports - ALLOWED_IMPORTS:
        print(f"{made.name} may not import {', '.join(sorted(forbidden))}.", file=sys.stderr)
    return not forbidden


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--groups", nargs="+", choices=GROUPS, default=list(GROUPS))
    parser.add_argument("--targets", nargs="+", choices=TARGETS, default=list(TARGETS))
    parser.add_argument("--replies", nargs="+", choices=REPLY_TYPES, default=["uint8"])
    given = parser.parse_args()
    given.folder.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(2) as pool:
        passed = list(
            pool.map(lambda job: make(given.folder, *job), product(given.groups, given.replies, given.targets))
        )
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
