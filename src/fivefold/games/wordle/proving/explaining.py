"""Why one guess is better than another, in exact figures."""

from typing import Any

from fivefold.games.wordle.proving.goal import Choice, Policy
from fivefold.rules.feedback import score


def explain(policy: Policy) -> list[dict[str, Any]]:
    """Each choice's figures, its gap to the best and its buckets, largest first."""
    best = policy.choices[0]
    return [
        policy.figures(choice)
        | {"word": choice.word, "gap": (choice.cost - best.cost) / policy.weight, "buckets": _buckets(policy, choice)}
        for choice in policy.choices
    ]


def _buckets(policy: Policy, choice: Choice) -> list[dict[str, Any]]:
    model, played = policy.position.model, len(policy.position.rows)
    lines = {line[-1]: line for line in choice.tree.lines}
    grouped: dict[str, dict[str, int]] = {}
    for word, weight in zip(policy.support.words.tolist(), policy.support.weights.tolist(), strict=True):
        grouped.setdefault(score(choice.word, model.guesses[word]), {})[model.guesses[word]] = weight
    return [
        {
            "feedback": feedback,
            "words": list(weights),
            "probability": sum(weights.values()) / policy.weight,
            "next": next(iter(lines[next(iter(weights))][played + 1 :]), None),
            "mean": sum(weight * len(lines[word]) for word, weight in weights.items()) / sum(weights.values()),
            "worst": max(len(lines[word]) for word in weights),
        }
        for feedback, weights in sorted(grouped.items(), key=lambda item: (-len(item[1]), item[0]))
    ]
