"""`render` of models, against glTF's formulas and those of the tone maps."""
import math
import os
from pathlib import Path

from PIL import ImageChops, ImageStat

from boards import BACK, BLACK, BLUE, CORNERS, GREEN, RED, UNLIT, UVS, WHITE, Board, Studio, decode, encode
from workbench import PROGRAMS, effect, write

EXAMPLES = PROGRAMS.parent / "examples/models"
QUARTERS = [[RED, GREEN], [BLUE, WHITE]]


def direction(*vector):
    return [127.5 + 127.5 * value / math.hypot(*vector) for value in vector]


class Materials(Studio):
    def test_colour_is_the_product_of_factor_map_and_vertex_colour(self):
        board = Board()
        board.tile(board.paint((0.5, 0.25, 1, 1), extensions=UNLIT))
        board.tile(board.paint((0.5, 1, 1, 1), {"baseColorTexture": board.map([[(200, 100, 50)]])}, extensions=UNLIT),
                   COLOR_0=[(1, 0.5, 0.25)] * 4)
        self.assert_tiles(self.shoot(board, "--rig", "night"), encode(0.5, 0.25, 1),
                          encode(0.5 * decode(200), 0.5 * decode(100), 0.25 * decode(50)))

    def test_alpha_modes(self):
        board = Board()
        for alpha, members in ((0.25, {}), (0.25, {"alphaMode": "BLEND"}), (0.45, {"alphaMode": "MASK"}),
                               (0.55, {"alphaMode": "MASK"}), (0.25, {"alphaMode": "MASK", "alphaCutoff": 0.2})):
            board.tile(board.paint((1, 0, 0, alpha), extensions=UNLIT, **members))
        self.assert_tiles(self.shoot(board, "--background", "0,0,1"), RED, encode(0.25, 0, 0.75), BLUE, RED, RED)
        alphas = self.shoot(board, "--transparent").getchannel("A")
        self.assertEqual([alphas.getpixel((16 * tile + 8, 120)) for tile in range(5)], [255, 64, 0, 255, 255])

    def test_blended_chunks_are_drawn_from_the_back_whatever_their_order(self):
        board = Board()
        for colour, z, mode in (((1, 0, 0, 0.5), 0.02, "BLEND"), ((0, 1, 0, 0.5), 0.01, "BLEND"),
                                ((0, 0, 1, 1), 0, "OPAQUE")):
            board.tile(board.paint(colour, extensions=UNLIT, alphaMode=mode), node={"translation": [4, 4, z]})
        self.assert_at(self.shoot(board), 4, 4, encode(0.5, 0.25, 0.25))

    def test_sides_and_negative_scale(self):
        board = Board()
        one, two = (board.paint((1, 0, 0, 1), extensions=UNLIT, doubleSided=both) for both in (False, True))
        board.tile(one, BACK)
        board.tile(two, BACK)
        board.tile(one, node={"scale": [-1, 1, 1]})
        board.tile(one, node={"scale": [1, 1, -1]})
        self.assert_tiles(self.shoot(board), BLACK, RED, RED, BLACK)

    def test_uv_sets_transforms_and_addresses(self):
        board = Board()

        def tile(sampler=None, transform=None, **members):
            texture = board.map(QUARTERS, sampler, extensions={"KHR_texture_transform": transform or {}}, **members)
            board.tile(board.paint(pbr={"baseColorTexture": texture}, extensions=UNLIT),
                       TEXCOORD_0=[(0.25, 0.25)] * 4, TEXCOORD_1=[(0.75, 0.75)] * 4)

        tile()
        tile(texCoord=1)
        tile(transform={"offset": [0.5, 0]})
        tile(transform={"scale": [1, 3]})
        tile(transform={"rotation": math.pi / 2})  # To (0.25, -0.25).
        tile(transform={"texCoord": 1})
        tile({"wrapS": 33071}, {"offset": [1, 0]})
        tile({"wrapS": 33648, "wrapT": 33648}, {"offset": [1, 2]})
        self.assert_tiles(self.shoot(board), RED, WHITE, GREEN, BLUE, BLUE, WHITE, GREEN, GREEN)

    def test_white_vanishes_in_a_furnace_and_emission_adds(self):
        board = Board()
        for metallic, roughness in ((0, 0.1), (0, 1), (1, 0.1), (1, 1)):
            board.tile(board.paint(pbr={"metallicFactor": metallic, "roughnessFactor": roughness}))
        board.tile(board.paint(emissiveFactor=[1, 0.25, 0], emissiveTexture=board.map([[(128, 255, 255)]]),
                               extensions={"KHR_materials_emissive_strength": {"emissiveStrength": 2}}))
        board.tile(board.paint(occlusionTexture=board.map([[BLACK]], strength=0.75)))
        self.assert_tiles(self.shoot(board, "--exposure", -1), *[encode(0.5, 0.5, 0.5)] * 4,
                          encode(0.5 + decode(128), 0.75, 0.5), encode(0.125, 0.125, 0.125))

    def test_layers_are_drawn_and_stored(self):
        def layered(colour=(1, 1, 1, 1), **layers):
            board.tile(board.paint(colour, {"roughnessFactor": 0.2, "metallicFactor": 1 - colour[0]},
                                   extensions={f"KHR_materials_{name}": layer for name, layer in layers.items()}))

        board, clear = Board(), {"transmissionFactor": 1}
        layered(transmission=clear)
        layered(transmission=clear, ior={"ior": 1},
                volume={"thicknessFactor": 0.2, "attenuationDistance": 0.1, "attenuationColor": [1, 0.5, 0]})
        layered((0, 0, 0, 1), transmission=clear, clearcoat={"clearcoatFactor": 0.5})
        layered((0, 0, 0, 1), transmission=clear, sheen={"sheenColorFactor": [0, 1, 0], "sheenRoughnessFactor": 1})
        self.cli("convert", board.save(), "layers.bin")
        sample = Path(os.environ["GESSO_SAMPLES"]) / "model-v2.bin"
        for file in "layers.bin", sample:  # Over grey, with 0.045 mirrored; 0.14 is the integral of the sheen.
            self.assert_tiles(self.shoot(file, "--background", "0.735,0.735,0.735"), encode(0.52, 0.52, 0.52),
                              encode(0.52, 0.165, 0.04), encode(0.025, 0.025, 0.025), encode(0.004, 0.14, 0.004),
                              tolerance=8)

    def test_a_layer_that_needs_a_map_is_left_out_with_a_warning(self):
        board = Board()
        board.tile(board.paint(extensions={"KHR_materials_transmission": {
            "transmissionFactor": 1, "transmissionTexture": board.map([[BLACK]])}}))
        self.assertIn("does not read its transmissionTexture", self.cli("convert", board.save(), "a.bin").stderr)
        self.assertEqual(Path("a.bin").read_bytes()[8], 1)

    def test_skin_opens_on_the_bust_whose_ears_let_light_through(self):
        def shoot(*flags):
            return self.render(EXAMPLES.parent / "materials/skin-tan.material.xml", "--as-opened", "--size", "64x64",
                               "--camera", "0,0.2,3,0,0.2,0", "--light", "0,0,-1", "--samples", 1, *flags)

        red, _, blue, _ = ImageChops.subtract(shoot(), shoot("--set", "Translucency=0")).split()
        glow = red.point(lambda level: 255 * (level > 30))
        self.assertEqual([bool(glow.crop((left, 0, left + 10, 64)).getbbox()) for left in (10, 27, 44)],
                         [True, False, True])
        self.assertGreater(ImageStat.Stat(red).sum[0], 4 * ImageStat.Stat(blue).sum[0])

    def test_a_highlight_follows_the_formula_of_the_specification(self):
        board = Board()
        board.tile(board.paint((0.1, 0.05, 0, 1), {"metallicFactor": 1, "roughnessFactor": 0.6},
                               occlusionTexture=board.map([[BLACK]])), node={"translation": [4, 4, 0]})
        angle, squared = math.radians(40), 0.6 ** 4
        cosine, half = math.cos(angle), math.cos(angle / 2)
        spread = squared / (math.pi * (half * half * (squared - 1) + 1) ** 2)
        visibility = 0.5 / (cosine + math.sqrt(squared + (1 - squared) * cosine * cosine))
        picture = self.shoot(board, "--rig", "studio", "--light", f"{math.sin(angle)},0,{cosine}")
        self.assert_at(picture, 4, 4, encode(*(math.pi * f * spread * visibility * cosine for f in (0.1, 0.05, 0))))

    def test_normal_maps_lean_the_same_way_on_mirrored_uvs_and_nodes(self):
        board = Board()
        texture = board.map([[(204, 166, 222)]])
        bumpy = board.paint(normalTexture=texture, doubleSided=True)
        board.tile(bumpy)
        board.tile(bumpy, TEXCOORD_0=[(1 - u, v) for u, v in UVS])
        board.tile(bumpy, node={"scale": [-1, 1, 1]})
        board.tile(bumpy, TANGENT=[(0, 1, 0, 1)] * 4)
        board.tile(bumpy, node={"rotation": [0, 1, 0, 0]})
        board.tile(board.paint(normalTexture={**texture, "scale": 0.5}))
        board.tile(board.paint(normalTexture={**texture, "texCoord": 1}), TEXCOORD_1=[(1 - u, v) for u, v in UVS])
        x, y, z = 0.6, 0.302, 0.741
        self.assert_tiles(self.shoot(board, "--view", "mapped-normals"), direction(x, y, z), direction(-x, y, z),
                          direction(-x, y, z), direction(-y, x, z), direction(x, -y, z), direction(x / 2, y / 2, z),
                          direction(-x, y, z))

    def test_a_texture_that_is_missing_or_damaged_is_named_and_marked(self):
        board = Board()
        board.tile(board.textured(uri="gone.png"))
        board.tile(board.textured(uri=write("cut.png", b"\x89PNG\r\n\x1a\n")))
        said = self.cli("render", board.save(), "-o", "a.png").stderr
        self.assertRegex(said, "warning: .*gone.png")
        self.assertRegex(said, "warning: .*cut.png")
        self.assert_tiles(self.shoot(board, "--view", "base-colour"), *[(255, 0, 220)] * 2)

    def test_tone_maps(self):
        board = Board()
        for light in (0.045, 0.125, 1):
            board.tile(board.paint((light, light, light, 1), extensions=UNLIT))

        def aces(light):
            v = light / 0.6
            return (v * (v + 0.0245786) - 0.000090537) / (v * (0.983729 * v + 0.432951) + 0.238081)

        def neutral(light):
            return light - 0.04 if light < 0.8 else 1 - 0.24 ** 2 / (light - 0.04 + 0.24 - 0.76)

        for name, curve in (("aces", aces), ("neutral", neutral), ("none", float)):
            self.assert_tiles(self.shoot(board, "--exposure", 2, "--tone-map", name),
                              *(encode(curve(light)) for light in (0.18, 0.5, 4)))
        self.assert_tiles(self.shoot(board, "--exposure", 2, "--tone-map", "agx"), encode(0.5 ** 2.2))


