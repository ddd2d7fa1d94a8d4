"""The engine's files: Pyodide, and one pack of bytecode, data and kernels.

Each folder is named for all that goes into it. So a day's build makes the same names, and browsers keep their copies.
"""

import ast
import base64
import gzip
import hashlib
import importlib.metadata
import json
import re
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from fivefold.engine import loader
from fivefold.errors import CheckFailedError
from fivefold.formats.documents import digest
from fivefold.runtime import Budget, Stop, silent
from fivefold.site.parts import NUMPY, PYODIDE, linker, run
from fivefold.site.worker import NATIVE_IMPORTS

HERE = Path(__file__).parent
LIBRARY = "lib/python3.14"
PACKAGES = f"{LIBRARY}/site-packages"
# By the name that it is served under. Not every host knows what `.mjs` is.
PYODIDE_FILES = {
    "pyodide.js": "pyodide.mjs",
    "pyodide.asm.js": "pyodide.asm.mjs",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
}
LINK_MODULE = ("--experimental-pic", "--shared", "--export-all", "--allow-undefined", "--strip-debug")
# Words of over five letters have wider feedback codes. Squardle has no such words.
KERNELS = [(group, "uint8") for group in loader.GROUPS] + [(g, "uint16") for g in loader.GROUPS if g != "squardle"]

NATIVE_PARTS = {"cli", "web", "lab", "host", "site", "api.py", "__main__.py"}
UNUSED_LIBRARY = {
    *("_pyrepl", "_pydatetime.py", "_pyio.py", "dbm", "doctest.py", "ftplib.py", "http", "imaplib.py", "mailbox.py"),
    *("multiprocessing", "optparse.py", "pdb.py", "pickletools.py", "pydoc.py", "smtplib.py", "sqlite3", "tarfile.py"),
    *("unittest", "wsgiref", "xmlrpc"),
}
UNUSED_NUMPY = {"tests", "testing", "f2py", "fft", "polynomial", "_examples", "_pyinstaller"}


@contextmanager
def making(folder: Path) -> Iterator[Path]:
    """A folder that appears only once it is whole."""
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        (draft := Path(scratch, "draft")).mkdir()
        yield draft
        draft.rename(folder)


def write(folder: Path, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def read(folder: Path) -> dict[str, bytes]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def identity(files: dict[str, bytes]) -> str:
    return digest({name: hashlib.sha256(content).hexdigest() for name, content in files.items()})[:12]


def engine_files(store: Path) -> tuple[dict[str, bytes], dict[str, str]]:
    """The files by their paths in the site, and the names of their two folders. `store` keeps work between builds."""
    # A browser's snapshot goes by the folder's name, and depends on how Python is started.
    scripts = {path.name: path.read_bytes() for path in (Path(__file__), HERE / "browser" / "python.js")}
    base = _base(store)
    core = _core()
    dependencies, licences = _dependencies(core)
    ours = {f"{PACKAGES}/{name}": content for name, content in (core | dependencies).items()}
    engine = f"engine-{digest(base.name, identity(scripts | ours))[:12]}"
    folders = {
        "pyodide": f"pyodide-{PYODIDE.version}",
        "engine": engine,
    }
    if not (made := store / engine).exists():
        kernels = dict(Stop(Budget()).map(lambda kernel: _kernel(store, *kernel), KERNELS, workers=2))
        with making(made) as draft:
            # Not named `.gz`, which some hosts would unpack on the way.
            write(draft, {"files.bin": _pack(base, ours | kernels)})
    files = {f"{made.name}/{name}": content for name, content in read(made).items()}
    files |= {
        f"{folders['pyodide']}/{name}": (base / "pyodide" / it).read_bytes() for name, it in PYODIDE_FILES.items()
    }
    licences |= read(base / "licences") | read(HERE / "licences")
    return files | {f"licences/{name}": text for name, text in licences.items()}, folders


def _base(store: Path) -> Path:
    """Pyodide, and in `root` the standard library and NumPy as bytecode."""
    recipe = sorted(UNUSED_LIBRARY | UNUSED_NUMPY), (HERE / "compile.mjs").read_text(encoding="utf-8")
    base = store / f"base-{digest(PYODIDE.sha256, NUMPY.sha256, recipe)[:12]}"
    if not base.exists():
        with making(base) as draft:
            with tarfile.open(PYODIDE.fetch(store)) as archive:
                members = {PurePosixPath(one.name).name: archive.extractfile(one) for one in archive}
                write(draft / "pyodide", {name: member.read() for name, member in members.items() if member})
            with zipfile.ZipFile(draft / "pyodide" / "python_stdlib.zip") as library:
                wanted = [name for name in library.namelist() if name.split("/")[0] not in UNUSED_LIBRARY]
                library.extractall(draft / "root" / LIBRARY, wanted)
            with zipfile.ZipFile(NUMPY.fetch(store)) as wheel:
                wheel.extractall(draft / "root" / PACKAGES, [name for name in wheel.namelist() if _needed(name)])
                licences = [wheel.read(name) for name in wheel.namelist() if "/licenses/" in name]
                write(draft, {"licences/numpy.txt": b"\n\n".join(licences)})
            run("node", HERE / "compile.mjs", draft / "pyodide", draft / "root")
    return base


def _needed(name: str) -> bool:
    """Whether a file of NumPy's wheel is."""
    path = PurePosixPath(name)
    return (
        path.suffix in (".py", ".so")
        and not re.search(r"_tests\.|_simd\.|lapack_lite", name)
        and UNUSED_NUMPY.isdisjoint(path.parts)
    )


def _core() -> dict[str, bytes]:
    """The package below `host`, with its source, by which it knows whether a remembered result still holds."""
    files = read(loader.PACKAGE)
    wanted = {name for name in files if name.split("/")[0] not in NATIVE_PARTS and "__pycache__" not in name}
    return {f"fivefold/{name}": files[name] for name in sorted(wanted | {"site/__init__.py", "site/worker.py"})}


def _dependencies(core: dict[str, bytes]) -> tuple[dict[str, bytes], dict[str, bytes]]:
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


def _kernel(store: Path, group: str, replies: str) -> tuple[str, bytes]:
    sources = loader.source_files(*loader.SHARED_SOURCE, *loader.GROUPS[group])
    folder = store / f"{group}-{replies}-{identity({str(n): path.read_bytes() for n, path in enumerate(sources)})}"
    if not folder.exists():
        with making(folder) as draft:
            (draft / "code.o").write_bytes(loader.build(group, replies, "wasm32", silent))
            run(*linker(store), *LINK_MODULE, draft / "code.o", "-o", draft / "code.wasm")
    return f"kernels/{group}-{replies}.wasm", (folder / "code.wasm").read_bytes()


def _pack(base: Path, ours: dict[str, bytes]) -> bytes:
    with tempfile.TemporaryDirectory() as scratch:
        write(Path(scratch), ours)
        run("node", HERE / "compile.mjs", base / "pyodide", scratch)
        files = read(base / "root") | read(Path(scratch))
    index = json.dumps([(f"/{name}", len(content)) for name, content in files.items()]).encode()
    return gzip.compress(b"".join([index, b"\n", *files.values()]), 6, mtime=0)
