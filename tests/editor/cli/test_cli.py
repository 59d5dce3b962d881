"""gesso-cli from outside."""
import os
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image
from workbench import Workbench, effect, write

TINT = effect("""float3 Tint = {0.2, 0.4, 0.6}; // GUI_COLOUR LABEL[Tint & "shade"]
#define USE_BOOST 0 // GUI_TOGGLE
#if USE_BOOST
float Boost = 2; // GUI_SLIDER MIN[0] MAX[4]
#else
static const float Boost = 1;
#endif""", "return float4(Tint * Boost, 1);")
MAPPED = effect("Texture2D Map; SamplerState S;", "return Map.Sample(S, v.uv);")
COMMANDS = "check info schema new material set add remove render probe simulate convert disassemble".split()


class Usage(Workbench):
    def test_every_command_has_help_with_an_example(self):
        for command in COMMANDS:
            self.assertIn(f"Example:\n  gesso-cli {command}", self.cli(command, "--help").stdout)
        self.assertRegex(self.cli("--version").stdout, r"^gesso-cli \d+\.\d+")

    def test_wrong_usage_exits_2(self):
        self.refused("rendre", saying="did you mean 'render'", status=2)
        self.refused("render", "a.fx", saying="-o", status=2)
        self.refused("render", "a.fx", "-o", "a.png", "--size", "0x9", saying="--size", status=2)
        self.refused("set", "a.material.xml", "Tint", saying="NAME=VALUE", status=2)
        self.assertEqual(self.ask("info", "--nonsense", status=2)["diagnostics"][0]["severity"], "error")

    def test_schema_lists_the_material_elements(self):
        types = {each["name"]: each for each in self.ask("schema")["types"]}
        self.assertLessEqual({"material", "define", "param", "texture", "sampler"}, set(types))
        self.assertIn("effect", [each["name"] for each in types["material"]["properties"]])

    def test_everything_new_passes_a_strict_check(self):
        self.cli("new", "project", "game")
        for template in ("pbr", "blinn-phong", "toon", "unlit", "post", "relief", "marble", "lit-smoke", "fog"):
            self.cli("new", "effect", f"game/{template}.fx", "--template", template)
        self.cli("new", "material", "game/deep/a.material.xml")
        self.assertEqual(self.ask("check", "game", "--strict")["checked"], 11)


class Materials(Workbench):
    def test_a_switch_brings_its_parameters_in_any_order(self):
        write("a.fx", TINT)
        self.cli("material", "a.fx", "-o", "out/m.material.xml", "--set", "Boost=1.5", "--set=USE_BOOST=true")
        root = ElementTree.parse("out/m.material.xml").getroot()
        self.assertEqual(root.get("effect"), "../a.fx")
        self.assertEqual(root.find("define").attrib, {"name": "USE_BOOST", "value": "1"})
        self.assert_near(self.flat_colour("out/m.material.xml"), (77, 153, 230))

    def test_info_gives_labels_as_text_and_floats_as_written(self):
        tint = self.ask("info", write("a.fx", TINT))["parameters"][0]
        self.assertEqual((tint["label"], tint["value"]), ('Tint & "shade"', [0.2, 0.4, 0.6]))

    def test_set_mends_a_file_with_two_bad_values_one_at_a_time(self):
        write("a.fx", effect("float A; float B;", "return float4(A, B, 0, 1);"))
        write("m.material.xml",
              '<material effect="a.fx"><param name="A" value="x"/><param name="B" value="y"/></material>')
        self.cli("set", "m.material.xml", "A=1")
        self.cli("set", "m.material.xml", "B=0.2")
        self.assert_near(self.flat_colour("m.material.xml"), (255, 51, 0))

    def test_add_and_remove_settings(self):
        write("a.fx", TINT)
        before = '<material effect="a.fx">\n  <!-- mine -->\n</material>\n'
        write("m.material.xml", before)
        self.cli("add", "m.material.xml", "param", "name=Tint", "value=1 0 0.2")
        self.assert_near(self.flat_colour("m.material.xml"), (255, 0, 51))
        self.refused("add", "m.material.xml", "param", "name=Tnit", "value=1 0 0", saying="did you mean 'Tint'")
        self.refused("add", "m.material.xml", "drag", saying="cannot hold a <drag>")
        self.refused("remove", "m.material.xml", "effect", saying="after this edit")
        self.cli("remove", "m.material.xml", "Tint")
        self.assertEqual(Path("m.material.xml").read_text(), before)

    def test_an_export_never_replaces_its_effect(self):
        self.refused("material", write("a.fx", TINT), "-o", "a.fx", saying="not a material")
        self.assertEqual(Path("a.fx").read_text(), TINT)