class Views(Studio):
    def test_each_channel_of_a_material(self):
        board = Board()
        packed = board.map([[(60, 200, 100)]])
        board.tile(board.paint(pbr={"baseColorTexture": board.map([[(10, 120, 230, 77)]]), "metallicFactor": 0.5,
                                    "roughnessFactor": 0.25, "metallicRoughnessTexture": packed},
                               occlusionTexture=packed, normalTexture=board.map([[(100, 150, 250)]]),
                               emissiveFactor=[0.2, 0, 1]), COLOR_0=[(1, 1, 0.5)] * 4, TANGENT=[(0, -1, 0, 1)] * 4)
        for view, wanted in {"base-colour": (10, 120, *encode(decode(230) / 2)), "alpha": [77] * 3,
                             "metallic": [50] * 3, "roughness": [50] * 3, "occlusion": [60] * 3,
                             "emissive": encode(0.2, 0, 1), "normal-map": (100, 150, 250),
                             "vertex-colours": encode(1, 1, 0.5), "normals": direction(0, 0, 1),
                             "tangents": direction(0, -1, 0)}.items():
            with self.subTest(view):
                self.assert_tiles(self.shoot(board, "--view", view, "--exposure", 3), wanted)

    def test_diffuse_and_specular_add_up_to_lit(self):
        board = Board()
        board.tile(board.paint((0.6, 0.3, 0.1, 1), {"metallicFactor": 0.5, "roughnessFactor": 0.5}))
        lit, diffuse, specular = ([decode(level) for level in self.shoot(board, "--view", view).getpixel((8, 120))[:3]]
                                  for view in ("lit", "diffuse", "specular"))
        self.assertGreater(min(diffuse + specular), 0.03)
        self.assert_near([a + b for a, b in zip(diffuse, specular)], lit, 0.01)

    def test_texel_density_overdraw_and_back_faces(self):
        board = Board()
        for texels in (64, 256, 1024, 4096):
            board.tile(TEXCOORD_0=[(u * texels / 1024, v * texels / 1024) for u, v in UVS])
        board.tile(indices=BACK)
        for _ in range(3):
            board.tile(node={"translation": [1.5, 0.5, 0]}, TEXCOORD_0=[(u / 4, v / 4) for u, v in UVS])
        self.assert_tiles(self.shoot(board, "--view", "texel-density"), BLUE, (0, 255, 255), GREEN, (255, 255, 0),
                          tolerance=10)
        self.assert_tiles(self.shoot(board, "--view", "overdraw"), (33, 43, 107), (26, 161, 153))
        self.assert_at(self.shoot(board, "--view", "back-faces"), 4.5, 0.5, (255, 38, 26), 10)

    def test_wireframe_checker_and_layout(self):
        board = Board()
        board.tile(node={"translation": [4, 4, 0], "scale": [6, 6, 6]}, TEXCOORD_0=[(u / 2, v / 2) for u, v in UVS],
                   TEXCOORD_1=[(1 - u / 2, 0.5 + v / 2) for u, v in UVS])
        wires = self.shoot(board, "--view", "wireframe").convert("L")
        self.assertGreater(wires.crop((62, 62, 66, 66)).getextrema()[1], wires.getpixel((40, 40)) + 60)
        checkers = [self.shoot(board, "--view", view).convert("RGB") for view in ("uv-checker", "uv2-checker")]
        self.assertGreater(min(ImageStat.Stat(ImageChops.difference(*checkers)).mean), 5)
        upright, mirrored = (self.render(board.save(), "--view", view, "--size", "100x100")
                             for view in ("uv-layout", "uv2-layout"))
        self.assertGreater(upright.getpixel((20, 15))[2], upright.getpixel((20, 15))[0] + 30)
        self.assertGreater(mirrored.getpixel((85, 65))[0], mirrored.getpixel((85, 65))[2] + 30)
        self.assertLess(max(upright.getpixel((85, 65))[:3] + mirrored.getpixel((20, 15))[:3]), 20)

    def test_the_figure_is_as_tall_as_it_says_and_the_shadow_lies_beneath(self):
        board = Board()
        board.tile(node={"translation": [4.5, 4.5, 0]})
        self.assertAlmostEqual(self.shoot(board, "--figure").convert("RGB").getbbox()[1], 16 * (8 - 5.8), delta=1)
        flags = (EXAMPLES / "crate.obj", "--size", "64x64", "--camera", "0,4,0.01,0,0,0", "--light=-1,1,0")
        darkening = ImageChops.subtract(self.render(*flags), self.render(*flags, "--shadow")).convert("L")
        self.assertGreater(darkening.getpixel((44, 32)), 10)
        self.assertEqual([darkening.getpixel(place) for place in ((32, 32), (12, 32))], [0, 0])


