"""Height maps in and out, and tiles under the commands that move, compare and mend levels."""
import json
import os
import shutil
import struct
import zlib
from pathlib import Path

import numpy
from PIL import Image
from tile_files import SIDE, make_hill, make_record, write_tile
from workbench import Workbench, write

SAMPLES = Path(os.environ["GESSO_SAMPLES"]).resolve() / "levels-v1"
LEVEL = "a.level.xml"
ADAM7 = (0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)


def make_noise(width: int, depth: int) -> numpy.ndarray:
    return numpy.random.default_rng(1).integers(0, 65536, (depth, width), numpy.uint16)


def make_png(heights: numpy.ndarray, interlaced: bool = False, claimed_width: int = 0) -> bytes:
    passes = [heights[z::down, x::across] for x, z, across, down in (ADAM7 if interlaced else [(0, 0, 1, 1)])]
    rows = b"".join(b"\0" + row.astype(">u2").tobytes() for part in passes if part.size for row in part)
    head = struct.pack(">2I5B", claimed_width or heights.shape[1], heights.shape[0], 16, 0, 0, 0, interlaced)
    chunks = b"IHDR" + head, b"IDAT" + zlib.compress(rows, 1), b"IEND"
    return b"\x89PNG\r\n\x1a\n" + b"".join(struct.pack(">I", len(chunk) - 4) + chunk +
                                           struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)


def level(attributes: str, nodes: str = "", name: str = LEVEL) -> str:
    return str(write(name, f'<level version="1">\n<terrain name="Land" {attributes}>\n{nodes}\n</terrain>\n</level>'))


def sculpted_level(height: int = 20000, name: str = LEVEL) -> Path:
    """A hill about sample (356, 60) of a black map of 513 x 513. Returns its tile's file."""
    home = name.replace(".level.xml", ".terrain")
    tile = write_tile(home, make_record(make_hill(height), {7: numpy.full((SIDE, SIDE), 255)}))
    level('shape="flat" lowest="0" size="512" resolution="513" grid="513 513"', f'<tile at="1 0" content="{tile}"/>',
          name)
    return Path(home, tile + ".tile")


