"""Changes a small header in each way, and checks what scripts/api.py makes of that."""

import sys
import tempfile
import unittest
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "scripts"))

import api  # noqa: E402
import api_description  # noqa: E402
import check_binding  # noqa: E402

RELEASED = "size_t size; char first; double scale; char last;"


def describe(**headers: str) -> tuple[list[str], dict[str, int]]:
    with tempfile.TemporaryDirectory() as folder:
        for name, text in headers.items():
            Path(folder, f"{name}.h").write_text(f"#include <stddef.h>\n{text}\n")
        return api.describe_api(Path(folder))


def options(members: str) -> str:
    return f"typedef struct gw_options {{ {members} }} gw_options;"


def faults_of(members: str) -> str:
    listed, _ = describe(a=options(RELEASED))
    return "\n".join(api.breaking_faults(listed, *describe(a=options(members))))


class ApiScript(unittest.TestCase):
    def test_an_option_may_start_at_the_old_size(self) -> None:
        self.assertEqual(faults_of(f"{RELEASED} double more; char flag;"), "")
        self.assertEqual(faults_of(f"{RELEASED} int padding; char flag;"), "")

    def test_an_option_may_not_lie_in_the_padding_at_the_end(self) -> None:
        self.assertIn("to 32 or later: gw_options.more", faults_of(f"{RELEASED} int more;"))

    def test_an_option_may_not_lie_in_the_padding_between_members(self) -> None:
        self.assertIn("padding", faults_of(RELEASED.replace("first;", "first; char more;")))

    def test_a_member_may_not_move(self) -> None:
        self.assertIn("changed", faults_of(RELEASED.replace("first;", "first; double more;")))

    def test_wasm32_has_its_own_layout(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "a.h").write_text("struct gw_a { char *text; int count; };")
            lines = list(api.describe_wasm32(Path(folder)))
        self.assertEqual(lines[1:], ["wasm32 gw_a.count at 4", "wasm32 size gw_a = 8"])

    def test_a_function_must_be_bound_or_excused(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "a.h").write_text("int gw_a(void); int gw_b(void); int gw_c(void);")
            described = api_description.describe(folder=Path(folder))
        faults = check_binding.faults_of(described, ["raw.gw_a() // gw_b"], "gw_c: no need")
        self.assertEqual(list(faults), ["not bound: gw_b"])

    def test_every_header_is_described(self) -> None:
        lines, _ = describe(
            unlisted="int gw_new(void);",
            engine="#include <box2d/box2d.h>\nGW_API b2Id gw_a(int i,\n b2Id *id);",
        )
        self.assertEqual(
            lines, ["function gw_a: b2Id (int, b2Id *)", "function gw_new: int (void)"]
        )


if __name__ == "__main__":
    unittest.main()
