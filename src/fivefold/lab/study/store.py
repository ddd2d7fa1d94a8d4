"""A study on disk. It is written whole after every fold, so a kill loses only the folds in hand."""

import re
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from fivefold.errors import InputError
from fivefold.formats.documents import Format
from fivefold.host.files import data_folder, read_bytes, write_atomically
from fivefold.lab.plan import span_from
from fivefold.lab.study.design import Design
from fivefold.lab.study.trial import Trial
from fivefold.models.history import Span
from fivefold.notes import quoted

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
        fields = {"design": self.design.to_dict(), **self.span.to_dict(), "identity": self.identity}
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
