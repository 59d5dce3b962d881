"""Builds small models from boxes, turned outlines and lumps, painted by their vertices."""
import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from modelling.gltf import Gltf, Json, Row
from modelling.shapes import Surface, add, normal_of, unit

Paint = Row | Callable[[Row, Row], Row]  # A colour as a screen shows it; or one for each place and normal.

WHITE = (1, 1, 1)


@dataclass(frozen=True)
class Stuff:
    name: str
    image: str = ""  # A file beside the model, laid on from the nearest side.
    metres: float = 2  # That it covers.
    roughness: float = 0.9
    glow: Row = (0, 0, 0)


PLAIN = Stuff("Paint")


@dataclass
class Sheet:
    vertices: dict[tuple[tuple[float, ...], ...], int] = field(default_factory=dict)
    indices: list[int] = field(default_factory=list)


def cross(a: Row, b: Row) -> Row:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def dimmed(colour: Row, share: float) -> Row:
    return [share * channel for channel in colour]


def rising(colour: Row, bottom: float, top: float, share: float = 0.8) -> Paint:
    """Darker towards the bottom, where less of the sky reaches."""
    def paint(place: Row, _: Row) -> Row:
        return dimmed(colour, share + (1 - share) * min(max((place[1] - bottom) / (top - bottom), 0), 1))
    return paint


def lay_on(place: Row, normal: Row, metres: float) -> Row:
    if abs(normal[1]) > 0.98:
        return (place[0] / metres, place[2] / metres)
    right = unit((normal[2], 0, -normal[0]))
    down = cross(right, normal)
    return [sum(a * b for a, b in zip(place, way)) / metres for way in (right, down)]


class Kit:
    def __init__(self) -> None:
        self.sheets: dict[Stuff, Sheet] = {}
        self.moves: list[tuple[Row, float]] = []
        self.joint: int | None = None
        self.recolour: Callable[[Row], Row] = lambda colour: colour

    @contextmanager
    def at(self, x: float = 0, y: float = 0, z: float = 0, turn: float = 0) -> Iterator[None]:
        """What is added meanwhile is turned by those degrees about Y, and then moved."""
        self.moves.append(((x, y, z), math.radians(turn)))
        yield
        self.moves.pop()

    def moved(self, vector: Row, is_place: bool) -> Row:
        for shift, angle in reversed(self.moves):
            x, y, z = vector
            sine, cosine = math.sin(angle), math.cos(angle)
            vector = add((x * cosine + z * sine, y, z * cosine - x * sine), shift, is_place)
        return vector

    def polygon(self, corners: Sequence[Row], paint: Paint, stuff: Stuff = PLAIN, normals: Sequence[Row] = ()) -> None:
        """Convex, and anticlockwise from outside."""
        sheet = self.sheets.setdefault(stuff, Sheet())
        facing: Row = (0, 0, 0)
        for second, third in zip(corners[1:], corners[2:]):
            facing = add(facing, cross(add(second, corners[0], -1), add(third, corners[0], -1)))
        indices = []
        for corner, own in zip(corners, normals or [unit(facing)] * len(corners)):
            place, normal = self.moved(corner, True), self.moved(own, False)
            colour = self.recolour(paint(corner, own) if callable(paint) else paint)
            rows = (place, normal, lay_on(place, normal, stuff.metres) if stuff.image else (),
                    [round(255 * min(channel, 1) ** 2.2) for channel in (*colour, 1)],
                    () if self.joint is None else (self.joint, 0, 0, 0))
            key = tuple(tuple(round(value, 4) + 0 for value in row) for row in rows)
            indices.append(sheet.vertices.setdefault(key, len(sheet.vertices)))
        for last in range(2, len(corners)):
            if len({tuple(round(value, 4) for value in corners[i]) for i in (0, last - 1, last)}) == 3:
                sheet.indices += (indices[0], indices[last - 1], indices[last])

    def prism(self, outline: Sequence[Row], back: float, front: float, paint: Paint, stuff: Stuff = PLAIN) -> None:
        """A convex outline of X and Y, anticlockwise from the front, drawn out along Z."""
        self.polygon([(x, y, front) for x, y in outline], paint, stuff)
        self.polygon([(x, y, back) for x, y in reversed(outline)], paint, stuff)
        for a, b in zip(outline, [*outline[1:], outline[0]]):
            self.polygon([(*a, front), (*a, back), (*b, back), (*b, front)], paint, stuff)

    def box(self, foot: Row, size: Row, paint: Paint, stuff: Stuff = PLAIN) -> None:
        """`foot` is the middle of its bottom."""
        left, right, top = foot[0] - size[0] / 2, foot[0] + size[0] / 2, foot[1] + size[1]
        self.prism([(left, foot[1]), (right, foot[1]), (right, top), (left, top)], foot[2] - size[2] / 2,
                   foot[2] + size[2] / 2, paint, stuff)

    def lathe(self, outline: Sequence[Row], sides: int, paint: Paint, stuff: Stuff = PLAIN,
              smooth: bool = False) -> None:
        """Points of (radius, height), from the top down, turned about Y. A flat side faces +Z."""
        def spun(point: Row, side: int) -> Row:
            angle = math.tau * (side + 0.5) / sides
            return (point[0] * math.sin(angle), point[1], point[0] * math.cos(angle))

        for upper, lower in zip(outline, outline[1:]):
            lean = unit((upper[1] - lower[1], lower[0] - upper[0]))
            for side in range(sides):
                rows = ((upper, side), (lower, side), (lower, side + 1), (upper, side + 1))
                self.polygon([spun(*row) for row in rows], paint, stuff,
                             [spun(lean, each) for _, each in rows] if smooth else ())

    def lump(self, surface: Surface, columns: int, rows: int, paint: Paint, stuff: Stuff = PLAIN) -> None:
        for row in range(rows):
            for column in range(columns):
                places = [((column + right) % columns / columns, (row + down) / rows)
                          for right, down in ((0, 0), (0, 1), (1, 1), (1, 0))]
                self.polygon([surface(*place) for place in places], paint, stuff,
                             [normal_of(surface, *place) for place in places])

    def write(self, gltf: Gltf, stuff: Stuff) -> Json:
        more: Json = {"emissiveFactor": stuff.glow} if any(stuff.glow) else {}
        if stuff.image:
            source = gltf.add("images", {"uri": stuff.image})
            more["baseColorTexture"] = {"index": gltf.add("textures", {"source": source})}
        sheet = self.sheets[stuff]
        places, normals, uvs, colours, joints = zip(*sheet.vertices)
        streams: dict[str, Sequence[Row]] = {"POSITION": places, "NORMAL": normals, "TEXCOORD_0": uvs if uvs[0] else ()}
        if joints[0]:
            streams |= {"JOINTS_0": joints, "WEIGHTS_0": [(1, 0, 0, 0)] * len(joints)}
        primitive = gltf.primitive(streams, sheet.indices, gltf.material(stuff.name, roughness=stuff.roughness, **more))
        primitive["attributes"]["COLOR_0"] = gltf.accessor(colours, "B")
        gltf.root["accessors"][-1]["normalized"] = True
        return primitive

    def place(self, gltf: Gltf, name: str, **node: object) -> None:
        mesh = gltf.add("meshes", {"name": name, "primitives": [self.write(gltf, stuff) for stuff in self.sheets]})
        gltf.node(name, None, mesh=mesh, **node)

    def to_glb(self, name: str) -> bytes:
        gltf = Gltf()
        self.place(gltf, name)
        return gltf.to_glb()
