import io
import random
from itertools import product

import numpy as np
import pytest
from PIL import Image, ImageDraw
from screenshots import THEMES, Screen, Theme, rows_of, spoiled

import fivefold
from fivefold.errors import InputError
from fivefold.formats.pictures.grid import regions
from fivefold.formats.pictures.reading import Lexicon, letters_in, read_picture
from fivefold.formats.text import File
from fivefold.host.images import pixels_of
from fivefold.rules.feedback import COLOURS, score

GAME = ["crane", "moist", "ghost"], ["ghost"]
EIGHT = ["ghost", "lemon", "about", "brave", "cider", "dwell", "eagle", "flint"]
GUESSES = ["crane", "moist", "lemon", "build", "cider", "pygmy"]


@pytest.fixture(scope="module")
def model():
    return fivefold.load_model("frequency")


@pytest.fixture(scope="module")
def read(model):
    return lambda picture: read_picture(np.asarray(picture), model.answers, model.weights)


def codes(reading):
    return [note.code for note in reading.notes]


def saved(image, kind, **options):
    image.save(file := io.BytesIO(), kind, **options)
    return File("board", file.getvalue())


def test_regions_match_a_flood_fill():
    for seed in range(30):
        mask = np.random.default_rng(seed).random((12, 15)) < 0.55
        left, expected = {tuple(cell) for cell in np.argwhere(mask).tolist()}, set()
        while left:
            region = [left.pop()]
            for y, x in region:
                region += (near := left & {(y + 1, x), (y - 1, x), (y, x + 1), (y, x - 1)})
                left -= near
            expected.add(frozenset(region))
        found = {}
        for line, start, end, label in zip(*regions(mask), strict=True):
            found.setdefault(label, set()).update((line, x) for x in range(start, end))
        assert set(map(frozenset, found.values())) == expected


def test_the_readers_colours_match_plain_scoring():
    words = ["".join(letters) for letters in product("abc", repeat=4)]
    lexicon = Lexicon(words, None)
    for guess, letters in zip(words, lexicon.letters.T, strict=True):
        colours = ["".join(COLOURS[code] for code in row) for row in lexicon.colours(letters).T]
        assert colours == [score(guess, answer) for answer in words]


@pytest.mark.parametrize("theme", THEMES)
def test_every_theme_scaled_and_compressed(theme, read, model):
    chance = random.Random(theme)
    for width, quality in ((200, 80), (330, 55), (800, None)):
        guesses = chance.sample(model.answers[:4000], chance.randint(1, 6))
        answers = [chance.choice([guesses[-1], chance.choice(model.answers[:4000])])]
        reading = read(spoiled(Screen(THEMES[theme]).draw(guesses, answers), width / 330, quality))
        assert (reading.rows, codes(reading)) == (rows_of(guesses, answers), [])


def test_a_small_board_on_a_wide_desktop(read):
    desktop = Image.new("RGB", (2560, 1440), "#121213")
    desktop.paste("#dee1e6", (0, 0, 2560, 110))
    desktop.paste(Screen(tile=38).draw(*GAME), (1500, 300))
    assert (read(desktop).rows, read(desktop).sure) == (rows_of(*GAME), True)


@pytest.mark.parametrize("theme", ["light", "dark", "pale"])
@pytest.mark.parametrize("typed", ["gh", "ghost"])
def test_a_typed_row_is_left_out_and_a_grey_row_is_not(theme, typed, read):
    for guesses in (["crane"], ["moist", "crane"]):
        reading = read(Screen(THEMES[theme]).draw(guesses, ["moult"], typed))
        assert (reading.rows, reading.sure) == (rows_of(guesses, ["moult"]), True)


def test_an_empty_board_has_no_rows(read):
    reading = read(Screen().draw([], ["ghost"], "cr"))
    assert (reading.rows, reading.sure) == ((), True)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_letter_under_a_toast_is_worked_out_and_marked(theme, read):
    screen = Screen(THEMES[theme])
    game = ["plain", "snort"], ["snort"]
    reading = read(screen.toast(screen.draw(*game), -0.25, 2))
    assert (reading.rows, reading.doubtful, reading.sure) == (rows_of(*game), ((0, 2),), False)
    assert read(screen.toast(screen.draw(*game), -0.65, 2)).sure


