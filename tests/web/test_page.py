"""The page, in a real browser. Any console error fails a test."""

import csv
import datetime as dt
import re

from playwright.sync_api import expect

from fivefold.models.lexicon import word_list
from fivefold.models.priors import offensive_words
from fivefold.rules import squardle as hints
from fivefold.rules.feedback import score

SHARE = "Wordle 1,234 3/6\n\n⬛⬛⬛⬛⬛\n⬛🟨⬛🟩🟩\n🟩🟩🟩🟩🟩"


def played(visitor):
    return visitor.page.get_by_role("button", name="Edit guess")


def keys(guess, *answers):
    return guess + " ".join(score(guess, answer) for answer in answers)


def test_a_whole_game_with_undo_edit_reload_and_its_review(visitor):
    page, advice = visitor.page, visitor.region("Advice")
    visitor.open("play")
    visitor.enter("crane00000")
    expect(advice).to_contain_text("263 words left")

    page.keyboard.type("moist")
    for place in (2, 4, 4, 5, 5):
        page.get_by_role("button", name=f"Letter {place},").click()
    page.keyboard.press("Enter")
    expect(advice).to_contain_text("1 word left")
    visitor.press("Undo")
    expect(advice).to_contain_text("263 words left")

    played(visitor).click()
    page.get_by_role("button", name="Letter 5,").click()
    page.keyboard.press("Enter")
    expect(played(visitor)).to_have_accessible_name(re.compile("N absent, E elsewhere"))
    page.keyboard.press("ControlOrMeta+z")
    expect(advice).to_contain_text("263 words left")

    page.keyboard.type("moist")
    visitor.paste("⬜🟦⬜🟧🟧")
    page.keyboard.press("Enter")
    expect(played(visitor)).to_have_count(2)
    page.reload()
    expect(advice.get_by_role("img", name="GHOST")).to_be_visible()
    visitor.enter("22222")  # Colours alone are for the best guess.
    expect(advice).to_contain_text("Solved in 3 guesses")
    visitor.press("Review this game")
    expect(visitor.region("Skill and luck by row").get_by_role("listitem")).to_have_count(3)


def test_suggestions_buckets_candidates_and_hints(visitor):
    page = visitor.page
    visitor.open("play")
    visitor.enter("cranebbybg")
    expect(played(visitor)).to_have_count(1)
    expect(visitor.region("Advice")).to_contain_text("Exact")
    for descending in (False, True):
        visitor.press("At worst")
        worst = list(map(int, visitor.region("Suggestions").locator("td:last-child").all_inner_texts()))
        assert worst == sorted(worst, reverse=descending) != worst[::-1]

    visitor.region("Suggestions").locator("td button").first.click()
    page.locator(".bucket summary").first.click()
    expect(page.locator(".bucket[open] p")).to_have_text(re.compile(r"[A-Z]{5}"))
    page.keyboard.type("moist01")
    visitor.audit()

    page.get_by_label("Filter").fill("?a?se")
    with page.expect_download() as download:
        visitor.press("Export CSV")
    exported = {row["word"] for row in csv.DictReader(download.value.path().read_text().splitlines())}
    fitting = [word for word in word_list("original-answers") if score("crane", word) == "..y.g"]
    assert exported == {word for word in fitting if re.fullmatch(".a.se", word)} != set()
    written = page.evaluate("import('/static/js/lib/export.js').then(({ csv }) => csv([['=1+1', 'a,\"b', -1]]))")
    assert written == '\'=1+1,"a,""b",-1\r\n'

    page.get_by_label("Hint mode").check()
    visitor.press("Show a useful letter")
    expect(visitor.region("Advice")).to_contain_text("Try the letter")
    content = page.content()
    assert not [word for word in fitting if word.upper() in content]
    visitor.press("Show a good guess")
    expect(visitor.region("Advice")).to_contain_text("A good guess:")


def test_the_preview_comes_first_and_a_late_reply_is_dropped(visitor):
    page, advice, held, dropped = visitor.page, visitor.region("Advice"), [], []

    def hold_searches(route):
        query = route.request.post_data_json
        held.append(route) if query["strategy"] == "optimal" and len(query["rows"]) < 2 else route.continue_()

    page.route("**/api/advice", hold_searches)
    page.on("requestfailed", lambda request: dropped.append(request.post_data_json))
    visitor.open("play")
    visitor.enter("crane00000")
    expect(advice).to_contain_text("263 words left")
    expect(advice).to_contain_text("Quick preview")
    visitor.enter("moist01022")
    expect(advice).to_contain_text("Exact")
    for route in held:
        route.continue_()
    assert any(query.get("strategy") == "optimal" and len(query["rows"]) == 1 for query in dropped)
    expect(advice).to_contain_text("1 word left")
    expect(advice).not_to_contain_text("preview")


