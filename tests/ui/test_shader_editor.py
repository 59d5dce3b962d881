"""The shader editor in the real window. Plain effects convert no colour, so each pixel follows from their text."""
import os
import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

from driver import WindowTest, drafts_hold, wait_for, walk
from gi.repository import Atspi
from PIL import Image, ImageChops
from workbench import PASS, effect, write

LEVEL = "float Level = 0.2; // GUI_SLIDER MIN[0] MAX[1]"
BODY = "\n    float green = 0;\n    return float4(Level, green, 0, 1);\n"
GREEN_LINE = 6
FLAT = effect(LEVEL, BODY)


def go_to_line_end(editor, line):
    editor.click(editor.find("^Shader source$", "text"))
    editor.press("ctrl+Home", *["Down"] * (line - 1), "End")


def read_number(node):
    return Atspi.Value.get_current_value(node)


def read_values(path):
    return {each.get("name"): each.get("value") for each in ElementTree.parse(path).iter("param")}


class MainPath(WindowTest):
    def test_type_drag_undo_export_kill_recover(self):
        editor = self.start(write("flat.fx", FLAT))
        editor.wait_for_colour((51, 0, 0))
        go_to_line_end(editor, GREEN_LINE)
        editor.type(" green = 0.6;")
        editor.wait_for_colour((51, 153, 0))

        slider = editor.number("Level")
        editor.drag(slider, 60)
        level = wait_for(lambda: read_number(slider) > 0.4 and read_number(slider), "the slider to move")
        editor.wait_for_colour((255 * level, 153, 0))
        editor.press("ctrl+z")
        editor.wait_for_colour((51, 153, 0))
        editor.press("ctrl+shift+z")
        editor.wait_for_colour((255 * level, 153, 0))

        editor.act("export-material-to", os.path.abspath("out/flat.material.xml"))
        wait_for(Path("out/flat.material.xml").exists, "the export")
        self.assertAlmostEqual(float(read_values("out/flat.material.xml")["Level"]), level, 5)
        self.assert_near(self.flat_colour("out/flat.material.xml"), (255 * level, 153, 0))

        go_to_line_end(editor, GREEN_LINE)
        editor.type(" green = 0.8;")
        Atspi.Value.set_current_value(slider, 0.125)
        wait_for(lambda: drafts_hold("green = 0.8;", "0.125"), "the drafts")
        editor.kill()
        self.assertNotIn("0.8", Path("flat.fx").read_text())

        editor = self.start()
        editor.wait_for_colour((32, 204, 0))
        editor.press("ctrl+s")
        wait_for(lambda: "green = 0.6; green = 0.8;" in Path("flat.fx").read_text(), "the save")

    def test_an_untitled_example_is_recovered_and_exports_what_it_shows(self):
        editor = self.start()
        go_to_line_end(editor, 1)
        editor.type(" Mine.")
        Atspi.Value.set_current_value(editor.number("Tiling"), 2.625)
        wait_for(lambda: drafts_hold(" Mine.", "2.625"), "the drafts")
        editor.kill()

        editor = self.start()
        self.assertIn(" Mine.", editor.code())
        editor.act("export-material-to", os.path.abspath("mine.material.xml"))
        wait_for(Path("mine.material.xml").exists, "the export")
        self.assertEqual(read_values("mine.material.xml")["Tiling"], "2.625")
        editor.screenshot()
        shown = editor.capture("save-picture-to", "shown.png")
        drawn = self.render("mine.material.xml", "--mesh", "ball", "--size", f"{shown.width}x{shown.height}")
        self.assertIsNone(ImageChops.difference(shown, drawn.convert("RGB")).getbbox())

    def test_save_as_takes_paths_and_tuned_values_along(self):
        write("art/blue.fxh", "static const float Blue = 0.8;\n")
        write("art/a.fx", effect(f'#include "blue.fxh"\n{LEVEL}', "return float4(Level, 0, Blue, 1);"))
        editor = self.start("art/a.fx")
        Atspi.Value.set_current_value(editor.number("Level"), 0.6)
        editor.act("save-as-path", os.path.abspath("elsewhere/b.fx"))
        wait_for(Path("elsewhere/b.fx").exists, "the save")
        self.assertIn('"../art/blue.fxh"', Path("elsewhere/b.fx").read_text())
        editor.wait_for_colour((153, 0, 204))
        editor.act("close-tab")
        wait_for(lambda: not editor.look("^Shader source$"), "the tab to close")
        os.rename("elsewhere", "renamed")
        editor.act("open", os.path.abspath("renamed/b.fx"), path="")
        editor.wait_for_colour((153, 0, 204))


