"""Models of flat colours for the window tests, and ways to read them off the window."""
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import Any, Callable

from driver import Atspi, Editor, WindowTest, wait_for, walk, xdotool
from model_files import Gltf
from PIL import Image, ImageChops

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)
Colour = tuple[int, int, int]
Box = tuple[int, int, int, int]


def seek(node: Any, name: str, role: str | None) -> Any:
    """The first that matches. Menus and the rows of tables are most of the window, and are passed over."""
    kind = node.get_role_name()
    if re.search(name, node.get_name()) and role in (None, kind):
        return node
    for index in range(0 if kind in ("menu bar", "tree table", "page tab") else node.get_child_count()):
        child = node.get_child_at_index(index)
        if child and (found := seek(child, name, role)):
            return found
    return None


class Viewer(Editor):
    def look(self, name: str, role: str | None = None) -> Any:
        return seek(self.root, name, role)

    def number(self, label: str) -> Any:
        return self.find(f"^{label}$", "slider")


class ViewerTest(WindowTest):
    def start(self, *arguments: str, **environment: str) -> Editor:
        editor = Viewer(*arguments, **environment)
        self.addCleanup(self.finish, editor)
        return editor


def squares(**looks: Colour | str) -> Gltf:
    """A row of unlit squares of a metre, by name, each with a colour or the name of an image."""
    gltf = Gltf()
    for index, (name, look) in enumerate(looks.items()):
        if isinstance(look, str):
            material = gltf.textured(uri=look)
        else:
            material = gltf.add("materials", pbrMetallicRoughness={"baseColorFactor": [c / 255 for c in look] + [1]})
        gltf["materials"][material].update(name=f"{name} paint", extensions={"KHR_materials_unlit": {}})
        mesh = gltf.mesh([0, 1, 2, 0, 2, 3], material, POSITION=[(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)],
                         TEXCOORD_0=[(0, 1), (1, 1), (1, 0), (0, 0)])
        gltf["meshes"][mesh]["name"] = name
        gltf.add("nodes", name=name, mesh=mesh, translation=[1.5 * index, 0, 0])
    gltf.add("scenes", nodes=list(range(len(looks))))
    return gltf


def add_clip(gltf: Gltf, name: str, seconds: float, height: float) -> Gltf:
    """It lifts the first node evenly."""
    sampler = {"input": gltf.accessor([0, seconds]), "output": gltf.accessor([(0, 0, 0), (0, height, 0)])}
    gltf.add("animations", name=name, samplers=[sampler],
             channels=[{"sampler": 0, "target": {"node": 0, "path": "translation"}}])
    return gltf


def photograph(editor: Editor) -> Image.Image:
    picture = editor.screenshot()
    box = editor.find("^Preview$", "image").get_extents(Atspi.CoordType.WINDOW)
    return picture.crop((box.x, box.y, box.x + box.width, box.y + box.height))


def locate(picture: Image.Image, colour: Colour) -> Box | None:
    """The box around all that has about that colour."""
    red, green, blue = ImageChops.difference(picture, Image.new("RGB", picture.size, colour)).split()
    return ImageChops.lighter(ImageChops.lighter(red, green), blue).point(lambda gap: 255 * (gap < 50)).getbbox()


def wait_for_colours(editor: Editor, *wanted: Colour) -> Image.Image:
    """Until, of red, green and blue, the picture has just these."""
    def look() -> Image.Image | None:
        picture = photograph(editor)
        return picture if {colour for colour in (RED, GREEN, BLUE) if locate(picture, colour)} == set(wanted) else None
    return wait_for(look, f"the colours {wanted}")


def click_colour(editor: Editor, colour: Colour) -> None:
    picture = photograph(editor)
    box = locate(picture, colour)
    assert box
    x, y = editor.middle(editor.find("^Preview$", "image"))
    xdotool("mousemove", x + (box[0] + box[2] - picture.width) // 2, y + (box[1] + box[3] - picture.height) // 2,
            "sleep", 0.1, "click", 1)


def drop(editor: Editor, name: str, has_landed: Callable[[], Any], place: tuple[int, int] | None = None) -> None:
    """On the picture, or at that place. The source has to stay until the file has been asked for."""
    x, y = place or editor.middle(editor.find("^Preview$", "image"))
    source = subprocess.Popen([sys.executable, Path(__file__).with_name("drag_source.py"), name],
                              env={**os.environ, "GTK_A11Y": "none"})
    try:
        xdotool("search", "--sync", "--onlyvisible", "--pid", source.pid)
        moves = [word for step in range(1, 9)
                 for word in ("mousemove", 20 + (x - 20) * step // 8, 20 + (y - 20) * step // 8, "sleep", 0.1)]
        xdotool("sleep", 0.5, "mousemove", 20, 20, "sleep", 0.3, "mousedown", 1, *moves, "sleep", 0.5, "mouseup", 1)
        has_landed()
    finally:
        source.kill()
        source.wait()
    xdotool("windowfocus", "--sync", editor.window)


def find_row(editor: Editor, table: str, first: str) -> Any:
    """The row whose first cell begins so."""
    found = editor.look(f"^{table}$", "tree table")
    rows = found.get_child_at_index(1) if found else None
    for index in range(rows.get_child_count() if rows else 0):
        row = rows.get_child_at_index(index) if rows else None
        if row and seek(row.get_child_at_index(0), f"^{re.escape(first)}", "label"):
            return row
    return None


def read_row(editor: Editor, table: str, first: str) -> list[str]:
    row = find_row(editor, table, first)
    return [node.get_name() for node in walk(row) if node.get_role_name() == "label"] if row else []
