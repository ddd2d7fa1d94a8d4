"""The strategies in plain Python, and small models to try them on."""

import math
import random
from collections import defaultdict

from fivefold import Model
from fivefold.rules.feedback import score

STRATEGIES = ["entropy", "expected-size", "most-buckets", "minimax", "pinned", "percentile:0.5"]


def random_model(seed, words=70, letters="abcdef"):
    """Odd seeds give skewed weights."""
    generator = random.Random(seed)
    length = [4, 5, 3, 7, 11][seed % 5]
    guesses = sorted(
        {"".join(generator.choices(letters, k=3)).ljust(length, generator.choice("añ")) for _ in range(words)}
    )
    answers = generator.sample(guesses, len(guesses) * 2 // 3)
    return Model.from_words({word: 10 ** generator.uniform(0, 6) if seed % 2 else 1 for word in answers}, guesses)


def buckets(guesses, weights):
    """The size and probability of each bucket."""
    found = defaultdict(list)
    for word, weight in weights.items():
        found[tuple(score(guess, word) for guess in guesses)].append(weight)
    return [(len(bucket), sum(bucket) / sum(weights.values())) for bucket in found.values()]


def cost(strategy, split):
    if strategy.startswith("percentile"):
        passed = 0
        for size, chance in sorted(split, reverse=True):
            passed += chance
            if passed >= float(strategy.partition(":")[2]) - 1e-12:
                return size
    return {
        "entropy": sum(chance * math.log2(chance) for _, chance in split),
        "expected-size": sum(size * chance for size, chance in split),
        "most-buckets": -len(split),
        "minimax": max(split)[0],
        "pinned": -sum(size == 1 for size, _ in split),
    }[strategy]
