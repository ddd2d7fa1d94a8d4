PLAY = ("play", "--model", "original", "--strategy", "entropy")


def test_a_game_ends_with_its_share_text(cli):
    result = cli(*PLAY, "--hidden", "ghost", "--hard", stdin="crane\nxx\nmoist\ncrane\nGHOST\n")
    assert result.out.endswith("Wordle 3/6*\n\n⬛⬛⬛⬛⬛\n⬛🟨⬛🟩🟩\n🟩🟩🟩🟩🟩\n")
    assert "[T] Y  U  . (O)" in result.out
    assert "CRANE is not allowed in hard mode: letter 4 must be S" in result.err


def test_hints_grow_stronger_and_are_owned_up_to(cli):
    out = cli(*PLAY, "--hidden", "ghost", stdin="crane\n/hint\n/hint\nhint\n/give up\n").out
    assert "263" in out
    assert "The answer was GHOST" in out
    assert "X/6 (3 hints)" in out


def test_leaving_gives_nothing_away(cli):
    result = cli(*PLAY, "--hidden", "ghost", stdin="crane\n/undo\n")
    assert result.code == 0
    assert "GHOST" not in result.out + result.err
    assert "taken back" in result.err


def test_a_seed_fixes_the_word(cli):
    first, again, other = (cli(*PLAY, "--seed", seed, stdin="/give up\n").out for seed in (1, 1, 2))
    assert first == again != other


def test_a_past_day_comes_from_the_history(cli, tmp_path):
    assert "history sync" in cli(*PLAY, "--date", "2024-03-15").err
    assert "past puzzles" in cli(*PLAY, "--daily").err
    (tmp_path / "past.csv").write_text("date,answer\n2024-03-15,ghost\n")
    assert cli("history", "import", tmp_path / "past.csv").code == 0
    assert "Wordle 1,000 1/6" in cli(*PLAY, "--date", "2024-03-15", stdin="ghost\n").out


def test_the_adversary_allows_undo(cli):
    out = cli("play", "--game", "absurdle", stdin="agile\ncrane\n/undo\nsnort\ndumpy\nchuck\n").out
    assert "Absurdle 4/∞" in out


def test_a_word_that_is_also_a_command_is_a_guess(cli, tmp_path):
    (tmp_path / "four.txt").write_text("quit hint größ", encoding="utf-8")
    out = cli("play", "--guesses", tmp_path / "four.txt", "--hidden", "hint", stdin="quit\nhint\n").out
    assert "Solved in 2" in out
    assert " ß  Ö " in out


def test_a_code_page_without_squares_gets_symbols(cli_process):
    result = cli_process(*PLAY, "--hidden", "ghost", stdin="moist\nghost\n", PYTHONIOENCODING="cp1252")
    assert result.out.endswith("Wordle 2/6\n\n.y.gg\nggggg\n")
