"""An ambush is built, played and kept in Charter, with the real pointer and keys."""
import json
import math
import os
import xml.etree.ElementTree as ElementTree
from collections.abc import Callable
from pathlib import Path
from typing import Any

from driver import Atspi, Editor, GLib, drafts_hold, wait_for, xdotool
from models import ViewerTest
from workbench import write

FILE = "yard.level.xml"
LEVEL = """<level version="1">
  <box name="Floor" position="0 -0.5 0" size="30 1 30"/>
  <group name="Props"/>
  <player-start name="Start" position="0 0 6"/>
  <marker name="Exit" position="-6 0 0"/>
</level>
"""
METRE = 30  # Pixels.


def look_down(editor: Editor) -> Callable[[float, float], None]:
    """Returns what clicks on the ground at an X and a Z."""
    editor.act("view-side", "top")
    editor.screenshot()
    view = editor.find("^Top view$")
    box = view.get_extents(Atspi.CoordType.WINDOW)
    editor.act("set-camera", f"0 {min(box.width, box.height) / 2 / METRE / math.tan(math.radians(25))} 0 0 0 0")
    editor.act("set-grid-step", 1.0)
    editor.screenshot()
    left, top = editor.middle(view)

    def click(x: float, z: float) -> None:
        xdotool("mousemove", left + round(x * METRE), top + round(z * METRE), "sleep", 0.1, "click", 1)
    return click


def wait_for_file(editor: Editor, holds: Callable[[Any], Any], what: str) -> Any:
    def read() -> Any:
        editor.press("ctrl+s")
        root = ElementTree.parse(FILE).getroot()
        return [root] if holds(root) else None
    return wait_for(read, what)[0]


def find_line(editor: Editor, name: str) -> Any:
    return editor.find(f"^{name}$", "tree item")


def enter(editor: Editor, text: str) -> None:
    editor.type(text)
    editor.press("Return")


def read_numbers(text: str) -> list[float]:
    return [float(word) for word in text.replace(";", " ").split()]


class Charter(ViewerTest):
    def build_an_ambush(self, editor: Editor) -> None:
        click = look_down(editor)
        editor.click(editor.find("^Place Box$"))
        click(5.5, -3.5)
        find_line(editor, "Box")
        editor.click(editor.find("^Place Drawn Region$"))
        for corner in (-2, 4), (2, 4), (2, 8), (-2, 8):
            click(*corner)
        editor.press("Return")
        find_line(editor, "Region")
        editor.press("F2")
        editor.find("^New Name$")
        enter(editor, "Gate")
        find_line(editor, "Gate")
        editor.press("shift+a")
        enter(editor, "spawn")
        find_line(editor, "Spawner")

        wait_for(lambda: editor.find("^Trigger$", "text").get_extents(Atspi.CoordType.WINDOW).y > 0, "the rows")
        editor.click(editor.find("^Trigger$", "text"))
        editor.press("Down")
        editor.find("^Menu$")
        editor.press("Return")
        wait_for_file(editor, lambda level: level.find("spawner[@trigger='Gate']") is not None, "the trigger")
        editor.click(editor.find("^Goal$", "text"))
        enter(editor, "Exit")

    def test_an_ambush_is_built_played_undone_and_reopened(self) -> None:
        editor = self.start(write(FILE, LEVEL))
        self.build_an_ambush(editor)
        level = wait_for_file(editor, lambda level: level.find("spawner[@goal='Exit']") is not None, "the goal")
        self.assert_near(read_numbers(level.find("box[@name='Box']").get("position")), (5.5, 0.5, -3.5), 0.51)
        x, _, z = read_numbers(level.find("region").get("position", "0 0 0"))
        corners = read_numbers(level.find("region").get("corners", "-2 -2; -2 2; 2 2; 2 -2"))
        self.assertEqual({(x + a, z + b) for a, b in zip(corners[::2], corners[1::2])},
                         {(-2, 4), (2, 4), (2, 8), (-2, 8)})

        built = Path(FILE).read_text()
        editor.press("F5")
        editor.find("arrives at Exit")
        editor.press("shift+F6")
        wait_for(lambda: not editor.call("Describe", GLib.Variant("(s)", ("stop-level",)))[0][0], "the run to stop")
        self.assertNotIn("•", xdotool("getwindowname", editor.window))
        editor.press("ctrl+z")
        wait_for_file(editor, lambda level: level.find("spawner").get("goal") is None, "the undo")
        editor.press("ctrl+shift+z")
        wait_for_file(editor, lambda level: Path(FILE).read_text() == built, "the redo")

        editor.press("ctrl+w")
        wait_for(lambda: not editor.look("^Entities$"), "the tab to close")
        editor.press("ctrl+shift+t")
        editor.click(find_line(editor, "Spawner"))
        wait_for(lambda: Atspi.Text.get_text(editor.find("^Trigger$", "text"), 0, 4) == "Gate", "the trigger")
        editor.act("export-json-to", os.path.abspath("window.json"))
        wait_for(Path("window.json").exists, "the export")
        self.cli("convert", FILE, "command.json")
        self.assertEqual(json.loads(Path("window.json").read_text()), json.loads(Path("command.json").read_text()))

    def test_regrouping_survives_a_crash(self) -> None:
        editor = self.start(write(FILE, LEVEL))
        editor.screenshot()
        x, y = editor.middle(find_line(editor, "Exit"))
        editor.drag_from(x, y, 0, editor.middle(find_line(editor, "Props"))[1] - y)
        wait_for(lambda: drafts_hold('    <marker'), "a draft with the marker in the group")
        editor.kill()
        editor = self.start()
        find_line(editor, "Props")
        wait_for_file(editor, lambda level: level.find("group/marker") is not None, "the recovered group")
