"""Each function under its C name, with JavaScript's values in and out, and errors as exceptions.

Errors, hosts and counts are not parameters. A struct that a function fills if it returns true is
its result, or else null. A result that is plain data is copied and freed. What no rule covers is a
Pointer, for the hand-written layer to fill.
"""

from collections.abc import Iterator

from api_description import Function, Member, Type
from structs import doc
from values import SCALARS, Values, camel, title

# Structs that a function reads as well as fills.
CHANGED_IN_PLACE = {"gw_character"}
# Parameters that the headers say may be NULL, other than options.
OPTIONAL = {"within"}
# Results that last until the next call, and that the headers say are never NULL.
NEVER_NULL = {"gw_platform_route", "gw_route", "gw_visibility"}


def word_type(kind: Type) -> str:
    return "bigint" if kind.name == "uint64_t" and not kind.depth else "number"


class FunctionCode:
    def __init__(self, values: Values, function: Function) -> None:
        self.values, self.function = values, function
        self.structs = values.api.structs
        self.parameters = ["m: Wasm"]
        self.words: list[str] = []  # what the C function is given
        self.setup: list[str] = []
        self.filled = ""  # the struct that it fills
        self.can_fail = False
        self.returns_struct = function.result.name in self.structs and not function.result.depth
        if self.returns_struct:
            self.make_room(function.result.name)
        counts: dict[str, str] = {}
        for parameter in function.parameters:
            if parameter.name in counts:
                self.words.append(counts[parameter.name])
            else:
                self.add(parameter, counts)

    def make_room(self, struct: str) -> None:
        self.filled = struct
        self.setup.append(f"const out = m.allocate({self.structs[struct].size});")
        self.words.append("out")

    def add(self, parameter: Member, counts: dict[str, str]) -> None:
        kind, name = parameter.type, camel(parameter.name)
        struct = self.structs.get(kind.name) if kind.depth == 1 else None
        is_out = struct and not (
            kind.const or struct.held or struct.initializer or parameter.length
        )
        is_flag = self.function.result.name == "bool"
        if kind.name == "gw_error":
            self.can_fail = True
            self.words.append("m.clearError()")
        elif kind.name == "gw_host":
            self.words.append("m.host")
        elif is_out and is_flag and not self.filled and kind.name not in CHANGED_IN_PLACE:
            self.make_room(kind.name)
        else:
            is_numbers = kind.name in SCALARS and kind.depth == 1
            value = self.values.array(kind) if is_numbers else self.values.of(parameter)
            if not value or not value.put or (kind.depth and not kind.const):
                given, word = "Pointer", name
            elif value.input == "string":
                given, word = "string | null", f"{name} === null ? 0 : m.putText({name})"
            elif parameter.name in OPTIONAL:
                given = f"{value.input} | null"
                word = f"{name} === null ? 0 : {value.put.format(value=name)}"
            else:
                given, word = value.input, value.put.format(value=name)
                if parameter.length:
                    counts[parameter.length] = value.items.format(value=name)
            self.parameters.append(f"{name}: {given}")
            self.words.append(word)

    def result(self) -> tuple[str, list[str]]:
        """Its type, and the statements that return it from `result`."""
        kind = self.function.result
        if self.filled:
            value = self.values.in_place(self.filled)
            read = value.read.format(at="out")
            if self.returns_struct or self.can_fail:
                return value.type, [f"return {read};"]
            return f"{value.type} | null", [f"return result ? {read} : null;"]
        if kind.name == "void" or (kind.name == "bool" and self.can_fail):
            return "void", []
        if kind.name in self.values.api.enums:
            return f"T.{title(kind.name)}", [f"return hand.wordAt({kind.name}, result);"]
        if not kind.depth:
            read = {
                "bool": "result !== 0",
                "uint64_t": "BigInt.asUintN(64, result)",
                "size_t": "result >>> 0",
                "uint32_t": "result >>> 0",
            }.get(kind.name, "result")
            return self.values.in_place(kind.name).type, [f"return {read};"]
        if kind.name == "char":
            return "string | null", ["return result ? m.text(result) : null;"]
        if kind.name not in self.structs or self.structs[kind.name].held:
            return "Pointer", ["return result;"]
        value = self.values.in_place(kind.name)
        read = value.read.format(at="result")
        if not kind.const:
            return value.type, [f"try {{ return {read}; }} finally {{ m.c.gw_free(result); }}"]
        if self.can_fail or kind.name in NEVER_NULL:
            return value.type, [f"return {read};"]
        return f"{value.type} | null", [f"return result ? {read} : null;"]

    def export(self) -> str:
        """Its line in the interface of the module's exports."""
        words = ["out: number"] if self.returns_struct else []
        words += [f"{camel(p.name)}: {word_type(p.type)}" for p in self.function.parameters]
        is_void = self.returns_struct or self.function.result.spelling == "void"
        result = "void" if is_void else word_type(self.function.result)
        return f"  {self.function.name}({', '.join(words)}): {result};"

    def wrapper(self) -> Iterator[str]:
        name, kind = self.function.name, self.function.result
        result, ending = self.result()
        if self.can_fail:
            is_flag = kind.depth or kind.name == "bool"
            ending.insert(0, "if (!result) m.throwError();" if is_flag else "m.throwAnyError();")
        call = f"m.c.{name}({', '.join(self.words)});"
        call = f"const result = {call}" if "result" in "".join(ending) else call
        lines = [*self.setup, call, *ending]
        if any(word in "".join(lines) for word in ("m.put", "m.allocate")):
            lines = ["const mark = m.mark();", "try {", *lines, "} finally { m.release(mark); }"]
        signature = f"{name}({', '.join(self.parameters)}): {result}"
        yield f"{doc(self.function.doc)}export function {signature} {{"
        yield from (f"  {line}" for line in lines)
        yield "}"
