"""`--policy`: following a saved tree."""

import shlex
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from fivefold.cli.options import ModelOptions
from fivefold.errors import RefusedError
from fivefold.host.files import read_file

if TYPE_CHECKING:
    from fivefold.games.game import Player, Position

PolicyFile = Annotated[
    Path | None, Option("--policy", metavar="FILE", help="Follow a tree that `optimal build --tree` saved.")
]


def following(path: Path | None, player: "Player", position: "Position", models: ModelOptions) -> "Player":
    if path is None:
        return player
    from fivefold.formats.trees import read_tree
    from fivefold.games.wordle.policies import misfit

    tree = read_tree(read_file(path))
    model, rules = position.model, position.rules
    if reason := misfit(tree, position):
        lists = {"--guesses": models.guesses, "--answers": models.answers, "--letters": models.letters}
        values = (lists if any(lists.values()) else {"--model": model.name, "--date": model.date}) | {
            "--config": models.config,
            "--max-guesses": rules.max_guesses,
            "--objective": tree.about.get("objective") if tree.about.get("objective") != "mean" else None,
            "--tree": path,
        }
        flags = [f"--{rules.mode}"] * (rules.mode != "normal") + ["--fold-accents"] * models.fold_accents
        options = [str(part) for pair in values.items() if pair[1] for part in pair]
        raise RefusedError(
            f"{path} cannot be followed here: {reason}. To build it again, run:\n"
            f"  fivefold optimal build {shlex.join([*flags, *options])}"
        )
    return replace(player, policy=tree)
