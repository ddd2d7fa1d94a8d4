"""What the site takes from others: pinned, fetched by their ordinary clients, and checked."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from fivefold.errors import CheckFailedError, FivefoldError

PIP = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")
FOR_PYODIDE = ("--no-deps", "--only-binary=:all:", "--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14")
ZIG = "ziglang==0.15.2"


class Part(NamedTuple):
    name: str
    version: str
    sha256: str
    command: tuple[str, ...]  # It leaves one file in the working folder.

    def fetch(self, store: Path) -> Path:
        """The archive, which is kept in `store` for the next build."""
        path = store / f"{self.name}-{self.version}"
        if not (path.exists() and _sha256(path) == self.sha256):
            with tempfile.TemporaryDirectory() as scratch:
                run(*self.command[:-1], self.command[-1].format(name=self.name, version=self.version), cwd=scratch)
                (fetched,) = Path(scratch).iterdir()
                if (found := _sha256(fetched)) != self.sha256:
                    raise CheckFailedError(f"{fetched.name} has the SHA-256 {found}, but {self.sha256} is pinned.")
                shutil.move(fetched, path)
        return path


PYODIDE = Part(
    "pyodide",
    "314.0.8",
    "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
    ("npm", "pack", "--silent", "{name}@{version}"),
)
NUMPY = Part(
    "numpy",
    "2.6.0rc1",
    "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8",
    (*PIP, "download", *FOR_PYODIDE, "{name}=={version}"),
)


def _sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def run(program: str, *arguments: str | Path, cwd: str | None = None) -> None:
    if not (found := shutil.which(program)):
        raise FivefoldError(f"Building the site needs {program}, which is not on the PATH. It comes with Node.js.")
    done = subprocess.run([found, *arguments], cwd=cwd, capture_output=True, text=True, errors="replace")
    if done.returncode:
        lines = [line[:200] for line in (done.stdout + done.stderr).splitlines()]  # Node.js quotes minified code.
        raise FivefoldError("\n".join([f"{Path(program).name} failed:", *lines[-40:]]))


def linker(store: Path) -> list[str]:
    """The command for LLVM's `wasm-ld`: the one on the PATH, or else the one inside Zig."""
    if shutil.which("wasm-ld"):
        return ["wasm-ld"]
    folder = store / ZIG.replace("==", "-")
    if not folder.exists():
        run(*PIP, "install", "--target", folder, ZIG)
    return [str(folder / "ziglang" / "zig"), "wasm-ld"]
