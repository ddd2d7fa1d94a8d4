from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from fivefold.cli.groups import with_groups
from fivefold.cli.hidden import HiddenOptions
from fivefold.cli.options import (
    STRATEGIES_HELP,
    Json,
    ModelOptions,
    Openers,
    PlayerOptions,
    RuleOptions,
    Scheduler,
    Seed,
    Workers,
    check_writable,
    split_words,
)
from fivefold.cli.terminal import notes, print_json, progress_bar
from fivefold.errors import InputError
from fivefold.host.files import read_file, write_atomically
from fivefold.notes import note_fields

if TYPE_CHECKING:
    from fivefold.games.evaluation import Evaluation


@with_groups
def command(
    *,
    strategy: Annotated[
        list[str] | None,
        Option(
            metavar="NAME",
            help=f"{STRATEGIES_HELP} Default: optimal. Repeat to compare.",
        ),
    ] = None,
    opener: Openers = None,
    objective: Annotated[
        str, Option(metavar="NAME", help="mean, or within:N, which is then compared with mean.")
    ] = "mean",
    targets: Annotated[Path | None, Option(metavar="FILE", help="The games to play, one a line.")] = None,
    games: Annotated[int | None, Option(min=1, metavar="N", help="Play this many random games.")] = None,
    save_targets: Annotated[Path | None, Option(metavar="FILE", help="Write the games, for --targets.")] = None,
    tree: Annotated[
        Path | None, Option(metavar="FILE", help="Write the strategy's tree: .csv, .tree (Selby's), .json or .dot.")
    ] = None,
    known: HiddenOptions,
    rules: RuleOptions,
    models: ModelOptions,
    seconds: Annotated[
        float | None, Option(metavar="S", help="Search for this long a move, in place of the node budget.")
    ] = None,
    no_book: Annotated[bool, Option("--no-book", help="Ignore the books that `book build` made.")] = False,
    seed: Seed = 0,
    workers: Workers = None,
    scheduler: Scheduler = None,
    json: Json = False,
) -> None:
    """Play a strategy against every answer, a file of games or a random sample.

    Example: fivefold evaluate --model original --strategy entropy --strategy minimax
    """
    from fivefold.cli.views.evaluation import show_evaluations
    from fivefold.games.evaluation import default_targets, evaluate, read_targets
    from fivefold.host.processes import executor_at

    if sum(map(bool, (targets, games, known.hidden is not None or known.daily))) > 1:
        raise InputError("Give either --targets or --games, or one game with --hidden or --daily.")
    start = rules.start(models)
    names = dict.fromkeys(name for given in strategy or () for name in split_words(given.lower())) or ["optimal"]
    options = [PlayerOptions(name, objective, opener, seconds, seed, workers, no_book) for name in names]
    players = [one.player(models.settings) for one in options]
    if players[0].objective.kind == "within" and list(names) == ["optimal"]:
        players.append(replace(options[0], objective="mean").player(models.settings))
    if tree and (start.rules.game != "wordle" or len(names) > 1):
        raise InputError("--tree is for one strategy in the game wordle.")
    check_writable(tree)
    one_game = known.answers(start, models.day)
    hidden = read_targets(read_file(targets), start) if targets else None if one_game is None else [one_game]
    if save_targets:
        write_atomically(
            save_targets, "".join(" ".join(one) + "\n" for one in hidden or default_targets(start, games, seed)[0])
        )
    with executor_at(scheduler) as executor, progress_bar() as progress:
        results = [
            evaluate(start, player, hidden, games=games, progress=progress, executor=executor) for player in players
        ]
    if tree:
        from fivefold.formats.trees import form_of, tree_text
        from fivefold.proofs.trees import tree_of

        write_atomically(tree, tree_text(tree_of(results[0]), form_of(tree.suffix)))
    said = [*start.model.notes, *_remarks(results[0])]
    if json:
        compared = [_compared(other, results[0]) for other in results[1:]]
        print_json(results[0].to_dict() | {"compared": compared, **note_fields(said)})
    else:
        show_evaluations(results)
    notes(said)


def _compared(other: "Evaluation", first: "Evaluation") -> dict[str, object]:
    difference, interval = other.difference(first)
    return other.to_dict() | {"difference": difference, "difference_interval": interval}


def _remarks(result: "Evaluation") -> list[str]:
    from fivefold.games.evaluation import remarks

    said: list[str] = list(
        dict.fromkeys(text for game in result.games for text in remarks(result.start, result.player, game))
    )
    return said if len(said) <= 4 else [*said[:3], f"There are {len(said) - 3:,} more remarks like these."]
