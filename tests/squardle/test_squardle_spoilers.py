"""With --no-spoilers, the grid must not spell out the words that the lists withhold."""

GAME = ("--game", "squardle", "--no-spoilers")
BOARD_KNOWN = ("raise:bbwyy,bbwwr", "mummy:yggyg,rwgro", "lolly:wwwwg,r2wr2gg")


def test_deduced_letters_are_withheld_and_solved_ones_are_not(cli):
    grid = cli("suggest", *BOARD_KNOWN, *GAME, "--json").json["grid"]
    assert ["".join(cell["letter"] for cell in grid[row]) for row in (0, 2)] == ["?????", "?um?y"]


def test_the_terminal_spells_no_word_of_the_board(cli):
    board = "ethos,dumpy,windy,endow,hymen,slyly"
    for result in (cli("suggest", *BOARD_KNOWN, *GAME), cli("solve", board, *GAME)):
        shown = (result.out + result.err).lower().replace(" ", "")
        assert result.code == 0
        assert [word for word in board.split(",") if word in shown] == []
