"""`play`, and the conversation behind it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from typer import Option

from fivefold.cli.calling import calls
from fivefold.cli.terminal import ask, note, notes
from fivefold.cli.views import view_of
from fivefold.cli.views.hosted import host_view_of
from fivefold.cli.views.review import show_review, show_wrapped
from fivefold.cli.wording import worded
from fivefold.coach.hosting import Hosted, hints, steps_of
from fivefold.errors import FivefoldError, InputError
from fivefold.games.game import Player, Position
from fivefold.operations.declaring import Call
from fivefold.operations.hints import try_word
from fivefold.operations.hosting import Puzzle, deal, set_word
from fivefold.operations.reviews import review
from fivefold.settings import Settings

HELP = """\
Type a guess, or:
  /hint     a hint; ask again for a stronger one
  /undo     take back a guess (with --coach, or in Absurdle)
  /give up  show the answer
  /quit     leave"""


@calls(deal)
def command(
    call: Call[Puzzle],
    strategy: Annotated[str, Option(metavar="NAME", help="The strategy behind the hints.")] = "optimal",
    coach: Annotated[bool, Option("--coach", help="Judge each guess as it is played, and allow /undo.")] = False,
    set_: Annotated[
        str | None, Option("--set", metavar="WORD", help="Print a link that sets a friend this word.")
    ] = None,
) -> None:
    """Play against the computer: a random word, a past day's puzzle (--date), a friend's link, or Absurdle.

    At the prompt: /hint, /undo, /give up, /quit.

    Example: fivefold play --hard
    """
    if set_ is not None:
        print(call.turned_into(set_word, word=set_).run().link)
        return
    puzzle = call.run()
    notes(puzzle.notes)
    player = Player(strategy.lower(), settings=call.made(Settings))
    Host(Hosted(puzzle.position, puzzle.answers, puzzle.date), player, coached=coach).run()


class Host:
    def __init__(self, game: Hosted, player: Player, *, coached: bool) -> None:
        self._game, self._player, self._coached = game, player, coached
        self._judge = replace(player, strategy="optimal")
        self._view = host_view_of(game.position.rules.game)
        self._earlier: list[Hosted] = []
        self._hints: Iterator[str] | None = None

    def run(self) -> None:
        view_of(self._game.position.rules.game).show_model(self._game.position)
        note(HELP)
        self._view.show(self._game)
        while not self._game.position.over:
            line = ask(f"\nGuess {self._game.position.turn}> ")
            command = "quit" if line is None else self._command(line)
            if command in ("quit", "exit", "q"):
                return
            if command in ("give up", "giveup"):
                break
            try:
                self._obey(command, line or "")
            except FivefoldError as error:
                note(worded(error.note))
        self._view.show_ending(self._game)
        if self._game.position.rows:
            try:
                self._show_review()
            except FivefoldError as error:
                note(worded(error.note))
            print(f"\n{self._view.share_text(self._game)}")

    def _command(self, line: str) -> str | None:
        """The slash is needed only where the command is also a word of the list."""
        text = line.lower()
        return None if text in self._game.position.model.lexicon else text.removeprefix("/")

    def _obey(self, command: str | None, line: str) -> None:
        match command:
            case "" | "help":
                note(HELP)
            case "hint" | "?":
                self._hint()
            case "undo":
                if not self._earlier or (self._game.position.game.hidden_words and not self._coached):
                    raise InputError("There is no guess that can be taken back.")
                self._move_to(replace(self._earlier.pop(), hints=self._game.hints))
            case _:
                after = self._game.guess(line)
                self._earlier.append(self._game)
                self._move_to(after)
                if self._coached and not after.position.over:
                    self._show_verdict(self._earlier[-1].position, after.position)

    def _show_verdict(self, before: Position, after: Position) -> None:
        if before.game.reviewable:
            tried = try_word(before, after.rows[-1].guess, practice=True, player=self._judge).tried
            show_wrapped(f"Skill {tried.skill}. {tried.reason}")
        elif not self._game.answers:
            show_wrapped(steps_of(after, self._judge)[-1].text)

    def _show_review(self) -> None:
        position = self._game.position
        print()
        if position.game.reviewable:
            start = Position(position.model, position.rules)
            show_review(
                review(start, rows=position.rows, answers=self._game.answers, practice=True, searcher=self._judge),
                sharing=False,
            )
        elif not self._game.answers:
            for step in steps_of(position, self._judge):
                show_wrapped(f"{step.text} {step.better}")

    def _move_to(self, game: Hosted) -> None:
        self._game, self._hints = game, None
        self._view.show(game)

    def _hint(self) -> None:
        self._hints = self._hints or hints(self._game, self._player)
        if (hint := next(self._hints, None)) is None:
            raise InputError("There are no more hints for this turn.")
        self._game = replace(self._game, hints=self._game.hints + 1)
        print(hint)
