#include "runtime/render/refraction/refraction.h"

#include "runtime/render/canvas.h"
#include "runtime/render/items.h"
#include "runtime/render/ripples/offering.h"
#include "runtime/render/ripples/ripples.h"

#include <cglm/vec3.h>

#define COLOUR "gessoSceneColour"
#define DEPTH "gessoSceneDepth"
#define BLURS "gessoSceneBlurs"
#define FACTS "gessoSceneFacts"
#define BLUR_LEVELS 6    /* As in lib/refraction.fxh. */
#define STUDIO_GREY 0.03 /* About the middle of its gradient, as light. */

/* Compiled from effects/refraction.fx by tools/embed-effect. */
extern const unsigned char gesso_refraction_effect[];
extern const size_t gesso_refraction_effect_size;

typedef struct {
    GessoEffect *effect;
    GessoTarget copy, levels[BLUR_LEVELS], blurs;
} Copies;

static void clear_copies(gpointer data)
{
    Copies *copies = data;
    gesso_effect_unref(copies->effect);
    gesso_target_release(&copies->copy);
    gesso_target_release(&copies->blurs);
    for (int i = 0; i < BLUR_LEVELS; i++)
        gesso_target_release(&copies->levels[i]);
}

static Copies *get_copies(const GessoDrawing *drawing)
{
    Copies *copies = gesso_workspace_keep(drawing->workspace, "refraction", sizeof *copies, clear_copies);
    if (!copies->effect)
        copies->effect =
            gesso_effect_read(&(GessoReader){.data = gesso_refraction_effect, .left = gesso_refraction_effect_size});
    return copies;
}

bool gesso_effect_shows_scene(const GessoEffect *effect)
{
    return gesso_effect_reads_offer(effect, COLOUR);
}

bool gesso_effect_refracts(const GessoEffect *effect)
{
    return gesso_effect_shows_scene(effect) || gesso_effect_reads_offer(effect, DEPTH) ||
           gesso_effect_shows_ripples(effect);
}

static bool particles_refract(const GessoSceneParticles *particles)
{
    for (size_t i = 0; i < particles->look_count; i++)
        if (particles->looks[i].material && gesso_effect_refracts(particles->looks[i].material->effect))
            return true;
    return false;
}

bool gesso_scene_refracts(const GessoScene *scene)
{
    const GessoEffect *last = NULL;
    for (guint i = 0; i < scene->items->len; i++) {
        const GessoEffect *effect = g_array_index(scene->items, GessoDrawItem, i).material->effect;
        if (effect != last && gesso_effect_refracts(effect))
            return true;
        last = effect;
    }
    for (guint i = 0; i < scene->particles->len; i++)
        if (particles_refract(&g_array_index(scene->particles, GessoSceneParticles, i)))
            return true;
    return false;
}

static bool halve(const GessoDrawing *drawing, GessoEffect *effect, const GessoTarget *source, GessoDraw where)
{
    const double extent[] = {source->width, source->height, 1.0 / source->stored_width, 1.0 / source->stored_height};
    const double origin[] = {where.area.x, where.area.y};
    const GessoNamedArgument named[] = {
        {"Source", {.target = source}},
        {"SourceExtent", {.numbers = extent}},
        {"Origin", {.numbers = origin}},
        {0},
    };
    const GessoScreenEffects effects = {.effect = effect, .triangle = drawing->renderer->screen_effects.triangle};
    return gesso_screen_effects_draw_in(&effects, drawing->renderer->device, "Halve", named, where, drawing->problems);
}

/* Each level is drawn twice: alone, for the next to be made of, and under the last in one texture, for effects. */
static bool blur(const GessoDrawing *drawing, Copies *copies)
{
    const GessoTarget *source = &copies->copy;
    const int height = source->height;
    if (!gesso_target_prepare(&copies->blurs, (source->width + 1) / 2, height + 2 * BLUR_LEVELS, GESSO_PIXELS_RGBA16F,
                              false, drawing->problems))
        return false;
    for (int i = 0; i < BLUR_LEVELS; i++) {
        GessoTarget *level = &copies->levels[i];
        const GessoArea area = {0, height - (height >> i) + 2 * i, (source->width + 1) / 2, (source->height + 1) / 2};
        if (!gesso_target_prepare(level, area.width, area.height, GESSO_PIXELS_RGBA16F, false, drawing->problems) ||
            !halve(drawing, copies->effect, source, (GessoDraw){.target = level}) ||
            !halve(drawing, copies->effect, source, (GessoDraw){.target = &copies->blurs, .area = area, .cut = area}))
            return false;
        source = level;
    }
    gesso_workspace_offer_texture(drawing->workspace, BLURS, (GessoDrawArgument){.target = &copies->blurs});
    return true;
}

