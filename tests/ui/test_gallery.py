"""The gallery, the frame statistics, the quality and a level's opening view, through the window."""
from pathlib import Path

from driver import WindowTest, wait_for
from workbench import write


class Gallery(WindowTest):
    def test_gallery_statistics_and_opening_view(self) -> None:
        write("a.level.xml", '<level version="1"><box/></level>\n')
        editor = self.start("a.level.xml")
        editor.find("^Perspective")
        editor.press("ctrl+5")
        editor.find(r"ms · \d+ × \d+ · high quality")
        editor.act("quality", "low", path="")
        editor.find("low quality")

        editor.act("set-camera", "4 3 5 0 0.5 0")
        editor.act("keep-opening-view")
        editor.act("save")
        wait_for(lambda: 'view="4 3 5 0 0.5 0"' in Path("a.level.xml").read_text(), "the view to be saved")
        editor.act("set-camera", "9 9 9 0 0 0")
        editor.act("opening-view")
        self.assertEqual(editor.read_state("set-camera"), "4 3 5 0 0.5 0")
        editor.act("undo")
        editor.act("save")
        wait_for(lambda: "view=" not in Path("a.level.xml").read_text(), "the view to be undone")

        editor.act("gallery")
        editor.find("^Normal Mapping$", "push button").do_action(0)
        editor.find("^normal-map")
        wait_for(lambda: editor.read_state("shape") == "cube", "the shape of its picture")
