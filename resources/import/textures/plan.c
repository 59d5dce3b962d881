#include "resources/import/textures/plan.h"

#include "resources/core/paths.h"
#include "resources/formats/image-file.h"

static const char *const takes[] = {"same", "red", "green", "blue", "alpha", "grey", "black", "white", NULL};
static const char *const channel_names[] = {"red", "green", "blue", "alpha"};
static const char *const extensions[] = {GESSO_IMAGE_EXTENSIONS, NULL};

/* clang-format off */
#define CHANNEL(channel, title)                                                                                        \
    {channel "-file", GESSO_VALUE_PATH, .widget = GESSO_WIDGET_FILE, .suffixes = extensions, .stand_in = "This image", \
     .label = title " from", .group = (title), .tip = "Another image to take the channel from"},                       \
    {channel, GESSO_VALUE_KEYWORD, .initial = "same", .options = takes, .label = title " takes", .group = (title),     \
     .tip = "Which channel of that image; or its grey, or a constant"},                                                \
    {"invert-" channel, GESSO_VALUE_BOOL, .initial = "false", .widget = GESSO_WIDGET_TOGGLE,                           \
     .label = "Invert " channel, .group = (title)}
/* clang-format on */

static const GessoProperty properties[] = {
    {"source", GESSO_VALUE_PATH, .widget = GESSO_WIDGET_HIDDEN},
    CHANNEL("red", "Red"),
    CHANNEL("green", "Green"),
    CHANNEL("blue", "Blue"),
    CHANNEL("alpha", "Alpha"),
};

const GessoSchema gesso_texture_plan_schema = {
    .name = "texture",
    .properties = properties,
    .property_count = G_N_ELEMENTS(properties),
};

char *gesso_texture_plan_get(const GessoNode *root, const char *path, const char *name, GessoDiagnostics *problems)
{
    const GessoProperty *property = gesso_schema_find(&gesso_texture_plan_schema, name);
    const char *stored = root ? gesso_node_get(root, name) : NULL;
    if (property->type == GESSO_VALUE_PATH)
        return stored && *stored ? gesso_path_resolve(stored, path) : NULL;
    char *word =
        stored ? gesso_property_normalise(property, stored, (GessoPlace){path, root->line, 0}, problems) : NULL;
    return word ? word : g_strdup(property->initial);
}

bool gesso_texture_plan_check(const GessoNode *root, const char *path, GessoDiagnostics *problems)
{
    const GessoPlace place = {path, root->line, 0};
    const char *version = gesso_node_get(root, "version");
    const char *source = gesso_node_get(root, "source");
    if (!gesso_node_is(root, gesso_texture_plan_schema.name))
        gesso_diagnostics_error(problems, place, "the outermost element must be <texture>");
    else if (version && g_ascii_strtod(version, NULL) > GESSO_TEXTURE_PLAN_VERSION)
        gesso_diagnostics_error(problems, place,
                                "it is of version %.40s, and this Gesso reads up to version %d; use a newer Gesso",
                                version, GESSO_TEXTURE_PLAN_VERSION);
    else if (!source || !*source)
        gesso_diagnostics_error(problems, place, "<texture> needs a source, which names an image");
    else
        return true;
    return false;
}

static void warn_of_unknown_names(const GessoNode *root, const char *path, GessoDiagnostics *problems)
{
    for (guint i = 0; i < root->attributes->len; i++) {
        const char *name = g_array_index(root->attributes, GessoAttribute, i).name;
        if (!gesso_schema_find(&gesso_texture_plan_schema, name) && !g_str_equal(name, "version") &&
            !g_str_equal(name, "id"))
            gesso_diagnostics_warning(problems, (GessoPlace){path, root->line, 0}, "<texture> has no property “%.60s”",
                                      name);
    }
}

GessoTexturePlan gesso_texture_plan_read(const GessoNode *root, const char *path, GessoDiagnostics *problems)
{
    GessoTexturePlan plan = {0};
    if (!gesso_texture_plan_check(root, path, problems))
        return plan;
    warn_of_unknown_names(root, path, problems);
    plan.source = gesso_texture_plan_get(root, path, "source", problems);
    for (int channel = 0; channel < 4; channel++) {
        g_autofree char *file = g_strconcat(channel_names[channel], "-file", NULL);
        g_autofree char *invert = g_strconcat("invert-", channel_names[channel], NULL);
        g_autofree char *take = gesso_texture_plan_get(root, path, channel_names[channel], problems);
        g_autofree char *inverts = gesso_texture_plan_get(root, path, invert, problems);
        plan.files[channel] = gesso_texture_plan_get(root, path, file, problems);
        plan.channels[channel].inverts = g_str_equal(inverts, "true");
        for (int i = 0; takes[i]; i++)
            if (g_str_equal(takes[i], take))
                plan.channels[channel].take = i;
    }
    return plan;
}

void gesso_texture_plan_clear(GessoTexturePlan *plan)
{
    g_clear_pointer(&plan->source, g_free);
    for (int channel = 0; channel < 4; channel++)
        g_clear_pointer(&plan->files[channel], g_free);
}
