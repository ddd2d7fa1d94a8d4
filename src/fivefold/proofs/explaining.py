"""Why a policy's first guesses cost what they do."""

from dataclasses import dataclass

from fivefold.proofs.policy import Choice, Policy
from fivefold.rules.feedback import score


@dataclass(frozen=True)
class Bucket:
    feedback: str
    words: tuple[str, ...]
    probability: float
    next: str | None  # None for the win.
    mean: float
    worst: int


@dataclass(frozen=True, kw_only=True)
class ExplainedGuess(Choice):
    word: str
    gap: float  # To the best guess, under the objective.
    buckets: tuple[Bucket, ...]  # Largest first.


@dataclass(frozen=True, kw_only=True)
class Explanation(Policy):
    guesses: tuple[ExplainedGuess, ...]


def explained(policy: Policy) -> Explanation:
    guesses = tuple(
        ExplainedGuess(
            **vars(choice),
            word=choice.opener,
            gap=(choice.cost - policy.cost) / policy.support.weight,
            buckets=_buckets(policy, choice),
        )
        for choice in policy.openers
    )
    return Explanation(**vars(policy), guesses=guesses)


def _buckets(policy: Policy, choice: Choice) -> tuple[Bucket, ...]:
    lines, played = {line[-1]: line for line in choice.tree.lines}, len(policy.position.rows)
    grouped: dict[str, dict[str, int]] = {}
    for word, weight in policy.candidates.weight_of(policy.position.model).items():
        grouped.setdefault(score(choice.opener, word), {})[word] = weight

    def bucket(feedback: str) -> Bucket:
        weights = grouped[feedback]
        words, weight = tuple(weights), sum(weights.values())
        later = lines[words[0]][played + 1 :]
        return Bucket(
            feedback=feedback,
            words=words,
            probability=weight / policy.support.weight,
            next=later[0] if later else None,
            mean=sum(weights[word] * len(lines[word]) for word in words) / weight,
            worst=max(len(lines[word]) for word in words),
        )

    return tuple(map(bucket, sorted(grouped, key=lambda feedback: (-len(grouped[feedback]), feedback))))
