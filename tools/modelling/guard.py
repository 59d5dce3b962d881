"""The stock figure of spawners: a guard 1.8 m tall, of one material and few triangles, so that a crowd is cheap."""
import math
from collections.abc import Callable

from modelling.gltf import Gltf, Row
from modelling.kit import Kit, Stuff, rising
from modelling.robot import SIDES, Pose, rotation
from modelling.shapes import add, mix, pebble, ramp

KEYS = 16
ARM_X, LEG_X = 0.27, 0.11
STEEL, RED, GOLD, SKIN = (0.74, 0.77, 0.82), (0.8, 0.17, 0.14), (0.95, 0.75, 0.3), (0.93, 0.72, 0.58)
LEATHER, CLOTH = (0.36, 0.23, 0.15), (0.24, 0.26, 0.33)
KIT = Stuff("Guard", roughness=0.55)

BONES: dict[str, tuple[str | None, Row]] = {
    "Hips": (None, (0, 0.88, 0)), "Chest": ("Hips", (0, 1.0, 0)), "Head": ("Chest", (0, 1.44, 0))}
for side, sign in SIDES:
    BONES |= {f"{side}Arm": ("Chest", (sign * ARM_X, 1.35, 0)),
              f"{side}Forearm": (f"{side}Arm", (sign * ARM_X, 1.09, 0)),
              f"{side}Thigh": ("Hips", (sign * LEG_X, 0.86, 0)),
              f"{side}Shin": (f"{side}Thigh", (sign * LEG_X, 0.47, 0))}
INDEX = {name: index for index, name in enumerate(BONES)}


def add_trunk(kit: Kit) -> None:
    kit.joint = INDEX["Hips"]
    kit.lathe([(0.18, 0.97), (0.25, 0.68), (0, 0.8)], 8, rising(RED, 0.68, 1), KIT, True)
    kit.lathe([(0.19, 1.02), (0.195, 0.95)], 8, LEATHER, KIT, True)
    kit.box((0, 0.94, 0.18), (0.09, 0.09, 0.03), GOLD, KIT)
    kit.joint = INDEX["Chest"]
    kit.lump(pebble((0, 1.2, 0), (0.23, 0.26, 0.17), 2.8), 8, 5, RED, KIT)
    kit.polygon([(0, 1.34, 0.175), (-0.08, 1.23, 0.175), (0, 1.12, 0.175), (0.08, 1.23, 0.175)], GOLD, KIT)
    kit.joint = INDEX["Head"]
    kit.lump(pebble((0, 1.57, 0.01), (0.125, 0.14, 0.13), 2.4), 8, 4, SKIN, KIT)
    kit.lathe([(0, 1.8), (0.1, 1.755), (0.145, 1.65), (0.23, 1.6), (0, 1.63)], 8, STEEL, KIT, True)
    for x in (-0.05, 0.05):
        kit.polygon([(x - 0.014, 1.545, 0.142), (x + 0.014, 1.545, 0.142), (x + 0.014, 1.59, 0.142),
                     (x - 0.014, 1.59, 0.142)], (0.1, 0.08, 0.08), KIT)


def add_limbs(kit: Kit, side: str, sign: int) -> None:
    with kit.at(sign * ARM_X):
        kit.joint = INDEX[f"{side}Arm"]
        kit.lathe([(0, 1.45), (0.085, 1.41), (0.11, 1.29)], 6, STEEL, KIT, True)
        kit.lathe([(0.07, 1.32), (0.058, 1.07), (0, 1.04)], 6, CLOTH, KIT, True)
        kit.joint = INDEX[f"{side}Forearm"]
        kit.lathe([(0.062, 1.1), (0.05, 0.9), (0.065, 0.85), (0, 0.77)], 6, LEATHER, KIT, True)
    with kit.at(sign * LEG_X):
        kit.joint = INDEX[f"{side}Thigh"]
        kit.lathe([(0.1, 0.86), (0.075, 0.46), (0, 0.41)], 6, CLOTH, KIT, True)
        kit.joint = INDEX[f"{side}Shin"]
        kit.lathe([(0, 0.52), (0.085, 0.45), (0.06, 0.08)], 6, LEATHER, KIT, True)
        kit.box((0, 0, 0.045), (0.13, 0.1, 0.26), LEATHER, KIT)


