"""Graded help in place of the word: the count and the kind of move, then a useful letter, then a good guess."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from fivefold.coach.kinds import FEW, Wanted, likely_words, open_boards, wanted_move
from fivefold.coach.preferences import HINT_LEVELS
from fivefold.coach.spoilers import is_withheld, without_spoilers
from fivefold.coach.yardstick import Yardstick
from fivefold.errors import InputError
from fivefold.games.advice import Board
from fivefold.games.game import Advice, Player, Position, Situated
from fivefold.notes import counted, percent
from fivefold.results import UNREPORTED, reported
from fivefold.rules.words import plain_forms, shout

LEVELS = HINT_LEVELS
WORTH_A_MENTION, RISK_WORTH_A_MENTION = 0.005, 0.0005  # What a rarer word must save, in guesses or in games lost.
MOVES = {
    "probe": "Test new letters: it is too early to try for the win.",
    "go": "Go for it: play a word that fits every clue.",
    "trap": "Beware a trap: several of them look alike. Find a word that tests their differing letters together.",
}
NO_WAY_OUT = "Beware a trap: several of them look alike. Choose the one that would rule out most of the others."


@dataclass(frozen=True)
class Help:
    level: int
    kind: Wanted | None  # The kind of move that the position wants.
    letter: str | None
    word: str | None
    lines: tuple[str, ...]  # One for each level.


@dataclass(frozen=True)
class Count:
    """Both are 0 on a board that is solved."""

    remaining: int
    plausible: int


@dataclass(frozen=True, kw_only=True)
class Hint(Situated):
    """Nothing in it comes from knowing the answer."""

    level: int = field(metadata=UNREPORTED)
    kind: Wanted | None = field(metadata=UNREPORTED)
    letter: str | None = field(metadata=UNREPORTED)
    word: str | None = field(metadata=UNREPORTED)
    lines: tuple[str, ...] = field(metadata=UNREPORTED)
    boards: tuple[Count, ...]

    @reported
    def hint(self) -> Help:
        return Help(self.level, self.kind, self.letter, self.word, self.lines)

    @property
    def remaining(self) -> tuple[int, ...]:
        return tuple(board.remaining for board in self.boards)

    @property
    def plausible(self) -> tuple[int, ...]:
        return tuple(board.plausible for board in self.boards)


def hint(
    position: Position, player: Player, level: int, *, no_spoilers: bool = False, past_answers: bool = False
) -> Hint:
    """The count and the kind of move are the yardstick's, so that they agree with the verdict on the player's word."""
    if not 1 <= level <= LEVELS:
        raise InputError(f"A hint's level is from 1 to {LEVELS}, not {level}.")
    boards, notes = position.boards, (*position.model.notes, *position.game.cautions(position))
    yardstick = Yardstick.at(position, player, past_answers=past_answers) if position.game.reviewable else None
    plausible = [one.remaining for one in yardstick.boards] if yardstick else [one.plausible for one in boards]
    counts = tuple(
        Count(0, 0) if one.solved else Count(one.remaining, min(known, one.remaining))
        for one, known in zip(boards, plausible, strict=True)
    )
    lines, kind, letter, word = [_count(position, counts)], None, None, None
    if yardstick and not position.over:
        kind, line = _kind_of_move(yardstick)
        lines[0] += f" {line}"
    if level >= 2 and not position.over:
        letter, line = _useful_letter(position, [board for board in boards if not board.solved])
        lines.append(line)
    if level >= 3 and not position.over:
        advice = position.game.advise(position, player, 1)
        word, line = _good_guess(without_spoilers(position, advice) if no_spoilers else advice)
        remembers = position.model.last_used and not past_answers
        if yardstick and remembers and kind != "probe" and word != yardstick.best.word:
            line += " It makes use of which words have already been answers."
        lines.append(line)
    return Hint(
        position=position,
        level=level,
        kind=kind,
        letter=letter,
        word=word,
        lines=tuple(lines),
        boards=counts,
        notes=notes,
    )


def _kind_of_move(yardstick: Yardstick) -> tuple[Wanted, str]:
    """While many words are left, no search is needed to tell."""
    position, boards = yardstick.known, yardstick.boards
    if position.turn < position.rules.limit and all(board.plausible > FEW for board in open_boards(position, boards)):
        return "probe", MOVES["probe"]
    kind = wanted_move(position, boards, yardstick.best.word)
    stuck = kind == "trap" and any(yardstick.best.word in likely_words(board) for board in boards)
    return kind, NO_WAY_OUT if stuck else MOVES[kind]


def _count(position: Position, boards: Sequence[Count]) -> str:
    if position.won:
        return f"Solved in {len(position.rows)}."
    ending = " No guesses are left." if position.over else ""
    if len(boards) > 1:
        counts = ", ".join(f"{board.plausible:,}" if board.remaining else "solved" for board in boards)
        all_plausible = all(board.plausible == board.remaining for board in boards)
        return f"{'Words' if all_plausible else 'Plausible words'} left on each board: {counts}.{ending}"
    (board,) = boards
    verb = "is" if board.plausible == 1 else "are"
    if board.plausible == board.remaining:
        return f"{counted(board.remaining, 'word')} {verb} left.{ending}"
    return f"{counted(board.plausible, 'plausible word')} {verb} left, of {board.remaining:,} that fit.{ending}"


def _useful_letter(position: Position, boards: Sequence[Board]) -> tuple[str, str]:
    """The likeliest letter not yet tried or, if the words left have none, the likeliest place for a known one."""
    tried = {letter for row in position.rows for letter in plain_forms(row.guess)}
    tried_at = {spot for row in position.rows for spot in enumerate(row.guess)}
    letters: dict[str, float] = defaultdict(float)
    places: dict[tuple[int, str], float] = defaultdict(float)
    for board in boards:
        for word, chance in board.candidates:
            for letter in set(plain_forms(word)) - tried:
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


def _good_guess(advice: Advice) -> tuple[str, str]:
    word = advice.lead.word
    if is_withheld(word):
        return word, "A good guess here is one that could be the answer, so it is not shown."
    return word, " ".join(filter(None, [f"A good guess: {advice.model.display(word)}.", rarer_line(advice)]))


def rarer_line(advice: Advice) -> str:
    """What an obscure word would gain over the best familiar one. Empty if that is next to nothing."""
    lead, best = advice.lead, advice.suggestions[0]
    if lead.expected_guesses is None or best.expected_guesses is None:
        return ""
    gains, saving = [], lead.expected_guesses - best.expected_guesses
    if saving >= WORTH_A_MENTION:
        gains.append(f"saves {saving:.2f} guesses on average")
    risks = best.loss_probability, lead.loss_probability
    if risks[0] is not None and risks[1] is not None and risks[1] - risks[0] >= RISK_WORTH_A_MENTION:
        gains.append(f"loses {percent(risks[0])} of games, not {percent(risks[1])}")
    name = "A rarer word" if is_withheld(best.word) else f"The rarer {advice.model.display(best.word)}"
    return f"{name} {' and '.join(gains)}." if gains else ""
