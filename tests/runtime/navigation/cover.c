#include "runtime/navigation/editing/cover-edits.h"
#include "tests/runtime/navigation/ground.h"

#define WALL "<box name='Wall' position='0 1.5 0' size='8 3 0.4'/>"
#define CRATE "<box position='0 0.55 6' size='1 1.1 1'/>"

static GArray *find_cover(const GessoGeometry *geometry)
{
    g_autoptr(GessoNavMesh) mesh = bake(geometry);
    return gesso_cover_find(geometry, get_agent(geometry), mesh);
}

static void test_none_leans_over_the_edge(void)
{
    g_autoptr(GessoGeometry) geometry = make_geometry(SOLDIER "<box position='0 -0.5 0' size='8 1 8'/>" WALL);
    g_autoptr(GArray) points = find_cover(geometry);
    g_assert_cmpuint(points->len, >, 1);
    for (guint i = 0; i < points->len; i++)
        g_assert_cmpint(g_array_index(points, GessoCoverPoint, i).lean, ==, GESSO_LEAN_NONE);
}

static void test_facing_height_and_lean(void)
{
    g_autoptr(GessoGeometry) geometry =
        make_geometry(SOLDIER FLOOR(20) WALL CRATE "<box position='0 0.3 -6' size='4 0.6 1'/>"
                                                   "<box position='6 1 6' size='0.1 2 0.1'/>");
    g_autoptr(GArray) points = find_cover(geometry);
    const vec3s eyes = gesso_cover_find_eyes(geometry, get_agent(geometry), AT(0, 0, 9.5F));
    guint by_crate = 0, behind_wall = 0, leans = 0;
    for (guint i = 0; i < points->len; i++) {
        const GessoCoverPoint *point = &g_array_index(points, GessoCoverPoint, i);
        const vec3s at = point->position, facing = gesso_cover_point_get_facing(point);
        const bool is_exposed = gesso_cover_point_is_exposed(point, geometry, get_agent(geometry), eyes, NULL);
        g_assert_cmpfloat_with_epsilon(at.y, 0, 1e-4);
        if (glms_vec3_distance(at, AT(0, 0, 6)) < 1.3) {
            by_crate++;
            g_assert_false(point->is_standing);
            g_assert_cmpint(is_exposed, ==, facing.z < 0.9);
            continue;
        }
        g_assert_true(point->is_standing); /* The kerb is too low and the pole too thin. */
        g_assert_cmpfloat_with_epsilon(fabsf(at.z), 0.2 + 0.4, 0.15);
        g_assert_cmpfloat_with_epsilon(facing.z, at.z < 0 ? 1 : -1, 1e-3);
        if (at.z > 0)
            continue;
        behind_wall++;
        leans |= point->lean;
        g_assert_false(is_exposed);
        /* With Y up and facing +Z, one's left is +X. */
        g_assert_cmpint(point->lean, ==,
                        at.x > 3.4    ? GESSO_LEAN_LEFT
                        : at.x < -3.4 ? GESSO_LEAN_RIGHT
                                      : GESSO_LEAN_NONE);
    }
    g_assert_cmpuint(by_crate, ==, 4);
    g_assert_cmpuint(behind_wall, >=, 3);
    g_assert_cmpuint(behind_wall, <=, 4);
    g_assert_cmpuint(leans, ==, GESSO_LEAN_BOTH);
}

static GessoCoverChanges generate(GessoLevelDraft *draft)
{
    g_autoptr(GessoGeometry) geometry = gesso_geometry_new(gesso_level_draft_get_level(draft), NULL, NULL, NULL);
    g_autoptr(GArray) points = find_cover(geometry);
    const GessoCoverChanges changes = gesso_cover_edit_generate(draft, points);
    g_assert_cmpuint(gesso_level_get_findings(gesso_level_draft_get_level(draft))->len, ==, 0);
    return changes;
}

static void set(GessoLevelDraft *draft, GessoNodeId id, const char *property, const char *value)
{
    g_assert_true(gesso_level_edit_assign(draft, "Set", &(GessoAssignment){id, property, value}, 1, NULL));
}

static void test_generating_again_keeps_hand_edits(void)
{
    const char *path = test_write("a.level.xml", "<level version='1'>" SOLDIER FLOOR(20) WALL CRATE "</level>");
    g_autoptr(GessoPropertyDocument) document =
        gesso_property_document_open(path, gesso_level_get_stock_schemas(), NULL);
    g_autoptr(GessoLevelDraft) draft = gesso_level_draft_new(document, NULL);
    const guint count = generate(draft).added;
    g_assert_true(gesso_document_undo(GESSO_DOCUMENT(document)));
    g_assert_null(gesso_document_get_undo_label(GESSO_DOCUMENT(document)));
    g_assert_true(gesso_document_redo(GESSO_DOCUMENT(document)));
    g_assert_cmpuint(generate(draft).unchanged, ==, count);

    g_autoptr(GessoLevel) first = gesso_level_ref(gesso_level_draft_get_level(draft));
    GessoNodeId by_wall[3];
    guint found = 0;
    for (const GessoEntity *const *cover = gesso_level_list(first, GESSO_ENTITY_COVER); found < 3; cover++)
        if ((*cover)->position.z < 2)
            by_wall[found++] = (*cover)->id;
    set(draft, by_wall[0], "position", "7 0 -7");
    set(draft, by_wall[1], "height", "crouch");
    g_autoptr(GessoIds) deleted = gesso_ids_new_one(by_wall[2]);
    gesso_level_edit_remove(draft, deleted);
    gesso_level_edit_add(draft, (GessoNodeId){0}, "cover", (const char *[]){"position", "-7 0 -7", NULL}, NULL);
    g_autofree char *edited = gesso_document_to_text(GESSO_DOCUMENT(document));
    g_assert_cmpuint(generate(draft).kept, ==, 3);
    g_autofree char *again = gesso_document_to_text(GESSO_DOCUMENT(document));
    g_assert_cmpstr(again, ==, edited);

    /* The untouched points follow the wall; and when it is back, what was deleted stays so. */
    const GessoNodeId wall = gesso_level_resolve(first, NULL, "Wall")->id;
    set(draft, wall, "position", "0 1.5 -3.5");
    const GessoCoverChanges moved = generate(draft);
    g_assert_cmpuint(moved.unchanged, ==, 4);
    g_assert_cmpuint(moved.removed, ==, count - 4 - 3);
    g_assert_cmpuint(moved.added, >=, 6);
    set(draft, wall, "position", "0 1.5 0");
    const GessoCoverChanges back = generate(draft);
    g_assert_cmpuint(back.added, ==, moved.removed);
    g_assert_cmpuint(back.kept, ==, 3);
    g_assert_cmpfloat(gesso_level_find(gesso_level_draft_get_level(draft), by_wall[0])->position.x, ==, 7);
}

void add_cover_tests(void)
{
    g_test_add_func("/cover/none-leans-over-the-edge", test_none_leans_over_the_edge);
    g_test_add_func("/cover/facing-height-and-lean", test_facing_height_and_lean);
    g_test_add_func("/cover/generating-again-keeps-hand-edits", test_generating_again_keeps_hand_edits);
}
