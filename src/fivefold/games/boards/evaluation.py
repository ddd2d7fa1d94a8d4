"""What `evaluate` adds for many boards: how the fixed openers did."""

from collections.abc import Iterator

from fivefold.games.boards.fixed_openers import Sample, next_guesses, next_guesses_text, shares
from fivefold.games.columns import percent
from fivefold.games.evaluation import Evaluation, Statistic
from fivefold.rules.words import shout


def statistics(evaluation: Evaluation) -> Iterator[Statistic]:
    start, games = evaluation.start, evaluation.games
    fixed = evaluation.player.pending_openers(start)
    if not fixed:
        return
    openers = (*(row.guess for row in start.rows), *fixed)
    sample = Sample(start, [game.answers for game in games])
    stages = [sample.after(openers[:count]) for count in range(1, len(openers) + 1)]
    for key, label in (("determined", "A board is determined"), ("forced", "The finish is forced")):
        values = [shares(stage)[key] for stage in stages]
        text = ", ".join(f"{percent(share)} after {shout(word)}" for word, share in zip(openers, values, strict=True))
        yield Statistic(key, label, values, text)
    chosen = (
        game.guesses[len(openers)]
        for game, result in zip(games, stages[-1], strict=True)
        if not result.determined and len(game.rows) > len(openers)
    )
    listed = next_guesses(chosen, len(games))
    text = next_guesses_text(listed, start.model) or "always a determined word"
    yield Statistic("next_guesses", "Best next guess, if none is determined", listed, text)
