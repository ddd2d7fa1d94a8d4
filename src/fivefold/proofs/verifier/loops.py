"""The verifier's compiled loops. Answers are numbered heaviest first, and every set lists them in that order.

A guess's *spill* on a set is the weight of the words that get the same reply as an earlier one. Too low a figure for
a spill or a bound can only get a true claim refused.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fivefold.engine import vectors as v
from fivefold.engine.arrays import LANES, Bits, Flags, Ints, Replies, aligned_zeros, signed, unsigned
from fivefold.engine.kernel import Matrix, Struct, kernel, routine
from fivefold.proofs.verifier.counting import SECOND_WIN, SETS, Counter, add_set, clear_sets, find_doubts, new_counter

Words = NDArray[np.uint16]
Letters = NDArray[np.uint32]  # [place, guess]. Only the padding, to whole blocks of 64 guesses, is 0.
NORMAL, HARD, STRICT = range(3)
OWN_WORDS_LIMIT = 8
# How many earlier words each is compared with: at once, in a pass, and at most.
AT_ONCE, PASS, WINDOW = 8, 16, 256
AHEAD = 8  # How many words early their replies are fetched.
FEW_GUESSES = 4  # These are quicker one by one than as a vector.
COARSE_LIMIT = 2**16 - 1
BATCH = 10 * SETS  # The most claims that are checked together.
SETS_A_WORD = 12  # Counting sets together pays if their words are in so many, on average.


class Game(Struct):
    table: Matrix[Replies]  # [block, answer * 64 + lane]: replies in base 3, first letter highest; or `win`.
    letters: Matrix[Letters]
    columns: Ints  # Each answer's number as a guess.
    weights: Ints
    marks: Ints  # [answer]: for each common letter, one bit for having it and one for lacking it.
    costs: Ints
    legal: Bits  # The guesses that the given rows allow.
    mode: int
    win: int
    capacity: int  # The most buckets that any guess makes of all the answers.


class Claims(Struct):
    parents: Ints
    guesses: Ints
    replies: Ints
    bounds: Ints
    order: Ints  # The root, then the others by parent and guess. So each comes after its parent.
    children: Ints  # Where each claim's children begin in `order`.
    turns: Ints
    starts: Ints  # Where each claim's set begins in `members`.
    sizes: Ints
    members: Words
    marks: Ints  # The OR of its words' marks, by which alike claims are checked together.
    heads: Ints  # Claims are chained by a hash. It only finds them: a match is then checked in full.
    links: Ints


class Room(Struct):
    """One thread's scratch."""

    seen: Ints  # By reply, the last stamp under which it was met. The final item is the latest stamp.
    counts: Ints  # By reply: the size of the bucket, where it ends in `grouped`, and its bound so far.
    ends: Ints
    known: Ints
    replies: Ints  # Those of the buckets.
    grouped: Words
    rows: Replies  # A block's replies, word by word, after `AT_ONCE` more copies of the first word's.
    gaps: Replies  # For each word, the least xor with an earlier reply, which is 0 for a repeat.
    inherited: Bits  # The guesses that are legal at a claim's parent.
    pool: Bits
    tried: Matrix[Bits]  # [block, claim of the batch]: the guesses to try, and those that are in its set.
    inside: Matrix[Bits]
    needs: Matrix[Ints]  # [claim of the batch]: see `note_needs`.
    counter: Counter


def new_room(game: Game) -> Room:
    answers, blocks = len(game.weights), len(game.legal)
    seen, counts, ends, known, replies = np.zeros((5, game.win + 2), np.int64)
    rows, gaps = aligned_zeros((2, (answers + AT_ONCE) * LANES), game.table.dtype)
    inherited, pool = np.tile(game.legal, (2, 1))
    tried, inside = np.zeros((2, blocks, BATCH), np.uint64)
    grouped, needs = np.zeros(answers, np.uint16), np.zeros((BATCH, 3), np.int64)
    counter = new_counter(answers)
    return Room(seen, counts, ends, known, replies, grouped, rows, gaps, inherited, pool, tried, inside, needs, counter)


