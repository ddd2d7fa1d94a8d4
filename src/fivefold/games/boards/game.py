"""The many-board games as `Game`s."""

import datetime as dt
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict

import numpy as np

from fivefold.errors import InputError
from fivefold.games.advice import Board, Ranking, Suggestion, Valuer
from fivefold.games.boards.layout import board_names, boards_of, hit_chances, layout_of, story_of, with_figures
from fivefold.games.boards.rows import RowReader, host_row
from fivefold.games.candidates import familiar_among
from fivefold.games.game import Advice, Game, Linked, Player, Position, Replay, Rules, game_named
from fivefold.games.judging import Judge, OpenerQuery
from fivefold.games.playthrough import Playthrough, Statistic
from fivefold.games.wordle.strategies import PLACES, cost_in, costs, survey
from fivefold.models.model import Model
from fivefold.notes import Note
from fivefold.rules.calendar import FIRST_QUORDLE
from fivefold.rules.feedback import Row
from fivefold.rules.objective import MAX_TURNS

SPARE_GUESSES = 5


class ManyBoards(Game):
    family = "boards"
    reviewable = True

    def __init__(self, name: str, boards: int, sequence_limit: int | None = None, model: str = "original") -> None:
        self.name, self.hidden_words, self.default_model = name, boards, model
        self.sequence_limit = sequence_limit

    def default_limit(self, rules: Rules) -> int:
        return self.sequence_limit if rules.sequence and self.sequence_limit else self.hidden_words + SPARE_GUESSES

    def check_rules(self, rules: Rules, model: Model) -> None:
        super().check_rules(rules, model)
        title = self.name.title()
        if rules.limit < self.hidden_words:
            raise InputError(f"{title} takes at least {self.hidden_words} guesses, so {rules.limit} are too few.")
        if len(model.answers) < self.hidden_words:
            raise InputError(f"{title} needs a list of at least {self.hidden_words} answers.")

    def read_rows(self, model: Model, rules: Rules, rows: Sequence[Row]) -> tuple[Row, ...]:
        return tuple(map(RowReader(model, self.hidden_words, rules.sequence, rules.limit).read, rows))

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
        familiar = familiar_among(model, ranking.best, ranking.possible)
        figured = {one: with_figures(one, model, layout) for one in {*ranking.best, *ranking.possible}}
        return Advice(
            position=position,
            boards=self.boards(position),
            suggestions=tuple(figured[one] for one in ranking.best),
            possible_suggestions=tuple(figured[one] for one in ranking.possible),
            familiar_suggestions=tuple(figured[one] for one in familiar),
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

    def valuer(self, position: Position, player: Player) -> Valuer:
        from fivefold.games.boards.valuer import BoardsValuer

        return BoardsValuer(position, player)

    def colourings(self, model: Model, rules: Rules, rows: Sequence[Row], guess: str) -> list[Linked]:
        return game_named("wordle").colourings(model, Rules(max_guesses=MAX_TURNS), rows, guess)

    def judge(self, start: Position, player: Player, query: OpenerQuery) -> Judge:
        from fivefold.games.boards import openers

        return openers.BoardsJudge(start, player, query)

    def statistics(self, start: Position, player: Player, games: Sequence[Playthrough]) -> Iterable[Statistic]:
        from fivefold.games.boards import openers

        return openers.statistics(start, player, games)


class Quordle(ManyBoards):
    def puzzle_number(self, day: dt.date | None, stated: int | None = None) -> int | None:
        """Its other modes have numbers of their own, which must not pass for the daily puzzle's."""
        return stated if day and stated == (day - FIRST_QUORDLE).days else None

    def daily_answers(self, day: dt.date, rules: Rules, played: Replay | None = None) -> Sequence[str]:
        from fivefold.games.boards import quordle

        return quordle.answers_on(day, sequence=rules.sequence, played=played)


def _rank(position: Position, player: Player, top: int, possible: int) -> Ranking:
    # The kernels load here, and only those that the strategy needs.
    if player.strategy == "optimal":
        from fivefold.games.boards import optimal

        return optimal.rank(position, player, top, possible)
    return _quick_ranking(position, player, top, possible)


def _remarks(position: Position) -> Iterator[str]:
    layout = position.derived(layout_of)
    for group in layout.groups:
        yield from (
            Note.of(text).prefixed(board_names(group.boards), board=group.boards[0] + 1)
            for text in group.candidates.notes(position.model)
        )
    left = position.rules.limit - len(position.rows)
    if 0 < left < layout.unsolved:
        yield Note("cannot_win", boards=layout.unsolved, left=left)


def _quick_ranking(position: Position, player: Player, top: int, possible: int) -> Ranking:
    """A determined word comes first: it must be typed some time, and its information is free."""
    model, layout, cost = position.model, position.derived(layout_of), cost_in(position, player.strategy)
    spelling, workers = model.lexicon.spelling, 1 if callable(player.strategy) else player.workers
    # Where a determined word is to be played and no list is wanted, only those words need scoring.
    guesses = np.array(layout.determined) if layout.determined and not possible else np.arange(spelling.size)
    scored = spelling if len(guesses) == spelling.size and not layout.determined else spelling.take(guesses)
    totals = np.zeros((2, len(guesses)))
    for group in layout.groups:
        letters, weights = spelling.letters[group.candidates.words], group.candidates.weights
        figures = survey(scored, letters, weights, lambda split: [costs(cost, split), split.entropy], workers)
        totals += len(group.boards) * figures
    summed, bits = totals.round(PLACES - 2)
    hits = hit_chances(model, layout)[guesses]
    sure, offensive = np.isin(guesses, layout.determined), model.flags(model.offensive)[guesses]
    order = np.lexsort((model.preference[guesses], -bits, -hits, offensive, hits == 0, summed, ~sure))
    order = order[model.playable[guesses[order]] | (hits[order] > 0)]
    forced = player.pending_openers(position)[:1]
    return Ranking(
        [Suggestion(word=word) for word in forced or [model.guesses[guess] for guess in guesses[order[:top]]]],
        [Suggestion(word=model.guesses[guess]) for guess in guesses[order[hits[order] > 0][:possible]]],
        "forced" if forced else "strategy",
    )


GAMES = {
    game.name: game
    for game in (
        ManyBoards("dordle", 2),
        Quordle("quordle", 4, sequence_limit=10, model="quordle"),
        ManyBoards("octordle", 8, sequence_limit=15),
        ManyBoards("sedecordle", 16, sequence_limit=21),
        ManyBoards("duotrigordle", 32, sequence_limit=39, model="duotrigordle"),
    )
}
