#include "editor/cli/sources/model-render.h"

#include "editor/cli/guard.h"
#include "editor/cli/shoot.h"
#include "editor/cli/sources/model-supplies.h"
#include "runtime/animation/matrices.h"
#include "runtime/render/framing.h"

enum { MOST_FRAMED_POSES = 32, MOST_LISTED = 12 };

static const GessoActivity drawing = {"drawing this model", "try a smaller --size, or fewer --samples", 300};

GessoCast *gesso_cast_new(GessoModel *model)
{
    GessoCast *cast = g_new(GessoCast, 1);
    cast->model = gesso_model_ref(model);
    cast->clips = gesso_repertoire_new(NULL, model, NULL, NULL, NULL);
    cast->materials = g_new0(GessoMaterial *, model->chunks->len);
    gesso_matrix_reset(cast->world);
    return cast;
}

void gesso_cast_free(GessoCast *cast)
{
    for (guint i = 0; i < cast->model->chunks->len; i++)
        g_clear_pointer(&cast->materials[i], gesso_material_unref);
    g_free(cast->materials);
    g_array_unref(cast->clips);
    gesso_model_unref(cast->model);
    g_free(cast);
}

typedef struct {
    const GessoCast *cast;
    const char *file;
    GessoDiagnostics *problems;
    GessoStaging *staging;
    GessoPosture *posture;
    GessoStagingOptions options;
    const GessoActorClip *clip, *other_clip; /* Either may be NULL. */
} Performance;

/* Among `elements`, each of which has its name at that offset. -1 with an error that lists them. */
static int find_named(const Performance *performance, const char *noun, const char *name, const GArray *elements,
                      size_t name_offset)
{
    const size_t stride = g_array_get_element_size((GArray *)elements);
    g_autoptr(GString) known = g_string_new(elements->len > 0 ? "" : "none");
    for (guint i = 0; i < elements->len; i++) {
        const char *each = G_STRUCT_MEMBER(const char *, elements->data, i *stride + name_offset);
        if (g_strcmp0(each, name) == 0)
            return (int)i;
        if (i < MOST_LISTED)
            g_string_append_printf(known, "%s\"%s\"", i > 0 ? ", " : "", each ? each : "");
    }
    if (elements->len > MOST_LISTED)
        g_string_append_printf(known, " and %u more", elements->len - MOST_LISTED);
    gesso_diagnostics_error(performance->problems, GESSO_IN_FILE(performance->file), "there is no %s \"%s\"; it has %s",
                            noun, name, known->str);
    return -1;
}

static const GessoActorClip *find_clip(const Performance *performance, const char *name)
{
    const GArray *clips = performance->cast->clips;
    const int index = name ? find_named(performance, "clip", name, clips, offsetof(GessoActorClip, clip.name)) : -1;
    return index >= 0 ? gesso_repertoire_get(clips, index) : NULL;
}

/* A model stands at rest unless it is asked for a clip or for a time. */
static void choose_clips(Performance *performance)
{
    const GessoRenderOptions *options = gesso_render_options_get();
    const GArray *clips = performance->cast->clips;
    performance->clip = find_clip(performance, options->clip);
    performance->other_clip = find_clip(performance, options->fade_to);
    if (!options->clip && clips->len > 0 && (options->has_time || options->frames > 1))
        performance->clip = gesso_repertoire_get(clips, 0);
}

/* For each part, whether it is not of the chunk that --isolate names; or NULL. */
static bool *mark_hidden_parts(const Performance *performance)
{
    const GessoModel *model = performance->cast->model;
    const char *name = gesso_render_options_get()->isolate;
    if (!name)
        return NULL;
    const int chunk = find_named(performance, "chunk", name, model->chunks, offsetof(GessoChunk, name));
    bool *hidden = g_new(bool, model->parts->len);
    for (guint i = 0; i < model->parts->len; i++)
        hidden[i] = gesso_model_get_part(model, i)->chunk != chunk;
    return hidden;
}

static GessoStagingOptions choose_staging(const Performance *performance, const bool *hidden)
{
    const GessoRenderOptions *options = gesso_render_options_get();
    const GArray *nodes = performance->cast->model->nodes;
    return (GessoStagingOptions){
        .view = options->view,
        .world = performance->cast->world,
        .hidden = hidden,
        .bone =
            options->bone ? find_named(performance, "node", options->bone, nodes, offsetof(GessoModelNode, name)) : -1,
        .wireframe = options->wireframe,
        .shadow = options->shadow,
        .figure = options->figure,
        .skeleton = options->skeleton,
    };
}