class Clips(Studio):
    def make_limb(self):
        """A tile whose top hangs from the bone "Tip". Its clips slide that right, or up, or morph the tile wider."""
        board = Board()
        tile = board.tile(board.paint(extensions=UNLIT), node={"skin": 0},
                          POSITION=[(x + 1.5, y + 1.5, z) for x, y, z in CORNERS],
                          JOINTS_0=[(0, 0, 0, 0)] * 2 + [(1, 0, 0, 0)] * 2, WEIGHTS_0=[(1, 0, 0, 0)] * 4)
        board["meshes"][0]["primitives"][0]["targets"] = [{"POSITION": board.accessor([(-1, 0, 0)] + [(0, 0, 0)] * 3)}]
        tip = board.add("nodes", name="Tip")
        board.add("skins", joints=[board.node(name="Root", children=[tip]), tip])
        board.clip("Right", (tip, "translation", [0, 2], [(0, 0, 0), (4, 0, 0)]))
        board.clip("Up", (tip, "translation", [0, 2], [(0, 0, 0), (0, 4, 0)]))
        board.clip("Wide", (tile, "weights", [0, 2], [0, 1]))
        return board.save()

    def test_times_loops_fades_and_morphs(self):
        limb = self.make_limb()
        for flags, box in (([], (1, 1, 2, 2)), (["--time", 0.25], (1, 1, 2.5, 2)),
                           (["--clip", "Up", "--time", 2], (1, 1, 2, 6)), (["--clip=Up", "--time=3"], (1, 1, 2, 4)),
                           (["--clip", "Wide", "--time", 1], (0.5, 1, 2, 2)),
                           (["--clip", "Up", "--fade-to", "Right", "--fade", 0.25, "--time", 1], (1, 1, 2.5, 3.5))):
            with self.subTest(flags):
                self.assert_covers(self.shoot(limb, *flags), *box)

    def test_frames_share_out_the_clip(self):
        sheet = self.shoot(self.make_limb(), "--clip", "Up", "--sheet", "4x1")
        for frame in range(4):
            self.assert_covers(sheet.crop((128 * frame, 0, 128 * frame + 128, 128)), 1, 1, 2, 2 + frame)

    def test_an_effect_with_no_bones_follows_the_clip_of_its_mesh(self):
        flat = write("flat.fx", effect("", "return 1;"))
        self.assert_covers(self.shoot(flat, "--mesh", self.make_limb(), "--clip", "Up", "--time", 1), 1, 1, 2, 4)

    def test_weights_and_skeleton(self):
        flags = (self.make_limb(), "--clip", "Up", "--time", 2)
        weights = self.shoot(*flags, "--view", "bone-weights", "--bone", "Tip")
        for y, wanted in ((1, BLUE), (3.5, GREEN), (5.95, RED)):
            self.assert_at(weights, 1.5, y + 0.03, wanted, 16)
        board = Board()
        board.node(translation=[2, 1, 0], children=[board.add("nodes", translation=[0, 5, 0])])
        board.clip("Lean", (0, "translation", [0, 1], [(0, 5, 0), (4, 0, 0)]))
        self.assert_covers(self.shoot(board, "--skeleton", "--time", 1, "--samples", 8), 2, 0.95, 6, 1.05)

    def test_wrong_names_list_the_right_ones(self):
        limb = self.make_limb()
        for flag, saying, status in (("--clip", '"Right", "Up", "Wide"', 1), ("--isolate", '"Tile0"', 1),
                                     ("--bone", '"Tip"', 1), ("--view", "uv-checker", 2), ("--rig", "sunset", 2),
                                     ("--tone-map", "aces", 2), ("--technique", "technique 'x'", 1)):
            self.refused("render", limb, flag, "x", "-o", "a.png", saying=saying, status=status)


