import datetime as dt
from itertools import combinations, permutations

import pytest
from classic.naive_splits import STRATEGIES, buckets, cost, random_model
from files import stored

import fivefold
from fivefold import Model, Position, rank_openers
from fivefold.games.game import Player
from fivefold.games.wordle import openers as judges
from fivefold.games.wordle import sequences, strategies
from fivefold.games.wordle import sequences as losses

ORIGINAL = ("openers", "--model", "original", "--json")


def listed(cli, *arguments):
    return {" ".join(one["words"]): one for one in cli(*ORIGINAL, *arguments).json["openers"]}


def test_the_published_figures_of_single_words(cli):
    best = listed(cli, "--top", 5)
    assert list(best) == ["soare", "roate", "raise", "raile", "reast"]
    assert best["soare"]["entropy"] == pytest.approx(5.88596, abs=5e-6)
    assert listed(cli, "--worst", "--top", 1)["qajaq"]["entropy"] == pytest.approx(1.89184, abs=5e-6)
    assert listed(cli, "--strategy", "most-buckets", "--top", 1)["trace"]["buckets"] == 150
    assert round(listed(cli, "--strategy", "expected-size", "--top", 1)["roate"]["expected_remaining"], 2) == 60.42
    assert listed(cli, "--strategy", "minimax", "--top", 1)["raise"]["worst_bucket"] == 168
    given = listed(cli, "roast", "filet", "--strategy", "pinned")
    assert [(one["pinned"], one["fifty_fifty"], one["partner"]) for one in given.values()] == [
        (37, 46, "sonar"),
        (35, 26, "cline"),
    ]


def test_the_published_pairs(cli):
    assert round(listed(cli, "soare,clint")["soare clint"]["entropy"], 4) == 9.6329
    assert round(listed(cli, "--opener", "roast", "--top", 1)["roast cline"]["entropy"], 4) == 9.6145
    assert round(listed(cli, "--length", 2, "--answers-only", "--top", 1)["trice salon"]["entropy"], 4) == 9.5844


@pytest.mark.parametrize(("seed", "length", "fixed"), [(0, 2, 0), (1, 2, 0), (3, 3, 1), (7, 3, 0)])
def test_the_sequence_search_finds_what_plain_enumeration_does(monkeypatch, seed, length, fixed):
    # A weak climb and coarse weights leave the screen something to get wrong.
    monkeypatch.setattr(sequences.SequenceSearch, "_climb", lambda self, length, kept: None)
    monkeypatch.setattr(sequences.SequenceSearch, "_tells_all_apart", lambda self, ranks: False)
    monkeypatch.setattr(losses, "HEAVIEST", 12)
    monkeypatch.setattr(losses, "LEVELS", 300)
    model = random_model(seed, 18 if length - fixed == 3 else 40, "abcdefghijklmnopqrst")
    weights, first = dict(zip(model.answers, model.weights, strict=True)), model.guesses[:fixed]
    splits = [buckets((*first, *rest), weights) for rest in combinations(model.guesses[fixed:], length - fixed)]
    for strategy in STRATEGIES:
        ranking = rank_openers(Position(model), strategy=strategy, openers=first, workers=2, length=length, top=4)
        expected = sorted((round(cost(strategy, split), 9), cost("entropy", split)) for split in splits)[:4]
        found = [value for one in ranking.openers for value in (one.figures["cost"], -one.figures["entropy"])]
        assert found == pytest.approx([value for pair in expected for value in pair])
        assert ranking.proven


def test_a_newly_named_strategy_ranks_words_but_proves_no_pair(monkeypatch):
    monkeypatch.setitem(strategies.NAMED, "pairs", lambda split: -split.fifty_fifty)
    start = Position(random_model(0))
    best = rank_openers(start, strategy="pairs").openers[0].figures
    assert best["cost"] == -best["fifty_fifty"]
    with pytest.raises(fivefold.InputError, match="one word"):
        rank_openers(start, strategy="pairs", length=2)


def test_a_climb_alone_is_not_called_proven(monkeypatch):
    monkeypatch.setattr(sequences, "MOST_WORDS_FOR_ALL_TRIPLES", 0)
    start = Position(random_model(0, 90, "abcdefghijklmnopqrst"))
    one, two = (rank_openers(start, workers=n, length=3) for n in (1, 2))
    assert not one.proven
    assert "triples tried" in one.title
    assert one.openers == two.openers


@pytest.mark.slow
def test_exact_figures(cli):
    given = listed(cli, "crane", "salet", "--strategy", "optimal")
    assert list(given) == ["salet", "crane"]
    assert given["salet"]["expected_guesses"] == pytest.approx(7920 / 2315)
    assert given["crane"]["extra_guesses"] == pytest.approx(given["crane"]["expected_guesses"] - 7920 / 2315)
    assert given["salet"]["hard_mode_guarantee"] is True


