#include "panels/shader/commands.h"

#define ITEM(action, label, menu, section, shortcut)                                                                   \
    {                                                                                                                  \
        action, label, menu, section, shortcut, NULL, NULL                                                             \
    }
#define TOGGLE(action, label, menu, section, shortcut)                                                                 \
    {                                                                                                                  \
        action, label, menu, section, shortcut, NULL, "true"                                                           \
    }
#define CHOICE(action, label, menu, section, shortcut)                                                                 \
    {                                                                                                                  \
        action, label, menu, section, shortcut, "s", "''"                                                              \
    }
#define SNIPPET(name, label)                                                                                           \
    {                                                                                                                  \
        "insert-snippet::" name, label, "Effect/Insert Snippet", 1, NULL, "s", NULL                                    \
    }
#define SCRIPTED(action, type)                                                                                         \
    {                                                                                                                  \
        action, NULL, NULL, 0, NULL, type, NULL                                                                        \
    }

const GessoCommand gesso_shader_commands[] = {
    ITEM("export-material", "Export Material…", "File", 0, "<Control>e"),
    ITEM("save-picture", "Save Picture…", "File", 0, "<Control><Shift>e"),

    ITEM("find", "Find…", "Edit", 0, "<Control>f"),
    ITEM("replace", "Find and Replace…", "Edit", 0, "<Control>h"),
    ITEM("find-next", "Find Next", "Edit", 0, "<Control>g"),
    ITEM("find-previous", "Find Previous", "Edit", 0, "<Control><Shift>g"),
    ITEM("go-to-line", "Go to Line…", "Edit", 0, "<Control>l"),
    ITEM("complete", "Complete Word", "Edit", 1, "<Control>space"),
    ITEM("toggle-comment", "Toggle Comment", "Edit", 1, "<Control>slash"),

    CHOICE("layout::both", "Show Preview and Code", "View", 0, NULL),
    CHOICE("layout::preview", "Show Preview Only", "View", 0, NULL),
    CHOICE("layout::code", "Show Code Only", "View", 0, NULL),

    ITEM("compile", "Compile Now", "Effect", 0, "F5"),
    TOGGLE("compile-as-typed", "Compile as You Type", "Effect", 0, "<Shift>F5"),
    ITEM("next-problem", "Go to Next Problem", "Effect", 0, "F8"),
    SNIPPET("slider", "Slider"),
    SNIPPET("colour", "Colour"),
    SNIPPET("toggle", "Toggle"),
    SNIPPET("choice", "Choice"),
    SNIPPET("texture", "Texture with Sampler"),
    SNIPPET("lighting", "Lighting"),
    SNIPPET("technique", "Technique"),
    ITEM("next-technique", "Use Next Technique", "Effect", 1, "F7"),
    ITEM("new-instance", "New Instance", "Effect", 2, NULL),
    ITEM("open-parent", "Open Parent", "Effect", 2, NULL),
    ITEM("choose-effect", "Choose Effect…", "Effect", 2, NULL),
    ITEM("copy-effect", "Edit a Copy of the Effect…", "Effect", 2, NULL),
    ITEM("reset-values", "Reset All Values", "Effect", 3, NULL),
    ITEM("remove-leftovers", "Remove Kept Values", "Effect", 3, NULL),

    CHOICE("shape::ball", "Material Ball", "Preview/Shape", 0, "<Alt>1"),
    CHOICE("shape::sphere", "Sphere", "Preview/Shape", 0, "<Alt>2"),
    CHOICE("shape::cube", "Cube", "Preview/Shape", 0, "<Alt>3"),
    CHOICE("shape::cylinder", "Cylinder", "Preview/Shape", 0, "<Alt>4"),
    CHOICE("shape::torus", "Torus", "Preview/Shape", 0, "<Alt>5"),
    CHOICE("shape::plane", "Plane", "Preview/Shape", 0, "<Alt>6"),
    CHOICE("shape::quad", "Full-Screen Quad", "Preview/Shape", 0, "<Alt>7"),
    CHOICE("shape::model", "Your Model", "Preview/Shape", 0, "<Alt>8"),
    ITEM("choose-model", "Choose Model…", "Preview", 0, NULL),
    CHOICE("backdrop::studio", "Gradient", "Preview/Backdrop", 1, NULL),
    CHOICE("backdrop::environment", "Environment", "Preview/Backdrop", 1, NULL),
    CHOICE("backdrop::black", "Black", "Preview/Backdrop", 1, NULL),
    CHOICE("backdrop::grey", "Grey", "Preview/Backdrop", 1, NULL),
    CHOICE("backdrop::white", "White", "Preview/Backdrop", 1, NULL),
    ITEM("choose-environment", "Choose Environment…", "Preview", 1, NULL),
    ITEM("use-studio", "Use Studio Environment", "Preview", 1, NULL),
    ITEM("frame", "Frame the Subject", "Preview", 2, NULL),
    ITEM("reset-view", "Reset Camera and Light", "Preview", 2, NULL),
    TOGGLE("antialias", "Antialias", "Preview", 2, NULL),
    TOGGLE("show-light", "Show Light Handle", "Preview", 2, NULL),
    TOGGLE("play", "Play", "Preview", 3, "F6"),
    ITEM("rewind", "Rewind", "Preview", 3, "<Shift>F6"),

    SCRIPTED("export-material-to", "s"),
    SCRIPTED("save-picture-to", "s"),
    SCRIPTED("use-model", "s"),
    SCRIPTED("use-environment", "s"),
    SCRIPTED("use-effect", "s"),
    SCRIPTED("open-include", "s"),
    SCRIPTED("set-time", "d"),
    {"use-technique", NULL, NULL, 0, NULL, "s", "''"},
};

G_STATIC_ASSERT(G_N_ELEMENTS(gesso_shader_commands) == GESSO_SHADER_COMMAND_COUNT);
