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


def call(path, interface, method, arguments):
    bus = Gio.bus_get_sync(Gio.BusType.SESSION)
    bus.call_sync("org.gesso.Gesso", path, interface, method, arguments, None, Gio.DBusCallFlags.NONE, -1)


def open_tab(path):
    call("/org/gesso/Gesso", "org.freedesktop.Application", "Open", GLib.Variant("(asa{sv})", ([path.as_uri()], {})))


def step_to_last(path):
    call("/org/gesso/Gesso/window/1", "org.gtk.Actions", "Activate", GLib.Variant("(sava{sv})", ("last-file", [], {})))


def write_folders(cli, folder):
    """In each, the model comes last, and too far from the small one that is opened first to be read ahead."""
    source = write_textured_model(folder / "source", TEXTURES)
    small = write_textured_model(folder / "small", 1, tint=(1, 0.3, 0.3))
    for kind, flags in ("png", []), ("txb", ["--textures", "txb"]):
        for name, model in [("yard", source), *((f"small-{index}", small) for index in range(8))]:
            subprocess.run([cli, "convert", model, folder / kind / f"{name}.bin", *flags], check=True,
                           stdout=subprocess.DEVNULL)
        yield folder / kind


def compare(cli, folder, screen, start_editor):
    folders = list(write_folders(cli, folder))
    for way, show in ("a step", step_to_last), ("a new tab", open_tab):
        runs = {each: [] for each in folders}
        for _ in range(ROUNDS + 1):
            for each, seconds in runs.items():
                with start_editor(each / "small-2.bin"):
                    time.sleep(QUIET_SECONDS)
                    began = time.monotonic()
                    show(each / "yard.bin")
                    seconds.append(watch(screen, began))
        slow, quick = (median(seconds[1:]) for seconds in runs.values())
        print(f"First frame with {TEXTURES} textures, in {way}: {quick * 1000:.0f} ms from .txb and {slow * 1000:.0f} "
              f"ms from PNG, {slow / quick:.1f} times sooner (at least 10: {verdict(slow / quick >= 10)})", flush=True)
