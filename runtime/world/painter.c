#include "runtime/include/gesso/draw.h"

#include "resources/formats/vector.h"
#include "runtime/render/hosting.h"
#include "runtime/render/motion/trail.h"
#include "runtime/render/renderer.h"
#include "runtime/world/staging.h"

#include <string.h>

#define MOST_EXPOSURE 10

struct GessoPainter {
    GessoHosting *hosting; /* From its first draw. */
    GessoCameraTrails trails;
    char *last_said; /* What goes wrong in every frame is logged once. */
};

GessoPainter *gesso_painter_new(void)
{
    return g_new0(GessoPainter, 1);
}

void gesso_painter_free(GessoPainter *painter)
{
    GESSO_GUARD_FLOATS();
    if (!painter)
        return;
    g_clear_pointer(&painter->hosting, gesso_hosting_free);
    g_free(painter->last_said);
    g_free(painter);
}

void gesso_painter_trim(GessoPainter *painter)
{
    GESSO_GUARD_FLOATS();
    if (painter && painter->hosting)
        gesso_hosting_trim(painter->hosting);
}

static bool read_options(GessoWorld *world, const GessoDrawOptions *given, GessoHostingOptions *options)
{
    *options = (GessoHostingOptions){.depth_is_reversed = given->depth_is_reversed,
                                     .is_linear = given->is_linear,
                                     .smooths_edges = given->antialiasing == GESSO_ANTIALIASING_EDGES,
                                     .samples = 1};
    const char *fault = gesso_optics_read(&options->optics, given->view, given->projection, given->depth_is_from_zero,
                                          given->depth_is_reversed);
    if ((unsigned)given->antialiasing > GESSO_ANTIALIASING_FULL)
        fault = "there is no such kind of antialiasing";
    if ((unsigned)given->quality > GESSO_DRAW_QUALITY_LOW)
        fault = "there is no such quality";
    if (!(fabsf(given->exposure) <= MOST_EXPOSURE))
        fault = "the exposure must be from -10 to 10 stops";
    if (given->has_sun && (glms_vec3_norm2(gesso_vec3_unit(gesso_vec3_load(given->to_sun))) == 0 ||
                           !gesso_numbers_are_finite(given->sun_colour, 3)))
        fault = "the sun needs a direction and a finite colour";
    return !fault || gesso_world_fail(world, GESSO_ERROR_ARGUMENT, "%s", fault);
}

static void report(GessoPainter *painter, GessoWorld *world, const GessoDiagnostics *problems, bool is_drawn)
{
    const size_t count = gesso_diagnostics_count(problems);
    g_autofree char *said = count > 0 ? gesso_diagnostic_format(gesso_diagnostics_get(problems, count - 1)) : NULL;
    if (said && g_strcmp0(said, painter->last_said) != 0)
        gesso_world_log(world, problems);
    if (!is_drawn)
        gesso_world_fail(world, GESSO_ERROR_GRAPHICS, "%s", said);
    g_free(painter->last_said);
    painter->last_said = g_steal_pointer(&said);
}

static GessoScene *stage(GessoWorld *world, const GessoDrawOptions *given, const GessoOptics *optics)
{
    float eye[3];
    gesso_optics_get_eye(optics, eye);
    GessoScene *scene = gesso_world_stage(world, eye, given->omits_sky);
    scene->exposure = given->exposure;
    scene->quality = (GessoQuality)given->quality;
    if (given->has_sun) {
        gesso_vec3_store(gesso_vec3_unit(gesso_vec3_load(given->to_sun)), scene->light.to_light);
        memcpy(scene->light.colour, given->sun_colour, sizeof scene->light.colour);
    }
    return scene;
}

bool gesso_painter_draw(GessoPainter *painter, GessoWorld *world, const GessoDrawOptions *options)
{
    GESSO_WORLD_CALL(world);
    if (!world || !painter || !options)
        return gesso_world_fail(world, GESSO_ERROR_ARGUMENT, "drawing needs a painter and options");
    GessoDrawOptions given;
    GessoHostingOptions manner;
    if (!gesso_world_take(world, &given, sizeof given, options) || !read_options(world, &given, &manner))
        return false;
    g_autoptr(GessoScene) scene = stage(world, &given, &manner.optics);
    gesso_camera_trails_follow(&painter->trails, manner.optics.view, scene);
    if (given.antialiasing == GESSO_ANTIALIASING_FULL)
        manner.samples = gesso_scene_count_samples(scene);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    if (!painter->hosting)
        painter->hosting = gesso_hosting_new(problems);
    const bool is_drawn = painter->hosting && gesso_hosting_draw(painter->hosting, scene, &manner, problems);
    report(painter, world, problems, is_drawn);
    return is_drawn;
}

void gesso_draw_options_set_camera(GessoDrawOptions *options, const float eye[3], const float target[3], float degrees,
                                   float aspect, float nearest, float furthest)
{
    GESSO_GUARD_FLOATS();
    if (!options || !eye || !target)
        return;
    const GessoCamera camera = {.eye = {eye[0], eye[1], eye[2]}, .target = {target[0], target[1], target[2]}};
    const GessoCameraAxes axes = gesso_camera_get_axes(&camera);
    gesso_view_matrix_set(options->view, eye, &axes);

    const float zoom = 1 / tanf(glm_rad(degrees) / 2);
    const float least = options->depth_is_from_zero ? 0 : -1;
    const float at_nearest = options->depth_is_reversed ? 1 : least;
    const float at_furthest = options->depth_is_reversed ? least : 1;
    const float offset = (at_nearest - at_furthest) / (1 / nearest - 1 / furthest);
    const float projection[16] = {
        [0] = zoom / fmaxf(aspect, 1),
        [5] = zoom * fminf(aspect, 1),
        [10] = offset / furthest - at_furthest,
        [11] = -1,
        [14] = offset,
    };
    memcpy(options->projection, projection, sizeof projection);
}
