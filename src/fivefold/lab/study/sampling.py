"""Optuna's samplers, as a source of configs that have not been tried.

A sampler's state is not stored. A resumed study asks for and reports on its earlier trials again, in the same
order, which brings the sampler to where it was.
"""

import math
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import optuna
from optuna import distributions, samplers

from fivefold.errors import InputError
from fivefold.lab.parameters import Parameter
from fivefold.lab.study.design import Design, Values

RANDOM_START = 8  # Trials before TPE trusts its model, and in one generation of CMA-ES.
MAX_GRID = 200_000
# A space is taken to be used up after this many configs in a row that were tried before.
PATIENCE = 200


class Sampler:
    def __init__(self, design: Design) -> None:
        self._knobs = design.knobs
        self._space = {knob.name: _distribution(knob) for knob in design.knobs}
        self._opening = design.opening_trials()
        self._grid = design.sampler == "grid"
        self._proposed: list[Values] = []
        self._tickets: dict[int, optuna.Trial] = {}
        with _quiet():
            self._study = optuna.create_study(sampler=_sampler(design))

    def propose(self) -> Values | None:
        """The next config, or None when there is no new one."""
        for values in self._opening:
            if values not in self._proposed:
                self._proposed.append(values)
                return values
        with _quiet():
            for _ in range(PATIENCE):
                ticket = self._study.ask(self._space)
                values = {knob.name: knob.tidy(ticket.params[knob.name]) for knob in self._knobs}
                if values not in self._proposed:
                    self._tickets[len(self._proposed)] = ticket
                    self._proposed.append(values)
                    return values
        return None

    def report(self, number: int, value: float) -> None:
        """How the config proposed as `number` did. Less is better."""
        if self._grid:  # It learns nothing, and finds its place by counting Optuna's trials.
            return
        with _quiet():
            if number in self._tickets:
                self._study.tell(self._tickets.pop(number), value)
            else:
                known = optuna.create_trial(params=self._proposed[number], distributions=self._space, value=value)
                self._study.add_trial(known)


def _distribution(knob: Parameter) -> distributions.BaseDistribution:
    if knob.choices:
        return distributions.CategoricalDistribution(knob.choices)
    kind = distributions.IntDistribution if knob.kind is int else distributions.FloatDistribution
    return kind(knob.kind(knob.spec.low), knob.kind(knob.spec.high), log=knob.spec.log)


def _sampler(design: Design) -> samplers.BaseSampler:
    seed = design.seed % 2**32
    match design.sampler:
        case "grid":
            return samplers.GridSampler(_grid(design.knobs), seed=seed)
        case "qmc":
            fallback = samplers.RandomSampler(seed)
            return samplers.QMCSampler(scramble=True, seed=seed, independent_sampler=fallback)
        case "tpe":
            return samplers.TPESampler(seed=seed, n_startup_trials=RANDOM_START)
        case "cmaes":
            return samplers.CmaEsSampler(seed=seed, popsize=RANDOM_START)
    return samplers.RandomSampler(seed)


def _grid(knobs: list[Parameter]) -> dict[str, list[Any]]:
    """The middles of equal parts of each range: nine parts for one knob, five for two, and three for more."""
    parts = {1: 9, 2: 5}.get(len(knobs), 3)
    grid = {
        knob.name: list(dict.fromkeys(knob.choices or (knob.at((part + 0.5) / parts) for part in range(parts))))
        for knob in knobs
    }
    if (size := math.prod(map(len, grid.values()))) > MAX_GRID:
        raise InputError(f"The grid has {size:,} points; the limit is {MAX_GRID:,}. Choose knobs with --parameter.")
    return grid


@contextmanager
def _quiet() -> Iterator[None]:
    verbosity = optuna.logging.get_verbosity()
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        optuna.logging.set_verbosity(verbosity)
