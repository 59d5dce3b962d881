"""The courtyard's textures, each of which repeats both ways, and its buildings. A building faces +Z."""
import math
from collections.abc import Callable

from modelling.gltf import Row, png
from modelling.kit import WHITE, Kit, Paint, Stuff, dimmed, rising
from modelling.shapes import mix, noise, ramp

STONE = Stuff("Stone", "stone.png", 3)
ROOF = Stuff("Roof", "roof.png", 2.4)
TRIM, PLASTER, WOOD = (0.93, 0.87, 0.76), (0.93, 0.7, 0.47), (0.42, 0.27, 0.16)
SHUTTER, DARK, IRON = (0.16, 0.47, 0.5), (0.1, 0.09, 0.1), (0.2, 0.2, 0.22)
ARC_STEPS = 10


def chance(x: int, y: int) -> float:
    return noise(x, y)


def mottle(u: float, v: float) -> float:
    """From 0 to 1 in a few steps, which keeps the file small."""
    return round(5 * (noise(16 * u, 16 * v, 16) * (1 - v) + noise(16 * u, 16 * v - 16, 16) * v)) / 5


def blocks(columns: int, rows: int, dark: Row, light: Row, mortar: Row) -> Callable[[float, float], Row]:
    def paint(u: float, v: float) -> Row:
        row = int(rows * v)
        along = columns * u + 0.5 * row + 0.3 * chance(row, 9)
        x, y = along % 1 / columns, rows * v % 1 / rows
        inside = min(x, 1 / columns - x, y, 1 / rows - y)
        colour = dimmed(mix(dark, light, chance(int(along) % columns, row)), 0.965 + 0.05 * mottle(u, v))
        bevel = 0.05 * (ramp(0.016, 0.008, y) - ramp(0.016, 0.008, 1 / rows - y))
        return mix(mortar, dimmed(colour, 1 + bevel), round(3 * ramp(0.001, 0.006, inside)) / 3)
    return paint


def paint_roof(u: float, v: float) -> Row:
    x, y = 8 * u % 1, 6 * v % 1
    colour = mix((0.7, 0.3, 0.18), (0.86, 0.47, 0.27), chance(int(8 * u), int(6 * v)))
    return dimmed(colour, round(24 * (0.6 + 0.4 * math.sin(math.pi * x) ** 0.6) * (0.72 + 0.28 * ramp(0, 0.3, y))) / 24)


def make_textures() -> dict[str, bytes]:
    return {"stone.png": png(256, 256, blocks(4, 8, (0.8, 0.71, 0.58), (0.9, 0.83, 0.7), (0.64, 0.56, 0.46))),
            "paving.png": png(256, 256, blocks(4, 6, (0.68, 0.62, 0.53), (0.8, 0.74, 0.63), (0.5, 0.47, 0.38))),
            "roof.png": png(128, 128, paint_roof)}


def arc(radius: float, spring: float, step: int) -> Row:
    angle = math.pi * step / ARC_STEPS
    return (radius * math.cos(angle), spring + radius * math.sin(angle))


def add_arch(kit: Kit, radius: float, spring: float, top: float, depth: float) -> None:
    """The wall over a round opening, and the ring of stones that carries it."""
    for step in range(ARC_STEPS):
        a, b = arc(radius + 0.02, spring, step), arc(radius + 0.02, spring, step + 1)
        for z, sign in ((depth / 2, 1), (-depth / 2, -1)):
            kit.polygon([(*corner, z) for corner in (b, a, (a[0], top), (b[0], top))[::sign]], WHITE, STONE)
        ring = [arc(radius, spring, step + 1), arc(radius, spring, step), arc(radius + 0.32, spring, step),
                arc(radius + 0.32, spring, step + 1)]
        kit.prism(ring, -depth / 2 - 0.05, depth / 2 + 0.05, TRIM if step % 2 else (0.8, 0.45, 0.33))


def add_round_panel(kit: Kit, half: float, bottom: float, spring: float, z: float, paint: Paint) -> None:
    outline = [(-half, bottom), (half, bottom), *(arc(half, spring, step) for step in range(ARC_STEPS + 1))]
    kit.polygon([(*corner, z) for corner in outline], paint)


