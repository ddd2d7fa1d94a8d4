import sys

import pytest

from fivefold import load_model
from fivefold.coach.preferences import load_preferences
from fivefold.lab.benchmarks import proofs
from fivefold.lab.benchmarks.figures import Figure
from fivefold.lab.benchmarks.suites import SUITES


def test_a_suite_reports_its_figures_and_a_wrong_value_fails(cli, monkeypatch):
    monkeypatch.setattr(proofs, "PUBLISHED", proofs.PUBLISHED[:1])
    (figure,) = cli("bench", "proofs", "--quick", "--json").json["figures"]
    assert (figure["value"], figure["verdict"]) == (7920, "right")
    monkeypatch.setattr(proofs, "PUBLISHED", [(*proofs.PUBLISHED[0][:-1], 7919)])
    result = cli("bench", "proofs", "--quick")
    assert (result.code, "wrong" in result.out) == (1, True)
    assert cli("bench", "nonsense").code == 2


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a shell script")
@pytest.mark.slow
def test_a_peers_own_time_is_read(cli, tmp_path):
    peer = tmp_path / "peer"
    peer.write_text("#!/bin/sh\ntest -s guesses -a -s answers && echo 'Time taken = 12.50s'\n")
    peer.chmod(0o755)
    figures = cli("bench", "--peer", peer, "--quick", "--json").json["figures"]
    assert [figure["detail"].split()[0] for figure in figures] == ["12.50"] * 2
    peer.write_text("#!/bin/sh\n")
    assert "reported no time" in cli("bench", "--peer", peer, "--quick").err


@pytest.mark.slow
@pytest.mark.parametrize("suite", sorted(SUITES.keys() - {"peer", "proofs"}))
def test_every_other_suite_runs_and_finds_its_known_values(cli, shared_data, suite):
    figures = cli("bench", suite, "--quick", "--data", shared_data, "--json").json["figures"]
    assert figures
    assert "wrong" not in {figure["verdict"] for figure in figures}


def test_a_suite_sees_nothing_that_the_player_has_chosen(cli, monkeypatch):
    def probe(bench):
        yield Figure("Seen", f"{load_preferences(None).mode} {'salet' in load_model('original').banned}")

    cli("config", "set", "mode", "hard")
    cli("words", "ban", "salet")
    monkeypatch.setitem(SUITES, "probe", probe)
    assert next(probe(None)).value == "hard True"
    assert cli("bench", "probe", "--json").json["figures"][0]["value"] == "normal False"
