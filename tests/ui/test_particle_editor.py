"""The particle editor in the real window."""
import base64
import gzip
import io
import os
from pathlib import Path
from xml.etree import ElementTree

from driver import WindowTest, drafts_hold, wait_for, walk
from gi.repository import Atspi, GLib
from PIL import Image
from workbench import write

PEAK = "0: 1; 0.5: 2; 1: 1"
SPARKS = f"""<particles version="1">
  <!-- By hand. -->
  <emitter name="Sparks">
    <spawn rate="40"/>
    <lifetime seconds="1"/>
    <velocity-cone speed="2" angle="20"/>
    <size-over-life scale="{PEAK}"/>
  </emitter>
</particles>
"""

# One still particle, born at 1 s, that is red for a second and then green for another.
LAMP = """<particles version="1" view="front">
  <emitter name="Lamp" loop="false" duration="2" material="stock:effects/sprite-2d.fx">
    <burst count="1" time="1"/>
    <lifetime seconds="2"/>
    <size value="1"/>
    <colour-over-life colour="0: 1 0 0 1 constant; 0.5: 0 1 0 1"/>
  </emitter>
</particles>
"""


def pex(texture):
    picture = io.BytesIO()
    texture.save(picture, "PNG")
    data = base64.b64encode(gzip.compress(picture.getvalue())).decode()
    return f"""<particleEmitterConfig><texture name="dot.png" data="{data}"/><maxParticles value="20"/>
<particleLifeSpan value="1"/><startParticleSize value="40"/><finishParticleSize value="40"/><duration value="-1"/>
<startColor red="1" green="1" blue="1" alpha="1"/><finishColor red="1" green="1" blue="1" alpha="1"/>
</particleEmitterConfig>"""


def read(path, element, attribute):
    return next(ElementTree.parse(path).iter(element)).get(attribute)


def name_colour(pixel):
    if len(pixel) == 4 and pixel[3] == 0:
        return "clear"
    lit = [name for name, level in zip(("red", "green", "blue"), pixel) if level > 128]
    return " ".join(lit) or "dark"


def pause_at(editor, seconds):
    editor.find("^Emitters$")
    if editor.read_state("play"):
        editor.act("play")
    editor.act("set-time", seconds)


def find_highest_key(editor):
    """On the screen. The curve is the only thing in the graph that is not grey."""
    graph = editor.find("^Curve graph$")
    box = graph.get_extents(Atspi.CoordType.WINDOW)
    picture = editor.screenshot().crop((box.x, box.y, box.x + box.width, box.y + box.height))
    x, y = next((x, y) for y in range(box.height) for x in range(box.width)
                if max(picture.getpixel((x, y))) - min(picture.getpixel((x, y))) > 100)
    middle_x, middle_y = editor.middle(graph)
    return middle_x - box.width // 2 + x, middle_y - box.height // 2 + y + 4


def list_tracks(editor):
    """By their emitters."""
    names = (node.get_name() for node in walk(editor.find("^Tracks$")))
    return {name.split(" · ")[0].split()[-1] for name in names if " · " in name}


def save(editor, path, is_saved):
    editor.press("ctrl+s")
    wait_for(lambda: is_saved(Path(path).read_text()), "the save")


def export(editor, action, path, settings, replace=False):
    parameter = GLib.Variant("(sa{ss}b)", (os.path.abspath(path), settings, replace))
    editor.call("Activate", GLib.Variant("(sava{sv})", (action, [parameter], {})))


