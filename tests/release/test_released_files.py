"""What users stored with a release opens through a command. The page's policies are opened in the routes' test."""

import datetime as dt
import gzip
import re
from pathlib import Path

import pytest

FORMATS = Path(__file__).parents[1] / "formats"


@pytest.fixture
def store(home):
    """Puts a sample where the release kept it. Reading it must leave it as it was."""
    kept = {}

    def put(sample, name, pack=lambda data: data):
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        kept[home / name] = pack((FORMATS / sample).read_bytes())
        (home / name).write_bytes(kept[home / name])
        return home / name

    yield put
    assert {path: path.read_bytes() for path in kept} == kept


@pytest.fixture
def long_history(cli, tmp_path):
    words = cli("words", "list", "original-answers", "--json").json["words"]
    days = [f"{dt.date(2021, 6, 19) + dt.timedelta(day)},{words[day]}\n" for day in range(1030)]
    (tmp_path / "days.csv").write_text("".join(days))
    assert cli("history", "import", tmp_path / "days.csv").code == 0


def weight(cli, word):
    return cli("words", "weights", word, "--model", "cooldown", "--date", "2022-06-01", "--json").json


def test_every_released_format_has_a_sample():
    named = {
        name for path in FORMATS.glob("*.json*") for name in re.findall(r'"fivefold-([\w-]+)"', path.read_text("utf-8"))
    }
    stored = "history words games quordle-blacklist book policy certificate plan study result cache"
    assert set(stored.split()) <= named


def test_history(cli, store):
    store("history-v1.jsonl", "history.jsonl")
    status = cli("history", "status", "--json").json
    assert (status["days"], status["to"], status["undated_words"], status["synced"]) == (2, "2021-06-20", 1, True)
    assert weight(cli, "moist")["used_on"] == ["2021-06-20"]


def test_words(cli, store):
    def shares():
        loris, tarse, crane, moist = (weight(cli, word)["probability"] for word in ("loris", "tarse", "crane", "moist"))
        return loris / moist, tarse / moist, crane / moist

    loris, _, crane = shares()
    store("words-v1.json", "words.json")
    assert shares()[0] > loris
    assert shares()[1:] == (0, pytest.approx(2 * crane, rel=0.01))


def test_settings(cli, store):
    store("settings-v1.toml", "settings.toml")
    assert cli("suggest", "crane:..y.g", "--strategy", "entropy", "--json").json["model"]["name"] == "cooldown"
    values = {one["name"]: one["value"] for one in cli("lab", "parameters", "--json").json["parameters"]}
    expected = {"daily.half_life_days": 900, "cooldown.days": 300, "survival.band_days": 180, "search.loss_cost": 30}
    assert expected.items() <= values.items()


def test_saved_games(cli, store):
    store("games-v1.json", "games.json")
    (game,) = cli("games", "list", "--json").json["games"]
    assert {"date": "2024-11-04", "mode": "hard", "score": 3, "won": True}.items() <= game.items()
    assert (game["guesses"], game["answers"]) == (["crane", "moist", "ghost"], ["ghost"])


def test_the_quordle_blacklist(cli, store):
    day = ("quordle", "daily", "--date", "2022-04-29", "--reveal")
    assert "QUALM" in cli(*day).out
    store("quordle-blacklist-1.json", "quordle-blacklist.json")
    assert (cli(*day).code, "QUALM" in cli(*day).out) == (0, False)


def test_a_book(cli, store):
    store("book-1.json", "books/2021-06-25-beb8dad62122.json")
    assert [book["opener"] for book in cli("book", "status", "--json").json["books"]] == ["crane"]
    best = cli("suggest", "--model", "cooldown", "--date", "2021-06-25", "--top", 1, "--json").json["suggestions"][0]
    assert (best["word"], best["expected_guesses"]) == ("crane", 3.5)


def test_a_policy(cli, store, tmp_path):
    (tmp_path / "g.txt").write_text("bound\nfound\nhound\nmound\nwhiff\nwomby\nwound\n")
    (tmp_path / "a.txt").write_text("bound 5\nfound 3\nhound 2\nwound 1\nmound 1\n")
    lists = ("--guesses", tmp_path / "g.txt", "--answers", tmp_path / "a.txt", "--json")
    policy = store("policy-1.json", "tree.json")
    assert cli("optimal", "verify", policy, *lists).json["total"] == 25
    assert cli("suggest", "whiff:.....", "--policy", policy, *lists).json["suggestions"][0]["word"] == "bound"


def test_a_certificate(cli, store):
    store("certificate-1.json", "formal.cert", gzip.compress)
    assert cli("verify-optimal-policy", "--workers", 1, "--json").json["total"] == 25


@pytest.mark.usefixtures("long_history")
def test_the_labs_plan_and_study(cli, store):
    store("lab-plan-v1.json", "lab/plan.json")
    store("lab-study-v1.json", "lab/studies/kept/study.json")
    sealed = cli("lab", "plan", "--json").json["sealed"]
    assert (sealed["from"], sealed["to"]) == ("2024-03-02", "2024-03-31")
    # A study goes on only with the code that began it, so opening it shows in the reason for the refusal.
    refused = cli("lab", "study", "kept", "--workers", 1)
    assert (refused.code, "code" in refused.err, "damaged" in refused.err) == (2, True, False), refused.err


def test_a_result(cli, store):
    report = cli("lab", "report", store("lab-result-v1.json", "result.json"))
    assert (report.code, "nyt2022, slate" in report.out, "3.6" in report.out) == (0, True, True)


def test_an_old_cache_changes_nothing(cli, store):
    line = ("suggest", "crane:..y.g", "--model", "original", "--json")
    before = cli(*line).json["suggestions"]
    for kind in ("advice", "boards", "daily", "lab", "checkpoints", "top-up"):
        store("cache-v1.json", f"cache/{kind}/0123456789abcdef.json")
    assert cli(*line).json["suggestions"] == before
