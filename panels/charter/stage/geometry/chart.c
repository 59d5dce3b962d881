#include "panels/charter/stage/geometry/chart.h"

#include "panels/charter/stage/geometry/outdoors.h"
#include "panels/charter/stage/geometry/plates.h"
#include "runtime/level/volume.h"

#define STANCE_RADIUS 2.0F /* Metres. */
#define ICON_SPACING 17.0F /* Pixels between middles. */

/* Among more icons than this, one is a dot unless a metre at its place spans so many pixels. */
#define CROWD 60
#define ICON_METRE 11.0F
#define CROWD_OF_COVER 12 /* It is counted apart, as it comes in dozens. */
#define COVER_METRE 70.0F
#define CROWD_OF_LAMPS 24 /* Likewise. Their light shows where they are. */
#define LAMP_METRE 200.0F

#define STANCE_METRE 10.0F /* Pixels. */

#define MOST_SIGHTINGS 1000
#define SIGHTED_HEIGHT 0.6F /* Metres. */

enum { MINOR, USUAL, MAJOR, RANKS };

enum { HAS_SOLIDS = 1 << 0, SELECTED = 1 << 1, FAULTY = 1 << 2, HOLDS_MORE = 1 << 3 };

vec3s gesso_entity_get_anchor(const GessoEntity *entity)
{
    if (entity->kind == GESSO_ENTITY_ROUTE && entity->point_count > 0)
        return gesso_entity_to_world(entity, entity->points[0]);
    if (entity->point_count == 0 || !gesso_entity_uses(entity, "corners"))
        return entity->position;
    const GessoVolume volume = gesso_volume_of(entity);
    vec3s middle = {0};
    if (gesso_volume_holds(&volume, entity->position))
        return entity->position;
    for (uint32_t i = 0; i < entity->point_count; i++)
        middle = glms_vec3_muladds(entity->points[i], 1 / (float)entity->point_count, middle);
    return gesso_entity_to_world(entity, middle);
}

bool gesso_property_is_wired(const GessoProperty *property)
{
    return property->widget == GESSO_WIDGET_NAME && !g_str_equal(property->refers_to, "layer") &&
           !g_str_equal(property->refers_to, "agent");
}

static void raise_flag(guint8 *flags, const GessoLevel *level, GessoNodeId id, guint8 flag)
{
    const int index = id.text[0] ? gesso_level_find_index(level, id) : -1;
    if (index >= 0)
        flags[index] |= flag;
}

static guint8 *list_flags(const GessoGeometry *geometry, const GessoIds *selection, const GessoFindings *findings)
{
    const GessoLevel *level = gesso_geometry_get_level(geometry);
    guint8 *flags = g_new0(guint8, gesso_level_count(level) + 1);
    size_t count = 0;
    const GessoSolid *solids = gesso_geometry_get_solids(geometry, &count);
    for (size_t i = 0; i < count; i++)
        flags[solids[i].index] |= HAS_SOLIDS;
    const GessoSolid *grounds = gesso_geometry_get_grounds(geometry, &count);
    for (size_t i = 0; i < count; i++)
        flags[grounds[i].index] |= HAS_SOLIDS;
    for (size_t i = 1; i < gesso_level_count(level); i++)
        if (gesso_node_id_equal(gesso_level_get(level, i)->parent, gesso_level_get(level, i - 1)->id))
            flags[i - 1] |= HOLDS_MORE;
    for (guint i = 0; selection && i < selection->len; i++)
        raise_flag(flags, level, gesso_ids_get(selection, i), SELECTED);
    for (guint i = 0; findings && i < findings->len; i++)
        if (gesso_findings_get(findings, i)->severity == GESSO_SEVERITY_ERROR)
            raise_flag(flags, level, gesso_findings_get(findings, i)->entity, FAULTY);
    return flags;
}

