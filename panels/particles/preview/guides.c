#include "panels/particles/preview/guides.h"

#include "runtime/particles/catalogue.h"
#include "runtime/particles/system.h"

#include <math.h>

#define CURVE_PIECES 48
#define ARC_PIECES 24
#define CROSS_SHARE 0.09f /* Of the reach. */
#define PLANE_SHARE 1.5f
#define PARTS_A_ROLE 8 /* A handle's tag tells its role and its part, such as a box's face. */

typedef enum { CENTRE, END, AXIS, SIZE, RADIUS, HEIGHT, ANGLE, ROLE_COUNT } Role;

typedef struct {
    GessoNodeId id;
    const GessoModuleInfo *info;
    GessoAmount amounts[ROLE_COUNT];
    vec3s offset; /* From the system's origin to the module's. */
    bool active, enabled, flat;
} Guide;

struct GessoGuides {
    GArray *all; /* Guide */
};

static const GessoPen active_pen = {.colour = {0.5f, 0.87f, 1, 1}, .width = 1.25f};
static const GessoPen faint_pen = {.colour = {0.5f, 0.87f, 1, 0.5f}, .width = 1};

static const char *get_property(const GessoGuide *guide, Role role)
{
    return (const char *[]){guide->centre, guide->end,    guide->axis, guide->size,
                            guide->radius, guide->height, guide->angle}[role];
}

/* Reading */

static void clear_guide(gpointer data)
{
    Guide *guide = data;
    for (int role = 0; role < ROLE_COUNT; role++)
        gesso_amount_clear(&guide->amounts[role]);
}

static vec3s get_share_of_birthplace(const Guide *guide)
{
    const bool adds = guide->enabled && guide->info->family == GESSO_FAMILY_LOCATION;
    return adds ? gesso_amount_get_middle(&guide->amounts[CENTRE], 0) : glms_vec3_zero();
}

/* Locations add up, so each is shown where the others put it; and a spray starts where they all do. */
static void place_guides(GArray *all)
{
    vec3s birthplace = glms_vec3_zero();
    for (guint i = 0; i < all->len; i++)
        birthplace = glms_vec3_add(birthplace, get_share_of_birthplace(&g_array_index(all, Guide, i)));
    for (guint i = 0; i < all->len; i++) {
        Guide *guide = &g_array_index(all, Guide, i);
        const GessoModuleInfo *info = guide->info;
        if (info->family == GESSO_FAMILY_LOCATION || (info->family == GESSO_FAMILY_VELOCITY && !info->guide.centre))
            guide->offset = glms_vec3_sub(birthplace, get_share_of_birthplace(guide));
    }
}

static void read_guides(GArray *all, const GessoNode *emitter, const GessoNode *active)
{
    g_autofree GessoNodeId *ids = gesso_node_list_child_ids(emitter);
    for (guint i = 0; i < emitter->children->len && all->len < GESSO_MAX_MODULES; i++) {
        const GessoNode *node = emitter->children->pdata[i];
        const GessoModuleInfo *info = node->kind == GESSO_NODE_ELEMENT ? gesso_modules_find(node->type) : NULL;
        if (!info || info->guide.kind == GESSO_GUIDE_NONE)
            continue;
        Guide guide = {
            .id = ids[i],
            .info = info,
            .active = node == active,
            .enabled = gesso_node_read_switch(node, "enabled"),
            .flat = gesso_node_read_switch(node, "flat"),
        };
        for (int role = 0; role < ROLE_COUNT; role++)
            guide.amounts[role] = gesso_amount_read(node, get_property(&info->guide, role));
        g_array_append_val(all, guide);
    }
}

GessoGuides *gesso_guides_new(const GessoNode *active)
{
    GessoGuides *guides = g_new0(GessoGuides, 1);
    const GessoNode *emitter = gesso_node_is(active, "emitter") ? active : active->parent;
    guides->all = g_array_new(FALSE, FALSE, sizeof(Guide));
    g_array_set_clear_func(guides->all, clear_guide);
    if (emitter && gesso_node_is(emitter, "emitter"))
        read_guides(guides->all, emitter, active);
    place_guides(guides->all);
    return guides;
}

void gesso_guides_free(GessoGuides *guides)
{
    g_array_unref(guides->all);
    g_free(guides);
}

/* Drawing. A shape has the greatest size that its numbers reach, and the place and the aim that they start with. */

typedef struct {
    const Guide *guide;
    GessoDiagram *diagram;
    float reach;
    vec3s centre, axis;
    float radius, height;
} Sketch;

static vec3s go(vec3s from, vec3s direction, float distance)
{
    return glms_vec3_muladds(direction, distance, from);
}

