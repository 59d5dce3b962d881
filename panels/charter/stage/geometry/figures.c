#include "panels/charter/stage/geometry/figures.h"

#include "runtime/level/volume.h"

/* In metres. */
#define FACING_LENGTH 1.6F
#define PLAYER_HEIGHT 1.8F
#define PLAYER_RADIUS 0.3F
#define CROUCH_HEIGHT 1.0F
#define COVER_AHEAD 0.3F
#define COVER_SIDE 0.3F
#define LEAN_REACH 0.55F
#define LEAN_BARB 0.13F

#define JUMP_PIECES 12
#define JUMP_RISE 0.25F /* Of its length. */

int gesso_count_circle_pieces(float pixels)
{
    return 4 * (int)glm_clamp(sqrtf(fmaxf(pixels, 0)), 2, 16);
}

static void trace_line(const GessoTracer *tracer, vec3s from, vec3s to)
{
    tracer->line(from, to, tracer->data);
}

void gesso_trace_circle(const GessoTracer *tracer, vec3s centre, vec3s first, vec3s second)
{
    vec3s from = glms_vec3_add(centre, first);
    for (int i = 1; i <= tracer->pieces; i++) {
        const float angle = 2 * GLM_PIf * (float)i / (float)tracer->pieces;
        const vec3s to = glms_vec3_muladds(first, cosf(angle), glms_vec3_muladds(second, sinf(angle), centre));
        trace_line(tracer, from, to);
        from = to;
    }
}

void gesso_trace_box(const GessoTracer *tracer, const float world[16], vec3s min, vec3s max)
{
    GessoSpace space = gesso_world_space;
    for (int axis = 0; axis < 3 && world; axis++) {
        space.axes[axis] = gesso_vector_from(world + 4 * axis);
        space.origin.raw[axis] = world[12 + axis];
    }
    vec3s corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = gesso_space_to_world(
            &space, (vec3s){{i & 1 ? max.x : min.x, i & 2 ? max.y : min.y, i & 4 ? max.z : min.z}});
    for (int i = 0; i < 8; i++)
        for (int bit = 1; bit < 8; bit *= 2)
            if (!(i & bit))
                trace_line(tracer, corners[i], corners[i | bit]);
}

static void trace_local(const GessoTracer *tracer, const GessoEntity *entity, const vec3s *points, size_t count)
{
    for (size_t i = 1; i < count; i++)
        trace_line(tracer, gesso_entity_to_world(entity, points[i - 1]), gesso_entity_to_world(entity, points[i]));
}

static vec3s get_radius(const GessoEntity *entity, int axis, float length)
{
    return glms_vec3_scale(gesso_entity_get_axis(entity, axis % 3), length);
}

static void trace_sphere(const GessoTracer *tracer, const GessoEntity *entity, float radius)
{
    for (int axis = 0; axis < 3; axis++)
        gesso_trace_circle(tracer, entity->position, get_radius(entity, axis, radius),
                           get_radius(entity, axis + 1, radius));
}

static void trace_cylinder(const GessoTracer *tracer, const GessoEntity *entity, float radius, float bottom, float top)
{
    for (int end = 0; end < 2; end++)
        gesso_trace_circle(tracer, gesso_entity_to_world(entity, (vec3s){{0, end ? top : bottom, 0}}),
                           get_radius(entity, 0, radius), get_radius(entity, 2, radius));
    for (int side = 0; side < 4; side++) {
        const float x = radius * cosf(GLM_PI_2f * (float)side);
        const float z = radius * sinf(GLM_PI_2f * (float)side);
        trace_local(tracer, entity, (vec3s[]){{{x, bottom, z}}, {{x, top, z}}}, 2);
    }
}

