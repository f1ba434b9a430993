"""What each C type is in JavaScript, and the expressions that read it from memory and put it there.

Expressions use `m`, which is a Wasm from src/wasm.ts, and `hand`, which is src/marshal.ts.
"""

import re
from dataclasses import dataclass

from api_description import Api, Member, Struct, Type

# The name of its accessors in Wasm, its typed array, and its size.
SCALARS = {
    "double": ("f64", "Float64Array", 8),
    "float": ("f32", "Float32Array", 4),
    "int": ("i32", "Int32Array", 4),
    "int32_t": ("i32", "Int32Array", 4),
    "size_t": ("u32", "Uint32Array", 4),
    "uint32_t": ("u32", "Uint32Array", 4),
    "uint16_t": ("u16", "Uint16Array", 2),
    "uint8_t": ("u8", "Uint8Array", 1),
    "int8_t": ("i8", "Int8Array", 1),
    "bool": ("bool", "Uint8Array", 1),
    "uint64_t": ("u64", "BigUint64Array", 8),
}

# An array of these is one typed array of their numbers.
FLAT = {"gw_vec2", "gw_vec3", "gw_uv"}
# An array of these is a typed array for each attribute, which src/marshal.ts reads.
VERTICES = {"gw_art_vertex": "ArtVertices", "gw_volume_vertex": "VolumeVertices"}
# src/marshal.ts reads and writes these whole. Each has its type, and the type that is accepted.
BY_HAND = {
    "gw_bytes": ("Uint8Array", "hand.BytesInput"),
    "gw_properties": ("hand.Properties", "hand.Properties"),
    "gw_property": ("hand.PropertyValue", "hand.PropertyValue"),
}
# These have no place in JavaScript. What went is the object that the caller already had.
HIDDEN = re.compile(r"gw_\w+_change\.went|.*\.(padding|reserved|context)")


def camel(name: str) -> str:
    return re.sub(r"_(.)", lambda letter: letter[1].upper(), name)


def title(name: str) -> str:
    """gw_edit_report is EditReport."""
    return camel(name.removeprefix("gw"))


def enum_words(constants: dict[str, int]) -> list[str]:
    """By value: the constants in lower case, less the words that they all start with."""
    parts = [name.lower().split("_") for name in constants]
    shared = 1
    while all(len(part) > shared + 1 and part[shared] == parts[0][shared] for part in parts):
        shared += 1
    by_value = dict(zip(constants.values(), ("_".join(p[shared:]) for p in parts), strict=True))
    return [by_value.get(value, "") for value in range(max(by_value) + 1)]


def is_list(struct: Struct) -> bool:
    """One that is only an array and its count is just that array."""
    return len(struct.members) == 2 and struct.members[0].length.split(" ")[-1] == "count"


def counter_of(member: Member) -> tuple[str, int]:
    """The member that only counts this array, if there is one, and the items for each of that."""
    found = re.fullmatch(r"(?:(\d+) \* )?(\w*count)", member.length)
    return (found[2], int(found[1] or 1)) if found else ("", 1)


@dataclass
class Value:
    """`read` and `write` are templates of {at} and {value}; `put` gives a word to pass or store."""

    type: str
    read: str
    input: str = ""  # empty if it cannot be written
    write: str = ""
    put: str = ""
    size: int = 4
    items: str = ""  # of an array: how many C items {value} has


