"""The plan, studies and stored baselines survive whole, whatever befalls a write."""

import errno
import shutil
from pathlib import Path

import pytest
from faults import STEPS, child, sabotage
from files import stored

from fivefold.errors import StorageError
from fivefold.host.files import cache_folder, locked
from fivefold.lab.evidence import Evidence, code_on_disk
from fivefold.lab.plan import Plan, pinned_plan, record_opening
from fivefold.lab.runner import Runner, remembered
from fivefold.lab.study.design import Design, Study, Trial, load_study, study_path
from fivefold.models.history import History, Span
from fivefold.models.user_words import UserWords
from fivefold.rules.calendar import puzzle_day
from fivefold.settings import Settings

TESTS = Path(__file__).parent.parent
SPAN = Span(puzzle_day(470), puzzle_day(499))


def open_sealed(number):
    record_opening(Plan(SPAN.last), SPAN, {"number": number})


def add_trial(number):
    with locked(study_path("kept")):
        study = load_study("kept") or Study("kept", Design(Settings()), SPAN, {})
        study.trials.append(Trial(len(study.trials), {"number": number}))
        study.save()


def baseline(number, *, reuse=False):
    evidence = Evidence(SPAN, History(), UserWords(), {"code": code_on_disk()})
    (outcome,) = remembered(Runner(1), evidence, "", lambda _: [number] * 999, ["task"], ["key"], reuse=reuse)
    return outcome.value


def contents():
    """The numbers that the plan, the study and the baseline hold."""
    (last,) = set(baseline(-1, reuse=True))
    openings = [opening.frozen["number"] for opening in pinned_plan(History()).openings]
    return openings, [trial.parameters["number"] for trial in load_study("kept").trials], last


WRITERS = [open_sealed, add_trial, baseline]


def write_all(numbers):
    for number in numbers:
        for writer in WRITERS:
            writer(number)


@pytest.mark.parametrize("step", STEPS[:-1])
def test_a_full_disk_or_ctrl_c_at_any_step_keeps_the_old_content(step, monkeypatch, home):
    write_all([0])
    for fault in (OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()):

        def fail(fault=fault):
            raise fault

        for writer in WRITERS:
            with monkeypatch.context() as patch:
                sabotage(patch.setattr, step, fail)
                if writer is baseline and isinstance(fault, OSError):
                    assert baseline(1)[0] == 1  # A cache that cannot be written only costs time.
                    continue
                with pytest.raises(StorageError if isinstance(fault, OSError) else KeyboardInterrupt):
                    writer(1)
    assert (contents(), list(home.rglob("*.tmp"))) == (([0], [0], 0), [])


@pytest.mark.parametrize(("step", "expected"), [("write", ([0], [0], 0)), ("folder fsync", ([0, 1], [0, 1], 1))])
def test_a_killed_writer_leaves_one_whole_version_and_no_lock(step, expected):
    write_all([0])
    killed = [
        child(__file__, f"sabotage(setattr, {step!r}, lambda: os._exit(9)); {one.__name__}(1)") for one in WRITERS
    ]
    assert [process.wait() for process in killed] == [9, 9, 9]
    assert contents() == expected
    write_all([2])
    assert contents() == ([*expected[0], 2], [*expected[1], 2], 2)


def test_two_writers_lose_nothing():
    writers = [child(__file__, f"write_all(range({first}, 24, 2))") for first in (0, 1)]
    assert [writer.wait() for writer in writers] == [0, 0]
    openings, trials, last = contents()
    assert sorted(openings) == sorted(trials) == list(range(24))
    assert last in (22, 23)


def install(path, fixture):
    path.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(TESTS / "formats" / fixture, path)


def test_the_first_formats_open():
    install(stored("lab/plan.json"), "lab-plan-v1.json")
    install(study_path("kept"), "lab-study-v1.json")
    plan, study = pinned_plan(History()), load_study("kept")
    assert (str(plan.sealed), str(plan.spent_on)) == ("2024-03-02 to 2024-03-31", "2024-04-02")
    assert (study.design.sampler, study.design.base.model, study.limits.trials) == ("qmc", "cooldown", 2)
    assert [(trial.state, trial.score()) for trial in study.trials] == [("complete", 7.0), ("running", 0)]


@pytest.mark.parametrize("kind", ["plan", "study"])
@pytest.mark.parametrize(
    ("old", "new", "message"),
    [('"to"', '"t', "is damaged"), ("2024-03", "2024-13", "is damaged"), ('"version": 1', '"version": 2', "Upgrade")],
)
def test_a_damaged_or_newer_file_is_named_and_left_untouched(lab, kind, old, new, message):
    path = stored("lab/plan.json") if kind == "plan" else study_path("kept")
    install(path, f"lab-{kind}-v1.json")
    path.write_text(text := path.read_text().replace(old, new))
    refused = lab("plan", "--renew") if kind == "plan" else lab("study", "kept")
    assert (refused.code, message in refused.err, str(path) in refused.err, path.read_text()) == (2, True, True, text)


def test_a_damaged_baseline_is_played_again():
    baseline(5)
    (path,) = (cache_folder() / "lab").iterdir()
    path.write_text(path.read_text().replace("5, 5", "5, 6", 1))
    assert set(baseline(7, reuse=True)) == set(baseline(8, reuse=True)) == {7}


def test_a_killed_study_resumes_to_the_same_trials(lab):
    options = [
        "--model",
        "cooldown",
        "--parameter",
        "cooldown.floor",
        "--trials",
        "3",
        "--from",
        "2025-04-19",
        "--to",
        "2025-04-19",
        "--workers",
        "1",
    ]
    code = (
        "from fivefold.cli.app import run; save = Study.save; "
        "Study.save = lambda study: save(study) or (sum(len(one.folds) for one in study.trials) == 2 and os._exit(9)); "
        f"run(['lab', 'study', 'killed', *{options}])"
    )
    assert child(__file__, code).wait() == 9
    assert [len(trial.folds) for trial in load_study("killed").trials] == [1, 1, 0]
    resumed, whole = (
        lab("study", name, *options, "--max-latency", 1e-9, "--json").json for name in ("killed", "whole")
    )
    outcomes = [[(one["parameters"], one["state"], one["score"]) for one in run["trials"]] for run in (resumed, whole)]
    assert outcomes[0] == outcomes[1]
