"""Saving many games, lessons and sheets."""

import csv
import datetime as dt
import json
from dataclasses import replace
from pathlib import Path

import pytest
from reviews import GAME, ROW

from fivefold import Model, Position, evaluate
from fivefold.coach import sheet
from fivefold.coach.lessons import lessons_from
from fivefold.coach.saved import load_games, save_game
from fivefold.formats.text import File
from fivefold.games.game import Player
from fivefold.notes import Note
from fivefold.service.player import ExportRequest, RestoreRequest
from fivefold.service.requests import Job

DAY = dt.date(2024, 3, 15)
MONTH = """2024-03-01 crane bound found
2024-03-02: adieu, ghost
Wordle 988 2/6
⬛⬛⬛⬛⬛
🟩🟩🟩🟩🟩
crane moist

Wordle 989 2/6
⬛⬛⬛⬛⬛
🟩🟩🟩🟩🟩
2024-03-06 crane adieu bound found hound mound wound
2024-03-07 crane zzzzz
"""


def test_a_month_is_saved_once_and_a_faulty_game_stops_no_other(cli, lists):
    for _ in range(2):
        result = cli("review", "--all", "--save", *lists, stdin=MONTH)
        games = cli("games", "list", "--json").json["games"]
        assert [(game["date"][-2:], game["score"]) for game in games] == [("01", 3), ("02", 2), ("03", 2), ("06", 7)]
    assert "Wordle 989 2/6 was left out" in result.err
    assert "ZZZZZ is not one of" in result.err
    assert cli("games", "delete", games[1]["id"]).code == 0
    assert [game.id for game in load_games()] == [games[at]["id"] for at in (0, 2, 3)]
    assert "No saved game has the id" in cli("games", "delete", games[1]["id"]).err


@pytest.mark.parametrize("text", ["crane ghost\nadieu bound\n", "crane\nghost\n\nadieu\nbound\n"])
def test_plain_games_come_a_line_or_a_paragraph_each(cli, lists, text):
    games = cli("review", "--all", *lists, "--json", stdin=text).json["games"]
    assert [game["review"]["answers"] for game in games] == [["ghost"], ["bound"]]


def test_a_game_saved_again_later_or_with_another_answer_is_still_one_game():
    first = save_game(replace(GAME, day=DAY, day_source="today"))
    lost = replace(GAME, rows=(replace(ROW, feedback="gggg."),), won=False, answers=("crank",))
    again = save_game(replace(lost, day=DAY + dt.timedelta(1), day_source="today"))
    assert load_games() == [again]
    assert (again.id, again.date, again.won) == (first.id, DAY, False)


def test_a_released_file_gets_ids_and_lessons(cli, home):
    home.mkdir()
    (home / "games.json").write_bytes((Path(__file__).parents[1] / "formats" / "games-v1.json").read_bytes())
    (old,) = load_games()
    (home / "settings.toml").write_text("[book]\nshortlist = 1")
    assert [turn["turn"] for turn in cli("lessons", "--json").json["by_turn"]] == [1, 2, 3]
    save_game(replace(GAME, day=DAY))
    assert load_games()[1] == old


def test_what_is_exported_is_restored_and_no_game_twice(cli, home):
    save_game(replace(GAME, day=DAY))
    cli("config", "set", "mode", "hard")
    files = [File(one["name"], one["text"].encode()) for one in ExportRequest().answer(Job())["files"]]
    for file in files:
        (home / file.name).unlink()
    save_game(replace(GAME, day=DAY + dt.timedelta(1)))
    assert [RestoreRequest(file=file).answer(Job())["added"] for file in files * 2] == [1, 0, 0, 0]
    assert (len(load_games()), cli("config", "show", "--json").json["mode"]) == (2, "hard")


def lessons(days, faults=(), lost=()):
    """Games on these days. Those in `faults` ignore a clue on turn 2."""
    opener = replace(ROW, word="adieu", feedback="y..y.", skill_cost=0.2, familiar_best="slate", familiar_cost=0.05)
    slip = replace(
        ROW, word="heart", feedback=".ygy.", skill_cost=0.9, reason=Note("ignored_clue", "It ignored a clue.")
    )
    for day in days:
        rows = (opener, slip if day in faults else replace(slip, skill_cost=0, reason=ROW.reason), ROW)
        save_game(replace(GAME, day=DAY + dt.timedelta(day), rows=rows, won=day not in lost))
    return lessons_from(load_games(), "wordle")


