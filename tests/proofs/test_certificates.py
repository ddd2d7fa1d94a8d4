import copy
import gzip
import json
import random
from pathlib import Path

import numpy as np
import pytest
from naive import enumerate_costs, may_follow, random_model, rhyming_model, scored

from fivefold import Position, Rules, load_model
from fivefold.engine.arrays import pack
from fivefold.errors import CheckFailedError, InputError
from fivefold.formats import certificates
from fivefold.formats.certificates import packed_certificate
from fivefold.formats.text import File
from fivefold.host.files import write_atomically
from fivefold.proofs.certifying import certify
from fivefold.proofs.policy import Goal, build_policy
from fivefold.proofs.verifier import checking
from fivefold.proofs.verifier.checking import verify
from fivefold.proofs.verifier.loops import check_claims, new_room
from fivefold.proofs.verifier.statement import Statement, colours
from fivefold.rules.clues import MODES
from fivefold.rules.feedback import encode
from fivefold.rules.objective import Costs, Objective
from fivefold.runtime import silent


def certificate(model, mode="normal", objective="mean", openers=()):
    return certify(build_policy(Position(model, Rules(mode=mode)), Goal(Objective.parse(objective), openers)))


@pytest.fixture(scope="module", params=["normal", "hard"])
def sound(request):
    document = certificate(rhyming_model(4, 6, 5, 12), request.param, "worst-then-mean")
    assert len(document["claims"]["bound"]) > 10
    assert verify(document, 1, silent)["proven"]
    return document


def raise_a_bound(document):
    document["claims"]["bound"][0] += 50


def drop_a_claim(document):
    for column in document["claims"].values():
        column.pop()


def change_a_weight(document):
    document["weights"][0] += 1


def point_a_parent_forward(document):
    document["claims"]["back"][0] = -1


def claim_the_win(document):
    document["claims"]["reply"][0] = encode("ggg")


def drop_a_line(document):
    document["tree"].pop()


def change_a_guess(document):
    line = max(document["tree"], key=len).split(",")
    document["tree"][document["tree"].index(",".join(line))] = ",".join(line[1:])


def lower_the_limit(document):
    document["limit"] -= 1


def raise_the_limit(document):
    document["limit"] += 1


def drop_the_proof_of_one_fewer(document):
    del document["fewer"]


@pytest.mark.parametrize(
    ("mutate", "reason"),
    [
        (raise_a_bound, "claim 1 gives a bound"),
        (drop_a_claim, "the claims below it show only"),
        (change_a_weight, "with these weights the tree costs"),
        (point_a_parent_forward, "not an earlier claim"),
        (claim_the_win, "claim 1 names no bucket"),
        (drop_a_line, "one line an answer"),
        (change_a_guess, "differs from one with the same feedback"),
        (lower_the_limit, "needs more than"),
        (raise_the_limit, "claim|knot"),
        (drop_the_proof_of_one_fewer, "one guess fewer"),
    ],
)
def test_a_mutation_is_refused_with_its_reason(sound, mutate, reason):
    document = copy.deepcopy(sound)
    mutate(document)
    with pytest.raises(CheckFailedError, match=reason):
        verify(document, 1, silent)


@pytest.mark.parametrize("mode", MODES)
def test_a_worse_tree_is_never_accepted_as_best(mode):
    """The strongest forgery: a true certificate for a worse opener, with the best one's claims added, opener unsaid."""
    for seed in range(10):
        model = rhyming_model(seed, 4)
        costs = enumerate_costs(model, mode, Costs.without_loss(6, sum(model.weights)))
        worse = min((cost, word) for word, cost in costs.items() if cost > min(costs.values()))[1]
        forged, best = certificate(model, mode, openers=(worse,)), certificate(model, mode)
        claims = {name: column + forged["claims"][name] for name, column in best["claims"].items()}
        shift = len(best["claims"]["back"])
        claims["back"][shift:] = [back + shift * (back == at) for at, back in enumerate(claims["back"][shift:], 1)]
        with pytest.raises(CheckFailedError, match="claim 0 gives a bound"):
            verify(forged | {"openers": [], "claims": claims}, 1, silent)


