"""The format of actors, and the commands on them."""
import os
import shutil
from pathlib import Path
from xml.etree import ElementTree

from boards import BLUE, GREEN, RED, UNLIT, UVS, Board, Studio
from workbench import PASS, PROGRAMS, effect, write

EXAMPLES = PROGRAMS.parent / "examples/models"
SAMPLES = Path(os.environ["GESSO_SAMPLES"]).resolve()
FLAT = effect("float3 Tint = {0, 1, 0};", "return float4(Tint, 1);")


def actor(content="", attributes=""):
    return write("a.actor.xml", f'<actor version="1" model="board.glb" {attributes}>\n{content}\n</actor>\n')


class Actors(Studio):
    def setUp(self):
        super().setUp()
        board = Board()
        red = board.paint((1, 0, 0, 1), extensions=UNLIT, name="Red")
        body = board.tile(red, name="Body", node={"name": "Hips"})
        board.tile(red, name="Cape", TEXCOORD_0=[(v, u) for u, v in UVS])
        board.clip("Rise", (body, "translation", [0, 2], [(0.5, 0.5, 0), (0.5, 4.5, 0)]))
        board.save()
        clips = Board()
        clips.clip("Take 001", (clips.node(name="mixamorig:hips"), "translation", [0, 1], [(0, 0.5, 0), (6, 0.5, 0)]))
        clips.save("clips/hero@dash.glb")
        write("flat.fx", FLAT)

    def test_the_sample_of_version_1(self):
        shutil.copy(SAMPLES / "actor-v1.actor.xml", ".")
        facts = self.ask("info", "actor-v1.actor.xml")
        self.assertEqual((facts["kind"], facts["triangles"], facts["diagnostics"]), ("actor", 4, []))
        self.assertEqual([chunk["material"] for chunk in facts["chunks"]], ["Red", "flat.fx"])
        self.assertEqual(facts["clips"], [{"name": "Climb", "seconds": 2}, {"name": "Dash", "seconds": 1}])
        self.assertEqual(facts["bounds"], {"min": [0, 0, -2], "max": [4, 0, 0]})
        self.assert_tiles(self.shoot("actor-v1.actor.xml", "--set", "up=y", "--set", "scale=1"), RED, BLUE)

    def test_a_newer_version_is_refused_by_name_and_left_alone(self):
        text = '<actor version="2" model="board.glb"/>'
        write("a.actor.xml", text)
        for command in (["info"], ["check"], ["render", "-o", "a.png"]):
            self.refused(*command, "a.actor.xml", saying="version 2")
        self.refused("set", "a.actor.xml", "scale=2", saying="version 2")
        self.assertEqual(Path("a.actor.xml").read_text(), text)

    def test_each_up_axis_turns_that_axis_up(self):
        board = Board()
        board.tile(POSITION=[(0, 0, 0), (1, 0, 0), (1, 2, 3), (0, 2, 3)], node={"translation": [0, 0, 0]})
        board.save()
        for axis, height in (("x", 1), ("y", 2), ("z", 3), ("-x", -1), ("-y", -2), ("-z", -3)):
            bounds = self.ask("info", actor(attributes=f'up="{axis}" scale="0.5"'))["bounds"]
            self.assertEqual([bounds["min"][1], bounds["max"][1]], sorted([0, height / 2]))

    def test_commands_build_an_actor_up_and_take_it_apart(self):
        self.cli("new", "actor", "sub/a.actor.xml", "--model", "board.glb")
        self.cli("set", "sub/a.actor.xml", "Cape/material=flat.fx", "Cape/Tint=0 0 1", "Rise/speed=2")
        self.cli("add", "sub/a.actor.xml", "clip", "file=clips/hero@dash.glb")
        self.assertEqual([clip["name"] for clip in self.ask("info", "sub/a.actor.xml")["clips"]], ["Rise", "dash"])
        self.cli("check", "--strict", "sub")
        self.assert_tiles(self.shoot("sub/a.actor.xml"), RED, BLUE)
        self.cli("remove", "sub/a.actor.xml", "Cape", "Rise", "clip[2]")
        root = ElementTree.parse("sub/a.actor.xml").getroot()
        self.assertEqual((root.attrib, len(root)), ({"version": "1", "model": "../board.glb"}, 0))

    def test_slips_in_an_edit_change_nothing(self):
        before = Path(actor('<chunk name="Cape" material="flat.fx"/>')).read_text()
        for assignment, saying in (("Bdoy/material=flat.fx", 'did you mean "Body"'), ("Cape/Tnit=1 1 1", "Tint"),
                                   ("Cape/Tint=1 1", "3 numbers"), ("Cape/material=gone.fx", "gone.fx"),
                                   ("scale=0", "scale"), ("up=w", "up"), ("Fly/speed=2", "no clip")):
            with self.subTest(assignment):
                self.refused("set", "a.actor.xml", assignment, saying=saying)
        self.assertEqual(Path("a.actor.xml").read_text(), before)

    def test_faults_are_placed_and_what_may_come_back_only_warns(self):
        for content, severity, saying in (('<chunk name="Hat" material="flat.fx"/>', "warning", '"Hat"'),
                                          ('<clip name="Fly"/>', "warning", "it has Rise"),
                                          ('<clips name="Rise"/>', "warning", "<clip>"),
                                          ('<chunk name="Cape"/>', "error", "material"),
                                          ('<chunk name="Cape" material="gone.fx"/>', "error", "gone.fx"),
                                          ('<clip file="gone.glb"/>', "error", "gone.glb"),
                                          ('<clip name="Rise" speed="fast"/>', "error", "fast")):
            with self.subTest(content):
                said = self.cli("check", actor(content), status=int(severity == "error")).stderr
                self.assertRegex(said, f"a.actor.xml:2(:[0-9]+)?: {severity}: .*{saying}")

    def test_speed_loop_and_clips_of_other_files(self):
        actor('<clip name="Rise" speed="2"/><clip name="Once" take="Rise" loop="false"/>'
              '<clip name="Dash" file="CLIPS\\Hero@Dash.glb"/>')
        for clip, time, box in (("Rise", 1.25, (0, 0, 2, 2)), ("Once", 9, (0, 0, 2, 5)), ("Dash", 0.5, (1, 0, 3.5, 1))):
            self.assert_covers(self.shoot("a.actor.xml", "--clip", clip, "--time", time), *box)

    def test_a_model_takes_the_values_of_an_actor_for_one_picture(self):
        picture = self.shoot("board.glb", "--set", "scale=2", "--set", "Body/material=flat.fx")
        self.assert_covers(picture, 0, 0, 4, 2)
        self.assert_tiles(picture, GREEN, GREEN, RED, RED)
        self.refused("render", "board.glb", "--set", "Hat/material=flat.fx", "-o", "a.png", saying='no chunk "Hat"')

    def test_an_effect_that_reads_tangents_gets_them_on_any_chunk(self):
        write("t.fx", "float4x4 Wvp : WorldViewProjection;\nstruct V { float4 pos : SV_Position; float3 t : COLOR; };\n"
                      "V VS(float3 p : POSITION, float3 t : TANGENT, float3 b : BINORMAL)\n"
                      "{ V o; o.pos = mul(float4(p, 1), Wvp); o.t = float3(t.x, -t.y, -b.x); return o; }\n"
                      f"float4 PS(V v) : SV_Target {{ return float4(v.t, 1); }}\ntechnique10 Main {{ {PASS} }}\n")
        picture = self.shoot(actor('<chunk name="Body" material="t.fx"/><chunk name="Cape" material="t.fx"/>'))
        self.assert_tiles(picture, RED, (0, 255, 255))

    def test_the_examples_are_faultless(self):
        self.cli("check", "--strict", *(EXAMPLES / name for name in
                                        ("robot.actor.xml", "robot.glb", "barrel.glb", "crate.obj", "lantern.glb")))
