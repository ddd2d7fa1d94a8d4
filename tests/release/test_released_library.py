"""The released names, signatures, methods and fields."""

import builtins
import dataclasses
import inspect

import fivefold


def signature(function):
    """Each argument's place, name and plain default, and which arguments a call needs."""
    parameters = [one for one in inspect.signature(function).parameters.values() if one.name != "self"]
    named = [one for one in parameters if one.kind not in (one.VAR_POSITIONAL, one.VAR_KEYWORD)]
    facts = {"needs:" + ",".join(one.name for one in named if one.default is one.empty)}
    for place, one in enumerate(parameters):
        facts.add(f"{place}:{one.name}" if one.kind is one.POSITIONAL_OR_KEYWORD else one.name)
        if one.kind is one.POSITIONAL_OR_KEYWORD:
            facts.add(one.name)
        if one.default in (None, ()) or isinstance(one.default, str | int | float):
            facts.add(f"{one.name}={one.default!r}".replace(" ", "_"))
    return facts


def members(thing):
    declared = [one.name for one in dataclasses.fields(thing)] if dataclasses.is_dataclass(thing) else []
    return {name for name in (*dir(thing), *declared) if not name.startswith("_")}


def test_names_and_signatures(still_offers, released_names):
    seen = {}
    for name in fivefold.__all__:
        thing = getattr(fivefold, name)
        if not inspect.isclass(thing):
            seen[name] = signature(thing) if callable(thing) else set()
        elif issubclass(thing, Exception):
            kinds = {one.__name__ for one in thing.__mro__} & {*dir(builtins), *fivefold.__all__}
            seen[name] = {*kinds, f"exit_code={thing.exit_code}"}
        else:
            seen[name] = signature(thing) | {f".{member}" for member in members(thing)}
            for member in members(thing):
                if inspect.isfunction(method := getattr(thing, member, None)) or inspect.ismethod(method):
                    seen[f"{name}.{member}"] = signature(method)
    assert not released_names("name") - seen.keys()
    for name, facts in seen.items():
        still_offers(f"name {name}", facts)


def test_what_the_functions_return(still_offers, fields, tmp_path):
    model = fivefold.load_model("original")
    position = fivefold.Position(model).play("crane:..y.g")
    advice = fivefold.suggest(position, top=2, budget=fivefold.Budget(nodes=100_000))
    review = fivefold.review(fivefold.Position(model), "salet,crony,ghost")
    evaluation = fivefold.evaluate(position, [advice.boards[0].words[0]])
    results = {
        "model": model,
        "position": position,
        "advice": advice,
        "advice.boards[]": advice.boards[0],
        "advice.boards[].candidates[]": advice.boards[0].candidates[0],
        "review": review,
        "review.rows[]": review.rows[0],
        "evaluation": evaluation,
        "playthrough": fivefold.solve(position, advice.boards[0].words[0]),
    }
    for name, result in results.items():
        still_offers(f"result {name}", members(result) - {"count", "index"})
    for name in ("model", "advice", "review", "evaluation", "playthrough"):
        still_offers(f"result {name}.to_dict()", fields(results[name].to_dict()))
    still_offers("result prove", fields(fivefold.prove(position, workers=1, certificate=tmp_path / "proof.cert")))
    still_offers("result verify", fields(fivefold.verify(tmp_path / "proof.cert")))
