"""What to play."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any, Literal

from fivefold.coach.spoilers import without_spoilers
from fivefold.errors import RefusedError
from fivefold.formats.text import File
from fivefold.formats.trees import Tree, read_tree
from fivefold.games.game import Advice, Player, Position
from fivefold.notes import Note
from fivefold.operations.declaring import TooLarge, operation
from fivefold.operations.fields import Flag
from fivefold.operations.groups import Hidden, ModelChoice, NoSpoilers, Repertoire

CUT_SHORT = Note("cut_short")


def _proves_an_opener(given: Mapping[str, Any]) -> bool:
    return given.get("objective") == "worst-then-mean" and not (given.get("rows") or given.get("openers"))


@operation(
    route="advice",
    stored=False,
    searches=lambda given: given.get("strategy", "optimal") == "optimal",
    too_large=TooLarge("suggest", _proves_an_opener),
)
def suggest(
    position: Position,
    *,
    top: Annotated[int, Flag("How many to list.", "N", least=1, most=50)] = 5,
    detail: Annotated[
        Literal["best", "usual", "full"],
        Flag("best: only the leading guess, sooner. full: its chance of losing too, however slight."),
    ] = "usual",
    no_spoilers: NoSpoilers = False,
    policy: Annotated[File | Tree | None, Flag("Follow a tree that `optimal build --tree` saved.", only="cli")] = None,
    candidates: Annotated[
        int | None, Flag("The most words to list for each board. Default: all.", least=0, only="route")
    ] = None,
    player: Player,
    repertoire: Repertoire,
    hidden: Hidden,
    choice: ModelChoice,
) -> Advice:
    """The best next guesses. With no rows, the opener."""
    position = repertoire.applied(position)
    tree = policy_for(position, policy, choice) if isinstance(policy, File) else policy
    advice = position.game.advise(position, replace(player, policy=tree, detail=detail), top)
    if player.budget.cancelled:
        advice = replace(advice, notes=(*advice.notes, CUT_SHORT))
    if no_spoilers:
        advice = without_spoilers(position, advice, hidden.words(position) or ())
    return replace(advice, listed=candidates)


def policy_for(position: Position, file: File, choice: ModelChoice) -> Tree:
    """A saved tree, if it suits the game. Otherwise the error says how to build one that does."""
    from fivefold.games.wordle.policies import misfit

    tree, model, rules = read_tree(file), position.model, position.rules
    if not (reason := misfit(tree, Position(model, rules))):
        return tree
    lists = {"guesses": choice.guess_list, "answers": choice.answer_list, "letters": choice.letters}
    rebuild = (lists if choice.has_own_lists else {"model": model.name, "date": model.date}) | {
        rules.mode: rules.mode != "normal",
        "fold-accents": choice.fold_accents,
        "keep-letters": choice.keep_letters,
        "config": choice.config,
        "max-guesses": rules.max_guesses,
        "objective": tree.about.get("objective") if tree.about.get("objective") != "mean" else None,
        "opener": ",".join(tree.about.get("openers", ())),
        "tree": file,
    }
    flags = {name: value is True or str(value) for name, value in rebuild.items() if value}
    raise RefusedError(Note("policy_misfit", file=file.name, reason=reason, rebuild=flags))
