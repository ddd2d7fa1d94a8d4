"""Why a guess was good or poor, shown on the words of its own position."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from fivefold.coach.kinds import FEW, TRAP_WORDS, Trap, largest_group, likely_words, open_boards, trap_among
from fivefold.coach.yardstick import Yardstick
from fivefold.games.advice import Board
from fivefold.games.boards.layout import layout_of
from fivefold.games.game import Position
from fivefold.models.lexicon import zipf
from fivefold.notes import Note, joined
from fivefold.rules.clues import either, ignored_clues, ruled_out
from fivefold.rules.feedback import GREEN, is_win, score
from fivefold.rules.words import shout
from fivefold.sentences import REASONS

VOWELS = frozenset("aeiou")
CLUES_NAMED, WORDS_NAMED, LETTERS_NAMED = 2, 3, 5
# A word is plainly commoner than another by this much on the Zipf scale: three times as common.
COMMONER = 0.5
EVERYDAY_ZIPF = 3.0  # Once in a million words.
# A letter is worth a tile if the answer has it this often.
COMMON_LETTER = 0.2
# A trap that a guess walks into less often than this explains little.
TRAP_AHEAD = 0.08


def reason(code: str, **values: object) -> Note:
    return Note.worded(code, REASONS[code].text.format(**values), values)


def discreet(given: Note) -> Note:
    """The same reason, with no other word and no new letter in it."""
    text = REASONS[given.code].discreet
    return Note.worded(given.code, text, {}) if text else given


def clues_ignored(word: str, before: Position) -> list[str]:
    """No guess can follow the clues of several boards, so there only a letter that they all lack counts."""
    layout = before.derived(layout_of)
    columns = [layout.columns[group.boards[0]] for group in layout.groups]
    if layout.unsolved == 1:
        return ignored_clues(word, columns[0])
    if layout.unopened:
        return []
    absent = [letter for letter in dict.fromkeys(word) if all(ruled_out(letter, column) for column in columns)]
    return [f"no board left has {either(absent)}"] if absent else []


def whole_percent(chance: float) -> str:
    """As much as a person can use. What is not certain never reads as certain."""
    return f"{min(max(chance, 0.01), 0.99):.0%}"


def a_chance(chance: float) -> str:
    figure = whole_percent(chance)
    article = "under a" if chance < 0.005 else "an" if figure.startswith(("8", "11", "18")) else "a"
    return f"{article} {figure} chance"


def why_best(yardstick: Yardstick) -> Note:
    return why_good(yardstick, yardstick.best.word)


def why_good(yardstick: Yardstick, word: str) -> Note:
    merits = (merit for case in _cases(yardstick, word) for merit in case.merits())
    return next(merits, reason("sound"))


def why_poor(yardstick: Yardstick, word: str) -> Note:
    faults = (fault for case in _cases(yardstick, word) for fault in case.faults())
    return next(faults, reason("slower", best=yardstick.known.model.display(yardstick.best.word)))


def _cases(yardstick: Yardstick, word: str) -> Iterator["Case"]:
    """The board on which the best guess is likeliest to win comes first, and then those with fewest words."""
    boards, best = open_boards(yardstick.known, yardstick.boards), yardstick.best.word
    for board in sorted(boards, key=lambda board: (-_chance(best, board), board.plausible)):
        yield Case(yardstick.known, word, best, boards, board)


class Case:
    """A guess beside the best one, on one of the open boards.

    Every merit and fault that it gives is true, and the one that a player can best act on comes first.
    """

    def __init__(self, position: Position, word: str, best: str, boards: Sequence[Board], board: Board) -> None:
        self.position, self.word, self.best, self.boards, self.board = position, word, best, boards, board
        self.chances = dict(zip(board.words, board.probabilities, strict=True))
        self.likely = likely_words(board)
        self.few = len(self.likely) <= FEW
        self.show = position.model.display

    def merits(self) -> Iterator[Note]:
        word, likely = self.word, self.likely
        chance = max(_chance(word, board) for board in self.boards)
        if any(board.words == (word,) for board in self.boards):
            yield reason("only_word" if len(self.boards) == 1 else "sure_board")
        if trap := self.trap:
            tested = trap.letters_tested(word)
            stuck = largest_group(word, trap.words) >= len(trap.words) - 1
            if len(tested) > 1 and not stuck and not trap.fits(word):
                yield reason("avoids_trap", letters=self._listed(tested), **self._facts_of(trap))
            elif stuck and word in trap.words:
                yield reason("in_trap", **self._facts_of(trap))
        groups = [words for colours, words in self._groups(word, list(likely)).items() if not is_win(colours)]
        pair = {"one": self.show(groups[0][0]), "other": self.show(groups[1][0])} if groups[1:] else {}
        if self.few and word in likely and pair:
            yield reason("try_and_split", **pair)
        if self.few and word in likely and likely[word] == max(likely.values()):
            yield reason("likeliest", chance=a_chance(likely[word]))
        if self.few and word in likely:
            yield reason("fair_try", chance=a_chance(chance))
        if letters := self._listed(self._new_letters(word)):
            if self.few and not chance and pair:
                yield reason("probe", letters=letters, **pair)
            if 0 < (left := round(self._average_left(word))) < self.board.remaining:
                yield reason("best", letters=letters, count=f"{self.board.remaining:,}", left=f"{left:,}")

    def faults(self) -> Iterator[Note]:
        yield from self._slips()
        yield from self._traps()
        if self.few:
            yield from self._long_shots()
        if not self.few or self.word not in self.chances:
            yield from self._wasted_tiles()
        yield from self._confusions()

    @cached_property
    def trap(self) -> Trap | None:
        return trap_among(self.likely)

    def _slips(self) -> Iterator[Note]:
        """Leaving out a known letter may be a plan. Trying one again where it has failed is not."""
        clues = clues_ignored(self.word, self.position)
        if self._dead_tiles(self.word) > self._dead_tiles(self.best) and clues:
            letters = self._listed(self._new_letters(self.best))
            if _chance(self.best, self.board):
                instead = "fits every clue" if len(self.boards) == 1 else "could have solved a board"
            else:
                instead = f"would have tested {letters}" if letters else "wastes less"
            listed = "; ".join(clues[-CLUES_NAMED:])
            yield reason("ignored_clue", clues=listed, best=self.show(self.best), instead=instead)

    def _traps(self) -> Iterator[Note]:
        if not self.position.rows:
            return
        if self.trap and self.trap.fits(self.word) and largest_group(self.word, self.trap.words) >= TRAP_WORDS - 1:
            yield from self._way_out("trap", self.trap)
        for words in self._groups(self.word, list(self.likely)).values():
            chances = {word: self.likely[word] for word in words}
            if sum(chances.values()) >= TRAP_AHEAD and (trap := trap_among(chances)):
                yield from self._way_out("trap_ahead", trap)

    def _way_out(self, code: str, trap: Trap) -> Iterator[Note]:
        letters, left = trap.letters_tested(self.best), largest_group(self.best, trap.words)
        if len(letters) > 1 and left < largest_group(self.word, trap.words):
            facts = self._facts_of(trap)
            if code == "trap_ahead":
                facts["count"] = len(trap.words)
            yield reason(code, best=self.show(self.best), letters=self._listed(letters), **facts)

    def _long_shots(self) -> Iterator[Note]:
        """With few words left, a guess that fits is judged as a try for the win."""
        word, best, (likeliest, top) = self.word, self.show(self.best), next(iter(self.chances.items()))
        chance, best_chance = max(_chance(word, board) for board in self.boards), _chance(self.best, self.board)
        if len(self.boards) == 1 and not clues_ignored(word, self.position) and word not in self.likely:
            rival = {"likeliest": best, "chance": a_chance(best_chance)}
            if self.best not in self.likely:
                rival = {"likeliest": self.show(likeliest), "chance": a_chance(top)}
            if day := self.position.model.last_used.get(word):
                yield reason("used_before", word=shout(word), day=str(day))
            if form := _inflection(word):
                yield reason("inflected", form=form, **rival)
            if (self.position.rows or chance) and not self._is_everyday(word):
                yield reason("unlikely", **rival)
        if not chance and best_chance >= 0.25:
            yield reason("no_win", best=best, chance=a_chance(best_chance))
        if chance and best_chance >= max(0.25, 1.5 * chance):
            yield self._likelier(chance, best_chance)

    def _wasted_tiles(self) -> Iterator[Note]:
        word, best = self.word, self.show(self.best)
        missed = [letter for letter in self._new_letters(self.best) if letter not in word]
        if not missed:
            return
        vowels = len(VOWELS.intersection(word))
        if not self.position.rows and vowels > max(2, len(VOWELS.intersection(self.best))):
            yield reason("vowels", count=vowels, best=best, letters=self._listed(missed))
        if len(set(word)) < len(set(self.best)):
            letter, count = shout(max(word, key=word.count)), f"{self.board.remaining:,}"
            yield reason("double_letter", letter=letter, count=count, best=best, letters=self._listed(missed[:1]))
        tried = {letter for row in self.position.rows for letter in row.guess}
        rare = min(sorted(set(word) - tried - set(self.best)), key=self._share, default=None)
        common = self._share(missed[0])
        if rare and common >= COMMON_LETTER and 0 < self._share(rare) < min(common, 0.5) / 2:
            example = next(other for other in self.board.words if missed[0] in other and other != self.best)
            yield reason(
                "rare_letter",
                letter=shout(rare),
                chance=a_chance(self._share(rare)),
                best=best,
                common=shout(missed[0]),
                common_chance=whole_percent(common),
                example=self.show(example),
            )

    def _confusions(self) -> Iterator[Note]:
        """Among few words, the likeliest that the guess leaves together and the best one parts."""
        best = self.show(self.best)
        for words in self._groups(self.word, list(self.likely)).values() if self.few else ():
            named = [part[0] for part in self._groups(self.best, words).values()][:WORDS_NAMED]
            if len(named) > 1:
                yield reason("confuses", words=self._listed(named), all="all" if named[2:] else "both", best=best)
        left, fewer = self._average_left(self.word), self._average_left(self.best)
        if left >= 1.15 * fewer + 0.5:
            words, digits = max(self._groups(self.word, self.board.words).values(), key=len), int(left < fewer + 1)
            figures = {"count": f"{len(words):,}", "left": f"{left:,.{digits}f}", "fewer": f"{fewer:,.{digits}f}"}
            yield reason("leaves_more", words=self._listed(words[:2]), best=best, **figures)
        chance, best_chance = _chance(self.word, self.board), _chance(self.best, self.board)
        if self.few and chance and best_chance >= chance + 0.02:
            yield self._likelier(chance, best_chance)
        if self.few and not chance and best_chance >= 0.05:
            yield reason("no_win", best=best, chance=a_chance(best_chance))

    def _likelier(self, chance: float, best_chance: float) -> Note:
        """A person can act on a word's being commoner, and hardly on the editor's finer tastes."""
        lexicon = self.position.model.lexicon
        own, better = zipf(lexicon)[lexicon.indices([self.word, self.best])]
        return reason(
            "less_common" if better >= own + COMMONER else "less_likely",
            best=self.show(self.best),
            best_chance=a_chance(best_chance),
            chance=whole_percent(chance),
        )

    def _is_everyday(self, word: str) -> bool:
        """Such a word may be a long shot, but a player would not agree that it is unusual."""
        lexicon = self.position.model.lexicon
        return word in self.chances and bool(zipf(lexicon)[lexicon.index[word]] >= EVERYDAY_ZIPF)

    def _groups(self, guess: str, words: Sequence[str]) -> dict[str, list[str]]:
        """Words by the colours that they would give a guess, the likeliest group first."""
        lexicon = self.position.model.lexicon
        codes = lexicon.spelling.replies(lexicon.index[guess], lexicon.indices(words))
        groups = defaultdict(list)
        for word, code in zip(words, codes.tolist(), strict=True):
            groups[code].append(word)
        ordered = sorted(groups.values(), key=lambda group: -sum(map(self.chances.__getitem__, group)))
        return {score(guess, group[0]): group for group in ordered}

    def _average_left(self, guess: str) -> float:
        groups = self._groups(guess, self.board.words).values()
        return sum(len(words) * sum(map(self.chances.__getitem__, words)) for words in groups if words != [guess])

    def _share(self, letter: str) -> float:
        """The chance that the answer has a letter."""
        return sum(chance for word, chance in self.chances.items() if letter in word)

    def _new_letters(self, guess: str) -> list[str]:
        """The letters of a guess that the answer may or may not have, likeliest first."""
        shares = {letter: self._share(letter) for letter in guess}
        new = [letter for letter, share in shares.items() if 0.005 < share < 0.995]
        return sorted(new, key=lambda letter: -shares[letter])

    def _dead_tiles(self, guess: str) -> int:
        """How many tiles have a letter that is ruled out, or one that has already failed in that place."""
        layout = self.position.derived(layout_of)
        columns = [layout.columns[group.boards[0]] for group in layout.groups]

        def is_dead(place: int, letter: str) -> bool:
            return all(
                ruled_out(letter, column)
                or any(row.guess[place] == letter and row.feedback[place] != GREEN for row in column)
                for column in columns
            )

        return sum(is_dead(place, letter) for place, letter in enumerate(guess))

    def _facts_of(self, trap: Trap) -> dict[str, object]:
        others = [word for word in trap.words if word not in (self.word, self.best)]
        count = sum(map(trap.fits, self.board.words))
        return {"count": count, "pattern": shout(trap.pattern), "words": self._listed(others[:2])}

    def _listed(self, items: Sequence[str]) -> str:
        """Words or letters, as in `F, Z and B`."""
        return joined([self.show(item) for item in items[:LETTERS_NAMED]])


def _chance(word: str, board: Board) -> float:
    return board.probabilities[board.words.index(word)] if word in board.words else 0.0


def _inflection(word: str) -> str | None:
    if word.endswith("s") and not word.endswith(("ss", "us", "is")):
        return "plural, or another word with an S added"
    return "past tense" if word.endswith("ed") and not word.endswith("eed") else None
