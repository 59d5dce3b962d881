"""`gesso-cli diff`: its words, its pictures, and its work for git."""
import os
import random
import shutil
import subprocess
from pathlib import Path

from PIL import Image, ImageChops
from workbench import PROGRAMS, Workbench, effect, write

EXAMPLES = PROGRAMS.parent / "examples"

SPARKS = """<particles version="1" seed="7">
  <emitter name="Sparks" duration="2">
    <spawn rate="40"/>
    <lifetime seconds="0.5 .. 1.5"/>
    <velocity value="-1 4 -1 .. 1 6 1"/>
    <size value="0.1"/>
    <size-over-life scale="0: 1; 1: 0"/>
  </emitter>
  <emitter name="Smoke"><spawn rate="5"/><drag strength="1"/></emitter>
</particles>
"""

LEVEL = """<level version="1">
  <box name="Crate" position="0.1 0.5 0"/>
  <marker name="Exit" position="10 0 0"/>
  <spawner name="Wave" goal="Exit"/>
  <group name="Arcade">
    <model file="arch.glb" position="0 0 0"/>
    <model file="arch.glb" position="4 0 0"/>
    <model file="arch.glb" position="8 0 0"/>
  </group>
</level>
"""

TINT = effect("cbuffer cbMaterial {\n    float3 Tint = {1, 0, 0}; // GUI_COLOUR\n"
              "    float Gain = 0.5; // GUI_SLIDER MIN[0] MAX[2]\n};",
              "\n    float3 lit = Tint * Gain;\n    return float4(lit, 1.0);\n")

SCRIPT = "function on_enter(who)\n  if who then\n    log('in')\n  end\nend\n\nfunction on_leave()\n  log('out')\nend\n"

QUAD = "o Tile\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3\n"


def material(content: str, source: str = 'effect="tint.fx"') -> str:
    return f'<material version="1" {source}>{content}</material>'


def edit(text: str, *pairs: str) -> str:
    for old, new in zip(pairs[::2], pairs[1::2]):
        assert old in text, old
        text = text.replace(old, new)
    return text


class Differ(Workbench):
    def told(self, suffix: str, before: str | bytes, after: str | bytes) -> list[str]:
        return self.cli("diff", write("a" + suffix, before), write("b" + suffix, after)).stdout.splitlines()

    def tells(self, suffix: str, text: str, pairs: list[str], *wanted: str) -> None:
        self.assertEqual(self.told(suffix, text, edit(text, *pairs)), list(wanted or ["No changes"]))


