"""Quick strategies, which look one turn ahead and sum a measure over the open boards."""

import numpy as np

from fivefold.engine.measures import measure
from fivefold.games.advice import Suggestion
from fivefold.games.boards.figures import hit_chances
from fivefold.games.boards.layout import layout_of
from fivefold.games.player import Player
from fivefold.games.position import Position
from fivefold.games.wordle.ranking import Ranking


def rank(position: Position, player: Player, top: int, possible: int) -> Ranking:
    """A determined word comes first: it must be typed some time, and its information is free."""
    model, layout = position.model, position.derived(layout_of)
    spelling = model.lexicon.spelling
    bits = np.zeros(spelling.size)
    for group in layout.groups:
        words, weights = group.candidates.words, group.candidates.weights
        bits += len(group.boards) * measure(spelling, spelling.letters[words], weights).entropy
    hits = hit_chances(model, layout)
    order = np.lexsort((model.preference, -hits, model.flags(model.offensive), -bits.round(9), hits < 1))
    order = order[~model.flags(model.banned)[order]]
    best = player.pending_openers(position)[:1] or [model.guesses[guess] for guess in order[:top]]
    return Ranking(
        [Suggestion(word=word) for word in best],
        [Suggestion(word=model.guesses[guess]) for guess in order[hits[order] > 0][:possible]],
        "forced" if player.pending_openers(position) else "strategy",
    )
