#include "runtime/scenery/movers.h"

#include "resources/core/paths.h"
#include "runtime/animation/matrices.h"
#include "runtime/render/motion/motion.h"
#include "runtime/scenery/merging.h"

#include <cglm/affine.h>

#define STOCK_FIGURE "models/guard.glb"
#define WALKING_SPEED 0.7f /* Metres a second, from which it no longer idles. */
#define JOGGING_SPEED 1.7f /* From which it begins to run. */
#define STRIDE 1.1f        /* Of two steps, in heights. */
#define SHAPES_IN_BATCH 256

static const vec3s person = {{0.5f, 1.8f, 0.3f}};
static const vec3s ball_colour = {{0.95f, 0.3f, 0.04f}};

static void mark_moving(GessoScene *scene, guint first)
{
    for (guint i = first; i < scene->items->len; i++)
        g_array_index(scene->items, GessoDrawItem, i).is_moving = true;
}

static guint count_clips(const GessoFigure *figure)
{
    return figure->art.clips ? figure->art.clips->len : 0;
}

static bool add_actor(GessoScene *scene, GessoOutfitter *outfitter, const GessoEntity *entity, double time,
                      bool is_selected)
{
    const GessoFigure *figure = gesso_outfitter_get_figure(outfitter, gesso_entity_get_text(entity, "file"));
    const guint first = scene->items->len;
    if (figure->state == GESSO_ART_MISSING)
        gesso_outfitter_add_stand_in(outfitter, scene, entity->world, person, is_selected);
    if (figure->state == GESSO_ART_READY) {
        const GArray *clips = figure->art.clips;
        const int named = clips ? gesso_repertoire_find(clips, gesso_entity_get_text(entity, "clip")) : -1;
        const GessoActorClip *clip = count_clips(figure) > 0 ? gesso_repertoire_get(clips, MAX(named, 0)) : NULL;
        gesso_posture_sample(figure->posture, gesso_actor_clip_get_moment(clip, time));
        gesso_outfitter_add_figure(outfitter, scene, figure, entity->world, is_selected);
    }
    mark_moving(scene, first);
    return count_clips(figure) > 0;
}

bool gesso_scene_add_actor(GessoScene *scene, GessoOutfitter *outfitter, const GessoEntity *entity, double time,
                           bool is_selected)
{
    const guint first = scene->items->len;
    const bool has_clips = add_actor(scene, outfitter, entity, time, is_selected);
    if (has_clips && gesso_scene_reads_motion(scene)) {
        g_autoptr(GessoScene) earlier = gesso_scene_new();
        add_actor(earlier, outfitter, entity, time - GESSO_MOTION_SECONDS, is_selected);
        gesso_scene_set_earlier_items(scene, first, earlier);
    }
    return has_clips;
}

/* The one with the shortest name that holds `word`, in any letter case; or else `otherwise`. */
static const GessoActorClip *find_clip(const GessoFigure *figure, const char *word, const GessoActorClip *otherwise)
{
    const GessoActorClip *best = NULL;
    for (guint i = 0; i < count_clips(figure); i++) {
        const GessoActorClip *clip = gesso_repertoire_get(figure->art.clips, i);
        g_autofree char *name = g_ascii_strdown(clip->clip.name, -1);
        if (strstr(name, word) && (!best || strlen(name) < strlen(best->clip.name)))
            best = clip;
    }
    return best ? best : otherwise;
}

static GessoClipMoment at_phase(const GessoActorClip *clip, double phase)
{
    return clip ? (GessoClipMoment){&clip->clip, (phase - floor(phase)) * clip->clip.seconds} : (GessoClipMoment){0};
}

/* Steps are timed by the way that it has come, so its feet keep pace with the ground at any speed. */
static void pose_walker(const GessoFigure *figure, const GessoWalker *walker, float height)
{
    const GessoActorClip *first = count_clips(figure) > 0 ? gesso_repertoire_get(figure->art.clips, 0) : NULL;
    const GessoActorClip *walk = find_clip(figure, "walk", find_clip(figure, "run", first));
    const GessoActorClip *jump = walker->is_jumping ? find_clip(figure, "jump", NULL) : NULL;
    const double phase = walker->walked / (STRIDE * height);
    if (jump) {
        gesso_posture_sample(figure->posture, at_phase(jump, fmin(0.3 + 0.4 * walker->seconds, 0.6)));
    } else if (walker->speed < WALKING_SPEED) {
        const GessoActorClip *idle = find_clip(figure, "idle", first != walk ? first : NULL);
        gesso_posture_cross_fade(figure->posture, gesso_actor_clip_get_moment(idle, walker->seconds),
                                 at_phase(walk, phase), fmaxf(walker->speed / WALKING_SPEED, 0));
    } else {
        gesso_posture_cross_fade(figure->posture, at_phase(walk, phase),
                                 at_phase(find_clip(figure, "run", walk), phase),
                                 glm_clamp_zo(walker->speed - JOGGING_SPEED));
    }
}

