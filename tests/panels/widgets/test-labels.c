#include "panels/widgets/labels.h"
#include "tests/support/support.h"

static void test_labels(void)
{
    static const char *const cases[][2] = {
        {"gSpecularPower", "Specular power"},
        {"g_fSpecularPower", "Specular power"},
        {"base_colour", "Base colour"},
        {"USE_NORMAL_MAP", "Use normal map"},
        {"USE_IBL", "Use IBL"},
        {"UVScale", "UV scale"},
        {"FlipUVs", "Flip UVs"},
        {"Light0Pos", "Light 0 pos"},
        {"OffsetX", "Offset X"},
        {"F0", "F0"},
        {"g", "G"},
        {"k1", "K 1"},
        {"_", "_"},
        {"Linear/filter", "Linear filter"},
        {"Höhe", "Höhe"},
        {"", ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *label = gesso_label_from_name(cases[i][0]);
        g_assert_cmpstr(label, ==, cases[i][1]);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/labels/read-as-words", test_labels);
    return test_run();
}
