"""One description of the public API, from which each language's raw layer is generated.

    scripts/api_description.py [--target TRIPLE]     prints it as JSON

Clang reads the headers and lays the structs out for the target, so nothing has to run there. $CLANG
names another clang. What C's types cannot say, such as the length of an array, is settled here.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

HEADERS = Path(__file__).resolve().parent.parent / "include/groundwork"

# A pointer that a count directly follows is an array of that length. These are the other arrays,
# with their lengths as expressions of their struct's members that C and its kin read alike.
LENGTHS = {
    "gw_art_mesh.triangles": "3 * triangle_count",
    "gw_chain.materials": "loop ? count : count - 1",
    "gw_chain.points": "count",
    "gw_chunk_collider.indices": "3 * triangle_count",
    "gw_chunk_collider.materials": "triangle_count",
    "gw_edit.coordinates": "dimensions * point_count",
    "gw_hull.indices": "3 * triangle_count",
    "gw_material_map.bytes": "width * height",
    "gw_navigation_polygon.points": "count",
    "gw_primitive.indices": "3 * triangle_count",
    "gw_primitive.normals": "vertex_count",
    "gw_primitive.positions": "vertex_count",
    "gw_primitive.uvs": "vertex_count",
    "gw_region.triangles": "3 * triangle_count",
    "gw_tile_block.cells": "width * height",
    "gw_triangles.indices": "3 * count",
    "gw_volume_chunk.indices": "3 * triangle_count",
    "gw_volume_chunk.occlusion": "vertex_count",
}

# Results that later calls take back by their address, or change in place, so that a copy will not
# do. Opaque types are all of this kind.
HELD = {"gw_edit_report", "gw_level", "gw_material_map", "gw_physics"}

Node = dict[str, Any]


@dataclass(frozen=True)
class Type:
    """`const gw_body *const *` is the name gw_body with a depth of 2."""

    name: str  # "function" for a pointer to one
    depth: int = 0
    const: bool = False
    fixed_length: int = 0  # of an array that lies in place
    spelling: str = ""


@dataclass
class Member:
    """Of a struct, or a function's parameter."""

    name: str
    type: Type
    doc: str = ""
    offset: int = 0
    length: str = ""  # if it points to an array


@dataclass
class Struct:
    name: str
    doc: str
    members: list[Member]  # none if it is opaque
    size: int = 0
    held: bool = False
    initializer: str = ""  # the gw_init_ function of one that begins with its size


@dataclass
class Function:
    name: str
    doc: str
    result: Type
    parameters: list[Member]


@dataclass
class Api:
    enums: dict[str, dict[str, int]] = field(default_factory=dict)
    structs: dict[str, Struct] = field(default_factory=dict)  # each after those that it holds
    functions: dict[str, Function] = field(default_factory=dict)  # only the exported ones
    constants: dict[str, float] = field(default_factory=dict)


def library_headers(folder: Path = HEADERS) -> list[Path]:
    """All but the adapters', which need an engine."""
    engine = re.compile(r"#include <(box2d|chipmunk)/")
    return [
        header for header in sorted(folder.glob("*.h")) if not engine.search(header.read_text())
    ]


def read_declarations(source: str, target: str) -> list[Node]:
    with tempfile.TemporaryDirectory() as empty:
        Path(empty, "string.h").touch()  # the target may have no C library here
        command = [os.environ.get("CLANG", "clang"), "-x", "c", "-std=c11", "-fsyntax-only"]
        command += ["-ffreestanding", "-nostdlibinc", "-isystem", empty, "-fparse-all-comments"]
        command += [f"--target={target}"] if target else []
        command += ["-Xclang", "-ast-dump=json", "-"]
        done = subprocess.run(command, input=source, stdout=subprocess.PIPE, text=True, check=True)
    return [node for node in json.loads(done.stdout)["inner"] if "gw_" in node.get("name", "")]


def children(node: Node, kind: str) -> list[Node]:
    return [child for child in node.get("inner", []) if child.get("kind") == kind]


def comment_of(node: Node) -> str:
    def pieces(part: Node) -> Iterator[str]:
        yield part.get("text", "")
        for child in part.get("inner", []):
            yield from pieces(child)

    comments = children(node, "FullComment")
    return " ".join(" ".join(text for comment in comments for text in pieces(comment)).split())