def test_an_opener_that_walks_into_a_trap_has_no_hard_mode_guarantee():
    start = Position(Model.from_words([f"{letter}ight" for letter in "lnmsftrew"], ["forms", "newly"]))
    ranking = rank_openers(start, "forms light", strategy="optimal")
    guarantees = {one.words[0]: one.figures["hard_mode_guarantee"] for one in ranking.openers}
    assert guarantees == {"forms": True, "light": False}


def test_the_ranking_by_expected_guesses_agrees_with_suggest():
    start = Position(random_model(1))
    ranking = rank_openers(start, strategy="optimal", top=3)
    advised = [one.expected_guesses for one in fivefold.suggest(start, top=3).suggestions]
    assert [one.figures["expected_guesses"] for one in ranking.openers] == pytest.approx(advised)


def test_the_proven_ranking_is_that_of_valuing_every_word():
    start = Position(random_model(0, 30))
    proven = rank_openers(start, strategy="optimal", top=3, exact=True)
    each = rank_openers(start, start.model.guesses, strategy="optimal")
    values = [[one.figures["expected_guesses"] for one in ranking.openers[:3]] for ranking in (proven, each)]
    assert proven.proven
    assert values[0] == pytest.approx(values[1])


@pytest.mark.parametrize("strategy", ["entropy", "pinned", "optimal"])
@pytest.mark.parametrize("length", [1, 2, 3])
def test_a_list_of_three_words(strategy, length):
    start = Position(Model.from_words(["cat", "cot", "cut"]))
    ranking = rank_openers(start, strategy=strategy, length=length, exact=True)
    assert len(ranking.openers) == (1 if length == 3 else 3)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--length", 2, "--hard"), "hard mode"),
        (("--length", 2, "--worst"), "--opener"),
        (("--length", 1, "--opener", "crane"), "no word to choose"),
        (("zzzzz",), "accepted words"),
    ],
)
def test_a_request_that_makes_no_sense_is_refused(cli, arguments, cause):
    result = cli(*ORIGINAL, *arguments)
    assert (result.code, cause in result.err) == (2, True)


def test_a_tournament_plays_any_real_days_and_leaves_the_labs_plan_alone(cli, tmp_path):
    first, answers = dt.date(2021, 6, 19), fivefold.load_model("original").answers[:1500]
    lines = [f"{first + dt.timedelta(days)},{word}" for days, word in enumerate(answers)]
    (tmp_path / "past.csv").write_text("\n".join(lines))
    assert cli("history", "import", tmp_path / "past.csv").code == 0
    standings = listed(cli, "qajaq", "salet", "--from", "2021-06-19", "--to", "2021-06-24", "--strategy", "entropy")
    assert list(standings) == ["salet", "qajaq"]
    start = Position(fivefold.load_model("original"))
    lengths = [len(fivefold.solve(start, word, strategy="entropy", openers="salet").rows) for word in answers[:6]]
    assert standings["salet"]["mean"] == sum(lengths) / 6
    assert standings["salet"]["four_or_more"] == sum(length >= 4 for length in lengths) / 6
    latest = (*ORIGINAL, "salet", "--strategy", "entropy", "--from", "2025-07-24", "--json")
    assert (cli(*latest).json["to"], stored("lab/plan.json").exists()) == ("2025-07-27", False)
    assert "sealed" in cli("lab", "backtest", "--from", "2025-07-24").err
    assert (cli(*latest).json["days"], cli("lab", "plan", "--json").json["spent"]) == (4, False)


LONG_WORDS = [pytest.param(*case, marks=pytest.mark.slow) for case in [(3, 6, 1), (4, 2, 0)]]  # Each compiles anew.


@pytest.mark.parametrize(
    ("seed", "limit", "fixed"), [(0, 6, 0), (1, 6, 0), (2, 3, 0), (5, 6, 1), (6, 2, 0), *LONG_WORDS]
)
def test_the_proven_pairs_are_those_of_valuing_every_pair(monkeypatch, seed, limit, fixed):
    monkeypatch.setattr(judges, "SHORTLIST", 0)  # Poor seeds leave the proof something to find.
    start = Position(random_model(seed, 24, "abcdefg"), fivefold.Rules(max_guesses=limit))
    words = start.model.guesses
    pairs = [pair for pair in permutations(words, 2) if pair[:fixed] == words[:fixed]]
    costs = dict(zip(pairs, start.game.valuer(start, Player(workers=1)).values(pairs), strict=True))
    least = {frozenset(pair): min(costs[pair].cost, costs.get(pair[::-1], costs[pair]).cost) for pair in pairs}
    ranking = rank_openers(start, strategy="optimal", length=2, top=5, exact=True, openers=words[:fixed])
    assert ranking.proven
    assert [one.figures["cost"] for one in ranking.openers] == pytest.approx(sorted(least.values())[:5])


def test_pairs_by_expected_guesses_say_how_many_were_tried():
    ranking = rank_openers(Position(random_model(0, 30)), strategy="optimal", length=2, top=2)
    assert (ranking.proven, ranking.title) == (False, "The best of 32 pairs tried, by expected guesses")
