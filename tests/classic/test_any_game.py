"""A new game is one module and one line of `FAMILIES`, and positions tell a hobbyist what they hold."""

import sys
from types import SimpleNamespace

import pytest

import fivefold
from fivefold import InputError, Model, Position, Row, Rules
from fivefold.games.advice import Board
from fivefold.games.game import FAMILIES, Game
from fivefold.operations import requested
from fivefold.rules.feedback import decode, score


def greens(guess, answer):
    return score(guess, answer).replace("y", ".")


class Greens(Game):
    """Wordle with no yellow."""

    name = "greens"

    def read_rows(self, model, rules, rows):
        return tuple(Row(model.lexicon.parse(guess), feedback) for guess, feedback in rows)

    def boards(self, position):
        words = [word for word in position.model.answers if all(greens(g, word) == f for g, f in position.rows)]
        return (Board(tuple(words), tuple(1 / len(words) for _ in words), position.won),)

    def reply(self, position, guess, answers):
        return Row(guess, greens(guess, answers[0]))

    def won(self, position):
        return any(row.feedback == "ggggg" for row in position.rows)


@pytest.fixture
def toy(monkeypatch):
    monkeypatch.setitem(FAMILIES, "greens", "toy")
    monkeypatch.setitem(sys.modules, "fivefold.games.toy", SimpleNamespace(GAMES={"greens": Greens()}))


@pytest.mark.usefixtures("toy")
def test_a_game_of_four_methods_reaches_every_front(cli):
    game = ("--game", "greens")
    assert "Play " in cli("suggest", "crane:gg..g", *game).out
    assert cli("solve", "crime", "crane", *game, "--json").json["guesses"][-1] == "crime"
    assert cli("evaluate", *game, "--games", 2, "--workers", 1).code == 0
    assert "Solved in 2" in cli("assist", *game, stdin="crane gg..g\ncrime ggggg").out
    assert "Solved in 2" in cli("play", *game, "--hidden", "crime", stdin="crane\ncrime").out
    assert "No answer fits" in cli("suggest", "qajaq:gggg.", *game).err
    assert [cli(*command, *game).code for command in (["openers"], ["review", "crime"], ["optimal", "build"])] == [
        2
    ] * 3
    start = Position(fivefold.load_model("original"), Rules("greens"), ["crane:gg..g"])
    assert fivefold.suggest(start).best in start.candidates
    colours = requested("colours", {"game": "greens", "boards": ["crane:gg..g crime"]}).run().to_dict()
    assert list("ggggg") in colours["boards"][0][0]["patterns"]


def test_a_position_lists_its_candidates_and_their_replies():
    model = Model.from_words({"bound": 1, "found": 5, "hound": 2, "crane": 9}, ["whiff"])
    position = Position(model, rows=["crane:...g."])
    assert position.candidates == ("found", "hound", "bound")
    table = [[decode(code, 5) for code in line] for line in position.replies().tolist()]
    assert table == [[score(guess, word) for word in position.candidates] for guess in model.guesses]
    assert position.replies("whiff").tolist() == [[3, 27, 0]]


@pytest.mark.parametrize("bad", [3, 2.5, [3], [("whiff", None)], b"x"])
def test_arguments_of_the_wrong_type_are_named(bad):
    model = Model.from_words(["bound", "found"], ["whiff"])
    makers = [Position, Rules, Position(model).play, Position(model).replies]
    for make in [*makers, lambda one: Position(model, one), lambda one: Position(model, rows=one)]:
        with pytest.raises(InputError):
            make(bad)


@pytest.mark.parametrize(("game", "rows"), [("quordle", ()), ("squardle", ()), ("absurdle", ("raise", "yauld"))])
def test_every_games_advice_is_in_the_order_of_its_cost(game, rows):
    advice = fivefold.suggest(Position(fivefold.load_model("original"), Rules(game), rows))
    costs = [one.cost for one in advice.suggestions]
    assert (len(costs), costs) == (5, sorted(costs))
