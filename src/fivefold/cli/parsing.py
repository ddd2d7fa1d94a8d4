"""What Typer does not do by itself: `--hint` with or without its level, and `--help` in groups."""

import re
from typing import Any

from typer.core import TyperCommand

OWN = "Options"
# An option that is named nowhere here is the command's own, and is shown with the first group.
GROUPS = {
    "The game": "--game --sequence --max-guesses --hidden --daily --blacklist --guess --feedback",
    "Which words": "--model --vocabulary --guesses --answers --letters --fold-accents --keep-letters --recovery",
    "The search": "--strategy --objective --policy --seconds --seed --workers --scheduler --no-book",
    "For scripts": "--json --config --help",
}
FIRST = ("--hard", "--strict", "--normal", "--hint", "--opener", "--no-opener", "--date")
# A command with no more options than this keeps them in one list.
FEW = 8


class Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        options = [one for one in self.params if one.param_type_name == "option" and not vars(one)["is_flag"]]
        valued = {flag for option in options for flag in option.opts}
        return super().parse_args(ctx, _with_hint_level(args, valued - {"--hint"}) if "--hint" in valued else args)

    def format_options(self, ctx: Any, formatter: Any) -> None:
        group_of = {flag: title for title, flags in GROUPS.items() for flag in flags.split()}
        sections: dict[str, list[tuple[str, str]]] = {title: [] for title in ("Arguments", OWN, *GROUPS)}
        parameters = self.get_params(ctx)
        for parameter in sorted(parameters, key=lambda one: _place(one.opts)):
            title = next((group_of[flag] for flag in parameter.opts if flag in group_of and len(parameters) > FEW), OWN)
            if record := parameter.get_help_record(ctx):
                sections["Arguments" if parameter.param_type_name == "argument" else title].append(record)
        for title, records in sections.items():
            if records:
                with formatter.section(title):
                    formatter.write_dl(records)


def _with_hint_level(words: list[str], valued: set[str]) -> list[str]:
    """`--hint` may be repeated, or have its level anywhere: a short number that is not another option's value."""
    if "--hint" not in words:
        return words
    loose = [
        at for at, word in enumerate(words) if re.fullmatch("[0-9]{1,2}", word) and not (at and words[at - 1] in valued)
    ]
    level = words[loose[-1]] if loose else min(words.count("--hint"), 3)
    return [f"--hint={level}", *(word for at, word in enumerate(words) if word != "--hint" and at not in loose)]


def _place(flags: list[str]) -> int:
    return FIRST.index(flags[0]) if flags[0] in FIRST else len(FIRST)
