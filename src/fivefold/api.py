"""The functions of the public API. Each is one request of `service`."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any

from fivefold.formats.text import File
from fivefold.formats.trees import form_of, tree_text
from fivefold.games.game import Position
from fivefold.host.files import read_file, write_atomically
from fivefold.host.machine import Machine
from fivefold.runtime import install
from fivefold.service.proofs import CertificateRequest, ProveRequest
from fivefold.service.requests import Job, split_words

install(Machine())

ConfigFile = str | PathLike[str] | None


def prove(
    position: Position,
    *,
    objective: str = "mean",
    openers: Iterable[str] = (),
    top: int = 1,
    workers: int | None = None,
    tree: str | PathLike[str] | None = None,
    certificate: str | PathLike[str] | None = None,
    vocabulary: str | Iterable[str] = "all",
    seconds: float | None = None,
) -> dict[str, Any]:
    """Find and prove the best policy. Returns what `optimal build --json` prints.

    After `seconds` that is the best tree so far, with a lower bound. The same call then goes on from there.
    """
    fields = _fields(locals())
    del fields["tree"], fields["certificate"]
    request = ProveRequest(keep=False, **fields)
    proved = request.answer(Job())
    if tree is not None:
        write_atomically(Path(tree), tree_text(proved.policy.tree, form_of(Path(tree).suffix)))
    if certificate is not None:
        write_atomically(Path(certificate), request.certificate(proved, Job()))
    return dict(proved.to_dict())


def verify(certificate: str | PathLike[str]) -> dict[str, Any]:
    """What a certificate proves. Raises `CheckFailedError`, with the reason, if it does not hold."""
    return CertificateRequest(file=read_file(Path(certificate))).answer(Job())


def _fields(arguments: dict[str, Any]) -> dict[str, Any]:
    """A function's arguments as the fields of its request, which have the same names."""
    fields = dict(arguments)
    for name in fields.keys() & {"openers", "answers", "guesses"}:
        fields[name] = split_words(fields[name]) if isinstance(fields[name], str) else tuple(fields[name])
    if not isinstance(fields.get("vocabulary", ""), str):
        fields["vocabulary"] = frozenset(map(fields["position"].model.lexicon.parse, fields["vocabulary"]))
    return fields | {"config": _file(fields["config"])} if "config" in fields else fields


def _file(path: ConfigFile) -> File | None:
    return None if path is None else read_file(Path(path))
