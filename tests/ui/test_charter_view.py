"""Charter's views under the real pointer and keys."""
import math
import os
import xml.etree.ElementTree as ElementTree
from pathlib import Path

from driver import Atspi, Editor, WindowTest, wait_for, xdotool
from models import drop
from workbench import write

FILE = "test.level.xml"
LEVEL = """<level version="1">
  <box name="Floor" position="0 -0.5 0" size="40 1 40" locked="true"/>
  <box name="Crate" position="0 0.5 0"/>
  <spawner name="Wave" position="-5 0 4"/>
  <marker name="Exit" position="5 0 4"/>
  <region name="Gate" position="0 1.5 -5"/>
</level>"""

# Hardware codes, whatever is printed on the keys.
W_KEY, I_KEY = 25, 31
METRE = 40  # Pixels.


def pull(start: tuple[int, int], end: tuple[int, int], *before_release: str) -> None:
    moves = [word for step in (1, 2, 3) for word in
             ("mousemove", *(a + (b - a) * step // 3 for a, b in zip(start, end)), "sleep", 0.04)]
    xdotool("mousemove", *start, "sleep", 0.1, "mousedown", 1, *moves, *before_release, "mouseup", 1)


def expect(editor: Editor, path: str, name: str, wanted: str | None) -> None:
    def holds() -> bool:
        editor.act("save")
        node = ElementTree.parse(FILE).find(path)
        return node is not None and node.get(name) == wanted
    wait_for(holds, f"{name} to be {wanted}")


def look_down(editor: Editor) -> tuple[int, int]:
    """Returns where the origin is."""
    editor.act("view-side", "top")
    editor.screenshot()
    view = editor.find("^Top view$")
    box = view.get_extents(Atspi.CoordType.WINDOW)
    distance = min(box.width, box.height) / 2 / METRE / math.tan(math.radians(25))
    editor.act("set-camera", f"0 {distance} 0 0 0 0")
    editor.act("set-grid-step", 0.5)
    editor.screenshot()
    return editor.middle(view)


def read_eye(editor: Editor) -> list[float]:
    return [float(word) for word in editor.read_state("set-camera").split()[:3]]


def fly(editor: Editor, code: int) -> list[float]:
    """From 20 m along +Z, with the right button held."""
    editor.act("set-camera", "0 2 20 0 2 0")
    wait_for(lambda: read_eye(editor) == [0, 2, 20], "the camera")
    xdotool("mousemove", *editor.middle(editor.find("^Perspective view$")), "mousedown", 3, "keydown", code)
    try:
        wait_for(lambda: read_eye(editor)[2] < 19, "the flight")
    finally:
        xdotool("keyup", code, "mouseup", 3)
    return read_eye(editor)


class View(WindowTest):
    def test_gizmos_and_wires_edit_the_level(self) -> None:
        editor = self.start(write(FILE, LEVEL))
        x, y = look_down(editor)

        xdotool("mousemove", x + 5, y + 5, "sleep", 0.1, "click", 1)
        pull((x - 25, y - 25), (x - 25, y - 25 - 2 * METRE))
        expect(editor, "box[@name='Crate']", "size", "1 3 1")
        editor.act("undo")
        pull((x + 60, y), (x + 60 + 2 * METRE + 6, y + 30))
        expect(editor, "box[@name='Crate']", "position", "2 0.5 0")
        pull((x + 2 * METRE, y + 60), (x, y + 200), "key", "Escape")
        editor.press("Up", "e")
        expect(editor, "box[@name='Crate']", "position", "2 0.5 -0.5")
        middle = (x + 2 * METRE, y - METRE // 2)
        pull((middle[0] + 50, middle[1] + 50), (middle[0] + 70, middle[1] - 66))
        expect(editor, "box[@name='Crate']", "rotation", "0 90 0")
        for _ in range(3):
            editor.act("undo")
        expect(editor, "box[@name='Crate']", "position", "0 0.5 0")

        editor.press("w")
        xdotool("keydown", "Shift_L")
        pull((x + 60, y), (x + 60 - 3 * METRE, y))
        xdotool("keyup", "Shift_L")
        expect(editor, "box[3]", "position", "-3 0.5 0")
        editor.press("l")
        pull((x - 5 * METRE, y + 4 * METRE), (x + 5 * METRE, y + 4 * METRE))
        expect(editor, "spawner", "goal", "Exit")
        editor.press("w")
        plug = (x - 5 * METRE - 28, y + 4 * METRE - 28)
        pull(plug, (x + METRE, y - 4 * METRE))
        expect(editor, "spawner", "trigger", "Gate")

    def test_dropped_files_go_to_what_is_under_them(self) -> None:
        editor = self.start(write(FILE, LEVEL))
        x, y = look_down(editor)
        material = write("gold.material.xml", '<material version="1"/>')
        drop(editor, material, lambda: expect(editor, "box[@name='Crate']", "material", material), (x, y))
        script = write("gate.lua", "function on_enter(who) end")
        drop(editor, script, lambda: expect(editor, "region", "script", script), (x + METRE, y - 4 * METRE))
        actor = write("guard.actor.xml", '<actor version="1"/>')
        drop(editor, actor, lambda: expect(editor, "spawner", "actor", actor), (x - 5 * METRE + 18, y + 4 * METRE))

    def test_flying_goes_by_the_place_of_a_key(self) -> None:
        editor = self.start(write(FILE, LEVEL))
        editor.act("gizmo", "select")
        editor.screenshot()
        self.assertEqual(fly(editor, W_KEY)[:2], [0, 2])
        self.assertEqual(editor.read_state("gizmo"), "select")

        editor.act("edit-keys")
        editor.find("^Forward key$").do_action(0)
        wait_for(lambda: editor.look("^Press a key$"), "the question")
        xdotool("key", I_KEY)
        settings = Path(os.environ["XDG_CONFIG_HOME"], "gesso", "preferences.ini")
        wait_for(lambda: settings.exists() and f"key-forward={I_KEY}" in settings.read_text(), "the key to be kept")
        editor.press("Escape")
        self.assertEqual(fly(editor, I_KEY)[:2], [0, 2])
