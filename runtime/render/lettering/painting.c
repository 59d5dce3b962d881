#include "runtime/render/lettering/painting.h"

#include "resources/core/hash.h"
#include "resources/formats/vector.h"
#include "runtime/animation/matrices.h"
#include "runtime/render/lettering/records.h"

#define QUADS_OF_RECORD 2 /* Its outline and shadow, and then its face. */

/* Compiled from effects/lettering.fx by tools/embed-effect. */
extern const unsigned char gesso_lettering_effect[];
extern const size_t gesso_lettering_effect_size;

typedef struct {
    GessoDrawing drawing;
    bool is_over_picture, is_upside_down;
} Job;

static const GessoEffect *get_effect(GessoRenderer *renderer)
{
    GessoReader in = {.data = gesso_lettering_effect, .left = gesso_lettering_effect_size};
    if (!renderer->lettering_effect)
        renderer->lettering_effect = gesso_effect_read(&in);
    return renderer->lettering_effect;
}

/* From the rows themselves, so that a text that stays as it is is uploaded once. No counted serial is so high. */
static uint64_t identify(const float *rows, size_t count)
{
    uint64_t hash = count;
    for (size_t i = 0; i < 4 * count; i += 2) {
        uint64_t pair = 0;
        memcpy(&pair, rows + i, sizeof pair);
        hash = gesso_hash_number(hash, pair);
    }
    return hash | (uint64_t)1 << 63;
}

static bool add_technique(const Job *job, GessoDraw draw, const char *name)
{
    const GessoPass *pass = &draw.effect->techniques[gesso_effect_find_technique(draw.effect, name)].passes[0];
    GessoPassStates states = pass->states;
    states.depth.test = !job->is_over_picture;
    return gesso_drawing_add_pass(&job->drawing, draw, pass, states);
}

static const GessoImage *choose_texture(const Job *job, const GessoImage *texture)
{
    const GessoRenderer *renderer = job->drawing.renderer;
    const bool fits = texture && texture->faces == 1 &&
                      MAX(texture->width, texture->height) <= gesso_device_get_max_image_side(renderer->device);
    return fits ? texture : renderer->stand_ins.white;
}

/* `texture` is that of those that have one. */
static bool draw_run(const Job *job, const GessoShownLabel *labels, size_t count, const GessoImage *texture)
{
    const GessoDrawing *drawing = &job->drawing;
    const GessoView *view = drawing->view;
    const bool is_linear = drawing->gain > 0;
    GessoTable table = {0};
    g_autofree float *rows = gesso_labels_write_table(labels, count, is_linear, &table.count);
    table.rows = rows;
    table.serial = identify(rows, table.count);
    const size_t records = (table.count - GESSO_LABEL_STYLE_ROWS * count) / GESSO_LETTER_RECORD_ROWS;
    const size_t group = drawing->renderer->quads->vertex_count / 4;

    float matrix[16];
    double to_clip[16];
    gesso_matrix_chain(view->view, view->projection, matrix);
    for (int i = 0; i < 16; i++)
        to_clip[i] = matrix[i];
    GessoLetterSheet *sheet = labels->label->layout->sheet;
    g_autoptr(GessoImage) image = gesso_letter_sheet_take_image(sheet);
    const int bitmap_em = gesso_letter_sheet_get_bitmap_em(sheet);
    const GessoNamedArgument named[] = {
        {"Table", {.table = &table}},
        {"RecordCount", {.numbers = (const double[]){(double)records}}},
        {"QuadsInGroup", {.numbers = (const double[]){(double)group}}},
        {"ToClip", {.numbers = to_clip}},
        {"Picture", {.numbers = (const double[]){view->width, view->height, job->is_upside_down ? -1 : 1}}},
        {"Sheet", {.image = image}},
        {"SheetTexel", {.numbers = (const double[]){1.0 / image->width, 1.0 / image->height}}},
        {"BitmapEm", {.numbers = (const double[]){bitmap_em}}},
        {"Background", {.image = choose_texture(job, texture)}},
        {"Light", {.numbers = (const double[]){is_linear, is_linear ? 1 / drawing->gain : 1}}},
        {0},
    };
    GessoDraw draw = drawing->where;
    draw.effect = get_effect(drawing->renderer);
    draw.mesh = drawing->renderer->quads;
    draw.instances = (int)((QUADS_OF_RECORD * records + group - 1) / group);
    draw.filled = (double)(QUADS_OF_RECORD * records) / (double)group;
    draw.features = 0;
    g_autofree GessoDrawArgument *arguments = draw.arguments = g_new(GessoDrawArgument, draw.effect->variable_count);
    for (size_t i = 0; i < draw.effect->variable_count; i++)
        arguments[i] = (GessoDrawArgument){.sampler = &draw.effect->variables[i].sampler};
    gesso_named_arguments_apply(named, draw.effect, arguments);

    Job plain = *job;
    plain.drawing.gain = 0; /* The effect sees to that itself. */
    return add_technique(&plain, draw, bitmap_em > 0 ? "Bitmap" : "Distances") &&
           (job->is_over_picture || add_technique(&plain, draw, bitmap_em > 0 ? "BitmapDepth" : "DistancesDepth"));
}

