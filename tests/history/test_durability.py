"""The history and the user's words survive whole, whatever befalls a write."""

import datetime as dt
import errno
import os
import pathlib
import random
import subprocess
import sys
from collections.abc import Callable
from typing import NamedTuple

import pytest

from fivefold.errors import StorageError
from fivefold.history.importing import import_history
from fivefold.history.store import history_path, load_history
from fivefold.models.user_words import UserWords, change_user_words, load_user_words, user_words_path
from fivefold.rules.calendar import puzzle_day

FORMATS = pathlib.Path(__file__).parent.parent / "formats"


def word(number):
    return "aaa" + "".join(chr(97 + digit) for digit in divmod(number, 26))


class Store(NamedTuple):
    path: Callable
    add: Callable  # Stores `word(number)`.
    words: Callable
    fixture: str


STORES = {
    "history": Store(
        history_path,
        lambda number: import_history(f"{puzzle_day(number)} {word(number)}"),
        lambda: set(load_history().words),
        "history-v1.jsonl",
    ),
    "words": Store(
        user_words_path,
        lambda number: change_user_words(lambda own: own.adding([word(number)])),
        lambda: set(load_user_words().added),
        "words-v1.json",
    ),
}
STEPS = ["open", "write", "flush", "fsync", "chmod", "replace", "folder fsync"]
each_store = pytest.mark.parametrize("name", STORES)


def sabotage(set_attribute, step, fail):
    """Call `fail` at one step of an atomic write. A failing `write` gets half of the bytes out first."""
    real_open, real_fsync, syncs = pathlib.Path.open, os.fsync, []

    class Draft:
        def __init__(self, file):
            self.file, self.fileno = file, file.fileno
            self.flush = fail if step == "flush" else file.flush

        def write(self, data):
            if step == "write":
                os.write(self.fileno(), data[: len(data) // 2])
                fail()
            self.file.write(data)

        def __enter__(self):
            return self

        def __exit__(self, *_):
            self.file.close()

    def open_file(path, mode="r", *rest, **named):
        if mode != "xb":
            return real_open(path, mode, *rest, **named)
        return fail() if step == "open" else Draft(real_open(path, mode))

    def fsync(descriptor):
        syncs.append(descriptor)
        return fail() if step == ["fsync", "folder fsync"][len(syncs) > 1] else real_fsync(descriptor)

    set_attribute(pathlib.Path, "open", open_file)
    set_attribute(os, "fsync", fsync)
    if step in ("chmod", "replace"):
        set_attribute(pathlib.Path, step, lambda *_: fail())


def child(code):
    setup = f"import os, runpy; globals().update(runpy.run_path({__file__!r})); "
    return subprocess.Popen([sys.executable, "-c", setup + code])


@each_store
@pytest.mark.parametrize("step", STEPS[:-1])
@pytest.mark.parametrize("fault", [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()], ids=type)
def test_a_failure_at_any_step_keeps_the_old_content(name, step, fault, monkeypatch):
    def fail():
        raise fault

    store = STORES[name]
    store.add(0)
    with monkeypatch.context() as patch:
        sabotage(patch.setattr, step, fail)
        with pytest.raises(StorageError if isinstance(fault, OSError) else KeyboardInterrupt):
            store.add(1)
    assert store.words() == {word(0)}
    assert not list(store.path().parent.glob("*.tmp"))
    store.add(2)
    assert store.words() == {word(0), word(2)}


@each_store
@pytest.mark.parametrize(("step", "survivors"), [("write", [0]), ("replace", [0]), ("folder fsync", [0, 1])])
def test_a_killed_writer_leaves_one_whole_version_and_no_lock(name, step, survivors):
    store = STORES[name]
    store.add(0)
    assert child(f"sabotage(setattr, {step!r}, lambda: os._exit(9)); STORES[{name!r}].add(1)").wait() == 9
    store.add(2)
    assert store.words() == set(map(word, [*survivors, 2]))


@each_store
def test_two_writers_lose_nothing(name):
    writers = [child(f"list(map(STORES[{name!r}].add, range({first}, 80, 2)))") for first in (0, 1)]
    assert [writer.wait() for writer in writers] == [0, 0]
    assert STORES[name].words() == set(map(word, range(80)))


def install(name, change=lambda data: data):
    path, data = STORES[name].path(), change((FORMATS / STORES[name].fixture).read_bytes())
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(data)
    return path, data


def test_the_first_formats_open():
    install("history")
    install("words")
    history = load_history()
    assert (history.words, history.undated, history.synced) == (
        ("crane", "moist"),
        (("ghost", dt.date(2022, 1, 1)),),
        True,
    )
    assert load_user_words() == UserWords(frozenset({"loris"}), frozenset({"tarse"}), {"crane": 2.0})


@each_store
@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda data: data[:-9], "is damaged"),
        (lambda data: data.replace(b"crane", b"cr4ne"), "is damaged"),
        (lambda data: data.replace(b'"version": 1', b'"version": 2'), "Upgrade fivefold"),
    ],
)
def test_a_damaged_or_newer_file_is_named_and_left_untouched(name, change, message, cli):
    path, data = install(name, change)
    with pytest.raises(StorageError, match=message):
        STORES[name].add(5)
    refused = cli("words", "weights", "--model", "cooldown")
    assert (refused.code, path.read_bytes()) == (2, data)
    assert str(path) in refused.err


@each_store
def test_fuzzed_stores_are_read_or_named(name):
    generator, outcomes = random.Random(2), set()

    def mutate(data):
        at = generator.randrange(len(data))
        piece = generator.choice([b"", b" ", b"null", b"[", b"{}", b'"', b"-1", b"\xff", b"\0", b"\n", b"1e999"])
        return data[:at] + piece + data[at + generator.choice([0, 1, 7]) :]

    for _ in range(500):
        path, _ = install(name, mutate)
        try:
            outcomes.add(type(STORES[name].words()))
        except StorageError as error:
            outcomes.add(str(path) in str(error))
    assert outcomes == {set, True}


def test_a_home_that_cannot_be_written_still_gives_a_model(home, cli):
    home.write_text("A file, where the folder should be.")
    assert cli("words", "weights", "--json").json["model"]["name"] == "daily"
    assert "Cannot write" in cli("words", "ban", "crane").err
