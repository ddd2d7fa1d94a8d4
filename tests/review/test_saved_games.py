"""Saved games survive whole, whatever befalls a write, and show a trend."""

import datetime as dt
import errno
import random
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from history.test_durability import STEPS, sabotage

from fivefold import Model, Rules
from fivefold.errors import RefusedError, StorageError
from fivefold.games.review.odds import Odds
from fivefold.games.review.report import Review, ReviewedRow
from fivefold.games.review.saved import games_file, load_games, save_game
from fivefold.games.review.spoilers import review_without_spoilers
from fivefold.games.review.trend import Trend
from fivefold.rules.calendar import puzzle_day, puzzle_number

TESTS = Path(__file__).parent.parent
ROW = ReviewedRow(
    word="crane",
    feedback="ggggg",
    best="crane",
    skill=99,
    luck=50,
    skill_cost=0,
    luck_cost=0,
    expected_before=1,
    expected_after=1,
    loss_probability=0,
    best_loss_probability=0,
    exact=True,
    coverage=1,
    words_before=(1,),
    words_after=(0,),
    bits_expected=0,
    bits_gained=0,
    ignored=(),
    odds=Odds(1, 1, 0, 0),
)
GAME = Review(
    model=Model.from_words(["crane"]), rules=Rules(), rows=(ROW,), answers=("crane",), won=True, over=True, solver=None
)


def save(number, **changes):
    save_game(replace(GAME, day=puzzle_day(number), **changes))


def saved():
    return [puzzle_number(game.date) for game in load_games()]


def child(code):
    setup = f"import os, runpy, sys; sys.path.append({str(TESTS)!r}); globals().update(runpy.run_path({__file__!r})); "
    return subprocess.Popen([sys.executable, "-c", setup + code])


def install(change=lambda data: data):
    data = change((TESTS / "formats" / "games-v1.json").read_bytes())
    games_file().parent.mkdir(exist_ok=True)
    games_file().write_bytes(data)
    return data


@pytest.mark.parametrize("step", STEPS[:-1])
@pytest.mark.parametrize("fault", [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()], ids=type)
def test_a_failure_at_any_step_keeps_the_old_games(step, fault, monkeypatch):
    def fail():
        raise fault

    save(0)
    with monkeypatch.context() as patch:
        sabotage(patch.setattr, step, fail)
        with pytest.raises(StorageError if isinstance(fault, OSError) else KeyboardInterrupt):
            save(1)
    save(2)
    assert saved() == [0, 2]
    assert not list(games_file().parent.glob("*.tmp"))


@pytest.mark.parametrize(("step", "survivors"), [("write", [0]), ("replace", [0]), ("folder fsync", [0, 1])])
def test_a_killed_writer_leaves_one_whole_version_and_no_lock(step, survivors):
    save(0)
    assert child(f"sabotage(setattr, {step!r}, lambda: os._exit(9)); save(1)").wait() == 9
    save(2)
    assert saved() == [*survivors, 2]


def test_two_writers_lose_nothing():
    writers = [child(f"list(map(save, range({first}, 80, 2)))") for first in (0, 1)]
    assert [writer.wait() for writer in writers] == [0, 0]
    assert saved() == list(range(80))


def test_the_first_format_opens_and_is_kept():
    install()
    save(0)
    old = load_games()[1]
    assert (old.date, old.guesses, old.score, old.skill) == (dt.date(2024, 11, 4), ("crane", "moist", "ghost"), 3, 96)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda data: data[:-9], "is damaged"),
        (lambda data: data.replace(b"3.5", b"NaN"), "is damaged"),
        (lambda data: data.replace(b"true", b'"yes"'), "is damaged"),
        (lambda data: b"[" * 100_000, "is damaged"),
        (lambda data: data.replace(b'"version": 1', b'"version": 2'), "Upgrade fivefold"),
    ],
)
def test_a_damaged_or_newer_file_is_named_and_left_untouched(change, message, cli):
    data = install(change)
    with pytest.raises(StorageError, match=message):
        save(5)
    refused = cli("review", "--stats")
    assert (refused.code, games_file().read_bytes()) == (2, data)
    assert str(games_file()) in refused.err


def test_fuzzed_files_give_a_trend_or_are_named(cli):
    generator, outcomes = random.Random(2), set()

    def mutate(data):
        at = generator.randrange(len(data))
        piece = generator.choice([b"", b" ", b"null", b"[", b"{}", b'"', b"-1", b"\xff", b"9" * 400, b"e999"])
        return data[:at] + piece + data[at + generator.choice([0, 1, 4]) :]

    for _ in range(600):
        install(mutate)
        try:
            outcomes.add(Trend.of(load_games()).to_dict()["game"])
        except StorageError as error:
            outcomes.add(str(games_file()) in str(error))
    assert outcomes == {"wordle", True}


def test_withheld_words_are_not_saved():
    with pytest.raises(RefusedError, match="withheld"):
        save_game(review_without_spoilers(GAME))


def test_saving_from_the_command_line(cli, home, tmp_path):
    (tmp_path / "words.txt").write_text("crane\nmoist\nghost\n")
    game = ["review", "crane", "ghost", "--guesses", tmp_path / "words.txt", "--date", "2024-03-15"]
    assert "No game of Wordle is saved" in cli("review", "--stats").out
    assert cli(*game).code == 0
    assert saved() == []
    assert cli(*game, "--save", "--no-spoilers").code == cli(*game, "--save", "--no-spoilers").code == 0
    assert [(game.guesses, game.date) for game in load_games()] == [(("crane", "ghost"), dt.date(2024, 3, 15))]


def test_a_home_that_cannot_be_written_still_gives_the_review(cli, home, tmp_path):
    home.write_text("A file, where the folder should be.")
    (tmp_path / "words.txt").write_text("crane\nghost\n")
    result = cli("review", "crane", "ghost", "--guesses", tmp_path / "words.txt", "--save")
    assert (result.code, "Solved in 2" in result.out, "Cannot write" in result.err) == (2, True, True)


def test_the_trend(cli):
    save(13, rows=(replace(ROW, skill=90),) * 2)
    save(12, rows=(replace(ROW, skill=80),) * 4)
    save(0, rows=(replace(ROW, skill=30),) * 6, won=False)
    save(1, rows=(replace(ROW, skill=40),) * 4)
    save(1, rules=Rules("quordle"))
    trend = cli("review", "--stats", "--json").json
    assert [game["score"] for game in trend["games"]] == [7, 4, 4, 2]
    assert [(month["label"], month["score"], month["skill"]) for month in trend["months"]] == [
        ("2021-06", 5.5, 35),
        ("2021-07", 3, 85),
    ]
    assert (trend["change"]["earlier"]["losses"], trend["change"]["latest"]["skill"]) == (1, 85)
    assert trend["distribution"] == {"2": 1, "3": 0, "4": 2, "X": 1}
    shown = cli("review", "--stats")
    assert "Skill  ▁▂▆█  30 to 90" in shown.out
    assert "--game quordle" in shown.err
    assert "crane" not in shown.out.lower() + str(trend)