def said(taught, code):
    return next(section.lessons for section in taught.sections if section.code == code)


def test_a_streak_ends_at_a_loss_or_a_missed_day():
    assert lessons([0, 1, 2, 3, 4, 6, 7], lost=[3]).streak == (2, 3)


def test_few_games_show_the_openers_cost_and_no_habit():
    taught = lessons([0, 1], faults=[0, 1])
    assert "costs 0.20 guesses a game" in said(taught, "opener")[0].text
    assert "SLATE would save you 0.15" in said(taught, "opener")[0].text
    assert "too early" in said(taught, "turns")[1].text
    assert "at least 3 games" in said(taught, "habits")[0].text
    assert sum(turn.cost for turn in taught.by_turn) == pytest.approx(1.1)


def test_many_games_show_a_habit_with_an_example(cli):
    taught = lessons(range(12), faults=range(10))
    (habit,) = said(taught, "habits")
    assert habit.text.startswith("In 10 of 12 games you ignored a clue")
    assert (habit.example.turn, habit.example.rows[-1].guess) == (2, "heart")
    assert "Guess 2 is clearly" in said(taught, "turns")[1].text
    assert "H  E  A  R  T" in cli("lessons").out


def test_a_sheet_is_the_advice_for_each_colouring_commonest_first(cli, lists, tmp_path):
    reply = cli("sheet", "--opener", "crane", *lists, "--output", tmp_path / "sheet.csv", "--json").json
    assert [(row["feedback"], row["probability"]) for row in reply["rows"]] == [
        ("...g.", 0.625),
        (".....", 0.25),
        (".g...", 0.125),
    ]
    for row in reply["rows"]:
        advice = cli("suggest", f"crane:{row['feedback']}", *lists, "--json").json
        assert row["guess"] == (advice["familiar_suggestions"] or advice["suggestions"])[0]["word"]
    written = list(csv.DictReader((tmp_path / "sheet.csv").read_text().splitlines()))
    assert [row["guess"] for row in written] == [row["guess"] for row in reply["rows"]]
    assert reply["files"]["html"].count("<li>") == reply["files"]["md"].count("**") / 2 == 3


def test_a_vocabulary_restricts_a_sheet(cli, lists, tmp_path):
    (tmp_path / "few.txt").write_text("bound found hound mound wound ghost moist frost".replace(" ", "\n"))
    free, few = (
        cli("sheet", "--opener", "crane", *lists, *flags, "--json").json
        for flags in ((), ("--vocabulary", tmp_path / "few.txt"))
    )
    assert free["rows"][0]["guess"] in ("whiff", "whomp")
    assert (few["rows"][0]["guess"].endswith("ound"), few["rows"][0]["rarer"]) == (True, None)


def test_a_short_sheet_says_what_it_costs(monkeypatch):
    answers = ["bound", "found", "hound", "wound", "light", "might", "sight", "tight", "eight"]
    start = Position(Model.from_words(answers, ["crazy", "whiff", "melts"]))
    monkeypatch.setattr(sheet, "SHORT_ROWS", 0)
    short = sheet.make_sheet(start, "crazy", Player(), short=True)
    assert short.expected_guesses == pytest.approx(evaluate(start, openers="crazy").mean)
    thought_of = start.play("crazy:.....").model.answers[: sheet.THOUGHT_OF]
    unaided = sum(evaluate(start, openers=["crazy", word]).mean for word in thought_of) / len(thought_of)
    assert short.short_cost == pytest.approx(max(0, unaided - short.expected_guesses))
    assert f"costs {short.short_cost:.2f} guesses" in json.dumps(short.lines)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [([], "config set opener"), (["--opener", "crane", "--output", "a.pdf"], ".html, .md or .csv")],
)
def test_a_sheets_mistakes_are_named(cli, lists, arguments, message):
    assert message in cli("sheet", *lists, *arguments).err