static void trace_polygon(const GessoTracer *tracer, const GessoEntity *entity)
{
    const vec3s rise = {{0, gesso_entity_get_number(entity, "height"), 0}};
    for (uint32_t i = 0; i < entity->point_count; i++) {
        const vec3s corner = entity->points[i];
        const vec3s next = entity->points[(i + 1) % entity->point_count];
        trace_local(tracer, entity, (vec3s[]){next, corner, glms_vec3_add(corner, rise), glms_vec3_add(next, rise)}, 4);
    }
}

static void trace_ramp(const GessoTracer *tracer, const GessoEntity *entity, vec3s half)
{
    const vec3s side[] = {{{half.x, -half.y, -half.z}}, {{half.x, -half.y, half.z}}, {{half.x, half.y, half.z}}};
    const vec3s mirror = {{-1, 1, 1}};
    for (int i = 0; i < 3; i++) {
        const vec3s next = side[(i + 1) % 3];
        trace_local(tracer, entity,
                    (vec3s[]){next, side[i], glms_vec3_mul(side[i], mirror), glms_vec3_mul(next, mirror)}, 4);
    }
}

vec3s gesso_jump_get_point(const GessoEntity *link, float share)
{
    const vec3s end = gesso_entity_to_world(link, gesso_entity_get_vector(link, "end"));
    vec3s point = glms_vec3_lerp(link->position, end, share);
    point.y += 4 * share * (1 - share) * JUMP_RISE * glms_vec3_distance(link->position, end);
    return point;
}

void gesso_trace_outline(const GessoTracer *tracer, const GessoEntity *entity)
{
    const vec3s half = glms_vec3_scale(gesso_entity_get_vector(entity, "size"), 0.5F);
    if (entity->kind == GESSO_ENTITY_RAMP) {
        trace_ramp(tracer, entity, half);
    } else if (entity->kind == GESSO_ENTITY_ROUTE) {
        trace_local(tracer, entity, entity->points, entity->point_count);
        if (entity->point_count > 2 && gesso_entity_get_flag(entity, "loop"))
            trace_local(tracer, entity, (vec3s[]){entity->points[entity->point_count - 1], entity->points[0]}, 2);
    } else if (entity->kind == GESSO_ENTITY_NAV_LINK) {
        for (int i = 0; i < JUMP_PIECES; i++)
            trace_line(tracer, gesso_jump_get_point(entity, (float)i / JUMP_PIECES),
                       gesso_jump_get_point(entity, (float)(i + 1) / JUMP_PIECES));
    } else if (gesso_entity_uses(entity, "size")) {
        gesso_trace_box(tracer, entity->world, glms_vec3_negate(half), half);
    } else if (gesso_entity_uses(entity, "corners")) {
        trace_polygon(tracer, entity);
    } else if (gesso_entity_uses(entity, "radius")) {
        const float radius = gesso_entity_get_number(entity, "radius");
        const float top = gesso_entity_get_number(entity, "height") / 2;
        if (gesso_entity_uses(entity, "height"))
            trace_cylinder(tracer, entity, radius, -top, top);
        else
            trace_sphere(tracer, entity, radius);
    }
}

static void trace_facing(const GessoTracer *tracer, const GessoEntity *entity, float length)
{
    const vec3s tip = {{0, 0, length}};
    const float barb = length / 6;
    trace_local(tracer, entity, (vec3s[]){{{0}}, tip, {{-barb, 0, length - 1.5F * barb}}}, 3);
    trace_local(tracer, entity, (vec3s[]){tip, {{barb, 0, length - 1.5F * barb}}}, 2);
}

/* One who faces along +Z has +X to the left. It keeps back from the wall, clear of those round the corner. */
static void trace_lean(const GessoTracer *tracer, const GessoEntity *entity, float side)
{
    const vec3s tip = {{side * LEAN_REACH, 0, 0}};
    const float x = side * (LEAN_REACH - LEAN_BARB);
    trace_local(tracer, entity, (vec3s[]){{{0}}, tip, {{x, 0, LEAN_BARB}}}, 3);
    trace_local(tracer, entity, (vec3s[]){tip, {{x, 0, -LEAN_BARB}}}, 2);
}

