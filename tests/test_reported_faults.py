"""Inputs that broke other solvers. Those about one area, such as word files or shares, are among its tests."""

import tracemalloc

from fivefold import Position, load_model, suggest
from fivefold.games.game import Player


def test_the_offer_for_a_yellow_on_the_wrong_twin_leaves_words(cli):
    assert "tooth:.y..." in cli("suggest", "tooth:--Y--", "--model", "original").err
    assert Position(load_model("original"), rows=["tooth:-Y---"]).remaining == (114,)


def test_a_headline_average_names_its_lists_mode_and_losses(cli, tmp_path):
    (tmp_path / "mine.txt").write_text("bound\nfound\nhound\nwound\n")
    shown = cli("evaluate", "--guesses", tmp_path / "mine.txt", "--strategy", "entropy", "--hard", "--max-guesses", 3)
    assert [part for part in ("mine.txt", "4 answers", "hard mode", "los") if part not in shown.out.lower()] == []


def test_each_quordle_board_keeps_its_own_words(cli):
    hidden = ["ghost", "plank", "crime", "moist"]
    game = ["suggest", "--game", "quordle", "--strategy", "entropy", "--json"]
    boards = cli(*game, "crane:-----,--GG-,GG--G,-----").json["boards"]
    assert cli(*game, "--hidden", ",".join(hidden), "crane").json["boards"] == boards
    left = [{one["word"] for one in board["candidates"]}.intersection(hidden) for board in boards]
    assert left == [{"ghost", "moist"}, {"plank"}, {"crime"}, {"ghost", "moist"}]


def test_every_word_against_every_word_never_needs_the_whole_table():
    start = Position(load_model("frequency"))
    suggest(start.play("crane:....."), strategy="entropy")  # Compiling must not be counted.
    tracemalloc.start()
    try:
        start.game.advise(start, Player("entropy", workers=1), 1)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < len(start.model.guesses) ** 2 / 2


def test_a_row_is_readable_with_no_colour(cli):
    shown = cli("solve", "ghost", "moist", "--model", "original", "--strategy", "entropy").out
    assert "\x1b" not in shown
    assert any("MOIST" in line.replace(" ", "") and ".y.gg" in line.lower() for line in shown.splitlines())
