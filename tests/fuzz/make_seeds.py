"""Writes a small file for each branch of the readers that we wrote: make_seeds.py KIND FOLDER"""
import io
import os
import random
import shutil
import struct
import sys
from pathlib import Path

from PIL import Image

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent / "support"))

import image_files  # noqa: E402
import model_files  # noqa: E402
import pack_files  # noqa: E402

SAMPLES = Path(os.environ["GESSO_SAMPLES"])
AS_GLTF, AS_OBJ, AS_STL, AS_MTL = (bytes([choice]) for choice in range(4))

OBJ = b"""mtllib a.mtl
o A
v 0 0 0 1 0 0
v 1 0 0
v 1 1e0 0
v 0.8 .2 0
v 0 1 \\
 1
vt 0 1
vn 0 0 1
usemtl a
s 1
f 1/1/1 2/1/1 3/1/1 4/1/1 5/1/1
g B
s off
f -1 -2 -3
"""
MTL = b"newmtl a\nKd 1 0 0\nKe 0 1 0\nNs 20\nd 0.5\nPm 1\nmap_Kd -s 2 2 1 -o 1 0 -clamp on a b.png\nbump -bm 2 n.png\n"
PLY = b"""ply
format %s 1.0
comment TextureFile a.png
element vertex 3
property float x
property float y
property double z
property uchar red
property uchar green
property uchar blue
element face 1
property list uchar int vertex_indices
property list uchar float texcoord
element tristrips 1
property list int short vertex_indices
end_header
"""
PLY_ROWS = [("ffd3B", 0, 0, 0, 1, 2, 3), ("ffd3B", 1, 0, 0, 1, 2, 3), ("ffd3B", 0, 1, 0, 1, 2, 3),
            ("B3iB6f", 3, 0, 1, 2, 6, 0, 0, 1, 0, 0, 1), ("i4h", 4, 0, 1, 2, -1)]
STL = b"solid\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\nendsolid\n"


def encode(mode, kind, **options):
    out = io.BytesIO()
    Image.frombytes("RGBA", (5, 3), random.Random(1).randbytes(60)).convert(mode).save(out, kind, **options)
    return out.getvalue()


def list_images():
    noise = random.Random(1).randbytes
    yield from (image_files.dds((4, 4), noise(16 * 21), form, mips=3) for form in image_files.DXGI)
    yield image_files.dds((2, 2), noise(240), "RGBA8", mips=2, layers=2, cube=True)
    yield image_files.dds((2, 2), noise(36), "RGBA8", mips=2, depth=2)
    yield image_files.dds((3, 2), noise(12), masks=(16, 0x7c00, 0x3e0, 0x1f, 0x8000))
    yield from (image_files.ktx((3, 2), noise(24), order, upwards=True) for order in "<>")
    yield image_files.ktx2((3, 2), noise(24))
    yield from (image_files.psd(Image.frombytes("RGBA", (3, 2), noise(24)), packed) for packed in (False, True))
    yield image_files.bmp_runs((5, 2), 4, [2, 0x77, 0, 3, 0x12, 0x30, 0, 0, 0, 2, 3, 0, 2, 0x55, 0, 1])
    yield image_files.png16((2, 2), range(16))
    yield from (encode(mode, "PNG") for mode in ("1", "L", "LA", "P", "RGB", "RGBA"))
    yield (SAMPLES / "texture-v1.txb").read_bytes()


def make_character():
    gltf = model_files.Gltf()
    points = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)]
    material = gltf.textured(bufferView=gltf.view(encode("RGB", "PNG")), name="Weave")
    gltf["materials"][0].update(name="Cloth", alphaMode="MASK", normalTexture={"index": 0, "extensions": {
        "KHR_texture_transform": {"rotation": 1, "scale": [2, 2]}}})
    mesh = gltf.mesh([0, 1, 2, 0, 2, 3], material, POSITION=points, TEXCOORD_0=[each[:2] for each in points],
                     COLOR_0=points, JOINTS_0=[(0, 1, 0, 0)] * 4, WEIGHTS_0=[(1 - y, y, 0, 0) for _, y, _ in points])
    sparse = {"count": 1, "indices": {"bufferView": gltf.view(b"\2"), "componentType": 5121},
              "values": {"bufferView": gltf.view(struct.pack("<3f", 0, 0, 1))}}
    bulge = gltf.add("accessors", componentType=5126, count=4, type="VEC3", sparse=sparse)
    gltf["meshes"][mesh]["primitives"][0].update(targets=[{"POSITION": bulge}], mode=4)
    top = gltf.add("nodes", name="Top", translation=[0, 1, 0])
    root = gltf.add("nodes", name="Root", children=[top])
    flag = gltf.add("nodes", name="Flag", mesh=mesh, skin=gltf.add("skins", joints=[root, top]), weights=[0.5])
    times = gltf.accessor([0, 1.5])
    samplers = [{"input": times, "output": gltf.accessor([(0, 0, 0, 1), (0.6, 0, 0, 0.8)])},
                {"input": times, "output": gltf.accessor([0, 0, 0, 0, 1, 0]), "interpolation": "CUBICSPLINE"}]
    gltf.add("animations", name="Wave", samplers=samplers, channels=[
        {"sampler": 0, "target": {"node": top, "path": "rotation"}},
        {"sampler": 1, "target": {"node": flag, "path": "weights"}}])
    return gltf


