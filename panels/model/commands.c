#include "panels/model/commands.h"

#include "panels/model/actor/actor-session.h"
#include "panels/model/session/look.h"
#include "panels/widgets/filter-controls.h"
#include "panels/widgets/folder-stepper.h"
#include "panels/widgets/statistics-card.h"
#include "runtime/models/staging.h"
#include "runtime/render/light-rigs.h"
#include "runtime/render/tone-maps.h"

enum { ROOM = 256 };

static const GessoCommand fixed[] = {
    GESSO_STEPPER_COMMANDS,
    GESSO_ITEM("reload-model", "Reload Model", "File", -1, NULL),
    GESSO_ITEM("export-bin", "Export as .bin…", "File", 0, "<Control>e"),
    GESSO_ITEM("export-built", "Export as .bin with .txb Textures…", "File", 0, NULL),
    GESSO_ITEM("save-picture", "Save Picture…", "File", 0, "<Control><Shift>e"),

    GESSO_ITEM("next-chunk", "Select Next Chunk", "Model", 0, "n"),
    GESSO_ITEM("previous-chunk", "Select Previous Chunk", "Model", 0, "<Shift>n"),
    GESSO_ITEM("select-nothing", "Select Nothing", "Model", 0, "Escape"),
    GESSO_TOGGLE("isolate", "Isolate Selection", "Model", 1, "i"),
    GESSO_ITEM("hide-selected", "Hide Selection", "Model", 1, "h"),
    GESSO_ITEM("show-all", "Show All", "Model", 1, "<Shift>h"),
    GESSO_ITEM("frame", "Frame the Subject", "Model", 2, "f"),
    GESSO_ITEM("look-from::front", "Look from the Front", "Model/View", 2, "KP_1"),
    GESSO_ITEM("look-from::back", "Look from Behind", "Model/View", 2, NULL),
    GESSO_ITEM("look-from::side", "Look from the Side", "Model/View", 2, "KP_3"),
    GESSO_ITEM("look-from::other-side", "Look from the Other Side", "Model/View", 2, NULL),
    GESSO_ITEM("look-from::top", "Look from Above", "Model/View", 2, "KP_7"),
    GESSO_ITEM("look-from::bottom", "Look from Below", "Model/View", 2, NULL),
    GESSO_ITEM("reset-view", "Reset Camera and Light", "Model", 2, "~Home"),
    GESSO_TOGGLE("play", "Play", "Model", 3, "F6"),
    GESSO_ITEM("rewind", "Rewind", "Model/Animation", 3, "<Shift>F6"),
    GESSO_ITEM("step-back", "Step Back", "Model/Animation", 3, "<Alt>comma"),
    GESSO_ITEM("step-on", "Step On", "Model/Animation", 3, "<Alt>period"),
    GESSO_TOGGLE("loop", "Loop", "Model/Animation", 3, NULL),
    GESSO_ITEM("next-clip", "Play Next Clip", "Model/Animation", 4, "c"),
    GESSO_ITEM("previous-clip", "Play Previous Clip", "Model/Animation", 4, "<Shift>c"),
    GESSO_ITEM("rest-pose", "Show Rest Pose", "Model/Animation", 4, "t"),
    GESSO_CHOICE("texture-budget::4", "4 MiB", "Model/Streaming Budget", 5, NULL),
    GESSO_CHOICE("texture-budget::16", "16 MiB", "Model/Streaming Budget", 5, NULL),
    GESSO_CHOICE("texture-budget::64", "64 MiB", "Model/Streaming Budget", 5, NULL),
    GESSO_CHOICE("texture-budget::256", "256 MiB", "Model/Streaming Budget", 5, NULL),
    GESSO_CHOICE("texture-budget::1024", "1 GiB", "Model/Streaming Budget", 5, NULL),

    GESSO_ITEM("next-model-view", "Show Next View", "Shading", 1, "v"),
    GESSO_ITEM("previous-model-view", "Show Previous View", "Shading", 1, "<Shift>v"),
    GESSO_ITEM("next-light-rig", "Use Next Light Rig", "Shading/Light", 3, "e"),
    GESSO_ITEM("choose-environment", "Choose Environment…", "Shading/Light", 3, NULL),
    GESSO_ITEM("brighten", "Raise Exposure", "Shading/Light", 4, "bracketright"),
    GESSO_ITEM("darken", "Lower Exposure", "Shading/Light", 4, "bracketleft"),
    GESSO_TOGGLE("show-light", "Show Light Handle", "Shading/Light", 4, NULL),
    GESSO_TOGGLE("show-wireframe", "Show Wireframe", "Shading", 5, "w"),
    GESSO_TOGGLE("show-skeleton", "Show Skeleton", "Shading", 5, "b"),
    GESSO_TOGGLE("show-shadow", "Show Ground Shadow", "Shading", 5, "s"),
    GESSO_TOGGLE("show-grid", "Show Grid", "Shading", 5, "g"),
    GESSO_TOGGLE("show-person", "Show 1.8 m Figure", "Shading", 5, "p"),
    GESSO_TOGGLE("show-review", "Show Review", "Shading", 5, "r"),
    GESSO_TOGGLE("antialias", "Antialias", "Shading", 5, NULL),
    GESSO_STATISTICS_COMMAND("Shading", 5),
    GESSO_FILTER_COMMANDS("Shading/Filters", 5),
    GESSO_SAVE_FILTERED_COMMAND("Shading/Filters", 6),

    GESSO_ACTOR_COMMANDS,

    GESSO_SCRIPTED("export-bin-to", "s"),
    GESSO_SCRIPTED("export-built-to", "s"),
    GESSO_SCRIPTED("save-picture-to", "s"),
    GESSO_SCRIPTED("use-environment", "s"),
    GESSO_SCRIPTED("select-chunk", "s"),
    GESSO_SCRIPTED("set-exposure", "d"),
    GESSO_SCRIPTED("set-time", "d"),
    GESSO_SCRIPTED("set-speed", "d"),
    GESSO_SCRIPTED("set-length", "d"),
    GESSO_SCRIPTED("set-cross-fade", "d"),
    GESSO_CHOICE("play-clip", NULL, NULL, 0, NULL),
};