def test_a_row_that_is_scribbled_out_keeps_its_place(read):
    screen = Screen()
    picture, top = screen.draw(*GAME), screen.corner(1, 0)[1]
    picture.paste("magenta", (20, top + 18, picture.width - 20, top + 44))
    reading = read(picture)
    assert (reading.rows[::2], {row for row, _ in reading.doubtful}) == (rows_of(*GAME)[::2], {1})


def test_cut_edges(read):
    screen = Screen()
    (left, top), (right, bottom), picture = screen.corner(0, 0), screen.corner(6, 5), screen.draw(*GAME)
    reading = read(picture.crop((left + 9, top + 9, right - 14, bottom - 30)))
    assert (reading.rows, reading.sure) == (rows_of(*GAME), True)
    for lost in (45, 64):  # Most of the first row, and all of it.
        reading = read(picture.crop((0, top + lost, picture.width, picture.height)))
        assert (reading.rows, codes(reading)) == (rows_of(*GAME)[1:], ["picture_cut"])


def test_a_word_that_is_not_listed_is_kept_and_marked(read):
    game = ["crane", "xqzvk", "ghost"], ["ghost"]
    reading = read(Screen().draw(*game))
    assert (reading.rows, "picture_unlisted" in codes(reading)) == (rows_of(*game), True)
    assert {row for row, _ in reading.doubtful} == {1}


def test_colours_that_no_answer_gives_are_kept_and_marked(read):
    screen = Screen()
    picture, top = screen.draw(*GAME), screen.corner(1, 0)[1]
    picture.paste(screen.draw(["crane"], ["crank"]).crop((0, 0, picture.width, top)))
    reading = read(picture)
    assert (reading.rows[0], "picture_clash" in codes(reading)) == ("crane:gggg.", True)


@pytest.mark.parametrize(("count", "across", "theme"), [(2, 2, "light"), (4, 2, "night"), (8, 4, "pale")])
def test_many_boards(count, across, theme, read):
    screen = Screen(THEMES[theme], tile=36, wide=1.3, across=across, limit=count + 5)
    reading = read(spoiled(screen.draw(GUESSES[:5], EIGHT[:count], "gh"), 1, 80))
    assert (reading.rows, reading.sure) == (rows_of(GUESSES[:5], EIGHT[:count]), True)


def test_boards_that_are_scrolled_away_are_missed_until_another_picture_shows_them(read):
    screen = Screen(THEMES["night"], tile=36, across=2, limit=13)
    picture = screen.draw(GUESSES, EIGHT)
    upper = read(picture.crop((0, 0, picture.width, screen.corner(2, 0, 4)[1])))
    assert (upper.rows, codes(upper)) == (rows_of(GUESSES, EIGHT[:4]), ["picture_boards"])
    # Only the foot of the second board shows, but it is solved, so its colours follow.
    lower = read(picture.crop((0, screen.corner(2, 0)[1] - 1, picture.width, picture.height)))
    assert (lower.rows, codes(lower)) == (rows_of(GUESSES, EIGHT[1:]), ["picture_boards"])
    assert (upper.joined(lower).rows, upper.joined(lower).sure) == (rows_of(GUESSES, EIGHT), True)
    with pytest.raises(InputError, match="same guesses"):
        upper.joined(read(Screen().draw(*GAME)))


def test_a_dithered_picture(read):
    screen = Screen(THEMES["pale"], tile=36, wide=1.4, across=2, limit=9)
    picture = screen.draw(GUESSES[:4], EIGHT[:4]).convert("P", palette=Image.Palette.WEB).convert("RGB")
    assert (read(picture).rows, read(picture).sure) == (rows_of(GUESSES[:4], EIGHT[:4]), True)


@pytest.mark.parametrize(("yellow", "green"), [("#04a8b9", "#fea602"), ("#f59e0b", "#22c55e")])
def test_amber_is_green_beside_blue_and_yellow_beside_green(yellow, green, read):
    screen, game = (
        Screen(THEMES["dark"]._replace(yellow=yellow, green=green), across=2, limit=7),
        (["snake"], ["snaky", "annoy"]),
    )
    assert read(screen.draw(*game)).rows == rows_of(*game)