def add_window(kit: Kit, has_shutters: bool = True) -> None:
    """Its sill is at the origin."""
    add_round_panel(kit, 0.58, 0, 1.25, 0.02, TRIM)
    add_round_panel(kit, 0.42, 0, 1.25, 0.04, DARK)
    kit.box((0, -0.12, 0.1), (1.3, 0.12, 0.24), TRIM)
    if has_shutters:
        for x in (-0.72, 0.72):
            kit.box((x, 0.02, 0.07), (0.5, 1.35, 0.07), SHUTTER)
        kit.box((0, 0, 0.16), (0.9, 0.16, 0.16), (0.3, 0.5, 0.2))
        for x in (-0.3, 0, 0.3):
            kit.box((x, 0.14, 0.18), (0.16, 0.1, 0.14), (0.92, 0.25, 0.35))


def add_door(kit: Kit) -> None:
    add_round_panel(kit, 0.9, 0, 1.8, 0.02, TRIM)
    add_round_panel(kit, 0.7, 0, 1.8, 0.04, rising(WOOD, 0, 2.5))
    for y in (0.5, 1.6):
        kit.box((0, y, 0.05), (1.4, 0.08, 0.03), IRON)


def make_arch() -> bytes:
    """One bay of an arcade, 4 m wide and 3.8 high, with half a pier at each side."""
    kit = Kit()
    add_arch(kit, 1.5, 1.9, 3.8, 0.6)
    for sign in (-1, 1):
        kit.box((1.76 * sign, 1.9, 0), (0.48, 1.9, 0.6), WHITE, STONE)
        kit.box((1.82 * sign, 0, 0), (0.36, 1.75, 0.56), rising(WHITE, 0, 1.75), STONE)
        kit.box((1.73 * sign, 1.72, 0), (0.54, 0.18, 0.8), TRIM)
        kit.box((1.77 * sign, 0, 0), (0.46, 0.3, 0.76), dimmed(TRIM, 0.85))
    return kit.to_glb("Arch")


def make_balustrade() -> bytes:
    """4 m long and 1 m high."""
    kit = Kit()
    kit.box((0, 0, 0), (4, 0.12, 0.3), TRIM)
    kit.box((0, 0.86, 0), (4, 0.14, 0.32), TRIM)
    for x in (-1.9, 1.9):
        kit.box((x, 0, 0), (0.2, 1.12, 0.4), TRIM)
    for index in range(9):
        with kit.at(0.4 * index - 1.6):
            kit.lathe([(0.05, 0.86), (0.11, 0.34), (0.06, 0.12)], 5, dimmed(TRIM, 0.95), smooth=True)
    return kit.to_glb("Balustrade")


def make_house() -> bytes:
    """28 m wide and 4 deep, with its front on z = 0 and an upper floor at 4 m."""
    kit = Kit()
    kit.box((0, 0, -2), (28, 4, 4), rising(dimmed(WHITE, 0.9), 0, 4), STONE)
    kit.box((0, 4, -2), (28, 3.8, 4), rising(PLASTER, 4, 7, 0.88))
    kit.box((0, 7.6, -2), (28.3, 0.25, 4.3), TRIM)
    with kit.at(0, 7.85, -2, 90):
        kit.prism([(-2, 0), (2, 0), (0, 1.3)], -14, 14, PLASTER)
        for sign in (-1, 1):
            kit.prism([(2.7 * sign, -0.3), (2.7 * sign, -0.14), (0, 1.6), (0, 1.44)][::sign], -14.4, 14.4, WHITE, ROOF)
    for x in (-7, 8):
        kit.box((x, 8.5, -2.6), (0.9, 1.9, 0.9), WHITE, STONE)
        kit.box((x, 10.4, -2.6), (1.15, 0.18, 1.15), TRIM)
    for bay in range(7):
        for floor in (0, 1):
            is_door = bay in ((1, 4), (3, 6))[floor]
            with kit.at(4 * bay - 12, 4 * floor + (0 if is_door else 1.1)):
                if is_door:
                    add_door(kit)
                else:
                    add_window(kit, floor == 1)
    with kit.at(14, 5.1, -2, 90):
        add_window(kit)
    return kit.to_glb("House")


