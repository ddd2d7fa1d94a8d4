import datetime as dt
import math
import random

import numpy as np
import pytest
from files import file

from fivefold.errors import InputError
from fivefold.models.catalog import MODEL_NAMES, make_model, prior_inputs
from fivefold.models.explaining import explain_weight
from fivefold.models.history import History
from fivefold.models.lexicon import ENGLISH, GENERATED, word_list
from fivefold.models.priors import REPEATS_BEGAN, fit_hazard, offensive_words
from fivefold.models.user_words import UserWords
from fivefold.settings import CooldownSettings, Settings, SurvivalSettings, load_settings

DAY = dt.date(2026, 6, 1)
AGES = {"crane": 10, "moist": 1600, "ghost": 1680, "loris": 1800, "qwxyz": 1750}
HISTORY = History.of({DAY - dt.timedelta(age): word for word, age in AGES.items()})


def model(name, user=None, settings=None, history=HISTORY):
    return make_model(name, DAY, history, user or UserWords(), settings or Settings())


def test_cooldown_follows_its_formula():
    cooldown = model("cooldown", UserWords().adding(["kefir"]).multiplying({"abbey": 3}))

    def curve(days):
        return 0.01 + 0.99 / (1 + math.exp(-0.03054 * (days - 1680)))

    expected = {"crane": 0.01, "moist": curve(1600), "ghost": 0.505, "loris": curve(1800) / 1.5, "kefir": 1, "abbey": 3}
    found = {word: cooldown.probability(word) / cooldown.probability("slate") for word in expected}
    assert found == pytest.approx(expected, rel=2e-3)
    tail = ~cooldown.flags([*word_list("original-answers"), *AGES, "kefir"])
    assert cooldown.prior[tail].sum() / cooldown.prior.sum() == pytest.approx(0.066, rel=2e-3)
    assert len(set(cooldown.prior[tail])) == 1


def test_the_fixed_models_have_their_published_sizes():
    sizes = {"original": (2315, 12972), "nyt2022": (2309, 14855), "wordlebot": (3158, 14855), "quordle": (2315, 12972)}
    sizes["formal-v1"] = (2317, 14856)
    for name, size in sizes.items():
        assert (len(model(name).answers), len(model(name).guesses), set(model(name).weights)) == (*size, {1})


@pytest.mark.parametrize("name", [name for name in MODEL_NAMES if name not in GENERATED | ENGLISH])
def test_the_users_words_and_the_offensive_list_apply_to_every_english_model(name):
    user = UserWords().adding(["zzzzz", "planet", "señor"]).banning(["slate"]).multiplying({"abbey": 2})
    mine, plain = model(name, user, Settings(multipliers={"ABBEY": 3.0})), model(name)
    assert set(mine.guesses) - set(plain.guesses) == {"zzzzz"}
    assert mine.probability("zzzzz") > 0.2 * mine.probability("abyss")
    assert (mine.probability("slate"), mine.banned) == (0, {"slate"})
    ratios = [each.probability("abbey") / each.probability("abyss") for each in (mine, plain)]
    assert ratios[0] == pytest.approx(6 * ratios[1], rel=0.01)
    rude = min(offensive_words() & set(plain.guesses))
    assert plain.display(rude).endswith("****")
    assert plain.preference[plain.lexicon.index[rude]] > plain.preference[plain.lexicon.index["aahed"]]


def test_no_listed_answer_is_masked():
    assert {word for word in offensive_words() if len(word) == 5} < set(word_list("nyt-guesses"))
    assert not offensive_words() & {*word_list("original-answers"), *word_list("wordlebot-answers")}


def test_a_model_with_no_answer_left_is_refused():
    with pytest.raises(InputError, match="no answer"):
        model("original", UserWords().banning(word_list("original-answers")))


def test_notes_name_what_the_history_lacks():
    days = [dt.date(2021, 6, 19) + dt.timedelta(n) for n in range(5)]

    def notes(*held):
        history = History.of(dict.fromkeys([days[n] for n in held], "crane"))
        return " ".join(make_model("cooldown", days[4], history, UserWords(), Settings()).notes)

    assert notes(0, 1, 2, 3) == ""
    assert "No history: " in notes()
    assert "stale: it ends on 2021-06-20 and lacks 2 days" in notes(0, 1)
    assert "gaps: it lacks 1 day" in notes(0, 2, 3)


