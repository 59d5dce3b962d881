"""Texture files against Pillow, the GL driver, and the formats' specifications."""
import math
import os
import random
import struct
from pathlib import Path

from image_files import DXGI, bmp_runs, dds, exr, hdr, ktx, ktx2, png16, psd
from PIL import Image, ImageChops, ImageFilter, ImageStat
from public import DATA, list_facts
from workbench import Workbench, effect, write

SAMPLER = "SamplerState S { Filter = MIN_MAG_MIP_POINT; };"


def noise(mode, size, seed=1):
    return Image.frombytes(mode, size, random.Random(seed).randbytes(size[0] * size[1] * len(mode)))


def photograph(mode):
    return noise(mode, (8, 8)).resize((64, 64), Image.BICUBIC)


def saved(picture, name, **options):
    picture.save(name, **options)
    return name


def opened(name, mode="RGBA"):
    with Image.open(name) as picture:
        return picture.convert(mode)


def largest_difference(first, second):
    return max(ImageChops.difference(first, second).tobytes())


def psnr(first, second):
    squares = ImageStat.Stat(ImageChops.difference(first, second)).sum2
    return 10 * math.log10(255**2 * len(squares) * first.width * first.height / sum(squares))


def read_txb(name):
    """As docs/texture-files.md describes it, for formats without blocks. The largest mip is first in the list."""
    data = Path(name).read_bytes()
    magic, version, width, height, _, _, _, mips, form = struct.unpack_from("<4s8I", data)
    assert (magic, version) == (b"GTXB", 1)
    code = {DXGI["RGBA8"]: "B", DXGI["RGBA16"]: "H", DXGI["RGBA16F"]: "e", DXGI["RGBA32F"]: "f"}[form]
    levels, at = [], 48
    for mip in reversed(range(mips)):
        layout = f"<{4 * max(width >> mip, 1) * max(height >> mip, 1)}{code}"
        levels.insert(0, struct.unpack_from(layout, data, at))
        at += struct.calcsize(layout)
    assert at == len(data)
    return levels


class Textures(Workbench):
    def unpack(self, name, *flags, mode="RGBA"):
        self.cli("convert", name, "unpacked.png", *flags)
        return opened("unpacked.png", mode)

    def build(self, name, *flags):
        self.cli("convert", name, "built.txb", "--format", "rgba", *flags)
        return read_txb("built.txb")

    def sample(self, name, size, declaration="Texture2D T;", read="T.Sample(S, v.uv)", head=""):
        write("show.fx", head + effect(declaration + SAMPLER, f"return float4({read}.rgb, 1);"))
        return self.render("show.fx", "--set", f"T={name}", "--mesh", "quad", "--raw", "--size",
                           f"{size[0]}x{size[1]}").convert("RGB")


