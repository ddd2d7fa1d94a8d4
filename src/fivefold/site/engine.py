"""The engine's files: Pyodide, a snapshot of its memory with the core imported, and the files that Python still reads.

Each folder is named for all that goes into it. So a day's build makes the same names, and browsers keep their copies.
"""

import ast
import base64
import hashlib
import importlib.metadata
import io
import json
import re
import sys
import tarfile
import tempfile
import zipfile
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from fivefold.engine import loader
from fivefold.errors import CheckFailedError
from fivefold.formats.documents import digest
from fivefold.runtime import current, silent
from fivefold.site.parts import NUMPY, PYODIDE, linker, run
from fivefold.site.store import Files, compressed, identity, kept, packed, read, within, write
from fivefold.site.worker import NATIVE_IMPORTS

HERE = Path(__file__).parent
LIBRARY = "lib/python3.14"
PACKAGES = f"{LIBRARY}/site-packages"
# Changes to Pyodide's scripts, so that one snapshot suits every browser. Two keep it from using WebAssembly's garbage
# collection, which crashes the tab on iOS 18. The last lets `python.js` decide the addresses of functions.
PATCHES = {
    "pyodide.js": {b"let e=await WebAssembly.compile(G);return await WebAssembly.instantiate(e)": b"return"},
    "pyodide.asm.js": {
        b"trampolineModule=getWasmTrampolineModule()": b"return 0",
        b"rtn=getFunctionAddress(func);": b"rtn=getFunctionAddress(func);rtn=Module.addressOf?.(rtn)??rtn;",
    },
}
SCRIPTS = ("compile.js", "snapshot.js", "browser/python.js")
LINK_MODULE = ("--experimental-pic", "--shared", "--export-all", "--allow-undefined", "--strip-debug")
# Words of over five letters have wider feedback codes. Squardle has no such words.
KERNELS = [(group, "uint8") for group in loader.GROUPS] + [(g, "uint16") for g in loader.GROUPS if g != "squardle"]
PAGE_BYTES = 2**20
ON_DEMAND = re.compile(r"/english-\d\.txt$|-uint16\.wasm$")

NATIVE_PARTS = {"cli", "web", "lab", "host", "site", "library.py", "__main__.py"}
UNUSED_LIBRARY = {
    *("_pyrepl", "_pydatetime.py", "_pyio.py", "dbm", "doctest.py", "ftplib.py", "http", "imaplib.py", "mailbox.py"),
    *("multiprocessing", "optparse.py", "pdb.py", "pickletools.py", "pydoc.py", "smtplib.py", "sqlite3", "tarfile.py"),
    *("unittest", "wsgiref", "xmlrpc"),
}
UNUSED_NUMPY = {"tests", "testing", "f2py", "fft", "polynomial", "_examples", "_pyinstaller"}


class Engine(NamedTuple):
    """Files by their paths in the site."""

    folders: dict[str, str]  # Those of "pyodide" and the "engine".
    needed: Files
    on_demand: Files
    licences: Files


def build_engine(store: Path) -> Engine:
    """`store` keeps work between builds."""
    recipe = [(HERE / name).read_bytes() for name in ("engine.py", *SCRIPTS)]
    key = digest(PYODIDE.sha256, NUMPY.sha256, recipe)
    pyodide, core = _pyodide(store), _core()
    served = {name: pyodide[name] for name in (*PATCHES, "pyodide.asm.wasm")}
    dependencies, licences = _dependencies(core)
    ours = within(PACKAGES, core | dependencies)
    folders = {"pyodide": f"pyodide-{identity(served)}", "engine": f"engine-{digest(key, identity(ours))[:12]}"}

    def make() -> Files:
        library = kept(store / "library.bin", key, lambda: _by_node("compile.js", pyodide, _library(store, pyodide)))
        kernels = dict(kernel for _, kernel in current().each(partial(_kernel, store), KERNELS))
        return _started(pyodide, library | _by_node("compile.js", pyodide, ours) | dict(sorted(kernels.items())))

    files = within(folders["engine"], kept(store / "engine.bin", folders["engine"], make))
    on_demand = {name: files.pop(name) for name in list(files) if ON_DEMAND.search(name)}
    with zipfile.ZipFile(NUMPY.fetch(store)) as wheel:
        licences["numpy.txt"] = b"\n\n".join(wheel.read(name) for name in wheel.namelist() if "/licenses/" in name)
    licences = within("licences", licences | read(HERE / "licences"))
    return Engine(folders, files | within(folders["pyodide"], served), on_demand, licences)


def _pyodide(store: Path) -> Files:
    """Its scripts are renamed `.js`, since not every host knows what `.mjs` is."""
    with tarfile.open(fileobj=PYODIDE.fetch(store)) as archive:
        members = {PurePosixPath(one.name).name: archive.extractfile(one) for one in archive}
        files = {name: member.read() for name, member in members.items() if member}
    for name, patches in PATCHES.items():
        files[name] = files[name.replace(".js", ".mjs")]
        for code, replacement in patches.items():
            before, after = files[name].split(code)
            files[name] = before + replacement + after
    return files


