"""gesso-player's pictures beside the editor's, its command line, and a game built against the installed library."""
import os
import re
import shutil
import subprocess
from pathlib import Path

from PIL import Image, ImageChops, ImageStat
from workbench import PROGRAMS, Workbench, write

COURTYARD = PROGRAMS.parent / "examples/levels/courtyard.level.xml"
SIZE = "160x96"
GREY = "0.2,0.2,0.2"  # Behind what the player shows alone.

YARD = """<level version="1"><sun heading="40" elevation="30"/>
<box position="0 -0.5 0" size="12 1 12" material="bricks.material.xml"/><ramp position="-2 0.5 0" size="1 1 2"/>
<actor file="stock:models/guard.glb" clip="Run" position="1 0 0"/>
<light position="0 1 1" colour="1 0.2 0" intensity="3" shadows="true"/>
<lighting occlusion="1" environment="colour.png" environment-rotation="30"/>
<particles file="fire.particles.xml" position="2.5 0 -1"/></level>"""
BRICKS = """<material version="1" effect="stock:effects/pbr.fx"><param name="Roughness" value="0.4"/>
<texture name="ColourMap" file="colour.png"/><texture name="NormalMap" file=""/></material>"""
FIRE = """<particles version="1" seed="3"><emitter texture="colour.png" blend="additive" softness="0.3">
<spawn rate="20"/><lifetime seconds="1"/><velocity value="-1 1 0 .. 1 2 0"/><size value="0.6"/>
<colour value="3 1 0.3 0.7"/></emitter>
<emitter blend="alpha" sort="depth"><spawn rate="9"/><lifetime seconds="1"/><velocity value="-1 0 -1 .. 1 1 1"/>
<size value="1"/></emitter></particles>"""


def run(*command: object, status: int = 0, **variables: str) -> subprocess.CompletedProcess[bytes]:
    environment = {name: value for name, value in os.environ.items() if name not in ("DISPLAY", "WAYLAND_DISPLAY")}
    done = subprocess.run([str(part) for part in command], capture_output=True, env=environment | variables)
    assert done.returncode == status, (done.returncode, done.stderr.decode())
    return done