@kernel
def fill_block(letters: Matrix[Letters], columns: Ints, start: int, slab: Replies, met: Matrix[Flags]) -> None:
    """Score the 64 guesses from `start` into `slab`, and mark in `met[lane]` the replies that each gets.

    A letter that is not green is yellow if the answer has more spare copies than came before it.
    """
    length, width = letters.shape
    wanted, given = v.local(np.uint32, 11, LANES), v.local(np.uint32, 11, LANES)  # With 0 for greens.
    zero, one, two = v.splat(letters, 0), v.splat(letters, 1), v.splat(letters, 2)
    for answer, column in enumerate(columns):
        for place in range(length):
            letter, target = v.load(letters, place * width + start), v.splat(letters, letters[place, column])
            v.store(wanted, place * LANES, v.select(v.equal(letter, target), zero, target))
            v.store(given, place * LANES, v.select(v.equal(letter, target), zero, letter))
        reply = zero
        for place in range(length):
            letter, spare, before = v.load(given, place * LANES), zero, zero
            for other in range(length):
                spare = v.select(v.equal(letter, v.load(wanted, other * LANES)), v.add(spare, 1), spare)
            for other in range(place):
                before = v.select(v.equal(letter, v.load(given, other * LANES)), v.add(before, 1), before)
            colour = v.select(v.equal(letter, 0), two, v.select(v.less(before, spare), one, zero))
            reply = v.add(v.add(reply, reply), v.add(reply, colour))
        v.store(slab, answer * LANES, v.resize(slab, reply))
        if start <= column < start + LANES:
            slab[answer * LANES + column - start] = met.shape[1] - 1
        for lane in range(LANES):
            met[lane, slab[unsigned(answer * LANES + lane)]] = True


@routine
def narrow(game: Game, pool: Bits, guess: int, reply: int) -> None:
    """Keep the guesses that may follow this row. A strict one also has no other greens, and no spare grey letter."""
    letters, colours = game.letters, v.local(np.int64, 11)
    length, width = letters.shape
    for place in range(length - 1, -1, -1):
        colours[place], reply = reply % 3, reply // 3
    for place in range(length):
        letter, coloured, grey = letters[place, guess], 0, False
        for other in range(length):
            coloured += letters[other, guess] == letter and colours[other] > 0
            grey |= letters[other, guess] == letter and colours[other] == 0
        for block in range(len(pool) if colours[place] or game.mode == STRICT else 0):
            if pool[block] and (colours[place] == 2 or game.mode == STRICT):
                same = v.to_bits(v.equal(v.load(letters, place * width + block * LANES), letter))
                pool[block] &= same if colours[place] == 2 else ~same
            if pool[block] and colours[place] < 2:
                copies = v.splat(letters, 0)
                for other in range(length):
                    found = v.equal(v.load(letters, other * width + block * LANES), letter)
                    copies = v.select(found, v.add(copies, 1), copies)
                pool[block] &= ~v.to_bits(v.less(copies, coloured))
                if grey and game.mode == STRICT:
                    pool[block] &= v.to_bits(v.equal(copies, coloured))


@routine
def reply_to(game: Game, guess: int, word: int) -> Any:
    return game.table[unsigned(guess >> 6), unsigned(word * LANES + (guess & 63))]


@routine
def words_of(claims: Claims, claim: int) -> Words:
    return claims.members[claims.starts[claim] : claims.starts[claim] + claims.sizes[claim]]


@routine
def split(game: Game, room: Room, words: Words, guess: int) -> int:
    """Sort `words` into buckets, and return how many. A reply is among them if it has the latest stamp."""
    seen, counts, ends, replies = room.seen, room.counts, room.ends, room.replies
    seen[-1] += 1
    stamp, buckets, end = seen[-1], 0, 0
    for word in words:
        reply = reply_to(game, guess, word)
        fresh = seen[reply] != stamp
        seen[reply], counts[reply], replies[unsigned(buckets)] = stamp, counts[reply] * (not fresh) + 1, reply
        buckets += fresh
    for reply in replies[:buckets]:
        ends[reply] = end
        end += counts[reply]
    for word in words:
        reply = reply_to(game, guess, word)
        room.grouped[unsigned(ends[reply])] = word
        ends[reply] += 1
    return buckets