static void add_mark(GessoChart *chart, guint index, guint8 flags)
{
    const GessoLevel *level = gesso_geometry_get_level(chart->geometry);
    const GessoEntity *entity = gesso_level_get(level, index);
    GessoMark mark = {
        .entity = entity,
        .index = index,
        .has_icon = !(flags & (HAS_SOLIDS | HOLDS_MORE)) || flags & FAULTY || entity->kind == GESSO_ENTITY_CUSTOM,
        .is_selected = flags & SELECTED,
        .is_faulty = flags & FAULTY,
    };
    mark.has_icon &= mark.is_faulty || !gesso_entity_is_seen_text(entity);
    if ((!mark.has_icon && !mark.is_selected) || gesso_entity_is_screen_text(entity))
        return;
    mark.point = gesso_entity_get_anchor(entity);
    mark.is_locked = gesso_level_is_locked(level, index);
    mark.has_outline =
        gesso_entity_is_volume(entity) || entity->kind == GESSO_ENTITY_ROUTE || entity->kind == GESSO_ENTITY_NAV_LINK;
    mark.radius = STANCE_RADIUS;
    if (entity->kind == GESSO_ENTITY_LIGHT || entity->kind == GESSO_ENTITY_SPAWNER)
        mark.radius += gesso_entity_get_number(entity, entity->kind == GESSO_ENTITY_LIGHT ? "range" : "spread");
    if (mark.has_outline || flags & (HAS_SOLIDS | HOLDS_MORE)) {
        const GessoBounds bounds = gesso_geometry_measure_entity(chart->geometry, index);
        mark.radius = bounds.radius + glms_vec3_distance(mark.point, gesso_vector_from(bounds.centre));
    }
    g_array_append_val(chart->marks, mark);
}

/* Links */

static int find_shown(const GessoLevel *level, const GessoEntity *entity)
{
    const int index =
        entity && gesso_entity_type_is_placed(entity->type) ? gesso_level_find_index(level, entity->id) : -1;
    return index >= 0 && !gesso_level_is_hidden(level, index) ? index : -1;
}

static void add_links(GessoChart *chart, guint index, const guint8 *flags)
{
    const GessoLevel *level = gesso_geometry_get_level(chart->geometry);
    const GessoEntity *entity = gesso_level_get(level, index);
    const size_t count = gesso_schema_count_all(&entity->type->schema);
    for (size_t i = 0; i < count; i++) {
        if (!entity->values[i].text || !entity->values[i].text[0])
            continue;
        const GessoProperty *property = gesso_schema_get_nth(&entity->type->schema, i);
        if (!gesso_property_is_wired(property))
            continue;
        const GessoEntity *target = gesso_level_follow(level, entity, property->name);
        const int end = find_shown(level, target);
        GessoLink link = {entity,
                          property,
                          gesso_entity_get_anchor(entity),
                          .is_dead = !target,
                          .is_faulty = !target,
                          .is_selected = flags[index] & SELECTED || (end >= 0 && flags[end] & SELECTED)};
        if (end >= 0)
            link.to = gesso_entity_get_anchor(target);
        if (end >= 0 || !target)
            g_array_append_val(chart->links, link);
    }
}

static void add_test(GessoChart *chart, guint index, const guint8 *flags)
{
    const GessoLevel *level = gesso_geometry_get_level(chart->geometry);
    const GessoEntity *test = gesso_level_get(level, index);
    const int start = find_shown(level, gesso_level_follow(level, test, "from"));
    const int end = find_shown(level, gesso_level_follow(level, test, "to"));
    if (start < 0 || end < 0)
        return;
    const GessoLink link = {
        .source = test,
        .from = gesso_entity_get_anchor(gesso_level_get(level, start)),
        .to = gesso_entity_get_anchor(gesso_level_get(level, end)),
        .is_faulty = flags[index] & FAULTY,
        .is_selected = flags[index] & SELECTED,
    };
    /* One that passes would only crowd the picture. */
    if (link.is_faulty || link.is_selected)
        g_array_append_val(chart->links, link);
}

static int compare_links(gconstpointer a, gconstpointer b)
{
    const GessoLink *first = a;
    const GessoLink *second = b;
    return 2 * (second->is_selected - first->is_selected) + second->is_faulty - first->is_faulty;
}

GessoChart *gesso_chart_new(GessoGeometry *geometry, const GessoIds *selection, const GessoFindings *findings)
{
    const GessoLevel *level = gesso_geometry_get_level(geometry);
    g_autofree guint8 *flags = list_flags(geometry, selection, findings);
    GessoChart *chart = g_new(GessoChart, 1);
    *chart = (GessoChart){gesso_geometry_ref(geometry), g_array_new(FALSE, FALSE, sizeof(GessoMark)),
                          g_array_new(FALSE, FALSE, sizeof(GessoLink))};
    for (guint i = 0; i < gesso_level_count(level); i++) {
        const GessoEntity *entity = gesso_level_get(level, i);
        if (entity->kind == GESSO_ENTITY_EXPECT_PATH || entity->kind == GESSO_ENTITY_EXPECT_NO_PATH)
            add_test(chart, i, flags);
        if (!gesso_entity_type_is_placed(entity->type) || gesso_level_is_hidden(level, i))
            continue;
        add_mark(chart, i, flags[i]);
        if (!(flags[i] & HAS_SOLIDS) || entity->kind == GESSO_ENTITY_CUSTOM)
            add_links(chart, i, flags);
    }
    g_array_sort(chart->links, compare_links);
    return chart;
}

