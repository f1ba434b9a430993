"""Compares the public API with the list in tests/compatibility/api.txt.

    scripts/api.py BUILD_FOLDER            fails if anything on the list has changed, or is missing
    scripts/api.py BUILD_FOLDER --extend   adds what is new, and refuses any other change

The list has each function's type, each member's type and offset, each constant's value, and the
size of each struct that cannot grow. It is for 64-bit systems, and needs clang.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
LIST = ROOT / "tests/compatibility/api.txt"
HEADERS = "#include <groundwork/groundwork.h>\n#include <groundwork/chipmunk.h>\n"

# These are reached through pointers, so they may gain members at their end, as may any struct that
# begins with its size.
GROWING = set(
    """gw_art_mesh gw_text_run
    gw_assets gw_body gw_body_path
    gw_art_chunk gw_draw_list gw_edge_art
    gw_chunk_change gw_edit_log gw_edit_report gw_entity gw_image
    gw_joint gw_level gw_loose_ground gw_material gw_mesh gw_mesh_material gw_model gw_node
    gw_primitive gw_problem gw_setting gw_shape_source gw_terrain_chunk gw_texture gw_tile
    gw_tile_layer gw_volume_chunk gw_volume_report gw_volume_upload gw_volume_uploads""".split()
)


def run(*command: str, given: str = "") -> str:
    return subprocess.run(
        command, input=given, stdout=subprocess.PIPE, text=True, check=True
    ).stdout


def facts_of(node: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """The start of each line, and the C expression whose value ends it, or an empty one."""
    name = node.get("name", "")
    inner = node.get("inner", [])
    if node["kind"] == "FunctionDecl":
        kind = "inline" if node.get("inline") else "function"
        yield f"{kind} {name}: {node['type']['qualType']}", ""
    elif node["kind"] == "EnumDecl":
        for constant in inner:
            yield f"constant {constant['name']} =", constant["name"]
    elif node["kind"] == "RecordDecl":
        fields = [field for field in inner if field["kind"] == "FieldDecl"]
        for field in fields:
            kind = field["type"]["qualType"].split(" (unnamed")[0]
            yield f"member {name}.{field['name']}: {kind} at", f"offsetof({name}, {field['name']})"
        if fields and name not in GROWING and fields[0]["name"] != "size":
            yield f"size {name} =", f"sizeof({name})"


def macro_facts() -> Iterator[tuple[str, str]]:
    for header in (ROOT / "include/groundwork").glob("*.h"):
        for name in re.findall(r"^#define (GW_\w+) [(0-9]", header.read_text(), re.MULTILINE):
            yield f"constant {name} =", name


def describe_box2d() -> list[str]:
    """Its header is C++, and has only functions."""
    dump = ("-fsyntax-only", "-Xclang", "-ast-dump", "-Xclang", "-ast-dump-filter=gw_box2d")
    tree = run("clang", *dump, "-x", "c++", f"{ROOT}/include/groundwork/box2d.h")
    functions = re.findall(r"^FunctionDecl .* (gw_\w+) '(.*)'", tree, re.MULTILINE)
    return [f"function {name}: {kind}" for name, kind in functions]


def describe_api() -> list[str]:
    clang = ("clang", "-x", "c", "-std=c11", f"-I{ROOT}/include")
    tree = json.loads(run(*clang, "-fsyntax-only", "-Xclang", "-ast-dump=json", "-", given=HEADERS))
    ours = [node for node in tree["inner"] if node.get("name", "").startswith("gw_")]
    facts = [fact for node in ours for fact in facts_of(node)] + list(macro_facts())
    prints = "".join(
        f'printf("%s %ld\\n", "{start}", (long){value});' if value else f'puts("{start}");'
        for start, value in facts
    )
    with tempfile.TemporaryDirectory() as folder:
        program = f"{HEADERS}#include <stdio.h>\nint main(void) {{ {prints} }}"
        run(*clang, "-o", f"{folder}/describe", "-", given=program)
        return sorted(run(f"{folder}/describe").splitlines() + describe_box2d())


def export_faults(build: str, api: list[str]) -> list[str]:
    symbols = run("nm", "-D", "--defined-only", f"{build}/libgroundwork.so")
    exported = {line.split()[-1] for line in symbols.splitlines()}
    declared = {line.split()[1].rstrip(":") for line in api if line.startswith("function")}
    declared = {name for name in declared if not name.startswith(("gw_chipmunk", "gw_box2d"))}
    return [f"declared or exported, but not both: {name}" for name in sorted(exported ^ declared)]


def main(build: str, extend: bool) -> int:
    api = describe_api()
    listed = set(LIST.read_text().splitlines())
    faults = [f"changed or gone: {line}" for line in sorted(listed - set(api))]
    faults += export_faults(build, api)
    if extend and not faults:
        LIST.write_text("".join(f"{line}\n" for line in api))
    elif not extend:
        faults += [f"new, so run with --extend: {line}" for line in api if line not in listed]
    print("\n".join(faults) or f"{len(api)} facts of the API hold")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], "--extend" in sys.argv[2:]))
