"""Slips and awkward cases on Help, in a real browser."""

import datetime as dt
import re

import pytest
from playwright.sync_api import expect
from screenshots import Screen

SMALL_SCREENS = ({"width": 320, "height": 480}, {"width": 667, "height": 320}, {"width": 926, "height": 380})


def played(visitor):
    return visitor.page.get_by_role("button", name="Edit guess")


def double_tap(page, name, role="button"):
    box = page.get_by_role(role, name=name, exact=True).bounding_box()
    session = page.context.new_cdp_session(page)
    point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    # The times are given, so that a busy machine cannot pull the two taps apart.
    now = dt.datetime.now().timestamp()
    for delay, points in ((0, [point]), (0.03, []), (0.15, [point]), (0.18, [])):
        touch = {"type": "touchStart" if points else "touchEnd", "touchPoints": points, "timestamp": now + delay}
        session.send("Input.dispatchTouchEvent", touch)


def test_a_double_tap_makes_one_move(phone):
    page = phone.page
    phone.open(game="absurdle")
    phone.enter("crane")
    page.wait_for_selector("[data-best-guess]")
    double_tap(page, "Play it")
    phone.wait()
    expect(played(phone)).to_have_count(2)

    phone.open(game="dordle")
    page.keyboard.type("crane00000 00001")
    page.get_by_role("button", name="Enter").dblclick()
    expect(played(phone)).to_have_count(1)
    page.keyboard.type("moist")
    phone.wait()
    double_tap(page, "Enter")
    expect(phone.region("Advice")).to_contain_text("You have not coloured boards 1 and 2")
    expect(played(phone)).to_have_count(1)
    double_tap(page, "Delete")
    expect(page.locator(".entry").first).to_have_text(re.compile("^MOI"))


def test_a_double_tap_on_a_link_presses_nothing_behind_it(phone):
    phone.open()
    phone.enter("crane00102")
    phone.wait()
    phone.page.evaluate("addEventListener('click', () => (window.taps = (window.taps ?? 0) + 1))")
    double_tap(phone.page, "49 words left", "link")
    expect(phone.region("Words left")).to_be_visible()
    assert phone.page.evaluate("taps") == 1


def test_an_answer_outside_the_list_is_never_taken_for_a_win(visitor):
    page, advice = visitor.page, visitor.region("Advice")
    visitor.open()
    visitor.enter("crane00100", "salty22200", "lasso12120")
    expect(advice).to_contain_text("SALSA")
    page.keyboard.type("spasm")
    visitor.wait()
    page.get_by_role("button", name="Letter 1,").click()
    expect(page.get_by_role("alert")).to_contain_text("may be outside the list")
    visitor.press("Undo")
    visitor.press("New game")
    visitor.enter("crane00000", "moist01022")
    expect(page.locator("[data-best-guess]")).to_have_text("ghost")
    visitor.press("Play it")
    expect(advice).to_contain_text("Only GHOST fits")
    expect(played(visitor)).to_have_count(2)


def test_nerdle_takes_any_true_equation_and_speaks_of_symbols(visitor):
    page, advice = visitor.page, visitor.region("Advice")
    visitor.open(game="nerdle")
    page.keyboard.type("10+10=21")
    expect(page.get_by_role("alert")).to_contain_text("not a true equation")
    page.keyboard.press("Escape")
    page.keyboard.type("10*0+5=5")
    expect(page.get_by_role("button", name="Symbol 3, *")).to_be_visible()
    visitor.enter("00000010", "10-11")
    expect(page.get_by_role("alert")).to_contain_text("needs 8 symbols")
    page.keyboard.press("Escape")
    expect(advice).to_contain_text("equations left")
    expect(played(visitor)).to_have_count(1)


def test_a_clash_names_both_rows_and_a_filter_ends_with_its_position(visitor):
    page = visitor.page
    visitor.open()
    visitor.enter("slate00000", "chain00200", "guava00200")
    expect(page.get_by_role("button", name="Open guess")).to_have_text(["Open guess 1", "Open guess 2"])
    visitor.press("New game")
    visitor.enter("crane00102")
    page.get_by_label("Filter").fill("zz")
    expect(visitor.region("Words left")).to_contain_text("0 of")
    visitor.press("New game")
    visitor.enter("crane00102")
    expect(page.get_by_label("Filter")).to_have_value("")


def test_what_was_chosen_on_one_games_empty_board_stays_there(visitor):
    page = visitor.page
    visitor.open(game="dordle")
    page.get_by_label("Words on").select_option("1")
    page.get_by_label("Filter").fill("zz")
    page.get_by_label("Game", exact=True).select_option("primel")
    expect(visitor.region("Numbers left").get_by_label("Filter")).to_have_value("")


