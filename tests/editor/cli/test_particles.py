"""gesso-cli on particle systems."""
import os
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image
from workbench import Workbench, write

FILE = "a.particles.xml"
SPARKS = """<particles version="1" seed='7'>
\t<parameter name="Power" value="10"/>
\t<!-- Mine. -->
\t<emitter name="Sparks"   duration="20">
\t\t<spawn rate="$Power"/>
\t\t<lifetime seconds="9"/>
\t\t<velocity value="1 0 0"/>
\t\t<velocity value="0 2 0"/>
\t\t<my-note text="kept"/>
\t</emitter>
</particles>
"""
ONE = '<burst time="0" count="1"/><lifetime seconds="2"/>'
SMALL = ("--size", "32x32")


def system(modules, attributes="", others=""):
    emitter = f'<emitter name="E" loop="false" {attributes}>{modules}</emitter>'
    return write(FILE, f'<particles version="1" view="front">{emitter}{others}</particles>')


def find_middle(picture):
    """Where its alpha is, from left to right."""
    weights = [(index % picture.width, alpha) for index, alpha in enumerate(picture.getchannel("A").getdata())]
    return sum(x * alpha for x, alpha in weights) / sum(alpha for _, alpha in weights)


class Simulating(Workbench):
    def test_any_frame_rate_ends_at_the_same_moment(self):
        write(FILE, SPARKS)
        runs = [("--fps", 0.3), ("--fps", 7), ("--fps", 144), ("--portable",), ("--threads", 2)]
        results = [self.ask("simulate", FILE, "--time", 1.234, *flags) for flags in runs]
        self.assertEqual(len({each["checksum"] for each in results}), 1)
        self.assertEqual([each["frames"] for each in results[:3]], [1, 9, 178])

    def test_set_takes_a_parameter_or_a_path_and_saves_nothing(self):
        write(FILE, SPARKS)
        for assignment in ("Power=50", "Sparks/spawn/rate=50"):
            result = self.ask("simulate", FILE, "--time", 2, "--set", assignment)
            self.assertAlmostEqual(result["spawned"], 100, delta=1)
        self.refused("simulate", FILE, "--set", "Powr=1", saying="did you mean 'Power'")
        self.refused("simulate", FILE, "--set", "Power=1,2", saying="Power")
        self.assertEqual(Path(FILE).read_text(), SPARKS)

    def test_an_empty_system_has_no_centroid(self):
        result = self.ask("simulate", system(ONE), "--time", 3)
        for each in (result, result["emitters"][0]):
            self.assertEqual((each["alive"], each["spawned"], each["centroid"], each["bounds"]), (0, 1, None, None))

    def test_every_event_is_counted(self):
        system('<burst time="0" count="9000"/><lifetime seconds="1"/><event on="death" name="pop"/>')
        self.assertEqual(self.ask("simulate", FILE, "--time", 2)["events"], {"pop": 9000})

    def test_the_ground_is_there_only_when_asked_for(self):
        system(ONE + '<location value="0 1 0"/><velocity value="0 -4 0"/><collide-world response="die"/>')
        self.assertEqual([self.ask("simulate", FILE, "--time", 1, *flags)["alive"] for flags in ([], ["--ground"])],
                         [1, 0])

    def test_distance_chooses_the_level_of_detail(self):
        system('<spawn rate="100"/><lifetime seconds="9"/><lod distance="30" spawn="0.25"/>')
        self.assertAlmostEqual(self.ask("simulate", FILE, "--time", 1, "--distance", 40)["spawned"], 25, delta=1)

    def test_wrong_flags_are_wrong_usage(self):
        for flag, value in (("--time", "-1"), ("--time", "1e30"), ("--fps", "0"), ("--seed", "x"), ("--threads", "0")):
            self.refused("simulate", FILE, flag, value, saying=flag, status=2)
        self.refused("simulate", FILE, "--motion", "square", saying="circle", status=2)

    def test_other_kinds_of_file_are_named(self):
        self.refused("simulate", write("a.fx", ""), saying="this is an effect, not a particle system")
        self.refused("simulate", write("a.PEX", "<x/>"), saying="gesso-cli convert")


