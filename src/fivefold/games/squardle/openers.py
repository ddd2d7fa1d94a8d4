"""`openers` for Squardle: first words, and fixed words to follow them."""

from functools import cached_property

import numpy as np

from fivefold.errors import InputError
from fivefold.games.openers import Column, Opener, OpenerQuery, OpenerRanking
from fivefold.games.squardle.appraising import BOARDS, Appraiser, Opening, Worth
from fivefold.games.squardle.opening import OPENING, shipped_opening
from fivefold.games.squardle.words import words_of
from fivefold.rules.words import shout
from fivefold.storage.text import quoted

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
        return f"{note}; --games N plays more."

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
