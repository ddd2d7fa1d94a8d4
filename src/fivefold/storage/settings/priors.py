"""Settings of the dated models."""

from dataclasses import dataclass, field
from typing import Literal

from fivefold.errors import InputError
from fivefold.storage.settings.schema import Spec, setting
from fivefold.storage.text import quoted

MAX_MULTIPLIER = 1e6
# The names of `models.catalog.PRIORS`, which this layer and `--help` may not import. A test compares them.
ModelName = Literal[
    "daily", "cooldown", "survival", "frequency", "original", "nyt2022", "wordlebot", "quordle", "formal-v1"
]


def check_multiplier(word: str, factor: float) -> None:
    if isinstance(factor, bool) or not 0 <= factor <= MAX_MULTIPLIER:
        raise InputError(f"The multiplier of {quoted(word)} is {factor}; it must be from 0 to {MAX_MULTIPLIER:,.0f}.")


def _tuned(default: float, help: str, low: float, high: float, *, log: bool = False) -> float:
    return setting(default, help, "prior", low, high, tunable=True, log=log)


@dataclass(frozen=True)
class CooldownSettings:
    original_weight: float = _tuned(0.75, "Base weight of the original answers and your additions", 0.001, 10, log=True)
    other_weight: float = _tuned(0.5, "Base weight of other past answers", 0.0, 10)
    days: int = setting(365, "Days after a use for which a word stays at the floor", "prior", 0, 5000, tunable=True)
    floor: float = _tuned(0.01, "Recency of a word that was just used", 0.0, 1)
    midpoint_days: float = _tuned(1680.0, "Days after a use at which recency has half recovered", 0.0, 10_000)
    steepness: float = _tuned(0.03054, "How quickly recency recovers, a day", 0.0001, 1, log=True)
    tail_share: float = _tuned(0.066, "The probability that all other accepted words share", 0.0, 0.9)


@dataclass(frozen=True)
class SurvivalSettings:
    """Base weights and the tail are `cooldown`'s."""

    band_days: int = setting(365, "The width of an age band with one hazard", "prior", 30, 3650, tunable=True, log=True)
    smoothing: float = _tuned(1.0, "Imagined reuses that draw each band to the overall hazard", 0.05, 100, log=True)


def _feature(help: str) -> bool:
    return setting(True, f"Whether daily uses {help}", "prior")


@dataclass(frozen=True)
class DailyFeatures:
    frequency: bool = _feature("word frequency")
    forms: bool = _feature("plurals, past tenses and other endings")
    repeated_letters: bool = _feature("repeated letters")
    letters: bool = _feature("which letters a word has")
    grammar: bool = _feature("inflection and part of speech")
    names: bool = _feature("likeness to a proper name")
    topics: bool = _feature("nearness to delicate subjects")
    meaning: bool = _feature("word embeddings")
    lists: bool = _feature("likeness to the words of the answer lists")
    recent: bool = _feature("likeness to the last few answers")
    rest: bool = _feature("the time since a word's last use")
    first_use: bool = _feature("how early a word's first use was")
    mood: bool = _feature("spells of commoner or rarer words")
    rhythm: bool = _feature("the spacing of each kind of word")


@dataclass(frozen=True)
class DailySettings:
    half_life_days: float = _tuned(1500.0, "How slowly the taste in words is forgotten", 30, 20_000, log=True)
    shrinkage: float = _tuned(1.0, "How firmly coefficients are held to their priors", 0.05, 100, log=True)
    floor: float = _tuned(0.02, "The part of each kind's share that its words get equally", 0.0, 1)
    share_half_life_days: float = _tuned(10.0, "The quickest forgetting of the mix of kinds", 2, 2000, log=True)
    share_rates: int = setting(4, "Rates of forgetting, each half as quick as the last", "prior", 1, 8, tunable=True)
    share_memory_days: float = _tuned(30.0, "How slowly each rate's record is forgotten", 5, 2000, log=True)
    share_prior_days: float = _tuned(4.0, "Imagined days that steady the mix of kinds", 0.5, 200, log=True)
    refit_days: int = setting(7, "Days between fits of the coefficients", "prior", 1, 365)
    shipped: bool = setting(True, "Whether the shipped fit stands in for missing history, after its days", "prior")
    features: DailyFeatures = field(default_factory=DailyFeatures)


@dataclass(frozen=True)
class PriorSettings:
    """The model to use, a TOML table for each dated model, and one of words."""

    model: ModelName = setting("daily", "Wordle's model where none is named", "prior")  # noqa: RUF009
    daily: DailySettings = field(default_factory=DailySettings)
    cooldown: CooldownSettings = field(default_factory=CooldownSettings)
    survival: SurvivalSettings = field(default_factory=SurvivalSettings)
    multipliers: dict[str, float] = field(
        default_factory=dict, hash=False, metadata={"spec": Spec("A factor on the weight of each word named", "prior")}
    )
