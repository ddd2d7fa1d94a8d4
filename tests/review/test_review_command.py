"""`fivefold review`, as a player meets it."""

import json
import os
import subprocess
import sys

import pytest

from fivefold import judge
from fivefold.rules.feedback import score

GRID = "⬛⬛⬛⬛⬛\n⬛🟨⬛🟩🟩\n🟩🟩🟩🟩🟩"
SHARE = f"Wordle 1,234 3/6*\n\n{GRID}\n"
WORDS = ["crane", "moist", "ghost"]
LOSING = ["crane", "moist", "light", "night", "might", "sight"]
SQUARES = str.maketrans({".": "⬛", "y": "🟨", "g": "🟩"})
LOST = "Wordle 1,233 X/6\n" + "\n".join(score(word, "tight").translate(SQUARES) for word in LOSING)
ANSWERS = "ghost plank crime moist tight fight wight bound found frost"


@pytest.fixture
def lists(tmp_path):
    (tmp_path / "answers.txt").write_text("\n".join(ANSWERS.split()))
    (tmp_path / "guesses.txt").write_text("\n".join([*LOSING, "whiff", "slate"]))
    (tmp_path / "quick.toml").write_text("[search]\nnodes = 1_000_000")
    return (
        "--answers",
        tmp_path / "answers.txt",
        "--guesses",
        tmp_path / "guesses.txt",
        "--config",
        tmp_path / "quick.toml",
    )


@pytest.fixture
def review(cli, lists):
    return lambda *arguments, stdin="": cli("review", *arguments, *lists, stdin=stdin)


def words(result):
    return [row["word"] for row in result.json["rows"]]


def test_the_best_guess_is_for_the_players_position_and_the_solvers_game_is_apart(cli):
    game = cli("review", *WORDS, "--model", "original", "--json").json
    rows = ["crane:.....", "moist:.y.gg"]
    for count, row in enumerate(game["rows"]):
        verdict = judge(model="original", rows=rows[:count], word=row["word"]).to_dict()
        assert (verdict.items() <= row.items(), row["position"]) == (True, rows[:count])
    assert game["solver"]["guesses"][0] == game["rows"][0]["best"]
    assert game["rows"][0]["words_after"] == [263]
    text = cli("review", *WORDS, "--model", "original").out
    assert text.index("Your game") < text.index("in your position") < text.index("The solver's own game")
    assert "Model: original (2,315 answers" in text


@pytest.mark.parametrize(
    ("arguments", "stdin"),
    [
        (["CRANE,Moist", "ghost"], ""),
        (["crane:.....", "moist:⬛🟨⬛🟩🟩", "ghost"], ""),
        (["-"], "crane\r\nmoist\r\nghost\r\n"),
        ([], "crane moist ghost"),
        (["-", *WORDS], SHARE),
        ([SHARE, *WORDS], ""),
        ([SHARE.replace("\n", " "), *WORDS], ""),
        ([SHARE], "crane\nmoist\nghost\n"),
        ([SHARE], "crane moist ghost\n"),
        (["-"], f"{SHARE}\ncrane\nmoist\nghost"),
        (["-", *WORDS], f"{SHARE}great start there"),
        (["-", *WORDS], f"{LOST}\n{SHARE}"),
        (["-", *WORDS, "--pick", "2"], f"{LOST}\n{SHARE}"),
        (["-", *WORDS], "Here are the results:\n👑 3/6: @one\nX/6: @two"),
    ],
)
def test_the_ways_to_give_a_game(review, arguments, stdin):
    assert words(review(*arguments, "--json", stdin=stdin)) == WORDS


def test_a_share_sets_the_day_and_the_mode(cli):
    game = cli("review", "-", *WORDS, "--model", "formal-v1", "--seconds", "0.01", "--json", stdin=SHARE).json
    assert (game["model"]["date"], game["number"], game["rules"]["mode"]) == ("2024-11-04", 1234, "hard")


def test_a_date_that_disagrees_with_the_share_wins_and_is_noted(review):
    result = review("-", *WORDS, "--date", "2024-01-01", "--json", stdin=SHARE)
    assert result.json["date"] == "2024-01-01"
    assert "puzzle of 2024-11-04" in result.err