@routine
def bucket_of(room: Room, reply: int) -> Words:
    return room.grouped[room.ends[reply] - room.counts[reply] : room.ends[reply]]


@routine
def chain_of(claims: Claims, words: Words, turn: int) -> int:
    mixed = unsigned(turn)
    for word in words:
        mixed = (mixed + word) * unsigned(0x5851F42D4C957F2D)
    return signed((mixed >> unsigned(32)) * unsigned(len(claims.heads)) >> unsigned(32))


@kernel
def name_sets(game: Game, claims: Claims, room: Room, first: int, last: int) -> int:
    """Work out the turns and words of `order[first:last]`, and return where it stopped.

    It stops early if `members` is full, and then returns the place negated if that claim names no set.
    """
    parent = guess = -1
    for at in range(first, last):
        claim, before = claims.order[at], claims.order[at - 1]
        if claims.parents[claim] != parent or claims.guesses[claim] != guess:
            parent, guess = claims.parents[claim], claims.guesses[claim]
            split(game, room, words_of(claims, parent), guess)
        reply, turn = claims.replies[claim], claims.turns[parent] + 1
        if room.seen[reply] != room.seen[-1] or turn + 4 > len(game.costs):
            return -at
        words, start = bucket_of(room, reply), claims.starts[before] + claims.sizes[before]
        if start + len(words) > len(claims.members):
            return at
        claims.turns[claim], claims.starts[claim], claims.sizes[claim] = turn, start, len(words)
        for index, word in enumerate(words):
            claims.members[start + index] = word
            claims.marks[claim] |= game.marks[word]
        if game.mode == NORMAL:
            chain = chain_of(claims, words, turn)
            claims.links[claim], claims.heads[chain] = claims.heads[chain], claim
    return last


@routine
def claimed_bound(claims: Claims, words: Words, turn: int) -> int:
    """The best claim on just these words and this turn. Only normal mode chains its claims."""
    best, claim = 0, claims.heads[chain_of(claims, words, turn)]
    while claim > 0:
        same = claims.sizes[claim] == len(words) and claims.turns[claim] == turn
        for index in range(len(words) if same else 0):
            same &= claims.members[claims.starts[claim] + index] == words[index]
        if same:
            best = max(best, claims.bounds[claim])
        claim = claims.links[claim]
    return best


@routine
def spill_of(game: Game, room: Room, words: Words, guess: int, enough: int) -> int:
    """Given up once it reaches `enough`."""
    weights, seen = game.weights, room.seen
    seen[-1] += 1
    stamp, spill = seen[-1], 0
    for word in words:
        reply = reply_to(game, guess, word)
        spill += weights[word] * max(0, seen[reply] + 1 - stamp)  # A comparison would become a slow branch.
        seen[reply] = stamp
        if spill >= enough:
            break
    return spill


@routine
def own_words_bound(game: Game, room: Room, words: Words, turn: int, known: int) -> int:
    """A guess from outside the set wins nothing now; one from inside costs at least its one-guess bound.

    Returns `known` if that is more.
    """
    costs, weights, weight = game.costs, game.weights, 0
    for word in words:
        weight += weights[word]
    best = base = weight * costs[turn + 1]
    for word in words:
        if best > known:
            spilt = spill_of(game, room, words, game.columns[word], weight) * (costs[turn + 2] - costs[turn + 1])
            best = min(best, base - weights[word] * (costs[turn + 1] - costs[turn]) + spilt)
    return max(best, known)


