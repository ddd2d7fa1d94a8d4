"""What kind of move a position wants, and the traps that a person can learn to see."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from typing import Literal, NamedTuple

from fivefold.coach.yardstick import Yardstick
from fivefold.games.advice import Board
from fivefold.games.game import Position
from fivefold.rules.feedback import score

Wanted = Literal["trap", "probe", "go"]
Kind = Literal["opener", "second", Wanted]

BLANK = "_"
# With more likely words than this, nobody thinks of them one by one.
FEW = 25
# A trap has at least this many likely words, and they hold at least this share of the probability.
TRAP_WORDS, TRAP_SHARE = 4, 0.5
# A best guess that wins this often is a try for the win.
WORTH_A_TRY = 0.15


class Trap(NamedTuple):
    """Words that differ in only a place or two, so that trying one tells little about the rest."""

    pattern: str  # As in `_ight`.
    words: tuple[str, ...]  # The likely ones, likeliest first.

    def fits(self, word: str) -> bool:
        return all(wanted in (BLANK, letter) for wanted, letter in zip(self.pattern, word, strict=True))

    def letters_tested(self, guess: str) -> list[str]:
        """The letters of a guess that some of the words have and others lack."""
        having = Counter(letter for word in self.words for letter in set(word))
        return [letter for letter in dict.fromkeys(guess) if 0 < having[letter] < len(self.words)]


def likely_words(board: Board) -> dict[str, float]:
    """Each with its chance, likeliest first. Plurals and other long shots are left out."""
    return dict(zip(board.words[: board.plausible], board.probabilities, strict=False))


def open_boards(position: Position, boards: Sequence[Board]) -> list[Board]:
    """Those that the next guess is played on."""
    unsolved = [board for board in boards if not board.solved]
    return unsolved[:1] if position.rules.sequence else unsolved


def largest_group(guess: str, words: Sequence[str]) -> int:
    """The most words that would give a guess the same colours."""
    return max(Counter(score(guess, word) for word in words).values())


def families(words: Iterable[str], blanks: int) -> list[Trap]:
    """The words that fit each pattern with so many blanks."""
    found = defaultdict(list)
    for word in words:
        for places in combinations(range(len(word)), blanks):
            found["".join(BLANK if place in places else letter for place, letter in enumerate(word))].append(word)
    return [Trap(pattern, tuple(fitting)) for pattern, fitting in found.items()]


def trap_among(chances: Mapping[str, float]) -> Trap | None:
    """The pattern with the fewest blanks that most of these likely words fit, if they are hard to tell apart."""
    if not TRAP_WORDS <= len(chances) <= FEW:
        return None
    for blanks in (1, 2) if len(next(iter(chances))) > 4 else (1,):
        pattern, words = max(families(chances, blanks), key=lambda family: sum(map(chances.__getitem__, family.words)))
        if len(words) < TRAP_WORDS or sum(map(chances.__getitem__, words)) < TRAP_SHARE * sum(chances.values()):
            continue
        if any(largest_group(word, words) >= TRAP_WORDS - 1 for word in words):
            return Trap(pattern, words)
    return None


def wanted_move(position: Position, boards: Sequence[Board], best: str) -> Wanted:
    likely = [likely_words(board) for board in open_boards(position, boards)]
    last_guess = position.turn == position.rules.limit
    if not last_guess and len(likely) == 1 and trap_among(likely[0]):
        return "trap"
    return "go" if last_guess or any(words.get(best, 0) >= WORTH_A_TRY for words in likely) else "probe"


def kind_of(yardstick: Yardstick) -> Kind:
    position = yardstick.known
    if not position.rows:
        return "opener"
    wanted = wanted_move(position, yardstick.boards, yardstick.best.word)
    return "second" if wanted == "probe" and position.turn == 2 else wanted
