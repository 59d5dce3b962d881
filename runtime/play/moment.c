#include "runtime/play/moment.h"

#include "runtime/play/writings.h"

#include <string.h>

static GessoWalker make_walker(const GessoActorState *actor)
{
    return (GessoWalker){.file = gesso_entity_get_text(actor->spawner, "actor"),
                         .position = actor->feet,
                         .heading = actor->heading,
                         .height = actor->height,
                         .speed = actor->speed,
                         .walked = actor->walked,
                         .is_jumping = actor->is_jumping,
                         .seconds = actor->seconds};
}

static GessoWritten *list_written(const GessoPlayFrame *frame)
{
    GessoWritten *written = g_new(GessoWritten, frame->writings->len);
    for (guint i = 0; i < frame->writings->len; i++) {
        const GessoWriting *made = &g_array_index(frame->writings, GessoWriting, i);
        written[i] = (GessoWritten){made->id, g_strdup(made->text), g_strdup(made->colours)};
    }
    return written;
}

GessoLevelMoment *gesso_moment_new(const GessoPlayFrame *frame, const GessoLevel *level, const float *player_heading)
{
    GessoWalker *walkers = g_new(GessoWalker, frame->actors->len + 1);
    for (guint i = 0; i < frame->actors->len; i++)
        walkers[i] = make_walker(&g_array_index(frame->actors, GessoActorState, i));
    if (player_heading)
        walkers[frame->actors->len] =
            (GessoWalker){.position = frame->player_feet,
                          .heading = *player_heading,
                          .height = gesso_entity_get_number(gesso_play_find_player_agent(level), "height"),
                          .seconds = frame->time};
    GessoMovedShape *shapes = g_new(GessoMovedShape, frame->bodies->len);
    for (guint i = 0; i < frame->bodies->len; i++) {
        const GessoBodyState *body = &g_array_index(frame->bodies, GessoBodyState, i);
        shapes[i] = (GessoMovedShape){.entity = body->entity, .radius = GESSO_BALL_RADIUS, .centre = body->centre};
        if (!body->is_asleep) {
            shapes[i].velocity = body->velocity;
            shapes[i].spin = body->spin;
        }
        memcpy(shapes[i].world, body->world, sizeof body->world);
    }
    GessoSwitched *switched = g_new(GessoSwitched, frame->switches->len);
    for (guint i = 0; i < frame->switches->len; i++) {
        const GessoPlaySwitch *made = &g_array_index(frame->switches, GessoPlaySwitch, i);
        switched[i] = (GessoSwitched){made->id, made->is_on};
    }
    GessoLevelMoment *moment = g_new(GessoLevelMoment, 1);
    *moment = (GessoLevelMoment){.time = frame->time,
                                 .is_playing = true,
                                 .walkers = walkers,
                                 .walker_count = frame->actors->len + (player_heading != NULL),
                                 .shapes = shapes,
                                 .shape_count = frame->bodies->len,
                                 .written = list_written(frame),
                                 .written_count = frame->writings->len,
                                 .switched = switched,
                                 .switched_count = frame->switches->len};
    moment->fades = g_memdup2(frame->fades->data, frame->fades->len * sizeof(GessoFade));
    moment->fade_count = frame->fades->len;
    moment->splashes = g_memdup2(frame->splashes->data, frame->splashes->len * sizeof(GessoSplash));
    moment->splash_count = frame->splashes->len;
    moment->geometry = frame->geometry ? gesso_geometry_ref(frame->geometry) : NULL;
    moment->hours_on = frame->hours_on;
    return moment;
}

void gesso_moment_free(GessoLevelMoment *moment)
{
    if (!moment)
        return;
    g_free((gpointer)moment->walkers);
    g_free((gpointer)moment->shapes);
    g_free((gpointer)moment->switched);
    g_free((gpointer)moment->fades);
    for (size_t i = 0; i < moment->written_count; i++) {
        g_free((gpointer)moment->written[i].text);
        g_free((gpointer)moment->written[i].colours);
    }
    g_free((gpointer)moment->written);
    g_free((gpointer)moment->splashes);
    g_clear_pointer(&moment->geometry, gesso_geometry_unref);
    g_free(moment);
}
