"""Write what the page knows before the engine has started: the games' shapes, and its remedies for notes.

Run it after adding a game, a model with words of its own, or a remedy. A test fails until then.
"""

import json
from collections.abc import Iterator
from pathlib import Path
from string import ascii_lowercase
from typing import Any

import fivefold
from fivefold.errors import FivefoldError
from fivefold.games.game import FAMILIES, Position, Rules
from fivefold.models.catalog import MODEL_NAMES
from fivefold.sentences import SENTENCES

TARGET = Path(fivefold.__file__).parent / "web/static/js/state/kinds.generated.js"
HEADING = "// Made by scripts/page_kinds.py. Do not edit.\n"


def allows(start: Position, **changes: Any) -> bool:
    try:
        Position(start.model, Rules(start.rules.game, **changes))
    except FivefoldError:
        return False
    return True


def shape_of(start: Position, title: str, model: str = "") -> dict[str, Any]:
    game, lexicon = start.game, start.model.lexicon
    grid = game.family == "squardle"
    return {
        "title": title,
        "game": start.rules.game,
        "sequence": start.rules.sequence,
        "model": model,
        "boards": 1 if grid else len(start.remaining),
        "length": lexicon.length,
        "limit": start.rules.limit,
        "alphabet": "".join(sorted(lexicon.spelling.alphabet)),
        "grid": grid,
        "adversary": game.hidden_words == 0,
        "modes": allows(start, mode="hard"),
        "reviewable": game.reviewable,
    }


def shapes() -> Iterator[tuple[str, dict[str, Any]]]:
    original = fivefold.load_model("original")
    for name in FAMILIES:
        start = Position(original, Rules(name))
        yield name, shape_of(start, name.title())
        if allows(start, sequence=True):
            in_turn = Position(original, Rules(name, sequence=True))
            yield f"{name}.sequence", shape_of(in_turn, f"{name.title()} Sequence")
    for name in MODEL_NAMES:
        shape = shape_of(Position(fivefold.load_model(name)), name.replace("-", " ").title(), name)
        if shape["alphabet"] != ascii_lowercase:
            yield name, shape
        elif shape["length"] != original.lexicon.length:
            yield name, shape | {"title": f"{shape['length']} letters"}


def constant(name: str, kind: str, entries: dict[str, Any]) -> str:
    lines = "".join(f"  {json.dumps(key)}: {json.dumps(value)},\n" for key, value in entries.items())
    return f"\n/** @type {{Record<string, {kind}>}} */\n// prettier-ignore\nexport const {name} = {{\n{lines}}};\n"


def module() -> str:
    remedies = {code: sentence.page for code, sentence in SENTENCES.items() if sentence.page}
    return (
        HEADING
        + constant("SHAPES", "Shape", dict(shapes()))
        + constant("REMEDIES", "string | [text: string, href: string]", remedies)
    )


if __name__ == "__main__":
    TARGET.write_text(module(), encoding="utf-8")