class Materials(WindowTest):
    def test_an_instance_overrides_and_follows_its_parent(self):
        write("a.fx", effect(f"{LEVEL}\nfloat Other = 0;", "return float4(Level, Other, 0, 1);"))
        self.cli("material", "a.fx", "-o", "parent.material.xml", "--set", "Other=0.4")
        editor = self.start("parent.material.xml")
        editor.wait_for_colour((51, 102, 0))
        editor.act("new-instance")
        editor.find("^Instance of parent")
        Atspi.Value.set_current_value(editor.number("Level"), 1)
        editor.act("save-as-path", os.path.abspath("kids/child.material.xml"))
        wait_for(Path("kids/child.material.xml").exists, "the save")
        self.assertEqual(read_values("kids/child.material.xml"), {"Level": "1"})
        before = Path("parent.material.xml").read_text()
        editor.act("export-material-to", os.path.abspath("parent.material.xml"))
        editor.find("made from that file", "label")
        self.assertEqual(Path("parent.material.xml").read_text(), before)
        self.cli("set", "parent.material.xml", "Other=0.8", "Level=0")
        editor.wait_for_colour((255, 204, 0))

    def test_undo_and_redo_cross_a_change_of_effect(self):
        write("other.fx", FLAT.replace("green = 0", "green = 0.4"))
        self.cli("material", write("flat.fx", FLAT), "-o", "a.material.xml")
        editor = self.start("a.material.xml")
        editor.wait_for_colour((51, 0, 0))
        editor.act("use-effect", os.path.abspath("other.fx"))
        editor.wait_for_colour((51, 102, 0))
        go_to_line_end(editor, GREEN_LINE)
        editor.type("green++;")
        editor.wait_for_colour((51, 255, 0))
        editor.press(*["ctrl+z"] * 8)
        editor.wait_for_colour((51, 0, 0))
        editor.press(*["ctrl+y"] * 8)
        editor.wait_for_colour((51, 255, 0))

    def test_a_switch_a_technique_and_the_clock(self):
        text = effect("#define USE_RED 0 // GUI_TOGGLE LABEL[Red]\nfloat Time;", "return float4(USE_RED, 0, 0, 1);")
        text += "float4 Late(V v) : SV_Target { return Time / 10; }\n"
        text += f"technique10 Clock {{ {PASS.replace('PS', 'Late')} }}"
        editor = self.start(write("a.fx", text))
        editor.click(editor.find("^Red$"))
        editor.wait_for_colour((255, 0, 0))
        editor.press("F7")
        wait_for(lambda: read_number(editor.number("Time")) > 0, "the clock to run")
        editor.press("F6")
        Atspi.Value.set_current_value(editor.number("Time"), 4)
        editor.wait_for_colour((102, 102, 102))
        editor.press("ctrl+z", "ctrl+z")
        editor.wait_for_colour((0, 0, 0))

    def test_an_include_and_a_texture_refresh_their_user(self):
        Image.new("RGB", (4, 4), (10, 20, 30)).save("map.png")
        write("gain.fxh", "#define GAIN 1\n")
        declarations = '#include "gain.fxh"\nTexture2D Map; // GUI_TEXTURE FILE[map.png]\nSamplerState S;'
        editor = self.start(write("a.fx", effect(declarations, "return Map.Sample(S, v.uv) * GAIN;")))
        editor.wait_for_colour((10, 20, 30))
        write("gain.fxh", "#define GAIN 2\n")
        editor.wait_for_colour((20, 40, 60))
        Image.new("RGB", (8, 8), (100, 0, 50)).save("map.png")
        editor.wait_for_colour((200, 0, 100))
        os.truncate("map.png", 50)
        editor.find("cut off", "label")
        editor.wait_for_colour((200, 0, 100))


