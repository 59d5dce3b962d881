"""Imported particles against the formulas of Starling and cocos2d-x."""
import base64
import cmath
import gzip
import io
import math
import os
import plistlib
import random
import struct
import zlib
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image
from workbench import Workbench, write

OUT = "out/a.particles.xml"
CHANNELS = ("Red", "Green", "Blue", "Alpha")
WHITE = {f"{moment}Color{channel}": 1 for moment in ("start", "finish") for channel in CHANNELS}
PLAIN = {"maxParticles": 100, "particleLifespan": 2, "duration": -1, "startParticleSize": 50, "finishParticleSize": 50,
         "blendFuncSource": 770, "blendFuncDestination": 771, **WHITE}
SINGLE = {"maxParticles": 1, "emissionRate": 100000}  # Born at once.
FLIGHT = {"angle": 30, "speed": 200, "gravityx": 20, "gravityy": -90, "radialAcceleration": -60,
          "tangentialAcceleration": 80}
ORBIT = {"emitterType": 1, "angle": 30, "maxRadius": 200, "minRadius": 40, "rotatePerSecond": 50}


def plist(settings, form=plistlib.FMT_XML):
    return write("a.plist", plistlib.dumps({**PLAIN, **settings}, fmt=form))


def pex(settings):
    elements = {}
    for key, value in {**PLAIN, **settings}.items():
        part = next((each for each in (*CHANNELS, "x", "y") if key.endswith(each)), "")
        name, attribute = {"textureFileName": ("texture", "name"), "textureImageData": ("texture", "data")}.get(
            key, (key.removesuffix(part), part.lower() or "value"))
        elements.setdefault(name, {})[attribute] = str(value)
    root = ElementTree.Element("particleEmitterConfig")
    for name, attributes in elements.items():
        ElementTree.SubElement(root, name, attributes)
    return write("a.pex", ElementTree.tostring(root))


def fly(settings, seconds, sense=1):
    """Gravity mode, in the file's axes and pixels. cocos2d-x multiplies each move by yCoordFlipped."""
    step = 1 / 600
    position = 0j
    velocity = cmath.rect(settings["speed"], math.radians(settings["angle"]))
    for _ in range(round(seconds / step)):
        outward = position / abs(position) if position else 0
        velocity += step * (complex(settings["gravityx"], settings["gravityy"]) +
                            outward * complex(settings["radialAcceleration"], settings["tangentialAcceleration"]))
        position += velocity * step * sense
    return position


def circle(settings, seconds):
    """Radial mode, likewise."""
    life = seconds / PLAIN["particleLifespan"]
    radius = settings["maxRadius"] * (1 - life) + settings["minRadius"] * life
    angle = math.radians(settings["angle"] + settings["rotatePerSecond"] * seconds)
    return -cmath.rect(radius, angle)


def encode(picture, kind):
    file = io.BytesIO()
    picture.save(file, kind)
    return file.getvalue()


def embed(data):
    return {"textureFileName": "spark.tiff", "textureImageData": base64.b64encode(data).decode()}


def noise():
    return Image.frombytes("RGBA", (5, 3), random.Random(1).randbytes(60))


class Import(Workbench):
    def convert(self, file):
        return [each["message"] for each in self.ask("convert", file, OUT)["diagnostics"]]

    def after(self, file, seconds):
        self.convert(file)
        return self.ask("simulate", OUT, "--time", seconds)

    def close_up(self, file, seconds, *flags):
        self.convert(file)
        return self.render(OUT, "--time", seconds, "--size", "64x64", "--camera", "0,0,2,0,0,0", *flags)


