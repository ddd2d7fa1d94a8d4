"""Hosted games, friends' links and the look-up, in a real browser."""

import json
import re

import pytest
from playwright.sync_api import expect

from fivefold.coach.hosting import FriendsWord
from fivefold.coach.par import hard_answers
from fivefold.models.lexicon import word_list
from fivefold.rules.feedback import score

GHOST = FriendsWord("ghost", "hard", "original").link


def stored(visitor):
    return json.loads(visitor.page.evaluate("localStorage['fivefold.hosted']"))


def rows(visitor):
    return visitor.page.locator(".played")


def start(visitor, button, game="wordle"):
    visitor.open("practice", game)
    visitor.press(button)
    visitor.page.locator(".stage").wait_for()
    return stored(visitor)["answers"]


def follow(visitor, link):
    visitor.page.evaluate("link => { location.hash = link }", link)


def tap_word(phone, word):
    for key in [*word.upper(), "Enter"]:
        phone.page.get_by_role("group", name="Keyboard").get_by_role("button", name=re.compile(f"^{key}(,|$)")).tap()


def test_a_game_by_touch_outlives_a_reload_ends_in_its_review_and_counts_for_nothing(visit):
    phone = visit(viewport={"width": 320, "height": 568}, has_touch=True, is_mobile=True)
    page = phone.page
    (answer,) = start(phone, "A hard word")
    assert answer in hard_answers()
    tap_word(phone, "crane")
    expect(rows(phone)).to_have_count(1)
    marks = [tile.get_attribute("data-mark") for tile in rows(phone).locator(".tile").all()]
    assert "".join(marks) == score("crane", answer)
    assert answer not in page.locator("main").inner_text().lower().replace("\n", "")
    page.keyboard.type(answer[:3])
    page.reload()
    expect(page.locator(".keyboard")).to_be_in_viewport(ratio=0.99)
    tap_word(phone, answer[3:])
    expect(phone.region("Coach")).to_contain_text("Solved in 2 guesses")
    phone.press("Full review")
    expect(phone.region("Result")).to_contain_text("Solved in 2 guesses")
    expect(page.get_by_role("button", name="Save this game")).to_have_count(0)
    phone.open("play")
    expect(page.get_by_role("button", name="Edit guess")).to_have_count(0)


def test_a_friends_link_sets_the_word_and_the_mode_and_a_refused_guess_costs_no_turn(visitor):
    page, alert = visitor.page, visitor.page.get_by_role("alert")
    visitor.open("practice")
    page.get_by_label("Hard mode").check()
    page.get_by_label("Four to seven letters").fill("GHOST")
    visitor.press("Make a hard-mode link")
    link = page.get_by_label("The link").input_value()
    assert "ghost" not in link.lower()
    assert "token" not in link
    page.get_by_role("heading", name="Play here").click()
    visitor.paste(f"Try this one! {link}")
    expect(visitor.region("A friend’s word")).to_contain_text("5 letters, in hard mode")
    visitor.press("Play it")
    page.locator(".stage").wait_for()
    visitor.enter("moist", "crane")
    expect(alert).to_contain_text("letter 4 must be S")
    page.keyboard.press("Escape")
    visitor.enter("zzos")
    expect(alert).to_contain_text("needs 5 letters")
    visitor.enter("t")
    expect(alert).to_contain_text("ZZOST is not in the word list")
    before = stored(visitor)
    assert before["rows"] == ["moist:.y.gg"]

    for damaged, told in ((GHOST[:-3], "damaged or cut short"), (GHOST.replace("/1/", "/9/"), "newer fivefold")):
        follow(visitor, damaged)
        expect(alert).to_contain_text(told)
    follow(visitor, GHOST)
    expect(visitor.region("A friend’s word")).to_contain_text("unfinished game")
    assert stored(visitor) == before


def test_the_coach_judges_a_guess_names_a_better_one_only_if_asked_and_lets_it_be_taken_back(visitor):
    coach = visitor.region("Coach")
    visitor.open("practice")
    follow(visitor, FriendsWord("ghost", "normal", "original").link)
    visitor.press("Play it")
    visitor.press("Coach")
    visitor.enter("crane", "moist", "fuzzy")
    expect(coach).to_contain_text("FUZZY: skill")
    expect(coach).not_to_contain_text("GHOST")
    visitor.press("Show a better one")
    expect(coach).to_contain_text("GHOST")
    visitor.press("Take it back")
    expect(rows(visitor)).to_have_count(2)
    visitor.enter("ghost")
    expect(coach).to_contain_text("Solved in 3 guesses")
    expect(coach).to_contain_text("1 guess taken back")