def test_hints_keep_the_opener_and_the_hard_mode_warning(visitor):
    advice = visitor.region("Advice")
    visitor.open("play/options")
    visitor.page.get_by_label("Always open with").fill("adieu")
    visitor.press("Hints")
    visitor.press("Hard")
    expect(advice.get_by_role("button", name="Your opener: ADIEU")).to_be_visible()
    visitor.enter("crane00102", "moist00000")
    expect(advice).to_contain_text("not legal in hard mode")


def test_a_hint_names_the_kind_of_move_and_an_idea_is_judged_without_another_word(visitor):
    page, advice = visitor.page, visitor.region("Advice")
    visitor.open()
    visitor.press("Hints")
    visitor.enter("crane00000")
    expect(advice).to_contain_text("Test new letters")
    visitor.enter("moist01022")
    page.keyboard.type("fuzzy")
    visitor.press("Check my idea")
    expect(advice).to_contain_text("FUZZY: skill")
    assert "ghost" not in page.content().lower()
    page.keyboard.press("Backspace")
    expect(advice).not_to_contain_text("skill")


def test_past_answers_count_unless_the_switch_is_off(visitor, config, cli, tmp_path):
    config.write_text("")
    (tmp_path / "past.csv").write_text("date,answer\n2024-03-15,ghost\n")
    assert cli("history", "import", tmp_path / "past.csv").code == 0
    visitor.open()
    visitor.enter("crane00000", "moist01022")
    expect(visitor.region("Words left")).to_contain_text("Used 15 Mar 2024")
    visitor.page.get_by_role("link", name="Options").click()
    visitor.page.get_by_label("Use past answers").uncheck()
    visitor.page.get_by_role("link", name="Done").click()
    expect(visitor.region("Words left")).to_contain_text("GHOST")
    expect(visitor.region("Words left")).not_to_contain_text("Used")


def test_a_picture_without_a_game_changes_nothing_and_asks_for_another(visitor, tmp_path):
    page = visitor.page
    Screen().draw([], ["ghost"]).save(tmp_path / "empty.png")
    visitor.open()
    visitor.enter("crane00102")
    with page.expect_file_chooser() as chooser:
        visitor.press("Read a screenshot")
    chooser.value.set_files(tmp_path / "empty.png")
    with page.expect_file_chooser():
        visitor.press("Try again")
    expect(played(visitor)).to_have_count(1)


@pytest.mark.parametrize("game", ["wordle", "octordle", "squardle"])
def test_the_board_and_the_whole_keyboard_fit_the_smallest_screens(phone, game):
    page = phone.page
    phone.open(game=game)
    for keys in ("cran", "e"):
        page.keyboard.type(keys)
        for size in SMALL_SCREENS:
            page.set_viewport_size(size)
            for part in (".keyboard", ".toolbar", ".stage .typed"):
                expect(page.locator(part).first).to_be_in_viewport(ratio=0.95)


def test_many_boards_go_back_to_the_top_and_a_loss_names_the_words(phone):
    page = phone.page
    phone.open(game="sedecordle")
    page.keyboard.type("fuzzy")
    page.get_by_role("button", name="Board 16. Letter 5,").tap()
    phone.enter("", "")
    expect(page.get_by_role("group", name="Board 1", exact=True)).to_be_in_viewport(ratio=0.9)
    expect(page.get_by_text("1 of 21 guesses")).to_be_in_viewport()

    phone.open(game="quordle.sequence")
    phone.enter(*["crane00000"] * 9, "ghost22222")
    expect(phone.region("Advice")).to_contain_text("Out of guesses")
    phone.open(game="dordle")
    phone.enter(*["crane00000 22222"], *["moist01022"] * 6)
    expect(phone.region("Advice")).to_contain_text("Board 1 was GHOST")


def test_a_narrow_phone_shows_whole_columns_distinct_greys_and_keys_that_keep_their_sides(visit):
    phone = visit(viewport={"width": 320, "height": 568}, color_scheme="dark", has_touch=True, is_mobile=True)
    page = phone.page
    phone.open()
    phone.enter("crane00102")
    phone.press("High contrast")
    greys = [
        page.locator(part).first.evaluate("one => parseInt(getComputedStyle(one).backgroundColor.slice(4))")
        for part in (".key[data-mark='.']", ".key:not([data-mark])", ".tile[data-mark='.']", ".entry .tile")
    ]
    assert min(greys[1] - greys[0], greys[2] - greys[3]) > 40
    page.locator("a.left").tap()
    for _ in range(2):
        assert page.get_by_role("group", name="Ranking").evaluate("table => table.scrollWidth <= table.clientWidth")
        phone.press("Other figures")

    for game, keys in (("wordle", ""), ("dordle", "crane"), ("squardle", "mummy")):
        phone.open(game=game)
        page.keyboard.type(keys)
        enter, erase = (page.get_by_role("button", name=name, exact=True) for name in ("Enter", "Delete"))
        assert enter.bounding_box()["x"] < erase.bounding_box()["x"]
    captions = page.locator(".swatch[data-hint^=o] b").all_inner_texts()
    assert len(set(captions)) == 9
