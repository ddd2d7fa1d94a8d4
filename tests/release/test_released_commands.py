"""The released commands, flags and JSON."""

import datetime as dt
import re
from pathlib import Path

import pytest

ALIASES = """sync-data build-model build-optimal-policy verify-optimal-policy explain-state gui add-manual
reconcile-seeds merge-seeds solve-interactive backtest evaluate-live-config experiments predictive-ablations
three-guess-gap four-guess-openers build-predictive-opener build-predictive-replies evaluation-plan parameter-registry
study-run tune-prior fit-proxy-weights learned-proxy-experiment survival-experiment search-regret benchmark
benchmark-evidence benchmark-evidence-docs rolling-compare rolling-evidence-docs""".split()  # noqa: SIM905
SMALL = "--guesses guesses.txt --answers answers.txt"
LATE = "crane:..y.g --model original"
DAYS = "--from 2022-12-01 --to 2022-12-02 --workers 1"
# The lines of each list run in order, in one home.
SCRIPTS = {
    "wordle": [
        f"suggest {LATE} --hard --top 2",
        f"suggest {LATE} --strategy entropy --no-spoilers",
        f"suggest {LATE} --hint 3",
        f"suggest {LATE} --objective within:3",
        "suggest --mode predictive --live-fallback --guess crane --feedback 00102 --model nyt2022",
        f"solve mound {SMALL}",
        f"evaluate {SMALL} --workers 1",
        f"openers {SMALL}",
        f"openers {SMALL} --length 2",
        f"openers whiff {SMALL} --exact",
        f"review whiff bound mound {SMALL} --save",
        f"review whiff bound mound {SMALL} --no-spoilers",
        "review --stats",
        f"book build {SMALL} --workers 1",
        "book status",
    ],
    "proofs": [
        f"optimal build {SMALL} --tree tree.json --certificate proof.cert --workers 1",
        f"optimal explain {SMALL} --workers 1",
        f"optimal verify tree.json {SMALL}",
        "optimal verify proof.cert --workers 1",
    ],
    "other games": [
        "suggest crane:..y.g,.g... --game dordle",
        f"solve mound,found --game dordle {SMALL}",
        f"review whiff found bound mound --answer mound,found --game dordle {SMALL}",
        f"evaluate --game dordle --games 2 --workers 1 {SMALL}",
        f"suggest --game absurdle {SMALL}",
        "suggest ethos mummy windy --game squardle --hidden ethos,dumpy,windy,endow,hymen,slyly",
        "quordle daily --date 2023-01-05 --reveal",
        "quordle when crane --from 2022-02-01 --to 2024-02-01",
    ],
    "words": [
        "words list original-answers",
        "words add loris",
        "words ban tarse",
        "words multiply crane 2",
        "words compare guesses.txt answers.txt",
        "words merge guesses.txt answers.txt",
        "words weights --model cooldown --top 2",
        "words weights crane --model cooldown",
    ],
    "lab": [
        "history import history.csv",
        "history status",
        "lab plan",
        "lab parameters",
        f"lab backtest --model original --opener salet {DAYS}",
        f"lab compare --model original --opener salet --strategy entropy --baseline original.toml {DAYS}",
        f"lab matrix matrix.toml {DAYS}",
        f"lab gap --model original {DAYS}",
        f"lab regret --model original --opener salet --positions 2 {DAYS}",
        f"lab study kept --model cooldown --stage prior --sampler random --trials 1 {DAYS}",
    ],
}


def listed(heading, help_text):
    """The first column of a section of `--help`."""
    section = re.search(rf"^{heading}:\n((?: .*\n)+)", help_text, re.MULTILINE)
    return re.findall(r"^  (\S.*?)(?:  |$)", section[1], re.MULTILINE) if section else []


def test_commands_aliases_and_flags(cli, still_offers, released_names):
    waiting, seen = ["", *ALIASES], set()
    while waiting:
        seen.add(command := waiting.pop(0))
        shown = cli(*command.split(), "--help")
        assert shown.code == 0, command
        waiting += [f"{command} {name}".strip() for name in listed("Commands", shown.out)]
        # A flag that takes a value is written with `=`.
        flags = {
            flag + ("" if entry.split()[-1].startswith(("-", "[")) else "=")
            for entry in re.findall(r"^  (-.*?)(?:  |$)", shown.out, re.MULTILINE)
            for flag in re.findall(r"(?<!\S)--?[a-z][\w-]*", entry)
        }
        assert {"-h", "--help"} <= flags
        still_offers(f"command {command}", flags)
    assert released_names("command") <= seen


@pytest.mark.parametrize("script", SCRIPTS)
def test_json_fields(script, cli, still_offers, fields, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    words = cli("words", "list", "original-answers", "--json").json["words"]
    days = [f"{dt.date(2021, 6, 19) + dt.timedelta(day)},{words[day * 7 % len(words)]}" for day in range(1000)]
    files = {
        "guesses.txt": "bound\nfound\nhound\nmound\nwhiff\nwomby\nwound",
        "answers.txt": "bound 5\nfound 3\nhound 2\nwound 1\nmound 1",
        "history.csv": "\n".join(days),
        "original.toml": 'model = "original"',
        "matrix.toml": '[profiles.one]\nmodel = "original"\n[profiles.two]\nmodel = "nyt2022"\nplay = false',
    }
    for name, text in files.items():
        Path(name).write_text(f"{text}\n")
    for line in SCRIPTS[script]:
        still_offers(f"json {line}", fields(cli(*line.split(), "--json").json))


def test_every_released_line_is_still_run(released_names):
    assert released_names("json") <= {line for lines in SCRIPTS.values() for line in lines}
