"""The gallery's list against the sample project."""
import re
from xml.etree import ElementTree

from workbench import PROGRAMS, Workbench

WORDS = ("normal-map", "relief", "surface-gradient", "skin", "marble", "refraction", "ripples", "lights", "frost",
         "text")


class Gallery(Workbench):
    def test_each_entry_has_its_file_and_picture(self) -> None:
        folder = PROGRAMS.parent / "data/gallery"
        entries = list(ElementTree.parse(folder / "gallery.xml").iter("entry"))
        pictures = {re.sub("[^a-z0-9]", "-", entry.attrib["title"].lower()) + ".jpg" for entry in entries}
        self.assertEqual(len(pictures), len(entries))
        self.assertLessEqual(pictures, {path.name for path in folder.glob("*.jpg")})
        files = [PROGRAMS.parent / "examples" / entry.attrib["file"] for entry in entries]
        self.assertEqual([file for file in files if not file.is_file()], [])
        self.assertEqual([word for word in WORDS if not any(word in file.name for file in files)], [])
