"""Terrains in `build`, `play` and the player."""
import os
import struct
import subprocess
import tempfile
from pathlib import Path

import pack_files
import slope_project
from PIL import Image, ImageChops, ImageStat
from workbench import PROGRAMS, Workbench, write

PROJECT = Path("p")
PACK = PROJECT / "build/game.pak"
TEXTURE, TILE, HEIGHT_MAP, SHEET = 3, 7, 8, 9
SHARED_CACHE = tempfile.TemporaryDirectory(prefix="gesso-test-")  # So that stock files are built once.


def read_sheet(entry: bytes, columns: int, rows: int) -> list[list[int]]:
    """As docs/pack-format.md describes it."""
    count = columns * rows
    planes = pack_files.unpack_page(entry, 2 * count)
    lines = [[0] * (columns + 1) for _ in range(rows + 1)]
    for at in range(count):
        folded, row, column = planes[at] | planes[count + at] << 8, at // columns, at % columns
        guess = lines[row + 1][column] + lines[row][column + 1] - lines[row][column]
        lines[row + 1][column + 1] = (guess + (~(folded >> 1) if folded & 1 else folded >> 1)) % 65536
    return [line[1:] for line in lines[1:]]


class TerrainBuilds(Workbench):
    def setUp(self) -> None:
        super().setUp()
        os.environ["GESSO_BUILD_CACHE"] = SHARED_CACHE.name
        slope_project.write_project(PROJECT)

    def count_steps(self) -> int:
        lines: list[str] = self.cli("build", PROJECT, "--progress").stderr.splitlines()
        return sum(line.startswith("progress") for line in lines)

    def test_a_map_is_packed_as_sheets_and_as_no_texture(self) -> None:
        assets = {asset["name"]: asset for asset in self.ask("build", PROJECT)["assets"]}
        self.assertEqual([assets["slope.png"][key] for key in ("kind", "columns", "rows")], ["height map", 321, 301])
        self.assertEqual(assets["slope.png"]["used_by"], ["slope.level.xml"])
        self.assertEqual(assets["slope.level.xml"]["tiles"], 1)
        entries = pack_files.read_entries(PACK.read_bytes())
        self.assertEqual([key for key in entries if key[0] == TEXTURE], [])
        listed = entries[HEIGHT_MAP, "slope.png", ""]
        self.assertEqual(struct.unpack_from("<3I", listed), (1, 321, 301))
        sheets = {pack_files.checksum(content): content for key, content in entries.items() if key[0] == SHEET}
        names = [name for (name,) in struct.iter_unpack("16s", listed[20:])]
        self.assertEqual((len(names), set(names)), (4 + 14, set(sheets)))
        self.assertEqual(read_sheet(sheets[names[3]], 65, 45),
                         [[slope_project.find_sample(x, z) for x in range(256, 321)] for z in range(256, 301)])
        self.assertEqual(read_sheet(sheets[names[6]], 41, 39),
                         [[slope_project.find_sample(8 * x, min(8 * z, 300)) for x in range(41)] for z in range(39)])

    def test_a_stroke_builds_its_tile_and_its_level(self) -> None:
        slope_project.write_level(PROJECT, {"0 0": 11, "1 0": 22, "0 1": 33})
        self.count_steps()
        slope_project.write_level(PROJECT, {"0 0": 11, "1 0": 44, "0 1": 33})
        self.assertEqual(self.count_steps(), 2)
        packed = {key[2] for key in pack_files.read_entries(PACK.read_bytes()) if key[0] == TILE}
        self.assertEqual(packed, {slope_project.write_tile(PROJECT, lift) for lift in (11, 44, 33)})

    def test_a_faulty_tile_or_map_fails_the_build(self) -> None:
        self.cli("build", PROJECT)
        good = PACK.read_bytes()
        tile = next(PROJECT.glob("slope.terrain/*.tile"))
        tile.write_bytes(tile.read_bytes()[:-4])
        self.refused("build", PROJECT, saying=f"{tile.name}' cannot be packed")
        tile.unlink()
        self.refused("build", PROJECT, saying=f"{tile.name}' cannot be packed: there is no such file")
        slope_project.write_project(PROJECT)
        picture = PROJECT / "slope.png"
        picture.write_bytes(picture.read_bytes()[:-300])
        self.refused("build", PROJECT, saying="slope.png: error:")
        self.assertEqual(PACK.read_bytes(), good)

    def test_the_player_shows_the_editors_picture(self) -> None:
        self.cli("build", PROJECT)
        command = [PROGRAMS / "gesso-player", PACK, "--size", "64x64", "--screenshot", "played.png"]
        done = subprocess.run(command, capture_output=True, env=os.environ | {"LSAN_OPTIONS": "detect_leaks=0"})
        self.assertEqual((done.returncode, done.stderr), (0, b""))
        wanted = self.render(PROJECT / "slope.level.xml", "--size", "64x64").convert("RGB")
        with Image.open("played.png") as played:
            self.assertLess(max(ImageStat.Stat(ImageChops.difference(played.convert("RGB"), wanted)).mean), 1)
            self.assertGreater(played.getpixel((32, 32))[1], 1.5 * played.getpixel((32, 32))[0])

    def test_a_run_with_craters_is_the_same_each_time_and_writes_nothing(self) -> None:
        write("a.lua", "every(0.25, function() crater(math.random(-3, 3), math.random(-3, 3), 9, 0.5) end)")
        level = ('<level version="1"><terrain shape="flat" size="32" resolution="33"/><region script="a.lua"/>'
                 '<box name="Crate" mass="5" position="0 0.5 0"/></level>')
        runs = [self.ask("play", write("a.level.xml", level), "--time", "2") for _ in range(2)]
        self.assertEqual(runs[0], runs[1])
        self.assertLess(runs[0]["bodies"][0]["position"][1], -1.5)
        self.assertEqual(runs[0]["altered_tiles"], 1)
        self.assertEqual((Path("a.level.xml").read_text(), list(Path().glob("*.terrain"))), (level, []))
