"""A level's post stack, through each command that meets it."""
import json
import os
import subprocess
from pathlib import Path

from PIL import Image
from workbench import PROGRAMS, Workbench, write

TINT = """#include "lib/post.fxh"
float3 Tint = {1, 1, 1};
Texture2D Map;
float4 Look(GessoPostPixel p) : SV_Target { return float4(Tint * Map.Sample(gessoPostSmooth, p.UV).rgb, 1); }
technique11 T { pass { GESSO_POST_PASS(Look()) } }
"""
BLIND = """float4 PS() : SV_Target { return 1; }
float4 VS(float4 p : POSITION) : SV_Position { return p; }
technique10 T { pass { SetVertexShader(CompileShader(vs_4_0, VS())); SetPixelShader(CompileShader(ps_4_0, PS())); } }
"""
SMALL = ("--size", "16x16", "--samples", "1")


def level(posts: str) -> str:
    return f'<level version="1">\n<box size="4 1 4"/>\n{posts}\n</level>\n'


class PostStack(Workbench):
    def test_what_fails_is_named_and_left_out(self) -> None:
        write("broken.fx", TINT.replace("Tint *", "Tnit *"))
        write("blind.fx", BLIND)
        write("huge.fx", TINT + "".join(f"Texture2D T{i} : RENDERCOLORTARGET < float2 Dimensions = {{8192, 8192}}; "
                                        'string Format = "A32B32G32R32F"; >;' for i in range(3)) +
              'technique11 U < string Script = "RenderColorTarget0=T0; RenderColorTarget0=T1;'
              'RenderColorTarget0=T2;"; > { pass { GESSO_POST_PASS(Look()) } }')
        plain = self.render(write("a.level.xml", level("")), *SMALL)
        write("a.level.xml", level('<post name="A" effect="broken.fx"/><post name="B" effect="gone.fx"/>'
                                   '<post name="C" effect="blind.fx"/><post name="D"/>'
                                   '<post name="F" effect="huge.fx" technique="U"/>'
                                   '<post name="G" effect="stock:effects/pbr.fx"/>'
                                   '<post name="E" effect="stock:effects/post.fx" region="Nowhere"/>'))
        said = self.cli("render", "a.level.xml", *SMALL, "-o", "a.png").stderr
        with Image.open("a.png") as picture:
            self.assert_near(picture.convert("RGBA").tobytes(), plain.tobytes())
        self.assertRegex(said, r'"F" is left out.*limit of 2048 MiB')
        for text in said, self.cli("check", "a.level.xml", status=1).stderr:
            for fault in (r"broken\.fx:4.*Tnit", r'"B".*gone\.fx.*missing', r'"C".*neither reads the picture',
                          r'"D".*names no effect', r'"E".*Nowhere', r'"G".*lights a surface'):
                self.assertRegex(text, fault)

    def test_an_effect_on_light_is_warned_of_after_one_on_shown_colours(self) -> None:
        write("mine.fx", TINT)
        write("light.fx", "#define GESSO_POST_LINEAR\n" + TINT)
        mine, glow = '<post name="Mine" effect="mine.fx"/>', '<post name="Glow" effect="light.fx"/>'
        self.cli("check", "--strict", write("a.level.xml", level(glow + mine)))
        said = self.cli("check", write("a.level.xml", level(mine + glow))).stderr
        self.assertRegex(said, r'warning.*"Glow".*linear light.*Move it above "Mine"')

    def test_values_are_set_moved_built_and_played(self) -> None:
        write("p/project.xml", '<project version="1"/>')
        write("p/tint.fx", TINT)
        Image.new("RGB", (4, 4), (200, 200, 200)).save("p/grey.png")
        path = write("p/a.level.xml", level(""))
        self.cli("add", path, "post", "name=Look", "effect=p/tint.fx", "Map=p/grey.png")
        self.cli("set", path, "Look/Tint=1 0.5 0", "Look/strength=1")
        self.refused("set", path, "Look/Tnit=1 1 1", saying="Tint")
        self.cli("mv", "p/grey.png", "p/art/grey.png")
        self.cli("mv", "p/tint.fx", "p/art/tint.fx")
        self.assertRegex(self.cli("deps", path).stdout, r"(?s)tint\.fx.*grey\.png|grey\.png.*tint\.fx")
        self.cli("check", "--strict", path)
        self.assert_near(self.render(path, *SMALL).getpixel((8, 8))[:3], (200, 100, 0))
        self.cli("convert", path, "p/a.json")
        self.assertEqual(json.loads(Path("p/a.json").read_text())["entities"][1]["values"],
                         {"Tint": "1 0.5 0", "Map": "art/grey.png"})
        self.assertEqual(self.cli("build", "p").stderr, "")
        write("p/blind.fx", BLIND)
        self.cli("add", path, "post", "effect=p/blind.fx")
        self.cli("build", "p")
        # SDL unloads the driver, and then what the driver keeps cannot be told from a leak.
        game = subprocess.run([PROGRAMS / "gesso-player", "p/build/game.pak", "a.level.xml", "--size", "16x16",
                               "--screenshot", "played.png"], check=True, capture_output=True, text=True,
                              env=os.environ | {"LSAN_OPTIONS": "detect_leaks=0"})
        self.assertEqual(game.stderr.count("blind.fx is left out, as it neither reads the picture"), 1)
        with Image.open("played.png") as played:
            self.assert_near(played.convert("RGB").getpixel((3, 3)), (200, 100, 0), 4)

    def test_a_tone_map_previews_in_place_of_the_standard_one(self) -> None:
        write("map.fx", "#define GESSO_POST_TONE_MAP\n" + TINT)
        write("light.fx", "#define GESSO_POST_LINEAR\n" + TINT)
        self.assertEqual(self.cli("render", "map.fx", *SMALL, "-o", "a.png").stderr, "")
        self.assert_near(self.render("map.fx", "--set", "Tint=1 0.5 0", *SMALL).getpixel((1, 1))[:3], (255, 128, 0))
        self.assert_near(self.render("light.fx", "--set", "Tint=0.5 0 0", *SMALL).getpixel((1, 1))[:3], (188, 0, 0))

    def test_the_stored_sample_opens(self) -> None:
        self.cli("check", "--strict", Path(os.environ["GESSO_SAMPLES"], "levels-v1/post.level.xml"))
