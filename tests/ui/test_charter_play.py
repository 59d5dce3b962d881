"""Playing a level, and writing its scripts, under the real pointer and keys."""
from pathlib import Path

from driver import Atspi, Editor, WindowTest, drafts_hold, wait_for, walk, xdotool
from workbench import write

LEVEL = """<level version="1">
  <box name="Floor" position="0 -0.5 0" size="12 1 12"/>
  <box name="Wall" position="0 1 4" size="12 2 0.2"/>
  <player-start name="Start"/>
  <region name="Gate" position="0 1 3" size="2 2 2" script="gate.lua"/>
  <region name="Overhead" position="0 3 3" size="2 1 2"/>
  <spawner name="Ambush" position="-4 0 -4" trigger="Gate"/>
</level>"""
W_KEY = 25  # A hardware code, whatever is printed on the key.


def add_line(editor: Editor, line: str) -> None:
    editor.act("edit-script")
    view = editor.find("^Script source$", "text")
    wait_for(lambda: view.get_editable_text_iface().insert_text(0, line + "\n", len(line) + 1), "the text")


def find_line(log: Atspi.Accessible, text: str) -> Atspi.Accessible:
    return wait_for(lambda: next((node for node in walk(log) if node.get_name() == text), None), text)


class Play(WindowTest):
    def test_walk_reload_step_and_stop(self) -> None:
        write("gate.lua", "function on_enter(who) log('hello', who) end\n")
        editor = self.start(write("a.level.xml", LEVEL))
        editor.act("set-camera", "5 6 7 0 1 0")
        camera = editor.read_state("set-camera")
        editor.press("F5")
        wait_for(lambda: editor.read_state("player-view"), "the player's view")
        log = editor.find("^Event log$")
        xdotool("keydown", W_KEY)
        try:
            find_line(log, "Ambush #1 spawns")
        finally:
            xdotool("keyup", W_KEY)
        editor.press("space")
        find_line(log, "Player enters Overhead")
        editor.press("F6")
        wait_for(lambda: editor.read_state("pause-level"), "the pause")

        editor.click(find_line(log, "Gate: hello Player"))
        add_line(editor, "after(0, function() start('Ambush') error('oops') end)")
        find_line(log, "Gate: script reloaded")
        self.assertNotIn("Ambush #2 spawns", [node.get_name() for node in walk(log)])
        editor.act("step-level")
        find_line(log, "Ambush #2 spawns")
        find_line(log, 'Region "Gate": oops (line 1)')

        add_line(editor, "while true do end")
        find_line(log, "gate.lua was not reloaded, as it has an error. The run goes on as before")

        editor.act("undo")
        editor.act("undo")
        editor.click(find_line(log, "Ambush #2 spawns"))
        editor.press("Escape")
        wait_for(lambda: not editor.read_state("player-view"), "the stop")
        self.assertEqual(editor.read_state("set-camera"), camera)
        editor.act("save")
        self.assertEqual(Path("a.level.xml").read_text(), LEVEL)

    def test_a_script_of_an_untitled_level_survives_a_crash_and_is_saved_beside_it(self) -> None:
        editor = self.start("--example", "level-ambush")
        editor.act("select", "Gateway")
        add_line(editor, "-- mine")
        wait_for(lambda: drafts_hold("-- mine", "gateway.lua"), "the drafts")
        editor.kill()

        editor = self.start()
        editor.find("^Recovered unsaved changes to")
        editor.act("save-as-path", str(Path("b.level.xml").absolute()))
        wait_for(lambda: Path("b.level.xml").exists() and 'script="gateway.lua"' in Path("b.level.xml").read_text(),
                 "the link")
        self.assertTrue(Path("gateway.lua").read_text().startswith("-- mine\n"))
        self.assertIn("Gateway", [line["entity"] for line in self.ask("play", "b.level.xml")["log"]])