class Values:
    def __init__(self, api: Api) -> None:
        self.api = api

    def in_place(self, name: str) -> Value:
        """A scalar, an enum or a struct that lies at {at}."""
        if name in SCALARS:
            accessor, _, size = SCALARS[name]
            kind = {"bool": "boolean", "u64": "bigint"}.get(accessor, "number")
            put = {"boolean": "Number({value})", "bigint": "BigInt({value})"}.get(kind, "{value}")
            given = "bigint | number" if kind == "bigint" else kind
            write = f"m.set{accessor.capitalize()}({{at}}, {{value}})"
            return Value(kind, f"m.{accessor}({{at}})", given, write, put, size)
        kind = title(name)
        if name in self.api.enums:
            put = f"hand.indexOfWord({name}, {{value}})"
            read = f"hand.wordAt({name}, m.i32({{at}}))"
            return Value(f"T.{kind}", read, f"T.{kind}", f"m.setI32({{at}}, {put})", put)
        struct = self.api.structs[name]
        prefix = "hand." if name in BY_HAND else ""
        result, given = BY_HAND.get(name, (f"T.{kind}", self.input_name(struct)))
        read, write = f"{prefix}read{kind}(m, {{at}})", f"{prefix}write{kind}(m, {{at}}, {{value}})"
        put = f"m.put({struct.size}, {prefix}write{kind}, {{value}})"
        if self.is_options(struct):
            put = f"m.putOptions({struct.size}, write{kind}, {{value}})"
            given += " | Pointer"
        return Value(result, read, given, write, put, struct.size)

    def input_name(self, struct: Struct) -> str:
        return f"T.{title(struct.name)}{'' if self.is_options(struct) else 'Input'}"

    def is_options(self, struct: Struct) -> bool:
        initializer = self.api.functions.get(struct.initializer)
        return initializer is not None and len(initializer.parameters) == 2

    def pointer(self, name: str) -> Value | None:
        """A pointer to one thing, which lies at {at}. None if it has no meaning here."""
        struct = self.api.structs.get(name)
        if name == "char":
            return stored("string", "m.text(m.u32({at}))", "string", "m.putText({value})")
        if not struct:
            return None
        if struct.held:
            return stored("Pointer", "m.u32({at})", "Pointer", "{value}")
        target = self.in_place(name)
        read = target.read.format(at="m.u32({at})")
        return stored(target.type, read, target.input, target.put)

    def array(self, kind: Type) -> Value | None:
        """A pointer, which lies at {at}, to {length} things."""
        start = "m.u32({at})"
        width = len(self.api.structs[kind.name].members) if kind.name in FLAT else 1
        scalar = self.api.structs[kind.name].members[0].type.name if width > 1 else kind.name
        if kind.depth == 1 and scalar in SCALARS:
            array = SCALARS[scalar][1]
            length = f"{width} * ({{length}})" if width > 1 else "{length}"
            numbers = f"hand.flatten({{value}}, {width})" if width > 1 else "{value}"
            given = "hand.Points" if width > 1 else "ArrayLike<number>"
            value = stored(array, f"m.copy({array}, {start}, {length})", given, "")
            items = f"hand.countPoints({{value}}, {width})" if width > 1 else "{value}.length"
            return with_put(value, f"m.putNumbers({array}, {numbers})", items)
        if kind.depth == 1 and kind.name in VERTICES:
            name = VERTICES[kind.name]
            return Value(f"hand.{name}", f"hand.read{name}(m, {start}, {{length}})")
        item = self.pointer(kind.name) if kind.depth == 2 else self.in_place(kind.name)
        if not item:
            return None
        each = item.read.format(at="p")
        read = f"hand.readList({start}, {{length}}, {item.size}, (p) => {each})"
        value = stored(f"{item.type}[]", read, f"readonly ({item.input})[]", "")
        write = item.write.format(at="p", value="item")
        put = f"m.putList({{value}}, {item.size}, (p, item) => {{{{ {write}; }}}})"
        return with_put(value, put, "{value}.length")

    def of(self, member: Member) -> Value | None:
        kind = member.type
        if kind.fixed_length:
            item = self.in_place(kind.name) if kind.name != "char" else None
            if not item:
                return Value("string", "m.text({at})")
            each = f"{kind.fixed_length}, {item.size}, (p) => {item.read.format(at='p')}"
            return Value(f"{item.type}[]", f"hand.readList({{at}}, {each})")
        if member.length:
            return self.array(kind)
        if kind.depth:
            return self.pointer(kind.name) if kind.depth == 1 else None
        return self.in_place(kind.name)


def stored(kind: str, read: str, given: str, put: str) -> Value:
    return Value(kind, read, given, f"m.setU32({{at}}, {put})", put)


def with_put(value: Value, put: str, items: str) -> Value:
    return Value(value.type, value.read, value.input, f"m.setU32({{at}}, {put})", put, 4, items)
