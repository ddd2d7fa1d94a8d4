import csv
import datetime as dt
import itertools
import random
import unicodedata
from zoneinfo import ZoneInfo

import numpy as np
import pytest

import fivefold
from fivefold.engine.measures import measure
from fivefold.engine.spelling import Spelling, reply_table
from fivefold.errors import FeedbackError
from fivefold.rules.calendar import parse_day, puzzle_number
from fivefold.rules.clues import check_row, check_rows, violation
from fivefold.rules.feedback import Row, decode, encode, parse_feedback, score


@pytest.mark.parametrize(
    ("guess", "answer", "expected"),
    [
        ("EERIE", "crepe", "y.y.g"),
        ("speed", "erase", "y.yy."),
        ("geese", "theme", "..g.g"),
        (unicodedata.normalize("NFD", "SEÑOR"), "sueño", "gyyy."),
        ("sueno", "sueño", "ggg.g"),
        ("planet", "palate", "gyy.yy"),
    ],
)
def test_feedback(guess, answer, expected):
    assert fivefold.feedback(guess, answer) == expected
    assert decode(encode(expected), len(expected)) == expected


@pytest.mark.parametrize(
    "typed",
    ["21002", "GYBBG", "gy..g", "GY--G", "o+--O", "🟩🟨⬛⬛🟩", "🟧🟦⬛⬛🟧", "🟩🟨⬜\ufe0f⬜\ufe0f🟩"],
)
def test_every_notation_reads_the_same(typed):
    assert parse_feedback(typed, 5) == "gy..g"


@pytest.mark.parametrize(("typed", "cause"), [("gy.g", "4 colours"), ("gy.xg", "'x'")])
def test_bad_notation_is_named(typed, cause):
    with pytest.raises(FeedbackError, match=cause):
        parse_feedback(typed, 5)


def test_hard_mode_vectors(shared_data):
    for case in csv.DictReader((shared_data / "hard_mode.csv").read_text().lower().splitlines()):
        row = Row(case["previous_guess"], parse_feedback(case["feedback"], 5))
        assert score(row.guess, case["answer"]) == row.feedback
        for mode in ("hard", "strict"):
            assert (violation(case["next_guess"], [row], mode) is None) == (case[f"legal_{mode}"] == "yes")


@pytest.mark.parametrize(
    ("row", "mode", "legal", "illegal"),
    [
        (Row("clock", "g.yy."), "hard", ["cocoa", "comic"], ["count", "cynic"]),
        (Row("slate", ".yy.y"), "hard", ["plane", "slate"], ["lemon"]),
        (Row("slate", ".yy.y"), "strict", ["label"], ["plane", "slate"]),
    ],
)
def test_reported_hard_mode_cases(row, mode, legal, illegal):
    assert [word for word in legal + illegal if violation(word, [row], mode) is None] == legal


def random_words(generator, count, length, alphabet="abcdñ"):
    return ["".join(generator.choices(alphabet, k=length)) for _ in range(count)]


def test_a_row_is_refused_exactly_when_no_string_gives_it():
    strings = ["".join(letters) for letters in itertools.product("abcz", repeat=4)]
    for guess in ("abca", "aabb", "aaab", "abab"):
        possible = {score(guess, answer) for answer in strings}
        for feedback in map("".join, itertools.product(".yg", repeat=4)):
            if feedback in possible:
                check_row(Row(guess, feedback), 1)
            else:
                with pytest.raises(FeedbackError):
                    check_row(Row(guess, feedback), 1)


def test_true_rows_never_clash_and_arrays_agree_with_the_plain_rules():
    generator = random.Random(1)
    words = random_words(generator, 200, 5)
    spelling = Spelling.of(words)
    for answer in words[:60]:
        rows = [Row(guess, score(guess, answer)) for guess in generator.sample(words, 2)]
        check_rows(rows)
        for mode in ("normal", "hard", "strict"):
            assert spelling.allowed(rows, mode).tolist() == [not violation(word, rows, mode) for word in words]


@pytest.mark.parametrize("length", [3, 5, 6, 11])
def test_the_vector_scorer_equals_the_plain_one(length):
    words = random_words(random.Random(length), 150, length)
    spelling = Spelling.of(words)
    expected = np.array([[encode(score(guess, answer)) for guess in words] for answer in words])
    assert (reply_table(spelling, spelling.letters)[:, :150] == expected).all()
    assert all((spelling.replies(guess, np.arange(150)) == expected[:, guess]).all() for guess in range(150))


def test_measures_equal_plain_counting():
    generator = random.Random(2)
    words = random_words(generator, 90, 5)
    weights = np.array([generator.randint(1, 9) for _ in range(40)])
    spelling = Spelling.of(words)
    measured = np.array(measure(spelling, spelling.letters[:40], weights)).T
    for guess, figures in zip(words, measured, strict=True):
        buckets = {}
        for answer, weight in zip(words, weights / weights.sum(), strict=False):
            buckets.setdefault(score(guess, answer), []).append(weight)
        chances, sizes = np.array([(sum(bucket), len(bucket)) for bucket in buckets.values()]).T
        assert figures == pytest.approx([-chances @ np.log2(chances), chances @ sizes, max(sizes), len(sizes)])


@pytest.mark.parametrize(
    ("moment", "zone", "number"),
    [
        ("2024-11-05T04:30Z", "America/Chicago", 1234),
        ("2024-11-05T04:30Z", "Pacific/Auckland", 1235),
        ("2024-04-01T00:30+02:00", "Europe/Berlin", 1017),
    ],
)
def test_the_puzzle_follows_the_local_calendar(moment, zone, number):
    assert puzzle_number(parse_day(dt.datetime.fromisoformat(moment).astimezone(ZoneInfo(zone)))) == number
