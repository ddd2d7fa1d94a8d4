"""Proofs that are shared out, stopped and taken up again."""

import random
import shutil
import threading
from contextlib import suppress
from unittest import mock

import numpy as np
import pytest
from naive import enumerate_costs, random_model, rhyming_model, small_game

import fivefold
from fivefold import Position, Rules, load_model
from fivefold.errors import CancelledError, NoPolicyError, RefusedError
from fivefold.formats.trees import Tree
from fivefold.games.candidates import candidates_of
from fivefold.host.processes import executor_at
from fivefold.operations.proofs import kept_proofs, prove_and_keep
from fivefold.proofs import campaign, contest, openings, policy, tasks
from fivefold.proofs.growing import Branch
from fivefold.proofs.policy import Goal, build_policy
from fivefold.proofs.search import NEVER_STOP, ProofSearch, Resources
from fivefold.proofs.trees import check_tree
from fivefold.rules.clues import MODES
from fivefold.rules.objective import Costs, Objective
from fivefold.runtime import Runtime, install

AMPLE = 3600
AFTER_FUZZY = ("--model", "original", "fuzzy:....g")


def proof_of(model, mode, limit, *, open_):
    position = Position(model, Rules(mode=mode, max_guesses=limit))
    costs = Costs.without_loss(limit, sum(model.weights))
    return ProofSearch(position, candidates_of(position), costs, 1024, open_=open_)


def choices(position, goal, resources=None):
    """Worked out afresh."""
    with suppress(NoPolicyError), mock.patch.object(openings, "recall", return_value=None):
        return build_policy(position, goal, resources).openers


@pytest.fixture
def feeble(monkeypatch):
    """Makes small games as hard as large ones: sketches are poor, nodes run out and the shortlist overflows."""
    for name, value in {"ATTEMPT_NODES": 40, "FIRST_WIDTH": 1, "FIRST_NODES": 200, "FIRST_BATCH": 2}.items():
        monkeypatch.setattr(contest, name, value)
    monkeypatch.setattr(openings, "SHORTLIST", 2)
    monkeypatch.setattr(openings, "ENTRY_SECONDS", 1e-4)
    monkeypatch.setattr(openings, "OPENER_NODES", 200)


@pytest.fixture
def time_runs_out(monkeypatch):
    """In place of the clock: a search with a time limit stops once `when(work)` is true."""

    def arrange(when):
        monkeypatch.setattr(contest, "ATTEMPT_NODES", 0)

        def stopped_early(proof, openers, top, resources, seconds):
            kind = openings.Opening if openers else openings.AllOpenings
            take = kind.take
            with monkeypatch.context() as patch:
                patch.setattr(kind, "take", lambda work: None if seconds and when(work) else take(work))
                return campaign.conduct(proof, openers, top, resources, seconds)

        monkeypatch.setattr(policy, "conduct", stopped_early)

    return arrange


@pytest.mark.parametrize("mode", MODES)
def test_bounds_enclose_enumeration_whatever_the_order_of_tasks_and_restarts(mode, feeble):
    gaps = impossible = 0
    for seed in range(40):
        generator = random.Random(seed)
        model, limit = small_game(seed), generator.randint(3, 6)
        openers = tuple(generator.sample(model.guesses, generator.choice([0, 0, 1, 2])))
        proof = proof_of(model, mode, limit, open_=not openers)
        least = min(enumerate_costs(model, mode, proof.costs, openers).values())
        work, running, timed, top = None, [], bool(seed % 2), 3 if seed % 4 == 0 else 1
        while not (work and work.settled):
            if not work or generator.random() < 0.05:
                before = (work.save(), work.lower, work.upper) if work else None
                work = openings.Opening(proof, openers) if openers else openings.AllOpenings(proof, top, 2, timed=timed)
                running = []
                assert before in (None, (None, work.lower, work.upper))
            while len(running) < 3 and (taken := work.take()):
                running.append(taken)
            if running:
                task, record = running.pop(generator.randrange(len(running)))
                record(tasks.perform(proof, NEVER_STOP, task))
            else:
                assert work.settled
            lower = work.lower
            assert lower <= least
            if work.leaders:
                assert check_tree(Tree.of(work.leaders[0].lines), proof.position).total == work.upper >= least
                gaps += lower < least < work.upper
        if found := choices(proof.position, Goal(openers=openers, top=top)):
            assert work.lower == least
            assert [Tree.of(leader.lines).lines for leader in work.leaders] == [one.tree.lines for one in found]
        else:
            impossible += 1
            assert work.upper is None
            assert work.lower > limit * sum(model.weights)
    assert gaps
    assert impossible


