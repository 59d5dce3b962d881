"""A click starts a ripple, in Charter and in the shader preview."""
from pathlib import Path

from driver import Editor, WindowTest, wait_for, xdotool
from workbench import write

EFFECT = """#include "lib/ripples.fxh"
// It reads the time, as a screenshot of a still effect would wait for calm water.
float4 PS(GessoPixel pixel) : SV_Target
{
    float height = GessoRippleAt(pixel.WorldPosition, 1e-9 * gessoTime).Height;
    return abs(height) > 1e-4 ? float4(0.8, 0, 0.8, 1) : float4(0, 0.8, 0, 1);
}
technique11 Tell < string PreviewShape = "plane"; >
{
    pass { SetVertexShader(CompileShader(vs_5_0, GessoVS())); SetPixelShader(CompileShader(ps_5_0, PS())); }
}
"""
LEVEL = """<level version="1" view="0 3 2 0 0 0">
  <water name="Pool" position="1 -0.25 0" size="6 0.5 4" material="tell.fx" fade="30"/>
</level>"""


def find_colours(editor: Editor, channels: tuple[bool, bool, bool]) -> list[tuple[int, int]]:
    picture = editor.screenshot()
    places = [(x, y) for y in range(0, picture.height, 12) for x in range(0, picture.width, 12)]
    return [place for place in places
            if all(level > 200 if is_on else level < 30 for level, is_on in zip(picture.getpixel(place), channels))]


class Water(WindowTest):
    def click_on_water(self, editor: Editor) -> None:
        calm = wait_for(lambda: find_colours(editor, (False, True, False)), "calm water")
        self.assertEqual(find_colours(editor, (True, False, True)), [])
        x, y = (sum(axis) // len(calm) for axis in zip(*calm))
        xdotool("mousemove", "--window", editor.window, x, y, "sleep", 0.1, "click", 1)
        wait_for(lambda: find_colours(editor, (True, False, True)), "a ripple")

    def test_a_click_starts_a_ripple(self) -> None:
        write("tell.fx", EFFECT)
        editor = self.start(write("a.level.xml", LEVEL))
        self.click_on_water(editor)
        editor.act("save")
        self.assertEqual(Path("a.level.xml").read_text(), LEVEL)
        editor.act("open", str(Path("tell.fx").absolute()), path="")
        editor.find("^Preview$", "image")
        self.click_on_water(editor)
