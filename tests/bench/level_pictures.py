"""How long the scenes and pictures of levels take."""
import random
import subprocess
from pathlib import Path

ACTIVITIES = ("orbiting", "dragging a box", "playing with 30 actors")


def write_town(path: Path, count: int) -> None:
    dice = random.Random(1)
    boxes = [f'<box name="B{index}" position="{dice.uniform(-245, 245):.1f} 1.5 {dice.uniform(-245, 245):.1f}" '
             f'size="{dice.uniform(1, 4):.1f} 3 {dice.uniform(1, 4):.1f}"/>' for index in range(count)]
    path.write_text("\n".join(['<level version="1">', '<box position="0 -0.5 0" size="500 1 500"/>', *boxes,
                               "</level>"]))


def measure(build: Path, folder: Path) -> None:
    write_town(folder / "town.level.xml", 5000)
    levels = build / "examples/levels"
    for name, level, eye, target in (("The ambush", levels / "ambush.level.xml", "10,8,14", "0,0,0"),
                                     ("The courtyard", levels / "courtyard.level.xml", "13,6,16", "-3,2.5,-3"),
                                     ("5,000 boxes from within", folder / "town.level.xml", "10,8,14", "0,0,0"),
                                     ("5,000 boxes from above", folder / "town.level.xml", "200,250,300", "0,0,0")):
        said = subprocess.check_output([build / "tests/bench/bench-scenery", level, eye, target, "30"], text=True)
        for activity, line in zip(ACTIVITIES, said.splitlines()):
            scene, picture, processor = map(float, line.split())
            print(f"{name}, {activity}: a scene in {scene:.2f} ms, a picture of 960 x 600 in {picture:.0f} ms "
                  f"({processor:.0f} of processor time)", flush=True)


def measure_shade(build: Path, folder: Path) -> None:
    """What occlusion and the shadows of lamps add to a hall of pillars, in which a lamp lights most of the picture."""
    pillars = "".join(f'<box position="{x} 1.5 {z}" size="0.5 3 0.5"/>' for x in range(-9, 10, 3)
                      for z in range(-9, 10, 3))
    lamp = '<light position="1.5 2 1.5" range="20" shadows="{}"/>'
    occlusion = '<lighting occlusion="1"/>'
    cases = (("One lamp", lamp.format("false"), 0), ("With its shadows", lamp.format("true"), 0),
             ("With occlusion, high", lamp.format("false") + occlusion, 0),
             ("With occlusion, medium", lamp.format("false") + occlusion, 1),
             ("One lamp, low", lamp.format("false"), 2),
             ("With occlusion, low", lamp.format("false") + occlusion, 2))
    level = folder / "hall.level.xml"
    for name, entities, quality in cases:
        level.write_text(f'<level version="1">{entities}<box position="0 -0.5 0" size="200 1 200"/>{pillars}</level>')
        said = subprocess.check_output([build / "tests/bench/bench-scenery", level, "10,8,14", "0,0,0", "30",
                                        str(quality)], text=True)
        for activity, line in zip(ACTIVITIES, said.splitlines()):
            _, picture, processor = map(float, line.split())
            print(f"{name}, {activity}: a picture of 960 x 600 in {picture:.0f} ms ({processor:.0f} of processor time)",
                  flush=True)
