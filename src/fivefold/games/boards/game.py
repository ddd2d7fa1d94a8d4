"""The many-board games as `Game`s."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

from fivefold.errors import InputError
from fivefold.games.advice import Advice, Board
from fivefold.games.boards.entry import Sheet, host_row
from fivefold.games.boards.figures import boards_of, story_of, with_figures
from fivefold.games.boards.layout import board_names, layout_of
from fivefold.games.game import Game
from fivefold.games.player import Player
from fivefold.games.position import Position, Rules
from fivefold.games.wordle.ranking import Ranking
from fivefold.models.model import Model
from fivefold.rules.row import Row

SPARE_GUESSES = 5


class ManyBoards(Game):
    def __init__(self, name: str, boards: int, sequence_limit: int | None = None, model: str = "original") -> None:
        self.name, self.hidden_words, self.default_model = name, boards, model
        self.sequence_limit = sequence_limit

    def default_limit(self, rules: Rules) -> int:
        return self.sequence_limit if rules.sequence and self.sequence_limit else self.hidden_words + SPARE_GUESSES

    def check_rules(self, rules: Rules, model: Model) -> None:
        title = self.name.title()
        if rules.sequence and not self.sequence_limit:
            raise InputError(f"{title} has no sequence mode. Quordle, Octordle and Duotrigordle have one.")
        if rules.mode != "normal":
            raise InputError(f"{title} has no {rules.mode} mode.")
        if rules.limit < self.hidden_words:
            raise InputError(f"{title} takes at least {self.hidden_words} guesses, so {rules.limit} are too few.")
        if len(model.answers) < self.hidden_words:
            raise InputError(f"{title} needs a list of at least {self.hidden_words} answers.")

    def read_rows(self, model: Model, rules: Rules, rows: Sequence[Row]) -> tuple[Row, ...]:
        return tuple(map(Sheet(model, self.hidden_words, rules.sequence).read, rows))

    def remaining(self, position: Position) -> tuple[int, ...]:
        return position.derived(layout_of).remaining

    def boards(self, position: Position) -> tuple[Board, ...]:
        return boards_of(position.model, position.derived(layout_of))

    def cautions(self, position: Position) -> Sequence[str]:
        groups = position.derived(layout_of).groups
        return list(dict.fromkeys(text for group in groups for text in group.candidates.notes(position.model)))

    def reply(self, position: Position, guess: str, answers: Sequence[str]) -> Row:
        guesses = [*(row.guess for row in position.rows), guess]
        return host_row(position.derived(layout_of).columns, guesses, answers, position.rules.sequence)

    def won(self, position: Position) -> bool:
        return not position.derived(layout_of).unsolved

    def advise(self, position: Position, player: Player, top: int) -> Advice:
        model, layout, story = position.model, position.derived(layout_of), position.derived(story_of)
        ranking = Ranking([], [], "search") if position.over else _rank(position, player, top, top)
        return Advice(
            model=model,
            boards=self.boards(position),
            suggestions=tuple(with_figures(one, model, layout) for one in ranking.best),
            possible_suggestions=tuple(with_figures(one, model, layout) for one in ranking.possible),
            notes=(*model.notes, *_remarks(position), *ranking.notes),
            coverage=ranking.coverage,
            source=ranking.source,
            nodes=ranking.nodes,
            details={
                "determined": [model.guesses[word] for word in layout.determined],
                "rows": [asdict(row) for row in story.rows],
                "could_have_been": story.alternatives,
            },
        )

    def choose(self, position: Position, player: Player) -> str:
        pending = player.pending_openers(position)
        return pending[0] if pending else _rank(position, player, 1, 0).best[0].word


def _rank(position: Position, player: Player, top: int, possible: int) -> Ranking:
    # The kernels load here, and only those that the strategy needs.
    if player.strategy == "optimal":
        from fivefold.games.boards import optimal

        return optimal.rank(position, player, top, possible)
    from fivefold.games.boards import strategies

    return strategies.rank(position, player, top, possible)


def _remarks(position: Position) -> Iterator[str]:
    layout = position.derived(layout_of)
    for group in layout.groups:
        yield from (f"{board_names(group.boards)}: {text}" for text in group.candidates.notes(position.model))
    left = position.rules.limit - len(position.rows)
    if 0 < left < layout.unsolved:
        yield f"With {layout.unsolved} boards unsolved and only {left} more to guess, the game cannot be won."


GAMES = {
    game.name: game
    for game in (
        ManyBoards("dordle", 2),
        ManyBoards("quordle", 4, sequence_limit=10, model="quordle"),
        ManyBoards("octordle", 8, sequence_limit=15),
        ManyBoards("sedecordle", 16),
        ManyBoards("duotrigordle", 32, sequence_limit=39),
    )
}
