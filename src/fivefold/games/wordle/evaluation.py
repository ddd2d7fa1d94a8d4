"""Walking a quick strategy's tree on arrays, which is far cheaper than making each `Position`."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fivefold.engine.arrays import Flags
from fivefold.errors import CancelledError
from fivefold.execution.progress import Progress
from fivefold.games.player import Player
from fivefold.games.position import Position
from fivefold.games.solving import Playthrough
from fivefold.games.targets import Target
from fivefold.games.wordle.candidates import Candidates, candidates_of, legal_guesses
from fivefold.rules.feedback import GREEN, decode, is_win
from fivefold.rules.row import Row


class Node(NamedTuple):
    rows: tuple[Row, ...]
    remaining: tuple[tuple[int, ...], ...]
    forced: int
    candidates: Candidates
    legal: Flags  # Before the last row.


def play_games(
    start: Position, player: Player, targets: Sequence[Target], progress: Progress
) -> list[Playthrough] | None:
    """None where the general walk is needed: for a search, or for a target that the model must widen to reach."""
    model, rules = start.model, start.rules
    wanted = model.flags(word for (word,) in targets)
    if player.strategy == "optimal" or start.over or not model.prior[wanted].all():
        return None
    from fivefold.games.wordle.strategies import scorer_of

    scorer, spelling, limit = scorer_of(start, player), model.lexicon.spelling, rules.limit
    finished: dict[str, Playthrough] = {}
    pending = [Node(start.rows, (), 0, start.derived(candidates_of), legal_guesses(start))]
    while pending:
        rows, remaining, forced, candidates, legal = pending.pop()
        if player.budget.cancelled:
            raise CancelledError("The evaluation was cancelled.")
        if rules.mode != "normal" and len(candidates) > 1:
            legal = legal & spelling.allowed(rows[-1:], rules.mode)
        openers = player.pending_openers(Position(model, rules, rows)) if len(rows) < len(player.openers) else ()
        guess = model.lexicon.index[openers[0]] if openers else scorer.best(candidates, legal)
        for feedback, bucket in _buckets(start, guess, candidates):
            played, left = (*rows, Row(model.guesses[guess], feedback)), (*remaining, (len(bucket),))
            if is_win(feedback) or len(played) == limit:
                for word in map(model.guesses.__getitem__, bucket.words.tolist()):
                    finished[word] = Playthrough((word,), played, is_win(feedback), left, forced + bool(openers))
            elif wanted[bucket.words].any():
                pending.append(Node(played, left, forced + bool(openers), bucket, legal))
        if len(candidates) > 2:
            progress("Playing", min(len(finished), len(targets)), len(targets))
    return [finished[word] for (word,) in targets]


def _buckets(start: Position, guess: int, candidates: Candidates) -> list[tuple[str, Candidates]]:
    lexicon, words = start.model.lexicon, candidates.words
    if len(words) == 1 and words[0] == guess:
        return [(GREEN * lexicon.length, candidates)]
    places: dict[int, list[int]] = {}
    for place, code in enumerate(lexicon.spelling.replies(guess, words).tolist()):
        places.setdefault(code, []).append(place)
    chosen = {code: np.array(found) for code, found in places.items()}
    return [
        (decode(code, lexicon.length), Candidates(words[at], candidates.weights[at])) for code, at in chosen.items()
    ]