class Editing(WindowTest):
    def test_add_a_module_drag_a_key_undo_save_reopen(self):
        path = write("sparks.particles.xml", SPARKS)
        editor = self.start(path)
        pause_at(editor, 0.5)
        editor.click(editor.find("^Add a module$"))
        editor.find("^Drag$")
        editor.type("drag")
        editor.press("Return")
        editor.number("Strength")

        editor.find("Sparks · Size over Life")
        editor.drag_from(*find_highest_key(editor), 120, 30)
        save(editor, path, lambda text: PEAK not in text)
        dragged = read(path, "size-over-life", "scale")
        share, value = (float(word) for word in dragged.split(";")[1].split(":"))
        self.assertTrue(0.55 < share < 0.9 and 1 < value < 2, dragged)

        editor.press("ctrl+z")
        save(editor, path, lambda text: PEAK in text and "<drag" in text)
        editor.press("ctrl+z")
        save(editor, path, lambda text: text == SPARKS)
        editor.press("ctrl+shift+z", "ctrl+shift+z")
        save(editor, path, lambda text: dragged in text and "By hand." in text)

        editor.press("ctrl+w")
        editor.find("^Fire$")
        editor.press("ctrl+shift+t")
        editor.find("^Drag")
        self.assertIn("drag", self.ask("info", path)["emitters"][0]["modules"])

    def test_the_search_keeps_the_keys_with_the_pointer_on_it(self):
        editor = self.start(write("sparks.particles.xml", SPARKS))
        pause_at(editor, 0.5)
        editor.click(editor.find("^Spawn Rate", "list item"))
        editor.press("Insert")
        editor.find("^Search modules$")
        editor.type("orbit")
        editor.press("Return")
        editor.number("End radius")

    def test_undo_in_a_name_field_takes_the_rename_back(self):
        path = write("sparks.particles.xml", SPARKS)
        editor = self.start(path)
        pause_at(editor, 0.5)
        editor.act("select", "Sparks")
        editor.click(editor.find("^Name$", "text"))
        editor.press("ctrl+a")
        editor.type("Embers")
        editor.press("Return")
        save(editor, path, lambda text: "Embers" in text)
        editor.press("ctrl+z")
        save(editor, path, lambda text: text == SPARKS)

    def test_an_edit_keeps_the_moment_and_outlives_a_crash(self):
        path = write("lamp.particles.xml", LAMP)
        editor = self.start(path)
        pause_at(editor, 2.5)
        wait_for(lambda: name_colour(editor.shown_colour()) == "green", "the lamp's second half")
        editor.act("select", "Lamp/lifetime")
        Atspi.Value.set_current_value(editor.number("Lifetime"), 4)
        wait_for(lambda: name_colour(editor.shown_colour()) == "red", "the first half of a longer life")
        self.assertEqual(Atspi.Value.get_current_value(editor.number("Time")), 2.5)

        session = Path(os.environ["XDG_STATE_HOME"], "gesso", "session")
        editor.press("shift")
        wait_for(lambda: drafts_hold('seconds="4"') and session.exists() and "'selected': <['" in session.read_text(),
                 "the draft and the view")
        editor.kill()
        self.assertEqual(Path(path).read_text(), LAMP)

        editor = self.start()
        self.assertEqual(Atspi.Value.get_current_value(editor.number("Lifetime")), 4)
        self.assertEqual(name_colour(editor.shown_colour()), "red")
        save(editor, path, lambda text: 'seconds="4"' in text)

    def test_only_tracks_that_were_asked_for_stay_and_are_kept(self):
        emitters = "".join(f'<emitter name="{name}"><size-over-life scale="{PEAK}"/></emitter>' for name in "ABC")
        editor = self.start(write("three.particles.xml", f'<particles version="1">{emitters}</particles>'))
        pause_at(editor, 0.0)
        editor.find("A · Size over Life")
        editor.act("select", "B/size-over-life")
        editor.act("edit-curves")
        editor.act("select", "C/size-over-life")
        wait_for(lambda: list_tracks(editor) == {"B", "C"}, "the tracks of B and C")
        editor.act("quit", path="")
        editor.process.wait()

        editor = self.start()
        wait_for(lambda: list_tracks(editor) == {"B", "C"}, "the same tracks")

    def test_a_file_that_cannot_be_edited_opens_once_it_is_mended(self):
        path = write("sparks.particles.xml", SPARKS.replace("</emitter>", "</emiter>"))
        editor = self.start(path)
        editor.find(r"cannot be edited here \(line 8\)")
        write(path, SPARKS.replace('version="1"', 'version="99"'))
        editor.find("cannot be edited here.*version 99")
        write(path, SPARKS.replace('rate="40"', 'rate="nan"'))
        editor.find("^Emitters$")
        wait_for(lambda: not editor.look("cannot be edited here"), "the notice to go")
        editor.press("F8")
        editor.find("^Rate$")

    def test_the_window_follows_the_tool_and_the_system_its_material(self):
        path = write("lamp.particles.xml", LAMP)
        editor = self.start(path)
        pause_at(editor, 1.5)
        editor.find("^Particles$")
        self.assertIsNone(editor.look("^Assembly$|^Effect$"))

        editor.act("edit-material")
        editor.find("^Assembly$")
        editor.find("^Effect$")
        self.assertIsNone(editor.look("^Curves$|^Particles$"))
        self.assertEqual(read("lamp-lamp.material.xml", "material", "effect"), "stock:effects/sprite-2d.fx")

        editor.press("ctrl+w")
        editor.find("^Curve graph$")
        editor.act("save-as-path", os.path.abspath("moved/lamp.particles.xml"))
        wait_for(Path("moved/lamp.particles.xml").exists, "the save")
        self.assertEqual(read("moved/lamp.particles.xml", "emitter", "material"), "../lamp-lamp.material.xml")
        self.assertEqual(name_colour(editor.shown_colour()), "red")


