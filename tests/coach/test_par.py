import csv
import json
import random
import runpy
from pathlib import Path

import numpy as np
import pytest

from fivefold.coach import par
from fivefold.coach.par import FIT_FILE, Crowd, hard_answers, par_of
from fivefold.models.lexicon import word_list
from fivefold.rules.feedback import score


def days_of(shared_data, mode):
    rows = csv.DictReader((shared_data / "crowd_scores.csv").read_text().splitlines())
    return [row for row in rows if row["mode"] == mode]


def test_a_guess_tells_two_words_apart_just_when_its_colours_differ():
    generator = random.Random(0)
    triples = [["".join(generator.choices("abz", k=5)) for _ in range(3)] for _ in range(2000)]
    guesses, words, answers = (par.facts_of(par._letters(column)) for column in zip(*triples, strict=True))
    expected = [score(guess, word) != score(guess, answer) for guess, word, answer in triples]
    assert par._tells_apart(guesses, words ^ answers).tolist() == expected


def test_the_crowd_agrees_with_players_who_really_draw_their_guesses():
    crowd, generator = Crowd({"stare": 1.0}), random.Random(1)
    appeal = dict(zip(crowd.words.words, crowd.appeal(crowd.words), strict=True))
    first = [word for word in appeal if score("stare", word) == score("stare", "waste")]

    def turns():
        left, turn = first, 2
        while (guess := generator.choices(left, [appeal[word] for word in left])[0]) != "waste":
            left, turn = [word for word in left if score(guess, word) == score(guess, "waste")], turn + 1
        return turn

    played = np.array([turns() for _ in range(2000)])
    assert crowd.still_playing("waste") == pytest.approx([(played > turn).mean() for turn in range(2, 7)], abs=0.04)


@pytest.mark.parametrize("answer", ["stare", "jazzy", "boats", "zzzzz"])
@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_the_shares_make_the_mean(answer, mode):
    found = par_of(answer, mode)
    assert (len(found.shares), min(found.shares) > 0, sum(found.shares)) == (7, True, pytest.approx(1))
    assert found.mean == pytest.approx(sum(turn * share for turn, share in enumerate(found.shares, 1)))
    assert (found.beaten(5), found.beaten(7)) == (pytest.approx(found.shares[5] + found.shares[6]), 0)


def test_only_five_plain_letters_have_a_par():
    assert [par_of(word) for word in ("planet", "señor", "12347")] == [None] * 3


def test_the_hard_answers_are_everyday_words_with_a_high_par():
    hardest = hard_answers()
    assert set(hardest) < set(word_list("familiar"))
    assert par_of(hardest[0]).mean > par_of(hardest[-1]).mean > par_of("plant").mean + 0.5


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_par_is_near_real_scores(shared_data, mode):
    days = days_of(shared_data, mode)[::12]
    assert np.mean([abs(par_of(day["answer"], mode).mean - float(day["mean"])) for day in days]) < 0.17


@pytest.mark.slow
def test_the_fit_is_what_its_script_makes_and_holds_on_days_left_out(shared_data):
    script, shipped = (
        runpy.run_path(str(Path(__file__).parents[2] / "scripts/make_par.py")),
        json.loads(FIT_FILE.read_text()),
    )
    crowd = Crowd(shipped["openers"])
    for mode in ("normal", "hard"):
        coefficients, error, correlation = script["fitted"](crowd, days_of(shared_data, mode))
        assert coefficients == pytest.approx(np.array(shipped[mode]), abs=0.01)
        assert (error < 0.17, correlation > 0.82) == (True, True)


def test_the_command_gives_each_answers_par(cli):
    given = cli("par", "Jazzy,plant", "--hard", "--json").json["answers"]
    assert [(one["answer"], one["mean"]) for one in given] == [(w, par_of(w, "hard").mean) for w in ("jazzy", "plant")]
    assert "estimate" in cli("par", "jazzy").out
    assert [cli("par", word).code for word in ("jazzzy", "jazzq")] == [2, 2]
