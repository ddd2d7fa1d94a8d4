"""A day's positions to practise: the player's own mistakes, and then fresh ones of the kinds that they get wrong."""

import datetime as dt
import random
from collections import Counter
from collections.abc import Iterable, Iterator, KeysView, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, count
from typing import Literal

from fivefold.coach.drill_log import Answer, Spot, return_days, spot_of
from fivefold.coach.kinds import Kind, kind_of, likely_words, trap_among
from fivefold.coach.saved import SavedGame
from fivefold.coach.yardstick import Yardstick, yardstick_model
from fivefold.games.game import Player, Position, Rules
from fivefold.models.lexicon import word_list
from fivefold.notes import counted
from fivefold.rules.clues import Mode
from fivefold.rules.feedback import Row, score

Source = Literal["own", "again", "fresh", "starter"]

KINDS: tuple[Kind, ...] = ("go", "trap", "probe", "second")  # In the order that a new player meets them.
COMMON_OPENERS = ("stare", "crane", "slate", "raise", "audio", "house", "adieu", "arise")
# With fewer likely words there is nothing to think about. With more, a person finds the best word only by luck.
LEAST_WORDS, MOST_WORDS = 3, 20
MOST_TO_PROBE = 10  # A person can hold so many in mind, and look for a word that tells them apart.
TEMPTING_WORDS = 4  # The likeliest words, of which one must be a mistake.
CLEARLY = 0.1  # Guesses that such a mistake gives up, at least.
GAMES_FOR_A_KIND = 150  # Made-up games in which to look for one kind of position, before taking any kind.
RECENT_GAMES = 100


@dataclass(frozen=True)
class Drill:
    rows: tuple[str, ...]
    mode: Mode
    kind: Kind  # Of the move that it wants: go, trap, probe or second.
    date: dt.date | None  # Of the saved game that it comes from.
    source: Source
    prompt: str


@dataclass(frozen=True)
class Mistake:
    date: dt.date
    kind: Kind


def yardstick_at(spot: Spot, player: Player) -> Yardstick:
    return Yardstick.at(Position(yardstick_model(), Rules(mode=spot.mode), spot.rows), player)


def daily_games(games: Sequence[SavedGame]) -> list[SavedGame]:
    """Of Wordle's games, those that were played with the daily game's limit and words."""
    accepted = yardstick_model().lexicon
    return [
        game
        for game in games
        if game.max_guesses == Rules().limit and all(word in accepted for word in (*game.guesses, *game.answers))
    ]


def mistakes_in(games: Sequence[SavedGame]) -> dict[Spot, Mistake]:
    """The latest game's first, and within a game the costliest first."""
    found: dict[Spot, Mistake] = {}
    for game in reversed(daily_games(games)):
        for turn, move in sorted(enumerate(game.moves, 1), key=lambda pair: -pair[1].cost):
            if move.weak:
                found.setdefault(Spot(game.mode, game.position(turn)), Mistake(game.date, move.kind))
    return found


class Trainer:
    """What it serves depends only on the days before `today`, so answering one drill does not change the next."""

    def __init__(self, games: Sequence[SavedGame], answers: Sequence[Answer], today: dt.date, player: Player) -> None:
        self._games, self._mistakes = daily_games(games)[-RECENT_GAMES:], mistakes_in(games)
        self._earlier = [answer for answer in answers if answer.date < today]
        self._done = {answer.spot for answer in answers if answer.date >= today}
        self._today, self._player = today, player

    def drills(self, mode: Mode | None, opener: str | None, seed: int | None) -> Iterator[Drill]:
        """As many as are taken. Fresh ones are in `mode`, after `opener`; by default as the player's games were."""
        mode = mode or (self._games[-1].mode if self._games else "normal")
        served = set(self._done)
        for drill in chain(self._due(), self._fresh(mode, self._openers(opener), seed)):
            if (spot := Spot(drill.mode, drill.rows)) not in served:
                served.add(spot)
                yield drill

    def _due(self) -> Iterator[Drill]:
        """Mistakes whose day has come, the longest due first, and then those that have never been drilled.

        A game gives one a day, since its later rows would give away its earlier ones.
        """
        games: set[dt.date] = set()
        returns = return_days(self._earlier)
        kinds = {answer.spot: answer.kind for answer in self._earlier}
        due = sorted((day, spot) for spot, day in returns.items() if day and day <= self._today)
        for spot in [*(spot for _, spot in due), *(spot for spot in self._mistakes if spot not in returns)]:
            own = self._mistakes.get(spot)
            source: Source = "again" if spot in returns else "own"
            kind, day = (own.kind, own.date) if own else (kinds[spot], None)
            if day in games:
                continue
            yardstick = yardstick_at(spot, self._player)
            if spot in returns or self._can_be_learnt(yardstick):
                if day:
                    games.add(day)
                yield _drill(yardstick, kind, source, day)

    def _can_be_learnt(self, yardstick: Yardstick) -> bool:
        """Among very many words, the best can only be remembered, which pays after the player's usual opener alone."""
        opener = yardstick.position.rows[0].guess
        usual = 3 * sum(game.guesses[0] == opener for game in self._games) >= len(self._games)
        return yardstick.boards[0].remaining <= 2 * MOST_WORDS or (usual and yardstick.position.turn == 2)

    def _fresh(self, mode: Mode, openers: Sequence[str], seed: int | None) -> Iterator[Drill]:
        seen = {*self._mistakes, *(answer.spot for answer in self._earlier)}
        errors = Counter(mistake.kind for mistake in self._mistakes.values())
        errors.update(answer.kind for answer in self._earlier if not answer.right)
        start = yardstick_at(Spot(mode, ()), self._player)
        for number in count():
            chance = random.Random(f"{self._today if seed is None else seed} {number}")
            # Every kind keeps some chance, so that a new weakness can come to light.
            weights = [errors[kind] + 0.25 for kind in KINDS]
            kind = chance.choices(KINDS, weights)[0] if errors else KINDS[number % len(KINDS)]
            found = _make_up(start, kind, openers, chance, seen)
            seen.add(spot_of(found.position))
            yield _drill(found, kind_of(found), "fresh" if self._games or self._earlier else "starter", None)

    def _openers(self, usual: str | None) -> Sequence[str]:
        if usual and usual in yardstick_model().lexicon:
            return [usual]
        return [game.guesses[0] for game in self._games] or COMMON_OPENERS


