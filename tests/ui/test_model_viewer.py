"""The model viewer under the real pointer and keys."""
import os
import struct
from pathlib import Path

from driver import Editor, wait_for
from model_files import Bin
from models import (BLUE, GREEN, RED, ViewerTest, add_clip, click_colour, find_row, locate, photograph, read_row,
                    squares, wait_for_colours)
from PIL import Image
from workbench import write


def wait_for_row(editor: Editor, table: str, first: str, *cells: str) -> None:
    wait_for(lambda: set(cells) <= set(read_row(editor, table, first)), f"{cells} in the row of {first}")


class ModelViewer(ViewerTest):
    def test_a_review_of_a_folder(self) -> None:
        write("prop1.glb", squares(Lid=RED, Base=GREEN).glb())
        write("prop2.glb", squares(Plank="C:\\art\\Wood.TGA").glb())
        write("prop3.glb", squares(Lid=RED).glb()[:100])
        write("prop10.glb", squares(Ball=BLUE).glb())
        write("prop4.bin", struct.pack("<9f", *range(9)))
        editor = self.start("prop1.glb")
        wait_for_colours(editor, RED, GREEN)
        editor.find("^No faults found$")
        wait_for_row(editor, "Chunks", "Total of 2", "8", "4", "2.00")

        editor.press("Page_Down")
        editor.find("Wood.TGA' is missing$")
        wait_for_row(editor, "Chunks", "Plank", "Wood.TGA (missing)")
        Image.new("RGB", (8, 8), GREEN).save("Wood.TGA")
        wait_for_colours(editor, GREEN)
        editor.find("^No faults found$")

        editor.press("Page_Down")
        editor.find("^“prop3.glb” cannot be shown")
        editor.act("panel-folder")
        wait_for_row(editor, "Folder", "Total of 4", "1 with faults")
        editor.click(find_row(editor, "Folder", "prop10.glb"))
        wait_for_colours(editor, BLUE)
        editor.press("Page_Down")
        wait_for_colours(editor, RED, GREEN)

    def test_picking_isolating_and_a_reload_that_keeps_the_view(self) -> None:
        editor = self.start(write("pair.glb", squares(Lid=RED, Base=GREEN).glb()))
        framed = locate(wait_for_colours(editor, RED, GREEN), GREEN)
        click_colour(editor, GREEN)
        editor.find("^Base paint$")
        editor.press("i", "Left", "minus")
        moved = locate(wait_for_colours(editor, GREEN), GREEN)
        self.assertNotEqual(moved, framed)

        write("pair.glb", squares(Lid=RED, Base=BLUE, Foot=GREEN).glb())
        self.assert_near(locate(wait_for_colours(editor, BLUE), BLUE), moved, 2)
        write("pair.glb", b"half written")
        editor.find("^Out of date")
        wait_for_colours(editor, BLUE)

        editor.press("n", "f")
        wait_for_colours(editor, GREEN)
        editor.press("h")
        editor.find("^1 of 3 parts hidden")
        editor.press("shift+h", "Home")
        wait_for_colours(editor, RED, GREEN, BLUE)
        editor.press("4")
        wait_for(lambda: locate(photograph(editor), (128, 128, 255)), "normals that face +Z")

    def test_clips_and_a_view_that_outlasts_the_run(self) -> None:
        gltf = add_clip(add_clip(squares(Lid=RED, Base=GREEN), "Lift", 2, 0.5), "Sink", 50, -0.5)
        editor = self.start(write("lift.glb", gltf.glb()))
        editor.act("look-from", "front")
        _, top, _, bottom = locate(wait_for_colours(editor, RED, GREEN), RED) or (0, 0, 0, 0)
        editor.act("set-time", 1.0)
        self.assert_near((locate(photograph(editor), RED) or ())[1:2], [top - (bottom - top) / 4], 3)

        editor.press("c")
        wait_for(lambda: editor.read_state("play-clip") == "Sink" and editor.read_state("play"), "the next clip")
        wait_for(lambda: editor.number("Time").get_current_value() > 0.1, "it to play")
        editor.press("space", "w", "bracketleft")
        wait_for(lambda: editor.number("Exposure").get_current_value() == -0.5, "less exposure")
        editor.act("set-time", 25.0)
        before = photograph(editor)
        editor.act("quit", path="")
        editor.process.wait()
        self.assertEqual(photograph(self.start()).tobytes(), before.tobytes())

    def test_export_and_streaming_within_a_budget(self) -> None:
        for name, colour in (("red.png", RED), ("green.png", GREEN)):
            Image.new("RGB", (1024, 1024), colour).save(name)
        editor = self.start(write("pair.glb", squares(Lid="red.png", Base="green.png").glb()))
        wait_for_colours(editor, RED, GREEN)
        editor.act("export-built-to", os.path.abspath("pair.bin"))
        editor.find("^Exported pair.bin")
        self.assertEqual([chunk["name"] for chunk in Bin("pair.bin").chunks], ["Lid", "Base"])
        self.assertEqual(len(list(Path().rglob("*.txb"))), 2)

        editor.find("^2 of 2$")
        editor.press("Page_Down")
        editor.act("panel-textures")
        wait_for_row(editor, "Textures", "pair-red.txb", "1024 × 1024", "BC1")
        editor.act("texture-budget", "1")
        editor.press("i")
        for chunk, seen, colour, unseen in (("Lid", "pair-r", RED, "pair-g"), ("Base", "pair-g", GREEN, "pair-r")):
            editor.act("select-chunk", chunk)
            editor.press("f")
            wait_for_colours(editor, colour)
            whole, loaded = read_row(editor, "Textures", seen)[3:5]
            self.assertEqual(loaded, whole)
            self.assertNotEqual(read_row(editor, "Textures", unseen)[4], whole)