def parse_type(spelling: str) -> Type:
    if "(*" in spelling:
        return Type("function", 1, spelling=spelling)
    bound = re.search(r"\[(\d+)\]", spelling)
    words = re.findall(r"[A-Za-z_]\w*", spelling)
    name = " ".join(word for word in words if word not in ("const", "struct", "enum"))
    name = "bool" if name == "_Bool" else name
    length = int(bound[1]) if bound else 0
    return Type(name, spelling.count("*"), words[0] == "const", length, spelling.strip())


def members_of(owner: str, nodes: list[Node]) -> list[Member]:
    members = [Member(n["name"], parse_type(n["type"]["qualType"]), comment_of(n)) for n in nodes]
    for member, after in zip(members, members[1:], strict=False):
        is_count = after.name.split("_")[-1] == "count" and not after.type.depth
        is_text = member.type.name == "char" and member.type.depth == 1
        if is_count and member.type.depth and not is_text and member.type.name != "void":
            member.length = after.name
    for member in members:
        member.length = LENGTHS.get(f"{owner}.{member.name}", member.length)
    return members


def add_struct(api: Api, node: Node, name: str, c_type: str, facts: dict[str, str]) -> None:
    fields = children(node, "FieldDecl")
    if name in api.structs and not fields:
        return
    members = members_of(name, fields)
    unnamed = (child for child in children(node, "RecordDecl") if "name" not in child)
    for member in members:
        if "(unnamed" in member.type.spelling:
            inner = f"{name}_{member.name}"
            add_struct(
                api, next(unnamed), inner, f"__typeof__((({c_type} *)0)->{member.name})", facts
            )
            member.type = Type(inner, spelling=inner)
        facts[f"{name}.{member.name}"] = f"__builtin_offsetof({c_type}, {member.name})"
    if members:
        facts[name] = f"sizeof({c_type})"
    api.structs.pop(name, None)
    api.structs[name] = Struct(name, comment_of(node), members, held=not members or name in HELD)


def evaluate(includes: str, facts: dict[str, str], target: str) -> dict[str, int]:
    """The value of each constant expression."""
    if not facts:
        return {}
    constants = "".join(f"fact_{i} = (int)({value}),\n" for i, value in enumerate(facts.values()))
    last = read_declarations(f"{includes}enum gw_facts {{ {constants} }};", target)[-1]
    values = (int(node["inner"][0]["value"]) for node in children(last, "EnumConstantDecl"))
    return dict(zip(facts, values, strict=True))


def describe(target: str = "", folder: Path = HEADERS) -> Api:
    """For clang's name of a target, such as "wasm32", or else for this machine."""
    headers = library_headers(folder)
    includes = "".join(f'#include "{header}"\n' for header in headers)
    api = Api()
    facts: dict[str, str] = {}
    for node in read_declarations(includes, target):
        name = node["name"]
        if node["kind"] == "RecordDecl":
            add_struct(api, node, name, f"struct {name}", facts)
        elif node["kind"] == "TypedefDecl" and node["type"]["qualType"] == f"struct {name}":
            struct = api.structs.setdefault(name, Struct(name, "", [], held=True))
            struct.doc = struct.doc or comment_of(node)
        elif node["kind"] == "EnumDecl":
            api.enums[name] = {child["name"]: 0 for child in children(node, "EnumConstantDecl")}
            facts |= {constant: constant for constant in api.enums[name]}
        elif node["kind"] == "FunctionDecl" and not node.get("inline"):
            result = parse_type(node["type"]["qualType"].split("(")[0])
            parameters = members_of(name, children(node, "ParmVarDecl"))
            api.functions[name] = Function(name, comment_of(node), result, parameters)

    values = evaluate(includes, facts, target)
    api.enums = {name: {c: values[c] for c in constants} for name, constants in api.enums.items()}
    for struct in api.structs.values():
        struct.size = values.get(struct.name, 0)
        struct.members = [
            replace(m, offset=values[f"{struct.name}.{m.name}"]) for m in struct.members
        ]
        initializer = struct.name.replace("gw_", "gw_init_", 1)
        struct.initializer = initializer if initializer in api.functions else ""
    for function in api.functions.values():
        for parameter in function.parameters:
            pointee = api.structs.get(parameter.type.name)
            if pointee and pointee.held and parameter.type.depth == 1:
                parameter.length = ""
    for header in headers:
        macros = re.findall(
            r"^#define (GW_\w+) \(?(-?[0-9.]+)\)?$", header.read_text(), re.MULTILINE
        )
        api.constants |= {name: json.loads(value) for name, value in macros}
    return api


if __name__ == "__main__":
    print(json.dumps(asdict(describe(sys.argv[2] if len(sys.argv) > 2 else "")), indent=1))
