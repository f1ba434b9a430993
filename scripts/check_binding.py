"""Fails if a function of the public API is not bound in a language.

    scripts/check_binding.py FOLDER SOURCE_PATTERN...     such as: bindings/js 'src/**/*.ts'

A function is bound if the sources that are written by hand name it, outside a comment. Raw layers
keep C's names for that reason, and nothing in a folder called `generated` counts. A gw_init_
function needs no mention, since raw layers call those. FOLDER/unbound.txt lists what has no place
in the language, as lines of `name: reason`.
"""

import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from api_description import Api, describe

COMMENTS = re.compile(r"/\*.*?\*/|--\[\[.*?\]\]|(?://|-- )[^\n]*", re.DOTALL)


def faults_of(api: Api, sources: Iterable[str], excuses: str) -> Iterator[str]:
    named = {name for text in sources for name in re.findall(r"gw_\w+", COMMENTS.sub("", text))}
    named |= {struct.initializer for struct in api.structs.values()}
    excused = set(re.findall(r"^(gw_\w+): \S", excuses, re.MULTILINE))
    for name in sorted(api.functions.keys() - named - excused):
        yield f"not bound: {name}"
    for name in sorted(excused - (api.functions.keys() - named)):
        yield f"bound or gone, so take it out of unbound.txt: {name}"


def main(folder: Path, patterns: list[str]) -> int:
    api = describe()
    files = [file for pattern in patterns for file in folder.glob(pattern)]
    sources = (file.read_text() for file in files if "generated" not in file.parts)
    excuses = folder / "unbound.txt"
    faults = list(faults_of(api, sources, excuses.read_text() if excuses.exists() else ""))
    print("\n".join(faults) or f"{folder} accounts for all {len(api.functions)} functions")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), sys.argv[2:]))