class Rendering(Workbench):
    def test_a_sheet_holds_frames_in_reading_order(self):
        write("a.fx", effect("float Time;", "return float4(Time, 0, 0, 1);"))
        sheet = self.render("a.fx", "--mesh", "quad", "--raw", "--size", "2x2", "--frames", 4, "--sheet", "2x2",
                            "--time", 0.2, "--fps", 5)
        self.assert_near([sheet.getpixel(at)[0] for at in ((0, 0), (2, 0), (0, 2), (2, 2))], (51, 102, 153, 204))

    def test_a_model_chooses_the_variant(self):
        write("a.fx", effect("#ifndef HAS_UV\n#define HAS_UV 0\n#endif", "return float4(HAS_UV, 1, 0, 1);"))
        write("wall.obj", "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n")
        view = ("--raw", "--size", "16x16", "--camera", "0,0,4,0,0,0")
        self.assertEqual(self.render("a.fx", "--mesh", "wall.obj", *view).getpixel((8, 8)), (0, 255, 0, 255))
        self.assertEqual(self.render("a.fx", *view).getpixel((8, 8)), (255, 255, 0, 255))

    def test_a_geometry_stage_sees_its_neighbours(self):
        """It counts the edges with another triangle beyond them: one on a quad, and all three on a closed surface."""
        stage = """[maxvertexcount(3)] void GS(triangleadj V i[6], inout TriangleStream<V> s) {
            float found = 0;
            for (int k = 0; k < 6; k += 2) {
                float2 a = i[k].pos.xy / i[k].pos.w, edge = i[(k + 2) % 6].pos.xy / i[(k + 2) % 6].pos.w - a;
                float2 far = i[k + 1].pos.xy / i[k + 1].pos.w - a;
                found += edge.x * far.y > edge.y * far.x;
            }
            for (int n = 0; n < 6; n += 2) { V o = i[n]; o.uv = found / 3; s.Append(o); } }"""
        write("a.fx", effect(stage, "return v.uv.x;").replace(
            "SetPixel", "SetGeometryShader(CompileShader(gs_4_0, GS())); SetPixel"))
        self.assert_near(self.flat_colour("a.fx"), (85, 85, 85))
        for eye in ("0,0,1.5", "0,0,-1.5"):
            close_up = self.render("a.fx", "--raw", "--size", "64x64", "--camera", f"{eye},0,0,0")
            self.assertEqual(close_up.getextrema()[0], (255, 255))

    def test_include_folders_and_joined_flags(self):
        write("lib/level.fxh", "#define LEVEL (STEP * 2)\n")
        write("a.fx", effect('#include "level.fxh"', "return LEVEL;"))
        self.assert_near(self.flat_colour("a.fx", "-Ilib", "-DSTEP=0.2"), (102, 102, 102))

    def test_disassembly_counts_fetches(self):
        write("a.fx", effect("Texture2D Map; SamplerState S;", "return Map.Sample(S, v.uv) + Map.Sample(S, -v.uv);"))
        vertex, pixel = self.ask("disassemble", "a.fx")["stages"]
        self.assertEqual((vertex["texture_fetches"], pixel["texture_fetches"]), (0, 2))
        self.assertEqual(pixel["code"].count("OpImageSample"), 2)
        self.assertIn("#version 330", self.cli("disassemble", "a.fx", "--as", "glsl").stdout)

    def test_passes_and_targets_of_a_post_effect(self):
        self.cli("new", "effect", "post.fx", "--template", "post")
        Image.new("RGB", (8, 8), (200, 100, 50)).save("photo.png")
        over = "post.fx", "--scene", "photo.png"
        self.assert_near(self.flat_colour(*over, "--target", "Scene"), (200, 100, 50))
        self.assert_near(self.flat_colour(*over, "--target", "Scene", "--channels", "g", "--range", "0,0.5"),
                         (200, 200, 200))
        self.assert_near(self.flat_colour(*over, "--pass", "Bright"), (0, 0, 0))
        self.refused("render", "post.fx", "--pass", "5", "-o", "a.png", saying="it has 1 Bright, 2 Across")
        self.refused("render", "post.fx", "--target", "Sky", "-o", "a.png", saying="it has Scene, Glow, Smeared, Depth")


