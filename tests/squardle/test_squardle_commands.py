import csv
import json
import re
from pathlib import Path

import naive_squardle as naive
import pytest

from fivefold.games.squardle import openers as appraising
from fivefold.games.squardle import words as opening

BOARD = naive.BOARDS[0].replace(" ", ",")
GAME = ("--game", "squardle")
ROWS = ("raise:bbwyy,bbwwr", "mummy:yggyg,rwgro")


def test_suggest_describes_the_grid(cli):
    advice = cli("suggest", *GAME, *ROWS, "--json").json
    assert (advice["slot"], advice["guesses_left"], advice["board_count_exact"]) == (2, 8, True)
    assert [cell["state"] for cell in advice["grid"][2]] == ["deduced", "solved", "solved", "deduced", "solved"]
    assert "".join(cell["letter"] for cell in advice["grid"][2]) == "dumpy"
    assert advice["grid"][1][1] == {"letter": None, "state": "hole"}
    assert advice["played"][1]["hints"][9] == {
        "row": 4,
        "column": 2,
        "letter": "y",
        "colour": "o",
        "row_arrows": 0,
        "column_arrows": 0,
    }
    for board, word in zip(advice["boards"], BOARD.split(","), strict=True):
        assert word in [candidate["word"] for candidate in board["candidates"]]
        assert sum(candidate["probability"] for candidate in board["candidates"]) == pytest.approx(1)


def test_the_start_uses_the_shipped_opening_and_says_that_it_samples(cli):
    advice, ranking = cli("suggest", *GAME, "--json").json, cli("openers", *GAME, "--json").json
    assert (advice["source"], advice["board_count_exact"]) == ("book", False)
    assert "sample" in " ".join(advice["notes"])
    assert [[one["word"]] for one in advice["suggestions"]] == [one["words"] for one in ranking["openers"][:5]]


def test_an_opening_of_the_first_format_is_read(cli, monkeypatch):
    monkeypatch.setattr(opening, "OPENING_FILE", Path(__file__).parents[1] / "formats" / "squardle-opening-1.json")
    monkeypatch.setattr(opening, "_document", opening._document.__wrapped__)
    assert [one["word"] for one in cli("suggest", *GAME, "--json").json["suggestions"]] == ["raise"]


def test_assist_names_a_contradiction_and_carries_on(cli):
    typed = "raise bbwyy bbwwr\nmummy yggyg rwgrb\nmummy yggyg rwgro\nundo\nundo\nggggg gw\nethos ggggg gwwgw\nquit\n"
    result = cli("assist", *GAME, stdin=typed)
    assert "black Y at row 5, column 3" in result.err
    assert "5 colours across and 2 down" in result.err
    assert result.out.count("791 boards still possible") == 2
    assert "E  T  H  O  S" in result.out
    assert "ETHOS (complete)" in result.out


def test_assist_takes_the_colours_of_its_suggestion(cli):
    best = re.search(r"Play (\w+)\.", cli("assist", *GAME).out)[1].lower()
    [row], _ = naive.played(BOARD.split(","), [best])
    shown = cli("assist", *GAME, stdin=row.feedback.replace(",", " ") + "\n").out
    assert shown.endswith(cli("suggest", *GAME, row).out.partition("Model:")[0])


def test_the_real_games_can_be_typed_in(cli, shared_data):
    with (shared_data / "squardle_games.csv").open(newline="") as file:
        games = {}
        for turn in csv.DictReader(file):
            games.setdefault(turn["game"], []).append(turn)
    for turns in games.values():
        rows = [f"{turn['guess']}:{turn['h_colours']},{turn['v_colours']}" for turn in turns]
        advice, last = cli("suggest", *GAME, *rows, "--json").json, turns[-1]
        assert [row["slot"] for row in advice["played"]] == [int(turn["slot"]) for turn in turns]
        assert advice["guesses_left"] == int(last["guesses_left"])
        assert bool(advice["suggestions"]) == (last["status"] == "playing")
        for board, word in zip(advice["boards"], last["board"].split(), strict=True):
            assert word in [candidate["word"] for candidate in board["candidates"]]


def test_saved_boards_give_the_same_games(cli, tmp_path):
    options = ("evaluate", *GAME, "--workers", 1, "--json")
    drawn = cli(*options, "--games", 4, "--seed", 3, "--save-targets", tmp_path / "boards.txt").json
    assert cli(*options, "--targets", tmp_path / "boards.txt").json["games"] == drawn["games"]
    first = drawn["games"][0]
    assert cli("solve", ",".join(first["answers"]), *GAME, "--json").json["guesses"] == first["guesses"]


