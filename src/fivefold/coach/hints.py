"""Graded help in place of the word: the count, then a useful letter, then a familiar good guess."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from fivefold.coach.spoilers import is_withheld, without_spoilers
from fivefold.errors import InputError
from fivefold.games.advice import Advice, Board, Suggestion
from fivefold.games.game import Player, Position
from fivefold.models.lexicon import zipf
from fivefold.models.model import Model
from fivefold.notes import note_fields, percent
from fivefold.rules.words import shout

LEVELS = 3
FAMILIAR_ZIPF = 3.0  # One use in a million words.
# The opener's usual five are remembered; later in the game a longer list is cheap.
OPENERS_CONSIDERED, GUESSES_CONSIDERED = 5, 12
# Past this many expected guesses behind the best, a word is no longer a good one.
GOOD_ENOUGH = 0.25


@dataclass(frozen=True, kw_only=True)
class Hint:
    """Each level adds a line to those below it. Nothing in it comes from knowing the answer."""

    level: int
    remaining: tuple[int, ...]  # On each board; 0 on one that is solved.
    letter: str | None = None
    word: str | None = None
    lines: tuple[str, ...]
    notes: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """What `fivefold suggest --hint --json` prints."""
        return {
            "hint": {"level": self.level, "letter": self.letter, "word": self.word, "lines": list(self.lines)},
            "boards": [{"remaining": count} for count in self.remaining],
            **note_fields(self.notes),
        }


def hint(position: Position, player: Player, level: int, *, no_spoilers: bool = False) -> Hint:
    """Only the last level searches."""
    if not 1 <= level <= LEVELS:
        raise InputError(f"A hint's level is from 1 to {LEVELS}, not {level}.")
    boards, notes = position.game.boards(position), (*position.model.notes, *position.game.cautions(position))
    remaining = tuple(0 if board.solved else board.remaining for board in boards)
    lines, letter, word = [_count(position, boards)], None, None
    if level >= 2 and not position.over:
        letter, line = _useful_letter(position, [board for board in boards if not board.solved])
        lines.append(line)
    if level >= 3 and not position.over:
        advice = position.game.advise(position, player, GUESSES_CONSIDERED if position.rows else OPENERS_CONSIDERED)
        word, line = _good_guess(advice, without_spoilers(position, advice) if no_spoilers else advice)
        lines.append(line)
    return Hint(level=level, remaining=remaining, letter=letter, word=word, lines=tuple(lines), notes=notes)


def _count(position: Position, boards: Sequence[Board]) -> str:
    if position.won:
        return f"Solved in {len(position.rows)}."
    ending = " No guesses are left." if position.over else ""
    if len(boards) > 1:
        counts = ", ".join("solved" if board.solved else f"{board.remaining:,}" for board in boards)
        return f"Words left on each board: {counts}.{ending}"
    (board,) = boards
    likely, covered = 0, 0.0
    while covered < 0.9 and likely < board.remaining:
        likely, covered = likely + 1, covered + board.probabilities[likely]
    said = "1 word is left." if board.remaining == 1 else f"{board.remaining:,} words are left."
    if 2 * likely <= board.remaining:
        holders = f"{likely:,} hold" if likely > 1 else "one holds"
        said += f" The likeliest {holders} {covered:.0%} of the chance."
    return said + ending


def _useful_letter(position: Position, boards: Sequence[Board]) -> tuple[str, str]:
    """The likeliest letter not yet tried or, if the words left have none, the likeliest place for a known one."""
    tried = {letter for row in position.rows for letter in row.guess}
    tried_at = {spot for row in position.rows for spot in enumerate(row.guess)}
    letters: dict[str, float] = defaultdict(float)
    places: dict[tuple[int, str], float] = defaultdict(float)
    for board in boards:
        for word, chance in board.candidates:
            for letter in set(word) - tried:
                letters[letter] += chance / len(boards)
            for spot in set(enumerate(word)) - tried_at:
                places[spot] += chance / len(boards)
    subject = "the answer" if len(boards) == 1 else "an unsolved word"
    if letters:
        letter = min(letters, key=lambda one: (-round(letters[one], 9), one))
        return (
            letter,
            f"Try the letter {shout(letter)}: the chance that {subject} has it is {percent(letters[letter])}.",
        )
    if not places:
        first = boards[0].words[0][0]
        return first, f"Every letter has been seen in its place. The likeliest word begins with {shout(first)}."
    place, letter = min(places, key=lambda one: (-round(places[one], 9), one))
    chance_there = percent(places[place, letter])
    return (
        letter,
        f"Try {shout(letter)} as letter {place + 1}: the chance that {subject} has it there is {chance_there}.",
    )


def _good_guess(advice: Advice, shown: Advice) -> tuple[str, str]:
    """`shown` is the same advice, perhaps with words withheld."""
    choice = _familiar([*advice.suggestions, *advice.possible_suggestions], advice.model)
    place = [*advice.suggestions, *advice.possible_suggestions].index(choice)
    word = [*shown.suggestions, *shown.possible_suggestions][place].word
    if is_withheld(word):
        return word, "A good guess here is one that could be the answer, so it is not shown."
    behind = _behind(choice, advice.suggestions[0])
    cost = f" It is {behind:.2f} guesses behind the best on average." if behind >= 0.005 else ""
    return word, f"A good guess: {advice.model.display(word)}.{cost}"


def _familiar(ranked: Sequence[Suggestion], model: Model) -> Suggestion:
    """The best of the familiar words or, if none is good enough, the commonest of the good ones."""
    ranked = [one for one in ranked if one.word not in model.offensive] or ranked
    best, frequencies = ranked[0], zipf(model.lexicon)
    good = [
        one
        for one in sorted(ranked, key=lambda one: _behind(one, best))
        if _behind(one, best) <= GOOD_ENOUGH and (one.loss_probability or 0.0) <= (best.loss_probability or 0.0) + 0.005
    ]
    return max(good, key=lambda one: min(frequencies[model.lexicon.index[one.word]], FAMILIAR_ZIPF))


def _behind(one: Suggestion, best: Suggestion) -> float:
    if one.expected_guesses is None or best.expected_guesses is None:
        return 0.0
    return max(0.0, one.expected_guesses - best.expected_guesses)
