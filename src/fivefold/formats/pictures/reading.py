"""The game in a picture: the likeliest accepted words that agree with all the colours, and how sure that is."""

import colorsys
import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fivefold.errors import InputError
from fivefold.formats.pictures.boards import COLOURFUL, SPARE_ROWS, Board, Line, distance, find_boards, vividness
from fivefold.formats.pictures.grid import Pixels, without_grain
from fivefold.formats.pictures.tiles import Plane
from fivefold.notes import Note
from fivefold.rules.feedback import COLOURS, is_win, score

Codes = NDArray[np.int8]  # Letters as 0 to 25, or colours as places in COLOURS.
Chances = NDArray[np.float64]

MOST_PIXELS = 40_000_000
GREY, YELLOW, GREEN, UNSEEN = 0, 1, 2, -1
# A letter is sure at this chance, given everything, if some board's tile confirms it and none denies it.
SURE, CONFIRMING, DENYING = 0.995, 0.2, 0.001
MOST_CANDIDATES = 60
# How likely, beside an accepted word, are letters that are no word, and colours that the answer would not give.
UNLISTED, MISCOLOURED = 1e-3, 1e-9
PALETTE_STEP = 22  # Tiles further apart than this have different colours.
# Costs of the ways to name a picture's colours, in nats.
CLASH_COST, SURE_MARGIN, SHARED_NAME_COST = 10, 4, 11
# Up to each hue, the cost of calling it yellow and green: red, orange, amber, yellow, green, blue, the rest.
# Amber is yellow beside a green, and green beside a blue.
HUES = ((8, 1, 1), (32, 6, 0), (41, 0, 2), (72, 0, 12), (178, 12, 0), (255, 0, 6), (360, 1, 1))

