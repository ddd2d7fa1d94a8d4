"""Review and More, in a real browser."""

import datetime as dt
import re

import pytest
from PIL import Image
from playwright.sync_api import expect
from screenshots import Screen

from fivefold.models.lexicon import word_list
from fivefold.proofs import openings

SHARE = "Wordle 1,234 3/6\n\n⬛⬛⬛⬛⬛\n⬛🟨⬛🟩🟩\n🟩🟩🟩🟩🟩"


def test_a_pasted_share_is_reviewed_shared_saved_once_and_deleted(visitor):
    page, saved = visitor.page, visitor.region("Saved games").get_by_role("listitem")
    visitor.open()
    visitor.paste(SHARE + "\n\nWordleBot\nSkill 91/99\nLuck 42/99")
    page.get_by_label("Guess 1").click()
    visitor.enter("cranelemonghost")
    expect(page.get_by_role("alert")).to_contain_text("Row 2")
    page.get_by_label("Guess 2").fill("moist")
    visitor.press("Review")
    expect(visitor.region("Result")).to_contain_text("Solved in 3 guesses")
    expect(visitor.region("Result")).to_contain_text("WordleBot gave it skill 91 and luck 42")
    page.get_by_label("Style").select_option("reddit")
    visitor.press("Copy")
    expect(visitor.region("Share")).to_contain_text("Copied")
    assert ">!GHOST!<" in page.evaluate("navigator.clipboard.readText()")
    page.evaluate("""() => {
        const { prototype } = OffscreenCanvasRenderingContext2D, { fillText } = prototype;
        window.written = "";
        prototype.fillText = function (text, ...place) { written += text; fillText.call(this, text, ...place) };
    }""")
    with page.expect_download() as download:
        visitor.press("Share an image")
    assert Image.open(download.value.path()).width == 720
    assert re.fullmatch("(?i)(?!.*(crane|moist|ghost)).*Solved in 3.*", page.evaluate("written"))

    for label in ("Save this game", "Update the saved game"):
        page.reload()
        visitor.save(label)
    visitor.open("review/games")
    expect(saved).to_have_count(1)
    visitor.press("Delete")
    page.get_by_role("button", name="Delete it").dblclick()
    expect(visitor.region("No games yet")).to_be_visible()


def test_a_review_keeps_its_options_and_saves_the_game_that_is_shown(visitor):
    page, text = visitor.page, visitor.page.get_by_label("Your guesses")
    visitor.open("review")
    page.get_by_text("Options:").click()
    page.get_by_label("Mode", exact=True).select_option("hard")
    page.get_by_label("Date, if not").fill("2024-03-15")
    text.fill("light might night right sight tight")
    visitor.press("Review")
    expect(visitor.region("Result")).to_contain_text("15 Mar 2024 · hard mode")
    page.get_by_label("The answer, if").fill("fight")
    expect(visitor.region("Result")).to_have_count(0)
    visitor.press("Review")
    visitor.press("Save this game")
    page.get_by_role("link", name="See your games").click()
    expect(visitor.region("Saved games")).to_contain_text("15 Mar 2024: lost")
    visitor.press("Open")
    expect(visitor.region("Result")).to_contain_text("Not solved")
    page.get_by_label("No spoilers").check()
    visitor.wait()
    assert "FIGHT" not in page.locator(".lopsided > .stack").text_content().upper()


def test_an_ignored_clue_is_named_once_and_a_share_is_not_dated_in_the_future(visitor):
    visitor.open("review")
    visitor.page.get_by_label("Your guesses").fill("crane crony ghost")
    visitor.press("Review")
    row = visitor.region("Guess by guess").get_by_role("listitem").first
    assert row.text_content().count("there is no C, R or N") == 1
    visitor.page.get_by_label("Your guesses").fill("Wordle 9,999 1/6\n\n🟩🟩🟩🟩🟩 crane")
    visitor.press("Review")
    expect(visitor.region("Result")).to_contain_text("Solved in 1")
    assert "2048" not in visitor.region("Result").locator(".label").inner_text()