class BadInput(WindowTest):
    def test_the_picture_and_the_values_outlast_a_broken_shader(self):
        editor = self.start(write("flat.fx", FLAT))
        Atspi.Value.set_current_value(editor.number("Level"), 0.6)
        editor.wait_for_colour((153, 0, 0))
        faults = {
            " float w[3": r"'\['",
            " while (Level > 0) green += sin(green + v.uv.x);": "loop",
            " for (float x = 0; x < 1; x += green * Level) green = frac(x * v.uv.x);": "loop",
        }
        for typed, message in faults.items():
            go_to_line_end(editor, GREEN_LINE)
            editor.type(typed)
            editor.find(message, "label")
            editor.find("^Out of date", "label")
            editor.wait_for_colour((153, 0, 0))
            editor.press(*["BackSpace"] * len(typed))
            wait_for(lambda: not editor.look("^Out of date", "label"), "the error to go")
        go_to_line_end(editor, GREEN_LINE)
        editor.type(" green = 1;")
        editor.wait_for_colour((153, 255, 0))

    def test_a_slider_cannot_hang_the_preview(self):
        body = "float sum = 0; for (float x = 0; x < 1; x += Level) sum += step(0, sin(x * v.uv.x)); return sum / 10;"
        editor = self.start(write("a.fx", effect("float Level = 0.25; // GUI_SLIDER MIN[0] MAX[1]", body)))
        editor.wait_for_colour((102, 102, 102))
        Atspi.Value.set_current_value(editor.number("Level"), 0)
        editor.find("does not end", "label")
        editor.wait_for_colour((102, 102, 102))
        Atspi.Value.set_current_value(editor.number("Level"), 0.5)
        editor.wait_for_colour((51, 51, 51))
        wait_for(lambda: not editor.look("does not end", "label"), "the error to go")

    def test_an_error_in_an_include_is_one_click_from_its_line(self):
        include = "// Line one.\nfloat Tint() { return\nmissing\n; }\n"
        write("lib/tint.fxh", include.replace("missing", "1"))
        editor = self.start(write("a.fx", effect('#include "lib/tint.fxh"', "return Tint();")))
        editor.wait_for_colour((255, 255, 255))
        write("lib/tint.fxh", include)
        editor.click(editor.find("'missing'", "label"))
        wait_for(lambda: editor.code().startswith("// Line one."), "the include to open")
        editor.wait_for_colour((255, 255, 255))
        editor.press("shift+End")
        editor.type("0.4 ")
        editor.wait_for_colour((102, 102, 102))
        self.assertIn("missing", Path("lib/tint.fxh").read_text())

    def test_broken_xml_opens_as_text_to_mend(self):
        editor = self.start(write("a.material.xml", '<material effect="stock:effects/toon.fx"'))
        go_to_line_end(editor, 1)
        editor.type("/>")
        editor.find("whole again", "label")
        editor.press("ctrl+s")
        wait_for(lambda: Path("a.material.xml").read_text().endswith("/>"), "the save")

    def test_paused_compiling_waits_to_be_asked(self):
        editor = self.start(write("flat.fx", FLAT))
        editor.wait_for_colour((51, 0, 0))
        editor.press("shift+F5")
        go_to_line_end(editor, GREEN_LINE)
        editor.type(" green = 1;")
        editor.find("compiling is paused", "label")
        editor.wait_for_colour((51, 0, 0))
        editor.press("F5")
        editor.wait_for_colour((51, 255, 0))

    def test_a_cut_model_leaves_the_last_mesh(self):
        editor = self.start(write("flat.fx", FLAT))
        editor.wait_for_colour((51, 0, 0))
        editor.act("use-model", os.path.abspath(write("cut.ply", "ply\nformat ascii 1.0\nelement vertex 3\nproper")))
        editor.find("cannot be read", "label")
        editor.wait_for_colour((51, 0, 0))
        write("cut.ply", "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"
              "property float z\nelement face 1\nproperty list uchar int vertex_indices\nend_header\n"
              "-90 -50 0\n90 -50 0\n0 90 0\n3 0 1 2\n")
        wait_for(lambda: not editor.look("cannot be read", "label"), "the model to load")
        editor.wait_for_colour((51, 0, 0))

    def test_closing_asks_about_modified_work(self):
        editor = self.start(write("flat.fx", FLAT))
        go_to_line_end(editor, GREEN_LINE)
        editor.type(" ")
        editor.press("ctrl+q")
        editor.find("^Save Changes", "dialog")
        Atspi.Action.do_action(next(node for node in walk(editor.root) if node.get_name().endswith("Save Save")), 0)
        self.assertEqual(editor.process.wait(60), 0)
        self.assertIn("float green = 0; \n", Path("flat.fx").read_text())


