#include "panels/model/session/wardrobe.h"

#include "resources/formats/mips.h"

static void clear_worn(gpointer data)
{
    GessoWornImage *worn = data;
    g_free(worn->source.name);
    g_free(worn->use);
    gesso_image_unref(worn->image);
}

void gesso_wardrobe_clear(GessoWardrobe *wardrobe)
{
    g_clear_pointer(&wardrobe->images, g_array_unref);
    g_free(wardrobe->is_in_use);
    *wardrobe = (GessoWardrobe){0};
}

static void add_worn(GArray *images, GHashTable *files, const GessoMaterial *material)
{
    for (size_t i = 0; i < material->effect->variable_count; i++) {
        const GessoBinding *binding = &material->bindings[i];
        if (!binding->file || !gesso_material_uses(material, i) || !g_hash_table_add(files, binding->file))
            continue;
        GessoWornImage worn = {{.name = g_strdup(binding->file)},
                               g_strdup(material->effect->variables[i].property.name),
                               binding->image ? gesso_image_ref(binding->image) : NULL};
        if (worn.image || g_file_test(binding->file, G_FILE_TEST_EXISTS))
            worn.source.path = worn.source.name;
        g_array_append_val(images, worn);
    }
}

static void mark_own(bool *is_in_use, const GessoModelMaterial *material)
{
    for (int kind = 0; kind < GESSO_MAP_COUNT; kind++)
        if (material->maps[kind].image >= 0)
            is_in_use[material->maps[kind].image] = true;
}

void gesso_wardrobe_update(GessoWardrobe *wardrobe, GessoActorSession *actor, const GessoModel *model)
{
    gesso_wardrobe_clear(wardrobe);
    wardrobe->images = g_array_new(FALSE, FALSE, sizeof(GessoWornImage));
    g_array_set_clear_func(wardrobe->images, clear_worn);
    wardrobe->is_in_use = g_new0(bool, model ? model->images->len : 0);
    g_autoptr(GHashTable) files = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) materials = g_hash_table_new(NULL, NULL);
    for (guint i = 0; model && i < model->chunks->len; i++) {
        const GessoChunk *chunk = gesso_model_get_chunk(model, i);
        GessoMaterial *worn = gesso_actor_session_find_material(actor, (int)i, chunk->mesh->format);
        GessoModelMaterial *own = chunk->material >= 0 ? gesso_model_get_material(model, chunk->material) : NULL;
        wardrobe->dressed_chunks += worn != NULL;
        if (worn && g_hash_table_add(materials, worn))
            add_worn(wardrobe->images, files, worn);
        else if (!worn && own && g_hash_table_add(materials, own))
            mark_own(wardrobe->is_in_use, own);
    }
    wardrobe->material_count = g_hash_table_size(materials);
}

GessoImageReport gesso_worn_image_report(const GessoWornImage *worn)
{
    if (!worn->image)
        return (GessoImageReport){.state = worn->source.path ? GESSO_IMAGE_UNREADABLE : GESSO_IMAGE_MISSING};
    const size_t bytes = gesso_image_measure_with_mips(worn->image);
    return (GessoImageReport){
        .state = GESSO_IMAGE_LOADED, .image = worn->image, .shape = worn->image, .bytes = bytes, .bytes_in_use = bytes};
}

bool gesso_material_wears_file(const GessoMaterial *material, const char *file)
{
    for (size_t i = 0; material && i < material->effect->variable_count; i++)
        if (g_strcmp0(material->bindings[i].file, file) == 0 && gesso_material_uses(material, i))
            return true;
    return false;
}