class Editing(Workbench):
    def setUp(self):
        super().setUp()
        write(FILE, SPARKS)

    def test_set_changes_only_its_values(self):
        self.cli("set", FILE, "Power=40", "Sparks/velocity[2]/value=0,3,0", "seed=8")
        self.assertEqual(Path(FILE).read_text(),
                         SPARKS.replace('"10"', '"40"').replace("0 2 0", "0 3 0").replace("7", "8"))

    def test_a_refused_edit_changes_nothing(self):
        for words, saying in ((("set", "Power=5", "Sparks/velocity/value=1 2 3"), "ambiguous"),
                              (("set", "Sparks/velocity[1]/value=1 2"), "value"),
                              (("set", "Sparks/spawn/rat=1"), "did you mean 'rate'"),
                              (("set", "Sparks/spawn/rate=$Gone"), "Gone"),
                              (("add", "Sparks", "darg"), "did you mean 'drag'"),
                              (("add", "Sparks", "drag", "strength=nan"), "strength"),
                              (("add", "emitter", "name=Sparks"), "already"),
                              (("remove", "Power", "Sparks/drag"), "drag"),
                              (("remove", "Sparks", "drag"), "drag"),
                              (("remove", "."), "whole file")):
            with self.subTest(words):
                self.refused(words[0], FILE, *words[1:], saying=saying)
                self.assertEqual(Path(FILE).read_text(), SPARKS)

    def test_a_file_with_two_errors_is_mended_one_at_a_time(self):
        system('<spawn rate="many"/><lifetime seconds="long"/>')
        self.assertIn("warning", self.cli("set", FILE, "E/spawn/rate=5").stderr)
        self.cli("set", FILE, "E/lifetime/seconds=1")
        self.cli("simulate", FILE)

    def test_a_newer_file_is_left_alone(self):
        write(FILE, SPARKS.replace('version="1"', 'version="2"'))
        self.refused("set", FILE, "Power=1", saying="version 2")

    def test_every_spelling_of_add_gives_the_same_bytes_and_remove_undoes_it(self):
        texts = set()
        for words in (("Sparks", "drag"), ("Sparks/drag",), ("drag", "Sparks"), ("drag",)):
            self.assertEqual(self.ask("add", FILE, *words, "strength=2")["path"], "Sparks/drag")
            texts.add(Path(FILE).read_text())
            self.cli("remove", FILE, "Sparks/drag")
            self.assertEqual(Path(FILE).read_text(), SPARKS)
        self.assertEqual(texts, {SPARKS.replace("\t</emitter>", '\t\t<drag strength="2"/>\n\t</emitter>')})

    def test_a_system_can_be_built_from_nothing(self):
        write(FILE, "<particles/>")
        self.cli("add", FILE, "emitter", "name=Smoke")
        self.cli("add", FILE, "emitter", "Ash")
        self.cli("add", FILE, "Ash", "burst", "count=12")
        emitters = self.ask("info", FILE)["emitters"]
        self.assertEqual([(each["name"], each["modules"]) for each in emitters], [("Smoke", []), ("Ash", ["burst"])])
        self.assertEqual(self.ask("simulate", FILE, "--time", 0.5)["alive"], 12)

    def test_paths_to_remove_mean_what_they_did_in_the_file(self):
        self.cli("remove", FILE, "Sparks/velocity[1]", "Sparks/velocity[2]", "Sparks/duration")
        self.assertEqual(self.ask("info", FILE)["emitters"][0]["modules"], ["spawn", "lifetime"])
        self.assertNotIn("duration", Path(FILE).read_text())
        self.cli("remove", FILE, "Sparks", "Sparks/spawn")
        self.assertEqual(self.ask("info", FILE)["emitters"], [])

    def test_a_path_is_given_from_the_working_directory_and_stored_from_the_file(self):
        write("fx/b.particles.xml", SPARKS)
        Image.new("RGBA", (2, 2)).save("dot.png")
        self.cli("set", "fx/b.particles.xml", "Sparks/texture=dot.png", "Sparks/material=stock:effects/sprite-2d.fx")
        self.assertIn('texture="../dot.png" material="stock:effects/sprite-2d.fx"',
                      Path("fx/b.particles.xml").read_text())