DOUBTS = {
    "letters": Note("picture_letters"),
    "colours": Note("picture_colours"),
    "unlisted": Note("picture_unlisted"),
    "clash": Note("picture_clash"),
    "typed": Note("picture_typed"),
    "cut": Note("picture_cut"),
}
UNSEEN_BOARDS = Note("picture_boards")
TOO_LARGE = Note("picture_too_large", most=MOST_PIXELS // 10**6)


class Place(NamedTuple):
    """A tile of every board, counted from 0."""

    row: int
    column: int


@dataclass(frozen=True)
class Reading:
    words: tuple[str, ...] = ()
    boards: tuple[tuple[str, ...], ...] = ((),)  # Each one's colours, turn by turn, until it is solved.
    doubtful: tuple[Place, ...] = ()
    doubts: tuple[Note, ...] = ()
    least_boards: int = 1  # How many the game must have, by what was seen of it.

    @property
    def rows(self) -> tuple[str, ...]:
        """Such as `crane:..y.g`, or `roast:.y...,*` with several boards."""
        turns = itertools.zip_longest(self.words, *self.boards, fillvalue="*")
        return tuple(f"{word}:{','.join(colours)}" for word, *colours in turns)

    @property
    def whole(self) -> bool:
        """Whether every board seems to be there. A game has 1, 2, 4 or another power of two."""
        return len(self.boards) >= self.least_boards and len(self.boards).bit_count() == 1

    @property
    def notes(self) -> tuple[Note, ...]:
        """Why the player should check it."""
        return self.doubts if self.whole else (*self.doubts, UNSEEN_BOARDS)

    @property
    def sure(self) -> bool:
        return not self.notes

    @property
    def garbled(self) -> bool:
        """Whether its words and colours make no game, as when its rows were taken to be of the wrong length."""
        return DOUBTS["unlisted"] in self.doubts or DOUBTS["clash"] in self.doubts

    def joined(self, below: "Reading") -> "Reading":
        """With the boards of a picture from further down the same game. Those that are in both count once."""
        if any(mine != other for mine, other in zip(self.words, below.words, strict=False)):
            raise InputError(Note("pictures_differ"))
        boards: list[tuple[str, ...]] = []
        for kind, start, end, other_start, other_end in SequenceMatcher(None, self.boards, below.boards).get_opcodes():
            boards += self.boards[start:end] + (() if kind == "equal" else below.boards[other_start:other_end])
        words = max(self.words, below.words, key=len)
        if any(len(board) < len(words) and not (board and is_win(board[-1])) for board in boards):
            raise InputError(Note("pictures_differ.rows"))
        doubtful, doubts = sorted({*self.doubtful, *below.doubtful}), dict.fromkeys(self.doubts + below.doubts)
        least = max(self.least_boards, below.least_boards)
        return Reading(words, tuple(boards), tuple(doubtful), tuple(doubts), least)


class Lexicon:
    def __init__(self, words: Sequence[str], weights: Sequence[float] | None) -> None:
        legible = np.array([word.isascii() and word.isalpha() and word.islower() for word in words])
        if legible.mean() < 0.5 or len(words[0]) < 4:  # A few words with accents need not spoil a list.
            raise InputError("Pictures can be read only for words of four or more letters from A to Z.")
        words = list(itertools.compress(words, legible))
        joined = "".join(words)
        self.letters = (np.frombuffer(joined.encode(), dtype=np.int8) - ord("a")).reshape(len(words), -1).T.copy()
        # Players guess odd words too, so the weights are flattened.
        shares = np.ones(len(words)) if weights is None else np.sqrt(np.asarray(weights, dtype=np.float64)[legible])
        self.prior: Chances = 0.8 * shares / shares.sum() + 0.2 / len(words)

    def candidates(self, chances: Chances) -> tuple[Codes, Chances]:
        """The words that a row could be, with their chances. The last is the letters as seen, a word or not."""
        fit = self.prior * np.prod([row[letters] for row, letters in zip(chances, self.letters, strict=True)], axis=0)
        best = np.flatnonzero(fit > 1e-5 * fit.max())
        best = best[np.argsort(-fit[best], kind="stable")[:MOST_CANDIDATES]]
        words = np.vstack([self.letters[:, best].T, chances.argmax(axis=1)]).astype(np.int8)
        odds = np.append(fit[best], UNLISTED * self.prior.min() * chances.max(axis=1).prod())
        return words, odds / odds.sum()

    def colours(self, guess: Codes) -> Codes:
        """The colour of each of the guess's tiles, for every answer."""
        green = self.letters == guess[:, None]
        colours = green * np.int8(GREEN)
        for letter in set(guess.tolist()):
            spare = ((self.letters == letter) & ~green).sum(axis=0, dtype=np.int8)
            for at in np.flatnonzero(guess == letter):
                yellow = ~green[at] & (spare > 0)
                colours[at] += yellow
                spare -= yellow
        result: Codes = colours
        return result


def read_picture(pixels: Pixels, words: Sequence[str], weights: Sequence[float] | None = None) -> Reading:
    """Read an array of height, width and RGB. `words` are the accepted ones, and `weights` say how common each is."""
    lexicon = Lexicon(words, weights)
    boards = find_boards(_prepared(pixels), len(lexicon.letters))
    if not boards:
        return Reading()
    turns = _turns(boards)
    chances = np.ones((max(turn[-1] for turn in turns) + 1, len(lexicon.letters), 26))
    for board, numbers in zip(boards, turns, strict=True):
        chances[numbers] *= [line.chances for line in board.lines]
        chances = np.maximum(chances / chances.sum(axis=2, keepdims=True), 1e-9)
    candidates = [lexicon.candidates(row) for row in chances]
    replies = [np.array([lexicon.colours(word) for word in options]) for options, _ in candidates]

    palette, by_board = _palette(boards)
    shades = np.full((len(boards), *chances.shape[:2]), UNSEEN)  # By board, turn and column.
    for own, numbers, found in zip(shades, turns, by_board, strict=True):
        own[numbers] = found
    tried: list[Trial] = []
    for cost, names in _namings(palette):
        if tried and cost >= min(trial.total for trial in tried) + SURE_MARGIN:
            break
        outcome = _decoded(lexicon, candidates, replies, np.array([*names, UNSEEN], dtype=np.int8)[shades])
        tried.append(Trial(cost + CLASH_COST * bool(outcome.clashes.any()), cost, names, outcome))
    total, cost, names, outcome = min(tried, key=lambda trial: trial.total)
    rivals = [trial.outcome.seen for trial in tried if trial.total < total + SURE_MARGIN]
    if cost >= tried[0].cost + SURE_MARGIN:  # Only the words speak for these names.
        rivals.append(tried[0].outcome.seen)
    recoloured = np.any([rival != outcome.seen for rival in rivals], axis=(0, 1))
    # A colour is in doubt if it shares its name with a commoner one that is clearly different.
    for (one, commoner), (other, rarer) in itertools.combinations(enumerate(palette), 2):
        if names[one] == names[other] and distance(commoner, rarer) > 1.5 * PALETTE_STEP:
            recoloured |= (shades == other).any(axis=0)
    return _reading(boards, turns, outcome, recoloured)


def letters_in(pixels: Pixels, lengths: Sequence[int]) -> int:
    """The length of word whose boards have the most tiles. In a tie it is the first."""
    pixels = _prepared(pixels)

    def tiles(length: int) -> int:
        try:
            rows = sum(len(board.lines) + len(board.rest) for board in find_boards(pixels, length))
        except InputError:
            return 0
        return rows * length if rows > 1 else 0  # A lone row of another length is a keyboard's, or a title.

    return max(lengths, key=tiles)


def _prepared(pixels: Pixels) -> Pixels:
    if pixels.ndim != 3 or pixels.shape[2] != 3 or pixels.dtype != np.uint8 or not pixels.size:
        raise InputError("A picture must be an array of bytes: its height, by its width, by red, green and blue.")
    if pixels.size > 3 * MOST_PIXELS:
        raise InputError(TOO_LARGE)
    return without_grain(np.ascontiguousarray(pixels))  # Or `take` would copy it for each tile.


def _turns(boards: list[Board]) -> list[list[int]]:
    """The turn of each board's rows. One whose top is scrolled away is placed where its words match the others'."""
    longest = max(boards, key=lambda board: (not board.cut, len(board.lines))).lines

    def agreement(lines: list[Line], first: int) -> float:
        pairs = [(line, longest[first + at]) for at, line in enumerate(lines) if 0 <= first + at < len(longest)]
        return float(sum(np.log(26 * (one.chances * other.chances).sum(axis=1)).sum() for one, other in pairs))

    firsts = []
    for board in boards:
        first = max(range(1 - len(board.lines), len(longest)), key=lambda at: (agreement(board.lines, at), -abs(at)))
        firsts.append(first if agreement(board.lines, first) > 0 else 0)
    return [
        [first - min(firsts) + at for at in range(len(one.lines))] for first, one in zip(firsts, boards, strict=True)
    ]


def _palette(boards: list[Board]) -> tuple[list[Plane], list[NDArray[np.intp]]]:
    """The played tiles' few colours, commonest first, and each tile's place among them, or UNSEEN."""
    lines = [line for board in boards for line in board.lines]
    left = np.concatenate([line.colours[line.clear] for line in lines])
    palette: list[Plane] = []
    while len(left) and len(palette) < 5:
        near = distance(left[:: len(left) // 200 + 1, None], left) < PALETTE_STEP
        members = near[near.sum(axis=1).argmax()]
        palette.append(left[members].mean(axis=0))
        left = left[~members]

    def shades(line: Line) -> list[int]:
        # By the commonest of these colours in the tile, since a toast may cover most of it.
        shares = [
            (distance(tile.samples[:, None], np.array(palette)) < PALETTE_STEP).mean(axis=0) for tile in line.tiles
        ]
        return [int(share.argmax()) if share.max() > 0.1 else UNSEEN for share in shares]

    return palette, [np.array([shades(line) for line in board.lines]) for board in boards]


def _namings(palette: list[Plane]) -> list[tuple[float, tuple[int, ...]]]:
    """The likelier ways to call each colour grey, yellow or green, each with how unusual it would be."""
    costs = []
    for colour in palette:
        hue, vivid = 360 * colorsys.rgb_to_hsv(*colour.tolist())[0], vividness(colour) - COLOURFUL
        yellow, green = next(row[1:] for row in HUES if hue <= row[0])
        unusual = yellow == green
        costs.append(np.array([np.clip(vivid, 0, 2 if unusual else 12), yellow, green]))
        costs[-1][1:] = np.minimum(costs[-1][1:] + np.clip(-vivid, 0, 12), 12 + max(-vivid, 0))

    def cost(names: tuple[int, ...]) -> float:
        pairs = itertools.combinations(zip(names, palette, strict=True), 2)
        shared = sum(min(float(distance(a, b)) / 8, SHARED_NAME_COST) for (one, a), (other, b) in pairs if one == other)
        return float(shared + sum(own[name] for own, name in zip(costs, names, strict=True)))

    return sorted((cost(names), names) for names in itertools.product(range(3), repeat=len(palette)))[:6]


class Outcome(NamedTuple):
    seen: Codes  # By board, turn and column.
    words: Codes
    certainty: Chances  # Of each letter.
    unlisted: NDArray[np.bool_]  # By turn.
    answers: Codes  # The likeliest on each board.
    clashes: NDArray[np.bool_]  # By turn: whether a board's answer would give other colours.


class Trial(NamedTuple):
    """One way to name the palette's colours."""

    total: float  # With the cost of any clash.
    cost: float
    names: tuple[int, ...]
    outcome: Outcome


def _decoded(lexicon: Lexicon, candidates: list[tuple[Codes, Chances]], replies: list[Codes], seen: Codes) -> Outcome:
    """Each row's chance of each word, given the other rows, summed over each board's possible answers."""
    posteriors = [np.log(odds) for _, odds in candidates]

    def fits(board: Codes, turn: int, among: slice = slice(None)) -> NDArray[np.bool_]:
        shown = np.flatnonzero(board[turn] != UNSEEN)
        result: NDArray[np.bool_] = (replies[turn][among, shown] == board[turn, shown, None]).all(axis=1)
        return result

    for board in seen:
        fitting = [fits(board, turn) for turn in range(len(candidates))]
        support = [np.log(odds @ fit + MISCOLOURED) for (_, odds), fit in zip(candidates, fitting, strict=True)]
        answers = np.sum(support, axis=0)
        for posterior, fit, own in zip(posteriors, fitting, support, strict=True):
            others = np.exp(answers - own - (answers - own).max())
            posterior += np.log(fit @ others + MISCOLOURED * others.sum())
    chosen = [int(posterior.argmax()) for posterior in posteriors]
    words = np.array([options[at] for (options, _), at in zip(candidates, chosen, strict=True)])
    odds = [np.exp(posterior - posterior.max()) for posterior in posteriors]
    certainty = [
        one @ (options == word) / one.sum() for one, (options, _), word in zip(odds, candidates, words, strict=True)
    ]
    likeliest, clashes = [], np.zeros(len(words), dtype=np.bool_)
    for board in seen:
        agreeing = np.array([fits(board, turn, slice(at, at + 1))[0] for turn, at in enumerate(chosen)])
        answer = int((agreeing.sum(axis=0) + lexicon.prior).argmax())
        likeliest.append(lexicon.letters[:, answer])
        clashes |= ~agreeing[:, answer]
    unlisted = np.array([at == len(one) - 1 for at, one in zip(chosen, odds, strict=True)])
    return Outcome(seen, words, np.array(certainty), unlisted, np.array(likeliest), clashes)


def _reading(boards: list[Board], turns: list[list[int]], outcome: Outcome, recoloured: NDArray[np.bool_]) -> Reading:
    words, answers = ([bytes(one + ord("a")).decode() for one in codes] for codes in (outcome.words, outcome.answers))
    confirmed, denied, typed = np.zeros((3, *outcome.words.shape), dtype=np.bool_)
    columns, cut = [], all(board.cut for board in boards)
    for board, numbers, seen, answer in zip(boards, turns, outcome.seen, answers, strict=True):
        clear = np.array([line.clear for line in board.lines])
        chances = np.array([line.chances for line in board.lines])
        chance = np.take_along_axis(chances, outcome.words[numbers, :, None].astype(np.intp), axis=2)[..., 0]
        confirmed[numbers] |= clear & (chance > CONFIRMING)
        denied[numbers] |= clear & (chance < DENYING)
        typed[numbers[-1]] |= board.may_be_typed
        won = next((turn for turn in numbers if (seen[turn] == GREEN).all()), None)
        if won is None and len(numbers) < len(words):
            continue
        if won is None:
            recoloured, cut = recoloured | (seen == UNSEEN), cut or board.cut
        else:  # Its colours follow from its answer, even those that are out of view.
            seen, cut = seen[: won + 1], cut or won < numbers[-1]
        columns.append(tuple(_colours(row, score(word, answer)) for word, row in zip(words, seen, strict=False)))
    if not columns:
        raise InputError(Note("picture_no_whole_board"))
    marks = {
        "letters": ~confirmed | denied | (outcome.certainty < SURE),
        "colours": recoloured,
        "unlisted": outcome.unlisted[:, None] | np.zeros_like(typed),
        "clash": outcome.clashes[:, None] | np.zeros_like(typed),
        "typed": typed,
    }
    doubtful = tuple(Place(*place) for place in np.argwhere(np.any(list(marks.values()), axis=0)).tolist())
    doubts = [DOUBTS[name] for name, tiles in marks.items() if tiles.any()]
    if cut:
        doubts.append(DOUBTS["cut"])
    tallest = max(len(board.lines) + sum(line.strip.seen > 0.8 for line in board.rest) for board in boards)
    return Reading(tuple(words), tuple(columns), doubtful, tuple(doubts), max(len(boards), tallest - SPARE_ROWS))


def _colours(seen: Codes, implied: str) -> str:
    return "".join(other if code == UNSEEN else COLOURS[code] for code, other in zip(seen, implied, strict=True))
