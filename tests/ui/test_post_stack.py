"""A post stack is made, tuned, tried, arranged and mended in Charter."""
import os
from pathlib import Path

from driver import Atspi, Editor, wait_for, xdotool
from models import ViewerTest
from PIL import ImageGrab
from test_charter import FILE, wait_for_file
from workbench import write

LEVEL = """<level version="1">
  <sun shadows="false"/>
  <post name="Hurt" effect="flat.fx" enabled="false"><param name="Green" value="1"/></post>
</level>
"""
FLAT = """#include "lib/post.fxh"
float Green = 0; // GUI_SLIDER MIN[0] MAX[1]
float4 Look(GessoPostPixel p) : SV_Target { return float4(1, Green, 0, 1); }
technique11 T { pass { GESSO_POST_PASS(Look()) } }
"""
RED, ORANGE, YELLOW = (255, 0, 0), (255, 102, 0), (255, 255, 0)


def shows(editor: Editor, colour: tuple[int, int, int]) -> bool:
    """Somewhere along a line across the view, as the grid and icons are drawn over it."""
    x, y = editor.middle(editor.find("^Perspective view$"))
    picture = ImageGrab.grab()
    return any(picture.getpixel((x + aside, y - 100)) == colour for aside in range(-200, 200, 20))


class PostStack(ViewerTest):
    def test_a_stack_is_edited_in_the_inspector(self) -> None:
        write("flat.fx", FLAT)
        editor = self.start(write(FILE, LEVEL))
        wait_for(lambda: editor.find("^Try Hurt$").get_extents(Atspi.CoordType.WINDOW).y > 0, "the stack")
        editor.click(editor.find("^Try Hurt$"))
        wait_for(lambda: shows(editor, YELLOW), "the tried state")
        self.assertNotIn("•", xdotool("getwindowname", editor.window))

        editor.act("add-post", os.path.abspath("flat.fx"))
        wait_for(lambda: shows(editor, RED), "the added effect")
        wait_for(lambda: editor.number("Green").get_extents(Atspi.CoordType.WINDOW).y > 0, "its rows")
        editor.click(editor.number("Green"))
        editor.type("0.4")
        editor.press("Return")
        wait_for(lambda: shows(editor, ORANGE), "the new value")
        wait_for_file(editor, lambda level: level.find("post[2]/param[@value='0.4']") is not None, "the value")

        editor.click(editor.find("^Run It Earlier$"))
        wait_for(lambda: shows(editor, YELLOW), "the new order")
        editor.press("ctrl+z")
        wait_for(lambda: shows(editor, ORANGE), "the undo")
        editor.act("show-post")
        wait_for(lambda: not shows(editor, ORANGE), "the effects to be hidden")
        editor.act("show-post")
        wait_for(lambda: shows(editor, ORANGE), "the effects to show again")

        Path("flat.fx").write_text(FLAT.replace("1, Green", "1, Gren"))
        editor.find("Gren")
        wait_for(lambda: not shows(editor, ORANGE), "a picture without it")
        Path("flat.fx").write_text(FLAT.replace("1, Green", "0, Green"))
        wait_for(lambda: shows(editor, (0, 102, 0)), "the mended effect")

        editor.act("watch-level")
        editor.find("^Playing")
        editor.click(editor.find("^Run It Earlier$"))
        editor.click(editor.find("^Enable Hurt$"))
        wait_for(lambda: shows(editor, (0, 255, 0)), "the effect that is switched on in a run")
        editor.find("^Playing")
