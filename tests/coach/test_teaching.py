"""Saving many games, lessons and sheets."""

import csv
import datetime as dt
import json

import pytest
from reviews import game_of

from fivefold import Model, Position, evaluate
from fivefold.coach import sheet
from fivefold.coach.lessons import HABITS, lessons_from
from fivefold.coach.played import games_in
from fivefold.coach.saved import load_games, save_games
from fivefold.games.game import Player
from fivefold.notes import Note
from fivefold.sentences import REASONS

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


def test_years_of_games_are_read_as_lines_or_as_shares():
    lines = [f"{DAY + dt.timedelta(day)} crane ghost" for day in range(600)]
    shares = [f"Wordle {number} 2/6\n⬛⬛⬛⬛⬛\n🟩🟩🟩🟩🟩\ncrane\nghost\n" for number in range(400, 1000)]
    for games in map(games_in, map("\n".join, (lines, shares))):
        assert (len({game.day for game in games}), {game.words for game in games}) == (600, {("crane", "ghost")})


def test_equations_come_a_line_each_too():
    games = games_in("2024-03-15 12/4=3 3*7=21\n12/4=3 9+1=10")
    assert [(game.day, len(game.words)) for game in games] == [(DAY, 2), (None, 2)]


def slip(code, cost, best="cloud"):
    reason = Note.of("It was poor.", code)
    return {"word": "heart", "feedback": ".ygy.", "skill_cost": cost, "best": best, "weak": True, "reason": reason}


def lessons(games, lost=()):
    """`games` has, for each day, the moves between the opener and the win."""
    opener = {"word": "adieu", "feedback": "y..y.", "skill_cost": 0.2, "best": "slate"}
    save_games(game_of(DAY + dt.timedelta(day), opener, *games[day], {}, won=day not in lost) for day in games)
    return lessons_from(load_games(), "wordle")


def test_a_streak_ends_at_a_loss_or_a_missed_day():
    assert lessons(dict.fromkeys([0, 1, 2, 3, 4, 6, 7], ()), lost=[3]).streak == (2, 3)


def test_one_game_shows_the_openers_cost_and_no_habit():
    taught = lessons({0: [slip("trap", 0.9)]})
    assert taught.opener.endswith("costs 0.20 guesses a game. SLATE would save you about one guess every 5 games.")
    assert (taught.lessons, sum(turn.cost for turn in taught.by_turn)) == ((), pytest.approx(1.1))


def test_the_three_costliest_habits_are_taught_each_with_a_position_of_its_own(cli):
    moves = [slip("no_win", 0.1), slip("trap", 0.4), slip("ignored_clue", 0.3), slip("confuses", 0.2)]
    taught = lessons({0: moves, 1: moves, 2: [], 3: []}).lessons
    assert [(one.code, one.cost, one.games, one.trend) for one in taught] == [
        ("trap", 0.2, 2, None),
        ("clues", 0.15, 2, None),
        ("compare", 0.1, 2, None),
    ]
    assert [one.example.turn for one in taught] == [3, 4, 5]
    assert taught[0].example.position == ("adieu:y..y.", "heart:.ygy.")
    assert "H  E  A  R  T" in cli("lessons").out


def test_an_example_has_an_everyday_word_even_if_another_case_cost_more():
    (lesson,) = lessons({0: [slip("trap", 0.9, "gibed")], 1: [slip("trap", 0.3, "cloud")]}).lessons
    assert lesson.example.best == "cloud"


@pytest.mark.parametrize(
    ("days", "trend"), [(range(9), "better"), (range(11, 20), "worse"), (range(0, 20, 2), "steady")]
)
def test_a_lesson_says_whether_it_is_getting_better(days, trend):
    (lesson,) = lessons({day: [slip("trap", 0.5)] if day in days else [] for day in range(20)}).lessons
    assert lesson.trend == trend


def test_each_reason_of_a_habit_exists_and_belongs_to_no_other():
    codes = [code for habit in HABITS for code in habit.reasons]
    assert len(codes) == len(REASONS.keys() & codes)


def test_a_spreadsheet_takes_no_word_of_a_sheet_for_a_formula(cli, tmp_path):
    (tmp_path / "sums.txt").write_text("=1+11\n+2-22\n-3+33\n44+44\n")
    reply = cli("sheet", "--opener", "=1+11", "--guesses", tmp_path / "sums.txt", "--json").json
    written = list(csv.DictReader(reply["files"]["csv"].splitlines()))
    assert {row["opener"] for row in written} == {"'=1+11"}
    assert {row["guess"] for row in written} <= {"'+2-22", "'-3+33", "44+44"}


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