class Words(Differ):
    def test_particles(self) -> None:
        for pairs, *wanted in [
            (['"40"', '"60"'], "Sparks: rate 40 to 60"),
            (['"0.1"', '"0.2"'], "Sparks: size 0.1 to 0.2"),
            (["0.5 .. 1.5", "2"], "Sparks: lifetime (0.5 .. 1.5) to 2"),
            ([' duration="2"', ' loop="false"'], "Sparks: loop on to off"),
            (["<drag ", '<drag enabled="false" '], "Smoke: drag turned off"),
            (["1: 0", "0.5: 3; 1: 0"], "Sparks: size over life gained a key of 3 at 50%"),
            (["1: 0", "1: 2"], "Sparks: size over life 0 to 2 at 100%"),
            (['<drag strength="1"/>', ""], "Smoke: removed drag"),
            (['"Sparks"', '"Embers"', '"40"', '"9"'], "Sparks: renamed to Embers", "Embers: rate 40 to 9"),
            (["<size value", '<drag strength="3"/><size value'], "Sparks: added drag with strength 3"),
            (['<spawn rate="5"/><drag strength="1"/>', '<drag strength="1"/><spawn rate="5"/>'],
             "Smoke: drag now comes first"),
            (["</particles>", "<!-- Too dim --></particles>"], "Particle System: comments changed", "    +Too dim"),
        ]:
            with self.subTest(wanted):
                self.tells(".particles.xml", SPARKS, list(pairs), *map(str, wanted))

    def test_form_is_no_change(self) -> None:
        self.tells(".particles.xml", SPARKS, ['"0.1"', "'0.10'", "0: 1; 1: 0", "0.0:1;1:0", "\n  ", "\r\n\t",
                                              ' duration="2"', ' loop="true"', ' version="1"', ""])
        self.assertEqual(self.told(".level.xml", LEVEL, LEVEL.encode("utf-16")), ["No changes"])
        self.tells(".fx", TINT, ["0.5;", ".50f;", "Tint * Gain", "Tint\n        *Gain", "1.0", "1.00"])
        self.tells(".lua", SCRIPT, ["then\n    log('in')\n  end", "then log( 'in' ) end\n  "])

    def test_levels(self) -> None:
        crate = '<box name="Crate" position="0.1 0.5 0"/>'
        for pairs, *wanted in [
            (["0.1 0.5 0", "2.1 0.5 0"], "Crate: moved 2 m along X"),
            (["0.1 0.5 0", "0.1 1 -3"], "Crate: moved 0.5 m along Y and 3 m along -Z"),
            (['"Crate"', '"Crate" rotation="0 90 0"'], "Crate: turned 90° about Y"),
            (['"Exit"', '"Way out"'], "Exit: renamed to Way out"),
            (['goal="Exit"', 'goal="e1"', "<marker", '<marker id="e1"'], "No changes"),
            (['goal="Exit"', 'goal="Crate"'], "Wave: goal Exit to Crate"),
            ([crate, "", "</group>", crate + "</group>"], "Crate: moved into Arcade"),
            (['<model file="arch.glb" position="0 0 0"/>', ""], "Arcade/model 1 (arch.glb): removed model"),
            (["4 0 0", "4 1 0"], "Arcade/model 2 (arch.glb): moved 1 m along Y"),
            (['"arch.glb" position="4', '".\\arch.glb" position="4'], "No changes"),
        ]:
            with self.subTest(wanted):
                self.tells(".level.xml", LEVEL, list(pairs), *map(str, wanted))

    def test_a_large_level_has_just_the_edits_that_were_made(self) -> None:
        chance = random.Random(6)
        old, new, wanted = [], [], set()
        for index in range(5000):
            name, x, fate = f"E{index}", index, chance.randrange(40)
            old.append(f'<marker name="{name}" position="{x} 0 0"/>')
            if fate == 0:
                wanted.add(f"{name}: removed marker")
                continue
            if fate == 1:
                wanted.add(f"{name}: renamed to R{index}")
                name = f"R{index}"
            if fate == 2:
                wanted.add(f"{name}: moved 3 m along X")
                x += 3
            if fate == 3:
                wanted.add(f"N{index}: added light")
                new.append(f'<light name="N{index}"/>')
            new.append(f'<marker position="{x}.0, 0, 0" name="{name}"/>')
        told = self.told(".level.xml", *(f"<level>{''.join(each)}</level>" for each in (old, new)))
        self.assertEqual(sorted(told), sorted(wanted))

    def test_a_material_has_the_defaults_of_its_effect_or_parent(self) -> None:
        write("tint.fx", TINT)
        write("base.material.xml", material('<param name="Gain" value="2"/>'))
        gain, parent = '<param name="Gain" type="float" value="1"/>', 'parent="base.material.xml"'
        self.assertEqual(self.told(".material.xml", material(""), material(gain)), ["Material: Gain 0.5 to 1"])
        self.assertEqual(self.told(".material.xml", material(gain, parent), material("", parent)),
                         ["Material: Gain 1 to 2"])
        self.assertEqual(self.told(".material.xml", material(""), material('<param name="Tint" value="#ff0000"/>')),
                         ["No changes"])
        actor = '<actor model="m.glb"><chunk name="Trim" material="base.material.xml"></chunk></actor>'
        self.tells(".actor.xml", actor, ["</chunk>", gain + "</chunk>", "<actor", '<actor up="z"'],
                   "Actor: up y to z", "Trim: Gain 2 to 1")

    def test_a_post_effect_has_values_as_a_material_does(self) -> None:
        write("tint.fx", TINT)
        post = '<post name="Look" effect="tint.fx"><param name="Gain" value="1"/></post>'
        level = f'<level version="1">{post}</level>'
        self.tells(".level.xml", level, ['value="1"', 'type="float" value="2"'], "Look: Gain 1 to 2")
        self.tells(".level.xml", level, ['<param name="Gain" value="1"/>', ""], "Look: Gain 1 to 0.5")
        self.tells(".level.xml", level, [post, ""], "Look: removed post")
        self.tells(".level.xml", edit(level, 'name="Look" ', ""), ['value="1"', 'value="2"'],
                   "post (tint.fx): Gain 1 to 2")

    def test_projects_and_settings(self) -> None:
        project = ('<project><entity-type name="coin"><property name="worth" type="int" default="1"/></entity-type>'
                   "</project>")
        told = self.cli("diff", write("project.xml", project), write("b/project.xml", edit(project, '"1"', '"5"')))
        self.assertEqual(told.stdout, "coin/worth: default 1 to 5\n")
        self.tells(".level.xml", '<level><coin name="A"/></level>', ['"A"', '"A" worth="3"'], "A: worth 1 to 3")
        self.tells(".texture.xml", '<texture source="a.png"/>', ["/>", ' red="black"/>'], "Texture: red same to black")
        self.tells(".obj.import.xml", "<import/>", ["/>", ' scale="0.01"/>'], "Import Settings: scale 1 to 0.01")

    def test_effects(self) -> None:
        two_sided = "RasterizerState Both { CullMode = NONE; };\ntechnique10 Main { pass { SetRasterizerState(Both);"
        self.tells(".fx", TINT, ["Gain = 0.5", "Gain = 1", "MAX[2]", "MAX[4]", "Tint * Gain", "Tint + Gain",
                                 "technique10 Main { pass {", two_sided],
                   "Gain: default 0.5 to 1", "Gain: maximum 2 to 4", "Main/P0: culling back to none",
                   "PS: 1 line changed", "    -    float3 lit = Tint * Gain;", "    +    float3 lit = Tint + Gain;")
        self.tells(".fx", TINT, ["lit, 1.0", "lit, 1"],
                   "PS: 1 line changed", "    -    return float4(lit, 1.0);", "    +    return float4(lit, 1);")
        self.tells(".fxh", "#if A\nfloat F() { return 1; }\n#endif\n", ["F()", "G()"], "F: renamed to G")

    def test_scripts(self) -> None:
        self.tells(".lua", SCRIPT, ["on_leave", "on_exit", "'in'", "'i n'"],
                   "on_enter: 1 line changed", "    -    log('in')", "    +    log('i n')",
                   "on_leave: renamed to on_exit")

    def test_models(self) -> None:
        told = self.told(".obj", QUAD, edit(QUAD, "v 1 ", "v 2 ") + "f 1 3 4\n")
        self.assertLessEqual({"Model: triangles 1 to 2", "Model: size (1 1 0) to (2 1 0)", "Tile: shape changed"},
                             set(told))
        self.tells(".obj", QUAD, ["v 1 1 0", "# Again\nv 1.0  1.0 0"])
        told = self.cli("diff", EXAMPLES / "models/robot.glb", EXAMPLES / "models/barrel.glb").stdout.splitlines()
        self.assertIn("Walk: removed clip", told)

    def test_images(self) -> None:
        image = Image.new("RGB", (10, 10), (100, 100, 100))
        image.save("a.png")
        image.save("same.png", compress_level=0)
        image.resize((20, 10)).save("wide.png")
        image.paste((100, 130, 100), (0, 0, 10, 3))
        image.save("b.png")
        self.assertEqual(self.cli("diff", "a.png", "b.png").stdout,
                         "Image: 30% of pixels differ in green, by up to 30 of 255\n")
        self.assertEqual(self.cli("diff", "a.png", "wide.png").stdout, "Image: size 10x10 to 20x10\n")
        self.assertEqual(self.cli("diff", "a.png", "same.png").stdout, "No changes\n")

    def test_json(self) -> None:
        result = self.ask("diff", write("a.particles.xml", SPARKS), write("b.xml", edit(SPARKS, '"40"', '"60"')))
        self.assertEqual(result["kind"], "particles")
        self.assertEqual(result["changes"], [{
            "kind": "changed", "text": "Sparks: rate 40 to 60", "subject": "Sparks", "words": "rate 40 to 60",
            "property": "spawn/rate", "before": "40", "after": "60", "line": 3}])

    def test_bad_input(self) -> None:
        good, cut = write("a.level.xml", LEVEL), write("cut.level.xml", LEVEL[:60])
        self.refused("diff", good, "gone.level.xml", saying="gone.level.xml: error: cannot read")
        self.refused("diff", good, cut, saying="cut.level.xml:2:")
        self.refused("diff", good, write("new.level.xml", '<level version="9"/>'), saying="version 9")
        self.refused("diff", good, write("a.fx", TINT), saying="different kinds")
        self.refused("diff", good, saying="two files", status=2)
        self.assertIn("Line 2: 9 lines changed", self.cli("diff", good, cut, "--keep-going").stdout)
        Image.new("RGB", (2, 2)).save("a.png")
        self.refused("diff", "a.png", "a.png", "-o", "a.png", saying="would replace")