static void offer(const Sketch *sketch, Role role, int part, GessoHandle handle)
{
    const GessoAmount *amount = &sketch->guide->amounts[role];
    if (!sketch->guide->active || !amount->distribution || amount->parameter)
        return;
    const GessoModuleInfo *info = sketch->guide->info;
    const GessoProperty *property = gesso_schema_find(&info->schema, get_property(&info->guide, role));
    handle.tag = 1 + role * PARTS_A_ROLE + part;
    handle.name = property->label ? property->label : property->name;
    handle.limits = amount->limits;
    gesso_diagram_add_handle(sketch->diagram, handle);
}

static void offer_move(const Sketch *sketch, Role role, vec3s point)
{
    offer(sketch, role, 0, (GessoHandle){GESSO_HANDLE_MOVE, .value = {point.x, point.y, point.z}});
}

static void offer_distance(const Sketch *sketch, Role role, int part, vec3s axis, float share, float value)
{
    offer(
        sketch, role, part,
        (GessoHandle){GESSO_HANDLE_DISTANCE, .origin = sketch->centre, .axis = axis, .reach = share, .value = {value}});
}

static void offer_radius(const Sketch *sketch, vec3s centre, vec3s axis)
{
    offer(sketch, RADIUS, 0,
          (GessoHandle){GESSO_HANDLE_RADIUS, .origin = centre, .axis = axis, .value = {sketch->radius}});
}

static void offer_direction(const Sketch *sketch, vec3s origin, float reach)
{
    const vec3s axis = sketch->axis;
    offer(sketch, AXIS, 0,
          (GessoHandle){GESSO_HANDLE_DIRECTION, .origin = origin, .reach = reach, .value = {axis.x, axis.y, axis.z}});
}

/* Lengthways lines between two circles about the axis. */
static void draw_sides(const Sketch *sketch, vec3s start, float start_radius, vec3s end, float end_radius)
{
    const vec3s across = gesso_vector_get_across(sketch->axis);
    for (int i = 0; i < 4; i++) {
        const vec3s out = glms_vec3_rotate(across, GLM_PI_2f * (float)i, sketch->axis);
        gesso_diagram_add_line(sketch->diagram, go(start, out, start_radius), go(end, out, end_radius));
    }
    gesso_diagram_add_circle(sketch->diagram, start, sketch->axis, start_radius);
    gesso_diagram_add_circle(sketch->diagram, end, sketch->axis, end_radius);
}

static void draw_cross(const Sketch *sketch, vec3s point)
{
    const float arm = CROSS_SHARE * sketch->reach;
    for (int axis = 0; axis < 3; axis++)
        gesso_diagram_add_line(sketch->diagram, go(point, gesso_world_space.axes[axis], -arm),
                               go(point, gesso_world_space.axes[axis], arm));
}

static void draw_point(const Sketch *sketch)
{
    draw_cross(sketch, sketch->centre);
}

static void draw_box(const Sketch *sketch)
{
    vec3s size;
    for (int axis = 0; axis < 3; axis++) {
        size.raw[axis] = (float)gesso_amount_get_extent(&sketch->guide->amounts[SIZE], axis).max;
        offer_distance(sketch, SIZE, axis, gesso_world_space.axes[axis], 0.5f, size.raw[axis]);
        offer_distance(sketch, SIZE, axis + 3, glms_vec3_negate(gesso_world_space.axes[axis]), 0.5f, size.raw[axis]);
    }
    gesso_diagram_add_box(sketch->diagram, go(sketch->centre, size, -0.5f), go(sketch->centre, size, 0.5f));
}

static void draw_sphere(const Sketch *sketch)
{
    GessoDiagram *diagram = sketch->diagram;
    offer_radius(sketch, sketch->centre, glms_vec3_zero());
    if (sketch->radius <= 0 || sketch->guide->info->family != GESSO_FAMILY_LOCATION)
        draw_point(sketch);
    gesso_diagram_add_outline(diagram, sketch->centre, sketch->radius);
    gesso_diagram_add_circle(diagram, sketch->centre, gesso_world_space.axes[1], sketch->radius);
    diagram->pen.dashed = true;
    const float least = (float)gesso_amount_get_extent(&sketch->guide->amounts[RADIUS], 0).min;
    if (least < sketch->radius)
        gesso_diagram_add_outline(diagram, sketch->centre, least);
}

static void draw_cylinder(const Sketch *sketch)
{
    const vec3s bottom = go(sketch->centre, sketch->axis, -sketch->height / 2);
    draw_sides(sketch, bottom, sketch->radius, go(bottom, sketch->axis, sketch->height), sketch->radius);
    offer_radius(sketch, bottom, sketch->axis);
    offer_distance(sketch, HEIGHT, 0, sketch->axis, 0.5f, sketch->height);
    offer_distance(sketch, HEIGHT, 1, glms_vec3_negate(sketch->axis), 0.5f, sketch->height);
    offer_direction(sketch, sketch->centre, fmaxf(sketch->height / 2, 0.6f * sketch->reach));
}

