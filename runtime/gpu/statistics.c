#include "runtime/gpu/statistics.h"

static void clear_draw(gpointer data)
{
    GessoDrawFacts *draw = data;
    g_free(draw->effect);
    g_free(draw->pass);
    for (uint64_t i = 0; i < draw->work.textures; i++) {
        g_free(draw->textures[i].name);
        g_free(draw->textures[i].file);
    }
    g_free(draw->textures);
}

static void clear_pass(gpointer pass)
{
    g_array_unref(((GessoPassFacts *)pass)->draws);
}

static void clear_statistics(gpointer statistics)
{
    g_array_unref(((GessoStatistics *)statistics)->passes);
}

GessoStatistics *gesso_statistics_new(void)
{
    GessoStatistics *statistics = g_atomic_rc_box_new0(GessoStatistics);
    statistics->passes = g_array_new(FALSE, FALSE, sizeof(GessoPassFacts));
    g_array_set_clear_func(statistics->passes, clear_pass);
    return statistics;
}

GessoStatistics *gesso_statistics_ref(GessoStatistics *statistics)
{
    return g_atomic_rc_box_acquire(statistics);
}

void gesso_statistics_unref(GessoStatistics *statistics)
{
    g_atomic_rc_box_release_full(statistics, clear_statistics);
}

GessoPassFacts *gesso_statistics_add_pass(GessoStatistics *statistics, const char *name)
{
    const GessoPassFacts pass = {g_intern_string(name), .draws = g_array_new(FALSE, FALSE, sizeof(GessoDrawFacts))};
    g_array_set_clear_func(pass.draws, clear_draw);
    g_array_append_val(statistics->passes, pass);
    return gesso_statistics_get_pass(statistics, statistics->passes->len - 1);
}
