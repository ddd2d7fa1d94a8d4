"""Splitting a game's length into what was expected, what the choices cost and what the colours did.

Each position has one expectation, that of its best guess. A row's two costs are the step from one
expectation to the next, so the sum holds however good or rough the values are.
"""

import math
from collections.abc import Iterator, Sequence

from fivefold.execution.progress import Progress, silent
from fivefold.games.advice import Suggestion
from fivefold.games.boards.figures import story_of, with_figures
from fivefold.games.boards.layout import layout_of
from fivefold.games.columns import percent
from fivefold.games.player import Player
from fivefold.games.position import Position
from fivefold.games.review.entry import Played
from fivefold.games.review.odds import odds_of
from fivefold.games.review.report import Review, ReviewedRow
from fivefold.games.review.scores import NOISE, TOP, luck_score, skill_score
from fivefold.games.review.valuing import Valuer
from fivefold.games.solving import play_out
from fivefold.rules.calendar import puzzle_number
from fivefold.rules.ignored_clues import either, ignored_clues, ruled_out
from fivefold.rules.words import shout


def review(played: Played, player: Player, progress: Progress = silent) -> Review:
    """Only the player's budget, settings and workers count: the yardstick is always `suggest`'s default."""
    end, share, valuer = played.position, played.share, Valuer(player)
    positions = [*(Position(end.model, end.rules, end.rows[:count]) for count in range(len(end.rows))), end]
    rows = []
    for index in range(len(end.rows)):
        progress("Reviewing", index, len(positions))
        rows.append(_reviewed_row(positions[index], positions[index + 1], valuer))
    progress("Reviewing", len(rows), len(positions))
    solver = play_out(positions[0], valuer.player, played.answers, valuer.choose) if played.answers else None
    # Quordle's other modes have numbers of their own, which would read as the daily puzzle's.
    number = share.number if share and (share.day or share.game != "quordle") else None
    if number is None and played.day and end.rules.game == "wordle":
        number = puzzle_number(played.day)
    return Review(
        model=end.model,
        rules=end.rules,
        rows=tuple(rows),
        answers=played.answers,
        won=end.won,
        over=end.over,
        solver=solver,
        day=played.day,
        number=number,
        wordlebot=share.wordlebot if share else None,
        notes=(*end.model.notes, *_caveats(played, rows)),
    )


def _reviewed_row(before: Position, after: Position, valuer: Valuer) -> ReviewedRow:
    word, feedback = after.rows[-1]
    best = valuer.best(before)
    played = valuer.played(before, word)
    as_good = valuer.risk_adjusted(played, before) <= valuer.risk_adjusted(best, before) + NOISE
    skill_cost = 0.0 if as_good else max(0.0, played.guesses - best.guesses)
    expected_after = float(len(after.rows) + (not after.won)) if after.over else valuer.best(after).guesses
    luck_cost = expected_after - best.guesses - skill_cost
    odds = odds_of(before, after)
    return ReviewedRow(
        word=word,
        feedback=feedback,
        best=best.word,
        skill=TOP if as_good else skill_score(skill_cost, played.loss_probability - best.loss_probability),
        luck=luck_score(luck_cost),
        skill_cost=skill_cost,
        luck_cost=luck_cost if abs(luck_cost) > 1e-13 else 0.0,
        expected_before=best.guesses,
        expected_after=expected_after,
        loss_probability=played.loss_probability,
        best_loss_probability=best.loss_probability,
        exact=best.exact and played.exact,
        coverage=min(best.coverage, played.coverage),
        words_before=_words_left(before),
        words_after=_words_left(after),
        bits_expected=with_figures(Suggestion(word=word), before.model, before.derived(layout_of)).entropy or 0.0,
        bits_gained=math.log2(1 / odds.landing) if odds.landing else after.derived(story_of).rows[-1].bits_gained,
        ignored=tuple(_ignored(word, before)),
        odds=odds,
    )


def _words_left(position: Position) -> tuple[int, ...]:
    solved = position.derived(layout_of).solved
    return tuple(0 if board in solved else count for board, count in enumerate(position.remaining))


def _ignored(word: str, before: Position) -> list[str]:
    """No guess can follow the clues of several boards, so there only a letter that they all lack counts."""
    layout = before.derived(layout_of)
    columns = [layout.columns[group.boards[0]] for group in layout.groups]
    if layout.unsolved == 1:
        return ignored_clues(word, columns[0])
    if layout.unopened:
        return []
    absent = [letter for letter in dict.fromkeys(word) if all(ruled_out(letter, column) for column in columns)]
    return [f"no board left has {either(absent)}"] if absent else []


def _caveats(played: Played, rows: Sequence[ReviewedRow]) -> Iterator[str]:
    model = played.position.model
    for word in played.answers or ():
        if not model.prior[model.lexicon.index[word]]:
            yield (
                f"{shout(word)} is not an answer of {model.name}. Rows are judged by that list while any of its "
                "words fit; then the review widens to every accepted word."
            )
    if played.answers is None:
        yield "Give the answer with --answer to see the solver's own game."
    if rough := [str(number) for number, row in enumerate(rows, 1) if not row.exact]:
        which = f"row{'s' * (len(rough) > 1)} {', '.join(rough)}"
        yield f"The values of {which} are estimates, not proofs. More time, with --seconds, may settle them."
    if (coverage := min(row.coverage for row in rows)) < 0.9995:
        yield f"The search covers the likeliest words: at least {percent(coverage)} of the probability in each row."
