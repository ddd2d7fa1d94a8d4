import json
import tomllib

import pytest
from files import file
from lab.invented import QUICK, days, store

from fivefold.host.files import locked
from fivefold.lab.backtest import Safety
from fivefold.lab.study import halving
from fivefold.lab.study.conduct import pareto_ranks
from fivefold.lab.study.design import SAMPLERS, Design, FoldScore, Trial, load_study, study_path
from fivefold.lab.study.sampling import Sampler
from fivefold.settings import Settings, load_settings

COOLDOWN = Settings(model="cooldown")
# The invented editor never repeats a word, so a lower floor is better.
BASE = f'model = "cooldown"\n{QUICK}[cooldown]\nfloor = 0.6\ndays = 5000\ntail_share = 0.0'


@pytest.fixture
def study(lab, write):
    """On two folds, of one day and of thirty."""
    base = write("base.toml", BASE)
    return lambda name, *more: lab("study", name, "--base-config", base, *days(1400, 31), *more)


@pytest.fixture
def played(monkeypatch):
    """Replaces the games by a known score, to test the bookkeeping quickly, and lists the folds that were asked for."""
    calls = []

    def score_fold(_, task):
        calls.append((task.profile.settings, task.days[0]))
        if len(calls) in stops:
            raise KeyboardInterrupt
        distance = task.profile.settings.cooldown.tail_share
        ruled_out = task.profile.settings.cooldown.floor > 0.8
        return FoldScore(distance * len(task.days), len(task.days), 0.0, Safety(0, ruled_out, 0, 0))

    stops = set()
    monkeypatch.setattr(halving, "score_fold", score_fold)
    monkeypatch.setattr("fivefold.lab.study.conduct.measure_alone", lambda *_: None)
    return calls, stops


@pytest.mark.slow
def test_a_study_writes_a_complete_config_that_passed_compare(study, lab):
    result = study("tail", "--parameter", "cooldown.floor", "--sweep", "--trials", 3, "--json").json
    assert [trial["parameters"]["cooldown.floor"] for trial in result["trials"]] == [0.6, 0.3, 0.8]
    assert [trial["state"] for trial in result["trials"]] == ["complete", "complete", "pruned"]
    best, written = result["trials"][result["best"]], study_path("tail").with_name("best.toml")
    assert (best["pareto_rank"], best["latency_ms"] > 0, best["memory_mb"] > 0) == (1, True, True)
    assert best["score"] == pytest.approx(result["comparison"]["candidate"]["log_loss"])
    assert (result["comparison"]["promote"], result["config"]) == (True, str(written))
    assert load_settings(file(written)).cooldown.floor == 0.3
    assert tomllib.loads(written.read_text()).keys() == tomllib.loads(Settings().to_toml()).keys()
    assert "Promote the candidate" in lab("report", written.with_name("result.json")).out
    assert lab("study", "tail", "--max-latency", 1e-6, "--json").json["best"] is None


@pytest.mark.slow
def test_no_config_is_written_unless_compare_supports_it(lab, write):
    base = write("base.toml", BASE)
    options = ["--parameter", "cooldown.floor", "--sweep", "--trials", 2, *days(1400, 2)]
    result = lab("study", "short", "--base-config", base, *options, "--json").json
    assert (result["best"], result["comparison"]["promote"], result["config"]) == (1, False, None)
    assert not study_path("short").with_name("best.toml").exists()


@pytest.mark.parametrize("sampler", SAMPLERS)
def test_stops_and_a_raised_total_change_no_trial_and_repeat_none(study, lab, played, sampler):
    calls, stops = played
    whole = study("whole", "--sampler", sampler, "--trials", 14, "--seed", 5, "--json").json["trials"]
    assert len({str(trial["parameters"]) for trial in whole}) == 14
    assert {"complete", "pruned"} <= {trial["state"] for trial in whole}
    needed = len(calls)
    calls.clear()
    stops.add(9)
    assert len(study("parts", "--sampler", sampler, "--trials", 3, "--seed", 5, "--json").json["trials"]) == 3
    assert lab("study", "parts", "--trials", 14).code == 130
    assert lab("study", "parts", "--json").json["trials"] == whole
    assert lab("study", "parts", "--trials", 2, "--json").json["trials"] == whole
    assert len(calls) == needed + 1 == len(set(calls)) + 1


