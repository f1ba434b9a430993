"""The types of a level's JSON, from its schema."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from values import title

SCHEMAS = Path(__file__).resolve().parents[3] / "schemas"

# A schema says what must be there to be read. These too are there in all that the library writes.
ALWAYS_WRITTEN = {
    "json": "pixels_per_meter grid tolerance materials joints entities",
    "material": "color friction restitution density properties",
    "body": "id name type sensor one_way origin properties regions pieces chains",
    "region": "holes",
    "chain": "loop two_sided",
    "joint": "id name properties",
    "entity": "id name kind layer angle width height points properties",
    "image": "id name layer order properties",
    "art_mesh": "order",
    "text_run": "order",
    "tile_layer": "id name order properties",
}

Schema = dict[str, Any]


def type_of(schema: Schema, name: str = "") -> str:
    if "$ref" in schema:
        return "Level" + title("_" + schema["$ref"].split("/")[-1])
    if "const" in schema or "enum" in schema:
        return " | ".join(json.dumps(word) for word in schema.get("enum", [schema.get("const")]))
    kind = schema.get("type", "array" if "items" in schema else "object" * ("properties" in schema))
    if kind == "array":
        item = type_of(schema.get("items", {}))
        is_tuple = schema.get("minItems", 0) == schema.get("maxItems")
        return f"[{', '.join([item] * schema['minItems'])}]" if is_tuple else f"({item})[]"
    if kind == "object" and "properties" in schema:
        present = {*schema.get("required", []), *ALWAYS_WRITTEN.get(name, "").split()}
        members = (
            f"  {key}{'' if key in present else '?'}: {type_of(member)};\n"
            for key, member in schema["properties"].items()
        )
        return f"{{\n{''.join(members)}}}"
    words = {"object": "Properties", "integer": "number", "number": "number", "string": "string"}
    return (words | {"boolean": "boolean"}).get(str(kind), "unknown")


def level_types() -> Iterator[str]:
    level = json.loads((SCHEMAS / "level.schema.json").read_text())
    materials = json.loads((SCHEMAS / "materials.schema.json").read_text())
    yield 'import type { Properties } from "../marshal.js";'
    for name, schema in (materials["definitions"] | level["definitions"] | {"json": level}).items():
        yield f"export type Level{title('_' + name)} = {type_of(schema, name)};"
