"""`assist`, and the conversation behind it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from fivefold.cli.groups import with_groups
from fivefold.cli.terminal import ask, note, notes
from fivefold.cli.views import view_of
from fivefold.cli.wording import worded
from fivefold.coach.spoilers import is_withheld
from fivefold.errors import FivefoldError, InputError
from fivefold.games.advice import Advice
from fivefold.games.game import Position, replay
from fivefold.rules.feedback import Row, split_row
from fivefold.rules.words import shout
from fivefold.service.play import AdviceRequest
from fivefold.service.requests import Job

HELP = """\
  undo            take back the last change
  edit N ROW      correct row N; a row that was turned down is then tried again
  refused [WORD]  the game would not take this word (by default, the first suggestion)
  quit            leave"""


@with_groups
def command(request: AdviceRequest) -> None:
    """Advice turn by turn, as you play.

    At the prompt: undo, edit N ROW, refused [WORD], help, quit.

    Example: fivefold assist --hard
    """
    request.player(Job())  # A policy that does not suit the game is refused before it starts.

    def advise(position: Position) -> Advice:
        return replace(request, position=position, rows=()).answer(Job()).advice

    Assistant(request.now, advise, request.hidden).run()


class Assistant:
    def __init__(
        self, position: Position, advise: Callable[[Position], Advice], answers: Sequence[str] | None = None
    ) -> None:
        """With `answers`, the user types bare guesses."""
        self._answers = answers
        self._advise = advise
        self._view = view_of(position.rules.game)
        self._entry_help = self._view.entry_help if answers is None else "Type your guess; it needs no colours."
        self._position = position
        self._earlier: list[Position] = []
        self._turned_down: Row | None = None
        self._suggested: str | None = None
        self._said: set[str] = set()

    def run(self) -> None:
        note(f"{self._entry_help}\n{HELP}\n")
        self._show()
        while not self._position.won:
            line = ask(f"\nRow {self._position.turn}> ")
            if line is None or line.lower() in ("quit", "exit", "q"):
                return
            before = self._position
            try:
                self._obey(line)
                if self._position is not before:
                    self._show()
            except FivefoldError as error:
                note(f"{worded(error.note)}\nThe game is kept. Type the row again, or `help`.")

    def _show(self) -> None:
        advice = self._advise(self._position)
        self._suggested = advice.best if advice.suggestions and not is_withheld(advice.best) else None
        self._view.show_advice(self._position, advice)
        notes(text for text in advice.notes if text not in self._said)
        self._said.update(advice.model.notes)

    def _obey(self, line: str) -> None:
        match line.lower().split(maxsplit=2):
            case [] | ["help" | "?"]:
                note(f"{self._entry_help}\n{HELP}")
            case ["undo"]:
                self._undo()
            case ["edit", number, text] if number.isdecimal() and len(number) < 4:
                self._edit(int(number), text)
            case ["edit", *_]:
                raise InputError("Say which row and what it should be, as in: edit 1 crane ..y.g")
            case ["refused" | "ban", *words]:
                self._ban(words[0] if words else self._suggested or "")
            case _ if self._answers is not None:
                self._move_to(replay(self._position, [split_row(line)], self._answers))
            case _:
                row = self._view.read_row(self._position, line, self._suggested)
                self._turned_down = row
                self._move_to(self._position.play(row))

    def _move_to(self, position: Position) -> None:
        self._earlier.append(self._position)
        self._position, self._turned_down = position, None

    def _undo(self) -> None:
        now = self._position
        if not self._earlier and not now.rows:
            raise InputError("There is nothing to undo.")
        self._position = self._earlier.pop() if self._earlier else Position(now.model, now.rules, now.rows[:-1])
        self._turned_down = None

    def _edit(self, number: int, line: str) -> None:
        now = self._position
        rows = [*now.rows, *filter(None, [self._turned_down])]
        if not 1 <= number <= len(rows):
            raise InputError(f"There is no row {number} to edit.")
        before = Position(now.model, now.rules, rows[: number - 1])
        if self._answers is not None:
            later = [Row(row.guess, "") for row in rows[number:]]
            self._move_to(replay(before, [split_row(line), *later], self._answers))
            return
        rows[number - 1] = self._view.read_row(before, line, rows[number - 1].guess)
        try:
            edited = Position(now.model, now.rules, rows)
        except InputError:
            if number > len(now.rows) or not self._turned_down:
                raise
            edited = Position(now.model, now.rules, rows[:-1])
        self._move_to(edited)

    def _ban(self, text: str) -> None:
        now = self._position
        word = now.model.lexicon.parse(text)
        self._move_to(Position(now.model.without(word), now.rules, now.rows))
        note(f"{shout(word)} is out for this game, and no turn was used. To keep it out: fivefold words ban {word}")
