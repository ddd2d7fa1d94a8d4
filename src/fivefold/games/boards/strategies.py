"""Quick strategies, which look one turn ahead. Each is Wordle's, with its cost summed over the open boards."""

import numpy as np

from fivefold.games.advice import Suggestion
from fivefold.games.boards.figures import hit_chances
from fivefold.games.boards.layout import layout_of
from fivefold.games.player import Player
from fivefold.games.position import Position
from fivefold.games.wordle.one_turn import PLACES, costs, survey
from fivefold.games.wordle.ranking import Ranking
from fivefold.games.wordle.strategies import cost_of


def rank(position: Position, player: Player, top: int, possible: int) -> Ranking:
    """A determined word comes first: it must be typed some time, and its information is free."""
    model, layout, cost = position.model, position.derived(layout_of), cost_of(player.strategy)
    spelling, workers = model.lexicon.spelling, 1 if callable(player.strategy) else player.workers
    # Where a determined word is to be played and no list is wanted, only those words need scoring.
    guesses = np.array(layout.determined) if layout.determined and not possible else np.arange(spelling.size)
    scored = spelling if len(guesses) == spelling.size and not layout.determined else spelling.take(guesses)
    totals = np.zeros((2, len(guesses)))
    for group in layout.groups:
        letters, weights = spelling.letters[group.candidates.words], group.candidates.weights
        figures = survey(scored, letters, weights, lambda split: [costs(cost, split), split.entropy], workers)
        totals += len(group.boards) * figures
    summed, bits = totals.round(PLACES - 2)
    hits = hit_chances(model, layout)[guesses]
    sure, offensive = np.isin(guesses, layout.determined), model.flags(model.offensive)[guesses]
    order = np.lexsort((model.preference[guesses], -bits, -hits, offensive, hits == 0, summed, ~sure))
    order = order[~model.flags(model.banned)[guesses[order]]]
    forced = player.pending_openers(position)[:1]
    return Ranking(
        [Suggestion(word=word) for word in forced or [model.guesses[guess] for guess in guesses[order[:top]]]],
        [Suggestion(word=model.guesses[guess]) for guess in guesses[order[hits[order] > 0][:possible]]],
        "forced" if forced else "strategy",
    )
