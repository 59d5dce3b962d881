#include "runtime/render/lettering/lettering.h"

#include "resources/formats/vector.h"

#include <string.h>

#define LIFT 5e-4f /* Of the way to the eye, so that a sign wins against the wall that it lies on. */

void gesso_label_clear(GessoTextLabel *label)
{
    g_clear_pointer(&label->layout, gesso_text_layout_unref);
    g_clear_pointer(&label->texture, gesso_image_unref);
}

void gesso_label_anchor(GessoTextLabel *label, int point, const float offset[2])
{
    const int halves[] = {point % 3, point / 3};
    for (int axis = 0; axis < 2; axis++) {
        label->anchor[axis] = label->pivot[axis] = (float)halves[axis] / 2;
        label->offset[axis] = halves[axis] == 2 ? -offset[axis] : offset[axis];
    }
}

static GessoLettering *new_lettering(void)
{
    GessoLettering *lettering = g_new(GessoLettering, 1);
    lettering->labels = g_array_new(FALSE, FALSE, sizeof(GessoTextLabel));
    g_array_set_clear_func(lettering->labels, (GDestroyNotify)gesso_label_clear);
    return lettering;
}

static void add_label(GessoLettering *lettering, const GessoTextLabel *label)
{
    gesso_text_layout_ref(label->layout);
    if (label->texture)
        gesso_image_ref(label->texture);
    g_array_append_vals(lettering->labels, label, 1);
}

void gesso_scene_add_label(GessoScene *scene, const GessoTextLabel *label)
{
    if (label->layout->character_count == 0 || !(label->look.opacity > 0))
        return;
    if (!scene->lettering)
        scene->lettering = new_lettering();
    add_label(scene->lettering, label);
}

GessoLettering *gesso_lettering_copy(const GessoLettering *lettering)
{
    GessoLettering *copy = lettering ? new_lettering() : NULL;
    for (guint i = 0; lettering && i < lettering->labels->len; i++)
        add_label(copy, &g_array_index(lettering->labels, GessoTextLabel, i));
    return copy;
}

void gesso_lettering_free(GessoLettering *lettering)
{
    if (lettering)
        g_array_unref(lettering->labels);
    g_free(lettering);
}

bool gesso_label_is_over_picture(const GessoTextLabel *label)
{
    return label->place == GESSO_LABEL_SCREEN || label->is_on_top;
}

bool gesso_scene_has_signs(const GessoScene *scene)
{
    for (guint i = 0; scene->lettering && i < scene->lettering->labels->len; i++)
        if (!gesso_label_is_over_picture(&g_array_index(scene->lettering->labels, GessoTextLabel, i)))
            return true;
    return false;
}

static bool has_background(const GessoTextLabel *label)
{
    return label->look.background[3] > 0;
}

/* A line has room above and below its letters already, so the padding is half as much there. */
static void set_box(GessoLabelFrame *frame, const GessoTextLabel *label)
{
    const GessoTextLayout *layout = label->layout;
    const float between_lines = (float)(layout->line_count - 1) * layout->pitch[1];
    const float size[] = {layout->size[0] * frame->stretch[0],
                          layout->size[1] + between_lines * (frame->stretch[1] - 1)};
    for (int axis = 0; axis < 2; axis++) {
        const float padding = has_background(label) ? label->look.padding / (float)(axis + 1) : 0;
        frame->box[axis] = -padding;
        frame->box[2 + axis] = size[axis] + padding;
        for (int side = axis; frame->pixels > 0 && side < 4; side += 2)
            frame->box[side] = roundf(frame->box[side] * frame->pixels) / frame->pixels;
    }
}

static void set_axes(GessoLabelFrame *frame, vec3s right, vec3s down, float degrees)
{
    const float cosine = cosf(glm_rad(degrees));
    const float sine = sinf(glm_rad(degrees));
    gesso_vec3_store(gesso_vec3_add_scaled(glms_vec3_scale(right, cosine), down, -sine), frame->right);
    gesso_vec3_store(gesso_vec3_add_scaled(glms_vec3_scale(down, cosine), right, sine), frame->down);
}

static void put_pivot(GessoLabelFrame *frame, const GessoTextLabel *label, vec3s at)
{
    for (int axis = 0; axis < 2; axis++) {
        const float padding = label->place == GESSO_LABEL_SCREEN ? 0 : -frame->box[axis];
        const float way = glm_lerp(frame->box[axis] + padding, frame->box[2 + axis] - padding, label->pivot[axis]);
        at = gesso_vec3_add_scaled(at, gesso_vec3_load(axis == 0 ? frame->right : frame->down), -way);
    }
    gesso_vec3_store(at, frame->origin);
}

static float round_to(float length, float step)
{
    return roundf(length / step) * step;
}

/* The texels of a font bitmap become whole pixels, unless they are smaller than those. */
static float snap_size(const GessoTextLabel *label, float pixels)
{
    const float texels = (float)gesso_letter_sheet_get_bitmap_em(label->layout->sheet);
    return texels > 0 && pixels > 0.75f * texels ? round_to(pixels, texels) : fmaxf(roundf(pixels), 1);
}

