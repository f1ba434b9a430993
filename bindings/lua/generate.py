"""Writes groundwork/native/generated from the public headers.

bindings/lua/generate.py [--check]     with --check, fails if those files are out of date
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent.parent / "scripts"))

from api_description import Api, Function, Member, Struct, Type, describe  # noqa: E402

HEADING = "-- Written by bindings/lua/generate.py from the public headers.\n"

# Whole numbers of these names are indices, which Lua counts from 1.
INDICES = re.compile(
    r"index|id|materials?|base|mover|a|b|body|chunk|joint|path|sensor|start|earlier|source"
    r"|tile|cells|layer|triangles|indices|art_changes|joint_changes|parent|ignored"
    r"|ids|neighbors|ground_material"
)
RETURNS_INDEX = re.compile(
    r"gw_(\w+_index|\w*material_at|use_terrain_material|joint_body|sweep_with_bodies)"
)

# Arrays that are there to be uploaded, and so become strings of their bytes.
PACKED = {
    "gw_material_map.bytes",
    "gw_volume_chunk.indices",
    "gw_volume_chunk.occlusion",
    "gw_volume_chunk.vertices",
}

# Arrays of these become one flat list of numbers, and one alone may be given as a list.
FLAT = {"gw_quat", "gw_vec2", "gw_vec3", "gw_uv"}

# Besides what the description holds by address. The material map is copied instead.
HELD = {"gw_assets", "gw_mesh"}
COPIED = {"gw_material_map"}


def is_held(struct: Struct) -> bool:
    return (struct.held or struct.name in HELD) and struct.name not in COPIED


def is_list(struct: Struct) -> bool:
    """Whether it is nothing but an array and its count."""
    return len(struct.members) == 2 and struct.members[0].length.endswith(struct.members[1].name)


def is_index(member: Member) -> bool:
    is_byte_array = member.type.name == "uint8_t" and bool(member.length)
    can_be = member.type.name in ("int", "uint32_t") or is_byte_array
    return can_be and bool(INDICES.fullmatch(member.name))


def enum_names(constants: dict[str, int]) -> dict[str, int]:
    """GW_JOINT_ROD is "rod": the words that all begin with are dropped."""
    words = [name.lower().split("_") for name in constants]
    shared = next(i for i, column in enumerate(zip(*words, strict=False)) if len(set(column)) > 1)
    return {"_".join(w[shared:]): v for w, v in zip(words, constants.values(), strict=True)}


def declare(name: str, of: Type) -> str:
    if "(*" in of.spelling:
        return of.spelling.replace("(*", f"(*{name}", 1)
    element, bracket, bound = of.spelling.partition("[")
    return f"{element} {name}{bracket}{bound}".replace("* ", "*")


def declarations(api: Api) -> Iterator[str]:
    yield HEADING + "return [["
    yield from (f"typedef int {name};" for name in api.enums)
    yield from (f"typedef struct {name} {name};" for name in api.structs)
    for struct in api.structs.values():
        if struct.members:
            members = " ".join(f"{declare(m.name, m.type)};" for m in struct.members)
            yield f"struct {struct.name} {{ {members} }};"
    for function in api.functions.values():
        parameters = ", ".join(declare(p.name, p.type) for p in function.parameters) or "void"
        yield f"{declare(function.name, function.result)}({parameters});"
    yield "]]"


def length_in_lua(expression: str) -> str:
    expression = re.sub(r"[a-z_]+", r"s.\g<0>", expression)
    return f"function(s) return {expression.replace('?', 'and').replace(':', 'or')} end"


def describe_member(owner: str, member: Member, siblings: list[Member]) -> str:
    packed = f"{owner}.{member.name}" in PACKED
    fields = [f'name = "{member.name}"', f'type = "{member.type.name}"']
    fields += [f"depth = {member.type.depth}"]
    fields += ["const = true"] * member.type.const + ["packed = true"] * packed
    fields += ["index = true"] * is_index(member)
    if member.type.fixed_length:
        fields += [f"length = function() return {member.type.fixed_length} end"]
    elif member.length:
        fields += [f"length = {length_in_lua(member.length)}"]
        fields += [f'counter = "{name}"' for name in re.findall(r"\w*count", member.length)[:1]]
    fields += ["counts = true"] * is_hidden_count(owner, member, siblings)
    return f"{{ {', '.join(fields)} }}"


def is_hidden_count(owner: str, member: Member, siblings: list[Member]) -> bool:
    """Whether Lua's # says as much."""
    return any(s.length == member.name and f"{owner}.{s.name}" not in PACKED for s in siblings)


