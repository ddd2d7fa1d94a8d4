"""Counting the buckets of many sets at once, against counting them one by one."""

import random

import numpy as np
import pytest
from naive import random_model

from fivefold import Position, Rules
from fivefold.engine.arrays import pack
from fivefold.engine.search import census
from fivefold.engine.search.counting import most_buckets
from fivefold.engine.search.memo import new_memo
from fivefold.engine.search.searcher import Searcher
from fivefold.games.candidates import candidates_of
from fivefold.games.wordle.space import SearchSpace
from fivefold.rules.objective import Costs


def problem_of(model, mode="normal"):
    position = Position(model, Rules(mode=mode))
    return SearchSpace(position, candidates_of(position)).problem


@pytest.mark.parametrize(("length", "letters", "count"), [(5, "abcdefg", 512), (3, "abcdefghijk", 9)])
def test_the_most_buckets_are_those_of_the_best_guess(length, letters, count):
    problem, generator = problem_of(random_model(count, 400, 576, length, letters, 1)), random.Random(count)
    sets = [generator.sample(range(400), generator.choice([1, 3, 20, 20, 20, 60] * 9 + [400])) for _ in range(count)]
    sizes = np.array(list(map(len, sets)))
    members = np.concatenate(sets).astype(np.uint16)
    legal = np.random.default_rng(count).random(problem.table.shape[1]) < 0.8
    legal[problem.guesses.size :] = False
    found = most_buckets(problem.table, pack(legal), problem.answers, members, np.cumsum(sizes) - sizes, sizes)
    for words, most, guess in zip(sets, *found, strict=True):
        buckets = 1 + np.count_nonzero(np.diff(np.sort(problem.table[words], axis=0), axis=0), axis=0)
        buckets[problem.answers[words]] += 1
        assert legal[guess]
        assert most == buckets[guess] == buckets[legal].max()


@pytest.mark.parametrize("memory", [2**10, 2**22])
def test_a_census_gives_true_bounds_and_changes_no_cost(memory, monkeypatch):
    monkeypatch.setattr(census, "LEAST_SETS", 1)
    problem, costs = problem_of(random_model(1, 260, 500, 5, "abcdefghijklmn", 1)), Costs.without_loss(6, 260)
    counted, plain = (Searcher(problem, costs, new_memo(size), np.zeros(1, np.int64)) for size in (memory, 2**22))
    guesses = np.arange(0, 500, 8)
    exact = np.array([plain.cost(guess) for guess in guesses])
    cheap = census.take_census(plain, guesses, np.zeros(len(guesses), np.int64))
    bounds = census.take_census(counted, guesses, exact + 1)
    assert (bounds <= exact).all()
    assert (bounds > cheap).any()
    assert [counted.cost(guess) for guess in guesses] == exact.tolist()


def test_there_is_no_census_where_counts_give_no_bound():
    equal, costs = random_model(1, 30, 40, 5, "abcdefg", 1), Costs.guesses(6, 20)
    assert census.census_size(problem_of(equal), costs, 30, 1)
    assert not census.census_size(problem_of(equal, "hard"), costs, 30, 1)
    assert not census.census_size(problem_of(equal), costs, 30, 5)
    assert not census.census_size(problem_of(random_model(1, 30, 40, 5, "abcdefg", 9)), costs, 30, 1)
    assert not census.census_size(problem_of(random_model(1, 30, 40, 6, "abcdefg", 1)), costs, 30, 1)
