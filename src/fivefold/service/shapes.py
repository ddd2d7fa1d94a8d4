"""The JSON of replies that the core's own classes write. A reply may have further fields."""

from typing import Any

from typing_extensions import TypedDict  # Before Python 3.12, pydantic describes no other.

from fivefold.rules.clues import Mode


class NoteData(TypedDict):
    code: str
    text: str
    values: dict[str, Any]


class Noted(TypedDict):
    notes: list[str]
    note_data: list[NoteData]


class ModelFacts(TypedDict):
    name: str
    date: str | None
    history_to: str | None
    identity: str
    answers: int
    guesses: int
    length: int
    alphabet: str


class RuleFacts(TypedDict):
    game: str
    mode: Mode
    max_guesses: int
    sequence: bool


class Setting(Noted):
    """What a reply was worked out under."""

    model: ModelFacts
    rules: RuleFacts


class Word(TypedDict):
    word: str
    offensive: bool


class Candidate(Word):
    probability: float


class Board(TypedDict):
    remaining: int
    plausible: int
    solved: bool
    candidates: list[Candidate]


class Suggestion(Word):
    expected_guesses: float | None
    exact: bool
    entropy: float | None
    win_probability: float | None
    expected_remaining: float | None
    worst_bucket: int | None
    loss_probability: float | None


class Advice(Setting):
    boards: list[Board]
    suggestions: list[Suggestion]
    possible_suggestions: list[Suggestion]
    familiar_suggestions: list[Suggestion]
    coverage: float
    source: str
    nodes: int


class Game(TypedDict):
    answers: list[str]
    guesses: list[str]
    won: bool


class Solution(Game, Setting):
    pass


class Evaluation(Setting):
    mean: float
    losses: int
    games: list[Game]


class Opener(TypedDict):
    words: list[str]
    entropy: float


class Openers(Setting):
    openers: list[Opener]
    proven: bool


class Reason(TypedDict):
    name: str
    factor: float


class Weight(Candidate, Noted):
    rank: int | None
    kind: str | None
    used_on: list[str]
    reasons: list[Reason]
    model: ModelFacts


class Figures(TypedDict):
    opener: str
    total: int
    mean: float
    worst: int
    proven: bool
    lower_bound: int | None
    gap: int


class Policy(Figures, Setting):
    pass


class Proof(Figures):
    """What a kept policy proves. With `fixed_openers`, `proven` means best given those."""

    model: str
    date: str | None
    mode: Mode
    max_guesses: int
    objective: str
    fixed_openers: list[str]
    within_probability: float | None
    words: int
    coverage: float
    offensive: list[str]


class Proofs(Noted):
    policies: dict[str, Proof]


class Node(TypedDict):
    guess: str
    words: int
    wins: bool
    replies: dict[str, "Node"]


class KeptProof(TypedDict):
    proof: Proof
    tree: Node
    lines: str
    file: str


Span = TypedDict("Span", {"from": str | None, "to": str | None})


class History(Span):
    days: int
    gaps: list[Span]
    missing_days: int
    undated_words: int
    synced: bool


class Update(History, Noted):
    added: int


class Position(TypedDict):
    rows: list[str]
    remaining: list[int]
    won: bool
    over: bool
    rules: RuleFacts
    model: ModelFacts


class Bucket(TypedDict):
    feedback: str
    probability: float
    words: list[Word]


class Buckets(TypedDict):
    buckets: list[Bucket]


class Status(TypedDict):
    version: str
    today: str
    games: list[str]
    models: list[str]
    strategies: list[str]


class Parameter(TypedDict):
    name: str
    value: Any
    default: Any
    help: str


class Mix(TypedDict):
    date: str
    shares: dict[str, float]


class Model(Noted):
    model: ModelFacts
    settings: list[Parameter]
    mix: list[Mix]
