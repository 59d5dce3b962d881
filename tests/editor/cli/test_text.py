"""Texts and their fonts, through each command that meets them."""
import os
import shutil
import subprocess
from pathlib import Path

from PIL import Image, ImageChops
from workbench import PROGRAMS, Workbench, write

DEJAVU = Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")
SMALL = ("--size", "96x64")
PLATE = 'place="screen" offset="0 0" pixels="300" padding="4" rounding="0"'  # It fills the picture.


def level(texts: str) -> str:
    return f'<level version="1">\n<box size="4 1 4"/>\n{texts}\n</level>\n'


class Texts(Workbench):
    def test_the_default_font_stands_in(self) -> None:
        write("page.ttf", "<html>Not found</html>")
        Image.new("RGBA", (50, 50)).save("odd.png")
        texts = '<text name="A" font="{}"/><text font="{}" position="0 1 0"/><text name="C" font="{}" place="screen"/>'
        plain = self.render(write("a.level.xml", level(texts.format("", "", ""))), *SMALL, "--samples", "1")
        write("a.level.xml", level(texts.format("gone.ttf", "page.ttf", "odd.png")))
        said = self.cli("render", "a.level.xml", *SMALL, "--samples", "1", "-o", "a.png").stderr
        with Image.open("a.png") as picture:
            self.assertEqual(picture.convert("RGBA").tobytes(), plain.tobytes())
        for text in said, self.cli("check", "a.level.xml", status=1).stderr:
            for fault in r'"A".*gone\.ttf.*missing', r"page\.ttf.*cannot be read", r'"C".*50 x 50 pixels':
                self.assertRegex(text, fault)
        self.refused("check", write("b.level.xml", level('<text letter-colours="red"/>')), saying="letter-colours")

    def test_fonts_are_moved_built_and_played(self) -> None:
        if not DEJAVU.exists():
            self.skipTest("DejaVu is not installed")
        write("p/project.xml", '<project version="1"/>')
        shutil.copy(DEJAVU, "p/Sans é.TTF")
        Image.new("RGB", (4, 4), (20, 40, 160)).save("p/blue.png")
        write("p/a.lua", 'function on_start() write("T", "Жи<b", "2 #ff0000") end')
        path = write("p/a.level.xml", level(f'<text name="T" anchor="centre" {PLATE}/><region script="a.lua"/>'))
        self.cli("set", path, "T/font=p/Sans é.TTF", "T/texture=p/blue.png")
        self.cli("mv", "p/Sans é.TTF", "p/fonts/sans.ttf")
        self.assertRegex(self.cli("deps", path).stdout, r"(?s)(?=.*fonts/sans\.ttf)(?=.*blue\.png)")
        self.cli("check", "--strict", "p")
        self.cli("build", "p", "-o", "built")
        # SDL unloads the driver, and then what the driver keeps cannot be told from a leak.
        subprocess.run([PROGRAMS / "gesso-player", "built/game.pak", "a.level.xml", *SMALL, "--time", "0.1",
                        "--screenshot", "game.png"],
                       check=True, timeout=120, env=os.environ | {"LSAN_OPTIONS": "detect_leaks=0"})
        self.cli("set", path, "T/text=Жи<b", "T/letter-colours=2 #ff0000")
        wanted = self.render(path, *SMALL, "--samples", "1").convert("RGB")
        self.assertEqual(wanted.getpixel((1, 1)), (20, 40, 160))
        self.assertIn((255, 0, 0), list(wanted.getdata()))
        with Image.open("game.png") as game:
            self.assertLessEqual(max(ImageChops.difference(game.convert("RGB"), wanted).tobytes()), 3)

    def test_the_stored_sample_opens(self) -> None:
        self.cli("check", "--strict", Path(os.environ["GESSO_SAMPLES"], "levels-v1/text.level.xml"))