class Player(Workbench):
    def play(self, *arguments: object, status: int = 0) -> str:
        done = run(PROGRAMS / "gesso-player", *arguments, status=status, GESSO_SHIPPED_FOLDER="/nowhere")
        return done.stderr.decode()

    def compare(self, source: object, played: list[str], *flags: object,
                rendered: tuple[str, ...] = ()) -> tuple[float, int]:
        """The mean difference in levels of 255, and that which 99 of 100 pixels stay within."""
        self.assertEqual(self.play(*played, "--size", SIZE, *flags, "--screenshot", "played.png"), "")
        wanted = self.render(source, "--size", SIZE, *flags, *rendered).convert("RGB")
        self.assertGreater(max(ImageStat.Stat(wanted).stddev), 15)
        with Image.open("played.png") as picture:
            difference = ImageChops.difference(picture, wanted)
        peaks = sorted(max(pixel) for pixel in difference.getdata())
        mean, most = sum(ImageStat.Stat(difference).mean) / 3, peaks[len(peaks) * 99 // 100]
        print(f"# {source}: a mean of {mean:.2f}, and 99 of 100 within {most}")
        return mean, most

    def assert_within(self, found: tuple[float, int], mean: float, most: int) -> None:
        self.assertTrue(found[0] <= mean and found[1] <= most, found)

    def test_with_uncompressed_textures_it_gives_the_editors_pictures(self) -> None:
        write("p/project.xml", '<project version="1"/>')
        write("p/yard.level.xml", YARD)
        write("p/bricks.material.xml", BRICKS)
        write("p/fire.particles.xml", FIRE)
        write("p/colour.png.import.xml", '<import version="1" format="rgba8"/>')
        with Image.open(PROGRAMS.parent / "data/textures/bricks-colour.png") as bricks:
            bricks.resize((64, 64)).save("p/colour.png")
        self.cli("build", "p", "-o", "out")
        for name, camera in (("yard.level.xml", "1,2,5,0,0.7,0"), ("bricks.material.xml", "1,1,4,0,0,0"),
                             ("fire.particles.xml", "0,1,6,0,0.8,0")):
            with self.subTest(name):
                rendered = () if "level" in name else ("--background", GREY)
                found = self.compare(f"p/{name}", ["out/game.pak", name], "--camera", camera, "--time", 0.75,
                                     rendered=rendered)
                self.assert_within(found, 0.5, 2)

        self.assertIn("holds no asset called gone.fx", self.play("out/game.pak", "gone.fx", status=1))
        self.assertIn("it is no level", self.play("out/game.pak", "colour.png", status=1))
        self.assertIn("cannot write", self.play("out/game.pak", "--size", "8x8", "--screenshot", "no/a.png", status=1))
        self.assertIn("cannot open a window", self.play("out/game.pak", status=1))
        self.check_the_example_against_an_installed_library()

    def check_the_example_against_an_installed_library(self) -> None:
        run("meson", "install", "-C", PROGRAMS.parent, "--no-rebuild", "--quiet", "--destdir", Path("root").resolve())
        described = next(Path("root").resolve().rglob("gesso.pc"))
        libraries = described.parent.parent
        prefix = next(folder for folder in described.parents if (folder / "include").is_dir())
        flags = run("pkg-config", f"--define-variable=prefix={prefix}", "--cflags", "--libs", "gesso",
                    PKG_CONFIG_PATH=str(described.parent)).stdout.decode().split()
        example = prefix / "share/gesso/examples/embedding/effect.c"
        self.assertLessEqual(len(example.read_text().splitlines()), 60)
        run("cc", "-Wall", "-Wextra", "-Werror", example, *flags, "-o", "draw-effect")
        strictly = ["-pedantic-errors", "-fsyntax-only", write("main.c", "int i;\n"), "-include"]
        for header in (prefix / "include/gesso").iterdir():
            run("cc", "-std=c99", *strictly, header)
        run("c++", "-std=c++11", *strictly, prefix / "include/gesso/gesso.h")
        self.check_the_library(libraries / "libgesso.so.0", prefix / "include/gesso")

        # It asks for a display only once it has found its library and loaded the courtyard.
        self.assertIn(b"cannot open a window", run(prefix / "bin/gesso-player", status=1).stderr)
        shutil.rmtree(prefix / "share")
        done = run("./draw-effect", "out/game.pak", "bricks.material.xml", LD_LIBRARY_PATH=str(libraries))
        write("drawn.ppm", done.stdout)
        wanted = self.render("p/bricks.material.xml", "--size", "256x256", "--camera", "0,1,6,0,0.5,0",
                             "--background", "0,0,0")
        with Image.open("drawn.ppm") as drawn:
            self.assertLess(max(ImageStat.Stat(ImageChops.difference(drawn, wanted.convert("RGB"))).mean), 0.3)

    def check_the_library(self, library: Path, headers: Path) -> None:
        text = "".join(header.read_text() for header in headers.iterdir())
        exported = set(run("nm", "-D", "--defined-only", "--just-symbols", library).stdout.decode().split())
        self.assertEqual(exported, set(re.findall(r"GESSO_API [^(;]*?(gesso_\w+)\(", text)))
        self.assertEqual({header.name for header in headers.iterdir()} - {"gesso.h", "base.h", "particle-records.h"},
                         set(re.findall(r'#include "(.*)"', (headers / "gesso.h").read_text())))
        self.assertNotRegex(run("ldd", library).stdout.decode(), "gtk|assimp|shaderc|spirv|squish|nvtt|SDL")

    def test_the_courtyard_is_the_editors_but_for_compression(self) -> None:
        found = self.compare(COURTYARD, [], "--camera", "4,1.7,9,0,2,-2", rendered=("--samples", "8"))
        self.assert_within(found, 1, 8)

    def test_its_command_line(self) -> None:
        self.assertIn(b"Example:", run(PROGRAMS / "gesso-player", "--help").stdout)
        self.assertRegex(run(PROGRAMS / "gesso-player", "--version").stdout, rb"^gesso-player \d+\.\d+")
        for wrong in (["--fly"], ["--size", "0x4"], ["--camera", "1,2,3"], ["--time", "nan"], ["--time"],
                      ["a", "b", "c"]):
            self.assertIn("see --help", self.play(*wrong, status=2))
        self.assertEqual(self.play("gone.pak", status=1).count("gone.pak"), 1)
        self.assertIn("bad.pak: error:", self.play(write("bad.pak", "no pack"), status=1))

    def test_a_fault_that_only_drawing_finds_spoils_the_screenshot(self) -> None:
        write("yard/project.xml", '<project version="1"/>')
        write("yard/yard.level.xml", '<level version="1"><box material="plain.material.xml"/></level>')
        write("yard/plain.material.xml", '<material version="1" effect="plain.fx"/>')
        write("yard/plain.fx", "junk")
        run(PROGRAMS / "gesso-cli", "build", "yard", "--keep-going", status=1)
        said = self.play("yard/build/partial.pak", "--screenshot", "out.png", "--size", SIZE, status=1)
        self.assertIn("error:", said)
        self.assertFalse(Path("out.png").exists())
