import random
import threading

import pytest
from naive import enumerate_costs, random_model, small_game

import fivefold
from fivefold import Position, Rules, load_model
from fivefold.engine.search import census
from fivefold.errors import CancelledError, NoPolicyError
from fivefold.games.candidates import candidates_of
from fivefold.games.wordle.space import proof_support
from fivefold.host.processes import local_workers
from fivefold.proofs import contest, openings, tasks
from fivefold.proofs.certifying import certify
from fivefold.proofs.policy import Goal, build_policy, find_knots
from fivefold.proofs.search import ProofSearch, Resources
from fivefold.proofs.verifier.checking import verify
from fivefold.rules.clues import MODES
from fivefold.rules.objective import Costs, Objective
from fivefold.runtime import silent


def least(model, mode, limit, openers):
    costs = Costs.without_loss(limit, sum(model.weights))
    return sorted(cost for cost in enumerate_costs(model, mode, costs, openers).values() if cost < costs.loss)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("objective", ["mean", "worst-then-mean", "within:2", "within:3"])
def test_policies_equal_enumeration_and_their_certificates_verify(mode, objective):
    for seed in range(12):
        generator = random.Random(seed)
        model, limit = small_game(seed), generator.randint(3, 6)
        openers = tuple(generator.sample(model.guesses, generator.choice([0, 0, 1, 2, 3])))
        goal = Goal(Objective.parse(objective), openers, top=2)
        if goal.objective.kind == "within":
            expected = sorted(enumerate_costs(model, mode, Costs.within(goal.objective.turns), openers).values())
        else:
            limits = [limit] if objective == "mean" else range(1, limit + 1)
            expected = next(filter(None, (least(model, mode, tried, openers) for tried in limits)), [])
        position = Position(model, Rules(mode=mode, max_guesses=limit))
        if not expected:
            with pytest.raises(NoPolicyError):
                build_policy(position, goal)
            continue
        policy = build_policy(position, goal)
        assert [choice.cost for choice in policy.openers] == expected[: len(policy.openers)]
        policy.tree.check(mode)
        verdict = verify(certify(policy), 1, silent)
        assert (verdict["cost"], verdict["total"]) == (expected[0], policy.total)


def test_knots_are_found_exactly_when_enumeration_finds_no_policy():
    outcomes = set()
    for seed in range(40):
        model, limit = small_game(seed), 2 + seed % 3
        position = Position(model)
        proof = ProofSearch(
            position, candidates_of(position), Costs.without_loss(limit, sum(model.weights)), 1024, open_=True
        )
        impossible = not least(model, "normal", limit, ())
        assert bool(find_knots(proof, Resources())) == impossible
        outcomes.add((limit, impossible))
    assert len(outcomes) >= 5


@pytest.mark.parametrize(
    ("model", "mode", "limit", "opener", "total"),
    [
        ("original", "normal", 6, "salet", 7920),
        ("original", "hard", 6, "salet", 8122),
        ("original", "hard", 5, "palet", 8206),
        ("nyt2022", "normal", 6, "tarse", 7883),
        ("nyt2022", "hard", 6, "salet", 8097),
    ],
)
def test_published_optima(model, mode, limit, opener, total):
    policy = build_policy(Position(load_model(model), Rules(mode=mode, max_guesses=limit)), Goal(openers=(opener,)))
    assert policy.cost == policy.total == total


@pytest.fixture(scope="module")
def after_crane():
    return Position(load_model("original"), rows=["crane:..y.."])


def test_the_result_does_not_depend_on_workers_or_memory(after_crane, monkeypatch):
    monkeypatch.setattr(openings, "recall", lambda *_: None)
    small = Position(random_model(3, 60, 90, 4))
    with local_workers(1) as elsewhere:
        assert build_policy(small, Goal(top=3), Resources(executor=elsewhere)).openers == (
            build_policy(small, Goal(top=3), Resources(1)).openers
        )
    results = [
        build_policy(after_crane, Goal(top=4), resources).openers for resources in (Resources(1), Resources(4, 324))
    ]
    assert results[0] == results[1]


