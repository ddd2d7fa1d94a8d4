"""What a player has asked to have remembered: the `[player]` table of `settings.toml`."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from fivefold.errors import InputError
from fivefold.formats.text import File, stored_text, unfenced
from fivefold.notes import Note, quoted
from fivefold.rules.clues import MODES, Mode
from fivefold.rules.words import parse_word
from fivefold.runtime import current
from fivefold.settings import PLAYER, STORED, VERSION, read_toml

HINT_LEVELS = 3
ALLOWED = {"opener": "a word", "mode": "normal, hard or strict", "hint": f"0 (no hints) to {HINT_LEVELS}"}


@dataclass(frozen=True)
class Preferences:
    opener: str | None = None
    mode: Mode = "normal"
    hint: int = 0  # The level of hint that stands in for advice; 0 gives the advice.

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def checked(name: str, value: object) -> str | int:
    """A preference's value, from a file or as it was typed."""
    text = str(value).strip().lower()
    if name not in ALLOWED:
        template = "There is no preference {name}. There are opener, mode and hint."
        raise InputError(Note("no_such_preference", template, name=quoted(name)))
    if name == "opener" and isinstance(value, str):
        return parse_word(value)
    if name == "mode" and text in MODES:
        return text
    if name == "hint" and text in map(str, range(HINT_LEVELS + 1)):
        return int(text)
    template = "The {name} must be {allowed}, not {value}."
    raise InputError(Note("bad_preference", template, name=name, allowed=ALLOWED[name], value=quoted(str(value))))


def load_preferences(file: File | None = None) -> Preferences:
    """Those in `file`, or else in the user's own settings."""
    file = file or _stored()
    table = read_toml(file).get(PLAYER, {}) if file else {}
    try:
        if not isinstance(table, dict):
            raise InputError(f"{PLAYER} must be a table, as in [{PLAYER}].")
        values: dict[str, Any] = {name: checked(name, value) for name, value in table.items()}
    except InputError as error:
        raise InputError(error.note.prefixed(str(file))) from error
    return Preferences(**values)


def change_preferences(changes: Mapping[str, object | None]) -> Preferences:
    """None forgets one. Whatever else the file holds, comments included, stays as it was written."""
    import tomlkit

    with current().locked(STORED):
        file = _stored()
        if file and not isinstance(read_toml(file).get(PLAYER, {}), dict):
            load_preferences(file)  # It names the fault.
        text = unfenced(stored_text(file.content)) if file else f"version = {VERSION}\n"
        if "\ufffd" in text:
            raise InputError(f"{file} is not UTF-8, so changing it would garble it. Save it as UTF-8.")
        document = tomlkit.parse(text)
        before = document.as_string()
        for name, value in changes.items():
            if value is not None:
                document.setdefault(PLAYER, tomlkit.table())[name] = checked(name, value)
            elif name in document.get(PLAYER, {}):
                del document[PLAYER][name]
            elif name not in ALLOWED:
                checked(name, value)
        if document.as_string() != before:
            current().write(STORED, document.as_string().encode())
    return load_preferences()


def _stored() -> File | None:
    content = current().read(STORED)
    return None if content is None else File(current().place(STORED), content)