class Pictures(Studio):
    def test_the_subject_is_framed_wherever_it_is_and_in_every_frame(self):
        board = Board()
        board.tile(node={"translation": [5000, -3000, 0], "scale": [30, 8, 1]})
        for subject, flags, frames in ((board.save(), [], 1), (EXAMPLES / "robot.actor.xml", ["--clip", "Jump"], 4)):
            sheet = self.render(subject, *flags, "--sheet", f"{frames}x1", "--size", "100x100", "--transparent",
                                "--view", "normals")
            boxes = [sheet.getchannel("A").crop((100 * i, 0, 100 * i + 100, 100)).getbbox() for i in range(frames)]
            margins = [margin for box in boxes for margin in (box[0], box[1], 100 - box[2], 100 - box[3])]
            self.assertIn(min(margins), range(3, 9))

    def test_isolating_a_chunk(self):
        board = Board()
        for _ in range(3):
            board.tile()
        self.assert_covers(self.shoot(board, "--isolate", "Tile1"), 1, 0, 2, 1)

    def test_every_rig_lights_in_its_own_colour(self):
        board = Board()
        board.tile(board.paint())
        day, sunset, night = (self.shoot(board, "--rig", rig, "--exposure", -1).getpixel((8, 120))
                              for rig in ("daylight", "sunset", "night"))
        self.assertGreater(min(day[:3]), 150)
        self.assertGreater(sunset[0], sunset[2] + 30)
        self.assertTrue(20 < night[0] < night[2] < 128, night)