static GessoScene *stage_frame(const GessoScene *still, double time, gpointer data)
{
    Performance *performance = data;
    const GessoClipMoment moment = gesso_actor_clip_get_moment(performance->clip, time);
    if (performance->other_clip)
        gesso_posture_cross_fade(performance->posture, moment,
                                 gesso_actor_clip_get_moment(performance->other_clip, time),
                                 (float)gesso_render_options_get()->fade);
    else
        gesso_posture_sample(performance->posture, moment);
    GessoScene *scene = gesso_scene_copy(still);
    gesso_staging_add(performance->staging, scene, performance->posture, &performance->options);
    return scene;
}

/* With no rate given, the frames share out one round of the clip, so that they loop. */
static double choose_frame_rate(const GessoActorClip *clip)
{
    const GessoRenderOptions *options = gesso_render_options_get();
    if (options->has_frame_rate || options->frames == 1 || !clip || clip->clip.seconds <= 0)
        return options->frame_rate;
    return (clip->loops ? options->frames : options->frames - 1) * clip->speed / clip->clip.seconds;
}

/* Holds every frame. Staging them also tells the supplies which images are wanted. */
static GessoCamera frame_poses(Performance *performance, const GessoShoot *shoot)
{
    const GessoRenderOptions *options = gesso_render_options_get();
    GessoFraming framing = gesso_framing_begin(&shoot->still->camera, (float)options->width / (float)options->height);
    const int poses = performance->clip && !options->has_camera ? MIN(options->frames, MOST_FRAMED_POSES) : 1;
    for (int i = 0; i < poses; i++) {
        const double frame = poses > 1 ? (double)i * (options->frames - 1) / (poses - 1) : 0;
        g_autoptr(GessoScene) scene = stage_frame(shoot->still, shoot->start + frame / shoot->frame_rate, performance);
        if (options->has_camera)
            return scene->camera;
        if (scene->has_focus)
            return gesso_camera_framing(&scene->focus);
        gesso_framing_add(&framing, scene);
    }
    return gesso_framing_finish(&framing);
}

bool gesso_cast_check_loops(const GessoCast *cast, GessoGraphics *graphics, GessoDiagnostics *problems)
{
    g_autoptr(GHashTable) checked = g_hash_table_new(NULL, NULL);
    bool good = true;
    for (guint i = 0; good && i < cast->model->chunks->len; i++) {
        GessoMaterial *material = cast->materials[i];
        if (!material || !g_hash_table_add(checked, material))
            continue;
        gesso_guard_begin(&gesso_activity_draw, material->effect->path);
        good = gesso_trial_check_loops(graphics, material, problems);
        gesso_guard_end();
    }
    return good;
}

static void perform(GessoRun *run, const char *file, const GessoCast *cast, GessoGraphics *graphics, GessoScene *still)
{
    g_autoptr(GessoModelSupplies) supplies =
        gesso_model_supplies_new(cast->model, file, cast->materials, run->problems);
    g_autoptr(GessoStaging) staging = gesso_staging_new(cast->model, gesso_model_supplies_get_supplier(supplies));
    g_autoptr(GessoPosture) posture = gesso_posture_new(cast->model);
    Performance performance = {
        .cast = cast, .file = file, .problems = run->problems, .staging = staging, .posture = posture};
    g_autofree bool *hidden = mark_hidden_parts(&performance);
    performance.options = choose_staging(&performance, hidden);
    choose_clips(&performance);
    const GessoShoot shoot = {.graphics = graphics,
                              .still = still,
                              .stage = stage_frame,
                              .data = &performance,
                              .start = gesso_render_options_get()->time,
                              .frame_rate = choose_frame_rate(performance.clip),
                              .activity = &drawing,
                              .file = file};
    still->camera = frame_poses(&performance, &shoot);
    if (gesso_diagnostics_count_errors(run->problems) > 0 || !gesso_cast_check_loops(cast, graphics, run->problems))
        return;
    gesso_model_supplies_load_images(supplies);
    gesso_shoot(run, &shoot);
}

typedef struct {
    const GessoRun *run;
    const GessoSourceFile *source;
    GessoCastLoader load;
} Loading;

static gpointer load_cast(gpointer data)
{
    const Loading *loading = data;
    return loading->load(loading->run, loading->source);
}

void gesso_cast_render(GessoRun *run, const GessoSourceFile *source, GessoCastLoader load)
{
    Loading loading = {run, source, load};
    GThread *loader = g_thread_new("load", load_cast, &loading);
    g_autoptr(GessoDiagnostics) found = gesso_diagnostics_new();
    g_auto(GessoGraphics) graphics = {0};
    gesso_graphics_start(&graphics, found);
    g_autoptr(GessoCast) cast = g_thread_join(loader);
    if (!cast)
        return;
    gesso_diagnostics_append(run->problems, found);
    g_autoptr(GessoScene) still =
        gesso_shoot_new_scene(gesso_camera_framing(&(GessoBounds){.radius = 1}), run->problems);
    if (gesso_diagnostics_count_errors(run->problems) == 0)
        perform(run, source->path, cast, &graphics, still);
}
