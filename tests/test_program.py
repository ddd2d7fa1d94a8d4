"""The program as a process: start-up, signals, pipes and terminals."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import typer

import fivefold
from fivefold.cli.aliases import COMMANDS, translate
from fivefold.cli.app import build_app
from fivefold.cli.terminal import note

PROGRAM = [sys.executable, "-m", "fivefold"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and permissions")


def command_paths(command=None, path=()):
    command = command or typer.main.get_command(build_app())
    yield path
    for name, child in getattr(command, "commands", {}).items():
        yield from command_paths(child, (*path, name))


@pytest.mark.parametrize("path", list(command_paths()), ids=" ".join)
def test_every_help_has_an_example(cli, path):
    result = cli(*path, "--help")
    assert (result.code, "Example:" in result.out) == (0, True)


def test_no_arguments_and_version(cli):
    assert (cli().code, "Usage:" in cli().out) == (0, True)
    assert cli("--version").out == f"fivefold {fivefold.__version__}\n"


def test_help_and_import_load_no_kernels(cli_process):
    assert "numpy" not in cli_process("--help", PYTHONPROFILEIMPORTTIME="1").err
    code = "import sys; from fivefold import Position, suggest; sys.exit('llvmlite' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_shell_completion(cli_process):
    variables = {"_FIVEFOLD_COMPLETE": "complete_bash", "COMP_WORDS": "fivefold optimal ve", "COMP_CWORD": "2"}
    assert cli_process(**variables).out.split() == ["verify"]


@pytest.mark.parametrize("alias", COMMANDS)
def test_every_alias_leads_to_a_command_and_is_hidden(cli, alias):
    result = cli(alias, "--help")
    assert (result.code, f"fivefold {COMMANDS[alias].split()[0]}" in result.out) == (0, True)
    assert (alias,) not in command_paths()


def test_maybe_wordles_modes(cli):
    rows = ["--guess", "crane", "--feedback", "00102", "--live-fallback", "--json"]
    formal = cli("suggest", "--mode", "formal-optimal", *rows).json
    assert (formal["model"]["name"], formal["suggestions"][0]["exact"]) == ("formal-v1", True)
    assert "no strategy always wins sooner" in formal["notes"][-1]
    assert translate(["solve-interactive", "--mode=absurdle"]) == ["assist", "--game", "absurdle"]
    assert translate(["merge-seeds", "a", "b", "--strategy", "intersection"])[2:] == ["--intersection", "a", "b"]
    assert cli("suggest", "--mode", "psychic").code == 2
    built = cli("build-optimal-policy", "crane:..y.g", "--json").json
    assert cli("verify-optimal-policy", "--json").json["total"] == built["total"]


def test_cached_kernels_load_in_a_second_process_without_numba():
    code = """
import logging, sys, fivefold
logging.basicConfig(level=logging.INFO)
fivefold.suggest(fivefold.Position(fivefold.load_model("original"), rows=["crane:..y.g"]))
print("llvmlite" in sys.modules, "numba" in sys.modules)
"""
    runs = [subprocess.run([sys.executable, "-c", code], capture_output=True, text=True) for _ in range(2)]
    assert [run.stdout for run in runs] == ["True False\n"] * 2
    assert "Compiling" not in runs[1].stderr


def test_a_windows_code_page_no_colour_and_a_narrow_terminal(cli_process):
    variables = {"PYTHONIOENCODING": "cp1252", "NO_COLOR": "1", "COLUMNS": "40"}
    result = cli_process("assist", "--model", "original", "crane:.....", stdin="ghost ggggg\n", **variables)
    assert (result.code, "Solved in 2" in result.out, "\x1b" in result.out) == (0, True, False)


def test_a_closed_pipe_is_quiet():
    with subprocess.Popen(
        [*PROGRAM, "words", "list", "nyt-guesses"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as run:
        run.stdout.close()
        assert run.stderr.read() == b""


@posix_only
def test_ctrl_c_stops_a_compiled_search():
    code = """
import signal
from fivefold.cli.app import main
from fivefold.games.wordle.valuer import SearchValuer
signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job inherits it ignored.
standings = SearchValuer._start_standings
SearchValuer._start_standings = lambda self: (standings(self), print("searching", flush=True))[0]
main()
"""
    arguments = ["suggest", "qajaq:.....", "--model", "wordlebot", "--seconds", "3600", "--top", "500"]
    with subprocess.Popen(
        [sys.executable, "-c", code, *arguments], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as run:
        try:
            assert run.stdout.readline() == b"searching\n"
            run.send_signal(signal.SIGINT)
            assert run.wait(100) == 130
            assert b"Traceback" not in run.stderr.read()
        finally:
            run.kill()


def test_ctrl_c_inside_a_callback_from_c_is_not_lost():
    code = """
import ctypes, signal, time
from fivefold.cli import app
signal.signal(signal.SIGINT, signal.default_int_handler)
def interrupted(arguments):
    ctypes.CFUNCTYPE(None)(lambda: signal.raise_signal(signal.SIGINT))()
    for _ in range(2000):
        time.sleep(0.01)
    return arguments
app.translate = interrupted
app.main()
"""
    run = subprocess.run([sys.executable, "-c", code, "--version"], capture_output=True)
    assert (run.returncode, run.stdout, run.stderr) == (130, b"", b"")


def test_a_home_that_cannot_be_written_still_gives_advice(cli_process, tmp_path):
    (tmp_path / "file").write_text("")
    result = cli_process("suggest", "crane:.....", "--json", FIVEFOLD_HOME=str(tmp_path / "file" / "home"))
    assert result.json["suggestions"][0]["exact"]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("arguments", [["--version"], ["words", "list", "nyt-guesses"]], ids=["short", "long"])
def test_a_full_disk_behind_standard_output_is_named(arguments):
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([*PROGRAM, *arguments], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (2, "Error: No space left on device.\n")


def test_a_hints_level_may_follow_an_equals_sign(cli):
    assert cli("suggest", "crane:..y..", "--model", "original", "--hint=2", "--json").json["hint"]["level"] == 2


def test_a_narrow_terminal_breaks_notes_between_words_and_keeps_commands_whole(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "20")
    note("Type your guess and its colours.\nRun `fivefold history sync`.")
    assert capsys.readouterr().err == "Type your guess and\nits colours.\nRun `fivefold history sync`.\n"


@pytest.mark.parametrize(
    "flags", ["--hint --no-spoilers 2", "--hint --no-book --top 3 2", "2 --seed 1 --hint", "--hint --seed 3 --hint"]
)
def test_a_hints_level_may_follow_any_flag(cli, flags):
    assert cli("suggest", "crane:..y..", "--model", "original", *flags.split(), "--json").json["hint"]["level"] == 2
