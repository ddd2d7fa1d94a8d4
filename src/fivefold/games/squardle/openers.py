"""Squardle's first words, and fixed words to follow them, valued on generated boards."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from fivefold.engine.arrays import Ints
from fivefold.errors import InputError
from fivefold.games.openers import Column, Opener, OpenerQuery, OpenerRanking
from fivefold.games.squardle.ranking import Ranker
from fivefold.games.squardle.search import Boards, Outlook
from fivefold.games.squardle.survey import generated_boards, spelled, survey_of
from fivefold.games.squardle.words import OPENING, Words, shipped_opening, words_of
from fivefold.notes import Note, quoted
from fivefold.rules.feedback import Row
from fivefold.rules.squardle import Standing, score, write_hints
from fivefold.rules.words import shout
from fivefold.runtime import Budget, Progress, Stop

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


MEASURES = {"optimal": "expected guesses", "entropy": "entropy"}
DEFAULT_GAMES = 120
MOST_LISTED = 100
SCREENED = 200  # First words.
FOLLOWERS = 100  # Words tried after each opening.
BEAM = 3  # Openings that are made longer.


def rank_openers(query: OpenerQuery) -> OpenerRanking:
    measure = query.player.strategy
    if not isinstance(measure, str) or measure not in MEASURES:
        raise InputError(f"Squardle's openers are ranked by optimal or entropy, not {quoted(str(measure))}.")
    if query.top > MOST_LISTED or (query.games or 0) > BOARDS:
        raise InputError(f"Squardle lists at most {MOST_LISTED} openers, on at most {BOARDS:,} games.")
    ranking = _Ranking(query)
    openings = ranking.openings()
    order = "" if query.given else "worst " if query.worst else "best "
    return OpenerRanking(
        tuple(
            Opener(opening, {key: round(value, 4) for key, value in ranking.worths[opening]._asdict().items()})
            for opening in openings
        ),
        {"expected_guesses": Column("Expected guesses", "{:.3f}".format), "entropy": Column("Bits", "{:.2f}".format)},
        f"Squardle's {order}openings on generated boards, by {MEASURES[measure]}",
        proven=False,
        notes=(ranking.provenance(openings),),
        details=OPENING.stamp(
            {"answers_identity": ranking.words.answers_identity, "games": ranking.games, "seed": query.player.seed}
        ),
    )


class _Ranking:
    def __init__(self, query: OpenerQuery) -> None:
        self._query, player = query, query.player
        self.words = words_of(query.start.model)
        self._appraiser = Appraiser(self.words, player.seed, player.budget, query.progress)
        self.games = query.games or DEFAULT_GAMES
        self.shipped_games, openers = shipped_opening(self.words) if not query.games and not player.seed else (0, [])
        self.shipped: list[Opening] = [(one.word,) for one in openers]
        self.worths: dict[Opening, Worth] = {
            (one.word,): Worth(one.expected_guesses or 0, one.entropy or 0) for one in openers
        }

    def openings(self) -> list[Opening]:
        query = self._query
        fixed = tuple(map(query.start.model.lexicon.parse, query.player.openers))
        for word in (*fixed, *(word for opening in query.given for word in opening)):
            if word not in self.words.guess_index:
                raise InputError(f"{shout(word)} is banned, so it cannot be an opener.")
        if query.given or len(fixed) >= query.length:
            return self._sorted([self._appraised(fixed + opening) for opening in query.given or [()]])
        best = [self._appraised(fixed)] if fixed else self._first_words(query.top if query.length == 1 else BEAM)
        while best and len(best[0]) < query.length:
            best = self._sorted([longer for opening in best[:BEAM] for longer in self._lengthened(opening)])
        return best[: query.top]

    def provenance(self, openings: list[Opening]) -> str:
        """Say how many games each figure rests on: the shipped ones rest on many more."""
        stored = [word for (word,) in self.shipped if any(opening[0] == word for opening in openings)]
        all_stored = all(opening in self.shipped for opening in openings)
        games = self.shipped_games if stored and all_stored else self.games
        note = f"These are estimates from {games:,} generated games"
        if stored and not all_stored:
            note += f" ({self.shipped_games:,} for {', '.join(map(shout, stored))} as a first word)"
        return Note.worded("sampled_games", f"{note}.", {"games": games})

    def _appraised(self, opening: Opening) -> Opening:
        if opening not in self.worths:
            if len(opening) == 1:
                self.worths[opening] = self._appraiser.first(opening[0], self.games)
            else:
                self._add(self._appraised(opening[:-1]), [opening[-1]])
        return opening

    def _first_words(self, count: int) -> list[Opening]:
        query, appraiser = self._query, self._appraiser
        usual = query.player.strategy == "optimal" and not query.worst and not query.answers_only
        if usual and count <= len(self.shipped):
            return self.shipped[:count]
        pool = self._pool((), SCREENED)
        if query.player.strategy == "entropy":
            pool.sort(key=appraiser.entropy, reverse=not query.worst)
        else:
            # Twice as many as are wanted play the first sixth of the games.
            pool = appraiser.screened(pool)[:: -1 if query.worst else 1][: 2 * count + 4]
            pool.sort(key=lambda word: appraiser.first(word, -(-self.games // 6)), reverse=query.worst)
        return self._sorted([self._appraised((word,)) for word in pool[:count]])

    def _lengthened(self, opening: Opening) -> list[Opening]:
        return self._add(opening, self._pool(opening, FOLLOWERS))

    def _add(self, opening: Opening, words: list[str]) -> list[Opening]:
        before = self.worths[opening]
        for word, more in zip(words, self._appraiser.added(opening, words, self.games) if words else (), strict=True):
            self.worths[*opening, word] = Worth(
                before.expected_guesses + more.expected_guesses, before.entropy + more.entropy
            )
        return [(*opening, word) for word in words]

    def _pool(self, opening: Opening, count: int) -> list[str]:
        words = self._poorest if self._query.worst else self._appraiser.promising(opening)
        answers = set(self.words.answers)
        return [word for word in words if word in answers or not self._query.answers_only][:count]

    @cached_property
    def _poorest(self) -> list[str]:
        """Every guess, beginning with those whose letters are fewest and rarest."""
        uses = self.words.copies.sum(axis=1, dtype=np.int64).tolist()
        return sorted(self.words.guesses, key=lambda word: sum(uses[ord(letter) - ord("a")] for letter in set(word)))

    def _sorted(self, openings: list[Opening]) -> list[Opening]:
        def badness(opening: Opening) -> float:
            worth = self.worths[opening]
            return -worth.entropy if self._query.player.strategy == "entropy" else worth.expected_guesses

        return sorted(dict.fromkeys(openings), key=badness, reverse=self._query.worst)
