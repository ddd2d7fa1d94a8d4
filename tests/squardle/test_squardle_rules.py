import csv
import random

import pytest

from fivefold.errors import FeedbackError, InputError
from fivefold.rules.squardle import Hint, Standing, checked_hints, letters_of, parse_hints, score, write_hints

BOARD = ("ethos", "dumpy", "windy", "endow", "hymen", "slyly")


def records(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def recorded_hints(record):
    columns = (record[f"h_{name}"] + record[f"v_{name}"] for name in ("colours", "row_arrows", "col_arrows"))
    return tuple(Hint(colour.lower(), int(row), int(column)) for colour, row, column in zip(*columns, strict=True))


@pytest.mark.parametrize(
    ("slot", "guess", "shown"),
    [
        (0, "raise", "bbwy1y1,bbwwr1"),
        (1, "mummy", "y1ggy1g,r1wgr1o11"),  # The only M of DUMPY is green, yet both others are yellow.
        (2, "lolly", "wwwwg,r2wr2gg"),
    ],
)
def test_nothing_is_used_up(slot, guess, shown):
    assert write_hints(score(BOARD, slot, guess)) == shown


def test_the_real_games_feedback_is_reproduced(shared_data):
    vectors = records(shared_data / "squardle_feedback.csv")
    assert len(vectors) == 300
    for vector in vectors:
        slot, hints = int(vector["slot"]), recorded_hints(vector)
        assert score(vector["board"].split(), slot, vector["guess"]) == hints
        assert checked_hints(vector["guess"], slot, parse_hints(write_hints(hints))) == hints


def test_the_real_games_are_reproduced(shared_data):
    turns = records(shared_data / "squardle_games.csv")
    assert len({turn["game"] for turn in turns}) == 24
    for turn in turns:
        if turn["turn"] == "1":
            standing = Standing()
        assert standing.slot == int(turn["slot"])
        hints = score(turn["board"].split(), standing.slot, turn["guess"])
        assert hints == recorded_hints(turn)
        standing = standing.after(hints)
        assert standing.solved.bit_count() == int(turn["solved_squares"])
        assert sum(standing.complete) == int(turn["complete_words"])
        assert standing.guesses_left == int(turn["guesses_left"])
        assert ("won" if standing.won else "lost" if standing.lost else "playing") == turn["status"]


@pytest.mark.parametrize(
    "text", ["bbwyy,bbwwr", "BBWYY BBWWR", " bbwyy / bbwwr ", "bbwyybbwwr", "..wyy, --wwr", "⬛⬛⬜️🟨🟨 ⬛⬛⬜⬜🟥"]
)
def test_ways_to_write_colours(text):
    assert write_hints(parse_hints(text)) == "bbwyy,bbwwr"


def test_arrows_belong_to_their_line():
    assert parse_hints("o21y2r2oy,ggggg")[:5] == (("o", 2, 1), ("y", 2, 0), ("r", 0, 2), ("o", 0, 0), ("y", 0, 0))


@pytest.mark.parametrize(
    ("guess", "text", "cause"),
    [
        ("raise", "bbwyy", "5 colours"),
        ("raise", "bbwy,ybbwwr", "4 colours across and 6 down"),
        ("raise", "bbwyx,bbwwr", "'x'"),
        ("raise", "bbwyo2,bbwwr", "'o2' is not a hint"),
        ("raise", "bbwyg1,bbwwr", "'g1' is not a hint"),
        ("raise", "bbwyy0,bbwwr", "'y0' is not a hint"),
        ("raise", "b" * 1000, "too long"),
        ("raise", "ybwyy,bbwwr", "R at row 1, column 1 is one square"),
        ("eerie", "y1bbbb,y2bbbb", "y1 across and y2 down"),
        ("raise", "bbwy2y,bbwwr", "S at row 1, column 4 cannot have 2 arrows along its row"),
        ("eerie", "br2bbb,bbbbb", "cannot have 2 arrows along its column"),
    ],
)
def test_bad_hints_name_their_cause(guess, text, cause):
    with pytest.raises(FeedbackError, match=cause):
        checked_hints(guess, 0, parse_hints(text))


def test_arrows_on_one_copy_of_the_shared_square_serve_both():
    assert write_hints(checked_hints("eerie", 0, parse_hints("obbbb,o21bbbb"))) == "o21bbbb,o21bbbb"


def test_words_that_do_not_cross_are_named():
    with pytest.raises(InputError, match="DUMPY and HOTEL do not cross at row 3, column 3"):
        letters_of((*BOARD[:4], "hotel", "slyly"))


def test_any_text_is_read_or_refused():
    chance, read = random.Random(0), 0
    for _ in range(3000):
        symbols = chance.choices(["g", "y", "r", "o", "w", "b", "y2", "o21", "🟥"], k=10)
        for _ in range(chance.randrange(3)):
            symbols.insert(chance.randrange(11), chance.choice([*"0129,/ \n\0²٣İ\ud800\ufe0f…", "99" * 40]))
        try:
            hints = parse_hints("".join(symbols))
        except FeedbackError:
            continue
        read += 1
        assert parse_hints(write_hints(hints)) == hints
    assert 500 < read < 2500
