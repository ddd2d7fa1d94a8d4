"""Why a guess was good or poor, in one sentence."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from fivefold.coach.odds import replies_to
from fivefold.games.advice import Board
from fivefold.games.boards.layout import layout_of
from fivefold.games.game import Position
from fivefold.notes import Note, percent
from fivefold.rules.clues import either, ignored_clues, ruled_out
from fivefold.rules.feedback import score
from fivefold.rules.words import shout

# A guess that gives up less than this, in guesses, has no fault worth naming.
SLIGHT = 0.03
# Among more plausible words than this, one pair that is not told apart explains little.
FEW = 25
CLUES_NAMED = 3
VOWELS = frozenset("aeiou")


class Wording(NamedTuple):
    sentence: str
    discreet: str = ""  # In place of a sentence that names a word or spells a clue.


WORDINGS = {
    "only_word": Wording("It was the only word left."),
    "likeliest": Wording("It was the likeliest word, at {chance}, and no guess was better."),
    "probe": Wording("It could not win, but it sorted out the words left as well as any guess."),
    "best": Wording("No guess was better."),
    "best_familiar": Wording("No familiar word was better."),
    "close": Wording("It was almost as good as {better}.", "It was almost as good as the best."),
    "usual_opener": Wording("It is your usual opener."),
    "vowels": Wording("It spends {count} tiles on vowels, which tell words apart less well than common consonants do."),
    "used_before": Wording(
        "{word} was already the answer on {day}, so it was unlikely to come again.",
        "It had been the answer before, so it was unlikely to come again.",
    ),
    "unlikely": Wording(
        "It fitted the clues but was an unlikely answer: {chance}, against {top_chance} for {top}.",
        "It fitted the clues but was an unlikely answer.",
    ),
    "ignored_clue": Wording("It ignored {clues}: {listed}.", "It ignored a clue."),
    "no_win": Wording(
        "It could not win, when {better} had a {chance} chance.", "It could not win, when another word was likely to."
    ),
    "double_letter": Wording(
        "It spends two tiles on {letter}, and so tests fewer letters than {better}.",
        "It spends two tiles on one letter.",
    ),
    "confuses": Wording(
        "It could not tell {one} from {other}, as {better} could.", "It could not tell two likely words apart."
    ),
    "less_likely": Wording(
        "{better} was the likelier answer: {top_chance} against {chance}.", "Another word was the likelier answer."
    ),
    "leaves_more": Wording(
        "It leaves {left} plausible words on average, where {better} leaves {fewer}.",
        "It leaves more words on average than the best guess.",
    ),
    "harder": Wording(
        "{better} leaves words that are easier to tell apart.",
        "Another guess leaves words that are easier to tell apart.",
    ),
}


def _reason(code: str, **values: object) -> Note:
    return Note(code, WORDINGS[code].sentence, **values)


def discreet(reason: Note) -> Note:
    """The same reason with no word and no clue in it."""
    wording = WORDINGS[reason.code]
    return Note(reason.code, wording.discreet) if wording.discreet else reason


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


def praise(word: str, boards: Sequence[Board]) -> Note:
    """For a best guess. `boards` are the unsolved ones, as they stood before it."""
    if len(boards) > 1:
        return _reason("best")
    (board,) = boards
    if board.words == (word,):
        return _reason("only_word")
    if board.plausible > FEW:
        return _reason("best")
    if word not in board.words:
        return _reason("probe")
    leads = board.words[0] == word and board.probabilities[0] > board.probabilities[1]
    return _reason("likeliest", chance=percent(board.probabilities[0])) if leads else _reason("best")


def fault(word: str, better: str, behind: float, before: Position, boards: Sequence[Board], *, usual: bool) -> Note:
    """For any other guess. It is `behind` the best familiar word, `better`, by so many guesses."""
    if word == better or behind <= 0:
        return _reason("best_familiar")
    if usual:
        return _reason("usual_opener")
    if behind < SLIGHT:
        return _reason("close", better=before.model.display(better))
    return next(_faults(word, better, before, boards))


def _faults(word: str, better: str, before: Position, boards: Sequence[Board]) -> Iterator[Note]:
    """Each is true of the guess. The one that a player can best act on comes first."""
    model, named = before.model, before.model.display(better)
    board = max(boards, key=lambda one: _chance(better, one))
    chance, better_chance = max(_chance(word, one) for one in boards), _chance(better, board)
    few, clues = board.plausible <= FEW, clues_ignored(word, before)
    # A guess for the win is judged as one. Early on, no word is likely enough for that to matter.
    if len(boards) == 1 and few and not clues and chance < board.probabilities[0] / 2:
        if day := model.last_used.get(word):
            yield _reason("used_before", word=shout(word), day=str(day))
        if (chance or before.rows) and word not in board.words[: board.plausible]:
            top, top_chance = model.display(board.words[0]), percent(board.probabilities[0])
            yield _reason("unlikely", chance=percent(chance), top=top, top_chance=top_chance)
    if better_chance >= 0.5 and not chance and (len(boards) > 1 or not clues):
        yield _reason("no_win", better=named, chance=percent(better_chance))
    if len(clues) > len(clues_ignored(better, before)):
        counted = f"{len(clues)} clues, among them" if clues[CLUES_NAMED:] else "clues" if clues[1:] else "a clue"
        yield _reason("ignored_clue", clues=counted, listed="; ".join(clues[:CLUES_NAMED]))
    if not before.rows and (count := len(VOWELS.intersection(word))) > max(2, len(VOWELS.intersection(better))):
        yield _reason("vowels", count=count)
    if not few and len(set(word)) < len(set(better)):
        yield _reason("double_letter", letter=shout(max(word, key=word.count)), better=named)
    if chance and better_chance >= max(0.25, 2 * chance):
        yield _reason("less_likely", better=named, top_chance=percent(better_chance), chance=percent(chance))
    if few and (pair := _confused(word, better, board)):
        yield _reason("confuses", one=model.display(pair[0]), other=model.display(pair[1]), better=named)
    if chance and few and better_chance > 1.05 * chance:
        yield _reason("less_likely", better=named, top_chance=percent(better_chance), chance=percent(chance))
    left, fewer = (round(sum(_average_left(guess, one, before) for one in boards), 1) for guess in (word, better))
    if left > 1.05 * fewer:
        digits = int(fewer < 20)
        yield _reason("leaves_more", left=f"{left:,.{digits}f}", fewer=f"{fewer:,.{digits}f}", better=named)
    yield _reason("harder", better=named)


def _chance(word: str, board: Board) -> float:
    return board.probabilities[board.words.index(word)] if word in board.words else 0.0


def _confused(word: str, better: str, board: Board) -> tuple[str, str] | None:
    """The likeliest two plausible words that give `word` the same colours, and `better` different ones."""
    pairs = [
        (one.probability * other.probability, (one.word, other.word))
        for one, other in combinations(board.candidates[: board.plausible], 2)
        if score(word, one.word) == score(word, other.word) and score(better, one.word) != score(better, other.word)
    ]
    return max(pairs, key=lambda pair: pair[0])[1] if pairs else None


def _average_left(guess: str, board: Board, before: Position) -> float:
    replies = replies_to(guess, board, before.model)
    return float(replies.chances @ replies.plausible)
