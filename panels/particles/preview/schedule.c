#include "panels/particles/preview/schedule.h"

#include "panels/particles/preview/amounts.h"
#include "runtime/particles/editing/edits.h"

#include <math.h>

#define MOST_ROWS 16   /* With more emitters, a selected one is shown alone. */
#define MOST_MARKS 300 /* Loops or bursts of a row. More would only merge. */

typedef struct {
    GArray *bars;
    GessoBar like;
    double length;
    double delay, duration; /* The warm-up counts as a delay below 0. */
    double loops;           /* That the ruler shows. */
    double first, last;     /* Births. */
} Row;

static double read_middle(const GessoNode *node, const char *property)
{
    const GessoRange extent = gesso_node_read_extent(node, property);
    return (extent.min + extent.max) / 2;
}

static bool is_at_work(const GessoNode *node, const char *type)
{
    return gesso_node_is(node, type) && gesso_node_read_switch(node, "enabled");
}

static void add_bar(Row *row, GessoBarKind kind, double start, double end)
{
    const GessoBar bar = {kind, fmax(start, 0), fmin(end, row->length), row->like.row, row->like.selected};
    row->first = fmin(row->first, start);
    row->last = fmax(row->last, end);
    if (end >= 0 && start <= row->length)
        g_array_append_val(row->bars, bar);
}

static void add_spans(Row *row)
{
    const double each = row->loops > MOST_MARKS ? row->loops : 1;
    for (int loop = 0; loop * each < row->loops; loop++)
        add_bar(row, GESSO_BAR_SPAN, row->delay + loop * each * row->duration,
                row->delay + (loop + 1) * each * row->duration);
}

static void add_bursts(Row *row, const GessoNode *burst)
{
    const double time = read_middle(burst, "time");
    const double interval = read_middle(burst, "interval");
    const double in_a_loop = fmin(read_middle(burst, "repeats"), floor((row->duration - time) / interval)) + 1;
    if (row->loops * in_a_loop > MOST_MARKS) {
        add_spans(row);
        return;
    }
    for (int i = 0; i < row->loops * in_a_loop; i++) {
        const double moment = row->delay + floor(i / in_a_loop) * row->duration + time + fmod(i, in_a_loop) * interval;
        add_bar(row, GESSO_BAR_MOMENT, moment, moment);
    }
}

static Row begin_row(GArray *bars, const GessoNode *emitter, double length)
{
    const double loops = gesso_node_read_switch(emitter, "loop") ? read_middle(emitter, "loops") : 1;
    Row row = {.bars = bars, .length = length, .first = INFINITY, .last = -INFINITY};
    row.delay = read_middle(emitter, "delay") - read_middle(emitter, "warm-up");
    row.duration = fmax(read_middle(emitter, "duration"), 1e-3);
    row.loops = fmin(loops > 0 ? loops : INFINITY, ceil((length - row.delay) / row.duration));
    return row;
}

void gesso_schedule_add_bars(GArray *bars, const GessoNode *emitter, double length, guint row, bool selected)
{
    const guint start = bars->len;
    Row own = begin_row(bars, emitter, length);
    own.like = (GessoBar){.row = row, .selected = selected};
    double lifetime = 0;
    bool is_mortal = false;
    bool is_steady = false;
    bool awaits_events = false;
    for (guint i = 0; i < emitter->children->len; i++) {
        const GessoNode *module = emitter->children->pdata[i];
        is_steady |= is_at_work(module, "spawn") || is_at_work(module, "spawn-distance");
        awaits_events |= is_at_work(module, "spawn-on-event");
        is_mortal |= is_at_work(module, "lifetime");
        lifetime += is_at_work(module, "lifetime") ? gesso_node_read_extent(module, "seconds").max : 0;
    }
    if (is_steady)
        add_spans(&own);
    for (guint i = 0; i < emitter->children->len && bars->len - start < MOST_MARKS; i++)
        if (is_at_work(emitter->children->pdata[i], "burst"))
            add_bursts(&own, emitter->children->pdata[i]);

    const double from = awaits_events ? 0 : fmax(own.first, 0);
    const double to = awaits_events || !is_mortal ? length : fmin(own.last + lifetime, length);
    const GessoBar alive = {GESSO_BAR_FAINT, from, to, row, selected};
    if (from < to)
        g_array_insert_val(bars, start, alive);
}

void gesso_schedule_show(GessoRuler *ruler, const GessoNode *active, double length)
{
    const GessoNode *root = active;
    const GessoNode *selected = active;
    for (; root->parent; root = root->parent)
        selected = root;
    g_autoptr(GPtrArray) emitters = g_ptr_array_new();
    for (guint i = 0; i < root->children->len; i++)
        if (is_at_work(root->children->pdata[i], "emitter"))
            g_ptr_array_add(emitters, root->children->pdata[i]);
    const bool alone = emitters->len > MOST_ROWS && g_ptr_array_find(emitters, selected, NULL);

    g_autoptr(GArray) bars = g_array_new(FALSE, FALSE, sizeof(GessoBar));
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < emitters->len && names->len < MOST_ROWS; i++) {
        const GessoNode *emitter = emitters->pdata[i];
        if (alone && emitter != selected)
            continue;
        const guint before = bars->len;
        gesso_schedule_add_bars(bars, emitter, length, names->len, emitter == selected);
        if (bars->len > before)
            g_ptr_array_add(names, gesso_particle_node_describe(emitter));
    }
    g_ptr_array_add(names, NULL);
    gesso_ruler_set_bars(ruler, bars, (const char *const *)names->pdata);
}
