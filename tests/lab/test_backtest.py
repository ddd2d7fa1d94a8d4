import csv
import json
import math
import random

import numpy as np
import pytest
from lab.invented import QUICK, WORDS, days, store

from fivefold.errors import InputError
from fivefold.lab import backtest
from fivefold.lab.backtest import forecast_of
from fivefold.lab.rivals import Score, read_rival
from fivefold.lab.statistics import block_interval, paired, wilson_interval
from fivefold.models.model import Model
from fivefold.rules.calendar import puzzle_day

FIRST = 1399  # The next day has a fresh opener.
FIXED = ("--model", "nyt2022", "--opener", "slate")


@pytest.mark.parametrize(
    "options", ["", "--model cooldown --hard", "--model cooldown --strategy minimax --opener crane --opener moist"]
)
@pytest.mark.slow
def test_each_day_is_what_solve_would_have_played_that_morning(lab, cli, write, options):
    options = [*options.split(), "--config", write("quick.toml", QUICK)]
    result = lab("backtest", *days(FIRST, 3), *options, "--json").json
    assert [game["answers"] for game in result["games"]] == [[word] for word in WORDS[FIRST : FIRST + 3]]
    for day, game in enumerate(result["games"], FIRST):
        store(day)
        solved = cli("solve", WORDS[day], "--date", game["date"], "--no-book", *options, "--json").json
        assert (game["guesses"], game["won"]) == (solved["guesses"], solved["won"])
    candidates = cli("suggest", "--date", game["date"], *options, "--json").json["boards"][0]["candidates"]
    assert game["probability"] == pytest.approx(next(c["probability"] for c in candidates if c["word"] == WORDS[day]))


def test_a_players_preferences_and_later_words_change_neither_the_games_nor_their_identity(lab, cli):
    def played():
        result = lab("backtest", *days(FIRST, 2), "--model", "nyt2022", "--strategy", "entropy", "--json").json
        return result["games"], result["profile"], result["identity"]

    before = played()
    assert cli("config", "set", "opener", "qajaq").code == cli("config", "set", "mode", "hard").code == 0
    for change in (["add", "zzzzz"], ["ban", WORDS[FIRST]], ["multiply", WORDS[FIRST + 1], 1000]):
        assert cli("words", *change).code == 0
    assert played() == before


def test_the_figures_follow_from_the_games(lab, tmp_path):
    files = {name: tmp_path / name for name in ("output", "summary", "csv")}
    flags = [part for name, path in files.items() for part in (f"--{name}", path)]
    result = lab("backtest", *days(FIRST, 20), *FIXED, *flags, "--json").json
    lengths = [len(game["guesses"]) for game in result["games"]]
    assert result["interval"][0] < result["mean"] == sum(lengths) / 20 < result["interval"][1]
    assert [tally["games"] for tally in result["histogram"]] == [lengths.count(turn) for turn in range(1, 7)]
    assert result["log_loss"] == pytest.approx(math.log(2309))
    assert result["brier"] == pytest.approx(1 - 1 / 2309)
    assert [one["rate"] for one in result["recall"]] == pytest.approx([top / 2309 for top in (1, 10, 100, 1000)])
    assert [band["rate"] for band in result["calibration"]] == pytest.approx([0, 0, 0, 1, 0, 0, 0])
    assert [band["forecast"] for band in result["calibration"]] == pytest.approx([0, 0, 0, 1, 0, 0, 0])
    assert json.loads(files["output"].read_text()) == result
    assert [int(row["guesses"]) for row in csv.DictReader(files["csv"].read_text().splitlines())] == lengths
    assert not any(f'"{word}"' in files["summary"].read_text() for word in WORDS[FIRST : FIRST + 20])
    for name in ("output", "csv"):
        assert lab("backtest", *days(FIRST, 4), *FIXED, "--against", files[name], "--json").json["against"]["ties"] == 4


def test_a_forecast_is_scored_by_its_definitions():
    forecast = forecast_of(Model.from_words({"aaa": 5, "bbb": 2, "ccc": 2, "ddd": 1}), "ccc")
    assert forecast[:4] == pytest.approx((0.2, 1, 2, 0.5**2 + 0.2**2 + 0.8**2 + 0.1**2))


def test_a_game_that_cannot_be_finished_is_counted_as_lost(lab, write):
    store(changes={FIRST: "aahed", FIRST + 1: "qqqqq"})
    config = write("refuse.toml", 'recovery.mode = "refuse"')
    result = lab("backtest", *days(FIRST, 3), *FIXED, "--config", config, "--json").json
    assert [game["won"] for game in result["games"]] == [False, False, True]
    assert (result["losses"], result["total"]) == (2, 14 + len(result["games"][2]["guesses"]))
    assert (result["log_loss"], result["coverage"]) == (None, 1 / 3)
    assert "on 33.3% of days" in lab("backtest", *days(FIRST, 3), *FIXED).out


