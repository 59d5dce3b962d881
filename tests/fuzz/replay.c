/* Stands in for libFuzzer in the tests: runs a target on each file of a folder, whole, cut and with seeded changes. */
#include "tests/fuzz/target.h"
#include "tests/support/support.h"

enum { CHANGES_PER_FILE = 150 };

static void try_changed(const char *content, gint32 size, GRand *dice)
{
    static const uint8_t edges[] = {0, 1, 0x7f, 0x80, 0xff, '0', '9', '-'};
    const gint32 kept = g_rand_int_range(dice, 0, 8) == 0 ? g_rand_int_range(dice, 1, size) : size;
    g_autofree uint8_t *copy = g_memdup2(content, kept);
    copy[kept - 1] = content[size - 1];
    copy[g_rand_int_range(dice, 0, kept)] = edges[g_rand_int_range(dice, 0, G_N_ELEMENTS(edges))];
    LLVMFuzzerTestOneInput(copy, kept);
}

static void test_file(gconstpointer path)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    g_autofree char *content = NULL;
    gsize size = 0;
    g_assert_true(g_file_get_contents(path, &content, &size, NULL));
    LLVMFuzzerTestOneInput((const uint8_t *)content, size);
    for (int i = 0; i < CHANGES_PER_FILE; i++)
        try_changed(content, (gint32)size, dice);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_autoptr(GDir) folder = argc == 2 ? g_dir_open(argv[1], 0, NULL) : NULL;
    g_assert_nonnull(folder);
    for (const char *name = g_dir_read_name(folder); name; name = g_dir_read_name(folder)) {
        g_autofree char *title = g_strconcat("/replay/", name, NULL);
        g_test_add_data_func_full(title, g_build_filename(argv[1], name, NULL), test_file, g_free);
    }
    return test_run();
}