class TerrainFiles(Workbench):
    def export(self, *arguments: object) -> numpy.ndarray:
        facts = self.ask("convert", *(arguments or [LEVEL]), "out.r16")
        return numpy.fromfile("out.r16", "<u2").reshape(facts["depth"], facts["width"])

    def assert_same(self, got: numpy.ndarray, wanted: numpy.ndarray) -> None:
        numpy.testing.assert_array_equal(got, wanted)

    def test_heights_go_in_and_out_exactly(self) -> None:
        heights = make_noise(131, 70)
        for name, content, options in (
                ("a.png", make_png(heights), ""), ("laced.png", make_png(heights, True), ""),
                ("a.RAW", heights.astype("<u2").tobytes(), 'raw-width="131"'),
                ("mac.raw", heights.astype(">u2").tobytes(), 'raw-width="131" raw-byte-order="big" raw-bits="16"'),
                ("a.r32", (heights / 65535).astype("<f4").tobytes(), 'raw-width="131"')):
            level(f'file="{write(name, content)}" {options}')
            self.assert_same(self.export(), heights)
        self.cli("convert", LEVEL, "out.png")
        with Image.open("out.png") as picture:
            self.assert_same(numpy.array(picture), heights)
        self.cli("convert", "mac.raw", "new.level.xml", "--raw-width", 131, "--raw-byte-order", "big")
        self.assert_same(self.export("new.level.xml"), heights)
        self.refused("convert", "new.level.xml", "mac.raw", saying="would count twice")

    def test_eight_bits_work_with_a_warning(self) -> None:
        heights = (make_noise(9, 5) >> 8).astype(numpy.uint8)
        for mode in "L", "RGBA", "P":
            Image.fromarray(heights).convert(mode).save("a.png")
            self.assert_same(self.export("a.png"), heights.astype(numpy.uint16) * 257)
        self.refused("check", level('file="a.png" collides="false"'), saying="slopes will show steps", status=0)

    def test_a_bad_map_says_why(self) -> None:
        png = make_png(make_noise(128, 128))
        for name, content, options, reason in (
                ("a.png", png[:len(png) // 2], "", "is cut off near row"),
                ("a.png", png[:900] + bytes(9) + png[909:], "", "is damaged"),
                ("a.png", make_png(make_noise(2, 2), claimed_width=2 ** 30), "", "a side must have from 2 to 16385"),
                ("a.tif", b"II*\0", "", "is no PNG"),
                ("a.raw", bytes(2 * 128 * 64), "", '128 x 128 at 8 bits (raw-bits="8"), or 64 x 64 at 32 bits '
                                                   '(raw-bits="32"), or 128 x 64 (raw-width="128", or "64")'),
                ("a.raw", bytes(1001), 'raw-width="10"', "ends within row 51")):
            self.refused("convert", level(f'file="{write(name, content)}" {options}'), "out.png", saying=reason)
        self.refused("convert", level('file="gone.png"'), "out.png", saying="height map file 'gone.png' is missing")
        self.assertFalse(Path("out.png").exists())

    def test_a_plainly_wrong_map_gets_a_warning(self) -> None:
        slope = numpy.add.outer(numpy.arange(64) * 301, numpy.arange(64) * 77)
        for name, content, warning in (
                ("a.raw", slope.astype(">u2"), 'try raw-byte-order="big"'), ("a.RAW", slope.astype("<u2"), ""),
                ("a.r32", (slope / 65535).astype(">f4"), 'try raw-byte-order="big"'),
                ("a.r32", (slope / 50).astype("<f4"), "outside 0 to 1"), ("a.r32", (slope / 65535).astype("<f4"), ""),
                ("a.r16", slope.astype("<u2") & 0xff00, ""), ("a.r16", make_noise(64, 64), ""),
                ("a.r16", make_noise(64, 48), 'raw-width="64"')):
            said = self.cli("check", write(name, content.tobytes())).stderr
            self.assertTrue(warning in said if warning else not said, said)
        self.assertEqual(self.ask("info", "a.RAW")["width"], 64)
        self.refused("check", write("odd.raw", bytes(1001)), saying="unclear size")
        self.refused("convert", "a.raw", "./a.raw", "--raw-byte-order", "big", saying="would replace its source")

    def test_what_was_stated_of_a_raw_file_goes_with_it(self) -> None:
        heights = make_noise(16, 16)
        write("mac.raw", bytes(64))
        write("a.raw", heights.tobytes())
        stated = 'file="mac.raw" raw-width="4" raw-bits="8" raw-byte-order="big"'
        self.cli("set", level(stated), "Land/file=mac.raw")
        self.assertIn(stated, Path(LEVEL).read_text())
        outer = write("b.level.xml", f'<level><prefab name="P" file="{LEVEL}"/></level>')
        self.cli("set", outer, "P/Land/file=a.raw")
        self.assert_same(self.export(outer), heights)
        self.cli("set", LEVEL, "Land/raw-width=32", "Land/file=a.raw")
        self.assert_same(self.export(), heights.reshape(8, 32))

    def test_an_eroded_export_takes_the_place_of_the_sculpting(self) -> None:
        sculpted_level()
        eroded = (self.export() * 0.8).astype("<u2") + (make_noise(513, 513) >> 9)
        write("eroded.r16", eroded.tobytes())
        write("other.r16", eroded[::-1].tobytes())
        for options, result in (("other.r16",), "kept"), (("eroded.r16", "--sculpting=keep"), "kept"), (
                ("eroded.r16",), "cleared"):
            sculpted_level()
            self.assertEqual(self.ask("terrain", LEVEL, "--import", *options)["sculpting"], result)
        self.assert_same(self.export(), eroded)
        paint = b"GTIL" + struct.pack("<4I", 1, 0, 1, 7) + b"\xff" * SIDE + bytes(SIDE * (SIDE - 1))
        self.assertIn(write_tile("paint", paint), Path(LEVEL).read_text())

    def test_a_damaged_cache_is_made_again(self) -> None:
        heights = make_noise(1300, 1300)
        write("a.r16", heights.tobytes())
        self.export("a.r16")
        pages, = Path(".cache/gesso/height-maps").iterdir()
        sound = pages.read_bytes()
        pages.write_bytes(sound[:99999] + bytes(99) + sound[100098:])
        self.assert_same(self.export("a.r16"), heights)
        self.assertTrue(pages.read_bytes() == sound)

    def test_faults_of_layers_and_hidden_types_are_named(self) -> None:
        write("cut.png", make_png(make_noise(32, 32))[:900])
        level('resolution="9" collides="false"', '<terrain-layer normal-map="cut.png"/>')
        self.refused("check", LEVEL, saying="cut.png")
        level('resolution="9" collides="false"', "<terrain-layer/>")
        for name in "terrain", "terrain-layer":
            write("project.xml", f'<project version="1"><entity-type name="{name}"/></project>')
            self.refused("check", "--strict", LEVEL, saying=f"declares its own type '{name}'")

    def test_the_sample_opens(self) -> None:
        wanted = numpy.add.outer(numpy.arange(129) * 20, numpy.arange(385) * 10)
        wanted[:, 256:] += make_hill(20000)[:129, :129]
        self.assert_same(self.export(SAMPLES / "terrain.level.xml"), wanted)

    def test_sculpting_keeps_its_place_on_another_grid(self) -> None:
        sculpted_level()
        before = self.export()
        self.assertEqual(before[60, 356], 20000)
        self.refused("set", LEVEL, "Land/resolution=1025", saying="sculpted on 513 x 513 samples", status=0)
        self.assert_same(self.export(), before)
        self.assertEqual(self.ask("terrain", LEVEL, "--resample")["terrains"][0]["width"], 1025)
        self.assert_same(self.export()[::2, ::2], before)
        write("a.raw", numpy.full((3, 3), 500, "<u2").tobytes())
        self.refused("set", LEVEL, "Land/file=a.raw", saying="its height map has 3 x 3", status=0)
        self.assert_same(self.export()[::2, ::2], before + 500)

    def test_a_lost_tile_is_named_and_discarded_only_on_purpose(self) -> None:
        tile = sculpted_level()
        self.cli("set", LEVEL, "Land/collides=false")
        tile.write_bytes(tile.read_bytes()[:-1])
        self.refused("check", LEVEL, saying=f"'{tile}' cannot be used (it is damaged), so the ground at x 0 to 256 m, "
                                            "z -256 to 0 m")
        tile.unlink()
        self.refused("convert", LEVEL, "out.png", saying=f"'{tile}' is missing")
        self.cli("set", LEVEL, "Land/highest=99")
        self.assertIn(tile.stem, Path(LEVEL).read_text())
        self.assertEqual(self.ask("terrain", LEVEL, "--discard-lost")["discarded"], 1)
        self.cli("check", "--strict", LEVEL)
        newer = write_tile("a.terrain", make_record(make_hill(40), {}, version=2))
        self.refused("terrain", level("", f'<tile at="0 0" content="{newer}"/>'), saying="has version 2", status=0)

    def test_faulty_nodes(self) -> None:
        first, second = (write_tile("a.terrain", make_record(make_hill(height), {})) for height in (40, 80))
        tiles = [f'<tile at="{at}" content="{name}"/>'
                 for at, name in (("0 0", first), ("0 0", second), ("9 9", first), ("x", first), ("1 1", "abc"))]
        write(LEVEL, f'<level><terrain resolution="9" rotation="0 9 0" collides="false">{"".join(tiles)}<box/>'
                     f'</terrain>{8 * """<terrain resolution="2" collides="false"/>"""}</level>')
        said = self.cli("check", LEVEL, status=1).stderr
        for words in ("as after a merge", "lies outside", "'at' must be", "32 hexadecimal", "never turned",
                      "holds only its layers", "at most 8"):
            self.assertIn(words, said)

    def test_tiles_follow_their_level(self) -> None:
        write("project.xml", '<project version="1"/>')
        tile = sculpted_level()
        self.cli("set", LEVEL, "Land/collides=false")
        shutil.copy(LEVEL, "copy.level.xml")
        shutil.copy(LEVEL, "third.level.xml")
        self.refused("check", "copy.level.xml", saying="'copy.terrain' lacks", status=0)
        self.assertEqual([Path(use["file"]).name for use in self.ask("deps", LEVEL)["uses"]], ["a.terrain"])
        self.cli("mv", "third.level.xml", "far/c.level.xml")
        self.cli("mv", LEVEL, "away/b.level.xml")
        self.assertEqual(sorted(str(path.parent) for path in Path().glob("[!.]*/**/" + tile.name)),
                         ["away/b.terrain", "copy.terrain", "far/c.terrain"])
        self.cli("check", "--strict", ".")

    def test_diff_export_and_budgets(self) -> None:
        sculpted_level()
        sculpted_level(400, "b.level.xml")
        self.assertIn("Land: sculpting or paint changed in 1 tile, at 1 0",
                      self.cli("diff", LEVEL, "b.level.xml").stdout)
        self.cli("convert", LEVEL, "a.json")
        self.assertEqual(json.loads(Path("a.json").read_text())["entities"][0]["grid"],
                         {"samples": [513, 513], "corner": [-256, 0, -256], "spacing": 1, "sculpted": True})
        write("p/project.xml", '<project version="1"><budget texture-size="16"/></project>')
        write("p/map.png", make_png(make_noise(33, 33)))
        self.refused("check", "p", saying="map.png", status=0)
        level('file="map.png" collides="false"', name="p/a.level.xml")
        self.cli("check", "--strict", "p")