class Window(WindowTest):
    def test_every_control_has_a_name(self):
        editor = self.start()
        editor.number("Cut-off")
        controls = [node for node in walk(editor.root)
                    if node.get_role_name() in ("push button", "check box", "slider", "text", "entry", "menu item")]
        self.assertGreater(len(controls), 40)
        names = [node.get_name() for node in controls]
        self.assertEqual([name for name in names if re.fullmatch(r"|(Gtk|Adw|Gesso|Panel)\w+", name)], [])

    def test_skin_opens_on_the_bust(self):
        editor = self.start(write("a.material.xml", '<material effect="stock:effects/surfaces/skin.fx">'
                                                    '<param name="Tone" value="0 1 0"/></material>'))
        wait_for(lambda: editor.read_state("shape") == "bust", "the bust")
        wait_for(lambda: editor.shown_colour()[1] > editor.shown_colour()[0] + 50, "green skin")

    def test_scale_2_draws_every_pixel(self):
        stripes = effect("", "return float4(frac(v.pos.x / 2) < 0.5, 0, 0, 1);")
        editor = self.start(write("a.fx", stripes), GDK_SCALE="2")
        editor.act("shape", "quad")
        editor.act("layout", "preview")
        editor.act("show-light")
        editor.screenshot()
        box = editor.find("^Preview$", "image").get_extents(Atspi.CoordType.WINDOW)
        picture = editor.screenshot()
        x, y = 2 * box.x + box.width, 2 * box.y + box.height
        self.assertIn([picture.getpixel((x + step, y))[0] for step in range(4)], ([0, 255, 0, 255], [255, 0, 255, 0]))

    def test_a_german_locale_changes_no_file(self):
        os.mkdir("locales")
        subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", "locales/de_DE.UTF-8"], check=True)
        editor = self.start(write("flat.fx", FLAT), LOCPATH=os.path.abspath("locales"), LC_ALL="de_DE.UTF-8")
        editor.wait_for_colour((51, 0, 0))
        editor.click(editor.number("Level"))
        editor.type("0,3 * 2")
        editor.press("Return")
        editor.wait_for_colour((153, 0, 0))
        editor.act("export-material-to", os.path.abspath("a.material.xml"))
        wait_for(Path("a.material.xml").exists, "the export")
        self.assertEqual(read_values("a.material.xml"), {"Level": "0.6"})

    def test_a_file_changed_on_disk_reloads_or_asks(self):
        editor = self.start(write("flat.fx", FLAT))
        editor.wait_for_colour((51, 0, 0))
        write("flat.fx", FLAT.replace("green = 0", "green = 0.4"))
        editor.wait_for_colour((51, 102, 0))
        go_to_line_end(editor, GREEN_LINE)
        editor.type(" green = 1;")
        editor.wait_for_colour((51, 255, 0))
        write("flat.fx", FLAT)
        reload = editor.find("Reload", "push button")
        editor.wait_for_colour((51, 255, 0))
        editor.click(reload)
        editor.wait_for_colour((51, 0, 0))

    def test_what_version_1_stored_opens_whole(self):
        folder = os.getcwd()
        places = {
            "session-v1": ".state/gesso/session",
            "recent-files-v1": ".state/gesso/recent-files",
            "preferences-v1.ini": ".config/gesso/preferences.ini",
            "tuning-v1.material.xml": "flat.fx.tuning",
        }
        for sample, place in places.items():
            write(place, Path(os.environ["GESSO_SAMPLES"], sample).read_text().replace("@FOLDER@", folder))
        write("flat.fx", FLAT)
        editor = self.start()
        editor.wait_for_colour((153, 0, 0))
        states = [editor.read_state(action) for action in ("shape", "antialias", "panel-problems", "panel-assembly")]
        self.assertEqual(states, ["cube", False, False, True])
        editor.act("close-tab")
        editor.find("^Recent Files$", "label")
        wait_for(lambda: not editor.look("^Shader source$"), "the tab to close")
        editor.find("^flat.fx$", "label")
