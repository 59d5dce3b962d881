"""How soon the window shows a model with all of its textures, as seen on the screen."""
import struct
import subprocess
import time
from statistics import median

import numpy
from commands import verdict
from gi.repository import Gio, GLib
from made_files import write_textured_model

ROUNDS, TEXTURES = 5, 50
POLL_SECONDS, QUIET_SECONDS = 0.004, 2.5


def count_green(screen):
    header, colours = struct.unpack_from(">I72xI", screen)
    pixels = numpy.frombuffer(screen, "u1", offset=header + 12 * colours).reshape(-1, 4)[::53].astype("i2")
    return int(numpy.sum(pixels[:, 1] > numpy.maximum(pixels[:, 0], pixels[:, 2]) + 20))


def watch(screen, began):
    """Seconds until 97% of the final green is there. An untextured model has none."""
    seen = [(0, count_green(screen))]
    while time.monotonic() - began < seen[-1][0] + QUIET_SECONDS or seen[-1][1] < 100:
        if time.monotonic() - began > 60:
            raise TimeoutError("the model did not show")
        time.sleep(POLL_SECONDS)
        green = count_green(screen)
        if green != seen[-1][1]:
            seen.append((time.monotonic() - began, green))
    return next(moment for moment, green in seen if green >= 0.97 * seen[-1][1])


def time_opening(screen, path):
    bus = Gio.bus_get_sync(Gio.BusType.SESSION)
    began = time.monotonic()
    bus.call("org.gesso.Gesso", "/org/gesso/Gesso", "org.freedesktop.Application", "Open",
             GLib.Variant("(asa{sv})", ([path.as_uri()], {})), None, Gio.DBusCallFlags.NONE, -1)
    return watch(screen, began)


def write_models(cli, folder):
    """Each is alone in a folder, so that the viewer has not read ahead."""
    source = write_textured_model(folder / "source", TEXTURES)
    paths = {"first": write_textured_model(folder / "first", 1, tint=(1, 0.3, 0.3)),
             "PNG": folder / "png/yard.bin", ".txb": folder / "txb/yard.bin"}
    subprocess.run([cli, "convert", source, paths["PNG"]], check=True, stdout=subprocess.DEVNULL)
    subprocess.run([cli, "convert", source, paths[".txb"], "--textures", "txb"], check=True, stdout=subprocess.DEVNULL)
    return paths


def compare(cli, folder, screen, start_editor):
    paths = write_models(cli, folder)
    runs = {"PNG": [], ".txb": []}
    for _ in range(ROUNDS + 1):
        for kind, seconds in runs.items():
            with start_editor(paths["first"]):
                time.sleep(QUIET_SECONDS)
                seconds.append(time_opening(screen, paths[kind]))
    slow, quick = (median(seconds[1:]) for seconds in runs.values())
    print(f"First frame with {TEXTURES} textures: {quick * 1000:.0f} ms from .txb and {slow * 1000:.0f} ms from PNG, "
          f"{slow / quick:.1f} times sooner (at least 10: {verdict(slow / quick >= 10)})")
