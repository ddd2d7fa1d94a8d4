"""Why a word has its weight, and how the editor's mix of kinds has moved."""

import datetime as dt
import math
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from typing import NamedTuple

import numpy as np

from fivefold.models import priors as cooldown
from fivefold.models import priors as survival
from fivefold.models.catalog import model_for, prior_named
from fivefold.models.daily.features import EDITOR_BEGAN, KINDS, NEVER, ORIGINAL, REPEAT, Past, words_of
from fivefold.models.daily.forecast import LARGEST_SCORE, Forecast, shares_over
from fivefold.models.history import History
from fivefold.models.model import Model
from fivefold.models.priors import PriorInputs, lexicon_with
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

    def to_dict(self) -> dict[str, object]:
        used_on, reasons = [day.isoformat() for day in self.used_on], list(map(asdict, self.reasons))
        return asdict(self) | {"used_on": used_on, "reasons": reasons}


def standing(model: Model, word: str) -> Explanation:
    """What any model can say of a word: its probability and rank."""
    word = model.lexicon.parse(word)
    probability = model.probability(word)
    return Explanation(
        word, probability, model.answers.index(word) + 1 if probability else None, word in model.offensive
    )


def explain_weight(name: str, occasion: PriorInputs, word: str) -> Explanation:
    """Why a built-in model gives a word its probability. Get the occasion from `stored_occasion` or `occasion_of`."""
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
    """Each term's factor is beside a typical word of the kind."""
    kind, past = int(forecast.kinds[word]), forecast.past
    peers = np.flatnonzero(forecast.kinds == kind)
    place = int(np.searchsorted(peers, word))
    yield Reason(f"the share of {KIND_NAMES[kind]}", float(forecast.shares[kind]))
    yield Reason(f"one of {len(peers):,} such words", 1 / len(peers))
    if forecast.added[word]:
        return
    scores = forecast.scores(kind, peers)
    factors = {name: math.exp(score[place] - score.mean()) for name, score in scores.items()}
    if abs(total := sum(score[place] for score in scores.values())) > LARGEST_SCORE:
        factors["the limit on all of these together"] = math.exp(math.copysign(LARGEST_SCORE, total) - total)
    if kind == ORIGINAL and forecast.lean:
        zipf = forecast.words.zipf[peers]
        lean = f"the recent lean to {'commoner' if forecast.lean > 0 else 'rarer'} words"
        factors[lean] = math.exp(forecast.lean * (zipf[place] - zipf.mean()))
    if kind == REPEAT and past.first_use[word] < NEVER:
        dated = np.unique(past.answers)
        for name, score in forecast.timing_scores(past.first_use[dated], past.last_use(forecast.day)[dated]).items():
            factors[name] = math.exp(score[np.searchsorted(dated, word)] - score.mean())
    for name, factor in sorted(factors.items(), key=lambda item: -abs(math.log(item[1]))):
        yield Reason(name, factor)
    if (earned := forecast.earned[kind, word]) and forecast.settings.floor:
        yield Reason("the floor, which every word of the kind gets", float(forecast.within[kind, word] / earned))
    if kind != REPEAT and forecast.unused[word] < 1:
        yield Reason("the chance that it was not used on a missing day", float(forecast.unused[word]))
        fresh, repeat = forecast.chances[[kind, REPEAT], word]
        if fresh:
            yield Reason("coming back as a repeat if it was", float(1 + repeat / fresh))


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
    return _rested_reasons(
        occasion, word, float(cooldown.cooldown_recency(occasion.ages, occasion.settings.cooldown)[word])
    )


def _survival_reasons(occasion: PriorInputs, word: int) -> Iterator[Reason]:
    return _rested_reasons(occasion, word, float(survival.survival_recency(occasion)[word]))


def _frequency_reasons(occasion: PriorInputs, word: int) -> Iterator[Reason]:
    yield Reason("uses in a billion words of English", float(10 ** words_of(occasion.lexicon).zipf[word]))


def _listed_reasons(occasion: PriorInputs, word: int) -> Iterator[Reason]:
    yield Reason("the listed answers are equally likely, and no other word is an answer", 1.0)


_REASONS: dict[str, Callable[[PriorInputs, int], Iterator[Reason]]] = {
    "cooldown": _cooldown_reasons,
    "survival": _survival_reasons,
    "frequency": _frequency_reasons,
}


class Mix(NamedTuple):
    day: dt.date
    kind: str  # Of that day's answer.
    shares: dict[str, float]  # Of each kind, as estimated once that answer was known.

    def to_dict(self) -> dict[str, object]:
        return {"date": self.day.isoformat(), "kind": self.kind, "shares": self.shares}


def mix_over_time(history: History, settings: Settings) -> list[Mix]:
    """The editor's mix of kinds, for each stored day since there has been an editor."""
    past = Past(history, words_of(lexicon_with("nyt-guesses", history.used)))
    start = int(np.searchsorted(past.days, EDITOR_BEGAN))
    shares = shares_over(past.kinds[start:], settings.daily)[1:].tolist()
    rows = zip(history.days[start:], past.kinds[start:].tolist(), shares, strict=True)
    return [Mix(day, KINDS[kind], dict(zip(KINDS, mix, strict=True))) for day, kind, mix in rows]
