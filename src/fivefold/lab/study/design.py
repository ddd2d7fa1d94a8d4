"""What a study searches, and how. It is fixed when the study is made."""

import difflib
from collections.abc import Iterator
from dataclasses import asdict, dataclass, fields
from functools import cached_property
from typing import Any

from fivefold.errors import InputError
from fivefold.games.game import Rules
from fivefold.lab.parameters import Parameter, parameters_of
from fivefold.lab.profile import Profile
from fivefold.notes import quoted
from fivefold.rules.clues import Mode
from fivefold.settings import Settings

SAMPLERS = ("grid", "qmc", "random", "tpe", "cmaes")
# Settings that a model reads from another model's table.
BORROWED = {"survival": ("cooldown.original_weight", "cooldown.other_weight", "cooldown.tail_share")}

Values = dict[str, Any]


@dataclass(frozen=True)
class Design:
    base: Settings
    stage: str = "prior"
    sampler: str = "tpe"
    seed: int = 0
    sweep: bool = False
    score: str = ""  # log-loss or guesses; the stage's own if empty.
    mode: Mode = "normal"
    only: tuple[str, ...] = ()  # The settings to tune; all the stage's if empty.

    @property
    def scored_by(self) -> str:
        """A prior is judged by log loss, which is far less noisy than guesses and needs no game."""
        return self.score or ("log-loss" if self.stage == "prior" else "guesses")

    @property
    def plays(self) -> bool:
        return self.scored_by == "guesses"

    @cached_property
    def knobs(self) -> list[Parameter]:
        model = self.base.model
        knobs = [
            one
            for one in parameters_of(self.base)
            if one.spec.tunable and one.spec.stage == self.stage
            if self.stage != "prior" or one.name.startswith(f"{model}.") or one.name in BORROWED.get(model, ())
        ]
        names = [knob.name for knob in knobs]
        if not knobs:
            whose = f" of the model {model}" if self.stage == "prior" else ""
            raise InputError(f"The {self.stage} stage{whose} has no setting that tuning may touch.")
        for name in self.only:
            if name not in names:
                close = difflib.get_close_matches(name[:60], names, n=1)
                hint = f"Did you mean {close[0]}?" if close else f"It may tune {', '.join(names)}."
                raise InputError(f"This study cannot tune {quoted(name)}. {hint}")
        return [knob for knob in knobs if knob.name in (self.only or names)]

    def check(self) -> None:
        if self.sampler not in SAMPLERS:
            raise InputError(f"There is no sampler {quoted(self.sampler)}. They are {', '.join(SAMPLERS)}.")
        if self.knobs and self.stage != "prior" and not self.plays:
            raise InputError(f"The {self.stage} stage does not change the log loss. Score it by guesses.")

    def profile(self, values: Values, name: str = "") -> Profile:
        return Profile(name, self.base.overlaid(values), Rules(mode=self.mode), play=self.plays)

    def opening_trials(self) -> Iterator[Values]:
        """The base config and, for a sweep, each knob alone halfway to either end of its range."""
        base = {knob.name: knob.value for knob in self.knobs}
        yield base
        for knob in self.knobs if self.sweep else ():
            values = knob.choices or [knob.at((knob.share(knob.value) + end) / 2) for end in (0, 1)]
            yield from (base | {knob.name: value} for value in values)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> "Design":
        plain = {one.name: stored[one.name] for one in fields(cls)}
        plain.update(base=Settings().overlaid(stored["base"]), only=tuple(stored["only"]))
        return cls(**plain)