static void draw_cone(const Sketch *sketch)
{
    const vec3s base = go(sketch->centre, sketch->axis, sketch->height);
    draw_sides(sketch, sketch->centre, 0, base, sketch->radius);
    offer_radius(sketch, base, sketch->axis);
    offer_distance(sketch, HEIGHT, 0, sketch->axis, 1, sketch->height);
    offer_direction(sketch, sketch->centre, fmaxf(sketch->height, 0.6f * sketch->reach));
}

static void draw_ring(const Sketch *sketch)
{
    const float arm = 0.6f * sketch->reach;
    gesso_diagram_add_circle(sketch->diagram, sketch->centre, sketch->axis, sketch->radius);
    if (sketch->radius <= 0 || sketch->guide->info->family != GESSO_FAMILY_LOCATION)
        gesso_diagram_add_line(sketch->diagram, go(sketch->centre, sketch->axis, -arm),
                               go(sketch->centre, sketch->axis, arm));
    offer_radius(sketch, sketch->centre, sketch->axis);
    offer_direction(sketch, sketch->centre, arm);
}

static void draw_line(const Sketch *sketch)
{
    const vec3s end = gesso_amount_get_middle(&sketch->guide->amounts[END], 0);
    gesso_diagram_add_line(sketch->diagram, sketch->centre, end);
    draw_cross(sketch, end);
    offer_move(sketch, END, end);
}

static float get_level(const Guide *guide)
{
    return gesso_amount_get_middle(&guide->amounts[HEIGHT], 0).x;
}

static void draw_plane(const Sketch *sketch)
{
    const float half = PLANE_SHARE * sketch->reach;
    const vec3s middle = go(sketch->centre, sketch->axis, get_level(sketch->guide));
    const vec3s first = gesso_vector_get_across(sketch->axis);
    const vec3s sides[] = {first, glms_vec3_cross(sketch->axis, first)};
    for (int i = 0; i < 6; i++) {
        const vec3s through = go(middle, sides[i % 2], half * (float)(i % 3 - 1));
        gesso_diagram_add_line(sketch->diagram, go(through, sides[1 - i % 2], -half),
                               go(through, sides[1 - i % 2], half));
    }
    offer_distance(sketch, HEIGHT, 0, sketch->axis, 1, get_level(sketch->guide));
    offer_direction(sketch, middle, 0.4f * sketch->reach);
}

static void draw_fan(const Sketch *sketch, vec3s side, float angle)
{
    vec3s points[ARC_PIECES + 3] = {sketch->centre, [ARC_PIECES + 2] = sketch->centre};
    for (int i = 0; i <= ARC_PIECES; i++) {
        const float turn = angle * (2 * (float)i / ARC_PIECES - 1);
        points[i + 1] =
            go(go(sketch->centre, sketch->axis, sketch->reach * cosf(turn)), side, sketch->reach * sinf(turn));
    }
    gesso_diagram_add_path(sketch->diagram, points, G_N_ELEMENTS(points));
}

static void draw_spray(const Sketch *sketch)
{
    const float degrees = (float)gesso_amount_get_extent(&sketch->guide->amounts[ANGLE], 0).max;
    const float angle = glm_rad(degrees);
    const vec3s across = gesso_vector_get_across(sketch->axis);
    const vec3s mouth = go(sketch->centre, sketch->axis, sketch->reach * cosf(angle));
    draw_fan(sketch, across, angle);
    if (!sketch->guide->flat) {
        draw_fan(sketch, glms_vec3_cross(sketch->axis, across), angle);
        gesso_diagram_add_circle(sketch->diagram, mouth, sketch->axis, sketch->reach * sinf(angle));
    }
    offer(sketch, ANGLE, 0,
          (GessoHandle){GESSO_HANDLE_ANGLE, .origin = sketch->centre, .axis = sketch->axis, .reach = sketch->reach,
                        .value = {degrees}});
    offer_direction(sketch, sketch->centre, sketch->reach);
}

/* A range of places is a box, and a curve is the way that it goes. */
static void draw_spread(const Sketch *sketch, const GessoAmount *amount)
{
    const GessoDistribution *distribution = amount->distribution;
    if (distribution && gesso_form_is_ranged(distribution->form)) {
        const GessoEnds ends = gesso_distribution_evaluate(distribution, 0);
        vec3s corners[GESSO_SIDE_COUNT];
        for (int i = 0; i < 3 * GESSO_SIDE_COUNT; i++)
            corners[i / 3].raw[i % 3] = (float)ends.side[i / 3][i % 3];
        gesso_diagram_add_box(sketch->diagram, corners[0], corners[1]);
    }
    if (distribution && gesso_form_is_curve(distribution->form)) {
        vec3s points[CURVE_PIECES + 1];
        for (int i = 0; i <= CURVE_PIECES; i++)
            points[i] = gesso_amount_get_middle(amount, (double)i / CURVE_PIECES);
        gesso_diagram_add_path(sketch->diagram, points, G_N_ELEMENTS(points));
    }
}

