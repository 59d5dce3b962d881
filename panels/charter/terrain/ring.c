#include "panels/charter/terrain/ring.h"

#define RING_PIECES 96
#define SPOKE_PIECES 12
#define TURNED_AWAY 0.4F  /* The opacity of what lies on a slope that faces away. */
#define LEAST_INNER 0.04F /* Radii. */

/* Draws a line that lies on the ground, from point to point. */
typedef struct {
    GessoEasel *easel;
    const GessoTerrain *terrain;
    const float *colour;
    vec3s last;
    bool has_last;
} Trail;

static void lead_to(Trail *trail, vec3s middle, float angle, float distance, float opacity)
{
    vec3s point = {{middle.x + distance * cosf(angle), 0, middle.z + distance * sinf(angle)}};
    vec3s normal;
    const bool is_on = gesso_terrain_find_height(trail->terrain, point.x, point.z, &point.y, &normal);
    if (is_on && trail->has_last) {
        const bool faces_away = glms_vec3_dot(normal, gesso_lens_look_at(&trail->easel->lens, point)) > 0;
        trail->easel->pen.colour[3] = faces_away ? TURNED_AWAY * opacity : opacity;
        gesso_easel_draw_line(trail->last, point, trail->easel);
    }
    trail->last = point;
    trail->has_last = is_on;
}

static void draw_ring(Trail trail, vec3s middle, float radius, float width, bool is_dashed)
{
    gesso_easel_dip(trail.easel, trail.colour, 1, width);
    trail.easel->pen.dashed = is_dashed;
    trail.easel->dash_phase = 0;
    for (int i = 0; i <= RING_PIECES; i++)
        lead_to(&trail, middle, 2 * GLM_PIf * (float)i / RING_PIECES, radius, 1);
}

/* They show the ground's shape, and fade as the brush does. */
static void draw_spoke(Trail trail, vec3s middle, float radius, float falloff, float angle)
{
    gesso_easel_dip(trail.easel, trail.colour, 1, 1);
    for (int i = 0; i <= SPOKE_PIECES; i++) {
        const float weight = gesso_brush_weigh(falloff, ((float)i - 0.5F) / SPOKE_PIECES);
        lead_to(&trail, middle, angle, radius * (float)i / SPOKE_PIECES, 0.1F + 0.6F * weight);
    }
}

/* A level ring at the height that it flattens to. */
static void draw_level(GessoEasel *easel, vec3s middle, float radius, float height, const float colour[3])
{
    const vec3s hub = {{middle.x, height, middle.z}};
    vec3s last = {{hub.x + radius, height, hub.z}};
    gesso_easel_dip(easel, colour, 0.6F, 1);
    gesso_easel_draw_line(middle, hub, easel);
    for (int i = 1; i <= RING_PIECES; i++) {
        const float angle = 2 * GLM_PIf * (float)i / RING_PIECES;
        const vec3s point = {{hub.x + radius * cosf(angle), height, hub.z + radius * sinf(angle)}};
        gesso_easel_draw_line(last, point, easel);
        last = point;
    }
}

void gesso_paint_brush_ring(GessoEasel *easel, const GessoTerrain *terrain, const GessoBrush *brush, vec3s middle,
                            const float colour[3])
{
    const Trail trail = {easel, terrain, .colour = colour};
    const float radius = gesso_brush_fit_radius(brush->radius, gesso_terrain_get_grid(terrain));
    if (brush->kind == GESSO_BRUSH_FLATTEN && brush->has_height)
        draw_level(easel, middle, radius, brush->height, colour);
    for (int i = 0; i < 4; i++)
        draw_spoke(trail, middle, radius, brush->falloff, GLM_PI_2f * (float)i);
    if (brush->falloff > LEAST_INNER && brush->falloff < 1 - LEAST_INNER)
        draw_ring(trail, middle, radius * (1 - brush->falloff), 1.25F, true);
    draw_ring(trail, middle, radius, 2, false);
    graphene_point_t place;
    gesso_easel_dip(easel, colour, 1, 1);
    if (gesso_lens_project(&easel->lens, middle, &place))
        gesso_easel_draw_disc(easel, place, 2, true);
}
