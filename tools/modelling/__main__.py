"""Writes the example models, the courtyard's art and the stock figure into the project that the argument names."""
import sys
from pathlib import Path

from modelling import fair, garden, guard, masonry, props, robot

FOLDERS = {
    "examples/models": {"robot.glb": robot.make_robot(), "robot-jump.glb": robot.make_jump(),
                        "barrel.glb": props.make_barrel(), "lantern.glb": props.make_lantern(), **props.make_crate()},
    "examples/levels/art": {
        "arch.glb": masonry.make_arch(), "balustrade.glb": masonry.make_balustrade(), "gate.glb": masonry.make_gate(),
        "house.glb": masonry.make_house(), "stairs.glb": masonry.make_stairs(), "tower.glb": masonry.make_tower(),
        "wall.glb": masonry.make_wall(), "bed.glb": garden.make_bed(), "chest.glb": garden.make_chest(),
        "cypress.glb": garden.make_cypress(), "fountain.glb": garden.make_fountain(), "stall.glb": garden.make_stall(),
        "torch.glb": garden.make_torch(), "tree.glb": garden.make_tree(), "barrel.glb": garden.make_barrel(),
        "golem.glb": guard.make_guard(is_stone=True), **masonry.make_textures()},
    "examples/levels/lens": {"carousel.glb": fair.make_carousel()},
    "data/models": {"guard.glb": guard.make_guard()},
}
for folder, files in FOLDERS.items():
    for name, content in files.items():
        Path(sys.argv[1], folder, name).write_bytes(content)
