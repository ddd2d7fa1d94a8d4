"""The exact search against plain enumeration of every set of answers and every guess."""

import csv
import itertools
import math
import random
from fractions import Fraction
from functools import cache

import pytest

import fivefold
from fivefold import Budget, Model, Position, Row, Rules
from fivefold.games.game import Player, replay
from fivefold.rules.feedback import score

AMPLE = Budget(nodes=10**11)


def enumerated(model, position, cost, then=None):
    """Each guess's least expected cost, where `cost(turn)` is paid for ending on that turn. `then` must follow it."""
    weight = dict(zip(model.answers, model.weights, strict=True))
    limit, game = position.rules.limit, position.game
    rows = position.rows  # At most one, so no board was solved before it.
    scored = cache(score)
    typed = {row.guess for row in position.rows}
    worlds = frozenset(
        tuple(word for word in world if word not in typed)
        for world in itertools.permutations(model.answers, game.hidden_words)
        if all(",".join(scored(guess, word) for word in world) == feedback for guess, feedback in rows)
    )

    @cache
    def mass(worlds):
        return sum(math.prod(weight[word] for word in world) for world in worlds)

    def after(worlds, guess, played):
        buckets = {}
        for world in worlds:
            reply = tuple(scored(guess, word) for word in world)
            buckets.setdefault(reply, set()).add(tuple(word for word in world if word != guess))
        if buckets == {next(iter(buckets)): worlds} and not (then and played < len(rows) + 2):
            return math.inf
        hit = {reply: weight[guess] if "g" * len(guess) in reply else 1 for reply in buckets}
        return sum(hit[reply] * best(frozenset(rest), played + 1) for reply, rest in buckets.items())

    @cache
    def best(worlds, played):
        left = len(next(iter(worlds)))
        if played + left > limit or not left:
            return mass(worlds) * cost(min(played + left, limit + 1))
        forced = [then] if then and played == len(rows) + 1 else []
        return min(after(worlds, guess, played) for guess in forced or model.guesses)

    totals = {guess: after(worlds, guess, len(position.rows)) for guess in model.guesses}
    return {guess: Fraction(total, mass(worlds)) for guess, total in totals.items() if total < math.inf}


def small_game(seed):
    chance = random.Random(seed)
    name = chance.choice(["dordle", "dordle", "quordle"])
    boards = 2 if name == "dordle" else 4
    # Words that differ in one place are slow to tell apart, which gives probes their use.
    alike = [letter + "ab" for letter in "cdefgh"] + ["cb" + letter for letter in "defg"]
    mixed = ["".join(letters) for letters in itertools.product("abcdefgh", repeat=3)]
    size = chance.randint(5, 9) if boards == 2 else 6
    answers = chance.sample(list(dict.fromkeys(alike + chance.sample(mixed, 3))), size)
    weights = {word: chance.randint(1, 9) if seed % 2 else 1 for word in answers}
    model = Model.from_words(weights, chance.sample(mixed, 8))
    start = Position(model, Rules(name, max_guesses=boards + chance.randint(1, 5)))
    rows = [Row(chance.choice(model.guesses), "")] * chance.randint(0, 1)
    return model, replay(start, rows, chance.sample(answers, boards))


@pytest.mark.parametrize("seed", range(40))
def test_the_ranking_equals_plain_enumeration(seed):
    model, position = small_game(seed)
    limit, loss = position.rules.limit, 20 + position.game.hidden_words - 1
    costs = enumerated(model, position, lambda turn: turn if turn <= limit else loss)
    advice = fivefold.suggest(position, top=4, budget=AMPLE)
    hitting = {word for board in advice.boards if not board.solved for word in board.words}
    for listed, words in ((advice.suggestions, costs), (advice.possible_suggestions, hitting)):
        found = [one.expected_guesses + one.loss_probability * (loss - limit - 1) for one in listed]
        assert found == pytest.approx([float(costs[one.word]) for one in listed], abs=1e-9)
        assert found == pytest.approx(sorted(float(costs[word]) for word in words)[:4], abs=1e-9)
        assert found == pytest.approx([one.cost for one in listed], abs=1e-9)
        assert all(one.exact for one in listed)
    valuer = position.game.valuer(position, Player(budget=AMPLE))
    worst = max(costs, key=costs.get)
    assert [valuer.best().cost, valuer.value(worst).cost] == pytest.approx([min(costs.values()), costs[worst]])


@pytest.mark.parametrize("seed", range(40, 56))
def test_going_for_it_equals_plain_enumeration(seed):
    model, position = small_game(seed)
    turns = min(position.game.hidden_words + 1, position.rules.limit)
    chances = enumerated(model, position, lambda turn: int(turn > turns))
    best = fivefold.suggest(position, objective=f"within:{turns}", budget=AMPLE).suggestions[0]
    assert best.exact
    assert best.within_probability == pytest.approx(1 - min(chances.values()), abs=1e-5)


@pytest.mark.parametrize("seed", range(56, 72))
def test_two_forced_guesses_equal_plain_enumeration(seed):
    model, position = small_game(seed)
    played = [row.guess for row in position.rows]
    first, then = random.Random(seed).sample([word for word in model.guesses if word not in played], 2)
    limit, loss = position.rules.limit, 20 + position.game.hidden_words - 1
    costs = enumerated(model, position, lambda turn: turn if turn <= limit else loss, then)
    best = fivefold.suggest(position, openers=[*played, first, then], budget=AMPLE).suggestions[0]
    assert (best.word, best.exact) == (first, True)
    assert best.expected_guesses + best.loss_probability * (loss - limit - 1) == pytest.approx(float(costs[first]))


def test_the_reference_values(shared_data):
    original = fivefold.load_model("original")
    models = {"12972": original, "2315": Model.from_words(original.answers)}
    with (shared_data / "quordle_expected.csv").open() as file:
        cases = list(csv.DictReader(file))
    assert cases
    for case in cases:
        start = Position(models[case["allowed_guesses"]], Rules("quordle", max_guesses=20))
        played, word = case["played"].lower().split(), case["next_guess"].lower()
        position = replay(start, [Row(guess, "") for guess in played], case["answers"].lower().split())
        openers = [] if case["is_optimal"] == "yes" else [*played, word]
        best = fivefold.suggest(position, top=1, openers=openers, budget=AMPLE).suggestions[0]
        expected = 2 + int(case["remaining_guesses_numerator"]) / int(case["denominator"])
        assert (best.word, best.exact) == (word, True)
        assert best.expected_guesses == pytest.approx(expected, abs=1e-10)
