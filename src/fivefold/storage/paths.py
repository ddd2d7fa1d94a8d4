"""The folders that fivefold uses: the platform's own, or all under `FIVEFOLD_HOME`."""

import os
from pathlib import Path


def _folder(kind: str, inside_home: str) -> Path:
    if home := os.environ.get("FIVEFOLD_HOME"):
        return Path(home).expanduser() / inside_home
    import platformdirs

    path: Path = getattr(platformdirs, f"user_{kind}_path")("fivefold", appauthor=False)
    return path


def data_folder() -> Path:
    """What belongs to the user: history, words, saved games, books."""
    return _folder("data", "")


def config_folder() -> Path:
    return _folder("config", "")


def cache_folder() -> Path:
    """What can be deleted without changing any result."""
    return _folder("cache", "cache")
