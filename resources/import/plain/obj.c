#include "resources/core/files.h"
#include "resources/core/paths.h"
#include "resources/import/plain/mtl.h"
#include "resources/import/plain/obj-mesh.h"
#include "resources/import/readers.h"

#define MOST_LIBRARIES 256

/* Sorts the faces into a chunk for each object, group and material. */
typedef struct {
    GessoModel *model;
    GessoSpan text;
    const char *path;
    GessoDiagnostics *problems;
    GHashTable *libraries; /* The names that have been asked for. */
    bool lacks_library;
    GHashTable *defined;                    /* From a name to its GessoMtlMaterial. */
    GHashTable *nodes, *chunks, *materials; /* From a key to an index plus 1. */
    GPtrArray *runs;                        /* For each chunk, a GArray of GessoObjRun. */
    const char *names[GESSO_OBJ_SMOOTHING]; /* Those in force, each the only copy of its text. */
    GStringChunk *texts;
    uint32_t smoothing;
} Sorter;

/* A path of the exporter's machine is looked for beside the model. */
static char *find_library(const char *name, const char *path)
{
    const char *base = name + strlen(name);
    while (base > name && !strchr("/\\", base[-1]))
        base--;
    const char *const guesses[] = {name, base};
    for (size_t i = 0; i < G_N_ELEMENTS(guesses); i++) {
        g_autofree char *found = gesso_path_resolve(guesses[i], path);
        if (gesso_file_exists(NULL, found))
            return g_steal_pointer(&found);
    }
    return NULL;
}

static bool read_library(Sorter *sorter, const char *name)
{
    g_autofree char *path = find_library(name, sorter->path);
    if (!path || g_ptr_array_find_with_equal_func(sorter->model->files, path, g_str_equal, NULL))
        return path != NULL;
    g_ptr_array_add(sorter->model->files, g_strdup(path));
    g_autoptr(GBytes) bytes = gesso_file_read(path, GESSO_MAX_TEXT_BYTES, (GessoPlace){0}, NULL);
    return bytes && gesso_mtl_read(bytes, path, sorter->defined, sorter->problems);
}

/* The line is one name that may have spaces, or a list of names. Failing both, a renamed model's own name is tried. */
static void read_libraries(Sorter *sorter, GessoSpan line)
{
    char *name = gesso_scan_name(line);
    if (!g_hash_table_add(sorter->libraries, name) || g_hash_table_size(sorter->libraries) > MOST_LIBRARIES || !*name ||
        read_library(sorter, name))
        return;
    g_auto(GStrv) words = g_strsplit_set(name, " \t", MOST_LIBRARIES);
    bool found = false;
    for (char **word = words; words[1] && *word; word++)
        found |= **word && read_library(sorter, *word);
    g_autofree char *own = g_path_get_basename(sorter->path);
    if (strrchr(own, '.'))
        *strrchr(own, '.') = '\0';
    g_autofree char *namesake = g_strconcat(own, ".mtl", NULL);
    if (found || read_library(sorter, namesake))
        return;
    sorter->lacks_library = true;
    g_ptr_array_add(sorter->model->files, gesso_path_resolve(name, sorter->path));
    gesso_diagnostics_warning(sorter->problems, gesso_span_find_place(sorter->text, line.at, sorter->path),
                              "cannot read the materials in '%s'; put that file beside the model", name);
}

static int look_up(GHashTable *table, const char *key)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(table, key)) - 1;
}

static int remember(GHashTable *table, const char *key, int index)
{
    g_hash_table_insert(table, g_strdup(key), GINT_TO_POINTER(index + 1));
    return index;
}

static int find_material(Sorter *sorter, const char *name)
{
    const int index = look_up(sorter->materials, name);
    if (index >= 0 || !*name)
        return index;
    const GessoMtlMaterial *defined = g_hash_table_lookup(sorter->defined, name);
    const bool stands_for_none = g_str_equal(name, "(null)") || g_str_equal(name, "None");
    if (!defined && stands_for_none)
        return -1;
    if (!defined && !sorter->lacks_library && sorter->model->files->len > 0 && sorter->model->materials->len < 100)
        gesso_diagnostics_warning(sorter->problems, GESSO_IN_FILE(sorter->path),
                                  "the material '%s' is not in the model's .mtl file", name);
    if (defined && gesso_mtl_has_gloss_map(defined) && sorter->model->materials->len < 100)
        gesso_model_warn_of_gloss_map(name, sorter->path, sorter->problems);
    return remember(sorter->materials, name, gesso_mtl_add_material(sorter->model, name, defined));
}