@routine
def guess_bound(game: Game, claims: Claims, room: Room, claim: int, guess: int) -> int:
    """A lower bound on one guess's cost, given up once it reaches the claim's."""
    turn, bound, known, total = claims.turns[claim], claims.bounds[claim], room.known, 0
    replies = room.replies[: split(game, room, words_of(claims, claim), guess)]
    for reply in replies:
        floor = 0
        for index, word in enumerate(bucket_of(room, reply)):
            floor += (
                game.weights[word] * game.costs[turn + (reply != game.win) + (index > 0) + (index >= game.capacity)]
            )
        known[reply] = floor
        total += floor

    at, end = claims.children[claim], claims.children[claim + 1]
    above = end
    while at < above:
        middle = (at + above) // 2
        at, above = (middle + 1, above) if claims.guesses[claims.order[middle]] < guess else (at, middle)
    for child in claims.order[at:end]:
        if total >= bound or claims.guesses[child] != guess:
            break
        gain = max(0, claims.bounds[child] - known[claims.replies[child]])
        known[claims.replies[child]] += gain
        total += gain

    for reply in replies:
        if total < bound and reply != game.win:
            bucket, best = bucket_of(room, reply), known[reply]
            if 2 < len(bucket) <= OWN_WORDS_LIMIT:
                best = own_words_bound(game, room, bucket, turn + 1, best)
            if game.mode == NORMAL:
                best = max(best, claimed_bound(claims, bucket, turn + 1))
            total += best - known[reply]
    return total


