"""A review's day, its reasons and its odds."""

import datetime as dt
import random
from dataclasses import replace

import pytest
from naive import random_model

from fivefold import Model, Position, review
from fivefold.coach.report import EVEN, LUCKY, review_without_spoilers
from fivefold.games.advice import plausible_count
from fivefold.models.history import History, change_history
from fivefold.models.lexicon import word_list
from fivefold.rules.calendar import puzzle_number, today
from fivefold.rules.feedback import score
from fivefold.service.reviews import ReviewRequest

OUND = Model.from_words(["bound", "found", "hound", "wound"], ["whiff", "crane", "blimp"])
SKEWED = Model.from_words({"steak": 90, "steal": 8, "stead": 1, "steam": 1}, ["milky"])


def ago(days):
    return today() - dt.timedelta(days)


@pytest.fixture
def history():
    answers = {ago(400): "plank", ago(300): "ghost", ago(3): "ghost", ago(2): "frost"}
    change_history(lambda _: History.of(answers))


def played(words, **fields):
    game = ReviewRequest(rows=tuple(words.split()), model="original", **fields).played()
    return game.day, game.day_source, [note.code for note in game.notes]


def test_an_undated_game_finds_its_day(history):
    assert played("crane ghost") == (ago(3), "history", ["earlier_day"])
    assert played("crane plank") == (today(), "today", ["maybe_repeat"])
    assert played("crane moist") == (today(), "today", [])
    assert played("crane ghost", date="today") == (today(), "given", [])


def test_the_day_that_is_found_knows_only_the_days_before(history):
    model = ReviewRequest(rows=("ghost",), model="cooldown").played().position.model
    assert (model.date, model.last_used["ghost"], "frost" in model.last_used) == (ago(3), ago(300), False)


def test_a_date_that_contradicts_the_history_is_pointed_out(history):
    (note,) = ReviewRequest(rows=("crane", "ghost"), model="original", date=str(ago(2))).played().notes
    assert note == f"The answer on {ago(2)} was FROST, not GHOST. GHOST was the answer on {ago(3)}."
    assert "FROST" not in str(review_without_spoilers(replace(review(Position(OUND), "bound"), notes=(note,))).notes)
    (note,) = ReviewRequest(rows=("crane:g....",), model="original", date=str(ago(2))).played().notes
    assert (note.code, "FROST" in note) == ("other_answer", False)


def test_a_share_from_the_future_has_no_day():
    assert played("crane ghost", text=f"Wordle {puzzle_number(today()) + 500} 2/6") == (
        today(),
        "today",
        ["future_share"],
    )


@pytest.mark.parametrize(
    ("model", "guesses", "turn", "reason"),
    [
        (OUND, "blimp found", 0, "It could not tell FOUND from WOUND, as WHIFF could."),
        (OUND, "whiff found", 0, "It could not win, but it sorted out the words left as well as any guess."),
        (OUND, "whiff found", 1, "It was the only word left."),
        (OUND, "whiff hound found", 1, "It ignored clues: F is in the word; there is no H."),
        (SKEWED, "stead steak", 0, "It fitted the clues but was an unlikely answer: 1.0%, against 90.0% for STEAK."),
        (SKEWED, "milky steak", 0, "It could not win, when STEAK had a 90.0% chance."),
        (SKEWED, "steak", 0, "It was the likeliest word, at 90.0%, and no guess was better."),
        (
            replace(SKEWED, last_used={"steal": dt.date(2023, 5, 1)}),
            "steal steak",
            0,
            "STEAL was already the answer on 2023-05-01, so it was unlikely to come again.",
        ),
    ],
)
def test_each_row_says_why(model, guesses, turn, reason):
    assert review(Position(model), guesses).to_dict()["rows"][turn]["reason"] == reason


@pytest.mark.parametrize("seed", range(25))
def test_reasons_are_true_and_luck_reads_one_way(seed):
    generator, model = random.Random(seed), random_model(seed, answers=14, probes=8)
    answer = generator.choice(model.answers)
    game = review(Position(model), generator.sample([word for word in model.guesses if word != answer], 3), answer)
    for row, fields in zip(game.rows, game.to_dict()["rows"], strict=True):
        if row.reason.code == "confuses":
            one, other = (row.reason.values[name].lower() for name in ("one", "other"))
            assert score(row.word, one) == score(row.word, other)
            assert score(row.familiar_best, one) != score(row.familiar_best, other)
        told = fields["luck_text"]
        assert row.luck >= LUCKY or not ("more plausible" in told or "easy" in told)
        assert row.luck < EVEN or not ("fewer plausible" in told or "hard to" in told or "missed" in told)
        assert sum(word["plausible"] for word in fields["left"][0]) == min(12, row.plausible_after[0])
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
