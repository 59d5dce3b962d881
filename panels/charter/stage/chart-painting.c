#include "panels/charter/stage/chart-painting.h"

#include "panels/charter/stage/geometry/figures.h"
#include "panels/charter/stage/geometry/outdoors.h"
#include "runtime/level/terrains.h"

/* Pixels of line, each some 25 ns. */
#define FIGURE_BUDGET 70000.0F
#define LINK_BUDGET 25000.0F
#define SHIELD_COST 150.0F

#define MOST_DOTS 6000
#define CROWD_OF_LINKS 100 /* Of more, only those that begin close by are drawn. */
#define MOST_NAMES 40
#define MOST_NAME_TRIES 120
#define MOST_WORDED_LINKS 12
#define MOST_LEGS_WITH_HEADS 24

/* In pixels. */
#define LEAST_OUTLINE 6.0F /* Of its radius. */
#define LEAST_FAR_OUTLINE 20.0F
#define LEAST_METRE 9.0F /* For a link in a crowd. */
#define COVER_FOOT 3.5F
#define NAMED_METRE 7.0F
#define LABEL_GAP (GESSO_ICON_RADIUS + 3)
#define SMALL_NAMED_METRE 20.0F
#define SMALL_PICTURE (600.0F * 450.0F) /* In less, icons are smaller and names fewer. */
#define HEAD 10.0F
#define STUB 34.0F

const float gesso_chosen_colour[3] = {1, 0.6F, 0.2F};
const float gesso_fault_colour[3] = {1, 0.33F, 0.3F};
const float gesso_lit_colour[3] = {1, 0.85F, 0.25F};
const float gesso_plain_colour[3] = {0.96F, 0.96F, 0.96F};
static const float shield_colour[3] = {0.2F, 0.13F,
                                       0.42F}; /* Dark, to show on pale walls as its rim does on the mesh. */

static const float *choose_colour(const GessoChartView *view, const GessoMark *mark)
{
    const float *tint = view->tints ? g_hash_table_lookup(view->tints, mark->entity->id.text) : NULL;
    return mark->is_faulty ? gesso_fault_colour : tint ? tint : mark->entity->type->colour;
}

/* Figures */

static void paint_head_between(GessoEasel *easel, vec3s from, vec3s to, float share, float least)
{
    graphene_point_t ends[2];
    if (gesso_lens_project_line(&easel->lens, from, to, ends) &&
        graphene_point_distance(&ends[0], &ends[1], NULL, NULL) > least) {
        graphene_point_interpolate(&ends[0], &ends[1], share, &ends[1]);
        gesso_easel_draw_head(easel, ends[0], ends[1], HEAD);
    }
}

static void paint_way(GessoEasel *easel, const GessoEntity *entity)
{
    if (entity->kind == GESSO_ENTITY_NAV_LINK) {
        paint_head_between(easel, gesso_jump_get_point(entity, 0.85F), gesso_jump_get_point(entity, 1), 1, 3);
        if (gesso_entity_get_flag(entity, "two-way"))
            paint_head_between(easel, gesso_jump_get_point(entity, 0.35F), gesso_jump_get_point(entity, 0.2F), 1, 3);
    }
    const uint32_t count = entity->kind == GESSO_ENTITY_ROUTE ? entity->point_count : 0;
    const bool loops = count > 2 && gesso_entity_get_flag(entity, "loop");
    for (uint32_t i = 0; i + !loops < count; i += 1 + count / MOST_LEGS_WITH_HEADS)
        paint_head_between(easel, gesso_entity_to_world(entity, entity->points[i]),
                           gesso_entity_to_world(entity, entity->points[(i + 1) % count]), 0.7F, 4 * HEAD);
}

static GessoTracer make_tracer(GessoEasel *easel, float pixels)
{
    return (GessoTracer){gesso_easel_draw_line, easel, gesso_count_circle_pieces(pixels)};
}

void gesso_paint_figure(GessoEasel *easel, const GessoGeometry *geometry, size_t index)
{
    const GessoEntity *entity = gesso_level_get(gesso_geometry_get_level(geometry), index);
    const GessoBounds box = gesso_geometry_measure_entity(geometry, index);
    const GessoTracer tracer =
        make_tracer(easel, box.radius / gesso_lens_measure_pixel(&easel->lens, entity->position));
    if (entity->kind == GESSO_ENTITY_TERRAIN && gesso_entity_get_terrain(entity) && !easel->lens.is_parallel)
        gesso_trace_rim(geometry, gesso_entity_get_terrain(entity), easel->lens.eye, gesso_easel_draw_line, easel);
    else if ((gesso_entity_type_is_scaled(entity->type) || entity->kind == GESSO_ENTITY_TERRAIN) && box.radius > 0)
        gesso_trace_box(&tracer, NULL, gesso_vector_from(box.min), gesso_vector_from(box.max));
    gesso_trace_outline(&tracer, entity);
    gesso_trace_stance(&tracer, entity);
    paint_way(easel, entity);
}

