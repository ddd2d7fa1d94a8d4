"""The two halves of the check: the tree reaches the cost, and the claims show that nothing does better."""

import threading
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fivefold.engine.arrays import LANES, aligned_zeros, block_count, pack
from fivefold.proofs.verifier.counting import SETS
from fivefold.proofs.verifier.loops import BATCH, Claims, Game, check_claims, fill_block, name_sets, new_room
from fivefold.proofs.verifier.statement import (
    FINAL_FORMS,
    LARGEST,
    MAX_LIMIT,
    Ints,
    Statement,
    colours,
    commonest_letters,
    integers,
    require,
)
from fivefold.runtime import current

Report = Callable[[str, float, float], None]
MAX_MEMBERS = 2**31
BATCH_WORDS = 160  # A batch has about this many words for each claim that it has room for.


def verify(document: dict[str, Any], workers: int | None, report: Report) -> dict[str, Any]:
    """What the certificate proves. Raises `CheckFailedError`, with the reason, if it proves nothing."""
    said = Statement(document)
    total, worst = _check_tree(said)
    game = _game(said)
    count = _check_bound(said, game, document.get("claims"), said.cost, workers, report)
    if said.objective == "worst-then-mean" and said.limit > len(said.rows) + 1:
        fewer, costs = document.get("fewer"), said.costs(said.limit - 1)
        require(isinstance(fewer, dict), "nothing shows that one guess fewer is impossible")
        if "knots" in document["fewer"]:
            legal = np.flatnonzero(np.unpackbits(game.legal.view(np.uint8), bitorder="little"))
            _check_knots(said, _replies_to(game, legal)[said.answer_numbers], document["fewer"]["knots"])
        else:
            listed = document["fewer"].get("claims")
            fields: dict[str, Any] = {name: getattr(game, name) for name in Game.__annotations__} | {"costs": costs}
            count += _check_bound(said, Game(**fields), listed, int(costs[-1]), workers, report)
    return {
        "opener": said.tree[0][0],
        "total": total,
        "mean": total / said.weight,
        "worst": worst,
        "proven": True,
        "cost": said.cost,
        "weight": said.weight,
        "claims": count,
        **{name: document[name] for name in ("objective", "mode", "limit", "rows", "openers")},
    }


def _check_tree(said: Statement) -> tuple[int, int]:
    """Play every answer through the tree. Returns the weighted total of guesses, and the most."""
    lines = {line[-1]: line for line in said.tree}
    require(len(said.tree) == len(lines) and lines.keys() == set(said.answers), "the tree needs one line an answer")
    moves: dict[tuple[Any, ...], str] = {}
    costs, cost, total, worst = said.costs(said.limit), 0, 0, 0
    for answer, weight in zip(said.answers, said.weights.tolist(), strict=True):
        rows, fixed = list(said.rows), said.openers
        for guess in lines[answer]:
            where = f"the tree's line for {answer}"
            require(
                guess in said.index and len(rows) < 2 * MAX_LIMIT,
                f"{where} has a word that is not a guess, or too many",
            )
            require(moves.setdefault(tuple(rows), guess) == guess, f"{where} differs from one with the same feedback")
            require(all(said.may_follow(guess, *row) for row in rows), f"{where} breaks the {said.mode} rule")
            if fixed and not all(said.may_follow(fixed[0], *row) for row in rows):
                fixed = []
            require(fixed[:1] in ([], [guess]), f"{where} leaves the fixed openers")
            rows, fixed = [*rows, (guess, colours(guess, answer))], fixed[1:]
        require(lines[answer].count(answer) == 1, f"the tree goes on after it finds {answer}")
        require(
            len(rows) <= said.limit or costs[-1] == 1, f"the tree needs more than {said.limit} guesses for {answer}"
        )
        cost += weight * int(costs[min(len(rows), len(costs) - 1)])
        total, worst = total + weight * len(rows), max(worst, len(rows))
    require(cost == said.cost, f"with these weights the tree costs {cost}, not the {said.cost} stated")
    return total, worst


