"""The daily Quordle on days when the game's blacklist is not ours."""

import datetime as dt

import pytest

from fivefold.games.boards.quordle import JULY_2022, Blacklist, daily_puzzle, read_blacklist
from fivefold.host.files import read_file
from fivefold.rules.feedback import score

DAY = dt.date(2025, 2, 3)
OURS = daily_puzzle(DAY, Blacklist()).answers
LIVE = daily_puzzle(DAY, Blacklist(JULY_2022 | {OURS[2]})).answers
DAILY = ("--game", "quordle", "--daily", "--date", DAY, "--seconds", "0.05")


def row(guess, answers=LIVE):
    return f"{guess}:{','.join(score(guess, answer) for answer in answers)}"


def revealed(cli, *arguments, day=DAY):
    return tuple(cli("quordle", "daily", "--date", day, "--reveal", "--json", *arguments).json["answers"])


def test_colours_pick_the_draw_whether_our_blacklist_is_shorter_or_longer(cli, tmp_path):
    assert (revealed(cli), revealed(cli, row("roast", OURS)), revealed(cli, row("roast"))) == (OURS, OURS, LIVE)
    (tmp_path / "longer.txt").write_text(OURS[2])
    assert revealed(cli, "--blacklist", tmp_path / "longer.txt") == LIVE
    assert revealed(cli, row("roast", OURS)) == OURS


def test_colours_that_fit_no_draw_are_refused_without_a_spoiler(cli):
    refused = cli("quordle", "daily", "--date", DAY, "roast:.gggg,.....,.....,.....")
    assert (refused.code, "No draw" in refused.err, row("roast", OURS) in refused.err) == (2, True, False)


def test_advice_colours_later_rows_by_the_draw_that_fits(cli):
    advised = cli("suggest", *DAILY, row("roast"), "cline", "--json")
    assert (
        advised.json["boards"]
        == cli("suggest", *DAILY[:2], *DAILY[-2:], row("roast"), row("cline"), "--json").json["boards"]
    )


def test_bare_guesses_are_not_coloured_by_a_draw_in_doubt(cli):
    refused = cli("suggest", *DAILY, "roast", "cline")
    assert (refused.code, "One row's colours" in " ".join(refused.err.split())) == (2, True)


def test_a_draw_in_doubt_is_one_of_several(cli):
    doubted = cli("quordle", "daily", "--date", DAY, "--reveal", "--json").json
    assert not doubted["certain"]
    assert [tuple(draw["answers"]) for draw in doubted["draws"][:2]] == [OURS, LIVE]
    assert "probably" in cli("quordle", "daily", "--date", DAY, "--reveal").out
    assert cli("quordle", "daily", "--date", DAY, "--json", row("roast")).json["certain"]


def test_assist_follows_the_draw_that_the_typed_colours_fit(cli):
    played = cli("assist", *DAILY, stdin="\n".join(["roast", row("cline"), *LIVE, "help"]))
    assert "One row's colours" in " ".join(played.err.split())
    assert "Solved in 5" in played.out


def test_a_finished_game_shows_its_draw_without_colours(cli):
    assert tuple(cli("review", *DAILY, "roast", "cline", *LIVE, "--json").json["answers"]) == LIVE


def test_the_note_says_where_the_current_list_is(cli):
    assert "game's own script" in " ".join(cli("quordle", "daily").err.split())


@pytest.mark.parametrize("mode", ["classic", "sequence"])
def test_two_rows_find_the_live_puzzle_with_the_old_blacklist(cli, shared_data, mode):
    live = read_blacklist(read_file(shared_data / "quordle_blacklist_2026.txt"))
    sequence, days = mode == "sequence", [dt.date(2026, 1, 1) + dt.timedelta(n) for n in range(60)]
    real = {day: daily_puzzle(day, Blacklist(live), sequence=sequence).answers for day in days}
    missed = [day for day in days if daily_puzzle(day, Blacklist(), sequence=sequence).answers != real[day]]
    assert len(missed) > 4
    for day in missed:
        shown = real[day][: 1 if sequence else 4]
        assert revealed(cli, *["--sequence"] * sequence, row("roast", shown), row("cline", shown), day=day) == real[day]