static GArray *find_runs(Sorter *sorter)
{
    const char *object = sorter->names[GESSO_OBJ_OBJECT];
    const char *group = sorter->names[GESSO_OBJ_GROUP];
    const char *material = sorter->names[GESSO_OBJ_MATERIAL];
    g_autofree char *key = g_strdup_printf("%p %p %p", (void *)object, (void *)group, (void *)material);
    int chunk = look_up(sorter->chunks, key);
    if (chunk < 0) {
        chunk = remember(sorter->chunks, key, (int)sorter->runs->len);
        g_ptr_array_add(sorter->runs, g_array_new(FALSE, FALSE, sizeof(GessoObjRun)));
        const char *name = *group && !(*object && g_str_equal(group, "default")) ? group : object;
        *strrchr(key, ' ') = '\0';
        int node = look_up(sorter->nodes, key);
        if (node < 0)
            node = remember(sorter->nodes, key, gesso_model_add_root(sorter->model, name));
        gesso_model_add_part(
            sorter->model, node,
            (GessoChunk){.name = g_strdup(*name ? name : material), .material = find_material(sorter, material)});
    }
    return sorter->runs->pdata[chunk];
}

static void apply_mark(Sorter *sorter, const GessoObjMark *mark)
{
    GessoSpan argument = mark->argument;
    if (mark->kind == GESSO_OBJ_SMOOTHING) {
        double group = 0;
        if (!gesso_scan_number(&argument, &group))
            group = gesso_span_is(gesso_scan_word(&argument), "on");
        sorter->smoothing = (uint32_t)CLAMP(group, GESSO_SMOOTH_OFF, GESSO_SMOOTH_BY_CREASE - 1);
    } else if (mark->kind < GESSO_OBJ_SMOOTHING) {
        argument.end = argument.at + MIN(argument.end - argument.at, GESSO_MTL_LONGEST_NAME);
        g_autofree char *name = gesso_scan_name(argument);
        sorter->names[mark->kind] = g_string_chunk_insert_const(sorter->texts, name);
        if (mark->kind == GESSO_OBJ_OBJECT)
            sorter->names[GESSO_OBJ_GROUP] = g_string_chunk_insert_const(sorter->texts, "");
    }
}

static bool is_within_limits(const GessoModel *model, const char *path, GessoDiagnostics *problems)
{
    return gesso_model_check_count(model->chunks->len, GESSO_MAX_MODEL_NODES, "groups", path, problems) &&
           gesso_model_check_count(model->images->len, GESSO_MAX_MODEL_IMAGES, "textures", path, problems);
}

static void sort_faces(Sorter *sorter, const GessoObjSlice *slice)
{
    size_t offset = 0;
    for (guint i = 0; i < slice->marks->len && is_within_limits(sorter->model, sorter->path, NULL); i++) {
        const GessoObjMark *mark = &g_array_index(slice->marks, GessoObjMark, i);
        if (mark->offset > offset) {
            const GessoObjRun run = {slice->faces.items + offset, slice->faces.items + mark->offset, sorter->smoothing};
            g_array_append_vals(find_runs(sorter), &run, 1);
        }
        offset = mark->offset;
        apply_mark(sorter, mark);
    }
}

/* Returns the runs of each chunk that it has added. */
static GPtrArray *add_chunks(Sorter *sorter, const GessoObjText *obj)
{
    GHashTable **tables[] = {&sorter->libraries, &sorter->nodes, &sorter->chunks, &sorter->materials};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        *tables[i] = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    sorter->defined = gesso_mtl_table_new();
    sorter->runs = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    sorter->texts = g_string_chunk_new(4096);
    sorter->smoothing = GESSO_SMOOTH_BY_CREASE;
    for (size_t i = 0; i < G_N_ELEMENTS(sorter->names); i++)
        sorter->names[i] = g_string_chunk_insert_const(sorter->texts, "");
    for (const GessoObjSlice *slice = obj->slices; slice < obj->slices + obj->slice_count; slice++) {
        for (guint i = 0; i < slice->marks->len; i++) {
            const GessoObjMark *mark = &g_array_index(slice->marks, GessoObjMark, i);
            if (mark->kind == GESSO_OBJ_LIBRARY)
                read_libraries(sorter, mark->argument);
        }
    }
    for (size_t i = 0; i < obj->slice_count; i++)
        sort_faces(sorter, &obj->slices[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        g_hash_table_unref(*tables[i]);
    g_hash_table_unref(sorter->defined);
    g_string_chunk_free(sorter->texts);
    return sorter->runs;
}

GessoModel *gesso_obj_read(GBytes *bytes, const char *path, GessoDiagnostics *problems)
{
    g_autoptr(GBytes) text = gesso_scan_prepare(bytes, path, problems);
    g_auto(GessoObjText) obj = {0};
    if (!text || !gesso_obj_text_parse(&obj, gesso_span_of(text), path, problems))
        return NULL;
    g_autoptr(GessoModel) model = gesso_model_new();
    Sorter sorter = {.model = model, .text = gesso_span_of(text), .path = path, .problems = problems};
    g_autoptr(GPtrArray) runs = add_chunks(&sorter, &obj);
    if (!is_within_limits(model, path, problems))
        return NULL;
    GessoObjMesher mesher = {.obj = &obj};
    for (guint i = 0; i < runs->len; i++)
        gesso_obj_make_mesh(&mesher, runs->pdata[i], gesso_model_get_chunk(model, i));
    gesso_obj_mesher_finish(&mesher, path, problems);
    return g_steal_pointer(&model);
}
