import csv
import hashlib

import pytest

from fivefold.models.priors import offensive_words

PUBLISHED = {
    "nyt-guesses": "ba86911aea83d038d53c0999fe6cbe310c8f59d2b79626c73bd0cd0773adc320",
    "wordlebot-answers": "3e443482b78dee0f6f8de4f74dbb67537db781524279b1d40ca3353c592b03ce",
    "original-answers": "f40e47975cf360ff9febe7d49c8e285054d8fa3fb9644cea575922060951d6ee",
    "original-guesses": "feacc549249b5dcb43e2799fbbcda14ebc33d55904fb15d043779104e60c1579",
    "nyt2022-answers": "c495f6cbc36475358a89e30ac16bd5c0c05073c8c7647bb6c35dd01f7bae6e32",
}


@pytest.mark.parametrize("name", PUBLISHED)
def test_the_lists_are_the_published_ones(cli, name):
    text = cli("words", "list", name).out
    assert hashlib.sha256(text.encode()).hexdigest() == PUBLISHED[name]
    assert cli("words", "list", name, "--json").json["words"] == text.split()


def test_adding_banning_and_multiplying_can_each_be_undone(cli):
    def chance(word):
        return cli("words", "weights", word, "--model", "original", "--json").json["probability"]

    assert cli("words", "weights", "zzzzz").code == 2
    cli("words", "add", "ZZZZZ,loris")
    cli("words", "multiply", "crane", "3")
    own = cli("words", "ban", "slate", "--json").json
    assert own == {"added": ["loris", "zzzzz"], "banned": ["slate"], "multipliers": {"crane": 3}}
    assert list(map(chance, ["zzzzz", "crane", "slate"])) == [1 / 2318, 3 / 2318, 0]
    assert cli("words", "list", "banned").out == "slate\n"
    assert "Your own words apply" in cli("words", "weights", "--model", "original").err
    cli("words", "add", "--undo", "zzzzz", "loris")
    cli("words", "ban", "--undo", "slate")
    cli("words", "multiply", "crane", "1")
    assert chance("slate") == chance("crane") == 1 / 2315


def test_your_words_inform_no_earlier_day(cli):
    def chances(day):
        return [cli("words", "weights", word, "--date", day, "--json").json["probability"] for word in words]

    words = ["loris", "crane"]
    yesterday, today = chances("yesterday"), chances("today")
    cli("words", "add", "loris")
    cli("words", "multiply", "crane", "5")
    assert chances("yesterday") == yesterday
    assert all(new > 2 * old for new, old in zip(chances("today"), today, strict=True))


def test_lists_and_files_are_compared_and_merged(cli, tmp_path):
    (mine := tmp_path / "mine.txt").write_text("Crane\r\nagora 3\r\nzzzzz\r\n")
    parts = cli("words", "compare", mine, "nyt2022-answers", "--json").json
    assert (parts["both"], parts["only_first"], len(parts["only_second"])) == (["crane"], ["agora", "zzzzz"], 2308)
    assert cli("words", "merge", mine, "original-answers", "--intersection").out == "agora\ncrane\n"
    cli("words", "merge", mine, "original-answers", "--output", mine)
    assert len(mine.read_text().split()) == 2316


def test_exported_weights_make_the_same_model(cli, tmp_path):
    path, dated = tmp_path / "weights.csv", ["--date", "2026-07-01"]
    shown = cli("words", "weights", *dated, "--csv", path, "--json").json
    rows = list(csv.DictReader(path.read_text().splitlines()))
    assert len(rows) == len(shown["words"]) == 14855
    assert sum(float(row["probability"]) for row in rows) == pytest.approx(1)
    again = cli("words", "weights", "--answers", path, "--json").json["words"]
    assert again[0]["probability"] == pytest.approx(shown["words"][0]["probability"], rel=1e-3)


def test_exported_words_are_no_formulas_and_can_be_read_again(cli, tmp_path):
    (path := tmp_path / "sums.txt").write_text("=1+11\n-1+12\n2+2=4\n")
    cli("words", "weights", "--guesses", path, "--csv", path)
    assert sorted(line[0] for line in path.read_text().splitlines()[1:]) == ["'", "'", "2"]
    assert cli("words", "list", path).out.split() == ["-1+12", "2+2=4", "=1+11"]


def test_offensive_words_are_masked_in_tables_and_flagged_in_json(cli):
    rude = min(word for word in offensive_words() if len(word) == 5)
    cli("words", "multiply", rude, "1000000")
    options = ["words", "weights", "--model", "cooldown", "--top", "1"]
    assert rude not in (cli(*options).out + cli("words", "list", "offensive").out).lower()
    (first,) = cli(*options, "--json").json["words"]
    assert (first["word"], first["offensive"]) == (rude, True)


def test_one_word_is_explained(cli):
    cli("history", "import", "-", stdin="2021-06-19 crane\n2026-01-01 moist")
    told = cli("words", "weights", "crane", "--date", "2026-03-09").out
    assert "It was the answer on 2021-06-19" in told
    assert "Time since its last use" in told


@pytest.mark.parametrize(
    "line", ["list nothing", "add cr4ne", "ban ab", "multiply crane -1", "multiply crane nan", "merge used"]
)
def test_bad_requests_are_refused_and_store_nothing(cli, home, line):
    refused = cli("words", *line.split())
    assert (refused.code, refused.err[:6], (home / "words.json").exists()) == (2, "Error:", False)
