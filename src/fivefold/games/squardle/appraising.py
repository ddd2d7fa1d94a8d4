"""What fixed opening words are worth, on generated boards."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from fivefold.engine.arrays import Ints
from fivefold.execution.budget import Budget
from fivefold.execution.progress import Progress
from fivefold.execution.threads import Stop
from fivefold.games.squardle.boards import generated_boards, spelled
from fivefold.games.squardle.ranking import Ranker
from fivefold.games.squardle.search import Boards, Outlook
from fivefold.games.squardle.survey import survey_of
from fivefold.games.squardle.words import Words
from fivefold.rules.row import Row
from fivefold.rules.squardle.hints import score, write_hints
from fivefold.rules.squardle.standing import Standing

Opening = tuple[str, ...]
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
