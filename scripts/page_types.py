"""Write the page's `types.d.ts` from the operations' signatures. `npm run check` does so each time."""

import json
from typing import Any

from fivefold.web.app import STATIC
from fivefold.web.schema import description

TARGET = STATIC / "js" / "types.d.ts"
PLAIN = {"null": "null", "boolean": "boolean", "integer": "number", "number": "number", "string": "string"}


def typescript(schema: dict[str, Any], indent: str = "  ") -> str:
    if "$ref" in schema:
        return str(schema["$ref"].rpartition("/")[2])
    if "anyOf" in schema:
        return " | ".join(typescript(one, indent) for one in schema["anyOf"])
    if "enum" in schema:
        return " | ".join(map(json.dumps, schema["enum"]))
    if "items" in schema:
        return f"Array<{typescript(schema['items'], indent)}>"
    if schema.get("type") != "object":
        return PLAIN.get(schema.get("type", ""), "any")
    lines = [
        f"{name}{'' if name in schema['required'] else '?'}: {typescript(one, indent + '  ')};"
        for name, one in schema.get("properties", {}).items()
    ]
    if (others := schema.get("additionalProperties", False)) is not False:
        lines.append(f"[key: string]: {typescript(others, indent + '  ')};")
    return "".join(["{\n", *(f"{indent}  {line}\n" for line in lines), indent, "}"])


def module() -> str:
    described = description()
    replies = {
        path.rpartition("/")[2]: route["post"]["responses"]["200"]["content"]["application/json"]["schema"]
        for path, route in described["paths"].items()
    }
    schemas = described["components"]["schemas"] | {
        "Replies": {"type": "object", "properties": replies, "required": list(replies)}
    }
    types = "".join(f"  type {name} = {typescript(schemas[name])};\n" for name in sorted(schemas))
    return f"// Made by scripts/page_types.py. Only the checker reads it.\n\ndeclare namespace Api {{\n{types}}}\n"


if __name__ == "__main__":
    TARGET.write_text(module(), encoding="utf-8", newline="\n")
