#include "editor/cli/sources/level-supplies.h"
#include "resources/xml/xml.h"
#include "tests/runtime/scenery/set.h"

#include <stdlib.h>

static GessoRun run;
static GessoGraphics graphics;
static GessoLevelSupplies *supplies;

void set_change(Set *set, const char *entities)
{
    g_autofree char *text = g_strdup_printf("<level version='1'>%s</level>", entities);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autoptr(GessoNode) root = gesso_xml_parse(text, NULL, problems);
    g_autoptr(GessoLevel) level = gesso_level_loader_load(set->loader, root, test_path("a.level.xml"), problems);
    gesso_level_report(level, gesso_level_get_findings(level), problems);
    test_assert_no_problems(problems);
    g_autoptr(GessoGeometry) earlier = set->geometry;
    set->geometry = gesso_geometry_new(level, gesso_level_supplies_find_model, supplies, earlier);
}

Set *set_new(const char *entities)
{
    Set *set = g_new(Set, 1);
    graphics.renderer = get_renderer();
    *set = (Set){.loader = gesso_level_loader_new(),
                 .scenery = gesso_scenery_new(gesso_level_supplies_get_supplier(supplies)),
                 .options = {.omits_sky = true}};
    set_change(set, entities);
    return set;
}

void set_free(Set *set)
{
    gesso_scenery_free(set->scenery);
    gesso_geometry_unref(set->geometry);
    gesso_level_loader_free(set->loader);
    g_free(set);
}

const GessoEntity *set_find(const Set *set, const char *name)
{
    return gesso_level_resolve(gesso_geometry_get_level(set->geometry), NULL, name);
}

GessoScene *set_stage(Set *set, GessoCamera camera)
{
    GessoScene *scene = gesso_scene_new();
    scene->camera = camera;
    scene->backdrop = GESSO_BACKDROP_FLAT;
    g_assert_true(gesso_scenery_stage(set->scenery, scene, set->geometry, &set->moment, &set->options));
    test_assert_no_problems(run.problems);
    return scene;
}

GessoImage *set_draw(Set *set, GessoCamera camera, int side)
{
    g_autoptr(GessoScene) scene = set_stage(set, camera);
    return draw(scene, side, side, 1);
}

GessoCamera plan_of(float x, float z, float half)
{
    return (GessoCamera){{x, half, z}, {x, 0, z}, 90, true};
}

double light_at(const GessoImage *image, int x, int y)
{
    const double shown = pixel_at(image, x, y)[1] / 255.0;
    return shown <= 0.04045 ? shown / 12.92 : pow((shown + 0.055) / 1.055, 2.4);
}

int find_greatest_difference(const GessoImage *a, const GessoImage *b)
{
    int greatest = 0;
    for (size_t i = 0; i < a->size; i++)
        greatest = MAX(greatest, abs(a->pixels[i] - b->pixels[i]));
    return greatest;
}

int main(int argc, char **argv)
{
    g_setenv("GALLIVM_PERF", "nopt",
             FALSE); /* For pictures this small, llvmpipe's optimiser costs more than it saves. */
    test_init(&argc, &argv);
    run.problems = gesso_diagnostics_new();
    supplies = gesso_level_supplies_new(&run, &graphics);
    add_draw_tests();
    add_glass_tests();
    add_ground_tests();
    add_water_tests();
    add_light_tests();
    add_lens_tests();
    add_motion_tests();
    add_ocean_tests();
    add_scene_tests();
    add_post_tests();
    add_shadow_tests();
    add_lamp_shadow_tests();
    add_ambient_tests();
    add_sky_tests();
    add_land_tests();
    add_text_tests();
    const int status = run_drawing_tests();
    gesso_level_supplies_free(supplies);
    gesso_diagnostics_free(run.problems);
    return status;
}
