"""Runs the commands, code and JSON of the README and the manual, and checks their links.

    snippets.py BUILD_FOLDER COMPILER [FLAG...]

Lines that run make are CI's own steps. The window is opened by the studio's tests, so here its
commands only have to get as far as finding no display.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(sys.argv[1])
LIBRARIES = [BUILD / "libgroundwork.a", BUILD / "libgroundwork_runtime.a"]
LIBRARIES += ["-lexpat", "-lpng", "-lz", "-lzstd", "-lm", "-pthread"]

# What a snippet may take for granted. It stands in a block of its own, so it may declare them anew.
PROGRAM = """#include <groundwork/groundwork.h>
#include <stdio.h>
%s
#define upload(...) (void)0
#define draw_quad(source, crop, corner, across, down) (void)(corner)
#define add(a, b) ((gw_vec2){(a).x + (b).x, (a).y + (b).y})
int main(void) {
    gw_error error;
    gw_load_options loading = gw_default_load_options();
    loading.art = true;
    gw_level *level = gw_load_level("%s", &loading, &error);
    const gw_tile_layer *layer = level->tile_layer_count ? level->tile_layers[0] : NULL;
    const gw_tile_block *block = layer ? layer->blocks : NULL;
    gw_vec2 wall[] = {{0, 0}, {90, 0}, {90, 90}, {0, 90}};
    gw_vec2 door[] = {{20, 40}, {40, 40}, {40, 90}, {20, 90}};
    { %s
      if (error.status != GW_OK) { puts(error.text); return 1; } }
}"""


def run(*command, allowed=""):
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    said = result.stdout + result.stderr
    assert result.returncode == 0 or (allowed and allowed in said), f"{command}\n{said}"
    return said


def run_commands(text):
    for line in text.splitlines():
        if not line.startswith(("make", "sudo", "cc ")):
            window = "-o FILE.png" if re.search(r"groundwork (play|edit)", line) else ""
            run("sh", "-ec", line, allowed=window)


def run_console(text):
    """Each command after a $ must print the lines that follow it, where ... stands for any."""
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
        printed = run("sh", "-ec", command)
        pattern = ".*".join(re.escape(part) for part in shown.split("...\n"))
        assert re.fullmatch(pattern, printed, re.DOTALL), f"{command}\n{printed}"


def run_c(text):
    source = "hills.json" if "volume" in text else "cavern.tmx"
    extra, libraries = "", LIBRARIES
    if "chipmunk" in text:
        extra = "#include <groundwork/chipmunk.h>"
        libraries = [BUILD / "adapters/libgroundwork_chipmunk.a", *LIBRARIES, "-lchipmunk"]
    Path("snippet.c").write_text(PROGRAM % (extra, source, text))
    run(*sys.argv[2:], f"-I{ROOT}/include", "snippet.c", *libraries, "-o", "snippet")
    run("./snippet")


def run_json(text):
    Path("snippet.json").write_text(text)
    source = [] if "format" in json.loads(text) else ["meadow.svg", "--materials"]
    run("build/groundwork", "build", *source, "snippet.json")


def run_make(text):
    Path("Makefile").write_text(text)
    run("make", "build/meadow.json", "-B")


RUNNERS = {
    "sh": run_commands,
    "console": run_console,
    "c": run_c,
    "json": run_json,
    "make": run_make,
}


def check_links(page, text):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        path = page.parent / target if target else page
        assert path.exists(), f"{page.name} links to {target}"
        headings = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE) if anchor else [""]
        anchors = [
            re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
        ]
        assert anchor in anchors, f"{page.name} links to {target}#{anchor}"


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    shutil.copytree(ROOT / "examples", "examples")
    for examples in ("levels", "biomes"):
        shutil.copytree(ROOT / "examples" / examples, ".", dirs_exist_ok=True)
    Path("levels").symlink_to("examples/levels")
    Path("build").mkdir()
    Path("include").symlink_to(ROOT / "include")
    for built in [BUILD / "groundwork", BUILD / "adapters", *BUILD.glob("libgroundwork*")]:
        Path("build", built.name).symlink_to(built)
    os.environ["PATH"] = f"{BUILD}:{os.environ['PATH']}"
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "MAKEFLAGS"):
        os.environ.pop(name, None)
    count = 0
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        check_links(page, page.read_text())
        for language, text in re.findall(r"^```(\w+)\n(.*?)^```", page.read_text(), re.M | re.S):
            if language in RUNNERS:
                RUNNERS[language](text)
                count += 1
    assert count > 15
