"""A barrel with every kind of map, a lantern with glass and a flame, and a crate as an OBJ."""
import math

from modelling.gltf import Gltf, Row, png
from modelling.shapes import Mesh, Surface, mix, noise, normal_texel, pebble, ramp, turned

STAVES = 16
HOOPS = (0.08, 0.3, 0.7, 0.92)


def wood(across: float, along: float, plank: int) -> Row:
    """`across` is in planks, and `along` in metres."""
    grain = 0.6 * noise(9 * across, 3 * along + 7 * plank) + 0.4 * noise(plank, 0)
    return mix((0.42, 0.26, 0.14), (0.72, 0.52, 0.3), round(24 * grain) / 24)


def seam(across: float) -> float:
    """1 in the gap between two planks."""
    return ramp(0.07, 0.01, abs(across - round(across)))


def hoop(v: float) -> float:
    return ramp(0.04, 0.032, min(abs(v - middle) for middle in HOOPS))


def paint_staves(u: float, v: float) -> Row:
    plank = mix(wood(STAVES * u, v, int(STAVES * u)), (0.12, 0.07, 0.04), seam(STAVES * u))
    return mix(plank, (0.5, 0.5, 0.53), hoop(v))


def measure_staves(u: float, v: float) -> float:
    rivet = ramp(0.02, 0.008, math.hypot(2 * (u % 0.125 - 0.0625), min(abs(v - middle) for middle in HOOPS)))
    return 0.006 * hoop(v) + 0.006 * rivet - 0.003 * seam(STAVES * u) * (1 - hoop(v))


def paint_lid(u: float, v: float) -> Row:
    return mix(wood(5 * u, v, int(5 * u)), (0.12, 0.07, 0.04), seam(5 * u))


def make_barrel() -> bytes:
    gltf = Gltf()
    packed = gltf.texture("staves-orm", png(256, 128, lambda u, v: (
        1 - 0.6 * seam(STAVES * u) * (1 - hoop(v)), 0.75 - 0.35 * hoop(v), hoop(v))))
    staves = gltf.material(
        "Staves", metallic=1, metallicRoughnessTexture=packed, occlusionTexture=packed,
        baseColorTexture=gltf.texture("staves-colour", png(512, 256, paint_staves)),
        normalTexture=gltf.texture("staves-normal", png(512, 256, lambda u, v: normal_texel(measure_staves, u, v))))
    outline = [(0.27 + 0.075 * math.sin(math.pi * row / 12), 0.9 * (1 - row / 12)) for row in range(13)]
    Mesh().add(turned(outline), 32, 12).place(gltf, "Staves", staves)

    ends = Mesh()
    rim: list[Row] = [(0, 0.87), (0.245, 0.87), (0.245, 0.9), (0.27, 0.9), (0.27, 0), (0, 0)]
    for strip in (rim[0:2], rim[1:3], rim[2:4], rim[4:6]):
        ends.add(turned(strip), 32, 1)
    ends.uvs = [(0.5 + x / 0.55, 0.5 + z / 0.55) for x, _, z in ends.positions]
    ends.place(gltf, "Ends", gltf.material("Lid", roughness=0.75,
                                           baseColorTexture=gltf.texture("lid", png(128, 128, paint_lid))))
    return gltf.to_glb()


def ring(height: float, radius: float, thickness: float) -> Surface:
    def surface(u: float, v: float) -> Row:
        reach = radius + thickness * math.sin(math.tau * v)
        return (reach * math.sin(math.tau * u), height - reach * math.cos(math.tau * u),
                -thickness * math.cos(math.tau * v))
    return surface


