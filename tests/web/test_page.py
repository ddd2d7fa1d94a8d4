"""The Play screen, in a real browser. Any console error fails a test."""

import csv
import datetime as dt
import json
import re
from pathlib import Path

from playwright.sync_api import expect

from fivefold.models.lexicon import word_list
from fivefold.models.priors import offensive_words
from fivefold.rules import squardle as hints
from fivefold.rules.feedback import score


def played(visitor):
    return visitor.page.get_by_role("button", name="Edit guess")


def keys(guess, *answers):
    return guess + " ".join(score(guess, answer) for answer in answers)


def test_a_whole_game_with_undo_edit_reload_and_its_review(visitor):
    page, advice = visitor.page, visitor.region("Advice")
    visitor.open()
    visitor.enter("crane 00000")
    expect(advice).to_contain_text("263")

    page.keyboard.type("moist")
    visitor.wait()
    for place in (2, 4, 4, 5):
        page.get_by_role("button", name=f"Letter {place},").click()
    expect(page.get_by_role("button", name="Letter 5,")).to_have_accessible_name("Letter 5, T, correct")
    page.keyboard.press("Enter")
    expect(advice).to_contain_text("1 word left")
    visitor.press("Undo")
    expect(advice).to_contain_text("263")

    played(visitor).click()
    page.get_by_role("button", name="Letter 5,").press("Enter")  # On a tile, it colours and does not submit.
    expect(played(visitor)).to_have_count(0)
    visitor.press("Enter")
    expect(played(visitor)).to_have_accessible_name(re.compile("N absent, E elsewhere"))
    page.keyboard.press("ControlOrMeta+z")
    expect(advice).to_contain_text("263")

    page.keyboard.type("moist")
    visitor.paste("⬜🟦⬜🟧🟧")
    page.get_by_role("link", name="Practice").click()
    page.reload()
    page.get_by_role("link", name="Help").click()
    visitor.press("Enter")
    expect(page.locator("[data-best-guess]")).to_have_attribute("data-best-guess", "ghost")
    page.get_by_role("button", name="Play it").press("Enter")  # A sure word needs no colours, only the player's word.
    visitor.press("Got it")
    expect(advice).to_contain_text("Solved in 3 guesses")
    expect(page.locator("main")).to_be_focused()
    visitor.press("Undo")
    expect(page.locator("[data-best-guess]")).to_have_text("ghost")
    visitor.enter("22222")  # Colours alone are for the best guess.
    visitor.press("Review this game")
    expect(visitor.region("Guess by guess").get_by_role("listitem")).to_have_count(2)  # After the opener.
    page.get_by_role("link", name="Help").click()
    visitor.press("Play again")
    expect(advice.get_by_role("button", name="Last time: CRANE")).to_be_visible()


def test_a_first_visit_has_three_places_and_a_row_is_typed_anywhere(phone):
    page = phone.page
    phone.open()
    expect(page.get_by_text("A Wordle coach")).to_be_in_viewport()
    expect(page.get_by_role("navigation").get_by_role("link")).to_have_text(["Help", "Review", "Practice", ""])
    assert "token" not in page.url
    for place in ("Review", "Practice", "Set-up"):
        page.get_by_role("link", name=place, exact=True).click()
        phone.enter("crane 00102")
        expect(played(phone)).to_have_count(1)
        expect(page.locator("[data-best-guess]")).to_have_attribute("data-best-guess", re.compile("^[a-z]{5}$"))
        phone.press("New game")
    expect(page.get_by_text("A Wordle coach")).to_have_count(0)


def test_the_best_guess_does_not_wait_for_the_other_figures(server, phone):
    page, advice, held = phone.page, phone.region("Advice"), []

    def hold(route):
        route.continue_() if route.request.post_data_json.get("detail") == "best" else held.append(route)

    page.route("**/api/advice?*", hold)
    phone.open()
    phone.press("Hard")
    phone.enter("light02222")
    expect(page.locator("[data-best-guess]")).to_be_visible()
    expect(advice).to_contain_text("38% to lose")
    phone.open("play/details")
    expect(phone.region("Suggestions").locator(".waiting")).to_be_visible()
    assert held


