"""Playing a quick strategy against many answers at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fivefold.engine.arrays import Flags
from fivefold.errors import CancelledError
from fivefold.games.candidates import Candidates, candidates_of, legal_guesses
from fivefold.games.game import Player, Position
from fivefold.games.playthrough import Playthrough, Target
from fivefold.games.wordle.strategies import scorer_of
from fivefold.rules.feedback import GREEN, Row, decode, is_win
from fivefold.runtime import Progress


class Node(NamedTuple):
    rows: tuple[Row, ...]
    remaining: tuple[tuple[int, ...], ...]
    forced: int
    candidates: Candidates
    legal: Flags  # Before the last row.


def walk_quickly(
    start: Position, player: Player, targets: Sequence[Target], progress: Progress
) -> list[Playthrough] | None:
    """A quick strategy's tree, walked on arrays, which is far cheaper than making each `Position`.

    None where the general walk is needed: for a search, or for a target that the model must widen to reach.
    """
    model, rules = start.model, start.rules
    wanted = model.flags(word for (word,) in targets)
    if player.strategy == "optimal" or player.policy or start.over or not model.prior[wanted].all():
        return None
    scorer, spelling, limit = scorer_of(start, player), model.lexicon.spelling, rules.limit
    finished: dict[str, Playthrough] = {}
    pending = [Node(start.rows, (), 0, start.derived(candidates_of), legal_guesses(start))]
    while pending:
        rows, remaining, forced, candidates, legal = pending.pop()
        if player.budget.cancelled:
            raise CancelledError("The evaluation was cancelled.")
        # A built-in strategy plays the last candidate, which is always legal. One's own may play anything.
        if rules.mode != "normal" and (len(candidates) > 1 or callable(player.strategy)):
            legal = legal & spelling.allowed(rows[-1:], rules.mode)
        openers = player.pending_openers(Position(model, rules, rows)) if len(rows) < len(player.openers) else ()
        if callable(player.strategy):
            scorer = scorer_of(Position(model, rules, rows), player)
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
