def assist(cli, *lines):
    return cli("assist", "--model", "original", "--opener", "crane", stdin="".join(f"{line}\n" for line in lines))


def test_a_whole_game_with_colours_alone_for_the_suggested_word(cli):
    result = assist(cli, ".....", "MOIST -Y-GG", "ggggg")
    assert (result.code, "Solved in 3" in result.out) == (0, True)
    assert " G  H  O  S  T   ggggg" in result.out


def test_end_of_input_is_a_clean_exit(cli):
    assert assist(cli).code == 0


def test_undo(cli):
    result = assist(cli, "undo", "crane .....", "undo")
    assert "nothing to undo" in result.err
    assert result.out.count("2,315 words left") == 2


def test_a_clash_keeps_the_game_and_an_edit_tries_the_row_again(cli):
    result = assist(cli, "crane .....", "caulk g....", "edit 1 g....", "edit 9 crane .....")
    assert "C is absent in row 1, but green in row 2" in result.err
    assert " C  R  A  N  E   g....\n C  A  U  L  K   g...." in result.out
    assert "no row 9" in result.err


def test_a_refused_word_is_replaced_and_uses_no_turn(cli):
    result = assist(cli, "crane .....", "refused")
    before, after = result.out.split("263 words left")[1].split("262 words left")
    assert "SLOTH" in before
    assert "SLOTH" not in after
    assert "Row 3" not in result.err
