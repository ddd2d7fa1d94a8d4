"""The coach's screens, by touch on small phones: links, Try again, lessons and drills."""

import pytest
from playwright.sync_api import expect

# Tried one at a time, when a word that tests several of their letters was needed.
TRAPPED = "light might night right sight"
GAMES = "".join(f"2024-01-0{day} {TRAPPED}\n" for day in range(1, 6))


@pytest.fixture
def small(visit):
    visitor = visit(viewport={"width": 320, "height": 568}, has_touch=True, is_mobile=True)
    visitor.open("setup")
    visitor.page.get_by_label("High-contrast colours").check()
    return visitor


def stored(visitor):
    return visitor.page.evaluate("({ ...localStorage })")


def tap_word(visitor, word):
    keyboard = visitor.page.get_by_role("group", name="Keyboard")
    for letter in word.upper():
        keyboard.get_by_text(letter, exact=True).tap()
    keyboard.get_by_role("button", name="Enter").tap()


def test_a_link_asks_before_it_spoils_and_a_faulty_one_changes_nothing(small):
    page, result = small.page, small.page.locator("[data-skill]")
    small.open("review")
    small.review("salet moist ghost")
    skill = result.get_attribute("data-skill")
    expect(result.get_by_role("img", name="everyday players")).to_be_visible()
    small.audit()
    small.press("Copy the link")
    link = page.evaluate("navigator.clipboard.readText()")
    assert "ghost" not in link.lower()
    assert "token" not in link

    small.press("Another game")
    before = stored(small)
    page.locator("main").focus()
    small.paste(f"Look at this! {link}")
    expect(page.get_by_text("today’s puzzle")).to_be_visible()
    assert "GHOST" not in page.locator("main").text_content().upper()
    small.audit()
    small.press("Yes, show the review")
    expect(result).to_have_attribute("data-skill", skill)
    expect(page.get_by_role("button", name="Save this game")).to_have_count(0)

    fragment = link[link.index("#") :]
    for faulty, told in ((fragment[:-3], "damaged"), (fragment.replace("/1/", "/9/"), "newer")):
        page.evaluate("hash => { location.hash = hash }", faulty)
        expect(page.get_by_role("alert")).to_contain_text(told)
    assert stored(small) == before


def test_a_weak_guess_is_tried_again_until_it_is_good(small):
    page, coach = small.page, small.region("Coach")
    small.open("review")
    small.review(TRAPPED)
    row = small.region("Guess by guess").get_by_role("listitem").first
    best = row.locator("dd").first.text_content().lower()
    row.get_by_role("button", name="Try again").tap()
    page.reload()
    expect(coach).to_contain_text("You played MIGHT here")
    assert "SIGHT" not in page.locator("main").text_content()
    small.enter("zzzzz")
    expect(page.get_by_role("alert")).to_contain_text("not in the word list")
    page.keyboard.press("Escape")
    tap_word(small, "might")
    expect(coach).to_contain_text("Not quite")
    assert best.upper() not in coach.text_content()
    small.audit()
    small.enter(best)
    expect(coach).to_contain_text("Right")
    small.press("Done")
    page.get_by_role("button", name="weak guesses").tap()
    small.press("Show me")
    small.press("Next")
    expect(coach).to_contain_text("You played NIGHT here")


def test_saved_mistakes_become_lessons_and_drills(small):
    page, coach, drills = small.page, small.region("Coach"), small.region("Drills")
    small.open("review")
    page.get_by_label("Your guesses").fill(GAMES)
    page.get_by_text("Several games at once").tap()
    small.press("Review and save them all")
    page.get_by_role("link", name="See the lessons").tap()
    expect(page.get_by_text("guesses a game").first).to_be_visible()
    small.audit()
    page.get_by_role("button", name="Try again").first.tap()
    small.press("Show me")
    expect(coach).to_contain_text("The best is")
    small.press("Done")
    expect(page.locator("main[data-address='#/review/lessons']")).to_be_visible()

    small.open("practice")
    drills.get_by_role("button", name="Start").tap()
    for number in range(1, 6):
        expect(page.get_by_role("heading", name=f"Drill {number} of 5")).to_be_visible()
        if number == 1:
            expect(coach).to_contain_text("your game")
            small.audit()
            small.enter("qajaq")
            expect(coach).to_contain_text("QAJAQ. Not quite")
            page.reload()  # The drill has been counted, and stays open.
            expect(page.get_by_role("heading", name="Drill 1 of 5")).to_be_visible()
        small.press("Show me")
        expect(coach).to_contain_text("The best is")
        page.get_by_role("button", name="Next").press("Enter")
    page.reload()
    expect(drills).to_contain_text("That is all for today")
    expect(drills.get_by_role("img", name="0 of 5 right")).to_be_visible()
    small.audit()
