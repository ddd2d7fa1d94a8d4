"""`openers` for one board."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from fivefold.engine.arrays import Ints
from fivefold.errors import InputError, RefusedError
from fivefold.execution.threads import Stop
from fivefold.games.openers import Column, Opener, OpenerQuery, OpenerRanking
from fivefold.games.wordle import strategies
from fivefold.games.wordle.opening.figures import Gauge
from fivefold.models.bundled import word_list
from fivefold.models.catalog import MODEL_NAMES
from fivefold.models.model import Model

Words = tuple[int, ...]
COLUMNS = {
    "entropy": Column("Bits", "{:.5f}".format),
    "behind": Column("Behind", lambda gap: f"{gap:,.5f}".rstrip("0").rstrip(".")),
    "pinned": Column("Pinned", "{:,}".format),
    "fifty_fifty": Column("50-50", "{:,}".format),
    "expected_remaining": Column("Words left", "{:,.2f}".format),
    "worst_bucket": Column("At worst", "{:,}".format),
    "buckets": Column("Buckets", "{:,}".format),
}
RANKED_BY = {
    "entropy": "entropy",
    "expected-size": "expected_remaining",
    "most-buckets": "buckets",
    "minimax": "worst_bucket",
    "pinned": "pinned",
}
NOUNS = {1: "word", 2: "pair", 3: "triple"}


def rank_openers(query: OpenerQuery) -> OpenerRanking:
    model, strategy = query.start.model, query.player.strategy
    gauge = Gauge(model, strategies.cost_of(strategy), 1 if callable(strategy) else query.player.workers)
    fixed = _indices(model, query.player.openers)
    given = [(*fixed, *_indices(model, words)) for words in dict.fromkeys(query.given)]
    if query.start.rules.mode != "normal" and max(map(len, given), default=query.length) > 1:
        raise RefusedError("In hard mode the second word depends on the colours, so there are no fixed sequences.")
    pool, notes = eligible(model, query.answers_only)
    pool = np.setdiff1d(pool, np.array(fixed, np.int64))
    if given:
        listed, proven, title = given, True, "The openers given"
        singles = len(pool) and all(len(words) == len(fixed) + 1 for words in given)
        best = (*fixed, int(gauge.ranked(fixed, pool)[0][0])) if singles else None
    else:
        listed, best, proven = _search(query, gauge, fixed, pool)
        title = f"The {'worst' if query.worst else 'best'} {NOUNS[query.length]}s of {len(pool) + len(fixed):,} words"
        title = title.replace("words of", "of") + (
            "" if query.length == 1 else ", proven" if proven else ", not proven"
        )
    figures = {words: gauge.figures(words) for words in listed}
    if given:
        listed = sorted(given, key=lambda words: figures[words]["cost"], reverse=query.worst)
    least = None if best is None else min(gauge.figures(best)["cost"], *(one["cost"] for one in figures.values()))
    partnered = strategy == "pinned" and query.start.rules.mode == "normal" and len(pool) > 1
    openers = []
    for words in listed:
        shown: dict[str, Any] = dict(figures[words])
        shown["behind"] = None if least is None else shown["cost"] - least
        shown |= _partner(gauge, words, pool) if partnered and len(words) == 1 else {}
        openers.append(Opener(tuple(model.guesses[word] for word in words), shown))
    name = strategy if isinstance(strategy, str) else "your strategy"
    return OpenerRanking(tuple(openers), _columns(model, name, openers), f"{title}, by {name}", proven, notes)


def eligible(model: Model, answers_only: bool) -> tuple[Ints, tuple[str, ...]]:
    """The words that may be ranked, and any note on them."""
    allowed = ~model.flags(model.banned)
    if not answers_only:
        return np.flatnonzero(allowed), ()
    if model.name in MODEL_NAMES and 2 * np.count_nonzero(model.prior) > len(model.lexicon):
        familiar = model.flags({*word_list("wordlebot-answers"), *word_list("original-answers")})
        note = f"Any word can be the answer under {model.name}, so --answers-only keeps to the bundled answer lists."
        return np.flatnonzero(allowed & familiar), (note,)
    return np.flatnonzero(model.prior), ()


def _indices(model: Model, words: Sequence[str]) -> Words:
    return tuple(model.lexicon.index[model.lexicon.parse(word)] for word in words)


def _search(query: OpenerQuery, gauge: Gauge, fixed: Words, pool: Ints) -> tuple[list[Words], Words, bool]:
    """The sequences to list, the best of all, and whether that is proven."""
    free = query.length - len(fixed)
    if free < 1:
        raise InputError(f"--length {query.length} leaves no word to choose after {len(fixed)} fixed by --opener.")
    if len(pool) < free:
        raise InputError(f"There are too few words to choose {free} more.")
    if free == 1:
        words = gauge.ranked(fixed, pool)[0].tolist()
        return (
            [(*fixed, word) for word in (words[::-1] if query.worst else words)[: query.top]],
            (*fixed, words[0]),
            True,
        )
    if query.worst:
        raise RefusedError("--worst ranks one word at a time. Fix the others with --opener.")
    from fivefold.games.wordle.opening.sequences import SequenceSearch

    found, proven = SequenceSearch(gauge, fixed, pool, Stop(query.player.budget), query.progress).best(free, query.top)
    return [(*fixed, *words) for words in found], (*fixed, *found[0]), proven


def _partner(gauge: Gauge, words: Words, pool: Ints) -> dict[str, Any]:
    """The second word that adds the most information."""
    informed = Gauge(gauge.model, strategies.entropy, gauge.workers)
    partner = int(informed.ranked(words, pool[pool != words[0]])[0][0])
    both = informed.figures((*words, partner))
    return {"partner": gauge.model.guesses[partner], "pair_entropy": both["entropy"], "pair_pinned": both["pinned"]}


def _columns(model: Model, strategy: str, openers: Sequence[Opener]) -> dict[str, Column]:
    known = COLUMNS | {
        "cost": Column("Bucket" if strategy.startswith("percentile") else "Cost", "{:,.6g}".format),
        "partner": Column("Partner", model.display),
        "pair_entropy": Column("Pair's bits", "{:.4f}".format),
        "pair_pinned": Column("Pair pins", "{:,}".format),
    }
    keys = [RANKED_BY.get(strategy, "cost"), "behind", "partner", "pair_entropy", "pair_pinned", *COLUMNS]
    return {key: known[key] for key in keys if any(opener.figures.get(key) is not None for opener in openers)}
