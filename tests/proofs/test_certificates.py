import copy
import gzip
import json
import random
from pathlib import Path

import numpy as np
import pytest
from naive import enumerate_costs, random_model, rhyming_model, scored

from fivefold import Position, Rules, load_model
from fivefold.errors import CheckFailedError
from fivefold.formats.certificates import packed_certificate
from fivefold.host.files import write_atomically
from fivefold.proofs.certifying import certify
from fivefold.proofs.policy import build_policy
from fivefold.proofs.search import Goal
from fivefold.proofs.verifier.checking import verify
from fivefold.proofs.verifier.loops import fill_table
from fivefold.proofs.verifier.statement import colours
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


def test_the_first_version_of_the_format_opens(cli):
    fixture = Path(__file__).parent.parent / "formats" / "certificate-1.json"
    assert cli("optimal", "verify", fixture, "--json").json["objective"] == "worst-then-mean"


def test_the_verifiers_scorers_equal_the_plain_one():
    words = random_model(1, 60, 0, 5).guesses
    table = np.zeros((60, 60), np.uint8)
    fill_table(np.array([list(map(ord, word)) for word in words]), np.arange(60), table)
    assert table.tolist() == [[encode(scored(guess, answer)) for guess in words] for answer in words]
    assert all(colours(guess, answer) == scored(guess, answer) for guess in words for answer in words)


def test_a_real_position_in_hard_mode():
    position = Position(load_model("frequency"), Rules(mode="hard"), ["crane:..y.."])
    policy = build_policy(position, Goal(coverage=0.98))
    assert verify(certify(policy), 2, silent)["total"] == policy.choices[0].total
