"""What fivefold offers, what a model believes, and why."""

from dataclasses import dataclass
from typing import cast

from fivefold.models.catalog import stored_inputs
from fivefold.models.explaining import Explanation, explain_weight, mix_over_time, standing
from fivefold.models.history import load_history
from fivefold.models.model import Model
from fivefold.notes import note_fields
from fivefold.service import shapes
from fivefold.service.requests import Job, ModelFields, Request, option
from fivefold.settings import Settings, walk


@dataclass(frozen=True, kw_only=True)
class ModelRequest(ModelFields, Request[shapes.Model]):
    """A model, the settings in force, and the editor's mix of kinds of answer on each stored day before its own."""

    def answer(self, job: Job) -> shapes.Model:
        model, defaults = self.load_model(), {name: value for name, _, value, _ in walk(Settings())}
        settings = [
            {"name": name, "value": value, "default": defaults[name], "help": spec.help}
            for name, _, value, spec in walk(self.settings)
        ]
        mix = [day.to_dict() for day in mix_over_time(load_history().before(self.day), self.settings)]
        return cast(
            shapes.Model, {"model": model.to_dict(), "settings": settings, "mix": mix, **note_fields(model.notes)}
        )


@dataclass(frozen=True)
class Weighed:
    model: Model
    explanation: Explanation

    def to_dict(self) -> shapes.Weight:
        about = {"model": self.model.to_dict(), **note_fields(self.model.notes)}
        return cast(shapes.Weight, self.explanation.to_dict() | about)


@dataclass(frozen=True, kw_only=True)
class WeightRequest(ModelFields, Request[Weighed]):
    """Why a word has its weight. The factors of the reasons multiply to its probability."""

    word: str = option("", "The word to explain.", most=40, only="route")

    def answer(self, job: Job) -> Weighed:
        model = self.load_model()
        if self.guess_list or self.answer_list:
            return Weighed(model, standing(model, self.word))
        return Weighed(model, explain_weight(model.name, stored_inputs(model.name, self.day, self.settings), self.word))
