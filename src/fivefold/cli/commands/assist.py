"""`assist`, and the conversation behind it."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace

from fivefold.cli.calling import calls
from fivefold.cli.preferring import HintLevel, Rare, Usual, hint_level, offer_sync
from fivefold.cli.terminal import ask, console, note, notes
from fivefold.cli.views import view_of
from fivefold.cli.views.tiles import tiles
from fivefold.cli.views.wordle import show_words
from fivefold.cli.wording import worded
from fivefold.coach.hints import LEVELS
from fivefold.coach.spoilers import is_withheld
from fivefold.errors import FivefoldError, InputError, RefusedError
from fivefold.games.game import Advice, Position, replay
from fivefold.notes import Note
from fivefold.operations import hints
from fivefold.operations.advice import policy_for, suggest
from fivefold.operations.declaring import Call
from fivefold.operations.groups import Hidden, ModelChoice, Repertoire, replaying
from fivefold.rules.feedback import Row, split_row
from fivefold.rules.words import shout

HELP = """\
  hint            a stronger hint
  more            the best guesses, with their figures
  list            every word that is left
  undo            take back the last change
  edit N ROW      correct row N; a row that was turned down is then tried again
  refused [WORD]  the game would not take this word (by default, the word advised)
  quit            leave"""
# These notes come back every turn with other figures, and the first one tells the player enough.
SAID_ONCE = {"coverage", "shortlist", "estimates", "widened"}


@calls(suggest)
def command(call: Call[Advice], usual: Usual, hint: HintLevel = None, rare: Rare = False) -> None:
    """Advice turn by turn, as you play.

    At the prompt: hint, more, list, undo, edit N ROW, refused [WORD], help, quit.

    Example: fivefold assist --hard
    """
    offer_sync(call)
    Assistant(usual.applied(call), hint_level(call, hint), rare=rare).run()


class Assistant:
    def __init__(self, call: Call[Advice], hint: int = 0, *, rare: bool = False) -> None:
        """With a `hint` level, each turn starts with that in place of the advice."""
        self._position = position = call.made(Repertoire).applied(call.made(Position))
        if call["policy"]:  # It is checked once, since the game may go on without a word that it plays.
            call = call.changed(policy=policy_for(position, call["policy"], call.made(ModelChoice)))
        self._call, self._hint, self._rare = call, hint, rare
        self._hidden = call.made(Hidden)
        self._answers = self._hidden.words(position)  # With these, the user types bare guesses.
        self._view = copy(view_of(position.rules.game))
        self._entry_help = self._view.entry_help if self._answers is None else "Type your guess; it needs no colours."
        self._earlier: list[Position] = []
        self._turned_down: Row | None = None
        self._suggested: str | None = None
        self._rows_shown: tuple[Row, ...] = ()
        self._hints_shown = 0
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
        day = self._call.made(ModelChoice).day
        if self._position.game.puzzle_number(day) is not None and not self._call["no_spoilers"]:
            words = " ".join(row.guess for row in self._position.rows)
            mode = "" if self._call["mode"] == "normal" else f" --{self._call['mode']}"
            note(f"To see how you did: fivefold review {words} --date {day}{mode} --save")

    def _advice(self) -> Advice:
        advice = self._call.changed(position=self._position).run()
        return replace(advice, familiar_suggestions=()) if self._rare else advice

    def _show(self) -> None:
        self._suggested, self._hints_shown = None, 0
        if self._hint:
            self._show_new_rows()
            self._show_hints(self._hint)
        else:
            self._show_advice()

    def _show_new_rows(self) -> None:
        now, shown = self._position, self._rows_shown
        if not self._view.brief:
            self._view.show_rows(now)
            return
        goes_on = len(now.rows) > len(shown) and now.rows[: len(shown)] == shown
        for row in now.rows[len(shown) * goes_on :]:
            console().print(tiles(*row))
        self._rows_shown = now.rows

    def _show_advice(self, *, whole: bool = False) -> None:
        now, advice, view = self._position, self._advice(), self._view
        word = advice.lead.word if advice.suggestions else None
        self._suggested = None if word is None or is_withheld(word) else word
        if whole or not view.brief or (word and is_withheld(word)):
            view.show_advice(now, advice)
        else:
            self._show_new_rows()
            if not now.won:
                view.show_candidates(now, advice)
                view.show_choice(advice)
            if now.over:
                console().print(f"Solved in {len(now.rows)}." if now.won else "No guesses are left.")
            view.show_model(now)
        view.names_model = False
        self._show_notes(advice.notes)

    def _show_hints(self, level: int) -> None:
        hint = self._call.turned_into(hints.hint, position=self._position, level=level).run()
        for line in hint.lines[self._hints_shown :]:
            console().print(line)
        self._hints_shown = level
        if hint.word and not is_withheld(hint.word):
            self._suggested = hint.word
        self._show_notes(hint.notes)

    def _show_notes(self, given: Sequence[str]) -> None:
        keyed = {one.code if one.code in SAID_ONCE else str(one): one for one in map(Note.of, given)}
        notes(one for key, one in keyed.items() if key not in self._said)
        self._said.update(keyed)

    def _obey(self, line: str) -> None:
        match line.lower().split(maxsplit=2):
            case [] | ["help" | "?"]:
                note(f"{self._entry_help}\n{HELP}")
            case ["hint"] if self._hints_shown < LEVELS:
                self._show_hints(self._hints_shown + 1)
            case ["hint"]:
                note("That was the last hint. `more` shows the advice in full.")
            case ["more"]:
                self._show_advice(whole=True)
            case ["list"]:
                self._show_words()
            case ["undo"]:
                self._undo()
            case ["edit", number, text] if number.isdecimal() and len(number) < 4:
                self._edit(int(number), text)
            case ["edit", *_]:
                raise InputError("Say which row and what it should be, as in: edit 1 crane ..y.g")
            case ["refused" | "ban", *words]:
                self._ban(words[0] if words else self._suggested or "")
            case _ if self._answers is not None:
                self._host(self._position.rows, [split_row(line)])
            case _:
                row = self._view.read_row(self._position, line, self._suggested)
                self._turned_down = row
                self._move_to(self._position.play(row))

    def _show_words(self) -> None:
        if self._call["no_spoilers"]:
            raise RefusedError("With --no-spoilers, the words that are left are not shown.")
        show_words(self._position.game.boards(self._position), self._position.model)

    def _host(self, earlier: Sequence[Row], typed: Sequence[Row]) -> None:
        """The daily puzzle's draw is settled afresh by every row, since the first has to have its colours."""
        start = Position(self._position.model, self._position.rules)
        rows, answers = (*earlier, *typed), self._answers
        if self._hidden.daily:
            answers = self._hidden.words(start, replaying(start, rows))
        self._move_to(replay(start, rows, answers))
        self._answers = answers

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
            self._host(before.rows, [split_row(line), *later])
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
