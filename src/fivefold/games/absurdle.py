"""Absurdle: a host who never commits to a word. The host is predictable, so a strategy is one line of guesses."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from fivefold.engine.absurdle import Choices, host_choices, next_separable
from fivefold.engine.arrays import Flags, Ints, Replies, pack
from fivefold.engine.measures import slabs
from fivefold.engine.spelling import Spelling, reply_table
from fivefold.errors import IllegalGuessError, InputError, NoPolicyError, OutOfBudget
from fivefold.games.advice import Board, Suggestion
from fivefold.games.candidates import Candidates, candidates_of, described, familiar_among, fitting, legal_guesses
from fivefold.games.evaluation import play_out
from fivefold.games.game import Advice, Player, Position, Rules
from fivefold.games.playthrough import Playthrough, Target
from fivefold.games.wordle.game import OneBoard, broken_rules
from fivefold.models.model import Model
from fivefold.notes import Note, counted
from fivefold.rules.feedback import GREY, Row, decode, score
from fivefold.rules.objective import MAX_TURNS
from fivefold.rules.words import shout
from fivefold.runtime import Progress, Stop


@cache
def liking(length: int) -> Ints:
    """How the host ranks the replies of equal buckets: fewest greens, fewest yellows, then weakest on the left."""
    codes = np.arange(3**length)
    colours = codes[:, None] // 3 ** np.arange(length) % 3
    order = np.lexsort((codes, (colours == 1).sum(axis=1), (colours == 2).sum(axis=1)))
    return np.argsort(order[::-1]).astype(np.int64)


def host_reply(spelling: Spelling, guess: int, pool: Ints) -> int:
    """The code of the reply that keeps the most words."""
    codes, sizes = np.unique(spelling.replies(guess, pool), return_counts=True)
    largest = codes[sizes == sizes.max()]
    return int(largest[liking(spelling.length)[largest].argmax()])


Line = tuple[int, ...]
# A first pass tries only so many guesses, those that leave the fewest words, on each turn after the first.
NARROW = 300
MAX_TABLE_CELLS = 2**26
CELLS_A_NODE = 8
NODES_A_POOL = 40_000


class Win(NamedTuple):
    line: tuple[str, ...]
    proven: bool  # That no line is shorter; for a runner-up, none with its first guess.


class Pool:
    """The words that the host has left, and the guesses that are legal."""

    def __init__(self, search: "Search", words: Ints, legal: Flags) -> None:
        self._search, self.words, self.legal = search, words, legal
        self.key = words.tobytes() + (b"" if search.mode == "normal" else np.packbits(legal).tobytes())

    @cached_property
    def table(self) -> Replies | None:
        spelling = self._search.spelling
        small = len(self.words) * spelling.size <= MAX_TABLE_CELLS
        return reply_table(spelling, spelling.letters[self.words]) if small else None

    @cached_property
    def choices(self) -> Choices:
        spelling, likes = self._search.spelling, liking(self._search.spelling.length)
        if self.table is not None:
            return host_choices(self.table, spelling.size, likes)
        letters = spelling.letters[self.words]
        parts = [host_choices(reply_table(slab, letters), slab.size, likes) for slab in slabs(spelling, len(letters))]
        return Choices(*np.hstack(parts))

    @cached_property
    def options(self) -> Ints:
        """The guesses that shrink the pool and keep any target, those that leave the fewest words first."""
        search = self._search
        useful = self.legal & (self.choices.sizes < len(self.words))
        if search.target_replies is not None:
            useful &= self.choices.replies == search.target_replies
        guesses = search.by_preference[useful[search.by_preference]]
        order: Ints = np.argsort(self.choices.sizes[guesses] + search.shunned[guesses], kind="stable")
        return guesses[order]

    def after(self, guess: int) -> "Pool":
        search, reply = self._search, int(self.choices.replies[guess])
        replies = search.spelling.replies(guess, self.words) if self.table is None else self.table[:, guess]
        row = Row(search.guesses[guess], decode(reply, search.spelling.length))
        legal = self.legal if search.mode == "normal" else self.legal & search.spelling.allowed([row], search.mode)
        return Pool(search, self.words[replies == reply], legal)


class Search:
    """With a `target`, the host must be made to end on that word."""

    def __init__(self, position: Position, player: Player, target: str | None = None) -> None:
        model = position.model
        self.spelling, self.guesses, self.mode = model.lexicon.spelling, model.guesses, position.rules.mode
        self.by_preference = np.argsort(model.preference)
        self.shunned = model.flags(model.offensive) * len(model.guesses)
        self._target = None if target is None else model.lexicon.index[target]
        self.target_replies = None
        if self._target is not None:
            self.target_replies = reply_table(self.spelling, self.spelling.letters[[self._target]])
            self.target_replies = self.target_replies[0, : self.spelling.size]
        self.root = Pool(self, position.derived(candidates_of).words, legal_guesses(position))
        if target is not None and self._target not in self.root.words:
            raise InputError(f"The host has ruled out {shout(target)} already.")
        self.nodes = 0
        self._player, self._limit = player, 0
        self._stop: Stop | None = None  # With none, there is no budget.
        self._failed: dict[tuple[bytes, int | None], int] = {}  # The most guesses known to be too few.

    @cached_property
    def shortest(self) -> Win:
        """Any win first, and then shorter ones until there is none or the budget is spent."""
        line, proven = self._any_line(), False
        self._allow()
        with suppress(OutOfBudget):
            while shorter := next(self._lines_by_width(len(line) - 1, self.root.legal), None):
                line = shorter
            proven = True
        return Win(self._words(line), proven)

    def ranked(self, count: int, among: Flags) -> list[Win]:
        """The shortest wins with distinct first guesses, as many of `count` as one more budget finds."""
        best = self.shortest
        first = self.guesses.index(best.line[0])
        wins = [best] if among[first] else []
        among = among.copy()
        among[first] = False
        self._allow()
        with suppress(OutOfBudget):
            for depth in range(len(best.line), MAX_TURNS):
                lines = self._lines_by_width(depth, among)
                while len(wins) < count and (line := next(lines, None)):
                    among[line[0]] = False
                    if len(line) >= len(best.line):
                        wins.append(Win(self._words(line), best.proven))
        return wins[:count]

    def _words(self, line: Line) -> tuple[str, ...]:
        return tuple(self.guesses[guess] for guess in line)

    def _any_line(self) -> Line:
        """With no target, the first guess tried always leads on to a win."""
        if self._target is None:
            pool, line = self.root, []
            while len(pool.words) > 1:
                line.append(int(pool.options[0]))
                pool = pool.after(line[-1])
            return (*line, int(pool.words[0]))
        target = shout(self.guesses[self._target])
        self._allow()
        try:
            return next(self._lines(self.root, MAX_TURNS, None, self.root.legal))
        except StopIteration:
            raise NoPolicyError(f"No guesses make the host end on {target} from here.") from None
        except OutOfBudget:
            raise NoPolicyError(Note("needs_budget.no_way", word=target)) from None

    def _allow(self) -> None:
        self._stop = self._stop or Stop(self._player.budget)
        self._limit = self.nodes + self._player.node_limit

    def _spend(self, nodes: int) -> None:
        if self._stop and (self.nodes > self._limit or self._stop.due()):
            raise OutOfBudget
        self.nodes += nodes

    def _lines_by_width(self, depth: int, among: Flags) -> Iterator[Line]:
        for width in (NARROW, None) if depth > 3 else (None,):
            yield from self._lines(self.root, depth, width, among)

    def _lines(self, pool: Pool, depth: int, width: int | None, among: Flags | None = None) -> Iterator[Line]:
        """A win in `depth` guesses or fewer for each first guess that has one. Only the root has `among`."""
        if len(pool.words) == 1 and depth >= 1 and (among is None or among[pool.words[0]]):
            yield (int(pool.words[0]),)
        if len(pool.words) == 1 or depth < 2:
            return
        if among is None:
            self._spend(NODES_A_POOL + len(pool.words) * self.spelling.size // CELLS_A_NODE)
        # A guess that makes b buckets leaves at least a b-th of the words, and the last must leave one.
        most_left = min(int(pool.choices.buckets[pool.legal].max()) ** (depth - 2), len(pool.words))
        options = pool.options[pool.choices.sizes[pool.options] <= most_left]
        options = options[:width] if among is None else options[among[options]]
        for guess in self._separable(pool, options) if depth == 3 else options.tolist():
            after = pool.after(guess)
            if self._failed.get((after.key, width), 0) >= depth - 1:
                self._spend(NODES_A_POOL // 10)
            elif rest := next(self._lines(after, depth - 1, width), None):
                yield (guess, *rest)
            else:
                self._failed[after.key, width] = depth - 1

    def _separable(self, pool: Pool, options: Ints) -> Iterator[int]:
        """The options that may win in two more guesses. Hard mode can still forbid the first of those."""
        if pool.table is None:
            yield from options.tolist()
            return
        legal, likes = pack(pool.legal), liking(self.spelling.length)
        target = -1 if self._target is None else int(np.flatnonzero(pool.words == self._target)[0])
        while len(options):
            place, work = next_separable(pool.table, pool.choices.replies, options, legal, likes, target)
            self._spend(work // CELLS_A_NODE)
            yield from options[place : place + 1].tolist()
            options = options[place + 1 :]


log = logging.getLogger(__name__)


def _searched_advice(position: Position, player: Player, top: int) -> Advice:
    model, pool = position.model, position.derived(candidates_of)
    in_pool = np.isin(np.arange(len(model.lexicon)), pool.words)
    end = position
    while not end.over and (pending := player.pending_openers(end)):
        end = end.play(end.game.reply(end, pending[0], ()))
    forced = tuple(row.guess for row in end.rows[len(position.rows) :])
    search = Search(end, player)
    if forced:
        rest = Win((), True) if end.won else search.shortest
        wins = [Win((*forced, *rest.line), rest.proven)]
        possible = wins if in_pool[model.lexicon.index[forced[0]]] else []
    else:
        wins, possible = search.ranked(top, np.ones_like(in_pool)), search.ranked(top, in_pool)

    def suggestion(win: Win) -> Suggestion:
        length = float(len(position.rows) + len(win.line))
        guesses = min(length, position.rules.limit + 1.0)
        return described(
            Suggestion(word=win.line[0], cost=length, expected_guesses=guesses, exact=win.proven), model, pool
        )

    return Advice(
        position=position,
        boards=(pool.board(model),),
        suggestions=tuple(map(suggestion, wins)),
        possible_suggestions=tuple(map(suggestion, possible)),
        notes=(*model.notes, *pool.notes(model), *broken_rules(position), verdict(position, wins[0], bool(forced))),
        source="forced" if forced else "search" if wins[0].proven else "shortlist",
        nodes=search.nodes,
        details={"line": list(wins[0].line), "proven": wins[0].proven},
    )


def verdict(position: Position, win: Win, forced: bool = False) -> str:
    total = len(position.rows) + len(win.line)
    if not win.proven:
        return Note("needs_budget.shortest", turns=total)
    if len(win.line) == 1:
        return Note("last_word")
    start = " with these openers" if forced else " from here" if position.rows else ""
    return Note("shortest_win", fewer=counted(total - 1, "guess", "guesses"), start=start, turns=total)


class Chooser:
    """The moves of one game. A target changes them: each must make the host keep that word."""

    def __init__(self, target: str | None) -> None:
        self._target = target
        self._plan: tuple[str, ...] = ()  # All the guesses of the game, as last planned.

    def __call__(self, position: Position, player: Player) -> str:
        if player.strategy != "optimal":
            return self._quick(position, player) if self._target else position.game.choose(position, player)
        played = tuple(row.guess for row in position.rows)
        on_course = len(self._plan) > len(played) and self._plan[: len(played)] == played
        if not (self._target and on_course):
            win = Search(position, player, self._target).shortest
            if not self._plan:
                log.info(verdict(position, win))
            self._plan = (*played, *win.line)
        return self._plan[len(played)]

    def _quick(self, position: Position, player: Player) -> str:
        from fivefold.games.wordle.strategies import scorer_of

        pool, target = position.derived(candidates_of), self._target or ""
        if len(pool) == 1:
            return target
        keeping = np.isin(np.arange(len(position.model.lexicon)), Search(position, player, target).root.options)
        if not keeping.any():
            raise NoPolicyError(f"No guess here makes progress and keeps {shout(target)}. `optimal` looks ahead.")
        return position.model.guesses[int(scorer_of(position, player).ranked(pool, keeping)[0][0])]


class Absurdle(OneBoard):
    name = "absurdle"
    family = "absurdle"
    hidden_words = 0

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
            advice = _searched_advice(position, player, top)
        else:
            advice = super().advise(position, player, top)
        (board,) = self.boards(position)
        familiar = advice.familiar_suggestions or familiar_among(
            advice.model, advice.suggestions, advice.possible_suggestions
        )

        def without_chance(one: Suggestion) -> Suggestion:
            """The host always keeps the largest bucket."""
            wins = board.words == (one.word,)
            return replace(one, win_probability=float(wins), expected_remaining=one.worst_bucket)

        return replace(
            advice,
            boards=(board,),
            suggestions=tuple(map(without_chance, advice.suggestions)),
            possible_suggestions=tuple(map(without_chance, advice.possible_suggestions)),
            familiar_suggestions=tuple(map(without_chance, familiar)),
            notes=(*advice.notes, *_surprises(position)),
        )

    def choose(self, position: Position, player: Player) -> str:
        if player.strategy != "optimal" or player.pending_openers(position):
            return super().choose(position, player)
        return Search(position, player).shortest.line[0]

    def play_quickly(
        self, start: Position, player: Player, targets: Sequence[Target], progress: Progress
    ) -> list[Playthrough]:
        """The player sees the target, so games share no moves."""
        games: list[Playthrough] = []
        for target in targets:
            progress("Playing", len(games), len(targets))
            games.append(play_out(start, player, target))
        return games

    def chooser(self, answers: Sequence[str]) -> Callable[[Position, Player], str]:
        return Chooser(answers[0] if answers else None)


def _hosted(model: Model, pool: Candidates, guess: str) -> Row:
    return Row(guess, decode(host_reply(model.lexicon.spelling, model.lexicon.index[guess], pool.words), len(guess)))


def _surprises(position: Position) -> list[str]:
    """The live game's list has changed over the years, so colours that this host would not give are accepted."""
    model, rows = position.model, position.rows
    expected = (_hosted(model, fitting(model, rows[:turn]), row.guess) for turn, row in enumerate(rows))
    return [
        Note("other_host", model=model.name, row=turn, colours=hosted.feedback)
        for turn, (row, hosted) in enumerate(zip(rows, expected, strict=True), 1)
        if row != hosted
    ]


GAMES = {"absurdle": Absurdle()}
