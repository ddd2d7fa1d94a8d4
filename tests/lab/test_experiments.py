"""`parameters`, `compare`, `matrix`, `gap`, `regret` and `fit-estimate`."""

import random
from dataclasses import fields
from pathlib import Path

import numpy as np
import pytest
from lab.invented import QUICK, WORDS, days, store

from fivefold.errors import InputError
from fivefold.lab import backtest
from fivefold.lab import estimate as fitting
from fivefold.lab.backtest import Safety
from fivefold.lab.comparison import judge, read_matrix, shipped_matrices
from fivefold.lab.estimate import fit_ridge, ranking_accuracy
from fivefold.lab.evidence import Profile
from fivefold.models.user_words import FORMAT
from fivefold.settings import DailyFeatures, Settings, walk

FIRST = 1400


def test_parameters_are_the_schema(lab, write):
    listed = lab("parameters", "--config", write("c.toml", "book.shortlist = 3"), "--json").json["parameters"]
    assert [one["name"] for one in listed] == [name for name, *_ in walk(Settings())]
    shortlist = next(one for one in listed if one["name"] == "book.shortlist")
    assert [shortlist[name] for name in ("type", "low", "value", "stage", "tunable")] == ["int", 1, 3, "book", True]
    assert shortlist["default"] == Settings().book.shortlist
    shown = lab("parameters", "--stage", "search").out
    assert ("search.nodes" in shown, "book.shortlist" in shown) == (True, False)


BETTER, UNCLEAR, WORSE = ({"interval": interval} for interval in [(-0.2, -0.1), (-0.1, 0.1), (0.1, 0.2)])


@pytest.mark.parametrize(
    ("safety", "guesses", "log_loss", "promote", "reason"),
    [
        (Safety(2, 0, 1, 1), BETTER, BETTER, False, "loses more"),
        (Safety(1, 1, 1, 1), BETTER, BETTER, False, "rules out"),
        (Safety(1, 0, 1, 0.98), BETTER, BETTER, False, "covers less"),
        (Safety(0, 0, 1, 1), WORSE, WORSE, True, "loses fewer"),
        (Safety(1, 0, 1, 0.995), BETTER, WORSE, True, "fewer guesses"),
        (Safety(1, 0, 1, 1), WORSE, BETTER, False, "more guesses"),
        (Safety(1, 0, 1, 1), UNCLEAR, BETTER, True, "log loss is lower"),
        (Safety(1, 0, 1, 1), UNCLEAR, UNCLEAR, False, "neither"),
        (Safety(1, 0, 1, 1), {"interval": None}, None, False, "too few days"),
    ],
)
def test_losses_and_coverage_come_before_the_mean(safety, guesses, log_loss, promote, reason):
    verdict = judge(safety, Safety(1, 0, 1, 1), {"paired_guesses": guesses, "paired_log_loss": log_loss})
    assert (verdict.promote, reason in verdict.reason) == (promote, True)


def test_a_baseline_is_reused_only_under_the_same_identity(lab, cli, write, monkeypatch):
    baseline = write("baseline.toml", f'model = "nyt2022"\n{QUICK}')
    arguments = ["--model", "nyt2022", "--opener", "slate", "--baseline", baseline, *days(FIRST, 1)]

    early = {"aahed": "2022-01-01"}

    def reused(*more):
        return lab("compare", *arguments, *more, "--json").json["baseline"]["reused"]

    assert [reused(), reused(), reused("--fresh")] == [False, True, False]
    store(1610)
    assert reused()
    for change in (
        lambda: store(changes={3: "aahed"}),
        lambda: FORMAT.save("words.json", {"added": [], "banned": ["aahed"], "multipliers": {}, "changed_on": early}),
        lambda: write("baseline.toml", f'model = "nyt2022"\ncooldown.days = 9\n{QUICK}'),
        lambda: [monkeypatch.setattr(f"fivefold.lab.{m}.code_on_disk", lambda: "new") for m in ("evidence", "runner")],
    ):
        change()
        assert [reused(), reused()] == [False, True]
    assert "Do not promote" in lab("compare", *arguments).out
    assert "same as the baseline" in lab("compare").err


