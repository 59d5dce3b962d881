"""Surfaces from formulas, and what is needed to paint them."""
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from modelling.gltf import Gltf, Json, Row

Surface = Callable[[float, float], Row]  # From U and V, seen from outside with U to the right and V down.
Weigher = Callable[[Row], dict[int, float]]  # From a place to the weights of up to four joints.


def add(a: Row, b: Row, scale: float = 1) -> Row:
    return [x + scale * y for x, y in zip(a, b)]


def mix(a: Row, b: Row, share: float) -> Row:
    return add(a, add(b, a, -1), share)


def ramp(low: float, high: float, value: float) -> float:
    """Smoothly from 0 at `low` to 1 at `high`."""
    t = min(max((value - low) / (high - low), 0), 1)
    return t * t * (3 - 2 * t)


def noise(x: float, y: float, period: int = 1 << 16) -> float:
    """From 0 to 1, with features one unit apart. It repeats along X."""
    def corner(column: int, row: int) -> float:
        return math.sin(column % period * 127.1 + row * 311.7) * 43758.5453 % 1

    left, top = math.floor(x), math.floor(y)
    rows = [mix([corner(left, row)], [corner(left + 1, row)], ramp(0, 1, x - left)) for row in (top, top + 1)]
    return mix(rows[0], rows[1], ramp(0, 1, y - top))[0]


def unit(vector: Row) -> Row:
    length = math.hypot(*vector) or 1
    return [value / length for value in vector]


def normal_of(surface: Surface, u: float, v: float) -> Row:
    v = min(max(v, 0.002), 0.998)  # A pole has no direction across it.
    a = add(surface(u, v + 0.001), surface(u, v - 0.001), -1)
    b = add(surface(u + 0.001, v), surface(u - 0.001, v), -1)
    return unit([a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]])


def normal_texel(height: Callable[[float, float], float], u: float, v: float) -> Row:
    """`height` is in units of UV."""
    step = 0.002
    lean = [height(u - step, v) - height(u + step, v), height(u, v + step) - height(u, v - step), 2 * step]
    return [0.5 + 0.5 * value for value in unit(lean)]


def pebble(centre: Row, half: Row, squareness: float = 2) -> Surface:
    """An ellipsoid, which a higher `squareness` makes a rounded box. U is 0.5 in front."""
    def surface(u: float, v: float) -> Row:
        ring = math.sin(math.pi * v)
        way = (-ring * math.sin(math.tau * u), math.cos(math.pi * v), -ring * math.cos(math.tau * u))
        reach = sum(abs(value) ** squareness for value in way) ** (-1 / squareness)
        return add(centre, [value * size for value, size in zip(way, half)], reach)
    return surface


def turned(outline: Sequence[Row], x: float = 0, z: float = 0) -> Surface:
    """Points of (radius, height), from the top down and evenly spread in V, turned about an upright line."""
    def surface(u: float, v: float) -> Row:
        along = v * (len(outline) - 1)
        first = min(int(along), len(outline) - 2)
        radius, height = mix(outline[first], outline[first + 1], along - first)
        return (x - radius * math.sin(math.tau * u), height, z - radius * math.cos(math.tau * u))
    return surface


@dataclass
class Mesh:
    positions: list[Row] = field(default_factory=list)
    normals: list[Row] = field(default_factory=list)
    uvs: list[Row] = field(default_factory=list)
    joints: list[Row] = field(default_factory=list)
    weights: list[Row] = field(default_factory=list)
    indices: list[int] = field(default_factory=list)

    def add(self, surface: Surface, columns: int, rows: int, weigh: Weigher | None = None) -> "Mesh":
        first = len(self.positions)
        for row in range(rows + 1):
            for column in range(columns + 1):
                u, v = column / columns, row / rows
                self.positions.append([round(value, 6) for value in surface(u, v)])
                self.normals.append([round(value, 6) for value in normal_of(surface, u, v)])
                self.uvs.append((u, v))
                if weigh:
                    pairs = [pair for pair in weigh(self.positions[-1]).items() if pair[1] > 0] + [(0, 0)] * 4
                    self.joints.append([joint for joint, _ in pairs[:4]])
                    self.weights.append([weight for _, weight in pairs[:4]])
                if row and column:
                    self.join(first + row * (columns + 1) + column, columns + 1)
        return self

    def join(self, last: int, stride: int) -> None:
        for corners in ((last - stride - 1, last - 1, last), (last - stride - 1, last, last - stride)):
            if len({tuple(self.positions[corner]) for corner in corners}) == 3:
                self.indices += corners

    def write(self, gltf: Gltf, material: int) -> Json:
        return gltf.primitive({"POSITION": self.positions, "NORMAL": self.normals, "TEXCOORD_0": self.uvs,
                               "JOINTS_0": self.joints, "WEIGHTS_0": self.weights}, self.indices, material)

    def place(self, gltf: Gltf, name: str, material: int, parent: int | None = None, **node: object) -> int:
        mesh = gltf.add("meshes", {"name": name, "primitives": [self.write(gltf, material)]})
        return gltf.node(name, parent, mesh=mesh, **node)
