"""Saved games and their trend."""

import datetime as dt
import json
import random
from pathlib import Path

import pytest
from files import stored
from reviews import game_of

from fivefold.coach import review as reviewing
from fivefold.coach.saved import load_games, save_games
from fivefold.coach.trend import Trend
from fivefold.errors import StorageError
from fivefold.operations.player import export, judged_games, restore
from fivefold.rules.calendar import puzzle_day, puzzle_number

TESTS = Path(__file__).parent.parent
DAY = dt.date(2024, 3, 15)


def save(number, *moves, **record):
    return save_games([game_of(puzzle_day(number), *moves, **record)])[0]


def saved():
    return [puzzle_number(game.date) for game in load_games()]


@pytest.fixture
def lists(tmp_path):
    (tmp_path / "words.txt").write_text("crane\nmoist\nghost\nfrost\n")
    return "--guesses", tmp_path / "words.txt"


def install(change=lambda data: data):
    data = change((TESTS / "formats" / "games-v1.json").read_bytes())
    stored("games.json").parent.mkdir(exist_ok=True)
    stored("games.json").write_bytes(data)
    return data


def test_the_first_format_opens_and_is_kept():
    install()
    save(0)
    old = load_games()[1]
    assert json.loads(stored("games.json").read_text())["version"] == 2
    assert (old.date, old.guesses, old.score, old.skill) == (dt.date(2024, 11, 4), ("crane", "moist", "ghost"), 3, 96)


def test_games_of_the_first_format_keep_their_ids_and_are_judged_afresh_once(cli, monkeypatch):
    move = {"cost": 0.9, "better": "pshaw", "saving": 0.9, "code": "used_before", "reason": "It had been used."}
    data = install(
        lambda data: data.replace(b'"won"', f'"id": "abc1234", "moves": {json.dumps([move] * 3)}, "won"'.encode())
    )
    taught = cli("lessons", "--json").json
    (game,) = judged_games()
    fresh = cli("review", "crane", "moist", "ghost", "--hard", "--model", "original", "--json").json
    assert [turn["cost"] for turn in taught["by_turn"]] == [row["skill_cost"] for row in fresh["rows"]]
    assert (game.id, game.skill, game.date) == ("abc1234", fresh["skill"], dt.date(2024, 11, 4))
    assert stored("games.json").read_bytes() == data
    monkeypatch.setattr(reviewing, "review", None)
    assert cli("lessons", "--json").json == taught


def test_a_game_whose_list_is_not_here_keeps_its_figures(cli):
    data = install(lambda data: data.replace(b'"original"', b'"mine.txt"'))
    assert "word lists are not here" in cli("lessons").err
    assert (cli("games", "list", "--json").json["games"][0]["skill"], stored("games.json").read_bytes()) == (96, data)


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

    for _ in range(300):
        install(mutate)
        try:
            outcomes.add(Trend.of("wordle", load_games(), set()).to_dict()["game"])
        except StorageError as error:
            outcomes.add(str(stored("games.json")) in str(error))
    assert outcomes == {"wordle", True}


def test_a_lost_game_with_no_answer_reopens_as_that_loss(cli, lists):
    lost = ["crane:.....", "moist:.y.gg", "--max-guesses", 2, "--hard", "--date", DAY]
    first = cli("review", *lost, *lists, "--save", "--json").json
    before = load_games()
    again = cli("review", "--id", first["id"], *lists, "--save", "--json").json
    assert (again["won"], again["answers"], again["rules"]["mode"]) == (False, None, "hard")
    assert (again, load_games()) == (first, before)


def test_correcting_a_day_or_a_guess_leaves_one_game(cli, lists):
    first = cli("review", "crane", "ghost", "--date", DAY, *lists, "--save", "--json").json["id"]
    assert cli("review", "--id", first.upper(), "--date", "2024-03-14", *lists, "--save").code == 0
    assert [(game.id, game.date.day) for game in load_games()] == [(first, 14)]
    assert cli("review", "moist", "ghost", "--id", first, "--date", "2024-03-14", *lists, "--save").code == 0
    assert [(game.id, game.guesses) for game in load_games()] == [(first, ("moist", "ghost"))]


def test_a_game_moved_to_the_day_of_its_twin_joins_it():
    kept, moved = save(1), save(2)
    save_games([game_of(kept.date, id=moved.id)])
    assert [(game.id, game.date) for game in load_games()] == [(moved.id, kept.date)]


def test_a_new_game_never_takes_the_id_of_one_that_was_moved():
    moved = save(1)
    save_games([game_of(puzzle_day(2), id=moved.id)])
    assert save(1).id != moved.id


