"""All that fivefold stores survives whole, whatever befalls a write. The lab's files have tests of their own."""

import datetime as dt
import errno
import json
import os
import random
import tempfile
import threading
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import pytest
from faults import STEPS, TESTS, child, mangled, sabotage
from files import file, stored
from reviews import game_of

from fivefold import Model, Position
from fivefold.coach.saved import load_games, save_games
from fivefold.errors import StorageError
from fivefold.formats.certificates import packed_certificate, read_certificate
from fivefold.formats.documents import recall, remember
from fivefold.formats.trees import Tree, read_tree, tree_text
from fivefold.games.boards.quordle import load_blacklist, replace_blacklist
from fivefold.games.game import Player
from fivefold.games.wordle.books import BOOK as BOOK_FORMAT
from fivefold.games.wordle.books import Book, newest_book, save_book
from fivefold.host.files import config_folder, data_folder, write_atomically
from fivefold.models.history import load_history
from fivefold.models.importing import import_history
from fivefold.models.user_words import UserWords, change_user_words, load_user_words
from fivefold.rules.calendar import puzzle_day, puzzle_number
from fivefold.settings import Settings, load_settings

FORMATS = TESTS / "formats"
BOOK = replace(BOOK_FORMAT.parse((FORMATS / "book-1.json").read_bytes(), "sample", Book.from_dict), date=None)
BOOK_KEY = Position(Model.from_words(["crane"])), Player()


def word(number):
    return "aaa" + "".join(chr(97 + digit) for digit in divmod(number, 26))


def save_blacklist(number):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "barred.txt").write_text(word(number))
        replace_blacklist(file(Path(folder, "barred.txt")))


def save_settings(number):
    write_atomically(config_folder() / "settings.toml", Settings(multipliers={word(number): 2.0}).to_toml())


class Store(NamedTuple):
    write: Callable  # Stores `word(number)`.
    words: Callable
    accumulates: bool = False  # Otherwise each write replaces the last.


STORES = {
    "history": Store(
        lambda number: import_history(file(f"{puzzle_day(number)} {word(number)}")), lambda: load_history().words, True
    ),
    "words": Store(
        lambda number: change_user_words(lambda own: own.adding([word(number)])), lambda: load_user_words().added, True
    ),
    "games": Store(
        lambda number: save_games([game_of(puzzle_day(number))]),
        lambda: [word(puzzle_number(game.date)) for game in load_games()],
        True,
    ),
    "book": Store(
        lambda number: save_book(replace(BOOK, replies={word(number): {}}), *BOOK_KEY),
        lambda: newest_book(*BOOK_KEY, 1).replies,
    ),
    "certificate": Store(
        lambda number: write_atomically(data_folder() / "proof.cert", packed_certificate({"answers": [word(number)]})),
        lambda: read_certificate(file(data_folder() / "proof.cert"))["answers"],
    ),
    "tree": Store(
        lambda number: write_atomically(data_folder() / "tree.json", tree_text(Tree.of([(word(number),)]), "json")),
        lambda: read_tree(file(data_folder() / "tree.json")).lines[0],
    ),
    "checkpoint": Store(
        lambda number: remember("checkpoints", "key", {"done": [word(number)]}),
        lambda: recall("checkpoints", "key")["done"],
    ),
    "blacklist": Store(save_blacklist, lambda: load_blacklist().words),
    "settings": Store(save_settings, lambda: load_settings().multipliers),
}


def write_all(*numbers):
    for number in numbers:
        for store in STORES.values():
            store.write(number)


def assert_holds(name, *written):
    store = STORES[name]
    assert set(store.words()) == set(map(word, written if store.accumulates else written[-1:])), name


@pytest.mark.parametrize("name", STORES)
@pytest.mark.parametrize("step", STEPS[:-1])
def test_a_full_disk_or_ctrl_c_at_any_step_keeps_the_old_content(name, step, monkeypatch, home):
    def fail():
        raise fault

    # A cache that cannot be written only costs time.
    full_disk = nullcontext() if name == "checkpoint" else pytest.raises(StorageError, match="No space left")
    STORES[name].write(0)
    for fault, outcome in [  # noqa: B007
        (OSError(errno.ENOSPC, "No space left on device"), full_disk),
        (KeyboardInterrupt(), pytest.raises(KeyboardInterrupt)),
    ]:
        with monkeypatch.context() as patch, outcome:
            sabotage(patch.setattr, step, fail)
            STORES[name].write(1)
        assert_holds(name, 0)
        assert not list(home.rglob("*.tmp"))
    STORES[name].write(2)
    assert_holds(name, 0, 2)


