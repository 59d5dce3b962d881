"""Texts are picked, typed, coloured, dragged and mended in Charter."""
from typing import Any

from driver import Atspi, Editor, wait_for, xdotool
from models import ViewerTest
from test_charter import FILE, wait_for_file
from workbench import write

LEVEL = """<level version="1" view="0 0 4 0 0 0">
  <text name="Sign" text="Hi" size="1" on-top="true" background="#000040"/>
  <text name="Score" text="00" place="screen" anchor="bottom" offset="0 0" pixels="100" font="page.ttf"/>
</level>
"""


def shows(editor: Editor, colour: tuple[int, int, int]) -> bool:
    box = editor.find("^Perspective view$").get_extents(Atspi.CoordType.WINDOW)
    picture = editor.screenshot().crop((box.x, box.y, box.x + box.width, box.y + box.height))
    return any(count > 200 and found == colour for count, found in picture.getcolors(box.width * box.height) or [])


def sign_has(level: Any, text: str, colours: str | None) -> bool:
    return (level[0].get("text"), level[0].get("letter-colours")) == (text, colours)


class Texts(ViewerTest):
    def test_a_text_is_edited(self) -> None:
        write("page.ttf", "<html>Not found</html>")
        editor = self.start(write(FILE, LEVEL))
        editor.find("page.ttf.*cannot be read")
        wait_for(lambda: shows(editor, (0, 0, 64)), "the sign")
        view = editor.find("^Perspective view$")
        editor.click(view)
        wait_for(lambda: editor.find("^Text$", "text").get_extents(Atspi.CoordType.WINDOW).y > 0, "its rows")
        editor.screenshot()
        editor.click(editor.find("^Text$", "text"))
        editor.press("ctrl+End", "Return")
        editor.type("<b>")
        editor.press("shift+Home")
        editor.find("^3 selected$")
        editor.click(editor.find("^Colour of Selected Letters$"))
        editor.find("^Hex$")
        editor.press("Tab", "Tab", "Tab", "ctrl+a")
        editor.type("#00ff00")
        editor.press("ctrl+s")
        wait_for(lambda: not editor.look("^Colour picker$"), "the picker to close")
        wait_for(lambda: shows(editor, (0, 255, 0)), "the coloured letters")
        editor.click(editor.find("^Text$", "text"))
        editor.press("ctrl+Home")
        editor.type("Oh ")
        wait_for_file(editor, lambda level: sign_has(level, "Oh Hi\n<b>", "7-9 #00ff00"), "the colours to follow")
        editor.press("ctrl+z")
        wait_for_file(editor, lambda level: sign_has(level, "Hi\n<b>", "4-6 #00ff00"), "the typing to be undone")

        x, y = editor.middle(view)
        y += view.get_extents(Atspi.CoordType.WINDOW).height // 2 - 30
        xdotool("mousemove", x, y)
        editor.drag_from(x, y, 60, -40)
        wait_for_file(editor, lambda level: min(map(float, level[1].get("offset").split())) > 20, "the drag")
