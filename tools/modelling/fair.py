"""A fairground ride, which shows motion blur."""
import math

from modelling.gltf import Gltf
from modelling.kit import Kit, Stuff, dimmed
from modelling.shapes import pebble

CREAM, RED, GOLD, TEAL = (0.98, 0.94, 0.85), (0.85, 0.16, 0.15), (0.98, 0.74, 0.2), (0.1, 0.55, 0.62)
CARS = (GOLD, (0.15, 0.45, 0.9), RED, (0.3, 0.72, 0.3), (0.9, 0.3, 0.62), TEAL)
GLOSS = Stuff("Gloss", roughness=0.3)
GORES = 12
SECONDS = 2.4  # For a whole turn.


def make_stand() -> Kit:
    kit = Kit()
    kit.lathe([(0, 0.5), (1.5, 0.5), (1.5, 0.25), (1.9, 0.25), (1.9, 0)], GORES, CREAM)
    kit.lathe([(0.3, 4.2), (0.3, 1.5), (0.55, 1.3), (0.55, 0.5)], GORES, TEAL, GLOSS)
    for y in (0.5, 1.2, 2.1, 2.7, 3.3):
        radius = 0.6 if y < 1.5 else 0.35
        kit.lathe([(0.3, y + 0.14), (radius, y + 0.12), (radius, y), (0.3, y - 0.02)], GORES, GOLD, GLOSS)
    return kit


def make_top() -> Kit:
    kit = Kit()
    kit.lump(pebble((0, 5.6, 0), (0.2, 0.2, 0.2)), 8, 6, GOLD, GLOSS)
    half = 2.3 * math.tan(math.pi / GORES)
    for gore in range(GORES):
        colour = RED if gore % 2 else CREAM
        with kit.at(turn=360 * gore / GORES):
            for cloth in ([(0, 5.5, 0), (-half, 4.2, 2.3), (half, 4.2, 2.3)],
                          [(-half, 4.2, 2.3), (-half, 3.9, 2.3), (0, 3.65, 2.3), (half, 3.9, 2.3), (half, 4.2, 2.3)]):
                kit.polygon(cloth, colour)
                kit.polygon(cloth[::-1], dimmed(colour, 0.85))
            if gore % 2:
                kit.prism([(3.3, 2), (3.36, 2.04), (2.16, 4.04), (2.1, 4)], -0.03, 0.03, CREAM)
                kit.lump(pebble((3.45, 1.8, 0), (0.42, 0.42, 0.55)), 10, 7, CARS[gore // 2], GLOSS)
    return kit


def make_carousel() -> bytes:
    gltf = Gltf()
    make_stand().place(gltf, "Stand")
    make_top().place(gltf, "Top")
    turns = [(0, math.sin(math.pi * step / 4), 0, math.cos(math.pi * step / 4)) for step in range(5)]
    gltf.track(gltf.clip("Spin"), 1, "rotation", [SECONDS * step / 4 for step in range(5)], turns)
    return gltf.to_glb()
