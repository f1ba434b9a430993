"""Writes the package's raw layer and its types, from the headers and the level's schema.

PYTHONPATH=scripts bindings/js/generator/main.py FOLDER
"""

import json
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from api_description import Api, describe
from functions import FunctionCode
from level_types import level_types
from structs import StructCode
from values import BY_HAND, VERTICES, Values, enum_words, title

NOTICE = "// Generated from the C headers and the schemas. Do not edit.\n"
# Callbacks, which ../wasm/callbacks.c fills in.
SERVICES = set("gw_allocator gw_reader gw_runner gw_observer gw_lister gw_canceller".split())


def marshalled(values: Values) -> list[StructCode]:
    apart = {*BY_HAND, *SERVICES, *VERTICES, "gw_host", "gw_host_extension"}
    structs = values.api.structs.values()
    return [StructCode(values, s) for s in structs if s.members and s.name not in apart]


def types(api: Api, structs: list[StructCode]) -> Iterator[str]:
    yield 'import type * as hand from "../marshal.js";\nimport type { Pointer } from "../wasm.js";'
    for name, constants in api.enums.items():
        words = " | ".join(json.dumps(word) for word in enum_words(constants) if word)
        yield f"export type {title(name)} = {words};"
    for struct in structs:
        yield from (line.replace("T.", "") for line in struct.types())


def constants(api: Api) -> Iterator[str]:
    for name, value in api.constants.items():
        yield f"export const {name.removeprefix('GW_')} = {value};"


def layouts(api: Api) -> Iterator[str]:
    for name, struct in api.structs.items():
        offsets = {member.name: member.offset for member in struct.members} | {
            "sizeof": struct.size
        }
        yield f"export const {name} = {json.dumps(offsets)} as const;"
    for name, values in api.enums.items():
        yield f"export const {name} = {json.dumps(enum_words(values))} as const;"


def raw(values: Values, structs: list[StructCode]) -> Iterator[str]:
    functions = [FunctionCode(values, function) for function in values.api.functions.values()]
    yield 'import * as hand from "../marshal.js";\nimport type { Pointer, Wasm } from "../wasm.js";'
    yield f'import {{ {", ".join(values.api.enums)} }} from "./layouts.js";'
    yield 'import type * as T from "./types.js";\nexport interface Exports {'
    yield from (function.export() for function in functions)
    yield "}"
    for struct in structs:
        if not struct.is_options:
            yield from struct.reader()
        yield from struct.writer()
    for function in functions:
        yield from function.wrapper()


def write(path: Path, lines: Iterable[str]) -> None:
    path.write_text(NOTICE + "".join(f"{line}\n" for line in lines))


def main(folder: Path) -> int:
    api = describe("wasm32")
    values = Values(api)
    structs = marshalled(values)
    write(folder / "types.ts", types(api, structs))
    write(folder / "constants.ts", constants(api))
    write(folder / "layouts.ts", layouts(api))
    write(folder / "raw.ts", raw(values, structs))
    write(folder / "level.ts", level_types())
    unmarshalled = [path for struct in structs for path in struct.unmarshalled]
    for path in unmarshalled:
        print(f"{path} has no length; add it to LENGTHS in api_description.py", file=sys.stderr)
    return 1 if unmarshalled else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