@pytest.mark.parametrize(("gap", "played"), [(100, 3), (FIRST, 2), (FIRST + 2, 2)])
def test_gaps_are_refused_unless_allowed(lab, gap, played):
    store(without=[gap])
    refused = lab("backtest", *days(FIRST, 3), *FIXED)
    assert refused.code == 2
    assert str(puzzle_day(gap)) in refused.err
    assert lab("backtest", *days(FIRST, 3), *FIXED, "--allow-gaps", "--json").json["days"] == played


def test_a_result_is_not_written_if_the_history_changed_meanwhile(lab, monkeypatch, tmp_path):
    play = backtest.play_days
    monkeypatch.setattr(backtest, "play_days", lambda *given: store(changes={5: "aahed"}) or play(*given))
    refused = lab("backtest", *days(FIRST, 1), *FIXED, "--output", tmp_path / "result.json")
    assert (refused.code, (tmp_path / "result.json").exists()) == (2, False)
    assert "history changed" in refused.err


def test_wilson_intervals_match_published_values():
    assert wilson_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson_interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


@pytest.mark.parametrize("spell", [1, 10])
def test_the_bootstrap_matches_a_naive_one(spell):
    generator = random.Random(spell)
    values = [value for _ in range(100 // spell) for value in [generator.gauss(0, 1)] * spell]
    starts = ([generator.randrange(100) for _ in range(15)] for _ in range(3000))
    means = [sum([values[(at + step) % 100] for at in one for step in range(7)][:100]) / 100 for one in starts]
    assert block_interval(values) == pytest.approx(np.quantile(means, [0.025, 0.975]), abs=0.2 * np.std(means))
    assert block_interval(values[:13]) is None


def test_pairs_are_ours_less_theirs():
    assert list(paired([2, 3, 3, 7], [3, 4, 3, 4]).values()) == [4, 0.25, None, 2, 1, 1]


def test_a_rival_is_paired_on_the_shared_days(lab, write):
    rival = write("rival.csv", f"date,guesses\n{puzzle_day(FIRST)},1\n{puzzle_day(FIRST + 1)},X\n2021-07-01,3")
    result = lab("backtest", *days(FIRST, 3), *FIXED, "--against", rival, "--json")
    assert [result.json["against"][name] for name in ("days", "their_mean", "wins", "losses")] == [2, 4, 1, 1]
    assert "2 of the 3 days" in result.err
    assert "none of these days" in lab("backtest", *days(50, 1), *FIXED, "--against", rival).err
    other = write("other.csv", f"date,answer,guesses\n{puzzle_day(FIRST)},aahed,3")
    assert "disagree" in lab("backtest", *days(FIRST, 1), *FIXED, "--against", other).err


TABLE = "date,answer,guesses\n2025-06-23,crane,2\n2025-06-24,moist,X\n"


@pytest.mark.parametrize(
    "data",
    [
        TABLE.encode(),
        TABLE.upper().replace(",", ";").replace("\n", "\r\n").encode("utf-16"),
        b'My scores\n\nScore\tWord\tDate\n2/6\tCrane\t6/23/2025\n\t\t\nX/6\t"moist"\t6/24/2025',
        b'Date, Solution, Guesses, Won\n"June 23, 2025", crane, 2.0, yes\n24 Jun 2025, moist, 6, no',
    ],
)
def test_a_rival_is_read_however_it_was_saved(tmp_path, data):
    (tmp_path / "rival").write_bytes(data)
    assert list(read_rival(tmp_path / "rival").scores.values()) == [Score(2, "crane"), Score(None, "moist")]


def test_fuzzed_rivals_are_read_or_refused(write):
    generator, outcomes = random.Random(1), set()
    document = json.dumps({"games": [{"date": "2025-06-23", "answers": ["crane"], "guesses": ["crane"], "won": True}]})
    for _ in range(600):
        text = generator.choice([TABLE, document])
        for _ in range(generator.randint(1, 3)):
            at, piece = generator.randrange(len(text)), generator.choice(["", ",", '"', "\n", "9" * 30, "[", "٣", " "])
            text = text[:at] + piece + text[at + generator.choice([0, 1, 5]) :]
        try:
            outcomes.add(bool(read_rival(write("rival", text)).scores))
        except InputError:
            outcomes.add(False)
    assert outcomes == {True, False}
