/* Any bytes give an error, or a model that passes every check of a .bin. The last byte chooses the file's ending. */
#include "resources/formats/model-facts.h"
#include "resources/formats/model-file.h"
#include "resources/import/flatten.h"
#include "resources/import/model.h"
#include "resources/import/plain/mtl.h"
#include "tests/fuzz/target.h"

#include <string.h>

#define FOLDER "/nonexistent/fuzz/"

static void use_model(const GessoModel *model)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    gesso_model_review(model, "a", problems);
    g_autoptr(GessoMesh) flat = gesso_model_flatten(model, "a", problems);
    g_autoptr(GBytes) built = gesso_bin_encode(model, FOLDER "a.bin", NULL);
    g_autoptr(GessoDiagnostics) faults = gesso_diagnostics_new();
    g_autoptr(GessoModel) again = gesso_bin_decode(built, FOLDER "a.bin", faults);
    if (!again)
        g_error("%s", gesso_diagnostics_get(faults, 0)->message);
}

static void read_materials(GBytes *bytes, GessoDiagnostics *problems)
{
    g_autoptr(GHashTable) defined = gesso_mtl_table_new();
    g_autoptr(GessoModel) model = gesso_model_new();
    if (gesso_mtl_read(bytes, FOLDER "a.mtl", defined, problems))
        gesso_mtl_add_material(model, "a", g_hash_table_lookup(defined, "a"));
}

static bool is_for_assimp(const uint8_t *data, size_t size)
{
    return memmem(data, size, "FBX", 3) || memmem(data, size, "draco", 5);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const paths[] = {FOLDER "a.gltf", FOLDER "a.obj", FOLDER "a.stl", NULL};
    if (!data || size == 0 || is_for_assimp(data, size))
        return 0;
    const char *path = paths[data[size - 1] % G_N_ELEMENTS(paths)];
    g_autoptr(GBytes) bytes = g_bytes_new(data, size - 1);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    if (!path) {
        read_materials(bytes, problems);
        return 0;
    }
    g_autoptr(GessoModel) model = gesso_model_decode(bytes, path, problems);
    g_assert_true(!model == (gesso_diagnostics_count_errors(problems) > 0));
    if (model)
        use_model(model);
    return 0;
}
