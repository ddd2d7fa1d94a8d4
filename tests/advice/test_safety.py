"""Losing: the whole risk, everyday words, traps, and the words that the solver may play."""

import datetime as dt
import random
from dataclasses import replace

import numpy as np
import pytest

import fivefold
from fivefold import Model, Position, Rules
from fivefold.engine.search.memo import new_memo
from fivefold.engine.search.searcher import Searcher
from fivefold.engine.search.traps import SolvedTrap
from fivefold.games.candidates import candidates_of
from fivefold.games.wordle.space import SearchSpace
from fivefold.models.lexicon import word_list
from fivefold.rules.objective import Costs

DAY = "2026-07-18"


@pytest.fixture
def history(cli, shared_data):
    assert cli("history", "import", shared_data / "history.csv").code == 0


@pytest.mark.parametrize("seed", range(12))
def test_a_solved_trap_has_the_searchs_costs(seed):
    generator = random.Random(seed)
    words = sorted({"".join(generator.choices("abcdef", k=2)) + "xy" for _ in range(9)})
    probes = ["".join(generator.choices("abcdefx", k=4)) for _ in range(8)]
    position = Position(Model.from_words({word: generator.randint(1, 9) for word in words}, probes))
    problem, costs = SearchSpace(position, position.derived(candidates_of)).problem, Costs.guesses(2 + seed % 4, 20)
    surcharges = np.array([generator.choice([0, 50]) for _ in words])
    searcher = Searcher(problem, costs, new_memo(2**16), np.zeros(1, np.int64), surcharges=surcharges)
    guesses, values = SolvedTrap(problem, costs, 1, 10**9, lambda: False, surcharges).bounds(10**9)
    assert dict(zip(guesses.tolist(), values.tolist(), strict=True)) == {
        guess: searcher.cost(guess) for guess in searcher.bounds()[0].tolist()
    }


def test_the_words_of_ills_are_solved_outright(cli):
    advice = cli("suggest", "bills:.gggg", "--date", DAY, "--json").json
    assert all(one["exact"] for one in advice["suggestions"])
    rarest = advice["boards"][0]["candidates"][-1]["probability"]
    assert advice["suggestions"][0]["loss_probability"] == pytest.approx(rarest)


def test_an_unlikely_everyday_word_is_worth_a_probe():
    weights = {"found": 900, "mound": 60, "hound": 30, "wound": 1}
    bold = Model.from_words(weights, ["thumb"])
    careful = replace(bold, everyday=frozenset(weights))
    games = [fivefold.solve(Position(model, Rules(max_guesses=3)), "wound") for model in (bold, careful)]
    assert [game.won for game in games] == [False, True]
    assert games[1].guesses == ("found", "thumb", "wound")


@pytest.mark.slow
@pytest.mark.parametrize(("mode", "most"), [("normal", 0), ("hard", 8)])
@pytest.mark.parametrize("listed", ["suggestions", "familiar_suggestions"])
def test_following_the_advice_keeps_the_original_answers(history, mode, most, listed):
    def lost(position, words):
        if position.over:
            return 0 if position.won else len(words)
        if position.remaining == (1,):
            return 0
        guess, replies = getattr(fivefold.suggest(position, top=1), listed)[0].word, {}
        for word in words:
            replies.setdefault(fivefold.feedback(guess, word), []).append(word)
        return sum(lost(position.play(f"{guess}:{reply}"), left) for reply, left in replies.items())

    start = Position(fivefold.load_model(date=DAY), Rules(mode=mode))
    assert lost(start, word_list("original-answers")) <= most


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_the_risk_is_what_following_the_advice_loses(history, mode):
    position = Position(fivefold.load_model(date=DAY), Rules(mode=mode), ["tarse:.g.yy"])
    advice = fivefold.suggest(position, top=1, detail="full")
    assert advice.coverage < 1
    assert advice.suggestions[0].loss_probability == pytest.approx(fivefold.evaluate(position).loss_probability)


