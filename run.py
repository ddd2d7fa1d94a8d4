"""Run fivefold from a checkout, setting up `.venv` first if need be.

python3 run.py suggest crane:..y.g    any fivefold command
python3 run.py site FOLDER            the page as static files
python3 run.py test                   the tests; further arguments go to pytest
python3 run.py lint                   ruff, mypy and import-linter
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
LINTERS = [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"]]


def install(extras: str) -> None:
    """Install the checkout, unless this `pyproject.toml` has been installed already."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = ENVIRONMENT / f"installed{extras}"
    python = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
    if python.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing fivefold{extras} into {ENVIRONMENT} ...", file=sys.stderr)
    # `python -m venv` links the interpreter, where `venv.create` would copy it, which breaks uv's and mise's on macOS.
    # The link is dead if that Python has since been removed.
    usable = python.exists() and any(PROGRAMS.glob("pip*"))
    if not usable and subprocess.call([sys.executable, "-m", "venv", "--clear", ENVIRONMENT], stdout=sys.stderr):
        sys.exit(f"Python could not make {ENVIRONMENT}; its reason is above.")
    pip = [str(python), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--prefer-binary"]
    if subprocess.call([*pip, "--editable", f".{extras}"], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed; pip's reason is above. The README says which systems Numba supports.")
    # pip compiles no bytecode for an editable install, and Python may have been told not to keep any.
    subprocess.call([python, "-m", "compileall", "-q", ROOT / "src"], stdout=sys.stderr)
    stamp.write_text(wanted)


def call(program: str, *arguments: str, folder: Path | None = None) -> int:
    with subprocess.Popen([str(PROGRAMS / program), *arguments], cwd=folder) as process:
        while True:
            try:
                return process.wait()
            except KeyboardInterrupt:
                continue  # The child got the signal too, and decides when to stop.


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("fivefold needs Python 3.11 or later.")
    if arguments[:1] == ["test"]:
        install("[dev]")
        return call("pytest", "--numprocesses=2", "--dist=worksteal", "-m", "not slow", *arguments[1:], folder=ROOT)
    if arguments == ["lint"]:
        install("[dev]")
        return max(call(*linter, folder=ROOT) for linter in LINTERS)
    install("")
    return call("fivefold", *arguments)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
