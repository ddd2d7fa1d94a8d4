"""Squardle's first words, and fixed words to follow them, valued on generated boards."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np

from fivefold.engine.arrays import Ints
from fivefold.errors import InputError
from fivefold.games.game import Player, Position
from fivefold.games.judging import Figures, Judge, Nominees, OpenerQuery, Opening
from fivefold.games.squardle.ranking import Ranker
from fivefold.games.squardle.search import Boards, Outlook
from fivefold.games.squardle.survey import generated_boards, spelled, survey_of
from fivefold.games.squardle.words import Words, shipped_opening, words_of
from fivefold.notes import Note, quoted
from fivefold.rules.feedback import Row
from fivefold.rules.squardle import Standing, score, write_hints
from fivefold.rules.words import shout
from fivefold.runtime import Budget, Progress, Stop

BOARDS = 200_000
BOARDS_AT_ONCE = 10_000
PACED = 50_000
GLANCED_AT = 1500
VOTING_GAMES = 30


class Worth(NamedTuple):
    expected_guesses: float
    entropy: float


class Appraiser:
    """Every opening meets the same boards, so their differences are more precise than their values."""

    def __init__(self, words: Words, seed: int, budget: Budget, progress: Progress) -> None:
        self._words, self._seed, self._progress = words, seed, progress
        self._stop = Stop(budget)
        self._doubts: dict[str, list[float]] = {}

    @cached_property
    def _generated(self) -> Ints:
        generator, parts = np.random.default_rng(self._seed), []
        for done in range(0, BOARDS, BOARDS_AT_ONCE):
            self._progress("Making boards", done, BOARDS)
            parts.append(generated_boards(self._words, generator, BOARDS_AT_ONCE))
        return np.concatenate(parts)

    @cached_property
    def _boards(self) -> Boards:
        return Boards.of(self._words, self._generated, np.ones(len(self._generated)), 0)

    @cached_property
    def _paced(self) -> Boards:
        return self._boards.sample(PACED)

    @cached_property
    def _outlook(self) -> Outlook:
        return self._paced.outlook(self._paced.everyone, Standing())

    def promising(self, opening: Opening) -> list[str]:
        """Words that look good after `opening`, best first."""
        votes = Counter[int]()
        if opening:
            for ranker in self._rankers(opening, 0, VOTING_GAMES):
                listed = ranker.promising(GLANCED_AT)[0].tolist()
                votes.update({guess: GLANCED_AT - place for place, guess in enumerate(listed)})
        if not votes:
            listed = self._paced.promising(self._paced.everyone, Standing(), self._outlook, GLANCED_AT)[0].tolist()
            votes.update(listed)
        return [self._words.guesses[guess] for guess, _ in votes.most_common()]

    def screened(self, words: Sequence[str]) -> list[str]:
        """First words in order of a quick estimate."""
        options = self._boards.options(self._boards.everyone, Standing(), self._outlook, self._indices(words))
        return [self._words.guesses[option.guess] for option in options]

    def entropy(self, word: str) -> float:
        return sampled_entropy(self._boards.buckets(0, self._words.guess_index[word]).sizes)

    def first(self, word: str, games: int) -> Worth:
        """The earliest win after a first word, on many boards, and what doubt adds to it, in `games` positions."""
        doubts = self._doubts.setdefault(word, [])
        doubts += [ranker.doubt for ranker in self._rankers((word,), len(doubts), games)]
        earliest = (self._outlook.ceiling - int(self._outlook.kept[self._words.guess_index[word]])) / self._paced.total
        return Worth(earliest + sum(doubts) / max(len(doubts), 1), self.entropy(word))

    def added(self, opening: Opening, words: Sequence[str], games: int) -> list[Worth]:
        """What each of `words` adds, if it always follows `opening`: guesses, against choosing freely, and bits."""
        sums, count = {guess: np.zeros(2) for guess in self._indices(words).tolist()}, 0
        for ranker in self._rankers(opening, 0, games):
            options, boards = ranker.options(np.array(list(sums))), ranker.boards
            best = min(options[0].estimate, ranker.best.estimate)
            for option in options:
                bits = boards.buckets(ranker.standing.slot, option.guess).entropy
                sums[option.guess] += (option.estimate - best) / boards.total, bits
            count += 1
        return [Worth(*(sums[self._words.guess_index[word]] / max(count, 1)).tolist()) for word in words]

    def _rankers(self, opening: Opening, start: int, end: int) -> Iterator[Ranker]:
        """The positions that `opening` reaches on some of the boards. Once time is up, one must do."""
        for game in range(start, end):
            if game and self._stop.due():
                return
            self._progress(f"Playing {' '.join(opening).upper()}", game - start, end - start)
            board, standing, rows = spelled(self._words, self._generated[game]), Standing(), []
            for word in opening:
                hints = score(board, standing.slot, word)
                rows.append(Row(word, write_hints(hints)))
                standing = standing.after(hints)
            if not standing.won and not standing.lost:
                yield Ranker(self._words, survey_of(self._words, tuple(rows)), standing, 0, self._stop)

    def _indices(self, words: Sequence[str]) -> Ints:
        return np.array([self._words.guess_index[word] for word in words], np.int64)


def sampled_entropy(counts: Ints) -> float:
    """Chao, Wang and Jost's estimate, in bits, which allows for the replies that the sample never got."""
    size, once, twice = int(counts.sum()), int((counts == 1).sum()), int((counts == 2).sum())
    harmonic = np.concatenate([[0], np.cumsum(1 / np.arange(1, size))])
    seen = float((counts * (harmonic[-1] - harmonic[counts - 1])).sum())
    # Their series for the unseen replies, as an integral.
    rate = 2 * max(twice, 1) / max(once, 1)
    steps = np.geomspace(1e-6, 50, 400) / rate
    unseen = once * float(np.trapezoid(np.exp(-rate * steps) / (1 + steps), steps))
    return float((seen + unseen) / size / np.log(2))