class BadInput(Workbench):
    def test_a_missing_texture_warns_and_a_cut_one_fails(self):
        write("a.fx", MAPPED)
        self.assertIn("stand-in", self.cli("render", "a.fx", "--set", "Map=gone.png", "-o", "a.png").stderr)
        before = Path("a.png").read_bytes()
        Image.effect_noise((64, 64), 50).save("cut.png")
        os.truncate("cut.png", 900)
        self.refused("render", "a.fx", "--set", "Map=cut.png", "-o", "a.png", saying="cut.png: error")
        self.assertEqual(Path("a.png").read_bytes(), before)

    def test_a_cut_model_is_named(self):
        write("a.ply", "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty fl")
        self.refused("render", write("a.fx", TINT), "--mesh", "a.ply", "-o", "a.png", saying="a.ply")

    def test_a_loop_is_endless_by_its_values(self):
        body = "float sum = 0; for (float x = 0; x < 1; x += Step) sum += x * v.uv.x; return sum;"
        write("a.fx", effect("float Step = 0.25;", body))
        self.cli("check", "a.fx")
        self.refused("render", "a.fx", "--set", "Step=0", "-o", "a.png",
                     saying="a.fx:5:45: error: this loop that PS() runs")

    def test_an_endless_loop_in_any_stage(self):
        loop = "for (float x = 0; x < 1; x += Step) o.uv += sin(o.uv + x);"
        plain = effect("", "return float4(v.uv, 0, 1);")
        write("vertex.fx", "float Step;\n" + plain.replace("return o;", loop + " return o;"))
        self.refused("check", "vertex.fx", saying="vertex.fx:4:")
        stage = ("float Step; [maxvertexcount(3)] void GS(triangle V i[3], inout TriangleStream<V> s)"
                 f"{{ V o = i[0]; {loop} s.Append(o); s.Append(i[1]); s.Append(i[2]); }}")
        write("geometry.fx", effect(stage, "return float4(v.uv, 0, 1);").replace(
            "SetPixel", "SetGeometryShader(CompileShader(gs_4_0, GS())); SetPixel"))
        self.refused("check", "geometry.fx", saying="this loop that GS() runs")

    def test_one_bad_file_does_not_hide_the_next(self):
        write("a.fx", effect("static const float W[3", "return 1;"))
        write("b.fx", effect("", "return missing;"))
        problems = self.ask("check", ".", status=1)["diagnostics"]
        self.assertEqual({(each["file"], each["line"]) for each in problems}, {("a.fx", 4), ("b.fx", 5)})


