"""Each struct's types, and the functions that read it and write it."""

import re
from collections.abc import Iterator

from api_description import Member, Struct
from values import BY_HAND, FLAT, HIDDEN, Value, Values, camel, counter_of, is_list, title

# Arrays that the headers say may be NULL. Any other that is NULL is empty.
OPTIONAL_ARRAYS = {
    "gw_primitive.colors",
    "gw_primitive.uvs",
    "gw_volume_chunk.indices",
    "gw_volume_chunk.occlusion",
}


def doc(text: str, indent: str = "") -> str:
    text = re.sub(r"`(\w+)`", lambda name: f"`{camel(name[1])}`", text).replace("NULL", "null")
    return f"{indent}/** {text.replace('*/', '* /')} */\n" if text else ""


class StructCode:
    def __init__(self, values: Values, struct: Struct) -> None:
        self.values, self.struct, self.name = values, struct, title(struct.name)
        self.by_name = {member.name: member for member in struct.members}
        self.is_options = values.is_options(struct)
        counters = {counter_of(member)[0] for member in struct.members}
        self.shown: list[tuple[Member, Value]] = []
        self.unmarshalled: list[str] = []
        for member in struct.members:
            path = f"{struct.name}.{member.name}"
            is_size = bool(struct.initializer) and member.offset == 0
            if member.name in counters or is_size or HIDDEN.fullmatch(path):
                continue
            if member.type.name in ("gw_host", "function", "void"):
                continue
            value = values.of(member)
            if value:
                self.shown.append((member, value))
            elif struct.name not in BY_HAND:
                self.unmarshalled.append(path)

    def is_nullable(self, member: Member, value: Value) -> bool:
        is_single = member.type.depth == 1 and not member.length and member.type.name != "char"
        is_optional = f"{self.struct.name}.{member.name}" in OPTIONAL_ARRAYS
        return is_optional or (is_single and value.type != "Pointer")

    def read_of(self, member: Member, value: Value) -> str:
        def sibling(word: re.Match[str]) -> str:
            other = self.by_name[word[0]]
            return self.values.in_place(other.type.name).read.format(at=f"at + {other.offset}")

        at = f"at + {member.offset}"
        read = value.read.format(at=at, length=re.sub(r"[a-z_]\w*", sibling, member.length))
        return f"m.u32({at}) ? {read} : null" if self.is_nullable(member, value) else read

    def write_of(self, member: Member, value: Value, given: str) -> str:
        code = value.write.format(at=f"at + {member.offset}", value=given) + ";"
        counter, each = counter_of(member)
        if counter:
            count = value.items.format(value=given) + (f" / {each}" if each > 1 else "")
            code += f" m.setI32(at + {self.by_name[counter].offset}, {count});"
        return code

    def types(self) -> Iterator[str]:
        if is_list(self.struct):
            value = self.shown[0][1]
            yield f"export type {self.name} = {value.type};"
            yield f"export type {self.name}Input = {value.input};"
            return
        if not self.is_options:
            yield f"{doc(self.struct.doc)}export interface {self.name} {{"
            for member, value in self.shown:
                null = " | null" if self.is_nullable(member, value) else ""
                yield f"{doc(member.doc, '  ')}  {camel(member.name)}: {value.type}{null};"
            yield "}"
        if self.struct.name in FLAT:
            numbers = ", ".join(f"{member.name}: number" for member in self.struct.members)
            yield f"export type {self.name}Input = Readonly<{self.name}> | readonly [{numbers}];"
            return
        yield f"export interface {self.values.input_name(self.struct).removeprefix('T.')} {{"
        for member, value in self.shown:
            if value.input:
                null = " | null" if self.is_nullable(member, value) else ""
                text = doc(member.doc, "  ") if self.is_options else ""
                yield f"{text}  {camel(member.name)}?: {value.input}{null} | undefined;"
        yield "}"

    def reader(self) -> Iterator[str]:
        start = f"export function read{self.name}"
        if self.struct.held:
            for member, value in self.shown:
                yield f"{start}{title('_' + member.name)}(m: Wasm, at: Pointer) {{"
                yield f"  return {self.read_of(member, value)};\n}}"
        yield f"{start}(m: Wasm, at: Pointer): T.{self.name} {{"
        if is_list(self.struct):
            yield f"  return {self.read_of(*self.shown[0])};\n}}"
            return
        yield "  return {"
        yield from (f"    {camel(m.name)}: {self.read_of(m, value)}," for m, value in self.shown)
        yield "  };\n}"

    def writer(self) -> Iterator[str]:
        """It leaves alone what is not given, but gives options their defaults first."""
        given = self.values.input_name(self.struct)
        yield f"export function write{self.name}(m: Wasm, at: Pointer, v: {given}): void {{"
        if is_list(self.struct):
            yield f"  {self.write_of(*self.shown[0], 'v')}\n}}"
            return
        if self.struct.name in FLAT:
            first = self.struct.members[0].name
            for i, (member, value) in enumerate(self.shown):
                yield "  " + self.write_of(
                    member, value, f'"{first}" in v ? v.{member.name} : v[{i}]'
                )
            yield "}"
            return
        if self.is_options:
            yield f"  hand.checkKeys(v, {[camel(member.name) for member, _ in self.shown]});"
            yield f"  m.c.{self.struct.initializer}(at, {self.struct.size});"
        elif self.struct.initializer:
            yield f"  m.setU32(at, {self.struct.size});"
        if "host" in self.by_name:
            yield f"  m.setU32(at + {self.by_name['host'].offset}, m.host);"
        for member, value in self.shown:
            if value.input:
                name = f"v.{camel(member.name)}"
                yield f"  if ({name} != null) {{ {self.write_of(member, value, name)} }}"
                if value.type == "string" and not self.is_options:
                    yield f"  else m.ensureText(at + {member.offset});"
        yield "}"
