"""`config`, and the commands that remember it."""

import sys

import pytest

from fivefold.settings import Settings, load_settings

BY_HAND = "# Mine\n[search]\nloss_cost = 30  # streaks matter\n\n[player]\n# always\nmode = 'strict'\n"


def test_what_was_written_by_hand_stays(cli, home):
    home.mkdir()
    (home / "settings.toml").write_text(BY_HAND)
    assert cli("config", "set", "opener", "ADIEU", "--json").json == {
        "opener": "adieu",
        "mode": "strict",
        "hint": 0,
        "past_answers": False,
    }
    assert load_settings().search.loss_cost == 30
    assert cli("config", "unset", "opener").code == 0
    assert (home / "settings.toml").read_text() == BY_HAND


def test_preferences_are_no_part_of_the_settings(cli, lists):
    before = cli("evaluate", *lists, "--workers", "1", "--json").json["games"]
    for pair in (("opener", "adieu"), ("mode", "hard"), ("hint", "2")):
        assert cli("config", "set", *pair).code == 0
    assert load_settings() == Settings()
    assert cli("evaluate", *lists, "--workers", "1", "--json").json["games"] == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("set opener zzzzz", "not one of"),
        ("set mode easy", "normal, hard or strict"),
        ("set hint 4", "0 (no hints) to 3"),
        ("set colour red", "no preference"),
        ("unset colour", "no preference"),
    ],
)
def test_mistakes_are_named_and_nothing_is_written(cli, home, arguments, message):
    result = cli("config", *arguments.split())
    assert (result.code, message in result.err, (home / "settings.toml").exists()) == (2, True, False)


@pytest.mark.parametrize(("content", "message"), [(b"[search\n", "not valid TOML"), (b"# caf\xe9\n", "not UTF-8")])
def test_a_damaged_file_is_left_untouched(cli, home, content, message):
    home.mkdir()
    (home / "settings.toml").write_bytes(content)
    assert message in cli("config", "set", "mode", "hard").err
    assert (home / "settings.toml").read_bytes() == content


def test_advice_remembers_and_flags_override(cli, lists):
    def advice(*flags):
        reply = cli("suggest", *lists, *flags, "--json").json
        return reply["suggestions"][0]["word"], reply["rules"]["mode"]

    plain = advice()
    cli("config", "set", "opener", "adieu")
    cli("config", "set", "mode", "hard")
    assert advice() == ("adieu", "hard")
    assert advice("--opener", "crane", "--strict") == ("crane", "strict")
    assert advice("--no-opener", "--normal") == plain
    assert advice("--game", "dordle")[1] == "normal"
    cli("config", "set", "hint", "1")
    assert cli("suggest", *lists).out.startswith("8 words are left.")
    assert advice("--hint", "0") == ("adieu", "hard")


def test_a_review_remembers_unless_the_game_says_otherwise(cli, lists):
    cli("config", "set", "opener", "adieu")
    cli("config", "set", "mode", "hard")
    kept = cli("review", "adieu", "bound", *lists, "--json").json
    assert (kept["rules"]["mode"], kept["solver"]["guesses"][0]) == ("hard", "adieu")
    assert kept["rows"][0]["reason_code"] == "usual_opener"
    broken = cli("review", "adieu", "whiff", "bound", *lists, "--json").json
    assert (broken["rules"]["mode"], broken["note_data"][0]["code"]) == ("normal", "not_usual_mode")
    assert (
        cli("review", "-", "adieu", "bound", *lists, "--json", stdin="Wordle 1,000 2/6").json["rules"]["mode"]
        == "normal"
    )


def test_assist_gives_hints_one_by_one_and_no_word_unasked(cli, lists):
    quiet = cli("assist", *lists, "--hint", stdin="bound .gggg\nhint\n").out
    assert (quiet.count("words are left"), quiet.count("Try the letter")) == (2, 1)
    assert not any(word in quiet for word in ("FOUND", "WHOMP", "WHIFF"))
    assert "A good guess" in cli("assist", *lists, "--hint", stdin="hint\nhint\n").out


def test_assist_prints_only_what_changed(cli, lists):
    shown = cli("assist", *lists, stdin="crane ...g.\nbound .gggg\nlist\n").out
    assert (shown.count("C  R  A  N  E"), shown.count("Model:"), "Best guesses" in shown) == (1, 1, False)
    assert "Plausible (4): FOUND 25.0%" in shown
    assert "Best guesses" in cli("assist", *lists, stdin="more\n").out


def test_the_sync_is_offered_once_and_only_at_a_terminal(monkeypatch, capsys):
    from fivefold.cli import preferring
    from fivefold.operations.positions import standing

    asked = []
    monkeypatch.delenv("FIVEFOLD_OFFLINE")
    monkeypatch.setattr(preferring, "ask", lambda prompt: asked.append(prompt) or "n")
    preferring.offer_sync(standing.given({}))
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    preferring.offer_sync(standing.given({"model": "original"}))
    assert asked == []
    preferring.offer_sync(standing.given({}))
    preferring.offer_sync(standing.given({}))
    assert len(asked) == 1


def test_help_shows_a_players_options_first(cli):
    shown = cli("suggest", "--help").out
    places = [shown.index(text) for text in ("--hard", "--hint", "The game:", "--model", "The search:", "--json")]
    assert places == sorted(places)