def test_a_screenshot_is_reviewed_and_an_unsure_one_waits_to_be_checked(visitor, tmp_path):
    page, screen = visitor.page, Screen()
    image = screen.draw(["crane", "moist", "ghost"], ["ghost"])
    image.save(tmp_path / "game.png")
    visitor.open("review")
    visitor.choose_file("Read a screenshot", tmp_path / "game.png")
    expect(visitor.region("Result")).to_contain_text("Solved in 3 guesses")
    expect(visitor.region("Result").get_by_role("img", name="M absent, O elsewhere, I absent")).to_be_visible()

    visitor.choose_file("Read a screenshot", {"name": "a.heic", "mimeType": "image/heic", "buffer": b"ftypheic"})
    expect(page.get_by_role("alert")).to_contain_text("HEIC")
    screen.toast(image, -0.25, 2)
    image.save(tmp_path / "covered.png")
    drop = """bytes => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], "covered.png"));
        dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }"""
    page.evaluate(drop, list((tmp_path / "covered.png").read_bytes()))
    expect(page.locator(".doubted").first).to_be_visible()
    expect(visitor.region("Result")).to_have_count(0)
    read = page.get_by_label("Your guesses").input_value()
    page.locator(".doubted").first.click()
    expect(page.get_by_label("Your guesses")).not_to_have_value(read)
    visitor.open()
    expect(page.locator("[data-best-guess]")).to_be_visible()
    expect(page.get_by_role("button", name="Edit guess")).to_have_count(0)


@pytest.mark.slow
def test_games_saved_together_give_a_trend_lessons_and_a_file(visitor):
    page = visitor.page
    visitor.open("review")
    page.get_by_label("Your guesses").fill("2024-01-01 salet crony\n2024-01-02 salet moist ghost")
    page.get_by_text("Several games at once").click()
    visitor.press("Review and save them all")
    expect(page.get_by_text("Saved 2 games")).to_be_visible()
    page.get_by_role("link", name="See the lessons").click()
    expect(page.locator("main")).to_contain_text("streak")
    visitor.open("review/games")
    expect(page.get_by_role("img", name="Skill and luck, game by game")).to_be_visible()
    visitor.open("setup")
    with page.expect_download(lambda download: download.suggested_filename == "games.json") as download:
        visitor.press("Export")
    assert "crony" in download.value.path().read_text()
    file = {"name": "games.json", "mimeType": "application/json", "buffer": download.value.path().read_bytes()}
    visitor.choose_file("Import a file", file)
    expect(visitor.region("Past answers")).to_contain_text("0 games")


def test_a_league_keeps_its_results_and_not_the_talk(phone):
    page, league, names = phone.page, phone.region("League"), ["<b>Ann</b>", "Wolfeschlegelsteinhausenbergerdorff"]
    phone.open("review/league")
    for at, (name, button) in enumerate(zip(names, ["Make the table", "Add to the table"], strict=True)):
        page.locator("main").focus()
        phone.paste(f"[04/11/2024, 08:1{at}:00] {name}: {SHARE}\n[04/11/2024, 08:20:00] {name}: See you at the dentist")
        phone.press(button)
        expect(league).to_contain_text(name)
    page.reload()
    for region in ("League", "Head to head", "Day by day"):
        expect(phone.region(region)).to_contain_text(names[0])
    assert league.locator(".scroll").evaluate("table => table.scrollWidth <= table.clientWidth")
    assert "dentist" not in page.evaluate("JSON.stringify(localStorage)")
    phone.press("Clear the results")
    phone.press("Clear them")
    expect(league).to_have_count(0)
    assert "Ann" not in page.evaluate("JSON.stringify(localStorage)")


@pytest.mark.slow
def test_a_sheet_is_made_and_saved(visitor):
    visitor.open("practice/sheet")
    visitor.page.get_by_label("Opener").fill("salet")
    visitor.press("Make the sheet")
    with visitor.page.expect_download() as download:
        visitor.press("CSV")
    assert visitor.page.locator(".replies li").count() == len(download.value.path().read_text().splitlines()) - 1 > 100