def test_keys_that_look_like_tiles_are_no_rows(read):
    theme = Theme("white", "white", "#ffc72f", "#00c680", "black", "black", "black", "black")
    screen, game = Screen(theme, tile=50, across=2, limit=7, keyboard=False), (["adieu", "catch"], ["rumen", "honey"])
    picture = screen.draw(*game)
    pen = ImageDraw.Draw(picture)
    for row, keys in enumerate(["OWERTYUIOP", "ASDFGHJKLM", "ZZXCVBNMMM"]):
        for at, key in enumerate(keys):
            x, y = screen.corner(7 + row, at % 5, at // 5)
            pen.rectangle([x, y, x + 49, y + 49], "white", "black")
            screen.write(pen, (x + 25, y + 25), key, "black")
    assert (read(picture).rows, read(picture).sure) == (rows_of(*game), True)


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("words", ["tale moss most", "strain cloudy closet", "retains clothed clotted"])
def test_words_of_four_to_seven_letters(words, theme):
    words = words.split()
    pixels = spoiled(Screen(THEMES[theme], tile=48, letters=len(words[0])).draw(words, words[-1:]), 0.9, 80)
    reading = read_picture(pixels, words)
    assert (letters_in(pixels, (5, 4, 6, 7)), reading.rows) == (len(words[0]), rows_of(words, words[-1:]))
    assert reading.sure


def test_a_list_may_have_a_few_words_with_accents():
    pixels = np.asarray(Screen().draw(*GAME))
    assert read_picture(pixels, ["crêpe", *GAME[0]], [4, 3, 2, 1]).rows == rows_of(*GAME)
    with pytest.raises(InputError, match="from A to Z"):
        read_picture(pixels, ["слово", "книга"])


def test_two_players_games_are_not_taken_for_one(read):
    screen = Screen(keyboard=False)
    one, other = screen.draw(*GAME), screen.draw(["crate", "hoist", "ghost"], ["ghost"])
    assert not read(np.hstack([one, other])).sure


def test_no_spoilt_picture_is_read_wrongly_and_surely(read, model):
    right = 0
    for seed in range(24):
        chance = random.Random(seed)
        screen, guesses = Screen(chance.choice([*THEMES.values()])), chance.sample(model.answers, 4)
        picture = screen.draw(guesses, guesses[-1:]).rotate(chance.uniform(-2, 2), Image.Resampling.BILINEAR)
        if seed % 2:
            screen.toast(picture, chance.uniform(-0.5, 3), chance.uniform(0, 4), chance.uniform(0.5, 4))
        try:
            reading = read(spoiled(picture, chance.uniform(0.35, 0.8), chance.randint(20, 70)))
        except InputError:
            continue
        right += reading.rows == rows_of(guesses, guesses[-1:])
        assert reading.rows == rows_of(guesses, guesses[-1:]) or not reading.sure, seed
    assert right >= 8


def test_pictures_with_no_board_are_refused(read):
    noise = np.random.default_rng(0).integers(0, 256, (300, 300, 3), dtype=np.uint8)
    squared = np.full((400, 200, 3), 255, dtype=np.uint8)
    squared[::40] = squared[:, ::40] = 0
    for picture in (noise, squared, noise[:1, :1], noise[:200, :1], Image.new("RGB", (3000, 2), "white")):
        with pytest.raises(InputError, match="no board"):
            read(picture)
    share = Image.new("RGB", (300, 200), "white")
    for row, column in np.ndindex(3, 5):
        ImageDraw.Draw(share).rectangle([10 + 50 * column, 10 + 50 * row, 54 + 50 * column, 54 + 50 * row], "green")
    with pytest.raises(InputError, match="no letters"):
        read(share)


@pytest.mark.parametrize(
    ("kind", "mode"), [("PNG", "RGBA"), ("PNG", "P"), ("JPEG", "CMYK"), ("WEBP", "RGB"), ("AVIF", "RGB")]
)
def test_kinds_of_file(kind, mode, read):
    picture = Screen().draw(*GAME).convert(mode, palette=Image.Palette.ADAPTIVE)
    assert read(pixels_of(saved(picture, kind))).rows == rows_of(*GAME)


def test_a_photo_is_turned_the_right_way_up(read):
    picture = Screen().draw(*GAME).transpose(Image.Transpose.ROTATE_90)
    picture.getexif()[0x0112] = 6
    assert read(pixels_of(saved(picture, "JPEG", exif=picture.getexif()))).rows == rows_of(*GAME)


def test_files_that_cannot_be_read():
    whole = saved(Screen().draw(*GAME), "PNG").content
    for content, message in [
        (whole[: len(whole) // 2], "damaged"),
        (b"", "not a PNG"),
        (b"crane:..y.g", "not a PNG"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC.*JPEG or PNG"),
        (saved(Image.new("1", (7000, 7000)), "PNG").content, "40 million pixels"),
    ]:
        with pytest.raises(InputError, match=message):
            pixels_of(File("board", content))