/* Under its lines. */
static void paint_shield(GessoEasel *easel, const GessoSpot *spot, const float colour[3])
{
    graphene_point_t corners[4];
    if (spot->mark->entity->kind != GESSO_ENTITY_COVER ||
        !gesso_cover_project_shield(spot->mark->entity, &easel->lens, corners))
        return;
    const GessoPen pen = easel->pen;
    gesso_easel_dip(easel, colour, 0.6F * pen.colour[3], 1);
    gesso_easel_fill(easel, corners, 4);
    easel->pen = pen;
    easel->spent += SHIELD_COST;
}

static void paint_stance(GessoEasel *easel, const GessoChartView *view, const GessoSpot *spot,
                         const GessoTracer *tracer)
{
    const float *colour = choose_colour(view, spot->mark);
    paint_shield(easel, spot, colour == spot->mark->entity->type->colour ? shield_colour : colour);
    gesso_trace_stance(tracer, spot->mark->entity);
    if (spot->mark->entity->kind == GESSO_ENTITY_COVER)
        gesso_easel_draw_disc(easel, spot->place, COVER_FOOT, true);
}

static void paint_selected(GessoEasel *easel, const GessoChartView *view, const GessoSpot *spot)
{
    const GessoMark *mark = spot->mark;
    const GessoTracer tracer = make_tracer(easel, mark->radius / spot->pixel);
    const float *colour = mark->has_icon ? choose_colour(view, mark) : gesso_chosen_colour;
    gesso_easel_dip(easel, colour, 1, mark->has_icon ? 2.25F : 1.25F);
    easel->pen.dashed = gesso_entity_type_is_scaled(mark->entity->type) || mark->entity->kind == GESSO_ENTITY_TERRAIN;
    paint_shield(easel, spot, gesso_chosen_colour);
    gesso_paint_figure(easel, view->chart->geometry, mark->index);
    gesso_easel_dip(easel, colour, 0.9F, 1.25F);
    easel->pen.dashed = true;
    gesso_trace_range(&tracer, mark->entity);
}

static void paint_unselected(GessoEasel *easel, const GessoChartView *view, const GessoSpot *spot)
{
    const GessoMark *mark = spot->mark;
    const GessoTracer tracer = make_tracer(easel, mark->radius / spot->pixel);
    const bool surrounds_all = mark->entity->kind == GESSO_ENTITY_NAV_BOUNDS;
    gesso_easel_dip(easel, choose_colour(view, mark), mark->is_locked || surrounds_all ? 0.4F : 1, 1.4F);
    easel->pen.dashed = surrounds_all;
    if (view->outlines && mark->has_outline && !spot->is_behind_hill) {
        gesso_trace_outline(&tracer, mark->entity);
        paint_way(easel, mark->entity);
    }
    if (view->facing && gesso_spot_shows_stance(spot))
        paint_stance(easel, view, spot, &tracer);
    gesso_easel_dip(easel, choose_colour(view, mark), 0.7F, 1);
    easel->pen.dashed = true;
    if (mark->entity->kind == GESSO_ENTITY_LIGHT ? view->ranges : view->facing)
        gesso_trace_range(&tracer, mark->entity);
}

static void paint_figures(GessoEasel *easel, const GessoChartView *view)
{
    const float limit = easel->spent + FIGURE_BUDGET;
    for (guint i = 0; i < view->spots->len && easel->spent < limit; i++) {
        const GessoSpot *spot = &g_array_index(view->spots, GessoSpot, i);
        const bool is_far = spot->look == GESSO_SPOT_DOT && !spot->mark->is_selected;
        if (spot->mark->radius < (is_far ? LEAST_FAR_OUTLINE : LEAST_OUTLINE) * spot->pixel)
            continue;
        if (spot->mark->is_selected)
            paint_selected(easel, view, spot);
        else
            paint_unselected(easel, view, spot);
    }
}

/* Links */

void gesso_paint_wire(GessoEasel *easel, vec3s from, vec3s to)
{
    graphene_point_t ends[2];
    if (!gesso_lens_project_line(&easel->lens, from, to, ends))
        return;
    const float length = graphene_point_distance(&ends[0], &ends[1], NULL, NULL);
    if (length < 2 * LABEL_GAP + HEAD)
        return;
    graphene_point_t tip;
    graphene_point_interpolate(&ends[0], &ends[1], 1 - LABEL_GAP / length, &tip);
    graphene_point_interpolate(&ends[0], &ends[1], 1 - (LABEL_GAP + HEAD - 1) / length, &ends[1]);
    easel->dash_phase = 0;
    gesso_easel_draw_piece(ends, easel);
    gesso_easel_draw_head(easel, ends[0], tip, HEAD);
}

