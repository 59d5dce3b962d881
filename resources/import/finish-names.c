#include "resources/import/finish.h"

#include <string.h>

enum { MAX_NAME_CHARACTERS = 200 };

/* Older tools write names in the code page of Windows. */
static char *make_valid(const char *name)
{
    if (g_utf8_validate(name, -1, NULL))
        return g_strdup(name);
    char *converted = g_convert(name, -1, "UTF-8", "WINDOWS-1252", NULL, NULL, NULL);
    return converted ? converted : g_utf8_make_valid(name, -1);
}

/* An empty one becomes `kind` and `number`, or `kind` alone for a number of 0. */
static void tidy(char **name, const char *kind, guint number)
{
    g_autofree char *valid = make_valid(*name ? *name : "");
    for (char *c = valid; *c; c++) {
        if (g_ascii_iscntrl(*c))
            *c = ' ';
    }
    g_strstrip(valid);
    g_free(*name);
    if (valid[0] != '\0')
        *name = g_utf8_substring(valid, 0, MIN(g_utf8_strlen(valid, -1), MAX_NAME_CHARACTERS));
    else
        *name = number > 0 ? g_strdup_printf("%s %u", kind, number) : make_valid(kind);
}

/* Each element of `array` begins with its name. The first to have a name keeps it. */
static void make_unique(GArray *array)
{
    g_autoptr(GHashTable) next_number = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) repeats = g_ptr_array_new();
    for (guint i = 0; i < array->len; i++) {
        char **name = (char **)(void *)(array->data + (size_t)i * g_array_get_element_size(array));
        if (g_hash_table_contains(next_number, *name))
            g_ptr_array_add(repeats, name);
        else
            g_hash_table_insert(next_number, *name, GUINT_TO_POINTER(2));
    }
    for (guint i = 0; i < repeats->len; i++) {
        char **name = repeats->pdata[i];
        g_autofree char *taken = g_steal_pointer(name);
        gpointer key = NULL;
        gpointer value = NULL;
        g_hash_table_lookup_extended(next_number, taken, &key, &value);
        guint number = GPOINTER_TO_UINT(value);
        do {
            g_free(*name);
            *name = g_strdup_printf("%s %u", taken, number++);
        } while (g_hash_table_contains(next_number, *name));
        g_hash_table_insert(next_number, key, GUINT_TO_POINTER(number));
        g_hash_table_insert(next_number, *name, GUINT_TO_POINTER(2));
    }
}

/* Artists name objects, and leave their meshes as Blender named them. */
static bool is_stock_name(const char *name)
{
    static const char *const stems[] = {"Circle", "Cone",  "Cube",   "Cylinder", "Icosphere",
                                        "Mesh",   "Plane", "Sphere", "Torus",    NULL};
    g_autofree char *stem = g_strndup(name, strcspn(name, "."));
    const char *rest = name + strlen(stem);
    return g_strv_contains(stems, stem) && rest[strspn(rest, ".0123456789")] == '\0';
}

static void name_chunks(GessoModel *model, const char *path)
{
    for (guint i = 0; i < model->parts->len; i++) {
        const GessoModelPart *part = gesso_model_get_part(model, i);
        GessoChunk *chunk = gesso_model_get_chunk(model, part->chunk);
        const char *object = gesso_model_get_node(model, part->node)->name;
        if (!object || !object[0] || (chunk->name && chunk->name[0] && !is_stock_name(chunk->name)))
            continue;
        g_free(chunk->name);
        chunk->name = g_strdup(object);
    }
    g_autofree char *stem = g_path_get_basename(path);
    char *dot = strrchr(stem, '.');
    if (dot && dot != stem)
        *dot = '\0';
    const bool is_alone = model->chunks->len == 1;
    for (guint i = 0; i < model->chunks->len; i++) {
        GessoChunk *chunk = gesso_model_get_chunk(model, i);
        tidy(&chunk->name, is_alone ? stem : "Chunk", is_alone ? 0 : i + 1);
        for (guint k = 0; chunk->targets && k < chunk->targets->len; k++)
            tidy(&g_array_index(chunk->targets, GessoMorphTarget, k).name, "Target", k + 1);
    }
    make_unique(model->chunks);
}

void gesso_model_finish_names(GessoModel *model, const char *path)
{
    name_chunks(model, path);
    for (guint i = 0; i < model->nodes->len; i++)
        tidy(&gesso_model_get_node(model, i)->name, "Node", i + 1);
    for (guint i = 0; i < model->materials->len; i++)
        tidy(&gesso_model_get_material(model, i)->name, "Material", i + 1);
    for (guint i = 0; i < model->clips->len; i++)
        tidy(&gesso_model_get_clip(model, i)->name, "Clip", i + 1);
    make_unique(model->clips);
    for (guint i = 0; i < model->images->len; i++) {
        GessoModelImage *image = gesso_model_get_image(model, i);
        g_autofree char *given = image->name;
        image->name = given && given[0] != '\0' ? make_valid(given) : g_strdup_printf("Image %u", i + 1);
    }
}
