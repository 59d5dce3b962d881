"""A pack of each released version still plays and draws."""
import math
import os
import shutil
import subprocess
from pathlib import Path

import pack_files
from PIL import Image, ImageChops, ImageStat
from workbench import PROGRAMS, Workbench, write

SAMPLE = Path(os.environ["GESSO_SAMPLES"]) / "pack-v1"
SECOND = SAMPLE.with_name("pack-v2")  # Its effects are of version 2.
THIRD = SAMPLE.with_name("pack-v3")
FOURTH = SAMPLE.with_name("pack-v4")
VIEW = ["--size", "96x96", "--camera", "2,3,8,0,0,0"]


class OldPacks(Workbench):
    def play(self, name: str, *flags: str) -> Image.Image:
        command = [PROGRAMS / "gesso-player", SAMPLE / "game.pak", name, *VIEW, *flags, "--screenshot", "played.png"]
        done = subprocess.run(command, capture_output=True, env=os.environ | {"GESSO_SHIPPED_FOLDER": "/nowhere"})
        self.assertEqual((done.returncode, done.stderr), (0, b""))
        with Image.open("played.png") as picture:
            return picture.convert("RGB")

    def test_a_material_has_its_texel_times_its_tint(self) -> None:
        self.assertEqual(self.play("flat.material.xml").getpixel((48, 48)), (200, 100 // 2, 240 // 4))

    def test_a_level_looks_like_its_source(self) -> None:
        wanted = self.render(SAMPLE / "sources/yard.level.xml", *VIEW).convert("RGB")
        self.assertLess(max(ImageStat.Stat(ImageChops.difference(self.play("yard.level.xml"), wanted)).mean), 3)

    def test_an_actor_and_particles_show(self) -> None:
        for name in "wedge.actor.xml", "puff.particles.xml":
            picture = self.play(name, "--time", "0.5")
            self.assertGreater(max(picture.getpixel((50, 47))), max(picture.getpixel((0, 0))) + 40, name)

    def test_its_nav_mesh_leads_a_walk(self) -> None:
        server = PROGRAMS.parent / "examples/embedding/level-server"
        done = subprocess.run([server, SAMPLE / "game.pak", "yard.level.xml", "Exit"], capture_output=True, text=True)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        self.assertIn("arrive Exit: Wave", done.stdout)

    def test_a_new_pack_is_as_the_manual_says(self) -> None:
        self.cli("build", SAMPLE / "sources", "-o", "out", "--cache", "cache")
        entries = pack_files.read_entries(Path("out/game.pak").read_bytes())
        self.assertIn(b'value="1 0.5 0.25 1"', entries[0, "flat.material.xml", ""])
        self.assertEqual(entries[3, "lilac.png", ""][:4], b"GTXB")
        self.assertGreater(len(entries[5, "stock:environments/studio.env", ""]), 512 * 1024)


class SecondVersion(Workbench):
    def play(self, name: str, eye: str, at: str) -> Image.Image:
        command = [PROGRAMS / "gesso-player", SECOND / "game.pak", name, "--size", "65x65", "--camera", f"{eye},{at}",
                   "--antialiasing", "none", "--screenshot", "played.png"]
        done = subprocess.run(command, capture_output=True, env=os.environ | {"GESSO_SHIPPED_FOLDER": "/nowhere"})
        self.assertEqual(done.returncode, 0, done.stderr)
        with Image.open("played.png") as picture:
            return picture.convert("RGB")

    def look(self, name: str, eye: str, at: str) -> tuple[int, int, int]:
        pixel: tuple[int, int, int] = self.play(name, eye, at).getpixel((32, 32))
        return pixel

    def test_a_direct3d9_material_follows_its_values(self) -> None:
        """Half the ramp's height, the texel's green, and a tenth of the camera's Z. Left of x = -0.2 it is cut."""
        self.assert_near(self.look("leaf.material.xml", "0,0.5,4", "0,0.5,0"), (255 * 0.5 * 0.75, 100, 255 * 0.4))
        self.assert_near(self.look("leaf.material.xml", "-0.25,0,4", "-0.25,0,0"), (51, 51, 51))

    def test_it_looks_the_same_in_a_level(self) -> None:
        wanted = (255 * 0.5 * 0.25, 100, 255 * 0.8)
        self.assert_near(self.look("yard.level.xml", "0,-0.5,8", "0,-0.5,0"), wanted)
        source = self.render(SECOND / "sources/yard.level.xml", "--size", "9x9", "--camera", "0,-0.5,8,0,-0.5,0")
        self.assert_near(source.getpixel((4, 4)), wanted)

    def test_a_tessellated_box_is_a_ball_with_its_shadow(self) -> None:
        """From above. The sun is at 45 degrees, so the shadow lies around x = 3, and reaches as far as z = 2."""
        picture = self.play("yard.level.xml", "0,30,0", "0,0,0")
        metre = 32.5 / math.tan(math.radians(50 / 2))  # The lens of a level.

        def see(x: float, y: float, z: float) -> tuple[int, int, int]:
            scale = metre / (30 - y)
            pixel: tuple[int, int, int] = picture.getpixel((int(32.5 + scale * x), int(32.5 + scale * z)))
            return pixel

        self.assert_near(see(0, 0, 1.6), (127.5, 127.5, 127.5))
        self.assertLess(2 * max(see(3, -3, 1.5)), max(see(3, -3, 2.8)))

    def test_a_shadow_effect_is_lit_by_the_shader_that_its_material_picks(self) -> None:
        self.assert_near(self.look("shadowed.material.xml", "0,0,4", "0,0,0"), (51, 153, 102))

    def test_a_script_that_is_left_out_is_named(self) -> None:
        shutil.copytree(SECOND / "sources", "p")
        write("p/two.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\no A\nf 1 2 3\no B\nf 3 2 1\n")
        chunks = [f'<chunk name="{name}" material="shadowed.fx"/>' for name in "AB"]
        write("p/half.actor.xml", f'<actor version="1" model="two.obj">{chunks[0]}</actor>')
        write("p/whole.actor.xml", f'<actor version="1" model="two.obj">{"".join(chunks)}</actor>')
        write("p/a.level.xml", '<level version="1"><box material="shadowed.material.xml"/></level>')
        write("p/b.level.xml", '<level version="1"><actor file="whole.actor.xml"/></level>')
        warning = "the script of shadowed.fx ('Shadowed') is not supported here"
        for name in "a.level.xml", "b.level.xml", "half.actor.xml":
            self.assertIn(warning, self.cli("check", f"p/{name}").stderr)
        for name in "shadowed.material.xml", "whole.actor.xml":
            self.assertNotIn(warning, self.cli("check", f"p/{name}").stderr)
        self.assertIn(warning, self.cli("build", "p/a.level.xml", "-o", "out", "--cache", "cache").stderr)


class ThirdVersion(Workbench):
    def test_a_lamp_its_shadow_a_post_effect_and_a_font(self) -> None:
        """From 16 m above the floor. The lamp is red and 2.5 m up, and the post effect swaps red and blue."""
        command = [PROGRAMS / "gesso-player", THIRD / "game.pak", "yard.level.xml", "--size", "130x130", "--camera",
                   "0,15,0,0,-1,0", "--antialiasing", "none", "--screenshot", "played.png"]
        done = subprocess.run(command, capture_output=True, env=os.environ | {"GESSO_SHIPPED_FOLDER": "/nowhere"})
        self.assertEqual((done.returncode, done.stderr), (0, b""))
        with Image.open("played.png") as played:
            picture = played.convert("RGB")

        def see_blue(x: float, z: float) -> float:
            scale = 65 / math.tan(math.radians(25)) / 16
            shown: int = picture.getpixel((int(65 + scale * x), int(65 + scale * z)))[2]
            return float(((shown / 255 + 0.055) / 1.055) ** 2.4)

        squared = 4 ** 2 + 2.5 ** 2
        light = 20 * 1.1 / (squared + 0.1) * (1 - (squared / 20 ** 2) ** 2) ** 2 * 2.5 / math.sqrt(squared)
        self.assertAlmostEqual(see_blue(-4, 0) - see_blue(4, 0), 0.6 * light, delta=0.02)
        self.assertLess(see_blue(0, 4), 0.7 * see_blue(-4, 0))  # The pool.
        self.assertEqual(picture.getpixel((14, 14)), (0x33, 0x66, 0x99))


class FourthVersion(Workbench):
    def test_a_painted_terrain_stands_in_an_ocean_under_a_sky(self) -> None:
        """From the south. The ground is green but for a red tile, and the sea is 15 m up."""
        command = [PROGRAMS / "gesso-player", FOURTH / "game.pak", "--size", "100x100", "--camera",
                   "0,150,500,0,50,0", "--antialiasing", "none", "--screenshot", "played.png"]
        done = subprocess.run(command, capture_output=True, env=os.environ | {"GESSO_SHIPPED_FOLDER": "/nowhere"})
        self.assertEqual((done.returncode, done.stderr), (0, b""))
        with Image.open("played.png") as played:
            picture = played.convert("RGB")

        def find_strongest(x: float, y: float, z: float) -> str:
            pitch = math.atan2(100, 500)
            ahead = (150 - y) * math.sin(pitch) + (500 - z) * math.cos(pitch)
            up = (y - 150) * math.cos(pitch) + (500 - z) * math.sin(pitch)
            scale = 50 / math.tan(math.radians(25)) / ahead
            pixel = picture.getpixel((int(50 + scale * x), int(50 - scale * up)))
            return ("red", "green", "blue")[int(pixel.index(max(pixel)))]

        self.assertEqual(find_strongest(0, 22, 0), "green")
        self.assertEqual(find_strongest(130, 33, 0), "red")
        self.assertEqual(find_strongest(-300, 15, -400), "blue")
        self.assertEqual(find_strongest(0, 250, 0), "blue")
        wanted = self.render(FOURTH / "sources/slope.level.xml", *command[2:6], "--samples", "1").convert("RGB")
        self.assertLess(max(ImageStat.Stat(ImageChops.difference(picture, wanted)).mean), 5)
