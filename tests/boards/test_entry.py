import random

import pytest

import fivefold
from fivefold import FivefoldError, Model, Position, Row, Rules
from fivefold.games.game import replay
from fivefold.rules.feedback import score

ANSWERS = ("nylon", "shelf", "viral", "budge")


@pytest.fixture(scope="module")
def model():
    return fivefold.load_model("original")


def hosted(model, answers, *guesses, **rules):
    return replay(Position(model, Rules("quordle", **rules)), [Row(word, "") for word in guesses], answers)


@pytest.mark.parametrize(
    "feedback", [".y...,...y.,y.y..,.....", "01000 00010 10100 00000", "BYBBB | bbbyb | ybybb | bbbbb"]
)
def test_notations_agree_with_the_host(model, feedback):
    position = Position(model, Rules("quordle"), [f"roast:{feedback}"])
    assert position.rows == hosted(model, ANSWERS, "roast").rows
    assert position.remaining == (76, 94, 73, 266)


@pytest.mark.parametrize("first", ["*,", "", ".y...,"])
def test_a_solved_board_is_starred_left_out_or_scored(model, first):
    played = hosted(model, ANSWERS, "nylon")
    assert played.play(f"roast:{first}...y.,y.y..,.....").rows == hosted(model, ANSWERS, "nylon", "roast").rows


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        (["roast:.y...,...y.,y.y.."], "4 boards"),
        (["roast"], "colours on each board"),
        (["roast:.y...,...x.,y.y..,....."], "board 2"),
        (["roast:.y...,*,y.y..,....."], "board 2: it is not solved"),
        (["roast:.....,.....,ggggy,....."], "board 3"),
        (["roast:.....,.....,.....,g....", "rumpy:.....,.....,.....,....."], "Board 4: Rows 1 and 2 contradict"),
        (["roast:ggggg,ggggg,.....,....."], "Boards 1 and 2"),
        (["fuzzy:.gggg,.gggg,.gggg,.gggg"], "Boards 1, 2, 3 and 4"),
        (["nylon:ggggg,.....,.....,.....", "roast:g....,.....,.....,....."], "board 1"),
    ],
)
def test_an_error_names_the_board(model, rows, said):
    with pytest.raises(fivefold.InputError, match=said):
        Position(model, Rules("quordle"), rows)


@pytest.mark.parametrize("rules", [{"game": "dordle", "sequence": True}, {"mode": "hard"}, {"max_guesses": 3}])
def test_rules_that_the_game_lacks_are_refused(model, rules):
    with pytest.raises(fivefold.InputError):
        Position(model, Rules(**{"game": "quordle"} | rules))


def test_limits():
    games = ["dordle", "quordle", "octordle", "sedecordle", "duotrigordle"]
    assert [Rules(game).limit for game in games] == [7, 9, 13, 21, 37]
    assert [Rules(game, sequence=True).limit for game in ("quordle", "octordle", "duotrigordle")] == [10, 15, 39]


def test_sequence_opens_a_board_with_its_past_and_passes_over_a_typed_word(model):
    position = hosted(model, ANSWERS, "roast", "shelf", "nylon", sequence=True)
    assert [row.feedback for row in position.rows] == [
        ".y...,?,?,?",
        "...y.,?,?,?",
        "ggggg,...y./ggggg/*,y.y../...y./..y..,?",
    ]
    whole = [Row(row.guess, ",".join(score(row.guess, word) for word in ANSWERS)) for row in position.rows]
    assert Position(model, position.rules, whole).rows == position.rows
    with pytest.raises(fivefold.FeedbackError, match="opens board 2"):
        Position(model, position.rules, ["roast:.y...", "nylon:ggggg"])


def test_boards_with_the_same_colours_hold_different_words():
    model = Model.from_words({"cab": 6, "dab": 3, "fab": 1, "xyz": 1}, ["zab"])
    advice = fivefold.suggest(Position(model, Rules("dordle"), ["zab:.gg,.gg"]), strategy="entropy")
    assert advice.boards[0].probabilities == pytest.approx([24 / 54, 21 / 54, 9 / 54])
    pair = Position(Model.from_words(["cab", "dab", "xyz"], ["zab"]), Rules("dordle"), ["zab:.gg,.gg"])
    assert sorted(fivefold.suggest(pair).details["determined"]) == ["cab", "dab"]


def test_a_board_widens_when_no_answer_fits(model):
    game = fivefold.solve(Position(model, Rules("dordle")), ["xylem", "ghost"], strategy="entropy")
    assert game.won
    advice = fivefold.suggest(Position(model, Rules("dordle"), ["xylem:ggg..,....."]), top=1)
    assert set(advice.boards[0].words) == {word for word in model.guesses if score("xylem", word) == "ggg.."}
    assert any(text.startswith("Board 1:") and "widens" in text for text in advice.notes)


@pytest.mark.parametrize("sequence", [False, True])
def test_mangled_rows_are_read_or_refused(model, sequence):
    chance, accepted = random.Random(6), 0
    good = hosted(model, ANSWERS, "roast", "shelf", "nylon", "viral", sequence=sequence)
    for _ in range(300):
        rows = [list(str(row)) for row in good.rows]
        for _ in range(chance.randint(1, 3)):
            row = chance.choice(rows)
            place = chance.randrange(len(row))
            row[place : place + chance.randint(0, 6)] = chance.choice([*",/*?.yg :|\0é", "", "ggggg"])
        try:
            position = Position(model, good.rules, ["".join(row) for row in rows])
        except FivefoldError:
            continue
        accepted += 1
        assert Position(model, good.rules, position.rows).rows == position.rows
    assert 0 < accepted < 300


def test_a_sequence_lost_on_its_last_guess_needs_no_colours_for_the_board_that_opens():
    start = fivefold.Position(fivefold.load_model("original"), fivefold.Rules("quordle", max_guesses=4, sequence=True))
    before = replay(start, [Row(word, "") for word in ("roast", "cline", "humid")], ANSWERS)
    lost = before.play("nylon:ggggg")
    assert (lost.over, lost.won, lost.rows[-1].feedback) == (True, False, "ggggg,?,?,?")
    assert replay(start, lost.rows, ANSWERS).over