def test_a_turn_and_a_win_fit_a_phone(phone):
    page = phone.page
    phone.open()
    phone.enter("crane 00102")
    words = page.get_by_role("group", name="Plausible words").get_by_role("button").first
    parts = (".board", "[data-best-guess]", ".keyboard", "nav", "button:text('Hard')", "button:text('Hints')")
    for part in (words, *map(page.locator, parts)):
        expect(part).to_be_in_viewport(ratio=0.99)
    phone.enter("abide 22222")
    expect(page.get_by_role("button", name="Review this game")).to_be_in_viewport(ratio=0.99)


def test_suggestions_buckets_and_candidates(visitor):
    page, ranking = visitor.page, visitor.region("Suggestions")
    visitor.open()
    visitor.enter("cranebbybg")
    expect(ranking).to_contain_text("Exact")
    visitor.wait()
    for descending in (False, True):
        visitor.press("Worst")
        column = ranking.get_by_role("columnheader").all_text_contents().index("Worst") + 1
        worst = list(map(int, ranking.locator(f"td:nth-child({column})").all_inner_texts()))
        assert worst == sorted(worst, reverse=descending) != worst[::-1]

    ranking.locator("td button").first.click()
    page.locator(".bucket summary").first.click()
    expect(page.locator(".bucket[open] p")).to_have_text(re.compile(r"[A-Z]{5}"))

    page.get_by_label("Filter").fill("?a?se")
    with page.expect_download() as download:
        visitor.press("Export CSV")
    exported = {row["word"] for row in csv.DictReader(download.value.path().read_text().splitlines())}
    fitting = [word for word in word_list("original-answers") if score("crane", word) == "..y.g"]
    assert exported == {word for word in fitting if re.fullmatch(".a.se", word)} != set()


def test_hint_mode_gives_no_answer_unasked_and_two_tabs_stay_in_step(visitor):
    page, advice = visitor.page, visitor.region("Advice")
    visitor.open()
    other = page.context.new_page()
    other.goto(visitor.address)
    visitor.press("Hints")
    visitor.enter("crane00000")
    expect(other.get_by_role("button", name="Edit guess")).to_have_count(1)
    other.keyboard.type("moist01022\n")
    expect(played(visitor)).to_have_count(2)
    page.get_by_role("button", name="Show a useful letter").dblclick()
    expect(advice).to_contain_text("Try the letter")
    visitor.enter("goost20222")
    expect(page.get_by_role("alert")).to_contain_text("GOOST is not in the word list")
    assert "ghost" not in (page.content() + other.content()).lower()
    expect(played(visitor)).to_have_count(2)
    page.keyboard.press("Escape")
    visitor.press("Show a good guess")
    expect(advice).to_contain_text("GHOST")


def test_the_board_takes_input_before_any_reply_and_a_late_reply_is_dropped(server, visitor):
    page, advice, held, dropped = visitor.page, visitor.region("Advice"), [], []

    def hold(route):
        query = route.request.post_data_json
        early = query.get("strategy") == "optimal" and len(query["rows"]) < 2
        held.append(route) if early or "/position" in route.request.url else route.continue_()

    page.route("**/api/*", hold)
    page.on("requestfailed", lambda request: dropped.append(request.post_data_json))
    visitor.open()
    visitor.enter("crane00000")
    expect(advice).to_contain_text("263")
    expect(advice).to_contain_text("Quick preview")
    expect(page.locator("[data-best-guess]")).to_have_count(0)
    visitor.enter("moist01022")
    expect(page.locator("[data-best-guess]")).to_have_text("ghost")
    for route in held:
        route.continue_()
    assert any(query.get("strategy") == "optimal" and len(query["rows"]) == 1 for query in dropped)
    expect(advice).to_contain_text("1 word left")


