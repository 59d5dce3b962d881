/* The assets of a world's packs, by name. */
#include "runtime/include/gesso/assets.h"

#include "resources/core/paths.h"
#include "resources/formats/texels.h"
#include "runtime/world/world-private.h"

#include <string.h>

const char *gesso_world_keep_text(GessoWorld *world, const char *text)
{
    return text ? g_string_chunk_insert_const(world->texts, text) : NULL;
}

const char *gesso_world_name_asset(GessoWorld *world, const char *path)
{
    const char *known = path ? g_hash_table_lookup(world->names, path) : NULL;
    if (!path || known)
        return known;
    g_autofree char *name = gesso_asset_name_of(path, GESSO_BUILT_ROOT);
    known = gesso_world_keep_text(world, name ? name : path);
    g_hash_table_insert(world->names, (gpointer)gesso_world_keep_text(world, path), (gpointer)known);
    return known;
}

char *gesso_world_find_asset(GessoWorld *world, const char *name)
{
    char *path = world && name ? gesso_world_find_renamed(world, name) : NULL;
    if (!path && world && name)
        path = gesso_library_find_path(world->library, name);
    if (!name)
        gesso_world_fail(world, GESSO_ERROR_ARGUMENT, "no asset is named");
    else if (!path)
        gesso_world_fail(world, GESSO_ERROR_NOT_FOUND, "%.400s: no open pack has this asset", name);
    return path;
}

/* ---- The list */

static GessoPackedKind classify(const GessoEntryKey *key)
{
    static const struct {
        const char *suffix;
        GessoPackedKind kind;
    } texts[] = {
        {GESSO_LEVEL_SUFFIX, GESSO_PACKED_LEVEL},
        {".particles.xml", GESSO_PACKED_PARTICLES},
        {".actor.xml", GESSO_PACKED_ACTOR},
        {".material.xml", GESSO_PACKED_MATERIAL},
        {".lua", GESSO_PACKED_SCRIPT},
    };
    for (size_t i = 0; key->kind == GESSO_ENTRY_TEXT && i < G_N_ELEMENTS(texts); i++)
        if (gesso_path_has_suffix(key->name, texts[i].suffix))
            return texts[i].kind;
    if (key->kind == GESSO_ENTRY_EFFECT)
        return GESSO_PACKED_EFFECT;
    if (key->kind == GESSO_ENTRY_FONT)
        return GESSO_PACKED_FONT;
    if (key->kind == GESSO_ENTRY_HEIGHT_MAP)
        return GESSO_PACKED_HEIGHT_MAP;
    if (key->kind == GESSO_ENTRY_MODEL)
        return GESSO_PACKED_MODEL;
    return key->kind == GESSO_ENTRY_TEXTURE ? GESSO_PACKED_TEXTURE : GESSO_PACKED_OTHER;
}

/* The first entry of a name tells what it is: a model comes before its textures, and a level before its nav-meshes. */
static GArray *list_assets(GessoWorld *world)
{
    GArray *assets = g_array_new(false, false, sizeof(GessoPackedAsset));
    g_autoptr(GPtrArray) entries = gesso_library_list_entries(world->library);
    for (guint i = 0; i < entries->len; i++) {
        const GessoPackEntry *entry = entries->pdata[i];
        const GessoPackedAsset asset = {.name = gesso_world_keep_text(world, entry->key.name),
                                        .kind = classify(&entry->key)};
        if (assets->len == 0 || g_array_index(assets, GessoPackedAsset, assets->len - 1).name != asset.name)
            g_array_append_val(assets, asset);
        g_array_index(assets, GessoPackedAsset, assets->len - 1).bytes += entry->size;
    }
    return assets;
}

bool gesso_world_get_asset(GessoWorld *world, size_t index, GessoPackedAsset *asset)
{
    if (world && !world->assets)
        world->assets = list_assets(world);
    return world && index < world->assets->len &&
           gesso_world_give(world, asset, &g_array_index(world->assets, GessoPackedAsset, index), sizeof *asset);
}

/* ---- Textures */

static GessoImage *find_image(GessoWorld *world, const char *name)
{
    g_autofree char *path = gesso_world_find_asset(world, name);
    if (path)
        gesso_world_retry(world, path);
    GessoImage *image = path ? gesso_library_find_image(world->library, path) : NULL;
    if (path && !image)
        gesso_world_fail_to_load(world, path);
    return image;
}

