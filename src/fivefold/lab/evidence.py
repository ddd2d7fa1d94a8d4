"""The days that an experiment may use, and the way of playing that it tries.

Every lab command gets its days here, past the guard of the sealed ones."""

import datetime as dt
import hashlib
import logging
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from fivefold.errors import InputError, RefusedError
from fivefold.formats.documents import code_identity, digest
from fivefold.games.game import Player, Position, Rules
from fivefold.lab.plan import FOLD_DAYS, FOLDS, Plan, pinned_plan, record_opening
from fivefold.models.catalog import make_model
from fivefold.models.history import ONE_DAY, History, Span, load_history
from fivefold.models.lexicon import DATA
from fivefold.models.user_words import UserWords, load_user_words
from fivefold.notes import Note
from fivefold.rules.calendar import FIRST_DAY, today
from fivefold.rules.objective import Objective
from fivefold.settings import Settings, walk


@dataclass(frozen=True)
class Profile:
    """The model is `settings.model`. A profile that does not `play` is judged by its forecasts alone."""

    name: str = ""
    settings: Settings = field(default_factory=Settings)
    rules: Rules = field(default_factory=Rules)
    strategy: str = "optimal"
    objective: Objective = field(default_factory=Objective)
    openers: tuple[str, ...] = ()
    play: bool = True

    @property
    def player(self) -> Player:
        """As `solve --no-book` makes it. It has one thread, because the days are what is shared out."""
        return Player(self.strategy, self.objective, self.openers, settings=self.settings, workers=1, use_books=False)

    @property
    def label(self) -> str:
        """The name, or else whatever sets the profile apart."""
        parts = [self.settings.model, self.rules.mode, self.strategy, str(self.objective), " ".join(self.openers)]
        return self.name or ", ".join(part for part in parts if part not in ("", "normal", "optimal", "mean"))

    def changed(self, changes: Mapping[str, Any]) -> "Profile":
        return replace(self, settings=self.settings.overlaid(changes))

    def frozen(self) -> dict[str, Any]:
        """All that a result depends on, with every setting spelt out."""
        return {
            "mode": self.rules.mode,
            "max_guesses": self.rules.limit,
            "strategy": self.strategy,
            "objective": str(self.objective),
            "openers": list(self.openers),
            "play": self.play,
            "settings": asdict(self.settings),
        }

    def to_dict(self) -> dict[str, Any]:
        """With only the settings that differ from the defaults."""
        defaults = {name: value for name, _, value, _ in walk(Settings(model=self.settings.model))}
        changes = {name: value for name, _, value, _ in walk(self.settings) if value != defaults[name]}
        return {"name": self.label, "model": self.settings.model, **self.frozen(), "settings": changes}


# The folders whose code can change a figure.
CODE = ("engine", "games", "lab", "models", "rules", "settings.py")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Evidence:
    """All that a worker needs. It holds no answer from after `span`."""

    span: Span
    history: History
    words: UserWords
    sources: Mapping[str, str]  # The SHA-256 of the lists, the history and the code.
    sealed: bool = False

    @property
    def days(self) -> list[dt.date]:
        """Those of the span that have an answer."""
        return [day for day in self.history.days if day >= self.span.first]

    def start(self, profile: Profile, day: dt.date) -> Position:
        """The empty board, with the model as it was that morning."""
        settings = profile.settings
        return Position(make_model(settings.model, day, self.history, self.words.before(day), settings), profile.rules)

    def identity(self, *profiles: Profile) -> dict[str, str]:
        return {"settings": digest([profile.frozen() for profile in profiles]), **self.sources}

    def check_unchanged(self) -> None:
        """Refuse to publish what was measured on lists, history or code that have changed since."""
        now = _sources(load_history().before(self.span.last + ONE_DAY), load_user_words().before(self.span.last))
        if changed := differences(self.sources, now):
            raise RefusedError(f"The {changed} changed during the run, so its result was not written. Run it again.")


