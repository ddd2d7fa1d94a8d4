import datetime as dt
import json
import pickle
import runpy
import shutil
import subprocess
import sys
from dataclasses import fields, replace
from pathlib import Path

import numpy as np
import pytest
from files import file

from fivefold.host.files import cache_folder
from fivefold.models import catalog
from fivefold.models.catalog import PRIORS, make_model, named_model, prior_inputs
from fivefold.models.daily import fitting
from fivefold.models.daily.features import EDITOR_BEGAN, KINDS, ORIGINAL, REPEAT, WORDLEBOT, words_of
from fivefold.models.daily.fitting import SHIPPED_FILE, Choices, fit_logit, likelihood, shipped_fit
from fivefold.models.daily.forecast import REMEMBERED_DAYS, Forecast, faded, shares_over
from fivefold.models.explaining import explain_weight, mix_over_time
from fivefold.models.history import History, change_history
from fivefold.models.importing import read_history
from fivefold.models.lexicon import bundled_lexicon, word_list
from fivefold.models.priors import lexicon_with
from fivefold.models.user_words import UserWords
from fivefold.rules.calendar import puzzle_day
from fivefold.settings import DailyFeatures, DailySettings, Settings

WORDS = words_of(bundled_lexicon("nyt-guesses"))
END = EDITOR_BEGAN + 152  # A day on which the coefficients are refitted.


def invent(days=END, mix=lambda day: (0.8, 0.08, 0.02, 0.1), taste=lambda day: 0.0, seed=0):
    """An editor with a `mix` of kinds and a `taste` for common words."""
    generator, kinds, answers = np.random.default_rng(seed), WORDS.kinds.copy(), {}
    for day in range(days):
        edited = day >= EDITOR_BEGAN
        pool = np.flatnonzero(kinds == (generator.choice(4, p=mix(day)) if edited else ORIGINAL))
        word = pool[np.argmax(edited * taste(day) * WORDS.zipf[pool] + generator.gumbel(size=len(pool)))]
        kinds[word], answers[puzzle_day(day)] = REPEAT, WORDS.lexicon.words[word]
    return History.of(answers)


HISTORY = invent()


def daily(history=HISTORY, day=END, **changes):
    return make_model("daily", puzzle_day(day), history, UserWords(), Settings(daily=DailySettings(**changes)))


def forecast(history=HISTORY, day=END):
    return Forecast(prior_inputs("daily", puzzle_day(day), history, UserWords(), Settings()))


def random_choices(generator):
    blocks = []
    for days in (3, 5):
        offered, chosen = generator.random((days, 7)) < 0.7, generator.integers(7, size=days)
        offered[np.arange(days), chosen] = True
        rows = generator.choice(10, 7, replace=False)
        blocks.append(Choices(rows, offered, generator.normal(size=(2, days, 7)), chosen, generator.random(days)))
    return generator.normal(size=(10, 3)), blocks


def naive_likelihood(fixed, blocks, coefficients):
    total = 0.0
    for rows, offered, changing, chosen, weights in blocks:
        for day, weight in enumerate(weights):
            appeal = [np.exp(np.append(fixed[row], changing[:, day, at]) @ coefficients) for at, row in enumerate(rows)]
            total += weight * np.log(appeal[chosen[day]] / (offered[day] @ appeal))
    return total


@pytest.mark.parametrize("seed", range(5))
def test_the_logit_matches_a_naive_twin_and_finds_its_peak(seed):
    generator = np.random.default_rng(seed)
    (fixed, blocks), at, nudges = random_choices(generator), generator.normal(size=5), np.eye(5) * 1e-6
    value, slope, curvature = likelihood(fixed, blocks, at)
    assert value == pytest.approx(naive_likelihood(fixed, blocks, at))
    assert slope == pytest.approx([(naive_likelihood(fixed, blocks, at + h) - value) / 1e-6 for h in nudges], abs=1e-4)
    bends = [(slope - likelihood(fixed, blocks, at + nudge)[1]) / 1e-6 for nudge in nudges]
    assert curvature == pytest.approx(np.array(bends), abs=1e-4)
    peak, _ = fit_logit(fixed, blocks, 3 * at, np.ones(5))
    assert likelihood(fixed, blocks, peak)[1] == pytest.approx(peak - 3 * at, abs=0.02)


def test_fading_matches_a_naive_twin():
    values = np.random.default_rng(0).normal(size=(37, 2))
    naive = [sum((values[old] * 0.5 ** ((day - 1 - old) / 5) for old in range(day)), np.zeros(2)) for day in range(38)]
    assert faded(values, 5) == pytest.approx(np.array(naive))


