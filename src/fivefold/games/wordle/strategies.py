"""Quick strategies, which look one turn ahead."""

import numpy as np

from fivefold.engine.measures import measure
from fivefold.errors import InputError
from fivefold.games.advice import Suggestion
from fivefold.games.player import Player
from fivefold.games.position import Position
from fivefold.games.wordle.candidates import candidates_of, legal_guesses
from fivefold.games.wordle.ranking import Ranking


def rank(position: Position, player: Player, top: int, possible: int) -> Ranking:
    """The `top` best guesses, and the `possible` best among those that could win."""
    if player.strategy != "entropy":
        raise InputError(f"There is no strategy {player.strategy!r}. The strategies are optimal and entropy.")
    model, candidates = position.model, position.derived(candidates_of)
    spelling = model.lexicon.spelling
    bits = measure(spelling, spelling.letters[candidates.words], candidates.weights).entropy
    wins = np.zeros(spelling.size, np.int64)
    wins[candidates.words] = candidates.weights
    order = np.lexsort((model.preference, -wins, model.flags(model.offensive), -bits.round(9)))
    order = order[legal_guesses(position)[order]]
    return Ranking(
        [Suggestion(word=model.guesses[guess]) for guess in order[:top]],
        [Suggestion(word=model.guesses[guess]) for guess in order[wins[order] > 0][:possible]],
        "strategy",
    )
