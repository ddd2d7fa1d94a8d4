"""The packages that only some experiments need."""

from importlib.util import find_spec

from fivefold.errors import RefusedError


def require(purpose: str, *packages: str) -> None:
    """Refuse at the start. Optuna would otherwise miss a package only once a study is under way."""
    if missing := [package for package in packages if find_spec(package) is None]:
        raise RefusedError(f"{purpose} needs {', '.join(missing)}: pip install 'fivefold[lab]'")
