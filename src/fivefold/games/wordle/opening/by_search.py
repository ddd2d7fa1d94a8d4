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
    return Searched(listing, figures, (note, *valuer.notes))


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