def test_a_banner_shows_while_the_server_compiles_and_a_new_day_has_a_new_board(visitor, monkeypatch):
    page = visitor.page
    monkeypatch.setattr("fivefold.web.routes.building", lambda: True)
    visitor.open("play")
    expect(page.locator("#banner")).to_contain_text("Compiling")
    visitor.enter("crane22222")
    expect(visitor.region("Advice")).to_contain_text("Solved in 1 guess")
    monkeypatch.setattr("fivefold.web.routes.building", lambda: False)
    expect(page.locator("#banner")).to_be_hidden()
    monkeypatch.setattr("fivefold.service.about.today", lambda: dt.date.today() + dt.timedelta(1))
    page.reload()
    expect(page.get_by_label("Guess 1", exact=True)).to_be_enabled()
    visitor.press("Undo")
    expect(played(visitor)).to_have_count(1)


def test_mistakes_are_explained_and_lose_nothing(visitor):
    page, visitor.refusals = visitor.page, 2
    page.add_init_script("""localStorage["fivefold.game.wordle"] ??= '{"version": 1, "rows": [7], "mode": []}'""")
    visitor.open("play")
    visitor.enter("qqqqq00000")
    expect(page.get_by_role("alert")).to_contain_text("QQQQQ")
    expect(page.get_by_label("Guess 1")).to_have_value("QQQQQ bbbbb")
    page.keyboard.press("Escape")
    visitor.paste("crane .....\nmoist <img src=x>")
    expect(page.get_by_role("alert")).to_contain_text("<img src=x>")
    visitor.paste("crane ⬛⬛⬛⬛⬛\nmoist:.y.gg")
    expect(played(visitor)).to_have_count(2)


def test_with_no_history_it_plays_and_masks_offensive_words(visitor, config):
    page, word = visitor.page, min(offensive_words() & set(word_list("nyt-guesses")))
    config.write_text("")
    visitor.open("play")
    visitor.enter(keys("crane", word), keys("moist", word))
    expect(played(visitor)).to_have_count(2)
    expect(visitor.region("Advice")).to_contain_text("No history")
    page.wait_for_selector("[inert]", state="detached")
    page.get_by_label("Filter").fill(word[0] + "????")
    expect(visitor.region("Words left")).to_contain_text(word[0].upper() + "****")
    assert word not in page.inner_text("body").lower()
    page.get_by_text("Options").click()
    page.get_by_label("Mode", exact=True).select_option("hard")
    page.get_by_label("Date").fill("2024-03-15")
    expect(page.locator(".options summary")).to_contain_text("daily · 2024-03-15 · optimal · hard mode")


def test_many_boards_in_parallel_and_in_sequence(visitor):
    page, advice = visitor.page, visitor.region("Advice")
    page.emulate_media(color_scheme="dark")
    visitor.open("boards")
    visitor.enter("craneb bbbyy gggggb")  # A space or the end leaves the rest of a board grey.
    visitor.enter(keys("ghost", "ghost", "lemon", "pudgy"))
    expect(advice).to_contain_text("2 boards left")
    page.keyboard.type("lemon")
    visitor.audit()
    visitor.enter("ggggg", "pudgy22222")
    expect(advice).to_contain_text("Solved in 4 guesses")

    page.get_by_label("Game", exact=True).select_option("quordle sequence")
    page.get_by_label("Guess 1").focus()
    visitor.enter(keys("crane", "ghost"))
    visitor.enter(keys("ghost", "ghost") + score("crane", "lemon") + score("ghost", "lemon"))
    visitor.enter("lemonggggg ggggg" + "".join(score(guess, "pudgy") for guess in ("crane", "ghost", "lemon")))
    expect(advice).to_contain_text("1 board left")
    page.get_by_text("Options").click()
    page.get_by_label("Answers, if you know them").fill("ghost lemon crane pudgy")
    page.get_by_label("Guess 4").focus()
    visitor.enter("pudgy")
    expect(advice).to_contain_text("Solved in 4 guesses")
    visitor.press("Review this game")
    expect(visitor.region("Skill and luck by row").get_by_role("listitem")).to_have_count(4)


def test_absurdle_is_won_by_following_the_advice(visitor):
    advice = visitor.region("Advice")
    visitor.open("absurdle")
    visitor.enter("crane")
    for turn in (1, 2, 3):
        expect(played(visitor)).to_have_count(turn)
        visitor.page.wait_for_selector("[inert], .waiting", state="detached")
        visitor.press("Play it")
        visitor.page.keyboard.press("Enter")
    expect(advice).to_contain_text("Solved in 4 guesses")
    visitor.audit()