class Motion(Import):
    def assert_at(self, file, pixels):
        self.assert_near(self.after(file, 1.5)["centroid"], (pixels.real / 100, pixels.imag / 100, 0), 0.06)

    def test_gravity_mode(self):
        self.assert_at(plist(SINGLE | FLIGHT), fly(FLIGHT, 1.5))
        self.assert_at(plist(SINGLE | FLIGHT | {"yCoordFlipped": -1}), fly(FLIGHT, 1.5, -1))
        self.assert_at(pex(SINGLE | FLIGHT), fly(FLIGHT, 1.5).conjugate())
        self.assert_at(pex(SINGLE | FLIGHT | {"yCoordFlipped": 1}), fly(FLIGHT, 1.5))

    def test_radial_mode(self):
        self.assert_at(plist(SINGLE | FLIGHT | ORBIT), circle(ORBIT, 1.5))
        self.assert_at(plist(SINGLE | ORBIT | {"yCoordFlipped": -1}), circle(ORBIT, 1.5).conjugate())
        self.assert_at(plist(SINGLE | ORBIT | {"minRadius": -1}), circle(ORBIT | {"minRadius": 200}, 1.5))
        self.assert_at(pex(SINGLE | ORBIT), circle(ORBIT, 1.5).conjugate())

    def test_variances_are_even_on_either_side(self):
        many = {"maxParticles": 5000, "emissionRate": 1e6}
        box = self.after(plist(many | {"sourcePositionVariancex": -70, "sourcePositionVariancey": 20}), 1)["bounds"]
        self.assert_near(box["min"] + box["max"], (-0.7, -0.2, 0, 0.7, 0.2, 0), 0.01)
        fan = self.after(plist(many | {"angle": 90, "angleVariance": 60, "speed": 100, "speedVariance": 150}), 1)
        self.assert_near(fan["centroid"], (0, math.sin(math.pi / 3) / (math.pi / 3), 0), 0.04)
        self.assertAlmostEqual(fan["bounds"]["min"][1], -0.5, delta=0.03)

    def test_particles_with_a_negative_life_are_never_seen(self):
        """2000 a second, each with a life from -1 to 2 s: at 0.5 s, those whose life is above their age."""
        lives = {"maxParticles": 1000, "particleLifespan": 0.5, "particleLifespanVariance": 1.5}
        result = self.after(plist(lives), 0.5)
        self.assertAlmostEqual(result["alive"], 2000 * 0.5 * (2 - 0.25) / 3, delta=30)
        self.assertTrue(950 < self.ask("simulate", OUT, "--time", 4)["alive"] <= 1000)

    def test_a_duration_ends_the_emission(self):
        result = self.after(pex({"duration": 0.5}), 5)
        self.assert_near((result["spawned"], result["alive"]), (25, 0), 1)


class Appearance(Import):
    def setUp(self):
        super().setUp()
        Image.new("RGBA", (4, 4), "white").save("white.png")
        self.square = SINGLE | {"textureFileName": "white.png"}

    def test_colours_blend_as_in_opengl(self):
        colours = self.square | {"finishColorRed": 0, "startColorBlue": 0, "finishColorBlue": 0, "finishColorAlpha": 0}
        source, alpha, behind = (0.5, 1, 0), 0.5, 0.2
        for factors, (of_source, of_behind) in {(770, 771): (alpha, 1 - alpha), (1, 771): (alpha, 1 - alpha),
                                                (770, 1): (alpha, 1), (770, 772): (alpha, 1), (1, 1): (1, 1)}.items():
            with self.subTest(factors):
                file = plist(colours | dict(zip(("blendFuncSource", "blendFuncDestination"), factors)))
                self.assert_near(self.close_up(file, 1, "--background", "0.2,0.2,0.2").getpixel((32, 32)),
                                 [255 * min(each * of_source + behind * of_behind, 1) for each in source], 4)

    def test_size_goes_straight_from_start_to_finish(self):
        def area(settings):
            return sum(self.close_up(plist(self.square | settings), 1, "--transparent").getchannel("A").getdata())
        self.assertAlmostEqual(area({"startParticleSize": 0, "finishParticleSize": 100}) / area({}), 1, delta=0.06)
        self.assertAlmostEqual(area({"finishParticleSize": -1}) / area({}), 1, delta=0.01)

    def test_spin_is_clockwise_and_a_direction_is_the_textures_right(self):
        pointer = Image.new("RGBA", (8, 8))
        pointer.paste("white", (6, 3, 8, 5))
        pointer.save("white.png")
        for settings, side in (({}, (1, 0)), ({"rotationEnd": 180}, (0, -1)),
                               ({"rotationStart": 180, "rotationEnd": 180}, (-1, 0)),
                               ({"rotationIsDir": True, "angle": 90, "speed": 1}, (0, 1)),
                               ({"rotationIsDir": True, "angle": 180, "angleVariance": 1, "speed": 1}, (-1, 0))):
            with self.subTest(settings):
                picture = self.close_up(plist(self.square | settings), 1, "--transparent")
                left, top, right, bottom = picture.getchannel("A").getbbox()
                offset = complex(left + right - 64, 64 - top - bottom)
                self.assert_near((offset.real / abs(offset), offset.imag / abs(offset)), side, 0.2)

    def test_channels_vary_apart(self):
        rainbow = {f"startColor{part}{channel}": 0.5 for part in ("", "Variance") for channel in CHANNELS[:3]}
        scattered = {"maxParticles": 200, "startParticleSize": 15, "sourcePositionVariancex": 60,
                     "sourcePositionVariancey": 60}
        picture = self.close_up(plist(self.square | rainbow | scattered), 0.05, "--transparent")
        brightest = {max(range(3), key=pixel.__getitem__) for pixel in picture.getdata()
                     if pixel[3] == 255 and max(pixel[:3]) - sorted(pixel[:3])[1] > 80}
        self.assertEqual(brightest, {0, 1, 2})


