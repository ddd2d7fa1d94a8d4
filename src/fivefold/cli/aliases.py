"""maybe-wordle's command line, translated into ours. None of it shows in `--help`."""

from collections.abc import Sequence

from fivefold.errors import InputError
from fivefold.host.files import data_folder
from fivefold.notes import quoted

FORMAL = "--objective worst-then-mean --model formal-v1"
SEEDS = "original-answers wordlebot-answers"
# What the user adds comes after these words, so their own --model wins. {proof} is where the certificate is kept.
COMMANDS = {
    "sync-data": "history sync",
    "build-model": "words weights",
    "build-optimal-policy": f"optimal build {FORMAL} --certificate {{proof}}",
    "verify-optimal-policy": "optimal verify {proof}",
    "explain-state": f"optimal explain {FORMAL}",
    "gui": "web",
    "add-manual": "words add",
    "reconcile-seeds": f"words compare {SEEDS}",
    "merge-seeds": f"words merge {SEEDS}",
    "solve-interactive": "assist",
    "backtest": "lab backtest",
    "evaluate-live-config": "lab backtest",
    "experiments": "lab matrix baselines",
    "predictive-ablations": "lab matrix ablations",
    "three-guess-gap": "lab gap",
    "four-guess-openers": "openers",
    "build-predictive-opener": "book build",
    "build-predictive-replies": "book build",
    "evaluation-plan": "lab plan",
    "parameter-registry": "lab parameters",
    "study-run": "lab study",
    "tune-prior": "lab study tune-prior --stage prior",
    "fit-proxy-weights": "lab fit-estimate",
    "learned-proxy-experiment": "lab fit-estimate",
    "survival-experiment": "lab matrix survival",
    "search-regret": "lab regret",
    "benchmark": "bench",
    "benchmark-evidence": "lab backtest",
    "benchmark-evidence-docs": "lab report",
    "rolling-compare": "lab compare",
    "rolling-evidence-docs": "lab report",
}
MODES = {"predictive": "", "formal-optimal": FORMAL, "absurdle": "--game absurdle"}
BENCH_SUITES = {"predictive": "advice", "formal-optimal": "proofs", "absurdle": "classic"}
# An alias's last words, when they are only defaults for arguments that the user may give.
DEFAULT_ARGUMENTS = {"verify-optimal-policy": 1, "reconcile-seeds": 2, "merge-seeds": 2}


def translate(arguments: Sequence[str]) -> list[str]:
    if not arguments:
        return []
    name, *rest = arguments
    proof = str(data_folder() / "formal.cert") if "{proof}" in COMMANDS.get(name, "") else ""
    command = [word.format(proof=proof) for word in COMMANDS[name].split()] if name in COMMANDS else [name]
    if name in DEFAULT_ARGUMENTS and rest and not rest[0].startswith("-"):
        del command[-DEFAULT_ARGUMENTS[name] :]
    if command[0] in ("suggest", "assist", "solve", "bench"):
        # Advice always searches live when there is no book.
        mode, rest = _take("--mode", [word for word in rest if word != "--live-fallback"])
        if mode is not None:
            if mode not in MODES:
                raise InputError(f"There is no mode {quoted(mode)}. The modes are {', '.join(MODES)}.")
            command += (BENCH_SUITES if command[0] == "bench" else MODES)[mode].split()
    if name == "merge-seeds":
        strategy, rest = _take("--strategy", rest)
        command += [f"--{strategy}"] if strategy else []
    return [*command, *rest]


def _take(option: str, words: list[str]) -> tuple[str | None, list[str]]:
    """An option's value, and the words without it."""
    for at, word in enumerate(words):
        if word.startswith(f"{option}="):
            return word.partition("=")[2], words[:at] + words[at + 1 :]
        if word == option:
            return "".join(words[at + 1 : at + 2]), words[:at] + words[at + 2 :]
    return None, words
