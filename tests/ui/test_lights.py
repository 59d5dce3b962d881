"""Too many lights are among Charter's problems for as long as they are in view."""
from driver import WindowTest, wait_for
from workbench import write

LAMPS = '<light position="0 2 0" intensity="0.02" range="3"/>\n' * 129
LEVEL = f"""<level version="1" view="0 6 8 0 0 0">
  <lighting way="deferred"/>
  <box name="Floor" position="0 -0.5 0" size="10 1 10"/>
  <group name="Crowd">{LAMPS}</group>
</level>"""
WARNING = "more than 128 lights"


class Lights(WindowTest):
    def test_too_many_are_a_problem(self) -> None:
        editor = self.start(write("a.level.xml", LEVEL))
        editor.find(WARNING)
        editor.act("select", "Crowd")
        editor.act("delete")
        wait_for(lambda: not editor.look(WARNING), "the warning to go")
        editor.act("save")
