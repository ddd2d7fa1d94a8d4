import random
import threading

import numpy as np
import pytest

import fivefold
from fivefold import Budget, Model, Position, Row, Rules
from fivefold.engine.boards.crowding import MOST_PAIRED, crowding
from fivefold.engine.boards.rollouts import draw_worlds
from fivefold.games.boards.game import GAMES
from fivefold.games.boards.lookahead import Lookahead
from fivefold.games.boards.optimal import shipped_opening
from fivefold.games.boards.search import Problem
from fivefold.games.game import Player, replay
from fivefold.runtime import Stop

SMALL = Budget(nodes=Player().node_limit // 20)


@pytest.fixture(scope="module")
def model():
    return fivefold.load_model("original")


def hosted(model, answers, *guesses, game="quordle", **rules):
    return replay(Position(model, Rules(game, **rules)), [Row(word, "") for word in guesses], answers.split())


@pytest.mark.parametrize("size", [1, 7, 60, MOST_PAIRED + 90])
def test_crowding_equals_counting_by_hand(size):
    chance = np.random.default_rng(size)
    table = chance.integers(0, 1 + size // 3, (size + 5, 128), np.uint8)
    words, weights = chance.permutation(size + 5)[:size], chance.random(size + 5)
    ahead = np.array([(table[words[:place]] == table[word]).sum(axis=0) for place, word in enumerate(words)])
    shares = weights[words] / weights[words].sum()
    expected = np.array([shares @ (ahead > 0), shares @ (ahead > 1)])
    assert crowding(table, words, weights) == pytest.approx(expected, abs=size / 65_000)


def test_sampled_answers_differ_and_follow_the_weights():
    weights, worlds = np.array([1e9, 1, 1, 3, 1]), np.empty((4000, 4), np.int64)
    spans = np.array([[0, 3], [0, 3], [0, 3], [3, 5]])
    draw_worlds(np.random.default_rng(1).random(worlds.shape), spans, np.append(0, weights.cumsum()), worlds)
    assert (np.sort(worlds[:, :3]) == [0, 1, 2]).all()
    assert (worlds[:, 3] == 3).mean() == pytest.approx(0.75, abs=0.03)


@pytest.mark.parametrize("sequence", [False, True])
def test_sampled_games_equal_plain_play_where_nothing_is_left_to_choose(sequence):
    """No word says anything about another, so the policy's choices are all alike and a game can be played by hand."""
    words = [letter * 3 for letter in "abcdefg"]
    position = Position(Model.from_words(words), Rules("quordle", max_guesses=12, sequence=sequence))
    value = Lookahead(Problem.of(position, Player())).value([[0]], 10**7, Stop(Budget()))[0]
    chance = random.Random(0)
    by_hand = np.mean([1 + max(chance.sample(range(7), 4)) for _ in range(20_000)])
    assert value.cost == pytest.approx(by_hand, abs=0.03)


def test_estimates_are_close_above_the_exact_values(model):
    position = hosted(model, "chaff lowly swore paper", "train", "close", max_guesses=20)
    advice = fivefold.suggest(position, top=2, budget=Budget(nodes=Player().node_limit // 4))
    best = advice.suggestions[0]
    assert (best.word, best.exact, advice.source) == ("gaped", False, "shortlist")
    assert -0.01 < best.expected_guesses - (2 + 8464 / 1560) < 0.04
    assert "looks ahead" in advice.notes[-1]


@pytest.mark.parametrize("strategy", ["optimal", "entropy", "minimax"])
def test_the_first_choice_is_the_same_however_it_is_asked_for(model, strategy):
    position, player = hosted(model, "nylon shelf viral budge", "roast"), Player(strategy, budget=SMALL)
    while not position.over:
        word = position.game.choose(position, player)
        assert position.game.advise(position, player, 1).best == position.game.advise(position, player, 4).best == word
        position = replay(position, [Row(word, "")], ["nylon", "shelf", "viral", "budge"])
    assert position.won


def test_summed_entropy(model):
    best = fivefold.suggest(hosted(model, "nylon shelf viral budge", "roast"), strategy="entropy", top=4).suggestions
    found = [(one.word, round(one.entropy, 2)) for one in best]
    assert found == [("cline", 20.0), ("incle", 19.36), ("clipe", 19.29), ("clime", 19.26)]


def test_a_forced_guess_comes_back_valued(model):
    position = hosted(model, "nylon shelf viral budge", "roast")
    good, bad = (fivefold.suggest(position, openers=["roast", word], budget=SMALL) for word in ("cline", "fuzzy"))
    assert (good.source, good.best, bad.best) == ("forced", "cline", "fuzzy")
    assert good.suggestions[0].expected_guesses + 0.15 < bad.suggestions[0].expected_guesses


def test_going_for_it_takes_a_chance_and_names_the_price(model):
    advice = fivefold.suggest(hosted(model, "nylon shelf viral budge", "roast"), objective="within:5", budget=SMALL)
    best = advice.suggestions[0]
    assert 0 < best.within_probability <= best.win_probability + 0.01
    assert "Going for it costs about 0." in advice.notes[-1]


def test_a_game_that_cannot_be_won_is_still_advised(model):
    advice = fivefold.suggest(hosted(model, "nylon shelf viral budge", "roast", "cline", max_guesses=5), budget=SMALL)
    assert (advice.suggestions[0].loss_probability, advice.suggestions[0].expected_guesses) == (1, 6)


def test_a_cancelled_search_still_gives_a_move(model):
    cancel = threading.Event()
    cancel.set()
    position = hosted(model, "chaff lowly swore paper", "train", "close")
    assert not fivefold.suggest(position, budget=Budget(seconds=600, cancel=cancel)).suggestions[0].exact


@pytest.mark.parametrize(("game", "sequence"), [("sedecordle", False), ("octordle", True)])
def test_whole_games_are_won(model, game, sequence):
    start = Position(model, Rules(game, sequence=sequence))
    assert fivefold.solve(start, start.game.draw_answers(model, np.random.default_rng(3)), budget=SMALL).won


def test_every_built_in_game_has_a_shipped_opening():
    for game in GAMES.values():
        for sequence in {False, bool(game.sequence_limit)}:
            start = Position(fivefold.load_model(game.default_model), Rules(game.name, sequence=sequence))
            assert shipped_opening(start, Player()), "run scripts/make_board_openings.py"
            assert not shipped_opening(start, Player(use_books=False))