def admit(
    first: dt.date | None = None,
    last: dt.date | None = None,
    profiles: Sequence[Profile] = (),
    *,
    open_sealed: bool = False,
    allow_gaps: bool = False,
) -> Evidence:
    """The user's history from `first` to `last`, which default to the ends of the development folds.

    Sealed days need `open_sealed`. The `profiles` are then recorded in the plan before anything is played.
    """
    history = load_history()
    plan = pinned_plan(history)
    span = _span(plan, first, last)
    sealed = span.last >= plan.sealed.first
    if sealed and not open_sealed:
        raise RefusedError(
            f"The days from {plan.sealed.first} on are sealed, to keep one honest test. End on "
            f"{plan.sealed.first - ONE_DAY} or earlier, or give --open-sealed, which spends them."
        )
    evidence = _checked(history, span, profiles, allow_gaps)
    if sealed:
        frozen = {"profiles": [one.frozen() for one in profiles], "identity": evidence.identity(*profiles)}
        record_opening(plan, span, frozen)
        if plan.spent_on:
            log.warning("The sealed days were first opened on %s, so they are no longer a fresh test.", plan.spent_on)
        else:
            log.warning("The settings are recorded in the plan, and the sealed days are spent.")
    return replace(evidence, sealed=sealed)


def real_days(first: dt.date | None, last: dt.date | None, profiles: Sequence[Profile], allow_gaps: bool) -> Evidence:
    """Any days, for a player's own questions. The lab's plan is neither read nor pinned.

    `last` defaults to the last stored day, and `first` to as many days before it as the folds have.
    """
    history = load_history()
    if not history.days:
        raise RefusedError(Note("no_history.lab"))
    last = last or history.days[-1]
    first = first or min(last, max(history.days[0], last - ONE_DAY * (FOLDS * FOLD_DAYS - 1)))
    return _checked(history, Span(first, last), profiles, allow_gaps)


def _checked(history: History, span: Span, profiles: Sequence[Profile], allow_gaps: bool) -> Evidence:
    known, words = history.before(span.last + ONE_DAY), load_user_words().before(span.last)
    evidence = Evidence(_in_order(span), known, words, _sources(known, words))
    _check_gaps(evidence, allow_gaps)
    for profile in profiles:
        _check_playable(evidence, profile)
    return evidence


def code_on_disk() -> str:
    return code_identity.__wrapped__(*CODE)


def differences(old: Mapping[str, str], new: Mapping[str, str]) -> str:
    """The names of the identities that differ, as a phrase."""
    return " and ".join(name for name in new if old.get(name) != new[name])


def _span(plan: Plan, first: dt.date | None, last: dt.date | None) -> Span:
    if last is None:
        last = plan.sealed.last if first and plan.sealed.first <= first else plan.sealed.first - ONE_DAY
    return _in_order(Span(first or plan.development.first, last))


def _in_order(span: Span) -> Span:
    if span.first > span.last:
        raise InputError(f"The first day, {span.first}, is after the last, {span.last}. Check --from and --to.")
    return span


def _check_gaps(evidence: Evidence, allowed: bool) -> None:
    span, history = evidence.span, evidence.history
    if not evidence.days:
        raise RefusedError(f"The history has no answer for {span}. Run `fivefold history sync`.")
    begins = min(span.first, history.days[0])
    gaps = History((begins - ONE_DAY, *history.days, span.last + ONE_DAY)).gaps()
    if gaps:
        lacks = f"The history has gaps: it lacks {sum(gap.length for gap in gaps):,} days, first {gaps[0]}."
        if not allowed:
            remedy = "Run `fivefold history sync`" if gaps[0].first < today() else "End on a past day"
            raise RefusedError(f"{lacks} {remedy}, or give --allow-gaps.")
        log.warning("%s The days without an answer are left out.", lacks)
    elif begins > FIRST_DAY:
        log.warning("The history begins only on %s, so the models do not know the earlier answers.", begins)


def _check_playable(evidence: Evidence, profile: Profile) -> None:
    """A mistyped word or strategy must not spend the sealed days, or stop a long run midway."""
    if profile.strategy != "optimal":
        from fivefold.games.wordle.strategies import cost_of

        cost_of(profile.strategy)
    if profile.objective.kind == "worst-then-mean":
        raise InputError("The lab plays for mean or within:N. worst-then-mean is for `fivefold optimal build`.")
    if profile.openers:
        profile.player.pending_openers(evidence.start(profile, evidence.span.first))


def _sources(history: History, words: UserWords) -> dict[str, str]:
    bundled = [hashlib.sha256(file.read_bytes()).hexdigest() for file in sorted(DATA.iterdir(), key=str)]
    return {
        "lists": digest(bundled, [(word, words.entries(word)) for word in sorted(words.words)]),
        "history": digest(history.days, history.words, history.undated),
        "code": code_on_disk(),
    }
