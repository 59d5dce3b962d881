"""Opening, picking and undo in Charter's real window, with 500 entities and with 5,000."""
import math
import random
import subprocess
from collections.abc import Callable
from pathlib import Path
from statistics import median

from commands import verdict

SIZES = (500, 5000)
ROUNDS, PRESSES = 3, 5
FRAME_MS, GREATEST_RATIO = 1000 / 60, 12
BLOCK, SPACING = 50, 4

Tell = Callable[[str], list[float]]


def make_entity(chance: random.Random, block: int, index: int) -> str:
    """Of each block, 40 are boxes, and the rest are what makes an encounter."""
    place = f"{index % 7 * SPACING + chance.random():.2f} {{}} {index // 7 * SPACING + chance.random():.2f}"
    if index < 40:
        size = " ".join(f"{chance.uniform(1, 2.5):.2f}" for _ in range(3))
        return f'<box name="Box {block}.{index}" position="{place.format(0.5)}" size="{size}"/>'
    place = f"{index % 7 * SPACING + 3} 0 {index // 7 * SPACING + 3}"
    kinds = [f'marker name="Goal {block}"', f'region name="Gate {block}"',
             f'spawner name="Wave {block}" trigger="Gate {block}" goal="Goal {block}"', 'light']
    return f'<{kinds[index - 40] if index < 44 else "cover"} position="{place}"/>'


def make_level(path: Path, count: int) -> None:
    """Groups of fifty on a floor that grows with them."""
    chance = random.Random(count)
    across, side = math.ceil(math.sqrt(count / BLOCK)), 7 * SPACING
    lines = ['<level version="1">', '<agent name="Soldier" radius="0.6" cell-size="0.3" cell-height="0.2"/>',
             f'<box name="Floor" position="{across * side / 2} -0.5 {across * side / 2}" locked="true" '
             f'size="{across * side + 4} 1 {across * side + 4}"/>']
    for block in range(count // BLOCK):
        lines.append(f'<group name="Block {block}" position="{block % across * side} 0 {block // across * side}">')
        lines += [make_entity(chance, block, index) for index in range(BLOCK - 1)]
        lines.append("</group>")
    path.write_text("\n".join([*lines, "</level>\n"]))


def xdotool(*words: object) -> None:
    subprocess.run(["xdotool", *map(str, words)], check=True)


def time_press(tell: Tell, *words: object) -> list[float]:
    tell("arm")
    xdotool(*words)
    return tell("read")


def time_round(tell: Tell, path: Path, origin: Callable[[], list[int]], times: dict[str, list[list[float]]]) -> None:
    """Each pick is a real click on another group of fifty. Each undo is Ctrl+Z, after that group was deleted."""
    *opening, x, y, width, height = tell(f"open {path}")
    times["open"].append(opening)
    left, top = origin()
    chance = random.Random(len(times["open"]))
    for _ in range(PRESSES):
        pick: list[float] = []
        while not pick:
            xdotool("mousemove", int(left + x + chance.uniform(-0.2, 0.2) * width),
                    int(top + y + chance.uniform(-0.1, 0.2) * height), "sleep", 0.5)
            pick = time_press(tell, "click", "--delay", 0, 1)
        xdotool("key", "Delete", "sleep", 0.5)
        undo = time_press(tell, "key", "ctrl+z")
        if undo:
            times["pick"].append(pick)
            times["undo"].append(undo)
    tell("close")


def compare(tell: Tell, folder: Path, origin: Callable[[], list[int]]) -> None:
    times: dict[int, dict[str, list[list[float]]]] = {size: {"open": [], "pick": [], "undo": []} for size in SIZES}
    for size in SIZES:
        make_level(folder / f"{size}.level.xml", size)
    tell(f"open {folder / f'{SIZES[0]}.level.xml'}")  # The driver compiles the stock effects once.
    tell("close")
    for _ in range(ROUNDS):
        for size in SIZES:
            time_round(tell, folder / f"{size}.level.xml", origin, times[size])
    few, many = ({name: [median(column) for column in zip(*runs)] for name, runs in times[size].items()}
                 for size in SIZES)
    ratio = many["open"][0] / few["open"][0]
    print(f"Opening, to the first picture: {few['open'][0]:.0f} ms with {SIZES[0]} entities, {many['open'][0]:.0f} ms "
          f"with {SIZES[1]:,}; {ratio:.1f} times (at most {GREATEST_RATIO}: {verdict(ratio <= GREATEST_RATIO)}); "
          f"{few['open'][1]:.0f} and {many['open'][1]:.0f} ms of the main thread")
    for name in ("pick", "undo"):
        for index, until in enumerate(("every panel has answered", "that is painted", "the new picture is painted")):
            small, large = few[name][2 * index], many[name][2 * index]
            frame = f"; under a frame: {verdict(large < FRAME_MS)}" if index == 0 else ""
            print(f"{name.title()}, until {until}: {small:.1f} and {large:.1f} ms, {large / small:.1f} times "
                  f"(at most {GREATEST_RATIO}: {verdict(large / small <= GREATEST_RATIO)}{frame}); "
                  f"{few[name][2 * index + 1]:.1f} and {many[name][2 * index + 1]:.1f} ms of the main thread")
