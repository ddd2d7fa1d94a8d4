"""Whole games by touch alone on a phone, with their taps counted, and every screen under axe-core."""

import numpy as np
import pytest
from playwright.sync_api import expect

from fivefold.operations.positions import standing
from fivefold.rules import squardle
from fivefold.rules.feedback import score

pytestmark = pytest.mark.slow

# Each row of tiles that takes colours: its board, its word and the colours that it shows.
ENTRIES = """() => [...document.querySelectorAll(".entry:has(button)")].map((row) => [
    Number(row.closest(".mini")?.ariaLabel.split(" ")[1] ?? 1) - 1,
    row.textContent.toLowerCase(),
    [...row.children].map((tile) => tile.dataset.mark).join(""),
])"""
ROWS = """async (id) => {
    const { rowTexts } = await import(new URL("state/game.js", document.querySelector("script[type=module]").src));
    return rowTexts(JSON.parse(localStorage[`fivefold.game.${id}`]));
}"""
# The mean over the seeds must stay below these.
MOST_TAPS = {"quordle": 85 / 2, "squardle": 214 / 4, "duotrigordle": 1170 / 4}
DOUBLE_TAP_MILLISECONDS = 360  # A sooner tap on the same spot is ignored.
OTHERS = ("wordle", "dordle", "octordle", "sedecordle", "quordle.sequence", "absurdle", "primel", "nerdle")


class Finger:
    """Follows the advice, and taps until the page matches the real game."""

    def __init__(self, phone, answers):
        self.phone, self.page, self.answers = phone, phone.page, answers
        self.taps, self.pressed, self.standing = 0, False, squardle.Standing()

    def tap(self, target):
        self.taps += 1
        assert self.taps < 15 * len(self.answers) + 40, self.page.locator(".table").aria_snapshot()
        if self.pressed:
            self.page.wait_for_timeout(DOUBLE_TAP_MILLISECONDS)
        self.pressed = isinstance(target, str) and len(target) > 1
        (self.page.get_by_role("button", name=target, exact=True) if isinstance(target, str) else target).tap()

    def play(self, game):
        while True:
            self.page.wait_for_selector("[data-best-guess], .ending, .prompt")
            if self.page.locator(".ending").count():
                return self.taps
            if not self.page.locator(".prompt").count():
                word = self.page.locator("[data-best-guess]").get_attribute("data-best-guess")
                self.tap("Play it")
            self.page.wait_for_selector("[aria-busy=true]", state="detached")
            self.colour_grid(word) if game == "squardle" else self.colour_boards()

    def colour_boards(self):
        entries = self.page.evaluate(ENTRIES)
        for index, (board, word, shown) in enumerate(entries):
            wanted, row = score(word, self.answers[board]), self.page.locator(".entry").nth(index)
            if word == self.answers[board] and shown != wanted:
                self.tap(f"Board {board + 1} is solved" if len(self.answers) > 1 else "Got it")
                if len(self.answers) == 1:
                    return
                continue
            while shown != wanted:
                self.tap(row.locator("button").nth(list(map(str.__eq__, shown, wanted)).index(False)))
                shown = self.page.evaluate(ENTRIES)[index][2]
        if entries:
            asked = self.page.get_by_text("press Enter again")
            was_asked = asked.count()
            self.tap("Enter")
            if asked.count() and not was_asked:
                self.tap("Enter")

    def colour_grid(self, word):
        hints = squardle.score(self.answers, self.standing.slot, word)
        wanted = dict(zip(squardle.slot_squares(self.standing.slot), hints, strict=True))
        self.standing = self.standing.after(hints)
        ringed = "[...document.querySelector('.grid').children].findIndex((one) => one.ariaCurrent === 'true')"
        while (square := self.page.evaluate(ringed)) >= 0:
            self.tap(self.page.locator(f"[data-hint={wanted[square]}]"))
        if self.page.locator(".palette").count():
            self.tap("Enter")


def rules_of(game):
    if game in ("wordle", "primel", "nerdle"):
        return {"model": "original" if game == "wordle" else game}
    return {"game": game.split(".")[0], "sequence": "." in game}


def finger_on(phone, game, seed):
    start = standing(**rules_of(game)).position
    phone.open(game=game)
    phone.page.get_by_role("button", name="New game").tap()
    return Finger(
        phone, () if game == "absurdle" else start.game.draw_answers(start.model, np.random.default_rng(seed))
    )


@pytest.mark.parametrize("game", [*MOST_TAPS, *OTHERS])
def test_a_whole_game_by_touch(phone, game):
    taps = []
    for seed in range(3 if game in ("quordle", "squardle") else 1):
        finger = finger_on(phone, game, seed)
        taps.append(finger.play(game))
        # The engine refuses any row whose colours are not those that the answers give.
        rows = phone.page.evaluate(ROWS, game)
        assert standing(**rules_of(game), rows=tuple(rows), answers=finger.answers or None).won
        expect(phone.region("Advice").get_by_role("heading", name="Solved in")).to_be_in_viewport()
    print(f"{game}: {taps} taps")
    assert np.mean(taps) < MOST_TAPS.get(game, np.inf)
    phone.audit()


def test_a_word_is_typed_and_corrected_on_the_screens_keyboard(phone):
    finger = finger_on(phone, "wordle", 0)
    for key in [*"CRX", "Delete", *"ANE"]:
        finger.tap(key)
    phone.wait()
    finger.colour_boards()
    expect(phone.page.get_by_role("button", name="Edit guess 1: C")).to_have_text("CRANE")


@pytest.mark.parametrize(
    ("scheme", "width", "contrast"), [("light", 360, False), ("dark", 1280, False), ("dark", 360, True)]
)
def test_every_screen_passes_an_audit(visit, scheme, width, contrast):
    visitor = visit(color_scheme=scheme, viewport={"width": width, "height": 720})
    page = visitor.page
    visitor.open("setup")
    page.get_by_label("High-contrast colours").set_checked(contrast)
    visitor.audit()
    typed = {
        "quordle": "crane 22222 00011 00100 0,\nghost01",
        "squardle": "ethos ggggg gwwgw\nmummy y",
        "absurdle": "crane00000\nmonth00200\n",
        "wordle": "crane 00102\nmoist01",
    }
    for game, keys in typed.items():
        visitor.open(game=game)
        page.keyboard.type(keys)
        visitor.audit()
    for panel in ("options", "details"):
        page.goto(f"{visitor.address}#/play/{panel}")
        visitor.audit()
    visitor.region("Suggestions").locator("td button").first.click()
    visitor.audit()

    visitor.open("review")
    for day, guesses in enumerate(("salet crony", "crane moist ghost"), 1):
        page.get_by_label("Your guesses").fill(f"2024-01-0{day} {guesses}")
        page.get_by_text("Several games at once").evaluate("summary => { summary.parentElement.open = true }")
        visitor.press("Review and save them all")
        expect(page.get_by_text("Saved 1 game")).to_be_visible()
    page.get_by_label("Your guesses").fill("crane moist ghost")
    visitor.press("Review")
    visitor.audit()
    visitor.open("review/league")
    visitor.paste("\n".join(f"[04/11/2024, 08:10:00] {name}: Wordle 1,234 1/6\n\n🟩🟩🟩🟩🟩" for name in ("Ann", "Bo")))
    visitor.press("Make the table")
    visitor.audit()
    visitor.open("hobbyists/proofs")
    visitor.press("Build")
    expect(visitor.region("The tree")).to_be_visible()
    visitor.audit()
    for route in ("review/games", "review/lessons", "practice/sheet", "hobbyists"):
        visitor.open(route)
        visitor.audit()
