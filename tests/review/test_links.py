"""A game as a link."""

import base64
import datetime as dt
from dataclasses import replace

import pytest

from fivefold.coach.links import PATTERN, link_to, read_link, seal
from fivefold.coach.record import Record
from fivefold.errors import InputError

WON = Record(
    date=dt.date(2024, 3, 15),
    game="wordle",
    mode="hard",
    max_guesses=6,
    sequence=False,
    model="daily",
    guesses=("crane", "moist", "ghost"),
    feedback=(".....", ".y.gg", "ggggg"),
    answers=("ghost",),
    won=True,
)
LOST = replace(WON, date=None, max_guesses=2, guesses=WON.guesses[:2], feedback=WON.feedback[:2], answers=(), won=False)
BOARDS = replace(WON, game="dordle", mode="normal", model="original", answers=("ghost", "moist"), feedback=("",) * 3)
# As the first version wrote it. Links that people have posted must always open.
POSTED = "#/r/1/auazgo5oikaqlotwery3s7d2xyegtqnxtqos7kpfrswaibjxnkfzcpfo2awa"


def code_of(text):
    with pytest.raises(InputError) as caught:
        read_link(text)
    return caught.value.note.code


@pytest.mark.parametrize("game", [WON, LOST, BOARDS])
def test_a_link_gives_its_game_back_from_within_a_message(game):
    message = f"Look (https://example.org/fivefold/{link_to(game)}), what luck!"
    assert read_link(message) == read_link(message.upper()) == game
    assert PATTERN.findall(message) == [link_to(game)]


def test_a_posted_link_opens_and_shows_no_word():
    assert read_link(POSTED) == WON
    body = POSTED.rpartition("/")[2]
    decoded = base64.b32decode(body.upper() + "=" * (-len(body) % 8))
    assert [word for word in WON.guesses if word in POSTED or word.encode() in decoded] == []


def test_every_cut_and_every_changed_letter_is_noticed():
    start = len("#/r/1/")
    cut = [POSTED[:end] for end in range(len(POSTED))]
    changed = [POSTED[:at] + ("a" if POSTED[at] != "a" else "b") + POSTED[at + 1 :] for at in range(start, len(POSTED))]
    assert set(map(code_of, [*cut, *changed, f"{POSTED}é"])) == {"damaged_link"}


@pytest.mark.parametrize(
    "fields", [[""], ["crane", "ab"], ["crane", "crane", "-5"], ["crane", "crane", "", "easy"], ["crane " * 7, "crane"]]
)
def test_a_whole_link_that_holds_no_game_is_damaged(fields):
    assert code_of(seal("r", fields)) == "damaged_link"


def test_a_link_from_a_newer_release_says_so():
    assert code_of("#/r/2/anything") == "newer_link"
