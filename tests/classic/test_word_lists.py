import random
import unicodedata

import pytest
from files import file

from fivefold.errors import InputError
from fivefold.formats.word_files import read_words
from fivefold.models.own_lists import own_model
from fivefold.settings import Settings

PLAIN = {"crane": 1, "slate": 1, "moist": 1}
WEIGHTED = {"crane": 12, "slate": 0.5, "moist": 1250}


@pytest.fixture
def saved(tmp_path):
    def save(content, name="list.txt"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    "content",
    [
        "crane\r\nslate\r\nmoist\r\n",
        "crane\rslate\rmoist",
        "\ufeffcrane\nslate\nmoist",
        "crane\nslate\nmoist\n".encode("utf-16"),
        "crane\nslate\nmoist\n".encode("utf-16-be"),
        "Crane\nCRANE\ncrane\n  slate \n\nMOIST",
        "# mine\ncrane # good\n// old\nslate\nmoist",
        "word\ncrane\nslate\nmoist",
        "Words\ncrane\nslate\nmoist",
        "My great Wordle list\n\ncrane\nslate\nmoist",
        "Favourites\n\ncrane\nslate\nmoist",
        "Daily words for 2024\ncrane slate\nmoist",
        "crane slate moist",
        "crane, slate;moist,",
        "crane\tslate\nmoist",
        '"crane"\n"slate"\n"moist"',
        '["crane", "slate", "moist"]',
        '```json\n// mine\n[{"word": "crane"}, {"word": "slate"}, {"word": "moist"}]\n```',
        '{"version": 2, "words": ["crane", "slate", "moist"]}',
        "const WORDS = [\n  'crane', 'slate', // mine\n  'moist',\n];",
        "1. crane\n2. slate\n3. moist",
        "- crane\n- slate\n- moist",
        "Word,Position\ncrane,1\nslate,2\nmoist,3",
        "Wort;Platz\ncrane;17\nslate;4\nmoist;230",
        '[{"word": "crane", "frequency_rank": 3}, {"word": "slate", "frequency_rank": 1}, {"word": "moist"}]',
        "1,crane\n2,slate\n3,moist",
        "date,answer\n2024-01-01,crane\n2024-01-02,slate\n2024-01-03,moist",
        "word,definition\ncrane,a large bird\nslate,stone\nmoist,damp",
        "crane,,\nslate,,\n,,\nmoist,,",
    ],
)
def test_a_plain_list_is_read_however_it_was_saved(saved, content):
    assert read_words(file(saved(content))) == PLAIN


@pytest.mark.parametrize(
    "content",
    [
        "crane 12\nslate 0.5\nmoist 1250",
        "crane 12\nslate 0,5\nmoist 1 250",
        "crane\t12\nslate\t5.0e-1\nmoist\t1,250",
        "Wort;Anzahl\ncrane;12\nslate;0,5\nmoist;1.250",
        "sep=;\nMy counts;\n;\nitem;n\ncrane;12\nslate;50%\nmoist;1'250",
        'word,weight\ncrane,12\nslate,"0,5"\nmoist,1250',
        "word,weight\ncrane,12\nslate,0,5\nmoist,1250",
        "words,count\ncrane,12\nslate,.5\nmoist,1250\nTotal,1262.5",
        "rank,kind,word,frequency\n1,noun,crane,12\n2,noun,slate,0.5\n3,other,moist,1250",
        ",word,count\n0,crane,12\n1,slate,0.5\n2,moist,1250",
        "  12 crane\n 0.5 slate\n1250 moist",
        "position,word,uses\n1,crane,12\n2,slate,0.5\n3,moist,1250",
        "12.0 crane\n0.5 slate\n1250.0 moist",
        "crane １２\nslate ０.５\nmoist １２５０",
        "word,count per year\ncrane,12\nslate,0.5\nmoist,1250",
        "crane: 12\nslate: 0.5\nmoist: 1250",
        "crane 12 slate 0.5 moist 1250",
        "crane 10\nCrane 2\nslate 0.5\nmoist 1250",
        '{"crane": 12, "slate": 0.5, "moist": 1250}',
        '[["crane", 12], ["slate", 0.5], ["moist", 1250]]',
        '{"word": "crane", "count": 12}\n{"word": "slate", "count": 0.5}\n{"word": "moist", "count": 1250}\n',
    ],
)
def test_weights_are_read_however_they_were_saved(saved, content):
    assert read_words(file(saved(content))) == WEIGHTED


def test_numbers_that_count_up_are_weights_if_the_header_says_so(saved):
    assert read_words(file(saved("word,weight\ncrane,1\nslate,2\nmoist,3"))) == {"crane": 1, "slate": 2, "moist": 3}


def test_a_word_that_could_be_a_heading_is_kept(saved):
    assert list(read_words(file(saved("words\ncrane\nslate")))) == ["words", "crane", "slate"]
    assert list(read_words(file(saved("words count crane\nslate")))) == ["words", "count", "crane", "slate"]


def test_junk_is_reported_by_line(saved, caplog):
    assert list(read_words(file(saved("crane\n];\n\nslate\nit's\nice cream\nmoist")))) == list(PLAIN)
    assert [message.split(", ")[1][:6] for message in caplog.messages] == ["line 2", "line 5", "line 6"]


