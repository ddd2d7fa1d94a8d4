import base64
import datetime as dt
import math
import shutil
from collections import defaultdict
from pathlib import Path

import pytest

from fivefold.cli.wording import worded
from fivefold.models.lexicon import word_list
from fivefold.models.priors import offensive_words
from fivefold.notes import Note
from fivefold.rules.feedback import score

ROOT = Path(__file__).parents[2]
SHARE = "Wordle 1,234 3/6\n\n⬛⬛⬛⬛⬛\n⬛🟨⬛🟩🟩\n🟩🟩🟩🟩🟩"


@pytest.mark.parametrize(
    ("query", "arguments"),
    [
        ({"rows": ["crane:..y.g"], "model": "daily"}, ["--model", "daily"]),
        ({"rows": ["salet:....y"], "mode": "hard"}, ["--hard"]),
        ({"rows": ["salet:....y"], "strategy": "minimax"}, ["--strategy", "minimax"]),
        ({"rows": ["crane", "moist"], "game": "dordle", "answers": ["ghost", "lemon"]}, ["--hidden", "ghost,lemon"]),
    ],
)
def test_advice_is_the_command_lines(api, cli, config, query, arguments):
    given = api.post("advice", json=query).json()
    game = query.get("game", "wordle")
    printed = cli("suggest", *query["rows"], *arguments, "--game", game, "--config", config, "--json").json
    assert given | {"notes": [worded(Note.worded(**note)) for note in given["note_data"]]} == printed


def test_candidates_can_be_cut_short_and_fetched_whole(api):
    query = {"rows": ["crane:....."]}
    (cut,) = api.post("advice", json=query | {"strategy": "entropy", "candidates": 3}).json()["boards"]
    whole = api.post("candidates", json=query).json()
    assert cut["remaining"] == whole["remaining"] == len(whole["candidates"]) == 263
    assert cut["candidates"] == whole["candidates"][:3]


def test_buckets_match_plain_scoring(api):
    expected = defaultdict(set)
    for word in word_list("original-answers"):
        if score("crane", word) == "..y..":
            expected[score("llama", word)].add(word)
    for query in ({"rows": ["crane:..y.."]}, {"game": "dordle", "rows": ["crane:.....,..y.."], "board": 1}):
        buckets = api.post("buckets", json=query | {"guess": "llama"}).json()["buckets"]
        assert {one["feedback"]: {word["word"] for word in one["words"]} for one in buckets} == expected
        sizes = sorted(map(len, expected.values()), reverse=True)
        assert [one["probability"] for one in buckets] == pytest.approx([size / sum(sizes) for size in sizes])


def test_offensive_words_are_flagged(api):
    candidates = api.post("candidates", json={"model": "frequency"}).json()["candidates"]
    flagged = {one["word"] for one in candidates if one["offensive"]}
    assert flagged == offensive_words() & set(word_list("nyt-guesses")) != set()


def test_a_review_is_the_command_lines_and_can_be_saved(api, cli, config):
    query = {"text": SHARE, "rows": ["crane", "moist", "ghost"]}
    assert api.post("shares", json={"text": SHARE}).json()["shares"][0]["guess_count"] == 3
    given = api.post("review", json=query).json()
    assert given["rows"] == cli("review", *query["rows"], "--config", config, "--json").json["rows"]
    assert given["date"] == "2024-11-04"
    assert api.post("trend").json()["games"] == []
    assert "ghost" not in api.post("review", json=query | {"no_spoilers": True, "save": True}).text.lower()
    assert api.post("trend").json() == cli("review", "--stats", "--json").json
    assert api.post("trend").json()["distribution"]["3"] == 1


def test_an_import_reaches_the_model_but_never_with_todays_answer(api):
    today = dt.date.today()
    lines = f"{today - dt.timedelta(2)},crane\n{today - dt.timedelta(1)},moist\n{today},ghost\n"
    query = {"model": "cooldown"}
    assert api.post("position", json=query).json()["model"]["history_to"] is None
    file = {"name": "past.csv", "base64": base64.b64encode(lines.encode()).decode()}
    assert api.post("import", json={"file": file}).json()["added"] == 2
    assert api.post("position", json=query).json()["model"]["history_to"] == str(today - dt.timedelta(1))
    later = query | {"date": str(today + dt.timedelta(5))}
    assert api.post("weight", json=later | {"word": "ghost"}).json()["used_on"] == []
    weight = api.post("weight", json=later | {"word": "crane"}).json()
    assert weight["used_on"] == [str(today - dt.timedelta(2))]
    assert math.prod(reason["factor"] for reason in weight["reasons"]) == pytest.approx(weight["probability"])


def test_a_built_policy_is_kept_and_verifies(api, cli, home):
    result = api.post("prove", json={"openers": ["salet"]}).json()
    assert (result["total"], result["proven"]) == (7920, True)
    policy = api.post("proof", json={"id": result["id"]}).json()
    assert (policy["tree"]["words"], len(policy["lines"].splitlines())) == (2315, 2315)
    assert cli("optimal", "verify", home / "policies" / f"{result['id']}.json", "--model", "original").code == 0
    assert "QQQQQ" in api.post("prove", json={"openers": ["qqqqq"]}).json()["error"]


def test_a_first_version_policy_opens_and_a_damaged_one_is_named(api, home):
    (home / "policies").mkdir()
    shutil.copy(ROOT / "tests" / "formats" / "web-policy-v1.json", home / "policies" / "old.json")
    (home / "policies" / "torn.json").write_text('{"format": "fivefold-policy", "version": 1, "about": {}}')
    listed = api.post("proofs").json()
    assert list(listed["policies"]) == ["old"]
    assert "torn.json is damaged" in listed["notes"][0]
    assert api.post("proof", json={"id": "old"}).json()["lines"] == "crane\ncrane,ghost\ncrane,ghost,moist\n"
