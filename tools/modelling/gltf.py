"""Writes GLB and PNG files."""
import json
import struct
import zlib
from collections.abc import Callable, Sequence
from typing import Any

Row = Sequence[float]
Json = dict[str, Any]

TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
COMPONENTS = {"B": 5121, "H": 5123, "I": 5125, "f": 5126}


def png(width: int, height: int, paint: Callable[[float, float], Row]) -> bytes:
    """`paint` gives three or four channels, from 0 to 1, for the U and V of the middle of a texel."""
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = [b"\0" + bytes(round(255 * min(max(channel, 0), 1)) for x in range(width)
                          for channel in paint((x + 0.5) / width, (y + 0.5) / height)) for y in range(height)]
    header = struct.pack(">IIBBBBB", width, height, 8, 2 if len(rows[0]) == 1 + 3 * width else 6, 0, 0, 0)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(b"".join(rows), 9))
            + chunk(b"IEND", b""))


class Gltf:
    """Each method adds one thing and returns its index, or else the reference to it that glTF wants."""

    def __init__(self) -> None:
        self.root: Json = {"asset": {"version": "2.0", "generator": "Gesso"}, "scene": 0, "scenes": [{"nodes": []}]}
        self.data = bytearray()

    def add(self, kind: str, item: Json) -> int:
        self.root.setdefault(kind, []).append(item)
        return len(self.root[kind]) - 1

    def view(self, data: bytes) -> int:
        start = len(self.data)
        self.data += data + bytes(-len(data) % 4)
        return self.add("bufferViews", {"buffer": 0, "byteOffset": start, "byteLength": len(data)})

    def accessor(self, rows: Sequence[Row], code: str = "f") -> int:
        layout = struct.Struct(f"<{len(rows[0])}{code}")
        data = b"".join(layout.pack(*row) for row in rows)
        columns = list(zip(*layout.iter_unpack(data)))
        return self.add("accessors", {"bufferView": self.view(data), "componentType": COMPONENTS[code],
                                      "count": len(rows), "type": TYPES[len(columns)],
                                      "min": [min(each) for each in columns], "max": [max(each) for each in columns]})

    def texture(self, name: str, image: bytes, **sampler: int) -> Json:
        texture = {"source": self.add("images", {"name": name, "mimeType": "image/png",
                                                 "bufferView": self.view(image)})}
        if sampler:
            texture["sampler"] = self.add("samplers", sampler)
        return {"index": self.add("textures", texture)}

    def material(self, name: str, colour: Row = (1, 1, 1, 1), metallic: float = 0, roughness: float = 1,
                 **more: Any) -> int:
        inner = {key: more.pop(key) for key in ("baseColorTexture", "metallicRoughnessTexture") if key in more}
        factors = {"baseColorFactor": colour, "metallicFactor": metallic, "roughnessFactor": roughness}
        return self.add("materials", {"name": name, "pbrMetallicRoughness": factors | inner, **more})

    def primitive(self, streams: dict[str, Sequence[Row]], indices: Sequence[int], material: int) -> Json:
        attributes = {name: self.accessor(rows, "H" if name.startswith("JOINTS") else "f")
                      for name, rows in streams.items() if rows}
        code = "H" if max(indices) < 0xffff else "I"
        return {"attributes": attributes, "indices": self.accessor([(i,) for i in indices], code),
                "material": material}

    def node(self, name: str, parent: int | None = None, **more: Any) -> int:
        index = self.add("nodes", {"name": name, **more})
        if parent is None:
            self.root["scenes"][0]["nodes"].append(index)
        else:
            self.root["nodes"][parent].setdefault("children", []).append(index)
        return index

    def skin(self, joints: Sequence[int], places: Sequence[Row]) -> int:
        """The joints are bound unturned, at those places."""
        binds = [(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1) for x, y, z in places]
        return self.add("skins", {"joints": joints, "inverseBindMatrices": self.accessor(binds)})

    def clip(self, name: str) -> int:
        return self.add("animations", {"name": name, "samplers": [], "channels": []})

    def track(self, clip: int, node: int, path: str, times: Row, values: Sequence[Row], kind: str = "LINEAR") -> None:
        animation = self.root["animations"][clip]
        rows = [(weight,) for row in values for weight in row] if path == "weights" else values
        animation["channels"].append({"sampler": len(animation["samplers"]), "target": {"node": node, "path": path}})
        animation["samplers"].append({"input": self.accessor([(time,) for time in times]),
                                      "output": self.accessor(rows), "interpolation": kind})

    def to_glb(self) -> bytes:
        text = json.dumps(self.root | {"buffers": [{"byteLength": len(self.data)}]}, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        body = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(self.data), b"BIN") + self.data
        return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body