def test_broken_knots_are_refused():
    document = certificate(rhyming_model(4, 6, 5, 12), objective="worst-then-mean")
    for order, reason in ((0, "separates the words"), (-1, "breaks up every part")):
        broken = copy.deepcopy(document)
        del broken["fewer"]["knots"][order][0][1:]
        with pytest.raises(CheckFailedError, match=reason):
            verify(broken, 1, silent)


def test_fuzzed_fields_never_crash_the_verifier(sound):
    generator = random.Random(0)
    junk = [None, True, -1, 0, 1, 2, 80, 2**70, 1.5, "", "x", "aaaa", [], [[]], [0], ["aaaa", "gggg"], {}, {"knots": 1}]
    refused = 0
    for _ in range(250):
        document = holder = copy.deepcopy(sound)
        key = generator.choice(list(holder))
        while isinstance(holder[key], list | dict) and holder[key] and generator.random() < 0.8:
            holder = holder[key]
            key = generator.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        holder[key] = generator.choice(junk)
        try:
            assert verify(document, 1, silent)["cost"] == sound["cost"]
        except CheckFailedError:
            refused += 1
    assert refused > 200


def test_cut_damaged_and_newer_files(cli, sound, tmp_path):
    path = tmp_path / "proof.cert"
    write_atomically(path, packed_certificate(sound))
    whole = path.read_bytes()
    assert cli("optimal", "verify", path, "--json").json["valid"]
    for content in (b"", whole[:1], whole[: len(whole) // 2], whole[:-1], gzip.decompress(whole)[:-9]):
        path.write_bytes(content)
        result = cli("optimal", "verify", path)
        assert (result.code, "cut short" in result.err) == (1, True)
    path.write_text(json.dumps(json.loads(gzip.decompress(whole)) | {"version": 2}))
    result = cli("optimal", "verify", path)
    assert (result.code, "Upgrade" in result.err) == (2, True)


@pytest.mark.parametrize(("name", "limit"), [("MAX_BYTES", 100), ("MAX_MARKS", {b",": 100})])
def test_a_file_over_a_limit_is_refused(sound, monkeypatch, name, limit):
    monkeypatch.setattr(certificates, name, limit)
    with pytest.raises(InputError, match="the limit"):
        certificates.read_certificate(File("proof.cert", packed_certificate(sound)))


def test_the_first_version_of_the_format_opens(cli):
    fixture = Path(__file__).parent.parent / "formats" / "certificate-1.json"
    assert cli("optimal", "verify", fixture, "--json").json["objective"] == "worst-then-mean"


def statement(model, mode="normal", objective="mean", limit=6, openers=()):
    weights, answers = zip(*sorted(zip(model.weights, model.answers, strict=True), reverse=True), strict=True)
    lists = {
        "guesses": model.guesses,
        "answers": answers,
        "weights": weights,
        "openers": openers,
        "rows": (),
        "tree": (),
    }
    rules = {"mode": mode, "objective": objective, "limit": limit, "cost": 0}
    return Statement({name: list(items) for name, items in lists.items()} | rules)


@pytest.mark.parametrize("length", [3, 5, 8])
def test_the_verifiers_scorers_equal_the_plain_one(length):
    said = statement(random_model(1, 60, 20, length))
    game = checking._game(said)
    plain = [[3**length if g == a else encode(scored(g, a)) for g in said.guesses] for a in said.answers]
    assert checking._replies_to(game, np.arange(80)).tolist() == plain
    assert game.capacity == max(len(set(replies)) for replies in zip(*plain, strict=True))
    assert all(colours(guess, answer) == scored(guess, answer) for guess in said.guesses for answer in said.answers)


def buckets_of(words, guess):
    buckets = {}
    for word in words:
        if word != guess:
            buckets.setdefault(scored(guess, word), []).append(word)
    return buckets


class NaiveClaims:
    """Random claims, each with the greatest bound that the rule in docs/proofs.md allows."""

    def __init__(self, said, generator, splits=6):
        self.said, self.costs = said, said.costs(said.limit).tolist()
        self.weights = dict(zip(said.answers, said.weights.tolist(), strict=True))
        self.capacity = max(len({scored(guess, word) for word in said.answers}) for guess in said.guesses)
        self.paths, self.sets, self.bounds = [()], [said.answers], {}
        self.listed = {"back": [], "guess": [], "reply": []}
        for _ in range(splits):
            parent = generator.randrange(len(self.paths))
            path, words = self.paths[parent], self.sets[parent]
            # The guess that holds the parent's bound down, so that its claims count; or any other.
            guess = generator.choice([self.weakest(path, words)[1], generator.choice(said.guesses)])
            largest = sorted(buckets_of(words, guess).items(), key=lambda item: -len(item[1]))
            for shown, bucket in largest[:3]:
                self.listed["back"].append(len(self.paths) - parent)
                self.listed["guess"].append(said.guess_numbers.tolist().index(said.index[guess]))
                self.listed["reply"].append(encode(shown))
                self.paths.append((*path, (guess, shown)))
                self.sets.append(bucket)
        for path, words in sorted(zip(self.paths, self.sets, strict=True), key=lambda claim: -len(claim[0])):
            self.bounds[self.name(path, words)] = self.weakest(path, words)[0]
        self.root, *self.listed["bound"] = (self.bounds[name] for name in map(self.name, self.paths, self.sets))

    def name(self, path, words):
        return (len(path), *words) if self.said.mode == "normal" else path

    def weakest(self, path, words):
        said = self.said
        legal = [word for word in said.guesses if all(may_follow(word, *row, said.mode) for row in path)]
        fixed = [] if path else said.openers
        tried = fixed or [guess for guess in legal if guess in words or len(buckets_of(words, guess)) > 1]
        return min((self.guess_bound(path, words, guess), guess) for guess in tried)

    def guess_bound(self, path, words, guess):
        rest = (self.bucket_bound((*path, (guess, shown)), part) for shown, part in buckets_of(words, guess).items())
        return self.paid({guess} & {*words}, len(path) + 1) + sum(rest)

    def paid(self, words, turn):
        return sum(map(self.weights.get, words)) * self.costs[turn]

    def bucket_bound(self, path, words):
        turn, paid, most = len(path) + 1, self.paid, self.capacity
        floor = paid(words[:1], turn) + paid(words[1:most], turn + 1) + paid(words[most:], turn + 2)
        own = [paid(words, turn + 1)] if len(words) <= 8 else [0]
        for word in words if len(words) <= 8 else ():
            parts = buckets_of(words, word).values()
            own.append(paid([word], turn) + sum(paid(part[:1], turn + 1) + paid(part[1:], turn + 2) for part in parts))
        return max(floor, min(own), self.bounds.get(self.name(path, words), 0))


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("seed", range(12))
def test_claims_pass_at_just_the_bounds_that_the_plain_rule_allows(seed, mode, monkeypatch):
    if seed % 3:
        monkeypatch.setattr(checking, "BATCH", 4)
    generator = random.Random(seed)
    length, alphabet = [(3, "abcdefg"), (4, "abcd"), (6, "abc"), (5, "abcdefghijkl")][seed % 4]
    model = random_model(seed, generator.choice([12, 40, 90]), generator.choice([5, 110]), length, alphabet)
    objective, limit = generator.choice([("mean", 6), ("mean", 6), ("mean", 3), ("within:3", 6)])
    said = statement(model, mode, objective, limit, model.guesses[: seed % 5 == 4])
    game, naive = checking._game(said), NaiveClaims(said, generator)
    assert checking._check_bound(said, game, naive.listed, naive.root, 1, silent) == len(naive.paths)
    for claim in range(len(naive.paths)):
        root, *bounds = (bound + (at == claim) for at, bound in enumerate([naive.root, *naive.listed["bound"]]))
        with pytest.raises(CheckFailedError, match=f"claim {claim} gives a bound|each bound must be"):
            checking._check_bound(said, game, naive.listed | {"bound": bounds}, root, 1, silent)


@pytest.mark.parametrize(("seed", "objective", "limit"), [(0, "mean", 6), (1, "mean", 3), (2, "within:3", 6)])
def test_claims_that_are_counted_together_pass_at_just_those_bounds_too(seed, objective, limit):
    said = statement(random_model(seed, 70, 20, 5, "abcdefgh", heaviest=1), objective=objective, limit=limit)
    game, generator = checking._game(said), random.Random(seed)
    naive, copies = NaiveClaims(said, generator), 60
    count = len(naive.paths) - 1
    listed = {name: column * copies for name, column in naive.listed.items()}
    listed["back"] = [back + copy * count for copy in range(copies) for back in naive.listed["back"]]
    claims, room = checking._claims(said, game, listed, naive.root), new_room(game)
    check_claims(game, claims, room, np.full(len(claims.turns), -1), np.arange(len(claims.turns)))
    assert (room.tried[0, : len(claims.turns)] != game.legal[0]).any()
    checking._check_bound(said, game, listed, naive.root, 1, silent)
    for claim in range(count):
        place, bounds = claim + count * generator.randrange(copies), list(listed["bound"])
        bounds[place] += 1
        with pytest.raises(CheckFailedError, match=f"claim {place + 1} gives a bound|each bound must be"):
            checking._check_bound(said, game, listed | {"bound": bounds}, naive.root, 1, silent)


@pytest.mark.parametrize("mode", ["hard", "strict"])
@pytest.mark.parametrize("seed", range(4))
def test_each_claim_is_tried_against_just_the_legal_guesses(seed, mode):
    said = statement(random_model(seed, 40, 110, 5, "abcd"), mode)
    game, naive = checking._game(said), NaiveClaims(said, random.Random(seed))
    claims, room = checking._claims(said, game, naive.listed, naive.root), new_room(game)
    check_claims(game, claims, room, np.full(len(naive.paths), -1), np.arange(len(naive.paths)))
    legal = [[all(may_follow(word, *row, mode) for row in path) for word in said.guesses] for path in naive.paths]
    assert room.tried[:, : len(legal)].T.tolist() == pack(np.array(legal)).tolist()


def test_rounding_heavy_weights_never_lets_a_bound_pass():
    for seed in range(60):
        said = statement(random_model(seed, 6, 20, 3, "abcd", heaviest=5_000_000))
        game, exact = checking._game(said), NaiveClaims(said, random.Random(seed), 0)
        checking._check_bound(said, game, exact.listed, exact.root, 1, silent)
        with pytest.raises(CheckFailedError, match="claim 0 gives a bound"):
            checking._check_bound(said, game, exact.listed, exact.root + 1, 1, silent)


def test_a_set_beyond_the_vectors_window_is_held_to_its_exact_bound():
    said = statement(random_model(0, 400, 0, 5, "abcdefgh", heaviest=1))
    naive = NaiveClaims(said, random.Random(0))
    checking._check_bound(said, checking._game(said), naive.listed, naive.root, 2, silent)
    with pytest.raises(CheckFailedError, match="claim 0 gives a bound"):
        checking._check_bound(said, checking._game(said), naive.listed, naive.root + 1, 2, silent)


def test_sets_that_would_fill_the_memory_are_refused(sound, monkeypatch):
    monkeypatch.setattr(checking, "MAX_MEMBERS", len(sound["answers"]) + 5)
    with pytest.raises(CheckFailedError, match="words in all"):
        verify(sound, 1, silent)


def test_a_real_position_in_hard_mode():
    position = Position(load_model("frequency"), Rules(mode="hard"), ["crane:..y.."])
    policy = build_policy(position, Goal(coverage=0.98))
    assert verify(certify(policy), 2, silent)["total"] == policy.total