def test_it_says_when_the_server_compiles(server, visitor, monkeypatch):
    held = []
    monkeypatch.setattr("fivefold.web.routes.building", lambda: True)
    visitor.page.route("**/api/advice?*", lambda route: held.append(route))
    visitor.open()
    expect(visitor.region("Advice")).to_contain_text("Preparing the search")
    for route in held:
        route.continue_()


def test_an_unfinished_game_keeps_its_day_and_a_finished_one_gives_way(visitor):
    page, now = visitor.page, dt.datetime.now()
    page.clock.set_fixed_time(now - dt.timedelta(2))
    visitor.open()
    visitor.enter("crane00000")
    page.clock.set_fixed_time(now - dt.timedelta(1))
    page.reload()
    expect(page.get_by_text(f"This is the game of {(now - dt.timedelta(2)).day} ")).to_be_visible()
    expect(page.get_by_role("button", name="Start today")).to_be_visible()
    visitor.enter("moist22222")
    page.clock.set_fixed_time(now)
    page.reload()
    expect(page.get_by_role("button", name="Last time")).to_be_visible()
    visitor.press("Undo")
    expect(played(visitor)).to_have_count(2)


def test_mistakes_are_explained_in_the_pages_words_and_lose_nothing(visitor):
    page, alert = visitor.page, visitor.page.get_by_role("alert")
    page.add_init_script("""localStorage["fivefold.game.wordle"] ??= '{"version": 1, "rows": [7], "mode": []}'""")
    visitor.open()
    assert "[7]" in page.evaluate("localStorage['fivefold.game.wordle.unread']")
    visitor.enter("crxne00001")
    expect(alert).to_contain_text("CRXNE is not in the word list")
    expect(page.get_by_role("button", name="Letter 5, E, elsewhere")).to_be_visible()
    page.keyboard.press("Escape")
    visitor.paste("crane .....\nmoist <img src=x>")
    expect(alert).to_contain_text("<img src=x>")
    visitor.paste("crane ⬛⬛⬛⬛⬛\nmoist:.y.gg\nfrost:.gggg")
    expect(alert).to_contain_text("contradict")
    assert not re.search(r"--|`|fivefold|[.yg]{5}", alert.inner_text())
    alert.get_by_role("button", name="Use").click()
    expect(visitor.region("Advice")).to_contain_text("left")
    expect(played(visitor)).to_have_count(3)


def test_games_of_the_first_release_open_and_refused_storage_is_told(visitor):
    page = visitor.page
    stored = json.loads((Path(__file__).parents[1] / "formats/local-storage-v1.json").read_text(encoding="utf-8"))
    visitor.open()
    visitor.wait()
    page.evaluate("all => Object.entries(all).forEach(([key, one]) => localStorage[key] = JSON.stringify(one))", stored)
    page.reload()
    expect(page.get_by_role("button", name="Hard")).to_have_attribute("aria-pressed", "true")
    expect(visitor.region("Advice")).to_contain_text("1 word")
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    page.get_by_label("Game", exact=True).select_option("quordle.sequence")
    expect(visitor.region("Advice")).to_contain_text("3 boards left")
    visitor.enter("lemon22222")
    expect(played(visitor)).to_have_count(3)
    expect(page.get_by_role("alert")).to_contain_text("storage is full")


def test_with_no_history_it_plays_masks_offensive_words_and_remembers_the_player(visitor, config, api):
    page, word = visitor.page, min(offensive_words() & set(word_list("nyt-guesses")))
    config.write_text("")
    visitor.open()
    visitor.enter(keys("crane", word), keys("moist", word))
    expect(played(visitor)).to_have_count(2)
    expect(visitor.region("Suggestions")).to_contain_text("No history")
    page.get_by_label("Filter").fill(word[0] + "????")
    expect(visitor.region("Words left")).to_contain_text(word[0].upper() + "****")
    assert word not in page.inner_text("body").lower()
    visitor.open("hobbyists")
    page.get_by_label("Model", exact=True).select_option("original")
    visitor.open("play/options")
    visitor.press("Hard")
    page.get_by_label("Always open with").fill("adieu")
    visitor.press("New game")
    expect(page.locator("[data-best-guess]")).to_have_text("adieu")
    assert api.post("config", json={}).json().items() >= {"opener": "adieu", "mode": "hard"}.items()