def test_advice_on_too_little_of_the_probability_is_not_exact(history):
    advice = fivefold.suggest(Position(fivefold.load_model(date=DAY), rows=["qajaq:....."]), top=1)
    assert (advice.coverage < 0.99, advice.suggestions[0].exact) == (True, False)


@pytest.mark.slow
def test_an_opener_has_one_cost_on_a_day(cli):
    day = ("--date", dt.date(2026, 7, 15), "--json")
    best, adieu = (cli("suggest", *more, *day).json["suggestions"][0] for more in ((), ("--opener", "adieu")))
    ranked, row = cli("openers", "adieu", "--exact", *day).json, cli("review", "adieu", "stout", *day).json["rows"][0]
    cost = pytest.approx(adieu["expected_guesses"] - best["expected_guesses"])
    assert (ranked["openers"][0]["extra_guesses"], row["skill_cost"], row["best"]) == (cost, cost, best["word"])
    assert f"against {best['word'].upper()}" in ranked["notes"][0]


def test_a_quick_strategy_lists_only_the_last_word(cli):
    rows = ("crane:.....", "moist:.y.gg", "ghoul:ggg..")
    advice = cli("suggest", *rows, "--model", "frequency", "--strategy", "entropy", "--json").json
    assert [one["word"] for one in advice["suggestions"]] == ["ghost"]


def test_a_long_list_that_cannot_be_proven_is_cut_with_a_note():
    position = Position(fivefold.load_model("original"), rows=["crane:..y.g"])
    advice = fivefold.suggest(position, top=15_000, budget=fivefold.Budget(nodes=10))
    assert len(advice.suggestions) == 100
    assert "top_cut" in [note.code for note in advice.notes]


def test_a_policy_that_does_not_suit_names_the_command_that_made_it(cli, tmp_path):
    (tmp_path / "old.txt").write_text("bound\nfound\nhound")
    (tmp_path / "new.txt").write_text("bound\nfound\nmound")
    tree = tmp_path / "tree.json"
    assert cli("optimal", "build", "--answers", tmp_path / "old.txt", "--opener", "adieu", "--tree", tree).code == 0
    assert "--opener adieu" in cli("suggest", "--answers", tmp_path / "new.txt", "--policy", tree).err


@pytest.mark.parametrize("strategy", ["optimal", "entropy"])
def test_the_familiar_list_is_the_best_list_without_the_rare_words(cli, strategy):
    asked = ("suggest", "crane:..y..", "--model", "original", "--strategy", strategy, "--json")
    familiar, wide = set(word_list("familiar")), cli(*asked, "--top", 60).json["suggestions"]
    assert any(one["word"] not in familiar for one in wide[:5])
    assert cli(*asked).json["familiar_suggestions"] == [one for one in wide if one["word"] in familiar][:5]


@pytest.mark.parametrize(
    "more",
    ["--model original", "--model original --strategy minimax", "--model cooldown", "--game absurdle", "--game dordle"],
)
def test_a_vocabulary_holds_at_every_depth(cli, more):
    hidden = {"--game absurdle": "", "--game dordle": "watch,mound"}.get(more, "watch")
    game = cli("solve", hidden, "--opener", "qajaq", *more.split(), "--vocabulary", "familiar", "--json").json
    assert game["won"]
    assert set(game["guesses"]) - set(word_list("familiar")) == {"qajaq"}


def test_a_proof_keeps_to_a_vocabulary_and_its_certificate_says_so(cli, tmp_path):
    for name, text in {"answers": "bound found hound mound", "guesses": "whiff thumb", "known": "thumb"}.items():
        (tmp_path / name).write_text(text.replace(" ", "\n"))
    lists = ("--answers", tmp_path / "answers", "--guesses", tmp_path / "guesses", "--vocabulary", tmp_path / "known")
    built = cli("optimal", "build", *lists, "--certificate", tmp_path / "proof", "--top", 9, "--json").json
    assert "whiff" not in [one["opener"] for one in built["openers"]]
    assert cli("optimal", "verify", tmp_path / "proof", "--json").json["guesses"]["words"] == 5
