import pytest
from files import file

from fivefold.coach.preferences import Preferences, load_preferences, merge_settings
from fivefold.errors import InputError
from fivefold.settings import load_settings


def test_imported_settings_are_merged_and_what_they_replace_is_kept(home):
    home.mkdir()
    (home / "settings.toml").write_text(mine := '# Mine\n[player]\nopener = "adieu"\nmode = "hard"\n')
    merge_settings(file('[player]\nopener = "stare"\nhint = 2\n[search]\nloss_cost = 30'))
    assert (load_preferences(), load_settings().search.loss_cost) == (Preferences("stare", "hard", 2), 30)
    assert (home / "settings.toml").read_text().startswith("# Mine")
    assert (home / "settings-replaced.toml").read_text() == mine


@pytest.mark.parametrize("stored", ["version = 2\n", "[search\n", "[search]\nloss_cost = -1\n"])
def test_imported_settings_leave_newer_or_damaged_ones_untouched(home, stored):
    home.mkdir()
    (home / "settings.toml").write_text(stored)
    with pytest.raises(InputError, match=r"settings\.toml"):
        merge_settings(file("[search]\nloss_cost = 30"))
    assert (home / "settings.toml").read_text() == stored
