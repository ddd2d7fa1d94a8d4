import random
from types import SimpleNamespace

import numpy as np
import pytest
from naive import enumerate_costs, random_model, rhyming_model, scored, small_game

from fivefold import Position, Rules, solve, suggest
from fivefold.engine.search.bounds import sort_queue
from fivefold.engine.search.memo import new_memo
from fivefold.engine.search.searcher import Searcher
from fivefold.engine.search.sieve import make_sieve
from fivefold.games.candidates import candidates_of
from fivefold.games.wordle.space import SearchSpace
from fivefold.rules.clues import MODES
from fivefold.rules.objective import Costs


def searcher_for(model, mode, costs, memory=2**14, sieve=False, **options):
    position = Position(model, Rules(mode=mode))
    space = SearchSpace(position, candidates_of(position))
    options |= {"sieve": make_sieve(space.problem.table)} if sieve else {}
    return space, Searcher(space.problem, costs, new_memo(memory), np.zeros(1, np.int64), **options)


def random_costs(generator, weight):
    limit = generator.randint(1, 6)
    steps = np.cumsum([generator.randint(0, 3) for _ in range(limit + 1)]).tolist()
    return generator.choice(
        [
            Costs.guesses(limit, 20),
            Costs.without_loss(limit, weight),
            Costs.within(limit),
            Costs(tuple(steps[:-1]), steps[-1]),
        ]
    )


@pytest.mark.parametrize("mode", MODES)
def test_every_guess_costs_what_enumeration_says(mode):
    for seed in range(80):
        generator = random.Random(seed)
        model = small_game(seed)
        costs = random_costs(generator, sum(model.weights))
        capacity = max(len({scored(guess, answer) for answer in model.answers}) for guess in model.guesses)
        space, searcher = searcher_for(model, mode, costs, generator.choice([0, 2**14]), capacity=capacity)
        for guess, cost in enumerate_costs(model, mode, costs).items():
            ceiling = cost + generator.choice([-1000, -3, -1, 0])
            assert ceiling <= searcher.cost(space.column(guess), ceiling) <= cost
            assert searcher.cost(space.column(guess), cost + generator.choice([1, 10**9])) == cost


@pytest.mark.parametrize("mode", MODES)
def test_a_surcharge_on_losing_a_word_costs_what_enumeration_says(mode):
    for seed in range(30):
        generator = random.Random(seed)
        model, costs = small_game(seed), Costs.guesses(2 + seed % 4, 20)
        surcharges = {word: generator.choice([0, 3, 99 * model.weights[0]]) for word in model.answers}
        space, searcher = searcher_for(model, mode, costs, surcharges=np.array(list(surcharges.values())))
        for guess, cost in enumerate_costs(model, mode, costs, surcharges=surcharges).items():
            assert cost - 2 <= searcher.cost(space.column(guess), cost - 2) <= cost
            assert searcher.cost(space.column(guess)) == cost


@pytest.mark.parametrize(
    ("length", "answers", "heaviest"),
    [(5, 7, 1), (5, 24, 1), (5, 64, 1), (5, 150, 1), (5, 300, 1), (6, 65, 1), (5, 90, 10**6), (6, 30, 50)],
)
def test_the_vector_scan_equals_plain_counting(length, answers, heaviest):
    model = random_model(answers, answers, 200, length, "abcdefgh", heaviest)
    weights = dict(zip(model.answers, model.weights, strict=True))
    expected = {}
    for guess in model.guesses:
        firsts = {scored(guess, answer): weights[answer] for answer in reversed(model.answers)}
        if len(firsts) > 1:
            expected[guess] = 3 * sum(model.weights) - sum(firsts.values()) - weights.get(guess, 0)
    space, searcher = searcher_for(model, "normal", Costs.guesses(6, 20))
    for ceiling in [*sorted(set(expected.values()))[::5], 2**60]:
        found = {space.word(guess): bound for guess, bound in zip(*searcher.bounds(ceiling), strict=True)}
        assert found == {guess: bound for guess, bound in expected.items() if bound < ceiling}


@pytest.mark.parametrize("sieve", [False, True])
@pytest.mark.parametrize(("length", "answers"), [(5, 17), (5, 49), (5, 63), (5, 85), (5, 400), (6, 75)])
def test_sifting_never_counts_too_few_buckets_and_loses_no_guess(length, answers, sieve):
    model = random_model(answers, answers, 1300, length, "abcdefghijk", 1)
    space, searcher = searcher_for(model, "normal", Costs.guesses(6, 20), sieve=sieve)
    words = [space.word(column) for column in range(len(model.guesses))]
    buckets = np.array([len({scored(guess, answer) for answer in model.answers}) for guess in words])
    bounds = 3 * answers - buckets - np.isin(words, model.answers)
    for ceiling in sorted(set(bounds.tolist()))[1:16:3]:
        searcher.state.most_buckets[:] = 0
        guesses, found = searcher.bounds(ceiling)
        assert sorted(guesses) == np.flatnonzero(bounds < ceiling).tolist()
        assert (found == bounds[guesses]).all()
    most = searcher.state.most_buckets[: len(words)]
    if sieve or answers < 400:
        assert (most >= buckets).all()
        assert most.min() < buckets.max()


