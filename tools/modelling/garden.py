"""What stands about in the courtyard: a fountain, trees, a stall, a barrel, a torch and a chest."""
import math
import random

from modelling.gltf import Row
from modelling.kit import WHITE, Kit, Paint, Stuff, dimmed, rising
from modelling.masonry import IRON, STONE, TRIM, WOOD
from modelling.shapes import Surface, add, mix, noise, pebble, ramp

WATER = Stuff("Water", roughness=0.12)
SHRUB = (0.12, 0.3, 0.15), (0.33, 0.52, 0.2)
BARK, ORANGE, GOLD = (0.4, 0.3, 0.22), (1, 0.58, 0.1), (0.95, 0.75, 0.3)


def make_fountain() -> bytes:
    """Eight-sided and 6 m across. Its spout is 2.7 m up."""
    def water(place: Row, _: Row) -> Row:
        return mix((0.42, 0.78, 0.8), (0.1, 0.48, 0.6), ramp(0.5, 2.6, math.hypot(place[0], place[2])))

    kit = Kit()
    kit.lathe([(2.8, 0.14), (3.5, 0.14), (3.5, 0)], 8, dimmed(TRIM, 0.88))
    kit.lathe([(2.9, 0.7), (2.9, 0.14)], 8, (0.2, 0.45, 0.62))
    kit.lathe([(2.55, 0.5), (2.55, 0.85), (3.05, 0.85), (3.05, 0.7), (2.9, 0.7)], 8, TRIM)
    kit.lathe([(0, 0.6), (1.4, 0.6), (2.6, 0.6)], 8, water, WATER)
    kit.lathe([(1.05, 1.78), (1.1, 1.86), (1.25, 1.86), (1.05, 1.6), (0.3, 1.35), (0.24, 1.1), (0.55, 0.6)], 16,
              rising(TRIM, 0.6, 1.8), smooth=True)
    kit.lathe([(0, 1.8), (1.1, 1.8)], 16, water, WATER)
    kit.lathe([(0, 2.7), (0.07, 2.68), (0.12, 2.5), (0.42, 2.48), (0.14, 2.26), (0.2, 1.8)], 10, TRIM, smooth=True)
    return kit.to_glb("Fountain")


def tuft(centre: Row, half: Row, seed: int) -> Surface:
    smooth = pebble((0, 0, 0), half)

    def surface(u: float, v: float) -> Row:
        return add(centre, smooth(u, v), 1 + 0.45 * (noise(7 * u, 5 * v + 9 * seed, 7) - 0.5) * math.sin(math.pi * v))
    return surface


def leaves(dark: Row, light: Row, bottom: float, top: float) -> Paint:
    def paint(place: Row, normal: Row) -> Row:
        dapple = noise(3 * place[0] + 2 * place[2] + 50, 3 * place[1]) - 0.5
        return mix(dark, light, ramp(0, 1, 0.55 * ramp(bottom, top, place[1]) + 0.25 * normal[1] + 0.2 + 0.5 * dapple))
    return paint


def make_tree() -> bytes:
    """An orange tree, in a planter that hides someone who crouches."""
    kit, dice = Kit(), random.Random(4)
    kit.box((0, 0, 0), (2, 0.9, 2), rising(WHITE, 0, 0.9), STONE)
    kit.lathe([(1.2, 0.92), (1.2, 1.05), (1.52, 1.05), (1.52, 0.9), (1.4, 0.9)], 4, TRIM)
    kit.lathe([(0, 1.1), (1.25, 0.95)], 4, (0.3, 0.42, 0.18))
    kit.lathe([(0.2, 3.2), (0.11, 2.5), (0.14, 1.4), (0.26, 1)], 6, BARK, smooth=True)
    for seed in range(11):
        rise, angle = 1 - seed / 9, 2.4 * seed
        reach, radius = 1.15 * math.sqrt(1 - rise * rise), dice.uniform(0.62, 0.85)
        centre = (reach * math.sin(angle), 3.4 + 1.15 * rise, reach * math.cos(angle))
        surface = tuft(centre, (radius, 0.85 * radius, radius), seed)
        kit.lump(surface, 7, 5, leaves((0.1, 0.27, 0.14), (0.46, 0.62, 0.2), 2.6, 5))
        for _ in range(2):
            x, y, z = surface((0.5 + angle / math.tau + dice.uniform(-0.25, 0.25)) % 1, dice.uniform(0.3, 0.7))
            kit.lump(pebble((x, y, z), (0.1, 0.1, 0.1)), 5, 3, ORANGE)
    return kit.to_glb("Tree")


def make_cypress() -> bytes:
    kit = Kit()
    kit.lathe([(0.12, 1.2), (0.18, 0)], 6, BARK, smooth=True)
    for seed, (y, radius, half) in enumerate(((2.2, 0.85, 1.7), (3.9, 0.66, 1.8), (5.5, 0.38, 1.5))):
        kit.lump(tuft((0, y, 0), (radius, half, radius), seed), 8, 7,
                 leaves((0.09, 0.24, 0.15), (0.3, 0.5, 0.22), 0.5, 7))
    return kit.to_glb("Cypress")


