import base64
import csv

import pytest
from PIL import Image
from screenshots import THEMES, Screen, rows_of

import fivefold
from fivefold.operations import requested

GAME = ["crane", "moist", "ghost"], ["ghost"]
FOUR = ["ghost", "lemon", "about", "brave"]
ORIGINAL = ("--model", "original", "--json")


@pytest.fixture
def shot(tmp_path):
    def save(picture, name="shot.png"):
        picture.save(tmp_path / name)
        return tmp_path / name

    return save


def test_read_prints_rows_and_the_library_agrees(cli, shot):
    path = shot(Screen().draw(*GAME), "shot.jpg")
    result = cli("read", path)
    assert (result.out, result.err) == ("crane:.....\nmoist:.y.gg\nghost:ggggg\n", "")
    given = cli("read", path, "--json").json
    assert (given["rows"], given["sure"], given["game"]) == (list(rows_of(*GAME)), True, "wordle")
    assert fivefold.read(path).to_dict() == given


def test_advice_and_reviews_are_those_of_the_typed_rows(cli, shot):
    rows = rows_of(*GAME)
    advice = cli("suggest", "--image", shot(Screen().draw(["crane"], ["ghost"], "mo")), rows[1], *ORIGINAL)
    assert advice.json == cli("suggest", *rows[:2], *ORIGINAL).json | {"read_sure": True}
    assert rows[0] in advice.err
    path = shot(Screen().draw(*GAME))
    assert cli("review", "--image", path, *ORIGINAL).json["rows"] == cli("review", *rows, *ORIGINAL).json["rows"]
    hidden = cli("review", "--image", path, "--no-spoilers", *ORIGINAL)
    assert (hidden.code, "ghost" in (hidden.out + hidden.err).lower()) == (0, False)


def test_an_unsure_reading_says_where_and_is_not_saved(cli, shot):
    screen = Screen()
    path = shot(screen.toast(screen.draw(["plain", "snort"], ["snort"]), -0.25, 2))
    result = cli("read", path, "--json")
    assert (result.json["sure"], result.json["doubtful"]) == (False, [{"row": 0, "column": 2}])
    assert "Check row 1: PL[A]IN" in result.err
    assert cli("review", "--image", path, *ORIGINAL).json["read_sure"] is False
    assert cli("review", "--image", path, "--save", *ORIGINAL).code == 2


def test_the_number_of_boards_names_the_game(cli, shot):
    screen, guesses = Screen(THEMES["night"], tile=36, across=2, limit=9), ["crane", "lemon", "ghost"]
    picture, middle = screen.draw(guesses, FOUR), screen.corner(0, 0, 2)[1] - 5
    upper = shot(picture.crop((0, 0, picture.width, middle)), "upper.png")
    lower = shot(picture.crop((0, middle, picture.width, picture.height)), "lower.png")
    assert "Repeat --image" in cli("suggest", "--image", upper).err
    assert "Octordle has 8 boards, but 4" in cli("suggest", "--image", shot(picture), "--game", "octordle").err
    advice = cli("suggest", "--image", upper, "--image", lower, "--strategy", "entropy", "--json").json
    assert (len(advice["boards"]), advice["read_sure"]) == (4, True)


def test_ones_own_words(cli, shot, tmp_path):
    (tmp_path / "words.txt").write_text("qzxvb\nghost\n")
    path = shot(Screen().draw(["qzxvb"], ["ghost"]))
    assert not cli("read", path, "--json").json["sure"]
    assert cli("read", path, "--guesses", tmp_path / "words.txt", "--json").json["sure"]


def test_refusals(cli, shot, tmp_path):
    (tmp_path / "notes.png").write_text("crane")
    for arguments, message in [
        (("read", tmp_path / "notes.png"), "notes.png is not a PNG"),
        (("read", tmp_path / "absent.png"), "Cannot read"),
        (("review", "--image", shot(Screen().draw([], ["ghost"]))), "no game yet"),
        (("review", "crane", "--image", tmp_path / "shot.png"), "either"),
    ]:
        result = cli(*arguments)
        assert (result.code, result.out, message in result.err) == (2, "", True), result.err


def test_the_page_sends_a_canvas():
    def ask(**picture):
        return requested("read", {"pictures": [picture]}).run().to_dict()

    image = Screen().draw(*GAME).convert("RGBA")
    data = base64.b64encode(image.tobytes()).decode()
    assert ask(width=image.width, height=image.height, base64=data)["rows"] == list(rows_of(*GAME))
    for width, height, text in ((image.width - 1, image.height, data), (0, 0, ""), (1, 1, "é"), (-1, 1, "AAAA")):
        with pytest.raises(fivefold.InputError, match="each pixel"):
            ask(width=width, height=height, base64=text)


def test_real_screenshots(shared_data):
    """A label is a row, a bare word or a word with `?` for a hidden letter."""
    folder, sure = shared_data / "screenshots", 0
    for label in csv.DictReader((folder / "labels.csv").read_text(encoding="utf-8").splitlines()):
        if label["note"].startswith("negative"):
            with pytest.raises(fivefold.InputError):
                fivefold.read(folder / label["file"])
        if not label["rows"]:
            continue
        seen, wanted = fivefold.read(folder / label["file"]), label["rows"].removeprefix("(empty board)").split()
        assert len(seen.rows) == len(wanted), label["file"]
        for row, text in zip(seen.rows, wanted, strict=True):
            assert all(one in ("?", other) for one, other in zip(text, row, strict=False)), label["file"]
        sure += seen.sure
    assert sure >= 27


@pytest.mark.parametrize(
    ("name", "game", "last_row"),
    [
        ("quordle-light.png", "quordle", "delay:yy.y.,yyyg.,.y...,ggyg."),
        ("octordle-colour-blind.jpg", None, "snake:gggg.,.yy.."),
        ("dordle.png", "dordle", "catch:.....,....y"),
    ],
)
def test_real_screenshots_of_many_boards(name, game, last_row, shared_data):
    seen = fivefold.read(shared_data / "cases" / name)
    assert (seen.game, seen.sure, seen.rows[-1]) == (game, game is not None, last_row)


def test_a_real_screenshot_reads_the_same_as_avif(shared_data, tmp_path):
    real = shared_data / "cases" / "quordle-light.png"
    Image.open(real).convert("RGB").save(tmp_path / "copy.avif")
    assert fivefold.read(tmp_path / "copy.avif") == fivefold.read(real)


def test_the_number_of_letters_is_found_from_the_picture(cli, shot):
    for words in (["tale", "most"], ["strain", "closet"], ["retains", "clothed"]):
        path = shot(Screen(tile=48, letters=len(words[0])).draw(words, words[-1:]))
        seen = cli("read", path, "--json").json
        assert (seen["rows"], seen["sure"]) == (list(rows_of(words, words[-1:])), True)
        assert seen["model"] == f"english-{len(words[0])}"
