/* A terrain's layers through edits, and their shares against the formula. */
#include "runtime/level/terrain-layers.h"

#include "resources/xml/xml.h"
#include "runtime/level/editing/terrain-layers.h"
#include "tests/runtime/level/levels.h"

#define FIELD "<terrain name='Field' shape='flat' size='64' resolution='65' lowest='0' highest='200'>"
#define THREE                                                                                                          \
    FIELD "<terrain-layer name='A' paint='1'/><terrain-layer name='B' paint='2'/><terrain-layer name='C'/></terrain>"

static const GessoNodeId none;

static char *write_layers(int count)
{
    GString *text = g_string_new(FIELD);
    for (int i = 1; i <= count; i++)
        g_string_append_printf(text, "<terrain-layer name='L%d'/>", i);
    g_string_append(text, "</terrain>");
    return g_string_free(text, FALSE);
}

/* Each layer's name and paint. */
static void assert_layers(GessoLevelDraft *draft, const char *terrain, const char *expected)
{
    const GessoLevel *level = gesso_level_draft_get_level(draft);
    const GessoEntity *layers[GESSO_TERRAIN_MOST_LAYERS];
    const size_t count = gesso_level_list_terrain_layers(level, named(level, terrain), layers);
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(text, "%s%s=%g", i > 0 ? "," : "", layers[i]->name,
                               gesso_entity_get_number(layers[i], "paint"));
    g_assert_cmpstr(text->str, ==, expected);
    assert_sound(level);
}

static GessoNodeId id_of(GessoLevelDraft *draft, const char *name)
{
    return named(gesso_level_draft_get_level(draft), name)->id;
}

static void paint_stays_with_its_layer(void)
{
    g_autoptr(GessoLevelDraft) draft = open_draft("a.level.xml", THREE "<group name='G'/><box name='Box'/>");
    g_autoptr(GessoIds) a = ids_of(draft, "A");
    g_autoptr(GessoIds) box = ids_of(draft, "Box");
    gesso_level_edit_reparent(draft, a, id_of(draft, "Field"), none);
    assert_layers(draft, "Field", "B=2,C=0,A=1");
    gesso_level_edit_reparent(draft, a, id_of(draft, "Field"), id_of(draft, "C"));
    gesso_level_edit_reparent(draft, a, id_of(draft, "G"), none);
    gesso_level_edit_reparent(draft, a, none, none);
    gesso_level_edit_reparent(draft, box, id_of(draft, "Field"), none);
    assert_layers(draft, "Field", "B=2,A=1,C=0");
    g_assert_cmpstr(named(gesso_level_draft_get_level(draft), "Box")->parent.text, ==, "");

    g_array_unref(gesso_level_edit_duplicate(draft, a));
    assert_layers(draft, "Field", "B=2,A=1,A 2=0,C=0");
    g_autofree char *copied = gesso_level_edit_copy(draft, a);
    gesso_level_edit_remove(draft, a);
    g_array_unref(gesso_level_edit_paste(draft, copied, NULL));
    g_array_unref(gesso_level_edit_paste(draft, copied, NULL));
    assert_layers(draft, "Field", "B=2,A 2=0,C=0,A=1,A 3=0");

    const uint32_t paint = gesso_level_edit_claim_paint(draft, id_of(draft, "C"));
    g_assert_cmpuint(paint, >, 0);
    g_assert_cmpuint(gesso_level_edit_claim_paint(draft, id_of(draft, "C")), ==, paint);
    while (gesso_document_undo(get_document(draft)))
        continue;
    assert_layers(draft, "Field", "A=1,B=2,C=0");
}

static void a_layer_goes_to_the_terrain_that_is_meant(void)
{
    g_autoptr(GessoLevelDraft) draft = open_draft("a.level.xml", THREE "<terrain name='Far' resolution='9'/>");
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_assert_cmpstr(gesso_level_edit_add(draft, none, "terrain-layer", NULL, problems).text, ==, "");
    g_assert_cmpuint(gesso_diagnostics_count_errors(problems), ==, 1);
    gesso_level_edit_add(draft, id_of(draft, "B"), "terrain-layer", gesso_ground_get_values("mud"), NULL);
    assert_layers(draft, "Field", "A=1,B=2,C=0,Mud=0");
    gesso_level_edit_add_stock_layers(draft, id_of(draft, "Far"));
    assert_layers(draft, "Far", "Grass=0,Dry Grass=0,Dirt=0,Sand=0,Rock=0");

    g_autoptr(GessoIds) field = ids_of(draft, "Field");
    g_array_unref(gesso_level_edit_duplicate(draft, field));
    assert_layers(draft, "Field 2", "A 2=1,B 2=2,C 2=0,Mud 2=0");
    g_autoptr(GessoIds) a = ids_of(draft, "A");
    gesso_level_edit_reparent(draft, a, id_of(draft, "Field 2"), none);
    assert_layers(draft, "Field 2", "A 2=1,B 2=2,C 2=0,Mud 2=0,A=0");
}

