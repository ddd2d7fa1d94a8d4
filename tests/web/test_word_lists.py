"""Other lengths, and a player's own word list, in a real browser."""

from playwright.sync_api import expect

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
