import copy
import json
import random
import shutil
from pathlib import Path

import pytest
from lab.invented import days

from fivefold.errors import StorageError
from fivefold.lab.reporting.tables import read_result
from fivefold.lab.runner import without_details

ROOT = Path(__file__).parents[2]
FIXTURE = ROOT / "tests" / "formats" / "lab-result-v1.json"
PAGE = "Before.\n\n<!-- report: result.json -->\n<!-- end of report -->\n\n```\n<!-- report: example.json -->\n```\n"


@pytest.fixture
def page(tmp_path, write, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(FIXTURE, "result.json")
    return write("README.md", PAGE)


def check(cli):
    return cli("lab", "report", "--check")


def test_check_fails_until_the_docs_match_and_when_either_side_changes(cli, page):
    assert (check(cli).code, cli("lab", "report", "--update").code, check(cli).code) == (1, 0, 0)
    good, result = page.read_text(), json.loads(FIXTURE.read_text())
    assert good.startswith("Before.\n")
    assert good.endswith(PAGE[PAGE.index("<!-- end") :])
    page.write_text(good.replace(f"{result['mean']:.3f}", "2.999"))
    assert (check(cli).code, "README.md, line 10" in check(cli).err) == (1, True)
    page.write_text(good)
    for change, code in [({"identity": {"code": "newer"}}, 0), ({"log_loss": 1.0}, 1), ({"games": []}, 1)]:
        Path("result.json").write_text(json.dumps(result | change))
        assert check(cli).code == code


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("No figures.", "nothing was checked"),
        ("<!-- report: result.json -->\nThe rest of the page.", "no closing line"),
        (PAGE.replace("result.json", "absent.json"), "no result file"),
    ],
)
def test_a_page_that_cannot_be_checked_fails_and_is_kept(cli, page, text, message):
    page.write_text(text)
    failed = cli("lab", "report", "--update")
    assert (failed.code, message in failed.err, page.read_text()) == (1, True, text)


def test_names_stay_text_and_plots_are_drawn(lab, write, tmp_path):
    matrix = write("m.toml", '[profiles."<b>|$x^$\\u001b"]\nmodel = "nyt2022"\nopeners = ["slate"]')
    assert "\x1b" not in lab("matrix", matrix, *days(1400, 2), "--summary", tmp_path / "matrix.json").out
    lab("study", "s", "--model", "cooldown", *days(1400, 1), "--trials", 1, "--output", tmp_path / "study.json")
    report = lab("report", FIXTURE, tmp_path / "matrix.json", tmp_path / "study.json", "--plots", tmp_path / "plots")
    assert r"| \<b>\|$x^$\\x1b |" in report.out
    for name in ("distribution", "calibration", "editors-mix", "study-1"):
        assert (tmp_path / "plots" / f"{name}.png").read_bytes().startswith(b"\x89PNG")
        assert f"![{name}](" in report.out


def test_the_kept_results_hold_no_details():
    results = [read_result(path) for path in [FIXTURE, *(ROOT / "results").glob("*.json")]]
    assert [without_details(result) for result in results] == results


def test_fuzzed_results_are_read_or_named(write):
    generator, outcomes = random.Random(4), set()
    results = [
        json.loads(path.read_text())
        for path in [
            FIXTURE,
            *sorted(FIXTURE.with_name("lab-results").glob("*.json")),
            *sorted((ROOT / "results").glob("*.json")),
        ]
    ]
    for _ in range(200):
        inner = result = copy.deepcopy(generator.choice(results))
        while True:
            key = generator.choice(list(inner) if isinstance(inner, dict) else range(len(inner)))
            if not (isinstance(inner[key], dict | list) and inner[key]) or generator.random() < 0.3:
                break
            inner = inner[key]
        inner[key] = generator.choice([None, "text", [], {}, 0, 10**400])
        try:
            outcomes.add(bool(read_result(write("result.json", json.dumps(result)))))
        except StorageError:
            outcomes.add(False)
    assert outcomes == {True, False}
