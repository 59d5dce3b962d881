#include "panels/texture/session/chore.h"

#include "resources/core/priority.h"

typedef struct {
    GessoChore *chore; /* NULL once that has gone. Main thread only. */
    const GessoChoreKind *kind;
    GessoChoreInput input;
    GCancellable *cancellable;
    gpointer result;
    GessoDiagnostics *problems;
} Run;

struct GessoChore {
    const GessoChoreKind *kind;
    GSourceOnceFunc finished;
    gpointer data;
    Run *running, *done;
    bool is_awaited;
};

static Run *new_run(GessoChore *chore, const GessoChoreInput *input)
{
    Run *run = g_new(Run, 1);
    *run = (Run){chore, chore->kind, *input, g_cancellable_new(), NULL, gesso_diagnostics_new()};
    run->input.path = g_strdup(input->path);
    for (size_t i = 0; i < G_N_ELEMENTS(input->images); i++)
        if (input->images[i])
            gesso_image_ref(input->images[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(input->spreads); i++)
        if (input->spreads[i])
            gesso_texture_spread_ref(input->spreads[i]);
    return run;
}

static void free_run(Run *run)
{
    for (size_t i = 0; i < G_N_ELEMENTS(run->input.images); i++)
        g_clear_pointer(&run->input.images[i], gesso_image_unref);
    for (size_t i = 0; i < G_N_ELEMENTS(run->input.spreads); i++)
        g_clear_pointer(&run->input.spreads[i], gesso_texture_spread_unref);
    g_free((char *)run->input.path);
    g_clear_pointer(&run->result, run->kind->free_result);
    gesso_diagnostics_free(run->problems);
    g_object_unref(run->cancellable);
    g_free(run);
}

/* A run holds its images, so no other can have their addresses. */
static bool is_for(const Run *run, const GessoChoreInput *input)
{
    return input && memcmp(run->input.images, input->images, sizeof input->images) == 0 &&
           memcmp(run->input.spreads, input->spreads, sizeof input->spreads) == 0 &&
           memcmp(run->input.numbers, input->numbers, sizeof input->numbers) == 0 &&
           g_strcmp0(run->input.path, input->path) == 0;
}

static gboolean on_run_ended(gpointer data)
{
    Run *run = data;
    GessoChore *chore = run->chore;
    const bool is_wanted = !g_cancellable_is_cancelled(run->cancellable);
    if (!is_wanted)
        free_run(run);
    if (chore) {
        chore->running = NULL;
        chore->done = is_wanted ? run : NULL;
        chore->finished(chore->data);
    }
    return G_SOURCE_REMOVE;
}

static gpointer work(gpointer data)
{
    Run *run = data;
    gesso_yield_to_window();
    run->result = run->kind->work(&run->input, run->cancellable, run->problems);
    if (!run->result && gesso_diagnostics_count_errors(run->problems) == 0)
        gesso_diagnostics_error(run->problems, GESSO_IN_FILE(run->input.path), "there is not enough memory for it");
    g_idle_add_full(G_PRIORITY_DEFAULT, on_run_ended, run, NULL);
    return NULL;
}

gpointer gesso_chore_ask(GessoChore *chore, const GessoChoreInput *input, GessoDiagnostics *problems)
{
    if (chore->done && !is_for(chore->done, input))
        g_clear_pointer(&chore->done, free_run);
    if (chore->running && !is_for(chore->running, input))
        g_cancellable_cancel(chore->running->cancellable);
    chore->is_awaited = input && !chore->done;
    if (chore->is_awaited && !chore->running) {
        chore->running = new_run(chore, input);
        g_thread_unref(g_thread_new("texture", work, chore->running));
    }
    if (!chore->done)
        return NULL;
    gesso_diagnostics_append(problems, chore->done->problems);
    return chore->done->result;
}

const char *gesso_chore_get_doing(const GessoChore *chore)
{
    return chore->is_awaited ? chore->kind->doing : NULL;
}

GessoChore *gesso_chore_new(const GessoChoreKind *kind, GSourceOnceFunc finished, gpointer data)
{
    GessoChore *chore = g_new(GessoChore, 1);
    *chore = (GessoChore){.kind = kind, .finished = finished, .data = data};
    return chore;
}

void gesso_chore_free(GessoChore *chore)
{
    gesso_chore_ask(chore, NULL, NULL);
    if (chore->running)
        chore->running->chore = NULL;
    g_free(chore);
}
