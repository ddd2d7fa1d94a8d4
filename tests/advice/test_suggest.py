import threading

import pytest

import fivefold
from fivefold import Budget, Model, Position, Rules, load_model, solve, suggest
from fivefold.games.game import Player
from fivefold.games.wordle import optimal
from fivefold.games.wordle.valuer import SearchValuer


def words(result):
    return sorted(one["word"] for one in result.json["boards"][0]["candidates"])


def test_a_real_day(cli, shared_data):
    cli("history", "import", shared_data / "history.csv")
    command = ["suggest", "--guess", "crane", "--feedback", "00000", "--top", "5", "--date", "2026-03-09"]
    advice = cli(*command, "--json").json
    assert [one["exact"] for one in advice["suggestions"] + advice["possible_suggestions"]] == [True] * 10
    assert (advice["boards"][0]["remaining"], advice["model"]["history_to"]) == (1787, "2026-03-08")
    assert advice["coverage"] >= 0.99
    assert sum(one["probability"] for one in advice["boards"][0]["candidates"]) == pytest.approx(1)
    shown = cli(*command).out
    assert "daily for 2026-03-09, history to 2026-03-08" in shown
    assert advice["suggestions"][0]["word"].upper() in shown


def test_salet_is_worth_7920():
    best = suggest(Position(load_model("original")), openers=["salet"]).suggestions[0]
    assert (best.expected_guesses, best.exact) == (7920 / 2315, True)


@pytest.mark.slow
def test_the_opener_is_a_remembered_shortlist_that_threads_do_not_change(monkeypatch, home):
    start = Position(load_model("cooldown", date="2021-06-19"))
    advice = suggest(start)
    assert (advice.source, advice.suggestions[0].exact) == ("shortlist", False)
    assert (
        optimal.search(start, Player(workers=1), 1, 0).best[0].expected_guesses
        == advice.suggestions[0].expected_guesses
    )
    with monkeypatch.context() as patch:
        patch.setattr(optimal, "search", None)
        assert suggest(start) == advice
    (entry,) = (home / "cache" / "advice").iterdir()
    entry.write_text(entry.read_text().replace(advice.best, "xylyl"))
    assert suggest(start).suggestions == advice.suggestions


@pytest.mark.parametrize(("model", "count"), [("original", 263), ("wordlebot", 358), ("frequency", 1787)])
def test_counts_name_their_list(cli, model, count):
    shown = cli("suggest", "crane:⬛⬛⬛⬛⬛", "--model", model, "--strategy", "entropy").out
    assert f"{count:,} words left" in shown or f"of {count:,} that fit" in shown
    assert f"Model: {model}" in shown


def test_repeated_letters_keep_the_true_answer(cli):
    result = cli("suggest", "SASSY:GY-G-", "--model", "original", "--json")
    assert words(result) == ["slash", "smash", "spasm", "stash", "swash"]


def test_advice_widens_when_no_answer_fits(cli):
    rows = ["suggest", "slate:yyy--", "nasal:-gyyy", "--json"]
    assert words(cli(*rows, "--model", "wordlebot")) == ["balsa"]
    widened = cli(*rows, "--model", "nyt2022")
    assert words(widened) == ["balsa", "laksa", "palsa"]
    assert "widens" in widened.err
    uniform = cli(*rows, "--model", "nyt2022", "--recovery", "uniform").json
    assert {one["probability"] for one in uniform["boards"][0]["candidates"]} == {1 / 3}
    assert cli(*rows, "--model", "nyt2022", "--recovery", "refuse").code == 2
    game = cli("solve", "balsa", "--model", "original", "--json", "slate")
    assert game.json["won"]
    assert "widen" in game.err


def test_a_list_without_the_answer(cli, tmp_path):
    (tmp_path / "answers.txt").write_text("crane\nmoist\n")
    result = cli("suggest", "crane:-----", "moist:-y-gg", "--answers", tmp_path / "answers.txt", "--json")
    assert words(result) == ["ghost", "glost", "ytost"]


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        (["tooth:--y--"], ["Row 1", "no word can give", "tooth:.y..."]),
        (["crane:-----", "caulk:g----"], ["Rows 1 and 2", "C is absent in row 1, but green in row 2", "caulk:....."]),
        (["crane:g----", "moist:g----"], ["Rows 1 and 2", "letter 1"]),
        (["crane:ggggy"], ["yellow E has no other place"]),
        (["fuzzy:ggggg", "crane:-----"], ["Row 1 won"]),
        (["qajaq:gg-gg"], ["fits row 1"]),
        (["crnae:-----"], ["CRNAE is not one of"]),
        (["crane"], ["needs its colours"]),
        (["crane:----"], ["4 colours"]),
        (["--guess", "crane", "--guess", "moist", "--feedback", "00000"], ["pairs"]),
        (["\x1b[31mab:-----"], ["\\x1b"]),
    ],
)
def test_bad_rows_are_named(cli, rows, said):
    result = cli("suggest", *rows, "--model", "original")
    assert (result.code, result.out) == (2, "")
    assert all(part in result.err for part in said), result.err


