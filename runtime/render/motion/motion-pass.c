#include "runtime/render/motion/motion-pass.h"

#include "runtime/gpu/made-targets.h"
#include "runtime/render/bones.h"
#include "runtime/render/motion/inverse.h"
#include "runtime/render/motion/motion.h"
#include "runtime/render/post/stack.h"

#define MOST_BONES 256 /* motion.fx has the same number. */
#define PREVIEW_SIDE 127
#define PREVIEW_ZOOM 0.07f /* How much the picture grows in a moment, at its edges. */

/* Compiled from motion.fx by tools/embed-effect. */
extern const unsigned char gesso_motion_effect[];
extern const size_t gesso_motion_effect_size;

typedef struct {
    double numbers[16];
} Matrix;

typedef struct {
    const GessoDrawing *drawing;
    GessoScreenEffects effects;
    GessoTarget *target;
    int stride; /* Pixels to a texel, each way. */
    float earlier_view[16];
} Job;

static Matrix chain(const float first[16], const float then[16])
{
    float product[16];
    gesso_matrix_chain(first, then, product);
    Matrix wide;
    for (int i = 0; i < 16; i++)
        wide.numbers[i] = product[i];
    return wide;
}

static GessoScreenEffects get_effects(GessoRenderer *renderer)
{
    if (!renderer->motion_effect)
        renderer->motion_effect =
            gesso_effect_read(&(GessoReader){.data = gesso_motion_effect, .left = gesso_motion_effect_size});
    return (GessoScreenEffects){renderer->motion_effect, renderer->screen_effects.triangle};
}

/* `to_view` and `to_earlier_view` lead from what the technique draws to the camera's space. */
static bool draw(const Job *job, const char *technique, const GessoMesh *mesh, const float to_view[16],
                 const float to_earlier_view[16], const double *const bones[2])
{
    const GessoDrawing *drawing = job->drawing;
    const GessoView *view = drawing->view;
    float same[16];
    float unprojection[16];
    gesso_matrix_reset(same);
    gesso_matrix_undo(view->projection, unprojection);
    const Matrix now = chain(to_view, view->projection);
    const Matrix earlier = chain(to_earlier_view, view->projection);
    const Matrix back = chain(unprojection, same);
    const GessoNamedArgument arguments[] = {
        {"Depth", {.depth_of = drawing->where.target}},
        {"Unprojection", {.numbers = back.numbers}},
        {"Now", {.numbers = now.numbers}},
        {"Earlier", {.numbers = earlier.numbers}},
        {"Extent", {.numbers = (const double[]){view->width, view->height}}},
        {"Stride", {.numbers = (const double[]){job->stride}}},
        {"Bones", {.numbers = bones[0]}},
        {"EarlierBones", {.numbers = bones[1]}},
        {0},
    };
    const GessoScreenEffects effects = {job->effects.effect, (GessoMesh *)mesh};
    return gesso_screen_effects_draw(&effects, drawing->renderer->device, technique, arguments, job->target,
                                     drawing->problems);
}

static bool add_camera(const Job *job)
{
    float same[16];
    float to_earlier_view[16];
    gesso_matrix_reset(same);
    gesso_matrix_undo(job->drawing->view->view, to_earlier_view);
    gesso_matrix_chain(to_earlier_view, job->earlier_view, to_earlier_view);
    return draw(job, "Camera", job->effects.triangle, same, job->drawing->view->scene->motion ? to_earlier_view : same,
                (const double *[]){NULL, NULL});
}

static double *new_bones(const Job *job, GBytes *bones)
{
    if (!bones)
        return NULL;
    const GessoEffect *effect = job->effects.effect;
    const GessoVariable *variable = &effect->variables[gesso_effect_find_variable(effect, "Bones")];
    double *numbers = g_new0(double, gesso_property_get_count(&variable->property));
    gesso_bones_supply(bones, variable, (GessoSupply){0}, numbers);
    return numbers;
}