class Reading(Textures):
    def test_whole_numbers_come_back_exactly(self):
        picture = noise("RGBA", (7, 5))
        rgba, upside_down = picture.tobytes(), picture.transpose(Image.FLIP_TOP_BOTTOM).tobytes()
        files = {"a.dds": dds(picture.size, rgba, "RGBA8"), "a.ktx": ktx(picture.size, rgba),
                 "b.dds": dds(picture.size, picture.tobytes("raw", "BGRA"),
                              masks=(32, 0xff0000, 0xff00, 0xff, 0xff << 24)),
                 "b.ktx": ktx(picture.size, upside_down, ">", upwards=True), "a.ktx2": ktx2(picture.size, rgba),
                 "a.psd": psd(picture, False), "Grün 1.PSD": psd(picture, True)}
        for name, content in files.items():
            with self.subTest(name):
                self.assertEqual(self.unpack(write(name, content)).tobytes(), rgba)

    def test_a_bmp_with_runs(self):
        for bits, runs in (8, [2, 7, 0, 3, 1, 2, 3, 0, 0, 0, 0, 2, 3, 0, 2, 5, 0, 1]), \
                          (4, [2, 0x77, 0, 3, 0x12, 0x30, 0, 0, 0, 2, 3, 0, 2, 0x55, 0, 1]):
            picture = self.unpack(write("a.bmp", bmp_runs((5, 2), bits, runs)))
            self.assertEqual(list(picture.getdata()), [(red, 0, 9, 255) for red in (0, 0, 0, 5, 5, 7, 7, 1, 2, 3)])
            self.refused("info", write("a.bmp", bmp_runs((5, 2), bits, runs[:5])), saying="cut off")

    def test_sixteen_bits_and_floats_are_kept(self):
        samples = tuple(range(0, 65536, 2047))[:32]
        self.assertEqual(self.build(write("a.png", png16((4, 2), samples)), "--role", "data")[0], samples)
        texels = [(0.25, 1e6, -3.5, 1), (2**-20, 0, 70000, 0.5)]
        self.assertEqual(self.build(write("a.exr", exr((2, 1), texels)))[0], texels[0] + texels[1])
        self.assertEqual(self.build(write("a.hdr", hdr((1, 1), bytes([128, 64, 32, 131]))))[0], (4, 2, 1, 1))

    def test_packed_texels_follow_the_dxgi_rules(self):
        cases = {"RGB10A2": (1023 | 341 << 10 | 1 << 30, (65535, 21845, 0, 21845)),
                 "RG11B10F": (15 << 6 | (16 << 6 | 32) << 11 | 14 << 5 << 22, (1, 3, 0.5, 1)),
                 "RGB9E5": (256 | 128 << 9 | 64 << 18 | 18 << 27, (4, 2, 1, 1))}
        for form, (bits, texel) in cases.items():
            self.assertEqual(self.build(write("a.dds", dds((1, 1), struct.pack("<I", bits), form)))[0], texel)

    def test_random_blocks_decode_as_in_the_driver(self):
        for form in "BC1", "BC2", "BC3", "BC4", "BC5", "BC6H", "BC7":
            with self.subTest(form):
                blocks = random.Random(2).randbytes((8 if form in ("BC1", "BC4") else 16) * (256 + 64))
                name = write("a.dds", dds((64, 64), blocks, form, mips=2))
                ours, theirs = self.unpack(name, mode="RGB"), self.sample(name, (64, 64))
                if form == "BC4":
                    ours, theirs = ours.getchannel("R"), theirs.getchannel("R")
                self.assertLessEqual(largest_difference(ours, theirs), 2)

    def test_random_blocks_decode_as_in_pillow(self):
        dice = random.Random(3)
        blocks = b"".join(bytes([dice.randrange(256) << mode % 8 & 255 | 1 << mode % 8]) + dice.randbytes(15)
                          for mode in range(4096))
        name = write("a.dds", dds((256, 256), blocks, "BC7"))
        self.assertEqual(self.unpack(name).tobytes(), opened(name).tobytes())

    def test_cubes_arrays_and_volumes_keep_their_order(self):
        def flat(*levels):
            return b"".join(bytes([level, 0, 0, 255]) * count for level, count in levels)
        chains = flat(*((10 * face + mip, 4 >> 2 * mip) for face in range(6) for mip in range(2)))
        write("cube.dds", dds((2, 2), chains, "RGBA8", mips=2, cube=True))
        write("array.dds", dds((2, 2), chains, "RGBA8", mips=2, layers=6))
        write("volume.dds", dds((2, 2), flat((7, 4), (8, 4), (9, 1)), "RGBA8", mips=2, depth=2))
        self.cli("convert", "cube.dds", "cube.txb", "--format", "rgba")
        self.assertEqual(self.unpack("cube.txb", "--face", 4, "--mip", 1).tobytes(), flat((41, 1)))
        self.assertEqual(self.unpack("array.dds", "--layer", 2).tobytes(), flat((20, 4)))
        self.assertEqual(self.unpack("volume.dds", "--slice", 1).tobytes(), flat((8, 4)))
        write("old.dds", dds((2, 2), flat((7, 4), (8, 4)), masks=(32, 0xff, 0xff00, 0xff0000, 0xff << 24), depth=2))
        self.assertEqual(self.unpack("old.dds", "--slice", 1).tobytes(), flat((8, 4)))
        self.refused("convert", "cube.dds", "a.png", "--face", 6, saying="faces 0 to 5")
        for name, kind, place, level in (("cube.txb", "TextureCube", "0, -1, 0", 30),
                                         ("volume.dds", "Texture3D", "0, 0, 0.75", 8),
                                         ("array.dds", "Texture2DArray", "0, 0, 5", 50)):
            picture = self.sample(name, (1, 1), f"{kind} T;", f"T.SampleLevel(S, float3({place}), 0)")
            self.assertEqual(picture.getpixel((0, 0)), (level, 0, 0), name)

    def test_every_format_gives_a_material_the_same_light(self):
        level = 188  # Half of the light, in sRGB.
        grey = Image.new("RGB", (4, 4), (level,) * 3)
        names = [saved(grey, "a." + ending) for ending in ("png", "jpg", "tga", "bmp")]
        names += [write("a.psd", psd(grey, True)), write("a.ktx", ktx(grey.size, grey.convert("RGBA").tobytes())),
                  write("b.png", png16((1, 1), [level * 257] * 3 + [65535])), write("a.exr", exr((1, 1), [(0.5,) * 4])),
                  write("a.hdr", hdr((1, 1), bytes([128] * 4))), "a.dds", "a.txb"]
        self.cli("convert", "a.png", "a.dds")
        self.cli("convert", "a.png", "a.txb")
        for name in names:
            with self.subTest(name):
                picture = self.sample(name, (1, 1), "Texture2D T; // GUI_TEXTURE ROLE[colour]\n",
                                      head='#include "gesso.fxh"\n')
                self.assert_near(picture.getpixel((0, 0)), (128,) * 3, 2)

    def test_public_textures_have_their_facts(self):
        for path, facts in list_facts("textures/").items():
            with self.subTest(path.name):
                told = self.ask("info", path)
                for key in "width", "height", "mips", "faces":
                    self.assertEqual(told[key], int(facts[key]), key)
                if "mean_rgba" in facts:
                    self.assert_near(ImageStat.Stat(self.unpack(path)).mean, map(float, facts["mean_rgba"].split()))
                if "reference_png" in facts and facts["format"] != "BC5_SNORM":
                    reference = opened(DATA / facts["reference_png"])
                    self.assertLessEqual(largest_difference(self.unpack(path), reference), 1)


