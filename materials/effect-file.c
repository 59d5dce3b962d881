#include "materials/effect-file.h"

#include "materials/script.h"
#include "materials/steering.h"
#include "resources/core/paths.h"
#include "resources/formats/shapes.h"
#include "resources/pack/entry.h"

#include <string.h>

#define MOST_NUMBERS (1 << 22) /* Of all an effect's variables. */
#define LARGEST_BLOCK (1 << 24)

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

char *gesso_effect_name_variant(const char *const *defines, GessoVertexFormat format)
{
    const guint count = defines ? g_strv_length((char **)defines) : 0;
    g_autofree const char **sorted = g_new(const char *, count + 1);
    for (guint i = 0; i < count; i++)
        sorted[i] = defines[i];
    qsort(sorted, count, sizeof *sorted, compare_texts);
    GString *name = g_string_new(NULL);
    g_string_printf(name, "%u", format);
    for (guint i = 0; i < count; i++) {
        g_autofree char *escaped = g_uri_escape_string(sorted[i], "=", TRUE);
        g_string_append_printf(name, " %s", escaped);
    }
    return g_string_free(name, FALSE);
}

/* The shaders that parameters can pick for a steered pass, as if they were a technique. */
static GessoTechnique get_cases(const GessoPass *pass)
{
    return (GessoTechnique){
        .name = pass->name, .passes = pass->steering->cases, .pass_count = pass->steering->case_count};
}

/* ---- The files that an effect names */

typedef struct {
    GessoEffect *effect;
    char *(*convert)(const char *file, const char *root);
    const char *root;
} Renaming;

static void rename_file(const Renaming *renaming, const char **file)
{
    g_autofree char *renamed = *file ? renaming->convert(*file, renaming->root) : NULL;
    *file = gesso_effect_keep_string(renaming->effect, renamed);
}

static void rename_in_technique(const Renaming *renaming, GessoTechnique *technique)
{
    if (technique->script)
        rename_file(renaming, &((GessoScript *)technique->script)->place.file);
    for (size_t i = 0; i < technique->pass_count; i++) {
        rename_file(renaming, &technique->passes[i].place.file);
        for (int stage = 0; stage < GESSO_STAGE_COUNT; stage++)
            rename_file(renaming, &technique->passes[i].stages[stage].first_loop.file);
        if (technique->passes[i].steering)
            rename_in_technique(renaming, (GessoTechnique[]){get_cases(&technique->passes[i])});
    }
}

static void rename_files(const Renaming *renaming)
{
    GessoEffect *effect = renaming->effect;
    for (size_t i = 0; i < effect->variable_count; i++) {
        rename_file(renaming, &effect->variables[i].place.file);
        for (size_t j = 0; j < effect->variables[i].member_count; j++)
            rename_file(renaming, &effect->variables[i].members[j].place.file);
        if (effect->variables[i].kind == GESSO_VARIABLE_TEXTURE)
            rename_file(renaming, &effect->variables[i].property.initial);
    }
    for (size_t i = 0; i < effect->technique_count; i++)
        rename_in_technique(renaming, &effect->techniques[i]);
    rename_in_technique(renaming, &effect->fillers);
}

/* ---- Writing */

static void resolve_textures(GessoEffect *effect)
{
    for (size_t i = 0; i < effect->variable_count; i++) {
        GessoVariable *variable = &effect->variables[i];
        if (variable->kind != GESSO_VARIABLE_TEXTURE)
            continue;
        const char *stored = variable->property.initial;
        const char *owner = variable->place.file ? variable->place.file : effect->path;
        g_autofree char *path = stored && *stored ? gesso_path_resolve(stored, owner) : NULL;
        variable->property.initial = gesso_effect_keep_string(effect, path);
    }
}

static void drop_spirv(GessoTechnique *technique)
{
    for (size_t i = 0; i < technique->pass_count; i++) {
        for (int stage = 0; stage < GESSO_STAGE_COUNT; stage++)
            technique->passes[i].stages[stage].spirv_words = 0;
        if (technique->passes[i].steering)
            drop_spirv((GessoTechnique[]){get_cases(&technique->passes[i])});
    }
}

static GessoEffect *copy_effect(const GessoEffect *effect)
{
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    gesso_effect_write(effect, bytes);
    return gesso_effect_read(&(GessoReader){.data = bytes->data, .left = bytes->len});
}

GBytes *gesso_effect_encode(const GessoEffect *effect, const char *root)
{
    g_autoptr(GessoEffect) stored = copy_effect(effect);
    resolve_textures(stored);
    rename_files(&(Renaming){stored, gesso_asset_name_of, root});
    stored->path = NULL;
    for (size_t i = 0; i < stored->technique_count; i++)
        drop_spirv(&stored->techniques[i]);
    drop_spirv(&stored->fillers);
    GByteArray *out = g_byte_array_new();
    gesso_write_u32(out, GESSO_EFFECT_FILE_VERSION);
    gesso_effect_write(stored, out);
    return g_byte_array_free_to_bytes(out);
}

/* ---- Reading. Drawing trusts an effect's indices and sizes. */

static bool is_variable(const GessoEffect *effect, int64_t index, GessoVariableKind kind)
{
    return index >= 0 && (size_t)index < effect->variable_count && effect->variables[index].kind == kind;
}