static bool needs_floats(const GessoImage *image)
{
    return gesso_pixel_format_get_info(image->format)->is_float || gesso_pixel_format_is_signed(image->format);
}

bool gesso_world_describe_texture(GessoWorld *world, const char *name, GessoTextureFacts *facts)
{
    GESSO_WORLD_CALL(world);
    const GessoImage *image = find_image(world, name);
    if (!image)
        return false;
    const GessoTextureFacts ours = {
        0, image->width, image->height, image->mips, gesso_image_count_planes(image, 0), needs_floats(image)};
    return gesso_world_give(world, facts, &ours, sizeof ours);
}

bool gesso_world_read_texture(GessoWorld *world, const char *name, int mip, int plane, void *pixels, size_t bytes)
{
    GESSO_WORLD_CALL(world);
    const GessoImage *image = find_image(world, name);
    if (!image)
        return false;
    if (mip < 0 || mip >= image->mips || plane < 0 || plane >= gesso_image_count_planes(image, mip))
        return gesso_world_fail(world, GESSO_ERROR_ARGUMENT, "%s has no plane %d of mip %d", name, plane, mip);
    const size_t texels = (size_t)MAX(image->width >> mip, 1) * (size_t)MAX(image->height >> mip, 1);
    const size_t needed = texels * 4 * (needs_floats(image) ? sizeof(float) : 1);
    if (!pixels || bytes < needed)
        return gesso_world_fail(world, GESSO_ERROR_ARGUMENT, "that mip of %s takes %zu bytes", name, needed);
    g_autoptr(GessoImage) part = gesso_image_extract(image, mip, plane);
    g_autoptr(GessoImage) plain =
        part ? gesso_image_convert(part, needs_floats(image) ? GESSO_PIXELS_RGBA32F : GESSO_PIXELS_RGBA8) : NULL;
    if (!plain)
        return gesso_world_fail(world, GESSO_ERROR_SYSTEM, "there is no memory to read %s", name);
    memcpy(pixels, plain->pixels, needed);
    return true;
}

/* ---- Materials */

/* A pack has it for particles, for shapes or for both, and its values are the same in each. */
static const GessoMaterial *find_material(GessoWorld *world, const char *name)
{
    g_autofree char *path = gesso_world_find_asset(world, name);
    if (path)
        gesso_world_retry(world, path);
    const GessoMaterial *material =
        path ? gesso_library_find_material(world->library, path, GESSO_PARTICLE_FORMAT) : NULL;
    if (material || !path)
        return material;
    if (!gesso_world_check_damage(world))
        return NULL;
    gesso_diagnostics_free(gesso_library_take_problems(world->library));
    material = gesso_library_find_material(world->library, path, GESSO_SHAPE_FORMAT | GESSO_IN_LEVEL);
    if (!material)
        gesso_world_fail_to_load(world, path);
    return material;
}

bool gesso_world_get_material_value(GessoWorld *world, const char *material, size_t index, GessoMaterialValue *value)
{
    GESSO_WORLD_CALL(world);
    const GessoMaterial *found = find_material(world, material);
    for (size_t i = 0; found && i < found->effect->variable_count; i++) {
        const GessoVariable *variable = &found->effect->variables[i];
        if (!variable->is_parameter || variable->kind == GESSO_VARIABLE_SAMPLER || index-- > 0)
            continue;
        const bool is_texture = variable->kind == GESSO_VARIABLE_TEXTURE;
        const char *file = is_texture ? found->bindings[i].file : NULL;
        if (file && !variable->used && !gesso_library_has_entry(world->library, GESSO_ENTRY_TEXTURE, file, ""))
            file = NULL;
        const GessoMaterialValue ours = {
            .name = gesso_world_keep_text(world, variable->property.name),
            .effect = gesso_world_name_asset(world, found->effect->path),
            .is_texture = is_texture,
            .texture = file ? gesso_world_name_asset(world, file) : NULL,
            .count = is_texture ? 0 : gesso_property_get_count(&variable->property),
            .numbers = is_texture ? NULL : found->bindings[i].numbers,
            .is_srgb = is_texture && found->effect->linear && variable->property.role == GESSO_ROLE_COLOUR,
            .is_colour_texture = (int)i == gesso_effect_find_colour_texture(found->effect),
        };
        return gesso_world_give(world, value, &ours, sizeof ours);
    }
    return false;
}