def test_solve_draws_the_game(cli):
    shown = cli("solve", BOARD, "raise", *GAME).out
    assert all(text in shown for text in ("bbwyy,bbwwr forced", "791", "W  I  N  D  Y", "Solved in"))


def test_play_shows_only_what_is_green(cli):
    result = cli("play", *GAME, "--hidden", BOARD, stdin="raise\nmummy\nlolly\nzzzzz\n")
    assert ".  U  M  .  Y" in result.out
    assert "wwwwg,r2wr2gg" in result.out
    assert "ZZZZZ is not one of" in result.err
    assert "e  t  h  o  s" not in result.out


def test_play_ends_with_a_win_or_a_loss(cli):
    won = cli("play", *GAME, "--hidden", BOARD, stdin=BOARD.replace(",", "\n")).out
    assert "Solved in 6" in won
    assert "🟩🟩🟩🟩🟩 🟩" in won
    lost = cli("play", *GAME, "--hidden", BOARD, stdin="fuzzy\n" * 11).out
    assert "No guesses are left" in lost
    assert "ETHOS, DUMPY" in lost


@pytest.fixture
def few_boards(monkeypatch):
    for name, value in {"BOARDS": 4000, "BOARDS_AT_ONCE": 2000, "VOTING_GAMES": 2}.items():
        monkeypatch.setattr(appraising, name, value)


@pytest.mark.usefixtures("few_boards")
@pytest.mark.slow
def test_openers_are_ranked_afresh(cli):
    ranking = cli("openers", *GAME, "--games", 4, "--top", 2, "--json").json
    assert ranking["openers"][0].keys() == json.loads(opening.OPENING_FILE.read_text())["openers"][0].keys()
    best, second = (one["expected_guesses"] for one in ranking["openers"])
    assert 7 < best <= second < 8
    good, bad = cli("openers", "fuzzy", "salet", *GAME, "--games", 3, "--json").json["openers"]
    assert (good["words"], bad["words"]) == (["salet"], ["fuzzy"])
    assert good["entropy"] > bad["entropy"] + 3


@pytest.mark.usefixtures("few_boards")
@pytest.mark.parametrize(
    ("words", "basis"),
    [
        (["salet"], "from 1,500 random games."),
        (["plant"], "from 2 random games."),
        (["salet", "plant"], "SALET had 1,500 games."),
    ],
)
def test_openers_say_how_many_games_their_figures_rest_on(cli, monkeypatch, words, basis):
    monkeypatch.setattr("fivefold.games.squardle.openers.DEFAULT_GAMES", 2)
    *_, note = cli("openers", *words, *GAME, "--json").json["notes"]
    assert basis in note


@pytest.mark.usefixtures("few_boards")
def test_a_fixed_second_word_costs_guesses_and_adds_bits(cli):
    options = ("openers", *GAME, "--games", 5, "--json")
    [alone] = cli(*options, "salet").json["openers"]
    [pair] = cli(*options, "--opener", "salet", "--top", 1).json["openers"]
    assert pair["words"][0] == "salet"
    assert pair["expected_guesses"] >= alone["expected_guesses"]
    assert pair["entropy"] > alone["entropy"] + 2
    assert cli(*options, ",".join(pair["words"])).json["openers"] == [pair]


def test_the_benchmark_pairs_games_with_the_peers(cli, shared_data):
    figures = cli("bench", "squardle", "--quick", "--data", shared_data, "--json").json["figures"]
    assert figures[1]["value"] == pytest.approx(figures[0]["value"] - (9 + 8 + 8 + 8 + 9 + 8 + 9 + 8) / 8)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["suggest", "raise"], "needs its colours across and down"),
        (["suggest", "raise:ybwyy,bbwwr"], "row 1, column 1"),
        (["suggest", *["fuzzy:bbbbb,bbbbb"] * 11], "Guess 10 used the last guess"),
        (["suggest", "--hard"], "no hard mode"),
        (["suggest", "--max-guesses", 8], "limit cannot be changed"),
        (["suggest", "--strategy", "minimax"], "no other strategy"),
        (["suggest", "--model", "frequency"], "at most 4,000 answers"),
        (["solve", "ethos"], "six words, not 1"),
        (["solve", BOARD.replace("hymen", "hotel")], "do not cross"),
        (["solve", BOARD.replace("dumpy", "dampy")], "DAMPY is not an answer"),
        (["openers", "--strategy", "minimax"], "optimal or entropy"),
    ],
)
def test_bad_requests_name_their_cause(cli, arguments, cause):
    result = cli(*arguments, *GAME)
    assert result.code == 2
    assert cause in result.err
