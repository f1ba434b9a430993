"""The public forms of C's structs: values, options, resources and views."""

import re
from collections.abc import Iterator

from api_description import Member, Struct
from csharp_names import Kind, Model, camel, pascal, summary

# Members that the public layer leaves out, or that src/ translates by hand.
LEFT_OUT = {
    "gw_ball.calm",
    "gw_ball.size",
    "gw_export_options.padding",
    "gw_level.volume",
    "gw_mesh_options.padding",
    "gw_recipe_options.context",
    "gw_recipe_options.progress",
}
HIDDEN_TYPES = {"gw_ball_calm"}

# Members of a report that point into what was edited, and last only until its next edit.
BORROWED = {"came"}

NULLABLE_TEXT = {"gw_setting.fallback"}


def block(head: str, lines: list[str]) -> list[str]:
    return [head, "{", *(f"    {line}" for line in lines), "}"]


def untranslatable(struct: Struct, member: Member) -> SystemExit:
    return SystemExit(
        f"{struct.name}.{member.name} has no form in C#. If it is an array, give its length in "
        "scripts/api_description.py; otherwise list it in LEFT_OUT and translate it by hand."
    )


def shown_members(struct: Struct) -> list[Member]:
    """A count goes without saying where a list has it."""
    counts = {member.length for member in struct.members}
    members = struct.members[1:] if struct.initializer else struct.members
    return [
        m for m in members if m.name not in counts and f"{struct.name}.{m.name}" not in LEFT_OUT
    ]


def value_fields(member: Member) -> list[str]:
    """A record cannot hold an array, so a short one becomes a field for each axis."""
    axes = "xyzw"[: member.type.fixed_length]
    return [f"{member.name}_{axis}" for axis in axes] or [member.name]


def from_raw(member: Member, place: str) -> str:
    return f"{place} != 0" if member.type.name == "bool" else place


def accessors(model: Model, member: Member, name: str, place: str) -> str:
    stored = "(byte)(value ? 1 : 0)" if member.type.name == "bool" else "value"
    body = f"get => {from_raw(member, place)}; set => {place} = {stored};"
    return f"public {model.public(member.type.name)} {pascal(name)} {{ {body} }}"


def value(model: Model, struct: Struct) -> list[str]:
    name = pascal(struct.name)
    fields = [(field, member) for member in struct.members for field in value_fields(member)]
    lines = [f"private {model.raw(member.type)} _{field};" for field, member in fields]
    if not struct.initializer:
        parameters = ", ".join(f"{model.public(m.type.name)} @{camel(f)}" for f, m in fields)
        assignments = [f"{pascal(field)} = @{camel(field)};" for field, _ in fields]
        lines += block(f"public {name}({parameters})", assignments)
    for member in shown_members(struct):
        for field in value_fields(member):
            text = accessors(model, member, field, f"_{field}")
            lines += [*summary(member.doc), text.replace("{ get", "{ readonly get")]
    access = "internal" if struct.name in HIDDEN_TYPES else "public"
    head = [*summary(struct.doc), "[StructLayout(LayoutKind.Sequential)]"]
    return head + block(f"{access} partial record struct {name}", lines)


def option(model: Model, struct: Struct, member: Member) -> tuple[str, list[str]]:
    """Its property, and the statements that put a pointer to it into `raw`."""
    c_type, name, place = member.type, pascal(member.name), f"raw->@{member.name}"
    kind = model.kinds.get(c_type.name)
    if not c_type.depth and model.is_plain(c_type.name):
        return accessors(model, member, member.name, f"_raw.@{member.name}"), []
    if member.length and (c_type.name == "char" or model.is_plain(c_type.name)):
        item, copy = (
            ("string", "Texts") if c_type.name == "char" else (model.public(c_type.name), "Copy")
        )
        return f"public IList<{item}> {name} {{ get; set; }} = new List<{item}>();", [
            f"{place} = call.{copy}({name});",
            f"raw->@{member.length} = {name}.Count;",
        ]
    if c_type.depth != 1:
        raise untranslatable(struct, member)
    if c_type.name == "char":
        public, passing = "string", f"call.OptionalText({name})"
    elif kind is Kind.RESOURCE:
        public, passing = pascal(c_type.name), f"{name} is null ? null : call.Keep({name})"
    elif kind is Kind.OPTIONS or c_type.name == "gw_host":
        public, passing = pascal(c_type.name), f"call.Pass({name})"
    else:
        raise untranslatable(struct, member)
    return f"public {public}? {name} {{ get; set; }}", [f"{place} = {passing};"]


def options(model: Model, struct: Struct) -> list[str]:
    name, raw = pascal(struct.name), struct.name
    start = f"fixed ({raw}* raw = &_raw) Native.{struct.initializer}(raw, (nuint)sizeof({raw}));"
    lines = [f"private {raw} _raw;", *block(f"public {name}()", [start])]
    filling = [f"{raw}* raw = call.Store(_raw);"]
    for member in shown_members(struct):
        text, statements = option(model, struct, member)
        lines += [*summary(member.doc), text]
        filling += statements
    filling += ["Complete(raw, call);", "return raw;"]
    lines += block(f"internal {raw}* ToNative(Call call)", filling)
    lines += [f"partial void Complete({raw}* raw, Call call);"]
    passing = (
        f"internal {raw}* Pass({name}? options) => options is null ? null : options.ToNative(this);"
    )
    return [
        *summary(struct.doc),
        *block(f"public sealed unsafe partial class {name}", lines),
        *block("internal sealed unsafe partial class Call", [passing]),
    ]


