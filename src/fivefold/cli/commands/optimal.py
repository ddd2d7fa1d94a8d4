from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option, Typer

from fivefold.cli.groups import with_groups
from fivefold.cli.options import (
    Json,
    ModelOptions,
    Openers,
    RowOptions,
    RuleOptions,
    Scheduler,
    Workers,
    check_writable,
    split_openers,
)
from fivefold.cli.terminal import note, notes, print_json, progress_bar
from fivefold.errors import InputError
from fivefold.host.files import read_file, write_atomically
from fivefold.proofs.search import Resources
from fivefold.rules.objective import Objective

if TYPE_CHECKING:
    from fivefold.proofs.search import Goal

app = Typer(
    help="Find, prove and explain best policies.\n\nExample: fivefold optimal build --model original --opener salet"
)
SIZE_UNITS = {"": 1, "m": 1, "mb": 1, "mib": 1, "g": 1024, "gb": 1024, "gib": 1024}


@dataclass(frozen=True)
class ProofOptions:
    objective: Annotated[
        str, Option(metavar="NAME", help="mean; worst-then-mean; or within:N, the best chance of winning in N.")
    ] = "mean"
    opener: Openers = None
    coverage: Annotated[
        float | None,
        Option(metavar="SHARE", help="Prove it for the likeliest words only. Default: 0.99 of a long tail, else all."),
    ] = None
    memory: Annotated[str, Option(metavar="SIZE", help="The most memory to use, in MB or as in 2GB.")] = "1GB"
    workers: Workers = None
    scheduler: Scheduler = None

    def goal(self, top: int) -> "Goal":
        from fivefold.proofs.search import Goal

        openers = split_openers(self.opener)
        return Goal(Objective.parse(self.objective), openers, top, self.coverage)

    @contextmanager
    def means(self) -> Iterator["Resources"]:
        from fivefold.host.processes import executor_at
        from fivefold.proofs.search import Resources

        megabytes = self._megabytes()
        try:
            with executor_at(self.scheduler) as executor, progress_bar() as progress:
                yield Resources(self.workers, megabytes, progress, executor=executor)
        except KeyboardInterrupt:
            note("Stopped. The same command takes the proof up where it left off.")
            raise

    def _megabytes(self) -> int:
        number = self.memory.lower().rstrip("mgib ")
        try:
            return int(float(number) * SIZE_UNITS[self.memory.lower()[len(number) :].strip()])
        except (ValueError, KeyError, OverflowError):
            raise InputError(f"--memory {self.memory} is not a size. Write it as 800MB or 2GB.") from None


@app.command()
@with_groups
def build(
    played: RowOptions,
    rules: RuleOptions,
    models: ModelOptions,
    proof: ProofOptions,
    top: Annotated[int, Option(min=1, metavar="N", help="Prove the N best first guesses.")] = 1,
    tree: Annotated[Path | None, Option(metavar="FILE", help="Write the strategy here.")] = None,
    tree_format: Annotated[
        Literal["csv", "selby", "json", "dot"] | None,
        Option(help="Default: by suffix (.json, .dot, .tree for Selby's), else comma-separated lines."),
    ] = None,
    certificate: Annotated[Path | None, Option(metavar="FILE", help="Write a proof that `verify` checks.")] = None,
    json: Json = False,
) -> None:
    """Find the best policy, from the start or from given rows, and prove it.

    Example: fivefold optimal build --model original --opener salet --tree salet.txt
    """
    from fivefold.cli.views.proofs import show_policy
    from fivefold.formats.certificates import packed_certificate
    from fivefold.formats.trees import form_of, tree_text
    from fivefold.proofs.certifying import certify
    from fivefold.proofs.policy import build_policy

    check_writable(tree, certificate)
    position = played.position(rules.start(models))
    with proof.means() as means:
        policy = build_policy(position, proof.goal(top), means)
        if tree:
            write_atomically(tree, tree_text(policy.tree, tree_format or form_of(tree.suffix)))
        if certificate:
            write_atomically(certificate, packed_certificate(certify(policy, means)))
    if json:
        print_json(policy.to_dict())
    else:
        show_policy(policy)
    notes(policy.notes)


@app.command()
@with_groups
def explain(
    played: RowOptions,
    rules: RuleOptions,
    models: ModelOptions,
    proof: ProofOptions,
    top: Annotated[int, Option(min=1, metavar="N", help="How many guesses to explain.")] = 5,
    json: Json = False,
) -> None:
    """Each good guess's exact value, worst case and buckets, and its gap to the best.

    Example: fivefold optimal explain --model original crane:..y.g
    """
    from fivefold.cli.views.proofs import show_explanation
    from fivefold.proofs import policy as explaining
    from fivefold.proofs.policy import build_policy

    position = played.position(rules.start(models))
    with proof.means() as means:
        policy = build_policy(position, proof.goal(top), means)
    guesses = explaining.explain(policy)
    if json:
        print_json(policy.to_dict() | {"guesses": guesses})
    else:
        show_explanation(policy, guesses)
    notes(policy.notes)


@app.command()
@with_groups
def verify(
    file: Annotated[Path, Argument(help="A certificate, or a tree in any format but Graphviz.")],
    rules: RuleOptions,
    models: ModelOptions,
    workers: Workers = None,
    json: Json = False,
) -> None:
    """Check a certificate, which needs no options, or check a tree against a model and rules.

    Example: fivefold optimal verify salet.txt --model original
    """
    from fivefold.cli.verifying import verify_certificate, verify_tree
    from fivefold.formats.certificates import is_certificate

    result, lines = (
        verify_certificate(file, workers)
        if is_certificate(read_file(file, 2**29))
        else verify_tree(file, rules, models)
    )
    if json:
        print_json({"valid": True} | result)
    else:
        print(*lines, sep="\n")
