"""The real window: pending edits, file names, and what is in view."""
import os
from collections.abc import Callable
from pathlib import Path
from xml.etree import ElementTree

from driver import Editor, WindowTest, wait_for, walk, xdotool
from gi.repository import Atspi
from workbench import effect, write

PARAMETERS = "float Level = 0.2; // GUI_SLIDER MIN[0] MAX[1]\nfloat3 Tint = {1, 1, 1}; // GUI_COLOUR"
FLAT = effect(PARAMETERS, "return float4(Level * Tint, 1);")
MATERIAL = "flat.material.xml"


def read_value(name: str, path: str = MATERIAL) -> str | None:
    values = {each.get("name"): each.get("value") for each in ElementTree.parse(path).iter("param")}
    return values.get(name)


def type_level(editor: Editor, text: str) -> None:
    editor.click(editor.number("Level"))
    editor.type(text)


def focus_dialog(title: str) -> None:
    xdotool("search", "--sync", "--onlyvisible", "--name", title, "windowfocus", "--sync")


def holds_text(editor: Editor, start: str) -> bool:
    entries = (node for node in walk(editor.root) if node.get_role_name() == "text")
    return any(Atspi.Text.get_text(node, 0, len(start)) == start for node in entries)


def confirm_until(is_done: Callable[[], bool], what: str) -> None:
    """A dialog that is still busy with what was typed lets the key pass."""
    wait_for(lambda: is_done() or xdotool("key", "Return", "sleep", 1), what)


class PendingEdits(WindowTest):
    def open_material(self) -> Editor:
        editor = self.start(write("flat.fx", FLAT))
        editor.wait_for_colour((51, 51, 51))
        editor.act("export-material-to", os.path.abspath(MATERIAL))
        wait_for(Path(MATERIAL).exists, "the export")
        editor.act("open", os.path.abspath(MATERIAL), path="")
        editor.find(f"^{MATERIAL}", "frame")
        editor.wait_for_colour((51, 51, 51))
        return editor

    def test_a_typed_number_is_saved_and_exported(self) -> None:
        editor = self.open_material()
        for text, keys in (("0.5", "ctrl+s"), ("0.75", "ctrl+alt+s")):
            type_level(editor, text)
            editor.press(keys)
            wait_for(lambda: read_value("Level") == text, keys)
        type_level(editor, "0.25")
        editor.screenshot()
        editor.act("export-material-to", os.path.abspath("copy.material.xml"))
        wait_for(Path("copy.material.xml").exists, "the export")
        self.assertEqual(read_value("Level", "copy.material.xml"), "0.25")

    def test_quitting_asks_about_a_typed_number(self) -> None:
        editor = self.open_material()
        type_level(editor, "0.5")
        editor.press("ctrl+q")
        editor.find("^Changes that are not saved")
        focus_dialog("^Save Changes")
        confirm_until(lambda: editor.process.poll() == 0, "the editor to quit")
        self.assertEqual(read_value("Level"), "0.5")

    def test_a_shortcut_keeps_the_colour_in_the_picker(self) -> None:
        editor = self.open_material()
        editor.click(editor.find("^Tint$", "push button"))
        editor.find("^Hex$")
        editor.press("Tab", "Tab")
        editor.type("f00")
        editor.press("ctrl+s")
        wait_for(lambda: read_value("Tint") == "1 0 0", "the save")
        wait_for(lambda: not editor.look("^Colour picker$"), "the picker to close")

    def test_a_name_typed_over_the_suggestion_keeps_the_whole_suffix(self) -> None:
        editor = self.open_material()
        editor.act("save-as")
        wait_for(lambda: holds_text(editor, MATERIAL), "the suggestion")
        focus_dialog("^Save As$")
        editor.type("rock")
        wait_for(lambda: holds_text(editor, "rock"), "the typing")
        confirm_until(Path("rock.material.xml").exists, "the save")
        self.assertFalse(Path("rock.xml").exists())


class Panels(WindowTest):
    def point_at_line(self, editor: Editor, line: int) -> None:
        view = editor.find("^Shader source$", "text")
        x, y = editor.middle(view)
        top = y - view.get_extents(Atspi.CoordType.WINDOW).height // 2
        xdotool("mousemove", x, top + 15 + 18 * (line - 1), "sleep", 0.1)

    def test_an_include_opens_from_its_line(self) -> None:
        write("one.fxh", "// One.\n")
        editor = self.start(write("flat.fx", '#include "one.fxh"\n' + FLAT))
        editor.screenshot()
        self.point_at_line(editor, 1)
        xdotool("keydown", "ctrl", "click", 1, "keyup", "ctrl")
        editor.find("^one.fxh", "frame")
        editor.press("ctrl+w")
        editor.find("^flat.fx", "frame")
        editor.screenshot()
        self.point_at_line(editor, 1)
        xdotool("click", 3)
        Atspi.Action.do_action(editor.find("^Open .one.fxh.$", "menu item"), 0)
        editor.find("^one.fxh", "frame")

    def test_the_menu_undoes_a_tuned_value(self) -> None:
        editor = self.start(write("flat.fx", FLAT))
        Atspi.Value.set_current_value(editor.number("Level"), 1)
        editor.wait_for_colour((255, 255, 255))
        self.point_at_line(editor, 1)
        xdotool("click", 3)
        Atspi.Action.do_action(editor.find("^_?Undo$", "menu item"), 0)
        editor.wait_for_colour((51, 51, 51))

    def test_typing_past_the_edges_keeps_the_scrollbars_allocated(self) -> None:
        editor = self.start("--example", "pbr")
        editor.click(editor.find("^Shader source$", "text"))
        editor.press("ctrl+End")
        editor.type("\nfloat4 x = lerp(1, 2, 3); " * 2 + "float y; " * 25 + "// Done.")
        wait_for(lambda: "// Done." in editor.code(), "the typing")
        editor.screenshot()
        self.assertNotIn("without a current allocation", editor.read_log())

    def test_the_time_slider_grows_until_it_is_rewound(self) -> None:
        editor = self.start(write("clock.fx", effect("float T : Time;", "return frac(T);")))
        editor.screenshot()
        editor.act("play")
        slider = editor.number("Time")
        editor.act("set-time", 50.0)
        editor.click(slider)
        editor.press("Escape", "End")
        wait_for(lambda: Atspi.Value.get_current_value(slider) == 80, "the end of the grown slider")
        editor.act("rewind")
        editor.press("End")
        wait_for(lambda: Atspi.Value.get_current_value(slider) == 20, "the end of the slider")

    def test_the_assembly_gets_room_and_says_when_it_is_out_of_date(self) -> None:
        editor = self.start(write("flat.fx", FLAT))
        editor.wait_for_colour((51, 51, 51))
        editor.act("panel-assembly")
        view = editor.find("^Assembly$", "text")
        wait_for(lambda: view.get_extents(Atspi.CoordType.WINDOW).height > 170, "room for the assembly")
        editor.click(editor.find("^Shader source$", "text"))
        editor.type("@")
        editor.find("^Out of date$", "label")
        editor.press("ctrl+z")
        wait_for(lambda: not editor.look("^Out of date$", "label"), "the mark to go")
