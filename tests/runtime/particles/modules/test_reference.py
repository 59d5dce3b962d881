"""The module reference in the manual."""
import subprocess
import sys
from pathlib import Path

from workbench import PROGRAMS, Workbench

ROOT = Path(__file__).resolve().parents[4]
PAGE = (ROOT / "docs/particle-modules.md").read_text(encoding="utf-8")


class Reference(Workbench):
    def test_the_page_is_current(self):
        command = [sys.executable, ROOT / "tools/make-module-reference", "--print", PROGRAMS / "gesso-cli"]
        made = subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout
        self.assertEqual(PAGE.splitlines(), made.splitlines(), "run tools/make-module-reference")

    def test_it_lists_every_property(self):
        for node in self.ask("schema")["types"]:
            if node["kind"] == "particles":
                section = PAGE.split(f"(`{node['name']}`)\n")[1].split("\n#")[0]
                for name in {entry["name"] for entry in node["properties"]} - {"enabled"}:
                    self.assertIn(f"| `{name}` |", section)
