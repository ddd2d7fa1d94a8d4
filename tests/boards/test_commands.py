import csv
import datetime as dt
import random
import shutil
from pathlib import Path

import pytest
from files import file, stored

import fivefold
from fivefold import Position, Row, Rules
from fivefold.games.boards.layout import layout_of
from fivefold.games.boards.openers import Sample
from fivefold.games.boards.quordle import Blacklist, daily_puzzle, load_blacklist, read_blacklist
from fivefold.games.evaluation import draw_targets
from fivefold.games.game import replay

QUORDLE = ("--game", "quordle", "--strategy", "entropy")
HIDDEN = ("--hidden", "nylon,shelf,viral,budge")
DAY_95 = ("quordle", "daily", "--date", "2022-04-29")


def test_the_reference_days(shared_data):
    blacklist = read_blacklist(file((shared_data / "quordle_blacklist_2026.txt").read_text()))
    with (shared_data / "quordle_daily.csv").open() as lines:
        days = list(csv.DictReader(lines))
    assert days
    for day in days:
        puzzle = daily_puzzle(
            dt.date.fromisoformat(day["date"]), Blacklist(blacklist), sequence=day["mode"] == "sequence"
        )
        assert puzzle.number == int(day["number"])
        assert puzzle.answers == tuple(day[f"word{board}"].lower() for board in "1234")


def test_a_day_is_hidden_unless_revealed(cli):
    assert cli(*DAY_95, "--reveal", "--json").json["answers"] == ["never", "stave", "louse", "qualm"]
    for result in (cli(*DAY_95), cli(*DAY_95, "--json")):
        assert "qualm" not in result.out.lower()
    assert cli("quordle", "daily", "--date", "2022-01-23").code == 2


def test_when(cli):
    days = cli("quordle", "when", "QUALM", "--to", "2022-12-31", "--json").json["days"]
    assert days == [{"date": "2022-04-29", "number": 95, "board": 4, "probability": pytest.approx(0.999)}]
    assert "not in Quordle's bank" in cli("quordle", "when", "caput").err


def test_the_blacklist_is_remembered_and_can_be_forgotten(cli, tmp_path):
    (tmp_path / "list.txt").write_text("QUALM\r\nagora\r\n", encoding="utf-16")
    assert cli(*DAY_95, "--blacklist", tmp_path / "list.txt").code == 0
    result = cli(*DAY_95, "--reveal")
    assert "QUALM" not in result.out
    assert not result.err
    assert "QUALM" in cli(*DAY_95, "--reveal", "--blacklist", "built-in").out


def test_the_stored_blacklist(cli, home, tmp_path):
    home.mkdir(exist_ok=True)
    shutil.copy(Path(__file__).parents[1] / "formats" / "quordle-blacklist-1.json", stored("quordle-blacklist.json"))
    assert load_blacklist().words == {"agora", "qualm"}
    stored("quordle-blacklist.json").write_text("{")
    (tmp_path / "list.txt").write_text("agora")
    assert "damaged" in cli(*DAY_95, "--blacklist", tmp_path / "list.txt").err
    assert stored("quordle-blacklist.json").read_text() == "{"


def test_a_blacklist_may_have_a_title_and_a_heading():
    assert read_blacklist(file("My Quordle block list\n\nword\nagora\n")) == {"agora"}
    with pytest.raises(fivefold.WordError, match="line 2"):
        read_blacklist(file("agora\nword\n"))


def test_any_blacklist_is_read_or_refused():
    chance, read = random.Random(2), 0
    pieces = ["agora", "GYPSY", "toolong", "é", "1", *'\n\n\n ,;"#[\0\t']
    for _ in range(500):
        try:
            words = read_blacklist(file("".join(chance.choices(pieces, k=chance.randint(0, 6)))))
        except fivefold.InputError:
            continue
        read += 1
        assert words <= {"agora", "gypsy"}
    assert read
    with pytest.raises(fivefold.InputError, match="half"):
        read_blacklist(file(" ".join(fivefold.load_model("original").answers)))