MEASURES = {"optimal": ("expected guesses", "expected_guesses"), "entropy": ("entropy", "entropy")}
DEFAULT_GAMES = 120
MOST_LISTED = 100
SCREENED = 200  # First words.
FOLLOWERS = 100  # Words tried after each opening.
BEAM = 3  # Openings that are made longer.


class SquardleJudge(Judge):
    def __init__(self, start: Position, player: Player, query: OpenerQuery) -> None:
        super().__init__(query)
        if not isinstance(player.strategy, str) or player.strategy not in MEASURES:
            named = quoted(str(player.strategy))
            raise InputError(f"Squardle's openers are ranked by optimal or entropy, not {named}.")
        if query.top > MOST_LISTED or (query.games or 0) > BOARDS:
            raise InputError(f"Squardle lists at most {MOST_LISTED} openers, on at most {BOARDS:,} games.")
        self.measure, self.figure = MEASURES[player.strategy]
        self._words = words_of(start.model)
        for word in chain(query.fixed, *query.given):
            if word not in self._words.guess_index:
                raise InputError(f"{shout(word)} is banned, so it cannot be an opener.")
        self._appraiser = Appraiser(self._words, player.seed, player.budget, query.progress)
        self._games = query.games or DEFAULT_GAMES
        self._shipped_games, shipped = (0, []) if query.games or player.seed else shipped_opening(self._words)
        self._worths: dict[Opening, Worth] = {
            (one.word,): Worth(one.expected_guesses or 0, one.entropy or 0) for one in shipped
        }
        self._shipped = list(self._worths)

    def nominees(self) -> Nominees:
        query = self.query
        best = [query.fixed] if query.fixed else self._first_words(query.top if query.length == 1 else BEAM)
        while len(best[0]) < query.length:
            beam = sorted(best, key=lambda opening: self.costs([opening]), reverse=query.worst)[:BEAM]
            best = [longer for opening in beam for longer in self._add(opening, self._pool(opening, FOLLOWERS))]
        return Nominees(best, False, SCREENED if query.length == 1 else len(best))

    def costs(self, openings: Sequence[Opening]) -> list[float]:
        worths = map(self._worth, openings)
        return [-worth.entropy if self.figure == "entropy" else worth.expected_guesses for worth in worths]

    def figures(self, openings: Sequence[Opening]) -> list[Figures]:
        self.games = self._shipped_games if set(openings) <= set(self._shipped) else self._games
        self.notes.append(Note("sampled_games", games=self.games))
        stored = [shout(word) for (word,) in self._shipped if any(words[0] == word for words in openings)]
        if stored and self.games != self._shipped_games:
            self.notes.append(Note("shipped_games", words=", ".join(stored), games=self._shipped_games))
        return [{key: round(value, 4) for key, value in self._worth(words)._asdict().items()} for words in openings]

    def _worth(self, opening: Opening) -> Worth:
        if opening not in self._worths:
            if len(opening) == 1:
                self._worths[opening] = self._appraiser.first(opening[0], self._games)
            else:
                self._add(opening[:-1], [opening[-1]])
        return self._worths[opening]

    def _first_words(self, count: int) -> list[Opening]:
        query, appraiser = self.query, self._appraiser
        if self.figure != "entropy" and not query.worst and not query.answers_only and count <= len(self._shipped):
            return self._shipped[:count]
        pool = self._pool((), SCREENED)
        if self.figure == "entropy":
            pool.sort(key=appraiser.entropy, reverse=not query.worst)
        else:
            # Twice as many as are wanted play the first sixth of the games.
            pool = appraiser.screened(pool)[:: -1 if query.worst else 1][: 2 * count + 4]
            pool.sort(key=lambda word: appraiser.first(word, math.ceil(self._games / 6)), reverse=query.worst)
        return [(word,) for word in pool[:count]]

    def _add(self, opening: Opening, words: list[str]) -> list[Opening]:
        before = self._worth(opening)
        for word, more in zip(words, self._appraiser.added(opening, words, self._games), strict=True):
            self._worths[*opening, word] = Worth(
                before.expected_guesses + more.expected_guesses, before.entropy + more.entropy
            )
        return [(*opening, word) for word in words]

    def _pool(self, opening: Opening, count: int) -> list[str]:
        words = self._poorest if self.query.worst else self._appraiser.promising(opening)
        answers = set(self._words.answers)
        return [word for word in words if word in answers or not self.query.answers_only][:count]

    @cached_property
    def _poorest(self) -> list[str]:
        """Every guess, beginning with those whose letters are fewest and rarest."""
        uses = self._words.copies.sum(axis=1, dtype=np.int64).tolist()
        return sorted(self._words.guesses, key=lambda word: sum(uses[ord(letter) - ord("a")] for letter in set(word)))
