"""Saved games and their trend."""

import datetime as dt
import random
from dataclasses import replace
from pathlib import Path

import pytest
from files import stored
from reviews import GAME, ROW

from fivefold import Rules
from fivefold.coach.report import review_without_spoilers
from fivefold.coach.saved import Trend, load_games, save_game
from fivefold.errors import RefusedError, StorageError
from fivefold.rules.calendar import puzzle_day, puzzle_number

TESTS = Path(__file__).parent.parent


def save(number, **changes):
    save_game(replace(GAME, day=puzzle_day(number), **changes))


def saved():
    return [puzzle_number(game.date) for game in load_games()]


def install(change=lambda data: data):
    data = change((TESTS / "formats" / "games-v1.json").read_bytes())
    stored("games.json").parent.mkdir(exist_ok=True)
    stored("games.json").write_bytes(data)
    return data


def test_the_first_format_opens_and_is_kept():
    install()
    save(0)
    old = load_games()[1]
    assert (old.date, old.guesses, old.score, old.skill) == (dt.date(2024, 11, 4), ("crane", "moist", "ghost"), 3, 96)


@pytest.mark.parametrize(("good", "bad"), [(b"3.5", b"NaN"), (b"true", b'"yes"')])
def test_a_value_of_the_wrong_kind_is_damage(good, bad):
    install(lambda data: data.replace(good, bad))
    with pytest.raises(StorageError, match="is damaged"):
        load_games()


def test_fuzzed_files_give_a_trend_or_are_named(cli):
    generator, outcomes = random.Random(2), set()

    def mutate(data):
        at = generator.randrange(len(data))
        piece = generator.choice([b"", b" ", b"null", b"[", b"{}", b'"', b"-1", b"\xff", b"9" * 400, b"e999"])
        return data[:at] + piece + data[at + generator.choice([0, 1, 4]) :]

    for _ in range(600):
        install(mutate)
        try:
            outcomes.add(Trend.of(load_games()).to_dict()["game"])
        except StorageError as error:
            outcomes.add(str(stored("games.json")) in str(error))
    assert outcomes == {"wordle", True}


def test_withheld_words_are_not_saved():
    with pytest.raises(RefusedError, match="withheld"):
        save_game(review_without_spoilers(GAME))


def test_saving_from_the_command_line(cli, home, tmp_path):
    (tmp_path / "words.txt").write_text("crane\nmoist\nghost\n")
    game = ["review", "crane", "ghost", "--guesses", tmp_path / "words.txt", "--date", "2024-03-15"]
    assert "No game of Wordle is saved" in cli("review", "--stats").out
    assert cli(*game).code == 0
    assert saved() == []
    assert cli(*game, "--save", "--no-spoilers").code == cli(*game, "--save", "--no-spoilers").code == 0
    assert [(game.guesses, game.date) for game in load_games()] == [(("crane", "ghost"), dt.date(2024, 3, 15))]


def test_a_home_that_cannot_be_written_still_gives_the_review(cli, home, tmp_path):
    home.write_text("A file, where the folder should be.")
    (tmp_path / "words.txt").write_text("crane\nghost\n")
    result = cli("review", "crane", "ghost", "--guesses", tmp_path / "words.txt", "--save")
    assert (result.code, "Solved in 2" in result.out, "Cannot write" in result.err) == (2, True, True)


def test_the_trend(cli):
    save(13, rows=(replace(ROW, skill=90),) * 2)
    save(12, rows=(replace(ROW, skill=80),) * 4)
    save(0, rows=(replace(ROW, skill=30),) * 6, won=False)
    save(1, rows=(replace(ROW, skill=40),) * 4)
    save(1, rules=Rules("quordle"))
    trend = cli("review", "--stats", "--json").json
    assert [game["score"] for game in trend["games"]] == [7, 4, 4, 2]
    assert [(month["label"], month["score"], month["skill"]) for month in trend["months"]] == [
        ("2021-06", 5.5, 35),
        ("2021-07", 3, 85),
    ]
    assert (trend["change"]["earlier"]["losses"], trend["change"]["latest"]["skill"]) == (1, 85)
    assert trend["distribution"] == {"2": 1, "3": 0, "4": 2, "X": 1}
    shown = cli("review", "--stats")
    assert "Skill  ▁▂▆█  30 to 90" in shown.out
    assert "--game quordle" in shown.err
    assert "crane" not in shown.out.lower() + str(trend)
