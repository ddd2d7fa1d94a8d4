"""The computer as host, for any game."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from fivefold.coach.hints import LEVELS, hint
from fivefold.coach.links import DAMAGED, seal, unseal
from fivefold.errors import IllegalGuessError, InputError, RefusedError
from fivefold.games.game import Player, Position
from fivefold.notes import Note, counted
from fivefold.rules.calendar import today
from fivefold.rules.clues import MODES, Mode, violation
from fivefold.rules.words import shout

MOST_DRAWS = 100
WORD_LINK = "w"


@dataclass(frozen=True)
class Hosted:
    """A game in progress whose answers only the host knows."""

    position: Position
    answers: tuple[str, ...]
    day: dt.date | None = None  # If it is the real game's puzzle of that day.
    hints: int = 0  # How many the player has taken.

    @classmethod
    def at_random(cls, start: Position, seed: int | None = None) -> "Hosted":
        """Drawn from the model, but never a rare word or one that would have to be masked, if there is another."""
        generator, model = np.random.default_rng(seed), start.model
        for _ in range(MOST_DRAWS):
            answers = start.game.draw_answers(model, generator)
            if model.offensive.isdisjoint(answers) and model.familiar[model.lexicon.indices(answers)].all():
                break
        return cls(start, answers)

    @classmethod
    def on_day(cls, start: Position, day: dt.date) -> "Hosted":
        answers = start.game.daily_answers(day, start.rules)
        return cls(start, start.game.read_answers(start.model, answers), day)

    @classmethod
    def on_some_past_day(cls, start: Position, seed: int | None = None) -> "Hosted":
        history = start.game.past_answers(today())
        if history is None:
            raise RefusedError(f"There is no history of {start.rules.game.title()}.")
        days = [day for day, word in history.answers.items() if day < today() and word in start.model.lexicon]
        if not days:
            raise RefusedError(Note("no_past_days"))
        return cls.on_day(start, days[np.random.default_rng(seed).integers(len(days))])

    @classmethod
    def tough(cls, start: Position, seed: int | None = None) -> "Hosted":
        """Everyday words that cost everyday players the most guesses."""
        from fivefold.coach.par import hard_answers

        model, count = start.model, start.game.hidden_words
        words = [word for word in hard_answers() if word in model.lexicon and model.probability(word)]
        if not 0 < count <= len(words):
            raise RefusedError("Hard words are chosen by par, which knows only hidden English words of five letters.")
        return cls(start, tuple(np.random.default_rng(seed).choice(words, count, replace=False).tolist()))

    def guess(self, text: str) -> "Hosted":
        """The game after a guess. One that is refused costs no turn."""
        now = self.position.accepting([text])
        word = now.model.lexicon.parse(text)
        if now.over:
            raise IllegalGuessError("The game is over.")
        if reason := violation(word, now.rows, now.rules.mode):
            raise IllegalGuessError(f"{shout(word)} is not allowed in {now.rules.mode} mode: {reason}.")
        return replace(self, position=now.play(now.game.reply(now, word, self.answers)))


class FriendsWord(NamedTuple):
    """A puzzle that one player sets another."""

    word: str
    mode: Mode
    model: str

    @property
    def link(self) -> str:
        return seal(WORD_LINK, self)

    @classmethod
    def read(cls, link: str) -> "FriendsWord":
        match unseal(WORD_LINK, link):
            case [word, written, model]:
                for mode in MODES:
                    if mode == written:
                        return cls(word, mode, model)
        raise InputError(DAMAGED)


def hints(game: Hosted, player: Player) -> Iterator[str]:
    """Ever stronger help. It comes from the solver, which knows no more than the player does."""
    position = game.position
    told: set[str] = set()
    for level in range(1, LEVELS):
        lines = hint(position, player, level).lines
        yield " ".join(line for line in lines if line not in told)
        told.update(lines)
    if game.answers and not position.game.hidden_words:
        way = position.game.chooser(game.answers)(position, player)
        yield f"{position.model.display(way)} leads towards {shout(game.answers[0])}."
    else:
        yield hint(position, player, LEVELS).lines[-1]


@dataclass(frozen=True)
class Step:
    """A guess against a host that leaves nothing to luck."""

    word: str
    shortest: int  # The fewest guesses that the whole game could still take after it.
    wasted: int  # How many of them it added.
    text: str  # It names no other word.
    better: str  # A sentence that does, if the guess wasted any.


def steps_of(position: Position, player: Player) -> tuple[Step, ...]:
    """The review of a game with no hidden word, such as Absurdle."""
    if position.game.hidden_words:
        raise RefusedError(f"{position.rules.game.title()} has luck in it, so its guesses need a full review.")

    def outlook(turn: int) -> tuple[int, str]:
        now = Position(position.model, position.rules, position.rows[:turn])
        if now.over:
            return turn, ""
        first = now.game.advise(now, player, 1).suggestions[0]
        return round(first.expected_guesses or turn + 1), first.word

    outlooks = [outlook(turn) for turn in range(len(position.rows) + 1)]
    steps = []
    for row, (before, best), (after, _) in zip(position.rows, outlooks, outlooks[1:], strict=False):
        word, wasted = position.model.lexicon.alphabet.shout(row.guess), max(0, after - before)
        if wasted:
            text = f"{word} cost {counted(wasted, 'guess', 'guesses')}: the shortest game now takes {after}."
            better = f"{position.model.display(best)} would have kept it to {before}."
        else:
            text, better = f"{word} kept the game as short as it could be: {after}.", ""
        steps.append(Step(row.guess, after, wasted, text, better))
    return tuple(steps)