void gesso_chart_free(GessoChart *chart)
{
    gesso_geometry_unref(chart->geometry);
    g_array_unref(chart->marks);
    g_array_unref(chart->links);
    g_free(chart);
}

/* Spots */

static bool find_spot(const GessoMark *mark, const GessoLens *lens, GessoSpot *spot)
{
    const vec3s offset = glms_vec3_sub(mark->point, lens->eye);
    *spot = (GessoSpot){
        .mark = mark,
        .pixel = gesso_lens_measure_pixel(lens, mark->point),
        .depth = -glms_vec3_dot(offset, lens->back),
    };
    const float furthest = gesso_lens_measure_pixel(lens, glms_vec3_muladds(lens->back, -mark->radius, mark->point));
    if ((!lens->is_parallel && spot->depth < -mark->radius) ||
        fabsf(glms_vec3_dot(offset, lens->right)) > mark->radius + furthest * lens->size.width / 2 ||
        fabsf(glms_vec3_dot(offset, lens->up)) > mark->radius + furthest * lens->size.height / 2)
        return false;
    spot->is_placed = gesso_lens_project(lens, mark->point, &spot->place) && spot->place.x >= 0 && spot->place.y >= 0 &&
                      spot->place.x < lens->size.width && spot->place.y < lens->size.height;
    return true;
}

bool gesso_spot_shows_stance(const GessoSpot *spot)
{
    return spot->is_placed && !spot->is_behind && STANCE_METRE * spot->pixel < 1;
}

static int rank_kind(GessoEntityKind kind)
{
    if (kind == GESSO_ENTITY_SPAWNER || kind == GESSO_ENTITY_REGION || kind == GESSO_ENTITY_START)
        return MAJOR;
    return kind == GESSO_ENTITY_LIGHT || kind == GESSO_ENTITY_PARTICLES || kind == GESSO_ENTITY_COVER ? MINOR : USUAL;
}

/* In a crowd, all that is close by comes before all that is far off. */
static int rank_spot(const GessoSpot *spot, bool is_crowded)
{
    const GessoMark *mark = spot->mark;
    const bool is_close = is_crowded && ICON_METRE * spot->pixel < 1;
    return RANKS * (4 * mark->is_selected + 2 * mark->is_faulty + is_close) + rank_kind(mark->entity->kind);
}

static int compare_spots(gconstpointer a, gconstpointer b)
{
    const GessoSpot *first = a;
    const GessoSpot *second = b;
    return 2 * (second->rank - first->rank) + (first->depth > second->depth) - (first->depth < second->depth);
}

/* Cells are so small that each holds one icon at most, and there is a border of two all round. */
static bool claim_room(const GessoSpot **cells, int columns, const GessoSpot *spot)
{
    const float side = ICON_SPACING / GLM_SQRT2f;
    const int own = (2 + (int)(spot->place.y / side)) * columns + 2 + (int)(spot->place.x / side);
    for (int near = 0; near < 25; near++) {
        const GessoSpot *other = cells[own + (near / 5 - 2) * columns + near % 5 - 2];
        if (other && graphene_point_distance(&other->place, &spot->place, NULL, NULL) < ICON_SPACING)
            return false;
    }
    cells[own] = spot;
    return true;
}

static bool stands_out(const GessoSpot *spot, bool is_one_of_many_lamps)
{
    const float usual = spot->mark->entity->kind == GESSO_ENTITY_COVER ? COVER_METRE : ICON_METRE;
    const float least = is_one_of_many_lamps ? LAMP_METRE : usual;
    return spot->mark->is_selected || spot->mark->is_faulty || (least * spot->pixel < 1 && !spot->is_behind);
}

static bool is_drawn(const GessoSolid *solid, void *level)
{
    return !gesso_level_is_hidden(level, solid->index);
}

