/* Effects, images and materials, out of entries. */
#include "materials/effect-file.h"
#include "materials/material-files.h"
#include "materials/wearer.h"
#include "resources/core/paths.h"
#include "resources/formats/environment-file.h"
#include "resources/formats/txb.h"
#include "resources/xml/xml.h"
#include "runtime/library/library-private.h"
#include "runtime/render/post/stack.h"

static void *decode_image(GBytes *bytes, const char *path, GessoDiagnostics *problems)
{
    return gesso_txb_decode(bytes, path, problems);
}

static void *make_image(void *library, const char *path, const char *variant)
{
    return gesso_library_decode(library, GESSO_ENTRY_TEXTURE, path, variant, decode_image);
}

static const GessoMaker images = {make_image, (GDestroyNotify)gesso_image_unref};

GessoImage *gesso_library_find_image(GessoLibrary *library, const char *path)
{
    return gesso_memo_find(library->memo, &images, path, "");
}

GessoImage *gesso_library_find_embedded_image(GessoLibrary *library, const char *model_path, int index)
{
    g_autofree char *variant = g_strdup_printf("%d", index);
    return gesso_memo_find(library->memo, &images, model_path, variant);
}

static void *decode_environment(GBytes *bytes, const char *path, GessoDiagnostics *problems)
{
    return gesso_environment_decode(bytes, path, problems);
}

static void *make_environment(void *library, const char *path, const char *variant)
{
    return gesso_library_decode(library, GESSO_ENTRY_ENVIRONMENT, path, variant, decode_environment);
}

GessoEnvironment *gesso_library_find_environment(GessoLibrary *library, const char *path)
{
    static const GessoMaker environments = {make_environment, (GDestroyNotify)gesso_environment_unref};
    return gesso_memo_find(library->memo, &environments, path, "");
}

static void *decode_effect(GBytes *bytes, const char *path, GessoDiagnostics *problems)
{
    return gesso_effect_decode(bytes, path, GESSO_BUILT_ROOT, problems);
}

static void *make_effect(void *library, const char *path, const char *variant)
{
    return gesso_library_decode(library, GESSO_ENTRY_EFFECT, path, variant, decode_effect);
}

GessoEffect *gesso_library_find_effect(GessoLibrary *library, const char *path, const char *const *defines,
                                       GessoVertexFormat format)
{
    static const GessoMaker effects = {make_effect, (GDestroyNotify)gesso_effect_unref};
    g_autofree char *variant = gesso_effect_name_variant(defines, format);
    return gesso_memo_find(library->memo, &effects, path, variant);
}

/* A build leaves out what no pass samples. */
static void bind_images(GessoLibrary *library, GessoMaterial *material)
{
    for (size_t i = 0; i < material->effect->variable_count; i++) {
        const char *file = material->effect->variables[i].used ? material->bindings[i].file : NULL;
        const bool exists = file && gesso_library_has(library, file);
        GessoImage *image = exists ? gesso_library_find_image(library, file) : NULL;
        if (image)
            gesso_material_bind_image(material, i, image, library->problems);
        else if (file && !exists)
            gesso_material_report_missing_texture(material, i, library->problems);
    }
}

static GessoMaterial *follow_recipe(GessoLibrary *library, const GessoRecipe *recipe, GessoVertexFormat format)
{
    g_auto(GStrv) defines = gesso_recipe_list_defines(recipe);
    GessoEffect *effect = gesso_library_find_effect(library, recipe->effect, (const char *const *)defines, format);
    if (!effect)
        return NULL;
    GessoMaterial *material = gesso_material_new(effect, recipe, NULL); /* The build has said what is amiss. */
    bind_images(library, material);
    return material;
}

GessoMaterial *gesso_library_make_material(GessoLibrary *library, const GessoNode *root, const char *path,
                                           GessoVertexFormat format)
{
    g_autoptr(GessoRecipe) recipe = gesso_recipe_from_node(root, path, library->overlay, NULL, library->problems);
    return recipe ? follow_recipe(library, recipe, format) : NULL;
}

static void *make_material(void *owner, const char *path, const char *variant)
{
    GessoLibrary *library = owner;
    const GessoVertexFormat format = (GessoVertexFormat)g_ascii_strtoull(variant, NULL, 10);
    if (!gesso_library_has_entry(library, GESSO_ENTRY_TEXT, path, "")) {
        g_autoptr(GessoRecipe) recipe = gesso_recipe_new(path);
        return follow_recipe(library, recipe, format);
    }
    const GessoNode *root = gesso_library_find_tree(library, path);
    return root ? gesso_library_make_material(library, root, path, format) : NULL;
}

GessoMaterial *gesso_library_find_material(GessoLibrary *library, const char *path, GessoVertexFormat format)
{
    static const GessoMaker materials = {make_material, (GDestroyNotify)gesso_material_unref};
    char variant[16];
    g_snprintf(variant, sizeof variant, "%u", format);
    return gesso_memo_find(library->memo, &materials, path, variant);
}

static void *make_post(void *owner, const char *path, const char *text)
{
    GessoLibrary *library = owner;
    g_autoptr(GessoNode) wearer = gesso_xml_parse(text, path, library->problems);
    g_autoptr(GessoNode) root =
        wearer ? gesso_wearer_to_material(wearer, path, library->overlay, NULL, library->problems) : NULL;
    GessoMaterial *material = root ? gesso_library_make_material(library, root, path, GESSO_POST_FORMAT) : NULL;
    const char *fault = material ? gesso_material_find_post_fault(material) : NULL;
    if (fault) {
        g_autofree char *file = g_filename_display_basename(material->effect->path);
        gesso_diagnostics_warning(library->problems, GESSO_IN_FILE(path), "the post effect %s is left out, as %s", file,
                                  fault);
    }
    return material;
}

GessoMaterial *gesso_library_find_post(GessoLibrary *library, const GessoPostLook *look)
{
    static const GessoMaker posts = {make_post, (GDestroyNotify)gesso_material_unref};
    return gesso_memo_find(library->memo, &posts, look->file, look->text);
}
