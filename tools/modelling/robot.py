"""A robot with hoses for limbs: skinned, textured, with a face of morph targets and four clips."""
import math
from collections.abc import Callable
from dataclasses import dataclass

from modelling.gltf import Gltf, Row, png
from modelling.shapes import Mesh, Surface, Weigher, add, mix, normal_texel, pebble, ramp, turned

SIDES = (("Left", 1), ("Right", -1))
ARM_X, LEG_X = 0.3, 0.115
KEYS = 24

# Each has a parent and a place at rest.
BONES: dict[str, tuple[str | None, Row]] = {
    "Hips": (None, (0, 0.52, 0)), "Chest": ("Hips", (0, 0.72, 0)), "Head": ("Chest", (0, 0.96, 0)),
    "Aerial": ("Head", (0, 1.32, 0)), "Bulb": ("Aerial", (0, 1.47, 0)),
}
for side, sign in SIDES:
    BONES |= {f"{side}Arm": ("Chest", (sign * ARM_X, 0.83, 0)),
              f"{side}Forearm": (f"{side}Arm", (sign * ARM_X, 0.66, 0)),
              f"{side}Hand": (f"{side}Forearm", (sign * ARM_X, 0.49, 0)),
              f"{side}Thigh": ("Hips", (sign * LEG_X, 0.5, 0)),
              f"{side}Shin": (f"{side}Thigh", (sign * LEG_X, 0.31, 0)),
              f"{side}Foot": (f"{side}Shin", (sign * LEG_X, 0.12, 0))}
INDEX = {name: index for index, name in enumerate(BONES)}

CREAM, ORANGE, TEAL, DARK = (0.93, 0.9, 0.84), (0.95, 0.45, 0.13), (0.1, 0.55, 0.6), (0.12, 0.13, 0.16)


def rigid(bone: str) -> Weigher:
    return lambda place: {INDEX[bone]: 1}


def bending(upper: str, lower: str, height: float, reach: float) -> Weigher:
    def weigh(place: Row) -> dict[int, float]:
        share = ramp(height - reach, height + reach, place[1])
        return {INDEX[upper]: share, INDEX[lower]: 1 - share}
    return weigh


def paint_body(u: float, v: float) -> Row:
    def within(distance: float) -> float:
        return ramp(0.002, -0.002, distance)

    x, y = 1.8 * (u - 0.5), v - 0.44
    panel = math.hypot(max(abs(x) - 0.125, 0), max(abs(y) - 0.055, 0)) - 0.035
    colour = mix(CREAM, ORANGE, within(0.62 - v))
    colour = mix(colour, DARK, within(abs(v - 0.62) - 0.012))
    colour = mix(colour, DARK, within(panel))
    colour = mix(colour, TEAL, within(panel + 0.01))
    dial = math.hypot(x + 0.075, y)
    colour = mix(mix(colour, CREAM, within(dial - 0.052)), ORANGE, within(dial - 0.022))
    for row in (-1, 0, 1):
        colour = mix(colour, CREAM, within(math.hypot(max(abs(x - 0.068) - 0.045, 0), y - 0.036 * row) - 0.009))
    vent = math.hypot(max(0.79 - abs(x), 0), max(abs(y) - 0.07, 0) + abs(y % 0.04 - 0.02)) - 0.009
    return mix(colour, DARK, within(vent))


def eye(sign: int, height: float = 1, arch: float = 0) -> Surface:
    ball = pebble((0, 0, 0), (0.036, 0.052, 0.008), 2.6)

    def surface(u: float, v: float) -> Row:
        x, y, z = ball(u, v)
        wider = 1 + 0.3 * (1 - height)
        return (sign * 0.088 + x * wider, 1.15 + y * height + arch * (0.02 - 28 * x * x), 0.221 + z)
    return surface


def add_eyes(gltf: Gltf, skin: int) -> int:
    def shape(height: float, arch: float) -> Mesh:
        return Mesh().add(eye(1, height, arch), 16, 10, rigid("Head")).add(eye(-1, height, arch), 16, 10, rigid("Head"))

    rest = shape(1, 0)
    primitive = rest.write(gltf, gltf.material("Glow", (0, 0, 0, 1), emissiveFactor=(0.2, 0.9, 1)))
    primitive["targets"] = [{"POSITION": gltf.accessor([add(to, at, -1) for at, to in
                                                        zip(rest.positions, target.positions)])}
                            for target in (shape(0.12, 0), shape(0.3, 1))]
    mesh = gltf.add("meshes", {"name": "Eyes", "primitives": [primitive], "weights": [0, 0],
                               "extras": {"targetNames": ["Blink", "Smile"]}})
    return gltf.node("Eyes", mesh=mesh, skin=skin)