def test_a_sync_that_fails_while_away_is_told_and_a_slow_one_cancelled(server, visitor, nyt):
    page, history, held = visitor.page, visitor.region("Past answers"), []
    visitor.open("setup")
    expect(history).to_contain_text("No history is stored")
    nyt.status = 403
    page.route("**/api/sync?*", lambda route: held.append(route), times=1)
    visitor.press("Sync from the NYT")
    visitor.open("review")
    with page.expect_response("**/api/sync?*"):
        held.pop().continue_()
    visitor.open("setup")
    expect(page.get_by_role("alert")).to_contain_text("HTTP 403")
    nyt.status = 429
    visitor.press("Try again")
    expect(page.get_by_role("progressbar")).to_be_visible()
    visitor.press("Cancel")
    expect(history).to_contain_text("cancelled")
    nyt.status = 200
    visitor.press("Try again")
    expect(history).to_contain_text("Added 40 days")
    expect(history).to_contain_text("19 Jun 2021 to 28 Jul 2021")


@pytest.mark.slow
def test_an_import_shows_in_the_diagnostics(visitor, config):
    page = visitor.page
    config.write_text('model = "cooldown"\n[search]\nloss_cost = 9\n')
    words = word_list("original-answers")[:30]
    lines = "".join(f"{dt.date(2024, 1, day)},{word}\n" for day, word in enumerate(words, 1))
    visitor.open("setup")
    for content, told in ((b"\0\0\0\0", "not a text file"), (lines.encode("utf-16"), "Added 30 past answers")):
        visitor.choose_file("Import a file", {"name": "past.csv", "mimeType": "text/csv", "buffer": content})
        expect(visitor.region("Past answers")).to_contain_text(told)
    visitor.enter("crane00000", "moist01022")
    expect(page.locator("[data-best-guess]")).to_have_text("ghost")
    visitor.open("hobbyists")
    expect(visitor.region("The last advice")).to_contain_text("Exact")
    expect(page.get_by_role("row", name="search.loss_cost")).to_contain_text("Changed 9")
    expect(page.get_by_role("img", name="The share of each kind")).to_be_visible()
    page.get_by_label("Word", exact=True).fill(words[4])
    visitor.press("Explain")
    expect(visitor.region("Why a word has its weight")).to_contain_text("5 Jan 2024")


def test_a_proof_is_built_and_browsed(visitor):
    page, tree = visitor.page, visitor.region("The tree")
    visitor.open("hobbyists/proofs")
    visitor.press("Build")
    expect(visitor.region("The proof")).to_contain_text("7,920")
    expect(visitor.region("The proof")).to_contain_text("Proven for this opener")
    tree.locator(".replies button").first.click()
    expect(tree).to_contain_text("Guess 2, with 221 words left")
    page.get_by_label("Trace an answer").fill("ghost")
    visitor.press("Trace")
    expect(tree).to_contain_text("Solved in")
    page.get_by_role("button", name="Back to guess 2").click()
    expect(tree).to_contain_text("Guess 2, with")


def test_a_tree_that_ran_out_of_time_is_not_called_proven(server, visitor, monkeypatch):
    monkeypatch.setattr(openings.AllOpenings, "settled", property(lambda work: work.upper is not None))
    visitor.open("hobbyists/proofs")
    visitor.page.get_by_label("Opener").fill("")
    visitor.page.get_by_label("Seconds").fill("600")
    visitor.press("Build")
    expect(visitor.region("The proof")).to_contain_text("Not proven")
    expect(visitor.region("The proof")).to_contain_text("No strategy with any opener has a mean below")
    expect(visitor.region("Your proofs")).to_contain_text("not proven")


def test_a_build_of_every_opener_is_cancelled(server, visitor):
    visitor.open("hobbyists/proofs")
    visitor.page.get_by_label("Opener").fill("")
    visitor.press("Build")
    visitor.press("Cancel")
    expect(visitor.region("Prove a strategy")).to_contain_text("cancelled")