def make_tower() -> bytes:
    """6 m square, with a belfry."""
    kit = Kit()
    kit.box((0, 0, 0), (6, 11, 6), rising(WHITE, 0, 6), STONE)
    for y, width in ((4, 6.2), (10.8, 6.4), (14.2, 6)):
        kit.box((0, y, 0), (width, 0.28, width), TRIM)
    for turn in range(0, 360, 90):
        with kit.at(turn=turn):
            kit.box((2.05, 11, 2.05), (1.3, 3.2, 1.3), WHITE, STONE)
            with kit.at(0, 11, 2.3):
                add_arch(kit, 1.38, 1.4, 3.2, 0.8)
            with kit.at(0, 7.6, 3):
                add_window(kit, False)
    kit.lathe([(0, 17.2), (4.9, 14.4), (0, 14.4)], 4, WHITE, ROOF)
    kit.lathe([(0, 18.4), (0.05, 17.5), (0.2, 17.3), (0.05, 17)], 6, (0.95, 0.75, 0.3), smooth=True)
    kit.lathe([(0.08, 14.2), (0.08, 13.3), (0.45, 13.1), (0.55, 12.4), (0.85, 11.9), (0, 12.2)], 10, (0.75, 0.55, 0.25),
              Stuff("Bronze", roughness=0.35), True)
    return kit.to_glb("Tower")


def make_wall() -> bytes:
    """4 m long, 1 thick and 4.6 high, with battlements."""
    kit = Kit()
    kit.box((0, 0, 0), (4, 3.8, 1), rising(WHITE, 0, 3.8), STONE)
    kit.box((0, 3.8, 0), (4, 0.2, 1.2), TRIM)
    for x in (-4 / 3, 0, 4 / 3):
        kit.box((x, 4, 0), (0.8, 0.6, 1), WHITE, STONE)
    return kit.to_glb("Wall")


def make_gate() -> bytes:
    """8 m wide, round an opening of 4."""
    kit = Kit()
    add_arch(kit, 2, 2.4, 5.8, 2)
    for sign in (-1, 1):
        kit.box((3.01 * sign, 0, 0), (1.98, 5.8, 2), rising(WHITE, 0, 3.8), STONE)
        banner = [(-0.4, 5.5), (-0.4, 3.3), (0, 2.9), (0.4, 3.3), (0.4, 5.5)]
        with kit.at(3.1 * sign):
            kit.prism(banner, 1.02, 1.06, (0.72, 0.13, 0.13))
            kit.polygon([(0, 4.9, 1.08), (-0.24, 4.5, 1.08), (0, 4.1, 1.08), (0.24, 4.5, 1.08)], (0.95, 0.75, 0.3))
    kit.box((0, 5.8, 0), (8.3, 0.25, 2.3), TRIM)
    with kit.at(0, 6.05, 0, 90):
        kit.prism([(-1.5, 0), (1.5, 0), (0, 1)], -4.4, 4.4, WHITE, ROOF)
    return kit.to_glb("Gate")


def make_stairs() -> bytes:
    """3 m wide. They rise 4 m over the 8 m before the origin, towards -Z."""
    kit = Kit()
    for step in range(20):
        z = 7.8 - 0.4 * step
        kit.box((0, 0, z), (3, 0.2 * step + 0.14, 0.4), dimmed(WHITE, 0.9), STONE)
        kit.box((0, 0.2 * step + 0.14, z + 0.02), (3, 0.06, 0.44), TRIM)
    with kit.at(turn=90):
        for middle in (-1.75, 1.75):
            kit.prism([(-8, 0), (0, 0), (0, 4.9), (-8, 0.9)], middle - 0.25, middle + 0.25, WHITE, STONE)
            kit.prism([(-8.1, 0.85), (0, 4.9), (0, 5.04), (-8.1, 0.99)], middle - 0.31, middle + 0.31, TRIM)
    return kit.to_glb("Stairs")
