#include "editor/cli/guard.h"
#include "editor/cli/json.h"
#include "editor/cli/sources/heights.h"
#include "editor/cli/sources/level.h"
#include "editor/cli/sources/model-convert.h"
#include "editor/cli/sources/model.h"
#include "editor/cli/sources/texture.h"
#include "resources/core/paths.h"
#include "resources/formats/model-file.h"
#include "resources/formats/txb.h"
#include "resources/import/particles/import.h"
#include "runtime/particles/system.h"

typedef struct {
    const char *suffix;           /* Of the output. */
    const GessoSourceKind *makes; /* NULL for what Gesso does not read. */
    void (*run)(GessoRun *run, const char *input, const char *output);
} Conversion;

/* The importer lies below the simulation, and cannot know all of its limits. */
static bool check_particles(const GessoNode *root, const char *input, GessoDiagnostics *problems)
{
    g_autoptr(GessoParticleSystem) system = gesso_particle_system_new(root, input, NULL, NULL, problems);
    return gesso_diagnostics_count_errors(problems) == 0;
}

static void import_particles(GessoRun *run, const char *input, const char *output)
{
    static const GessoActivity importing = {"importing these particles", "their texture may be damaged", 60};
    gesso_guard_begin(&importing, input);
    g_autoptr(GessoImportedParticles) imported = gesso_particles_import(input, run->problems);
    gesso_guard_end();
    g_autofree char *texture = NULL;
    if (!imported || !check_particles(imported->root, input, run->problems) ||
        !gesso_imported_particles_save(imported, output, &texture, run->problems))
        return;
    gesso_json_add_text(run->json, "file", output);
    gesso_json_add_text(run->json, "texture", texture);
}

static const Conversion conversions[] = {
    {GESSO_PARTICLES_SUFFIX, &gesso_source_particles, import_particles},
    {GESSO_BIN_SUFFIX, &gesso_source_model, gesso_run_convert_model},
    {GESSO_TXB_SUFFIX, &gesso_source_texture, gesso_run_convert_texture},
    {".dds", &gesso_source_texture, gesso_run_convert_texture},
    {".png", &gesso_source_texture, gesso_run_convert_texture},
    {".json", NULL, gesso_run_convert_level},
    {".raw", NULL, gesso_run_convert_heights},
    {".r16", NULL, gesso_run_convert_heights},
    {GESSO_LEVEL_SUFFIX, NULL, gesso_run_convert_heights},
};

static const Conversion *find_conversion(const char *output)
{
    for (size_t i = 0; i < G_N_ELEMENTS(conversions); i++)
        if (gesso_path_has_suffix(output, conversions[i].suffix))
            return &conversions[i];
    return NULL;
}

static char *find_usage_fault(const GessoRun *run)
{
    const char *output = run->operands[1];
    if (find_conversion(output)) {
        char *fault = gesso_bin_flags_find_fault(output);
        if (!fault)
            fault = gesso_height_flags_find_fault(run->operands[0], output);
        return fault ? fault : gesso_texture_flags_read(output);
    }
    GString *fault = g_string_new("the output's name says what to make, and must end in ");
    for (size_t i = 0; i < G_N_ELEMENTS(conversions); i++)
        g_string_append_printf(fault, "%s%s", i > 0 ? " or " : "", conversions[i].suffix);
    return g_string_free(fault, FALSE);
}

static void run_convert(GessoRun *run)
{
    const Conversion *conversion = find_conversion(run->operands[1]);
    g_autofree char *input = gesso_path_from_argument(run->operands[0]);
    g_autofree char *output = gesso_path_from_argument(run->operands[1]);
    const GessoSourceKind *replaced = conversion->makes ? gesso_source_find_kind(output, NULL) : NULL;
    if (replaced && replaced != conversion->makes)
        gesso_diagnostics_error(run->problems, GESSO_IN_FILE(output), "this exists, and is not %s; choose another name",
                                conversion->makes->phrase);
    else if (gesso_conversion_is_of_heights(input, output))
        gesso_run_convert_heights(run, input, output);
    else
        conversion->run(run, input, output);
}

#define TEXT G_OPTION_ARG_FILENAME /* Takes any bytes, whatever the locale. */

static const GOptionEntry options[] = {
    {"keep-normals", 0, 0, G_OPTION_ARG_NONE, &gesso_bin_flags.keeps_normals,
     "For .bin: store normals even where they can be rebuilt", NULL},
    {"textures", 0, 0, TEXT, &gesso_bin_flags.textures,
     "For .bin: refer to the model's images (keep, the default), or build them beside it", "keep|txb"},
    {"format", 0, 0, TEXT, &gesso_texture_flags.format, "For .txb and .dds: bc1, bc3, bc4, bc5, rgba, rgba8 or rgba16f",
     "NAME"},
    {"role", 0, 0, TEXT, &gesso_texture_flags.role, "For .txb and .dds: make mips for colour, data, normal or cutout",
     "NAME"},
    {"no-mips", 0, 0, G_OPTION_ARG_NONE, &gesso_texture_flags.no_mips, "For .txb and .dds: keep only the largest mip",
     NULL},
    {"mip", 0, 0, TEXT, &gesso_texture_flags.parts[GESSO_TEXTURE_MIP], "For .png: which mip, from 0", "N"},
    {"face", 0, 0, TEXT, &gesso_texture_flags.parts[GESSO_TEXTURE_FACE],
     "For .png: which face of a cube, from 0: +X -X +Y -Y +Z -Z", "N"},
    {"layer", 0, 0, TEXT, &gesso_texture_flags.parts[GESSO_TEXTURE_LAYER], "For .png: which layer of an array, from 0",
     "N"},
    {"slice", 0, 0, TEXT, &gesso_texture_flags.parts[GESSO_TEXTURE_SLICE], "For .png: which slice of a volume, from 0",
     "N"},
    {0},
};

const GessoCliCommand gesso_command_convert = {
    .name = "convert",
    .usage = "IN OUT",
    .summary = "Build a model or an image, unpack a texture, import particles or heights, or export a level",
    .example = "convert brick.png brick.txb --format bc1",
    .fewest_operands = 2,
    .most_operands = 2,
    .options = options,
    .more_options = gesso_height_options,
    .find_usage_fault = find_usage_fault,
    .run = run_convert,
};