def hose(x: float, top: float, bottom: float, radius: float) -> Surface:
    return turned([(radius, top), (radius, bottom)], x)


def add_chunks(gltf: Gltf, skin: int) -> None:
    body = Mesh().add(pebble((0, 0.69, 0), (0.235, 0.235, 0.19), 2.9), 32, 20, bending("Chest", "Hips", 0.66, 0.14))
    head = Mesh().add(pebble((0, 1.145, 0), (0.265, 0.19, 0.205), 3.6), 40, 22, rigid("Head"))
    visor = Mesh().add(pebble((0, 1.14, 0.15), (0.205, 0.125, 0.072), 4), 40, 18, rigid("Head"))
    trim = Mesh().add(pebble((0, 1.48, 0), (0.038, 0.038, 0.038)), 14, 10, rigid("Bulb"))
    steel = Mesh().add(hose(0, 1.46, 1.32, 0.008), 8, 4, bending("Aerial", "Head", 1.36, 0.04))
    steel.add(pebble((0, 1.333, 0), (0.05, 0.018, 0.05)), 16, 6, rigid("Head"))
    steel.add(hose(0, 0.99, 0.9, 0.075), 20, 3, bending("Head", "Chest", 0.945, 0.03))
    hoses = Mesh()
    for side, sign in SIDES:
        hoses.add(hose(sign * ARM_X, 0.83, 0.49, 0.036), 12, 12, bending(f"{side}Arm", f"{side}Forearm", 0.66, 0.11))
        hoses.add(hose(sign * LEG_X, 0.52, 0.1, 0.046), 12, 12, bending(f"{side}Thigh", f"{side}Shin", 0.31, 0.12))
        steel.add(pebble((sign * (ARM_X - 0.025), 0.82, 0), (0.075, 0.07, 0.07)), 16, 10, rigid(f"{side}Arm"))
        trim.add(pebble((sign * 0.265, 1.14, 0), (0.04, 0.085, 0.085), 2.5), 16, 12, rigid("Head"))
        trim.add(pebble((sign * ARM_X, 0.44, 0), (0.052, 0.08, 0.066), 2.5), 16, 10, rigid(f"{side}Hand"))
        trim.add(pebble((sign * (ARM_X - 0.015), 0.46, 0.066), (0.025, 0.03, 0.036)), 10, 8, rigid(f"{side}Hand"))
        trim.add(pebble((sign * LEG_X, 0.066, 0.04), (0.088, 0.066, 0.135), 3), 20, 12, rigid(f"{side}Foot"))

    ribs = png(4, 256, lambda u, v: normal_texel(lambda _, t: 0.012 * math.sin(12 * math.tau * t), u, v))
    paint = gltf.material("Paint", roughness=0.35, baseColorTexture=gltf.texture("paint", png(512, 256, paint_body)))
    for name, mesh, material in (
            ("Body", body, paint),
            ("Head", head, gltf.material("Enamel", (0.85, 0.79, 0.67, 1), roughness=0.35)),
            ("Visor", visor, gltf.material("Glass", (0.008, 0.012, 0.02, 1), roughness=0.15)),
            ("Trim", trim, gltf.material("Orange", (0.89, 0.17, 0.015, 1), roughness=0.4)),
            ("Joints", steel, gltf.material("Steel", (0.75, 0.76, 0.78, 1), 1, 0.3)),
            ("Hoses", hoses, gltf.material("Rubber", (0.07, 0.075, 0.09, 1), roughness=0.45,
                                           normalTexture=gltf.texture("ribs", ribs)))):
        mesh.place(gltf, name, material, skin=skin)


@dataclass
class Pose:
    turns: dict[str, Row]  # Degrees about X, Y and Z.
    lift: float = 0
    face: Row = (0, 0)


def idle(t: float) -> Pose:
    sway, breath = math.sin(math.tau * t), math.sin(2 * math.tau * t)
    turns: dict[str, Row] = {"Chest": (2 * breath, 5 * sway, 0), "Head": (-2 * breath, 16 * sway, -4 * sway),
                             "Aerial": (0, 0, 8 * math.sin(2 * math.tau * t - 1))}
    for side, sign in SIDES:
        turns |= {f"{side}Arm": (4, 0, sign * (10 + 2 * breath)), f"{side}Forearm": (-18 - 4 * breath, 0, 0)}
    return Pose(turns, face=(ramp(0.05, 0, abs(t - 0.625)), 0))


