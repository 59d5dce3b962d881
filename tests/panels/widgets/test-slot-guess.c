#include "materials/syntax/syntax.h"
#include "panels/widgets/session/slot-guess.h"
#include "resources/core/paths.h"
#include "tests/support/support.h"

static void test_files_find_their_slots_in_the_pbr_effect(void)
{
    static const char *const cases[][2] = {
        {"/art/metal_plate_normal.png", "NormalMap"},
        {"/art/normal/Rock_N.TGA", "NormalMap"},
        {"/art/Bottle_occlusionRoughnessMetallic.png", "OrmMap"},
        {"/art/Bottle_emissive.png", "EmissiveMap"},
        {"/art/rough_stone_baseColor-2k.jpg", "ColourMap"},
        {"/art/photo.jpg", "ColourMap"},
    };
    g_autofree char *path = gesso_path_in_stock("effects/pbr.fx");
    g_autoptr(GessoSyntax) syntax = gesso_syntax_parse(&(GessoCompileRequest){.path = path}, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        g_assert_cmpstr(gesso_guess_texture_slot(syntax->effect, cases[i][0])->name, ==, cases[i][1]);
    g_assert_null(gesso_guess_texture_slot(syntax->effect, "/art/wall_Roughness.png"));
}

static void test_slots_find_their_switches(void)
{
    static const char *const cases[][2] = {{"OrmMap", "USE_ORM_MAP"}, {"EmissiveMap", "USE_EMISSION"}};
    g_autofree char *path = gesso_path_in_stock("effects/pbr.fx");
    g_autoptr(GessoSyntax) syntax = gesso_syntax_parse(&(GessoCompileRequest){.path = path}, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const GessoVariable *slot = &syntax->effect->variables[gesso_effect_find_variable(syntax->effect, cases[i][0])];
        g_assert_cmpstr(gesso_guess_slot_switch(syntax->effect, &slot->property)->name, ==, cases[i][1]);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/slot-guess/pbr", test_files_find_their_slots_in_the_pbr_effect);
    g_test_add_func("/slot-guess/switches", test_slots_find_their_switches);
    return test_run();
}
