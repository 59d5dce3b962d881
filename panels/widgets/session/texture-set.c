#include "panels/widgets/session/texture-set.h"

#include "materials/material-files.h"

void gesso_texture_set_init(GessoTextureSet *set, GessoAssets *assets)
{
    set->assets = assets;
    set->by_path = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)gesso_asset_unref);
}

void gesso_texture_set_clear(GessoTextureSet *set)
{
    g_clear_pointer(&set->by_path, g_hash_table_unref);
}

static const GessoAsset *open_image(GessoTextureSet *set, const char *path)
{
    GessoAsset *asset = g_hash_table_lookup(set->by_path, path);
    if (!asset) {
        asset = gesso_assets_open(set->assets, GESSO_ASSET_IMAGE, path);
        g_hash_table_insert(set->by_path, asset->path, asset);
    }
    return asset;
}

bool gesso_texture_set_bind(GessoTextureSet *set, GessoMaterial *material, GessoDiagnostics *problems)
{
    bool ready = true;
    for (size_t i = 0; i < material->effect->variable_count; i++) {
        GessoBinding *binding = &material->bindings[i];
        if (!binding->file)
            continue;
        const GessoAsset *asset = open_image(set, binding->file);
        const bool missing = asset->failure && !gesso_file_exists(NULL, asset->path);
        if (missing)
            gesso_material_report_missing_texture(material, i, problems);
        else if (asset->failure)
            gesso_diagnostics_error(problems, GESSO_IN_FILE(asset->path), "%s", asset->failure);
        if (asset->image && !missing)
            gesso_material_bind_image(material, i, asset->image, problems);
        if (!asset->image && !asset->failure && material->effect->variables[i].used)
            ready = false;
    }
    return ready;
}