static void a_seventeenth_is_refused_or_kept(void)
{
    g_autofree char *full = write_layers(16);
    g_autoptr(GessoLevelDraft) draft = open_draft("a.level.xml", full);
    assert_sound(gesso_level_draft_get_level(draft));
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autoptr(GessoIds) ids = ids_of(draft, "L3");
    g_autofree char *copied = gesso_level_edit_copy(draft, ids);
    gesso_level_edit_add(draft, none, "terrain-layer", NULL, problems);
    g_assert_null(gesso_level_edit_paste(draft, copied, problems));
    g_array_unref(gesso_level_edit_duplicate(draft, ids));
    g_autofree char *report = gesso_diagnostics_format(problems);
    g_assert_nonnull(strstr(report, "at most 16 layers"));
    g_assert_false(gesso_document_is_modified(get_document(draft)));

    g_autofree char *overfull = write_layers(17);
    g_autoptr(GessoLevel) level = load_level(overfull);
    assert_finding(level, "\"L17\": a terrain blends at most 16 layers");
    g_assert_cmpuint(gesso_level_get_findings(level)->len, ==, 1);
}

static void a_rule_starts_with_a_range_that_suits_its_terrain(void)
{
    g_autoptr(GessoLevelDraft) draft = open_draft(
        "a.level.xml", "<terrain name='Isle' shape='island' resolution='65' position='0 500 0'><terrain-layer/>"
                       "<terrain-layer name='Snow' ground='snow' rule='true'/>"
                       "<terrain-layer name='Own' ground='rock' rule='true' slope-from='80'/></terrain>"
                       "<ocean level='500'/>");
    gesso_level_edit_start_rule(draft, id_of(draft, "Snow"));
    gesso_level_edit_start_rule(draft, id_of(draft, "Own"));
    g_autoptr(GessoLevel) level = gesso_level_ref(gesso_level_draft_get_level(draft));
    const GessoTerrain *ground = gesso_entity_get_terrain(named(level, "Isle"));
    const float summit = gesso_terrain_estimate_bounds(ground).max[1] - 500;
    g_assert_cmpfloat_with_epsilon(gesso_entity_get_number(named(level, "Snow"), "height-from"), 0.55 * summit, 1);
    g_assert_cmpfloat(gesso_entity_get_number(named(level, "Own"), "slope-from"), ==, 80);
}

static void a_new_terrain_lifts_only_buried_starts(void)
{
    g_autoptr(GessoLevelDraft) draft =
        open_draft("a.level.xml", "<terrain name='Field' shape='flat' resolution='9' position='0 20 0'/>"
                                  "<player-start name='Low'/><player-start name='High' position='0 30 0'/>");
    g_autoptr(GessoLevel) level = gesso_level_ref(gesso_level_draft_get_level(draft));
    gesso_level_edit_lift_starts(draft, gesso_entity_get_terrain(named(level, "Field")));
    g_assert_cmpfloat_with_epsilon(named(gesso_level_draft_get_level(draft), "Low")->position.y, 20, 0.01);
    g_assert_cmpfloat(named(gesso_level_draft_get_level(draft), "High")->position.y, ==, 30);
}

static void faults_are_named(void)
{
    g_autoptr(GessoLevel) level =
        load_level("<terrain-layer/>" FIELD "<terrain-layer paint='4'/>"
                   "<terrain-layer paint='4' rule='true' slope-from='50' slope-to='9'/></terrain>");
    assert_finding(level, "no terrain holds it");
    assert_finding(level, "slope-from is above its slope-to");
    assert_finding(level, "the same paint");
}

static void the_sample_loads(void)
{
    g_autofree char *path = g_build_filename(g_getenv("GESSO_SAMPLES"), "levels-v1", "terrain-layers.level.xml", NULL);
    g_autoptr(GessoNode) root = gesso_xml_read(NULL, path, (GessoPlace){0}, NULL);
    g_autoptr(GessoLevel) level = gesso_level_from_node(root, path, NULL);
    assert_sound(level);
    const GessoLayerRule rule = gesso_terrain_layer_get_rule(named(level, "Scree"), named(level, "Field"));
    g_assert_cmpfloat(rule.slope.middle, ==, 30);
    g_assert_cmpfloat(rule.height.reach, ==, 5);
    g_autofree char *heights = gesso_terrain_layer_find_map(named(level, "Paving"), GESSO_GROUND_HEIGHTS);
    g_assert_true(g_str_has_suffix(heights, "/cobbles-height.png"));
}

