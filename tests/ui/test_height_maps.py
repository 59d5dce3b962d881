"""Height maps and tiles in the window: importing, following the disk, resampling, a lost tile, and exporting."""
from pathlib import Path

import numpy
from driver import Editor, WindowTest, drafts_hold, wait_for
from tile_files import make_hill, make_record, write_tile
from workbench import write


def export(editor: Editor) -> numpy.ndarray:
    path = Path("out.r16").absolute()
    path.unlink(missing_ok=True)
    editor.act("export-height-map-to", str(path))
    wait_for(path.exists, "the export")
    return numpy.fromfile(path, "<u2")


class HeightMaps(WindowTest):
    def test_sculpting_outlasts_a_lost_file_and_new_maps(self) -> None:
        record = make_record(make_hill(20000), {})
        name = write_tile("elsewhere", record)
        editor = self.start(write("a.level.xml", f"""<level version="1">
  <terrain name="Land" shape="flat" lowest="0" resolution="129" grid="129 129" collides="false">
    <tile at="0 0" content="{name}"/>
  </terrain>
</level>"""))
        wait_for(lambda: editor.can("discard-lost-tiles"), "the tile to be missed")
        write_tile("a.terrain", record)
        wait_for(lambda: not editor.can("discard-lost-tiles"), "the tile to come back")

        editor.act("import-height-map-from", str(Path(write("map.raw", bytes(2 * 257 * 257))).absolute()))
        wait_for(lambda: editor.can("resample-sculpting"), "the other grid to be noticed")
        editor.act("resample-sculpting")
        wait_for(lambda: drafts_hold('grid="257 257"'), "the resampled draft")
        Path(write("new.raw", b"\1\0" * 257 * 257)).replace("map.raw")
        wait_for(lambda: export(editor).reshape(257, 257)[120, 200] == 20001, "the hill on the new map")

        editor.act("save")
        wait_for(lambda: 'grid="257 257"' in Path("a.level.xml").read_text(), "the level to be saved")
        editor.act("undo")
        self.assertEqual(export(editor).reshape(129, 129)[60, 100], 20001)
        self.assertFalse(Path("a.terrain", name + ".tile").exists())
