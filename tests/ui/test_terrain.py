"""Sculpting and painting in Charter's window, by the pointer and the keys."""
import math
import re
from pathlib import Path

from driver import Atspi, Editor, GLib, WindowTest, drafts_hold, wait_for, xdotool
from PIL import Image
from workbench import write

LEVEL = "field.level.xml"
FIELD = """<level version="1">
  <terrain name="Field" shape="flat" size="512" resolution="513" lowest="-20" highest="45.535" collides="false">
    <terrain-layer name="Green" ground="plain" tint="0 1 0" variation="0"/>
    <terrain-layer name="Red" ground="plain" tint="1 0 0" variation="0" rule="false"/>
  </terrain>
  <marker name="Flag" position="-100 0 -100"/>
</level>
"""
METRE = 1.5  # Pixels.


class Field:
    """The terrain, seen from above, with a picture of it as it first was."""

    def __init__(self, editor: Editor) -> None:
        editor.act("view-side", "top")
        self.view = editor.find("^Top view$")
        box = wait_for(lambda: (box := self.view.get_extents(Atspi.CoordType.WINDOW)).height > 1 and box, "the view")
        editor.act("set-camera", f"0 {min(box.width, box.height) / 2 / METRE / math.tan(math.radians(25))} 0 0 0 0")
        self.corner = box.x + box.width // 2, box.y + box.height // 2
        self.middle = editor.middle(self.view)
        self.picture = editor.screenshot()

    def point(self, x: int, z: int) -> None:
        xdotool("mousemove", self.middle[0] + int(METRE * x), self.middle[1] + int(METRE * z))

    def wait_to_read(self, pattern: str) -> None:
        wait_for(lambda: re.search(pattern, self.view.get_description()), f"the readout {pattern!r}")

    def hold_until(self, pattern: str) -> None:
        xdotool("mousedown", 1)
        try:
            self.wait_to_read(pattern)
        finally:
            xdotool("mouseup", 1)

    def is_red(self, x: int, z: int) -> bool:
        red, green, _ = self.picture.getpixel((self.corner[0] + METRE * x, self.corner[1] + METRE * z))
        return bool(red > green)


def save(editor: Editor, holding: str) -> str:
    def read() -> str | None:
        editor.act("save")
        text = Path(LEVEL).read_text()
        return text if re.search(holding, text) else None
    return str(wait_for(read, f"{holding} in the file"))


class Terrain(WindowTest):
    def measure(self, *places: tuple[int, int]) -> list[float]:
        """The saved level's heights, in metres."""
        self.cli("convert", LEVEL, "heights.png")
        with Image.open("heights.png") as picture:
            return [round(picture.getpixel((x + 256, z + 256)) / 1000 - 20, 3) for x, z in places]

    def test_a_designers_round(self) -> None:
        editor = self.start(write(LEVEL, FIELD))
        self.addCleanup(xdotool, "mouseup", 1, "keyup", "Return")
        field = Field(editor)
        field.point(-100, -100)
        editor.press("v")
        field.wait_to_read("^0.0 m")
        editor.act("set-brush", "strength 1")

        # A plateau, with the flag on it, in one tile and one undo step.
        editor.find("^Flatten$", "push button").do_action(0)
        wait_for(lambda: editor.read_state("brush") == "flatten", "the brush")
        editor.act("set-brush", "height 12")
        field.point(-100, -100)
        field.hold_until("^12.0 m")
        plateau = save(editor, "<tile")
        self.assertEqual(re.findall('<tile at="(.*?)"', plateau), ["0 0"])
        self.assertRegex(plateau, r'position="-100 (11\.9\d*|12(\.0\d*)?) -100"')
        self.assert_near(self.measure((-100, -100), (-100, -60)), (12, 0), 0.06)
        editor.press("ctrl+z")
        field.wait_to_read("^0.0 m")
        self.assertIn('position="-100 0 -100"', save(editor, "(?s)^(?!.*<tile)"))
        editor.press("ctrl+shift+z")
        self.assertEqual(save(editor, "<tile"), plateau)

        # Escape takes a stroke back, even one that has been stored.
        editor.act("brush", "lower")
        field.point(100, -100)
        xdotool("mousedown", 1)
        wait_for(lambda: drafts_hold('<tile at="1 0"'), "the stroke in a draft")
        editor.press("Escape")
        xdotool("mouseup", 1)
        field.wait_to_read("^0.0 m")
        self.assertEqual(save(editor, ""), plateau)

        # Paint, by the keys.
        editor.act("paint-with", "Red")
        field.point(-100, 100)
        field.wait_to_read("Green$")
        editor.press("bracketright")
        xdotool("keydown", "Return")
        field.wait_to_read("Red$")
        xdotool("keyup", "Return")
        save(editor, '<tile at="0 1"')

        # The tool's keys work from the panel, and a rule starts with limits.
        editor.click(editor.number("Falloff"))
        editor.press("period", "5", "Return", "Escape")
        wait_for(lambda: editor.read_state("brush") == "", "Escape to leave the brush")
        editor.click(editor.find("^Rule$", "page tab"))
        editor.find("^By rule$", "check box").do_action(0)
        save(editor, 'rule="true".*cover="0.3"')
        editor.act("undo")
        editor.act("brush", "paint")
        field.point(-100, 100)

        editor.act("select", "Field")
        wait_for(lambda: editor.call("Describe", GLib.Variant("(s)", ("lock",)))[0][0], "Lock to be enabled")
        editor.act("lock")
        field.wait_to_read("is locked")
        editor.act("undo")

        # A kill in the middle of a stroke.
        editor.act("brush", "raise")
        field.point(100, 100)
        field.wait_to_read("^0.0 m")
        xdotool("mousedown", 1)
        wait_for(lambda: drafts_hold('<tile at="1 1"'), "the stroke in a draft")
        editor.kill()
        xdotool("mouseup", 1, "mousemove", 0, 0)

        editor = self.start(LEVEL)
        field = Field(editor)
        self.assertEqual([field.is_red(-100, 100), field.is_red(-100, 40)], [True, False])
        save(editor, '<tile at="1 1"')
        hill, plain, top = self.measure((100, 100), (100, -100), (-100, -100))
        self.assertGreater(hill, 0.5)
        self.assert_near((plain, top), (0, 12), 0.06)

        # A terrain from the palette lifts the start that it buries, in the same step.
        editor.act("place", "player-start")
        field.point(0, 0)
        xdotool("click", 1)
        before = save(editor, "<player-start")
        editor.act("place", "terrain")
        field.point(10, 10)
        xdotool("click", 1)
        after = save(editor, "(?s)<terrain .*<terrain ")
        self.assertNotEqual(re.findall("<player-start.*", after), re.findall("<player-start.*", before))
        editor.act("undo")
        self.assertEqual(save(editor, "(?s)^(?!.*<terrain .*<terrain )"), before)
