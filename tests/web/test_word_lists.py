"""Other lengths, and a player's own word list, in a real browser."""

import re

import pytest
from playwright.sync_api import expect
from screenshots import Screen

from fivefold.rules.feedback import score

TURKISH = ["ılık", "ilik", "kılı", "ilgi", "ışık", "işçi", "çığı"]


def text_file(name, words):
    return {"name": name, "mimeType": "text/plain", "buffer": "\n".join(words).encode()}


def test_six_letters_get_advice_and_a_review(visitor):
    page = visitor.page
    visitor.open(game="english-6")
    visitor.enter(f"plants{score('plants', 'planet')}")
    expect(page.get_by_role("group", name="Plausible words")).to_contain_text("PLANET")
    visitor.enter("planet222222")
    visitor.press("Review this game")
    page.locator("[data-skill]").wait_for()


@pytest.mark.parametrize("game", ["tale lame game", "captain plaster planets"])
def test_other_lengths_are_reviewed_from_their_words_and_read_from_a_picture(visitor, game, tmp_path):
    page, words = visitor.page, game.split()
    visitor.open("review")
    visitor.review(game)
    expect(visitor.region("Result")).to_contain_text(f"{len(words[0])} letters")
    Screen(letters=len(words[0])).draw(words[:2], words[-1:]).save(tmp_path / "game.png")
    visitor.open()
    visitor.choose_file("Read a screenshot", tmp_path / "game.png")
    expect(page.get_by_label("Game", exact=True)).to_have_value(f"english-{len(words[0])}")
    expect(page.get_by_role("button", name="Edit guess")).to_have_text([word.upper() for word in words[:2]])


def test_a_review_of_equations_never_speaks_of_words_and_shows_colours_as_tiles(visitor):
    page = visitor.page
    visitor.open("review")
    visitor.review("48-32=16 10+57=67 15+61=76")
    for region in ("Result", "The opener", "Guess by guess"):
        assert not re.search(r"\b(word|letter)s?\b", visitor.region(region).text_content(), re.IGNORECASE)
    page.get_by_label("Your guesses").fill("crane:..... moist:.g..y ghost:ggggg")
    visitor.press("Review")
    expect(page.get_by_role("alert")).to_be_visible()
    assert not re.search(r"[.yg]{5}|Try again", page.get_by_role("alert").inner_text())


def test_a_list_in_another_alphabet_is_kept_and_played_and_a_bad_one_changes_nothing(phone):
    page, alert = phone.page, phone.page.get_by_role("alert")
    phone.open("play/options")
    phone.choose_file("Add a list", text_file("türkçe.txt", [*TURKISH, "kırık", "çiçek", "ışıma"]))
    expect(alert).to_contain_text("letters")
    phone.press("Keep those")
    expect(page.get_by_label("Game", exact=True)).to_have_value("own:türkçe")
    for key in "İŞÇİ":
        page.get_by_role("button", name=key, exact=True).tap()
    phone.enter(score("işçi", "ışık"))
    page.reload()
    expect(page.locator("[data-best-guess]")).to_have_attribute("data-best-guess", "ışık")
    expect(page.get_by_role("button", name="Edit guess 1")).to_have_text("İŞÇİ")

    phone.open("play/options")
    phone.choose_file("Add a list", {"name": "türkçe.txt", "mimeType": "text/plain", "buffer": b"\x00\x01\xff"})
    expect(alert).to_be_visible()
    phone.open("practice", "own:türkçe")
    phone.press("New game")
    page.locator(".stage").wait_for()
    phone.enter("ilgi")
    expect(page.locator(".played")).to_have_text("İLGİ")

    phone.open("play/options")
    phone.press("Delete")
    phone.press("Delete the list")
    expect(page.get_by_role("button", name="Use it")).to_have_count(0)
    phone.open("play")
    expect(page.get_by_label("Game", exact=True)).to_have_value("wordle")


def test_a_script_of_many_signs_is_typed_on_the_devices_own_keyboard(visitor):
    page, words = visitor.page, ["".join(chr(0x20000 + 3 * word + place) for place in range(4)) for word in range(30)]
    visitor.open("play/options")
    visitor.choose_file("Add a list", text_file("signs.txt", words))
    page.get_by_label("Your guess").fill(words[1])
    visitor.press("Got it")
    expect(visitor.region("Advice")).to_contain_text("Solved in 1 guess")
