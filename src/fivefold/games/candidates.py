"""The words that one board could still be, and how a guess splits them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

import numpy as np

from fivefold.engine.arrays import Flags, Ints
from fivefold.errors import ContradictionError, FeedbackError, InputError, RefusedError
from fivefold.games.advice import Board, Suggestion, plausible_count
from fivefold.games.game import Position
from fivefold.models.model import Model
from fivefold.notes import Note
from fivefold.rules.clues import check_row, check_rows
from fivefold.rules.feedback import COLOUR_NAMES, COLOURS, Row, decode
from fivefold.rules.words import shout


@dataclass(frozen=True)
class Candidates:
    words: Ints  # Indices into the lexicon, heaviest first.
    weights: Ints
    widened: bool = False  # Whether no answer of the model fitted, so that these are any accepted words.
    rows: tuple[Row, ...] = ()  # That they fit.

    def __len__(self) -> int:
        return len(self.words)

    def head(self, count: int) -> "Candidates":
        return self.only(slice(count))

    def only(self, chosen: Flags | slice) -> "Candidates":
        return replace(self, words=self.words[chosen], weights=self.weights[chosen])

    def weight_of(self, model: Model) -> dict[str, int]:
        """Each word's weight, heaviest first."""
        pairs = zip(self.words.tolist(), self.weights.tolist(), strict=True)
        return {model.guesses[word]: weight for word, weight in pairs}

    def board(self, model: Model, *, solved: bool = False) -> Board:
        words = tuple(map(model.guesses.__getitem__, self.words.tolist()))
        return Board(words, tuple((self.weights / self.weights.sum()).tolist()), solved, self._fewest_plausible(model))

    def _fewest_plausible(self, model: Model) -> int | None:
        """The least count of plausible words before any of the rows. Widened words have no earlier count."""
        weights, counts = model.prior, []
        for row in () if self.widened else self.rows:
            counts.append(plausible_count(np.sort(weights[weights > 0])[::-1]))
            weights = weights * model.lexicon.spelling.allowed([row], "strict")
        return min(counts, default=None)

    def notes(self, model: Model) -> tuple[str, ...]:
        if not self.widened:
            return ()
        weighing = "weighted by word frequency" if model.recovery == "frequency" else "equally likely"
        return (Note("widened", model=model.name, how=weighing),)


def fitting(model: Model, rows: Sequence[Row]) -> Candidates:
    """The model's answers that fit the rows or, if there are none, the accepted words that do."""
    fits = model.lexicon.spelling.allowed(rows, "strict")
    weights = model.prior * fits
    widened = not weights.any()
    if widened:
        check_rows_of(model, rows, fits)
        if model.recovery == "refuse":
            raise RefusedError(Note("recovery_refused", model=model.name, words=int(fits.sum())))
        weights = model.fallback * fits
        if not weights.any():
            banned = ", ".join(shout(model.guesses[word]) for word in np.flatnonzero(fits)[:5])
            raise ContradictionError(f"Only banned words fit these rows: {banned}.")
    words = model.ranked(weights)
    return Candidates(words, weights[words], widened, tuple(rows))


def candidates_of(position: Position) -> Candidates:
    """For a game of one board. Use it through `position.derived`."""
    return fitting(position.model, position.rows)


def legal_guesses(position: Position) -> Flags:
    """The words that may be played, for a game of one board."""
    model = position.model
    playable = model.playable.copy()
    playable[position.derived(candidates_of).words] = True
    return model.lexicon.spelling.allowed(position.rows, position.rules.mode) & playable


def advisable(candidates: Candidates, words: Flags) -> Flags:
    """`words`, and the likeliest answers where keeping to `words` would throw the game away."""
    among, weights = words.copy(), candidates.weights
    if 2 * weights[0] >= weights.sum() or weights[0] == weights[-1] or not words[candidates.words].any():
        among[candidates.words[weights == weights[0]]] = True
    return among


def familiar_among(model: Model, *lists: Iterable[Suggestion]) -> list[Suggestion]:
    """The familiar words of rankings that had no search for them, best first; or the first list, if there are none."""
    first, *others = map(list, lists)
    merged = {one.word: one for one in reversed([*first, *chain(*others)])}
    known = [one for one in reversed(merged.values()) if model.familiar[model.lexicon.index[one.word]]]
    listed = [one.word for one in first]
    known.sort(
        key=lambda one: (listed.index(one.word), 0) if one.word in listed else (len(listed), one.expected_guesses or 0)
    )
    return known[: len(first)] or first


