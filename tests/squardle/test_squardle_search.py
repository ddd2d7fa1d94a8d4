import math
import random
import threading
from collections import Counter, defaultdict
from itertools import product

import naive_squardle as naive
import numpy as np
import pytest

from fivefold import load_model, solve, suggest
from fivefold.engine.squardle import splits
from fivefold.engine.squardle.finish import earliest_wins
from fivefold.games.game import Position, Rules
from fivefold.games.squardle.openers import sampled_entropy
from fivefold.games.squardle.search import Boards
from fivefold.games.squardle.survey import generated_boards, spelled, survey_of
from fivefold.games.squardle.words import words_of
from fivefold.rules.squardle import SQUARES, Standing, letters_of, mask_of, score
from fivefold.runtime import Budget

SQUARDLE = Rules("squardle")
BOARD = naive.BOARDS[0].split()


@pytest.fixture(scope="module")
def original():
    return load_model("original")


def random_standing(chance, share):
    """Late turns are included, where a finish must complete words to stay alive."""
    while True:
        solved = mask_of(square for square in SQUARES if chance.random() < share)
        standing = Standing(0, chance.randrange(3), chance.choice([2, 7, 8, 9])).after_greens(solved)
        if not standing.won and standing.guesses_left > 0:
            return standing


def some_boards(model, seed, count, solved=0):
    words = words_of(model)
    listed = np.unique(generated_boards(words, np.random.default_rng(seed), count), axis=0)
    weights = np.random.default_rng(seed).uniform(0.1, 1, len(listed))
    return Boards.of(words, listed, weights, solved), [spelled(words, board) for board in listed]


@pytest.mark.parametrize("seed", range(30))
def test_the_earliest_win_is_that_of_a_search_over_every_guess(original, seed):
    standing = random_standing(random.Random(seed), 0.5 + seed % 3 / 8)
    boards, [board] = some_boards(original, seed, 1, standing.solved)
    found = earliest_wins(boards.moves, boards.everyone, np.array([standing.solved]), standing.slot, standing.played)
    assert found[0] == naive.earliest_win(board, standing, original.guesses)


@pytest.mark.parametrize("seed", range(10))
def test_a_guess_keeps_pace_if_the_earliest_win_stays_in_reach(seed):
    model, standing = naive.small_model(), random_standing(random.Random(seed), 0.6)
    boards, listed = some_boards(model, seed, 3)
    outlook, guesses = boards.outlook(boards.everyone, standing), boards.words.guesses
    kept, ceiling = np.zeros(len(guesses), np.int64), 0
    for board, weight in zip(listed, boards.weights, strict=True):
        earliest = naive.earliest_win(board, standing, guesses)
        after = [standing.after_greens(naive.greens(board, standing.slot, guess)) for guess in guesses]
        keeps = {one: naive.earliest_win(board, one, guesses) == earliest for one in set(after)}
        kept += weight * np.array([keeps[one] for one in after])
        ceiling += weight * (earliest + 1)
    assert (outlook.ceiling, outlook.kept.tolist()) == (ceiling, kept.tolist())


@pytest.mark.parametrize("slot", range(3))
def test_buckets_and_their_estimates_follow_the_rules(slot):
    standing = Standing(random_standing(random.Random(slot), 0.3).solved, slot, 1)
    boards, listed = some_boards(naive.small_model(), slot, 150)
    weights, outlook = (
        dict(zip(listed, boards.weights.tolist(), strict=True)),
        boards.outlook(boards.everyone, standing),
    )
    chosen = [
        boards.words.guess_index[word] for word in ("eerie", "error", "mummy", "lolly", "taste", "reedy", "chair")
    ]

    def wanted(board, place):
        squares = (10 * ((slot + 1) % 3) + place, 5 * place + 2 * ((slot + 1) % 3))
        return {letters_of(board)[square] for square in squares if not standing.solved >> square & 1} or {None}

    for option in boards.options(boards.everyone, standing, outlook, np.array(chosen)):
        guess, buckets = boards.words.guesses[option.guess], defaultdict(list)
        for board in listed:
            buckets[score(board, slot, guess)].append(board)
        members, greens, ends = boards.split(boards.everyone, slot, option.guess)
        assert [[listed[member] for member in part] for part in np.split(members, ends[:-1])] == list(buckets.values())
        assert greens.tolist() == [naive.greens(listed[member], slot, guess) for member in members]
        doubt = 0
        for bucket in buckets.values():
            total, hits = sum(map(weights.get, bucket)), Counter()
            alike = sum((weights[board] / total) ** 2 for board in bucket)
            for board in bucket:
                hits.update(dict.fromkeys(product(wanted(board, 1), wanted(board, 3)), weights[board]))
            bits = splits.PRICE_OF_A_BIT * -math.log2(alike) + splits.PRICE_OF_ANY_DOUBT * (1 - alike)
            doubt += total * max(bits, 0.01 * (1 - alike)) + splits.PRICE_OF_A_MISS * (total - max(hits.values()))
        assert (option.estimate - option.floor) / boards.total == pytest.approx(doubt / boards.total, abs=0.001)