class Pictures(Differ):
    def draw(self, *arguments: str) -> tuple[dict, list[Image.Image]]:
        facts = self.ask("diff", *arguments, "--size", "48x48", "-o", "out.png")["picture"]
        with Image.open("out.png") as sheet:
            return facts, [sheet.convert("RGBA").crop((facts[name], 0, facts[name] + 48, 48))
                           for name in ("before", "after", "difference")]

    def test_both_are_what_render_draws_with_one_camera_time_and_seed(self) -> None:
        files = (write("a.particles.xml", SPARKS),
                 write("b.particles.xml", edit(SPARKS, '"7"', '"8"', "1 6 1", "1 12 1")))
        facts, panels = self.draw(*files)
        self.assertEqual(facts["seed"], 8)
        self.assertGreater(facts["differing"], 0)
        for file, panel in zip(files, panels):
            alone = self.render(file, "--size", "48x48", "--bloom", 1, "--seed", 8, "--time", facts["time"],
                                "--camera", ",".join(map(str, facts["camera"])))
            difference = ImageChops.difference(alone, panel).convert("RGB").convert("L")
            self.assertLessEqual(difference.getextrema()[1], 4)

    def test_copies_name_other_files_from_the_real_place(self) -> None:
        write("art/tint.fx", TINT)
        _, (before, after, difference) = self.draw(
            write("tmp/1", material("")), write("tmp/2", material('<param name="Tint" value="0 0 2"/>')),
            "--as", "art/gone.material.xml", "--mesh", "sphere")
        self.assert_near(before.getpixel((24, 24)), (128, 0, 0))
        self.assert_near(after.getpixel((24, 24)), (0, 0, 255))
        self.assertGreater(difference.getpixel((24, 24))[0], 200)
        self.assertLess(difference.getpixel((0, 0))[0], 60)

    def test_a_panorama_shows_in_a_mirror_ball(self) -> None:
        head = b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n"
        _, (before, after, _) = self.draw(write("red.hdr", head + b"\x80\0\0\x80" * 8),
                                          write("blue.hdr", head + b"\0\0\x80\x80" * 8))
        for panel, channel in (before, 0), (after, 2):
            self.assertGreater(panel.getpixel((28, 28))[channel], 3 * panel.getpixel((28, 28))[1])
            self.assertGreater(panel.getpixel((0, 0))[channel], 3 * panel.getpixel((0, 0))[1])