MATRIX = """
[common]
model = "nyt2022"
openers = ["slate"]
[profiles.exact]
[profiles.greedy]
strategy = "entropy"
mode = "hard"
[profiles.forecast]
model = "cooldown"
cooldown.tail_share = 0.2
play = false
"""


def test_a_matrix_pairs_each_profile_with_the_first_and_resumes(lab, write, monkeypatch):
    arguments, play, calls = [write("matrix.toml", MATRIX), *days(FIRST, 14)], backtest.play_days, []

    def interrupted(evidence, profile, run):
        calls.append(profile.name)
        if len(calls) == 3:
            raise KeyboardInterrupt
        return play(evidence, profile, run)

    monkeypatch.setattr(backtest, "play_days", interrupted)
    assert lab("matrix", *arguments).code == 130
    exact, greedy, forecast = lab("matrix", *arguments, "--json").json["profiles"]
    assert calls == ["exact", "greedy", "forecast", "forecast"]
    options = ["--model", "nyt2022", "--opener", "slate", "--strategy", "entropy", "--hard"]
    assert greedy["histogram"] == lab("backtest", *days(FIRST, 14), *options, "--json").json["histogram"]
    assert greedy["paired_guesses"]["difference"] == pytest.approx(greedy["mean"] - exact["mean"])
    assert forecast["paired_log_loss"]["difference"] == pytest.approx(forecast["log_loss"] - exact["log_loss"])
    assert (forecast["profile"]["settings"], forecast["paired_guesses"]) == ({"cooldown.tail_share": 0.2}, None)


def test_the_shipped_matrices_are_valid_and_ablate_every_feature():
    matrices = {name: read_matrix(Path(name), Profile()) for name in shipped_matrices()}
    assert {"daily", "cooldown", "survival", "frequency"} < {one.settings.model for one in matrices["baselines"]}
    changes = [one.to_dict()["settings"] for one in matrices["ablations"]]
    for feature in fields(DailyFeatures):
        assert changes[0] | {f"daily.features.{feature.name}": False} in changes


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", r"should hold \[profiles.NAME\]"),
        ("[profile.a]", "has 'profile'"),
        ("[profiles.a]\nsearch.nodez = 1", "Did you mean search.nodes"),
        ("[profiles.a]\nopener = []", "Did you mean openers"),
        ("[profiles.a]\nsearch.coverage = 2.0", "profile 'a': search.coverage is 2.0"),
        ("[profiles.a]\nstrategy = 'psychic'", "profile 'a': There is no strategy"),
        ("[profiles.a]\nplay = 'no'", "play must be a bool"),
        ("[profiles]\na = 3", "must be a table"),
    ],
)
def test_a_bad_matrix_is_named(write, text, message):
    with pytest.raises(InputError, match=message):
        read_matrix(write("matrix.toml", text), Profile())


def test_fuzzed_matrices_are_read_or_refused(write):
    generator, outcomes, whole = random.Random(3), set(), MATRIX
    for _ in range(40):
        at, piece = generator.randrange(len(whole)), generator.choice(["", "[", "\n", "=", "1", ".x", "{}", " "])
        try:
            outcomes.add(
                bool(
                    read_matrix(write("m.toml", whole[:at] + piece + whole[at + generator.choice([0, 2]) :]), Profile())
                )
            )
        except InputError:
            outcomes.add(False)
    assert outcomes == {True, False}


