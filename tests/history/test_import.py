import datetime as dt
import json
import random
import threading

import pytest
from files import file, stored

from fivefold.errors import CancelledError, FivefoldError, InputError
from fivefold.models.history import load_history
from fivefold.models.importing import import_history, read_history
from fivefold.models.lexicon import word_list
from fivefold.rules.calendar import today

DAY = dt.timedelta(days=1)
EXPECTED = {dt.date(2021, 6, 19): "crane", dt.date(2021, 6, 20): "march", dt.date(2021, 6, 21): "false"}
OBJECTS = [
    {"id": 90 - n, "solution": word, "print_date": str(day), "days_since_launch": n, "editor": "Other Words"}
    for n, (day, word) in enumerate(EXPECTED.items())
]
SHAPES = {
    "json lines": "\n".join(map(json.dumps, OBJECTS)),
    "json array": json.dumps(OBJECTS, indent=1),
    "fenced json": f"```json\n// mine\n{json.dumps(OBJECTS)}\n```",
    "results": json.dumps({"results": [{"date": str(d), "number": 7, "word": w.upper()} for d, w in EXPECTED.items()]}),
    "puzzles": json.dumps({"puzzles": [{"date": f"{d}T00:00:00Z", "id": 1, "answer": w} for d, w in EXPECTED.items()]}),
    "by date": json.dumps({str(day): word for day, word in EXPECTED.items()}),
    "csv": "date,number,solution\n2021-06-19,0,crane\n2021-06-20,1,march\n2021-06-21,2,false\n",
    "titled": 'My words;;\n\nAnswer;Notes;Date\nCRANE;"a\nb";19.06.2021\n;;\nMarch;;20.06.2021\nFALSE;;21.06.2021',
    "serials": "Date\tWord\n44366\tcrane\n44367\tmarch\n44368\tfalse",
    "named months": 'word,date\ncrane,"June 19, 2021"\nmarch,20 Jun 2021\nfalse,21-Jun-21',
    "unknown date column": "when,number,word\n2021-06-19,0,crane\n2021-06-20,1,march\n2021-06-21,2,false",
    "markdown": "| # | Date | Word |\n|--|--|--|\n| 0 | 6/19/21 | crane |\n|1|6/20/21|march|\n|2|6/21/21|false|",
    "date then word": "Wordle words as of 2025-01-01\n2021-06-19 CRANE\n2021-06-20 MARCH\n2021-06-21 FALSE",
    "newest first": "# word n date\nFALSE 2 06/21/21 @\nMARCH 1b 06/20/21\nOTHER 1a 06/20/21\nCRANE 0 06/19/21 # first",
    "from a page": "Sat, June 19, 2021 #0 CRANE\nWordle 1 - June 20th, 2021: MARCH\nMonday 21 June 2021 FALSE",
}


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r")])
def test_every_shape_gives_the_same_days(shape, encoding, newline):
    history = read_history(file(SHAPES[shape].replace("\n", newline).encode(encoding)))
    assert (history.answers, history.undated) == (EXPECTED, ())


def test_the_second_word_of_a_day_was_played_in_either_order():
    assert read_history(file("AAAAA 324a 05/09/22\nBBBBB 324b 05/09/22")).words == ("bbbbb",)


def test_the_order_of_day_and_month_is_settled_by_evidence_or_refused():
    assert read_history(file("crane 324 09/05/22")).days == (dt.date(2022, 5, 9),)
    assert read_history(file("crane 01/02/2024\nmoist 02/02/2024")).days[0] == dt.date(2024, 2, 1)
    with pytest.raises(InputError, match=r"line 1.*could be 2024-01-02 or 2024-02-01"):
        read_history(file("crane 01/02/2024"))


def test_an_undated_list_informs_no_earlier_day():
    update = import_history(file("Past Wordle answers\nA\nABACK ABASE | ABATE\nC\nCrane, crane"))
    assert (update.history.used, update.undated) == ({"aback", "abase", "abate", "crane"}, 4)
    assert update.history.before(today()).used
    assert not update.history.before(today() - DAY).used
    assert import_history(file("aback"), as_of=dt.date(2024, 1, 1)).history.before(dt.date(2024, 1, 1)).used == {
        "aback"
    }


@pytest.mark.parametrize(
    "text",
    [
        '{"901": "MOIST", "900": "PLANK"}',
        "export default {900: 'plank', 901: 'moist'}",
        '{"plank": 900, "moist": 901}',
        '{"900": {"word": "plank"}, "901": {"word": "moist"}}',
        '[{"number": 900, "answer": "plank"}, {"number": 901, "answer": "moist"}]',
        "Puzzle #;Answer\n900;plank\n901;moist",
        "Past answers\nWordle #900: PLANK\nWordle #901: MOIST",
        "day,word\n900,plank\n901,moist",
        "900. plank\n901. moist",
        "date,number,word\n2023-12-06,900,plank\n,901,moist",
    ],
)
def test_a_puzzles_number_gives_its_day(text):
    history = read_history(file(text))
    assert (history.answers, history.undated) == ({dt.date(2023, 12, 6): "plank", dt.date(2023, 12, 7): "moist"}, ())