class Building(Textures):
    def test_mips_are_averaged_as_the_role_says(self):
        board = Image.frombytes("L", (2, 2), bytes([0, 255, 255, 0]))
        self.assertEqual(self.build(saved(board, "a.png"), "--role", "colour")[1], (188, 188, 188, 255))
        self.assertEqual(self.build("a.png", "--role", "data")[1], (128, 128, 128, 255))
        ridge = Image.frombytes("RGB", (2, 1), bytes([218, 128, 218, 37, 128, 218]))
        self.assert_near(self.build(saved(ridge, "a.png"), "--role", "normal")[1], (128, 128, 255))
        self.assert_near(self.build(saved(ridge, "rock_normal.png"))[1], (128, 128, 255))

    def test_signed_normals_are_flipped_and_built_as_such(self):
        write("a.exr", exr((4, 4), [(-0.6, 0.48, 0.64, 1)] * 16))
        write("a.texture.xml", '<texture source="a.exr" invert-green="true"/>')
        self.assertEqual(self.ask("convert", "a.texture.xml", "a.dds")["format"], "BC5")
        self.assert_near(opened("a.dds").getpixel((0, 0))[:2], (127.5 * 0.4, 127.5 * 0.52))

    def test_a_normal_map_is_told_by_its_texels(self):
        slopes = [math.radians(degrees) for degrees in range(-80, 81, 5)]
        dome = Image.new("RGB", (len(slopes), 1))
        dome.putdata([(round(127.5 + 127.5 * math.sin(a)), 128, round(127.5 + 127.5 * math.cos(a))) for a in slopes])
        for picture, role in (dome, "normal"), (photograph("RGB"), "colour"):
            self.assertEqual(self.ask("convert", saved(picture, "a.png"), "a.txb")["role"], role)

    def test_odd_sides_keep_the_mean(self):
        picture = noise("RGBA", (37, 11))
        levels = self.build(saved(picture, "a.png"), "--role", "data")
        self.assertEqual([len(level) // 4 for level in levels], [407, 90, 18, 4, 2, 1])
        self.assert_near(levels[-1], ImageStat.Stat(picture).mean, 2)

    def test_a_cutout_keeps_its_coverage(self):
        leaves = Image.new("RGBA", (128, 128), "green")
        leaves.putalpha(noise("L", leaves.size).filter(ImageFilter.GaussianBlur(1)).point(lambda a: 255 * (a > 145)))

        blades = Image.frombytes("LA", (128, 128), bytes([99, 255, 99, 0, 99, 0, 99, 0]) * 32 * 128)

        def list_coverages(picture, role):
            levels = self.build(saved(picture, "a.png"), "--role", role)[:5]
            return [sum(alpha >= 128 for alpha in level[3::4]) * 4 / len(level) for level in levels]
        for picture in leaves, blades:
            kept = list_coverages(picture, "cutout")
            self.assert_near(kept, [kept[0]] * 5, 0.02)
            self.assertLess(list_coverages(picture, "colour")[-1], kept[0] / 4)

    def test_pillow_reads_what_is_compressed(self):
        picture = photograph("RGBA")
        for form, mode, least in ("bc1", "RGB", 25), ("bc3", "RGBA", 25), ("bc5", "RG", 36):
            with self.subTest(form):
                self.cli("convert", saved(picture, "a.png"), "a.dds", "--format", form, "--role", "data")
                theirs = opened("a.dds")
                self.assertLessEqual(largest_difference(theirs, self.unpack("a.dds")), 1)
                self.assertGreater(min(psnr(theirs.getchannel(c), picture.getchannel(c)) for c in mode), least)
                self.assertEqual(self.ask("info", "a.dds")["mips"], 7)

    def test_compressed_alpha_keeps_solid_clear_and_gentle_slopes(self):
        picture = Image.new("RGBA", (32, 32))
        picture.putalpha(noise("L", picture.size).point(lambda alpha: min(max(2 * alpha - 128, 0), 255)))
        self.cli("convert", saved(picture, "a.png"), "a.dds", "--format", "bc3")
        pairs = set(zip(picture.getchannel("A").getdata(), opened("a.dds").getchannel("A").getdata()))
        self.assertEqual({pair for pair in pairs if pair[0] in (0, 255)}, {(0, 0), (255, 255)})
        picture.putalpha(Image.linear_gradient("L").crop((0, 224, 32, 256)))
        self.cli("convert", saved(picture, "a.png"), "a.dds", "--format", "bc3")
        self.assertEqual(opened("a.dds").tobytes(), picture.tobytes())

    def test_the_sample_of_version_1_opens(self):
        sample = Path(os.environ["GESSO_SAMPLES"]) / "texture-v1.txb"
        told = self.ask("info", sample)
        self.assertEqual([told[key] for key in ("width", "height", "mips", "role")], [4, 2, 3, "data"])
        self.assertEqual(self.unpack(sample).tobytes(), bytes(range(0, 256, 8)))

    def test_saved_edits_pack_channels(self):
        base, other = noise("RGB", (4, 4)), noise("L", (4, 4), seed=2)
        saved(base, "base.png")
        write("art/a.texture.xml", f'<texture source="..\\Base.png" alpha-file="../{saved(other, "mask.png")}" '
                                   'red="blue" blue="white" invert-green="true"/>')
        bands = base.getchannel("B"), ImageChops.invert(base.getchannel("G")), Image.new("L", base.size, 255), other
        self.assertEqual(self.unpack("art/a.texture.xml").tobytes(), Image.merge("RGBA", bands).tobytes())
        self.assertEqual(self.ask("info", "art/a.texture.xml")["width"], 4)
        self.refused("convert", "art/a.texture.xml", "base.png", saying="made from")
        os.remove("mask.png")
        self.refused("check", "art", saying="mask.png")

    def test_a_picture_of_a_texture_is_the_texture(self):
        picture = noise("RGB", (8, 8))
        drawn = self.render(saved(picture, "a.png"), "--size", "8x8")
        self.assertEqual(drawn.convert("RGB").tobytes(), picture.tobytes())


class BadInput(Textures):
    def list_whole_files(self):
        picture = noise("RGBA", (16, 16))
        self.cli("convert", saved(picture, "a.png"), "a.txb")
        return {"dds": dds(picture.size, picture.tobytes(), "RGBA8"), "ktx": ktx(picture.size, picture.tobytes()),
                "ktx2": ktx2(picture.size, picture.tobytes()), "psd": psd(picture, True),
                "exr": exr(picture.size, list(picture.getdata())), "txb": Path("a.txb").read_bytes()}

    def assert_all_refused(self, names):
        errors = {Path(each["file"]).name for each in self.ask("check", *names, status=1)["diagnostics"]
                  if each["severity"] == "error"}
        self.assertEqual(errors, set(names))

    def test_cut_files_are_refused(self):
        self.assert_all_refused([write(f"cut-{size}.{ending}", content[:size])
                                 for ending, content in self.list_whole_files().items()
                                 for size in (5, 30, len(content) // 2, len(content) - 1)])

    def test_false_sizes_are_refused(self):
        places = {"dds": "<12", "ktx": "<36", "ktx2": "<20", "psd": ">14", "txb": "<8"}
        names = []
        for ending, content in self.list_whole_files().items():
            for side in (0, 16384, 2**31, 2**32 - 1) if ending in places else ():
                changed = bytearray(content)
                struct.pack_into(places[ending][0] + "II", changed, int(places[ending][1:]), side, side)
                names.append(write(f"{side}.{ending}", changed))
        self.assert_all_refused(names)

    def test_a_newer_version_is_refused_by_name(self):
        content = self.list_whole_files()["txb"]
        self.refused("info", write("new.txb", content[:4] + b"\x02" + content[5:]), saying="version 2")

    def test_a_failed_conversion_keeps_the_old_file(self):
        content = self.list_whole_files()["txb"]
        self.refused("convert", write("bad.png", "\x89PNG"), "a.txb", saying="bad.png")
        self.refused("convert", "a.png", "a.txb", "--format", "bc9", saying="--format", status=2)
        self.assertEqual(Path("a.txb").read_bytes(), content)

    def test_check_finds_numbers_that_are_not(self):
        write("art/a.exr", exr((2, 1), [(0, 0, 0, 1), (math.nan, 0, 0, 1)]))
        self.refused("check", "art", "--strict", saying="NaN or infinite, the first at 1, 0")
