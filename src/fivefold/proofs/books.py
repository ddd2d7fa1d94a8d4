"""Working out a book."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from fivefold.errors import RefusedError
from fivefold.games.advice import Ranking, Suggestion
from fivefold.games.candidates import candidates_of
from fivefold.games.game import Player, Position
from fivefold.games.wordle.books import Book, check_book_place, save_book
from fivefold.games.wordle.optimal import USUAL_TOP, ranking_key, search
from fivefold.games.wordle.space import choose_support
from fivefold.models.history import load_history
from fivefold.notes import Note
from fivefold.proofs.campaign import conduct
from fivefold.proofs.search import ProofSearch, Resources
from fivefold.rules.feedback import Row, decode, is_win
from fivefold.runtime import Progress, current


def work_out_book(start: Position, player: Player, progress: Progress, *, prove: bool, allow_gaps: bool) -> Book:
    model, resources = start.model, Resources(player.workers, progress=progress)
    check_book_place(start, player)
    if model.date and not allow_gaps and (gaps := load_history().before(model.date).gaps()):
        raise RefusedError(Note("book_gap", first=str(gaps[0].first), last=str(gaps[0].last)))
    opening = search(start, player, USUAL_TOP, USUAL_TOP)
    if prove and not opening.best[0].exact:
        opening = _proven(start, player, resources, opening)
    branches = list(_rows_after(start, opening.best[0].word))
    replies = {}
    worked = current().each(partial(_branch, start, player), branches, resources.workers, processes=True)
    for done, (_, found) in enumerate(worked, 1):
        replies.update(found)
        resources.report("Working out replies", done, len(branches))
    book = Book(model.name, model.date, model.history_to, start.rules.mode, str(player.objective), opening, replies)
    save_book(book, start, player)
    return book


def _proven(start: Position, player: Player, resources: Resources, shortlist: Ranking) -> Ranking:
    """The best of every opener, on the support and under the costs that advice uses."""
    support = choose_support(start, player)
    scoring = support.scoring
    proof = ProofSearch(start, support.candidates, scoring.costs, resources.memory_megabytes, open_=True)
    (leader,) = conduct(proof, (), 1, resources).leaders
    cost, guess = leader.cost, proof.space.column(leader.lines[0][0])
    value = scoring.value(proof.space.word(guess), cost, True, support.coverage)
    best = Suggestion(word=value.word, cost=value.cost, expected_guesses=value.guesses, exact=True)
    others, possible = (
        [one for one in found if one.word != best.word] for found in (shortlist.best, shortlist.possible)
    )
    possible = [best, *possible] if proof.space.could_win[guess] else possible
    return replace(shortlist, best=[best, *others][:USUAL_TOP], possible=possible[:USUAL_TOP])


def _rows_after(position: Position, guess: str) -> Iterator[Row]:
    """The replies after which the game goes on."""
    lexicon = position.model.lexicon
    for code in lexicon.spelling.buckets(lexicon.index[guess], position.derived(candidates_of).words):
        feedback = decode(code, lexicon.length)
        if not is_win(feedback) and position.turn < position.rules.limit:
            yield Row(guess, feedback)


def _branch(start: Position, player: Player, row: Row) -> dict[str, dict[str, Any]]:
    """The second guess after `row`, and every third guess after that."""
    second = start.play(row)
    rankings = {second: search(second, player, USUAL_TOP, USUAL_TOP)}
    for third in map(second.play, _rows_after(second, rankings[second].best[0].word)):
        rankings[third] = search(third, player, USUAL_TOP, USUAL_TOP)
    return {ranking_key(position, player, USUAL_TOP, USUAL_TOP): one.to_dict() for position, one in rankings.items()}