@pytest.mark.parametrize("kind", [WORDLEBOT, REPEAT])
def test_a_share_that_triples_is_followed_within_weeks(kind):
    generator, before, after = np.random.default_rng(kind), [], []
    for _ in range(30):
        kinds = kind * (generator.random(442) < np.repeat([0.1, 0.3], [400, 42]))
        shares = shares_over(kinds, DailySettings())[:, kind]
        before.append(shares[400])
        after.append(shares[-1])
    assert np.mean(before) == pytest.approx(0.1, abs=0.025)
    assert np.mean(after) > 0.2


def test_the_whole_model_follows_a_tripled_share():
    def one_day_in(period, day):
        return (0, 1, 0, 0) if day % period == 0 else (1, 0, 0, 0)

    history = invent(mix=lambda day: one_day_in(9 if day < END - 35 else 3, day))
    newcomers = set(word_list("wordlebot-answers")) - set(word_list("original-answers"))

    def share(days):
        models = [daily(history, day) for day in days]
        return np.mean([model.prior[model.flags(newcomers)].sum() / model.prior.sum() for model in models])

    assert share(range(END - 44, END - 35)) < 0.14
    assert share(range(END - 2, END + 1)) > 0.22
    mix = mix_over_time(history, Settings())
    assert (len(mix), list(mix[0].shares)) == (END - EDITOR_BEGAN, list(KINDS))
    assert mix[-1].shares["wordlebot"] > 1.5 * mix[-36].shares["wordlebot"]


def test_a_taste_for_common_words_is_learnt_and_so_is_a_recent_spell_of_it():
    def slope(history):
        chances = forecast(history).chances[ORIGINAL]
        return np.polyfit(WORDS.zipf[chances > 0], np.log(chances[chances > 0]), 1)[0]

    assert slope(HISTORY) == pytest.approx(0, abs=0.3)
    assert slope(invent(taste=lambda day: 1.0)) == pytest.approx(1, abs=0.3)
    spell = invent(taste=lambda day: 2.0 * (day > END - 21))
    assert forecast(spell).lean > 0.4
    assert abs(forecast(spell, END + 300).lean) < 0.01


ODD_HISTORIES = {
    "none": History(),
    "whole": HISTORY,
    "gapped": History(HISTORY.days[::3], HISTORY.words[::3]),
    "undated": History.of({}, dict.fromkeys(HISTORY.words, puzzle_day(END))),
    "one word for ever": History(HISTORY.days, ("crane",) * END),
    "unknown words": HISTORY.with_answers({puzzle_day(END - 9): "qwxyz", puzzle_day(END - 8): "qwxyz"}),
    "no original left": History.of({}, dict.fromkeys(word_list("original-answers"), puzzle_day(END))),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ODD_HISTORIES)
@pytest.mark.parametrize("day", [0, END, 2100, 300_000])
def test_no_accepted_word_ever_gets_zero(name, day):
    chances = forecast(ODD_HISTORIES[name], day).chances.sum(axis=0)
    assert chances.sum() == pytest.approx(1)
    assert chances.min() > 0
    assert daily(ODD_HISTORIES[name], day).prior.min() >= 1


@pytest.mark.parametrize("name", [name for name, prior in PRIORS.items() if prior.dated])
def test_nothing_from_the_day_on_informs_a_model(name):
    def model(history, day):
        return make_model(name, puzzle_day(day), history, UserWords(), Settings())

    day = END - 28
    later = replace(HISTORY.with_answers({puzzle_day(day): "qwxyz"}), undated=(("zzzzz", puzzle_day(day + 1)),))
    then = model(HISTORY.before(puzzle_day(day)), day)
    assert model(later, day).identity == then.identity
    assert model(later, day + 1).identity != model(HISTORY, day + 1).identity
    assert pickle.loads(pickle.dumps(model(later, END))).on_day(puzzle_day(day)).identity == then.identity
    assert not cache_folder().exists()


def test_the_shipped_fit_informs_only_later_days_and_only_where_history_lacks():
    last = shipped_fit().last_day
    assert puzzle_day(last) == dt.date(2026, 6, 17)
    assert daily(History(), last).identity == daily(History(), last, shipped=False).identity
    assert daily(History(), last + 1).identity != daily(History(), last + 1, shipped=False).identity
    assert shipped_fit().lacking(np.arange(last + 1), EDITOR_BEGAN, 100) == 0
    assert shipped_fit().lacking(np.arange(last - 99), 0, 100) == pytest.approx(0.5, abs=0.01)


def test_missing_days_use_up_as_many_words():
    stale = forecast(day=END + 200)
    originals = (stale.kinds == ORIGINAL).sum() - stale.unused[stale.kinds == ORIGINAL].sum()
    assert 140 < originals < 190
    assert (forecast().unused[forecast().kinds != REPEAT] == 1).all()


def test_an_undated_list_discounts_its_words():
    listed, unused = daily(ODD_HISTORIES["undated"]), sorted(set(word_list("original-answers")) - HISTORY.used)
    assert listed.prior[listed.flags(HISTORY.words)].mean() < 0.2 * listed.prior[listed.flags(unused)].mean()


