"""A game's length, split into what was expected, what the choices cost and what the colours did.

Each position has one expectation, the yardstick's. A row's two costs are the step from one expectation to the next,
so the sum holds however good or rough the values are.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from fivefold.coach.links import link_to
from fivefold.coach.luck import luck_score, luck_text, odds_of
from fivefold.coach.par import par_of
from fivefold.coach.played import Played, heading_of
from fivefold.coach.reasons import clues_ignored
from fivefold.coach.report import Review, ReviewedRow, Scores, SolversGame, WordLeft
from fivefold.coach.verdicts import Verdict, judge
from fivefold.coach.yardstick import Yardstick
from fivefold.formats.shares import Share
from fivefold.games.boards.layout import RowFigures, layout_of, story_of
from fivefold.games.evaluation import play_out
from fivefold.games.game import Player, Position, Rules
from fivefold.models.catalog import MODEL_NAMES
from fivefold.notes import Note
from fivefold.rules.words import shout
from fivefold.runtime import Progress, silent

LISTED = 12  # The words left that a row lists for each board, unless more are asked for.


def review(
    played: Played,
    player: Player,
    progress: Progress = silent,
    *,
    past_answers: bool = False,
    listed: int | None = LISTED,
) -> Review:
    """The player's openers are the usual ones, with which the solver's own game starts."""
    end, share, record = played.position, played.share or Share(), played.record
    start = Position(end.model, end.rules)
    first = Yardstick.at(start, player, past_answers=past_answers, days_model=played.days_model)
    steps = list(accumulate(end.rows, Yardstick.after, initial=first))
    usual, rows = player.pending_openers(start)[:1], list[ReviewedRow]()
    for (before, after), figures in zip(pairwise(steps), steps[-1].position.derived(story_of).rows, strict=True):
        progress("Reviewing", len(rows), len(end.rows))
        verdict = judge(before, figures.word, usual=not rows and figures.word in usual)
        rows.append(_reviewed(verdict, before, after, figures, played.answers, listed))
    numbered = played.day_source != "today" and record.series == record.game and not share.edition
    number = end.game.puzzle_number(played.day if numbered else None, share.number)
    heading = heading_of(record)
    has_par = len(record.answers) == 1 and end.rules.limit == Rules().limit
    return Review(
        title=replace(heading, edition=share.edition or heading.edition, number=number).title,
        rows=tuple(rows),
        answers=played.answers,
        won=end.won,
        score=record.score if end.over else None,
        solver=_solvers_game(first, player, played.answers) if played.answers else None,
        par=par_of(record.answers[0], end.rules.mode) if has_par else None,
        link=link_to(record) if end.model.name in MODEL_NAMES else None,
        date=played.day,
        date_source=played.day_source,
        number=number,
        wordlebot=Scores(*share.wordlebot) if share.wordlebot else None,
        past_answers=past_answers,
        model=first.position.model,
        rules=end.rules,
        record=record,
        notes=(*played.notes, *first.position.model.notes, *_remarks(played)),
    )


def _reviewed(
    verdict: Verdict,
    before: Yardstick,
    after: Yardstick,
    figures: RowFigures,
    answers: Sequence[str] | None,
    listed: int | None,
) -> ReviewedRow:
    end = after.position
    expected = float(len(end.rows) + (not end.won)) if end.over else after.best.guesses
    luck_cost = round(expected - before.best.guesses - verdict.skill_cost, 12) + 0.0  # Never -0.0.
    odds, plausible = odds_of(before.known, after.known), _plausible(after, answers)
    words_before, words_after = _counts(before.position), _counts(end)
    return ReviewedRow(
        **vars(verdict),
        feedback=end.rows[-1].feedback,
        luck=luck_score(luck_cost),
        luck_cost=luck_cost,
        luck_text=luck_text(
            luck_score(luck_cost),
            odds,
            [plausible[board] for group in before.known.derived(layout_of).groups for board in group.boards],
            solved=words_after.count(0) > words_before.count(0),
            several=sum(map(bool, words_before)) > 1,
        ),
        odds=odds,
        expected_before=before.best.guesses,
        expected_after=expected,
        words_before=words_before,
        words_after=words_after,
        plausible_before=tuple(map(len, _plausible(before, answers))),
        plausible_after=tuple(map(len, plausible)),
        left=tuple(_words_left(end, plausible, listed)),
        bits_expected=figures.bits_expected,
        bits_gained=figures.bits_gained,
        ignored=tuple(clues_ignored(verdict.word, before.position)),
    )


def _counts(position: Position) -> tuple[int, ...]:
    solved = position.derived(layout_of).solved
    return tuple(0 if board in solved else count for board, count in enumerate(position.remaining))


def _plausible(yardstick: Yardstick, answers: Sequence[str] | None) -> list[set[str]]:
    """On each board: every familiar word that fits, and the answer. If that is none, the likeliest word stands in."""
    boards = []
    for index, board in enumerate(yardstick.boards):
        words = set(filter(yardstick.knows, board.words))
        if answers:
            words.add(answers[index])
        boards.append(set() if board.solved else words or {board.words[0]})
    return boards


def _words_left(position: Position, plausible: list[set[str]], most: int | None) -> Iterator[tuple[WordLeft, ...]]:
    model = position.model
    for board, known in zip(position.boards, plausible, strict=True):
        chances = dict.fromkeys(sorted(known), 0.0) | ({} if board.solved else dict(board.candidates))
        words = sorted(chances, key=lambda word: (word not in known, -chances[word]))[:most]
        yield tuple(
            WordLeft(word, chances[word], word in known, word in model.offensive, model.last_used.get(word))
            for word in words
        )


def _solvers_game(first: Yardstick, player: Player, answers: Sequence[str]) -> SolversGame:
    def choose(position: Position, _: Player) -> str:
        yardstick = first
        for row in position.rows:
            yardstick = yardstick.after(row)
        return yardstick.best.word

    game = play_out(first.known, player, answers, choose)
    return SolversGame(**vars(game), offensive=tuple(sorted(first.position.model.offensive.intersection(game.guesses))))


def _remarks(played: Played) -> Iterator[Note]:
    model = played.position.model
    for word in played.answers or ():
        if not model.prior[model.lexicon.index[word]]:
            yield Note("answer_outside_list", word=shout(word), model=model.name)
    if played.answers is None:
        yield Note("answer_unknown")
