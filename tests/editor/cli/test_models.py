"""Model files against their specifications, formulas, and facts that other programs read."""
import math
import os
import random
import struct
from collections import deque
from pathlib import Path

from model_files import Bin, Gltf
from PIL import Image
from public import list_facts
from workbench import Workbench, effect, write

SQUARE = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)]
HALVES = [0, 1, 2, 0, 2, 3]
OBJ = "".join(f"v {x} {y} {z}\n" for x, y, z in SQUARE) + "vt 0.5 0.5\n"
PLY = ("ply\nformat {} 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n"
       "element face 1\nproperty list uchar int vertex_indices\nend_header\n")
TEXT_PLY = PLY.format("ascii") + "".join(f"{x} {y} {z}\n" for x, y, z in SQUARE) + "4 0 1 2 3\n"
FACETS = [sum((SQUARE[index] for index in HALVES[at:at + 3]), ()) for at in (0, 3)]
FACET = "facet normal 0 0 1\nouter loop\n" + "vertex {} {} {}\n" * 3 + "endloop\nendfacet\n"
TEXT_STL = "solid a\n" + "".join(FACET.format(*facet) for facet in FACETS) + "endsolid a\n"
BINARY_STL = struct.pack("<80sI", b"solid too", 2) + b"".join(struct.pack("<12x9f2x", *facet) for facet in FACETS)


def binary_ply(order, name):
    return PLY.format(name).encode() + struct.pack(order + "12fB4i", *sum(SQUARE, ()), 4, 0, 1, 2, 3)


def square(indices=HALVES, **attributes):
    gltf = Gltf()
    gltf.add("nodes", mesh=gltf.mesh(indices, POSITION=SQUARE, **attributes))
    return gltf


def torus(tilt=0.0, rings=48, sides=24):
    """Its triangles are shuffled, and its normals are exact but for `tilt` degrees."""
    def direction(u, v):
        return math.cos(u) * math.cos(v), math.sin(v), math.sin(u) * math.cos(v)
    angles = [(math.tau * ring / rings, math.tau * side / sides) for ring in range(rings) for side in range(sides)]
    points = [[2 * a + b / 2 for a, b in zip(direction(u, 0), direction(u, v))] for u, v in angles]
    quads = [[(ring + i) % rings * sides + (side + k) % sides for i, k in ((0, 0), (0, 1), (1, 1), (1, 0))]
             for ring in range(rings) for side in range(sides)]
    triangles = [[quad[index] for index in HALVES[at:at + 3]] for quad in quads for at in (0, 3)]
    random.Random(1).shuffle(triangles)
    gltf = Gltf()
    normals = [direction(u, v + math.radians(tilt)) for u, v in angles]
    gltf.add("nodes", mesh=gltf.mesh(sum(triangles, []), POSITION=points, NORMAL=normals))
    return gltf, points, normals, triangles


def count_cache_misses(triangles):
    cache, misses = deque(maxlen=16), 0
    for index in (index for triangle in triangles for index in triangle):
        if index not in cache:
            cache.append(index)
            misses += 1
    return misses / len(triangles)


def list_faces(points, triangles):
    """Each from its least corner on, so that the winding counts."""
    faces = [[tuple(round(value * 1e3 + 0.123) for value in points[index]) for index in each] for each in triangles]
    return sorted(min(face[at:] + face[:at] for at in range(3)) for face in faces)


def picture(name):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", (8, 8), "red").save(name)
    return name