def test_bare_guesses_equal_typed_colours(cli):
    bare = cli("suggest", *QUORDLE, *HIDDEN, "roast", "--json").json
    assert bare == cli("suggest", *QUORDLE, "roast:.y...,...y.,y.y..,.....", "--json").json
    assert (bare["model"]["name"], bare["rows"][0]["remaining"]) == ("quordle", [76, 94, 73, 266])
    assert bare["rows"][0]["bits_gained"] == pytest.approx(17.66, abs=0.01)
    assert "other colours. Did you mean" in cli("suggest", *QUORDLE, *HIDDEN, "roast:.....,...y.,y.y..,.....").err
    wordle = ("suggest", "--model", "original", "--strategy", "entropy", "--json")
    assert cli(*wordle, "--hidden", "ghost", "moist").json == cli(*wordle, "moist:.y.gg").json


@pytest.mark.parametrize("form", [(), ("--json",)])
def test_no_spoilers(cli, form):
    advice = cli("suggest", *QUORDLE, *HIDDEN, "roast", "cline", "viral", "--no-spoilers", *form)
    watched = cli("solve", *QUORDLE, *HIDDEN, "roast", "--no-spoilers", *form)
    for result in (advice, watched):
        assert result.code == 0
        assert not any(word in (result.out + result.err).lower() for word in ("nylon", "shelf", "budge"))
    assert "viral" not in watched.out.lower()
    assert "grail" not in advice.out.lower()
    solved_early = cli("suggest", *QUORDLE, *HIDDEN, "roast", "viral", "--no-spoilers", *form)
    assert "early" in solved_early.out.lower()


def test_daily_feeds_the_other_commands(cli):
    day = ("--daily", "--date", "2022-04-29")
    game = cli("solve", *QUORDLE, *day, "roast", "--json").json
    assert (game["answers"], game["guesses"][0], game["won"]) == (["never", "stave", "louse", "qualm"], "roast", True)
    played = cli("play", "--game", "quordle", *day, stdin="qualm\nnever\nstave\nlouse\n")
    assert played.out.endswith("4/9\n\n2 3\n4 1\n")
    assert "no daily puzzles" in cli("suggest", "--daily", "--game", "dordle").err


def test_assist_asks_only_about_unsolved_boards(cli):
    typed = "roast\n...y.\noops\ny.y..\n.....\nquit\n"
    result = cli("assist", *QUORDLE, "nylon:ggggg,..y..,..y..,.....", stdin=typed)
    assert "Board 1, ROAST>" not in result.err
    assert result.err.count("Board 3, ROAST>") == 2
    assert "ROAST ...y.   ROAST y.y..   ROAST ....." in result.out


def test_assist_asks_for_the_past_of_a_board_that_opens(cli):
    result = cli("assist", *QUORDLE, "--sequence", "roast:.y...", stdin="nylon\nggggg\n...y.\n..y..\n")
    assert "Board 2, ROAST>" in result.err
    assert "NYLON ggggg   NYLON ..y.." in result.out


@pytest.mark.parametrize("sequence", [False, True])
def test_opener_statistics_equal_playing_the_games(sequence):
    start = Position(fivefold.load_model("original"), Rules("quordle", sequence=sequence))
    targets, expected = draw_targets(start, 40, 5), []
    for target in targets:
        position = opened = replay(start, [Row("roast", ""), Row("cline", "")], target)
        while known := position.derived(layout_of).determined:
            position = replay(position, [Row(start.model.guesses[known[0]], "")], target)
        expected.append((position is not opened, position.won))
    assert Sample(start, targets).after(["roast", "cline"]) == expected
    assert len(set(expected)) == 3


def test_evaluate_and_openers_report_on_fixed_openers(cli):
    sample = (*QUORDLE, "--games", "12", "--json")
    played = cli("evaluate", *sample, "--opener", "roast,cline", "--workers", "1").json
    scored = cli("openers", *sample, "roast,cline").json["openers"][0]
    assert (played["determined"][1], played["forced"][1]) == (scored["determined"], scored["forced"])
    assert played["next_guesses"] == scored["next_guesses"] != []
