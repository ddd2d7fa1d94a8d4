"""`openers` for one board."""

from collections.abc import Sequence
from typing import Any

from fivefold.games.openers import Column, Opener, OpenerQuery, OpenerRanking
from fivefold.games.wordle import strategies
from fivefold.games.wordle.opening.figures import COUNTS, Gauge
from fivefold.games.wordle.opening.listing import Field, Listing, Words
from fivefold.models.model import Model

COLUMNS = {
    "expected_guesses": Column("Expected", "{:.4f}".format),
    "extra_guesses": Column("Extra", "{:+.4f}".format),
    "exact": Column("Exact", lambda exact: "yes" if exact else "no"),
    "hard_mode_guarantee": Column("Hard mode", lambda safe: "safe" if safe else "can lose"),
    "entropy": Column("Bits", "{:.5f}".format),
    "pinned": Column("Pinned", "{:,}".format),
    "fifty_fifty": Column("50-50", "{:,}".format),
    "expected_remaining": Column("Words left", "{:,.2f}".format),
    "worst_bucket": Column("At worst", "{:,}".format),
    "buckets": Column("Buckets", "{:,}".format),
}
RANKED_BY = {
    "optimal": "expected_guesses",
    "entropy": "entropy",
    "expected-size": "expected_remaining",
    "most-buckets": "buckets",
    "minimax": "worst_bucket",
    "pinned": "pinned",
}
NOUNS = {1: "", 2: " pairs", 3: " triples"}


def rank_openers(query: OpenerQuery) -> OpenerRanking:
    field, strategy = Field(query), query.player.strategy
    optimal = strategy == "optimal"
    cost = strategies.entropy if optimal else strategies.cost_of(strategy)
    gauge = Gauge(field.model, cost, 1 if callable(strategy) else query.player.workers)
    more: dict[Words, dict[str, Any]] = {}
    notes = field.notes
    if optimal or query.exact:
        from fivefold.games.wordle.opening.by_search import searched

        listing, more, said = searched(field, gauge, None if optimal else field.listing(gauge, query.top))
        notes += said
    else:
        listing = field.listing(gauge, query.top)
    figures = {words: gauge.figures(field.indices(words)) for words in [*listing.listed, *filter(None, [listing.best])]}
    least = min(one["cost"] for one in figures.values())
    openers = []
    for words in listing.listed:
        shown: dict[str, Any] = figures[words] | more.get(words, {})
        if optimal:
            del shown["cost"]
        elif listing.best:
            shown["behind"] = shown["cost"] - least
        if strategy == "pinned" and query.start.rules.mode == "normal" and len(words) == 1 < len(field.pool):
            shown |= _partner(field, words, gauge.workers)
        openers.append(Opener(words, shown))
    name = strategy if isinstance(strategy, str) else "your strategy"
    return OpenerRanking(
        tuple(openers), _columns(field.model, name, openers), _title(field, listing, name), listing.proven, notes
    )


def _title(field: Field, listing: Listing, strategy: str) -> str:
    measure = "expected guesses" if strategy == "optimal" else strategy
    if field.given:
        return f"The openers given, by {measure}"
    which = f"{'worst' if field.query.worst else 'best'}{NOUNS[field.length]}"
    proof = " (not proven)" if not listing.proven else " (proven)" * (field.free > 1 or strategy == "optimal")
    return f"The {which} of {len(field.pool) + len(field.fixed):,} words, by {measure}{proof}"


def _partner(field: Field, words: Words, workers: int | None) -> dict[str, Any]:
    """The second word that adds the most information."""
    gauge, first = Gauge(field.model, strategies.entropy, workers), field.indices(words)
    partner = int(gauge.ranked(first, field.pool[field.pool != first[0]])[0][0])
    both = gauge.figures([*first, partner])
    return {"partner": field.model.guesses[partner], "pair_entropy": both["entropy"], "pair_pinned": both["pinned"]}


def _columns(model: Model, strategy: str, openers: Sequence[Opener]) -> dict[str, Column]:
    measure = RANKED_BY.get(strategy, "cost")
    known = COLUMNS | {
        "cost": Column("Bucket" if strategy.startswith("percentile") else "Cost", "{:,.6g}".format),
        "partner": Column("Partner", model.display),
        "pair_entropy": Column("Pair's bits", "{:.4f}".format),
        "pair_pinned": Column("Pair pins", "{:,}".format),
    }
    known["behind"] = Column("Behind", "{:,.0f}".format if measure in COUNTS else known[measure].show)
    keys = [measure, "behind", "partner", "pair_entropy", "pair_pinned", *COLUMNS]
    return {key: known[key] for key in keys if any(opener.figures.get(key) is not None for opener in openers)}