@pytest.mark.parametrize(
    "text",
    ["1. plank\n2. moist", '{"plank": 2, "moist": 2}', ",word\n0,plank\n1,moist", "id,word\n77,plank\n903,moist"],
)
def test_numbers_that_may_only_count_the_words_give_no_day(text):
    history = read_history(file(text))
    assert (history.days, history.used) == ((), {"plank", "moist"})


def test_numbers_from_the_first_puzzle_give_days():
    assert read_history(file("0 cigar\n1 moist")).days == (dt.date(2021, 6, 19), dt.date(2021, 6, 20))


def test_saved_games_are_refused_and_the_right_command_named(cli):
    game = {"date": "2024-11-04", "guesses": ["ghost"], "feedback": ["ggggg"], "answers": ["ghost"], "won": True}
    for document in ({"format": "fivefold-games", "version": 1, "games": [game]}, [game]):
        refused = cli("history", "import", "-", stdin=json.dumps(document))
        assert (refused.code, "fivefold games import" in refused.err, load_history().used) == (2, True, set())


def test_flags_mark_the_used_words_and_their_date_is_the_exports():
    history = read_history(file("word,is_used,generated\naback,True,2025-03-14\naahed,False,2025-03-14"))
    assert (history.days, history.undated) == ((), (("aback", dt.date(2025, 3, 15)),))


def test_today_and_later_are_never_stored_or_shown(cli):
    lines = f"{today() - DAY} crane\n{today()} moist\n{today() + DAY} ghost\n"
    done = cli("history", "import", "-", stdin=lines)
    assert load_history().words == ("crane",)
    seen = (done.out + done.err + stored("history.jsonl").read_text()).lower()
    assert "today or later: 2" in seen
    assert "moist" not in seen
    assert "ghost" not in seen


def test_a_contradiction_is_refused_whole_unless_it_may_replace(cli, tmp_path):
    import_history(file(SHAPES["csv"]))
    (saved := tmp_path / "other.txt").write_text("2021-06-20 moist\n2021-06-25 ghost")
    refused = cli("history", "import", saved)
    assert (refused.code, load_history().answers) == (2, EXPECTED)
    assert "MOIST for 2021-06-20, where MARCH" in refused.err
    report = cli("history", "import", saved, "--replace", "--json").json
    assert (report["added"], report["replaced"]) == (1, ["2021-06-20"])
    assert cli("history", "status", "--json").json["gaps"] == [{"from": "2021-06-22", "to": "2021-06-24"}]
    assert "Gap: 2021-06-22 to 2021-06-24" in cli("history", "status").out


def test_our_own_file_can_be_imported():
    import_history(file(SHAPES["csv"]))
    history = import_history(file("ghost"), as_of=dt.date(2024, 1, 1)).history
    copy = read_history(file(stored("history.jsonl")))
    assert (copy.answers, copy.used) == (history.answers, history.used)


def test_a_cancelled_import_stores_nothing():
    cancel = threading.Event()
    with pytest.raises(CancelledError):
        import_history(file(SHAPES["csv"]), progress=lambda *_: cancel.set(), cancel=cancel)
    assert not stored("history.jsonl").exists()


BAD = {
    "no past answers": "",
    "line 2.*five letters": "2021-06-19 crane\n2021-06-20 cranes",
    "line 3.*not a puzzle's date": "date,word\n2021-06-19,crane\n2021-02-30,moist",
    "not a puzzle's date": "2019-01-01 crane",
    "second, different answer": "2021-06-19 crane\n2021-06-19 moist",
    "line 2 is not valid CSV": 'date,word\n2021-06-19,"crane\n2021-06-20,moist',
    "true or false": "word,is_used\ncrane,maybe",
    "not valid JSON": '{"solution": ',
    "nested too deeply": "[" * 100_000,
    "limit is 50,000": "crane\n" * 50_001,
    "limit of 8 MB": "x" * (8 * 2**20 + 1),
    "list of possible answers": " ".join(word_list("nyt-guesses")),
}


@pytest.mark.parametrize("message", BAD)
def test_bad_files_are_refused_by_cause(message):
    with pytest.raises(InputError, match=message):
        import_history(file(BAD[message]))
    assert not stored("history.jsonl").exists()


def test_fuzzed_files_are_read_or_refused():
    generator, outcomes = random.Random(1), set()
    pieces = [*'{}[]",;\t\n#@/-.: 09é\0٣', "null", "1e999", "9" * 5000, "date", "word", "march", "0000-00-00", "44366"]
    for _ in range(3000):
        text = generator.choice(list(SHAPES.values()))
        for _ in range(generator.randint(1, 4)):
            at = generator.randrange(len(text) + 1)
            text = text[:at] + generator.choice(pieces) + text[at + generator.choice([0, 1, 6]) :]
        try:
            outcomes.add(all(len(word) == 5 for word in read_history(file(text)).used))
        except FivefoldError:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}
