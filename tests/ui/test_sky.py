"""The toolbar's time of day moves the sun, and a drag of it is one undo step."""
import re
from pathlib import Path

from driver import Editor, WindowTest, wait_for
from workbench import write

LEVEL = '<level version="1" view="0 2 0 0 9 -4">\n  <sky time="12" clouds="0" distance-haze="0"/>\n</level>\n'


def count_blue(editor: Editor) -> int:
    picture = editor.screenshot().resize((64, 36))
    return sum(blue > 150 and blue > red + 40 for red, _, blue in picture.getdata())


def read_saved_hour(editor: Editor) -> float:
    editor.act("save")
    found = re.search(r'time="([\d.]+)"', Path("a.level.xml").read_text())
    return float(found.group(1)) if found else -1


class Sky(WindowTest):
    def test_the_time_of_day(self) -> None:
        editor = self.start(write("a.level.xml", LEVEL))
        wait_for(lambda: count_blue(editor) > 300, "a blue sky")
        slider = editor.number("Sky's Time of Day")
        editor.drag(slider, 90)
        wait_for(lambda: read_saved_hour(editor) > 21, "a late hour")
        wait_for(lambda: count_blue(editor) < 100, "the night")
        editor.act("undo")
        wait_for(lambda: read_saved_hour(editor) == 12, "noon again, after one undo")
        editor.click(slider)
        editor.type("23:45\n")
        wait_for(lambda: read_saved_hour(editor) == 23.75, "the typed time")
        editor.act("show-sky")
        wait_for(lambda: count_blue(editor) > 300, "plain daylight")