GessoLabelFrame gesso_label_frame_on_screen(const GessoTextLabel *label, int width, int height)
{
    const float zoom = label->screen_side > 0 ? (float)MIN(width, height) / label->screen_side : 1;
    const bool snaps = label->snaps_to_pixels || label->snaps_to_cells;
    const float em = snaps ? snap_size(label, zoom * label->size) : zoom * label->size;
    GessoLabelFrame frame = {.stretch = {1, 1}, .pixels = snaps ? em : 0};
    vec3s at = gesso_vec3(label->anchor[0] * (float)width, label->anchor[1] * (float)height, 0);
    float cell[2];
    for (int axis = 0; axis < 2; axis++) {
        cell[axis] = fmaxf(roundf(em * label->layout->pitch[axis]), 1);
        if (axis == 0 ? label->snaps_to_cells : snaps)
            frame.stretch[axis] = cell[axis] / (em * label->layout->pitch[axis]);
        const float cells = roundf(label->offset[axis] / (label->size * label->layout->pitch[axis]));
        at.raw[axis] += label->snaps_to_cells ? cells * cell[axis] : zoom * label->offset[axis];
    }
    set_box(&frame, label);
    set_axes(&frame, gesso_vec3(em, 0, 0), gesso_vec3(0, em, 0), label->angle);
    put_pivot(&frame, label, at);
    for (int axis = 0; snaps && axis < 2; axis++)
        frame.origin[axis] = roundf(frame.origin[axis]);
    return frame;
}

static void show_to(GessoLabelFrame *frame, vec3s eye)
{
    vec3s origin = gesso_vec3_load(frame->origin);
    const vec3s right = gesso_vec3_load(frame->right);
    const vec3s front = gesso_vec3_unit(glms_vec3_cross(gesso_vec3_load(frame->down), right));
    const float before = glms_vec3_dot(glms_vec3_sub(eye, origin), front);
    origin = gesso_vec3_add_scaled(origin, front, copysignf(LIFT * glms_vec3_distance(eye, origin), before));
    if (before < 0) {
        origin = gesso_vec3_add_scaled(origin, right, frame->box[0] + frame->box[2]);
        gesso_vec3_store(glms_vec3_negate(right), frame->right);
    }
    gesso_vec3_store(origin, frame->origin);
}

GessoLabelFrame gesso_label_frame_in_world(const GessoTextLabel *label, const GessoCameraAxes *axes, const float eye[3])
{
    GessoLabelFrame frame = {.stretch = {1, 1}};
    const vec3s across = gesso_vec3_load(&label->world[0]);
    const vec3s up = gesso_vec3_load(&label->world[4]);
    const float em = label->size * glms_vec3_norm(up);
    set_box(&frame, label);
    if (label->place == GESSO_LABEL_FIXED)
        set_axes(&frame, glms_vec3_scale(across, label->size), glms_vec3_scale(up, -label->size), 0);
    else
        set_axes(&frame, glms_vec3_scale(gesso_vec3_load(axes->right), em),
                 glms_vec3_scale(gesso_vec3_load(axes->up), -em), label->angle);
    put_pivot(&frame, label, gesso_vec3_load(&label->world[12]));
    if (eye && label->place == GESSO_LABEL_FIXED)
        show_to(&frame, gesso_vec3_load(eye));
    return frame;
}

void gesso_label_frame_get_corner(const GessoLabelFrame *frame, int corner, float point[3])
{
    const float x = frame->box[corner == 1 || corner == 2 ? 2 : 0];
    const float y = frame->box[corner >= 2 ? 3 : 1];
    for (int axis = 0; axis < 3; axis++)
        point[axis] = frame->origin[axis] + x * frame->right[axis] + y * frame->down[axis];
}

void gesso_lettering_copy_screen_boxes(const GessoLettering *lettering, const uint8_t *from, uint8_t *to, int width,
                                       int height)
{
    for (guint i = 0; i < lettering->labels->len; i++) {
        const GessoTextLabel *label = &g_array_index(lettering->labels, GessoTextLabel, i);
        if (label->place != GESSO_LABEL_SCREEN)
            continue;
        const GessoLabelFrame frame = gesso_label_frame_on_screen(label, width, height);
        const int sides[] = {width, height};
        int first[] = {width, height};
        int end[] = {0, 0};
        for (int corner = 0; corner < 4; corner++) {
            float point[3];
            gesso_label_frame_get_corner(&frame, corner, point);
            for (int axis = 0; axis < 2; axis++) {
                const int place = (int)fminf(fmaxf(point[axis], 0), (float)sides[axis] - 1);
                first[axis] = MIN(first[axis], place);
                end[axis] = MAX(end[axis], place + 1);
            }
        }
        for (int y = first[1]; y < end[1]; y++) {
            const size_t start = 4 * ((size_t)y * width + first[0]);
            memcpy(to + start, from + start, (size_t)4 * (end[0] - first[0]));
        }
    }
}