def test_a_refutation_reaches_a_true_ceiling_and_finds_the_tree_below_a_false_one(feeble, monkeypatch):
    monkeypatch.setattr(contest, "CENSUS_GUESSES", 2)
    trees = 0
    for seed in range(20):
        model = small_game(seed)
        proof = proof_of(model, MODES[seed % 3], 5, open_=True)
        for word, cost in list(enumerate_costs(model, MODES[seed % 3], proof.costs).items())[::4]:
            guess, root = proof.space.column(word), Branch.root(proof.space)
            if cost < proof.costs.loss:
                true, false, starved = (
                    tasks.perform(proof, NEVER_STOP, openings.Refutation(root, {guess: ceiling}, nodes))
                    for ceiling, nodes in [(cost, 2**40), (cost + 1, 2**40), (cost + 1, 0)]
                )
                assert true.bounds == false.bounds == {guess: cost}
                assert (true.lines, true.unfinished) == (None, None)
                assert Tree.of(false.lines).lines == choices(proof.position, Goal(openers=(word,)))[0].tree.lines
                assert starved.lines or (starved.unfinished == guess and starved.bounds[guess] <= cost)
                trees += 1
    assert trees > 20


def test_a_proof_that_needs_refutations_finds_the_same_policies(feeble, monkeypatch):
    positions = [Position(random_model(seed, 40, 10, heaviest=1)) for seed in range(6)]
    expected = [choices(position, Goal(top=2)) for position in positions]
    refuted, do = [], openings.Refutation.do
    monkeypatch.setattr(contest, "CENSUS_GUESSES", 2)
    monkeypatch.setattr(contest, "RUNGS_A_GUESS", 100)
    monkeypatch.setattr(tasks, "take_census", lambda searcher, guesses, ceilings: 0 * ceilings)
    monkeypatch.setattr(openings.AllOpenings, "_hard", True)
    monkeypatch.setattr(openings.AllOpenings, "take", contest.Contest.take)  # With no shortlist.
    monkeypatch.setattr(openings.Refutation, "do", lambda *given: refuted.append(do(*given)))
    assert [choices(position, Goal(top=2), Resources(1)) for position in positions] == expected
    assert refuted


def test_traps_rule_out_only_guesses_that_lose():
    ruled_out = spared = 0
    for seed in range(12):
        model = rhyming_model(seed, families=2, size=7 + seed % 3, probes=12)
        proof = proof_of(model, "normal", 4, open_=False)
        costs = enumerate_costs(model, "normal", proof.costs)
        lost = np.flatnonzero(tasks.lost_in_traps(proof, NEVER_STOP, Branch.root(proof.space)))
        assert all(costs[proof.space.word(guess)] >= proof.costs.loss for guess in lost)
        ruled_out += len(lost)
        spared += np.count_nonzero(np.array(list(costs.values())) < proof.costs.loss)
    assert ruled_out
    assert spared


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("objective", ["mean", "worst-then-mean", "within:2", "within:3"])
def test_a_shared_proof_gives_the_same_tree_as_one_done_at_one_go(mode, objective, feeble, monkeypatch):
    for seed in range(10):
        generator = random.Random(seed)
        model = small_game(seed)
        position = Position(model, Rules(mode=mode, max_guesses=generator.randint(2, 6)))
        goal = Goal(Objective.parse(objective), tuple(generator.sample(model.guesses, generator.randint(1, 3))))
        with monkeypatch.context() as patch:
            patch.setattr(contest, "ATTEMPT_NODES", 2**40)
            expected = choices(position, goal)
        assert choices(position, goal, Resources(1 + seed % 3)) == expected


@pytest.mark.parametrize("openers", [(), ("fuzzy", "crate")])
def test_with_time_enough_the_result_is_the_proven_one_in_threads_and_inline(openers, monkeypatch):
    monkeypatch.setattr(openings, "recall", lambda *_: None)
    position = Position(load_model("original"), Rules(mode="hard" if not openers else "normal"), ["fuzzy:....g"])
    expected = build_policy(position, Goal(openers=openers)).to_dict(), choices(position, Goal(openers=openers))
    machine = install(Runtime())
    try:
        inline = build_policy(position, Goal(openers=openers, seconds=AMPLE))
    finally:
        install(machine)
    threaded = build_policy(position, Goal(openers=openers, seconds=AMPLE), Resources(3))
    assert (inline.to_dict(), inline.openers) == (threaded.to_dict(), threaded.openers) == expected


