// Turns the Python under ROOT into Pyodide's bytecode, under Node.js: node compile.mjs PYODIDE ROOT

import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [parts, root] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(parts, "pyodide.mjs")));
const python = await loadPyodide({ indexURL: parts });
python.mountNodeFS("/root", root);

// Bytecode takes the place of its source, except in fivefold. No stamp is checked, since nothing can change.
python.runPython(`
from pathlib import Path
from py_compile import PycInvalidationMode, compile

for source in list(Path("/root").rglob("*.py")):
    ours = "fivefold" in source.parts
    target, name = None if ours else f"{source}c", str(source).removeprefix("/root")
    compile(source, target, name, True, 0 if ours else 2, PycInvalidationMode.UNCHECKED_HASH)
    if not ours:
        source.unlink()
`);
