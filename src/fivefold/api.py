"""The functions of the public API."""

import datetime as dt
from collections.abc import Iterable, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from fivefold.coach import review as reviewing
from fivefold.coach.played import played_game
from fivefold.coach.report import Review
from fivefold.errors import InputError
from fivefold.formats.certificates import packed_certificate, read_certificate
from fivefold.formats.trees import form_of, tree_text
from fivefold.games import evaluation as evaluating
from fivefold.games.advice import Advice
from fivefold.games.evaluation import Evaluation, Playthrough, play_out
from fivefold.games.game import Player, Position, Strategy
from fivefold.host.files import read_file, write_atomically
from fivefold.host.machine import Machine
from fivefold.models.catalog import built_in_model
from fivefold.models.model import Model
from fivefold.rules.calendar import parse_day
from fivefold.rules.feedback import score
from fivefold.rules.objective import Objective
from fivefold.rules.words import parse_word
from fivefold.runtime import Budget, current, install, silent
from fivefold.settings import Settings, load_settings

install(Machine())

ConfigFile = str | PathLike[str] | None


def load_model(name: str | None = None, *, date: dt.date | str = "today", config: ConfigFile = None) -> Model:
    """A built-in model, by default `daily`. A dated one knows only the stored history before `date`."""
    settings = _settings(config)
    return built_in_model(name or settings.model, parse_day(date), settings)


def feedback(guess: str, answer: str) -> str:
    """Wordle's colours for a guess: `.` for grey, `y` for yellow and `g` for green."""
    return score(parse_word(guess), parse_word(answer))


def suggest(
    position: Position,
    *,
    top: int = 5,
    strategy: Strategy = "optimal",
    objective: str = "mean",
    openers: Iterable[str] = (),
    budget: Budget | None = None,
    config: ConfigFile = None,
) -> Advice:
    """The best next guesses."""
    if top < 1:
        raise InputError(f"top must be at least 1, not {top}.")
    return position.game.advise(position, _player(strategy, objective, openers, budget, config), top)


def solve(
    position: Position,
    answers: str | Sequence[str] = (),
    *,
    strategy: Strategy = "optimal",
    objective: str = "mean",
    openers: Iterable[str] = (),
    budget: Budget | None = None,
    config: ConfigFile = None,
) -> Playthrough:
    """The solver's game from `position`: `suggest`'s first choice on every turn."""
    return play_out(position, _player(strategy, objective, openers, budget, config), _words(answers))


def evaluate(
    position: Position,
    targets: Iterable[str | Sequence[str]] | None = None,
    *,
    games: int | None = None,
    seed: int = 0,
    workers: int = 1,
    strategy: Strategy = "optimal",
    objective: str = "mean",
    openers: Iterable[str] = (),
    budget: Budget | None = None,
    config: ConfigFile = None,
) -> Evaluation:
    """A strategy against `targets`, or `games` random games, or else every answer by its weight.

    More than one worker means new processes, so a script must guard its work with `__name__ == "__main__"`.
    """
    player = replace(_player(strategy, objective, openers, budget, config), seed=seed, workers=workers)
    return evaluating.evaluate(position, player, targets, games=games)


def review(
    position: Position,
    guesses: str | Iterable[str],
    answers: str | Sequence[str] = (),
    *,
    budget: Budget | None = None,
    config: ConfigFile = None,
) -> Review:
    """Skill and luck in a game played from the empty `position`. With no `answers`, the last guess is the answer."""
    if position.rows:
        raise InputError("A review starts from a position with no rows; give them as the guesses.")
    played = played_game(position, _words(guesses), _words(answers) or None)
    return reviewing.review(played, _player("optimal", "mean", (), budget, config))


def prove(
    position: Position,
    *,
    objective: str = "mean",
    openers: Iterable[str] = (),
    top: int = 1,
    workers: int | None = None,
    tree: str | PathLike[str] | None = None,
    certificate: str | PathLike[str] | None = None,
) -> dict[str, Any]:
    """Find and prove the best policy, however long it takes. Returns what `optimal build --json` prints."""
    from fivefold.proofs.certifying import certify
    from fivefold.proofs.policy import build_policy
    from fivefold.proofs.search import Goal, Resources

    policy = build_policy(position, Goal(Objective.parse(objective), _words(openers), top), Resources(workers))
    if tree is not None:
        write_atomically(Path(tree), tree_text(policy.tree, form_of(Path(tree).suffix)))
    if certificate is not None:
        write_atomically(Path(certificate), packed_certificate(certify(policy, Resources(workers))))
    return policy.to_dict()


def verify(certificate: str | PathLike[str]) -> dict[str, Any]:
    """What a certificate proves. Raises `CheckFailedError`, with the reason, if it does not hold."""
    from fivefold.proofs.verifier import checking

    return checking.verify(read_certificate(read_file(Path(certificate), 2**29)), current().cores, silent)


def _words(given: str | Iterable[str]) -> tuple[str, ...]:
    return tuple(given.replace(",", " ").split() if isinstance(given, str) else given)


def _settings(config: ConfigFile) -> Settings:
    return load_settings(None if config is None else read_file(Path(config)))


def _player(
    strategy: Strategy, objective: str, openers: Iterable[str], budget: Budget | None, config: ConfigFile
) -> Player:
    return Player(strategy, Objective.parse(objective), _words(openers), budget or Budget(), _settings(config))