def idle(t: float) -> Pose:
    sway, breath = math.sin(math.tau * t), math.sin(2 * math.tau * t)
    turns: dict[str, Row] = {"Chest": (breath, 4 * sway, 0), "Head": (-breath, 24 * sway, 0)}
    for side, sign in SIDES:
        turns |= {f"{side}Arm": (3, 0, sign * (7 + breath)), f"{side}Forearm": (-16 - 3 * breath, 0, 0),
                  f"{side}Thigh": (0, 0, 3 * sign), f"{side}Shin": (0, 0, -2 * sign)}
    return Pose(turns)


def stepping(effort: float) -> Callable[[float], Pose]:
    """A walk at 0, and a run at 1."""
    def pose(t: float) -> Pose:
        stride = math.sin(math.tau * t)
        turns: dict[str, Row] = {"Hips": (0, -6 * stride, 0), "Chest": (4 + 9 * effort, 13 * stride, 0),
                                 "Head": (-3 - 7 * effort, -7 * stride, 0)}
        for side, sign in SIDES:
            swing = sign * stride
            knee = 6 + 12 * effort + (50 + 35 * effort) * max(sign * math.cos(math.tau * t), 0) ** 2
            turns |= {f"{side}Thigh": (-(30 + 8 * effort) * swing - 0.45 * knee, 0, 0), f"{side}Shin": (knee, 0, 0),
                      f"{side}Arm": ((26 + 18 * effort) * swing, 0, sign * 7),
                      f"{side}Forearm": (-25 - 55 * effort + 12 * swing, 0, 0)}
        return Pose(turns, (-0.07 + 0.1 * effort) * stride * stride - 0.02 * effort)
    return pose


def jump(t: float) -> Pose:
    flight = ramp(0.3, 0.1, abs(t - 0.5))
    bend = 35 * (ramp(0.15, 0, abs(t - 0.15)) + ramp(0.15, 0, abs(t - 0.85)))
    turns: dict[str, Row] = {"Chest": (0.4 * bend + 8 * flight, 0, 0)}
    for side, sign in SIDES:
        turns |= {f"{side}Thigh": (-bend - (40 + 20 * sign) * flight, 0, 0),
                  f"{side}Shin": (2 * bend + 70 * flight, 0, 0),
                  f"{side}Arm": (bend, 0, sign * (7 + 65 * flight)), f"{side}Forearm": (-30, 0, 0)}
    return Pose(turns, -0.86 * (1 - math.cos(math.radians(bend))))


def petrify(colour: Row) -> Row:
    return mix((0.42, 0.46, 0.45), (0.82, 0.84, 0.78), sum(colour) / 3)


def make_guard(is_stone: bool = False) -> bytes:
    gltf, kit = Gltf(), Kit()
    if is_stone:
        kit.recolour = petrify
    for name, (parent, place) in BONES.items():
        gltf.node(name, INDEX[parent] if parent else None,
                  translation=add(place, BONES[parent][1], -1) if parent else place)
    add_trunk(kit)
    for side, sign in SIDES:
        add_limbs(kit, side, sign)
    kit.place(gltf, "Guard", skin=gltf.skin(list(INDEX.values()), [place for _, place in BONES.values()]))
    clips = (("Idle", 4, idle), ("Walk", 1.1, stepping(0)), ("Run", 0.7, stepping(1)), ("Jump", 1.2, jump))
    for name, seconds, pose_at in clips[:2] if is_stone else clips:
        clip = gltf.clip(name)
        times = [seconds * key / KEYS for key in range(KEYS + 1)]
        poses = [pose_at(key / KEYS) for key in range(KEYS + 1)]
        for bone in poses[0].turns:
            gltf.track(clip, INDEX[bone], "rotation", times, [rotation(pose.turns[bone]) for pose in poses])
        gltf.track(clip, 0, "translation", times, [add(BONES["Hips"][1], (0, pose.lift, 0)) for pose in poses])
    return gltf.to_glb()
