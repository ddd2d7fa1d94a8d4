"""What a player has asked to have remembered: the `[player]` table of `settings.toml`."""

from collections.abc import Iterator, Mapping, MutableMapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from fivefold.errors import InputError
from fivefold.formats.text import File
from fivefold.notes import Note, quoted
from fivefold.results import Result
from fivefold.rules.clues import MODES, Mode
from fivefold.rules.words import parse_word
from fivefold.runtime import current
from fivefold.settings import PLAYER, STORED, VERSION, is_maybe_wordle, load_settings, read_toml, stored_settings

if TYPE_CHECKING:
    from tomlkit import TOMLDocument

REPLACED = "settings-replaced.toml"  # The stored settings, as they were before an import last changed one.
HINT_LEVELS = 3
ALLOWED = {
    "opener": "a word",
    "mode": "normal, hard or strict",
    "hint": f"0 (no hints) to {HINT_LEVELS}",
    "past_answers": "true or false",
}
SWITCH = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}


@dataclass(frozen=True)
class Preferences(Result):
    opener: str | None = None
    mode: Mode = "normal"
    hint: int = 0  # The level of hint that stands in for advice; 0 gives the advice.
    past_answers: bool = False  # Whether reviews expect the player to remember them.


def checked(name: str, value: object) -> str | int:
    """A preference's value, from a file or as it was typed."""
    text = str(value).strip().lower()
    if name not in ALLOWED:
        raise InputError(Note("no_such_preference", name=quoted(name)))
    if name == "opener" and isinstance(value, str):
        return parse_word(value)
    if name == "mode" and text in MODES:
        return text
    if name == "hint" and text in map(str, range(HINT_LEVELS + 1)):
        return int(text)
    if name == "past_answers" and text in SWITCH:
        return SWITCH[text]
    raise InputError(Note("bad_preference", name=name, allowed=ALLOWED[name], value=quoted(str(value))))


def load_preferences(file: File | None = None) -> Preferences:
    """Those in `file`, or else in the user's own settings."""
    file = file or stored_settings()
    table = read_toml(file).get(PLAYER, {}) if file else {}
    try:
        if not isinstance(table, dict):
            raise InputError(f"{PLAYER} must be a table, as in [{PLAYER}].")
        values: dict[str, Any] = {name: checked(name, value) for name, value in table.items()}
    except InputError as error:
        raise InputError(error.note.prefixed(str(file))) from error
    return Preferences(**values)


def change_preferences(changes: Mapping[str, object | None]) -> Preferences:
    """None forgets one."""
    with _editing() as document:
        if not isinstance(document.get(PLAYER, {}), dict):
            load_preferences()  # It names the fault.
        for name, value in changes.items():
            if value is not None:
                document.setdefault(PLAYER, {})[name] = checked(name, value)
            elif name in document.get(PLAYER, {}):
                del document[PLAYER][name]
            elif name not in ALLOWED:
                checked(name, value)
    return load_preferences()


def merge_settings(file: File) -> None:
    """Add a file's settings and preferences to the stored ones, and let it win where both have one.

    Stored settings that are damaged or newer are an error, and stay as they are. If a value is replaced, the old
    file is kept as a copy.
    """
    brought = read_toml(file)
    if not brought:
        raise InputError(Note("nothing_to_restore", file=file.name))
    _check(file)
    with _editing() as document:
        stored = stored_settings()
        if stored:
            _check(stored)
        replaced = _merge(brought, document)
        _check(File(f"{file}, merged with the stored settings", document.as_string().encode()))
        # maybe-wordle's keys change how the whole file is read.
        if stored and (replaced or is_maybe_wordle(brought)):
            current().write(REPLACED, stored.content)


def _check(file: File) -> None:
    load_settings(file)
    load_preferences(file)


def _merge(brought: Mapping[str, Any], tables: MutableMapping[str, Any]) -> bool:
    """Returns whether any value was replaced by another."""
    replaced = False
    for name, value in brought.items():
        if isinstance(value, dict) and isinstance(tables.get(name), dict):
            replaced |= _merge(value, tables[name])
        elif tables.get(name) != value:
            replaced |= name in tables
            tables[name] = value
    return replaced


@contextmanager
def _editing() -> Iterator["TOMLDocument"]:
    """The stored settings, to change in place. All else that they hold, comments included, stays as it was written."""
    import tomlkit

    with current().locked(STORED):
        file = stored_settings() or File(STORED, f"version = {VERSION}\n".encode())
        read_toml(file)  # A newer or damaged file is refused here.
        if "\ufffd" in file.content.decode(errors="replace"):
            raise InputError(f"{file} is not UTF-8, so changing it could garble it. Save it as UTF-8.")
        document = tomlkit.parse(file.text())
        before = document.as_string()
        yield document
        if document.as_string() != before:
            current().write(STORED, document.as_string().encode())