@pytest.mark.parametrize("name", ["daily", "editor", "cooldown", "survival", "frequency", "original"])
def test_reasons_multiply_to_the_probability(name):
    user = UserWords().adding(["kefir"]).multiplying({"abbey": 4})
    occasion, made = prior_inputs(name, DAY, HISTORY, user, Settings()), model(name, user)
    for word in ("abbey", "crane", "kefir", "ghost"):
        told = explain_weight(name, occasion, word)
        assert math.prod(reason.factor for reason in told.reasons) == pytest.approx(made.probability(word))
        assert made.answers[told.rank - 1] == word


@pytest.mark.parametrize("name", ["daily", "cooldown", "survival"])
def test_the_stated_reasons_account_for_the_gap_between_two_words(name):
    history = HISTORY.with_answers({DAY - dt.timedelta(1): "loris"})
    occasion = prior_inputs(name, DAY, history, UserWords(), Settings().overlaid({"daily.floor": 0.0}))
    first, second = (
        explain_weight(name, occasion, word) for word in ("abbey", "slate" if name == "daily" else "ghost")
    )
    assert first.probability != second.probability
    assert first.reasons[-1].factor == pytest.approx(second.reasons[-1].factor, rel=0.01)


@pytest.mark.parametrize("offset", [-20, 0, 90])
def test_the_hazard_counts_as_a_day_by_day_census_does(offset):
    generator, day = random.Random(offset), REPEATS_BEGAN + dt.timedelta(offset)
    pool, days = word_list("original-answers")[:60], (REPEATS_BEGAN + dt.timedelta(n) for n in range(-150, 120))
    history = History.of({when: generator.choice(pool) for when in days if generator.random() < 0.8})
    hazard = fit_hazard(prior_inputs("survival", day, history, UserWords(), Settings(survival=SurvivalSettings(30))))
    reuses, exposure, last = np.zeros(len(hazard.ages)), np.zeros(len(hazard.ages)), {}
    for when, answer in history.before(day).answers.items():
        for word, used in last.items() if (when >= REPEATS_BEGAN) == (day >= REPEATS_BEGAN) else ():
            exposure[(when - used).days // 30] += 1
            reuses[(when - used).days // 30] += word == answer
        last[answer] = when
    assert (hazard.reuses.tolist(), hazard.exposure.tolist()) == (reuses.tolist(), exposure.tolist())
    assert (hazard.reuse > 0).all()
    assert 0 < hazard.never_used < 1


PRIOR_TOML = """
base_seed_weight = 0.8
base_history_only_weight = 0.4
cooldown_days = 300
cooldown_floor = 0.0
midpoint_days = 1080
logistic_k = 0.02
fallback_prior_mass = 0.05
exact_threshold = 64
lookahead_candidate_pool = 24
[proxy_weights]
entropy_w = 0.3
[recovery]
mode = "uniform_over_support"
epsilon_scale = 0.00001
[manual_weights]
abbey = 2
"""


def test_maybe_wordles_config_is_a_cooldown_config(tmp_path, cli):
    (path := tmp_path / "prior.toml").write_text(PRIOR_TOML)
    settings = load_settings(file(path))
    assert settings.cooldown == CooldownSettings(0.8, 0.4, 300, 0.0, 1080.0, 0.02, 0.05)
    assert (settings.model, settings.recovery.mode, settings.multipliers) == ("cooldown", "uniform", {"abbey": 2})
    done = cli("words", "weights", "--config", path, "--json")
    assert done.json["model"]["name"] == "cooldown"
    assert (done.json["words"][0]["word"], done.err.count("search knobs")) == ("abbey", 1)
    path.write_text(settings.to_toml())
    assert load_settings(file(path)) == settings


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("cooldown_floor = 2.0", "cooldown_floor is 2.0"),
        ("logistic_k = 0.1\ncooldown_day = 3", "Did you mean cooldown_days"),
        ("[manual_weights]\ncrane = -1", "'crane' is -1"),
        ("[multipliers]\ncrane = nan", "crane is nan"),
        ("manual_weights = 3", "manual_weights is 3"),
        ("logistic_k = 0.1\n[recovery]\nmode = [1]", "recovery.mode"),
        ("[daily.features]\nmood = 2", "daily.features.mood"),
    ],
)
def test_bad_settings_are_named(tmp_path, text, message):
    (path := tmp_path / "prior.toml").write_text(text)
    with pytest.raises(InputError, match=message):
        load_settings(file(path))