class Reading(Workbench):
    def test_a_square_is_the_same_however_it_is_saved(self):
        texts = {"obj": OBJ + "f 1 2 3 -1\n", "ply": TEXT_PLY, "stl": TEXT_STL, "gltf": square().text()}
        files = {"a.GLB": square().glb(), "glb.dat": square().glb(), "a.stl": BINARY_STL,
                 "a.ply": binary_ply("<", "binary_little_endian"), "b.ply": binary_ply(">", "binary_big_endian")}
        for ending, text in texts.items():
            files[f"für mich.{ending}"] = text.replace("\n", "\r\n").encode("utf-8-sig")
            files[f"wide.{ending.upper()}"] = text.encode("utf-16")
        for name, content in files.items():
            with self.subTest(name):
                told = self.ask("info", write(name, content))
                self.assertEqual((told["kind"], told["triangles"], told["bounds"], told["diagnostics"]),
                                 ("model", 2, {"min": [0, 0, 0], "max": [1, 1, 0]}, []))

    def test_every_instance_of_the_default_scene_counts(self):
        gltf = square()
        gltf.add("nodes", mesh=0, translation=[0, 0, 5], scale=[-2, 1, 1])
        gltf.add("nodes", children=[1], rotation=[0, math.sqrt(0.5), 0, math.sqrt(0.5)])
        gltf.add("nodes", mesh=0, translation=[99, 0, 0])
        gltf.update(scene=1, scenes=[{"nodes": [3]}, {"nodes": [0, 2]}])
        told = self.ask("info", write("a.glb", gltf.glb()))
        self.assertEqual((told["vertices"], told["triangles"], told["chunks"][0]["vertex_triangle_rate"]), (8, 4, 2))
        self.assert_near(told["bounds"]["min"] + told["bounds"]["max"], (0, 0, 0, 5, 1, 2), 1e-5)

    def test_a_gltf_without_normals_is_faceted(self):
        gltf = Gltf()
        gltf.add("nodes", mesh=gltf.mesh(HALVES, POSITION=[(0, 0, 0), (1, 0, 0), (0, 1, 0), (-4, 0, 3)]))
        self.cli("convert", write("a.glb", gltf.glb()), "a.bin", "--keep-normals")
        self.assert_near(sum(sorted(Bin("a.bin").chunks[0]["normal"]), ()), (0, 0, 1) * 3 + (0.6, 0, 0.8) * 3, 1e-6)

    def test_a_concave_polygon_is_cut_within_itself(self):
        outline = [(2, 1), (1, 1), (1, 2), (0, 2), (0, 0), (2, 0)]
        self.cli("convert", write("a.obj", "".join(f"v {x} {y} 0\n" for x, y in outline) + "f 1 2 3 4 5 6\n"), "a.bin")
        chunk = Bin("a.bin").chunks[0]
        corners = [[complex(*chunk["position"][index][:2]) for index in each] for each in chunk["triangles"]]
        self.assertEqual(sum(abs(((b - a).conjugate() * (c - a)).imag) / 2 for a, b, c in corners), 3)

    def test_textures_are_found_despite_their_paths(self):
        names = {r"C:\art\Wood.TGA": "props/textures/wood.tga", r"..\Maps\Rust 1.png": "maps/rust 1.png",
                 "/home/a/Café.psd": "props/café.png", "gone.png": None}
        write("props/a.mtl", "".join(f"newmtl m{index}\nmap_Kd {name}\n" for index, name in enumerate(names)))
        write("props/a.obj", "mtllib A.MTL\n" + OBJ +
              "".join(f"usemtl m{i}\nf 1/1 2/1 3/1\n" for i in range(len(names))))
        for path in filter(None, names.values()):
            picture(path)
        told = self.ask("info", "props/a.obj")
        self.assertEqual({each["name"]: each.get("file") for each in told["textures"]}, names)
        self.assertEqual(len(told["diagnostics"]), 1)
        self.assertIn("'gone.png' is missing", told["diagnostics"][0]["message"])

    def test_check_tells_what_is_wrong_with_each_prop(self):
        tetrahedron = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n"
        faults = {"degenerate": OBJ + "f 1 2 3\nf 1 2 2\n", "unit": "v 0 0 0\nv 900 0 0\nv 0 900 0\nf 1 2 3\n",
                  "inside out": tetrahedron + "f 1 2 3\nf 1 4 2\nf 1 3 4\nf 2 4 3\n",
                  "reversed": tetrahedron + "f 1 2 3\nf 1 2 4\nf 1 4 3\nf 2 3 4\n",
                  "behind": OBJ + "vn 0 0 -1\nf 1//1 2//1 3//1\n", "origin": "v 50 0 0\nv 51 0 0\nv 50 1 0\nf 1 2 3\n"}
        for fault, text in faults.items():
            write(f"props/{fault}.obj", text)
        write("props/good.obj", tetrahedron + "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n")
        write("props/buffer.bin", bytes(64))
        told = self.ask("check", "props")
        self.assertEqual(told["checked"], 7)
        self.assertEqual(sorted(Path(each["file"]).stem for each in told["diagnostics"]), sorted(faults))
        for each in told["diagnostics"]:
            self.assertIn(Path(each["file"]).stem, each["message"])

    def test_public_models_have_their_facts_and_keep_them_when_built(self):
        for path, facts in list_facts("models/").items():
            with self.subTest(path.name):
                self.cli("convert", path, "built.bin")
                told, built = self.ask("info", path), self.ask("info", "built.bin")
                for key in facts.keys() & {"triangles", "bones"}:
                    self.assertEqual(told[key], int(facts[key]), key)
                self.assertEqual(len(told["clips"]), int(facts.get("clips", 0)))
                if path.suffix != ".fbx":  # There the facts give the take's length, which can pass its last key.
                    seconds = facts.get("clip_seconds", "").replace("|", " ").split()
                    self.assert_near([each["seconds"] for each in told["clips"]], map(float, seconds), 0.001)
                for key in "triangles", "bones", "clips", "bounds":
                    self.assertEqual(built[key], told[key], key)


