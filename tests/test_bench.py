import sys

import pytest

from fivefold.lab.benchmarks import proofs


def test_a_suite_reports_its_figures_and_a_wrong_value_fails(cli, monkeypatch):
    monkeypatch.setattr(proofs, "PUBLISHED", proofs.PUBLISHED[:1])
    (figure,) = cli("bench", "proofs", "--quick", "--json").json["figures"]
    assert (figure["value"], figure["verdict"]) == (7920, "right")
    monkeypatch.setattr(proofs, "PUBLISHED", [(*proofs.PUBLISHED[0][:-1], 7919)])
    result = cli("bench", "proofs", "--quick")
    assert (result.code, "wrong" in result.out) == (1, True)
    assert cli("bench", "nonsense").code == 2


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a shell script")
def test_a_peers_own_time_is_read(cli, tmp_path):
    peer = tmp_path / "peer"
    peer.write_text("#!/bin/sh\ntest -s guesses -a -s answers && echo 'Time taken = 12.50s'\n")
    peer.chmod(0o755)
    figures = cli("bench", "--peer", peer, "--quick", "--json").json["figures"]
    assert [figure["detail"].split()[0] for figure in figures] == ["12.50"] * 4
    peer.write_text("#!/bin/sh\n")
    assert "reported no time" in cli("bench", "--peer", peer, "--quick").err
