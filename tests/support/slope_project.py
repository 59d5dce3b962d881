"""A project whose ground follows a formula, written with none of Gesso's code."""
import struct
from pathlib import Path

import numpy
import tile_files
from PIL import Image

COLUMNS, ROWS = 321, 301  # A metre apart, and a sample's step is a millimetre.
LEVEL = """<level version="1" view="0 260 1 0 30 0">
  <terrain name="Slope" file="slope.png" size="320" lowest="0" highest="65.535" grid="321 301">
    <terrain-layer name="Moss" ground="plain" tint="0.05 0.5 0.05" variation="0"/>
    <terrain-layer name="Clay" ground="plain" tint="0.5 0.05 0.05" variation="0" paint="7"/>
    {tiles}
  </terrain>
  {more}
</level>
"""


def find_sample(column: int, row: int) -> int:
    return 10000 + 40 * column + 25 * row + (column // 16) * (row // 16) * 20


def write_tile(folder: Path, lift: int) -> str:
    """One that lifts all its samples by so much, and is all of paint 7. Gives its name."""
    whole = numpy.ones((tile_files.SIDE, tile_files.SIDE), int)
    name: str = tile_files.write_tile(f"{folder}/slope.terrain", tile_files.make_record(lift * whole, {7: 255 * whole}))
    return name


def write_level(folder: Path, lifts: dict[str, int], more: str = "") -> None:
    tiles = [f'<tile at="{at}" content="{write_tile(folder, lift)}"/>' for at, lift in lifts.items()]
    (folder / "slope.level.xml").write_text(LEVEL.format(tiles="\n    ".join(tiles), more=more))


def write_project(folder: Path, more: str = "") -> None:
    """The tile in its corner of most X and least Z is lifted by 5 m."""
    write_level(folder, {"1 0": 5000}, more)
    (folder / "project.xml").write_text('<project version="1"/>\n')
    samples = [find_sample(column, row) for row in range(ROWS) for column in range(COLUMNS)]
    Image.frombytes("I;16", (COLUMNS, ROWS), struct.pack(f"<{len(samples)}H", *samples)).save(folder / "slope.png")
