"""Prints the linker's options that export the C functions that an entry point can call.

bindings/js/generator/exports.py bindings/js/src/runtime.ts
"""

import re
import sys
from pathlib import Path

# An import of types alone brings in no code.
IMPORT = re.compile(r'^(?:import|export) (?!type )[^;]*? from "(\.[^"]+)\.js";', re.MULTILINE)
HEADERS = Path(__file__).resolve().parents[3] / "include/groundwork"


def modules_of(entry: Path) -> set[Path]:
    """Those written by hand that the entry point imports, directly or not."""
    found: set[Path] = set()
    pending = [entry]
    while pending:
        module = pending.pop().resolve()
        if module not in found and "generated" not in module.parts[-2:]:
            found.add(module)
            pending += (module.parent / f"{name}.ts" for name in IMPORT.findall(module.read_text()))
    return found


def main(entry: Path) -> None:
    called = {
        name for file in modules_of(entry) for name in re.findall(r"gw_\w+", file.read_text())
    }
    # The raw layer calls these itself, to give options their defaults.
    for header in HEADERS.glob("*.h"):
        called.update(re.findall(r"gw_init_\w+", header.read_text()))
    for name in sorted(called):
        print(f"-Wl,--export-if-defined={name}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
