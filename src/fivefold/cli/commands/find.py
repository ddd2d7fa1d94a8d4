from fivefold.cli.calling import answered, calls, report
from fivefold.cli.options import Json
from fivefold.cli.terminal import console, draw
from fivefold.notes import counted
from fivefold.operations.declaring import Call
from fivefold.operations.find import FoundWords, find

WORDS_SHOWN = 100
USED_MARK = "^"
LINE_WIDTH = 72


@calls(find)
def command(call: Call[FoundWords], json: Json = False) -> None:
    """Example: fivefold find ..a.. --has r --lacks e --not-at .r..."""
    report(answered(call if json or call["top"] else call.changed(top=WORDS_SHOWN)), show_found, json=json)


@draw.register
def show_found(found: FoundWords) -> None:
    if not found.count:
        console().print("No word fits.")
    per_line = min(console().width, LINE_WIDTH) // (found.model.lexicon.length + 2)
    groups = ((True, "everyday word", found.familiar_count), (False, "rarer word", found.count - found.familiar_count))
    for familiar, noun, count in groups:
        listed = [one for one in found.words if one.familiar == familiar]
        if listed:
            console().print(f"{counted(count, noun)}, likeliest first:" if count > 1 else f"1 {noun}:", style="bold")
            names = [found.model.display(one.word) + (USED_MARK if one.used else " ") for one in listed]
            for start in range(0, len(names), per_line):
                console().print(" ".join(names[start : start + per_line]).rstrip())
            if count > len(listed):
                console().print(f"and {count - len(listed):,} more; --top lists more.", style="dim")
    if any(one.used for one in found.words):
        console().print(f"{USED_MARK} Has been the answer.", style="dim")
