"""Writes the example models into the folder that the argument names."""
import sys
from pathlib import Path

from modelling import props, robot

FILES = {"robot.glb": robot.make_robot(), "robot-jump.glb": robot.make_jump(), "barrel.glb": props.make_barrel(),
         "lantern.glb": props.make_lantern(), **props.make_crate()}
for name, content in FILES.items():
    Path(sys.argv[1], name).write_bytes(content)