def die_while_writing_all(step):
    """Each store has a thread, and the process dies once all of them have come to `step`."""
    all_there = threading.Barrier(len(STORES), action=lambda: os._exit(9), timeout=60)
    sabotage(setattr, step, all_there.wait)
    writers = [threading.Thread(target=store.write, args=[1]) for store in STORES.values()]
    for writer in writers:
        writer.start()
    for writer in writers:
        writer.join()


@pytest.mark.parametrize(("step", "survivors"), [("write", [0]), ("replace", [0]), ("folder fsync", [0, 1])])
def test_a_killed_writer_leaves_one_whole_version_and_no_lock(step, survivors):
    if step == "folder fsync" and os.name != "posix":
        pytest.skip("only POSIX flushes a folder")
    write_all(0)
    assert child(__file__, f"die_while_writing_all({step!r})").wait() == 9
    for name, store in STORES.items():
        assert_holds(name, *survivors)
        store.write(2)
        assert_holds(name, *survivors, 2)


def test_two_writers_lose_nothing():
    writers = [child(__file__, f"write_all(*range({first}, 60, 2))") for first in (0, 1)]
    assert [writer.wait() for writer in writers] == [0, 0]
    for name, store in STORES.items():
        assert_holds(name, *range(59), *([] if set(store.words()) == {word(58)} and not store.accumulates else [59]))


class Kept(NamedTuple):
    """A file that fivefold reads before it changes it."""

    path: Callable
    fixture: str
    reader: str  # A command that needs it.


KEPT = {
    "history": Kept(lambda: stored("history.jsonl"), "history-v1.jsonl", "words weights --model cooldown"),
    "words": Kept(lambda: stored("words.json"), "words-v1.json", "words weights --model cooldown"),
    "games": Kept(lambda: stored("games.json"), "games-v1.json", "review --stats"),
    "blacklist": Kept(lambda: stored("quordle-blacklist.json"), "quordle-blacklist-1.json", "quordle daily"),
}


def install(name, change=lambda data: data):
    path, data = KEPT[name].path(), change((FORMATS / KEPT[name].fixture).read_bytes())
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(data)
    return path, data


def test_the_first_formats_open():
    install("history")
    install("words")
    history = load_history()
    assert (history.words, history.synced) == (("crane", "moist"), True)
    assert history.undated == (("ghost", dt.date(2022, 1, 1)),)
    assert load_user_words() == UserWords(frozenset({"loris"}), frozenset({"tarse"}), {"crane": 2.0})


@pytest.mark.parametrize("name", KEPT)
@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda data: data[:-9], "is damaged"),
        (lambda data: b"[" * 100_000, "is damaged"),
        (lambda data: data.replace(b'"crane"', b"44").replace(b'"agora"', b"44"), "is damaged"),
        (lambda data: data.replace(b'"version": 1', b'"version": 9'), "Upgrade fivefold"),
    ],
    ids=["cut", "deep", "wrong", "newer"],
)
def test_a_damaged_or_newer_file_is_named_and_left_untouched(name, change, message, cli):
    path, data = install(name, change)
    with pytest.raises(StorageError, match=message):
        STORES[name].write(5)
    refused = cli(*KEPT[name].reader.split())
    assert (refused.code, path.read_bytes()) == (2, data)
    assert str(path) in refused.err


@pytest.mark.parametrize("name", ["history", "words", "blacklist"])
def test_fuzzed_stores_are_read_or_named(name):
    generator, outcomes = random.Random(2), set()
    pieces = [b"", b" ", b"null", b"[", b"{}", b'"', b"-1", b"\xff", b"\0", b"\n", b"1e999", b"9" * 400]
    for _ in range(400):
        path, _ = install(name, lambda data: mangled(generator, data, pieces))
        try:
            STORES[name].words()
            outcomes.add("read")
        except StorageError as error:
            outcomes.add(str(path) in str(error))
    assert outcomes == {"read", True}


def test_a_damaged_or_newer_checkpoint_is_quietly_forgotten(home, caplog):
    STORES["checkpoint"].write(0)
    (path,) = home.rglob("key.json")
    whole = path.read_text()
    for text in (whole[:-9], whole.replace(word(0), word(1)), json.dumps(json.loads(whole) | {"version": 2})):
        path.write_text(text)
        assert recall("checkpoints", "key") is None
    assert not caplog.messages


def test_a_home_that_cannot_be_written_still_gives_a_model(home, cli):
    home.write_text("A file, where the folder should be.")
    assert cli("words", "weights", "--json").json["model"]["name"] == "daily"
    assert "Cannot write" in cli("words", "ban", "crane").err