class Describing(Workbench):
    def test_schema_describes_modules(self):
        types = {each["name"]: each for each in self.ask("schema")["types"]}
        self.assertEqual((types["drag"]["kind"], types["drag"]["family"]), ("particles", "force"))
        properties = {each["name"]: each for each in types["size-over-life"]["properties"]}
        self.assertEqual(set(properties), {"scale", "enabled"})
        self.assertEqual(properties["scale"]["forms"], ["constant", "range", "curve", "range-curve", "parameter"])
        self.assertTrue(properties["scale"]["over_life"])
        self.assertEqual(types["spawn"]["properties"][0]["limits"]["min"], 0)

    def test_new_starts_from_a_preset_and_never_overwrites(self):
        self.cli("new", "particles", "fx/a.particles.xml", "--template", "smoke")
        self.assertEqual(self.ask("check", "fx", "--strict")["checked"], 1)
        self.refused("new", "particles", "fx/a.particles.xml", saying="exists")
        self.refused("new", "particles", "b.particles.xml", "--template", "pbr", saying="fire", status=2)

    def test_check_names_the_emitter_of_a_bad_material_or_texture(self):
        self.refused("check", system(ONE, 'material="gone.material.xml"'), saying='1: error: Emitter "E", material')
        self.assertIn('warning: Emitter "E", texture', self.cli("check", system(ONE, 'texture="gone.png"')).stderr)
        write("broken.fx", "float4 x = ;")
        said = self.cli("check", system(ONE, 'material="broken.fx" enabled="false"'), status=1).stderr
        self.assertRegex(said, r'(?s)broken.fx:1:.*"E", material')


class Rendering(Workbench):
    def test_frames_span_the_effect_under_one_camera(self):
        system(ONE + '<velocity value="1 0 0"/><size value="0.5"/>')
        sheet = self.render(FILE, "--sheet", "4x1", "--transparent", *SMALL)
        places = [find_middle(sheet.crop((32 * i, 0, 32 * i + 32, 32))) for i in range(4)]
        steps = [b - a for a, b in zip(places, places[1:])]
        self.assertGreater(steps[0], 3)
        self.assert_near(steps, [steps[0]] * 3, 0.3)

    def test_a_sequence_holds_the_frames_of_the_sheet(self):
        system(ONE + '<velocity value="1 0 0"/>')
        sheet = self.render(FILE, "--frames", 2, "--sheet", "1x2", *SMALL)
        self.cli("render", FILE, "--frames", 2, "-o", "out/f##.png", *SMALL)
        self.cli("render", FILE, "--frames", 2, "--sequence", "-o", "out/g.png", *SMALL)
        self.assertEqual(sorted(os.listdir("out")), ["f00.png", "f01.png", "g-0000.png", "g-0001.png"])
        self.assertEqual(Image.open("out/f01.png").tobytes(), sheet.crop((0, 32, 32, 64)).tobytes())

    def test_a_failed_sequence_leaves_nothing(self):
        os.makedirs("out/f1.png")
        self.refused("render", system(ONE), "--frames", 2, "-o", "out/f#.png", *SMALL, saying="f1.png")
        self.assertEqual(os.listdir("out"), ["f1.png"])

    def test_a_missing_material_draws_the_stock_sprite(self):
        stock = self.render(system(ONE), "--time", 1, *SMALL)
        self.assertEqual(self.render(system(ONE, 'material="gone.fx"'), "--time", 1, *SMALL).tobytes(), stock.tobytes())

    def test_an_empty_picture_is_explained(self):
        self.assertIn("--time", self.cli("render", system(ONE), "--time", 5, "-o", "a.png", *SMALL).stderr)

    def test_each_flag_changes_the_picture(self):
        system('<spawn rate="30"/><lifetime seconds="2"/><velocity value="-1 1 -1 .. 1 2 1"/><colour value="9 5 1 1"/>')
        view = ("--time", 1, "--camera", "0,3,6,0,0,0", *SMALL)
        runs = [(), ("--seed", 5), ("--bloom", 1), ("--ground",), ("--grid",), ("--motion", "line"),
                ("--view", "overdraw")]
        self.assertEqual(len({self.render(FILE, *view, *flags).tobytes() for flags in runs}), len(runs))


class Versions(Workbench):
    SAMPLE = Path(os.environ["GESSO_SAMPLES"], "particles-v1.particles.xml")

    def test_version_1_runs_as_it_did(self):
        result = self.ask("simulate", self.SAMPLE, "--time", 2)
        self.assertEqual(result["diagnostics"], [])
        self.assertEqual(result["emitters"][0]["alive"], 100)
        for found, wanted in zip(result["emitters"][0]["centroid"], (2 * 2 * 2 / 2, 3 * 2, 0)):
            self.assertAlmostEqual(found, wanted, 3)

    def test_version_1_keeps_its_defaults(self):
        defaults = {(kind["name"], each["name"]): each.get("default")
                    for kind in self.ask("schema")["types"] if kind["kind"] == "particles"
                    for each in kind["properties"]}
        for emitter in ElementTree.parse(self.SAMPLE).findall("emitter")[1:]:
            for node in emitter.iter():
                for name, value in node.items():
                    self.assertIn(defaults[node.tag, name], (value, None, ""), (node.tag, name))
