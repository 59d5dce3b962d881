#include "runtime/gpu/tally.h"

#include <epoxy/gl.h>

#define NO_DRAW (-1)

/* The time from one mark to the next goes to the pass, and the draw, of the first. */
typedef struct {
    guint pass;
    int draw;
    GLuint query;
    double seconds;
} Mark;

struct GessoTally {
    bool waits;
    GessoStatistics *statistics;
    GArray *marks;
    guint pass;
    GPtrArray *read_by_pass; /* For each pass, the set of its textures. */
    GHashTable *read, *read_by_draw;
    GArray *textures; /* GessoTextureFacts, of the draw in hand. */
};

static GHashTable *new_set(void)
{
    return g_hash_table_new(NULL, NULL);
}

static void add_mark(GessoTally *tally, int draw)
{
    Mark mark = {.pass = tally->pass, .draw = draw};
    if (tally->waits) {
        glFinish();
        mark.seconds = (double)g_get_monotonic_time() / G_TIME_SPAN_SECOND;
    } else {
        glGenQueries(1, &mark.query);
        glQueryCounter(mark.query, GL_TIMESTAMP);
    }
    g_array_append_val(tally->marks, mark);
}

GessoTally *gesso_tally_begin(bool waits)
{
    GessoTally *tally = g_new0(GessoTally, 1);
    tally->waits = waits;
    tally->statistics = gesso_statistics_new();
    tally->marks = g_array_new(FALSE, FALSE, sizeof(Mark));
    tally->read_by_pass = g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
    tally->read = new_set();
    tally->read_by_draw = new_set();
    tally->textures = g_array_new(FALSE, FALSE, sizeof(GessoTextureFacts));
    gesso_tally_name_pass(tally, "Backdrop");
    return tally;
}

void gesso_tally_name_pass(GessoTally *tally, const char *name)
{
    GessoStatistics *statistics = tally->statistics;
    guint pass = 0;
    while (pass < statistics->passes->len && !g_str_equal(gesso_statistics_get_pass(statistics, pass)->name, name))
        pass++;
    if (pass == statistics->passes->len) {
        gesso_statistics_add_pass(statistics, name);
        g_ptr_array_add(tally->read_by_pass, new_set());
    }
    tally->pass = pass;
    add_mark(tally, NO_DRAW);
}

void gesso_tally_begin_draw(GessoTally *tally)
{
    add_mark(tally, (int)gesso_statistics_get_pass(tally->statistics, tally->pass)->draws->len);
}

static GessoTextureFacts describe_texture(const GessoDrawArgument *texture, const char *name)
{
    const GessoTarget *target = texture->target ? texture->target : texture->depth_of;
    if (target)
        return (GessoTextureFacts){g_strdup(name), NULL, target->width, target->height};
    if (texture->records || texture->table)
        return (GessoTextureFacts){.name = g_strdup(name)};
    char *file = texture->file ? g_filename_display_basename(texture->file) : NULL;
    return (GessoTextureFacts){g_strdup(name), file, texture->image->width, texture->image->height};
}

static gpointer identify_texture(const GessoDrawArgument *texture)
{
    const void *const choices[] = {texture->target, texture->depth_of ? &texture->depth_of->depth : NULL,
                                   texture->records, texture->table};
    for (size_t i = 0; i < G_N_ELEMENTS(choices); i++)
        if (choices[i])
            return (gpointer)choices[i];
    return (gpointer)texture->image;
}

void gesso_tally_add_texture(GessoTally *tally, const GessoDraw *draw, int variable)
{
    const GessoDrawArgument *texture = &draw->arguments[variable];
    gpointer key = identify_texture(texture);
    if (!g_hash_table_add(tally->read_by_draw, key))
        return;
    g_hash_table_add(tally->read_by_pass->pdata[tally->pass], key);
    g_hash_table_add(tally->read, key);
    const GessoTextureFacts facts = describe_texture(texture, draw->effect->variables[variable].property.name);
    g_array_append_val(tally->textures, facts);
}