def _game(said: Statement) -> Game:
    count, win = len(said.guesses), 3**said.length
    letters = np.zeros((said.length, block_count(count) * LANES), np.uint32)
    letters[:, :count] = np.transpose([list(map(ord, word.translate(FINAL_FORMS))) for word in said.guesses])
    columns = np.array([said.index[word] for word in said.answers], np.int64)
    table, capacity = aligned_zeros((block_count(count), len(columns) * LANES), np.min_scalar_type(win)), 0
    for start in range(0, count, LANES):
        met = np.zeros((LANES, win + 1), np.bool_)
        fill_block(letters, columns, start, table[start // LANES], met)
        capacity = max(capacity, *(int(np.count_nonzero(lane)) for lane in met[: count - start]))
    legal = pack(np.array([all(said.may_follow(word, *row) for row in said.rows) for word in said.guesses]))
    mode = ("normal", "hard", "strict").index(str(said.mode))
    marks = np.zeros(len(columns), np.int64)
    for letter in commonest_letters(said.answers):
        marks = 4 * marks + np.array([2 if letter in word else 1 for word in said.answers], np.int64)
    return Game(table, letters, columns, said.weights, marks, said.costs(said.limit), legal, mode, win, capacity)


def _replies_to(game: Game, guesses: Ints) -> NDArray[Any]:
    """As [answer, guess]."""
    return game.table.reshape(len(game.table), -1, LANES)[guesses // LANES, :, guesses % LANES].T


def _check_bound(said: Statement, game: Game, listed: Any, bound: int, workers: int | None, report: Report) -> int:
    """Check that the root costs at least `bound`. Returns the number of claims."""
    claims = _claims(said, game, listed, bound)
    fixed = _fixed_openers(said, claims)
    order = np.argsort(claims.parents, kind="stable").astype(np.int64)  # Siblings share the work on legal guesses.
    if said.mode == "normal":
        order = np.concatenate(list(_alike_claims(order, claims.marks, game.marks)))
    work = np.cumsum(np.maximum(claims.sizes[order], BATCH_WORDS)) - 1
    batches = np.split(order, np.flatnonzero(np.diff(work // (BATCH * BATCH_WORDS))) + 1)
    own = threading.local()

    def check(batch: Ints) -> tuple[int, int, int]:
        if not hasattr(own, "room"):
            own.room = new_room(game)
        return check_claims(game, claims, own.room, fixed, batch)

    for done, (_, (claim, guess, reached)) in enumerate(current().each(check, batches, workers), 1):
        shown = f"the claims below it show only {reached} for the guess {said.guesses[guess]}"
        require(claim < 0, f"claim {claim} gives a bound of {claims.bounds[claim]}, but {shown}")
        report("Checking claims", done, len(batches))
    return len(order)


def _alike_claims(numbers: Ints, claim_marks: Ints, word_marks: Ints) -> Iterator[Ints]:
    """Groups of claims that draw on few words between them. The grouping affects only the speed.

    Claims that lack a mark go apart from the rest. The mark is one that many claims lack and many words have.
    """
    bits = 1 << np.arange(int(word_marks.max(initial=0)).bit_length(), dtype=np.int64)
    sample = claim_marks[numbers[:: 1 + len(numbers) // SETS]]
    gains = (sample[:, None] & bits == 0).sum(axis=0) * (word_marks[:, None] & bits != 0).sum(axis=0) ** 2
    if len(numbers) <= SETS or not gains.any():
        yield numbers
        return
    bit = bits[gains.argmax()]
    lacking = claim_marks[numbers] & bit == 0
    yield from _alike_claims(numbers[lacking], claim_marks, word_marks[word_marks & bit == 0])
    yield from _alike_claims(numbers[~lacking], claim_marks, word_marks)


def _claims(said: Statement, game: Game, listed: Any, root_bound: int) -> Claims:
    require(isinstance(listed, dict), "the claims are missing")
    highest = {"guess": len(said.guesses) - 1, "reply": 3**said.length - 1, "bound": said.weight * int(game.costs[-1])}
    guesses, replies, bounds = (integers(listed.get(name), 0, most, f"each {name}") for name, most in highest.items())
    back = integers(listed.get("back"), -LARGEST, LARGEST, "each back")
    require(len(back) == len(guesses) == len(replies) == len(bounds), "the claims' columns differ in length")
    count = len(back) + 1
    parents = np.arange(1, count) - back
    require(((parents >= 0) & (back > 0)).all(), "a claim's parent is not an earlier claim")
    parents, guesses = np.append(0, parents), np.append(-1, said.guess_numbers[guesses])
    order = np.argsort(parents * (len(said.guesses) + 1) + guesses, kind="stable").astype(np.int64)
    fields: dict[str, Any] = {
        "parents": parents,
        "guesses": guesses,
        "replies": np.append(0, replies),
        "bounds": np.append(root_bound, bounds),
        "order": order,
        "children": np.searchsorted(parents[order[1:]], np.arange(count + 1)) + 1,
        "turns": np.full(count, len(said.rows) + 1, np.int64),
        "sizes": np.full(count, len(said.answers), np.int64),
        "heads": np.zeros(2 * count, np.int64),
        **{name: np.zeros(count, np.int64) for name in ("starts", "links", "marks")},
    }
    claims, room, named = Claims(**fields, members=np.arange(len(said.answers), dtype=np.uint16)), new_room(game), 1
    while named < count:
        last = min(count, named + BATCH)  # In pieces, so that Ctrl-C is heard.
        named = name_sets(game, claims, room, named, last)
        require(named > 0, f"claim {order[-min(named, 0)]} names no bucket of its parent")
        if named < last:
            require(len(claims.members) < MAX_MEMBERS, f"the claims' sets hold more than {MAX_MEMBERS:,} words in all")
            members = np.zeros(min(4 * len(claims.members), MAX_MEMBERS), np.uint16)
            members[: len(claims.members)] = claims.members
            claims = Claims(**fields, members=members)
    return claims


def _fixed_openers(said: Statement, claims: Claims) -> Ints:
    """The guess that each claim is confined to, or -1.

    In hard mode the sequence ends at its first illegal word. In normal mode it depends on the turn alone.
    """
    fixed, depths = np.full(len(claims.turns), -1, np.int64), claims.turns - claims.turns[0]
    paths: dict[int, list[tuple[str, ...]]] = {}
    for claim in np.flatnonzero(depths < len(said.openers)).tolist():
        parent, opener, rows = int(claims.parents[claim]), said.openers[depths[claim]], said.rows
        if claim and said.mode != "normal":
            if fixed[parent] != claims.guesses[claim]:
                continue
            guess = said.guesses[claims.guesses[claim]]
            rows = [*paths[parent], (guess, colours(guess, said.answers[claims.members[claims.starts[claim]]]))]
        if all(said.may_follow(opener, *row) for row in rows):
            fixed[claim], paths[claim] = said.index[opener], rows
    return fixed


def _check_knots(said: Statement, table: NDArray[Any], orders: Any) -> None:
    """Check that one guess fewer than the limit cannot find every answer, whatever the openers."""
    wanted = said.limit - len(said.rows) - 2
    require(isinstance(orders, list) and len(orders) == wanted > 0, "the knots are not of the orders needed")
    below: list[tuple[Ints, NDArray[np.uint8]]] = []  # Each knot's words, and the guesses that leave it whole.
    everyone = np.packbits(np.ones(table.shape[1], np.bool_))
    for order, knots in enumerate(orders, 2):
        require(isinstance(knots, list) and knots, f"there is no knot of order {order}")
        checked = []
        for number, listed in enumerate(knots):
            parts = np.unique(integers(listed, 0, (len(below) or len(table)) - 1, "a knot's parts"))
            name = f"knot {number} of order {order}"
            require(len(parts), f"{name} is empty")
            if order == 2:
                words, replies = parts, table[parts]
                clash = np.zeros(table.shape[1], np.bool_)
                for index in range(1, len(words)):
                    clash |= (replies[:index] == replies[index]).any(axis=0)
                require(clash.all(), f"some guess separates the words of {name}")
            else:
                words = np.unique(np.concatenate([below[part][0] for part in parts]))
                kept = np.bitwise_or.reduce([below[part][1] for part in parts])
                require((kept == everyone).all(), f"some guess breaks up every part of {name}")
            checked.append((words, np.packbits((table[words] == table[words[0]]).all(axis=0))))
        below = checked
