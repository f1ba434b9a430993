"""Runs the commands and code of docs/csharp.md, and the example, outside the checkout."""

import os
import re
import shutil
import subprocess
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
PAGE = (ROOT / "docs/csharp.md").read_text()


def blocks(language: str) -> list[str]:
    found: list[str] = re.findall(rf"^```{language}\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)
    assert found, f"the page has no {language}"
    return found


def run(script: str, folder: Path) -> str:
    done = subprocess.run(["sh", "-ec", script], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, f"{script}\n{done.stdout}{done.stderr}"
    return done.stdout


def check_package(package: Path) -> None:
    names = zipfile.ZipFile(package).namelist()
    assert "lib/netstandard2.1/Groundwork.Managed.dll" in names
    has_windows = (ROOT / "build/windows/groundwork.dll").exists()
    assert ("runtimes/win-x64/native/groundwork.dll" in names) == has_windows


def check_reload(game: Path) -> None:
    """The example must blast again after a save that moves the start to the top of the hill."""
    level = game / "hill.svg"
    command = ["dotnet", str(next(game.glob("bin/*/*/Game.dll"))), str(level), "2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as example:
        try:
            assert example.stdout and example.stdout.readline().startswith("Loaded")
            level.write_text(level.read_text().replace('cx="50" cy="260"', 'cx="300" cy="200"'))
            assert example.wait(timeout=60) == 0
            assert "The ground was at 220, and is now at 244." in example.stdout.read()
        finally:
            example.kill()


def main(folder: Path) -> None:
    package = next(ROOT.glob("build/csharp/*.nupkg"))
    check_package(package)
    copy = folder / "groundwork"
    for file in (
        package,
        ROOT / "bindings/csharp/example/Program.cs",
        ROOT / "examples/tutorial/hill.svg",
    ):
        (copy / file.relative_to(ROOT)).parent.mkdir(parents=True)
        shutil.copy(file, copy / file.relative_to(ROOT))
    shutil.copy(ROOT / "bindings/csharp/nuget.config", folder)
    # The environment sets MSBuild's properties too. A new cache cannot hold an older package.
    os.environ.update(NUGET_PACKAGES=str(folder / "cache"), NuGetAudit="false")
    os.environ.update(TreatWarningsAsErrors="true", AnalysisLevel="8-recommended")

    printed = run("".join(blocks("shell")), folder)
    assert printed.endswith(blocks("text")[0]), printed
    game = folder / "Game"
    check_reload(game)
    (game / "Program.cs").write_text("".join(blocks("csharp")))
    for source in ("levels/dungeon.svg", "biomes/hills.json"):
        shutil.copy(ROOT / "examples" / source, game)
    printed = run("dotnet run --no-restore", game)
    for words in ("missing.svg", "The path is Found", "On the ground: True"):
        assert words in printed, printed


with tempfile.TemporaryDirectory() as temporary:
    main(Path(temporary))
