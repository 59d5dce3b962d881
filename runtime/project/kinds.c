#include "runtime/project/kinds.h"

#include "resources/core/paths.h"
#include "resources/formats/image-file.h"
#include "resources/formats/model-kinds.h"
#include "resources/import/settings.h"
#include "resources/import/textures/plan.h"
#include "runtime/level/types.h"
#include "runtime/models/actor.h"
#include "runtime/particles/catalogue.h"
#include "runtime/project/mentions.h"

#include <string.h>

static const struct {
    const char *name, *label;
    const char *root; /* Of an XML source. */
    const char *suffixes[5];
} kinds[GESSO_KIND_COUNT] = {
    [GESSO_KIND_OTHER] = {"other", "File", NULL, {NULL}},
    [GESSO_KIND_EFFECT] = {"effect", "Effect", NULL, {".fx"}},
    [GESSO_KIND_INCLUDE] = {"include", "Include", NULL, {".fxh", ".hlsl", ".hlsli", ".fxi"}},
    [GESSO_KIND_MATERIAL] = {"material", "Material", "material", {".material.xml"}},
    [GESSO_KIND_PARTICLES] = {"particles", "Particle System", "particles", {GESSO_PARTICLES_SUFFIX}},
    [GESSO_KIND_ACTOR] = {"actor", "Actor", "actor", {GESSO_ACTOR_SUFFIX}},
    [GESSO_KIND_LEVEL] = {"level", "Level", "level", {GESSO_LEVEL_SUFFIX}},
    [GESSO_KIND_IMAGE] = {"texture", "Image", NULL, {NULL}},
    [GESSO_KIND_TEXTURE_EDITS] = {"texture-edits", "Packed Texture", "texture", {GESSO_TEXTURE_EDITS_SUFFIX}},
    [GESSO_KIND_MODEL] = {"model", "Model", NULL, {NULL}},
    [GESSO_KIND_MODEL_MATERIALS] = {"model-materials", "Model Materials", NULL, {".mtl"}},
    [GESSO_KIND_SCRIPT] = {"script", "Script", NULL, {".lua"}},
    [GESSO_KIND_FONT] = {"font", "Font", NULL, {".ttf", ".otf", ".ttc"}},
    [GESSO_KIND_PROJECT] = {"project", "Project", "project", {"/" GESSO_PROJECT_FILE}},
    [GESSO_KIND_IMPORT_SETTINGS] = {"import-settings", "Import Settings", "import", {GESSO_IMPORT_SUFFIX}},
};

GessoFileKind gesso_root_find_kind(const char *element)
{
    for (GessoFileKind kind = 0; element && kind < GESSO_KIND_COUNT; kind++)
        if (g_strcmp0(kinds[kind].root, element) == 0)
            return kind;
    return GESSO_KIND_OTHER;
}

/* Other programs' files begin with <project> too, and these two kinds work only under their own names. */
static GessoFileKind find_kind_of_xml(const GessoOverlay *overlay, const char *path)
{
    g_autofree char *text = gesso_file_read_text(overlay, path, (GessoPlace){0}, NULL);
    g_autofree char *root = text ? gesso_xml_text_find_root(text) : NULL;
    const GessoFileKind kind = gesso_root_find_kind(root);
    return kind == GESSO_KIND_PROJECT || kind == GESSO_KIND_IMPORT_SETTINGS ? GESSO_KIND_OTHER : kind;
}

GessoFileKind gesso_file_find_kind(const GessoOverlay *overlay, const char *path)
{
    for (GessoFileKind kind = 0; kind < GESSO_KIND_COUNT; kind++)
        for (const char *const *suffix = kinds[kind].suffixes; *suffix; suffix++)
            if (gesso_path_has_suffix(path, *suffix))
                return kind;
    if (gesso_path_is_image(path))
        return GESSO_KIND_IMAGE;
    if (gesso_path_is_model(path))
        return GESSO_KIND_MODEL;
    return gesso_path_has_suffix(path, ".xml") ? find_kind_of_xml(overlay, path) : GESSO_KIND_OTHER;
}

const char *gesso_file_kind_get_name(GessoFileKind kind)
{
    return kinds[kind].name;
}

const char *gesso_file_kind_get_label(GessoFileKind kind)
{
    return kinds[kind].label;
}

bool gesso_file_kind_is_xml(GessoFileKind kind)
{
    return kinds[kind].root;
}