class InAndOut(WindowTest):
    def test_an_import_writes_nothing_until_it_is_saved(self):
        editor = self.start(write("art/dots.pex", pex(Image.new("RGBA", (8, 8), (0, 0, 255, 255)))))
        pause_at(editor, 0.5)
        wait_for(lambda: name_colour(editor.shown_colour()) == "blue", "the embedded texture")
        self.assertEqual(os.listdir("art"), ["dots.pex"])

        write("art/mine.png", "not to be overwritten")
        editor.act("save-as-path", os.path.abspath("art/mine.particles.xml"))
        wait_for(lambda: Path("art/mine.particles.xml").exists()
                 and read("art/mine.particles.xml", "emitter", "texture") == "mine-2.png", "the save")
        self.assertEqual(Path("art/mine.png").read_text(), "not to be overwritten")
        with Image.open("art/mine-2.png") as texture:
            self.assertEqual(texture.convert("RGBA").getpixel((4, 4)), (0, 0, 255, 255))

        editor.act("open", os.path.abspath(write("art/bad.plist", "nonsense")), "")
        editor.find("Could not import “bad.plist”")

    def test_exports_hold_each_moment_and_replace_nothing_unasked(self):
        editor = self.start(write("lamp.particles.xml", LAMP))
        pause_at(editor, 0.0)
        moments = {"start": "0.5", "end": "4.5", "size": "32 32"}
        wanted = ["clear", "red", "green", "clear"]
        export(editor, "export-flipbook-to", "sheet.png", {**moments, "grid": "2 2"})
        wait_for(Path("sheet.png").exists, "the sheet")
        with Image.open("sheet.png") as sheet:
            self.assertEqual([name_colour(sheet.getpixel((x, y))) for y in (16, 48) for x in (16, 48)], wanted)

        write("f-2.png", "mine")
        export(editor, "export-frames-to", "f-#.png", {**moments, "frames": "4"})
        export(editor, "export-frames-to", "g-#.png", {**moments, "frames": "8"})
        wait_for(Path("g-7.png").exists, "a later and longer export")
        self.assertEqual([each.name for each in Path().glob("f-*")], ["f-2.png"])
        export(editor, "export-frames-to", "f-#.png", {**moments, "frames": "4"}, replace=True)
        wait_for(Path("f-3.png").exists, "the frames")
        self.assertEqual([name_colour(Image.open(f"f-{i}.png").getpixel((16, 16))) for i in range(4)], wanted)