def test_many_boards_in_parallel_and_in_sequence(visitor):
    page, advice = visitor.page, visitor.region("Advice")
    visitor.open(game="quordle")
    visitor.enter("craneb, bbbyy ggggg b,", keys("ghost", "ghost", "lemon", "pudgy"))
    expect(advice).to_contain_text("2 boards left")
    expect(page.get_by_role("group", name="Board")).to_have_count(2 + 1)  # With the keyboard.
    visitor.enter(keys("lemon", "lemon", "pudgy"), "pudgy22222")
    expect(advice).to_contain_text("Solved in 4 guesses")

    page.get_by_label("Game", exact=True).select_option("quordle.sequence")
    visitor.enter(keys("crane", "ghost"), "ghost22222")
    expect(advice).to_contain_text("Board 2 needs its colours for 2 earlier guesses")
    visitor.enter(score("crane", "lemon") + score("ghost", "lemon"), "lemon22222", "22222")
    visitor.enter("".join(score(guess, "pudgy") for guess in ("crane", "ghost", "lemon")))
    expect(advice).to_contain_text("1 board left")
    page.get_by_role("link", name="Options").click()
    page.get_by_label("Answers, if you know them").fill("ghost lemon crane pudgy")
    page.get_by_role("link", name="Done").click()
    visitor.enter("pudgy")
    expect(advice).to_contain_text("Solved in 4 guesses")
    visitor.press("Review this game")
    expect(visitor.region("Guess by guess").get_by_role("listitem")).to_have_count(3)


def test_with_32_boards_a_tap_redraws_only_its_board_and_an_error_scrolls_to_its_own(phone):
    page = phone.page
    phone.open(game="duotrigordle")
    page.keyboard.type("crane")
    phone.wait()
    page.wait_for_selector("[data-best-guess]")
    page.evaluate("""() => {
        window.changed = new Set();
        const place = ({ target }) => (target.parentElement.closest("[role=group]") ?? target).ariaLabel;
        const everything = { subtree: true, childList: true, attributes: true, characterData: true };
        new MutationObserver((all) => all.forEach((one) => changed.add(place(one)))).observe(document.body, everything);
    }""")
    page.get_by_role("button", name="Board 3. Letter 2,").tap()
    assert set(page.evaluate("[...changed]")) == {"Board 3", "Undo"}
    phone.enter("0," * 29 + "22221" + "0,0,")
    expect(page.get_by_role("alert")).to_contain_text("board 30")
    expect(page.get_by_role("group", name="Board 30")).to_be_in_viewport(ratio=0.9)


def test_absurdle_is_won_by_following_the_advice(visitor):
    visitor.open(game="absurdle")
    visitor.enter("crane")
    for turn in (1, 2, 3):
        expect(played(visitor)).to_have_count(turn)
        visitor.page.wait_for_selector("[data-best-guess]")
        visitor.press("Play it")
    expect(visitor.region("Advice")).to_contain_text("Solved in 4 guesses")


def test_squardle_fills_its_grid_and_shows_its_arrows(visitor):
    page, board = visitor.page, ["ethos", "dumpy", "windy", "endow", "hymen", "slyly"]
    visitor.open(game="squardle")
    for slot, word in enumerate(["ethos", "mummy", "lolly"]):
        visitor.enter(word + hints.write_hints(hints.score(board, slot, word)))
    expect(page.get_by_role("img", name="Row 1, column 3, H solved")).to_be_visible()
    expect(page.get_by_role("button", name="Edit guess 3")).to_have_accessible_name(re.compile("red, 2 arrows"))
    expect(page.get_by_role("button", name="Edit guess 3")).to_contain_text("↕\ufe0e↕")
    page.keyboard.type("endow")
    page.get_by_role("button", name="Row 5, column 1, W").click()
    visitor.press("Any colour")
    visitor.press("black: in no line")
    expect(page.get_by_role("button", name="Row 5, column 1, W, black")).to_be_visible()
