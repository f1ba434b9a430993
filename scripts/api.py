"""Compares the public API with the list in tests/compatibility/api.txt.

    scripts/api.py BUILD_FOLDER            fails if anything on the list has changed, or is missing
    scripts/api.py BUILD_FOLDER --extend   adds what is new, and refuses any other change

The list has each function's type, each member's type and offset, each constant's value, and the
size of each struct that cannot grow. It covers every header in include/groundwork, and needs clang.
Offsets and sizes are for 64-bit systems, except on the lines that begin with "wasm32".

A struct that begins with its size may grow only past its old size. An older program's padding holds
anything, and the library would read that as the new member. Only a member whose name begins with
"padding", which nothing reads, may fill the gap.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from api_description import describe

ROOT = Path(__file__).resolve().parent.parent
LIST = ROOT / "tests/compatibility/api.txt"
HEADERS = ROOT / "include/groundwork"
ALIGNMENT = 8  # of a struct that begins with a size_t

# These are reached through pointers, so they may gain members at their end, as may any struct that
# begins with its size.
GROWING = set(
    """gw_art_mesh gw_text_run
    gw_assets gw_body gw_body_change gw_body_path gw_terrain_body
    gw_art_chunk gw_draw_list gw_edge_art gw_godot_scene
    gw_physics gw_physics_body gw_physics_joint gw_physics_path gw_physics_shape
    gw_physics_trigger gw_mechanism_event gw_mechanism_events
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
            member = f"{name}.{field['name']}"
            offset = f"offsetof({name}, {field['name']})"
            yield f"member {member}: {kind} at", offset
            if fields[0]["name"] == "size":
                yield f"end {member}", f"({offset} + sizeof((({name} *)0)->{field['name']}))"
        if fields and name not in GROWING and fields[0]["name"] != "size":
            yield f"size {name} =", f"sizeof({name})"


def macro_facts(headers: list[Path]) -> Iterator[tuple[str, str]]:
    for header in headers:
        for name in re.findall(r"^#define (GW_\w+) [(0-9]", header.read_text(), re.MULTILINE):
            yield f"constant {name} =", name


def describe_by_text(header: Path) -> Iterator[str]:
    """For Box2D's adapters: its two versions cannot both be installed, so neither is compiled."""
    text = " ".join(re.sub(r"//.*", "", header.read_text()).split())
    if re.search(r"\b(struct|enum|class)\s+\w*\s*{", text):
        sys.exit(f"{header} defines a type, which cannot be checked there; move it to physics.h")
    for result, name, given in re.findall(r"GW_API ([^(;]*?)(gw_\w+)\(([^;]*)\);", text):
        types = (re.sub(r"\s*\w+\s*(=.*)?$", "", part.strip()) for part in given.split(","))
        yield f"function {name}: {result}({', '.join(types)})"


def describe_api(folder: Path) -> tuple[list[str], dict[str, int]]:
    """The lines of the list; and where each member ends, in the structs that begin with a size."""
    headers = sorted(folder.glob("*.h"))
    by_text = [header for header in headers if "#include <box2d/" in header.read_text()]
    compiled = [header for header in headers if header not in by_text]
    includes = "".join(f'#include "{header}"\n' for header in compiled)
    clang = ("clang", "-x", "c", "-std=c11")
    tree = json.loads(
        run(*clang, "-fsyntax-only", "-Xclang", "-ast-dump=json", "-", given=includes)
    )
    ours = [node for node in tree["inner"] if node.get("name", "").startswith("gw_")]
    facts = [fact for node in ours for fact in facts_of(node)] + list(macro_facts(compiled))
    prints = "".join(
        f'printf("%s %ld\\n", "{start}", (long){value});' if value else f'puts("{start}");'
        for start, value in facts
    )
    with tempfile.TemporaryDirectory() as scratch:
        program = f"{includes}#include <stdio.h>\nint main(void) {{ {prints} }}"
        run(*clang, "-o", f"{scratch}/describe", "-", given=program)
        lines = run(f"{scratch}/describe").splitlines()
    lines += [line for header in by_text for line in describe_by_text(header)]
    ends = {line.split()[1]: int(line.split()[2]) for line in lines if line.startswith("end ")}
    return sorted(line for line in lines if not line.startswith("end ")), ends


def describe_wasm32(folder: Path) -> Iterator[str]:
    for name, struct in describe("wasm32", folder).structs.items():
        yield from (f"wasm32 {name}.{member.name} at {member.offset}" for member in struct.members)
        if struct.members and name not in GROWING and struct.members[0].name != "size":
            yield f"wasm32 size {name} = {struct.size}"


def offsets_in(lines: list[str]) -> dict[str, int]:
    found = (re.fullmatch(r"member (\S+): .* at (\d+)", line) for line in lines)
    return {match[1]: int(match[2]) for match in found if match}


def padding_faults(listed: list[str], api: list[str], ends: dict[str, int]) -> Iterator[str]:
    old = offsets_in(listed)
    old_sizes: dict[str, int] = {}
    for member in old.keys() & ends.keys():
        struct = member.split(".")[0]
        padded_end = ends[member] + -ends[member] % ALIGNMENT
        old_sizes[struct] = max(old_sizes.get(struct, 0), padded_end)
    for member, offset in offsets_in(api).items():
        old_size = old_sizes.get(member.split(".")[0], 0)
        if member not in old and offset < old_size and ".padding" not in member:
            yield f"in the old struct's padding, so move it to {old_size} or later: {member}"


def breaking_faults(listed: list[str], api: list[str], ends: dict[str, int]) -> list[str]:
    changed = [f"changed or gone: {line}" for line in sorted(set(listed) - set(api))]
    return changed + list(padding_faults(listed, api, ends))


def export_faults(build: str, api: list[str]) -> list[str]:
    symbols = run("nm", "-D", "--defined-only", f"{build}/libgroundwork.so")
    exported = {line.split()[-1] for line in symbols.splitlines()}
    declared = {line.split()[1].rstrip(":") for line in api if line.startswith("function")}
    declared = {name for name in declared if not name.startswith(("gw_chipmunk", "gw_box2d"))}
    return [f"declared or exported, but not both: {name}" for name in sorted(exported ^ declared)]


def main(build: str, extend: bool) -> int:
    api, ends = describe_api(HEADERS)
    api += sorted(describe_wasm32(HEADERS))
    listed = LIST.read_text().splitlines()
    faults = breaking_faults(listed, api, ends)
    faults += export_faults(build, api)
    if extend and not faults:
        LIST.write_text("".join(f"{line}\n" for line in api))
    elif not extend:
        faults += [f"new, so run with --extend: {line}" for line in api if line not in listed]
    print("\n".join(faults) or f"{len(api)} facts of the API hold")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], "--extend" in sys.argv[2:]))
