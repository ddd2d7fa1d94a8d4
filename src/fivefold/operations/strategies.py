"""Judging ways to play: a strategy in one game or many, and openers."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from fivefold.coach.spoilers import masked_notes, playthrough_without_spoilers
from fivefold.errors import InputError
from fivefold.formats.text import File
from fivefold.games import evaluation, openers
from fivefold.games.evaluation import Evaluation, Solution, play_out, remarks
from fivefold.games.game import Player, Strategy
from fivefold.games.judging import MAX_LENGTH, OpenerQuery
from fivefold.games.openers import OpenerRanking
from fivefold.notes import Note
from fivefold.operations.declaring import UNWATCHED, Job, TooLarge, group, operation
from fivefold.operations.fields import Flag, split_words
from fivefold.operations.groups import (
    STRATEGIES_HELP,
    Hidden,
    NoSpoilers,
    Openers,
    Planner,
    Repertoire,
    Start,
    Workers,
    strategy_of,
)
from fivefold.rules.objective import Objective

OpeningWords = Annotated[
    str | tuple[str, ...], Flag("Words to score. Join a fixed sequence with commas.", most=100, only="route")
]


@operation(stored=False, searches=True)
def solve(
    position: Start, answers: Hidden, *, no_spoilers: NoSpoilers = False, player: Player, repertoire: Repertoire
) -> Solution:
    """Watch the solver find a word: the first choice of advice on every turn."""
    position = repertoire.applied(position)
    game = play_out(position, player, answers.words(position) or ())
    notes = (*position.model.notes, *remarks(position, player, game))
    if no_spoilers:
        game, notes = playthrough_without_spoilers(game), tuple(masked_notes(notes, game.answers))
    return Solution(**vars(game), position=position, notes=notes)


@operation(stored=False, lengthy=True)
def evaluate(
    position: Start,
    targets: Annotated[
        File | tuple[str | tuple[str, ...], ...] | None, Flag("The games to play, one a line.", most=10_000)
    ] = None,
    *,
    strategy: Strategy = "optimal",
    strategies: Annotated[
        tuple[Strategy, ...],
        Flag(f"{STRATEGIES_HELP} Default: optimal. Repeat to compare.", "NAME", "--strategy", most=8),
    ] = (),
    games: Annotated[int | None, Flag("Play this many random games.", "N", least=1)] = None,
    workers: Workers = 1,
    player: Planner,
    repertoire: Repertoire,
    hidden: Hidden,
    job: Job = UNWATCHED,
) -> Evaluation:
    """Play a strategy against every answer, a file of games or a random sample.

    Later `strategies` are compared with the first, and so is best play for the mean with best play for `within:N`.
    More than one worker means new processes, so a script must guard its work with `__name__ == "__main__"`.
    """
    start = repertoire.applied(position)
    answers = hidden.words(start)
    if sum(source is not None for source in (targets, games, answers)) > 1:
        raise InputError(Note("which_games"))
    if isinstance(targets, File):
        targets = tuple(evaluation.read_targets(targets, start))
    elif answers is not None:
        targets = (answers,)
    named = list(dict.fromkeys(map(strategy_of, strategies or [strategy])))
    players = [replace(player, strategy=one, workers=workers) for one in named]
    if player.objective.kind == "within" and named == ["optimal"]:
        players.append(replace(players[0], objective=Objective()))
    first, *others = (
        evaluation.evaluate(start, one, targets, games=games, progress=job.progress, executor=job.executor)
        for one in players
    )
    return first.beside(others)


@group
def query_of(
    position: Start,
    words: OpeningWords = (),
    length: Annotated[int | None, Flag("2 for fixed pairs, 3 for triples.", "N", least=1)] = None,
    top: Annotated[int, Flag("How many to list.", "N", least=1, most=100)] = 10,
    worst: Annotated[bool, Flag("List the worst, not the best.")] = False,
    answers_only: Annotated[bool, Flag("Consider only words that could be the answer.")] = False,
    exact: Annotated[bool, Flag("Add expected guesses and the hard-mode guarantee. With optimal, prove.")] = False,
    games: Annotated[int | None, Flag("Games to sample, with several boards.", "N", least=1)] = None,
    openers: Openers = (),
    job: Job = UNWATCHED,
) -> OpenerQuery:
    parse = position.model.accepting(openers).lexicon.parse
    fixed = tuple(map(parse, openers))
    texts = words.split() if isinstance(words, str) else words
    given = tuple(dict.fromkeys((*fixed, *map(parse, split_words(text))) for text in texts))
    length = length or min(len(fixed) + 1, MAX_LENGTH)
    return OpenerQuery(fixed, given, length, top, worst, answers_only, exact, games, job.progress)


def _ranks_deeply(given: Mapping[str, Any]) -> bool:
    """Whether every word is to be played out, or paired with every other."""
    return not given.get("words") and bool(given.get("exact") or (given.get("length") or 1) > 1)


@operation(route="openers", stored=False, lengthy=True, too_large=TooLarge("openers", _ranks_deeply))
def rank_openers(
    position: Start,
    words: OpeningWords = (),
    *,
    strategy: Annotated[
        Strategy | None,
        Flag(
            "Rank by entropy (the default), expected-size, most-buckets, minimax, percentile:P, pinned "
            "or optimal (Squardle's default). On real days, how to play on (default: optimal).",
            "NAME",
            most=40,
        ),
    ] = None,
    query: OpenerQuery,
    player: Planner,
    repertoire: Repertoire,
) -> OpenerRanking:
    """Rank first words, or fixed pairs and triples; or put `words` in their order of merit."""
    if position.rows:
        raise InputError("Openers are ranked from a position with no rows.")
    player = replace(player, strategy=strategy_of(strategy or position.game.opener_measure))
    return openers.rank_openers(repertoire.applied(position), player, query)
