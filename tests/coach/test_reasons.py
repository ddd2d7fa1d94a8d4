"""A review's day, its reasons and its odds."""

import datetime as dt
import random
import re
from dataclasses import replace

import pytest
from naive import random_model

from fivefold import Model, Position, Rules, review
from fivefold.coach.luck import EVEN, LUCKY
from fivefold.coach.report import review_without_spoilers
from fivefold.formats.shares import Share, read_shares
from fivefold.games.advice import plausible_count
from fivefold.models.history import History, change_history
from fivefold.models.lexicon import word_list
from fivefold.operations.occasions import Occasion
from fivefold.rules.calendar import puzzle_number, today
from fivefold.rules.feedback import score

OUND = Model.from_words(["bound", "found", "hound", "wound"], ["whiff", "crane", "blimp"])
SKEWED = Model.from_words({"steak": 90, "steal": 8, "stead": 1, "steam": 1}, ["milky"])


def ago(days):
    return today() - dt.timedelta(days)


@pytest.fixture
def history():
    answers = {ago(400): "plank", ago(300): "ghost", ago(3): "ghost", ago(2): "frost"}
    change_history(lambda _: History.of(answers))


def checked(words, text="", **fields):
    occasion = review.given({"model": "original"} | fields).made(Occasion)
    return occasion.played(words.split(), read_shares(text)[0] if text else Share())


def played(words, **fields):
    game = checked(words, **fields)
    return game.day, game.day_source, [note.code for note in game.notes]


def test_an_undated_game_finds_its_day(history):
    assert played("crane ghost") == (ago(3), "history", ["earlier_day"])
    assert played("crane plank") == (today(), "today", ["maybe_repeat"])
    assert played("crane moist") == (today(), "today", [])
    assert played("crane ghost", date="today") == (today(), "given", [])


def test_the_day_that_is_found_knows_only_the_days_before(history):
    model = checked("ghost", model="cooldown").position.model
    assert (model.date, model.last_used["ghost"], "frost" in model.last_used) == (ago(3), ago(300), False)


def test_a_date_that_contradicts_the_history_is_pointed_out(history):
    (note,) = checked("crane ghost", date=ago(2)).notes
    assert note == f"The answer on {ago(2)} was FROST, not GHOST. GHOST was the answer on {ago(3)}."
    assert "FROST" not in str(review_without_spoilers(replace(review(Position(OUND), "bound"), notes=(note,))).notes)
    (note,) = checked("crane:g....", date=ago(2)).notes
    assert (note.code, "FROST" in note) == ("other_answer", False)


def test_a_share_from_the_future_has_no_day():
    assert played("crane ghost", text=f"Wordle {puzzle_number(today()) + 500} 2/6") == (
        today(),
        "today",
        ["future_share"],
    )


def test_practice_and_a_friends_puzzle_have_no_day_and_no_history(history):
    assert played("crane ghost", practice=True) == (None, "none", [])
    friends = checked("crane ghost", text="Wordle puzzle created by Ana 2/6\n⬛⬛⬛⬛⬛\n🟩🟩🟩🟩🟩", model="daily")
    assert (friends.day, friends.days_model, friends.position.model.last_used) == (None, None, {})


def test_the_history_says_nothing_of_another_puzzle(history):
    assert played("12/4=3", model="mini-nerdle", date=ago(2)) == (ago(2), "given", [])


FORMS = Model.from_words({"boast": 60, "roast": 39, "boats": 0.9, "boart": 0.1}, ["crane", "milky"])


@pytest.mark.parametrize(
    ("model", "guesses", "turn", "reason"),
    [
        (OUND, "crane found", 0, "would all have given it the same colours. WHIFF tells them apart."),
        (OUND, "whiff found", 0, "4 words fitted _OUND, such as FOUND and BOUND: a trap. It tested W, H and F"),
        (OUND, "crane bound found", 1, "a trap. You tried them one at a time; WHIFF would have tested W, H and F"),
        (OUND, "whiff found", 1, "It was the only plausible word left."),
        (OUND, "whiff hound found", 1, "what you knew: F is in the word; there is no H. FOUND fits every clue."),
        (SKEWED, "stead steak", 0, "STEAK is the commoner word, and had a 90% chance of being the answer"),
        (
            FORMS,
            "milky boart boast",
            1,
            "the answer is seldom so unusual a word. BOAST had a 60% chance.",
        ),
        (FORMS, "boats boast", 0, "hardly ever a plural, or another word with an S added. BOAST had a 60% chance."),
        (SKEWED, "milky steak", 0, "It could not be the answer, and it was time to go for it: STEAK had a 90% chance."),
        (SKEWED, "steak", 0, "No word was likelier: it had a 90% chance of being the answer."),
        (
            replace(SKEWED, last_used={"steal": dt.date(2023, 5, 1)}),
            "steal steak",
            0,
            "STEAL was already the answer on 2023-05-01, so it was unlikely to come again.",
        ),
    ],
)
def test_each_row_says_why(model, guesses, turn, reason):
    assert reason in review(Position(model), guesses).rows[turn].reason


