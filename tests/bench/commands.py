"""Benchmarks of whole commands beside their peers."""
import json
import subprocess
import tempfile
import time
from statistics import median

import numpy
from made_files import make_mosaic, write_tori
from PIL import Image

ROUNDS = 7


def verdict(holds):
    return "met" if holds else "MISSED"


def time_process(command):
    """Seconds, seconds of processor time, and the MiB of its largest process. GNU time starts small, as we do not."""
    with tempfile.NamedTemporaryFile("r") as usage:
        began = time.monotonic()
        subprocess.run(["time", "--output", usage.name, "--format", "%U %S %M", *map(str, command)], check=True,
                       stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        seconds = time.monotonic() - began
        user, system, kibibytes = map(float, usage.read().split())
    return seconds, user + system, kibibytes / 1024


def race(*commands):
    """They take turns, and the first round only warms the caches."""
    rounds = [[time_process(command) for command in commands] for _ in range(ROUNDS + 1)][1:]
    return [[median(column) for column in zip(*runs)] for runs in zip(*rounds)]


def models(cli, folder):
    aims = {".obj": 2, ".glb": 1.5, ".ply": 1, ".stl": 1}
    for path in write_tori(folder):
        ours, theirs = race([cli, "render", path, "--size", "1000x600", "-o", folder / "ours.png"],
                            ["f3d", "--dry-run", path, "--output", folder / "theirs.png"])
        gain, aim = theirs[0] / ours[0], aims[path.suffix]
        print(f"A million triangles, {path.suffix}: {ours[0]:.2f} s ({ours[1]:.2f} of processor time) beside F3D's "
              f"{theirs[0]:.2f} s ({theirs[1]:.2f}), {gain:.2f} times as fast (over {aim}: {verdict(gain > aim)}); "
              f"{ours[2]:.0f} MiB beside {theirs[2]:.0f} ({verdict(ours[2] <= theirs[2])})", flush=True)
    told = json.loads(subprocess.check_output([cli, "convert", folder / "torus.glb", folder / "torus.bin", "--json"]))
    print(f"As .bin: {told['bytes_with_normals'] / 1e6:.1f} MB with normals, {told['bytes'] / 1e6:.1f} MB as built; "
          f"they are rebuilt to within {told['chunks'][0]['normal_error_degrees']:.2f} degrees")


def measure_psnr(path, original, channels):
    with Image.open(path) as decoded:
        errors = numpy.asarray(decoded.convert("RGBA"), float) - numpy.asarray(original.convert("RGBA"), float)
    return 10 * numpy.log10(255**2 / numpy.mean(errors[..., channels]**2))


def compress(cli, folder):
    for form, mode in ("bc1", "RGB"), ("bc3", "RGBA"):
        picture, source = make_mosaic().convert(mode), folder / "mosaic.png"
        picture.save(source)
        for work, our_flags, their_flags in ("one mip", ["--no-mips"], ["-nomips"]), ("all mips", [], []):
            outputs = folder / "ours.dds", folder / "theirs.dds"
            ours, theirs = race([cli, "convert", source, outputs[0], "--format", form, "--role", "colour", *our_flags],
                                ["nvcompress", "-fast", "-nocuda", f"-{form}", *their_flags, source, outputs[1]])
            print(f"{form.upper()}, {work}: {ours[0] * 1000:.0f} ms ({ours[1] * 1000:.0f} of processor time) beside "
                  f"nvcompress's {theirs[0] * 1000:.0f} ms ({theirs[1] * 1000:.0f}), {theirs[0] / ours[0]:.2f} times "
                  f"as fast ({verdict(ours[0] < theirs[0])})", flush=True)
        for name, channels in [("colour", [0, 1, 2]), ("alpha", [3])][:len(mode) - 2]:
            mine, peer = (measure_psnr(path, picture, channels) for path in outputs)
            print(f"{form.upper()}, {name}: {mine:.2f} dB beside {peer:.2f} (within 0.3: {verdict(mine > peer - 0.3)})")
