import numpy as np
import pytest
from classic.naive_splits import STRATEGIES, buckets, cost, random_model

import fivefold
from fivefold import InputError, Model, Position, Rules
from fivefold.engine import measures
from fivefold.games.evaluation import evaluate, play_games
from fivefold.games.game import Player
from fivefold.rules.clues import violation


@pytest.mark.parametrize("seed", range(5))
def test_the_ranking_is_that_of_the_plain_definition(seed):
    model = random_model(seed)
    weights = dict(zip(model.answers, model.weights, strict=True))
    splits = {word: buckets([word], weights) for word in model.guesses}
    for strategy in [*STRATEGIES, "percentile:0", "percentile:1"]:
        ranked = [one.word for one in fivefold.suggest(Position(model), strategy=strategy, top=999).suggestions]
        keys = [(round(cost(strategy, splits[word]), 8), -weights.get(word, 0)) for word in ranked]
        assert keys == sorted(keys)
        assert sorted(ranked) == list(model.guesses)


def test_slabs_change_no_measure(monkeypatch):
    model = random_model(1, 900, "abcdefghij")
    spelling, answers = model.lexicon.spelling, model.ranked(model.prior)
    whole = measures.measure(spelling, spelling.letters[answers], model.prior[answers])
    monkeypatch.setattr(measures, "TABLE_CELLS", 1)
    assert len(list(measures.slabs(spelling, len(answers)))) > 2
    assert np.array_equal(whole, measures.measure(spelling, spelling.letters[answers], model.prior[answers]))


@pytest.mark.parametrize(("seed", "strategy"), list(enumerate(STRATEGIES)))
@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
def test_the_quick_walk_plays_what_suggest_would(seed, strategy, mode):
    model = random_model(seed, 50)
    start = Position(model, Rules(mode=mode, max_guesses=4))
    player = Player(strategy, openers=model.guesses[: seed % 3])
    games = evaluate(start, player).games
    one_by_one = play_games(start, player, [game.answers for game in games])
    assert [(game.rows, game.remaining) for game in games] == [(game.rows, game.remaining) for game in one_by_one]
    for rows, guess in {(game.rows[:turn], guess) for game in games for turn, guess in enumerate(game.guesses)}:
        assert start.game.advise(Position(model, start.rules, rows), player, 2).best == guess
        assert violation(guess, rows, mode) is None


def test_a_function_of_ones_own_is_a_strategy():
    def expected_size(split):
        return (split.sizes * split.probabilities).sum(axis=1)

    start = Position(random_model(3))
    own = evaluate(start, Player(expected_size))
    assert (own.strategy, own.games) == ("expected_size", evaluate(start, Player("expected-size")).games)


@pytest.mark.parametrize(
    "strategy", [lambda split: 1, lambda split: None, lambda split: split.entropy * np.nan, "best", "percentile:2"]
)
def test_a_bad_strategy_is_refused(strategy):
    with pytest.raises(InputError, match=r"strategy|percentile"):
        fivefold.suggest(Position(random_model(0)), strategy=strategy)


def test_an_offensive_word_loses_ties_but_is_played_when_it_must_be():
    plain = Model.from_words({"aab": 9, "aac": 1}, ["abc"])
    start = Position(Model("test", plain.lexicon, plain.prior, offensive=frozenset({"aab"})))
    assert fivefold.solve(start, "aab", strategy="entropy").guesses == ("aac", "aab")


def test_an_elimination_word_is_found_unless_hard_mode_forbids_it():
    model = Model.from_words(["bound", "found", "hound", "wound", "mound"], ["whiff"])
    for mode, splits_all in (("normal", True), ("hard", False)):
        advice = fivefold.suggest(Position(model, Rules(mode=mode), ["mound:.gggg"]), strategy="entropy")
        assert (advice.best == "whiff") == splits_all


@pytest.mark.parametrize("mode", ["hard", "strict"])
def test_a_strategy_of_random_scores_plays_only_legal_guesses_that_tell_something(mode):
    generator = np.random.default_rng(0)
    start = Position(random_model(2), Rules(mode=mode))
    for game in fivefold.evaluate(start, strategy=lambda split: generator.random(len(split)), workers=1).games:
        assert not any(violation(row.guess, game.rows[:turn], mode) for turn, row in enumerate(game.rows))
        assert len(set(game.guesses)) == len(game.guesses)
