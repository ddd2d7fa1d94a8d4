from fivefold.coach.par import hard_answers
from fivefold.models.lexicon import word_list
from fivefold.operations.hosting import deal, steps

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


def test_the_coach_judges_each_guess_and_a_game_ends_in_its_review_but_is_not_saved(cli):
    out = cli(*PLAY, "--hidden", "ghost", "--coach", stdin="crane\nmoist\nfuzzy\n/undo\nghost\n").out
    during, review = out.split("Solved in 3.", 1)
    assert during.count("Skill") == 3
    assert "GHOST" not in during
    assert "luck" in review
    assert "FUZZY" not in review
    assert cli("games", "list", "--json").json["games"] == []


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
    assert "SNORT kept the game as short as it could be" in out


def test_a_word_that_is_also_a_command_is_a_guess(cli, tmp_path):
    (tmp_path / "four.txt").write_text("quit hint größ", encoding="utf-8")
    out = cli("play", "--guesses", tmp_path / "four.txt", "--hidden", "hint", stdin="quit\nhint\n").out
    assert "Solved in 2" in out
    assert " ß  Ö " in out


def test_a_code_page_without_squares_gets_symbols(cli_process):
    result = cli_process(*PLAY, "--hidden", "ghost", stdin="moist\nghost\n", PYTHONIOENCODING="cp1252")
    assert result.out.endswith("Wordle 2/6\n\n.y.gg\nggggg\n")


def test_a_link_sets_a_friend_a_word_without_showing_it(cli):
    link = cli("play", "--set", "Ghost", "--hard", "--model", "original").out.strip()
    assert "ghost" not in link
    result = cli("play", "--link", f"https://example.org/{link}", stdin="moist\ncrane\nghost\n")
    assert "Wordle 2/6*" in result.out
    assert "not allowed in hard mode" in result.err
    assert "damaged" in cli("play", "--link", link[:-2]).err
    assert "four to seven" in cli("play", "--set", "elephants").err
    assert "in one way" in cli("play", "--link", link, "--pick", "tough").err


def test_a_drawn_word_is_familiar_and_a_tough_one_is_hard_by_par():
    answers = {deal(model="frequency", seed=seed).answers[0] for seed in range(30)}
    assert len(answers) > 20
    assert answers <= set(word_list("familiar"))
    tough = deal(pick="tough", game="quordle", seed=1).answers
    assert len(set(tough)) == 4
    assert set(tough) <= set(hard_answers())


def test_against_the_adversary_each_guess_is_charged_what_it_added():
    told = steps(game="absurdle", rows=("agile", "agile", "snort", "dumpy", "chuck")).steps
    assert [(step.wasted, step.shortest) for step in told] == [(0, 4), (1, 5), (0, 5), (0, 5), (0, 5)]
    assert [bool(step.better) for step in told] == [False, True, False, False, False]