static bool find_stub(const GessoEasel *easel, const GessoLink *link, graphene_point_t ends[2])
{
    if (!gesso_lens_project(&easel->lens, link->from, &ends[0]))
        return false;
    /* Two dead links of one entity point different ways. */
    const float angle = -0.3F - 0.5F * (float)(g_str_hash(link->property->name) % 5);
    ends[1] = GRAPHENE_POINT_INIT(ends[0].x + 1.4F * STUB * cosf(angle), ends[0].y + 1.4F * STUB * sinf(angle));
    return graphene_rect_contains_point(&(graphene_rect_t){{0, 0}, easel->lens.size}, &ends[0]);
}

static void dip_for_link(GessoEasel *easel, const GessoLink *link)
{
    gesso_easel_dip(easel, link->is_faulty ? gesso_fault_colour : link->source->type->colour, 1,
                    link->is_selected ? 2.25F : 1.4F);
    easel->pen.dashed = link->is_dead || !link->property || g_str_equal(link->property->name, "trigger");
}

static bool is_close_by(const GessoEasel *easel, vec3s point)
{
    graphene_point_t place;
    return gesso_lens_project(&easel->lens, point, &place) &&
           LEAST_METRE * gesso_lens_measure_pixel(&easel->lens, point) < 1 &&
           graphene_rect_contains_point(&(graphene_rect_t){{0, 0}, easel->lens.size}, &place);
}

static void paint_links(GessoEasel *easel, const GessoChartView *view)
{
    const float limit = easel->spent + LINK_BUDGET;
    for (guint i = 0; i < view->chart->links->len && easel->spent < limit; i++) {
        const GessoLink *link = &g_array_index(view->chart->links, GessoLink, i);
        graphene_point_t ends[2];
        if (!view->links && !link->is_selected)
            break;
        if (view->chart->links->len > CROWD_OF_LINKS && !link->is_selected && !link->is_faulty &&
            !is_close_by(easel, link->from))
            continue;
        dip_for_link(easel, link);
        if (!link->is_dead) {
            gesso_paint_wire(easel, link->from, link->to);
        } else if (find_stub(easel, link, ends)) {
            gesso_easel_draw_piece(ends, easel);
            gesso_easel_draw_head(easel, ends[0], ends[1], HEAD);
        }
    }
}

static void name_links(GessoEasel *easel, const GessoChartView *view)
{
    for (guint i = 0; i < MIN(view->chart->links->len, MOST_WORDED_LINKS); i++) {
        const GessoLink *link = &g_array_index(view->chart->links, GessoLink, i);
        graphene_point_t ends[2];
        if (!link->is_selected && !(link->is_faulty && view->links))
            break;
        dip_for_link(easel, link);
        if (link->is_dead && find_stub(easel, link, ends)) {
            g_autofree char *text = g_strdup_printf("%s: %s?", link->property->label,
                                                    gesso_entity_get_text(link->source, link->property->name));
            gesso_easel_draw_label(easel, GRAPHENE_POINT_INIT(ends[1].x, ends[1].y - 18), 0, text, false);
        } else if (!link->is_dead && gesso_lens_project_line(&easel->lens, link->from, link->to, ends) &&
                   graphene_point_distance(&ends[0], &ends[1], NULL, NULL) > 3 * STUB) {
            const char *test = link->source->name[0] ? link->source->name : link->source->type->schema.label;
            graphene_point_interpolate(&ends[0], &ends[1], 0.55, &ends[0]);
            gesso_easel_draw_label(easel, ends[0], -8, link->property ? link->property->label : test, false);
        }
    }
}

/* Icons and names */

static bool is_small(const GessoEasel *easel)
{
    return easel->lens.size.width * easel->lens.size.height < SMALL_PICTURE;
}

void gesso_paint_icon(GessoEasel *easel, graphene_point_t place, const GessoEntityType *type, bool is_filled)
{
    g_autofree char *icon = g_strconcat("gesso-", type->icon, "-symbolic", NULL);
    gesso_easel_draw_icon(easel, place, icon, is_filled);
}

