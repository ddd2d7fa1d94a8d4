"""Rows, settings and text files, as people give them and as they go wrong."""

import datetime as dt
import random
from dataclasses import dataclass
from typing import Annotated

import pytest
from faults import TESTS, mangled
from files import file

from fivefold import Model, Position, Rules
from fivefold.errors import InputError
from fivefold.formats.typed import Between, typed
from fivefold.host.files import read_text
from fivefold.models.catalog import MODEL_NAMES
from fivefold.operations.groups import settings_of
from fivefold.rules.calendar import parse_day
from fivefold.rules.feedback import split_rows
from fivefold.rules.objective import Objective
from fivefold.runtime import current
from fivefold.settings import Settings, load_settings

FIRST_SETTINGS = TESTS / "formats" / "settings-v1.toml"
ODD = ["", " ", "\n", "\0", "\x1b", ":", "=", ",", ".", "-", "*", "²", "٣", "İ", "ß", "\u0301", "\udcff", "9" * 5000]
TOML = ["[", "]", "{}", "[]", '"', "'", "nan", "inf", "true", "1e999", "9" * 400, "2024-01-01", "[[book]]\n", "#"]


def outcomes(read, samples, pieces, count):
    """Whether mangled samples were read or refused."""
    generator, seen = random.Random(5), set()
    for _ in range(count):
        try:
            read(mangled(generator, generator.choice(samples), pieces))
            seen.add("read")
        except InputError:
            seen.add("refused")
    return seen


def test_colours_may_follow_their_guess_after_a_space_unless_they_could_be_a_word():
    rows = split_rows(["crane", "..Y.g", "moist", "00102,*", "sassy", "boggy", "ghost:.....", "22222"])
    assert list(map(str, rows)) == ["crane:..Y.g", "moist:00102,*", "sassy:", "boggy:", "ghost:.....", "22222:"]


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
def test_fuzzed_rows_are_played_or_refused(mode):
    start = Position(Model.from_words(["ghost", "moist", "crane", "señor"]), Rules(mode=mode), ["crane:....."])
    samples = ["moist:.y.gg", "GHOST 22222", "moist=⬛🟨⬜\ufe0f🟩🟩", "señor -+-o-"]
    assert outcomes(start.play, samples, [*ODD, "g", "y", "🟧", "…", "moist"], 1000) == {"read", "refused"}


@pytest.mark.parametrize(
    ("read", "samples"), [(parse_day, ["2024-02-29", "today"]), (Objective.parse, ["mean", "within:4"])]
)
def test_fuzzed_options_are_read_or_refused(read, samples):
    assert outcomes(read, samples, [*ODD, "0", "W"], 1000) == {"read", "refused"}


def test_fuzzed_settings_are_read_or_refused(tmp_path):
    def read(text):
        (tmp_path / "settings.toml").write_bytes(text.encode(errors="surrogateescape"))
        load_settings(file(tmp_path / "settings.toml"))

    maybe_wordles = 'cooldown_days = 365\n[recovery]\nmode = "strict"\n[manual_weights]\ncrane = 0.5\n'
    samples = [*FIRST_SETTINGS.read_text().split("\n\n"), maybe_wordles]
    assert outcomes(read, samples, ODD + TOML, 500) == {"read", "refused"}


@pytest.mark.parametrize(
    "value", ["9" * 400, "-1", "nan", "true", "'2'", "[]", "{ a = 1 }", "2024-01-01"], ids=range(8)
)
@pytest.mark.parametrize("name", ["version", "model", "book.shortlist", "daily.floor", "multipliers.crane", "book"])
def test_a_setting_of_the_wrong_kind_is_refused(tmp_path, name, value):
    (tmp_path / "settings.toml").write_text(f"{name} = {value}")
    with pytest.raises(InputError, match=name.rpartition(".")[2] + "|multipliers"):
        settings_of(config=file(tmp_path / "settings.toml"))


def test_a_very_long_dotted_key_is_refused_before_it_is_parsed(tmp_path, monkeypatch):
    monkeypatch.delattr("tomllib.loads")
    (tmp_path / "settings.toml").write_text("a." * 500_000 + "a = 1")
    with pytest.raises(InputError, match="nested"):
        load_settings(file(tmp_path / "settings.toml"))


def test_the_first_settings_format_opens_and_is_written_back_the_same(tmp_path):
    settings = load_settings(file(FIRST_SETTINGS))
    assert (settings.model, settings.daily.features.mood, settings.cooldown.days) == ("cooldown", False, 300)
    assert (settings.multipliers, settings.search.loss_cost, settings.recovery.mode) == ({"crane": 2}, 30, "uniform")
    (tmp_path / "again.toml").write_text(settings.to_toml())
    assert load_settings(file(tmp_path / "again.toml")) == settings != Settings()


def test_settings_that_name_no_model_are_refused_with_the_models(cli, tmp_path):
    (tmp_path / "settings.toml").write_text("model = '2'")
    refused = cli("suggest", "--model", "original", "--config", tmp_path / "settings.toml")
    assert (refused.code, all(name in refused.err for name in MODEL_NAMES)) == (2, True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_stored_settings_that_an_editor_saved_open(encoding):
    current().write("settings.toml", "# Zoë's\r\n[daily]\r\nfloor = 1\r\n".encode(encoding))
    assert repr(load_settings().daily.floor) == "1.0"


def test_a_record_is_checked_against_its_dataclass():
    @dataclass
    class Game:
        day: dt.date
        words: tuple[str, ...]
        skill: Annotated[int, Between(0, 99)] | None = None

    good = {"day": "2024-02-29", "words": ["crane"], "later": 1}
    assert typed(Game, good, "The game") == Game(dt.date(2024, 2, 29), ("crane",))
    for key, value in [("day", "2023-02-29"), ("words", "crane"), ("words", [1]), ("skill", 100), ("skill", True)]:
        with pytest.raises(InputError, match=f"{key} is .*; it must be"):
            typed(Game, good | {key: value}, "The game")
    with pytest.raises(InputError, match="The game has no day"):
        typed(Game, {}, "The game")


def test_a_proof_that_could_not_be_saved_is_refused_before_it_starts(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("fivefold.operations.proofs.build_policy", None)
    refused = cli("optimal", "build", "--certificate", tmp_path)
    assert (refused.code, "is a folder" in refused.err) == (2, True)


def test_a_code_fence_is_dropped_and_lines_keep_their_numbers(tmp_path):
    (tmp_path / "copied.txt").write_bytes(b"```csv\r\ncrane\r\nslate\r\n```\r\n")
    assert read_text(tmp_path / "copied.txt") == "\ncrane\nslate\n"


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_needs_no_mark_in_any_script_and_a_stray_nul_is_not_taken_for_it(encoding):
    assert file("слово\nкнига\nокеан".encode(encoding)).text() == "слово\nкнига\nокеан"
    with pytest.raises(InputError, match="line 2 has a NUL"):
        file(b"crane\nslate\0\nmoist\n").text()
