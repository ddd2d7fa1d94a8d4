"""Openers by their expected guesses."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from fivefold.engine.measures import Split
from fivefold.games.wordle.opening.exact import Valuer
from fivefold.games.wordle.opening.figures import Gauge
from fivefold.games.wordle.opening.listing import Field, Listing, Words

# Openers valued beyond those that are listed.
SHORTLIST = 20
LIKELY = 0.01


class Searched(NamedTuple):
    listing: Listing
    figures: dict[Words, dict[str, Any]]
    notes: tuple[str, ...]


def searched(field: Field, gauge: Gauge, listing: Listing | None) -> Searched:
    """The search's figures for `listing` or, with none, for the openers that rank highest by them."""
    query, valuer = field.query, Valuer(field.query)
    open_field = field.length == 1 and not (field.given or query.worst or query.answers_only)
    if listing is None and open_field and query.exact and query.player.budget.seconds is None:
        return _proven(field, valuer)
    leaders = valuer.ranked(_shortlist(field, gauge, listing)) if field.free == 1 or not field.given else []
    if listing is None:
        worst = query.worst and not field.given
        rivals = valuer.ranked(field.search(gauge, query.top + SHORTLIST // 4, True).listed)[::-1] if worst else leaders
        listed = field.given or rivals[: query.top]
    else:
        listed = listing.listed
    valuer.settle([*listed, *leaders[:1]])
    comparable = [words for words in [*leaders[:1], *listed] if len(words) == field.length]
    best = valuer.ranked(comparable)[0]
    if listing is None:
        listing = Listing(valuer.ranked(listed)[:: -1 if query.worst else 1], best, bool(field.given))
    guarantees = valuer.guarantees([words[0] for words in listed if len(words) == 1])
    least, figures = valuer.value(best).expected_guesses, {}
    for words in listed:
        value = valuer.value(words)
        figures[words] = {
            "expected_guesses": value.expected_guesses,
            "exact": value.exact,
            "loss_probability": value.loss_probability,
            "extra_guesses": value.expected_guesses and least and value.expected_guesses - least,
            "hard_mode_guarantee": guarantees.get(words[0]) if len(words) == 1 else None,
        }
    against = " ".join(map(field.model.display, best))
    note = (
        f"Extra guesses are against {against}, the best of {len({*leaders, *comparable})} openers that were searched."
    )
    unproven = ("Add --exact to try every word, which takes minutes or more.",) * (open_field and not listing.proven)
    return Searched(listing, figures, (note, *valuer.notes, *unproven))


def _proven(field: Field, valuer: Valuer) -> Searched:
    """Every first word is tried, as in `optimal build`."""
    from fivefold.games.wordle.proving.building import build_policy
    from fivefold.games.wordle.proving.goal import Goal, Means

    query = field.query
    means = Means(query.player.workers, progress=query.progress, cancel=query.player.budget.cancel)
    policy = build_policy(query.start, Goal(top=query.top), means)
    guarantees = valuer.guarantees([choice.word for choice in policy.choices])
    figures: dict[Words, dict[str, Any]] = {
        (choice.word,): {
            "expected_guesses": choice.total / policy.weight,
            "exact": True,
            "loss_probability": 0.0,
            "extra_guesses": (choice.total - policy.choices[0].total) / policy.weight,
            "hard_mode_guarantee": guarantees[choice.word],
        }
        for choice in policy.choices
    }
    note = "The proof ranks the strategies that lose no game."
    return Searched(Listing(list(figures), next(iter(figures))), figures, (note, *valuer.notes))


def _promise(split: Split) -> ArrayLike:
    """More buckets count for more than their bits suggest."""
    return -split.entropy - 0.8 * np.log2(split.buckets)


def _shortlist(field: Field, gauge: Gauge, listing: Listing | None) -> list[Words]:
    query = field.query
    count = SHORTLIST + (query.top if listing is None and not field.given and not query.worst else 0)
    if field.free > 1:
        return (listing or field.search(gauge, count, query.worst)).listed
    if not len(field.pool):
        return []
    model, promising = field.model, field.search(Gauge(field.model, _promise, gauge.workers), count, False).listed
    # Where a few words hold much of the probability, the chance of winning at once outweighs information.
    likely = [word for word in model.ranked(model.prior)[:count] if model.prior[word] >= LIKELY * model.prior.sum()]
    return list(
        dict.fromkeys([*promising, *((*field.fixed, model.guesses[word]) for word in likely if word in field.pool)])
    )
