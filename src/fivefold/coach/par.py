"""Par: how everyday players would do on an answer.

A simulated crowd opens as real players do, and then plays words that fit, those that come readily to mind more often.
A fit to real scores turns its results, with a few facts about the answer, into the chance of winning on each turn.
"""

import json
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import numpy as np

from fivefold.engine.arrays import Bits, Floats, Ints
from fivefold.models.lexicon import DATA, Lexicon, word_list, zipf
from fivefold.rules.clues import Mode
from fivefold.rules.words import is_answer

FIT_FILE = DATA / "crowd.json"  # Made by scripts/make_par.py.
TURNS, LETTERS, PLACES = 6, 26, 5
PLAYERS = 400
# The listed openers are three fifths of all that are played. Their shares are flattened to stand in for the rest.
OPENER_POWER = 0.7
UNLISTED_OPENER_SHARE = 0.0005
WELL_KNOWN_ZIPF = 5  # No word comes to mind more readily for being commoner than this.
GOLDEN_RATIO = (1 + 5**0.5) / 2


@dataclass(frozen=True)
class Par:
    """An estimate of everyday players' scores."""

    answer: str
    mean: float  # A loss counts as 7.
    shares: tuple[float, ...]  # Of those who win in 1 to 6, and of those who lose.

    def beaten(self, score: int) -> float:
        """The share of players who took more guesses."""
        return float(sum(self.shares[score:]))


def par_of(answer: str, mode: Mode = "normal") -> Par | None:
    """None for a word that is not five letters of a to z. Strict mode counts as hard."""
    if not is_answer(answer):
        return None
    coefficients = np.array(_fit()["normal" if mode == "normal" else "hard"])
    shares = shares_from(coefficients @ _crowd().figures(answer))
    return Par(answer, float(shares @ np.arange(1, TURNS + 2)), tuple(shares.tolist()))


def hard_answers() -> tuple[str, ...]:
    """The everyday answers with the highest par, hardest first."""
    return tuple(_fit()["hardest"].split())


def shares_from(log_odds: Floats) -> Floats:
    """From the log odds of winning on each turn, for a player who has got that far."""
    playing = np.cumprod(np.append(1, 1 / (1 + np.exp(log_odds))))
    return -np.diff(playing, append=0)


@cache
def _fit() -> dict[str, Any]:
    fit: dict[str, Any] = json.loads(FIT_FILE.read_bytes())
    return fit


@cache
def _crowd() -> "Crowd":
    return Crowd(_fit()["openers"])


class Crowd:
    """Players who know the familiar words. `openers` are the shares of the first guesses that people play."""

    def __init__(self, openers: dict[str, float]) -> None:
        self.openers, self.words = openers, Lexicon(word_list("familiar"))
        originals = word_list("original-answers")
        self._originals = frozenset(originals)
        counts = np.array([np.bincount(column, minlength=LETTERS) + 1 for column in _letters(originals).T])
        self._log_shares = np.log(counts / counts.sum(axis=1, keepdims=True))  # `[place, letter]`
        self._facts = facts_of(_letters(self.words.words))
        self._appeal = self.appeal(self.words)
        flattened = np.cumsum(np.array(list(openers.values())) ** OPENER_POWER)
        self._opener_facts = facts_of(_letters(tuple(openers)))
        self._opener_of = np.searchsorted(flattened / flattened[-1], (np.arange(PLAYERS) + 0.5) / PLAYERS)
        self.figures = lru_cache(maxsize=4096)(self._figures)

    def _traits(self, words: Lexicon) -> Floats:
        """`[word, trait]`: how common it is, how many letters it repeats, and how usual its letters' places are."""
        letters = _letters(words.words)
        repeats = (np.diff(np.sort(letters), axis=1) == 0).sum(axis=1)
        usual = self._log_shares[np.arange(PLACES), letters].sum(axis=1)
        return np.column_stack([np.minimum(zipf(words), WELL_KNOWN_ZIPF), repeats, usual])

    def appeal(self, words: Lexicon) -> Floats:
        """How readily each word is played when it fits. Players know that plurals and past tenses seldom win."""
        unlikely = [0 if word in self._originals else {"s": 2.5, "d": 1.5}.get(word[-1], 0.5) for word in words.words]
        appeal: Floats = np.exp(self._traits(words) @ [0.5, -1.0, 0.3] - np.array(unlikely))
        return appeal

    def _figures(self, answer: str) -> Floats:
        """All that the fit knows of an answer. The last is a constant."""
        word, alphabet = Lexicon([answer]), np.arange(LETTERS)
        playing = self.still_playing(answer)
        wins = np.clip(1 - playing / np.maximum(np.append(1, playing[:-1]), 1e-9), 0.001, 0.99)[:-1]
        opened = np.log(self.openers.get(answer, 0) + UNLISTED_OPENER_SHARE)
        (letters,) = _letters(word.words)
        spelling = np.concatenate([np.isin(alphabet, letters), alphabet == letters[0]])
        # The scales say how freely the fit may use each figure.
        return np.hstack([3 * playing, np.log(wins / (1 - wins)), self._traits(word)[0], opened, spelling / 2, 1])

    def still_playing(self, answer: str) -> Floats:
        """The share of the crowd that has not won after each of turns 2 to 6.

        No player draws the answer. Each plays on with another word, and counts for the chance of having got that
        far, so that a few hundred give a steady figure.
        """
        own_appeal = self.appeal(Lexicon([answer]))[0]
        differences = self._facts ^ facts_of(_letters((answer,)))
        fitting = ~_tells_apart(self._opener_facts[:, :, None], differences[:, None, :])
        fitting &= ~self.words.flags([answer])
        # A pair for each player and each wrong word that fits their rows, in order of player.
        players, words = np.nonzero(fitting[self._opener_of])
        chances, playing = np.ones(PLAYERS), []
        for turn in range(1, TURNS):
            appeal = self._appeal[words]
            totals = np.bincount(players, appeal, PLAYERS)
            chances *= totals / (totals + own_appeal)
            playing.append(chances.mean())
            # Evenly spread draws stand in for random ones.
            draws = (np.arange(PLAYERS) * GOLDEN_RATIO * turn**0.5 + 0.3) % 1
            drawn = np.searchsorted(np.cumsum(appeal), np.cumsum(totals) - totals * draws)
            guesses = words[np.minimum(drawn[players], len(words) - 1)]
            left = ~_tells_apart(self._facts[:, guesses], differences[:, words])
            players, words = players[left], words[left]
        return np.array(playing)


def _letters(words: tuple[str, ...]) -> Ints:
    return np.frombuffer("".join(words).encode(), np.uint8).reshape(-1, PLACES).astype(np.int64) - ord("a")


def facts_of(letters: Ints) -> Bits:
    """`[block, word]`: a bit for each letter in its place, and one for having each copy of a letter.

    A guess's colours say just which of its own facts the answer shares.
    """
    facts, rows = np.zeros((len(letters), 5 * 64), np.bool_), np.arange(len(letters))[:, None]
    earlier_copies = ((letters[:, :, None] == letters[:, None, :]) & np.tri(PLACES, k=-1, dtype=bool)).sum(axis=2)
    facts[rows, np.arange(PLACES) * LETTERS + letters] = True
    facts[rows, (PLACES + earlier_copies) * LETTERS + letters] = True
    return np.ascontiguousarray(np.packbits(facts, axis=1).view(np.uint64).T)


def _tells_apart(guesses: Bits, differences: Bits) -> Any:
    """Whether each guess has a fact on which a word differs from the answer."""
    return (guesses & differences).any(axis=0)