class OtherMaterials(Workbench):
    def look(self, model, view):
        drawn = self.render(model, "--view", view, "--size", "8x8", "--camera", "0.5,0.5,1,0.5,0.5,0")
        return drawn.getpixel((4, 4))[:3]

    def test_grey_maps_stand_in_for_their_factors(self):
        for name, level in ("r", 60), ("m", 200), ("o", 150), ("h", 20):
            Image.new("L", (4, 4), level).convert("RGB").save(f"{name}.png")
        write("a.obj", "mtllib a.mtl\nusemtl a\n" + OBJ + "vt 1 0\nvt 0 1\nf 1/1 2/2 3/3 4/1\n")
        for maps in "newmtl a\nmap_Pr r.png\nmap_Pm m.png\n", "# Blender\nnewmtl a\nmap_Ns r.png\nmap_refl m.png\n":
            write("a.mtl", maps + "Ns 900\nmap_d o.png\nbump h.png\n")
            for view, wanted in ("roughness", 60), ("metallic", 200), ("alpha", 150):
                self.assert_near(self.look("a.obj", view), [wanted] * 3)
        self.cli("convert", "a.obj", "a.bin", "--textures", "txb")
        self.assert_near(self.look("a.bin", "mapped-normals"), (128, 128, 255))
        write("a.mtl", "newmtl a\nmap_Ns r.png\n")
        self.assertIn("gloss", self.cli("check", "a.obj").stderr)

    def test_vertex_colours_show_as_painted_and_reach_an_effect_as_stored(self):
        write("a.obj", "".join(f"v {x} {y} {z} 0.5 0.25 0.75\n" for x, y, z in SQUARE) + "f 1 2 3 4\n")
        self.assert_near(self.look("a.obj", "base-colour"), (128, 64, 191))
        write("a.fx", effect("", "return float4(v.uv, 0, 1);").replace("float2 uv : TEXCOORD0)", "float2 uv : COLOR0)"))
        drawn = self.render("a.fx", "--mesh", "a.obj", "--raw", "--size", "8x8")
        self.assert_near(drawn.getpixel((4, 4)), (128, 64))

    def test_made_normals_follow_a_morph(self):
        gltf = square()
        tilt = gltf.accessor([(0, 0, -x) for x, _, _ in SQUARE])
        gltf["meshes"][0]["primitives"][0]["targets"] = [{"POSITION": tilt}]
        gltf["nodes"][0]["weights"] = [1]
        self.assert_near(self.look(write("a.glb", gltf.glb()), "normals"), (218, 128, 218))


class Building(Workbench):
    def test_the_same_faces_come_in_a_better_order(self):
        gltf, points, _, triangles = torus()
        self.cli("convert", write("a.glb", gltf.glb()), "a.bin")
        chunk = Bin("a.bin").chunks[0]
        self.assertEqual(list_faces(chunk["position"], chunk["triangles"]), list_faces(points, triangles))
        self.assertGreater(count_cache_misses(triangles), 2.9)
        self.assertLess(count_cache_misses(chunk["triangles"]), 0.85)

    def test_normals_are_left_out_only_within_two_degrees(self):
        for tilt, is_kept in (0, False), (1.5, False), (2.5, True):
            gltf, points, normals, _ = torus(tilt)
            self.cli("convert", write("a.glb", gltf.glb()), "a.bin")
            self.assertEqual("normal" in Bin("a.bin").chunks[0], is_kept, tilt)
            self.cli("convert", "a.bin", "full.bin", "--keep-normals")
            loaded = Bin("full.bin").chunks[0]
            authored = dict(zip((struct.unpack("3f", struct.pack("3f", *point)) for point in points), normals))
            worst = max(map(math.dist, (authored[point] for point in loaded["position"]), loaded["normal"]))
            self.assertLess(math.degrees(worst), 0.001 if is_kept else 2)
            self.assertEqual(os.path.getsize("full.bin") - os.path.getsize("a.bin"), 0 if is_kept else 12 * len(points))

    def test_hard_edges_survive_without_normals(self):
        roof = OBJ + "v 0 0 -1\nv 0 1 -1\nvn 0 0 1\nvn -1 0 0\nf 1//1 2//1 3//1 4//1\nf 1//2 4//2 6//2 5//2\n"
        self.assertFalse(self.ask("convert", write("a.obj", roof), "a.bin")["chunks"][0]["normals_kept"])
        self.cli("convert", "a.bin", "full.bin", "--keep-normals")
        self.assertEqual(sorted(Bin("full.bin").chunks[0]["normal"]), [(-1, 0, 0)] * 4 + [(0, 0, 1)] * 4)

    def test_textures_are_referred_to_or_built(self):
        gltf = Gltf()
        gltf.add("nodes", mesh=gltf.mesh(HALVES, gltf.textured(uri="red%201.png"), POSITION=SQUARE,
                                         TEXCOORD_0=[point[:2] for point in SQUARE]))
        picture("art/red 1.png")
        self.cli("convert", write("art/a.glb", gltf.glb()), "out/kept.bin")
        self.assertEqual(self.ask("info", "out/kept.bin")["textures"][0]["file"], "art/red 1.png")
        self.cli("convert", "art/a.glb", "out/built.bin", "--textures", "txb")
        os.rename("out", "moved")
        told = self.ask("info", self.ask("info", "moved/built.bin")["textures"][0]["file"])
        self.assertEqual((told["format"], told["mips"], told["role"]), ("BC1", 4, "colour"))

    def test_a_gltf_buffer_is_neither_read_nor_replaced(self):
        write("a.bin", bytes(48))
        self.refused("info", "a.bin", saying="open the .gltf")
        self.refused("convert", write("a.glb", square().glb()), "a.bin", saying="choose another name")
        self.assertEqual(Path("a.bin").read_bytes(), bytes(48))

    def test_the_sample_of_version_1_opens(self):
        sample = Path(os.environ["GESSO_SAMPLES"]) / "model-v1.bin"
        told = self.ask("info", sample)
        self.assertEqual((told["triangles"], told["bones"], told["clips"], told["diagnostics"]),
                         (2, 2, [{"name": "Wave", "seconds": 1.5}], []))
        self.assertEqual((told["chunks"][0]["material"], told["chunks"][0]["morph_targets"]), ("Cloth", 1))
        self.assertTrue(told["textures"][0]["embedded"])
        content = sample.read_bytes()
        self.refused("info", write("new.bin", content[:8] + b"\x03" + content[9:]), saying="version 3")


