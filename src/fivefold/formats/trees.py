"""A strategy written out in full, and its files: lines, Alex Selby's format, JSON and Graphviz."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from fivefold.errors import CheckFailedError, InputError
from fivefold.formats.documents import Format
from fivefold.formats.tables import as_json, data_start
from fivefold.formats.text import File
from fivefold.formats.typed import typed
from fivefold.notes import quoted
from fivefold.rules.clues import Mode, violation
from fivefold.rules.feedback import Row, encode, is_win, parse_feedback, score
from fivefold.rules.objective import MAX_TURNS
from fivefold.rules.words import MAX_WORDS, parse_word, shout

Line = tuple[str, ...]


def rows_of(line: Line) -> tuple[Row, ...]:
    return tuple(Row(guess, score(guess, line[-1])) for guess in line)


@dataclass(frozen=True)
class Tree:
    """A line for each answer: the guesses that the strategy makes, ending with that answer."""

    lines: tuple[Line, ...]
    about: Mapping[str, Any] = field(default_factory=dict)  # What it was built for. Only JSON keeps this.

    @classmethod
    def of(cls, lines: Iterable[Sequence[str]], about: Mapping[str, Any] | None = None) -> "Tree":
        return cls(tuple(sorted(map(tuple, lines), key=lambda line: line[-1])), about or {})

    @property
    def worst(self) -> int:
        return max(map(len, self.lines))

    def total(self, weights: Mapping[str, int]) -> int:
        return sum(weights[line[-1]] * len(line) for line in self.lines)

    def steps(self) -> Iterator[tuple[tuple[Row, ...], str]]:
        """Each guess of each line, with the rows before it."""
        for line in self.lines:
            rows = rows_of(line)
            for turn, guess in enumerate(line):
                yield rows[:turn], guess

    def check(self, mode: Mode = "normal", given: int = 0) -> None:
        """Refuse lines that are not one legal strategy. The first `given` rows were the player's own."""
        moves: dict[tuple[Row, ...], str] = {}
        answers = set()
        for line in self.lines:
            if line[-1] in line[:-1] or line[-1] in answers:
                raise CheckFailedError(f"The tree finds {shout(line[-1])} twice.")
            answers.add(line[-1])
        for rows, guess in self.steps():
            where = f"after {' '.join(map(str, rows))}" if rows else "at the start"
            if moves.setdefault(rows, guess) != guess:
                raise CheckFailedError(f"The tree plays both {shout(moves[rows])} and {shout(guess)} {where}")
            if len(rows) >= given and (reason := violation(guess, rows, mode)):
                raise CheckFailedError(f"The tree plays {shout(guess)} {where}, but in {mode} mode {reason}.")


TreeFormat = Literal["csv", "selby", "json", "dot"]
POLICY = Format("policy", 1)
BY_SUFFIX: dict[str, TreeFormat] = {".json": "json", ".dot": "dot", ".gv": "dot", ".tree": "selby"}
SELBY_COLOURS = str.maketrans(".yg", "BYG")
SELBY_STEP = re.compile(r"(\S+)?\s*(?<!\S)([BYG]{3,11})([0-9]{1,2})(?!\S)", re.IGNORECASE)
MAX_LINE_CHARACTERS = 4096
MAX_BYTES = 32 * 2**20
MAX_STEPS = 8 * MAX_WORDS
TITLE_LINES = 5


def form_of(suffix: str) -> TreeFormat:
    """`.json`, `.dot`, `.tree` (Selby's), else comma-separated."""
    return BY_SUFFIX.get(suffix.lower(), "csv")


def tree_text(tree: Tree, form: TreeFormat) -> str:
    writers: dict[TreeFormat, Callable[[Tree], str]] = {"csv": _csv, "selby": _selby, "json": _json, "dot": _dot}
    return writers[form](tree)


def _csv(tree: Tree) -> str:
    return "".join(",".join(line) + "\n" for line in tree.lines)


def _in_feedback_order(tree: Tree) -> list[tuple[Row, ...]]:
    return sorted(map(rows_of, tree.lines), key=lambda rows: [encode(row.feedback) for row in rows])


def _selby(tree: Tree) -> str:
    text = []
    above: list[str] = []
    for rows in _in_feedback_order(tree):
        cells = [
            cell
            for turn, row in enumerate(rows, 1)
            for cell in (row.guess, f"{row.feedback.translate(SELBY_COLOURS)}{turn}")
        ]
        shared = next((at for at, pair in enumerate(zip(cells, above, strict=False)) if pair[0] != pair[1]), 0)
        text.append(" ".join([*(" " * len(cell) for cell in cells[:shared]), *cells[shared:]]) + "\n")
        above = cells
    return "".join(text)


def nested(tree: Tree) -> dict[str, Any]:
    """Nodes of `guess`, `words` (how many are left), `wins` (whether it can) and `replies` (nodes by feedback)."""
    top: dict[str, Any] = {}
    for rows in _in_feedback_order(tree):
        siblings, reply = top, ""
        for guess, feedback in rows:
            node = siblings.setdefault(reply, {"guess": guess, "words": 0, "wins": False, "replies": {}})
            node["words"] += 1
            node["wins"] |= is_win(feedback)
            siblings, reply = node["replies"], feedback
    root: dict[str, Any] = top[""]
    return root


def _json(tree: Tree) -> str:
    return json.dumps(POLICY.stamp({"about": tree.about, "tree": nested(tree)}), ensure_ascii=False) + "\n"


