"""The valuer: any word, any size of list, and every opener."""

import random

import pytest
from naive import enumerate_costs, random_model, rhyming_model

from fivefold import Budget, Model, Position, Rules, load_model, suggest
from fivefold.games.game import Player
from fivefold.games.wordle import lines, space
from fivefold.games.wordle.valuer import SearchValuer
from fivefold.rules.feedback import Row, score
from fivefold.rules.objective import Costs


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_a_table_made_in_parts_gives_the_same_values(mode, monkeypatch):
    monkeypatch.setattr(lines, "WHOLE_TABLE_BYTES", 0)
    monkeypatch.setattr(lines, "PART_BYTES", 60)
    for seed in range(6):
        model = rhyming_model(seed)
        parted = SearchValuer(Position(model, Rules(mode=mode, max_guesses=4)), Player())
        for word, cost in list(enumerate_costs(model, mode, Costs.guesses(4, 20)).items())[::4]:
            assert parted.value(word).cost == cost / sum(model.weights)
        assert not parted.best().exact


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_a_bucket_too_large_for_a_table_is_parted_by_its_most_promising_guess(mode, monkeypatch):
    for seed in range(4):
        start = Position(random_model(seed, 60, 150, 3, "abcdefgh", 1000), Rules(mode=mode))
        first, second = start.model.guesses[:2]
        whole = SearchValuer(start, Player())
        best, pair = whole.value(first), whole.value(first, second)
        with monkeypatch.context() as patch:
            for name, words in {"WHOLE_TABLE_BYTES": 0, "PART_BYTES": 3, "LARGE_BUCKET_BYTES": 8}.items():
                patch.setattr(lines, name, space.table_bytes(words, start.model.lexicon))
            one, two = (SearchValuer(start, Player(workers=workers)) for workers in (1, 2))
            assert one.value(first) == two.value(first)
            assert not one.value(first).exact
            assert best.cost <= one.value(first).cost < best.cost + 0.15
            assert pair.cost <= one.value(first, second).cost < pair.cost + 0.05


def test_a_long_table_from_a_shortlist_is_in_order_of_cost_and_keeps_its_leaders(monkeypatch):
    monkeypatch.setattr(space, "promise", lambda measures, wins: -measures.entropy)
    for seed in range(3):
        model = random_model(seed, 60, 150, 3, "abcdefgh", 1000)
        short, long = (suggest(Position(model), top=top, budget=Budget(1)) for top in (5, 50))
        for name in ("suggestions", "possible_suggestions", "familiar_suggestions"):
            costs = [one.cost for one in getattr(long, name) if one.cost is not None]
            assert costs == sorted(costs)
            assert costs[0] >= long.suggestions[0].cost
            assert getattr(long, name)[0] == getattr(short, name)[0]


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_trying_every_opener_finds_the_one_that_a_shortlist_misses(mode, monkeypatch):
    missed = 0
    for seed in range(6):
        start = Position(random_model(seed, 60, 150, 3, "abcdefgh", 1000), Rules(mode=mode))
        best = SearchValuer(start, Player()).best()
        with monkeypatch.context() as patch:
            patch.setattr(space, "EXACT_WORDS", 10)
            patch.setattr(space, "promise", lambda measures, wins: -measures.entropy)
            large = [SearchValuer(start, Player(workers=workers)) for workers in (1, 2)]
            missed += large[0].best(exact=False).word != best.word
            assert [one.best() for one in large] == [best, best]
            assert not SearchValuer(start, Player(budget=Budget(1))).best().exact
    assert missed


def test_a_word_outside_the_vocabulary_or_the_rules_has_a_value():
    model = Model.from_words(["bound", "found", "hound", "wound"], ["whiff", "mound"])
    hard = Position(model, Rules(mode="hard"), ["mound:.gggg"])
    narrowed = Position(model.restricted(frozenset()), rows=["mound:.gggg"])
    for position in (hard, narrowed):
        found = position.game.valuer(position, Player())
        assert (found.best().guesses, found.value("whiff").guesses) == (3.5, 3.0)


def test_the_plausible_words_never_grow_and_the_columns_count_them(cli):
    model, generator = load_model("frequency"), random.Random(0)
    for _ in range(40):
        position, answer = Position(model), generator.choice(model.answers[:6000])
        while position.remaining[0] > 1 and not position.over:
            before = position.boards[0]
            position = position.play(Row(before.words[0], score(before.words[0], answer)))
            assert 1 <= position.boards[0].plausible <= before.plausible
    advice = suggest(Position(model, rows=["stare:....."]), top=1)
    (board,), first = advice.boards, advice.lead
    replies = [score(first.word, word) for word in board.words[: board.plausible]]
    assert first.worst_plausible == max(map(replies.count, replies)) < first.worst_bucket
    (line,) = [line for line in str(advice).splitlines() if line.startswith(first.word.upper())][:1]
    assert line.split()[-3:-1] == [f"{first.expected_plausible:.1f}", str(first.worst_plausible)]


def test_a_strategy_of_ones_own_sees_the_words():
    model = Model.from_words({"λόγος": 3, "νόμος": 1}, ["σώμας"])

    def last_in_the_alphabet(split):
        assert (split.candidates, split.chances.tolist()) == (("λόγος", "νόμος"), [0.75, 0.25])
        assert split.replies[split.guesses.index("λόγος"), 0] == 3**5 - 1
        return [-ord(word[0]) for word in split.guesses]

    assert suggest(Position(model), strategy=last_in_the_alphabet).best == "σώμας"
