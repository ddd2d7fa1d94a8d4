"""A list of words as numbers, in any alphabet, and the feedback of all of them against chosen answers."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from fivefold.engine import vectors as v
from fivefold.engine.arrays import LANES, Bits, Flags, Ints, Replies, aligned_zeros, block_count, pack, reply_type
from fivefold.engine.kernel import Cube, Matrix, kernel
from fivefold.rules.clues import Mode
from fivefold.rules.feedback import GREEN, GREY, Row, plain_rows, revealed_counts
from fivefold.rules.words import plain_forms

REMEMBERED_LETTERS = 40


class Spelling:
    """`letters[word, place]` counts from 0 through the alphabet that the words use."""

    def __init__(self, letters: Ints, alphabet: dict[str, int], written: Mapping[str, str]) -> None:
        self.letters = letters
        self.alphabet = alphabet
        self._written = written  # The words that have a final form of a letter, by their plain letters.
        self.size, self.length = letters.shape
        self._known_letters: dict[str, tuple[Flags, NDArray[np.uint8]]] = {}

    @classmethod
    def of(cls, words: Sequence[str]) -> "Spelling":
        text = "".join(words)
        plain = plain_forms(text)
        written = {} if plain == text else {plain_forms(word): word for word in words}
        points = np.frombuffer(plain.encode("utf-32-le"), np.uint32)
        used = np.bincount(points) > 0
        letters = (np.cumsum(used, dtype=np.int64) - 1)[points].reshape(len(words), -1)
        return cls(letters, {chr(point): code for code, point in enumerate(np.flatnonzero(used))}, written)

    def take(self, words: Ints | slice) -> "Spelling":
        return Spelling(self.letters[words], self.alphabet, self._written)

    def words(self, letters: Ints) -> tuple[str, ...]:
        """Rows of letters as the words that they spell."""
        plain = map("".join, np.array(list(self.alphabet))[letters].tolist())
        return tuple(self._written.get(word, word) for word in plain)

    @cached_property
    def placed(self) -> Bits:
        """`[letter, place]`: the words with that letter in that place."""
        return np.array([pack(self._columns == letter) for letter in range(len(self.alphabet))])

    @cached_property
    def repeated(self) -> Bits:
        """`[letter, k]`: the words with more than k copies of that letter."""
        more = np.zeros_like(self.placed)
        for place in range(self.length):
            here = self.placed[:, place, None]
            more[:, 1:] |= more[:, :-1] & here
            more[:, :1] |= here
        return more

    @cached_property
    def _columns(self) -> NDArray[np.int32]:
        return np.ascontiguousarray(self.letters.T, np.int32)

    def _occurrences(self, letter: str) -> tuple[Flags, NDArray[np.uint8]]:
        """`[place, word]` flags of a letter, and each word's count of it."""
        if known := self._known_letters.get(letter):
            return known
        found = self._columns == self.alphabet.get(letter, -1)
        known = found, found.sum(axis=0, dtype=np.uint8)
        if len(self._known_letters) < REMEMBERED_LETTERS:
            self._known_letters[letter] = known
        return known

    def allowed(self, rows: Sequence[Row], mode: Mode) -> Flags:
        """The words that `mode` lets follow `rows`. Under `strict` they are the words that fit the rows."""
        allowed = np.ones(self.size, np.bool_)
        for row in plain_rows(rows) if mode != "normal" else ():
            revealed = revealed_counts(*row)
            for place, (letter, colour) in enumerate(zip(*row, strict=True)):
                found, copies = self._occurrences(letter)
                allowed &= copies >= revealed[letter]
                if colour == GREEN:
                    allowed &= found[place]
                elif mode == "strict":
                    allowed &= ~found[place]
                    if colour == GREY:
                        allowed &= copies == revealed[letter]
        return allowed

    def replies(self, guess: int, answers: Ints) -> Ints:
        """One guess's feedback code against each of `answers`, with no kernel to load."""
        word, hidden = self.letters[guess], self._columns[:, answers]
        green = hidden == word[:, None]
        spare = {letter: ((hidden == letter) & ~green).sum(axis=0) for letter in set(word.tolist())}
        codes = np.zeros(len(answers), np.int64)
        for place, letter in enumerate(word.tolist()):
            yellow = ~green[place] & (spare[letter] > 0)
            spare[letter] -= yellow
            codes = codes * 3 + 2 * green[place] + yellow
        return codes

    def buckets(self, guess: int, answers: Ints) -> dict[int, Ints]:
        """`answers` grouped by feedback code, each group in the order given."""
        codes = self.replies(guess, answers)
        order = np.argsort(codes, kind="stable")
        distinct, starts = np.unique(codes[order], return_index=True)
        return dict(zip(distinct.tolist(), np.split(answers[order], starts[1:]), strict=False))


def reply_table(guesses: Spelling, answers: Ints) -> Replies:
    """`[answer, guess]` feedback codes for `answers`, which are rows of letters in the same alphabet.

    The guess axis is padded with zeros to a whole, odd number of blocks: rows a power of two
    apart would fight over the same cache lines.
    """
    blocks = block_count(guesses.size)
    table = aligned_zeros((len(answers), (blocks | 1) * LANES), reply_type(guesses.length))
    scratch = np.empty((guesses.length + 1, blocks), np.uint64)
    _score(guesses.placed, np.ascontiguousarray(answers, np.int64), scratch, table)
    return table


@kernel
def _score(placed: Cube[Bits], answers: Matrix[Ints], yellow: Matrix[Bits], table: Matrix[Replies]) -> None:
    """Score 64 guesses at a time, one to a bit, then spread the bits into lanes."""
    _, length, blocks = placed.shape
    spare = length  # The last row of `yellow` marks the guesses that have not used up a letter.
    for row in range(len(answers)):
        for place in range(length):
            for block in range(blocks):
                yellow[place, block] = 0
        for source in range(length):
            letter = answers[row, source]
            for block in range(blocks):
                yellow[spare, block] = ~placed[letter, source, block]
            for place in range(length):
                wanted = answers[row, place]
                for block in range(blocks):
                    taken = placed[wanted, place, block] | yellow[place, block]
                    hit = yellow[spare, block] & placed[letter, place, block] & ~taken
                    yellow[place, block] |= hit
                    yellow[spare, block] &= ~hit
        for block in range(blocks):
            code = v.splat(table, 0)
            for place in range(length):
                code = v.add(code, v.add(code, code))
                code = v.select(v.to_mask(yellow[place, block]), v.add(code, 1), code)
                code = v.select(v.to_mask(placed[answers[row, place], place, block]), v.add(code, 2), code)
            v.store(table, row * table.shape[1] + block * LANES, code)