def test_an_elimination_word_is_offered_but_not_in_hard_mode():
    model = Model.from_words(["bound", "found", "hound", "wound"], ["whiff", "mound"])
    best = [suggest(Position(model, Rules(mode=mode), ["mound:.gggg"])).best for mode in ("normal", "hard")]
    assert best == ["whiff", "found"]


def test_the_first_choice_does_not_depend_on_top_or_on_the_budget_running_out_later():
    position = Position(load_model("original"), rows=["crane:....."])
    for nodes in (1, 300_000, 3_000_000, None):
        firsts = [suggest(position, top=top, budget=Budget(nodes)).suggestions[0] for top in (1, 12)]
        assert firsts[0] == firsts[1]
        assert firsts[0].expected_guesses is not None
        assert firsts[0].exact == (nodes is None) or nodes == 3_000_000
        assert solve(position, "ghost", budget=Budget(nodes)).guesses[1] == firsts[0].word


def test_a_search_that_ran_out_of_nodes_does_not_spoil_the_next():
    valuer = SearchValuer(Position(load_model("original"), rows=["crane:....."]), Player(budget=Budget(1000)))
    values = [valuer.value(word) for word in ("fuzzy", "sloth")]
    assert [value.exact for value in values] == [False, False]
    assert values[0].guesses > values[1].guesses


def test_a_cancelled_search_gives_a_move_that_is_not_exact():
    cancel = threading.Event()
    threading.Timer(0.3, cancel.set).start()
    position = Position(load_model("wordlebot"), rows=["qajaq:....."])
    advice = suggest(position, budget=Budget(nodes=10**15, cancel=cancel), top=50)
    assert len(advice.suggestions) == 50
    assert not advice.suggestions[-1].exact


def test_solve_labels_forced_rows(cli):
    result = cli("solve", "ghost", "crane", "moist", "--model", "original")
    assert (result.out.count("forced"), "Solved in 3" in result.out, "263" in result.out) == (2, True, True)


def test_finished_games(cli):
    assert "Solved in 1" in cli("suggest", "crane:ggggg").out
    assert cli("suggest", "crane:.....", "--max-guesses", "1", "--json").json["suggestions"] == []
    with pytest.raises(fivefold.RefusedError):
        suggest(Position(load_model("original"), rows=["crane:ggggg"])).best  # noqa: B018


def test_advice_in_a_notebook_is_escaped():
    advice = suggest(Position(Model.from_words(["bound", "found"], name="<b>")))
    assert "Play FOUND." in advice._repr_html_()
    assert "&lt;b&gt;" in advice._repr_html_()


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[search]\nnodez = 5", "Did you mean search.nodes?"),
        ("[search]\ncoverage = 2", "from 0.5 to 1.0"),
        ("[search]\ncoverage = nan", "must be a number"),
        ("[search]\nnodes = 'many'", "must be a whole number"),
        ("[search", "not valid TOML"),
        ("version = 2", "Upgrade"),
        ("a = " + "[" * 5000, "not valid TOML"),
        ("a." * 5000 + "a = 1", "nested"),
    ],
    ids=range(8),
)
def test_bad_settings_are_named(cli, tmp_path, text, said):
    (tmp_path / "settings.toml").write_text(text)
    result = cli("suggest", "--config", tmp_path / "settings.toml")
    assert (result.code, said in result.err) == (2, True), result.err


def test_the_cost_of_a_loss_is_a_setting(tmp_path):
    model = Model.from_words({"bound": 20, "found": 1, "hound": 1, "wound": 1}, ["whiff"])
    position = Position(model, Rules(max_guesses=2))
    (tmp_path / "risky.toml").write_text("[search]\nloss_cost = 3", encoding="utf-16")
    assert (suggest(position).best, suggest(position, config=tmp_path / "risky.toml").best) == ("whiff", "bound")
