"""Charter's views under the real pointer and keys."""
import math
import os
import xml.etree.ElementTree as ElementTree
from pathlib import Path

from driver import Atspi, Editor, WindowTest, wait_for, xdotool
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
        editor.act("view-side", "top")
        editor.screenshot()
        view = editor.find("^Top view$")
        box = view.get_extents(Atspi.CoordType.WINDOW)
        metre = 40
        distance = min(box.width, box.height) / 2 / metre / math.tan(math.radians(25))
        editor.act("set-camera", f"0 {distance} 0 0 0 0")
        editor.act("set-grid-step", 0.5)
        editor.screenshot()
        x, y = editor.middle(view)

        xdotool("mousemove", x + 5, y + 5, "sleep", 0.1, "click", 1)
        pull((x + 60, y), (x + 60 + 2 * metre + 6, y + 30))
        expect(editor, "box[@name='Crate']", "position", "2 0.5 0")
        pull((x + 2 * metre, y + 60), (x, y + 200), "key", "Escape")
        editor.press("Up", "e")
        expect(editor, "box[@name='Crate']", "position", "2 0.5 -0.5")
        middle = (x + 2 * metre, y - metre // 2)
        pull((middle[0] + 50, middle[1] + 50), (middle[0] + 70, middle[1] - 66))
        expect(editor, "box[@name='Crate']", "rotation", "0 90 0")
        for _ in range(3):
            editor.act("undo")
        expect(editor, "box[@name='Crate']", "position", "0 0.5 0")

        editor.press("w")
        xdotool("keydown", "Shift_L")
        pull((x + 60, y), (x + 60 - 3 * metre, y))
        xdotool("keyup", "Shift_L")
        expect(editor, "box[3]", "position", "-3 0.5 0")
        editor.press("l")
        pull((x - 5 * metre, y + 4 * metre), (x + 5 * metre, y + 4 * metre))
        expect(editor, "spawner", "goal", "Exit")
        editor.press("w")
        plug = (x - 5 * metre - 28, y + 4 * metre - 28)
        pull(plug, (x + metre, y - 4 * metre))
        expect(editor, "spawner", "trigger", "Gate")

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