def make_lantern() -> bytes:
    gltf = Gltf()
    frame = Mesh().add(ring(0.385, 0.04, 0.005), 24, 8)
    frame.add(turned([(0, 0.35), (0.025, 0.348), (0.03, 0.33), (0.04, 0.315), (0.09, 0.285), (0.105, 0.268),
                      (0.1, 0.26), (0, 0.26)]), 32, 7)
    frame.add(turned([(0, 0.06), (0.095, 0.06), (0.102, 0.052), (0.085, 0.04), (0.09, 0.02), (0.108, 0.008),
                      (0.105, 0), (0, 0)]), 32, 7)
    for post in range(4):
        angle = math.tau * (post + 0.75) / 4
        frame.add(turned([(0.005, 0.265), (0.005, 0.055)], 0.092 * math.sin(angle), 0.092 * math.cos(angle)), 8, 1)
    frame.place(gltf, "Frame", gltf.material("Brass", (0.85, 0.56, 0.2, 1), 1, 0.32))

    candle = Mesh().add(pebble((0, 0.09, 0), (0.024, 0.045, 0.024), 5), 16, 10)
    candle.place(gltf, "Candle", gltf.material("Wax", (0.9, 0.8, 0.6, 1), roughness=0.6,
                                               emissiveFactor=(0.25, 0.12, 0.03)))
    drop = [(0.017 * math.sin(math.pi * (row / 10) ** 1.6), 0.065 * (1 - row / 10)) for row in range(11)]
    fire = gltf.texture("flame", png(1, 32, lambda u, v: mix((1, 0.4, 0.05), (1, 0.95, 0.6), v)))
    glow = gltf.material("Flame", (0, 0, 0, 1), emissiveFactor=(1, 1, 1), emissiveTexture=fire)
    flame = Mesh().add(turned(drop), 12, 10).place(gltf, "Flame", glow, translation=(0, 0.137, 0))
    sizes = [(1, 1, 1), (0.9, 1.2, 0.9), (1.08, 0.88, 1.08), (0.95, 1.1, 0.95), (1, 1, 1)]
    gltf.track(gltf.clip("Flicker"), flame, "scale", [0, 0.15, 0.35, 0.6, 0.8],
               [row for size in sizes for row in ((0, 0, 0), size, (0, 0, 0))], "CUBICSPLINE")

    globe = [(0.06 + 0.024 * math.sin(math.pi * row / 10), 0.26 - 0.02 * row) for row in range(11)]
    Mesh().add(turned(globe), 32, 10).place(gltf, "Glass", gltf.material(
        "Glass", (0.7, 0.8, 0.8, 0.16), 1, 0.1, alphaMode="BLEND", doubleSided=True))
    return gltf.to_glb()


def paint_crate(u: float, v: float) -> Row:
    x, y = abs(u - 0.5), abs(v - 0.5)
    brace = abs(u + v - 1) - 0.09
    if max(x, y) > 0.38:
        colour = wood(8 * u, v, 11) if x > 0.38 else wood(8 * v, u, 12)
        colour = mix(colour, (0.2, 0.2, 0.22), ramp(0.016, 0.011, math.hypot(x - 0.44, y - 0.44)))
        return mix(colour, (0.2, 0.12, 0.06), ramp(0.006, 0, abs(x - 0.38)))
    if brace < 0:
        return mix(wood(6 * (u + v), u - v, 13), (0.2, 0.12, 0.06), ramp(0.37, 0.38, max(x, y)))
    shade = max(seam(6 * v), 0.25 + 0.6 * ramp(0.035, 0, min(brace, 0.38 - max(x, y))))
    return mix(wood(6 * v, u, int(6 * v)), (0.12, 0.07, 0.04), shade)


def make_crate() -> dict[str, bytes]:
    lines = ["mtllib crate.mtl", "o Crate", "usemtl Planks", "s off", "vt 0 0", "vt 1 0", "vt 1 1", "vt 0 1"]
    lines += [f"v {x} {y} {z}" for x in (-0.3, 0.3) for y in (0, 0.6) for z in (-0.3, 0.3)]
    for face in ((2, 6, 8, 4), (6, 5, 7, 8), (5, 1, 3, 7), (1, 2, 4, 3), (4, 8, 7, 3), (1, 5, 6, 2)):
        lines.append("f " + " ".join(f"{corner}/{uv + 1}" for uv, corner in enumerate(face)))
    return {"crate.obj": "\n".join([*lines, ""]).encode(), "crate.mtl": b"newmtl Planks\nNs 4\nmap_Kd crate.png\n",
            "crate.png": png(256, 256, paint_crate)}