const GessoFigure *gesso_outfitter_get_walker(GessoOutfitter *outfitter, const char *file)
{
    g_autofree char *stock = file && *file ? NULL : gesso_path_in_stock(STOCK_FIGURE);
    return gesso_outfitter_get_figure(outfitter, stock ? stock : file);
}

static void add_walker(GessoScene *scene, GessoOutfitter *outfitter, const GessoWalker *walker)
{
    const bool is_stock = !walker->file || !*walker->file;
    const GessoFigure *figure = gesso_outfitter_get_walker(outfitter, walker->file);
    const float own_height = figure->height > 0 ? figure->height : person.y;
    const float scale = is_stock && walker->height > 0 ? walker->height / own_height : 1;
    const float sine = scale * sinf(walker->heading);
    const float cosine = scale * cosf(walker->heading);
    const vec3s at = walker->position;
    const float world[] = {cosine, 0, -sine, 0, 0, scale, 0, 0, sine, 0, cosine, 0, at.x, at.y, at.z, 1};
    const guint first = scene->items->len;
    if (figure->state == GESSO_ART_MISSING)
        gesso_outfitter_add_stand_in(outfitter, scene, world, person, false);
    if (figure->state == GESSO_ART_READY) {
        pose_walker(figure, walker, scale * own_height);
        gesso_outfitter_add_figure(outfitter, scene, figure, world, false);
    }
    mark_moving(scene, first);
}

void gesso_scene_add_walker(GessoScene *scene, GessoOutfitter *outfitter, const GessoWalker *walker)
{
    const guint first = scene->items->len;
    add_walker(scene, outfitter, walker);
    if (!gesso_scene_reads_motion(scene))
        return;
    const float step = walker->speed * (float)GESSO_MOTION_SECONDS;
    GessoWalker before = *walker;
    before.position.x -= step * sinf(walker->heading);
    before.position.z -= step * cosf(walker->heading);
    before.walked -= step;
    before.seconds = fmax(walker->seconds - GESSO_MOTION_SECONDS, 0);
    g_autoptr(GessoScene) earlier = gesso_scene_new();
    add_walker(earlier, outfitter, &before);
    gesso_scene_set_earlier_items(scene, first, earlier);
}

static void wind_back(const GessoMovedShape *moved, float earlier[16])
{
    const float seconds = (float)-GESSO_MOTION_SECONDS;
    vec3s centre = moved->centre;
    vec3s spin = moved->spin;
    mat4 back;
    glm_translate_make(back, glms_vec3_scale(moved->velocity, seconds).raw);
    if (glms_vec3_norm2(spin) > 0)
        glm_rotate_at(back, centre.raw, seconds * glms_vec3_norm(spin), spin.raw);
    gesso_matrix_chain(moved->world, (const float *)back, earlier);
}

/* It is made where it stood at rest, so that its grid goes with it. */
static void add_moved_shape(GessoScene *scene, GessoOutfitter *outfitter, const GessoMovedShape *moved,
                            bool with_motion)
{
    const float across = 2 * moved->radius;
    const GessoBlockShape shape =
        moved->entity
            ? gesso_block_shape_of(moved->entity)
            : (GessoBlockShape){GESSO_ENTITY_SPHERE, {{across, across, across}}, ball_colour, .world = moved->world};
    const guint first = scene->items->len;
    gesso_outfitter_add_block(outfitter, scene, &shape,
                              moved->entity ? gesso_entity_get_text(moved->entity, "material") : "", false);
    for (guint i = first; i < scene->items->len; i++)
        memcpy(g_array_index(scene->items, GessoDrawItem, i).world, moved->world, sizeof moved->world);
    mark_moving(scene, first);
    if (with_motion) {
        float earlier[16];
        wind_back(moved, earlier);
        gesso_scene_set_earlier_world(scene, first, earlier);
    }
}

void gesso_scene_add_moved_shapes(GessoScene *scene, GessoOutfitter *outfitter, const GessoMovedShape *shapes,
                                  size_t count)
{
    const bool with_motion = gesso_scene_reads_motion(scene);
    for (size_t first = 0; first < count; first += SHAPES_IN_BATCH) {
        g_autoptr(GessoScene) loose = gesso_scene_new();
        for (size_t i = first; i < MIN(first + SHAPES_IN_BATCH, count); i++)
            add_moved_shape(loose, outfitter, &shapes[i], with_motion);
        gesso_scene_add_merged(scene, loose, GESSO_SMALL_MESH);
    }
}