def test_squardle_fills_its_grid(visitor):
    page, board = visitor.page, ["ethos", "dumpy", "windy", "endow", "hymen", "slyly"]
    visitor.open("squardle")
    for slot, word in enumerate(["ethos", "mummy"]):
        visitor.enter(word + hints.write_hints(hints.score(board, slot, word)))
    expect(played(visitor)).to_have_count(2)
    expect(page.get_by_role("img", name="Row 1, column 3, H solved")).to_be_visible()
    page.keyboard.type("windy")
    page.get_by_role("button", name="Row 5, column 5, Y, black").click()
    expect(page.get_by_label("Guess 3", exact=True)).to_have_value("WINDY bbbbw bbbbw")
    expect(visitor.region("Advice")).to_contain_text("left")
    visitor.audit()


def test_a_pasted_share_is_reviewed_and_saved(visitor, api):
    page, visitor.refusals = visitor.page, 1
    api.post("review", json={"rows": ["salet", "crony"], "date": "2024-01-01", "save": True})
    visitor.open("review")
    page.get_by_label("Your guesses").focus()
    visitor.paste(SHARE)
    page.get_by_label("Guess 1").click()
    visitor.enter("cranelemonghost")
    expect(page.get_by_role("alert")).to_contain_text("Row 2")
    page.get_by_label("Guess 2").fill("moist")
    visitor.press("Review")
    expect(visitor.region("Result")).to_contain_text("Solved in 3 guesses")
    visitor.press("Save this game")
    expect(page.get_by_role("img", name="Skill and luck, game by game")).to_be_visible()
    page.get_by_label("Style").select_option("reddit")
    visitor.press("Copy")
    expect(visitor.region("Share")).to_contain_text("Copied")
    assert ">!GHOST!<" in page.evaluate("navigator.clipboard.readText()")
    visitor.audit()


def test_a_failed_sync_is_retried_and_a_slow_one_cancelled(visitor, nyt):
    page, history = visitor.page, visitor.region("Past answers")
    visitor.open("setup")
    expect(history).to_contain_text("No history is stored")
    page.get_by_label("High-contrast colours").check()
    nyt.status = 403
    visitor.press("Sync from the NYT")
    expect(page.get_by_role("alert")).to_contain_text("HTTP 403")
    visitor.audit()
    nyt.status = 429
    visitor.press("Try again")
    expect(page.get_by_role("progressbar")).to_be_visible()
    visitor.press("Cancel")
    expect(history).to_contain_text("The sync was cancelled")
    nyt.status = 200
    visitor.press("Resume")
    expect(history).to_contain_text("Added 40 days")
    expect(history).to_contain_text("2021-06-19 to 2021-07-28")


def test_an_import_shows_in_the_diagnostics(visitor, config):
    page = visitor.page
    config.write_text('model = "cooldown"\n[search]\nloss_cost = 9\n')
    words = word_list("original-answers")[:30]
    lines = "".join(f"{dt.date(2024, 1, day)},{word}\n" for day, word in enumerate(words, 1))
    page.emulate_media(color_scheme="dark")
    visitor.open("setup")
    for content, told in ((b"\0\0\0\0", "not a text file"), (lines.encode("utf-16"), "Added 30 days")):
        with page.expect_file_chooser() as chooser:
            visitor.press("Import a file")
        chooser.value.set_files({"name": "past.csv", "mimeType": "text/csv", "buffer": content})
        expect(visitor.region("Past answers")).to_contain_text(told)
    visitor.open("play")
    visitor.enter("crane00000", "moist01022")
    expect(played(visitor)).to_have_count(2)
    expect(visitor.region("Advice")).to_contain_text(re.compile("Exact.*GHOST"))
    visitor.open("model")
    expect(visitor.region("The last advice")).to_contain_text("Exact")
    expect(page.get_by_role("row", name="search.loss_cost")).to_contain_text("Changed 9")
    expect(page.get_by_role("img", name="The share of each kind")).to_be_visible()
    page.get_by_label("Word", exact=True).fill(words[4])
    visitor.press("Explain")
    expect(visitor.region("Why a word has its weight")).to_contain_text("2024-01-05")
    visitor.audit()


def test_a_policy_is_built_and_browsed_and_a_build_cancelled(visitor):
    page, tree = visitor.page, visitor.region("The tree")
    visitor.open("policy")
    visitor.press("Build")
    expect(visitor.region("The proof")).to_contain_text("7,920")
    expect(visitor.region("The proof")).to_contain_text("Proven for this opener")
    tree.locator(".reply").first.click()
    expect(tree).to_contain_text("Guess 2, with 221 words left")
    page.get_by_label("Trace an answer").fill("ghost")
    visitor.press("Trace")
    expect(tree).to_contain_text("Solved in")
    page.get_by_role("button", name="Back to guess 2").click()
    visitor.audit()
    page.get_by_label("Opener").fill("")
    visitor.press("Build")
    visitor.press("Cancel")
    expect(visitor.region("Build a policy")).to_contain_text("The proof was cancelled")
