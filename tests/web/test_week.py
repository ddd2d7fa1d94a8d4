"""One player's games in a row, in a real browser: nothing of one game reaches the next."""

import datetime as dt
import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from fivefold.rules.calendar import puzzle_day
from fivefold.rules.feedback import score

SQUARES = str.maketrans({".": "⬛", "y": "🟨", "g": "🟩"})
LOSS = ["light", "might", "night", "right", "sight", "tight"]
FORMATS = Path(__file__).parents[1] / "formats"


def share(number, guesses, answer=None, hard=False):
    answer = answer or guesses[-1]
    grid = "\n".join(score(guess, answer).translate(SQUARES) for guess in guesses)
    return f"Wordle {number} {len(guesses) if answer in guesses else 'X'}/6{'*' if hard else ''}\n\n{grid}"


def review_share(visitor, number, guesses, **how):
    visitor.page.locator("main").focus()
    visitor.paste(share(number, guesses, **how))
    visitor.page.get_by_label("Guess 1").click()
    visitor.enter("".join(guesses))


def kept(visitor):
    """Each saved game as (day, mode, last guess, won), from an export."""
    visitor.open("setup")
    with visitor.page.expect_download(lambda download: download.suggested_filename == "games.json") as download:
        visitor.press("Export")
    games = json.loads(download.value.path().read_text())["games"]
    return sorted((game["date"], game["mode"], game["guesses"][-1], game["won"]) for game in games)


def test_a_week_of_games_is_saved_as_it_was_shown(visitor):
    page, result = visitor.page, visitor.region("Result")
    text, days = page.get_by_label("Your guesses"), [str(puzzle_day(number)) for number in range(900, 905)]
    visitor.open("review")
    review_share(visitor, 900, ["salet", "crony"], hard=True)
    visitor.save()
    assert kept(visitor) == [(days[0], "hard", "crony", True)]

    # A saved game is opened, and the next share is pasted over it.
    visitor.open("review/games")
    visitor.press("Open")
    expect(result).to_contain_text("hard mode")
    page.reload()
    review_share(visitor, 901, ["salet", "moist", "ghost"])
    expect(result).to_contain_text("7 Dec 2023")
    visitor.save()

    # A loss whose answer is not known is saved, opened and saved again.
    review_share(visitor, 902, LOSS, answer="fight")
    visitor.save()
    visitor.open("review/games")
    page.get_by_role("listitem").filter(has_text="lost").get_by_role("button", name="Open").click()
    expect(result).to_contain_text("Not solved")
    visitor.save("Update the saved game")

    # A typed loss has a typo, and then the wrong day.
    text.fill("batch catch hatch lacth match patch")
    page.get_by_label("The answer, if").fill("watch")
    visitor.press("Review")
    expect(page.get_by_role("alert")).to_contain_text("LACTH")
    text.fill("batch catch hatch latch match patch")
    visitor.press("Review")
    expect(result).to_contain_text("Not solved")
    visitor.save()
    page.get_by_text("Options:").click()
    page.get_by_label("Date, if not").fill(days[3])
    visitor.save("Update the saved game")

    text.fill("")
    text.press_sequentially("salet crony")
    visitor.press("Review")
    visitor.save()
    assert kept(visitor) == [
        (days[0], "hard", "crony", True),
        (days[1], "normal", "ghost", True),
        (days[2], "normal", "tight", False),
        (days[3], "normal", "patch", False),
        (str(dt.date.today()), "normal", "crony", True),
    ]


def test_a_share_that_is_pasted_into_the_form_is_another_game(visitor):
    page, days = visitor.page, [str(puzzle_day(number)) for number in (900, 901)]
    visitor.open("review")
    review_share(visitor, 900, ["salet", "crony"], hard=True)
    visitor.save()
    visitor.open("review/games")
    visitor.press("Open")
    page.get_by_label("Your guesses").click()
    visitor.paste(f"{share(901, ['salet', 'ghost'])}\nsalet ghost")
    visitor.press("Review")
    visitor.save()
    assert kept(visitor) == [(days[0], "hard", "crony", True), (days[1], "normal", "ghost", True)]


def test_a_game_from_help_whose_day_is_corrected_there_is_saved_once(visitor):
    visitor.open()
    visitor.enter("crane00000", "moist22222")
    visitor.press("Review this game")
    visitor.save()
    visitor.open("play/options")
    visitor.page.get_by_label("Date").fill("2024-03-15")
    visitor.press("Review this game")
    visitor.save("Update the saved game")
    assert kept(visitor) == [("2024-03-15", "normal", "moist", True)]


def test_a_game_that_is_left_open_overnight_keeps_its_day(visitor):
    page, yesterday = visitor.page, dt.datetime.now() - dt.timedelta(days=1)
    page.clock.set_fixed_time(yesterday)
    visitor.open("review")
    visitor.review("salet crony")
    page.clock.set_fixed_time(dt.datetime.now())
    page.reload()
    visitor.save()
    assert kept(visitor) == [(str(yesterday.date()), "normal", "crony", True)]


@pytest.mark.parametrize("version", [1, 2])
def test_a_page_opens_what_an_earlier_release_stored(visitor, version):
    page, stored = visitor.page, json.loads((FORMATS / f"local-storage-v{version}.json").read_text(encoding="utf-8"))
    visitor.open("review")
    visitor.wait()
    page.evaluate("all => { for (const key in all) localStorage[key] = JSON.stringify(all[key]) }", stored)
    page.reload()
    expect(visitor.region("Result")).to_contain_text("Solved in 3 guesses")
    if "fivefold.league" in stored:
        visitor.open("review/league")
        expect(visitor.region("League")).to_contain_text("Ann")
        page.wait_for_function("() => !JSON.stringify(localStorage).includes('dentist')")
    assert not [key for key in page.evaluate("Object.keys(localStorage)") if key.endswith(".unread")]