def test_quordle_and_absurdle_are_hosted_one_after_the_other(visitor):
    coach = visitor.region("Coach")
    answers = start(visitor, "New game", "quordle")
    visitor.enter(*answers)
    expect(coach).to_contain_text("Solved in 4 guesses")
    expect(rows(visitor)).to_have_count(1 + 2 + 3 + 4)
    visitor.press("Play again")
    expect(rows(visitor)).to_have_count(0)
    visitor.press("Give up")
    visitor.press("Yes, give up")
    expect(coach).to_contain_text(stored(visitor)["answers"][3].upper())

    start(visitor, "New game", "absurdle")
    visitor.enter("agile", "snort", "dumpy", "chuck")
    expect(coach).to_contain_text("Solved in 4 guesses")
    expect(coach.get_by_role("listitem")).to_have_count(4)


def test_all_of_quordles_boards_show_on_a_small_phone_with_the_coach(phone):
    phone.page.set_viewport_size({"width": 320, "height": 568})
    start(phone, "New game", "quordle")
    phone.press("Coach")
    phone.enter("fuzzy", "mamma")
    expect(phone.region("Coach")).to_contain_text("MAMMA: skill")
    expect(phone.page.get_by_role("heading", name="Guess 3 of 9")).to_be_visible()
    expect(phone.page.locator(".entry").last).to_be_in_viewport(ratio=0.9)


def test_a_past_day_comes_from_the_history_and_today_is_refused(visitor, server, cli, tmp_path):
    page = visitor.page
    visitor.open("practice")
    visitor.press("A past day")
    expect(page.get_by_role("alert").get_by_role("link", name="Get the past answers")).to_be_visible()
    (tmp_path / "past.csv").write_text("date,answer\n2024-03-15,ghost\n")
    assert cli("history", "import", tmp_path / "past.csv").code == 0
    visitor.open("review")
    visitor.open("practice")
    expect(page.get_by_role("alert")).to_have_count(0)  # A failure ends with its screen.
    assert start(visitor, "A past day") == ["ghost"]
    expect(page.get_by_role("heading", name="15 Mar 2024")).to_be_visible()
    visitor.open("practice")
    page.get_by_text("Choose the day").click()
    page.get_by_label("Day", exact=True).fill(page.get_by_label("Day", exact=True).get_attribute("max"))
    visitor.press("Play that day")
    expect(page.get_by_role("alert")).to_contain_text("Only past puzzles")


def test_the_look_up_answers_as_one_types(phone):
    page, found = phone.page, phone.region("Words that fit")
    phone.open("play/find")
    page.get_by_label("Letter 1", exact=True).tap()
    page.keyboard.type("s a")
    page.get_by_label("In the word", exact=True).fill("KE")
    page.get_by_label("Not in the word").fill("t, h")
    fitting = {word for word in word_list("original-answers") if re.fullmatch("s[^th]a(ke|ek)", word)}
    expect(found.get_by_role("list", name="Everyday words")).to_contain_text("SNAKE")
    phone.wait()
    assert {word.lower() for word in found.get_by_role("listitem").all_inner_texts()} >= fitting
    expect(found).not_to_contain_text("STAKE")
    page.get_by_label("Not in the word").fill("a")
    expect(page.get_by_role("alert")).to_contain_text("A")
    expect(page.get_by_label("Letter 3", exact=True)).to_have_value("a")


@pytest.mark.slow
@pytest.mark.parametrize(("scheme", "contrast"), [("light", False), ("dark", True)])
def test_every_screen_of_practice_passes_an_audit(visit, server, scheme, contrast):
    visitor = visit(color_scheme=scheme, viewport={"width": 390, "height": 700})
    visitor.open("setup")
    visitor.page.get_by_label("High-contrast colours").set_checked(contrast)
    for route in ("practice", "play/find", GHOST[2:]):
        visitor.open(route)
        visitor.audit()
    for game in ("wordle", "quordle"):
        answers = start(visitor, "New game", game)
        visitor.press("Coach")
        visitor.enter("crane")
        expect(rows(visitor)).to_have_count(len(answers))
        visitor.audit()
        visitor.enter(*answers)
        visitor.page.locator(".ending").wait_for()
        visitor.audit()