@pytest.mark.parametrize(
    ("words", "page"),
    [
        ("señor sueño", "1252"),
        ("größe bäume", "1252"),
        ("слово книга океан", "1251"),
        ("żółty łąkaś pięść", "1250"),
        ("σπίτι νερού πόρτα", "1253"),
        ("çığır şarkı güçlü", "1254"),
    ],
)
def test_a_code_page_is_recognised_and_named(saved, caplog, words, page):
    assert list(read_words(file(saved(words.encode(f"cp{page}"))))) == words.split()
    assert f"Windows-{page}" in caplog.text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("planet\ncrane\nslate", "different lengths"),
        ("crane 12\nslate -1", "line 2"),
        ("crane 12\nslate 1e999", "line 2"),
        ("crane 12\nslate 3x\nmoist 2", "line 2"),
        ("crane;1,234\nslate;5", "thousands or decimals"),
        ("crane 1.200\nslate 950\nmoist 12.500", "line 1: the point in '1.200' could mark thousands or decimals"),
        ("crane;1.200\nslate;1,500", "thousands or decimals"),
        ("crane 1\nslate 2\nmoist 3", "places in a ranking"),
        ("sana;sija\naback;4\ncrane;1\nghost;6\nmoist;3\nplank;5\nslate;2", "places in a ranking"),
        ("crane,1,5\nslate,2,25", "one number or two"),
        ("", "no words"),
        ("antidisestablishment\nab", "3 to 11"),
        ('{"answers": ["crane"], "guesses": ["slate"]}', "several lists"),
        ('["crane", "sla', "not valid JSON"),
        pytest.param("[" * 100_000, "nested", id="deep"),
        pytest.param("a\n" * 1_000_001, "limit", id="long"),
        (b"PK\x03\x04\0\0\0\0", "not a text file"),
    ],
)
def test_a_bad_file_names_its_cause(saved, content, cause):
    with pytest.raises(InputError, match=cause):
        read_words(file(saved(content)))


def test_letters_chooses_among_lengths(saved):
    assert list(read_words(file(saved("planet\ncrane\ncat\npalate")), 6)) == ["planet", "palate"]
    assert list(read_words(file(saved("planet crane cat\npalate dog\nslate horse")), 3)) == ["cat", "dog"]


def test_which_list_supplies_what(saved):
    english, spanish = saved("crane 3\nzzzzz 1\nslate 0"), saved("señor\nsueño", "es.txt")
    settings = Settings().overlaid({"recovery.mode": "refuse"})
    alone = own_model(None, file(english), settings)
    assert (alone.answers, alone.weights, len(alone.guesses)) == (("crane", "zzzzz"), (3, 1), 14_856)
    assert alone.recovery == "refuse"
    assert own_model(file(english), None, settings).guesses == ("crane", "slate", "zzzzz")
    assert own_model(None, file(spanish), settings).guesses == ("señor", "sueño")
    both = own_model(file(english), file(spanish), settings)
    assert (len(both.answers), len(both.guesses)) == (2, 5)
    with pytest.raises(InputError, match="6 letters"):
        own_model(file(english), file(saved("planet", "six.txt")), settings)


def test_accents_are_kept_or_folded(cli, saved):
    path = saved(unicodedata.normalize("NFD", "SEÑOR\nSUEÑO\nsueno"))
    solve = ("solve", "--guesses", path, "--strategy", "entropy", "--json")
    assert cli(*solve, "sueño", "SEÑOR", "sueno").json["feedback"][:2] == ["gyyy.", "ggg.g"]
    assert cli(*solve, "SUEÑO", "sueno", "--fold-accents").json["feedback"] == ["ggggg"]


def test_a_word_can_be_added_to_a_six_letter_list(cli, saved):
    from fivefold.models.user_words import change_user_words

    solve = ("solve", "palate", "planet", "--guesses", saved("planet\nstream"), "--strategy", "entropy", "--json")
    assert "words add palate" in cli(*solve).err
    change_user_words(lambda words: words.adding(["palate", "crane"]))
    assert cli(*solve).json["feedback"] == ["gyy.yy", "gggggg"]


def test_a_list_without_the_answer_widens(cli, saved):
    rows = ("crane:.....", "moist:.y.gg")
    advice = cli("suggest", *rows, "--answers", saved("crane\nmoist"), "--strategy", "entropy", "--json").json
    assert {one["word"] for one in advice["boards"][0]["candidates"]} == {"ghost", "glost", "ytost"}


def test_any_text_is_read_or_refused(saved):
    pieces = ["crane", "slate", "word", "count", "Title", "é", "1", "0,5", "1.234", "-", "e9", "²", "٣", "null"]
    pieces += [*"\n\n\n  ,,;\t\"'[]{}:#=|%", "\ufeff", "\x1b"]
    generator, read = random.Random(5), 0
    for _ in range(1000):
        text = "".join(generator.choices(pieces, k=generator.randrange(25)))
        try:
            words = read_words(file(saved(text.encode(generator.choice(["utf-8", "cp1252"]), "ignore"))))
        except InputError:
            continue
        read += 1
        assert len(set(map(len, words))) == 1
        assert all(word.isalpha() and weight >= 0 for word, weight in words.items())
    assert read > 50
