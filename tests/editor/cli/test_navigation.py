"""`nav bake`, `nav path`, `nav why`, and what `check` says of navigation."""
import csv
import math
from pathlib import Path

from public import DATA, list_facts
from workbench import Workbench, write

LEVEL = "a.level.xml"
GROUND = """<agent name="Soldier"/>
<agent name="Ogre" radius="0.9" height="3"/>
<box name="Floor" position="0 -0.5 0" size="20 1 20"/>
<box position="0 2 -5.6" size="0.3 4 10"/><box position="0 2 5.6" size="0.3 4 10"/>
<marker name="A" position="-5 0 0"/><marker name="B" position="5 0 0"/>"""


def level(nodes: str = "") -> None:
    write(LEVEL, f'<level version="1">\n{GROUND}\n{nodes}\n</level>')


class Navigation(Workbench):
    def test_agrees_with_recast(self) -> None:
        for path, facts in list_facts("levels/").items():
            if "walkable_area" not in facts:
                continue
            area = float(facts["walkable_area"])
            baked = self.ask("nav", "bake", path, "-o", "a.nav")
            self.assertAlmostEqual(baked["walkable_area"], area, delta=0.02 * area)
            with open(DATA / "paths.tsv", encoding="utf-8") as table:
                rows = [row for row in csv.DictReader(table, delimiter="\t") if row["mesh"] == path.name]
            for row in rows:
                start, end = (",".join(row[f"{each}_{axis}"] for axis in "xyz") for each in ("from", "to"))
                found = self.ask("nav", "path", "a.nav", "--from", start, "--to", end)
                self.assertEqual(found["reachable"], row["reachable"] == "1", row)
                if found["reachable"]:
                    self.assertAlmostEqual(found["length"] / float(row["length"]), 1, delta=0.04, msg=row)
                    points = found["points"]
                    self.assertAlmostEqual(sum(map(math.dist, points, points[1:])), found["length"], delta=0.02)
                    trail = found["ground_points"]
                    self.assertAlmostEqual(sum(map(math.dist, trail, trail[1:])), found["ground_length"], delta=0.05)
                    self.assertGreaterEqual(found["ground_length"], found["length"] - 0.001)

    def test_check_and_play_agree(self) -> None:
        for goal, arrives in (('<region name="G" position="-5 3 6" size="4 6 4"/>', True),
                              ('<box name="G" position="-5 1 6" size="3 2 3"/>', True),
                              ('<marker name="G" position="-5 0 6"/><box position="-5 1 6" size="1 2 1"/>', False),
                              ('<marker name="G" position="-11 0 0"/>', False)):
            level(goal + '<spawner position="-5 0 0" goal="G"/>')
            events = self.ask("play", LEVEL, "--time", 5)["events"]
            self.assertEqual(any(event["type"] == "arrive" for event in events), arrives, goal)
            if arrives:
                self.cli("check", LEVEL, "--strict")
            else:
                self.refused("check", LEVEL, saying="is off the nav-mesh")

    def test_agents_and_flags(self) -> None:
        level()
        for flags, islands in ([], 1), (["--agent", "Ogre"], 2), (["--agent", "Ogre", "--agent-radius", 0.2], 1):
            self.assertEqual(self.ask("nav", "bake", LEVEL, "-o", "a.nav", *flags)["islands"], islands)
            found = self.ask("nav", "path", "a.nav", "--from", "-5,0,0", "--to", "5,0,0")
            self.assertEqual(found["reachable"], islands == 1)
        self.cli("nav", "bake", LEVEL, "-o", "b.nav", *flags, "--threads", 1)
        self.assertEqual(Path("a.nav").read_bytes(), Path("b.nav").read_bytes())
        self.refused("nav", "bake", LEVEL, "-o", "a.nav", "--agent", "Elf", saying="it has Soldier, Ogre")

    def test_why_and_check(self) -> None:
        level('<expect-path from="A" to="B" agent="Ogre"/>')
        self.assertEqual(self.ask("nav", "why", LEVEL, "--at", "0,0,0")["walkable"], True)
        why = self.ask("nav", "why", LEVEL, "--at", "0,0,0", "--agent", "Ogre")
        self.assertEqual((why["walkable"], why["reason"]), (False, "clearance"))
        self.assertRegex(why["message"], "A gap of 1.2 m .* Ogre needs 1.8 m")
        self.refused("check", LEVEL, saying="a.level.xml:7: error: Expect Path: Ogre cannot walk")

    def test_step_of_a_model_is_named(self) -> None:
        corners = "".join(f"v {x} {y} {z}\n" for y in (0, 0.5) for x, z in ((-2, -2), (-2, 2), (2, 2), (2, -2)))
        write("kerb.obj", corners + "f 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n")
        level('<model name="Kerb" file="kerb.obj" position="-5 0 6"/><marker name="C" position="-5 0.5 6"/>'
              '<expect-path from="A" to="C"/>')
        self.refused("check", LEVEL, saying='A step of 0.5 m up Model "Kerb"')

    def test_why_on_a_model(self) -> None:
        floor = "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n"
        table = "".join(f"v {x} {y} {z}\n" for y in (0.8, 1.2) for x, z in ((-2, -2), (-2, 2), (2, 2), (2, -2)))
        screen = "v 5 0 -9\nv 5 0 9\nv 5 3 9\nv 5 3 -9\nf 13 14 15 16\n"
        write("hall.obj", floor + table + "f 8 7 6 5\nf 9 10 11 12\n" + screen)
        self.assertIn("0.8 m of headroom", self.ask("nav", "why", "hall.obj", "--at", "0,0,0")["message"])
        self.assertIn('0.3 m from Model "hall.obj"', self.ask("nav", "why", "hall.obj", "--at", "4.7,0,0")["message"])

    def test_an_empty_mesh_matters_once_something_walks(self) -> None:
        write(LEVEL, '<level version="1"><agent/></level>')
        self.assertIn("warning: Agent: its nav-mesh is empty", self.cli("check", LEVEL).stderr)
        write(LEVEL, '<level version="1"><agent/><spawner/></level>')
        self.refused("check", LEVEL, saying="There is no ground")
        write(LEVEL, '<level version="1"><agent/><box name="Plain" size="20000 1 20000"/></level>')
        self.refused("check", LEVEL, saying="Plain")

    def test_bad_input_leaves_the_output_alone(self) -> None:
        write("a.nav", "kept")
        for nodes, saying in (('<agent name="Zero" cell-size="0"/>', "Zero"),
                              ('<box name="Odd" size="1 nan 1"/>', "Odd"),
                              ('<box name="Plain" size="20000 1 20000"/>', "Plain"),
                              ('<model name="Ruin" file="gone.glb"/>', "gone.glb")):
            level(nodes)
            self.refused("nav", "bake", LEVEL, "-o", "a.nav", saying=saying)
            self.refused("nav", "why", LEVEL, "--at", "0,0,0", saying=saying)
        write("wide.obj", "v 0 0 0\nv 0 0 20000\nv 20000 0 0\nf 1 2 3\n")
        write("flipped.obj", "v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 3 2\n")
        self.refused("nav", "bake", "wide.obj", "-o", "a.nav", saying="too large")
        self.refused("nav", "bake", "flipped.obj", "-o", "a.nav", saying="wound the wrong way")
        self.refused("nav", "bake", "flipped.obj", "-o", "a.nav", "--cell-size", 0, saying="--cell-size", status=2)
        self.refused("nav", "bake", LEVEL, "-o", LEVEL, saying="-o names", status=2)
        self.refused("nav", "path", "a.nav", "--from", "0,0,0", "--to", "1,0,0", saying="a.nav: error: this is no")
        self.refused("nav", "path", "a.nav", "--from", "0,nan,0", "--to", "1,0,0", saying="--from", status=2)
        self.refused("nav", saying="bake, path, why", status=2)
        self.assertIn("Example", self.cli("nav", "--help").stdout)
        self.assertEqual(Path("a.nav").read_text(), "kept")