class Probes(Workbench):
    def test_output_and_a_watch_in_an_include_of_a_direct3d_9_effect(self):
        write("wave.fxh", "float Wave(float x)\r\n{\r\n\t/* é */ return x * Height + 1;\r\n}\r\n")
        write("a.fx", """float Height = 2;
#include "wave.fxh"
float4 PS(float2 uv : TEXCOORD0) : COLOR { return float4(Wave(uv.x), uv.y, 1 / (uv.x - 0.125), 1); }
void VS(inout float4 p : POSITION, inout float2 uv : TEXCOORD0) { p.z = 0.5; }
technique T { pass { CullMode = None; VertexShader = compile vs_2_0 VS(); PixelShader = compile ps_2_0 PS(); } }""")
        flags = ("probe", "a.fx", "--mesh", "quad", "--size", "4x4", "--pixel", "0,2", "--set", "Height=4")
        answer = self.ask(*flags, "--watch", "wave.fxh:3:17-3:26", "--watch-range", "auto", "-o", "watch.png")
        self.assertEqual(answer["output"], [1.5, 0.625, "+Inf", 1])
        self.assertEqual(answer["shown"], [255, 159, 255, 255])
        self.assertEqual(answer["faults"], {"nan": 0, "infinity": 4, "minus_infinity": 0, "first": [0, 0]})
        self.assertEqual([answer["watch"][key] for key in ("code", "value", "min", "max")],
                         ["x * Height", [0.5], 0.5, 3.5])
        with Image.open("watch.png") as picture:
            self.assertEqual([picture.getpixel((x, 0))[0] for x in range(4)], [0, 85, 170, 255])
        self.refused(*flags, "--watch", "4:p.z", saying="vertex shader")
        self.refused("probe", "a.fx", "--pixel", "512,0", saying="--pixel", status=2)

    def test_a_picked_pass_gives_its_output_and_a_picked_target_what_it_holds(self):
        write("a.fx", """texture Half : RENDERCOLORTARGET <float2 ViewportRatio = 0.5; string Format = "A8R8G8B8";>;
sampler Kept = sampler_state { Texture = <Half>; };
float4 First() : COLOR { return float4(5, 0.5, 0, 1); }
float4 Edge(float2 uv : TEXCOORD0) : COLOR { return uv.x > 0.7 && uv.y > 0.45 ? 1 / floor(uv.x) : 0; }
float4 Second(float2 uv : TEXCOORD0) : COLOR { return tex2D(Kept, uv) * 3; }
void VS(inout float4 p : POSITION, inout float2 uv : TEXCOORD0) { }
#define SHADERS(pixel) ZEnable = false; VertexShader = compile vs_2_0 VS(); PixelShader = compile ps_2_0 pixel();
technique T <string Script = "Pass=a;Pass=b;";> {
    pass a <string Script = "RenderColorTarget0=Half;Draw=Buffer;";> { SHADERS(First) }
    pass b <string Script = "RenderColorTarget0=;Draw=Buffer;";> { SHADERS(Second) } }
technique U <string Script = "Pass=a;";> {
    pass a <string Script = "RenderColorTarget0=Half;Draw=Buffer;";> { SHADERS(Edge) }
    pass idle { SHADERS(First) } }""")
        flags = ("probe", "a.fx", "--size", "8x8")
        self.assertEqual(self.ask(*flags, "--pass", "a")["output"], [5, 0.5, 0, 1])
        self.assertEqual(self.ask(*flags, "--target", "Half")["output"][0], 1)
        answer = self.ask(*flags, "--watch", "3:float4(5, 0.5, 0, 1)")
        self.assertEqual((answer["output"][0], answer["watch"]["value"][0]), (3, 5))
        flags += ("--technique", "U", "--pass")
        self.assertEqual(self.ask(*flags, "a")["faults"]["first"], [6, 4])
        self.assertEqual(self.ask(*flags, "a", "--pixel", "6,4")["output"][0], "+Inf")
        self.refused(*flags, "idle", saying="never runs the pass 'idle'")