def describe_function(function: Function) -> Iterator[str]:
    result = Member("index" if RETURNS_INDEX.fullmatch(function.name) else "", function.result)
    yield f"  {function.name} = {{ result = {describe_member('', result, [])},"
    yield from (f"    {describe_member('', p, function.parameters)}," for p in function.parameters)
    yield "  },"


def tables(api: Api) -> Iterator[str]:
    yield HEADING + "local api = {}\napi.enums = {"
    for name, constants in api.enums.items():
        values = ", ".join(f'["{word}"] = {n}' for word, n in enum_names(constants).items())
        yield f"  {name} = {{ {values} }},"
    yield "}\napi.structs = {"
    for name, struct in api.structs.items():
        traits = {"held": is_held(struct), "list": is_list(struct), "flat": name in FLAT}
        fields = [f" {trait} = true," for trait, holds in traits.items() if holds]
        fields += [f' initializer = "{struct.initializer}",'] * bool(struct.initializer)
        yield f"  {name} = {{{''.join(fields)}"
        yield from (f"    {describe_member(name, m, struct.members)}," for m in struct.members)
        yield "  },"
    yield "}\napi.functions = {"
    for function in api.functions.values():
        yield from describe_function(function)
    yield "}\nreturn api"


def lua_type(api: Api, owner: str, member: Member) -> str:
    name = member.type.name
    if name == "gw_properties" and member.name == "properties":
        return "table<string, any>"
    if f"{owner}.{member.name}" in PACKED:
        return "string"
    array = "[]" if member.length or member.type.fixed_length else ""
    if name in ("char", "gw_color", "gw_bytes"):
        return "string" + array * bool(member.length)
    if name in FLAT and array or name in ("double", "float"):
        return "number" + array
    if name in api.structs or name in api.enums:
        return name + array
    return {"bool": "boolean", "void": "any", "function": "function"}.get(name, "integer") + array


def annotations(api: Api) -> Iterator[str]:
    yield "---@meta\n" + HEADING
    for name, constants in api.enums.items():
        yield f"---@alias {name} " + "|".join(f'"{word}"' for word in enum_names(constants))
    for name, struct in api.structs.items():
        if is_list(struct):
            yield f"\n---@alias {name} {lua_type(api, name, struct.members[0])}"
            continue
        yield f"\n---@class {name}"
        for member in struct.members:
            if name == "gw_art_mesh" and member.name == "vertices":
                yield "---@field points number[]\n---@field colors string[]\n---@field uvs number[]"
            elif member.name != "size" or not struct.initializer:
                optional = "?" * bool(struct.initializer)
                if not is_hidden_count(name, member, struct.members):
                    yield f"---@field {member.name}{optional} {lua_type(api, name, member)}"


def main(check: bool) -> int:
    api = describe()
    for name, write in {"declarations": declarations, "api": tables, "types": annotations}.items():
        path = HERE / f"groundwork/native/generated/{name}.lua"
        text = "\n".join(write(api)) + "\n"
        if not check:
            path.write_text(text)
        elif path.read_text() != text:
            print(f"{path} is out of date; run bindings/lua/generate.py")
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main("--check" in sys.argv))
