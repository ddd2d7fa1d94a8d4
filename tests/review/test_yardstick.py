"""Whom a player is compared with."""

import datetime as dt
import random

import pytest

import fivefold
from fivefold import Position, Rules, review
from fivefold.coach.links import read_link
from fivefold.coach.par import par_of
from fivefold.coach.yardstick import Yardstick, as_known, yardstick_model
from fivefold.games.game import Player
from fivefold.models.catalog import PRIORS
from fivefold.models.history import History, change_history
from fivefold.models.lexicon import word_list
from fivefold.results import to_json
from fivefold.rules.calendar import today

DAY = dt.date(2022, 3, 1)
GAME = "stare cloud phony goofy boozy kooky"
FAMILIAR = set(word_list("familiar"))


@pytest.fixture
def history():
    """Of the words that fit _OO_Y, all but two have been used."""
    used = ["goofy", "booby", "woozy", "moody", "known"]
    change_history(lambda _: History.of({DAY - dt.timedelta(age): word for age, word in enumerate(used, 1)}))


def adds_up(game):
    return game.expected_at_start + game.skill_cost + game.luck_cost == pytest.approx(game.score)


def test_nobody_is_blamed_for_forgetting_unless_they_ask_to_be(cli, history):
    fair, strict = review(guesses=GAME, date=DAY), review(guesses=GAME, date=DAY, past_answers=True)
    assert (fair.rows[3].reason_code, strict.rows[3].skill < 30 < fair.rows[3].skill) == ("trap", True)
    assert "fitted _OO_Y" in fair.rows[3].reason
    assert {"goofy", "kooky"} <= {word.word for word in fair.rows[2].left[0] if word.plausible}
    assert (adds_up(fair), adds_up(strict), fair.notes) == (True, True, ())
    assert {row.best for row in (*fair.rows, *strict.rows)} | set(fair.solver.guesses) <= FAMILIAR
    cli("config", "set", "past-answers", "true")
    position = {"rows": fair.rows[3].position, "date": DAY, "word": "goofy"}
    assert fivefold.judge(**position).skill == strict.rows[3].skill
    assert fivefold.judge(**position, past_answers=False).skill == fair.rows[3].skill


def test_nobody_is_blamed_for_remembering(history):
    position = {"rows": ["stare:.....", "cloud:..g..", "phony:..g.g", "woozy:.gg.g"], "word": "kooky", "max_guesses": 8}
    assert fivefold.judge(**position, date=DAY, practice=True).skill < 70
    remembered = fivefold.judge(**position, date=DAY)
    assert (remembered.skill, remembered.skill_cost, remembered.reason_code) == (99, 0, "remembered")


def test_the_day_is_fitted_only_when_a_row_needs_it(monkeypatch):
    own = review(guesses="crane ghost", practice=True).solver
    monkeypatch.setitem(PRIORS, "daily", PRIORS["daily"]._replace(weights=None))
    game = review(guesses=own.guesses, date="2023-05-05")
    assert (game.skill, game.opener_skill, game.skill_cost, adds_up(game)) == (99, 99, 0, True)


def test_a_rare_answer_is_plausible_and_costs_no_skill_to_find():
    game = review(guesses="crane their defer kefir", practice=True)
    assert all("kefir" in {word.word for word in row.left[0] if word.plausible} for row in game.rows[1:3])
    counts = [row.plausible_before[0] for row in game.rows]
    assert (counts, counts[0]) == (sorted(counts, reverse=True), len(FAMILIAR) + 1)
    assert (game.rows[3].skill, game.rows[3].forced, adds_up(game)) == (99, True, True)


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_the_shipped_openers_are_what_a_search_gives(mode):
    shipped = Yardstick.at(Position(yardstick_model(), Rules(mode=mode)), Player())
    start = Position(as_known(yardstick_model()), Rules(mode=mode))
    valuer = start.game.valuer(start, Player())
    for word in (shipped.best.word, "adieu", "house"):
        assert shipped.value(word)[1:4] == pytest.approx(valuer.value(word, exact=False)[1:4], abs=0.003)


def test_a_review_has_par_and_a_link_that_gives_it_again(cli):
    game = cli("review", "crane", "moist", "ghost", "--hard", "--date", DAY, "--json").json
    assert game["par"] == to_json(par_of("ghost", "hard"))
    assert (game["beaten"], "estimate" in game["par_text"]) == (pytest.approx(sum(game["par"]["shares"][3:])), True)
    assert cli("review", f"https://example.org/{game['link']}", "--json").json == game
    assert "damaged" in cli("review", game["link"][:-3], "--save").err
    assert cli("games", "list", "--json").json["games"] == []


def test_a_link_that_could_spoil_asks_first_unless_you_have_played(cli):
    link = review(guesses="ghost", model="original").link
    refused = cli("review", link)
    assert (read_link(link).date, refused.code, "ghost" in (refused.out + refused.err).lower()) == (today(), 2, False)
    assert cli("review", link, "--yes").code == cli("review", "crane", "ghost", "--model", "original", "--save").code
    assert cli("review", link).code == 0


def test_links_in_a_chat_give_the_league_each_players_skill(tmp_path):
    games = [review(guesses=words, date=DAY) for words in ("crane moist ghost", "crane fuzzy ghost")]
    lines = [f"[01/03/2022, 08:1{at}:00] {name}: {game.link}" for at, name, game in zip("12", "AB", games, strict=True)]
    (tmp_path / "chat.txt").write_text("\n".join([*lines, "[01/03/2022, 09:00:00] C: Wordle 255 4/6"]))
    players = fivefold.group(tmp_path / "chat.txt").table.players
    assert {one.name: one.skill for one in players} == {"A": games[0].skill, "B": games[1].skill, "C": None}


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_whoever_follows_the_advice_scores_well(shared_data, cli, mode):
    cli("history", "import", shared_data / "history.csv")
    days = random.Random(0).sample(range(300), 6)
    games = []
    for day in (dt.date(2025, 7, 1) + dt.timedelta(number) for number in days):
        answer = dict(line.split(",")[::2] for line in (shared_data / "history.csv").read_text().split())[str(day)]
        guesses = fivefold.solve(answers=answer, date=day, mode=mode, openers="slate").guesses
        games.append(review(guesses=guesses, answers=answer, date=day, mode=mode))
    assert min(row.skill for game in games for row in game.rows) >= 80
    assert sum(game.skill for game in games) / len(games) >= 95
