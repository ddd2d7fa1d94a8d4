// Turns the Python under files/ into Pyodide's bytecode, under Node.js. The builder puts Pyodide beside this script.

import { loadPyodide } from "./pyodide.js";
import createPyodideModule from "./pyodide.asm.js";

const python = await loadPyodide({ indexURL: ".", createPyodideModule });
python.mountNodeFS("/root", "files");

// Bytecode takes the place of its source, except in fivefold. No stamp is checked, since nothing can change.
python.runPython(`
from importlib.util import cache_from_source
from pathlib import Path
from py_compile import PycInvalidationMode, compile

for source in list(Path("/root").rglob("*.py")):
    ours = "fivefold" in source.parts
    target = cache_from_source(source, optimization=2) if ours else f"{source}c"
    compile(source, target, str(source).removeprefix("/root"), True, 2, PycInvalidationMode.UNCHECKED_HASH)
    if not ours:
        source.unlink()
`);
