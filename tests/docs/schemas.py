"""Checks that the schemas take every example and what the command writes, and refuse mistakes.

schemas.py COMMAND
"""

import json
import subprocess
import sys
from pathlib import Path

import jsonschema

ROOT = Path(__file__).resolve().parents[2]
SCHEMAS = {path.name: json.loads(path.read_text()) for path in (ROOT / "schemas").iterdir()}


def faults(kind, document):
    schema = SCHEMAS[f"{kind}.schema.json"]
    jsonschema.Draft7Validator.check_schema(schema)
    resolver = jsonschema.RefResolver(f"{kind}.schema.json", schema, store=SCHEMAS)
    validator = jsonschema.Draft7Validator(schema, resolver=resolver)
    return [error.message for error in validator.iter_errors(document)]


def check(kind, text, right, wrong):
    assert not faults(kind, json.loads(text)), faults(kind, json.loads(text))
    assert faults(kind, json.loads(text.replace(right, wrong))), f"{wrong} passes as a {kind}"


samples = ROOT / "tests/compatibility/version-1"
recipes = [*ROOT.glob("examples/biomes/*.json"), samples / "recipe.json"]
for path in recipes:
    check("recipe", path.read_text(), '"wavelength"', '"wavelenght"')
    check("recipe", path.read_text(), '"radius": ', '"radius": -1, "r": ')
check("recipe", (ROOT / "examples/stamps/crater.json").read_text(), '"tower.vox"', "7")
for path in [*ROOT.glob("examples/*/*.materials.json"), samples / "materials.json"]:
    check("materials", path.read_text(), '"name": ', '"friction": -1, "drag": -1, "name": ')
formats = (ROOT / "docs/formats.md").read_text().splitlines()
edits = [line for line in formats if line.startswith('    {"op"')]
assert len(edits) > 5
for line in edits:
    check("edit", line, '": [', '": [1, 2, 3, ')
hills = ROOT / "examples/biomes/hills.json"
levels = [
    ROOT / "examples/levels" / name
    for name in ("meadow.svg", "cavern.tmx", "island.png", "temple.aseprite", "mine.ldtk")
]
for path in [*levels, hills, samples / "level.json", samples / "map-level.json"]:
    command = [sys.argv[1], "build", path, "--art", "--triangles", "--navigation", "8"]
    command.append("--occluders")
    check("level", subprocess.check_output(command, text=True), '"static"', '"still"')
