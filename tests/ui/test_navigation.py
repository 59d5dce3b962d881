"""Navigation in Charter's window, by the pointer and the keys."""
import math
import re
from pathlib import Path

from driver import Atspi, Editor, WindowTest, wait_for, xdotool
from workbench import write

LEVEL = "yard.level.xml"
YARD = """<level version="1">
  <agent name="Soldier"/>
  <agent name="Ogre" radius="0.9" height="3"/>
  <box name="Floor" position="0 -0.5 0" size="20 1 20" locked="true"/>
  <box name="Plug" position="0 0.6 3" size="1.5 1.2 1.5"/>
  <box name="North" position="0 0.6 -5.6" size="0.4 1.2 10"/>
  <box name="South" position="0 0.6 5.6" size="0.4 1.2 10"/>
  <marker name="A" position="-5 0 0"/>
  <marker name="B" position="5 0 0"/>
</level>
"""
METRE, PIN_HEIGHT = 30, 24  # Pixels.


def save(editor: Editor, holding: str) -> str:
    def read() -> str | None:
        editor.act("save")
        text = Path(LEVEL).read_text()
        return text if re.search(holding, text) else None
    return str(wait_for(read, f"{holding} in the file"))


def look_down(editor: Editor) -> tuple[int, int]:
    """Returns where the origin is on the screen."""
    editor.act("view-side", "top")
    view = editor.find("^Top view$")
    editor.screenshot()
    box = view.get_extents(Atspi.CoordType.WINDOW)
    editor.act("set-camera", f"0 {min(box.width, box.height) / 2 / METRE / math.tan(math.radians(25))} 0 0 0 0")
    editor.screenshot()
    x, y = editor.middle(view)
    return x, y


class Navigation(WindowTest):
    def test_a_designers_round(self) -> None:
        editor = self.start(write(LEVEL, YARD))
        editor.act("panel-navigation")
        x, y = look_down(editor)
        editor.find("in cells of 0.075 m")

        editor.act("set-path", "-5 0 0 7 0 0")
        editor.find("^12 m, which takes 4 s")
        editor.drag_from(x + 7 * METRE, y - PIN_HEIGHT, -4 * METRE, 0)
        editor.find(r"^(8|7\.9|8\.1) m, which takes")
        editor.click(editor.find("^Keep as Test$", "push button"))
        editor.find("^1 of 1 test passes")
        self.assertIn('max-length="9"', save(editor, "<expect-path"))
        editor.act("test-path")

        # The test fails while the box is still being dragged into the gap.
        editor.act("select", "Plug")
        editor.screenshot()
        xdotool("mousemove", x, y + 3 * METRE + 60, "sleep", 0.1, "mousedown", 1, "mousemove", x, y + METRE + 60,
                "sleep", 0.1, "mousemove", x, y + 60)
        try:
            editor.find("Soldier cannot walk from")
        finally:
            xdotool("mouseup", 1)
        editor.press("ctrl+z")
        editor.find("^1 of 1 test passes")

        editor.press("shift+n", "y")
        editor.find("in cells of 0.15 m")
        xdotool("mousemove", x, y, "sleep", 0.1, "click", 1)
        editor.find("^A gap of 1.2 m between .* Ogre needs 1.8 m")
        editor.press("Escape", "shift+n")
        editor.find("in cells of 0.075 m")

        before = save(editor, "")
        editor.click(editor.find("^Generate Cover$", "push button"))
        count = save(editor, "<cover").count("<cover")
        editor.act("set-threat", "-8 0 -5")
        exposed, safe = map(int, re.findall(r"\d+", editor.find(r"exposed \(red\)").get_name()))
        self.assertEqual(exposed + safe, count)
        self.assertGreater(min(exposed, safe), 2)
        editor.act("undo")
        editor.find("^There are no cover points yet")
        self.assertEqual(save(editor, "(?s)^(?!.*<cover)"), before)

        editor.act("export-nav-mesh-to", str(Path("yard.nav").absolute()))
        wait_for(Path("yard.nav").exists, "the export")
        self.cli("nav", "bake", LEVEL, "-o", "baked.nav")
        self.assertEqual(Path("yard.nav").read_bytes(), Path("baked.nav").read_bytes())

    def test_a_large_terrain_is_baked_within_bounds(self) -> None:
        editor = self.start(write(LEVEL, """<level version="1">
            <terrain name="Land" shape="flat" size="6000" position="0 300 0"><terrain-layer ground="plain"/></terrain>
            <box name="Crate" position="2000 290 -1500" size="2 2 2"/></level>"""))
        editor.act("panel-navigation")
        editor.find("^Nothing is baked")
        editor.act("select", "Crate")
        editor.act("drop-to-floor")
        editor.act("frame")
        editor.click(editor.find("^Add Bounds Here$", "push button"))
        editor.find(r"^98\d\d m² in 2 islands")  # One is the top of the crate.
        self.assertRegex(save(editor, "<nav-bounds"), r'"Crate" position="2000 (301|300\.99\d*|301\.00\d*) -1500"')
        editor.act("undo")
        editor.find("^Nothing is baked")