class Textures(Import):
    def imported_texture(self, file):
        return Image.open(self.ask("convert", file, OUT)["texture"]).convert("RGBA")

    def test_every_packing_gives_the_same_pixels_in_one_file(self):
        for kind in ("TIFF", "PNG"):
            for pack in (gzip.compress, zlib.compress, bytes):
                for form in (plist, pex):
                    self.assertEqual(self.imported_texture(form(embed(pack(encode(noise(), kind))))).tobytes(),
                                     noise().tobytes())
        self.assertEqual([each.name for each in Path("out").glob("*.png")], ["spark.png"])

    def test_a_jpeg(self):
        texture = self.imported_texture(plist(embed(encode(Image.new("RGB", (8, 8), (200, 90, 20)), "JPEG"))))
        self.assert_near(texture.getpixel((4, 4)), (200, 90, 20, 255), 3)

    def test_a_premultiplied_tiff_is_made_straight(self):
        tiff = encode(Image.frombytes("RGBA", (2, 1), bytes((51, 25, 0, 51, 0, 0, 0, 0))), "TIFF")
        straight, associated = (struct.pack("<HHIH", 338, 3, 1, kind) for kind in (2, 1))
        texture = self.imported_texture(plist(embed(tiff.replace(straight, associated))))
        self.assertEqual(list(texture.getdata()), [(255, 125, 0, 51), (255, 125, 0, 0)])

    def test_a_file_is_found_in_another_case_and_folder_and_wins(self):
        noise().save("Spark.PNG")
        settings = embed(encode(Image.new("RGB", (1, 1)), "PNG")) | {"textureFileName": "C:\\art\\spark.png"}
        self.assertEqual(self.imported_texture(plist(settings)).tobytes(), noise().tobytes())

    def test_a_system_that_is_replaced_is_kept(self):
        source = plist(embed(encode(noise(), "PNG")))
        for seed in 1, 2:
            write(OUT, f'<particles version="1" seed="{seed}"/>')
            self.assertIn(".bak", self.cli("convert", source, OUT).stderr)
        self.assertNotIn(".bak", self.cli("convert", source, OUT).stderr)
        self.assertIn('seed="1"', Path(OUT + ".bak").read_text())
        self.assertIn('seed="2"', Path(OUT + ".bak2").read_text())

    def test_a_different_file_is_never_replaced(self):
        write("out/SPARK.png", "mine")
        texture = self.ask("convert", plist(embed(encode(noise(), "PNG"))), OUT)["texture"]
        self.assertEqual(Path(texture).name, "spark-2.png")
        self.assertEqual(Path("out/SPARK.png").read_text(), "mine")

    def test_a_failure_leaves_nothing(self):
        os.makedirs(OUT)
        self.refused("convert", plist(embed(encode(noise(), "PNG"))), OUT, saying="folder")
        self.assertEqual(os.listdir("out"), ["a.particles.xml"])

    def test_bad_textures_are_refused(self):
        tiff = encode(noise(), "TIFF")
        for data, saying in ((gzip.compress(tiff)[:-20], "cut off"), (tiff[:-20], "cut off"),
                             (b"\x7f\x7f", "not a PNG"), (gzip.compress(bytes(90 << 20), 1), "limit")):
            said = self.cli("convert", plist(embed(data)), OUT, status=1).stderr
            self.assertRegex(said, f"textureImageData: .*{saying}")
        self.assertFalse(Path("out").exists())


