"""Absurdle as a `Game`: Wordle's board, with a host in place of an answer."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from fivefold.errors import IllegalGuessError, InputError
from fivefold.games.absurdle.host import host_reply
from fivefold.games.advice import Advice, Board, Suggestion
from fivefold.games.player import Player
from fivefold.games.position import Position, Rules
from fivefold.games.wordle.candidates import Candidates, candidates_of, fitting
from fivefold.games.wordle.game import Wordle
from fivefold.models.model import Model
from fivefold.rules.feedback import GREY, decode, score
from fivefold.rules.objective import MAX_TURNS
from fivefold.rules.row import Row
from fivefold.rules.words import shout


class Absurdle(Wordle):
    name = "absurdle"
    hidden_words = 0
    default_model = "original"

    def default_limit(self, rules: Rules) -> int:
        return MAX_TURNS  # The real game has no limit.

    def read_rows(self, model: Model, rules: Rules, rows: Sequence[Row]) -> tuple[Row, ...]:
        """A row with no colours gets the host's."""
        read: tuple[Row, ...] = ()
        for guess, feedback in rows:
            read = super().read_rows(model, rules, [*read, Row(guess, feedback or GREY * model.lexicon.length)])
            if not feedback:
                read = (*read[:-1], _hosted(model, fitting(model, read[:-1]), read[-1].guess))
        return read

    def reply(self, position: Position, guess: str, answers: Sequence[str]) -> Row:
        row = _hosted(position.model, position.derived(candidates_of), guess)
        if answers and score(guess, answers[0]) != row.feedback:
            raise IllegalGuessError(
                f"The host would give {shout(guess)} the colours {row.feedback}, which rule out {shout(answers[0])}."
            )
        return row

    def read_answers(self, model: Model, words: Sequence[str]) -> tuple[str, ...]:
        """None, or the target of challenge mode."""
        if len(words) > 1:
            raise InputError(
                f"Absurdle takes no answer, or one target for challenge mode, but {len(words)} were given."
            )
        target = tuple(map(model.lexicon.parse, words))
        if target and not model.prior[model.lexicon.index[target[0]]]:
            raise InputError(f"{shout(target[0])} is not an answer of {model.name}, so the host cannot end on it.")
        return target

    def boards(self, position: Position) -> tuple[Board, ...]:
        """The host counts words and ignores their weights."""
        (board,) = super().boards(position)
        return (replace(board, probabilities=(1 / board.remaining,) * board.remaining),)

    def cautions(self, position: Position) -> Sequence[str]:
        return ()

    def advise(self, position: Position, player: Player, top: int) -> Advice:
        if player.strategy == "optimal" and not position.over:
            from fivefold.games.absurdle import advising

            advice = advising.advise(position, player, top)
        else:
            advice = super().advise(position, player, top)
        (board,) = self.boards(position)

        def without_chance(one: Suggestion) -> Suggestion:
            """The host always keeps the largest bucket."""
            wins = board.words == (one.word,)
            return replace(one, win_probability=float(wins), expected_remaining=one.worst_bucket)

        return replace(
            advice,
            boards=(board,),
            suggestions=tuple(map(without_chance, advice.suggestions)),
            possible_suggestions=tuple(map(without_chance, advice.possible_suggestions)),
            notes=(*advice.notes, *_surprises(position)),
        )

    def choose(self, position: Position, player: Player) -> str:
        if player.strategy != "optimal" or player.pending_openers(position):
            return super().choose(position, player)
        from fivefold.games.absurdle.search import Search

        return Search(position, player).shortest.line[0]

    def chooser(self, answers: Sequence[str]) -> Callable[[Position, Player], str]:
        from fivefold.games.absurdle.advising import Chooser

        return Chooser(answers[0] if answers else None)


def _hosted(model: Model, pool: Candidates, guess: str) -> Row:
    return Row(guess, decode(host_reply(model.lexicon.spelling, model.lexicon.index[guess], pool.words), len(guess)))


def _surprises(position: Position) -> list[str]:
    """The live game's list has changed over the years, so colours that this host would not give are accepted."""
    model, rows = position.model, position.rows
    expected = (_hosted(model, fitting(model, rows[:turn]), row.guess) for turn, row in enumerate(rows))
    return [
        f"With the answers of {model.name}, the host would give row {turn} the colours {hosted.feedback}. "
        "If yours are right, your game has another list, and may not follow this line."
        for turn, (row, hosted) in enumerate(zip(rows, expected, strict=True), 1)
        if row != hosted
    ]


GAMES = {"absurdle": Absurdle()}
