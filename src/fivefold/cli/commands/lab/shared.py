"""The options that the lab's commands share."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from fivefold.cli.options import Config, Hard, Json, Openers, Scheduler, Strict, Workers, mode_of
from fivefold.cli.terminal import console, print_json, progress_bar, table
from fivefold.games.game import Rules
from fivefold.host.files import check_writable, read_optional, write_atomically
from fivefold.host.processes import executor_at
from fivefold.lab.evidence import Evidence, Profile, admit
from fivefold.lab.reporting.tables import Table, tables_of
from fivefold.lab.runner import Findings, Runner, result_of, without_details
from fivefold.models.catalog import MODEL_NAMES, prior_named
from fivefold.notes import printable
from fivefold.operations.fields import split_words
from fivefold.operations.groups import STRATEGIES_HELP
from fivefold.rules.calendar import parse_day
from fivefold.rules.objective import Objective
from fivefold.rules.words import normalise
from fivefold.settings import load_settings

ModelName = Annotated[str | None, Option(metavar="NAME", help=f"One of {', '.join(MODEL_NAMES)}.")]
AllowGaps = Annotated[bool, Option("--allow-gaps", help="Go on although the history lacks some days.")]


@dataclass(frozen=True)
class DayOptions:
    first: Annotated[
        str | None, Option("--from", metavar="YYYY-MM-DD", help="The first day. Default: that of the first fold.")
    ] = None
    last: Annotated[
        str | None, Option("--to", metavar="YYYY-MM-DD", help="The last day. Default: that of the last fold.")
    ] = None
    allow_gaps: AllowGaps = False
    open_sealed: Annotated[
        bool, Option("--open-sealed", help="Allow the sealed days. This records the settings and spends the days.")
    ] = False

    def admit(self, profiles: Sequence[Profile]) -> Evidence:
        first, last = (None if text is None else parse_day(text) for text in (self.first, self.last))
        return admit(first, last, profiles, open_sealed=self.open_sealed, allow_gaps=self.allow_gaps)


@dataclass(frozen=True)
class ProfileOptions:
    model: ModelName = None
    config: Config = None
    hard: Hard = False
    strict: Strict = False

    def profile(self) -> Profile:
        profile = Profile("", load_settings(read_optional(self.config)), Rules(mode=mode_of(self.hard, self.strict)))
        if self.model is None:
            return profile
        prior_named(self.model)
        return profile.changed({"model": self.model.lower()})


@dataclass(frozen=True)
class StrategyOptions:
    strategy: Annotated[str, Option(metavar="NAME", help=STRATEGIES_HELP)] = "optimal"
    objective: Annotated[str, Option(metavar="NAME", help="mean, or within:N.")] = "mean"
    opener: Openers = None

    def applied(self, profile: Profile) -> Profile:
        openers = split_words(normalise(" ".join(self.opener or ())))
        objective = Objective.parse(self.objective)
        return replace(profile, strategy=self.strategy.lower(), objective=objective, openers=openers)


@dataclass(frozen=True)
class RunOptions:
    workers: Workers = None
    scheduler: Scheduler = None
    output: Annotated[Path | None, Option(metavar="FILE", help="Write the result, as JSON.")] = None
    summary: Annotated[
        Path | None, Option(metavar="FILE", help="Write its aggregates only, with no answers, as JSON.")
    ] = None
    json: Json = False

    def __post_init__(self) -> None:
        check_writable(self.output, self.summary)

    @contextmanager
    def runner(self) -> Iterator[Runner]:
        with executor_at(self.scheduler) as executor, progress_bar() as progress:
            yield Runner(self.workers, executor, progress)

    def experiment(
        self,
        kind: str,
        days: DayOptions,
        profiles: Sequence[Profile],
        measure: Callable[[Evidence, Runner], dict[str, Any]],
    ) -> None:
        """The cluster is reached first, so that a wrong address does not spend the sealed days."""

        with self.runner() as runner:
            evidence = days.admit(profiles)
            figures = measure(evidence, runner)
        self.publish(result_of(kind, evidence, profiles, figures), evidence)

    def publish(self, result: Findings, evidence: Evidence, files: dict[Path | None, str] | None = None) -> None:
        """Show the result and write its files. It is shown even if they cannot be written."""

        texts = {
            self.output: json.dumps(result) + "\n",
            self.summary: json.dumps(without_details(result), indent=1) + "\n",
            **(files or {}),
        }
        try:
            if any(texts):
                evidence.check_unchanged()
            for path, text in texts.items():
                if path:
                    write_atomically(path, text)
        finally:
            if self.json:
                print_json(result)
            else:
                show_tables(tables_of([result]))


def show_tables(tables: Sequence[Table]) -> None:
    out = console()
    for index, one in enumerate(tables):
        if index:
            out.print()
        out.print(printable(one.title), style="bold")
        if one.rows:
            out.print(table([printable(heading) for heading in one.headings], one.rows, words=one.words))
        if one.remark:
            out.print(printable(one.remark))