def make_bed() -> bytes:
    """A lawn 6 m by 4, with a kerb and flowers."""
    kit, dice = Kit(), random.Random(2)
    kit.box((0, 0, 0), (6, 0.1, 4), TRIM)
    grass = leaves((0.3, 0.47, 0.17), (0.46, 0.62, 0.23), -1, 1)
    for x in range(8):
        for z in range(5):
            corners = ((x, z), (x, z + 1), (x + 1, z + 1), (x + 1, z))
            kit.polygon([(0.7 * i - 2.8, 0.12, 0.72 * j - 1.8) for i, j in corners], grass)
    for index in range(16):
        with kit.at(0.7 * (index // 2) - 2.45, 0.12, 1.4 if index % 2 else -1.4, dice.uniform(0, 360)):
            kit.lump(tuft((0, 0.12, 0), (0.42, 0.3, 0.42), index), 6, 3, leaves(*SHRUB, 0, 0.4))
            petals = dice.choice(((0.95, 0.3, 0.38), (0.98, 0.95, 0.9), (0.62, 0.45, 0.9), GOLD))
            for bloom in range(6):
                with kit.at(turn=137 * bloom), kit.at(0.05 + 0.06 * bloom, 0.42 - 0.006 * bloom ** 2):
                    kit.lathe([(0, 0.03), (0.075, -0.02)], 4, petals, smooth=True)
    return kit.to_glb("Bed")


def make_stall() -> bytes:
    kit = Kit()
    kit.box((0, 0, 0.5), (3, 1, 0.9), rising(WOOD, 0, 1))
    kit.box((0, 1, 0.5), (3.2, 0.07, 1.1), dimmed(WOOD, 1.35))
    for x in (-1.55, 1.55):
        kit.box((x, 0, 1), (0.1, 2.35, 0.1), WOOD)
        kit.box((x, 0, -1), (0.1, 2.9, 0.1), WOOD)
    for stripe in range(9):
        left, right = 0.4 * stripe - 1.8, 0.4 * stripe - 1.4
        colour = (0.97, 0.93, 0.84) if stripe % 2 else (0.82, 0.2, 0.17)
        for cloth in ([(left, 2.97, -1.2), (left, 2.3, 1.3), (right, 2.3, 1.3), (right, 2.97, -1.2)],
                      [(left, 2.3, 1.3), (left, 2.12, 1.3), (left + 0.2, 2, 1.3), (right, 2.12, 1.3),
                       (right, 2.3, 1.3)]):
            kit.polygon(cloth, colour)
            kit.polygon(cloth[::-1], dimmed(colour, 0.85))
    for index, fruit in enumerate((ORANGE, (0.55, 0.72, 0.2), (0.8, 0.16, 0.15), GOLD)):
        kit.box((0.75 * index - 1.12, 1.07, 0.55), (0.62, 0.1, 0.7), dimmed(WOOD, 1.6))
        kit.lump(tuft((0.75 * index - 1.12, 1.17, 0.55), (0.28, 0.14, 0.32), index), 6, 4, fruit)
    return kit.to_glb("Stall")


def make_barrel() -> bytes:
    kit = Kit()
    kit.lathe([(0, 1.02), (0.33, 1.02), (0.34, 1.08), (0.42, 0.74), (0.42, 0.34), (0.34, 0)], 10,
              rising((0.56, 0.37, 0.21), 0, 1))
    for y in (0.3, 0.7):
        kit.lathe([(0.425, y + 0.08), (0.425, y)], 10, IRON)
    return kit.to_glb("Barrel")


def make_torch() -> bytes:
    """It hangs on a wall at the origin, and burns 0.45 m up and 0.3 out."""
    kit = Kit()
    kit.box((0, -0.25, 0.02), (0.14, 0.4, 0.04), IRON)
    kit.box((0, -0.05, 0.16), (0.04, 0.04, 0.3), IRON)
    with kit.at(0, 0, 0.3):
        kit.lathe([(0.04, 0.25), (0.025, -0.3), (0, -0.32)], 5, WOOD, smooth=True)
        kit.lathe([(0.13, 0.42), (0.04, 0.2)], 6, IRON)
        kit.lathe([(0, 0.46), (0.13, 0.42)], 6, IRON, Stuff("Embers", glow=(1, 0.4, 0.06)))
    return kit.to_glb("Torch")


def make_chest() -> bytes:
    def outline(radius: float) -> list[Row]:
        return [(-radius, 0), (radius, 0), *((radius * math.cos(math.pi * i / 5),
                                              0.4 + radius * 0.8 * math.sin(math.pi * i / 5)) for i in range(6))]

    kit = Kit()
    with kit.at(turn=90):
        kit.prism(outline(0.3), -0.5, 0.5, rising((0.55, 0.3, 0.16), 0, 0.6))
        for middle in (-0.36, 0.36):
            kit.prism(outline(0.32), middle - 0.05, middle + 0.05, GOLD)
    kit.box((0, 0.3, 0.31), (0.14, 0.16, 0.04), GOLD)
    return kit.to_glb("Chest")