static bool draw_all(const Job *job, const GArray *shown)
{
    const GessoShownLabel *labels = (const void *)shown->data;
    if (shown->len > 0)
        gesso_device_name_pass(job->drawing.renderer->device, job->is_over_picture ? "Screen text" : "Signs");
    for (size_t first = 0, end = 0; first < shown->len; first = end) {
        const GessoImage *texture = NULL;
        for (size_t rows = 0; end < shown->len; end++) {
            const GessoTextLabel *label = labels[end].label;
            rows += GESSO_LETTER_RECORD_ROWS * gesso_label_count_records(label) + GESSO_LABEL_STYLE_ROWS;
            if (label->layout->sheet != labels[first].label->layout->sheet || rows > GESSO_MOST_TABLE_ROWS ||
                (texture && label->texture && label->texture != texture))
                break;
            texture = label->texture ? label->texture : texture;
        }
        if (!draw_run(job, labels + first, end - first, texture))
            return false;
    }
    return true;
}

/* False if none of it can be seen. */
static bool show_in_world(const GessoView *view, GessoShownLabel *shown)
{
    shown->frame = gesso_label_frame_in_world(shown->label, &view->axes, view->eye);
    vec3s corners[2];
    gesso_label_frame_get_corner(&shown->frame, 0, corners[0].raw);
    gesso_label_frame_get_corner(&shown->frame, 2, corners[1].raw);
    const vec3s middle = glms_vec3_center(corners[0], corners[1]);
    const float em = glms_vec3_norm(gesso_vec3_load(shown->frame.down));
    shown->distance = glms_vec3_distance(middle, gesso_vec3_load(view->eye));
    return !gesso_view_misses(view, middle.raw, glms_vec3_distance(middle, corners[0]) + 2 * em);
}

static int compare_furthest_first(const void *first, const void *second)
{
    const GessoShownLabel *a = first;
    const GessoShownLabel *b = second;
    return (a->distance < b->distance) - (a->distance > b->distance);
}

static bool draw_labels(const Job *job)
{
    const GessoView *view = job->drawing.view;
    const GArray *labels = view->scene->lettering->labels;
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(GessoShownLabel));
    for (guint i = 0; i < labels->len; i++) {
        GessoShownLabel shown = {&g_array_index(labels, GessoTextLabel, i), .distance = -1};
        if (gesso_label_is_over_picture(shown.label) != job->is_over_picture ||
            gesso_label_count_records(shown.label) == 0)
            continue;
        if (shown.label->place == GESSO_LABEL_SCREEN)
            shown.frame = gesso_label_frame_on_screen(shown.label, view->width, view->height);
        else if (!show_in_world(view, &shown))
            continue;
        g_array_append_val(all, shown);
    }
    g_array_sort(all, compare_furthest_first);
    return draw_all(job, all);
}

bool gesso_drawing_add_signs(const GessoDrawing *drawing)
{
    Job job = {.drawing = *drawing};
    job.drawing.tap = NULL;
    return !drawing->view->scene->lettering || draw_labels(&job);
}

bool gesso_lettering_draw_over(GessoRenderer *renderer, const GessoView *view, const GessoFinishedPicture *picture,
                               GessoDiagnostics *problems)
{
    const Job job = {.drawing = {.renderer = renderer,
                                 .view = view,
                                 .where = {.target = picture->target, .area = picture->area},
                                 .as_layer = picture->is_layer,
                                 .problems = problems,
                                 .gain = picture->is_linear},
                     .is_over_picture = true,
                     .is_upside_down = picture->is_upside_down};
    return !view->scene->lettering || draw_labels(&job);
}