static void name_parameters(const Sketch *sketch)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int role = 0; role < ROLE_COUNT; role++)
        if (sketch->guide->amounts[role].parameter)
            g_string_append_printf(text, "%s%s: $%s", text->len > 0 ? ", " : "",
                                   get_property(&sketch->guide->info->guide, role),
                                   sketch->guide->amounts[role].parameter);
    if (text->len > 0)
        gesso_diagram_add_label(sketch->diagram, sketch->centre, text->str);
}

static void draw_guide(const Guide *guide, GessoDiagram *diagram, float reach)
{
    static void (*const shapes[])(const Sketch *) = {
        [GESSO_GUIDE_POINT] = draw_point,       [GESSO_GUIDE_BOX] = draw_box,     [GESSO_GUIDE_SPHERE] = draw_sphere,
        [GESSO_GUIDE_CYLINDER] = draw_cylinder, [GESSO_GUIDE_CONE] = draw_cone,   [GESSO_GUIDE_RING] = draw_ring,
        [GESSO_GUIDE_LINE] = draw_line,         [GESSO_GUIDE_PLANE] = draw_plane, [GESSO_GUIDE_SPRAY] = draw_spray,
    };
    const vec3s axis = gesso_amount_get_middle(&guide->amounts[AXIS], 0);
    const Sketch sketch = {
        .guide = guide,
        .diagram = diagram,
        .reach = reach,
        .centre = gesso_amount_get_middle(&guide->amounts[CENTRE], 0),
        .axis = isnormal(glms_vec3_norm(axis)) ? glms_vec3_normalize(axis) : gesso_world_space.axes[1],
        .radius = (float)gesso_amount_get_extent(&guide->amounts[RADIUS], 0).max,
        .height = (float)gesso_amount_get_extent(&guide->amounts[HEIGHT], 0).max,
    };
    offer_move(&sketch, CENTRE, sketch.centre);
    shapes[guide->info->guide.kind](&sketch);
    diagram->pen.dashed = true;
    draw_spread(&sketch, &guide->amounts[CENTRE]);
    draw_spread(&sketch, &guide->amounts[END]);
    if (guide->active)
        name_parameters(&sketch);
}

static void draw_some(const GessoGuides *guides, bool active, GessoDiagram *diagram, const GessoSpace *system,
                      float reach)
{
    for (guint i = 0; i < guides->all->len; i++) {
        const Guide *guide = &g_array_index(guides->all, Guide, i);
        if (guide->active != active || !(active || guide->enabled))
            continue;
        diagram->space = guide->info->guide.in_world ? gesso_world_space : *system;
        diagram->space.origin = gesso_space_to_world(&diagram->space, guide->offset);
        diagram->pen = active ? active_pen : faint_pen;
        diagram->pen.tag = active ? 0 : i + 1;
        draw_guide(guide, diagram, reach);
    }
}

/* The faint ones first, so that they lie under the active one. */
void gesso_guides_draw(const GessoGuides *guides, GessoDiagram *diagram, const GessoSpace *system, float reach)
{
    draw_some(guides, false, diagram, system, reach);
    draw_some(guides, true, diagram, system, reach);
}

/* Editing */

GessoNodeId gesso_guides_get_module(const GessoGuides *guides, guint stroke)
{
    return stroke - 1 < guides->all->len ? g_array_index(guides->all, Guide, stroke - 1).id : (GessoNodeId){0};
}

static const Guide *find_active(const GessoGuides *guides)
{
    for (guint i = 0; i < guides->all->len; i++)
        if (g_array_index(guides->all, Guide, i).active)
            return &g_array_index(guides->all, Guide, i);
    return NULL;
}

char *gesso_guides_follow(const GessoGuides *guides, const GessoHandle *handle, const char **property)
{
    const Role role = (handle->tag - 1) / PARTS_A_ROLE;
    const int part = (int)(handle->tag - 1) % PARTS_A_ROLE;
    const Guide *guide = find_active(guides);
    if (!guide || !guide->amounts[role].distribution)
        return NULL;
    const GessoAmount *amount = &guide->amounts[role];
    *property = get_property(&guide->info->guide, role);
    if (role == AXIS)
        return gesso_amount_turn(amount, handle->value);
    if (handle->kind == GESSO_HANDLE_MOVE || guide->info->guide.kind == GESSO_GUIDE_PLANE)
        return gesso_amount_shift(amount, handle->value);
    return gesso_amount_scale(amount, role == SIZE ? part % 3 : 0, handle->value[0]);
}
