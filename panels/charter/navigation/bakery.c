#include "panels/charter/navigation/bakery.h"

#include "panels/charter/navigation/errand.h"
#include "runtime/navigation/check.h"

#include <stdatomic.h>

#define PART "navigation"
enum { PROGRESS_MILLISECONDS = 200 };

struct _GessoNavBakery {
    GObject parent;
    GessoErrand errand;
    GessoNavMeshes *meshes;
    guint progress_source;
    bool is_long;
};

G_DEFINE_FINAL_TYPE(GessoNavBakery, gesso_nav_bakery, G_TYPE_OBJECT)

typedef struct {
    GessoGeometry *geometry;
    GessoNavMeshes *earlier, *meshes;
    GessoFindings *findings;
    _Atomic float done;
    atomic_bool is_given_up;
} Job;

static bool note_progress(float done, void *data)
{
    Job *job = data;
    job->done = done;
    return !job->is_given_up;
}

static void bake(void *data)
{
    Job *job = data;
    job->meshes =
        gesso_nav_meshes_bake(job->geometry, job->earlier, &(GessoNavOptions){.progress = note_progress, .data = job});
    if (job->meshes)
        gesso_nav_check(job->meshes, job->findings);
}

static void free_job(void *data)
{
    Job *job = data;
    gesso_geometry_unref(job->geometry);
    g_clear_pointer(&job->earlier, gesso_nav_meshes_unref);
    g_clear_pointer(&job->meshes, gesso_nav_meshes_unref);
    g_array_unref(job->findings);
    g_free(job);
}

/* A bake that has been overtaken is finished if it is short or nearly done, so that the mesh follows a drag; so is the
 * first, as the next can then take its tiles. */
static gboolean on_progress_due(gpointer data)
{
    GessoNavBakery *bakery = data;
    Job *job = bakery->errand.job;
    if (bakery->errand.is_wanted_again && job->earlier && job->done < 0.5F)
        job->is_given_up = true;
    bakery->is_long = true;
    g_signal_emit_by_name(bakery, "progressed");
    return G_SOURCE_CONTINUE;
}

static void *prepare(gpointer owner)
{
    GessoNavBakery *bakery = owner;
    GessoGeometry *geometry = gesso_level_session_get_geometry(bakery->errand.session);
    /* Without its models, tests would fail that pass a moment later. */
    if (gesso_level_session_is_loading(bakery->errand.session) || gesso_nav_bakery_is_current(bakery))
        return NULL;
    /* A stroke needs the processor, and its end brings new geometry. */
    if (gesso_level_session_is_sculpting(bakery->errand.session))
        return NULL;
    Job *job = g_new0(Job, 1);
    job->geometry = gesso_geometry_ref(geometry);
    job->earlier = bakery->meshes ? gesso_nav_meshes_ref(bakery->meshes) : NULL;
    job->findings = gesso_findings_new();
    bakery->progress_source = g_timeout_add(PROGRESS_MILLISECONDS, on_progress_due, bakery);
    return job;
}

static void finish(gpointer owner, void *data)
{
    GessoNavBakery *bakery = owner;
    Job *job = data;
    g_clear_handle_id(&bakery->progress_source, g_source_remove);
    if (!job->meshes)
        return;
    g_clear_pointer(&bakery->meshes, gesso_nav_meshes_unref);
    bakery->meshes = g_steal_pointer(&job->meshes);
    bakery->is_long = false;
    gesso_level_session_set_findings(bakery->errand.session, PART, job->findings);
    gesso_level_session_note_tested(bakery->errand.session, gesso_geometry_get_level(job->geometry));
    g_signal_emit_by_name(bakery, "progressed");
    g_signal_emit_by_name(bakery, "baked");
}

static const GessoErrandKind baking = {PART, prepare, bake, finish, free_job};

static void on_geometry_changed(GessoNavBakery *bakery)
{
    gesso_errand_run(&bakery->errand);
}

static void on_session_closed(gpointer data, GObject *session)
{
    GessoNavBakery *bakery = data;
    bakery->errand.session = NULL;
    g_clear_handle_id(&bakery->progress_source, g_source_remove);
    if (bakery->errand.job)
        ((Job *)bakery->errand.job)->is_given_up = true;
}

GessoNavBakery *gesso_nav_bakery_of(GessoLevelSession *session)
{
    GessoNavBakery *bakery = g_object_get_data(G_OBJECT(session), PART);
    if (bakery)
        return bakery;
    bakery = g_object_new(GESSO_TYPE_NAV_BAKERY, NULL);
    bakery->errand = (GessoErrand){&baking, bakery, .session = session};
    g_object_set_data_full(G_OBJECT(session), PART, bakery, g_object_unref);
    g_object_weak_ref(G_OBJECT(session), on_session_closed, bakery);
    g_signal_connect_object(session, "geometry-changed", G_CALLBACK(on_geometry_changed), bakery, G_CONNECT_SWAPPED);
    return bakery;
}

GessoNavMeshes *gesso_nav_bakery_get_meshes(GessoNavBakery *bakery)
{
    return bakery->meshes;
}

bool gesso_nav_bakery_is_current(GessoNavBakery *bakery)
{
    return bakery->meshes && bakery->errand.session &&
           gesso_nav_meshes_get_geometry(bakery->meshes) == gesso_level_session_get_geometry(bakery->errand.session);
}

float gesso_nav_bakery_get_progress(GessoNavBakery *bakery)
{
    const Job *job = bakery->errand.job;
    return job && bakery->is_long ? job->done : -1;
}

static void finalize(GObject *object)
{
    g_clear_pointer(&GESSO_NAV_BAKERY(object)->meshes, gesso_nav_meshes_unref);
    G_OBJECT_CLASS(gesso_nav_bakery_parent_class)->finalize(object);
}

static void gesso_nav_bakery_class_init(GessoNavBakeryClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    g_signal_new("baked", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("progressed", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void gesso_nav_bakery_init(GessoNavBakery *bakery)
{
}
