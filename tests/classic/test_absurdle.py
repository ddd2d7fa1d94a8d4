import csv
import random
from collections import defaultdict
from itertools import groupby

import pytest

import fivefold
from fivefold import Model, Position, Rules
from fivefold.errors import NoPolicyError
from fivefold.rules.clues import violation
from fivefold.rules.feedback import Row, score

GAME = ("--game", "absurdle")


def naive_host(guess, pool):
    groups = defaultdict(list)
    for word in pool:
        groups[score(guess, word)].append(word)
    reply = min(groups, key=lambda r: (-len(groups[r]), r.count("g"), r.count("y"), [".yg".index(c) for c in r]))
    return reply, groups[reply]


def naive_shortest(guesses, pool, mode, target, rows=()):
    """Breadth first; None if the target cannot be reached."""
    level = [(tuple(pool), rows)]
    while level:
        following = {}
        for words, played in level:
            if len(words) == 1:
                return len(played) + 1
            for guess in guesses:
                reply, kept = naive_host(guess, words)
                if len(kept) < len(words) and not violation(guess, played, mode) and target in (None, *kept):
                    after = (*played, Row(guess, reply))
                    following[tuple(kept), mode == "normal" or frozenset(after)] = (tuple(kept), after)
        level = list(following.values())
    return None


def small_model(seed):
    generator = random.Random(seed)
    length = generator.choice([3, 3, 6])
    words = sorted(
        {"".join(generator.choices("abcdefg", k=2)) + generator.choice("ab") * (length - 2) for _ in range(34)}
    )
    return Model.from_words(generator.sample(words, len(words) * 3 // 4), words)


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_search_finds_what_plain_enumeration_does(seed, mode):
    model = small_model(seed)
    start = Position(model, Rules("absurdle", mode))
    for target in (None, *model.answers[:3]):
        expected = naive_shortest(model.guesses, model.answers, mode, target)
        if expected is None:
            with pytest.raises(NoPolicyError):
                fivefold.solve(start, target)
            continue
        game = fivefold.solve(start, target or ())
        assert (game.won, len(game.rows)) == (True, expected)
        assert target in (None, game.guesses[-1])
        pool = model.answers
        for turn, row in enumerate(game.rows):
            reply, pool = naive_host(row.guess, pool)
            assert reply == row.feedback
            assert violation(row.guess, game.rows[:turn], mode) is None


def test_each_suggestion_has_its_own_shortest_length():
    model = small_model(1)
    advice = fivefold.suggest(Position(model, Rules("absurdle")), top=100)
    assert len({one.expected_guesses for one in advice.suggestions}) > 1
    for one in advice.suggestions:
        reply, kept = naive_host(one.word, model.answers)
        assert one.exact
        assert one.expected_guesses == naive_shortest(model.guesses, kept, "normal", None, (Row(one.word, reply),))


def test_the_published_games_replay(shared_data):
    with (shared_data / "absurdle_games.csv").open() as file:
        games = [list(rows) for _, rows in groupby(csv.DictReader(file), lambda row: row["game"])]
    assert len(games) == 16
    for rows in games:
        position = Position(fivefold.load_model("original"), Rules("absurdle"))
        for row in rows:
            position = position.play(row["guess"])
            assert position.rows[-1].feedback == row["response"].lower().replace("b", ".")
            assert position.remaining == (int(row["remaining"]),)
        assert position.won


@pytest.mark.parametrize("mode", [(), ("--hard",)])
def test_four_guesses_win_and_three_cannot(cli, mode):
    advice = cli("suggest", *GAME, *mode, "--top", 1, "--json").json
    assert (advice["suggestions"][0]["expected_guesses"], advice["proven"]) == (4, True)
    assert "no win in 3" in advice["notes"][-1]
    game = cli("solve", *GAME, *mode, "--json").json
    assert (game["guesses"], game["won"], game["answers"]) == (advice["line"], True, advice["line"][-1:])


def test_a_strategy_and_an_opener_meet_the_host(cli):
    game = cli("solve", *GAME, "--strategy", "minimax", "--opener", "pleat", "--json").json
    assert (game["feedback"][0], game["remaining"][0], game["won"]) == ("..y..", [263], True)


def test_a_challenge_ends_on_its_word(cli):
    assert cli("solve", "queue", *GAME, "--json").json["guesses"][3:] == ["queue"]
    refused = cli("solve", "queue", "erase", *GAME)
    assert (refused.code, "rule out QUEUE" in refused.err) == (2, True)


def test_colours_that_the_host_would_not_give_are_noted(cli):
    advice = cli("suggest", "erase:g....", *GAME, "--top", 1, "--json").json
    assert any("would give row 1 other colours" in note and note.endswith(" .....") for note in advice["notes"])


def test_assist_needs_no_colours(cli):
    assert "Solved in 4" in cli("assist", "agile", *GAME, "--top", 1, stdin="snort\ndumpy\nchuck\n").out