@pytest.mark.parametrize("count", [1, 7, 40])
def test_a_shortlist_begins_a_longer_one_and_bounds_all_that_it_leaves_out(count):
    standing = random_standing(random.Random(count), 0.4)
    boards, _ = some_boards(naive.small_model(), count, 6)
    outlook = boards.outlook(boards.everyone, standing)
    everything, _ = boards.promising(boards.everyone, standing, outlook, 10_000)
    guesses, floor = boards.promising(boards.everyone, standing, outlook, count)
    assert sorted(everything) == list(range(len(boards.words.guesses)))
    assert guesses.tolist() == everything[:count].tolist()
    assert floor == outlook.ceiling - int(outlook.kept[everything[count:]].max())


def late_positions(count):
    """Positions with a few boards left, some of them on the brink of a loss."""
    model, chance = naive.small_model(), random.Random(3)
    while count:
        board = chance.choice(naive.all_boards(model.answers))
        guesses = [chance.choice(board) for _ in range(5)] if count % 2 else chance.sample(board, 1) * 9
        try:
            rows, standing = naive.played(board, guesses)
            position = Position(model, SQUARDLE, rows)
        except ValueError:
            continue
        found = survey_of(words_of(model), position.rows)
        if 2 <= found.count <= 6 and standing.solved.bit_count() >= 12 - 6 * (count % 2 == 0):
            count -= 1
            yield position, standing, found


def test_exact_advice_is_that_of_a_full_search():
    for position, standing, found in late_positions(8):
        words = words_of(position.model)
        weights = {spelled(words, board): weight for board, weight in zip(found.boards, found.weights, strict=True)}
        costs = naive.guess_costs(weights, standing, words.guesses)
        advice = suggest(position, top=4, budget=Budget(nodes=10**10))
        assert all(one.exact for one in advice.suggestions + advice.possible_suggestions)
        assert [one.expected_guesses for one in advice.suggestions] == pytest.approx(
            sorted(costs.values())[:4], abs=1e-4
        )
        for one in advice.suggestions + advice.possible_suggestions:
            assert one.cost == one.expected_guesses == pytest.approx(costs[one.word], abs=1e-4)


def test_a_finish_may_use_words_that_are_not_on_the_board(original):
    rows, standing = naive.played(BOARD, ["raise", "hovel", "pills", "ethos", "hymen"])
    advice = suggest(Position(original, SQUARDLE, rows))
    finish = advice.details["finish"]
    assert advice.suggestions[0].exact
    assert advice.best == finish[0]
    assert finish[0] not in BOARD
    assert naive.played(BOARD, [*(row.guess for row in rows), *finish])[1].won
    assert len(rows) + len(finish) == naive.earliest_win(tuple(BOARD), standing, original.guesses)


def test_a_game_is_the_first_choice_of_advice_whatever_its_length(original):
    position = Position(original, SQUARDLE)
    game = solve(position, naive.BOARDS[1])
    assert game.won
    for row in game.rows:
        for top in (1, 30):
            advice = suggest(position, top=top)
            turns = [one.expected_guesses for one in advice.suggestions]
            assert (advice.best, turns) == (row.guess, sorted(turns))
        position = position.play(row)


def test_budgets_are_kept(original):
    position = Position(original, SQUARDLE, naive.played(BOARD, ["raise", "mummy"])[0])
    cancel = threading.Event()
    cancel.set()
    for budget in (Budget(nodes=1), Budget(cancel=cancel)):
        hurried = suggest(position, budget=budget)
        assert (hurried.source, hurried.suggestions[0].exact) == ("shortlist", False)
    assert suggest(position).suggestions[0].exact
    assert 0 < suggest(position, budget=Budget(nodes=300_000)).nodes <= 600_000


def test_a_refused_word_is_not_suggested(original):
    rows = naive.played(BOARD, ["raise", "hovel", "pills", "ethos", "hymen"])[0]
    word = suggest(Position(original, SQUARDLE, rows)).best
    advice = suggest(Position(original.without(word), SQUARDLE, rows))
    assert word not in [*advice.details["finish"], *(one.word for one in advice.suggestions)]


def test_entropy_allows_for_replies_that_a_sample_misses():
    counts = np.bincount(np.random.default_rng(0).integers(4096, size=4000))
    assert sampled_entropy(counts[counts > 0]) == pytest.approx(12, abs=0.1)
    assert sampled_entropy(np.array([5000, 5000])) == pytest.approx(1, abs=0.001)