@pytest.mark.parametrize("day", [END, 2000])
@pytest.mark.parametrize("dated", [False, True])
def test_a_word_never_gains_by_being_known_to_be_used(day, dated):
    words = ["about", "plank", "kefir", "pupal"]
    undated = History.of({}, dict.fromkeys(words, puzzle_day(day)))
    history = History.of(dict(zip(HISTORY.days, words, strict=False))) if dated else undated
    before, after = (forecast(known, day).chances.sum(axis=0) for known in (History(), history))
    assert (after < before)[WORDS.lexicon.indices(words)].all()


@pytest.mark.parametrize("name", ["none", "whole", "gapped"])
@pytest.mark.parametrize("word", ["about", "qajaq", "pupal", HISTORY.words[0], "fuzzy", "xylyl"])
def test_no_reason_for_a_weight_is_there_to_undo_another(name, word):
    occasion = prior_inputs("daily", puzzle_day(2100), ODD_HISTORIES[name], UserWords(), Settings())
    *reasons, scaling = explain_weight("daily", occasion, word).reasons
    assert max(reason.factor for reason in reasons) < 100
    assert scaling.factor == pytest.approx(1, abs=0.02)


@pytest.mark.parametrize("feature", [entry.name for entry in fields(DailyFeatures)])
def test_each_feature_has_a_switch(feature):
    assert daily(features=DailyFeatures(**{feature: False})).identity != daily().identity


def test_each_word_keeps_its_dictionary_level_in_a_lexicon_with_added_words():
    words = words_of(lexicon_with("nyt-guesses", frozenset({"aaaaa"})))
    levels = words.levels[words.lexicon.indices(["about", "aaaaa", "tarse"])]
    assert levels.tolist()[:2] == [10, 35]
    assert levels[2] >= 70


def test_with_no_features_a_kinds_unused_words_are_equal():
    model = daily(features=DailyFeatures(**{entry.name: False for entry in fields(DailyFeatures)}))
    assert len(set(model.prior[~model.flags(HISTORY.used)])) == len(KINDS) - 1


def test_the_fit_is_remembered_and_a_damaged_one_rebuilt(monkeypatch):
    def afresh():
        fitting._remembered.cache_clear()
        catalog._recent_model.cache_clear()
        shutil.rmtree(cache_folder() / "forecasts", ignore_errors=True)
        return named_model("daily", puzzle_day(END), Settings()).identity

    change_history(lambda _: HISTORY)
    assert afresh() == daily().identity
    (entry,) = (cache_folder() / "daily").iterdir()
    entry.write_text(entry.read_text().replace("0.", "1."))
    expected = afresh()
    assert expected == daily().identity
    monkeypatch.setattr(fitting, "fit", None)
    assert afresh() == expected


def test_a_days_forecast_is_remembered_only_for_its_own_day_history_and_words(monkeypatch):
    def identity(day=END, history=HISTORY, user=None, remember=True):
        user = user or UserWords()
        return catalog.make_model("daily", puzzle_day(day), history, user, Settings(), remember=remember).identity

    others = [
        {"day": END + REMEMBERED_DAYS},
        {"history": HISTORY.before(puzzle_day(END - 1))},
        {"user": UserWords(added=frozenset({"pshaw"}))},
    ]
    for other in others:
        assert identity() != identity(**other) == identity(**other, remember=False)
    expected = identity()
    monkeypatch.setattr("fivefold.models.daily.forecast.Forecast", None)
    assert identity() == expected


def test_a_model_loads_no_heavy_library():
    change_history(lambda _: HISTORY)
    code = (
        "import sys, datetime; from fivefold.models.catalog import *; "
        "named_model('daily', datetime.date(2024, 1, 1), Settings()); print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"llvmlite", "pydantic", "httpx", "scipy"} & set(loaded)


def test_the_shipped_fit_is_what_its_script_makes(shared_data):
    script = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "make_daily_fit.py"))
    made = script["shipped_fields"](read_history(file(shared_data / "history.csv")), dt.date(2026, 6, 17))
    shipped = json.loads(SHIPPED_FILE.read_text())
    assert made["shares"] == pytest.approx(shipped["shares"])
    for ours, theirs in zip(made["coefficients"], shipped["coefficients"], strict=True):
        assert ours == {name: pytest.approx(values, abs=1e-3) for name, values in theirs.items()}


def test_daily_beats_cooldown_on_real_days(shared_data):
    history = read_history(file(shared_data / "history.csv"))
    days, settings = [dt.date(2026, 4, 1) + dt.timedelta(n) for n in range(42)], Settings()

    def loss(name):
        models = (make_model(name, day, history, UserWords(), settings) for day in days)
        return -np.mean([np.log(model.probability(history.answers[model.date])) for model in models])

    assert loss("daily") < loss("cooldown") - 0.1
