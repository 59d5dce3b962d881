#include "panels/charter/tool.h"

#include "panels/charter/commands.h"
#include "panels/charter/level-page.h"
#include "panels/widgets/file-names.h"
#include "resources/core/paths.h"
#include "runtime/level/editing/edits.h"

#include <string.h>

#define PREFIX "level-"
#define EXAMPLE "courtyard"

static bool opens(const GessoServices *services, const char *path)
{
    return gesso_path_has_suffix(path, GESSO_LEVEL_SUFFIX) || gesso_file_has_root(services->store, path, "level");
}

static GessoPage *open_page(const GessoServices *services, const char *path, GessoPage *opener,
                            GessoDiagnostics *problems)
{
    return gesso_level_page_open(services, path, problems);
}

static const GessoStarter *list_starters(void)
{
    static const GessoStarter example = {EXAMPLE, "Courtyard", "An ambush to play, with cover, patrols and tests",
                                         "thumbnails/" PREFIX EXAMPLE ".png", true};
    static GArray *starters;
    if (starters)
        return &g_array_index(starters, GessoStarter, 0);
    starters = g_array_new(TRUE, TRUE, sizeof(GessoStarter));
    for (const GessoLevelTemplate *row = gesso_level_templates; row->name; row++) {
        const GessoStarter starter = {
            .id = g_strconcat(PREFIX, row->name, NULL),
            .label = row->label,
            .description = row->description,
            .picture = g_strdup_printf("thumbnails/" PREFIX "%s.png", row->name),
        };
        g_array_append_val(starters, starter);
    }
    g_array_append_val(starters, example);
    return &g_array_index(starters, GessoStarter, 0);
}

static GessoPage *start(const GessoServices *services, const char *id, GessoDiagnostics *problems)
{
    if (g_str_equal(id, EXAMPLE)) {
        g_autofree char *example = gesso_path_in_examples("levels/" EXAMPLE GESSO_LEVEL_SUFFIX);
        return gesso_level_page_open(services, example, problems);
    }
    g_autofree char *path = gesso_make_numbered_untitled_path(services->store, "untitled" GESSO_LEVEL_SUFFIX);
    GessoNode *root = gesso_level_template_read(id + strlen(PREFIX), path, problems);
    if (!root)
        return NULL;
    g_autoptr(GessoPropertyDocument) document =
        gesso_property_document_new_untitled(path, gesso_level_get_stock_schemas(), root);
    gesso_store_add(services->store, GESSO_DOCUMENT(document));
    return gesso_level_page_open(services, path, problems);
}

static const GessoToolPanel panels[] = {
    {"properties", "Properties", "The properties of a level's entities appear here."},
    {"outliner", "Outliner", "The entities of a level appear here."},
    {"layers", "Layers", "The layers of a level appear here."},
    {"palette", "Palette", "What can be placed in a level appears here."},
    {"navigation", "Navigation", "A level's nav-meshes and paths appear here."},
    {"terrain", "Terrain", "The brushes for a level's terrain appear here."},
    {"events", "Events", "What happens while a level plays appears here."},
    {"script", "Script", "The script of a region appears here."},
    {0},
};

static const GessoToolFrame layout[] = {
    {"left", 250, 0, "outliner layers", false},
    {"left", 250, 0, "palette", false},
    {"right", 310, 490, "properties navigation terrain", false}, /* Just enough for the links of a spawner. */
    {"right", 310, 160, "problems events", false},
    {"bottom", 260, 0, "script", true},
    {0},
};

const GessoTool gesso_charter_tool = {
    .id = "charter",
    .product = "Level",
    .name = "Levels",
    .suffixes = (const char *const[]){"level.xml", NULL},
    .commands = gesso_charter_commands,
    .panels = panels,
    .layout = layout,
    .get_page_type = gesso_level_page_get_type,
    .list_starters = list_starters,
    .opens = opens,
    .open = open_page,
    .start = start,
};