@routine
def sift(game: Game, room: Room, words: Words, block: int, doubtful: Any, needed: Any, shift: int) -> Any:
    """Of a block's `doubtful` guesses, those not yet seen to spill what is `needed`, in units of 2 ** `shift`.

    Each pass compares every word with some more of those before it. Most guesses are poor, and go in the first.
    """
    slab, weights, rows, gaps = game.table[block], game.weights, room.rows, room.gaps
    doubtful &= v.to_bits(v.differs(needed, 0))
    for near in range(0, min(len(words) - 1, WINDOW), PASS):
        if v.count_bits(doubtful) <= FEW_GUESSES:
            break
        for index in range(AT_ONCE + 1):
            v.store(rows, index * LANES, v.load(slab, words[0] * LANES))
        spill = v.splat(words, 0)
        for index in range(1, len(words)):
            word, row = words[unsigned(index)], (index + AT_ONCE) * LANES
            for line in range(0, LANES, LANES // slab.itemsize):
                v.prefetch(slab, words[unsigned(min(index + AHEAD, len(words) - 1))] * LANES + line)
            own = v.load(slab, word * LANES)
            gap = v.load(gaps, row) if near else v.splat(slab, 1)
            for back in range(near, near + PASS, AT_ONCE):
                if back < index:
                    for step in range(AT_ONCE):
                        gap = v.minimum(gap, v.xor(own, v.load(rows, row - (back + step + 1) * LANES)))
            v.store(rows, row, own)
            v.store(gaps, row, gap)
            spill = v.select(v.equal(gap, 0), v.add_saturating(spill, min(weights[word] >> shift, COARSE_LIMIT)), spill)
            if index % 4 == 0 and not doubtful & v.to_bits(v.less(spill, needed)):
                break
        doubtful &= v.to_bits(v.less(spill, needed))
    return doubtful


@routine
def spill_for(lacking: int, step: int, most: int) -> int:
    """The least spill that makes up what is `lacking`, at `step` a unit; but no more than `most`."""
    return 0 if lacking <= 0 else most if lacking >= step * most else (lacking - 1) // step + 1


@routine
def note_needs(game: Game, claims: Claims, claim: int, is_fixed: bool, needs: Ints) -> None:
    """The spills that settle a guess from outside the set and from inside, and the shift that fits them to 16 bits.

    A guess's floors add up to at least every word at the next turn's cost, less its own win, plus a step a spill.
    """
    words, turn, costs, weight = words_of(claims, claim), claims.turns[claim], game.costs, 0
    for word in words:
        weight += game.weights[word]
    heaviest, step = game.weights[words[0]], costs[turn + 2] - costs[turn + 1]
    lacking = claims.bounds[claim] - weight * costs[turn + 1]
    # One from outside that spills all but the first word splits nothing, and need not be tried. None spills them all.
    needs[0] = spill_for(lacking, step, weight if is_fixed else weight - heaviest)
    needs[1] = spill_for(lacking + heaviest * (costs[turn + 1] - costs[turn]), step, weight)
    needs[2] = 0
    while needs[1] >> needs[2] >= COARSE_LIMIT:
        needs[2] += 1


@routine
def plan(game: Game, claims: Claims, room: Room, fixed: Ints, batch: Ints) -> None:
    """Fill `tried`, `inside` and `needs`."""
    pool, inherited, parent = room.pool, room.inherited, -1
    for slot, claim in enumerate(batch):
        if game.mode != NORMAL:
            if claims.parents[claim] != parent:
                above = parent = claims.parents[claim]
                for block in range(len(pool)):
                    inherited[block] = game.legal[block]
                while above > 0:
                    narrow(game, inherited, claims.guesses[above], claims.replies[above])
                    above = claims.parents[above]
            for block in range(len(pool)):
                pool[block] = inherited[block]
            if claim > 0:
                narrow(game, pool, claims.guesses[claim], claims.replies[claim])
        for block in range(len(pool)):
            room.tried[block, slot], room.inside[block, slot] = pool[block] if fixed[claim] < 0 else unsigned(0), 0
        if fixed[claim] >= 0:
            room.tried[fixed[claim] // LANES, slot] = unsigned(1) << unsigned(fixed[claim] % LANES)
        for word in words_of(claims, claim):
            room.inside[game.columns[word] // LANES, slot] |= unsigned(1) << unsigned(game.columns[word] % LANES)
        note_needs(game, claims, claim, fixed[claim] >= 0, room.needs[slot])


@routine
def count_together(game: Game, claims: Claims, room: Room, batch: Ints, first: int) -> None:
    """For the claims from slot `first`, drop from `tried` the guesses that make too few buckets to matter."""
    counter, weight, sets = room.counter, game.weights[0], min(SETS, len(batch) - first)
    clear_sets(counter)
    words = held = 0
    for number in range(sets):
        answers, needs = words_of(claims, batch[first + number]), room.needs[first + number]
        # Every word that does not begin a bucket is spilt. A guess from inside has one bucket too many counted.
        outside, inside = -(-needs[0] // weight), -(-needs[1] // weight) - 1
        words = add_set(counter, number, answers, len(answers) - max(outside, inside), signed(words))
        held += len(answers)
    if held < SETS_A_WORD * words:
        return
    for block in range(len(game.legal)):
        find_doubts(counter, game.table[block], words, game.win)
        for number in range(sets):
            room.tried[block, first + number] &= counter.doubts[number]


@kernel
def check_claims(game: Game, claims: Claims, room: Room, fixed: Ints, batch: Ints) -> tuple[int, int, int]:
    """Returns a claim of `batch` that fails, a guess that it fails on and that guess's bound; or -1 three times.

    `fixed` has each claim's fixed opener, or -1. Blocks are the outer loop, so that each one's replies stay in cache.
    """
    plan(game, claims, room, fixed, batch)
    if game.mode == NORMAL and game.weights[0] == game.weights[-1] and game.win < SECOND_WIN:
        for first in range(0, len(batch), SETS):
            count_together(game, claims, room, batch, first)
    for block in range(len(game.legal)):
        for slot, claim in enumerate(batch):
            doubtful, inside = room.tried[block, slot], room.inside[block, slot]
            if not doubtful:
                continue
            words, needs = words_of(claims, claim), room.needs[slot]
            outer, inner = v.splat(words, -(-needs[0] >> needs[2])), v.splat(words, -(-needs[1] >> needs[2]))
            doubtful = sift(game, room, words, block, doubtful, v.select(v.to_mask(inside), inner, outer), needs[2])
            while doubtful:
                lane = v.lowest_bit(doubtful)
                doubtful &= doubtful - unsigned(1)
                guess, enough = block * LANES + lane, needs[inside >> unsigned(lane) & unsigned(1)]
                if spill_of(game, room, words, guess, enough) < enough:
                    reached = guess_bound(game, claims, room, claim, guess)
                    if reached < claims.bounds[claim]:
                        return claim, guess, reached
    return -1, -1, -1