static bool is_worth_drawing(const GessoView *view, const GessoDrawItem *item)
{
    if (!item->motion || (item->bones && g_bytes_get_size(item->bones) > MOST_BONES * sizeof item->world))
        return false;
    GessoBounds bounds = gesso_item_get_bounds(item);
    return !gesso_view_misses(view, bounds.centre, glm_vec3_distance(bounds.min, bounds.max) / 2);
}

static bool add_item(const Job *job, const GessoDrawItem *item)
{
    float to_view[16];
    float to_earlier_view[16];
    gesso_matrix_chain(item->world, job->drawing->view->view, to_view);
    gesso_matrix_chain(item->motion->world, job->earlier_view, to_earlier_view);
    g_autofree double *bones = new_bones(job, item->bones);
    g_autofree double *earlier_bones = new_bones(job, item->motion->bones);
    return draw(job, bones ? "Skinned" : "Rigid", item->mesh, to_view, to_earlier_view,
                (const double *[]){bones, earlier_bones});
}

bool gesso_drawing_add_motion(const GessoDrawing *drawing)
{
    static const GessoMadeTexture made = {
        .kind = GESSO_MADE_COLOUR_TARGET, .format = {GESSO_PIXELS_RGBA16F, 4}, .mips = 1};
    const GessoView *view = drawing->view;
    const GessoScene *scene = view->scene;
    if (!drawing->workspace || !gesso_scene_reads_motion(scene) || !gesso_scene_has_post(scene))
        return true;
    const bool moves = gesso_scene_moves(scene);
    gesso_workspace_offer_numbers(drawing->workspace, "gessoSceneMoves", (const double[]){moves}, 1);
    if (!moves)
        return true;
    Job job = {drawing, get_effects(drawing->renderer),
               .target = gesso_workspace_keep_target(drawing->workspace, "motion"),
               .stride = scene->quality == GESSO_QUALITY_LOW ? 2 : 1};
    memcpy(job.earlier_view, view->view, sizeof job.earlier_view);
    if (scene->motion)
        gesso_matrix_chain(scene->motion->shift, view->view, job.earlier_view);

    gesso_device_name_pass(drawing->renderer->device, "Motion");
    if (!gesso_made_target_prepare(job.target, (view->width + job.stride - 1) / job.stride,
                                   (view->height + job.stride - 1) / job.stride, &made, drawing->problems) ||
        !add_camera(&job))
        return false;
    for (guint i = 0; i < scene->items->len; i++) {
        const GessoDrawItem *item = &g_array_index(scene->items, GessoDrawItem, i);
        if (is_worth_drawing(view, item) && !add_item(&job, item))
            return false;
    }
    gesso_workspace_offer_texture(drawing->workspace, "gessoSceneMotion", (GessoDrawArgument){.target = job.target});
    return true;
}

static void free_image(gpointer kept)
{
    g_clear_pointer((GessoImage **)kept, gesso_image_unref);
}

static GessoImage *new_preview_motion(void)
{
    GessoImage *image = gesso_image_new(PREVIEW_SIDE, PREVIEW_SIDE, 1, 1, GESSO_PIXELS_RGBA32F);
    for (int y = 0; y < PREVIEW_SIDE; y++) {
        for (int x = 0; x < PREVIEW_SIDE; x++) {
            const float right = ((float)x + 0.5f) / PREVIEW_SIDE - 0.5f;
            const float down = ((float)y + 0.5f) / PREVIEW_SIDE - 0.5f;
            const float zoom = PREVIEW_ZOOM * 2 * hypotf(right, down);
            const float texel[] = {zoom * right, zoom * down, 1, 1};
            memcpy(image->pixels + sizeof texel * (size_t)(y * PREVIEW_SIDE + x), texel, sizeof texel);
        }
    }
    return image;
}

void gesso_drawing_offer_preview_motion(const GessoDrawing *drawing, const GessoEffect *effect)
{
    if (!drawing->workspace || !gesso_effect_reads_offer(effect, "gessoSceneMotion"))
        return;
    GessoImage **image = gesso_workspace_keep(drawing->workspace, "preview motion", sizeof(GessoImage *), free_image);
    if (!*image)
        *image = new_preview_motion();
    gesso_workspace_offer_texture(drawing->workspace, "gessoSceneMotion", (GessoDrawArgument){.image = *image});
}
