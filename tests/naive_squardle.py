"""Squardle by brute force, on the plain rules alone: the twins of the kernels."""

import random
from collections import Counter, defaultdict
from functools import cache
from itertools import product
from operator import getitem

from fivefold.games.squardle.words import LETTER_WEIGHTS
from fivefold.models.lexicon import word_list
from fivefold.models.model import Model
from fivefold.rules.feedback import Row
from fivefold.rules.squardle import Standing, letters_of, mask_of, score, slot_squares, write_hints

LOSS = 16
BOARDS = (
    "ethos dumpy windy endow hymen slyly",
    "trade sauce extra taste adult enema",
    "riper purse lorry repel parer reedy",
    "chair ashen lurch crawl abhor ranch",
)


@cache
def small_model():
    """A few boards' words with their close rivals, so that boards differ in awkward ways."""
    seeds = " ".join(BOARDS).split()
    rivals = [word for word in word_list("original-answers") if any(word[::2] == seed[::2] for seed in seeds)]
    others = random.Random(0).sample(word_list("original-guesses"), 25)
    return Model.from_words(sorted({*seeds, *rivals}), [*others, "eerie", "mummy", "lolly", "error"])


@cache
def all_boards(answers):
    fitting = defaultdict(list)
    for word in answers:
        fitting[word[::2]].append(word)
    boards = []
    for rows in product(list(fitting), repeat=3):
        columns = tuple(map("".join, zip(*rows, strict=True)))
        if all(column in fitting for column in columns):
            boards += [board for board in product(*map(fitting.get, rows + columns)) if len(set(board)) == 6]
    return boards


def weight(board, answers):
    rivals, chance = Counter(word[::2] for word in answers), 1.0
    for letter in "".join(word[::2] for word in board[:3]):
        chance *= LETTER_WEIGHTS[ord(letter) - ord("a")]
    for word in board:
        chance /= rivals[word[::2]]
    return chance


def played(board, guesses):
    """The rows and the standing after `guesses`."""
    rows, standing = [], Standing()
    for guess in guesses:
        hints = score(board, standing.slot, guess)
        rows.append(Row(guess, write_hints(hints)))
        standing = standing.after(hints)
    return tuple(rows), standing


@cache
def greens(board, slot, guess):
    hidden = letters_of(board)
    return mask_of(
        square for square, letter in zip(slot_squares(slot), guess * 2, strict=True) if hidden[square] == letter
    )


@cache
def _every_greens(board, slot, guesses):
    row, column = board[slot], board[slot + 3]
    blank = [defaultdict(lambda: "?", {row[place]: row[place], column[place]: column[place]}) for place in range(5)]
    return {greens(board, slot, kept) for kept in {"".join(map(getitem, blank, guess)) for guess in guesses}}


@cache
def earliest_win(board, standing, guesses):
    """Breadth first, over every guess."""
    reached, masks = {standing}, [_every_greens(board, slot, guesses) for slot in range(3)]
    while reached:
        if any(one.won for one in reached):
            return next(iter(reached)).played
        reached = {
            one.after_greens(mask)
            for one in reached
            if not one.lost
            for mask in {mask & ~one.solved for mask in masks[one.slot]}
        }
    return LOSS


def guess_costs(weights, standing, guesses):
    """Each guess's expected turn of winning, with the best play after it. `weights` is by board."""
    scored = cache(score)

    @cache
    def best(boards, standing):
        if standing.lost:
            return LOSS * sum(map(weights.get, boards))
        if len(boards) == 1:
            return weights[boards[0]] * earliest_win(boards[0], standing, guesses)
        outcomes = {outcome(boards, standing, guess) for guess in guesses}
        return min(sum(best(*bucket) for bucket in buckets) for buckets in outcomes)

    def outcome(boards, standing, guess):
        buckets = defaultdict(list)
        for board in boards:
            buckets[scored(board, standing.slot, guess)].append(board)
        return tuple((tuple(bucket), standing.after(hints)) for hints, bucket in buckets.items())

    total = sum(weights.values())
    return {guess: sum(best(*one) for one in outcome(tuple(weights), standing, guess)) / total for guess in guesses}


def generated(answers, seed):
    """The game's method, drawing from SplitMix64. `answers` are in the order that breaks ties."""
    bag = "".join(chr(ord("a") + letter) * copies for letter, copies in enumerate(LETTER_WEIGHTS))
    fitting = defaultdict(list)
    for word in answers:
        fitting[word[::2]].append(word)

    def pick(choices):
        nonlocal seed
        if not choices:
            return None
        value = seed = (seed + 0x9E3779B97F4A7C15) % 2**64
        value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        value = (value ^ value >> 27) * 0x94D049BB133111EB % 2**64
        return choices[((value ^ value >> 31) >> 32) * len(choices) >> 32]

    while True:
        crossings = [[pick(bag) for _ in range(3)] for _ in range(3)]
        rows, columns, failures = [], [], 0
        while len(rows) < 3 and failures < 27:
            slot = len(rows)
            column = pick(fitting["".join(line[slot] for line in crossings)])
            row = pick(fitting["".join(crossings[slot])])
            if row and column and len({*rows, *columns, row, column}) == 2 * slot + 2:
                rows, columns, failures = [*rows, row], [*columns, column], 0
            elif (failures := failures + 1) < 27:
                later = min(slot + pick((1, 2)), 2)
                across, down = (slot, later) if column else (later, slot) if row else (slot, slot)
                crossings[across][down] = pick(bag)
        if len(rows) == 3:
            return tuple(pick((rows + columns, columns + rows)))
