import itertools
import random
import threading

import numpy as np
import pytest

import fivefold
from fivefold import Budget, Model, Position, Row, Rules
from fivefold.engine.boards.crowding import MOST_PAIRED, WHOLE, crowding
from fivefold.engine.boards.rollouts import draw_worlds, play_samples
from fivefold.games.boards.game import GAMES
from fivefold.games.boards.lookahead import SCRIPT_ROWS, Lookahead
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


def plain_choice(arena, boards, misses):
    """The quick policy with every guess scored afresh, in the kernel's precision."""
    single = np.float32
    stuck, first, second = arena.blends[len(boards)].astype(single)
    hits, crowded = np.zeros((2, arena.table.shape[1]), single)
    stuck = np.full_like(hits, stuck)
    for words in boards:
        once, twice = np.rint(crowding(arena.table, words, arena.weights) * WHOLE).astype(single) * single(1 / WHOLE)
        chances = arena.weights[words] / arena.weights[words].sum()
        relief = (stuck[words] * chances).astype(single)
        hits[words] += chances
        stuck *= once + once - twice
        stuck[words] += relief
        crowded += first * once + second * twice
    urgency = single(arena.urgencies[misses])
    scale = single(WHOLE / (float(urgency) + 2 + float(first + second) * len(boards)))
    best = ((urgency * np.maximum(0, 1 - hits) + stuck + crowded) * scale).astype(int).argmin()
    return best, min(1, float(hits[best]))


def plain_game(arena, guess, answers):
    """The chance of each further miss after `guess`, summed along the game as `play_samples` does."""
    boards = {answer: np.arange(*arena.classes[answer]) for answer in answers}
    missed, misses, chance = np.zeros(len(arena.urgencies)), 0, 0.0
    while True:
        missed[misses] += 1 - chance - (guess in list(boards)[arena.visible :])
        misses += guess not in boards
        replies = arena.across[guess]
        boards = {one: words[replies[words] == replies[one]] for one, words in boards.items() if one != guess}
        if not boards or misses == len(missed):
            return missed
        shown = list(boards.values())[: arena.visible]
        sure = [words[0] for words in shown if len(words) == 1]
        guess, chance = (sure[0], 1) if sure else plain_choice(arena, shown, misses)


@pytest.mark.parametrize("seed", range(6))
def test_sampled_games_equal_the_policy_worked_out_afresh_at_every_turn(seed):
    chance = np.random.default_rng(seed)
    words = ["".join(letters) for letters in chance.permutation(list(itertools.product("abcdefghijkl", repeat=3)))]
    weights = {word: int(chance.integers(1, 9)) if seed % 2 else 1 for word in words[:150]}
    answers, rules = " ".join(words[:4]), {"max_guesses": 8, "sequence": seed == 5}
    problem = Problem.of(hosted(Model.from_words(weights, words[150:600]), answers, words[200], **rules), Player())
    arena, worlds = Lookahead(problem)._arena, np.empty((60, 4), np.int64)
    draw_worlds(chance.random(worlds.shape), problem.spans, np.append(0, problem.weights.cumsum()), worlds)
    scripts, missed = chance.integers(arena.table.shape[1], size=(3, 1)), np.zeros((3, len(arena.urgencies)))
    play_samples(arena, scripts, np.zeros(3), worlds, missed)
    expected = [sum(plain_game(arena, guess, world) for world in worlds.tolist()) for guess in scripts[:, 0]]
    assert missed == pytest.approx(np.array(expected), abs=1e-4)


def test_a_raced_guess_is_played_on_from_where_it_stopped(model):
    problem, stop = Problem.of(hosted(model, "nylon shelf viral budge", "roast"), Player()), Stop(Budget())
    raced, fresh = Lookahead(problem), Lookahead(problem)
    last = raced.race(raced.shortlist(8), 10**6, stop)[-1]
    assert raced.refined(last.guess, 1, stop) == last
    refined = raced.refined(last.guess, 10**7, stop)
    assert refined != last
    assert refined.cost == pytest.approx(fresh.value([[last.guess]], 10**7, stop)[0].cost, abs=0.005)


def test_more_guesses_can_be_valued_than_are_held_at_once(model):
    problem, stop = Problem.of(hosted(model, "nylon shelf viral budge", "roast"), Player()), Stop(Budget())
    used, scripts = Lookahead(problem), [[guess] for guess in range(2 * SCRIPT_ROWS)]
    used.value(scripts[:SCRIPT_ROWS], 1, stop)
    later = scripts[SCRIPT_ROWS // 2 :][:SCRIPT_ROWS]
    assert used.value(later, 1, stop) == Lookahead(problem).value(later, 1, stop)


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