def test_a_cancelled_proof_resumes_without_repeating_work(after_crane, monkeypatch):
    cancel, judged = threading.Event(), []
    record = contest.Contest._record

    def watch(self, task, found):
        record(self, task, found)
        if isinstance(task, contest.Trial):
            judged.extend(found.bounds)
        if len(judged) >= 5:
            cancel.set()

    monkeypatch.setattr(contest.Contest, "_record", watch)
    with pytest.raises(CancelledError):
        build_policy(after_crane, Goal(top=20), Resources(1, cancel=cancel))
    before = len(judged)
    resumed = build_policy(after_crane, Goal(top=20))
    assert len(judged) == len(set(judged)) > 10 * before
    monkeypatch.setattr(openings, "recall", lambda *_: None)
    assert resumed.openers == build_policy(after_crane, Goal(top=20)).openers


def test_a_long_tail_is_left_out_and_named(cli):
    assert 0.99 <= proof_support(candidates_of(Position(load_model("frequency"))), None)[1] < 1
    result = cli("optimal", "build", "crane:..y.g", "--model", "frequency", "--coverage", "0.9")
    assert "the likeliest" in result.out
    assert "% of the probability" in result.out


def test_exit_codes(cli):
    impossible = cli("optimal", "build", "--model", "original", "--opener", "salet", "--max-guesses", "4")
    assert (impossible.code, "within 4 guesses" in impossible.err) == (1, True)
    assert "needs at least" in cli("optimal", "build", "--model", "original", "--memory", "100MB").err
    assert cli("optimal", "build", "--memory", "lots").code == 2


def test_explain(cli):
    guesses = cli("optimal", "explain", "--model", "original", "crane:..y.g", "--top", "3", "--json").json["guesses"]
    assert [guess["gap"] for guess in guesses] == pytest.approx(
        [guess["mean"] - guesses[0]["mean"] for guess in guesses]
    )
    for guess in guesses:
        assert sum(one["probability"] * one["mean"] for one in guess["buckets"]) == pytest.approx(guess["mean"])
        assert max(one["worst"] for one in guess["buckets"]) == guess["worst"]
    assert guesses[0]["word"].upper() in cli("optimal", "explain", "--model", "original", "crane:..y.g").out


def test_a_census_changes_no_result_and_its_certificate_verifies(monkeypatch):
    position, taken = Position(random_model(2, 300, 300, 5, "abcdefghijklmn", 1)), []
    monkeypatch.setattr(openings, "recall", lambda *_: None)
    monkeypatch.setattr(census, "LEAST_SETS", 1)
    monkeypatch.setattr(contest, "CENSUS_GUESSES", 1)
    monkeypatch.setattr(tasks, "take_census", lambda *given: taken.append(1) or census.take_census(*given))
    counted = build_policy(position, Goal(top=2), Resources(2))
    assert taken
    assert verify(certify(counted), 1, silent)["total"] == counted.total
    monkeypatch.setattr(contest, "CENSUS_GUESSES", 10**6)
    assert build_policy(position, Goal(top=2)).openers == counted.openers


def test_the_library_gives_typed_results_and_says_which_file_it_wants(tmp_path):
    position, tree, certificate = Position(random_model(3, 20, 20, 4)), tmp_path / "tree.json", tmp_path / "proof"
    policy = fivefold.prove(position, tree=tree, certificate=certificate)
    assert f"Proven best by mean, for {policy.support.words} words" in str(policy)
    assert fivefold.verify(certificate).total == policy.total == fivefold.explain(position).guesses[0].total
    assert "Verified" in str(fivefold.verify(certificate))
    for name in ("tree.txt", "tree.dot", "tree.tree", "tree.json"):
        fivefold.prove(position, tree=tmp_path / name)
        with pytest.raises(fivefold.InputError, match="If it is a tree"):
            fivefold.verify(tmp_path / name)
    with pytest.raises(fivefold.InputError, match="must be a file"):
        fivefold.verify(policy.tree)
    with pytest.raises(fivefold.InputError, match="is not a tree"):
        fivefold.verify_tree(certificate)


@pytest.mark.parametrize("given", [{"nodes": "many"}, {"seconds": [1]}, {"cancel": True}, {"nodes": float("nan")}])
def test_a_budget_of_the_wrong_type_is_refused(given):
    with pytest.raises(fivefold.InputError):
        fivefold.Budget(**given)
