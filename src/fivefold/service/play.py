"""A game in progress: its position, advice, buckets and hints, and the solver's own game."""

from dataclasses import dataclass, replace
from typing import cast

from fivefold.coach import hints
from fivefold.coach.spoilers import masked_notes, playthrough_without_spoilers, without_spoilers
from fivefold.errors import InputError, RefusedError
from fivefold.formats.text import File
from fivefold.games.advice import Advice
from fivefold.games.candidates import board_of, buckets_of
from fivefold.games.evaluation import Playthrough, play_out, remarks
from fivefold.games.game import Player, Position
from fivefold.notes import Note
from fivefold.service import shapes
from fivefold.service.requests import HiddenFields, Job, PlayerFields, PositionFields, Request, option, setting_of

NO_SPOILERS = "Show the figures, but no word that may still be hidden."
CUT_SHORT = Note("cut_short", "The search was stopped, so this is the best that it had found.")


@dataclass(frozen=True, kw_only=True)
class PositionRequest(PositionFields, Request[shapes.Position]):
    """Check rows, without searching. Squardle adds the fields that describe its grid."""

    def answer(self, job: Job) -> shapes.Position:
        now = self.now
        fields = {
            "rows": list(map(str, now.rows)),
            "remaining": list(now.remaining),
            "won": now.won,
            "over": now.over,
            **setting_of(now, ()),
            **now.game.details(now),
        }
        return cast(shapes.Position, fields)


@dataclass(frozen=True)
class Advised:
    position: Position
    advice: Advice
    listed: int | None = None  # The most candidates of a board that its JSON lists.

    def to_dict(self) -> shapes.Advice:
        return cast(shapes.Advice, self.advice.to_dict(self.listed) | {"rules": self.position.rules.to_dict()})


@dataclass(frozen=True, kw_only=True)
class AdviceRequest(PositionFields, PlayerFields, Request[Advised]):
    """The best next guesses."""

    top: int = option(5, "How many to list.", "N", least=1, most=50)
    no_spoilers: bool = option(False, NO_SPOILERS)
    policy: File | None = option(None, "Follow a tree that `optimal build --tree` saved.", only="cli")
    candidates: int | None = option(None, "The most words to list for each board. Default: all.", least=0, only="route")

    @property
    def searches(self) -> bool:
        return self.strategy == "optimal"

    def player(self, job: Job) -> Player:
        player = super().player(job)
        if self.policy is None:
            return player
        from fivefold.formats.trees import read_tree
        from fivefold.games.wordle.policies import misfit

        tree, start = read_tree(self.policy), self.start
        # A position that is handed in goes on from one that was checked, perhaps with a word banned since.
        if self.position is None and (reason := misfit(tree, start)):
            lists = {"guesses": self.guess_list, "answers": self.answer_list, "letters": self.letters}
            rebuild = (lists if any(lists.values()) else {"model": start.model.name, "date": start.model.date}) | {
                start.rules.mode: start.rules.mode != "normal",
                "fold-accents": self.fold_accents,
                "keep-letters": self.keep_letters,
                "config": self.config,
                "max-guesses": start.rules.max_guesses,
                "objective": tree.about.get("objective") if tree.about.get("objective") != "mean" else None,
                "opener": ",".join(tree.about.get("openers", ())),
                "tree": self.policy,
            }
            text = "{file} cannot be followed here: {reason}."
            options = {name: value is True or str(value) for name, value in rebuild.items() if value}
            raise RefusedError(Note("policy_misfit", text, file=self.policy.name, reason=reason, rebuild=options))
        return replace(player, policy=tree)

    def answer(self, job: Job) -> Advised:
        if self.top < 1:
            raise InputError(f"top must be at least 1, not {self.top}.")
        now = self.now
        advice = now.game.advise(now, self.player(job), self.top)
        if job.cancel and job.cancel.is_set():
            advice = replace(advice, notes=(*advice.notes, CUT_SHORT))
        if self.no_spoilers:
            advice = without_spoilers(now, advice, self.hidden or ())
        return Advised(now, advice, self.candidates)


@dataclass(frozen=True)
class Hinted:
    position: Position
    hint: hints.Hint

    def to_dict(self) -> shapes.Hint:
        return cast(shapes.Hint, self.hint.to_dict() | setting_of(self.position, self.hint.notes))


@dataclass(frozen=True, kw_only=True)
class HintRequest(PositionFields, PlayerFields, Request[Hinted]):
    """Help in place of the word."""

    level: int = option(1, "1 the count, 2 a useful letter, 3 a good guess.", least=1, most=hints.LEVELS)
    no_spoilers: bool = option(False, NO_SPOILERS)

    @property
    def searches(self) -> bool:
        return self.level == hints.LEVELS

    def answer(self, job: Job) -> Hinted:
        return Hinted(self.now, hints.hint(self.now, self.player(job), self.level, no_spoilers=self.no_spoilers))


@dataclass(frozen=True, kw_only=True)
class CandidatesRequest(PositionFields, Request[shapes.Board]):
    """Every word that one board could still be, likeliest first, without searching."""

    board: int = option(0, "Counted from 0.")

    def answer(self, job: Job) -> shapes.Board:
        return cast(shapes.Board, board_of(self.now, self.board).to_dict(self.now.model))


@dataclass(frozen=True, kw_only=True)
class BucketsRequest(PositionFields, Request[shapes.Buckets]):
    """How a guess would split the words left on a board, likeliest first."""

    guess: str = option(..., "The word to try.", most=40)
    board: int = option(0, "Counted from 0.")

    def answer(self, job: Job) -> shapes.Buckets:
        offensive = self.now.model.offensive
        return {
            "buckets": [
                {
                    "feedback": feedback,
                    "probability": probability,
                    "words": [{"word": word, "offensive": word in offensive} for word in words],
                }
                for feedback, probability, words in buckets_of(self.now.accepting([self.guess]), self.guess, self.board)
            ]
        }


@dataclass(frozen=True)
class Solved:
    start: Position
    game: Playthrough
    notes: tuple[str, ...]

    def to_dict(self) -> shapes.Solution:
        return cast(shapes.Solution, self.game.to_dict() | setting_of(self.start, self.notes))


@dataclass(frozen=True, kw_only=True)
class SolveRequest(HiddenFields, PlayerFields, Request[Solved]):
    """The solver's game against known answers: the first choice of advice on every turn."""

    no_spoilers: bool = option(False, NO_SPOILERS)

    @property
    def searches(self) -> bool:
        return True

    def answer(self, job: Job) -> Solved:
        start, player = self.start, self.player(job)
        game = play_out(start, player, self.hidden or ())
        notes = (*start.model.notes, *remarks(start, player, game))
        if self.no_spoilers:
            return Solved(start, playthrough_without_spoilers(game), tuple(masked_notes(notes, game.answers)))
        return Solved(start, game, notes)
