"""Which days are for development and which are sealed, and the record of each time that the seal was broken."""

import datetime as dt
import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from fivefold.errors import RefusedError
from fivefold.formats.documents import Format
from fivefold.models.history import ONE_DAY, History, Span
from fivefold.results import INLINE, UNREPORTED, reported, to_json
from fivefold.rules.calendar import FIRST_DAY, parse_day, today
from fivefold.runtime import current

FORMAT = Format("plan", 1)
FOLDS, FOLD_DAYS = 12, 30

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Opening:
    """One use of `--open-sealed`."""

    on: dt.date
    days: Span = field(metadata=INLINE)
    frozen: Mapping[str, Any]  # The settings and identities of what was run.


@dataclass(frozen=True)
class Plan:
    last_day: dt.date = field(metadata=UNREPORTED)  # Of the history, when the plan was pinned.
    openings: tuple[Opening, ...] = ()

    @reported
    def sealed(self) -> Span:
        return Span(max(FIRST_DAY, self.last_day - ONE_DAY * (FOLD_DAYS - 1)), self.last_day)

    @reported
    def folds(self) -> list[Span]:
        """Oldest first. There are fewer than twelve only where they would begin before the first puzzle."""
        firsts = (self.sealed.first - ONE_DAY * FOLD_DAYS * back for back in range(FOLDS, 0, -1))
        return [Span(first, first + ONE_DAY * (FOLD_DAYS - 1)) for first in firsts if first >= FIRST_DAY]

    @property
    def development(self) -> Span:
        if not self.folds:
            raise RefusedError(
                f"The plan has no fold before its sealed days, {self.sealed}. "
                "Store more history, then run `fivefold lab plan --renew`."
            )
        return Span(self.folds[0].first, self.folds[-1].last)

    @property
    def spent_on(self) -> dt.date | None:
        """When any of the sealed days was first looked at. Renewing does not make such a day fresh."""
        sealed = self.sealed
        seen = (one.on for one in self.openings if one.days.first <= sealed.last and one.days.last >= sealed.first)
        return min(seen, default=None)

    @reported
    def spent(self) -> bool:
        return self.spent_on is not None


def span_from(fields: Mapping[str, Any]) -> Span:
    return Span(parse_day(fields["from"]), parse_day(fields["to"]))


STORED = "lab/plan.json"


def pinned_plan(history: History) -> Plan:
    """The stored plan. The first call pins one that ends on the history's last day."""
    return _read() or _change(lambda plan: plan or Plan(_last_day(history)))


def renew_plan(history: History) -> Plan:
    last_day = _last_day(history)

    def renewed(plan: Plan | None) -> Plan:
        if plan and last_day <= plan.last_day:
            log.info("The history has no day after %s, so the plan stays as it is.", plan.last_day)
            return plan
        return Plan(last_day, plan.openings if plan else ())

    return _change(renewed)


def record_opening(plan: Plan, days: Span, frozen: Mapping[str, Any]) -> None:
    opening = Opening(today(), Span(max(days.first, plan.sealed.first), days.last), frozen)
    _change(lambda stored: replace(stored or plan, openings=(*(stored or plan).openings, opening)))


def _last_day(history: History) -> dt.date:
    if history.last_day is None:
        raise RefusedError(
            "The lab needs dated past answers. Run `fivefold history sync` or `fivefold history import FILE`."
        )
    return history.last_day


def _read() -> Plan | None:
    def build(fields: dict[str, Any]) -> Plan:
        openings = (Opening(parse_day(one["on"]), span_from(one), dict(one["frozen"])) for one in fields["openings"])
        return Plan(parse_day(fields["last_day"]), tuple(openings))

    return FORMAT.load(STORED, build)


def _change(change: Callable[[Plan | None], Plan]) -> Plan:
    with current().locked(STORED):
        plan = change(old := _read())
        if plan != old:
            openings = to_json(plan.openings)
            FORMAT.save(STORED, {"last_day": plan.last_day.isoformat(), "openings": openings})
    return plan
