"""Models of flat tiles, and pictures of them in which the place of each tile is known."""
import io
import math
import os
import tempfile

from PIL import Image

from model_files import Gltf
from workbench import Workbench, write

PIXELS = 16  # To a metre.
SIDE = 8  # Metres that a picture shows, from the origin to the right and up.
CAMERA = f"{SIDE / 2},{SIDE / 2},{SIDE / 2 / math.tan(math.radians(16))},{SIDE / 2},{SIDE / 2},0"
CORNERS = [(-0.5, -0.5, 0), (0.5, -0.5, 0), (0.5, 0.5, 0), (-0.5, 0.5, 0)]
UVS = [(0, 1), (1, 1), (1, 0), (0, 0)]
FRONT, BACK = [0, 1, 2, 0, 2, 3], [0, 2, 1, 0, 3, 2]
RED, GREEN, BLUE, WHITE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255), (0, 0, 0)
UNLIT = {"KHR_materials_unlit": {}}
CACHE = tempfile.TemporaryDirectory(prefix="gesso-test-", ignore_cleanup_errors=True)


def encode(*light):
    """By IEC 61966-2-1, from 0 to 255."""
    return [255 * (12.92 * each if each <= 0.0031308 else 1.055 * min(each, 1) ** (1 / 2.4) - 0.055) for each in light]


def decode(level):
    return level / 255 / 12.92 if level <= 10 else ((level / 255 + 0.055) / 1.055) ** 2.4


class Board(Gltf):
    """Tiles of 1 m face +Z, in a row from the lower left of the picture unless they are given a place."""

    def __init__(self):
        super().__init__()
        self["scenes"] = [{"nodes": []}]

    def node(self, **members):
        self["scenes"][0]["nodes"].append(self.add("nodes", **members))
        return len(self["nodes"]) - 1

    def tile(self, material=None, indices=FRONT, node=None, name=None, **streams):
        count = len(self["scenes"][0]["nodes"])
        mesh = self.mesh(indices, material,
                         **{"POSITION": CORNERS, "NORMAL": [(0, 0, 1)] * 4, "TEXCOORD_0": UVS, **streams})
        self["meshes"][mesh]["name"] = name or f"Tile{count}"
        return self.node(**{"mesh": mesh, "translation": [count % SIDE + 0.5, count // SIDE + 0.5, 0], **(node or {})})

    def paint(self, colour=(1, 1, 1, 1), pbr=None, **members):
        return self.add("materials", **members,
                        pbrMetallicRoughness={"baseColorFactor": colour, "metallicFactor": 0, **(pbr or {})})

    def map(self, rows, sampler=None, **members):
        """Each colour of `rows` becomes a block of 8 x 8 texels."""
        image = Image.new("RGBA", (len(rows[0]), len(rows)))
        image.putdata([(*texel, 255)[:4] for row in rows for texel in row])
        png = io.BytesIO()
        image.resize((8 * image.width, 8 * image.height), Image.NEAREST).save(png, "PNG")
        source = self.add("images", bufferView=self.view(png.getvalue()), mimeType="image/png")
        return {"index": self.add("textures", source=source, sampler=self.add("samplers", **(sampler or {}))),
                **members}

    def clip(self, name, *tracks):
        """Each track is a node, a path, times and values."""
        self.add("animations", name=name,
                 samplers=[{"input": self.accessor(times), "output": self.accessor(values)}
                           for _, _, times, values in tracks],
                 channels=[{"sampler": index, "target": {"node": track[0], "path": track[1]}}
                           for index, track in enumerate(tracks)])

    def save(self, name="board.glb"):
        return write(name, self.glb())


class Studio(Workbench):
    def setUp(self):
        super().setUp()
        os.environ["XDG_CACHE_HOME"] = CACHE.name  # So that each shader is compiled once.

    def shoot(self, subject, *flags):
        """Under white light of 1 from all around, with no tone map, over black."""
        return self.render(subject.save() if isinstance(subject, Board) else subject, "--camera", CAMERA,
                           "--size", f"{SIDE * PIXELS}x{SIDE * PIXELS}", "--rig", "even", "--tone-map", "none",
                           "--background", "0,0,0", "--samples", 1, *flags)

    def assert_at(self, picture, x, y, wanted, tolerance=2):
        self.assert_near(picture.getpixel((int(x * PIXELS), int((SIDE - y) * PIXELS))), wanted, tolerance)

    def assert_tiles(self, picture, *wanted, tolerance=2):
        for index, colour in enumerate(wanted):
            with self.subTest(tile=index):
                self.assert_at(picture, index % SIDE + 0.5, index // SIDE + 0.5, colour, tolerance)

    def assert_covers(self, picture, left, bottom, right, top):
        """The box around all that is not black, in metres."""
        wanted = [PIXELS * metres for metres in (left, SIDE - top, right, SIDE - bottom)]
        self.assert_near(picture.convert("RGB").getbbox(), wanted)