/* The shields on the far side of a pillar would tangle with those on the near. */
static void find_those_behind(const GessoChart *chart, const GessoLens *lens, GArray *spots)
{
    for (guint i = 0, sightings = 0; i < spots->len && sightings < MOST_SIGHTINGS && !lens->is_parallel; i++) {
        GessoSpot *spot = &g_array_index(spots, GessoSpot, i);
        if (spot->mark->entity->kind != GESSO_ENTITY_COVER || spot->mark->is_selected || !gesso_spot_shows_stance(spot))
            continue;
        const vec3s body = glms_vec3_add(spot->mark->point, (vec3s){{0, SIGHTED_HEIGHT, 0}});
        GessoRayHit hit;
        spot->is_behind = gesso_geometry_cast_ray(chart->geometry, lens->eye, gesso_lens_look_at(lens, body),
                                                  glms_vec3_distance(lens->eye, body), is_drawn,
                                                  gesso_geometry_get_level(chart->geometry), &hit);
        sightings++;
    }
}

static void find_those_behind_hills(const GessoChart *chart, const GessoLens *lens, GArray *spots)
{
    for (guint i = 0; i < MIN(spots->len, 2 * GESSO_MOST_ICONS) && !lens->is_parallel; i++) {
        GessoSpot *spot = &g_array_index(spots, GessoSpot, i);
        /* Some of a wide outline may show where its middle does not. */
        const float rise = 3 * SIGHTED_HEIGHT + (spot->mark->has_outline ? spot->mark->radius : 0);
        const vec3s head = glms_vec3_add(spot->mark->point, (vec3s){{0, rise, 0}});
        spot->is_behind_hill = spot->is_placed && !spot->mark->is_selected && !spot->mark->is_faulty &&
                               gesso_hill_hides(chart->geometry, lens->eye, head);
        spot->is_behind |= spot->is_behind_hill;
    }
}

GArray *gesso_chart_list_spots(const GessoChart *chart, const GessoLens *lens)
{
    GArray *spots = g_array_sized_new(FALSE, FALSE, sizeof(GessoSpot), chart->marks->len);
    guint covers = 0;
    guint lamps = 0;
    guint others = 0;
    for (guint i = 0; i < chart->marks->len; i++) {
        GessoSpot spot;
        if (find_spot(&g_array_index(chart->marks, GessoMark, i), lens, &spot))
            g_array_append_val(spots, spot);
        if (spot.mark->entity->kind == GESSO_ENTITY_COVER)
            covers += spot.is_placed;
        else
            others += spot.is_placed && spot.mark->has_icon;
        lamps += spot.is_placed && spot.mark->entity->kind == GESSO_ENTITY_LIGHT;
    }
    for (guint i = 0; i < spots->len; i++)
        g_array_index(spots, GessoSpot, i).rank = rank_spot(&g_array_index(spots, GessoSpot, i), others > CROWD);
    g_array_sort(spots, compare_spots);
    find_those_behind(chart, lens, spots);
    find_those_behind_hills(chart, lens, spots);

    const int columns = 5 + (int)(lens->size.width * GLM_SQRT2f / ICON_SPACING);
    const int rows = 5 + (int)(lens->size.height * GLM_SQRT2f / ICON_SPACING);
    g_autofree const GessoSpot **cells = g_new0(const GessoSpot *, columns *rows);
    guint icons = 0;
    for (guint i = 0; i < spots->len; i++) {
        GessoSpot *spot = &g_array_index(spots, GessoSpot, i);
        if (!spot->is_placed || !spot->mark->has_icon)
            continue;
        const GessoEntityKind kind = spot->mark->entity->kind;
        const bool is_one_of_many_lamps = kind == GESSO_ENTITY_LIGHT && lamps > CROWD_OF_LAMPS;
        const bool is_crowded =
            others > CROWD || is_one_of_many_lamps || (kind == GESSO_ENTITY_COVER && covers > CROWD_OF_COVER);
        const bool may_show = icons < GESSO_MOST_ICONS && !spot->is_behind_hill &&
                              (!is_crowded || stands_out(spot, is_one_of_many_lamps));
        spot->look = may_show && claim_room(cells, columns, spot) ? GESSO_SPOT_ICON : GESSO_SPOT_DOT;
        icons += spot->look == GESSO_SPOT_ICON;
    }
    return spots;
}
