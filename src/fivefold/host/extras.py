"""Optional packages."""

import sys
from importlib.util import find_spec

from fivefold.errors import RefusedError


def require_packages(purpose: str, *packages: str) -> None:
    """Refuse at the start if an optional package is missing. The hint names this Python, which may be run.py's."""
    if missing := [package for package in packages if find_spec(package) is None]:
        python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
        raise RefusedError(f"{purpose} needs {', '.join(missing)}. Run: `{python} -m pip install {' '.join(missing)}`")
