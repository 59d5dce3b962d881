"""Dressing a model in the window, and keeping that as an actor."""
import os
import xml.etree.ElementTree as ElementTree

from driver import GLib, drafts_hold, wait_for
from models import BLUE, GREEN, RED, ViewerTest, add_clip, drop, squares, wait_for_colours
from workbench import effect, write

TINT = effect("float Blue = 1; // GUI_SLIDER MIN[0] MAX[1]", "return float4(0, 1 - Blue, Blue, 1);")
ACTOR = "pair.actor.xml"


class ActorEditor(ViewerTest):
    def test_a_material_is_put_on_tuned_undone_saved_and_reopened(self) -> None:
        write("tint.fx", TINT)
        write("other.glb", squares(Ball=GREEN).glb())
        write("wave.glb", add_clip(squares(Lid=RED), "Take 1", 2, 0.5).glb())
        editor = self.start(write("pair.glb", squares(Lid=RED, Base=GREEN).glb()))
        wait_for_colours(editor, RED, GREEN)
        editor.click(editor.find("^Select the chunks of Base paint$"))
        editor.find("^Unlit$")
        drop(editor, "tint.fx", lambda: wait_for_colours(editor, RED, BLUE))
        editor.drag(editor.number("Blue"), -400)
        wait_for_colours(editor, RED, GREEN)
        editor.press("ctrl+z")
        wait_for_colours(editor, RED, BLUE)
        editor.press("ctrl+shift+z")
        wait_for_colours(editor, RED, GREEN)

        editor.act("add-clips-from", os.path.abspath("wave.glb"))
        wait_for(lambda: editor.read_state("play-clip") == "wave", "the clip of the other file")
        scale = GLib.Variant("(ss)", ("scale", "2"))
        editor.call("Activate", GLib.Variant("(sava{sv})", ("set-actor-value", [scale], {})))
        editor.find("^5 × 2 × 0 m")
        editor.act("export-bin-to", os.path.abspath("out/pair.bin"))
        wait_for(lambda: os.path.exists("out/pair.bin"), "the export")
        told = self.ask("info", "out/pair.bin")
        self.assertEqual((told["bounds"]["max"][0] - told["bounds"]["min"][0], told["clips"][0]["name"]), (5, "wave"))
        editor.act("save-as-path", os.path.abspath(ACTOR))
        wait_for(lambda: os.path.exists(ACTOR), "the actor")
        root = ElementTree.parse(ACTOR).getroot()
        self.assertEqual((root.get("model"), root.get("scale")), ("pair.glb", "2"))
        self.assertEqual([(node.tag, node.get("name")) for node in root.iter()][1:],
                         [("chunk", "Base"), ("param", "Blue"), ("clip", "wave")])
        self.cli("check", ACTOR)

        editor.act("previous-file")
        wait_for_colours(editor, GREEN)
        editor.act("next-file")
        editor.find("^5 × 2 × 0 m")
        write("tint.fx", TINT.replace("0, 1 - Blue, Blue", "0, Blue, 1 - Blue"))
        wait_for_colours(editor, RED, BLUE)

    def test_unsaved_work_survives_a_step_and_a_crash(self) -> None:
        write("tint.fx", TINT)
        write("b.actor.xml", '<actor version="99" model="a.glb"/>')
        editor = self.start(write("a.glb", squares(Lid=RED).glb()))
        wait_for_colours(editor, RED)
        editor.act("use-material", os.path.abspath("tint.fx"))
        wait_for_colours(editor, BLUE)
        editor.press("Page_Down")
        editor.find("^“b.actor.xml” cannot be shown.*99")
        write("b.actor.xml", '<actor version="1" model="a.glb"/>')
        wait_for_colours(editor, RED)
        editor.press("ctrl+w")
        wait_for_colours(editor, BLUE)
        wait_for(lambda: drafts_hold("tint.fx"), "a draft")
        editor.kill()
        wait_for_colours(self.start(), BLUE)
