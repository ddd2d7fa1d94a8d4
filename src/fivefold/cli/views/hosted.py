"""A hosted game in a terminal. A family's view module may offer a `HOST_VIEW` of its own."""

import importlib

from rich.text import Text

from fivefold.cli.terminal import can_show, console
from fivefold.cli.views import view_of
from fivefold.cli.views.tiles import STYLES
from fivefold.coach.hosting import Hosted
from fivefold.games.game import game_named
from fivefold.notes import counted
from fivefold.rules.feedback import COLOURS, GREEN, GREY, YELLOW
from fivefold.rules.words import plain_forms, shout

QWERTY = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
KEYS_A_LINE = 10
MOST_KEYS = 80
# Brackets and dots say what the colours say.
KEY_SHAPES = {GREEN: "[{}]", YELLOW: "({})", GREY: " . ", None: " {} "}
SHARED_SQUARES = str.maketrans({GREY: "⬛", YELLOW: "🟨", GREEN: "🟩", ",": " "})


class HostView:
    def show(self, game: Hosted) -> None:
        """The game after each guess. It must give away nothing of `game.answers`."""
        view_of(game.position.rules.game).show_rows(game.position)
        if not game.position.over:
            self.show_keyboard(game)

    def key_colours(self, game: Hosted) -> dict[str, str]:
        """The best colour that each letter has had, on any board."""
        best: dict[str, str] = {}
        for guess, feedback in game.position.rows:
            for board in feedback.split(","):
                for letter, colour in zip(plain_forms(guess), board, strict=False):
                    if colour in COLOURS:
                        best[letter] = max(best.get(letter, GREY), colour, key=COLOURS.index)
        return best

    def show_keyboard(self, game: Hosted) -> None:
        colours = self.key_colours(game)
        alphabet = set(game.position.model.lexicon.spelling.alphabet)
        if len(alphabet) > MOST_KEYS:
            alphabet = set(colours)
        latin = QWERTY if alphabet & set("".join(QWERTY)) else ()
        others = "".join(sorted(alphabet - set("".join(latin))))
        console().print()
        lines = [*latin, *(others[start : start + KEYS_A_LINE] for start in range(0, len(others), KEYS_A_LINE))]
        for indent, letters in enumerate(lines):
            line = Text(" " * indent if indent < len(latin) else "")
            for letter in letters:
                colour = colours.get(letter)
                style = "dim" if colour == GREY else STYLES.get(colour or "", "")
                line.append(KEY_SHAPES[colour].format(shout(letter)), style)
            console().print(line)

    def show_ending(self, game: Hosted) -> None:
        position = game.position
        if position.won:
            console().print(f"\nSolved in {len(position.rows)}.")
        elif game.answers:
            named = "The answer was" if len(game.answers) == 1 else "The answers were"
            console().print(f"\n{named} {', '.join(map(position.model.display, game.answers))}.")

    def share_text(self, game: Hosted) -> str:
        position, rules = game.position, game.position.rules
        number = position.game.puzzle_number(game.day)
        day = "" if game.day is None else f" {game.day}" if number is None else f" {number:,}"
        score = str(len(position.rows)) if position.won else "X"
        endless = "/∞" if can_show("∞") else ""
        limit = f"/{rules.limit}" if position.game.hidden_words or rules.max_guesses else endless
        star = "" if rules.mode == "normal" else "*"
        helped = f" ({counted(game.hints, 'hint')})" if game.hints else ""
        grid = "\n".join(row.feedback for row in position.rows)
        heading = f"{rules.game.title()}{day} {score}{limit}{star}{helped}"
        return f"{heading}\n\n{grid.translate(SHARED_SQUARES) if can_show('🟩') else grid}"


def host_view_of(game: str) -> HostView:
    module = importlib.import_module(f"{__package__}.{game_named(game).family}")
    view: HostView = getattr(module, "HOST_VIEW", None) or HostView()
    return view
