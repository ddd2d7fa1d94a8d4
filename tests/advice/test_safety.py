"""Losing: the whole risk, everyday words, traps, and the words that the solver may play."""

import datetime as dt
import random
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from naive import enumerate_costs, rhyming_model

import fivefold
from fivefold import Model, Position, Rules
from fivefold.engine.search.memo import new_memo
from fivefold.engine.search.searcher import Searcher
from fivefold.engine.search.traps import SolvedTrap
from fivefold.games.candidates import buckets_of, candidates_of
from fivefold.games.game import Player
from fivefold.games.wordle.space import SearchSpace
from fivefold.games.wordle.valuer import SearchValuer
from fivefold.host.files import read_file
from fivefold.lab.benchmarks.figures import plain_model
from fivefold.models.importing import read_history
from fivefold.models.lexicon import word_list
from fivefold.rules.feedback import Row, score
from fivefold.rules.objective import Costs
from fivefold.settings import Settings

DAY = dt.date(2026, 7, 18)


@pytest.fixture(scope="module")
def daily(shared_data):
    """The daily model of a day, with the real history."""
    history = read_history(read_file(shared_data / "history.csv"))
    return cache(lambda day=DAY: plain_model("daily", day, history.before(day)))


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
@pytest.mark.parametrize("leader", ["best", "familiar"])
def test_following_the_advice_keeps_the_original_answers(daily, leader):
    def lost(valuer, guess, words):
        replies = {}
        for word in words:
            replies.setdefault(score(guess, word), []).append(word)
        later = [(valuer.after(Row(guess, reply)), left) for reply, left in replies.items() if left != [guess]]
        return sum(
            len(left) if after.position.over else lost(after, getattr(after, leader)().word, left)
            for after, left in later
            if after.position.remaining[0] > 6 - len(after.position.rows)
        )

    assert lost(SearchValuer(Position(daily()), Player()), "tarse", word_list("original-answers")) == 0


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_the_ranking_follows_a_cost_that_is_the_guesses_and_the_price_of_losing(mode):
    for seed in range(10):
        plain, limit = rhyming_model(seed), 2 + seed % 3
        plain = Model.from_words(
            {word: 80 * (index + 1) ** 2 for index, word in enumerate(plain.answers)}, plain.guesses
        )
        model, weight = replace(plain, everyday=frozenset(plain.answers[-5:])), sum(plain.weights)
        price = round(0.25 * (1 if mode == "normal" else 1 / 8) * 20 * weight / 5)
        costs = enumerate_costs(model, mode, Costs.guesses(limit, 20), surcharges=dict.fromkeys(model.everyday, price))
        start = Position(model, Rules(mode=mode, max_guesses=limit))
        advice, played = fivefold.suggest(start, top=3), fivefold.evaluate(start)
        assert [one.cost for one in advice.suggestions] == [cost / weight for cost in sorted(costs.values())[:3]]
        first = advice.suggestions[0]
        assert (first.expected_guesses, first.loss_probability) == pytest.approx((played.mean, played.loss_probability))


def test_a_slower_word_leads_only_with_a_sentence_that_names_what_it_saves():
    weights = {"found": 900, "mound": 60, "wound": 1}
    model = replace(Model.from_words(weights, ["whiff"]), everyday=frozenset(weights))
    advice = fivefold.suggest(Position(model, Rules(max_guesses=2)))
    assert advice.best == "whiff"
    (note,) = [note for note in advice.notes if note.code == "protects"]
    assert (note.values["quicker"], note.values["words"]) == ("FOUND", "WOUND")
    timed = fivefold.suggest(advice.position, budget=fivefold.Budget(seconds=60))
    assert [note.values["quicker"] for note in timed.notes if note.code == "safer"] == ["FOUND"]


def test_in_hard_mode_no_reply_to_an_opener_pays_much_for_caution(daily):
    start = Position(daily(), Rules(mode="hard"))
    settings = replace(Settings(), search=replace(Settings().search, caution=0))
    for bucket in buckets_of(start, "crane"):
        if 5 < len(bucket.words) < 150:
            position = start.play(Row("crane", bucket.feedback))
            careful, bold = (SearchValuer(position, one).best() for one in (Player(), Player(settings=settings)))
            assert careful.guesses - bold.guesses < 0.15, bucket.feedback
    assert fivefold.suggest(start.play("crane:ggg..")).best == "crash"


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_the_risk_is_what_following_the_advice_loses(daily, mode):
    position = Position(daily(), Rules(mode=mode), ["tarse:.g.yy"])
    advice = fivefold.suggest(position, top=1, detail="full")
    assert advice.coverage < 1
    assert advice.suggestions[0].loss_probability == pytest.approx(fivefold.evaluate(position).loss_probability)


def test_a_notable_risk_is_worked_out_unasked_and_a_slight_one_is_left_out():
    start = Position(fivefold.load_model("frequency"), Rules(mode="hard"))
    risky, safe = (fivefold.suggest(start.play(row), top=2) for row in ("stare:y.y.y", "stare:....."))
    assert risky.suggestions[0].loss_probability > 0.005
    assert [one.loss_probability for one in safe.suggestions] == [None, None]
    brief = fivefold.suggest(risky.position, detail="best")
    assert (brief.best, brief.lead.word) == (risky.best, risky.lead.word)
    assert (len(brief.suggestions), brief.possible_suggestions, brief.lead.loss_probability) == (1, (), None)


def test_advice_on_too_little_of_the_probability_is_not_exact(daily):
    advice = fivefold.suggest(Position(daily(), rows=["qajaq:....."]), detail="best")
    assert (advice.coverage < 0.99, advice.suggestions[0].exact) == (True, False)


@pytest.mark.slow
def test_the_days_opener_is_proven_and_has_one_cost(cli, shared_data):
    cli("history", "import", shared_data / "history.csv")
    day = ("--date", dt.date(2026, 7, 15), "--json")
    best, adieu = (cli("suggest", *more, *day).json["suggestions"][0] for more in ((), ("--opener", "adieu")))
    assert (best["exact"], adieu["exact"]) == (True, True)
    (ranked,) = cli("openers", "adieu", "--exact", *day).json["openers"]
    assert ranked["extra_guesses"] == pytest.approx(adieu["expected_guesses"] - best["expected_guesses"])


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
