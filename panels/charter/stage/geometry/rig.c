#include "panels/charter/stage/geometry/rig.h"

#include "viewport/orbit.h"

#define FIELD_OF_VIEW 50.0F
#define FIRST_DISTANCE 25.0F
#define NEAREST 0.25F
#define FURTHEST 4e5F
#define FLYING_FOCUS 6.0F /* The near plane follows the target, so in flight that stays close. */
#define LEAST_FRAMED 3.0F /* Metres to each side of a point. */
#define FRAME_MARGIN 1.12F
#define FIT_MARGIN 1.05F
#define CENTRING_STEPS 10

static void aim(GessoCamera *camera, vec3s eye, vec3s back, float distance)
{
    for (int axis = 0; axis < 3; axis++) {
        camera->eye[axis] = eye.raw[axis];
        camera->target[axis] = eye.raw[axis] - distance * back.raw[axis];
    }
}

static vec3s get_back(const GessoCamera *camera)
{
    vec3s back = gesso_vector_from(gesso_camera_get_axes(camera).back);
    /* A side view must stay exactly on its axis, however often it is aimed. */
    for (int axis = 0; axis < 3 && camera->is_orthographic; axis++)
        back.raw[axis] = roundf(back.raw[axis]);
    return back;
}

static float get_distance(const GessoCamera *camera)
{
    return glms_vec3_distance(gesso_vector_from(camera->eye), gesso_vector_from(camera->target));
}

GessoCamera gesso_rig_new(GessoViewSide side)
{
    static const vec3s backs[] = {{{0.42F, 0.6F, 0.68F}}, {{0, 1, 0}}, {{0, 0, 1}}, {{1, 0, 0}}};
    const vec3s back = glms_vec3_normalize(backs[side]);
    GessoCamera camera = {.field_of_view = FIELD_OF_VIEW, .is_orthographic = side != GESSO_VIEW_PERSPECTIVE};
    aim(&camera, glms_vec3_scale(back, FIRST_DISTANCE), back, FIRST_DISTANCE);
    return camera;
}

void gesso_rig_shift(GessoCamera *camera, vec3s shift)
{
    for (int axis = 0; axis < 3; axis++) {
        camera->eye[axis] += shift.raw[axis];
        camera->target[axis] += shift.raw[axis];
    }
}

void gesso_rig_orbit(GessoCamera *camera, vec3s anchor, float turn, float tilt)
{
    const GessoLens before = gesso_lens_for(camera, GRAPHENE_SIZE_INIT(1, 1));
    const vec3s away = glms_vec3_sub(before.eye, anchor);
    gesso_camera_orbit(camera, turn, tilt);
    const GessoLens after = gesso_lens_for(camera, GRAPHENE_SIZE_INIT(1, 1));
    vec3s eye = glms_vec3_muladds(after.right, glms_vec3_dot(away, before.right), anchor);
    eye = glms_vec3_muladds(after.up, glms_vec3_dot(away, before.up), eye);
    eye = glms_vec3_muladds(after.back, glms_vec3_dot(away, before.back), eye);
    gesso_rig_shift(camera, glms_vec3_sub(eye, after.eye));
}

void gesso_rig_zoom(GessoCamera *camera, vec3s anchor, float factor)
{
    const vec3s back = get_back(camera);
    vec3s away = glms_vec3_sub(gesso_vector_from(camera->eye), anchor);
    if (camera->is_orthographic) {
        const float beyond = glms_vec3_dot(away, back) - get_distance(camera);
        anchor = glms_vec3_muladds(back, beyond, anchor);
        away = glms_vec3_muladds(back, -beyond, away);
    }
    const float depth = glms_vec3_dot(away, back);
    if (depth <= 0)
        return;
    const float wanted = glm_clamp(depth / factor, fminf(NEAREST, depth), FURTHEST);
    aim(camera, glms_vec3_muladds(away, wanted / depth, anchor), back, fmaxf(wanted, NEAREST));
}

void gesso_rig_look(GessoCamera *camera, float turn, float rise)
{
    vec3s back = get_back(camera);
    gesso_direction_turn(back.raw, -turn, -rise);
    aim(camera, gesso_vector_from(camera->eye), back, get_distance(camera));
}

