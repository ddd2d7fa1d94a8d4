"""The figures of a review."""

import math
import random
import threading
from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest
from naive import enumerate_costs, random_model

from fivefold import Budget, Model, Position, Row, Rules, load_model, solve, suggest
from fivefold.coach.odds import ratio
from fivefold.coach.played import played_game
from fivefold.coach.report import luck_score, review_without_spoilers, skill_score
from fivefold.coach.review import review
from fivefold.errors import CancelledError
from fivefold.games.game import Player
from fivefold.rules.clues import ignored_clues, violation
from fivefold.rules.feedback import score
from fivefold.rules.objective import Costs
from fivefold.settings import Settings

OUND = Model.from_words(["bound", "found", "hound", "wound"], ["whiff", "crane"])


def reviewed(model, guesses, answers=None, rules=None, **player):
    played = played_game(Position(model, rules), guesses.split(), answers and answers.split())
    return review(played, Player(**player))


def check_books_balance(game):
    rows = game.to_dict()["rows"]
    assert game.expected_at_start + sum(row["skill_cost"] + row["luck_cost"] for row in rows) == pytest.approx(
        game.score, abs=1e-9
    )
    for row in rows:
        assert row["skill_cost"] >= 0
        assert 0 <= row["skill"] <= 99
        assert 0 <= row["luck"] <= 99
        assert row["best"] != row["word"] or (row["skill"], row["skill_cost"]) == (99, 0)


def random_game(generator, start, answers):
    position = start
    while not position.over:
        legal = [word for word in start.model.guesses if not violation(word, position.rows, start.rules.mode)]
        guess = generator.choice(answers if generator.random() < 0.4 else legal)
        position = position.play(start.game.reply(position, guess, answers))
    return position


@pytest.mark.parametrize("seed", range(40))
def test_any_game_balances_and_its_best_is_suggests(seed):
    generator, model = random.Random(seed), random_model(seed, answers=12, probes=8)
    game, mode, sequence = generator.choice(
        [*(("wordle", mode, False) for mode in ("normal", "hard", "strict")), ("dordle", "normal", False)]
        if seed % 8
        else [("quordle", "normal", seed % 16 == 0)]
    )
    start = Position(model, Rules(game, mode, generator.choice([None, 4]), sequence))
    # Some answers are not the model's, so that it has to widen.
    answers = generator.sample(model.guesses, start.game.hidden_words)
    end = random_game(generator, start, answers)
    budget = Budget(nodes=generator.choice([1, 1_000_000]))
    result = review(played_game(start, [row.guess for row in end.rows], answers), Player(budget=budget))
    check_books_balance(result)
    for count, row in enumerate(result.rows):
        assert row.best == suggest(Position(model, start.rules, end.rows[:count]), budget=budget).best
    assert result.solver == solve(start, answers, budget=budget)
    assert not set(answers) & set(str(review_without_spoilers(result).to_dict()).lower().replace("'", " ").split())


@pytest.mark.parametrize("seed", range(6))
def test_costs_match_enumeration_and_luck_averages_to_nothing(seed):
    model, mode = random_model(seed, answers=7, probes=4), ["normal", "hard"][seed % 2]
    costs = enumerate_costs(model, mode, Costs.guesses(9, 20))
    start, total = Position(model, Rules(mode=mode, max_guesses=9)), sum(model.weights)
    for guess in model.guesses:
        rows = [review(played_game(start, [guess], [answer]), Player()).rows[0] for answer in model.answers]
        assert rows[0].skill_cost == pytest.approx((costs[guess] - min(costs.values())) / total, abs=1e-9)
        assert (rows[0].skill == 99) == (costs[guess] - min(costs.values()) <= 1e-9 * total)
        luck = sum(weight * row.luck_cost for weight, row in zip(model.weights, rows, strict=True))
        assert luck / total == pytest.approx(0, abs=1e-8)


@pytest.mark.parametrize(
    ("name", "guesses", "budget"),
    [
        ("original", "slate nasal balsa", Budget()),
        ("original", "qajaq qajaq fuzzy", Budget(seconds=1e-6)),
        ("daily", "crane moist ytost", Budget(nodes=1)),
    ],
)
@pytest.mark.slow
def test_real_models_balance_through_widening_tails_and_no_budget(name, guesses, budget):
    check_books_balance(reviewed(load_model(name, date="2024-03-15"), guesses, budget=budget))


def test_a_budget_too_small_for_any_figure_still_gives_a_review():
    settings = Settings().overlaid({"search.nodes": 10_000})
    check_books_balance(reviewed(load_model("original"), "crane moist ghost", settings=settings))


def test_a_banned_guess_is_valued_but_never_the_best():
    game = reviewed(OUND.without("whiff"), "whiff found")
    check_books_balance(game)
    assert (game.rows[0].skill, game.rows[0].best != "whiff") == (99, True)


