"""What the site takes from others: pinned, fetched by their ordinary clients, and checked."""

import hashlib
import io
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from typing import NamedTuple

from fivefold.errors import CheckFailedError, FivefoldError
from fivefold.site.store import Files, kept, read

DOWNLOAD = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check", "download", "--only-binary=:all:")
FOR_PYODIDE = ("--no-deps", "--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14")


class Part(NamedTuple):
    name: str
    command: tuple[str, ...]  # It leaves one file in the working folder.
    sha256: str | None  # None for a tool that differs by platform, and is not published.

    def fetch(self, store: Path) -> io.BytesIO:
        """The archive, which is kept in `store` for the next build."""
        (archive,) = kept(store / f"{self.name}.bin", f"{self.command[-1]} {self.sha256}", self._download).values()
        return io.BytesIO(archive)

    def _download(self) -> Files:
        with tempfile.TemporaryDirectory() as scratch:
            run(*self.command, cwd=scratch)
            files = read(Path(scratch))
        for name, content in files.items():
            if self.sha256 not in (None, found := hashlib.sha256(content).hexdigest()):
                raise CheckFailedError(f"{name} has the SHA-256 {found}, but {self.sha256} is pinned.")
        return files


PYODIDE = Part(
    "pyodide",
    ("npm", "pack", "--silent", "pyodide@314.0.8"),
    "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
)
NUMPY = Part(
    "numpy",
    (*DOWNLOAD, *FOR_PYODIDE, "numpy==2.6.0rc1"),
    "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8",
)
ZIG = Part("zig", (*DOWNLOAD, "ziglang==0.15.2"), None)


def run(program: str, *arguments: str | Path, cwd: str | Path | None = None) -> None:
    if not (found := shutil.which(program)):
        raise FivefoldError(f"Building the site needs {program}, which is not on the PATH. It comes with Node.js.")
    done = subprocess.run([found, *arguments], cwd=cwd, capture_output=True, text=True, errors="replace")
    if done.returncode:
        lines = [line[:200] for line in (done.stdout + done.stderr).splitlines()]  # Node.js quotes minified code.
        raise FivefoldError("\n".join([f"{Path(program).name} failed:", *lines[-40:]]))


def linker(store: Path, scratch: Path) -> list[str]:
    """The command for LLVM's `wasm-ld`: the one on the PATH, or else the one inside Zig, unpacked into `scratch`."""
    if shutil.which("wasm-ld"):
        return ["wasm-ld"]
    with zipfile.ZipFile(ZIG.fetch(store)) as wheel:
        (name,) = {"ziglang/zig", "ziglang/zig.exe"}.intersection(wheel.namelist())
        program = Path(wheel.extract(name, scratch))
    program.chmod(0o755)
    return [str(program), "wasm-ld"]
