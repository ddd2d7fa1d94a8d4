"""The OpenAPI description of the routes, from the operations' signatures."""

import dataclasses
import datetime as dt
import inspect
from collections.abc import Iterable, Mapping, Sequence
from types import NoneType
from typing import Any, Literal, get_args, get_origin, get_type_hints

from fivefold.formats.text import File
from fivefold.formats.typed import alternatives
from fivefold.operations import routes
from fivefold.operations.declaring import Operation
from fivefold.operations.fields import NEEDED, Field
from fivefold.results import Failure, members, to_json
from fivefold.version import VERSION

Schema = dict[str, Any]

PLAIN = {NoneType: "null", bool: "boolean", int: "integer", float: "number", str: "string", dt.date: "string"}
UPLOAD = {"name": {"type": "string"}, "base64": {"type": "string"}}
STATUSES = (
    "400 for input that cannot be used, 403 for a foreign Host or Origin or a missing token, "
    "413 for a request that is too large, and 503 when too many are waiting."
)


def description() -> Schema:
    named = Named()
    return {
        "openapi": "3.1.0",
        "info": {"title": "fivefold", "version": VERSION},
        "paths": {f"/api/{name}": {"post": named.route(operation)} for name, operation in sorted(routes().items())},
        "components": {
            "schemas": named.schemas,
            "securitySchemes": {"token": {"type": "apiKey", "in": "query", "name": "token"}},
        },
    }


class Named:
    """Describes types, and keeps each dataclass's schema under its name."""

    def __init__(self) -> None:
        self.schemas: dict[str, Schema] = {}
        self._names: dict[type, str] = {}

    def route(self, operation: Operation[Any]) -> Schema:
        fields = operation.offered("route")
        needed = [name for name, field in fields.items() if field.default is NEEDED]
        body = _object({name: self._field(field) for name, field in fields.items()}, needed)
        return {
            "operationId": operation.route,
            "description": inspect.getdoc(operation.function),
            "requestBody": _content(body | {"additionalProperties": False}),
            "responses": {
                "200": {"description": "The result.", **_content(self._schema(operation.returns))},
                "default": {"description": STATUSES, **_content(self._schema(Failure))},
            },
            "security": [{"token": []}] if operation.stored else [],
        }

    def _field(self, field: Field) -> Schema:
        assert field.flag
        schema = self._schema(field.kind, given=True) | {"description": field.flag.help}
        if field.default is not NEEDED:
            schema["default"] = to_json(field.default)
        kinds = {get_origin(kind) or kind for kind in alternatives(field.kind)}
        most = "maximum" if kinds & {int, float} else "maxItems" if tuple in kinds else "maxLength"
        limits = {"minimum": field.flag.least, most: field.flag.most}
        return schema | {name: limit for name, limit in limits.items() if limit is not None}

    def _schema(self, kind: Any, *, given: bool = False) -> Schema:
        """A request is `given` only the alternatives that JSON can hold."""
        each = [self._single(one, given) for one in alternatives(kind)]
        distinct = [one for at, one in enumerate(each) if one and one not in each[:at]]
        return {"anyOf": distinct} if len(distinct) > 1 else next(iter(distinct), {})

    def _single(self, kind: Any, given: bool) -> Schema:
        origin, inner = get_origin(kind) or kind, get_args(kind)
        if origin is Literal:
            return {"enum": list(inner)}
        if plain := next((PLAIN[base] for base in getattr(origin, "__mro__", ()) if base in PLAIN), None):
            return {"type": plain}
        if origin in (dict, Mapping):
            return {"type": "object", "additionalProperties": self._schema(inner[1], given=given)}
        if origin in (tuple, list, frozenset, Sequence, Iterable):
            return {"type": "array", "items": self._schema(inner[0], given=given)}
        if kind is File:
            return _object(UPLOAD, list(UPLOAD))
        if hasattr(kind, "as_json") and not given:
            return self._schema(get_type_hints(kind.as_json)["return"])
        if dataclasses.is_dataclass(kind) or (hasattr(kind, "_fields") and not given):
            return {"$ref": f"#/components/schemas/{self._name(kind)}"}
        return {}

    def _name(self, kind: Any) -> str:
        if kind not in self._names:
            name = kind.__name__
            if name in self._names.values():
                name = kind.__module__.rpartition(".")[2].title() + name
            self._names[kind] = name
            self.schemas[name] = self._members(kind)
        return self._names[kind]

    def _members(self, kind: Any) -> Schema:
        properties: Schema = {}
        needed, is_open = [], False
        for attribute, key, inline in members(kind):
            held = _type_of(kind, attribute)
            if not inline:
                properties[key] = self._schema(held)
                needed.append(key)
            elif dataclasses.is_dataclass(inner := alternatives(held)[0]):
                properties |= (merged := self._members(inner))["properties"]
                needed += merged["required"] if inner is held else []
            else:
                is_open = True
        return _object(properties, needed) | ({"additionalProperties": {}} if is_open else {})


def _type_of(kind: Any, attribute: str) -> Any:
    if function := getattr(getattr(kind, attribute, None), "func", None):
        return get_type_hints(function)["return"]
    return get_type_hints(kind)[attribute]


def _object(properties: Schema, needed: list[str]) -> Schema:
    return {"type": "object", "properties": properties, "required": needed}


def _content(schema: Schema) -> Schema:
    return {"content": {"application/json": {"schema": schema}}}
