"""The `fivefold` program: finds the command, runs it, and turns errors into exit codes."""

import _thread
import gc
import importlib
import logging
import os
import sys
import threading
from collections.abc import Sequence
from typing import Annotated

import typer

from fivefold.cli import commands
from fivefold.cli.aliases import translate
from fivefold.cli.parsing import Command
from fivefold.cli.terminal import NoteHandler, note, prepare_streams, progress_bar
from fivefold.cli.wording import worded
from fivefold.engine.loader import watch_builds
from fivefold.errors import FivefoldError
from fivefold.host.machine import Machine
from fivefold.runtime import install
from fivefold.version import VERSION

# What `--help` lists, which then need not load any of them.
COMMANDS = {
    "suggest": "The best next guesses.",
    "assist": "Advice turn by turn, as you play.",
    "review": "Skill and luck in a played game.",
    "find": "The words that fit a pattern.",
    "par": "How everyday players would do on an answer.",
    "read": "The rows in a screenshot.",
    "games": "The games that you have saved.",
    "lessons": "What your saved games say that you should change.",
    "drill": "Practise your mistakes, and positions like them.",
    "sheet": "A page of second guesses for your opener.",
    "group": "A league table from a group's chat.",
    "config": "Remember your opener, mode and hint level.",
    "history": "The NYT's past answers, which sharpen the advice.",
    "play": "Play against the computer.",
    "web": "Play, review and browse proofs in the browser.",
    "site": "Build the page as static files, which any host can serve.",
    "solve": "Watch the solver find a word.",
    "evaluate": "Play a strategy against many answers.",
    "openers": "Rank first words, or fixed pairs and triples.",
    "optimal": "Find, prove and explain best policies.",
    "words": "Word lists, a model's weights, and your own words.",
    "book": "Work out a day's opener and replies ahead.",
    "quordle": "Quordle's daily puzzles.",
    "lab": "Experiments on past days: backtests, comparisons and tuning.",
    "bench": "Measure speed and quality, and check known optima.",
}
INTERRUPTED = 130


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"fivefold {VERSION}")
        raise typer.Exit


def _program(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True)
    ] = False,
) -> None:
    """Exact advice, reviews and proofs for Wordle and its family.

    Example: fivefold suggest crane:..y.g
    """
    if context.invoked_subcommand is None:
        print(context.get_help())


def build_app(wanted: str | None = None) -> typer.Typer:
    """The program with the one command that is `wanted`, or with all of them if there is none such."""
    app = typer.Typer(
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    app.callback(invoke_without_command=True)(_program)
    for name in [wanted] if wanted and wanted in COMMANDS else COMMANDS:
        if wanted in ("-h", "--help", "--version"):
            app.command(name, short_help=COMMANDS[name])(lambda: None)
            continue
        module = importlib.import_module(f"{commands.__name__}.{name}")
        if hasattr(module, "app"):
            for command in module.app.registered_commands:
                command.cls = Command
            app.add_typer(module.app, name=name, no_args_is_help=True, short_help=COMMANDS[name])
        else:
            app.command(name, cls=Command, short_help=COMMANDS[name])(module.command)
    return app


def run(arguments: Sequence[str]) -> int:
    """Run one command line and return its exit code."""
    install(Machine())
    log, handler = logging.getLogger("fivefold"), NoteHandler()
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    watch_builds(progress_bar)
    try:
        words = translate(arguments)
        build_app(words[0] if words else None)(words, prog_name="fivefold")
    except SystemExit as stop:
        return int(stop.code or 0)
    except FivefoldError as error:
        note(f"Error: {worded(error.note)}")
        return error.exit_code
    except MemoryError:
        note("Error: there is not enough memory for this request.")
        return FivefoldError.exit_code
    except KeyboardInterrupt:
        return INTERRUPTED
    finally:
        log.removeHandler(handler)
        watch_builds(None)
    return 0


def _repeat_lost_interrupt(lost: "sys.UnraisableHookArgs") -> None:
    """Python drops a Ctrl-C that lands in a callback from C, as it can while a kernel loads."""
    if isinstance(lost.exc_value, KeyboardInterrupt):
        threading.Timer(0.01, _thread.interrupt_main).start()
    else:
        sys.__unraisablehook__(lost)


def main() -> None:
    prepare_streams()
    sys.unraisablehook = _repeat_lost_interrupt
    # The matrices here are small, and a BLAS thread pool only adds start-up time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Starting makes many objects and no garbage, so collecting as often as usual would only slow it.
    gc.set_threshold(200_000)
    code = 0
    try:
        code = run(sys.argv[1:])
        sys.stdout.flush()
    except OSError as error:
        if isinstance(error, BrokenPipeError):  # The reader has gone, and wants no explanation.
            code = code or 1
        else:  # Such as a full disk behind standard output.
            note(f"Error: {error.strerror or error}{f': {error.filename}' if error.filename else ''}.")
            code = FivefoldError.exit_code
        # Python would try to flush again on its way out, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    gc.freeze()
    sys.exit(code)


def open_page() -> None:
    """The launcher with no console, where the standard streams may be missing."""
    prepare_streams()
    sys.exit(run(["web", *sys.argv[1:]]))