def test_a_game_saved_again_later_or_with_another_answer_is_still_one_game():
    (first,) = save_games([game_of(DAY, source="today")])
    lost = game_of(DAY + dt.timedelta(1), {"feedback": "gggg."}, source="today", won=False, answers=("crank",))
    assert save_games([lost]) == load_games()
    assert [(game.id, game.date, game.won) for game in load_games()] == [(first.id, DAY, False)]


def test_what_is_exported_is_restored_and_no_game_twice(cli, home, tmp_path):
    save(0)
    cli("config", "set", "mode", "hard")
    files = [(home / one.name).rename(tmp_path / one.name) for one in export().files]
    save(1)
    assert [restore(file).added for file in files * 2] == [1, 0, 0, 0]
    assert (saved(), cli("config", "show", "--json").json["mode"]) == ([0, 1], "hard")


def test_the_page_may_restore_past_answers_and_the_games_command_may_not(cli, tmp_path):
    (tmp_path / "days.csv").write_text("2024-03-15,erupt\n")
    assert cli("games", "import", tmp_path / "days.csv").code == 2
    assert (restore(tmp_path / "days.csv").text) == "Added 1 past answer."


@pytest.mark.parametrize(
    ("good", "bad", "cause"),
    [
        ("2024-11-04", "0001-01-01", "no puzzle for 0001"),
        ("2024-11-04", "9999-12-31", "no puzzle for 9999"),
        ('"moist"', '"mo\\ud83dst"', "cannot be shown"),
        ('"original"', '"\\u001b[2J"', "cannot be shown"),
        ('"won"', '"id": "ABC", "won"', "the id 'ABC'"),
        ('"won"', '"id": " a", "won"', "the id ' a'"),
        ('"wordle"', '"chess"', "no game 'chess'"),
        ('"hard"', '"easy"', "mode is 'easy'"),
        ('"won": true', '"won": false', "finished game"),
        ('"moist"', '"mist"', "do not go together"),
        ('"ggggg"', '"zzzzz"', "do not go together"),
    ],
)
def test_a_game_that_fivefold_would_not_have_written_is_refused_at_the_door(cli, tmp_path, good, bad, cause):
    (tmp_path / "brought.json").write_text((TESTS / "formats" / "games-v1.json").read_text().replace(good, bad))
    refused = cli("games", "import", tmp_path / "brought.json")
    assert (refused.code, cause in refused.err, saved()) == (2, True, [])


def test_such_a_game_that_is_already_stored_opens_and_can_be_deleted(cli):
    install(lambda data: data.replace(b"2024-11-04", b"0001-01-01").replace(b'"won"', b'"id": "ABC", "won"'))
    assert cli("lessons", "--json").json["games"] == 1
    assert cli("games", "delete", "ABC", "--json").json["games"] == []


def test_importing_settings_leaves_newer_ones_untouched(cli, home, tmp_path):
    home.mkdir()
    (home / "settings.toml").write_text("version = 99")
    (tmp_path / "s.toml").write_text('[player]\nmode = "hard"')
    assert cli("games", "import", tmp_path / "s.toml").code == 2
    assert (home / "settings.toml").read_text() == "version = 99"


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
    save(13, *[{"skill": 90, "forced": False}] * 2)
    save(12, *[{"skill": 80, "forced": False}] * 4)
    save(0, *[{"skill": 30, "forced": False}] * 6, won=False)
    save(1, *[{"skill": 40, "forced": False}] * 4)
    save(1, game="quordle")
    save(2, {"word": "48-32=16"}, model="nerdle")
    trend = cli("review", "--stats", "--json").json
    assert [game["score"] for game in trend["games"]] == [7, 4, 4, 2]
    assert [(month["label"], month["score"], month["skill"]) for month in trend["months"]] == [
        ("June 2021", 5.5, 35),
        ("July 2021", 3, 85),
    ]
    assert (trend["change"]["earlier"]["losses"], trend["change"]["latest"]["skill"]) == (1, 85)
    assert trend["distribution"] == {"2": 1, "3": 0, "4": 2, "X": 1}
    shown = cli("review", "--stats")
    assert "Skill  ▁▂▆█  30 to 90" in shown.out
    assert trend["other_games"] == ["nerdle", "quordle"]
    assert "--game quordle" in shown.err
    assert len(cli("review", "--stats", "--game", "nerdle", "--json").json["games"]) == 1
    assert "crane" not in shown.out.lower() + str(trend)


def test_a_game_of_sequence_is_let_in(cli, home, tmp_path):
    words = ["ghost", "plank", "crime", "moist"]
    sequence = ("--game", "quordle", "--sequence", "--answer", ",".join(words), "--date", "2024-03-15")
    assert cli("review", *words, *sequence, "--save").code == 0
    (home / "games.json").rename(tmp_path / "brought.json")
    assert (cli("games", "import", tmp_path / "brought.json").code, len(saved())) == (0, 1)
