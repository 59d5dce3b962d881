#include "panels/charter/navigation/errand.h"

#include "resources/core/priority.h"

static gboolean on_done(gpointer data)
{
    GessoErrand *errand = data;
    g_autoptr(GObject) owner = errand->owner;
    void *job = g_steal_pointer(&errand->job);
    const bool is_wanted_again = errand->is_wanted_again;
    errand->is_wanted_again = false;
    if (errand->session) {
        gesso_level_session_set_busy(errand->session, errand->kind->name, false);
        errand->kind->finish(owner, job);
    }
    errand->kind->free(job);
    if (is_wanted_again)
        gesso_errand_run(errand);
    return G_SOURCE_REMOVE;
}

static gpointer work(gpointer data)
{
    GessoErrand *errand = data;
    gesso_yield_to_window();
    errand->kind->work(errand->job);
    g_idle_add_full(G_PRIORITY_DEFAULT, on_done, errand, NULL);
    return NULL;
}

void gesso_errand_run(GessoErrand *errand)
{
    errand->is_wanted_again = errand->job != NULL;
    if (!errand->session || errand->job)
        return;
    errand->job = errand->kind->prepare(errand->owner);
    if (!errand->job)
        return;
    g_object_ref(errand->owner);
    gesso_level_session_set_busy(errand->session, errand->kind->name, true);
    g_thread_unref(g_thread_new(errand->kind->name, work, errand));
}
