"""The large inputs of the benchmarks."""
import io
import struct
import sys
from pathlib import Path

import numpy
from PIL import Image

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "support"))

from model_files import Gltf  # noqa: E402

PHOTOGRAPHS = [f"/usr/share/backgrounds/mate/nature/{name}.jpg" for name in ("Garden", "LadyBird", "TwoWings", "Wood")]


def make_torus(rings, sides):
    """Points, normals, UVs and triangles."""
    u, v = (each.ravel() for each in numpy.meshgrid(numpy.linspace(0, 1, rings + 1), numpy.linspace(0, 1, sides + 1),
                                                    indexing="ij"))
    around, over = 2 * numpy.pi * u, 2 * numpy.pi * v
    outward = numpy.stack([numpy.cos(around), 0 * u, numpy.sin(around)], 1)
    normals = outward * numpy.cos(over)[:, None] + numpy.array([0, 1, 0]) * numpy.sin(over)[:, None]
    corner = (numpy.arange(rings)[:, None] * (sides + 1) + numpy.arange(sides)).ravel()
    triangles = (corner[:, None] + numpy.array([0, 1, sides + 2, 0, sides + 2, sides + 1])).reshape(-1, 3)
    floats = (each.astype("<f4") for each in (outward + 0.4 * normals, normals, numpy.stack([u, v], 1)))
    return *floats, triangles.astype("<u4")


def add_array(gltf, array, shape):
    limits = {"min": array.min(0).tolist(), "max": array.max(0).tolist()} if array.ndim > 1 else {}
    return gltf.add("accessors", bufferView=gltf.view(array.tobytes()), count=len(array), type=shape, **limits,
                    componentType=5126 if array.dtype.kind == "f" else 5125)


def make_primitive(gltf, points, normals, uvs, triangles):
    return {"indices": add_array(gltf, triangles.ravel(), "SCALAR"),
            "attributes": {"POSITION": add_array(gltf, points, "VEC3"), "NORMAL": add_array(gltf, normals, "VEC3"),
                           "TEXCOORD_0": add_array(gltf, uvs, "VEC2")}}


def encode_glb(*mesh):
    gltf = Gltf()
    node = gltf.add("nodes", mesh=gltf.add("meshes", primitives=[make_primitive(gltf, *mesh)]))
    gltf["scene"] = gltf.add("scenes", nodes=[node])
    return gltf.glb()


def encode_obj(points, normals, uvs, triangles):
    out = io.BytesIO()
    for keyword, rows in ("v", points), ("vt", uvs), ("vn", normals):
        numpy.savetxt(out, rows, keyword + " %.6f" * rows.shape[1])
    numpy.savetxt(out, numpy.repeat(triangles + 1, 3, 1), "f" + " %d/%d/%d" * 3)
    return out.getvalue()


def encode_ply(points, normals, uvs, triangles):
    properties = "".join(f"property float {name}\n" for name in ("x", "y", "z", "nx", "ny", "nz"))
    header = (f"ply\nformat binary_little_endian 1.0\nelement vertex {len(points)}\n{properties}"
              f"element face {len(triangles)}\nproperty list uchar int vertex_indices\nend_header\n")
    faces = numpy.zeros(len(triangles), [("count", "u1"), ("corners", "<u4", 3)])
    faces["count"], faces["corners"] = 3, triangles
    return header.encode() + numpy.hstack([points, normals]).tobytes() + faces.tobytes()


def encode_stl(points, normals, uvs, triangles):
    facets = numpy.zeros(len(triangles), [("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])
    facets["normal"], facets["corners"] = normals[triangles[:, 0]], points[triangles]
    return struct.pack("<80xI", len(triangles)) + facets.tobytes()


def write_tori(folder):
    """A million triangles in each format."""
    mesh = make_torus(1000, 500)
    for ending, encode in ("obj", encode_obj), ("glb", encode_glb), ("ply", encode_ply), ("stl", encode_stl):
        path = folder / f"torus.{ending}"
        path.write_bytes(encode(*mesh))
        yield path


def make_mosaic():
    """1024 x 1024, of four photographs. Its alpha is its green, mirrored."""
    mosaic = Image.new("RGB", (1024, 1024))
    for index, path in enumerate(PHOTOGRAPHS):
        with Image.open(path) as photograph:
            left, top = (photograph.width - 1536) // 2, (photograph.height - 1536) // 2
            square = photograph.crop((left, top, left + 1536, top + 1536)).reduce(3)
        mosaic.paste(square, (index % 2 * 512, index // 2 * 512))
    mosaic.putalpha(mosaic.getchannel("G").transpose(Image.FLIP_LEFT_RIGHT))
    return mosaic


def write_textured_model(folder, count, tint=(0.4, 1, 0.4)):
    """Small tori in rows, each with a PNG of its own."""
    gltf = Gltf()
    primitive = make_primitive(gltf, *make_torus(24, 12))
    tinted = numpy.asarray(make_mosaic().convert("RGB")) * tint + 90 * (numpy.array(tint) == 1)
    texels = tinted.clip(0, 255).astype("u1")
    folder.mkdir()
    for index in range(count):
        Image.fromarray(numpy.roll(texels, 20 * index, 0)).save(folder / f"skin-{index}.png")
        mesh = gltf.add("meshes", primitives=[{**primitive, "material": gltf.textured(uri=f"skin-{index}.png")}])
        gltf.add("nodes", mesh=mesh, translation=[index % 7 * 3, 0, index // 7 * 3])
    (folder / "yard.glb").write_bytes(gltf.glb())
    return folder / "yard.glb"
