import datetime as dt
import shutil
from pathlib import Path

import pytest
from files import stored

from fivefold import Position, feedback, load_model, suggest
from fivefold.games.game import Player
from fivefold.games.wordle import books, optimal
from fivefold.games.wordle.books import BOOK as BOOK_FORMAT
from fivefold.games.wordle.books import Book
from fivefold.models.lexicon import word_list
from fivefold.rules.calendar import puzzle_day


@pytest.fixture
def small(cli, tmp_path):
    """The options of a dated model that is quick to play: ten days of history, and a limit of two guesses."""
    history = tmp_path / "history.txt"
    history.write_text("".join(f"{puzzle_day(day)} {word_list('original-answers')[day * 99]}\n" for day in range(10)))
    cli("history", "import", history)
    return ["--model", "cooldown", "--max-guesses", "2"]


@pytest.mark.slow
def test_advice_takes_its_opener_from_the_newest_book_of_the_last_14_days(cli, small):
    book = cli("book", "build", *small, "--date", "2021-06-25", "--json").json
    assert cli("book", "status", "--json").json["books"][0]["opener"] == book["opener"]

    def source(day, *more):
        return cli("suggest", *small, "--date", day, *more, "--json").json["source"]

    assert [source(day) == "book" for day in ("2021-06-24", "2021-06-25", "2021-07-08", "2021-07-09")] == [0, 1, 1, 0]
    assert source("2021-06-25", "--no-book") != "book"
    assert source("2021-06-25", "--hard") != "book"
    assert "from the book of 2021-06-25" in cli("suggest", *small, "--date", "2021-06-26").err


@pytest.mark.slow
def test_a_proven_book_holds_every_second_and_third_guess(cli, tmp_path, monkeypatch, home):
    (tmp_path / "words.txt").write_text("\n".join(word_list("original-answers")[::4]))
    lists = ["--guesses", tmp_path / "words.txt"]
    book = cli("book", "build", *lists, "--prove", "--workers", "1", "--json").json
    proof = cli("optimal", "build", *lists, "--json").json
    assert (book["proven"], book["expected_guesses"]) == (True, proof["mean"])
    game = cli("solve", word_list("original-answers")[2000], *lists, "--json").json
    rows = [f"{guess}:{colours}" for guess, colours in zip(game["guesses"], game["feedback"], strict=True)][:-1][:2]
    searched = cli("suggest", *rows, *lists, "--no-book", "--json").json
    shutil.rmtree(home / "cache")
    monkeypatch.setattr(optimal, "search", None)
    assert cli("suggest", *rows, *lists, "--json").json == searched


def test_a_book_outlives_a_change_of_code_and_says_when_the_advice_has_changed(cli, tmp_path, monkeypatch):
    (tmp_path / "words.txt").write_text("bound found hound mound thumb crane".replace(" ", "\n"))
    lists = ["--guesses", tmp_path / "words.txt"]
    opener = cli("book", "build", *lists, "--workers", "1", "--json").json["opener"]
    asked = ("suggest", f"{opener}:{feedback(opener, 'bound' if opener != 'bound' else 'found')}", *lists, "--json")
    with monkeypatch.context() as patch:
        patch.setattr(optimal, "code_identity", lambda *folders: "another release")
        patch.setattr(optimal, "search", None)
        booked = cli(*asked).json
    for module in (books, optimal):
        monkeypatch.setattr(module, "EDITION", 99)
    afresh = cli(*asked).json
    assert afresh["suggestions"] == booked["suggestions"]
    for said in (afresh, cli("book", "status", "--json").json):
        assert [note["code"] for note in said["note_data"]] == ["book_outdated"]
    (kept,) = cli("suggest", *lists, "--json").json["suggestions"]
    assert (kept["word"], kept["exact"], kept["loss_probability"]) == (opener, False, None)


def test_a_gap_is_refused(cli, small, tmp_path):
    (tmp_path / "later.txt").write_text("2021-07-05 crane\n")
    cli("history", "import", tmp_path / "later.txt")
    result = cli("book", "build", *small, "--date", "2021-07-06")
    assert (result.code, "2021-06-29 to 2021-07-04" in result.err) == (2, True)


@pytest.mark.slow
def test_the_opener_keeps_to_its_schedule():
    days = [puzzle_day(number) for number in (14, 27, 28)]
    assert [optimal.scheduled_day(day, 14) for day in days] == [days[0], days[0], days[2]]
    assert optimal.scheduled_day(days[1], 1) == days[1]
    first, last = (suggest(Position(load_model("cooldown", date=day))) for day in days[:2])
    assert last.suggestions[0].expected_guesses == first.suggestions[0].expected_guesses
    assert any(f"as of {days[0]}" in note for note in last.notes)


def test_the_first_format_opens_and_a_damaged_book_is_named(cli):
    position = Position(load_model("cooldown", date="2021-06-25"))
    books.save_book(
        BOOK_FORMAT.parse(
            (Path(__file__).parent.parent / "formats" / "book-1.json").read_bytes(), "sample", Book.from_dict
        ),
        position,
        Player(),
    )
    assert books.newest_book(position, Player(), 1).date == dt.date(2021, 6, 25)
    assert suggest(position).best == "crane"
    (path,) = map(stored, books.book_names())
    path.write_text("{")
    for command in (["book", "status"], ["suggest", "--model", "cooldown", "--date", "2021-06-25"]):
        assert f"{path} is damaged" in cli(*command).err
    assert path.read_text() == "{"
