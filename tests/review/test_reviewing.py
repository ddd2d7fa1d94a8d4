"""The figures of a review."""

import math
import random
import threading
from dataclasses import replace

import pytest
from naive import enumerate_costs, random_model

from fivefold import Budget, Model, Position, Row, Rules, load_model
from fivefold.coach.luck import luck_score
from fivefold.coach.played import played_game
from fivefold.coach.report import review_without_spoilers
from fivefold.coach.review import review
from fivefold.coach.verdicts import Charge
from fivefold.errors import CancelledError
from fivefold.games.advice import Value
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


@pytest.mark.parametrize("seed", range(24))
def test_any_game_balances_and_can_be_shown_without_its_answers(seed):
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
    assert result.solver.guesses[0] == result.rows[0].best
    assert not set(answers) & set(
        str(review_without_spoilers(result).to_dict()).lower().replace("'", " ").replace(":", " ").split()
    )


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
    assert row["odds"] == {"win": 0.25, "landing": 0.75, "typical": 3}
    assert row["luck_text"] == "Unlucky: it had a 25% chance of winning, and missed."
    assert (row["words_before"], row["words_after"]) == ([4], [3])
    assert row["bits_expected"] == pytest.approx(0.25 * 2 + 0.75 * math.log2(4 / 3))
    assert row["bits_gained"] == pytest.approx(math.log2(4 / 3))


def test_many_boards_odds_match_a_count():
    model = random_model(3, answers=12, heaviest=1)
    guess, answers = model.guesses[0], model.answers[-2:]
    row = reviewed(model, guess, " ".join(answers), Rules("dordle")).rows[0]
    sizes = [sum(score(guess, word) == score(guess, answer) for word in model.answers) for answer in answers]
    assert row.odds.landing == pytest.approx(math.prod(sizes) / 144)


def test_hard_mode_stays_hard():
    rows = [reviewed(OUND, "bound found", rules=Rules(mode=mode)).rows[1] for mode in ("normal", "hard")]
    assert [row.skill for row in rows] == [99, 99]
    five = Model.from_words(["bound", "found", "hound", "wound", "mound"], ["whiff"])
    rows = [reviewed(five, "bound found", rules=Rules(mode=mode)).rows[1] for mode in ("normal", "hard")]
    assert [(row.best == "whiff", row.skill == 99) for row in rows] == [(True, False), (False, True)]


def test_equally_good_guesses_get_equal_skill():
    skills = {reviewed(OUND, word, "wound").rows[0].skill for word in ("found", "hound", "wound")}
    assert len(skills) == 1
    assert skills != {99}


def test_a_guess_that_is_as_quick_but_risks_the_game_loses_skill():
    three = Model.from_words(["found", "hound", "wound"], ["whiff"])
    row = reviewed(three, "found hound", rules=Rules(max_guesses=2)).to_dict()["rows"][0]
    assert (row["best"], row["skill_cost"], row["skill"]) == ("whiff", 0, 66)
    assert "cuts the chance of losing from 33.3% to 0.0%" in row["skill_text"]


def test_the_scales():
    best, *others = (Value("crane", cost, 0, cost, True, 1) for cost in (0, 1e-6, 0.1, 0.5, 1, 3))
    assert [Charge.of(value, best).skill for value in others] == [98, 89, 50, 0, 0]
    assert [luck_score(cost) for cost in (-60, -1, -0.25, 0, 0.25, 1, 60)] == [99, 93, 66, 50, 33, 6, 0]


def test_neither_the_opener_nor_a_forced_win_counts_in_the_games_skill():
    game = reviewed(OUND, "crane bound whiff found")
    opener, second, third, _ = (row.skill for row in game.rows)
    assert [row.forced for row in game.rows] == [False, False, False, True]
    assert (game.skill, game.opener_skill) == ((second + third + 1) // 2, opener)
    assert reviewed(OUND, "crane", "found").skill == opener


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


def test_the_yardstick_plays_no_offensive_word():
    game = reviewed(replace(OUND, offensive=frozenset({"whiff"})), "bound found").to_dict()
    assert "whiff" not in str(game).lower()