def test_in_hard_mode_the_step_into_a_trap_is_the_fault_and_the_steps_in_it_are_not():
    words = ["light", "might", "night", "sight", "fight", "tight"]
    start = Position(Model.from_words(words, ["crazy", "films", "wight"]), Rules(mode="hard"))
    _, into, within, *_ = review(start, "crazy wight light might").rows
    assert (into.kind, into.reason_code, into.weak, into.best) == ("trap", "trap", True, "films")
    assert (within.reason_code, within.skill) == ("in_trap", 99)


@pytest.mark.parametrize("seed", range(25))
def test_reasons_are_true_and_luck_reads_one_way(seed):
    generator, model = random.Random(seed), random_model(seed, answers=14 if seed % 3 else 45, probes=8)
    answer = generator.choice(model.answers)
    game = review(Position(model), generator.sample([word for word in model.guesses if word != answer], 3), answer)
    for row in game.rows:
        named = [word.lower() for word in re.findall("[A-Z]{2,}", str(row.reason.values.get("words", "")))]
        if row.reason_code in ("confuses", "leaves_more", "trap_ahead"):
            assert len({score(row.word, word) for word in named}) == 1
        if row.reason_code == "confuses":
            assert len({score(row.best, word) for word in named}) == len(named) > 1
        assert set(named) <= set(Position(model, rows=row.position).candidates)
        assert row.reason.values.get("best", row.best).lower() == row.best
        assert row.luck_text.count(".") == 1
        assert row.luck >= LUCKY or "quicker" not in row.luck_text
        assert row.luck < EVEN or not ("slower" in row.luck_text or "_" in row.luck_text or "missed" in row.luck_text)
        assert sum(word.plausible for word in row.left[0]) == min(12, row.plausible_after[0])
    hidden = review_without_spoilers(game).to_dict()["rows"]
    assert not any(word.upper() in row["reason"] for row in hidden for word in model.answers)


def test_plausible_words_are_those_that_a_person_would_count():
    assert plausible_count([0.6, 0.31, *[0.09 / 226] * 226]) == 2
    assert plausible_count([0.8, *[0.001] * 200]) == 1
    assert plausible_count([1 / 263] * 263) == 263


def test_past_answers_are_flagged_wherever_words_are_listed(cli, history):
    game = ["--model", "cooldown", "--strategy", "entropy"]
    left = cli("suggest", "moist:.y.gg", *game, "--json").json["boards"][0]["candidates"]
    assert {one["word"]: one["last_used"] for one in left}["ghost"] == str(ago(3))
    assert f"(used {ago(3)})" in " ".join(cli("suggest", "moist:.y.gg", *game, "--words").out.split())
    assert f"(used {ago(3)})" in " ".join(cli("solve", "frost", "moist", *game, "--words").out.split())


def test_text_leads_with_a_familiar_word_and_names_the_rarer_one(cli):
    position = ["adieu:y....", "--model", "original"]
    advice = cli("suggest", *position, "--json").json
    best, familiar = advice["suggestions"][0], advice["familiar_suggestions"][0]
    assert (best["word"] in word_list("familiar"), familiar["word"] in word_list("familiar")) == (False, True)
    saving = familiar["expected_guesses"] - best["expected_guesses"]
    said = f"{familiar['word'].upper()}. The rarer {best['word'].upper()} saves {saving:.2f} guesses"
    for command in (["suggest"], ["suggest", "--hint", "3"], ["assist"]):
        assert said in cli(*command, *position).out
    assert f"Play {best['word'].upper()}." in cli("suggest", *position, "--rare").out


def test_the_solvers_offensive_words_are_flagged_unless_withheld():
    game = review(Position(replace(OUND, offensive=frozenset({"found"}))), "crane found")
    assert (game.to_dict()["solver"]["offensive"], review_without_spoilers(game).solver.offensive) == (["found"], ())


@pytest.mark.parametrize("used", [{}, {dt.date(2025, 8, 31): "ghost"}])
def test_nobody_is_blamed_for_the_editors_finer_tastes(used):
    change_history(lambda _: History.of(used))
    row = review(guesses=["slate", "taint", "fatal", "latch"], date="2025-09-01").rows[2]
    assert (row.best, row.good, row.weak) == ("latch", True, False)
    assert used or row.reason_code == "close_call"
