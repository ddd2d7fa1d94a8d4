"""The library's printing, and strategies of one's own."""

import pickle

import pytest

import fivefold
from fivefold import InputError, Model, Position

START = Position(Model.from_words(["bound", "found", "hound", "mound", "wound"], ["whiff", "crane"]))
STRATEGY = "def Careful(split):\n    return split.worst_bucket if split.turn > 1 else -split.entropy\n"


def test_results_print_as_the_terminal_shows_them(cli, tmp_path, capsys):
    (tmp_path / "answers.txt").write_text("\n".join(START.model.answers))
    (tmp_path / "guesses.txt").write_text("whiff\ncrane")
    lists = ("--answers", tmp_path / "answers.txt", "--guesses", tmp_path / "guesses.txt")
    results = {
        "suggest": fivefold.suggest(START),
        "solve mound": fivefold.solve(START, "mound"),
        "review crane mound": fivefold.review(START, "crane mound"),
        "evaluate --workers 1": fivefold.evaluate(START),
        "openers": fivefold.rank_openers(START),
        "suggest --hint 2": fivefold.hint(START, 2),
    }
    for command, result in results.items():
        shown = cli(*command.split(), *lists).out.partition("Model:")[0]
        assert str(pickle.loads(pickle.dumps(result))).partition("Model:")[0].split() == shown.split(), command
        assert result._repr_html_().startswith("<pre")
        assert capsys.readouterr().out == ""


def test_a_bot_reviews_a_share():
    (share,) = fivefold.read_shares("Wordle 1,000 2/6\n⬛⬛⬛🟩⬛ ||CRANE||\n🟩🟩🟩🟩🟩 ||MOUND||")
    assert fivefold.review(START, (), share=share).share_text().startswith("Wordle 1,000 2/6")


def test_a_strategy_sees_the_position():
    seen = set()

    def spy(split):
        seen.add((split.turn, split.words_left))
        assert (split.position.turn, split.position.remaining) == (split.turn, (split.words_left,))
        return -split.entropy

    fivefold.evaluate(START, strategy=spy, openers="crane")
    assert {(2, 5), (3, 2)} <= seen


def test_a_strategy_file_runs_from_the_command_line_and_from_no_request(cli, lists, tmp_path):
    (tmp_path / "My Rules.py").write_text(STRATEGY)
    name = f"{tmp_path / 'My Rules.py'}:Careful"
    assert cli("evaluate", *lists, "--strategy", name, "--workers", "1", "--json").json["strategy"] == "Careful"
    assert cli("suggest", *lists, "--strategy", name, "--json").json["source"] == "strategy"
    with pytest.raises(InputError, match="There is no strategy"):
        fivefold.suggest(START, strategy=name)


@pytest.mark.parametrize(
    ("code", "message"),
    [(None, "no file"), ("x = 1", "no function"), ("def f(:", "SyntaxError"), ("def f(s):\n  1 / 0", "line 2: Zero")],
)
def test_a_faulty_strategy_file_is_named(cli, lists, tmp_path, code, message):
    if code:
        (tmp_path / "own.py").write_text(code)
    result = cli("suggest", *lists, "--strategy", f"{tmp_path / 'own.py'}:f")
    assert (result.code, message in result.err) == (2, True)