class Files(Import):
    def test_a_binary_list_reads_as_the_xml_one(self):
        settings = FLIGHT | {"rotationIsDir": True, "speedVariance": 1.25, "textureFileName": "étincelle.png",
                             "textureImageData": gzip.compress(encode(noise(), "PNG")), "layers": [{"a": 1}]}
        results = [(self.convert(plist(settings, form)), Path(OUT).read_text())
                   for form in (plistlib.FMT_XML, plistlib.FMT_BINARY)]
        self.assertEqual(results[0], results[1])
        self.assertIn('texture="étincelle.png"', results[1][1])

    def test_a_damaged_binary_list_is_refused_or_read(self):
        whole = Path(plist(FLIGHT, plistlib.FMT_BINARY)).read_bytes()
        self.refused("convert", write("a.plist", whole[:-9]), OUT, saying="cut off")
        for index in range(len(whole) - 32, len(whole), 2):
            write("a.plist", whole[:index + 1] + b"\xff" + whole[index + 2:])
            harmless = index + 1 < len(whole) - 26
            said = self.cli("convert", "a.plist", OUT, status=0 if harmless else 1).stderr
            self.assertEqual("damaged;" in said, not harmless)

    def test_what_does_not_carry_over_is_named_by_its_key(self):
        noise().save("spark.png")
        self.assertEqual(self.convert(pex(FLIGHT | {"textureFileName": "spark.png", "sourcePositionx": 160})), [])
        os.remove(OUT)
        said = self.convert(pex({"textureFileName": "gone.png", "blendFuncSource": 774, "wobble": 3, "speed": "NaN"}))
        self.assertEqual({each.split(":")[0] for each in said}, {"texture name", "blendFuncSource", "wobble", "speed"})

    def test_bad_values_are_named_by_their_key(self):
        for key, value in (("maxParticles", 4000000000), ("maxParticles", 0), ("speed", "1,5"), ("emitterType", 2)):
            self.refused("convert", pex({key: value}), OUT, saying=f"a.pex:1: error: {key}")

    def test_other_files_are_refused(self):
        self.refused("convert", write("a.plist", plistlib.dumps({"frames": {}})), OUT, saying="no particle emitter")
        self.refused("convert", write("a.pex", ""), OUT, saying="neither")
        self.refused("convert", write("a.plist", '<!DOCTYPE plist [<!ENTITY a "b">]><plist/>'), OUT, saying="DOCTYPE")
        self.refused("convert", pex({}), "a.txt", saying=".particles.xml", status=2)
        self.refused("convert", pex({}), "a.png", saying="particle file, not an image")
        self.refused("convert", pex({}), write("b.particles.xml", "<material/>"), saying="not a particle system")

    def test_public_samples(self):
        samples = [each for each in Path(os.environ["GESSO_DATA"]).glob("particles/*/*") if each.suffix != ".png"]
        if not samples:
            self.skipTest("there is no public data")
        for sample in samples:
            with self.subTest(sample.name):
                self.assertTrue(Path(self.ask("convert", sample, OUT)["texture"]).exists())
                self.assertGreater(self.ask("simulate", OUT, "--time", 1)["alive"], 0)
