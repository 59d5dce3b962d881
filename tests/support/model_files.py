"""Writes glTF files, and reads .bin files as docs/bin-format.md describes them."""
import base64
import json
import struct
from pathlib import Path

SHAPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
COMPONENTS = {"B": 5121, "H": 5123, "I": 5125, "f": 5126}
STREAMS = (("position", 0, 3), ("normal", 1, 3), ("tangent", 2, 4), ("uv", 4, 2), ("uv2", 8, 2), ("colour", 16, 4),
           ("joints", 32, 4), ("weights", 32, 4))


class Gltf(dict):
    def __init__(self):
        super().__init__(asset={"version": "2.0"})
        self.data = bytearray()

    def add(self, kind, **members):
        self.setdefault(kind, []).append(members)
        return len(self[kind]) - 1

    def view(self, content):
        index = self.add("bufferViews", buffer=0, byteOffset=len(self.data), byteLength=len(content))
        self.data += content + bytes(-len(content) % 4)
        return index

    def accessor(self, rows, code="f"):
        rows = [row if isinstance(row, (tuple, list)) else (row,) for row in rows]
        content = b"".join(struct.pack(f"<{len(row)}{code}", *row) for row in rows)
        return self.add("accessors", bufferView=self.view(content), componentType=COMPONENTS[code], count=len(rows),
                        type=SHAPES[len(rows[0])], min=[*map(min, zip(*rows))], max=[*map(max, zip(*rows))])

    def mesh(self, indices, material=None, **attributes):
        primitive = {"indices": self.accessor(indices, "I"), "attributes": {
            name: self.accessor(rows, "H" if name.startswith("JOINTS") else "f") for name, rows in attributes.items()}}
        return self.add("meshes", primitives=[primitive if material is None else {**primitive, "material": material}])

    def textured(self, **image):
        texture = self.add("textures", source=self.add("images", **image))
        return self.add("materials", pbrMetallicRoughness={"baseColorTexture": {"index": texture}, "metallicFactor": 0})

    def text(self):
        uri = "data:application/octet-stream;base64," + base64.b64encode(self.data).decode()
        return json.dumps({**self, "buffers": [{"byteLength": len(self.data), "uri": uri}]}, indent=1)

    def glb(self):
        text = json.dumps({**self, "buffers": [{"byteLength": len(self.data)}]}).encode()
        text += b" " * (-len(text) % 4)
        body = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(self.data), b"BIN") + self.data
        return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body


class Bin:
    """Its nodes and chunks."""

    def __init__(self, name):
        self.data = Path(name).read_bytes()
        self.at = 0
        assert self.take("8sII") == (b"\x89GESSOMD", 1, len(self.data))
        self.nodes = self.list(lambda: (self.text(), self.take("i10f2I")))
        self.chunks = self.list(self.chunk)

    def take(self, layout):
        values = struct.unpack_from("<" + layout, self.data, self.at)
        self.at += struct.calcsize("<" + layout)
        return values

    def list(self, read):
        return [read() for _ in range(*self.take("I"))]

    def text(self):
        return self.take(f"{self.take('I')[0]}s")[0][:-1].decode()

    def chunk(self):
        chunk = {"name": self.text()}
        _, _, _, chunk["rule"], flags, vertices, indices = self.take("i6I40x")
        for name, flag, width in STREAMS:
            if flags & flag == flag:
                chunk[name] = [self.take(f"{width}f") for _ in range(vertices)]
        chunk["triangles"] = [self.take("3I") for _ in range(indices // 3)]
        chunk["targets"] = self.list(lambda: (self.text(), self.offsets(vertices), self.offsets(vertices)))
        return chunk

    def offsets(self, vertices):
        return self.take(f"{3 * vertices}f") if self.take("I")[0] else None