def test_the_puzzle_number_never_gives_the_answer(review, cli, tmp_path):
    (tmp_path / "history.csv").write_text("2024-11-03,tight\n2024-11-04,ghost\n")
    assert cli("history", "import", tmp_path / "history.csv").code == 0
    asked = review("-", stdin=SHARE)
    assert (asked.code, asked.out) == (2, "")
    assert "Give its guesses" in asked.err
    assert "ghost" not in asked.err.lower()
    lost = review("-", *LOSING, "--json", stdin=LOST).json
    assert (lost["answers"], lost["solver"], lost["score"], lost["won"]) == (None, None, 7, False)


@pytest.mark.parametrize(
    ("arguments", "stdin"),
    [
        ([*LOSING, "--answer", "tight"], ""),
        (["-", *LOSING, "--answer", "TIGHT"], LOST),
        (["-", *LOSING, "tight"], LOST),
    ],
)
def test_a_lost_game(review, arguments, stdin):
    text = review(*arguments, stdin=stdin).out
    assert "Not solved this time" in text
    assert "The answer was TIGHT." in text
    assert "X/6" in text


@pytest.mark.parametrize("form", [[], ["--json"], ["--share", "discord"]])
@pytest.mark.parametrize(
    ("arguments", "secrets"),
    [
        (WORDS, "ghost"),
        ([*LOSING, "--answer", "tight"], "tight fight wight"),
        (["crane", "--answer", "slate"], "slate"),
        (["crane", "moist", "--game", "dordle", "--hidden", "ghost,moist"], "ghost moist"),
    ],
)
def test_no_spoilers(review, arguments, secrets, form):
    result = review(*arguments, "--no-spoilers", *form)
    shown = (result.out + result.err).lower().replace(" ", "")
    assert (result.code, "crane" in shown) == (0, True)
    assert [word for word in secrets.split() if word in shown] == []


def test_an_unfinished_game_is_reviewed_so_far_and_not_saved(review, home):
    result = review("crane:.....", "--save")
    assert "Not finished" in result.out
    assert (result.code, (home / "games.json").exists()) == (2, False)


def test_share_text(review):
    plain, reddit, discord = (
        review("-", *WORDS, "--share", style, stdin=SHARE).out for style in ("plain", "reddit", "discord")
    )
    assert plain.startswith("Wordle 1,234 3/6*\n\n⬛⬛⬛⬛⬛ ")
    assert not any(word in plain.lower() for word in WORDS)
    assert ">!MOIST!<" in reddit
    assert "||MOIST||" in discord
    assert words(review("-", "--json", stdin=reddit)) == words(review("-", "--json", stdin=discord)) == WORDS
    assert words(review("-", *WORDS, "--json", stdin=plain)) == WORDS


def test_many_boards_take_their_answers_from_the_shares_turns(review):
    guesses = ["crane", "moist", "ghost", "plank", "crime"]
    game = review("-", *guesses, "--json", stdin="🙂 Daily Quordle 1234\n3️⃣4️⃣\n5️⃣2️⃣").json
    assert (game["answers"], game["rules"]["game"]) == (["ghost", "plank", "crime", "moist"], "quordle")
    assert game["rows"][0]["feedback"] == ".....,..gg.,gg..g,....."
    assert (
        game["rows"]
        == review(*guesses, "--game", "quordle", "--answer", ",".join(game["answers"]), "--json").json["rows"]
    )
    assert words(review("-", "--json", stdin=game["share"]["reddit"])) == guesses


def test_a_missed_board_needs_its_grid_or_its_answer(review):
    guesses, header = [*LOSING, "whiff"], "Daily Dordle 0432 2&X/7\n"
    left = [score(word, "moist").translate(SQUARES).replace("⬛", "⬜") for word in guesses[:2]] + ["⬛" * 5] * 5
    right = [score(word, "tight").translate(SQUARES).replace("⬛", "⬜") for word in guesses]
    grid = "\n".join(map(" ".join, zip(left, right, strict=True)))
    assert "the answer of board 2" in review("-", *guesses, stdin=header).err
    told = review("-", *guesses, "--answer", "tight", "--json", stdin=header).json
    assert (told["answers"], told["score"]) == (["moist", "tight"], 8)
    assert review("-", *guesses, "--json", stdin=header + grid).json["rows"] == told["rows"]