static const struct {
    const char *view, *key;
} view_keys[] = {
    {"lit", "1"},        {"base-colour", "2"}, {"roughness", "3"},     {"normals", "4"},      {"back-faces", "5"},
    {"uv-checker", "6"}, {"uv-layout", "7"},   {"texel-density", "8"}, {"bone-weights", "9"}, {"overdraw", "0"},
};

GessoCommand gesso_model_commands[ROOM];

static const char *find_view_key(const char *view)
{
    for (size_t i = 0; i < G_N_ELEMENTS(view_keys); i++)
        if (g_str_equal(view_keys[i].view, view))
            return view_keys[i].key;
    return NULL;
}

static const char *join(const char *start, const char *end)
{
    g_autofree char *joined = g_strconcat(start, end, NULL);
    return g_intern_string(joined);
}

static void add(size_t *count, GessoCommand command)
{
    g_assert(*count + 1 < ROOM);
    gesso_model_commands[(*count)++] = command;
}

void gesso_model_commands_fill(void)
{
    size_t count = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(fixed); i++)
        add(&count, fixed[i]);
    for (const GessoModelView *view = gesso_model_views; view->name; view++) {
        const bool is_lit = g_str_equal(view->group, gesso_model_views[0].group);
        add(&count, (GessoCommand)GESSO_CHOICE(join("model-view::", view->name), view->label,
                                               is_lit ? "Shading" : join("Shading/", view->group), 0,
                                               find_view_key(view->name)));
    }
    for (const GessoLightRig *rig = gesso_light_rigs; rig->name; rig++)
        add(&count, (GessoCommand)GESSO_CHOICE(join("light-rig::", rig->name), rig->label, "Shading/Light", 2, NULL));
    for (const GessoToneMapInfo *map = gesso_tone_maps; map->name; map++)
        add(&count, (GessoCommand)GESSO_CHOICE(join("tone-map::", map->name), map->label, "Shading/Tone Map", 2, NULL));
    for (const GessoModelBackdrop *kind = gesso_model_backdrops; kind->name; kind++)
        add(&count,
            (GessoCommand)GESSO_CHOICE(join("backdrop::", kind->name), kind->label, "Shading/Backdrop", 2, NULL));
}
