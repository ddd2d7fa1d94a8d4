import datetime as dt
import json

import pytest
from files import stored

import fivefold
from fivefold import InputError, Position, Rules, StorageError
from fivefold.coach import drill_log
from fivefold.formats.text import File
from fivefold.models.lexicon import word_list
from fivefold.operations.drills import drills, practise, retry

# Trying the words of _IGHT one at a time is the mistake.
GAME = ("sight", "might", "light", "fight", "night")
TRAP = ("sight:.gggg",)
FIRST = dt.date(2025, 3, 3)


def day(number):
    return FIRST + dt.timedelta(number)


def served(number, **asked):
    return drills(date=day(number), **{"count": 1} | asked).drills


def best_at(rows, mode="normal"):
    return retry(Position(fivefold.load_model("daily"), Rules(mode=mode), rows), practice=True).best


@pytest.fixture
def saved(cli):
    assert cli("review", *GAME, "--date", FIRST, "--save").code == 0


def test_a_wrong_try_names_no_other_word_and_a_right_one_has_its_reason():
    position = Position(fivefold.load_model("daily"), rows=TRAP)
    wrong, shown = (retry(position, word, practice=True) for word in ("might", None))
    assert (wrong.right, wrong.best, wrong.left) == (False, None, None)
    assert "IGHT" not in wrong.text
    assert (shown.right, shown.best.upper() in shown.text, "NIGHT" in shown.left) == (False, True, True)
    right = retry(position, shown.best, practice=True)
    assert (right.right, right.skill, right.reason) == (True, 99, shown.reason)


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_a_new_player_gets_positions_with_an_everyday_word_that_is_right(mode):
    starters = served(0, count=4, seed=1, mode=mode)
    assert {(drill.source, drill.date, drill.mode) for drill in starters} == {("starter", None, mode)}
    assert len({drill.rows for drill in starters}) == 4
    assert {best_at(drill.rows, mode) for drill in starters} <= set(word_list("original-answers"))
    assert mode == "hard" or [drill.kind for drill in starters] == ["go", "trap", "probe", "second"]
    assert not stored("drills.json").exists()


def test_among_many_words_a_fresh_drills_best_is_one_of_them():
    for drill in served(0, count=8, seed=2):
        shown = retry(Position(fivefold.load_model("daily"), rows=drill.rows), practice=True)
        assert shown.left.count(",") < 10 or shown.best.upper() in shown.left


def test_a_days_drills_stay_as_they_are_while_they_are_answered():
    first, second = served(0, count=2)
    practise(first.rows, date=day(0))
    assert (served(0, count=2), served(0, count=1)) == ((second,), ())
    assert served(0, count=2, seed=5) != (second,)


@pytest.mark.usefixtures("saved")
def test_own_mistakes_come_first_and_then_fresh_ones_after_the_players_opener():
    listed = served(1, count=6)
    own = [drill for drill in listed if drill.source == "own"]
    assert (listed[: len(own)], own[0].date) == (tuple(own), FIRST)
    assert len(own) == 1  # The game has three mistakes, and each would give the others away.
    fresh = listed[len(own) :]
    assert {(drill.source, drill.date, drill.rows[0][:5]) for drill in fresh} == {("fresh", None, "sight")}
    assert "trap" in [drill.kind for drill in fresh]


@pytest.mark.usefixtures("saved")
def test_a_mistake_comes_back_at_growing_intervals_until_it_is_played_well():
    best = best_at(TRAP)
    assert practise(TRAP, "might", date=day(1)).returns == day(2)
    assert practise(TRAP, best, date=day(1)).returns == day(2)  # Only the first try counts.
    assert (served(2)[0].rows, served(2)[0].source, served(2)[0].date) == (TRAP, "again", FIRST)
    assert practise(TRAP, best, date=day(2)).returns == day(5)
    assert (served(4)[0].rows != TRAP, served(5)[0].rows) == (True, TRAP)
    assert practise(TRAP, best, date=day(5)).returns == day(12)
    last = practise(TRAP, best, date=day(12))
    assert (last.returns, last.progress.learnt, last.progress.learning) == (None, 1, 0)
    assert [(one.right, one.wrong) for one in last.progress.days if one.right or one.wrong] == [(0, 1)] + [(1, 0)] * 3
    assert TRAP not in [drill.rows for drill in served(40, count=4)]


@pytest.mark.usefixtures("saved")
def test_a_wide_open_position_is_drilled_only_after_the_usual_opener(cli):
    wide = ("mummy:.....",)
    cli("review", "mummy", "fuzzy", "night", "--date", day(1), "--save")
    assert wide in [drill.rows for drill in served(9, count=5)]
    for number, answer in enumerate(("slate", "stale"), 2):
        cli("review", "stare", answer, "--date", day(number), "--save")
    assert wide not in [drill.rows for drill in served(9, count=5)]


def test_a_word_that_the_game_would_refuse_is_no_try():
    for word in ("zzzzz", "crane"):
        with pytest.raises(InputError):
            practise(TRAP, word, mode="hard")
    assert not stored("drills.json").exists()


def test_drills_in_the_terminal(cli):
    listed = cli("drill", "--count", 2, "--seed", 3, "--json").json["drills"]
    typed = ["xx", best_at(listed[0]["rows"]), "qajaq", "?"]
    done = cli("drill", "--count", 2, "--seed", 3, stdin="\n".join(typed))
    assert [text in done.out for text in ("Right: ", "Not quite", "The best is", "1 of 2 right")] == [True] * 4
    assert "That is all for today" in cli("drill", "--count", 2).out


def test_progress_is_exported_and_merged(cli, tmp_path):
    practise(TRAP, date=day(1))
    text = stored("drills.json").read_text()
    stored("drills.json").unlink()
    practise(TRAP, date=day(2))
    (tmp_path / "other.json").write_text(text, encoding="utf-16")
    assert "Added 1 " in cli("games", "import", tmp_path / "other.json").out
    assert (drill_log.merge(File("again", text.encode())), drills(count=1, date=day(2)).progress.streak) == (
        0,
        2,
    )


@pytest.mark.parametrize(
    "change",
    [{"rows": ["sight:ggggg"]}, {"rows": ["zzzzz:....."]}, {"date": "0001-01-01"}, {"kind": "x"}, {"right": 1}],
)
def test_a_damaged_file_is_refused_whole(change):
    good = {"date": "2025-03-03", "mode": "normal", "rows": TRAP, "kind": "trap", "right": True, "own": False}
    with pytest.raises(StorageError, match="damaged"):
        drill_log.merge(
            File("drills.json", json.dumps(drill_log.FORMAT.stamp({"answers": [good, good | change]})).encode())
        )
    assert not stored("drills.json").exists()