@pytest.mark.parametrize(
    ("arguments", "stdin", "message"),
    [
        ([], "", "no game to review"),
        (["crane", "zzzzz"], "", "Row 2: ZZZZZ is not one of"),
        (["crane", "gh\x1b[2Jt"], "", "only letters"),
        (["ghost", "crane", "ghost"], "", "ended at row 1"),
        ([*LOSING, "tight"], "", "ended at row 6"),
        (["crane", "--answer", "zzzzz"], "", "The answer: ZZZZZ"),
        (["crane:g....", "ghost"], "", "row 1"),
        (["moist", "crane", "ghost", "--hard"], "", "Row 2: CRANE is not legal in hard mode"),
        (["crane", "--game", "quordle"], "", "--answer"),
        (["crane", "--game", "absurdle"], "", "not for Absurdle"),
        (["crane", "--answer", "ghost", "--hidden", "ghost"], "", "one way only"),
        (["crane", "--stats"], "", "takes no game"),
        (["-", "crane", "ghost"], SHARE, "number 3, not 2"),
        (["-", "moist", "crane", "ghost"], SHARE, "Row 1: the share shows ....."),
        (["-", *WORDS, "--answer", "frost"], SHARE, "the share shows"),
        (["-", *WORDS, "--game", "dordle"], SHARE, "not of Dordle"),
        (["-"], f"{SHARE}{LOST}", "2. Wordle 1,233 X/6"),
        (["-", "--pick", "3"], SHARE, "no game 3"),
        ([SHARE], "crane\n", "Give its guesses"),
        pytest.param(["-"], "crane " * 100_000, "limit", id="long"),
    ],
)
def test_mistakes_are_named(review, arguments, stdin, message):
    result = review(*arguments, stdin=stdin)
    assert (result.code, result.out) == (2, "")
    assert message in result.err
    assert "\x1b" not in result.err


def test_a_windows_code_page_gets_symbols_for_squares(cli_process, lists):
    result = cli_process("review", "-", *WORDS, *lists, stdin=SHARE, PYTHONIOENCODING="cp1252")
    assert result.code == 0
    assert "\n.y.gg " in result.out
    assert "?" not in result.out


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_a_piped_share_asks_at_the_keyboard_and_again_after_a_mistake(lists):
    keyboard, terminal = os.openpty()
    program = "import fcntl, termios; from fivefold.cli.app import main; fcntl.ioctl(2, termios.TIOCSCTTY, 0); main()"
    with subprocess.Popen(
        [sys.executable, "-c", program, "review", "-", "--share", "discord", *map(str, lists)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=terminal,
        start_new_session=True,
    ) as process:
        os.write(keyboard, b"moist crane ghost\ncrane\nmoist\nghost\n")
        out, _ = process.communicate(SHARE.encode(), timeout=280)
    asked = os.read(keyboard, 4096).decode(errors="replace")
    os.close(keyboard)
    os.close(terminal)
    assert "Check the words" in asked
    assert b"||MOIST||" in out


def test_nerdle_is_reviewed_from_its_share_or_its_equations(cli):
    guesses = ["12/4=3", "3*7=21"]
    grid = score(*guesses).translate(SQUARES).replace("🟨", "🟪")
    shared = cli("review", "-", *guesses, "--json", stdin=f"mini nerdlegame 123 2/6\n{grid}\n🟩🟩🟩🟩🟩🟩").json
    typed = cli("review", *guesses, "--model", "mini-nerdle", "--json").json
    assert (shared["score"], shared["rows"], typed["par"], typed["title"]) == (
        2,
        typed["rows"],
        None,
        "Mini-Nerdle 2/6",
    )


def test_a_friends_puzzle_is_not_saved_as_todays(review, home):
    result = review("-", *WORDS, "--save", "--json", stdin=f"Wordle puzzle created by Ana 3/6\n{GRID}")
    assert (result.code, json.loads(result.out)["date"], (home / "games.json").exists()) == (2, None, False)


def test_what_the_nyts_page_stores_is_a_game(review):
    state = {"boardState": [*WORDS, "", "", ""], "status": "WIN", "hardMode": True}
    game = review("-", "--json", stdin=json.dumps({"states": [{"printDate": "2024-03-15", "data": state}]})).json
    assert (game["date"], game["score"], game["rules"]["mode"]) == ("2024-03-15", 3, "hard")
