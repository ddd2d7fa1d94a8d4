from typing import Annotated

from typer import Argument, Option

from fivefold.cli.commands.lab.shared import DayOptions
from fivefold.cli.groups import with_groups
from fivefold.cli.options import (
    Json,
    ModelOptions,
    Openers,
    PlayerOptions,
    RuleOptions,
    Seed,
    Top,
    Workers,
    split_words,
)
from fivefold.cli.terminal import notes, print_json, progress_bar


@with_groups
def command(
    *,
    words: Annotated[
        list[str] | None,
        Argument(metavar="[WORD]...", help="Words to score. Join a fixed sequence with commas: roast,cline."),
    ] = None,
    strategy: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="Rank by entropy (the default), expected-size, most-buckets, minimax, percentile:P, pinned "
            "or optimal (Squardle's default). On real days, how to play on (default: optimal).",
        ),
    ] = None,
    length: Annotated[int | None, Option(min=1, max=3, metavar="N", help="2 for fixed pairs, 3 for triples.")] = None,
    opener: Openers = None,
    worst: Annotated[bool, Option("--worst", help="List the worst, not the best.")] = False,
    answers_only: Annotated[bool, Option("--answers-only", help="Consider only familiar words.")] = False,
    exact: Annotated[
        bool, Option("--exact", help="Add expected guesses and the hard-mode guarantee. With optimal, prove.")
    ] = False,
    games: Annotated[int | None, Option(min=1, metavar="N", help="Games to sample, with several boards.")] = None,
    days: DayOptions,
    rules: RuleOptions,
    models: ModelOptions,
    top: Top = 10,
    seconds: Annotated[float | None, Option(metavar="S", help="Stop searching after this long.")] = None,
    seed: Seed = 0,
    workers: Workers = None,
    json: Json = False,
) -> None:
    """Rank first words, or fixed pairs and triples. With --from and --to, play them on real days.

    Example: fivefold openers --model original --length 2 --answers-only
    """
    from fivefold.cli.views.openers import show_openers
    from fivefold.games.openers import MAX_LENGTH, OpenerQuery, rank_openers

    start = rules.start(models)
    real_days = days != DayOptions()
    strategy = strategy or ("optimal" if real_days or start.rules.game == "squardle" else "entropy")
    player = PlayerOptions(strategy, opener=opener, seconds=seconds, seed=seed, workers=workers).player(models.settings)
    given = tuple(tuple(map(start.model.lexicon.parse, split_words(text))) for text in words or ())
    length = length or min(len(player.openers) + 1, MAX_LENGTH)
    with progress_bar() as progress:
        query = OpenerQuery(start, player, given, length, top, worst, answers_only, exact, games, progress)
        if real_days:
            from fivefold.cli.tournament import hold_tournament

            start, ranking = hold_tournament(query, models, days)
        else:
            ranking = rank_openers(query)
    if json:
        print_json(ranking.to_dict() | {"model": start.model.to_dict(), "rules": start.rules.to_dict()})
    else:
        show_openers(start, ranking)
    notes([*start.model.notes, *ranking.notes])