def _dot(tree: Tree) -> str:
    text = ["digraph strategy {", "  rankdir=LR;", '  node [shape=box, fontname="monospace"];']
    nodes = [nested(tree)]
    for number, node in enumerate(nodes):  # The list grows as its nodes' children are numbered.
        style = ", style=filled, fillcolor=palegreen" if node["wins"] else ""
        text.append(f'  n{number} [label="{shout(node["guess"])} ({node["words"]})"{style}];')
        for feedback, child in node["replies"].items():
            text.append(f'  n{number} -> n{len(nodes)} [label="{feedback}"];')
            nodes.append(child)
    return "\n".join([*text, "}\n"])


def read_tree(source: File) -> Tree:
    """Any form but Graphviz, told apart by its content."""
    text = source.text(MAX_BYTES)
    start = data_start(text)
    in_json = start is not None and text[start] == "{"
    if sum(map(text.count, "[{" if in_json else "\n,;|\t")) > MAX_STEPS:
        raise InputError(f"{source} is over the limit of {MAX_STEPS:,} guesses in a tree.")
    if text.lstrip().startswith("digraph"):
        raise InputError(f"{source} is a Graphviz drawing, which cannot be read back. Use another tree format.")
    tree = _read_json(text[start:], source) if in_json else Tree.of(_read_lines(text, source))
    if not tree.lines:
        raise InputError(f"{source} holds no tree.")
    return tree


def _read_lines(text: str, source: object) -> list[Line]:
    lines: list[Line] = []
    above: list[Row] = []
    for number, whole in enumerate(text.split("\n"), 1):
        content = whole.partition("#")[0]
        try:
            if len(content) > MAX_LINE_CHARACTERS:
                raise InputError("It is too long.")
            if steps := SELBY_STEP.findall(content):
                above = _selby_rows(steps, above)
                lines.append(_line_of(above))
            elif cells := re.findall(r"[^\s,;|\"']+", content):
                if number <= TITLE_LINES and len(lines) == 1 == len(lines[0]) and len(lines[0][0]) != len(cells[0]):
                    lines.clear()  # A lone word of another length was a title.
                length = len(lines[0][0]) if lines else len(parse_word(cells[0]))
                lines.append(tuple(parse_word(cell, length) for cell in cells))
            if len(lines) > MAX_WORDS or (lines and len(lines[-1]) > 4 * MAX_TURNS):
                raise InputError(f"A tree has at most {MAX_WORDS:,} lines, of {4 * MAX_TURNS} guesses.")
        except (InputError, CheckFailedError) as error:
            # What comes before the first line may be a title or a header.
            if lines or number > TITLE_LINES or _is_no_title(content):
                raise type(error)(f"{source}, line {number}: {error}") from None
    return lines


def _is_no_title(content: str) -> bool:
    return len(content) > MAX_LINE_CHARACTERS or bool(SELBY_STEP.search(content))


def _selby_rows(steps: list[tuple[str, str, str]], above: list[Row]) -> list[Row]:
    rows = above[: int(steps[0][2]) - 1]
    for word, colours, turn in steps:
        if int(turn) != len(rows) + 1 or not (word or len(rows) < len(above)):
            raise InputError(f"{colours}{turn} does not follow from the line above.")
        guess = parse_word(word, len(colours)) if word else above[len(rows)].guess
        rows.append(Row(guess, parse_feedback(colours, len(guess))))
    return rows


def _line_of(rows: list[Row]) -> Line:
    answer = rows[-1].guess
    for guess, feedback in rows:
        if score(guess, answer) != feedback:
            raise CheckFailedError(f"{shout(guess)} does not get {feedback} when the answer is {shout(answer)}.")
    return tuple(row.guess for row in rows)


@dataclass
class _About:
    """What is read of a policy's `about`."""

    model: str = ""
    date: str | None = None
    mode: str = ""
    max_guesses: int = 0
    objective: str = ""
    rows: tuple[str, ...] = ()
    openers: tuple[str, ...] = ()


def _read_json(text: str, source: object) -> Tree:
    lines: list[Line] = []

    def walk(node: dict[str, Any] | str, rows: list[Row]) -> None:
        """Our own nodes, or others' that `map` each reply to a node or to the one word that is left."""
        if len(rows) > 4 * MAX_TURNS:
            raise InputError("it is nested too deeply")
        node = {"guess": node, "map": {}} if isinstance(node, str) else node
        guess = parse_word(node["guess"], len(rows[0].guess) if rows else None)
        given = node["map"] if "map" in node else node["replies"]
        replies = {parse_feedback(feedback, len(guess)): child for feedback, child in given.items()}
        if node.get("wins", not replies or any(map(is_win, replies))):
            lines.append(_line_of([*rows, Row(guess, score(guess, guess))]))
        for feedback, child in replies.items():
            if not is_win(feedback):
                walk(child, [*rows, Row(guess, feedback)])

    try:
        document, _ = json.JSONDecoder().raw_decode(as_json(text))  # A program may go on after its data.
        document = {"tree": document, "about": {}} if "guess" in document else POLICY.check(document, source)
        walk(document["tree"], [])
        typed(_About, document["about"], "about")
        return Tree.of(lines, document["about"])
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        cause = f"no {quoted(str(error.args[0]))}" if isinstance(error, KeyError) else error
        raise InputError(f"{source} is not a valid policy: {cause}") from error