class Git(Differ):
    def git(self, *arguments: str, check: bool = True) -> str:
        environment = {**os.environ, "GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
        done = subprocess.run(["git", "-c", "user.name=A", "-c", "user.email=a@example.org", *arguments],
                              capture_output=True, text=True, env=environment)
        self.assertTrue(done.returncode == 0 or not check, done.stderr)
        return done.stdout

    def setUp(self) -> None:
        super().setUp()
        self.git("init", "-q", "-b", "main")
        write(".gitattributes", "*.txt text")
        self.cli("diff", "--setup-git")
        write("art é/tint.fx", TINT)
        write("art é/red.material.xml", material(""))
        write("-s.particles.xml", SPARKS)
        self.git("add", ".")
        self.git("commit", "-qm", "Begin")

    def test_setting_up_keeps_other_attributes_and_can_be_repeated(self) -> None:
        self.cli("diff", "--setup-git", ".")
        self.assertEqual(self.git("status", "--short"), "")
        self.assertEqual(self.git("check-attr", "-a", "a.txt", "b/c.glb"), "a.txt: text: set\nb/c.glb: diff: gesso\n")
        shutil.rmtree(".git")
        os.environ["GIT_CEILING_DIRECTORIES"] = str(Path.cwd().parent)
        self.refused("diff", "--setup-git", saying="git says")

    def test_edits_renames_additions_and_deletions(self) -> None:
        write("art é/red.material.xml", material('<param name="Gain" value="1"/>'))
        self.assertEqual(self.git("-C", "art é", "diff"), "== art é/red.material.xml\nMaterial: Gain 0.5 to 1\n")
        Path("art é/red.material.xml").unlink()
        Path("-s.particles.xml").unlink()
        write("t.particles.xml", edit(SPARKS, '"40"', '"60"'))
        Image.new("RGB", (2, 2)).save("new.png")
        self.git("add", ".")
        self.git("commit", "-qm", "Go on")
        self.assertEqual(self.git("show", "--ext-diff", "--format=").splitlines(), [
            "== art é/red.material.xml", "red.material.xml: removed",
            "== new.png", "new.png: added", "== -s.particles.xml, now t.particles.xml", "Sparks: rate 40 to 60"])

    def test_new_sources_and_first_settings_are_told_in_words(self) -> None:
        write("a.png.import.xml", '<import version="1" role="normal"/>')
        write("b.particles.xml", SPARKS)
        self.git("add", ".")
        self.assertEqual(self.git("diff", "HEAD").splitlines(), [
            "== a.png.import.xml", "Import Settings: role auto to normal",
            "== b.particles.xml", "b.particles.xml: added with seed 7",
            "Sparks: added emitter, holding 5 modules", "Smoke: added emitter, holding 2 modules"])

    def test_a_commit_is_followed_through_moves_and_drawn_with_its_own_files(self) -> None:
        self.cli("mv", "art é/red.material.xml", "looks/")
        self.cli("mv", "art é/tint.fx", "paint.fx")
        path = "looks/red.material.xml"
        write(path, edit(Path(path).read_text(), "><", '><param name="Gain" value="1"/><'))
        write("paint.fx", edit(TINT, "{1, 0, 0}", "{0, 0, 1}"))
        status = self.git("status", "--short", "art é", "looks")
        result = self.ask("diff", "--commit", "HEAD", path, "--mesh", "sphere", "--size", "48x48", "-o", "out.png")
        self.assertEqual([change["text"] for change in result["changes"]], [
            "Material: Gain 0.5 to 1", "paint.fx: used here, and changed", "File: moved from art é/red.material.xml",
            "Paths: 1 only follows a move"])
        with Image.open("out.png") as sheet:
            self.assert_near(sheet.getpixel((24, 24)), (128, 0, 0))
            self.assert_near(sheet.getpixel((result["picture"]["after"] + 24, 24)), (0, 0, 255))
            captions = {sheet.crop((result["picture"][name], 48, result["picture"][name] + 48, sheet.height)).tobytes()
                        for name in ("before", "after", "difference")}
        self.assertEqual(len(captions), 3)
        self.assertEqual(self.git("status", "--short", "art é", "looks"), status)
        self.refused("diff", "--commit", "nowhere", path, saying="no such commit")

    def test_paths_that_follow_a_move_are_one_line(self) -> None:
        write("art é/red.material.xml", material('<param name="Gain" value="1"/>'))
        self.cli("mv", "art é/tint.fx", "tint.fx")
        self.assertEqual(self.git("diff", "art é/red.material.xml").splitlines()[-1], "Paths: 1 only follows a move")

    def test_what_makes_no_sense_is_told_by_lines_or_bytes(self) -> None:
        write("bad.glb", b"glTF\0\1")
        self.git("add", ".")
        write("bad.glb", b"glTF\0\1\2")
        write("-s.particles.xml", edit(SPARKS, "    <spawn", "<<<<<<< HEAD\n    <spawn"))
        self.assertEqual(self.git("diff").splitlines(), [
            "== -s.particles.xml", "Line 3: 1 line added", "    +<<<<<<< HEAD",
            "== bad.glb", "File: content changed, 6 to 7 bytes"])

    def test_a_conflict(self) -> None:
        for branch, rate in ("side", '"50"'), ("other", '"60"'):
            self.git("checkout", "-qb", branch, "main")
            write("-s.particles.xml", edit(SPARKS, '"40"', rate))
            self.git("commit", "-qam", branch)
        self.git("merge", "side", check=False)
        self.assertIn("has a conflict", self.git("diff", "--cached"))
        self.assertIn("    +=======", self.git("diff", "HEAD"))
