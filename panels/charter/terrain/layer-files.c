#include "panels/charter/terrain/layer-files.h"

#include "resources/formats/extensions.h"
#include "runtime/level/types.h"

#define SEPARATORS "-_ ."

/* What the common libraries of textures call each map, the likeliest first. */
static const char *const colour_words[] = {"basecolor", "base_color", "colour", "color",
                                           "albedo",    "diffuse",    "diff",   NULL};
static const char *const normal_words[] = {"normal", "Normal", "NormalGL", "nor_gl", "normal-ogl", NULL};
static const char *const height_words[] = {"height", "Height", "Displacement", "displacement", "disp", NULL};

const char *const *gesso_ground_get_suffixes(void)
{
    return gesso_schema_find(&gesso_entity_type_of_kind(GESSO_ENTITY_TERRAIN_LAYER)->schema, "texture")->suffixes;
}

/* A file's name, about the word that says that it holds colours. */
typedef struct {
    char *before, *after;
} Stem;

static Stem split_name(const char *name)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    for (const char *const *word = colour_words; *word; word++) {
        const char *found = g_strrstr(lower, *word);
        const size_t start = found ? (size_t)(found - lower) : 0;
        if (start > 1 && strchr(SEPARATORS, name[start - 1]) && strchr(SEPARATORS, name[start + strlen(*word)]))
            return (Stem){g_strndup(name, start), g_strdup(name + start + strlen(*word))};
    }
    const char *dot = strrchr(name, '.');
    g_autofree char *bare = g_strndup(name, (size_t)(dot - name));
    return (Stem){g_strconcat(bare, strchr(bare, '_') ? "_" : "-", NULL), g_strdup(dot)};
}

static void add_map(GStrvBuilder *values, const char *folder, Stem stem, const char *property, const char *const *words)
{
    for (; *words; words++) {
        g_autofree char *path = g_strconcat(folder, "/", stem.before, *words, stem.after, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            g_strv_builder_add_many(values, property, path, NULL);
            return;
        }
    }
}

char **gesso_ground_describe_file(const char *path)
{
    if (!gesso_path_has_any_extension(path, gesso_ground_get_suffixes()))
        return NULL;
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *file = g_path_get_basename(path);
    const Stem stem = split_name(file);
    g_autofree char *name = g_utf8_make_valid(stem.before, (gssize)strlen(stem.before) - 1);
    name[0] = g_ascii_toupper(name[0]);
    g_autoptr(GStrvBuilder) values = g_strv_builder_new();
    g_strv_builder_add_many(values, "name", g_strdelimit(name, "-_", ' '), "ground", "plain", "texture", path, NULL);
    add_map(values, folder, stem, "normal-map", normal_words);
    add_map(values, folder, stem, "displacement", height_words);
    g_free(stem.before);
    g_free(stem.after);
    return g_strv_builder_end(values);
}
