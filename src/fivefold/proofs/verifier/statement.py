"""What a certificate says, checked for shape so that no later step can read out of bounds."""

import re
from collections import Counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fivefold.errors import CheckFailedError

Ints = NDArray[np.int64]
LARGEST = 2**62
MAX_WORDS, MAX_LIMIT, MAX_TABLE = 250_000, 64, 2**31
FINAL_FORMS = str.maketrans("ςךםןףץ", "σכמנפצ")  # Each is the same letter as its plain form.


def require(holds: object, reason: str) -> None:
    if not holds:
        raise CheckFailedError(f"The certificate is refused: {reason}.")


def colours(guess: str, answer: str) -> str:
    guess, answer = guess.translate(FINAL_FORMS), answer.translate(FINAL_FORMS)
    spare = Counter(wanted for given, wanted in zip(guess, answer, strict=True) if given != wanted)
    shown = ""
    for given, wanted in zip(guess, answer, strict=True):
        if given != wanted:
            spare[given] -= 1
        shown += "g" if given == wanted else "y" if spare[given] >= 0 else "."
    return shown


def integers(values: Any, low: int, high: int, name: str) -> Ints:
    require(isinstance(values, list) and set(map(type, values)) <= {int}, f"{name} must be a list of whole numbers")
    require(not values or low <= min(values) <= max(values) <= high, f"{name} must be from {low} to {high}")
    return np.array(values, np.int64)


def strings(values: Any, name: str) -> list[str]:
    require(isinstance(values, list) and set(map(type, values)) <= {str}, f"{name} must be a list of strings")
    return list(values)


def commonest_letters(words: list[str]) -> list[str]:
    return [letter for letter, _ in Counter("".join(words)).most_common(16)]


def alike_together(words: list[str]) -> list[str]:
    """By which of the commonest letters each has, so that neighbours tend to give and get the same replies."""
    commonest = commonest_letters(words)
    return sorted(words, key=lambda word: [letter in word for letter in commonest])


class Statement:
    """That with these lists and rules, and after these rows and openers, the least cost is `cost`.

    Guesses, and answers of equal weight, are reordered. `guess_numbers` and `answer_numbers` say where each went.
    """

    def __init__(self, document: dict[str, Any]) -> None:
        listed = strings(document.get("guesses"), "guesses")
        require(0 < len(set(listed)) == len(listed) <= MAX_WORDS, "the guesses must be distinct, and not too many")
        self.guesses = alike_together(listed)
        self.index = {word: number for number, word in enumerate(self.guesses)}
        self.guess_numbers = np.array([self.index[word] for word in listed], np.int64)
        self.length = len(self.guesses[0])
        require(3 <= self.length <= 11 and set(map(len, self.guesses)) == {self.length}, "the words differ in length")
        require("".join(self.guesses).isprintable(), "a guess holds a control character")
        self.answers, self.openers = (strings(document.get(name), name) for name in ("answers", "openers"))
        require(0 < len(self.answers) == len(set(self.answers)), "the answers must be distinct")
        require(len(self.answers) * len(self.guesses) <= MAX_TABLE, "the lists are too long")
        require(self.index.keys() >= {*self.answers, *self.openers}, "an answer or opener is not among the guesses")
        self.weights = integers(document.get("weights"), 1, 2**28, "weights")
        self.weight = int(self.weights.sum())
        require(len(self.weights) == len(self.answers) and self.weight < 2**28, "the weights do not suit the answers")
        require((np.diff(self.weights) <= 0).all(), "the weights must not rise along the answers")
        order = np.lexsort((np.array([self.index[word] for word in self.answers]), -self.weights))
        self.answers, self.answer_numbers = [self.answers[at] for at in order], np.argsort(order)
        self.mode = document.get("mode")
        require(self.mode in ("normal", "hard", "strict"), "the mode is unknown")
        self.limit = int(integers([document.get("limit")], 1, MAX_LIMIT, "the limit")[0])
        self.cost = int(integers([document.get("cost")], 0, LARGEST, "the cost")[0])
        self.objective = str(document.get("objective"))
        require(re.fullmatch("mean|worst-then-mean|within:[1-9][0-9]?", self.objective), "the objective is unknown")
        rows = document.get("rows")
        require(isinstance(rows, list) and len(rows) < self.limit, "the rows must leave a guess to play")
        self.rows = [tuple(strings(row, "a row")) for row in rows or ()]
        for row in self.rows:
            require(list(map(len, row)) == [self.length] * 2, "a row must be a guess and its colours")
            require(all(colours(row[0], answer) == row[1] for answer in self.answers), "an answer does not fit a row")
            require(row[1] != "g" * self.length, "a row has won the game")
        self.tree = [line.split(",") for line in strings(document.get("tree"), "the tree")]

    def costs(self, limit: int) -> Ints:
        """What a win on each turn costs, from turn 0; past the last turn that counts, what a loss does."""
        if self.objective.startswith("within"):
            wins, loss = [0] * min(int(self.objective[7:]), limit), 1
        else:
            wins, loss = list(range(1, limit + 1)), limit * self.weight + 1
        return np.array([0, *wins, *[loss] * (MAX_LIMIT + 4)], np.int64)

    def may_follow(self, word: str, guess: str, shown: str) -> bool:
        if self.mode != "hard":
            return self.mode == "normal" or colours(guess, word) == shown
        word, guess = word.translate(FINAL_FORMS), guess.translate(FINAL_FORMS)
        kept = Counter(letter for letter, colour in zip(guess, shown, strict=True) if colour != ".")
        greens = all(word[place] == guess[place] for place, colour in enumerate(shown) if colour == "g")
        return greens and kept <= Counter(word)
