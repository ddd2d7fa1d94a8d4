"""The words that people put beside a grid or under it, or type with no grid."""

import re
from collections.abc import Sequence

from fivefold.rules.feedback import Row, split_row, split_rows
from fivefold.rules.words import SIGN

LONGEST_LINE = 1000
LETTERS = r"[^\W\d_]+"
EQUATION = r"[0-9][-0-9+*/]{1,10}=-?[0-9]+"
# Links, forum tags and the labels of figures hold words that are not guesses.
NOT_GUESSES = re.compile(r"https?://\S*|\S{0,40}\.com\S*|\[/?spoiler\]|[0-9] ?words\b|\b(skill|score):? ?[0-9]")
# What a player adds to a word: `crane (263 left)`, `ghost - nothing else would fit`.
ANNOTATION = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|(?<=[^\W\d_])(?: ?[^\w\s,;/'’] | [^\w\s,;/]|[!:.]$| [0-9]).*")
SPOILER_TAGS = re.compile(r">!|!<|\|\||\[/?spoiler\]")
# Alex Selby's notations: `crane BBBBB1 moist BYBGG2` and `crane.BBBBB.moist.BYBGG`.
SELBY_STEP = re.compile(rf"({LETTERS})[. ]([byg]{{3,11}})[0-9]{{0,2}}(?:[. ]|$)")
# One guess and then only colours. BOGGY is a word, so `o` is not a colour beside `b`, `g` and `y`.
COLOURED_ROW = re.compile(rf"{LETTERS}[ :=,](?:(?:[^\w:=]|[012bgy]|(?<=[ ,:])x(?=,|$))+|(?:[^\w:=]|o)+)")


def words_in(line: str) -> list[str]:
    return re.findall(f"{EQUATION}|{LETTERS}", NOT_GUESSES.sub(" ", line))


def beside_rows(lines: Sequence[str], length: int) -> list[str]:
    """One word from each line of a grid, or none at all."""
    found = [[word for word in words_in(line) if len(word) == length] for line in lines]
    return [words[0] for words in found] if all(found) else []


def under_grid(lines: Sequence[str], length: int, counts: range) -> list[str]:
    """The first list of words, on one line or on several, that is as long as the game."""
    listed: list[str] = []
    for line in [*lines, "."]:
        words = words_in(line.rpartition(": ")[2]) or words_in(line)
        if words and all(len(word) == length for word in words):
            if len(words) in counts and len(words) > 1:
                return words
            listed += words
        elif line:
            if len(listed) in counts:
                return listed
            listed = []
    return []


def typed_rows(text: str) -> list[Row]:
    """Guesses as people type them: bare or with their colours, on one line or on several."""
    rows = []
    for line in SPOILER_TAGS.sub(" ", text).splitlines():
        line = re.sub(r"^[0-9]{1,2}[.):] ", "", line.strip())
        if len(line) < LONGEST_LINE and not SELBY_STEP.sub("", line):
            rows += [Row(*step) for step in SELBY_STEP.findall(line)]
        elif re.match(f"{SIGN}{{3}}", line):
            rows += split_rows(re.split(r"\s+|[,;] ", re.sub(r": ", ":", line)))
        elif COLOURED_ROW.fullmatch(line) and not re.fullmatch(rf"{LETTERS}(,{LETTERS})+,?", line):
            rows.append(split_row(line))
        else:
            for part in re.sub(r"([:=]) ", r"\1", line).split():
                if re.search("[:=]", part):
                    rows.append(split_row(part))
                else:
                    rows += [Row(word, "") for word in re.split("[,;]", part) if word]
    return rows
