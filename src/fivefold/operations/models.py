"""What a model believes, and why."""

from dataclasses import dataclass, field
from typing import Annotated, Any

from fivefold.models.catalog import MODEL_NAMES, stored_inputs
from fivefold.models.explaining import Explanation, Mix, explain_weight, mix_over_time, standing
from fivefold.models.history import load_history
from fivefold.models.model import Model
from fivefold.operations.declaring import operation
from fivefold.operations.fields import Flag
from fivefold.operations.groups import ModelChoice
from fivefold.results import INLINE, Noted
from fivefold.settings import Settings, walk


@dataclass(frozen=True)
class Setting:
    name: str
    value: Any
    default: Any
    help: str


@dataclass(frozen=True)
class ModelReport(Noted):
    model: Model
    settings: tuple[Setting, ...]
    mix: tuple[Mix, ...]


@operation(route="model")
def describe_model(choice: ModelChoice) -> ModelReport:
    """A model, the settings in force, and the editor's mix of kinds of answer on each stored day before its own."""
    model, defaults = choice.load(), {name: value for name, _, value, _ in walk(Settings())}
    settings = (Setting(name, value, defaults[name], spec.help) for name, _, value, spec in walk(choice.settings))
    mix = mix_over_time(load_history().before(choice.day), choice.settings)
    return ModelReport(model, tuple(settings), tuple(mix), notes=model.notes)


@dataclass(frozen=True)
class Weight(Noted):
    explanation: Explanation = field(metadata=INLINE)
    model: Model


@operation()
def weight(word: Annotated[str, Flag("The word to explain.", most=40)], *, choice: ModelChoice) -> Weight:
    """Why a word has its weight. The factors of the reasons multiply to its probability."""
    model = choice.load()
    if choice.has_own_lists or model.name not in MODEL_NAMES:
        return Weight(standing(model, word), model, notes=model.notes)
    inputs = stored_inputs(model.name, choice.day, choice.settings)
    return Weight(explain_weight(model.name, inputs, word), model, notes=model.notes)


@dataclass(frozen=True)
class WeightedWord:
    word: str
    weight: int
    probability: float
    offensive: bool


@dataclass(frozen=True)
class Weights(Noted):
    words: tuple[WeightedWord, ...]
    model: Model


@operation(route=None)
def weights(choice: ModelChoice) -> Weights:
    """The likeliest answers of a date's model."""
    model = choice.load()
    total = sum(model.weights)
    words = (
        WeightedWord(word, weight, weight / total, word in model.offensive)
        for word, weight in zip(model.answers, model.weights, strict=True)
    )
    return Weights(tuple(words), model, notes=model.notes)