/* From the last to the first, so that what matters most lies on top. */
static void paint_icons(GessoEasel *easel, const GessoChartView *view, GessoSpotLook look)
{
    for (guint i = look == GESSO_SPOT_DOT ? MIN(view->spots->len, MOST_DOTS) : view->spots->len; i-- > 0;) {
        const GessoSpot *spot = &g_array_index(view->spots, GessoSpot, i);
        const GessoMark *mark = spot->mark;
        if (spot->look != look || !(view->icons || mark->is_selected))
            continue;
        const float *colour = choose_colour(view, mark);
        gesso_easel_dip(easel, colour, mark->is_locked ? 0.5F : 1, 1);
        if (look == GESSO_SPOT_ICON) {
            gesso_paint_icon(easel, spot->place, mark->entity->type,
                             mark->is_selected || colour != mark->entity->type->colour);
            continue;
        }
        if (mark->is_selected)
            gesso_easel_dip(easel, gesso_plain_colour, 1, 1);
        gesso_easel_draw_dot(easel, spot->place);
    }
}

static void paint_hovered(GessoEasel *easel, const GessoChartView *view)
{
    const GessoLevel *level = gesso_geometry_get_level(view->chart->geometry);
    const int index = view->hovered.text[0] ? gesso_level_find_index(level, view->hovered) : -1;
    gesso_easel_dip(easel, gesso_plain_colour, 0.55F, 1);
    if (index >= 0)
        gesso_paint_figure(easel, view->chart->geometry, index);
}

void gesso_chart_paint(GessoEasel *easel, const GessoChartView *view)
{
    paint_figures(easel, view);
    paint_hovered(easel, view);
    paint_links(easel, view);
    paint_icons(easel, view, GESSO_SPOT_DOT);
    easel->shrinks_icons = is_small(easel);
    paint_icons(easel, view, GESSO_SPOT_ICON);
    easel->shrinks_icons = false;
}

static bool wants_name(const GessoEasel *easel, const GessoChartView *view, const GessoSpot *spot)
{
    const GessoMark *mark = spot->mark;
    if (!spot->is_placed || !mark->entity->name[0] || spot->look == GESSO_SPOT_DOT)
        return false;
    if (mark->is_selected)
        return true;
    if (gesso_node_id_equal(mark->entity->id, view->hovered))
        return false;
    /* Cover points come in dozens, and a prefab's insides once for each copy. */
    const bool is_one_of_many = mark->entity->kind == GESSO_ENTITY_COVER || mark->entity->scope.text[0];
    const float least = is_small(easel) ? SMALL_NAMED_METRE : NAMED_METRE;
    return view->names && view->icons && (mark->is_faulty || (!is_one_of_many && least * spot->pixel < 1));
}

static void name_hovered(GessoEasel *easel, const GessoChartView *view)
{
    const GessoLevel *level = gesso_geometry_get_level(view->chart->geometry);
    const GessoEntity *entity = view->hovered.text[0] ? gesso_level_find(level, view->hovered) : NULL;
    for (guint i = 0; entity && i < view->spots->len; i++) {
        const GessoSpot *spot = &g_array_index(view->spots, GessoSpot, i);
        if (spot->mark->entity != entity || !spot->is_placed)
            continue;
        gesso_easel_dip(easel, gesso_plain_colour, 1, 1.5F);
        if (spot->look == GESSO_SPOT_ICON)
            gesso_easel_draw_disc(easel, GRAPHENE_POINT_INIT(roundf(spot->place.x), roundf(spot->place.y)),
                                  GESSO_ICON_RADIUS + 1, false);
        const char *name = entity->name[0] ? entity->name : entity->type->schema.label;
        if (!spot->mark->is_selected)
            gesso_easel_draw_label(easel, spot->place, LABEL_GAP, name, true);
    }
}

void gesso_chart_paint_names(GessoEasel *easel, const GessoChartView *view)
{
    int names = 0;
    int tries = 0;
    name_hovered(easel, view);
    name_links(easel, view);
    for (guint i = 0; i < view->spots->len && names < MOST_NAMES && tries < MOST_NAME_TRIES; i++) {
        const GessoSpot *spot = &g_array_index(view->spots, GessoSpot, i);
        if (!wants_name(easel, view, spot))
            continue;
        const float *colour = spot->mark->is_selected ? gesso_chosen_colour : gesso_plain_colour;
        gesso_easel_dip(easel, spot->mark->is_faulty ? gesso_fault_colour : colour, 1, 1);
        const char *name = spot->mark->entity->name;
        if (i == 0 && view->is_sole && spot->mark->is_selected)
            gesso_easel_draw_label_near(easel, spot->place, GESSO_GIZMO_HUB + 1, name);
        else
            names += gesso_easel_draw_label(easel, spot->place, LABEL_GAP, name, false);
        tries++;
    }
}
