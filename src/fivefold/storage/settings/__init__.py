"""The one schema of settings, and its TOML file."""

import difflib
import logging
import re
import tomllib
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from fivefold.errors import InputError
from fivefold.storage.paths import config_folder
from fivefold.storage.settings import maybe_wordle
from fivefold.storage.settings.play import BookSettings, RecoverySettings, SearchSettings
from fivefold.storage.settings.priors import PriorSettings, check_multiplier
from fivefold.storage.settings.schema import walk
from fivefold.storage.text import read_text

VERSION = 1
MAX_BYTES = 2**20
MAX_DEPTH = 16
MAX_KEY_PARTS = 100

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Settings(PriorSettings):
    search: SearchSettings = field(default_factory=SearchSettings)
    book: BookSettings = field(default_factory=BookSettings)
    recovery: RecoverySettings = field(default_factory=RecoverySettings)

    def overlaid(self, changes: Mapping[str, Any], source: object = "The settings") -> "Settings":
        """These settings with validated changes, given as nested tables or by dotted names."""
        import pydantic

        tables = asdict(self)
        known = {name: (kind, spec) for name, kind, _, spec in walk(self)}
        for name, value in _flatten(changes, set(known)).items():
            if name not in known:
                close = difflib.get_close_matches(name, known, n=1)
                hint = f" Did you mean {close[0]}?" if close else " `fivefold lab parameters` lists them."
                raise InputError(f"{source}: there is no setting {name!r}.{hint}")
            kind, spec = known[name]
            try:
                value = pydantic.TypeAdapter(kind).validate_python(value, strict=True)
            except pydantic.ValidationError as error:
                raise InputError(f"{source}: {name} is {value!r}. {error.errors()[0]['msg']}.") from error
            if spec.low is not None and spec.high is not None and not spec.low <= value <= spec.high:
                raise InputError(f"{source}: {name} is {value}; it must be from {spec.low} to {spec.high}.")
            *sections, last = name.split(".")
            table = tables
            for section in sections:
                table = table[section]
            table[last] = value
        for word, factor in tables["multipliers"].items():
            check_multiplier(word, factor)
        return pydantic.TypeAdapter(Settings).validate_python(tables)

    def to_toml(self) -> str:
        import tomli_w

        return tomli_w.dumps({"version": VERSION, **asdict(self)})


def _flatten(tables: Mapping[str, Any], leaves: set[str], prefix: str = "") -> dict[str, Any]:
    if prefix.count(".") > MAX_DEPTH:
        raise InputError(f"The settings are nested more than {MAX_DEPTH} tables deep.")
    flat: dict[str, Any] = {}
    for key, value in tables.items():
        if isinstance(value, Mapping) and prefix + key not in leaves:
            flat |= _flatten(value, leaves, f"{prefix}{key}.")
        else:
            flat[prefix + key] = value
    return flat


def read_toml(path: Path) -> dict[str, Any]:
    """A TOML file of ours, less its optional `version`."""
    text = read_text(path, MAX_BYTES)
    # tomllib takes time and memory that grow as the square of a dotted key's length.
    if any(piece.count(".") > MAX_KEY_PARTS for piece in re.split(r"[\n=,]|\.\.", text)):
        raise InputError(f"{path} is nested more than {MAX_DEPTH} tables deep.")
    try:
        tables = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid TOML: {error}.") from error
    version = tables.pop("version", VERSION)
    if type(version) is not int or version < 1:
        raise InputError(f"{path}: version must be a whole number, such as {VERSION}, or be left out.")
    if version > VERSION:
        raise InputError(
            f"{path} has format version {version}, and this fivefold reads {VERSION}. Upgrade fivefold to open it."
        )
    return tables


def load_settings(path: Path | None = None) -> Settings:
    """The settings in `path`, or else in the user's `settings.toml`, over the defaults."""
    if path is None:
        path = config_folder() / "settings.toml"
        if not path.is_file():
            return Settings()
    tables = read_toml(path)
    if not maybe_wordle.is_maybe_wordle(tables):
        return Settings().overlaid(tables, path)
    try:
        settings = Settings().overlaid(maybe_wordle.translate(tables, asdict(Settings()), path), path)
    except InputError as error:
        raise InputError(maybe_wordle.in_its_terms(str(error))) from error
    log.info(maybe_wordle.NOTE, path)
    return settings