def test_gap_replays_the_long_days_for_three(lab, cli, write):
    options = ["--config", write("quick.toml", QUICK), "--model", "nyt2022"]
    result = lab("gap", *days(FIRST, 14), *options, "--json").json
    played = lab("backtest", *days(FIRST, 14), *options, "--json").json["games"]
    long = [game for game in result["games"] if game["length"] > 3]
    assert [game["date"] for game in long] == [game["date"] for game in played if len(game["guesses"]) > 3]
    assert sum(result["reach"].values()) == result["long"] == len(long) > 0
    gained = result["for_three"]["within_three"] - result["usual"]["within_three"]
    assert gained == result["rescued"] - result["spoiled"]
    assert all(game["chance"] <= game["best_chance"] for game in long)
    game = max(long, key=lambda game: game["best_chance"] - game["chance"])
    solved = cli("solve", game["answer"], game["guesses"][0], *options, "--objective", "within:3", "--json").json
    assert solved["guesses"] == game["guesses_for_three"]


def test_regret_is_on_positions_that_suggest_replays(lab, cli):
    result = lab("regret", *days(FIRST, 10), "--model", "nyt2022", "--opener", "trace", "--positions", 2, "--json").json
    overall = result["sizes"][-1]
    assert overall["solved"] == len(result["positions"]) == sum(size["solved"] for size in result["sizes"][:-1])
    assert overall["players"][f"{Settings().search.nodes:,} nodes"]["worst"] == 0
    position = max(result["positions"], key=lambda one: one["regrets"]["minimax"])
    replay = ["suggest", *position["rows"], "--date", position["date"], "--model", "nyt2022", "--json"]
    played = [row.partition(":")[0] for row in position["rows"]]
    forced = cli(*replay, "--opener", ",".join([*played, position["choices"]["minimax"]])).json["suggestions"][0]
    difference = forced["expected_guesses"] - cli(*replay).json["suggestions"][0]["expected_guesses"]
    assert position["regrets"]["minimax"] == pytest.approx(difference)
    assert difference > 0


def test_fit_estimate_splits_by_time_and_keeps_its_labels(lab, monkeypatch):
    arguments = [*days(FIRST, 14), "--model", "nyt2022", "--opener", "slate", "--positions", 7, "--json"]
    first = lab("fit-estimate", *arguments).json
    training, validation, test = first["splits"].values()
    assert training["to"] < validation["from"] <= validation["to"] < test["from"]
    assert first["orders"]["ridge"]["accuracy"] > 0.7
    assert not first["for_search"]["adopt"]
    monkeypatch.setattr(fitting, "label", lambda *_: pytest.fail("labelled twice"))
    assert lab("fit-estimate", *arguments).json == first | {"reused": 7}
    assert WORDS[FIRST] not in str(first)


def test_a_days_positions_stay_in_one_split():
    splits = fitting.split_by_day([{"date": day} for day in "aaabccddddeff"])
    assert ["".join(one["date"] for one in part) for part in splits.values()] == ["aaabcc", "dddd", "eff"]


def test_the_ridge_recovers_a_law_whatever_each_positions_level():
    generator = np.random.default_rng(0)
    samples = [generator.normal(size=(9, 2)) * [1, 50] for _ in range(8)]
    positions = [{"features": one, "costs": one @ [2, -0.1] + 100 * level} for level, one in enumerate(samples)]
    assert fit_ridge(positions, 1e-9) == pytest.approx([2, -0.1])
    assert ranking_accuracy([{"costs": [1, 2, 2, 3]}], [[0, 0, 5, 4]]) == 3.5 / 5


@pytest.mark.parametrize(("nodes", "measuring", "adopt"), [(50, 10, True), (50, 60, False), (100, 0, False)])
def test_an_estimate_is_adopted_only_if_it_pays_for_itself(nodes, measuring, adopt):
    costs = {"promise": (500, 0), "bound": (100, 0), "ridge": (nodes, measuring)}
    trial = {name: {"nodes": a, "measuring_nodes": b, "shortlist_regret": 0} for name, (a, b) in costs.items()}
    verdict = fitting.verdicts([trial] * 20)["for_search"]
    assert (verdict["rival"], verdict["adopt"]) == ("bound", adopt)
