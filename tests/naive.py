"""The obvious twin of the search: plain enumeration, sharing only the plain rules with it."""

import random
from functools import cache

from fivefold import Model
from fivefold.rules.clues import violation
from fivefold.rules.feedback import Row, score

scored = cache(score)


@cache
def may_follow(word, guess, colours, mode):
    return not violation(word, [Row(guess, colours)], mode)


def random_model(seed, answers=9, probes=8, length=3, alphabet="abcde", heaviest=None):
    """A small game with many near-rhymes, so that limits and hard mode bite."""
    generator = random.Random(seed)
    words = {}
    while len(words) < answers + probes:
        word = generator.choices(alphabet, k=length)
        if words and generator.random() < 0.6:
            place = generator.randrange(length)
            word = [word[at] if at == place else old for at, old in enumerate(generator.choice(list(words)))]
        words["".join(word)] = None
    heaviest = heaviest or generator.choice([1, 4, 1000, 5_000_000])
    weights = {word: max(1, int(heaviest * generator.random() ** 2)) for word in list(words)[:answers]}
    return Model.from_words(weights, list(words))


def rhyming_model(seed, families=3, size=5, probes=3):
    """Families that differ in their first letter alone. Their trees are deep and their bounds are weak."""
    generator = random.Random(seed)
    endings = generator.sample(["ax", "ay", "ex", "ey", "ab", "eb", "oc", "ox"], families)
    words = [first + ending for ending in endings for first in generator.sample("bcdfghjklmn", size)]
    heaviest = generator.choice([1, 9, 1_000_000])
    weights = {word: generator.randint(1, heaviest) for word in words}
    return Model.from_words(weights, ["".join(generator.sample("bcdfghjklmna", 3)) for _ in range(probes)])


def small_game(seed):
    generator = random.Random(seed)
    if seed % 2:
        return rhyming_model(seed, generator.randint(1, 4), generator.randint(3, 6), generator.randint(0, 8))
    return random_model(seed, generator.randint(1, 22), alphabet="abcdefg"[: generator.randint(4, 7)])


def enumerate_costs(model, mode, costs, openers=(), surcharges=None):
    """The cost of each first guess, with best play after it. `surcharges` are paid for losing single words."""
    weights = dict(zip(model.answers, model.weights, strict=True))

    @cache
    def best(answers, pool, turn, forced):
        if turn > len(costs.wins):
            return costs.loss * sum(map(weights.get, answers))
        if turn == len(costs.wins) and surcharges:
            return after(answers[0], answers, pool, turn, ()) + sum(surcharges.get(word, 0) for word in answers[1:])
        if forced and forced[0] in pool:
            return after(forced[0], answers, pool, turn, forced[1:])
        return min(after(guess, answers, pool, turn, ()) for guess in pool)

    @cache
    def narrowed(pool, guess, colours):
        return tuple(word for word in pool if may_follow(word, guess, colours, mode))

    @cache
    def split(guess, answers):
        buckets = {}
        for answer in answers:
            if answer != guess:
                buckets.setdefault(scored(guess, answer), []).append(answer)
        return [(colours, tuple(bucket)) for colours, bucket in buckets.items()]

    def after(guess, answers, pool, turn, forced):
        total = costs.at(turn) * weights[guess] if guess in answers else 0
        for colours, bucket in split(guess, answers):
            total += best(bucket, narrowed(pool, guess, colours), turn + 1, forced)
        return total

    first = openers[:1] or model.guesses
    return {guess: after(guess, model.answers, model.guesses, 1, tuple(openers[1:])) for guess in first}
