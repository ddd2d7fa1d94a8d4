"""Against a real Dask scheduler and two workers on loopback, each with a home of its own."""

import socket
import time
from functools import partial

import pytest
from lab.invented import QUICK, days

from fivefold.errors import FivefoldError, InputError, RefusedError
from fivefold.host import processes as cluster
from fivefold.host import processes as executors
from fivefold.host.machine import Machine
from fivefold.host.processes import executor_at, local_workers
from fivefold.lab.backtest import run_backtests
from fivefold.lab.evidence import Profile, admit
from fivefold.lab.runner import Runner
from fivefold.rules.calendar import parse_day, puzzle_day

TIMINGS = ("latency_ms", "cpu_ms", "second_guess_ms", "memory_mb", "pareto_rank", "reused", "name")


def untimed(value):
    if isinstance(value, dict):
        return {name: untimed(inner) for name, inner in value.items() if name not in TIMINGS}
    return list(map(untimed, value)) if isinstance(value, list) else value


@pytest.mark.slow
def test_results_equal_the_local_ones(dask, lab, cli, write, monkeypatch):
    config = write("quick.toml", f'model = "cooldown"\n{QUICK}')
    commands = [
        ["lab", "backtest", "--config", config, *days(1398, 4)],
        ["lab", "matrix", "survival", "--fresh", *days(1398, 4)],
        ["lab", "study", "NAME", "--base-config", config, "--trials", 3, *days(1400, 1)],
        ["evaluate", "--model", "nyt2022", "--opener", "slate", "--games", 12],
        ["evaluate", "--model", "nyt2022", "--opener", "slate", "--games", 12, "--strategy", "entropy"],
    ]
    submit, submitted = executors.through, []
    monkeypatch.setattr(executors, "through", lambda *given: submitted.append(given) or submit(*given))
    for command in commands:
        here = cli(*["here" if part == "NAME" else part for part in command], "--workers", 1, "--json").json
        submitted.clear()
        assert untimed(cli(*command, "--scheduler", dask[0], "--json").json) == untimed(here)
        assert submitted


@pytest.mark.slow
def test_a_workers_error_reaches_the_user_and_other_code_is_refused(dask, monkeypatch):
    with executor_at(dask[0]) as executor:
        with pytest.raises(InputError, match="not a date"):
            list(Machine().each(parse_day, ["never"], executor=executor))
        monkeypatch.setattr(executors, "code_identity", lambda: "another release")
        with pytest.raises(RefusedError, match="different fivefold"):
            list(Machine().each(abs, [1], executor=executor))


@pytest.mark.slow
def test_killing_a_worker_midway_loses_nothing(dask, lab):
    address, processes = dask
    evidence = admit(puzzle_day(1400), puzzle_day(1511))
    profiles = [Profile(openers=("slate",)).changed({"model": "nyt2022"})]

    def progress(_, done, total):
        if done == 1 < total:
            processes["first"].kill()

    with executor_at(address) as executor:
        (there,) = run_backtests(evidence, profiles, Runner(executor=executor, progress=progress))
    (here,) = run_backtests(evidence, profiles, Runner(1))
    assert processes["first"].wait(10) != 0
    assert there.games() == here.games()
    assert len(there.days) == 112


@pytest.mark.slow
def test_a_scheduler_that_stops_is_an_error_and_not_a_hang(dask):
    def run():
        with executor_at(dask[0]) as executor:
            for _ in Machine().each(time.sleep, [0.2] * 20, executor=executor):
                dask[1]["scheduler"].kill()

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(cluster, "CONNECT_SECONDS", 2)
        with pytest.raises(FivefoldError, match="stopped before"):
            run()


def test_an_unreachable_scheduler_is_named(lab, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        refused = lab("backtest", "--scheduler", f"tcp://127.0.0.1:{deaf.getsockname()[1]}")
    assert (refused.code, "Cannot reach a Dask scheduler" in refused.err) == (2, True)


def test_local_processes_give_each_task_its_own_result():
    with local_workers(2) as pool:
        assert dict(Machine().each(partial(pow, 2), range(9), executor=pool)) == {power: 2**power for power in range(9)}
