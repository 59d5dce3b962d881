"""Drives the real window as a user does: xdotool for the pointer and keys, AT-SPI to read it, D-Bus for menu items."""
import os
import re
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import gi
from PIL import Image
from workbench import PROGRAMS, Workbench

gi.require_version("Atspi", "2.0")
from gi.repository import Atspi, Gio, GLib  # noqa: E402

NAME = "org.gesso.Gesso"
PATIENCE = int(os.environ.get("GESSO_TEST_PATIENCE", 90))


def wait_for(condition, what):
    """Returns the first true result. A widget may go while it is read, which counts as not yet."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        while GLib.MainContext.default().iteration(False):
            pass
        try:
            result = condition()
        except GLib.Error:
            result = None
        if result:
            return result
        time.sleep(0.05)
    raise AssertionError(f"waited in vain for {what}")


def xdotool(*words):
    return subprocess.run(["xdotool", *map(str, words)], check=True, capture_output=True, text=True).stdout


def walk(node):
    yield node
    for index in range(node.get_child_count()):
        child = node.get_child_at_index(index)
        if child:
            yield from walk(child)


def walk_backwards(node):
    for index in reversed(range(node.get_child_count())):
        child = node.get_child_at_index(index)
        if child:
            yield from walk_backwards(child)
    yield node


def drafts_hold(*texts):
    """Only finished drafts count: one that is still being written would not survive a kill."""
    folder = Path(os.environ["XDG_STATE_HOME"], "gesso", "recovery")
    try:
        stored = b"".join(path.read_bytes() for path in folder.rglob("*.draft"))
    except FileNotFoundError:
        return False
    return all(text.encode() in stored for text in texts)


class Editor:
    def __init__(self, *arguments, **environment):
        self.log = tempfile.TemporaryFile("w+")
        self.bus = Gio.bus_get_sync(Gio.BusType.SESSION)
        self.process = subprocess.Popen([PROGRAMS / "gesso", *arguments], stderr=self.log,
                                        env={**os.environ, "GTK_A11Y": "atspi", **environment})
        self.root = wait_for(self.find_root, "the window")
        self.window = wait_for(self.find_window, "the window to be shown")
        xdotool("windowfocus", "--sync", self.window)

    def find_root(self):
        assert self.process.poll() is None, self.read_log()
        desktop = Atspi.get_desktop(0)
        for index in range(desktop.get_child_count()):
            root = desktop.get_child_at_index(index)
            if root and root.get_process_id() == self.process.pid and root.get_child_count() > 0:
                root.set_cache_mask(Atspi.Cache.NONE)
                return root
        return None

    def find_window(self):
        found = subprocess.run(["xdotool", "search", "--onlyvisible", "--pid", str(self.process.pid)],
                               capture_output=True, text=True).stdout.split()
        return found[0] if found else None

    def read_log(self):
        self.log.seek(0)
        return self.log.read()

    def kill(self):
        if self.process.poll() is not None:
            return
        self.process.kill()
        self.process.wait()
        owner = GLib.Variant("(s)", (NAME,))
        wait_for(lambda: not self.bus.call_sync("org.freedesktop.DBus", "/", "org.freedesktop.DBus", "NameHasOwner",
                                                owner, None, 0, -1)[0], "the editor to leave the bus")

    def call(self, method, arguments, path="/window/1"):
        return self.bus.call_sync(NAME, "/org/gesso/Gesso" + path, "org.gtk.Actions", method, arguments, None, 0, -1)

    def act(self, action, parameter=None, path="/window/1"):
        kind = "d" if isinstance(parameter, float) else "s"
        given = [] if parameter is None else [GLib.Variant(kind, parameter)]
        self.call("Activate", GLib.Variant("(sava{sv})", (action, given, {})), path)

    def act_together(self, *actions):
        """Sends them all before any is answered, so that the window has no time to finish one's work first."""
        self.process.send_signal(signal.SIGSTOP)
        for action in actions:
            self.bus.call(NAME, "/org/gesso/Gesso/window/1", "org.gtk.Actions", "Activate",
                          GLib.Variant("(sava{sv})", (action, [], {})), None, 0, -1)
        self.bus.flush_sync()
        self.process.send_signal(signal.SIGCONT)

    def can(self, action):
        return self.call("Describe", GLib.Variant("(s)", (action,)))[0][0]

    def read_state(self, action):
        return self.call("Describe", GLib.Variant("(s)", (action,)))[0][2][0]

    def look(self, name, role=None):
        """The last widget whose name matches, or None."""
        return next((node for node in walk_backwards(self.root)
                     if re.search(name, node.get_name()) and (role is None or role == node.get_role_name())), None)

    def find(self, name, role=None):
        return wait_for(lambda: self.look(name, role), f"a widget named {name!r}")

    def number(self, label):
        return wait_for(lambda: next((node for node in walk(self.root) if node.get_name() == label
                                      and "Value" in node.get_interfaces()), None), f"a number named {label!r}")

    def code(self):
        view = self.find("^Shader source$", "text")
        return Atspi.Text.get_text(view, 0, Atspi.Text.get_character_count(view))

    def middle(self, node):
        box = node.get_extents(Atspi.CoordType.WINDOW)
        geometry = xdotool("getwindowgeometry", self.window)
        left, top = map(int, re.search(r"Position: (-?\d+),(-?\d+)", geometry).groups())
        border = 5
        return left + border + box.x + box.width // 2, top + border + box.y + box.height // 2

    def click(self, node):
        xdotool("mousemove", *self.middle(node), "sleep", 0.1, "click", 1)

    def drag(self, node, across):
        self.drag_from(*self.middle(node), across, 0)

    def drag_from(self, x, y, across, down):
        moves = [word for step in range(1, 11)
                 for word in ("mousemove", x + across * step // 10, y + down * step // 10, "sleep", 0.04)]
        xdotool("mousemove", x, y, "sleep", 0.1, "mousedown", 1, *moves, "sleep", 0.1, "mouseup", 1)

    def press(self, *keys):
        xdotool("key", "--delay", 60, *keys)

    def type(self, text):
        xdotool("type", "--delay", 15, text)

    def capture(self, action, name):
        path = Path(name).absolute()
        path.unlink(missing_ok=True)
        self.act(action, str(path))
        wait_for(path.exists, name)
        with Image.open(path) as picture:
            return picture.convert("RGB")

    def screenshot(self, name="window.png"):
        """Waits for the finished preview."""
        return self.capture("screenshot", name)

    def shown_colour(self):
        """In the middle of the preview, as the window shows it."""
        box = self.find("^Preview$", "image").get_extents(Atspi.CoordType.WINDOW)
        return self.screenshot().getpixel((box.x + box.width // 2, box.y + box.height // 2))

    def wait_for_colour(self, wanted):
        wait_for(lambda: all(abs(a - b) <= 2 for a, b in zip(self.shown_colour(), wanted)), f"the colour {wanted}")


class WindowTest(Workbench):
    def start(self, *arguments, **environment):
        editor = Editor(*arguments, **environment)
        self.addCleanup(self.finish, editor)
        return editor

    def finish(self, editor):
        status = editor.process.poll()
        editor.kill()
        self.assertIn(status, (None, 0, -9), editor.read_log())
        self.assertNotRegex(editor.read_log(), "CRITICAL|Gtk-WARNING")
        editor.log.close()
