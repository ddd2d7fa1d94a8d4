"""What a study searches, its trials, and the file that keeps them.

The file is written whole after every fold, so a kill loses only the folds in hand."""

import difflib
import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from fivefold.errors import InputError
from fivefold.formats.documents import Format
from fivefold.games.game import Rules
from fivefold.host.files import data_folder, read_bytes, write_atomically
from fivefold.lab.backtest import Safety
from fivefold.lab.evidence import Profile
from fivefold.lab.parameters import Parameter, parameters_of
from fivefold.lab.plan import span_from
from fivefold.models.history import Span
from fivefold.notes import quoted
from fivefold.results import to_json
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

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> "Design":
        plain = {one.name: stored[one.name] for one in fields(cls)}
        plain.update(base=Settings().overlaid(stored["base"]), only=tuple(stored["only"]))
        return cls(**plain)


STATES = ("running", "complete", "pruned", "infeasible", "over-budget", "failed")


class FoldScore(NamedTuple):
    total: float  # Guesses or nats, over
    days: int  # this many days.
    seconds: float
    safety: Safety


@dataclass
class Trial:
    number: int
    parameters: Values
    state: str = "running"
    reason: str = ""  # Why it did not complete.
    folds: dict[int, FoldScore] = field(default_factory=dict)
    rungs: int = 0  # How many it has been ranked on.
    latency_ms: float | None = None
    memory_mb: float | None = None

    def score(self, folds: Iterable[int] | None = None) -> float:
        """On these folds, or on all that it has played. Less is better."""
        scores = [self.folds[fold] for fold in sorted(self.folds if folds is None else folds)]
        return sum(score.total for score in scores) / max(1, sum(score.days for score in scores))

    def safety(self, folds: Iterable[int]) -> Safety:
        return Safety._make(map(sum, zip(*(self.folds[fold].safety for fold in sorted(folds)), strict=True)))

    def gain(self, base: "Trial") -> float:
        """Its score less the base's on the same folds, which makes trials of every rung comparable."""
        return self.score() - base.score(self.folds)

    def stop(self, state: str, reason: str) -> None:
        self.state, self.reason = state, reason

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"folds": {str(fold): score for fold, score in sorted(self.folds.items())}}

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> "Trial":
        if stored["state"] not in STATES:
            raise ValueError(f"a trial has the state {stored['state']!r}")
        folds = {
            int(fold): FoldScore(float(total), int(days), float(seconds), Safety(*safety))
            for fold, (total, days, seconds, safety) in stored["folds"].items()
        }
        return replace(cls(**stored), folds=folds, parameters=dict(stored["parameters"]), rungs=int(stored["rungs"]))


FORMAT = Format("study", 1)


@dataclass(frozen=True)
class Limits:
    """Unlike the design, these may change from one run of a study to the next."""

    trials: int = 20
    seconds: float = 600  # For each trial.
    megabytes: int = 4096  # For the process that runs it.
    latency_ms: float | None = None  # For the trial that is put forward.


@dataclass
class Study:
    name: str
    design: Design
    span: Span
    identity: dict[str, str]
    limits: Limits = field(default_factory=Limits)
    trials: list[Trial] = field(default_factory=list)

    def save(self) -> None:
        fields = {"design": asdict(self.design), **to_json(self.span), "identity": self.identity}
        trials = [trial.to_dict() for trial in self.trials]
        write_atomically(study_path(self.name), FORMAT.text(fields | {"limits": asdict(self.limits), "trials": trials}))


def study_path(name: str) -> Path:
    if not re.fullmatch(r"\w[\w.-]{0,59}", name):
        raise InputError(f"{quoted(name)} cannot name a study. Use up to 60 letters, digits, dots and dashes.")
    return data_folder() / "lab" / "studies" / name / "study.json"


def load_study(name: str) -> Study | None:
    def build(fields: dict[str, Any]) -> Study:
        trials = [Trial.from_dict(trial) for trial in fields["trials"]]
        if [trial.number for trial in trials] != list(range(len(trials))):
            raise ValueError("its trials are not numbered in order")
        design, limits = Design.from_dict(fields["design"]), Limits(**fields["limits"])
        return Study(name, design, span_from(fields), dict(fields["identity"]), limits, trials)

    path = study_path(name)
    return FORMAT.parse(read_bytes(path), path, build) if path.exists() else None