def test_luck_is_told_as_odds():
    row = reviewed(OUND, "bound found").to_dict()["rows"][0]
    assert row["odds"] == {
        "win": 0.25,
        "landing": 0.75,
        "fewer": 0.25,
        "more": 0,
        "fewer_plausible": 0.25,
        "more_plausible": 0,
    }
    assert row["luck_text"] == "Unlucky. The odds were 1 in 4 to win, and it missed."
    assert (row["words_before"], row["words_after"]) == ((4,), (3,))
    assert row["bits_expected"] == pytest.approx(0.25 * 2 + 0.75 * math.log2(4 / 3))
    assert row["bits_gained"] == pytest.approx(math.log2(4 / 3))


def test_many_boards_odds_match_a_count():
    model = random_model(3, answers=12, heaviest=1)
    guess, answers = model.guesses[0], model.answers[-2:]
    row = reviewed(model, guess, " ".join(answers), Rules("dordle")).rows[0]

    def left(pair):
        sizes = [sum(score(guess, word) == score(guess, answer) for word in model.answers) for answer in pair]
        return math.prod(0.5 if answer == guess else size for answer, size in zip(pair, sizes, strict=True))

    outcomes = [left(pair) for pair in product(model.answers, repeat=2)]
    assert row.odds.fewer == pytest.approx(sum(size < left(answers) for size in outcomes) / 144)
    assert row.odds.more == pytest.approx(sum(size > left(answers) for size in outcomes) / 144)


def test_hard_mode_stays_hard():
    rows = [reviewed(OUND, "bound found", rules=Rules(mode=mode)).rows[1] for mode in ("normal", "hard")]
    assert [row.skill for row in rows] == [99, 99]
    five = Model.from_words(["bound", "found", "hound", "wound", "mound"], ["whomp"])
    rows = [reviewed(five, "bound found", rules=Rules(mode=mode)).rows[1] for mode in ("normal", "hard")]
    assert [(row.best == "whomp", row.skill == 99) for row in rows] == [(True, False), (False, True)]


def test_equally_good_guesses_get_equal_skill():
    skills = {reviewed(OUND, word, "wound").rows[0].skill for word in ("found", "hound", "wound")}
    assert len(skills) == 1
    assert skills != {99}


def test_a_guess_that_is_as_quick_but_risks_the_game_loses_skill():
    three = Model.from_words(["found", "hound", "wound"], ["whiff"])
    row = reviewed(three, "found hound", rules=Rules(max_guesses=2)).to_dict()["rows"][0]
    assert (row["best"], row["skill_cost"], row["skill"]) == ("whiff", 0, 66)
    assert "it loses 0.0% of games, not 33.3%" in row["skill_text"]


def test_the_scales():
    assert [skill_score(cost, 0) for cost in (1e-6, 0.1, 0.5, 1, 3)] == [98, 89, 50, 0, 0]
    assert [luck_score(cost) for cost in (-60, -1, -0.25, 0, 0.25, 1, 60)] == [99, 93, 66, 50, 33, 6, 0]


def test_odds_in_words_are_close_and_never_certain():
    assert [ratio(chance) for chance in (0.75, 1 / 263, 0.74, 0.98)] == [
        "3 in 4",
        "1 in 263",
        "about 3 in 4",
        "49 in 50",
    ]
    for chance in (1e-15, 1 - 1e-15, *(random.Random(seed).random() for seed in range(200))):
        told = Fraction(ratio(chance).removeprefix("about ").replace(",", "").replace(" in ", "/"))
        assert 0 < told < 1
        assert abs(told - chance) < 0.04


def test_ignored_clues_are_named():
    assert ignored_clues("crane", [Row("clock", "g.yy.")]) == ["C is in the word twice", "O is in the word"]
    assert ignored_clues("moist", [Row("moist", ".y.gg")]) == ["O is not letter 2", "there is no M or I"]
    assert ignored_clues("geese", [Row("speed", "..g..")]) == ["E is in the word only once", "there is no S"]
    assert ignored_clues("whiff", [Row("bound", "....g"), Row("dizzy", "y....")])[0] == "letter 5 is D"


def test_a_guess_ignores_a_clue_exactly_when_it_cannot_win():
    generator = random.Random(1)
    for _ in range(4000):
        answer, guess, *earlier = ("".join(generator.choices("abc", k=4)) for _ in range(generator.randint(3, 4)))
        rows = [Row(word, score(word, answer)) for word in earlier]
        assert bool(ignored_clues(guess, rows)) == any(score(word, guess) != colours for word, colours in rows)


def test_a_review_can_be_cancelled():
    cancel = threading.Event()
    with pytest.raises(CancelledError):
        review(
            played_game(Position(OUND), ["bound", "found"]),
            Player(budget=Budget(cancel=cancel)),
            lambda _, done, total: done and cancel.set(),
        )


def test_an_offensive_best_guess_is_flagged_and_not_spelt_in_the_text():
    game = reviewed(replace(OUND, offensive=frozenset({"whiff"})), "bound found").to_dict()
    assert (game["rows"][0]["best_offensive"], game["solver"]["offensive"]) == (True, ["whiff"])
    assert "W**** saves" in game["rows"][0]["skill_text"]
