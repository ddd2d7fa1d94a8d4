"""The verifier's compiled loops. Answers are numbered heaviest first, and every set lists them in that order."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fivefold.engine.kernel import Matrix, Struct, kernel, routine

Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
Table = NDArray[Any]  # [answer, guess]: replies in base 3, first letter highest.
OWN_WORDS_LIMIT = 8
PAIRWISE_LIMIT = 1024
CHUNK, AT_ONCE = 256, 8


class Game(Struct):
    table: Matrix[Table]
    letters: Matrix[Ints]  # [guess, place]
    columns: Ints  # Each answer's number as a guess.
    weights: Ints
    costs: Ints
    mode: int  # Normal, hard, strict.
    capacity: int  # The most buckets that any guess makes of all the answers.


class Claims(Struct):
    parents: Ints
    guesses: Ints
    replies: Ints
    bounds: Ints
    turns: Ints
    starts: Ints  # Where each claim's set begins in `members`, and the one before it ends.
    members: NDArray[np.int32]
    heads: Ints  # Claims are chained by a hash. It only finds them: a match is then checked in full.
    links: Ints


class Room(Struct):
    """Scratch for one call of `check_claims`."""

    work: Matrix[Ints]
    grouped: NDArray[np.int32]
    spills: NDArray[np.uint32]
    rows: Table
    gaps: Table


@routine
def reply_to(letters: Ints, guess: int, answer: int) -> int:
    """A letter that is not green is yellow if the answer has more spare copies than came before it."""
    reply = 0
    for place in range(letters.shape[1]):
        letter, spare = letters[guess, place], 0
        for other in range(letters.shape[1]):
            missed = letters[guess, other] != letters[answer, other]
            spare += missed & (letters[answer, other] == letter)
            spare -= missed & (other < place) & (letters[guess, other] == letter)
        reply = reply * 3 + (2 if letter == letters[answer, place] else spare > 0)
    return reply


@kernel
def fill_table(letters: Matrix[Ints], columns: Ints, table: Matrix[Table]) -> None:
    for answer in range(len(columns)):
        for guess in range(len(letters)):
            table[answer, guess] = reply_to(letters, guess, columns[answer])


@routine
def may_follow(game: Game, word: int, guess: int, reply: int) -> bool:
    letters = game.letters
    if game.mode == 2:
        return reply_to(letters, guess, word) == reply
    coloured = 0
    for place in range(letters.shape[1] - 1, -1, -1):
        if reply % 3 == 2 and letters[word, place] != letters[guess, place]:
            return False
        coloured |= (reply % 3 > 0) << place
        reply //= 3
    for place in range(letters.shape[1]):
        missing = 0
        for other in range(letters.shape[1] if coloured >> place & 1 else 0):
            missing += (letters[guess, other] == letters[guess, place]) & (coloured >> other)
            missing -= letters[word, other] == letters[guess, place]
        if missing > 0:
            return False
    return True


@routine
def chain_of(game: Game, claims: Claims, parent: int, guess: int, reply: int, words: Table) -> int:
    mixed = (parent * 250_007 + guess) * 177_167 + reply
    if game.mode == 0:
        mixed = claims.turns[parent]
        for word in words:
            mixed = (mixed * 1_000_003 + word) % 2**40
    return int((mixed ^ mixed >> 20) % len(claims.heads))


@kernel
def name_sets(game: Game, claims: Claims) -> int:
    """Work out each claim's turn and words from its parent's. Returns the first that names none, or -1.

    If `members` is too short, returns -2.
    """
    starts, members = claims.starts, claims.members
    for claim in range(1, len(claims.parents)):
        parent, guess, reply = claims.parents[claim], claims.guesses[claim], claims.replies[claim]
        claims.turns[claim], end = claims.turns[parent] + 1, starts[claim]
        if end + starts[parent + 1] - starts[parent] > len(members):
            return -2
        for word in members[starts[parent] : starts[parent + 1]]:
            if game.table[word, guess] == reply and game.columns[word] != guess:
                members[end] = word
                end += 1
        if end == starts[claim] or claims.turns[claim] + 4 > len(game.costs):
            return claim
        starts[claim + 1] = end
        chain = chain_of(game, claims, parent, guess, reply, members[starts[claim] : end])
        claims.links[claim], claims.heads[chain] = claims.heads[chain], claim
    return -1


@routine
def claimed_bound(game: Game, claims: Claims, parent: int, guess: int, reply: int, words: Table) -> int:
    """The best claim on this bucket: in normal mode on the same words and turn, otherwise by the same path."""
    best, claim = 0, claims.heads[chain_of(game, claims, parent, guess, reply, words)]
    while claim > 0:
        start = claims.starts[claim]
        same = claims.turns[claim] == claims.turns[parent] + 1 and claims.starts[claim + 1] - start == len(words)
        for index in range(len(words) if same else 0):
            same &= claims.members[start + index] == words[index]
        if same and (game.mode == 0 or (claims.parents[claim] == parent and claims.guesses[claim] == guess)):
            best = max(best, claims.bounds[claim])
        claim = claims.links[claim]
    return best


@routine
def own_words_bound(game: Game, words: Table, turn: int) -> int:
    """A guess from outside the set wins nothing now; one from inside costs at least its one-guess bound."""
    costs, weights = game.costs, game.weights
    best = 0
    for word in words:
        best += weights[word] * costs[turn + 1]
    for tried in words:
        guess, total = game.columns[tried], 0
        for index in range(len(words)):
            word, repeats = words[index], False
            for earlier in range(index):
                repeats |= game.table[words[earlier], guess] == game.table[word, guess]
            total += weights[word] * costs[turn if word == tried else turn + 1 + repeats]
        best = min(best, total)
    return best


@routine
def guess_bound(game: Game, claims: Claims, claim: int, guess: int, work: Ints, grouped: Table) -> int:
    """A lower bound on one guess's cost, given up once it reaches the claim's. `work[0]` stays all zero."""
    words, turn = claims.members[claims.starts[claim] : claims.starts[claim + 1]], claims.turns[claim]
    costs, weights, table = game.costs, game.weights, game.table
    sizes, ends, floors, replies = work[0], work[1], work[2], work[3]
    total = buckets = 0
    for word in words:
        reply = table[word, guess]
        if sizes[reply] == 0:
            replies[buckets], floors[reply] = reply, 0
            buckets += 1
        wait = 0 if game.columns[word] == guess else 1 + (sizes[reply] > 0) + (sizes[reply] >= game.capacity)
        floors[reply] += weights[word] * costs[turn + wait]
        total += weights[word] * costs[turn + wait]
        sizes[reply] += 1
    if total < claims.bounds[claim]:
        end = 0
        for reply in replies[:buckets]:
            ends[reply] = end
            end += sizes[reply]
        for word in words:
            grouped[ends[table[word, guess]]] = word
            ends[table[word, guess]] += 1
        for reply in replies[:buckets]:
            bucket = grouped[ends[reply] - sizes[reply] : ends[reply]]
            if total < claims.bounds[claim] and game.columns[bucket[0]] != guess:
                bound = max(floors[reply], claimed_bound(game, claims, claim, guess, reply, bucket))
                if 2 < len(bucket) <= OWN_WORDS_LIMIT:
                    bound = max(bound, own_words_bound(game, bucket, turn + 1))
                total += bound - floors[reply]
    for reply in replies[:buckets]:
        sizes[reply] = 0
    return total


@routine
def add_spills(game: Game, words: Table, spills: NDArray[np.uint32], rows: Table, gaps: Table) -> None:
    """For every guess, the weight of the words that get the same reply as a heavier one.

    A chunk of guesses is copied to `rows`, where it fits the fastest cache. Fixed lengths and unsigned
    indices keep the loops simple enough for the compiler to vectorise. `gaps` holds the least xor with an
    earlier reply, which is 0 for a repeat.
    """
    table, narrow = game.table, rows.dtype.type
    for start in range(0, table.shape[1], CHUNK):
        for index in range(len(words)):
            word, row = np.uint64(words[index]), index * CHUNK
            for lane in range(min(CHUNK, table.shape[1] - start)):
                rows[np.uint64(row + lane)] = table[word, np.uint64(start + lane)]
            for lane in range(CHUNK):
                gaps[lane] = 1
            for first in range(0, index, AT_ONCE):
                for lane in range(CHUNK):
                    own, gap = rows[np.uint64(row + lane)], gaps[lane]
                    for step in range(AT_ONCE):
                        earlier = min(first + step, index - 1)
                        gap = min(gap, narrow(own ^ rows[np.uint64(earlier * CHUNK + lane)]))
                    gaps[lane] = gap
            weight = np.uint32(game.weights[word])
            for lane in range(CHUNK):
                spills[np.uint64(start + lane)] += np.uint32(0) if gaps[lane] else weight


@routine
def is_legal(game: Game, claims: Claims, claim: int, word: int) -> bool:
    """Whether `word` may follow the rows that lead from the root to `claim`."""
    while claim > 0 and game.mode != 0:
        if not may_follow(game, word, claims.guesses[claim], claims.replies[claim]):
            return False
        claim = claims.parents[claim]
    return True


def check_claims(game: Game, claims: Claims, legal: Flags, fixed: Ints, first: int, last: int) -> tuple[int, int, int]:
    """Returns a claim that fails, the guess that it fails on and that guess's bound; or -1 three times.

    `legal` marks the guesses that the given rows allow, and `fixed` has each claim's fixed opener or -1.
    """
    room = Room(
        work=np.zeros((4, 3 ** game.letters.shape[1]), np.int64),
        grouped=np.zeros(len(game.weights), np.int32),
        spills=np.zeros(game.table.shape[1] + CHUNK, np.uint32),
        rows=np.zeros(PAIRWISE_LIMIT * CHUNK, game.table.dtype),
        gaps=np.zeros(CHUNK, game.table.dtype),
    )
    return _check_claims(game, claims, legal, fixed, first, last, room)


@kernel
def _check_claims(
    game: Game, claims: Claims, legal: Flags, fixed: Ints, first: int, last: int, room: Room
) -> tuple[int, int, int]:
    guess_count, spills = game.table.shape[1], room.spills
    for claim in range(first, last):
        words = claims.members[claims.starts[claim] : claims.starts[claim + 1]]
        turn, bound, weight = claims.turns[claim], claims.bounds[claim], 0
        for word in words:
            weight += game.weights[word]
        # A shortcut for guesses from outside the set: their floors add up to at least base + step * spill.
        base, step = weight * game.costs[turn + 1], game.costs[turn + 2] - game.costs[turn + 1]
        enough = 0 if bound <= base else weight if step == 0 else (bound - base - 1) // step + 1
        # The spill of one that splits nothing. Such a guess only wastes a turn, so it need not be tried.
        useless = weight - game.weights[words[0]]
        spills[:] = 0
        if enough > 0 and len(words) <= PAIRWISE_LIMIT and fixed[claim] < 0:
            add_spills(game, words, spills, room.rows, room.gaps)
        doubtful = np.uint32(min(enough, useless))
        for index in range(-len(words), guess_count if fixed[claim] < 0 else 1 - len(words)):
            if index >= 0 and spills[index] >= doubtful:
                continue
            guess = fixed[claim] if fixed[claim] >= 0 else index if index >= 0 else game.columns[words[index]]
            if index < 0 or (legal[guess] and is_legal(game, claims, claim, guess)):
                reached = guess_bound(game, claims, claim, guess, room.work, room.grouped)
                if reached < bound and (index < 0 or splits(game.table, words, guess)):
                    return claim, guess, reached
    return -1, -1, -1


@routine
def splits(table: Table, words: Table, guess: int) -> bool:
    for word in words:  # noqa: SIM110  Numba has no generator expressions.
        if table[word, guess] != table[words[0], guess]:
            return True
    return False
