"""`play`, and what `check` says of scripts."""
from workbench import PROGRAMS, Workbench, write

LEVEL = "a.level.xml"
GROUND = """<box name="Floor" position="0 -0.5 0" size="20 1 20"/>
<marker name="Exit" position="5 0 0"/>
<spawner name="Wave" position="-5 0 0" goal="Exit"/>"""
GATE = '<region name="Gate" script="gate.lua"/>'


def level(nodes: str = "") -> str:
    write(LEVEL, f'<level version="1">\n{GROUND}\n{nodes}\n</level>')
    return LEVEL


class Play(Workbench):
    def test_events_log_actors_and_bodies(self) -> None:
        write("gate.lua", 'function on_enter(who) log("café", who) end'.encode("utf-16"))
        level(GATE + '<sphere name="Ball" position="0 3 8" radius="0.25" mass="1"/>')
        result = self.ask("play", LEVEL, "--time", 6)
        self.assertEqual([(event["type"], event["actor"], event["entity"]) for event in result["events"]],
                         [("spawn", "Wave #1", "Wave"), ("enter", "Wave #1", "Gate"), ("leave", "Wave #1", "Gate"),
                          ("arrive", "Wave #1", "Exit")])
        self.assertEqual(result["log"],
                         [{"time": result["events"][1]["time"], "message": "café Wave #1", "entity": "Gate"}])
        self.assert_near(result["actors"][0]["position"], (5, 0, 0), 1)
        self.assertEqual(result["bodies"][0]["name"], "Ball")
        self.assert_near(result["bodies"][0]["position"], (0, 0.25, 8), 0.002)
        self.assertIn("café Wave #1", self.cli("play", LEVEL).stdout)
        self.assertEqual(len(self.ask("play", LEVEL, "--set", "Wave/count=3", "--time", 2)["actors"]), 3)

    def test_a_script_in_a_prefab_means_its_own_copy(self) -> None:
        write("parts/gate.lua", "log(region, (position('Post')), (position(region)), (position('Exit')))")
        write("parts/trap.level.xml", f'<level version="1">{GATE}<marker name="Post" position="1 0 0"/></level>')
        level('<prefab name="A" file="parts/trap.level.xml"/><prefab name="B" file="parts/trap.level.xml" '
              'position="7 0 0"/><marker name="Post" position="-9 0 0"/>')
        self.assertEqual([line["message"] for line in self.ask("play", LEVEL, "--time", 0)["log"]],
                         ["A/Gate 1.0 0.0 5.0", "B/Gate 8.0 7.0 5.0"])

    def test_the_courtyard_raises_its_alarm_alike_each_time(self) -> None:
        command = ("play", PROGRAMS.parent / "examples/levels/courtyard.level.xml", "--time", 15)
        result = self.ask(*command)
        self.assertEqual((len(result["log"]), result["diagnostics"]), (1, []))
        self.assertEqual(self.ask(*command), result)

    def test_bad_input_names_the_entity(self) -> None:
        for nodes, saying in (('<spawner name="Lost" position="99 0 0"/>', ':5: error: Spawner "Lost"'),
                              ('<box name="Vast" size="1e5 1 1" mass="1"/>', '"Vast"'),
                              ('<sphere name="Odd" mass="1" velocity="0 inf 0"/>', '"Odd"'),
                              ('<model name="Ruin" file="none.glb"/>', "none.glb"), (GATE, "gate.lua")):
            self.refused("play", level(nodes), saying=saying)
        self.refused("play", LEVEL, "--time", -1, saying="--time", status=2)
        self.refused("play", write("a.particles.xml", '<particles version="1"/>'), saying="a level")

    def test_faulty_scripts(self) -> None:
        level(GATE)
        write("gate.lua", "function on_enter()\n  while true do end\nend")
        self.cli("check", LEVEL)
        self.refused("play", LEVEL, "--time", 86400, saying='gate.lua:2: error: Region "Gate": its script was stopped')
        write("gate.lua", "\n\nwhile true do end")
        self.refused("check", LEVEL, saying='gate.lua:3: error: Region "Gate": its script was not loaded')
        write("gate.lua", "function on_enter()\n  start('Wavy')\nend")
        self.refused("check", LEVEL, "--strict", saying='gate.lua:2: warning: Region "Gate": the level has no "Wavy"')
        write("gate.lua", "every(0, function() for i = 1, 1000 do log(i) end end)")
        self.refused("play", LEVEL, "--time", 86400, saying="over 100000 events")