def make_crowd():
    gltf = model_files.Gltf()
    points = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 1)]
    mesh = gltf.mesh([0, 1, 2, 3], POSITION=points, NORMAL=points, TANGENT=[(1, 0, 0, 1)] * 4)
    gltf["meshes"][mesh]["primitives"][0]["mode"] = 5
    gltf.add("nodes", mesh=mesh, matrix=[1, 0, 0, 0, 0, -2, 0, 0, 0, 0, 1, 0, 3, 0, 0, 1],
             extensions={"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": gltf.accessor(points)}}})
    gltf.update(scene=0, scenes=[{"nodes": [0]}])
    return gltf


def list_models():
    for gltf in make_character(), make_crowd():
        yield gltf.glb() + AS_GLTF
        yield gltf.text().encode() + AS_GLTF
    yield OBJ + AS_OBJ
    yield MTL + AS_MTL
    yield STL + AS_STL
    yield struct.pack("<80xI12x9f2x", 1, 0, 0, 0, 1, 0, 0, 0, 1, 0) + AS_STL
    yield PLY % b"ascii" + "".join(" ".join(map(str, row[1:])) + "\n" for row in PLY_ROWS).encode() + AS_GLTF
    for order, name in ("<", b"binary_little_endian"), (">", b"binary_big_endian"):
        yield PLY % name + b"".join(struct.pack(order + row[0], *row[1:]) for row in PLY_ROWS) + AS_GLTF
    yield (SAMPLES / "model-v1.bin").read_bytes() + AS_GLTF


def list_packs():
    pack = (SAMPLES / "pack-v1/game.pak").read_bytes()
    yield pack + b"\xff"
    for (kind, name, _), content in pack_files.read_entries(pack).items():
        if name in ("flat.fx", "yard.level.xml", "stock:environments/studio.env") and kind != 0:
            yield content + bytes([kind])
    pack = (SAMPLES / "pack-v2/game.pak").read_bytes()
    yield pack + b"\xff"
    for (kind, name, _), content in pack_files.read_entries(pack).items():
        if name in ("ball.fx", "leaf.fx", "shadowed.fx"):
            yield content + bytes([kind])
    for (kind, name, _), content in pack_files.read_entries((SAMPLES / "pack-v3/game.pak").read_bytes()).items():
        if name == "swap.fx":
            yield content + bytes([kind])


def list_links():
    return [path.read_bytes() for path in sorted(SAMPLES.glob("link-*.link"))]


def list_terrains():
    yield from (path.read_bytes() for path in sorted(SAMPLES.glob("levels-v1/terrain.terrain/*.tile")))
    yield b"GTIL" + struct.pack("<3I", 1, 0, 0)
    yield image_files.png16((2, 2), range(16))
    yield from (encode(mode, "PNG") for mode in ("1", "LA", "P"))
    yield from (bytes([options]) * 72 for options in (0, 3 + 8, 2 + 32 + 64))


def list_effects():
    return [path.read_bytes() for path in sorted((HERE / "effects").glob("*.fx"))]


SEEDS = {"effects": list_effects, "images": list_images, "link": list_links, "models": list_models, "packs": list_packs,
         "terrains": list_terrains}


def main(kind, folder):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for index, content in enumerate(SEEDS[kind]()):
        (folder / f"seed-{index}").write_bytes(content)
    for found in (HERE / "found").glob(kind + "-*"):
        shutil.copy(found, folder)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
