/* What the preview makes of a document: the handles of modules, the values that dragging them writes, and bars. */
#include "panels/particles/preview/guides.h"
#include "panels/particles/preview/schedule.h"
#include "resources/xml/xml.h"
#include "runtime/particles/catalogue.h"
#include "tests/support/support.h"

#include <math.h>

static GessoNode *parse(const char *emitter_attributes, const char *modules)
{
    g_autofree char *text = g_strdup_printf(
        "<particles version='1'><emitter name='E' %s>%s</emitter><parameter name='Reach' value='3'/></particles>",
        emitter_attributes, modules);
    GessoNode *root = gesso_xml_parse(text, "test.particles.xml", NULL);
    g_assert_nonnull(root);
    return root;
}

static GessoNode *get_child(const GessoNode *node, guint index)
{
    return node->children->pdata[index];
}

static GessoDiagram *draw(const GessoGuides *guides)
{
    GessoDiagram *diagram = gesso_diagram_new();
    const GessoSpace system = gesso_space_at((const float[]){10, 0, 0}, (const float[]){0, 0, 0, 1});
    gesso_guides_draw(guides, diagram, &system, 1);
    return diagram;
}

static const GessoHandle *find_handle(const GessoDiagram *diagram, GessoHandleKind kind)
{
    for (guint i = 0; i < diagram->handles->len; i++)
        if (g_array_index(diagram->handles, GessoHandle, i).kind == kind)
            return &g_array_index(diagram->handles, GessoHandle, i);
    return NULL;
}

static void test_drags_change_a_value_as_a_whole(void)
{
    static const struct {
        const char *module;
        GessoHandleKind kind;
        double to[3];
        const char *property, *value;
    } cases[] = {
        {"<location value='1 2 3'/>", GESSO_HANDLE_MOVE, {1.1, 2, 3}, "value", "1.1 2 3"},
        {"<location value='-1 0 0 .. 1 2 0'/>", GESSO_HANDLE_MOVE, {0.5, 1, 0}, "value", "-0.5 0 0 .. 1.5 2 0"},
        {"<location value='0: 0 0 0; 1: 4 0 0'/>", GESSO_HANDLE_MOVE, {0, 1, 0}, "value", "0: 0 1 0; 1: 4 1 0"},
        {"<location-sphere radius='1 .. 2'/>", GESSO_HANDLE_RADIUS, {3}, "radius", "1.5 .. 3"},
        {"<location-sphere radius='0'/>", GESSO_HANDLE_RADIUS, {0.3}, "radius", "0.3"},
        {"<location-sphere radius='0: 0 cubic in 0 out 2; 1: 1'/>",
         GESSO_HANDLE_RADIUS,
         {2},
         "radius",
         "0: 0 cubic in 0 out 4; 1: 2"},
        {"<location-sphere radius='nonsense'/>", GESSO_HANDLE_RADIUS, {2}, "radius", "2"},
        {"<location-box size='1 2 3'/>", GESSO_HANDLE_DISTANCE, {5}, "size", "5 2 3"},
        {"<collide-plane height='-1 .. 1'/>", GESSO_HANDLE_DISTANCE, {2}, "height", "1 .. 3"},
        {"<velocity-cone angle='10 .. 20'/>", GESSO_HANDLE_ANGLE, {50}, "angle", "25 .. 50"},
        {"<velocity-cone direction='0 2 0'/>", GESSO_HANDLE_DIRECTION, {0.6, 0.8, 0}, "direction", "1.2 1.6 0"},
        {"<velocity-cone direction='0: 0 1 0; 1: 1 0 0'/>",
         GESSO_HANDLE_DIRECTION,
         {1, 0, 0},
         "direction",
         "0: 1 0 0; 1: 0 -1 0"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GessoNode) root = parse("", cases[i].module);
        g_autoptr(GessoGuides) guides = gesso_guides_new(get_child(get_child(root, 0), 0));
        g_autoptr(GessoDiagram) diagram = draw(guides);
        GessoHandle handle = *find_handle(diagram, cases[i].kind);
        const char *property = NULL;
        memcpy(handle.value, cases[i].to, sizeof handle.value);
        g_autofree char *value = gesso_guides_follow(guides, &handle, &property);
        g_assert_cmpstr(property, ==, cases[i].property);
        g_assert_cmpstr(value, ==, cases[i].value);
    }
}

static void test_every_guide_has_a_handle_for_each_property(void)
{
    for (const GessoModuleInfo *const *info = gesso_modules_get_all(); *info; info++) {
        const GessoGuide *guide = &(*info)->guide;
        g_autofree char *module = g_strdup_printf("<%s/>", (*info)->schema.name);
        g_autoptr(GessoNode) root = parse("", module);
        g_autoptr(GessoGuides) guides = gesso_guides_new(get_child(get_child(root, 0), 0));
        g_autoptr(GessoDiagram) diagram = draw(guides);
        g_autoptr(GHashTable) reached = g_hash_table_new(g_str_hash, g_str_equal);
        for (guint i = 0; i < diagram->handles->len; i++) {
            const char *property = NULL;
            g_autofree char *value =
                gesso_guides_follow(guides, &g_array_index(diagram->handles, GessoHandle, i), &property);
            const GessoProperty *described = gesso_schema_find(&(*info)->schema, property);
            g_autofree char *initial = gesso_property_normalise(described, described->initial, (GessoPlace){0}, NULL);
            g_assert_cmpstr(value, ==, initial);
            g_hash_table_add(reached, (gpointer)property);
        }
        const char *named[] = {guide->centre, guide->end,    guide->axis, guide->size,
                               guide->radius, guide->height, guide->angle};
        for (size_t i = 0; i < G_N_ELEMENTS(named); i++)
            g_assert_true(!named[i] || g_hash_table_contains(reached, named[i]));
        g_assert_cmpint(diagram->strokes->len > 0, ==, guide->kind != GESSO_GUIDE_NONE);
    }
}

