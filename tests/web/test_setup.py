"""Set-up, files and preferences, in a real browser."""

from playwright.sync_api import expect

HISTORY = "2024-01-01,{}\n2024-01-02,moist\n"


def file(name, text):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}


def test_one_button_takes_any_file_and_settles_a_clash(visitor):
    card = visitor.region("Past answers")
    visitor.open("review")
    visitor.review("salet crony")
    visitor.save()
    visitor.open("setup")
    with visitor.page.expect_download(lambda download: download.suggested_filename == "games.json") as download:
        visitor.press("Export")
    for chosen, told in (
        (file("copy (1).json", download.value.path().read_text()), "Added 0 games"),
        (file("past.csv", HISTORY.format("crane")), "Added 2 past answers"),
        (file("past.csv", HISTORY.format("ghost")), "Let the file win"),
    ):
        visitor.choose_file("Import a file", chosen)
        expect(card).to_contain_text(told)
    visitor.press("Let the file win")
    expect(card).to_contain_text("replaced 1 day")


def test_an_opener_outlives_a_closed_page_and_a_mistyped_one_is_told(visitor, api):
    page, opener = visitor.page, visitor.page.get_by_label("Always open with")
    visitor.open("play/options")
    visitor.wait()
    page.route("**/api/config?*", lambda _: None, times=1)  # The engine never gets it.
    opener.press_sequentially("crane")
    with page.expect_response(lambda reply: "crane" in (reply.request.post_data or "") and "config" in reply.url):
        page.reload()
    expect(opener).to_have_value("crane")
    page.wait_for_function("() => !localStorage['fivefold.unsent'].includes('crane')")
    assert api.post("config", json={}).json()["opener"] == "crane"

    opener.fill("crnae")
    visitor.open("review")
    expect(page.get_by_role("alert")).to_contain_text("CRNAE")
    visitor.open("play/options")
    expect(opener).to_have_value("crane")


def test_a_sheet_and_a_review_follow_the_players_choices(visitor):
    page = visitor.page
    visitor.open()
    visitor.press("Hard")
    visitor.open("practice/sheet")
    expect(page.get_by_label("Mode")).to_have_value("hard")
    visitor.open("review")
    visitor.review("salet crony")
    expect(visitor.region("Result")).to_contain_text("does not remember past answers")
    page.get_by_text("Options:").click()
    page.get_by_label("Hold me to past answers").check()
    expect(visitor.region("Result")).to_contain_text("and remembers past answers")
    page.reload()
    expect(page.get_by_label("Hold me to past answers")).to_be_checked()


def test_a_player_is_told_when_the_browser_may_erase_saved_games(server, visitor):
    page, warning = visitor.page, visitor.page.get_by_role("note")

    def as_the_site(route):
        reply = route.fetch()
        route.fulfill(response=reply, body=reply.text().replace('"stop"', '"other"'))

    page.route("**/api/status?*", as_the_site)
    page.add_init_script("navigator.storage.persisted = async () => Boolean(sessionStorage.lasting)")
    visitor.open("review/games")
    expect(visitor.region("No games yet")).to_be_visible()
    expect(warning).to_have_count(0)
    visitor.open("review")
    visitor.review("salet crony")
    visitor.save()
    expect(warning).to_contain_text("Add to Home Screen")
    with page.expect_download(lambda download: download.suggested_filename == "games.json"):
        visitor.press("Export")
    page.evaluate(
        "dispatchEvent(Object.assign(new Event('beforeinstallprompt'), { prompt() { sessionStorage.lasting = 1 } }))"
    )
    visitor.press("Install")
    expect(warning).to_have_count(0)
