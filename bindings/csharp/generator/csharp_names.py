"""What each C type is in C#, and what it is called there."""

import os
import re
from enum import Enum, auto
from xml.sax.saxutils import escape

from api_description import Api, Struct, Type

SCALARS = {
    "bool": "byte",
    "char": "byte",
    "double": "double",
    "float": "float",
    "int": "int",
    "int8_t": "sbyte",
    "int16_t": "short",
    "int32_t": "int",
    "int64_t": "long",
    "size_t": "nuint",
    "uint8_t": "byte",
    "uint16_t": "ushort",
    "uint32_t": "uint",
    "uint64_t": "ulong",
    "void": "void",
}

# These would clash with a type that nearly every game has in scope.
RENAMED = {"gw_color": "Rgba", "gw_range": "BufferRange", "gw_value_type": "PropertyType"}

# The public layer has exceptions, arrays and a class of its own in place of these.
RAW_ONLY = {"gw_error", "gw_bytes", "gw_host_extension"}

C_ONLY_SENTENCE = re.compile(r"gw_free|gw_default_|gain members|will not grow")


class Kind(Enum):
    VALUE = auto()  # holds no pointer, so the public struct is the raw one
    OPTIONS = auto()  # a class that begins with the library's defaults
    RESOURCE = auto()  # a result that must be freed: a disposable class
    VIEW = auto()  # a part of such a result: a struct that points into it
    RAW = auto()  # has no generated public form


def pascal(name: str) -> str:
    return RENAMED.get(name) or "".join(w.capitalize() for w in name.removeprefix("gw_").split("_"))


def camel(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(word.capitalize() for word in rest)


def enum_names(constants: list[str]) -> list[str]:
    """Without the words that they all begin with."""
    start = os.path.commonprefix(constants).rfind("_") + 1
    return [pascal(constant[start:].lower()) for constant in constants]


def summary(doc: str) -> list[str]:
    """A header's comment, less what only C needs to be told."""
    text = " ".join(s for s in re.split(r"(?<=\.) ", doc) if not C_ONLY_SENTENCE.search(s))
    text = re.sub(r"`(\w+)`", lambda word: f"<c>{pascal(word[1])}</c>", escape(text))
    return [f"/// <summary>{text.replace('NULL', 'null')}</summary>"] if text else []


class Model:
    def __init__(self, api: Api) -> None:
        self.api = api
        self.kinds: dict[str, Kind] = {}
        for struct in api.structs.values():
            self.kinds[struct.name] = self._kind_alone(struct)
        for function in api.functions.values():
            result = function.result
            is_owned = result.depth == 1 and not result.const
            # Properties are a part of most things, and a result only of gw_read_recipe_tree.
            if is_owned and result.name in self.kinds.keys() - RAW_ONLY - {"gw_properties"}:
                self.kinds[result.name] = Kind.RESOURCE
        for function in api.functions.values():
            self._reach(function.result.name, set())

    def _kind_alone(self, struct: Struct) -> Kind:
        if struct.name in RAW_ONLY or not struct.members:
            return Kind.RAW
        types = [member.type for member in struct.members]
        if all(not t.depth and self.kinds.get(t.name, Kind.VALUE) is Kind.VALUE for t in types):
            is_options = struct.name.endswith("_options")
            return Kind.OPTIONS if is_options else Kind.VALUE
        return Kind.OPTIONS if struct.initializer else Kind.RAW

    def _reach(self, name: str, seen: set[str]) -> None:
        if name in self.kinds.keys() - RAW_ONLY - seen:
            seen.add(name)
            if self.kinds[name] is Kind.RAW:
                self.kinds[name] = Kind.VIEW
            for member in self.api.structs[name].members:
                self._reach(member.type.name, seen)

    def structs(self, kind: Kind) -> list[Struct]:
        return [struct for struct in self.api.structs.values() if self.kinds[struct.name] is kind]

    def is_plain(self, name: str) -> bool:
        """Whether C# can copy one as it lies."""
        return name in SCALARS or name in self.api.enums or self.kinds.get(name) is Kind.VALUE

    def raw(self, c_type: Type) -> str:
        if c_type.name == "function":
            return "IntPtr"
        name = c_type.name
        return SCALARS.get(name, pascal(name) if self.is_plain(name) else name) + "*" * c_type.depth

    def public(self, name: str) -> str:
        return "bool" if name == "bool" else SCALARS.get(name, pascal(name))