/* A layer lacks its backdrop, and its alpha tells how much of that shows. Over a game's picture it lacks nothing. */
static void describe_backdrop(const GessoDrawing *drawing, double row[4])
{
    const GessoScene *scene = drawing->view->scene;
    if (!drawing->as_layer || drawing->renderer->is_hosted)
        return;
    row[3] = scene->backdrop == GESSO_BACKDROP_TRANSPARENT;
    for (int i = 0; i < 3 && scene->backdrop != GESSO_BACKDROP_TRANSPARENT; i++) {
        const double light =
            scene->backdrop == GESSO_BACKDROP_FLAT ? pow(CLAMP(scene->background[i], 0, 1), 2.2) : STUDIO_GREY;
        row[i] = light / gesso_scene_get_gain(scene);
    }
}

static void offer_facts(const GessoDrawing *drawing, const Copies *copies)
{
    const GessoTarget *copy = &copies->copy;
    const float *projection = drawing->view->projection;
    double facts[4][4] = {
        {copy->width, copy->height, 1.0 / copy->stored_width, 1.0 / copy->stored_height},
        {projection[10], projection[11], projection[14], projection[15]},
        {1.0 / MAX(copies->blurs.stored_width, 1), 1.0 / MAX(copies->blurs.stored_height, 1),
         fabsf(projection[5]) * (double)copy->height / 2},
    };
    describe_backdrop(drawing, facts[3]);
    gesso_workspace_offer_numbers(drawing->workspace, FACTS, &facts[0][0], 16);
}

static bool has_copy(const GessoDrawing *drawing)
{
    static const GessoVariable colour = {.property.name = COLOUR, .kind = GESSO_VARIABLE_TEXTURE};
    return drawing->workspace && gesso_workspace_find(drawing->workspace, &colour);
}

bool gesso_drawing_copy_scene(const GessoDrawing *drawing, const GessoEffect *effect)
{
    const GessoTarget *drawn = drawing->where.target;
    if (!drawing->workspace)
        return true;
    Copies *copies = get_copies(drawing);
    gesso_device_name_pass(drawing->renderer->device, "Copy for refraction");
    if (!gesso_target_prepare(&copies->copy, drawn->width, drawn->height, drawn->format, true, drawing->problems))
        return false;
    gesso_target_copy_colour(&copies->copy, drawn);
    if (!has_copy(drawing))
        gesso_target_copy_depth(&copies->copy, drawn);
    if (gesso_effect_reads_offer(effect, BLURS) && !blur(drawing, copies))
        return false;
    gesso_workspace_offer_texture(drawing->workspace, COLOUR, (GessoDrawArgument){.target = &copies->copy});
    gesso_workspace_offer_texture(drawing->workspace, DEPTH, (GessoDrawArgument){.depth_of = &copies->copy});
    offer_facts(drawing, copies);
    return true;
}

void gesso_drawing_forget_copy(const GessoDrawing *drawing)
{
    gesso_workspace_withdraw(drawing->workspace, COLOUR);
}

/* As seen from the eye. */
static bool may_overlap(const GessoView *view, const GessoBounds *first, const GessoBounds *second)
{
    const GessoBounds *both[] = {first, second};
    vec3 ways[2];
    float angles = 0;
    for (int i = 0; i < 2; i++) {
        glm_vec3_sub((float *)both[i]->centre, (float *)view->eye, ways[i]);
        const float distance = glm_vec3_norm(ways[i]);
        angles += distance > both[i]->radius ? asinf(both[i]->radius / distance) : GLM_PIf;
    }
    return !(glm_vec3_angle(ways[0], ways[1]) > angles);
}

static bool covers_any(const GessoView *view, const GessoQueued *entry, const GessoQueued *first)
{
    for (const GessoQueued *other = first; other < entry; other++)
        if (may_overlap(view, &entry->bounds, &other->bounds))
            return true;
    return false;
}