def test_a_trial_that_breaks_a_constraint_cannot_win(study, played):
    result = study("floor", "--parameter", "cooldown.floor", "--sampler", "grid", "--trials", 30, "--json")
    broken = [trial["parameters"]["cooldown.floor"] > 0.8 for trial in result.json["trials"]]
    assert [trial["state"] == "infeasible" for trial in result.json["trials"]] == broken
    assert (len(broken), sum(broken), result.json["best"]) == (10, 2, 0)
    assert "no new config after 10 trials" in result.err


@pytest.mark.parametrize(("flag", "value", "reason"), [("seconds", 1e-6, "time"), ("megabytes", 1, "1 MB")])
def test_a_trial_over_its_budget_is_stopped(lab, flag, value, reason):
    options = ["--model", "cooldown", *days(1400, 2), "--trials", 2, f"--trial-{flag}", value]
    base, trial = lab("study", "tight", *options, "--json").json["trials"]
    assert (base["state"], trial["state"], reason in trial["reason"]) == ("complete", "over-budget", True)


def test_a_study_refuses_to_resume_on_anything_else(study, lab, played):
    study("fixed", "--trials", 2)
    before = study_path("fixed").read_bytes()
    for arguments, word in [("--seed 1", "seed"), ("--model survival", "base config"), ("--to 2025-04-30", "days")]:
        assert word in lab("study", "fixed", "--trials", 4, *arguments.split()).err
    with locked(study_path("fixed")):
        assert "Another fivefold" in lab("study", "fixed", "--trials", 4).err
    store(changes={7: "aahed"})
    refused = lab("study", "fixed", "--trials", 4)
    assert (refused.code, "history changed" in refused.err) == (2, True)
    assert study_path("fixed").read_bytes() == before
    store()
    altered = json.loads(before)
    altered["trials"][1]["parameters"]["cooldown.floor"] = 0.123
    study_path("fixed").write_text(json.dumps(altered))
    assert "no longer gives trial 1" in lab("study", "fixed").err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("../up", "cannot name a study"),
        ("a --model nyt2022", "no setting that tuning may touch"),
        ("a --parameter daily.flor", "Did you mean daily.floor"),
        ("a --parameter multipliers", "cannot tune"),
        ("a --stage search --score log-loss", "does not change the log loss"),
        ("a --trial-seconds nan", "above 0"),
    ],
)
def test_a_bad_design_makes_no_study(lab, arguments, message):
    refused = lab("study", *arguments.split())
    assert (refused.code, message in refused.err, load_study("a")) == (2, True, None)


@pytest.mark.parametrize("name", ["tpe", "cmaes"])
def test_the_adaptive_samplers_learn_from_reports(name):
    sampler = Sampler(Design(COOLDOWN, sampler=name, only=("cooldown.floor", "cooldown.tail_share")))
    distances = []
    for number in range(60):
        distances.append(sum(abs(value - 0.8) for value in sampler.propose().values()))
        sampler.report(number, distances[-1])
    assert sum(distances[-12:]) < 0.6 * sum(distances[1:13])


def test_a_sweep_moves_each_knob_alone_and_seeds_differ():
    design = Design(COOLDOWN, sweep=True)
    base, *swept = design.opening_trials()
    moved = [[name for name in base if values[name] != base[name]] for values in swept]
    assert moved == [[knob.name] for knob in design.knobs for _ in range(2)]
    samplers = [Sampler(Design(COOLDOWN, sampler="random", seed=seed)) for seed in (1, 2)]
    assert [len({str(sampler.propose()) for sampler in samplers}) for _ in range(2)] == [1, 2]


def test_rungs_are_spread_through_time_and_keep_the_better_half():
    assert halving.rungs_of(12) == [[3, 7, 11], [1, 3, 5, 7, 9, 11], list(range(12))]
    trials = [Trial(0, {}, folds={0: FoldScore(score, 1, 0, None)}, rungs=1) for score in (5, 6, 1, 5.5, 2)]
    survivors = [halving.survives(trial, trials[:number], 0, [0]) for number, trial in enumerate(trials)]
    assert survivors == [True, False, True, False, True]


def test_pareto_ranks():
    points = dict(enumerate([(3, 3, 3), (1, 5, 1), (2, 2, 2), (2, 2, 2), (3, 5, 3), (9, 9, 0)]))
    assert pareto_ranks(points) == {0: 2, 1: 1, 2: 1, 3: 1, 4: 3, 5: 1}
