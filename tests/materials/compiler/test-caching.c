#include "materials/compiler/cache.h"
#include "tests/materials/compiler/effects.h"

#include <string.h>

static size_t count_compiles(GessoCompiler *compiler, const char *declarations, const char *body, GessoEffect **made)
{
    const size_t before = gesso_compiler_count_compiled_stages(compiler);
    g_autofree char *text = test_make_effect(declarations, body);
    g_autoptr(GessoEffect) effect = test_compile_effect(compiler, text);
    if (made)
        *made = g_steal_pointer(&effect);
    return gesso_compiler_count_compiled_stages(compiler) - before;
}

static void test_only_changed_stages_compile(void)
{
    g_autoptr(GessoCompiler) compiler = gesso_compiler_new(NULL);
    g_autoptr(GessoEffect) first = NULL;
    g_autoptr(GessoEffect) moved = NULL;
    g_assert_cmpuint(count_compiles(compiler, "float K = 1;", "return K;", &first), ==, 2);
    g_assert_cmpuint(count_compiles(compiler, "float K = 1;", "return K * v.uv.x;", NULL), ==, 1);
    g_assert_cmpuint(count_compiles(compiler, "float K = 2; // GUI_SLIDER TIP[Gain]", "\n\nreturn  K ;", NULL), ==, 0);
    g_assert_cmpuint(count_compiles(compiler, "float New; float f() { return New; } float K;", "return K;", &moved), ==,
                     0);
    const GessoStage *stage = test_get_stage(moved, GESSO_STAGE_PIXEL);
    g_assert_cmpstr(stage->glsl, ==, test_get_stage(first, GESSO_STAGE_PIXEL)->glsl);
    g_assert_cmpint(stage->blocks[0].slots[0].variable, ==, gesso_effect_find_variable(moved, "K"));
    g_assert_cmpuint(count_compiles(compiler, "float2 K = 1;", "return K.x;", NULL), ==, 1);
}

static void test_cached_warning_follows_its_line(void)
{
    g_autoptr(GessoCompiler) compiler = gesso_compiler_new(NULL);
    static const char *const bodies[] = {"return mul(v.uv, M);", "\n\n  return mul(v.uv, M);"};
    static const char *const places[] = {"a.fx:5:8: warning", "a.fx:7:10: warning"};
    for (size_t i = 0; i < G_N_ELEMENTS(bodies); i++) {
        g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
        g_autofree char *text = test_make_effect("float4x4 M;", bodies[i]);
        g_autoptr(GessoEffect) effect = test_try_effect(compiler, text, problems);
        g_assert_nonnull(effect);
        test_assert_problem(problems, places[i]);
        g_assert_cmpuint(gesso_compiler_count_compiled_stages(compiler), ==, 2);
    }
}

static GPtrArray *list_files(const char *folder)
{
    GPtrArray *files = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    if (!listing)
        g_ptr_array_add(files, g_strdup(folder));
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_ptr_array_extend_and_steal(files, list_files(path));
    }
    return files;
}

static size_t count_fresh_compiles(const char *folder, GessoEffect **made)
{
    g_autoptr(GessoCompiler) compiler = gesso_compiler_new(folder);
    return count_compiles(compiler, "float K; Texture2D T; SamplerState S;", "return K * T.Sample(S, v.uv);", made);
}

static void assert_same_effect(const GessoEffect *first, const GessoEffect *second)
{
    for (int stage = 0; stage < GESSO_STAGE_COUNT; stage++) {
        const GessoStage *a = test_get_stage(first, stage);
        const GessoStage *b = test_get_stage(second, stage);
        g_assert_cmpstr(a->glsl, ==, b->glsl);
        g_assert_cmpmem(a->spirv, a->spirv_words * 4, b->spirv, b->spirv_words * 4);
        g_assert_cmpuint(a->block_count, ==, b->block_count);
        g_assert_cmpuint(a->texture_count, ==, b->texture_count);
        g_assert_cmpuint(a->input_count, ==, b->input_count);
    }
}

static void test_folder_is_shared_and_damage_is_ignored(void)
{
    const char *folder = test_path("cache");
    g_autoptr(GessoEffect) first = NULL;
    g_autoptr(GessoEffect) second = NULL;
    g_autoptr(GessoEffect) third = NULL;
    g_assert_cmpuint(count_fresh_compiles(folder, &first), ==, 2);
    g_assert_cmpuint(count_fresh_compiles(folder, &second), ==, 0);
    assert_same_effect(first, second);

    g_autoptr(GPtrArray) files = list_files(folder);
    g_assert_cmpuint(files->len, ==, 2);
    for (guint i = 0; i < files->len; i++) {
        g_autofree char *data = NULL;
        gsize size = 0;
        g_assert_true(g_file_get_contents(files->pdata[i], &data, &size, NULL));
        data[size / 2] ^= 1;
        g_assert_true(g_file_set_contents(files->pdata[i], data, i == 0 ? (gssize)size : 3, NULL));
    }
    g_assert_cmpuint(count_fresh_compiles(folder, &third), ==, 2);
    assert_same_effect(first, third);
    g_assert_cmpuint(count_fresh_compiles(folder, NULL), ==, 0);
}

static void test_folder_that_cannot_be_made(void)
{
    g_assert_cmpuint(count_fresh_compiles(test_write("file", "not a folder"), NULL), ==, 2);
}

static char *make_key(int number)
{
    return g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)&number, sizeof number);
}

static void test_limits_hold(void)
{
    enum { SIZE = 1000, IN_MEMORY = 10, ON_DISK = 100, ADDED = 400 };
    g_autoptr(GessoCache) memory = gesso_cache_new(NULL, IN_MEMORY * SIZE, 0);
    g_autoptr(GessoCache) disk = gesso_cache_new(test_path("cache"), 0, ON_DISK * SIZE);
    g_autoptr(GBytes) value = g_bytes_new_take(g_malloc0(SIZE), SIZE);
    g_autofree char *favourite = make_key(0);
    for (int i = 0; i < ADDED; i++) {
        g_autofree char *key = make_key(i);
        gesso_cache_add(memory, key, value, true);
        gesso_cache_add(disk, key, value, true);
        g_bytes_unref(gesso_cache_find(memory, favourite));
    }
    for (int i = 0; i < ADDED; i++) {
        g_autofree char *key = make_key(i);
        g_autoptr(GBytes) found = gesso_cache_find(memory, key);
        g_assert_cmpint(found != NULL, ==, i == 0 || i > ADDED - IN_MEMORY);
    }
    g_autoptr(GPtrArray) files = list_files(test_path("cache"));
    g_assert_cmpuint(files->len, <=, ON_DISK);
    g_assert_cmpuint(files->len, >, ON_DISK / 2);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/caching/only-changed-stages-compile", test_only_changed_stages_compile);
    g_test_add_func("/caching/cached-warning-follows-its-line", test_cached_warning_follows_its_line);
    g_test_add_func("/caching/folder-is-shared-and-damage-is-ignored", test_folder_is_shared_and_damage_is_ignored);
    g_test_add_func("/caching/folder-that-cannot-be-made", test_folder_that_cannot_be_made);
    g_test_add_func("/caching/limits-hold", test_limits_hold);
    return test_run();
}
