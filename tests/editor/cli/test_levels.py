"""The commands that make, edit, describe and export levels."""
import json
import math
import os
import shutil
from pathlib import Path

from workbench import Workbench, write

SAMPLES = Path(os.environ["GESSO_SAMPLES"]).resolve() / "levels-v1"
FILE = "a.level.xml"


def level(nodes):
    return write(FILE, f'<level version="1">\n{nodes}\n</level>\n')


class Levels(Workbench):
    def export(self, file=FILE):
        self.cli("convert", file, "out/level.json")
        return {each["name"]: each for each in json.loads(Path("out/level.json").read_text())["entities"]}

    def test_each_template_passes_its_checks(self):
        for template in ("ambush", "blank"):
            self.cli("new", "level", f"{template}.level.xml", "--template", template)
            facts = self.ask("info", f"{template}.level.xml")
            self.assertEqual(facts["kind"], "level")
            self.assertIn("agent", [each["type"] for each in facts["entities"]])
        self.assertEqual(self.ask("check", ".", "--strict")["checked"], 2)
        self.refused("new", "level", "blank.level.xml", saying="exists already")

    def test_edits_keep_the_layout_and_the_links(self):
        level('  <!-- mine -->\n  <group name="G">\n    <marker name="Exit" id="out"/>\n  </group>')
        self.cli("add", FILE, "spawner", "name=Wave", "goal=Exit", "count=3")
        self.cli("set", FILE, "Exit/name=Way out", "Wave/count=4")
        self.assertEqual(Path(FILE).read_text(), '<level version="1">\n  <!-- mine -->\n  <group name="G">\n'
                         '    <marker name="Way out" id="out"/>\n  </group>\n'
                         '  <spawner name="Wave" goal="Way out" count="4"/>\n</level>\n')
        self.assertIn({"id": "out", "type": "marker", "name": "Way out", "position": [0, 0, 0]},
                      self.ask("info", FILE)["entities"])
        before = Path(FILE).read_text()
        self.refused("remove", FILE, "G", saying='its goal "Way out" is not in the level')
        self.refused("set", FILE, "Wave/position=1 2", saying="3 numbers")
        self.refused("add", FILE, "spawnr", saying="did you mean 'spawner'?")
        self.refused("add", FILE, "Wave", "box", saying="only a group can")
        self.assertEqual(Path(FILE).read_text(), before)
        self.cli("remove", FILE, "Wave", "Way out", "G")
        self.assertEqual(self.ask("info", FILE)["entities"], [])

    def test_a_game_s_types_and_overrides_are_edited_and_exported(self):
        shutil.copytree(SAMPLES, "game")
        file = "game/level-v1.level.xml"
        self.cli("add", file, "pickup", "name=Ingot", "metal=silver")
        self.cli("set", file, "Lamp/Bulb/range=9")
        self.refused("set", file, "Ingot/worth=101", saying="from 1 to 100")
        entities = self.export(file)
        self.assertEqual([entities["Ingot"]["properties"][key] for key in ("worth", "metal", "opens")],
                         [1, "silver", None])
        self.assertEqual(entities["Coin"]["properties"]["opens"], entities["Yard"]["id"])
        self.assertEqual(entities["Yard"]["properties"]["script"], "../game/yard.lua")
        self.assertEqual(entities["Yard"]["properties"]["corners"][2], [6, 2])
        self.assertEqual(entities["Exit"]["properties"]["tags"], ["goal", "east"])
        bulb = entities["Lamp/Bulb"]
        self.assertEqual((bulb["parent"], bulb["properties"]["range"]), (entities["Lamp"]["id"], 9))
        self.assertEqual(bulb["world"]["position"], [3, 2, -1])
        self.assert_near(bulb["world"]["quaternion"], [math.sqrt(0.5), 0, 0, math.sqrt(0.5)], 1e-6)
        self.assertEqual(self.ask("info", "game/project.xml")["entity_types"], ["pickup"])
        self.cli("remove", file, "Lamp/Bulb/range")
        self.assertEqual(self.export(file)["Lamp/Bulb"]["properties"]["range"], 6)
        self.cli("set", file, "Lamp/Bulb/range=9")
        write("game/lamp.level.xml", "<level/>")
        self.assertIn('overrides the range of "Bulb"', self.cli("info", file).stderr)

    def test_a_prop_needs_no_ground(self):
        self.cli("check", level('<light/><sphere radius="0.1"/>'), "--strict")
        self.refused("check", level('<agent/><light/>'), "--strict", saying="nav-mesh is empty")

    def test_names_stay_text(self):
        name = 'a "b" \\ <c> & \té'
        level("")
        self.cli("add", FILE, "marker", f"name={name}")
        self.assertEqual(list(self.export()), [name])

    def test_a_file_as_windows_saves_it(self):
        write("Art Works/é.obj", "v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3\n")
        text = Path(level('<model name="Ruïne" file="art works\\É.OBJ" position="1, 2, 3"/>')).read_text()
        clean = self.export()
        self.assertEqual(clean["Ruïne"]["properties"]["file"], "../Art Works/é.obj")
        Path(FILE).write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
        self.assertEqual(self.export(), clean)
        self.cli("check", FILE, "--strict")

    def test_bad_input_is_named(self):
        write("cut.glb", b"glTF\x02\0\0\0")
        self.refused("check", level('<model name="Ruin" file="ruin.glb"/>'),
                     saying="a.level.xml:2: error: Model \"Ruin\": the model file 'ruin.glb' is missing")
        self.refused("check", level('<model name="Ruin" file="cut.glb"/>'), saying='cut.glb: error: Model "Ruin"')
        self.refused("convert", level('<box name="B" size="1 nan 1"/>'), "a.json", saying='Box "B": size')
        self.assertFalse(Path("a.json").exists())
        self.refused("set", write(FILE, '<level version="2"><box/></level>'), "box/mass=1", saying="version 2")
        self.refused("check", write("project.xml", "<project><entity-type/></project>"), saying="needs a name")