static void find_shield(const GessoEntity *cover, vec3s corners[4])
{
    const float height = gesso_entity_has_keyword(cover, "height", "stand") ? PLAYER_HEIGHT : CROUCH_HEIGHT;
    for (int i = 0; i < 4; i++)
        corners[i] = gesso_entity_to_world(
            cover, (vec3s){{i < 2 ? -COVER_SIDE : COVER_SIDE, i == 1 || i == 2 ? height : 0, COVER_AHEAD}});
}

bool gesso_cover_project_shield(const GessoEntity *cover, const GessoLens *lens, graphene_point_t places[4])
{
    vec3s corners[4];
    find_shield(cover, corners);
    bool is_seen = true;
    for (int i = 0; i < 4 && is_seen; i++)
        is_seen = gesso_lens_project(lens, corners[i], &places[i]);
    return is_seen;
}

static void trace_cover(const GessoTracer *tracer, const GessoEntity *entity)
{
    const bool both = gesso_entity_has_keyword(entity, "lean", "both");
    vec3s shield[4];
    find_shield(entity, shield);
    for (int i = 0; i < 4; i++)
        trace_line(tracer, shield[i], shield[(i + 1) % 4]);
    trace_local(tracer, entity, (vec3s[]){{{0}}, {{0, 0, COVER_AHEAD}}}, 2);
    if (both || gesso_entity_has_keyword(entity, "lean", "left"))
        trace_lean(tracer, entity, 1);
    if (both || gesso_entity_has_keyword(entity, "lean", "right"))
        trace_lean(tracer, entity, -1);
}

void gesso_trace_stance(const GessoTracer *tracer, const GessoEntity *entity)
{
    const GessoEntityKind kind = entity->kind;
    if (kind == GESSO_ENTITY_COVER)
        trace_cover(tracer, entity);
    if (kind == GESSO_ENTITY_START)
        trace_cylinder(tracer, entity, PLAYER_RADIUS, 0, PLAYER_HEIGHT);
    if (kind == GESSO_ENTITY_START || kind == GESSO_ENTITY_SPAWNER || kind == GESSO_ENTITY_MARKER ||
        kind == GESSO_ENTITY_CUSTOM || (kind == GESSO_ENTITY_LIGHT && gesso_entity_has_keyword(entity, "kind", "spot")))
        trace_facing(tracer, entity, FACING_LENGTH);
}

static void trace_cone(const GessoTracer *tracer, const GessoEntity *entity, float range)
{
    const float angle = glm_rad(gesso_entity_get_number(entity, "angle")) / 2;
    const float radius = range * sinf(angle);
    const vec3s end = gesso_entity_to_world(entity, (vec3s){{0, 0, range * cosf(angle)}});
    gesso_trace_circle(tracer, end, get_radius(entity, 0, radius), get_radius(entity, 1, radius));
    for (int side = 0; side < 4; side++)
        trace_line(tracer, entity->position,
                   glms_vec3_add(end, get_radius(entity, side / 2, side % 2 ? -radius : radius)));
}

void gesso_trace_range(const GessoTracer *tracer, const GessoEntity *entity)
{
    const float spread = entity->kind == GESSO_ENTITY_SPAWNER ? gesso_entity_get_number(entity, "spread") : 0;
    if (spread > 0)
        gesso_trace_circle(tracer, entity->position, (vec3s){{spread, 0, 0}}, (vec3s){{0, 0, spread}});
    if (entity->kind != GESSO_ENTITY_LIGHT)
        return;
    if (gesso_entity_has_keyword(entity, "kind", "spot"))
        trace_cone(tracer, entity, gesso_entity_get_number(entity, "range"));
    else
        trace_sphere(tracer, entity, gesso_entity_get_number(entity, "range"));
}