static void add_counts(GessoWork *sum, const GessoWork *work)
{
    sum->draws += work->draws;
    sum->instances += work->instances;
    sum->vertices += work->vertices;
    sum->triangles += work->triangles;
}

static GessoWork count_work(const GessoDraw *draw)
{
    const uint64_t copies = (uint64_t)MAX(draw->instances, 1);
    const double filled = draw->filled > 0 ? draw->filled : (double)copies;
    return (GessoWork){.draws = 1,
                       .instances = copies,
                       .vertices = (uint64_t)(filled * draw->mesh->vertex_count + 0.5),
                       .triangles = (uint64_t)(filled * draw->mesh->index_count / 3 + 0.5)};
}

void gesso_tally_end_draw(GessoTally *tally, const GessoDraw *draw)
{
    add_mark(tally, NO_DRAW);
    GessoDrawFacts facts = {
        .effect = g_filename_display_basename(draw->effect->path ? draw->effect->path : "effect"),
        .pass = g_strdup(draw->pass->name ? draw->pass->name : ""),
        .work = count_work(draw),
    };
    facts.work.textures = tally->textures->len;
    facts.textures = g_array_steal(tally->textures, NULL);
    g_hash_table_remove_all(tally->read_by_draw);
    GessoPassFacts *pass = gesso_statistics_get_pass(tally->statistics, tally->pass);
    g_array_append_val(pass->draws, facts);
    add_counts(&pass->work, &facts.work);
    add_counts(&tally->statistics->work, &facts.work);
}

/* From the first, which keeps the precision of a clock that has run for long. */
static void read_queries(GArray *marks)
{
    GLuint64 first = 0;
    for (guint i = 0; i < marks->len; i++) {
        Mark *mark = &g_array_index(marks, Mark, i);
        GLuint64 nanoseconds = 0;
        glGetQueryObjectui64v(mark->query, GL_QUERY_RESULT, &nanoseconds);
        glDeleteQueries(1, &mark->query);
        first = i == 0 ? nanoseconds : first;
        mark->seconds = 1e-9 * (double)(nanoseconds - first);
    }
}

static void share_out_time(GessoTally *tally)
{
    const Mark *marks = (const Mark *)tally->marks->data;
    for (guint i = 0; i + 1 < tally->marks->len; i++) {
        const double seconds = marks[i + 1].seconds - marks[i].seconds;
        GessoPassFacts *pass = gesso_statistics_get_pass(tally->statistics, marks[i].pass);
        if (marks[i].draw != NO_DRAW)
            gesso_pass_facts_get_draw(pass, marks[i].draw)->work.seconds = seconds;
        pass->work.seconds += seconds;
        tally->statistics->work.seconds += seconds;
    }
}

/* One that only clears or copies is kept if it shows in the time. */
static void drop_idle_passes(GessoStatistics *statistics)
{
    for (guint i = statistics->passes->len; i-- > 0;) {
        const GessoWork *work = &gesso_statistics_get_pass(statistics, i)->work;
        if (work->draws == 0 && work->seconds < statistics->work.seconds / 50)
            g_array_remove_index(statistics->passes, i);
    }
}

GessoStatistics *gesso_tally_end(GessoTally *tally)
{
    GessoStatistics *statistics = tally->statistics;
    add_mark(tally, NO_DRAW);
    if (!tally->waits)
        read_queries(tally->marks);
    share_out_time(tally);
    for (guint i = 0; i < statistics->passes->len; i++)
        gesso_statistics_get_pass(statistics, i)->work.textures = g_hash_table_size(tally->read_by_pass->pdata[i]);
    statistics->work.textures = g_hash_table_size(tally->read);
    drop_idle_passes(statistics);

    g_array_unref(tally->textures);
    g_hash_table_unref(tally->read_by_draw);
    g_hash_table_unref(tally->read);
    g_ptr_array_unref(tally->read_by_pass);
    g_array_unref(tally->marks);
    g_free(tally);
    return statistics;
}