def _library(store: Path, pyodide: Files) -> Files:
    """The source of the standard library and of NumPy."""
    with zipfile.ZipFile(io.BytesIO(pyodide["python_stdlib.zip"])) as library:
        names = [name for name in library.namelist() if name.split("/")[0] not in UNUSED_LIBRARY]
        files = within(LIBRARY, {name: library.read(name) for name in names if not name.endswith("/")})
    with zipfile.ZipFile(NUMPY.fetch(store)) as wheel:
        return files | within(PACKAGES, {name: wheel.read(name) for name in wheel.namelist() if _needed(name)})


def _needed(name: str) -> bool:
    """Whether a file of NumPy's wheel is."""
    path = PurePosixPath(name)
    return (
        path.suffix in (".py", ".so")
        and not re.search(r"_tests\.|_simd\.|lapack_lite", name)
        and UNUSED_NUMPY.isdisjoint(path.parts)
    )


def _core() -> Files:
    """The package below `host`."""
    files = read(loader.PACKAGE)
    wanted = {name for name in files if name.split("/")[0] not in NATIVE_PARTS and "__pycache__" not in name}
    return {f"fivefold/{name}": files[name] for name in sorted(wanted | {"site/__init__.py", "site/worker.py"})}


def _dependencies(core: Files) -> tuple[Files, Files]:
    """The pure-Python packages that the core imports, as installed here and as their records say; and the licences."""
    imported = set()
    for source in (content for name, content in core.items() if name.endswith(".py")):
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import | ast.ImportFrom):
                names = [node.module or ""] if isinstance(node, ast.ImportFrom) else [one.name for one in node.names]
                imported |= {name.partition(".")[0] for name in names}
    files, licences, providers = {}, {}, importlib.metadata.packages_distributions()
    for module in sorted(imported - {*sys.stdlib_module_names, "fivefold", "numpy"} - NATIVE_IMPORTS):
        for file in importlib.metadata.files(providers[module][0]) or ():
            if file.name.startswith("LICEN"):
                licences[f"{module}.txt"] = file.read_binary()
            elif file.suffix not in (".pyc", ".pyd", ".so") and file.parts[0] in (module, f"{module}.py"):
                content = files[file.as_posix()] = file.read_binary()
                if file.hash and not _encoded(file.hash.mode, content).startswith(file.hash.value):
                    raise CheckFailedError(f"{file.locate()} has changed since it was installed.")
    return files, licences


def _encoded(algorithm: str, content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.new(algorithm, content).digest()).decode()


def _kernel(store: Path, kernel: tuple[str, str]) -> tuple[str, bytes]:
    group, replies = kernel
    name = f"{group}-{replies}.wasm"

    def make() -> Files:
        with tempfile.TemporaryDirectory() as folder:
            scratch = Path(folder)
            (scratch / "code.o").write_bytes(loader.build(group, replies, "wasm32", silent))
            run(*linker(store, scratch), *LINK_MODULE, "code.o", "-o", name, cwd=scratch)
            return {name: (scratch / name).read_bytes()}

    sources = loader.source_files(*loader.SHARED_SOURCE, *loader.GROUPS[group])
    key = identity({str(place): path.read_bytes() for place, path in enumerate(sources)})
    return f"kernels/{name}", kept(store / f"{group}-{replies}.bin", key, make)[name]


def _by_node(script: str, pyodide: Files, files: Files) -> Files:
    """What one of `SCRIPTS` makes of the files."""
    scripts = {name: (HERE / name).read_bytes() for name in SCRIPTS} | {"package.json": b'{"type": "module"}'}
    with tempfile.TemporaryDirectory() as scratch:
        write(Path(scratch), pyodide | scripts | within("files", files))
        run("node", script, cwd=scratch)
        return read(Path(scratch, "files"))


def _started(pyodide: Files, files: Files) -> Files:
    """The engine's folder. Its files are not named `.gz`, which some hosts would unpack on the way."""
    made = _by_node("snapshot.js", pyodide, {"pack": packed(files)})
    layout = json.loads(made["layout"])
    # A module that is in the snapshot is never read again. Its name stays, since the code's identity lists the files.
    files = files | dict.fromkeys(sorted(files.keys() & layout.pop("imported")), b"")
    on_demand = {name: files.pop(name) for name in list(files) if ON_DEMAND.search(name)}
    layout["onDemand"] = {name: len(content) for name, content in on_demand.items()}
    files["layout"] = json.dumps(layout).encode()
    files["header"] = made["header"]
    # Empty pages are left out, so that they take none of a phone's memory.
    pages = {str(start): made["memory"][start : start + PAGE_BYTES] for start in range(0, layout["size"], PAGE_BYTES)}
    pages = {start: page for start, page in pages.items() if any(page)}
    always = {"files.bin": compressed(packed(files)), "memory.bin": compressed(packed(pages))}
    return always | {PurePosixPath(name).name: content for name, content in on_demand.items()}