class BadInput(Workbench):
    def assert_errors(self, files):
        """From each name to its content and a part of the message."""
        told = self.ask("check", *(write(name, content) for name, (content, _) in files.items()), status=1)
        errors = {each["file"]: each["message"] for each in told["diagnostics"] if each["severity"] == "error"}
        for name, (_, saying) in files.items():
            self.assertIn(saying, errors.get(name, "no error"), name)

    def test_cut_files_are_refused(self):
        wholes = {"glb": square().glb(), "gltf": square().text(), "stl": BINARY_STL, "text.stl": TEXT_STL,
                  "ply": binary_ply("<", "binary_little_endian"), "text.ply": TEXT_PLY,
                  "bin": (Path(os.environ["GESSO_SAMPLES"]) / "model-v1.bin").read_bytes()}
        self.assert_errors({f"{size}.{ending}": (content[:size], "cut off") for ending, content in wholes.items()
                            for size in (len(content) // 2, len(content) - 12)})

    def test_false_sizes_are_refused(self):
        gltf = square()
        gltf["accessors"][1]["count"] = 2**31
        self.assert_errors({"a.glb": (gltf.glb(), "accessors[1]"),
                            "a.stl": (BINARY_STL[:80] + b"\xff\xff\xff\x7f" + BINARY_STL[84:], "cut off"),
                            "a.ply": (TEXT_PLY.replace("vertex 4", "vertex 9000000"), "cut off")})

    def test_indices_out_of_range_are_refused(self):
        skinned = square(JOINTS_0=[(1, 0, 0, 0)] * 4, WEIGHTS_0=[(1, 0, 0, 0)] * 4)
        skinned["nodes"][0]["skin"] = skinned.add("skins", joints=[0])
        self.assert_errors({"a.glb": (square([0, 1, 4]).glb(), "not there"), "b.glb": (skinned.glb(), "joint"),
                            "a.ply": (TEXT_PLY.replace("2 3\n", "2 4\n"), "not there")})
        self.refused("info", write("a.obj", OBJ + "f 1 2 5\n"), saying="a.obj:6:")

    def test_a_damaged_texture_fails_the_check(self):
        gltf = square()
        gltf["meshes"][0]["primitives"][0]["material"] = gltf.textured(bufferView=gltf.view(b"\x89PNG"), name="Oak")
        self.assert_errors({"a.glb": (gltf.glb(), '"Oak": this PNG image is cut off')})

    def test_a_cycle_of_nodes_is_refused(self):
        gltf = square()
        gltf["nodes"][0]["children"] = [gltf.add("nodes", children=[0])]
        self.assert_errors({"a.glb": (gltf.glb(), "cycle")})

    def test_a_deep_chain_of_nodes_is_no_fault(self):
        gltf = square()
        for child in range(20000):
            gltf.add("nodes", children=[child], translation=[1, 0, 0])
        self.assertEqual(self.ask("info", write("a.glb", gltf.glb()))["bounds"]["max"], [20001, 1, 0])
