"""Pictures of levels, and the courtyard that comes with Gesso."""
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image
from workbench import PROGRAMS, Workbench, write

COURTYARD = PROGRAMS.parent / "examples/levels/courtyard.level.xml"


class LevelPictures(Workbench):
    def test_a_level_is_framed_and_a_missing_model_is_named(self) -> None:
        write("a.level.xml", '<level version="1">\n<box position="300 0 -90" size="40 1 20"/>\n'
                             '<model name="Ruin" file="gone.glb" position="300 0.5 -90" scale="6 6 6"/></level>')
        said = self.cli("render", "a.level.xml", "--size", "120x80", "--transparent", "-o", "a.png").stderr
        self.assertRegex(said, r'a\.level\.xml:3: warning: Model "Ruin".*gone\.glb')
        with Image.open("a.png") as picture:
            left, top, right, bottom = picture.getchannel("A").getbbox() or (0, 0, 0, 0)
            self.assertTrue(0 < left < 12 and 108 < right < 120 and top > 0 and bottom < 80, (left, top, right, bottom))
            self.assertTrue(any(min(red, blue) > green + 100 for red, green, blue, _ in picture.getdata()))

    def test_the_opening_view_is_drawn_and_its_draws_are_counted(self) -> None:
        write("a.level.xml", '<level version="1" view="1 2 8 1 0 0"><box/><box position="0 0 900"/></level>')
        result = self.ask("render", "a.level.xml", "--size", "16x16", "--samples", 1, "--stats", "--quality", "low",
                          "-o", "a.png")
        self.assertEqual(result["camera"], [1, 2, 8, 1, 0, 0])
        self.assertEqual(result["stats"]["quality"], "low")
        passes = result["stats"]["passes"]
        self.assertEqual([draw["effect"] for each in passes if each["name"] == "Opaque" for draw in each["draws"]],
                         ["block.fx"])
        self.assertEqual(result["stats"]["triangles"], sum(each["triangles"] for each in passes))
        for view in ("1 2 3", "1 2 3 1 2 3", "1e9 0 0 0 0 0"):
            write("a.level.xml", f'<level version="1" view="{view}"/>')
            self.assertIn("the level's view is not used", self.cli("check", "a.level.xml").stderr)

    def test_a_broken_environment_fails_the_check(self) -> None:
        write("cut.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 8 +X 16\nabcd")
        write("a.level.xml", '<level version="1"><box/><lighting environment="cut.hdr"/></level>')
        self.refused("check", "a.level.xml", saying="cut off")

    def test_what_is_not_for_levels_is_refused(self) -> None:
        write("a.level.xml", '<level version="1"><box/></level>')
        self.refused("render", "a.level.xml", "--clip", "Run", "-o", "a.png", saying="a level has no clips")
        self.refused("render", "a.level.xml", "--time", "1e9", "-o", "a.png", saying="change --time")
        self.assertFalse(Path("a.png").exists())

    def test_the_courtyard_draws_and_moves(self) -> None:
        done = self.cli("render", COURTYARD, "--camera", "0,4,7,0,3,1", "--size", "64x64", "--samples", 1, "--time", 1,
                        "--sheet", "2x1", "--fps", 2, "-o", "a.png")
        self.assertEqual(done.stderr, "")
        with Image.open("a.png") as sheet:
            first, second = sheet.crop((0, 0, 64, 64)), sheet.crop((64, 0, 128, 64))
            self.assertNotEqual(first.tobytes(), second.tobytes())
            self.assertEqual(first.getpixel((0, 63)), second.getpixel((0, 63)))

    def test_the_courtyard_uses_every_type_and_plays_to_its_end(self) -> None:
        self.cli("check", "--strict", COURTYARD)
        used = {each["type"] for each in self.ask("info", COURTYARD)["entities"]}
        self.assertGreaterEqual(used, {
            "box", "ramp", "sphere", "model", "actor", "particles", "light", "sun", "marker", "player-start", "region",
            "spawner", "route", "cover", "agent", "nav-area", "nav-blocker", "nav-link", "nav-bounds", "expect-path",
            "expect-no-path", "expect-cover", "group", "prefab", "layer", "treasure"})
        self.assertEqual({region.get("shape", "box") for region in ElementTree.parse(COURTYARD).iter("region")},
                         {"box", "sphere", "cylinder", "polygon"})
        events = self.ask("play", COURTYARD, "--time", 40)["events"]
        arrivals = [event["entity"] for event in events if event["type"] == "arrive"]
        self.assertEqual([arrivals.count(goal) for goal in ("Hoard", "Gate", "Square")], [6, 3, 1])
