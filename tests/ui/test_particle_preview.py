"""The particle preview under the real pointer and keys."""
import re
import xml.etree.ElementTree as ElementTree

from driver import Atspi, WindowTest, wait_for, xdotool
from PIL import ImageChops
from workbench import write

FILE = "test.particles.xml"

# Nothing is born, so the origin is in the middle of the picture.
EMPTY = """<particles version="1" view="front">
  <emitter name="E"><location-sphere radius="0.4 .. 0.8"/></emitter>
</particles>"""

FOUNTAIN = """<particles version="1">
  <emitter name="E" duration="8" loop="false">
    <spawn rate="100"/><lifetime seconds="3"/><velocity-cone/><lod distance="500" spawn="0.25"/>
  </emitter>
</particles>"""


def photograph(editor, viewport):
    """Without the edges, where the figures and the focus show."""
    box = viewport.get_extents(Atspi.CoordType.WINDOW)
    return editor.screenshot().crop((box.x + 40, box.y + 40, box.x + box.width - 40, box.y + box.height - 40))


def pull(x, y, right, down, *before_release):
    moves = [word for step in range(1, 5)
             for word in ("mousemove", x + right * step // 4, y + down * step // 4, "sleep", 0.05)]
    xdotool("mousemove", x, y, "sleep", 0.1, "mousedown", 1, *moves, *before_release)
    xdotool("sleep", 0.1, "mouseup", 1)


def wait_for_saved(editor, name, condition):
    def holds():
        editor.act("save")
        return condition(ElementTree.parse(FILE).find("emitter/location-sphere").get(name))
    wait_for(holds, f"another {name}")


def numbers(text):
    return [float(word) for word in (text or "0 0 0").replace("..", "").split()]


class Preview(WindowTest):
    def test_handles_edit_the_document(self):
        editor = self.start(write(FILE, EMPTY))
        editor.act("play")
        editor.act("select", "E")
        viewport = editor.find("^Preview$", "image")
        picture = photograph(editor, viewport)
        x, y = editor.middle(viewport)
        rim = picture.width // 2 - next(at for at in range(picture.width)
                                        if picture.getpixel((at, picture.height // 2))[2] > 50)

        xdotool("mousemove", x + rim, y, "sleep", 0.1, "click", 1)
        wait_for(lambda: photograph(editor, viewport).getextrema()[0][1] > 240, "the handles")
        pull(x - rim, y, rim // 2, 9)
        wait_for_saved(editor, "radius", lambda text: abs(numbers(text)[1] - 0.4) < 0.03)
        wait_for_saved(editor, "radius", lambda text: numbers(text)[1] == 2 * numbers(text)[0])
        editor.act("undo")
        wait_for_saved(editor, "radius", lambda text: text == "0.4 .. 0.8")

        pull(x + 45, y, 60, 0, "key", "Escape")
        pull(x, y - 45, 30, -rim)
        wait_for_saved(editor, "centre", lambda text: numbers(text)[::2] == [0, 0] and 0.75 < numbers(text)[1] < 0.85)
        editor.act("undo")

        editor.press("alt+h", "Left", "Left")
        wait_for_saved(editor, "centre", lambda text: numbers(text)[0] < 0 and numbers(text)[1:] == [0, 0])

    def test_scrubbing_is_exact_and_space_plays(self):
        editor = self.start(write(FILE, FOUNTAIN))
        editor.act("play")
        editor.act("set-time", 1.0)
        viewport = editor.find("^Preview$", "image")
        first = photograph(editor, viewport)

        editor.click(editor.find("^Playhead$"))
        time = editor.number("Time")
        wait_for(lambda: abs(time.get_current_value() - 5.5) < 0.1, "the middle of the timeline")
        self.assertIsNotNone(ImageChops.difference(first, photograph(editor, viewport)).getbbox())
        editor.press("Home", *["shift+Right"] * 6)
        wait_for(lambda: time.get_current_value() == 1, "sixty steps")
        self.assertIsNone(ImageChops.difference(first, photograph(editor, viewport)).getbbox())

        figures = editor.find("^Counts and costs$")
        wait_for(lambda: re.match(r"E: (99|100) particles", figures.get_description()), "a second's particles")
        editor.act("set-lod-distance", 600.0)
        wait_for(lambda: re.match(r"E: 2[45] particles", figures.get_description()), "a quarter of them")

        editor.press("space")
        wait_for(lambda: time.get_current_value() != 1, "it to play")
        editor.press("space")
        wait_for(lambda: not editor.read_state("play"), "it to pause")