def walk(t: float) -> Pose:
    stride = math.sin(math.tau * t)
    turns: dict[str, Row] = {"Hips": (0, -6 * stride, 0), "Chest": (5, 14 * stride, 0), "Head": (-4, -7 * stride, 0),
                             "Aerial": (14 * math.sin(2 * math.tau * t) - 6, 0, 0)}
    for side, sign in SIDES:
        swing = sign * stride
        knee = 65 * max(sign * math.cos(math.tau * t), 0) ** 2
        thigh = -28 * swing - 0.45 * knee
        turns |= {f"{side}Thigh": (thigh, 0, 0), f"{side}Shin": (knee, 0, 0),
                  f"{side}Foot": (-0.85 * (thigh + knee), 0, 0),
                  f"{side}Arm": (34 * swing, 0, sign * 10), f"{side}Forearm": (-35 + 15 * swing, 0, 0)}
    return Pose(turns, -0.03 * stride * stride)


def wave(t: float) -> Pose:
    flap = math.sin(2 * math.tau * t)
    return Pose(idle(0).turns | {
        "Chest": (0, 6, -6 - 2 * flap), "Head": (-4, 8, -8), "Aerial": (0, 0, 12 * math.sin(2 * math.tau * t - 1)),
        "RightArm": (-10, 0, -100 - 6 * flap), "RightForearm": (0, 0, -42 - 24 * flap),
        "RightHand": (0, 80, -14 * flap)}, face=(0, 1))


def jump(t: float) -> Pose:
    flight = max(1 - ((t - 0.5) / 0.22) ** 2, 0)
    crouch = ramp(0.17, 0, abs(t - 0.17)) + ramp(0.17, 0, abs(t - 0.83))
    bend = 42 * crouch + 25 * flight
    turns: dict[str, Row] = {"Chest": (16 * crouch - 8 * flight, 0, 0), "Head": (-8 * crouch - 6 * flight, 0, 0),
                             "Aerial": (25 * math.sin(3 * math.tau * t), 0, 0)}
    for side, sign in SIDES:
        turns |= {f"{side}Thigh": (-bend, 0, 0), f"{side}Shin": (2 * bend, 0, 0), f"{side}Foot": (-bend, 0, 0),
                  f"{side}Arm": (35 * crouch, 0, sign * (10 + 110 * flight)), f"{side}Forearm": (-20, 0, 0)}
    return Pose(turns, 0.35 * flight - 0.38 * (1 - math.cos(math.radians(bend))))


def rotation(degrees: Row) -> Row:
    """About Y, then Z, then X."""
    sx, sy, sz = (math.sin(math.radians(angle) / 2) for angle in degrees)
    cx, cy, cz = (math.cos(math.radians(angle) / 2) for angle in degrees)
    return (sx * cy * cz - cx * sy * sz, cx * sy * cz - sx * cy * sz, cx * cy * sz + sx * sy * cz,
            cx * cy * cz + sx * sy * sz)


def add_clip(gltf: Gltf, name: str, seconds: float, pose_at: Callable[[float], Pose], eyes: int | None) -> None:
    clip = gltf.clip(name)
    times = [seconds * key / KEYS for key in range(KEYS + 1)]
    poses = [pose_at(key / KEYS) for key in range(KEYS + 1)]
    for bone in poses[0].turns:
        gltf.track(clip, INDEX[bone], "rotation", times, [rotation(pose.turns[bone]) for pose in poses])
    gltf.track(clip, INDEX["Hips"], "translation", times, [add(BONES["Hips"][1], (0, pose.lift, 0)) for pose in poses])
    if eyes is not None:
        gltf.track(clip, eyes, "weights", times, [pose.face for pose in poses])


def new_skeleton() -> Gltf:
    gltf = Gltf()
    for name, (parent, place) in BONES.items():
        gltf.node(name, INDEX[parent] if parent else None,
                  translation=add(place, BONES[parent][1], -1) if parent else place)
    return gltf


def make_robot() -> bytes:
    gltf = new_skeleton()
    skin = gltf.skin(list(INDEX.values()), [place for _, place in BONES.values()])
    add_chunks(gltf, skin)
    eyes = add_eyes(gltf, skin)
    for name, seconds, pose_at in (("Idle", 3, idle), ("Walk", 1, walk), ("Wave", 1.5, wave)):
        add_clip(gltf, name, seconds, pose_at, eyes)
    return gltf.to_glb()


def make_jump() -> bytes:
    """The bones and one clip, as an animator would deliver it."""
    gltf = new_skeleton()
    add_clip(gltf, "Jump", 1.2, jump, None)
    return gltf.to_glb()
