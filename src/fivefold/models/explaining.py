"""Why a word has its weight, and how the editor's mix of kinds has moved."""

import datetime as dt
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from fivefold.engine.arrays import Floats, Ints
from fivefold.models.catalog import model_for, prior_named
from fivefold.models.daily.features import EARLINESS, EDITOR_BEGAN, KINDS, NEVER, ORIGINAL, REPEAT, REST, Past, words_of
from fivefold.models.daily.forecast import Forecast, shares_over
from fivefold.models.history import History
from fivefold.models.lexicon import ENGLISH
from fivefold.models.model import Model
from fivefold.models.priors import PriorInputs, cooldown_recency, lexicon_with, survival_recency
from fivefold.models.user_words import UserWords
from fivefold.settings import Settings

KIND_NAMES = ("unused original answers", "unused WordleBot answers", "other unused words", "repeats")


@dataclass(frozen=True)
class Reason:
    name: str
    factor: float


@dataclass(frozen=True)
class Explanation:
    word: str
    probability: float
    rank: int | None  # None if it is not an answer.
    offensive: bool
    kind: str | None = None  # One of `KINDS`, under `daily`.
    used_on: tuple[dt.date, ...] = ()
    reasons: tuple[Reason, ...] = ()  # Their factors multiply to the probability.


def standing(model: Model, word: str) -> Explanation:
    """What any model can say of a word: its probability and rank."""
    word = model.lexicon.parse(word)
    probability = model.probability(word)
    return Explanation(
        word, probability, model.answers.index(word) + 1 if probability else None, word in model.offensive
    )


def explain_weight(name: str, occasion: PriorInputs, word: str) -> Explanation:
    """Why a built-in model gives a word its probability."""
    model = model_for(name, occasion)
    plain = standing(model, word)
    word, index, kind = plain.word, occasion.lexicon.index[plain.word], None
    if model.name == "daily":
        forecast = Forecast(occasion)
        kind, reasons = KINDS[forecast.kinds[index]], list(_daily_reasons(forecast, index))
    else:
        reasons = list(_REASONS.get(model.name, _listed_reasons)(occasion, index))
    if (multiplier := float(occasion.multipliers[index])) != 1:
        reasons.append(Reason("banned by you" if word in model.banned else "your multiplier", multiplier))
    if plain.probability:
        weights = prior_named(name).weights(occasion)
        if abs((rounding := plain.probability * weights.sum() / weights[index]) - 1) > 0.005:
            reasons.append(Reason("rounding to a whole weight", float(rounding)))
    if product := math.prod(reason.factor for reason in reasons):
        reasons.append(Reason("scaling, so that all words sum to 1", plain.probability / product))
    used_on = tuple(day for day, answer in occasion.history.answers.items() if answer == word)
    return Explanation(word, plain.probability, plain.rank, plain.offensive, kind, used_on, tuple(reasons))


def _daily_reasons(forecast: Forecast, word: int) -> Iterator[Reason]:
    """A word that may have been used on a missing day is explained as the kind that gives it the greater chance."""
    kind = int(forecast.chances[:, word].argmax())
    members = forecast.members[kind]
    yield Reason(f"the share of {KIND_NAMES[kind]}", float(forecast.shares[kind]))
    count = np.count_nonzero(members) if forecast.added[word] else float(members.sum())
    yield Reason(f"one of {count:,.0f} such words", 1 / count)
    if members[word] < 1:
        was = "was" if kind == REPEAT else "was not"
        yield Reason(f"the chance that it {was} used on a missing day", float(members[word]))
    if not forecast.added[word]:
        yield from _taste_reasons(forecast, kind, word)
    if forecast.kept[word] < 1:
        yield Reason("a used word is never likelier for it", float(forecast.kept[word]))
    if members[word] < 1:
        other_way = "being picked afresh if it was not" if kind == REPEAT else "coming back as a repeat if it was"
        yield Reason(other_way, float(forecast.chances[:, word].sum() / forecast.chances[kind, word]))


