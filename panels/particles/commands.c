#include "panels/particles/commands.h"

const GessoCommand gesso_particle_commands[] = {
    GESSO_ITEM("export-flipbook", "Export Flipbook Sheet…", "File", 0, "<Control>e"),
    GESSO_ITEM("export-frames", "Export Frame Sequence…", "File", 0, NULL),
    GESSO_ITEM("save-picture", "Save Picture…", "File", 0, "<Control><Shift>e"),

    GESSO_CHOICE("layout::both", "Show Preview and Emitters", "View", 0, NULL),
    GESSO_CHOICE("layout::preview", "Show Preview Only", "View", 0, NULL),
    GESSO_CHOICE("layout::emitters", "Show Emitters Only", "View", 0, NULL),

    GESSO_ITEM("edit-material", "Edit Material", "Particles", 8, NULL),
    GESSO_ITEM("next-problem", "Go to Next Problem", "Particles", 9, "F8"),

    GESSO_TOGGLE("play", "Play", "Preview", 0, "F6"),
    GESSO_ITEM("rewind", "Rewind", "Preview", 0, "<Shift>F6"),
    GESSO_ITEM("frame", "Frame the Subject", "Preview", 2, NULL),

    GESSO_SCRIPTED("export-flipbook-to", "(sa{sv})"),
    GESSO_SCRIPTED("export-frames-to", "(sa{sv})"),
    GESSO_SCRIPTED("save-picture-to", "s"),
    GESSO_SCRIPTED("set-time", "d"),
    {0},
};
