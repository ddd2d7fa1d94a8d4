"""Pin what this version offers, when it is released: `python tests/release/pin.py`.

It runs the tests of this folder and writes what they saw to VERSION.json, which every later version must still offer.
"""

import json
import sys
from pathlib import Path

import pytest

import fivefold

HERE = Path(__file__).parent


class Recorder:
    def pytest_configure(self, config):
        config.surface_seen = self.seen = {}


def line(name, facts):
    """A path with a type says all that the bare path does."""
    implied = {fact.rpartition(":")[0] for fact in facts if fact[0] in ".:"}
    return f"{json.dumps(name)}: {json.dumps(' '.join(sorted(facts - implied)))}"


if __name__ == "__main__":
    target = HERE / f"{fivefold.__version__}.json"
    if target.exists():
        sys.exit(f"{target} is already pinned. Raise the version first.")
    recorder = Recorder()
    if failed := pytest.main([str(HERE), "-q"], plugins=[recorder]):
        sys.exit(failed)
    lines = [line(name, facts) for name, facts in recorder.seen.items()]
    target.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
