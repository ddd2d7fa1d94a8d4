"""The NYT's past answers: how many are stored, and getting more. No reply lists them."""

from dataclasses import dataclass
from typing import ClassVar, cast

from fivefold.formats.past_answers import MAX_BYTES
from fivefold.formats.text import File
from fivefold.models.history import History, Update, load_history
from fivefold.models.importing import import_history, remove_from_history
from fivefold.rules.calendar import parse_day, today
from fivefold.service import shapes
from fivefold.service.requests import Job, Request, option


@dataclass(frozen=True)
class Stored:
    history: History

    def to_dict(self) -> shapes.History:
        return cast(shapes.History, self.history.status(today()))


@dataclass(frozen=True)
class Updated:
    update: Update

    def to_dict(self) -> shapes.Update:
        return cast(shapes.Update, self.update.history.status(today()) | self.update.to_dict())


@dataclass(frozen=True, kw_only=True)
class HistoryRequest(Request[Stored]):
    """The stored range and its gaps."""

    def answer(self, job: Job) -> Stored:
        return Stored(load_history())


@dataclass(frozen=True, kw_only=True)
class SyncRequest(Request[Updated]):
    """Fetch past answers from the NYT, up to yesterday."""

    # A page may not make the server fetch an address of its choice.
    source: str | None = option(None, "Read this file of past answers in place of the NYT.", "URL", only="cli")
    replace: bool = option(False, "Let --source win where it contradicts a stored day.", only="cli")
    again: tuple[str, ...] = option((), "Fetch this stored day again; repeatable.", "YYYY-MM-DD", flag="--day", most=31)

    def answer(self, job: Job) -> Updated:
        from fivefold.host.sync import sync_history

        again = list(map(parse_day, self.again))
        return Updated(sync_history(job.progress, job.cancel, source=self.source, again=again, overrule=self.replace))


@dataclass(frozen=True, kw_only=True)
class ImportRequest(Request[Updated]):
    """Add past answers from a file, with or without dates."""

    most_bytes: ClassVar[int] = MAX_BYTES * 4 // 3 + 2**16
    file: File = option(..., "CSV, JSON or text; - for standard input.", flag="")
    replace: bool = option(False, "Let the file win where it contradicts a stored day.")
    as_of: str | None = option(None, "The morning on which a list without dates was true.", "YYYY-MM-DD", most=40)

    def answer(self, job: Job) -> Updated:
        day = parse_day(self.as_of) if self.as_of else None
        return Updated(
            import_history(self.file, replace=self.replace, as_of=day, progress=job.progress, cancel=job.cancel)
        )


@dataclass(frozen=True, kw_only=True)
class ForgetRequest(Request[Stored]):
    """Remove days from the history. A sync fetches them again."""

    days: tuple[str, ...] = option(..., "Days as YYYY-MM-DD, or words.", "DAY...", flag="", most=1000)

    def answer(self, job: Job) -> Stored:
        return Stored(remove_from_history(self.days)[1])