def test_an_unfinished_proof_gives_a_tree_and_a_bound_but_no_certificate(cli, tmp_path, time_runs_out):
    time_runs_out(lambda work: work.upper)
    tree, certificate = tmp_path / "tree.json", tmp_path / "proof.cert"
    command = ("optimal", "build", "--model", "original", "--opener", "salet", "--workers", 1)
    early = cli(*command, "--seconds", AMPLE, "--tree", tree, "--json").json
    assert early["lower_bound"] < 7920 <= early["total"] == early["lower_bound"] + early["gap"]
    assert [early["proven"], early["openers"][0]["proven"]] == [False, False]
    assert cli("optimal", "verify", tree, "--json").json["total"] == early["total"]
    shown = cli(*command, "--seconds", AMPLE, "--certificate", certificate)
    assert (shown.code, "no certificate" in shown.err, certificate.exists()) == (2, True, False)
    assert "Not proven best" in shown.out
    assert f"Lower bound {early['lower_bound']:,}" in shown.out
    with pytest.raises(RefusedError, match="no certificate"):
        fivefold.prove(Position(load_model("original")), openers="salet", seconds=AMPLE, certificate=certificate)
    whole = cli(*command, "--json").json
    assert (whole["total"], whole["lower_bound"], whole["gap"], whole["proven"]) == (7920, 7920, 0, True)


def test_an_unfinished_proof_is_kept_beside_a_whole_one_until_it_is_finished(time_runs_out, home):
    def kept(seconds):
        shutil.rmtree(home / "cache", ignore_errors=True)
        prove_and_keep(model="original", rows=("fuzzy:....g",), seconds=seconds, workers=1)
        return sorted(one.proven for one in kept_proofs().policies.values())

    time_runs_out(lambda work: work.upper)
    assert [kept(AMPLE), kept(None), kept(AMPLE), kept(None)] == [[False], [True], [False, True], [True]]


def test_what_cannot_be_timed_is_refused_and_no_tree_is_no_verdict(cli, time_runs_out):
    for options in (("--top", 2), ("--objective", "within:3"), ("--objective", "worst-then-mean")):
        refused = cli("optimal", "build", *AFTER_FUZZY, "--seconds", 1, *options)
        assert (refused.code, "time limit" in refused.err) == (2, True)
    assert "above 0" in cli("optimal", "build", *AFTER_FUZZY, "--seconds", 0).err
    hopeless = cli("optimal", "build", *AFTER_FUZZY, "--seconds", AMPLE, "--max-guesses", 3)
    assert (hopeless.code, "That is proven" in hopeless.err) == (1, True)
    time_runs_out(lambda work: True)
    treeless = cli("optimal", "build", *AFTER_FUZZY, "--seconds", AMPLE)
    assert (treeless.code, "before any tree" in treeless.err) == (2, True)


def test_a_cancelled_proof_resumes_and_a_damaged_checkpoint_only_costs_time(home, monkeypatch):
    position = Position(load_model("original"), rows=["fuzzy:....g"])
    goal, cancel, done = Goal(openers=("fuzzy", "crate"), seconds=AMPLE), threading.Event(), []

    def counted(*given):
        done.append(given)
        if len(done) == 20:
            cancel.set()
        return tasks.perform(*given)

    def finished():
        before = len(done)
        return build_policy(position, goal, Resources(1)).openers, len(done) - before

    monkeypatch.setattr(campaign, "perform", counted)
    monkeypatch.setattr(contest, "ATTEMPT_NODES", 0)
    with pytest.raises(CancelledError):
        build_policy(position, goal, Resources(1, cancel=cancel))
    (resumed, rest), (again, none) = finished(), finished()
    for checkpoint in (home / "cache" / "checkpoints").iterdir():
        checkpoint.write_text(checkpoint.read_text().replace("y", "x", 1))
    afresh, everything = finished()
    assert resumed == again == afresh
    assert 0 == none < rest < everything


def test_a_proof_over_every_opener_starts_from_the_openers_that_were_tried(time_runs_out):
    position = Position(load_model("original"), rows=["fuzzy:....g"])
    tried = build_policy(position, Goal(openers=("fuzzy", "mamma"), seconds=AMPLE))
    time_runs_out(lambda work: work.upper)
    assert build_policy(position, Goal(seconds=AMPLE), Resources(1)).tree.lines == tried.tree.lines
    assert build_policy(position).total < tried.total


@pytest.mark.slow
def test_one_openers_proof_survives_the_death_of_a_dask_worker(dask, monkeypatch):
    address, processes = dask
    position, goal = Position(load_model("original"), Rules(mode="hard")), Goal(openers=("salet",))
    here, record, results = choices(position, goal), contest.Contest._record, []

    def kill_midway(*given):
        results.append(record(*given))
        if len(results) == 50:
            processes["first"].kill()

    monkeypatch.setattr(contest, "ATTEMPT_NODES", 0)
    monkeypatch.setattr(openings, "recall", lambda *_: None)
    monkeypatch.setattr(contest.Contest, "_record", kill_midway)
    monkeypatch.setattr(tasks.Trial, "do", None)  # Only in this process, so the workers must do them all.
    with executor_at(address) as executor:
        there = build_policy(position, goal, Resources(executor=executor))
    assert processes["first"].wait(10) != 0
    assert len(results) > 100
    assert there.openers == here
    assert there.total == 8122