def check_rows_of(model: Model, rows: Sequence[Row], fits: Flags) -> None:
    """If no accepted word fits, say why, with the likeliest fix."""
    if fits.any():
        return
    try:
        check_rows(rows)
    except ContradictionError as clash:
        raise ContradictionError(_with_likely_fix(clash.note, model, rows)) from None
    spelling = model.lexicon.spelling
    last = next(count for count in range(1, len(rows) + 1) if not spelling.allowed(rows[:count], "strict").any())
    if last == 1:
        note = Note("no_word_fits.first_row", words=len(model.lexicon), row=last)
    else:
        note = Note("no_word_fits", words=len(model.lexicon), row=last)
    raise ContradictionError(_with_likely_fix(note, model, rows))


def _with_likely_fix(note: Note, model: Model, rows: Sequence[Row]) -> Note:
    """`note`, and the change of one tile that leaves the most probability."""
    spelling = model.lexicon.spelling
    best, advice = (0, 0), Note("fix.unknown")
    for index, row in enumerate(rows):
        others = spelling.allowed([*rows[:index], *rows[index + 1 :]], "strict")
        for place, changed in _retouched(row) if others.any() else ():
            fits = others & spelling.allowed([changed], "strict")
            merit = (int(model.prior[fits].sum()), int(fits.sum()))
            if merit > best:
                best = merit
                advice = Note(
                    "fix",
                    letter=shout(row.guess[place]),
                    place=place + 1,
                    fix_row=index + 1,
                    colour=COLOUR_NAMES[changed.feedback[place]],
                    fix=str(changed),
                )
    return Note.worded(note.code, f"{note} {advice}", note.values | advice.values)


def _retouched(row: Row) -> Iterator[tuple[int, Row]]:
    for place in range(len(row.guess)):
        for colour in COLOURS:
            changed = Row(row.guess, row.feedback[:place] + colour + row.feedback[place + 1 :])
            try:
                check_row(changed, 0)
            except FeedbackError:
                continue
            yield place, changed


def described(suggestion: Suggestion, model: Model, candidates: Candidates, plausible: int | None = None) -> Suggestion:
    """`suggestion` with its one-turn figures, which are over every candidate. The win is a bucket of one.

    `plausible` is how many of the candidates are, if they are to be counted apart.
    """
    guess = model.lexicon.index[suggestion.word]
    replies = model.lexicon.spelling.replies(guess, candidates.words)
    _, bucket, sizes = np.unique(replies, return_inverse=True, return_counts=True)
    total = candidates.weights.sum()
    chances = np.bincount(bucket, candidates.weights) / total
    if plausible:
        counts = np.bincount(bucket[:plausible], minlength=len(sizes))
        suggestion = replace(suggestion, expected_plausible=float(chances @ counts), worst_plausible=int(counts.max()))
    return replace(
        suggestion,
        entropy=float(chances @ np.log2(1 / chances)),
        win_probability=float(candidates.weights[candidates.words == guess].sum() / total),
        expected_remaining=float(chances @ sizes),
        worst_bucket=int(sizes.max()),
    )


class Bucket(NamedTuple):
    """The words that would give one feedback, likeliest first."""

    feedback: str
    probability: float
    words: tuple[str, ...]


def buckets_of(position: Position, guess: str, board: int = 0) -> list[Bucket]:
    """Likeliest first. `board` counts from 0."""
    if not position.game.has_buckets:
        raise InputError(f"A {position.rules.game.title()} guess splits whole grids, so it has no buckets of words.")
    lexicon, left = position.model.lexicon, board_of(position, board)
    words, chances = lexicon.indices(left.words), np.array(left.probabilities)
    codes = lexicon.spelling.replies(lexicon.index[lexicon.parse(guess)], words)
    buckets = [
        Bucket(
            decode(code, lexicon.length),
            float(chances[codes == code].sum()),
            tuple(lexicon.words[word] for word in words[codes == code].tolist()),
        )
        for code in np.unique(codes).tolist()
    ]
    return sorted(buckets, key=lambda bucket: -round(bucket.probability, 12))


def board_of(position: Position, board: int) -> Board:
    """One of `Advice.boards`, with no search."""
    if not 0 <= board < len(position.remaining):
        raise InputError(f"{position.rules.game.title()} has no board {board + 1}.")
    return position.game.boards(position)[board]