def list_reading(model: Model, struct: Struct, member: Member) -> tuple[str, str]:
    c_type, place = member.type, f"Raw->@{member.name}"
    flags = {m.name for m in struct.members if m.type.name == "bool"}
    count = re.sub(
        r"[a-z_]+", lambda w: f"(Raw->@{w[0]}{' != 0' * (w[0] in flags)})", member.length
    )
    item = model.public(c_type.name)
    if c_type.depth == 1 and model.is_plain(c_type.name):
        return f"NativeArray<{item}>", f"new(Lease, {place}, {count})"
    address = f"(({model.raw(c_type)})items)" + ("[i]" if c_type.depth == 2 else " + i")
    if c_type.name == "char":
        item, element = "string", f"Utf8.Read({address})"
    elif model.is_plain(c_type.name):
        element = f"*{address}"
    elif model.kinds.get(c_type.name) is Kind.VIEW:
        element = f"new {item}(lease, {address})"
    else:
        raise untranslatable(struct, member)
    reader = f"static (lease, items, i) => {element}"
    return f"NativeList<{item}>", f"new(Lease, {place}, {count}, {reader})"


def reading(model: Model, struct: Struct, member: Member) -> tuple[str, str]:
    """The type of a result's property, and the expression that reads it."""
    c_type, place, path = member.type, f"Raw->@{member.name}", f"{struct.name}.{member.name}"
    public = model.public(c_type.name)
    if member.length:
        return list_reading(model, struct, member)
    if c_type.name == "char" and c_type.depth == 1:
        if path in NULLABLE_TEXT:
            return "string?", f"Lease.Keep(Utf8.ReadOptional({place}))"
        return "string", f"Lease.Keep(Utf8.Read({place}))"
    if c_type.name == "gw_bytes" and not c_type.depth:
        return "NativeArray<byte>", f"new(Lease, (byte*){place}.data, (int){place}.size)"
    if model.is_plain(c_type.name) and not c_type.depth and not c_type.fixed_length:
        return public, f"Lease.Keep({from_raw(member, place)})"
    if model.kinds.get(c_type.name) is Kind.VIEW and not c_type.depth:
        return public, f"new(Lease, &{place})"
    if model.kinds.get(c_type.name) is Kind.VIEW and c_type.depth == 1:
        lease = "Lease.Borrowed" if member.name in BORROWED else "Lease"
        return f"{public}?", f"{place} == null ? null : new {public}({lease}, {place})"
    if model.kinds.get(c_type.name) is Kind.RESOURCE and c_type.depth == 1:
        return f"{public}?", f"{place} == null ? null : new(new NativeHandle({place}, Lease))"
    raise untranslatable(struct, member)


def properties(model: Model, struct: Struct) -> Iterator[str]:
    for member in shown_members(struct):
        public, expression = reading(model, struct, member)
        yield from summary(member.doc)
        yield f"public {public} {pascal(member.name)} => {expression};"
        if member.name == "items":
            yield "public int Count => Items.Count;"
            yield f"public {model.public(member.type.name)} this[int index] => Items[index];"
            yield f"public {public}.Enumerator GetEnumerator() => Items.GetEnumerator();"


def view(model: Model, struct: Struct) -> list[str]:
    name, raw = pascal(struct.name), struct.name
    lines = [
        f"private readonly {raw}* _raw;",
        *block(f"internal {name}(Lease lease, {raw}* raw)", ["Lease = lease;", "_raw = raw;"]),
        "internal Lease Lease { get; }",
        f"internal {raw}* Raw => ({raw}*)Lease.Checked(_raw);",
        *properties(model, struct),
    ]
    use = f"internal {raw}* Use({name} view) {{ Use(view.Lease); return view.Raw; }}"
    return [
        *summary(struct.doc),
        *block(f"public readonly unsafe partial struct {name}", lines),
        *block("internal sealed unsafe partial class Call", [use]),
    ]


def resource(model: Model, struct: Struct) -> list[str]:
    name, raw = pascal(struct.name), struct.name
    lines = [
        f"internal {name}(NativeHandle handle) : base(handle) {{ }}",
        f"internal {raw}* Raw => ({raw}*)Address;",
        *properties(model, struct),
    ]
    overloads = [
        f"internal {raw}* Use({name} given) {{ Use(LeaseOf(given)); return given.Raw; }}",
        f"internal {raw}* Keep({name} given) {{ Keep(LeaseOf(given)); return given.Raw; }}",
        f"internal {raw}* Edit({name} given) {{ Edit(LeaseOf(given)); return given.Raw; }}",
        f"internal {name} Own({raw}* result) => new(Adopt(result));",
    ]
    return [
        *summary(struct.doc),
        *block(f"public sealed unsafe partial class {name} : NativeResource", lines),
        *block("internal sealed unsafe partial class Call", overloads),
    ]
