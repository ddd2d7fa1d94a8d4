import random
import re
from collections import Counter

import naive_squardle as naive
import numpy as np
import pytest

from fivefold import load_model
from fivefold.errors import ContradictionError, InputError
from fivefold.games.game import Position, Rules
from fivefold.games.squardle.game import known_letters
from fivefold.games.squardle.survey import generated_boards, spelled, survey, survey_of
from fivefold.games.squardle.words import words_of
from fivefold.models.model import Model
from fivefold.rules.feedback import Row
from fivefold.rules.squardle import clues_of, letters_of
from fivefold.runtime import UNLIMITED

SQUARDLE = Rules("squardle")


@pytest.fixture(scope="module")
def words():
    return words_of(load_model("original"))


def colours_only(rows):
    return tuple(Row(guess, re.sub(r"\d", "", feedback)) for guess, feedback in rows)


@pytest.mark.parametrize("seed", range(16))
def test_the_survey_finds_just_the_boards_that_give_the_same_hints(seed):
    model, chance = naive.small_model(), random.Random(seed)
    words, everything = words_of(model), naive.all_boards(model.answers)
    guesses = [chance.choice(["eerie", "error", *chance.sample(model.guesses, 2)]) for _ in range(seed % 4)]
    seen = colours_only if seed >= 8 else tuple
    rows = seen(naive.played(chance.choice(everything), guesses)[0])
    fitting = everything
    for turn in range(1, len(rows) + 1):
        fitting = [board for board in fitting if seen(naive.played(board, guesses[:turn])[0]) == rows[:turn]]

    found = survey_of(words, rows)
    assert found.complete
    assert sorted(spelled(words, board) for board in found.boards) == sorted(fitting)
    weights = {board: naive.weight(board, model.answers) for board in fitting}
    for word in range(6):
        chances = Counter()
        for board, weight in weights.items():
            chances[board[word]] += weight / sum(weights.values())
        assert dict(zip(spelled(words, found.candidates[word]), found.chances[word], strict=True)) == pytest.approx(
            chances
        )


def test_the_true_board_is_never_discarded(words):
    chance = random.Random(1)
    for board in generated_boards(words, np.random.default_rng(1), 40):
        guesses = [
            chance.choice([*chance.sample(words.guesses, 2), "mamma", "geese"]) for _ in range(chance.randint(1, 4))
        ]
        rows = naive.played(spelled(words, board), guesses)[0]
        for given in (rows, colours_only(rows)):
            found = survey(words, clues_of(given), 100_000)
            assert all(word in candidates for word, candidates in zip(board, found.candidates, strict=True))
            assert not found.complete or (found.boards == board).all(axis=1).any()


def test_a_sample_agrees_with_the_full_count(words):
    clues = clues_of([Row("xylyl", "bbbbb,bbbbb")])
    full, sample = survey(words, clues, UNLIMITED), survey(words, clues, 1000)
    assert (full.exact, full.complete, sample.exact) == (True, False, False)
    assert sample.count == pytest.approx(full.count, rel=0.1)
    for word in range(6):
        exact, sampled, listed = np.zeros((3, 26))
        np.add.at(exact, words.letters[full.candidates[word], 1], full.chances[word])
        np.add.at(sampled, words.letters[sample.candidates[word], 1], sample.chances[word])
        np.add.at(listed, words.letters[full.boards[:, word], 1], full.weights / full.weights.sum())
        assert sampled == pytest.approx(exact, abs=0.05)
        assert listed == pytest.approx(exact, abs=0.02)


def test_the_empty_grid_is_estimated_near_its_known_count(words):
    start = survey_of(words, ())
    assert not start.exact
    assert start.count == pytest.approx(336_478_620, rel=0.05)


def test_letters_are_deduced_without_a_green(words):
    position = Position(words.model, SQUARDLE, ["raise:bbwyy,bbwwr", "mummy:yggyg,rwgro", "lolly:wwwwg,r2wr2gg"])
    assert known_letters(position) == letters_of(naive.BOARDS[0].split())


@pytest.mark.parametrize(
    ("rows", "named"),
    [
        (["raise:bbwyy,bbwwr", "sheep:bbbbb,bbbbb"], "black S at row 3, column 1 .* yellow S at row 1, column 4"),
        (["raise:bbwyy,bwwwr"], "white A at row 2, column 1 .* black A at row 1, column 2"),
        (["xylyl:gbbbb,gbbbb"], r"No board has the green X at row 1, column 1 \(guess 1, XYLYL\)\. Check"),
    ],
)
def test_a_contradiction_names_its_squares(words, rows, named):
    with pytest.raises(ContradictionError, match=named):
        Position(words.model, SQUARDLE, rows)


def test_any_colours_are_surveyed_or_named(words):
    chance, outcomes = random.Random(2), Counter()
    for board in generated_boards(words, np.random.default_rng(2), 12):
        rows = list(colours_only(naive.played(spelled(words, board), chance.sample(words.answers, 2))[0]))
        place, colours = chance.choice([1, 3, 7, 9]), list(rows[1].feedback)
        colours[place] = chance.choice("gyrowb")
        try:
            outcomes[
                min(Position(words.model, SQUARDLE, [rows[0], (rows[1].guess, "".join(colours))]).remaining) > 0
            ] += 1
        except ContradictionError as error:
            outcomes[", column " in str(error) and "named"] += 1
    assert set(outcomes) == {True, "named"}


def test_boards_are_made_by_the_games_method(words):
    seeds = np.random.default_rng(5).bit_generator.random_raw(25).tolist()
    boards = [spelled(words, board) for board in generated_boards(words, np.random.default_rng(5), 25)]
    assert boards == [naive.generated(words.answers, seed) for seed in seeds]
    assert all(len(letters_of(board)) == 21 and len(set(board)) == 6 for board in boards)


def test_a_seed_gives_the_same_board_on_any_machine(words):
    assert (
        " ".join(spelled(words, generated_boards(words, np.random.default_rng(0), 1)[0]))
        == "grasp voter layer gavel artsy parer"
    )


def test_generated_boards_resemble_the_reference_ones(words, shared_data):
    """The game favours words with few rivals: a uniform choice of boards is far from both."""
    rivals = np.bincount(words.skeletons)[words.skeletons]
    by_word = dict(zip(words.answers, rivals, strict=True))
    reference = np.mean([by_word[word] for word in (shared_data / "squardle_boards.txt").read_text().split()])
    assert rivals[generated_boards(words, np.random.default_rng(0), 4000)].mean() == pytest.approx(reference, rel=0.04)
    assert rivals[survey_of(words, ()).boards].mean() > 1.5 * reference


def test_a_short_list_still_makes_boards():
    model = naive.small_model()
    boards = {
        spelled(words_of(model), board) for board in generated_boards(words_of(model), np.random.default_rng(0), 50)
    }
    assert len(boards) > 10
    assert boards <= set(naive.all_boards(model.answers))


@pytest.mark.parametrize(
    ("answers", "cause"),
    [(["crane", "moist"], "No Squardle board"), (["cat", "dog"], "five letters"), (["größe"], "from a to z")],
)
def test_lists_that_cannot_be_played_are_refused(answers, cause):
    with pytest.raises(InputError, match=cause):
        Position(Model.from_words(answers), SQUARDLE)