/* An item in front of others that the copy lacks gets a fresh one, a few times in a sample. */
bool gesso_drawing_add_blended_items(const GessoDrawing *drawing, const GessoQueue *queue)
{
    static const int fresh_copies[GESSO_QUALITY_COUNT] = {6, 2, 0};
    int spare = fresh_copies[drawing->view->scene->quality];
    const GessoQueued *uncopied = NULL;
    bool has_blurs = false;
    gesso_device_name_pass(drawing->renderer->device, "Blended");
    for (const GessoQueued *entry = queue->entries; entry < queue->entries + queue->count; entry++) {
        const GessoEffect *effect = entry->item->material->effect;
        if (entry->turn != GESSO_TURN_BLENDED)
            continue;
        if (gesso_effect_refracts(effect)) {
            const bool blurs = gesso_effect_reads_offer(effect, BLURS);
            const bool is_stale = uncopied && spare > 0 && covers_any(drawing->view, entry, uncopied);
            if (!uncopied || is_stale || (blurs && !has_blurs)) {
                if (!gesso_drawing_copy_scene(drawing, effect))
                    return false;
                gesso_device_name_pass(drawing->renderer->device, "Blended");
                spare -= is_stale;
                uncopied = entry;
                has_blurs = blurs;
            }
        }
        GessoDrawing far = *drawing;
        far.veiled = &entry->bounds;
        if (!gesso_drawing_offer_ripples(drawing, entry->item) || !gesso_drawing_add_queued(&far, entry))
            return false;
    }
    return true;
}

void gesso_drawing_see_through_glass(const GessoDrawing *drawing)
{
    if (has_copy(drawing))
        gesso_target_copy_depth(drawing->where.target, &get_copies(drawing)->copy);
}

/* As effects/refraction.fx has them. */
typedef struct {
    double room[4], basin[2], brightness;
} Room;

/* Particles come and go, so for them it follows the camera. It is dim, as their light is mostly added. */
static Room plan_room_for_particles(GessoCamera camera)
{
    const float radius = fmaxf(glm_vec3_distance(camera.eye, camera.target) / 4, 1e-6f);
    return (Room){{camera.target[0], 0, camera.target[2], radius}, .brightness = 0.3};
}

/* What is flat is let into the floor, over a basin. */
static Room plan_room_for_mesh(const GessoBounds *bounds)
{
    const float radius = fmaxf(bounds->radius, 1e-6f);
    Room room = {{bounds->centre[0], bounds->min[1] - 0.002f * radius, bounds->centre[2], radius}, .brightness = 0.75};
    if (bounds->max[1] - bounds->min[1] < 0.02f * radius) {
        room.room[1] = bounds->max[1] + 0.02f * radius;
        room.basin[0] = (bounds->max[0] - bounds->min[0]) / (2 * radius);
        room.basin[1] = (bounds->max[2] - bounds->min[2]) / (2 * radius);
    }
    return room;
}

bool gesso_drawing_add_tiled_room(const GessoDrawing *drawing)
{
    const GessoScene *scene = drawing->view->scene;
    if (scene->backdrop != GESSO_BACKDROP_STUDIO || scene->outdoors || drawing->renderer->is_hosted ||
        !drawing->workspace || !gesso_scene_is_tone_mapped(scene) || !gesso_scene_refracts(scene))
        return true;
    GessoEffect *effect = get_copies(drawing)->effect;
    g_autoptr(GessoMaterial) material = gesso_material_new(effect, NULL, NULL);
    const GessoDrawItem item = {.mesh = drawing->renderer->screen_effects.triangle, .material = material};
    g_autoptr(GPtrArray) memory = g_ptr_array_new_with_free_func(g_free);
    GessoDraw draw = gesso_drawing_prepare(drawing, &item, NULL, memory);
    draw.features = 0;
    const Room room =
        scene->particles->len > 0 ? plan_room_for_particles(scene->camera) : plan_room_for_mesh(&drawing->view->bounds);
    const GessoNamedArgument named[] = {
        {"Room", {.numbers = room.room}},
        {"Basin", {.numbers = room.basin}},
        {"Brightness", {.numbers = &room.brightness}},
        {0},
    };
    gesso_named_arguments_apply(named, effect, draw.arguments);

    const GessoPass *pass = gesso_screen_effects_get_pass(&(GessoScreenEffects){.effect = effect}, "TiledRoom");
    GessoPassStates states = pass->states;
    states.depth.write = scene->particles->len == 0;
    gesso_device_name_pass(drawing->renderer->device, "Backdrop");
    GessoDrawing as_light = *drawing;
    as_light.gain = 0; /* Or its colours would be decoded, as a plain effect's are. */
    return gesso_drawing_add_pass(&as_light, draw, pass, states);
}