@pytest.mark.parametrize("mode", MODES)
def test_sifting_changes_no_cost_in_a_larger_game(mode):
    model = random_model(1, 260, 700, 5, "abcdefghijklmn", 1)
    costs = Costs.without_loss(6, 260)
    (_, sifted), (_, plain) = (searcher_for(model, mode, costs, 2**20, sieve=sieve) for sieve in (True, False))
    for guess in random.Random(0).sample(range(len(model.guesses)), 6):
        cost = plain.cost(guess)
        assert cost - 9 <= sifted.cost(guess, cost - 9) <= cost == sifted.cost(guess, cost + 1)


@pytest.mark.parametrize("seed", range(3))
def test_bounds_from_the_heaviest_words_never_pass_the_cost(seed):
    model = random_model(seed, 420, 30, 3, "abcdefghijk", 10**5)
    weights, words = np.array(model.weights), np.array(model.answers)
    replies = dict(zip(model.guesses, Position(model).replies(), strict=True))

    def found(guess, bucket):
        """The weight found by the second guess, and by the third."""
        heads = bucket[np.unique(replies[guess][bucket], return_index=True)[1]]
        return weights[bucket][words[bucket] == guess].sum(), weights[heads].sum()

    capacity = max(len(set(row)) for row in replies.values())
    for guess in random.Random(seed).sample(model.guesses, 2):
        cost = 0
        for reply in set(replies[guess]):
            bucket = np.flatnonzero(replies[guess] == reply)
            saved = max(sum(found(second, bucket)) for second in model.guesses)
            cost += weights[bucket].sum() if words[bucket[0]] == guess else 4 * weights[bucket].sum() - saved
        for ceiling in (cost * 9 // 10, cost * 99 // 100, cost, cost + 1):
            space, searcher = searcher_for(model, "normal", Costs.guesses(3, 4), capacity=capacity)
            assert min(ceiling, cost) <= searcher.cost(space.column(guess), ceiling) <= cost


def test_part_of_a_queue_sorts_as_a_list_does():
    generator = np.random.default_rng(0)
    for end in (12, 13, 14, 17, 60, 250):
        bounds = generator.integers(20, size=260)
        state = SimpleNamespace(queue=np.arange(260)[None], queue_bounds=bounds[None].copy())
        sort_queue.function(state, 0, 12, end)
        assert state.queue_bounds[0].tolist() == [*bounds[:12], *sorted(bounds[12:end]), *bounds[end:]]
        assert sorted(state.queue[0]) == list(range(260))
        assert (bounds[state.queue] == state.queue_bounds).all()


@pytest.mark.parametrize("mode", MODES)
def test_advice_is_the_enumerated_ranking_and_its_figures_are_what_play_gives(mode):
    for seed in range(12):
        model, limit = rhyming_model(seed), 2 + seed % 4
        start = Position(model, Rules(mode=mode, max_guesses=limit))
        costs = enumerate_costs(model, mode, Costs.guesses(limit, 20))
        advice = suggest(start, top=4)
        assert all(one.exact for one in advice.suggestions + advice.possible_suggestions)
        assert [costs[one.word] for one in advice.suggestions] == sorted(costs.values())[:4]
        assert [costs[one.word] for one in advice.possible_suggestions] == sorted(map(costs.get, model.answers))[:4]
        games = [solve(start, answer) for answer in model.answers]
        taken = [len(game.rows) + (not game.won) for game in games]
        lost = [not game.won for game in games]
        assert advice.suggestions[0].expected_guesses == pytest.approx(np.average(taken, weights=model.weights))
        assert advice.suggestions[0].loss_probability == pytest.approx(np.average(lost, weights=model.weights))


@pytest.mark.parametrize("mode", MODES)
def test_fixed_openers_and_within(mode):
    for seed in range(12):
        model = rhyming_model(seed)
        start, total = Position(model, Rules(mode=mode)), sum(model.weights)
        openers = random.Random(seed).sample(model.guesses, 1 + seed % 3)
        forced = suggest(start, openers=openers).suggestions[0]
        cost = enumerate_costs(model, mode, Costs.guesses(6, 20), openers)[openers[0]]
        assert forced.expected_guesses + 13 * forced.loss_probability == pytest.approx(cost / total)
        late = min(enumerate_costs(model, mode, Costs.within(2 + seed % 2)).values())
        best = suggest(start, objective=f"within:{2 + seed % 2}").suggestions[0]
        assert best.within_probability == pytest.approx(1 - late / total)
