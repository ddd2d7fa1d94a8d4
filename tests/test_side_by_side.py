"""`Runtime.each`, inline and on a real machine."""

import os
import threading
import time
from operator import call

import pytest

from fivefold.host import processes
from fivefold.host.machine import Machine
from fivefold.runtime import Budget, Runtime, Stop

runtimes = pytest.mark.parametrize("runtime", [Runtime(), Machine()], ids=["inline", "threads"])


@runtimes
def test_each_result_comes_with_its_index(runtime):
    assert dict(runtime.each(str, range(20), 3)) == {number: str(number) for number in range(20)}


@runtimes
def test_tasks_may_depend_on_earlier_results(runtime):
    waiting, seen = [1], []

    def tasks():
        while True:
            yield waiting.pop() if waiting else None

    for _, children in runtime.each(lambda node: [2 * node, 2 * node + 1] if node < 16 else [], tasks(), 3):
        waiting += children
        seen += children
    assert sorted(seen) == list(range(2, 32))


@runtimes
def test_a_cancelled_budget_raises_the_flag_that_work_reads(runtime):
    cancel = threading.Event()
    cancel.set()
    stop = Stop(Budget(cancel=cancel))
    assert dict(runtime.each(lambda _: int(stop.flag[0]), "ab", 2, stop=stop)) == {0: 1, 1: 1}


def test_an_error_stops_the_other_threads():
    stop = Stop(Budget())

    def work(divisor):
        while divisor and not stop.flag[0]:
            time.sleep(0.001)
        return 1 / divisor

    with pytest.raises(ZeroDivisionError):
        list(Machine().each(work, [1, 0], 2, stop=stop))
    assert stop.flag[0]


def test_only_work_that_repays_them_goes_to_processes(monkeypatch):
    assert set(dict(Machine().each(call, [os.getpid] * 4, 2, processes=True)).values()) == {os.getpid()}
    monkeypatch.setattr(processes, "WORTH_WORKERS_SECONDS", 0)
    places = dict(Machine().each(call, [os.getpid] * 4, 2, processes=True))
    assert [places[index] == os.getpid() for index in range(4)] == [True, False, False, False]
