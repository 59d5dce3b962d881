"""A small window to drag a file from, as from a file manager."""
import sys
from pathlib import Path

import gi

gi.require_version("Gdk", "4.0")
gi.require_version("Gtk", "4.0")
from gi.repository import Gdk, GLib, Gtk  # noqa: E402

label = Gtk.Label(label="File")
uri = GLib.Bytes(f"{Path(sys.argv[1]).absolute().as_uri()}\r\n".encode())
label.add_controller(Gtk.DragSource(content=Gdk.ContentProvider.new_for_bytes("text/uri-list", uri)))
Gtk.Window(child=label, decorated=False, default_width=100, default_height=100).present()
GLib.MainLoop().run()
