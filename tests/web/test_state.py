"""The page's pure state, under node's own runner, and the request that tells it which colours are possible."""

import os
import random
import runpy
import shutil
import subprocess
from pathlib import Path

import pytest

from fivefold.errors import ContradictionError
from fivefold.models.lexicon import word_list
from fivefold.operations.positions import colours, standing
from fivefold.rules import squardle
from fivefold.rules.feedback import score

GRID = ["ethos", "dumpy", "windy", "endow", "hymen", "slyly"]


def node(*arguments):
    if not shutil.which("node") and os.environ.get("FIVEFOLD_REQUIRE_BROWSER") != "1":
        pytest.skip("the page's state is tested with node, and none is on the PATH")
    done = subprocess.run(["node", *arguments], capture_output=True, text=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_state():
    node("--test", *sorted(Path(__file__).parent.glob("*.test.js")))


@pytest.mark.slow
def test_the_pages_list_of_games_is_up_to_date():
    script = runpy.run_path(str(Path(__file__).parents[2] / "scripts/page_kinds.py"))
    assert script["TARGET"].read_text(encoding="utf-8") == script["module"](), "Run scripts/page_kinds.py."


def test_the_possible_colours_are_those_of_the_words_left():
    answers, draw = word_list("original-answers"), random.Random(5)
    for _ in range(10):
        first, guess, answer = draw.sample(answers, 3)
        asked = f"{first}:{score(first, answer)} {guess}", f"crane:ggggg crane:..... {guess}"
        (linked,), none = colours(model="original", boards=asked).to_dict()["boards"]
        left = [word for word in answers if score(first, word) == score(first, answer)]
        assert (set(map("".join, linked["patterns"])), none) == ({score(guess, word) for word in left}, [])


def test_squardles_true_hints_are_always_offered_and_in_the_end_alone():
    rows = []
    for turn, guess in enumerate(["raise", "mummy", "lolly", "endow", "hymen"]):
        hints = squardle.score(GRID, turn % 3, guess)
        (found,) = colours(game="squardle", boards=(" ".join([*rows, guess]),)).to_dict()["boards"]
        assert sorted(place for linked in found for place in linked["places"]) == list(range(10))
        assert all([str(hints[place]) for place in linked["places"]] in linked["patterns"] for linked in found)
        rows.append(f"{guess}:{squardle.write_hints(hints)}")
    assert len(found[0]["patterns"]) == 1


def test_a_slip_in_squardles_first_guess_that_shows_in_the_second_is_traced_to_it():
    first, second = (list(squardle.score(GRID, slot, word)) for slot, word in enumerate(["ethos", "dumpy"]))
    told = []
    for place in (1, 2, 3, 4, 6, 7, 8, 9):
        for colour in "yrw":
            slipped = [*first[:place], squardle.Hint(colour), *first[place + 1 :]]
            rows = f"ethos:{squardle.write_hints(slipped)}", f"dumpy:{squardle.write_hints(second)}"
            try:
                standing(game="squardle", rows=rows)
            except ContradictionError as error:
                told.append(str(error))
    assert all("guess 1" in text for text in told)
    assert any("all of guess 1" in text for text in told)