def _taste_reasons(forecast: Forecast, kind: int, word: int) -> Iterator[Reason]:
    """Each term's factor is what it does to the word's part of its kind, after the terms before it."""
    members, floor = forecast.members[kind], forecast.settings.floor
    earned, within = forecast.earned[kind, word], forecast.within[kind, word]
    if 2 * earned < within:
        even_part = members[word] / members.sum()
        yield Reason("so unlike an answer that it gets little but the floor", float(within / even_part))
        return
    peers = np.flatnonzero(members * ~forecast.added)
    place, parts, reasons = np.searchsorted(peers, word), members[peers] / members[peers].sum(), []
    for name, score in _scores(forecast, kind, peers, word).items():
        tilted = parts * np.exp(score - score.max())
        tilted /= tilted.sum()
        reasons.append(Reason(name, float(tilted[place] / parts[place])))
        parts = tilted
    yield from sorted(reasons, key=lambda reason: -abs(math.log(reason.factor)))
    yield Reason("the floor, which every word of the kind gets", float((1 - floor) * within / earned))


def _scores(forecast: Forecast, kind: int, peers: Ints, word: int) -> dict[str, Floats]:
    scores, past = forecast.scores(kind, peers), forecast.past
    if kind == ORIGINAL and forecast.lean:
        lean = f"the recent lean to {'commoner' if forecast.lean > 0 else 'rarer'} words"
        scores[lean] = forecast.lean * forecast.words.zipf[peers]
    if kind != REPEAT:
        return scores
    timing = np.log(forecast.timing[peers] / forecast.members[REPEAT, peers])
    if past.first_use[word] == NEVER:
        return scores | {"when it may have been used": timing}
    early = forecast.timing_scores(past.first_use[peers], past.first_use[peers]).get(EARLINESS.name, 0 * timing)
    return scores | {REST.name: timing - early, EARLINESS.name: early}


def _rested_reasons(occasion: PriorInputs, word: int, recency: float) -> Iterator[Reason]:
    curve, age = occasion.settings.cooldown, occasion.ages[word]
    if occasion.listed("original-answers")[word]:
        yield Reason("base weight of an original or added answer", curve.original_weight)
    elif math.isfinite(age):
        yield Reason("base weight of another past answer", curve.other_weight)
    else:
        others = int((~occasion.listed("original-answers") & np.isinf(occasion.ages)).sum())
        yield Reason("the share of all other accepted words", curve.tail_share)
        yield Reason(f"one of {others:,} such words", 1 / others)
        return
    yield Reason(f"recency, {age:,.0f} days after its last use" if math.isfinite(age) else "never used", recency)


def _cooldown_reasons(occasion: PriorInputs, word: int) -> Iterator[Reason]:
    return _rested_reasons(occasion, word, float(cooldown_recency(occasion.ages, occasion.settings.cooldown)[word]))


def _survival_reasons(occasion: PriorInputs, word: int) -> Iterator[Reason]:
    return _rested_reasons(occasion, word, float(survival_recency(occasion)[word]))


def _frequency_reasons(occasion: PriorInputs, word: int) -> Iterator[Reason]:
    yield Reason("uses in a billion words of English", float(10 ** words_of(occasion.lexicon).zipf[word]))


def _shipped_reasons(name: str, reason: str, occasion: PriorInputs, word: int) -> Iterator[Reason]:
    weights = prior_named(name).weights(replace(occasion, user=UserWords(occasion.user.added), settings=Settings()))
    yield Reason(reason, float(weights[word] / weights.sum()))


def _listed_reasons(occasion: PriorInputs, word: int) -> Iterator[Reason]:
    yield Reason("the listed answers are equally likely, and no other word is an answer", 1.0)


_REASONS: dict[str, Callable[[PriorInputs, int], Iterator[Reason]]] = {
    "cooldown": _cooldown_reasons,
    "survival": _survival_reasons,
    "frequency": _frequency_reasons,
    "editor": partial(_shipped_reasons, "editor", "its part, by the editor's taste with no word used"),
    **{name: partial(_shipped_reasons, name, "its part, by how common and familiar it is") for name in ENGLISH},
}


class Mix(NamedTuple):
    date: dt.date
    kind: str  # Of that day's answer.
    shares: dict[str, float]  # Of each kind, as estimated once that answer was known.


def mix_over_time(history: History, settings: Settings) -> list[Mix]:
    """The editor's mix of kinds, for each stored day since there has been an editor."""
    past = Past(history, words_of(lexicon_with("nyt-guesses", history.used)))
    start = int(np.searchsorted(past.days, EDITOR_BEGAN))
    shares = shares_over(past.kinds[start:], settings.daily)[1:].tolist()
    rows = zip(history.days[start:], past.kinds[start:].tolist(), shares, strict=True)
    return [Mix(day, KINDS[kind], dict(zip(KINDS, mix, strict=True))) for day, kind, mix in rows]
