import random
from collections import Counter

import pytest

from fivefold.errors import InputError
from fivefold.models.finding import read_pattern
from fivefold.models.lexicon import Lexicon

EVERY_WORD = Lexicon(a + b + c + d for a in "abcd" for b in "abcd" for c in "abcd" for d in "abcd")


def fits(word, placed, has, lacks, not_at):
    return (
        all(wanted in (".", letter) for wanted, letter in zip(placed, word, strict=True))
        and not Counter(has) - Counter(word)
        and set(word).isdisjoint(lacks)
        and not any(barred == letter for text in not_at for barred, letter in zip(text, word, strict=True))
    )


def test_a_pattern_matches_as_a_naive_twin_does_and_is_refused_just_when_nothing_could():
    generator, refused = random.Random(0), 0

    def some(letters, count):
        return "".join(generator.choices(letters, k=count))

    for _ in range(400):
        known = some("abc.......", 4), some("abc", generator.randrange(4)), some("abc", generator.randrange(4) // 3)
        not_at = [some("abc..", 4) for _ in range(generator.randrange(4))]
        expected = [fits(word, *known, not_at) for word in EVERY_WORD.words]
        if any(expected):
            assert read_pattern(EVERY_WORD, *known, not_at).matches(EVERY_WORD).tolist() == expected
        else:
            refused += 1
            with pytest.raises(InputError, match="contradicts itself"):
                read_pattern(EVERY_WORD, *known, not_at)
    assert 50 < refused < 350


@pytest.mark.parametrize("pattern", ["sh..t", "SH__T", "s h _ _ t", "sh??t", "sh--t", "sh  t"])
def test_blanks_are_written_in_many_ways(cli, pattern):
    found = cli("find", pattern, "--has", "o,o", "--model", "original", "--json").json
    assert [(one["word"], one["probability"]) for one in found["words"]] == [("shoot", 1)]


def test_words_come_likeliest_first_and_past_answers_are_marked(cli):
    cli("history", "import", "-", stdin="2024-01-01 short")
    found = cli("find", "sh..t", "--not-at", "..e..", "--json").json
    chances, (short,) = [one["probability"] for one in found["words"]], (w for w in found["words"] if w["used"])
    assert (chances, sum(chances)) == (sorted(chances, reverse=True), pytest.approx(1))
    assert (short["word"], short["last_used"], short["familiar"]) == ("short", "2024-01-01", True)
    assert not any(one["used"] for one in cli("find", "short", "--date", "2024-01-01", "--json").json["words"])
    shown = cli("find", "sh..t").out
    assert shown.index("everyday words") < shown.index("SHORT^") < shown.index("rarer words") < shown.index("SHENT")
    few = cli("find", "sh..t", "--not-at", "..e..", "--top", 2, "--json").json
    assert (sorted(one["familiar"] for one in few["words"]), few["count"]) == ([False] * 2 + [True] * 2, len(chances))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("..a.. --lacks a", "both has and lacks A"),
        ("..a.. --not-at ..a..", "A is both at place 3 and not there"),
        ("cra.. --has xyz", "needs 6 letters"),
        ("cra.. --has e --not-at ...ee", "no room left for E"),
        ("..a...", "english-6"),
        ("..4..", "'4' in '..4..' is not a letter"),
    ],
)
def test_a_pattern_that_cannot_be_is_refused_with_the_cause(cli, arguments, cause):
    refused = cli("find", *arguments.split())
    assert (refused.code, cause in refused.err) == (2, True)


def test_nothing_may_fit_and_equations_have_patterns_too(cli):
    assert cli("find", "qq...").out == "No word fits.\n"
    assert [one["word"] for one in cli("find", "3*7=..", "--model", "mini-nerdle", "--json").json["words"]] == [
        "3*7=21"
    ]