static double ease(double from, double to, double value)
{
    const double share = CLAMP((value - from) / (to - from), 0, 1);
    return share * share * (3 - 2 * share);
}

/* The ground is x * x / 64 high, from x = 0 at its edge, and a quarter painted with the second layer. */
static void shares_follow_the_formula(void)
{
    g_autoptr(GessoLevel) level = load_level(FIELD "<terrain-layer/><terrain-layer paint='9'/><terrain-layer "
                                                   "rule='true' raggedness='0' slope-from='30' slope-blend='20'/>"
                                                   "<terrain-layer name='Top' rule='true' raggedness='0' "
                                                   "height-from='20' height-to='45' height-blend='10'/></terrain>");
    uint16_t heights[65 * 65];
    uint8_t paint[65 * 65];
    for (int i = 0; i < 65 * 65; i++) {
        heights[i] = (uint16_t)lrint(pow(i % 65, 2) / 64 / 200 * 65535);
        paint[i] = 64;
    }
    const GessoEntity *field = named(level, "Field");
    const GessoSampleArea all = {0, 0, 65, 65};
    g_autoptr(GessoTerrain) curved = gesso_terrain_with_heights(gesso_entity_get_terrain(field), all, heights);
    g_autoptr(GessoTerrain) painted = gesso_terrain_with_paint(curved, all, (const uint32_t[]){9}, 1, paint);
    g_autoptr(GessoGeometry) flat = gesso_geometry_new(level, NULL, NULL, NULL);
    g_autoptr(GessoGeometry) geometry = gesso_geometry_with_terrain(flat, field, painted);
    float shares[GESSO_TERRAIN_MOST_LAYERS];
    for (int x = 1; x < 64; x++) {
        const double top = ease(15, 25, x * x / 64.0) - ease(40, 50, x * x / 64.0);
        const double steep = (1 - top) * ease(20, 40, atan(x / 32.0) * 180 / G_PI);
        const double expected[] = {191 * (1 - top - steep), 64, 191 * steep, 191 * top};
        g_assert_cmpuint(gesso_geometry_find_layer_shares(geometry, field, (float)x - 32, 3.3F, shares), ==, 4);
        for (int i = 0; i < 4; i++)
            g_assert_cmpfloat_with_epsilon(shares[i], expected[i] / 255, 0.01);
    }
    g_assert_true(gesso_geometry_find_layer(geometry, field, 14, 0) == named(level, "Top"));
    g_assert_null(gesso_geometry_find_layer(geometry, field, 33, 0));
}

static void patches_take_their_cover(void)
{
    g_autoptr(GessoLevel) level =
        load_level("<terrain name='Field' shape='flat' size='3000' resolution='9'><terrain-layer/>"
                   "<terrain-layer rule='true' cover='0.3'/></terrain>");
    g_autoptr(GessoGeometry) geometry = gesso_geometry_new(level, NULL, NULL, NULL);
    double sum = 0;
    for (int i = 0; i < 1000; i++) {
        float shares[GESSO_TERRAIN_MOST_LAYERS];
        gesso_geometry_find_layer_shares(geometry, named(level, "Field"), (float)(i * 971 % 2999 - 1499),
                                         (float)(3 * i - 1499), shares);
        sum += shares[1] / 1000;
    }
    g_assert_cmpfloat_with_epsilon(sum, 0.3, 0.06);
}

void add_terrain_layer_tests(void)
{
    g_test_add_func("/terrain-layers/paint-stays-with-its-layer", paint_stays_with_its_layer);
    g_test_add_func("/terrain-layers/goes-to-the-terrain-that-is-meant", a_layer_goes_to_the_terrain_that_is_meant);
    g_test_add_func("/terrain-layers/a-seventeenth-is-refused-or-kept", a_seventeenth_is_refused_or_kept);
    g_test_add_func("/terrain-layers/a-rule-starts-with-a-range", a_rule_starts_with_a_range_that_suits_its_terrain);
    g_test_add_func("/terrain-layers/a-new-terrain-lifts-buried-starts", a_new_terrain_lifts_only_buried_starts);
    g_test_add_func("/terrain-layers/faults-are-named", faults_are_named);
    g_test_add_func("/terrain-layers/the-sample-loads", the_sample_loads);
    g_test_add_func("/terrain-layers/shares-follow-the-formula", shares_follow_the_formula);
    g_test_add_func("/terrain-layers/patches-take-their-cover", patches_take_their_cover);
}
