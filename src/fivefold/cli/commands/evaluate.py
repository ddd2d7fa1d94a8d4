"""`evaluate`, and its results in a terminal, alone or side by side."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

from rich.text import Text
from typer import Option

from fivefold.cli.calling import answered, calls, report
from fivefold.cli.options import Json, Scheduler
from fivefold.cli.terminal import can_show, console, draw, table
from fivefold.cli.views import view_of
from fivefold.errors import InputError
from fivefold.formats.trees import form_of, tree_text
from fivefold.games.evaluation import Evaluation
from fivefold.games.game import Rules, game_named
from fivefold.host.files import check_writable, write_atomically
from fivefold.notes import counted, percent
from fivefold.operations.declaring import Call
from fivefold.operations.strategies import evaluate
from fivefold.proofs.trees import tree_of

BAR_WIDTH = 30
LONG_GAMES_SHOWN = 30


@calls(evaluate)
def command(
    *,
    call: Call[Evaluation],
    save_targets: Annotated[Path | None, Option(metavar="FILE", help="Write the games, for --targets.")] = None,
    tree: Annotated[
        Path | None, Option(metavar="FILE", help="Write the strategy's tree: .csv, .tree (Selby's), .json or .dot.")
    ] = None,
    scheduler: Scheduler = None,
    json: Json = False,
) -> None:
    """Play a strategy against every answer, a file of games or a random sample.

    With --objective within:N, best play is compared with best play for the mean.

    Example: fivefold evaluate --model original --strategy entropy --strategy minimax
    """
    game = game_named(call.made(Rules).game)
    if tree:
        game.check_tree("A tree")
        if len(set(call["strategies"])) > 1:
            raise InputError("--tree is for one strategy.")
    check_writable(tree, save_targets)
    result = answered(call, scheduler)
    if save_targets:
        has_targets = game.hidden_words or call["targets"] or call["answers"]
        lines = (" ".join(played.answers if has_targets else ()) + "\n" for played in result.games)
        write_atomically(save_targets, "".join(lines))
    if tree:
        write_atomically(tree, tree_text(tree_of(result), form_of(tree.suffix)))
    report(result, show_evaluation, json=json)


@draw.register
def show_evaluation(first: Evaluation) -> None:
    out, results = console(), (first, *first.compared)
    out.print(Text(_scope(first), "bold"))
    out.print(table(["", *map(_heading, results)], _summary(results)))
    out.print()
    if len(results) == 1:
        _show_histogram(first)
    else:
        _show_histograms(results)
    for result in results:
        if long := result.too_long:
            shown = ["+".join(map(first.model.display, answers)) for answers in long[:LONG_GAMES_SHOWN]]
            more = f", and {len(long) - len(shown):,} more (--json lists them)" if len(long) > len(shown) else ""
            whose = f" with {_heading(result)}" if len(results) > 1 else ""
            out.print(f"\nMore than {result.usual_limit} guesses{whose}: {', '.join(shown)}{more}.")
    out.print()
    view_of(first.rules.game).show_model(first.position)


def _scope(result: Evaluation) -> str:
    count = len(result.games)
    if result.sampled or not result.position.game.hidden_words:
        scope = counted(count, "game")
    else:
        scope = f"All {counted(count, 'answer')}"
    if len(set(result.weights)) > 1:
        scope += ", weighted by the model"
    forced = " then ".join(word.upper() for word in result.player.openers)
    return f"{scope}, with {forced} forced" if forced else scope


def _heading(result: Evaluation) -> str:
    objective = result.player.objective
    return result.strategy if objective.kind == "mean" else f"{result.strategy} {objective}"


def _summary(results: Sequence[Evaluation]) -> Iterator[list[str]]:
    first = results[0]
    yield ["Opener", *(one.model.display(one.games[0].guesses[0]) for one in results)]
    yield ["Mean guesses", *(f"{one.mean:.4f}" for one in results)]
    if first.interval:
        yield ["95% interval", *("{:.3f} to {:.3f}".format(*one.interval or ()) for one in results)]
    if first.compared:
        yield ["Against the first", "", *(f"{one.difference:+.4f}" for one in first.compared)]
    if first.compared and first.interval:
        spans = (one.difference_interval or () for one in first.compared)
        yield ["Paired interval", "", *("{:+.3f} to {:+.3f}".format(*span) for span in spans)]
    if len(set(first.weights)) == 1:
        yield ["Total guesses", *(f"{one.total:,}" for one in results)]
    if turns := first.player.objective.turns:
        yield [f"Won within {turns}", *(percent(one.within(turns)) for one in results)]
    elif first.position.game.hidden_words == 1:
        yield ["Missed three", *(percent(1 - one.within(3)) for one in results)]
    yield ["Worst case", *("a loss" if one.losses else str(one.worst) for one in results)]
    yield ["Lost", *(f"{one.losses:,} ({percent(one.loss_probability)})" if one.losses else "0" for one in results)]
    texts = [{statistic.label: statistic.text for statistic in one.statistics} for one in results]
    for label in dict.fromkeys(label for found in texts for label in found):
        yield [label, *(found.get(label, "") for found in texts)]


def _show_histogram(result: Evaluation) -> None:
    tallies = [tally for tally in result.histogram if tally.within]
    lines = [(str(one.guesses), one.games, one.probability, percent(one.within)) for one in tallies]
    if result.losses:
        lines.append(("lost", result.losses, result.loss_probability, ""))
    out, block = console(), "█" if can_show("█") else "#"
    scale = max(0, min(BAR_WIDTH, out.width - 36)) / max(chance for _, _, chance, _ in lines)
    rows = [
        (turn, f"{games:,}", percent(chance), within, block * round(chance * scale))
        for turn, games, chance, within in lines
    ]
    grid = table(["Guesses", "Games", "Chance", "Within", ""], rows)
    grid.columns[-1].justify = "left"
    out.print(grid)


def _show_histograms(results: Sequence[Evaluation]) -> None:
    shortest = min(int(one.lengths.min()) for one in results)
    longest = max(len(one.histogram) for one in results)
    rows = [
        [str(turn), *(f"{(one.lengths == turn).sum():,} {percent(one.within(turn)):>6}" for one in results)]
        for turn in range(shortest, longest + 1)
    ]
    console().print("Games won in each number of guesses, and the chance of winning within it", style="bold")
    console().print(table(["Guesses", *map(_heading, results)], rows))