void gesso_rig_fly(GessoCamera *camera, vec3s metres)
{
    const GessoLens lens = gesso_lens_for(camera, GRAPHENE_SIZE_INIT(1, 1));
    vec3s eye = glms_vec3_muladds(lens.right, metres.x, lens.eye);
    eye = glms_vec3_muladds(lens.back, -metres.z, eye);
    eye.y += metres.y;
    aim(camera, eye, lens.back, fmaxf(FLYING_FOCUS, fabsf(eye.y)));
}

void gesso_rig_focus(GessoCamera *camera, float distance)
{
    aim(camera, gesso_vector_from(camera->eye), get_back(camera), fmaxf(FLYING_FOCUS, distance));
}

void gesso_rig_frame(GessoCamera *camera, const GessoBounds *bounds, graphene_size_t size)
{
    const GessoLens lens = gesso_lens_for(camera, size);
    const float shorter = fmaxf(fminf(size.width, size.height), 1);
    const float spread = tanf(glm_rad(camera->field_of_view) / 2) / FRAME_MARGIN;
    const float wide = spread * fmaxf(size.width / shorter, 1);
    const float high = spread * fmaxf(size.height / shorter, 1);
    float distance = LEAST_FRAMED / spread;
    for (int corner = 0; corner < 8; corner++) {
        vec3s out;
        for (int axis = 0; axis < 3; axis++)
            out.raw[axis] = (corner >> axis & 1 ? bounds->max[axis] : bounds->min[axis]) - bounds->centre[axis];
        const float needed =
            fmaxf(fabsf(glms_vec3_dot(out, lens.right)) / wide, fabsf(glms_vec3_dot(out, lens.up)) / high);
        distance = fmaxf(distance, needed + (camera->is_orthographic ? 0 : glms_vec3_dot(out, lens.back)));
    }
    const vec3s back = get_back(camera);
    distance = fminf(distance, FURTHEST);
    aim(camera, glms_vec3_muladds(back, distance, gesso_vector_from(bounds->centre)), back, distance);
}

typedef struct {
    float least, most;
} Span;

/* Of the points along `axis`, each taken to be wider by `slope` for every metre that it lies along `back`. */
static Span measure_span(const GArray *points, vec3s axis, vec3s back, float slope)
{
    Span span = {INFINITY, -INFINITY};
    for (guint i = 0; i < points->len; i++) {
        const float along = glms_vec3_dot(g_array_index(points, vec3s, i), axis);
        const float width = slope * glms_vec3_dot(g_array_index(points, vec3s, i), back);
        span = (Span){fminf(span.least, along - width), fmaxf(span.most, along + width)};
    }
    return span;
}

/* Where along `axis` an eye that far along `back` has equal room on both sides. They fit within `slope`. */
static float find_middle(const GArray *points, vec3s axis, vec3s back, float slope, float eye)
{
    Span span = measure_span(points, axis, back, slope);
    float step = slope;
    for (int i = 0; i < CENTRING_STEPS && slope > 0; i++) {
        step /= 2;
        const Span narrower = measure_span(points, axis, back, slope - step);
        if (narrower.most - narrower.least <= 2 * (slope - step) * eye) {
            slope -= step;
            span = narrower;
        }
    }
    return (span.least + span.most) / 2;
}

void gesso_rig_fit(GessoCamera *camera, const GArray *points, graphene_size_t size)
{
    const GessoLens lens = gesso_lens_for(camera, size);
    const vec3s back = get_back(camera);
    const float shorter = fmaxf(fminf(size.width, size.height), 1);
    const float spread = tanf(glm_rad(camera->field_of_view) / 2) / FIT_MARGIN;
    const Span depths = measure_span(points, back, back, 0);
    const float depth = (depths.least + depths.most) / 2;
    const float perspective = camera->is_orthographic ? 0 : 1;
    const vec3s axes[] = {lens.right, lens.up};
    const float slopes[] = {spread * fmaxf(size.width / shorter, 1), spread * fmaxf(size.height / shorter, 1)};
    float distance = LEAST_FRAMED / spread + perspective * (depths.most - depth);
    for (int i = 0; i < 2; i++) {
        const Span span = measure_span(points, axes[i], back, perspective * slopes[i]);
        distance = fmaxf(distance, (span.most - span.least) / (2 * slopes[i]) - perspective * depth);
    }
    distance = fminf(distance, FURTHEST);
    vec3s eye = glms_vec3_scale(back, depth + distance);
    for (int i = 0; i < 2; i++)
        eye = glms_vec3_muladds(axes[i], find_middle(points, axes[i], back, perspective * slopes[i], depth + distance),
                                eye);
    aim(camera, eye, back, distance);
}