def _drill(yardstick: Yardstick, kind: Kind, source: Source, day: dt.date | None) -> Drill:
    (board,) = yardstick.boards
    prompt = f"{counted(board.remaining, 'plausible word')} left. What would you play?"
    if day:
        prompt = f"From your game of {day.day} {day:%B %Y}. {prompt}"
    elif source == "again":
        prompt = f"You have met this before. {prompt}"
    mode, rows = spot_of(yardstick.position)
    return Drill(rows, mode, kind, day, source, prompt)


def _make_up(start: Yardstick, kind: Kind, openers: Sequence[str], chance: random.Random, seen: set[Spot]) -> Yardstick:
    """Some openers, and hard mode, may leave no new position of a kind. Any kind will then do, and last any opener."""

    def positions(first_words: Sequence[str], games: Iterable[int]) -> Iterator[Yardstick]:
        return (position for _ in games for position in _imagined_game(start, first_words, chance))

    of_kind = (position for position in positions(openers, range(GAMES_FOR_A_KIND)) if _is_of_kind(position, kind))
    wanted = chain(of_kind, positions(openers, range(GAMES_FOR_A_KIND)), positions(COMMON_OPENERS, count()))
    return next(position for position in wanted if spot_of(position.position) not in seen and _teaches(position))


def _imagined_game(start: Yardstick, openers: Sequence[str], chance: random.Random) -> Iterator[Yardstick]:
    """Its positions of a good size, when it is played as people play: an opener, then any everyday word that fits."""
    everyday = _everyday()
    answer, guess, now = chance.choice(list(everyday)), chance.choice(openers), start
    while guess != answer and now.position.turn < now.position.rules.limit - 1:
        now = now.after(Row(guess, score(guess, answer)))
        (board,) = now.boards
        fitting = [word for word in board.words if word in everyday]
        if len(fitting) < LEAST_WORDS:
            return
        if board.remaining <= MOST_WORDS:
            yield now
        guess = chance.choice(fitting)


def _is_of_kind(yardstick: Yardstick, kind: Kind) -> bool:
    """What can be told with no search comes first."""
    if (kind == "trap") != bool(trap_among(likely_words(yardstick.boards[0]))):
        return False
    if kind in ("second", "probe") and (kind == "second") != (yardstick.position.turn == 2):
        return False
    return kind_of(yardstick) == kind


def _teaches(yardstick: Yardstick) -> bool:
    """Whether an everyday word that can be found is right, and a tempting one clearly is not."""
    best, words = yardstick.best, yardstick.boards[0].words
    if best.word not in _everyday() or (len(words) > MOST_TO_PROBE and best.word not in words):
        return False
    return any(yardstick.value(word).cost > best.cost + CLEARLY for word in words[:TEMPTING_WORDS])


@cache
def _everyday() -> KeysView[str]:
    """The game's first answers, which were chosen as words that everybody knows."""
    offensive = yardstick_model().offensive
    return dict.fromkeys(word for word in word_list("original-answers") if word not in offensive).keys()