static bool is_sound_block(const GessoEffect *effect, const GessoBlock *block)
{
    bool sound = block->name && block->size <= LARGEST_BLOCK;
    for (size_t i = 0; sound && i < block->slot_count; i++) {
        const GessoSlot *slot = &block->slots[i];
        sound = is_variable(effect, slot->variable, GESSO_VARIABLE_NUMBERS) &&
                slot->component < (uint32_t)gesso_property_get_count(&effect->variables[slot->variable].property) &&
                (uint64_t)slot->offset + sizeof(uint32_t) <= block->size;
    }
    return sound;
}

static bool is_sound_stage(const GessoEffect *effect, const GessoStage *stage)
{
    bool sound = !stage->entry || stage->glsl;
    for (size_t i = 0; sound && i < stage->block_count; i++)
        sound = is_sound_block(effect, &stage->blocks[i]);
    for (size_t i = 0; sound && i < stage->texture_count; i++) {
        const GessoTextureUse *use = &stage->textures[i];
        sound = use->name && is_variable(effect, use->texture, GESSO_VARIABLE_TEXTURE) &&
                (use->sampler == -1 || is_variable(effect, use->sampler, GESSO_VARIABLE_SAMPLER));
    }
    for (size_t i = 0; sound && i < stage->input_count; i++)
        sound = stage->inputs[i].semantic && stage->inputs[i].location >= 0;
    return sound;
}

/* Only a pass with such a stage is kept from a driver that knows no patches. */
static bool has_sound_patches(const GessoPass *pass)
{
    const bool tessellates = pass->stages[GESSO_STAGE_HULL].entry || pass->stages[GESSO_STAGE_DOMAIN].entry;
    return pass->primitive == GESSO_PRIMITIVE_PATCHES ? pass->patch_points > 0 && tessellates : pass->patch_points == 0;
}

static bool is_sound_technique(const GessoEffect *effect, const GessoTechnique *technique)
{
    bool sound = technique->name && (!technique->shape || gesso_shape_is_model(technique->shape) ||
                                     g_strv_contains(gesso_shape_get_names(), technique->shape));
    for (size_t i = 0; sound && i < technique->pass_count; i++) {
        sound = technique->passes[i].name && has_sound_patches(&technique->passes[i]);
        for (int stage = 0; sound && stage < GESSO_STAGE_COUNT; stage++)
            sound = is_sound_stage(effect, &technique->passes[i].stages[stage]);
        if (sound && technique->passes[i].steering)
            sound = gesso_steering_is_sound(technique->passes[i].steering) &&
                    is_sound_technique(effect, (GessoTechnique[]){get_cases(&technique->passes[i])});
    }
    return sound;
}

static bool is_sound_variable(const GessoVariable *variable)
{
    /* A struct counts as one row. */
    const int most_columns = MAX(4, variable->property.count);
    const bool has_shape =
        variable->rows >= 0 && variable->rows <= 4 && variable->columns >= 0 && variable->columns <= most_columns;
    const bool has_options = variable->property.options || variable->property.type != GESSO_VALUE_KEYWORD;
    return variable->type && variable->property.name && has_shape && has_options;
}

static bool has_sound_members(const GessoVariable *variable)
{
    int64_t end = 0;
    for (size_t i = 0; i < variable->member_count; i++) {
        const GessoVariable *member = &variable->members[i];
        if (variable->kind != GESSO_VARIABLE_NUMBERS || member->kind != GESSO_VARIABLE_NUMBERS ||
            member->first != end || !is_sound_variable(member))
            return false;
        end += gesso_property_get_count(&member->property);
    }
    return variable->first == 0 && end <= gesso_property_get_count(&variable->property);
}

static bool is_sound(const GessoEffect *effect)
{
    bool sound = true;
    size_t numbers = 0;
    for (size_t i = 0; sound && i < effect->variable_count; i++) {
        numbers += (size_t)gesso_property_get_count(&effect->variables[i].property);
        const int64_t texture = (int64_t)effect->variables[i].own_texture - 1;
        sound = numbers <= MOST_NUMBERS && is_sound_variable(&effect->variables[i]) &&
                has_sound_members(&effect->variables[i]) &&
                (texture == -1 || is_variable(effect, texture, GESSO_VARIABLE_TEXTURE));
    }
    for (size_t i = 0; sound && i < effect->technique_count; i++)
        sound = is_sound_technique(effect, &effect->techniques[i]);
    return sound && (effect->fillers.pass_count == 0 || is_sound_technique(effect, &effect->fillers)) &&
           gesso_effect_has_sound_scripts(effect);
}

GessoEffect *gesso_effect_decode(GBytes *bytes, const char *path, const char *root, GessoDiagnostics *problems)
{
    GessoReader in = gesso_reader_of(bytes);
    const uint32_t version = gesso_read_u32(&in);
    if (version > GESSO_EFFECT_FILE_VERSION) {
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path),
                                "this effect was built as version %u, and this Gesso reads up to version %d; update it",
                                version, GESSO_EFFECT_FILE_VERSION);
        return NULL;
    }
    g_autoptr(GessoEffect) effect = gesso_effect_read_version(&in, version);
    if (!effect || !is_sound(effect)) {
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path), "this built effect is damaged; build it again");
        return NULL;
    }
    effect->path = gesso_effect_keep_string(effect, path);
    rename_files(&(Renaming){effect, gesso_asset_path_of, root});
    return g_steal_pointer(&effect);
}