static void test_parameter_is_shown_and_not_dragged(void)
{
    g_autoptr(GessoNode) root = parse("", "<location-sphere radius='$Reach'/>");
    g_autoptr(GessoGuides) guides = gesso_guides_new(get_child(get_child(root, 0), 0));
    g_autoptr(GessoDiagram) diagram = draw(guides);
    g_assert_null(find_handle(diagram, GESSO_HANDLE_RADIUS));
    g_assert_nonnull(find_handle(diagram, GESSO_HANDLE_MOVE));
    g_assert_cmpfloat(g_array_index(diagram->strokes, GessoStroke, 0).radius, ==, 3);
    g_assert_cmpstr(g_array_index(diagram->labels, GessoLabel, 0).text, ==, "radius: $Reach");
}

static void test_guides_stand_where_their_modules_act(void)
{
    static const float origins[][2] = {{10, 0}, {10, 2}, {10, 2}, {10, 0}, {0, 0}};
    g_autoptr(GessoNode) root = parse("", "<location value='0 2 0'/><location-sphere/><velocity-cone/>"
                                          "<attract-point/><collide-plane/><location value='0 7 0' enabled='false'/>");
    for (guint i = 0; i < G_N_ELEMENTS(origins); i++) {
        g_autoptr(GessoGuides) guides = gesso_guides_new(get_child(get_child(root, 0), i));
        g_autoptr(GessoDiagram) diagram = draw(guides);
        g_assert_cmpfloat(g_array_index(diagram->handles, GessoHandle, 0).space.origin.x, ==, origins[i][0]);
        g_assert_cmpfloat(g_array_index(diagram->handles, GessoHandle, 0).space.origin.y, ==, origins[i][1]);
    }
}

static void test_emitters_guides_lead_to_their_modules(void)
{
    g_autoptr(GessoNode) root = parse("", "<!-- note --><spawn/><location-box/><unknown/>");
    g_autoptr(GessoGuides) guides = gesso_guides_new(get_child(root, 0));
    g_autoptr(GessoDiagram) diagram = draw(guides);
    const GessoNodeId clicked =
        gesso_guides_get_module(guides, g_array_index(diagram->strokes, GessoStroke, 0).pen.tag);
    g_assert_cmpuint(diagram->handles->len, ==, 0);
    g_assert_true(gesso_node_is(gesso_node_find_by_id(root, clicked), "location-box"));
}

/* "~0-3" is faint, "0-2" a span and "|1" a moment. */
static void assert_bars(const char *attributes, const char *modules, const char *wanted)
{
    g_autoptr(GessoNode) root = parse(attributes, modules);
    g_autoptr(GArray) bars = g_array_new(FALSE, FALSE, sizeof(GessoBar));
    g_autoptr(GString) text = g_string_new(NULL);
    gesso_schedule_add_bars(bars, get_child(root, 0), 5, 0, false);
    for (guint i = 0; i < bars->len; i++) {
        const GessoBar *bar = &g_array_index(bars, GessoBar, i);
        if (bar->kind == GESSO_BAR_MOMENT)
            g_string_append_printf(text, "|%g ", bar->start);
        else
            g_string_append_printf(text, "%s%g-%g ", bar->kind == GESSO_BAR_FAINT ? "~" : "", bar->start, bar->end);
    }
    g_assert_cmpstr(g_strstrip(text->str), ==, wanted);
}

static void test_bars_show_loops_bursts_and_lives(void)
{
    assert_bars("duration='2'", "<spawn/>", "~0-5 0-2 2-4 4-5");
    assert_bars("duration='2' delay='0.5' loop='false'", "<spawn/><lifetime seconds='0.5 .. 1'/>", "~0.5-3.5 0.5-2.5");
    assert_bars("duration='1' loops='2'", "<burst time='0.5' repeats='9' interval='0.375'/><lifetime seconds='1'/>",
                "~0.5-2.875 |0.5 |0.875 |1.5 |1.875");
    assert_bars("duration='2' loop='false'", "<burst time='3'/><spawn enabled='false'/>", "");
    assert_bars("", "<spawn-on-event/><lifetime/>", "~0-5");
    assert_bars("duration='0.01'", "<burst repeats='10000' interval='0.001'/>", "~0-5 0-5");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/guides/drags-change-a-value-as-a-whole", test_drags_change_a_value_as_a_whole);
    g_test_add_func("/guides/every-guide-has-a-handle-for-each-property",
                    test_every_guide_has_a_handle_for_each_property);
    g_test_add_func("/guides/parameter-is-shown-and-not-dragged", test_parameter_is_shown_and_not_dragged);
    g_test_add_func("/guides/guides-stand-where-their-modules-act", test_guides_stand_where_their_modules_act);
    g_test_add_func("/guides/emitters-guides-lead-to-their-modules", test_emitters_guides_lead_to_their_modules);
    g_test_add_func("/schedule/bars-show-loops-bursts-and-lives", test_bars_show_loops_bursts_and_lives);
    return test_run();
}
