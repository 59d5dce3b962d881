#include "panels/particles/export/shoot.h"

#include <string.h>

#define POLL_MS 30

struct GessoShoot {
    GessoFilmSet set;
    GessoFilm film;
    GessoShotFunc deliver;
    gpointer data;
    guint waiting_source;
    GessoCue cue; /* Its system is owned. */
    GessoScene *view;
    GessoCamera camera;
    GessoProjector *projector;
    GCancellable *drawing;
    int frame;
};

static void on_drawn(GObject *thread, GAsyncResult *result, gpointer data)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GessoImage) image = gesso_render_thread_draw_finish(GESSO_RENDER_THREAD(thread), result, &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    GessoShoot *shoot = data;
    shoot->deliver(shoot->frame, image, error ? error->message : NULL, shoot->data);
}

static void stage(const GessoShoot *shoot, GessoScene *scene)
{
    const GessoScene *view = shoot->view;
    scene->camera = shoot->camera;
    scene->light = view->light;
    scene->exposure = view->exposure;
    scene->environment = view->environment ? gesso_environment_ref(view->environment) : NULL;
    scene->bloom = shoot->film.bloom ? 1 : 0;
    scene->backdrop = shoot->film.backdrop == GESSO_BEHIND_BLACK ? GESSO_BACKDROP_FLAT : GESSO_BACKDROP_TRANSPARENT;
    memset(scene->background, 0, sizeof scene->background);
    if (shoot->film.backdrop != GESSO_BEHIND_PREVIEW)
        return;
    scene->backdrop = view->backdrop;
    memcpy(scene->background, view->background, sizeof scene->background);
    scene->ground = view->ground;
    scene->grid = view->grid;
}

static void on_moment(GessoStill *given, gpointer data)
{
    g_autoptr(GessoStill) moment = given;
    GessoShoot *shoot = data;
    if (moment->is_on_the_way)
        return;
    g_autoptr(GessoScene) scene = gesso_particle_player_dress(shoot->set.player, moment);
    stage(shoot, scene);
    gesso_render_thread_draw_async(shoot->set.services->render_thread, scene, shoot->film.width, shoot->film.height,
                                   shoot->drawing, on_drawn, shoot);
}

void gesso_shoot_go_on(GessoShoot *shoot)
{
    if (shoot->frame + 1 >= shoot->film.frames)
        return;
    shoot->cue.time = gesso_film_get_time(&shoot->film, ++shoot->frame);
    gesso_projector_cue(shoot->projector, &shoot->cue);
}

static void take_view(GessoShoot *shoot)
{
    shoot->view = gesso_particle_preview_copy_scene(shoot->set.preview);
    if (!shoot->view)
        shoot->view = gesso_scene_ref(gesso_particle_player_get_scene(shoot->set.player));
    GessoCamera *camera = &shoot->camera;
    *camera = shoot->view->camera;
    for (int axis = 0; axis < 3 && shoot->film.zoom != 1; axis++)
        camera->eye[axis] = camera->target[axis] + (camera->eye[axis] - camera->target[axis]) / (float)shoot->film.zoom;
    memcpy(shoot->cue.eye, camera->eye, sizeof shoot->cue.eye);
}

static gboolean begin_if_ready(gpointer data)
{
    GessoShoot *shoot = data;
    if (gesso_particle_player_is_busy(shoot->set.player))
        return G_SOURCE_CONTINUE;
    shoot->waiting_source = 0;
    gesso_particle_player_fill_cue(shoot->set.player, &shoot->cue);
    if (!shoot->cue.system) {
        shoot->deliver(0, NULL, "the document is not a particle system that Gesso can play", shoot->data);
        return G_SOURCE_REMOVE;
    }
    gesso_particle_system_ref(shoot->cue.system);
    take_view(shoot);
    shoot->projector = gesso_projector_new(on_moment, shoot);
    gesso_shoot_go_on(shoot);
    return G_SOURCE_REMOVE;
}

GessoShoot *gesso_shoot_new(const GessoFilmSet *set, const GessoFilm *film, GessoShotFunc deliver, gpointer data)
{
    GessoShoot *shoot = g_new(GessoShoot, 1);
    *shoot = (GessoShoot){.set = *set, .film = *film, .deliver = deliver, .data = data, .frame = -1};
    shoot->drawing = g_cancellable_new();
    shoot->waiting_source = g_timeout_add(POLL_MS, begin_if_ready, shoot);
    return shoot;
}

void gesso_shoot_free(GessoShoot *shoot)
{
    g_clear_handle_id(&shoot->waiting_source, g_source_remove);
    g_cancellable_cancel(shoot->drawing);
    g_object_unref(shoot->drawing);
    g_clear_pointer(&shoot->projector, gesso_projector_free);
    g_clear_pointer(&shoot->cue.system, gesso_particle_system_unref);
    g_clear_pointer(&shoot->view, gesso_scene_unref);
    g_free(shoot);
}
