import json

import pytest
from files import file, stored
from lab.invented import DAYS, SEALED, days, store

from fivefold.lab.evidence import admit
from fivefold.lab.plan import Plan, pinned_plan
from fivefold.models.history import History
from fivefold.models.importing import read_history
from fivefold.rules.calendar import puzzle_day

QUICK = ("--model", "nyt2022", "--opener", "slate")


def test_twelve_folds_run_up_to_the_sealed_days(lab):
    plan = lab("plan", "--json").json
    spans = [{"from": str(puzzle_day(day)), "to": str(puzzle_day(day + 29))} for day in range(DAYS - 390, DAYS, 30)]
    assert [*plan["folds"], plan["sealed"]] == spans
    assert "have not been opened" in lab("plan").out


def test_the_plan_of_the_real_history(shared_data):
    plan = pinned_plan(History.of({read_history(file(shared_data / "history.csv")).last_day: "crane"}))
    assert (str(plan.development), str(plan.sealed)) == ("2025-06-23 to 2026-06-17", "2026-06-18 to 2026-07-17")


def test_a_short_history_has_only_the_folds_that_fit():
    assert [fold.first for fold in Plan(puzzle_day(99)).folds] == [puzzle_day(10), puzzle_day(40)]


def test_no_history_pins_nothing(cli):
    refused = cli("lab", "plan")
    assert (refused.code, stored("lab/plan.json").exists()) == (2, False)
    assert "history sync" in refused.err


def test_the_first_command_pins_and_only_renew_moves(lab):
    lab("backtest", *days(SEALED - 1, 1), *QUICK)
    store(DAYS + 10)
    assert lab("plan", "--json").json["sealed"]["from"] == str(puzzle_day(SEALED))
    assert lab("backtest", *days(DAYS + 5, 1), *QUICK).code == 2
    assert lab("plan", "--renew", "--json").json["sealed"]["from"] == str(puzzle_day(SEALED + 10))
    store(DAYS - 50)
    assert lab("plan", "--renew", "--json").json["sealed"]["from"] == str(puzzle_day(SEALED + 10))


@pytest.mark.parametrize(
    "command",
    ["backtest", "compare --model cooldown", "matrix survival", "gap", "regret", "fit-estimate", "study first"],
)
def test_every_command_refuses_one_sealed_day(lab, command):
    refused = lab(*command.split(), *days(SEALED - 3, 4))
    assert (refused.code, refused.out) == (2, "")
    assert "--open-sealed" in refused.err
    assert not lab("plan", "--json").json["spent"]


def test_workers_are_never_sent_a_sealed_answer(lab):
    assert admit().history.last_day == puzzle_day(SEALED - 1)


def test_opening_records_the_settings_and_spends_the_days(lab, write):
    config = write("config.toml", "search.loss_cost = 33")
    opened = lab("backtest", *days(SEALED - 1, 3), *QUICK, "--config", config, "--open-sealed", "--json")
    plan = lab("plan", "--json").json
    (opening,) = plan["openings"]
    assert (opened.json["sealed"], plan["spent"], opening["from"]) == (True, True, str(puzzle_day(SEALED)))
    assert opening["frozen"]["profiles"][0]["settings"]["search"]["loss_cost"] == 33
    assert opening["frozen"]["identity"] == opened.json["identity"]
    assert lab("backtest", *days(SEALED, 1), *QUICK).code == 2
    assert "no longer a fresh test" in lab("backtest", *days(SEALED, 1), *QUICK, "--open-sealed").err
    assert len(json.loads(stored("lab/plan.json").read_text())["openings"]) == 2


def test_renewing_does_not_make_seen_days_fresh(lab):
    lab("backtest", *days(DAYS - 1, 1), *QUICK, "--open-sealed")
    store(DAYS + 29)
    assert lab("plan", "--renew", "--json").json["spent"]
    store(DAYS + 30)
    assert not lab("plan", "--renew", "--json").json["spent"]


@pytest.mark.parametrize(
    "arguments",
    [
        (*days(SEALED, 2), "--opener", "zzzzz"),
        (*days(SEALED, 2), "--strategy", "psychic"),
        (*days(SEALED, 2), "--against", "absent.csv"),
        (*days(SEALED, 2), "--output", "."),
        (*days(SEALED, 40), *QUICK),
        (*days(SEALED - 2, 2), *QUICK),
    ],
)
def test_a_run_that_sees_no_sealed_day_spends_none(lab, arguments):
    lab("backtest", *arguments, "--open-sealed")
    assert not lab("plan", "--json").json["spent"]
