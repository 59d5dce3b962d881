#include "panels/widgets/curves/track.h"

#include "panels/widgets/number-scale.h"
#include "resources/core/numbers.h"

#include <math.h>

#define SWING_SAMPLES 12
#define COMPUTED_DIGITS 4

double gesso_round_to_digits(double value, int digits)
{
    char format[8];
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_snprintf(format, sizeof format, "%%.%dg", digits);
    /* Adding zero turns -0 into 0. */
    return g_ascii_strtod(g_ascii_formatd(text, sizeof text, format, value), NULL) + 0.0;
}

double gesso_round_to_step(double value, double step)
{
    return gesso_round_to_digits(round(value / step) * step, 12);
}

GessoTrack *gesso_track_new(GessoSheet *sheet, const char *property, const char *title)
{
    GessoTrack *track = g_new0(GessoTrack, 1);
    track->sheet = g_object_ref(sheet);
    track->property.name = g_intern_string(property);
    track->title = g_strdup(title);
    track->span = (GessoRange){0, 1};
    track->playhead = -1;
    return track;
}

void gesso_track_free(GessoTrack *track)
{
    g_clear_pointer(&track->curve, gesso_distribution_free);
    g_clear_pointer(&track->curve_before, gesso_distribution_free);
    g_object_unref(track->sheet);
    g_free(track->title);
    g_free(track->text);
    g_free(track);
}

static const GessoProperty *find_property(const GessoTrack *track)
{
    const GessoSchema *schema = gesso_sheet_get_schema(track->sheet);
    return schema ? gesso_schema_find(schema, track->property.name) : NULL;
}

bool gesso_track_read_schema(GessoTrack *track)
{
    const GessoProperty *property = find_property(track);
    if (!property || gesso_property_get_count(property) > GESSO_MAX_COMPONENTS)
        return false;
    const int count = gesso_property_get_count(property);
    track->property = (GessoProperty){
        .name = track->property.name,
        .type = property->type,
        .count = count,
        .limits = property->limits,
        .step = property->step,
        .widget = property->widget,
        .unit = g_intern_string(property->unit),
        .linear = property->linear,
        .forms = property->forms,
        .over_life = property->over_life,
    };
    g_clear_pointer(&track->text, g_free);
    gesso_track_read_value(track);
    return true;
}

bool gesso_track_read_value(GessoTrack *track)
{
    const GessoProperty *property = find_property(track);
    if (!property)
        return false;
    g_autofree char *text = gesso_sheet_format_value(track->sheet, property->name);
    if (!text)
        text = g_strdup(property->initial);
    if (track->text && g_strcmp0(text, track->text) == 0)
        return false;
    g_autoptr(GessoDistribution) value = gesso_distribution_parse(property, text, (GessoPlace){0}, NULL);
    gesso_track_set_curve(track, value && gesso_form_is_curve(value->form) ? g_steal_pointer(&value) : NULL);
    g_free(track->text);
    track->text = g_steal_pointer(&text);
    return true;
}

static bool have_same_time(const GessoKey *a, const GessoKey *b)
{
    return (float)a->time == (float)b->time;
}

static bool have_same_values(const GessoKey *a, const GessoKey *b)
{
    for (int line = 0; line < GESSO_MAX_LINES; line++)
        if ((float)gesso_ends_get(&a->value, line) != (float)gesso_ends_get(&b->value, line))
            return false;
    return true;
}

static bool are_same(const GessoKey *a, const GessoKey *b)
{
    return have_same_time(a, b) && have_same_values(a, b);
}

static bool are_any(const GessoKey *a, const GessoKey *b)
{
    return true;
}

/* For each key of `old`, finds its index in `curve`, or -1. Keys that moved are paired only if none came or went. */
static void find_heirs(const GessoDistribution *old, const GessoDistribution *curve, int *heirs)
{
    bool (*const likenesses[])(const GessoKey *, const GessoKey *) = {are_same, have_same_time, are_any};
    const size_t tries = G_N_ELEMENTS(likenesses) - (old->keys->len != curve->keys->len);
    bool taken[GESSO_MAX_KEYS] = {0};
    for (guint from = 0; from < old->keys->len; from++)
        heirs[from] = -1;
    for (size_t i = 0; i < tries; i++)
        for (guint from = 0; from < old->keys->len; from++)
            for (guint to = 0; to < curve->keys->len && heirs[from] < 0; to++) {
                if (taken[to] ||
                    !likenesses[i](gesso_distribution_get_key(old, from), gesso_distribution_get_key(curve, to)))
                    continue;
                taken[to] = true;
                heirs[from] = (int)to;
            }
}

void gesso_track_set_curve(GessoTrack *track, GessoDistribution *curve)
{
    g_autoptr(GessoDistribution) old = track->curve;
    const GessoMarks marks = track->marks;
    track->curve = curve;
    track->marks = (GessoMarks){.line = marks.line};
    if (!old || !curve)
        return;
    int heirs[GESSO_MAX_KEYS] = {0};
    find_heirs(old, curve, heirs);
    for (guint key = 0; key < old->keys->len; key++)
        if (heirs[key] >= 0)
            track->marks.lines[heirs[key]] = marks.lines[key];
    track->marks.key = heirs[marks.key] >= 0 ? heirs[marks.key] : MIN(marks.key, (int)curve->keys->len - 1);
}

int gesso_track_count_keys(const GessoTrack *track)
{
    return track->curve ? (int)track->curve->keys->len : 0;
}

GessoKey *gesso_track_get_key(const GessoTrack *track, int key)
{
    return gesso_distribution_get_key(track->curve, (guint)key);
}

guint gesso_track_get_lines(const GessoTrack *track)
{
    if (!track->curve || track->hidden)
        return 0;
    const guint sides = gesso_form_is_ranged(track->curve->form) ? 3 : 1;
    guint lines = 0;
    for (int component = 0; component < track->curve->count; component++)
        if (!(track->hidden_components & 1U << component))
            lines |= sides << GESSO_LINE(0, component);
    return lines;
}

bool gesso_track_is_colour(const GessoTrack *track)
{
    return track->property.widget == GESSO_WIDGET_COLOUR;
}

const char *gesso_track_name_component(const GessoTrack *track, int component)
{
    static const char *const axes[] = {"X", "Y", "Z", "W"};
    static const char *const channels[] = {"R", "G", "B", "A"};
    if (track->property.count == 1)
        return "";
    return gesso_track_is_colour(track) ? channels[component] : axes[component];
}

double gesso_track_limit(const GessoTrack *track, double value)
{
    const GessoNumberScale scale = gesso_number_scale_for(&track->property);
    return gesso_number_scale_fit(&scale, value);
}

double gesso_track_evaluate(const GessoTrack *track, int line, double time)
{
    const GessoEnds ends = gesso_distribution_evaluate(track->curve, time);
    const GessoRange limits = track->property.limits;
    const double value = gesso_ends_get(&ends, line);
    return gesso_range_is_set(limits) ? CLAMP(value, limits.min, limits.max) : value;
}

static void widen(GessoRange *range, double value)
{
    *range = (GessoRange){fmin(range->min, value), fmax(range->max, value)};
}

GessoRange gesso_track_measure(const GessoTrack *track)
{
    GessoRange range = {INFINITY, -INFINITY};
    for (GessoPoint point = {(GessoTrack *)track, 0, -1}; gesso_point_advance(&point);) {
        widen(&range, gesso_point_get_value(point));
        if (point.key == 0)
            continue;
        const GessoKey *from = gesso_track_get_key(track, point.key - 1);
        const GessoKey *to = gesso_track_get_key(track, point.key);
        for (int i = 1; i < SWING_SAMPLES && (from->kind == GESSO_KEY_CUBIC || to->kind == GESSO_KEY_CUBIC); i++)
            widen(&range,
                  gesso_track_evaluate(track, point.line, from->time + (to->time - from->time) * i / SWING_SAMPLES));
    }
    return range;
}

static void swap_with_previous(GessoTrack *track, int key)
{
    GessoMarks *marks = &track->marks;
    const GessoKey later = *gesso_track_get_key(track, key);
    const guint8 lines = marks->lines[key];
    *gesso_track_get_key(track, key) = *gesso_track_get_key(track, key - 1);
    *gesso_track_get_key(track, key - 1) = later;
    marks->lines[key] = marks->lines[key - 1];
    marks->lines[key - 1] = lines;
    marks->key += (marks->key == key - 1) - (marks->key == key);
}

void gesso_track_sort(GessoTrack *track)
{
    for (int next = 1; next < gesso_track_count_keys(track); next++)
        for (int key = next; key > 0; key--) {
            if (gesso_track_get_key(track, key - 1)->time <= gesso_track_get_key(track, key)->time)
                break;
            swap_with_previous(track, key);
        }
}

int gesso_track_insert(GessoTrack *track, double time)
{
    const int index = gesso_distribution_insert_key(track->curve, time);
    if (index < 0)
        return -1;
    guint8 *lines = track->marks.lines;
    memmove(lines + index + 1, lines + index, (size_t)(GESSO_MAX_KEYS - index - 1));
    lines[index] = 0;
    track->marks.key = index;
    GessoKey *key = gesso_track_get_key(track, index);
    for (int line = 0; line < GESSO_LINE(0, track->curve->count); line++) {
        const double value = gesso_round_to_digits(gesso_ends_get(&key->value, line), COMPUTED_DIGITS);
        gesso_track_set_end(track, &key->value, line, gesso_track_limit(track, value));
        gesso_track_set_end(track, &key->in, line,
                            gesso_round_to_digits(gesso_ends_get(&key->in, line), COMPUTED_DIGITS));
        gesso_track_set_end(track, &key->out, line,
                            gesso_round_to_digits(gesso_ends_get(&key->out, line), COMPUTED_DIGITS));
    }
    return index;
}

void gesso_track_remove(GessoTrack *track, int key)
{
    GessoMarks *marks = &track->marks;
    g_array_remove_index(track->curve->keys, (guint)key);
    memmove(marks->lines + key, marks->lines + key + 1, (size_t)(GESSO_MAX_KEYS - key - 1));
    marks->lines[GESSO_MAX_KEYS - 1] = 0;
    if (marks->key >= key && marks->key > 0)
        marks->key--;
}

double gesso_ends_get(const GessoEnds *ends, int line)
{
    return ends->side[GESSO_LINE_SIDE(line)][GESSO_LINE_COMPONENT(line)];
}

void gesso_track_set_end(const GessoTrack *track, GessoEnds *ends, int line, double value)
{
    for (int side = 0; side < GESSO_SIDE_COUNT; side++)
        if (side == GESSO_LINE_SIDE(line) || !gesso_form_is_ranged(track->curve->form))
            ends->side[side][GESSO_LINE_COMPONENT(line)] = value;
}

bool gesso_point_advance(GessoPoint *point)
{
    const guint lines = gesso_track_get_lines(point->track);
    for (; point->key < gesso_track_count_keys(point->track); point->key++) {
        point->line = g_bit_nth_lsf(lines, point->line);
        if (point->line >= 0)
            return true;
    }
    return false;
}

bool gesso_point_equal(GessoPoint a, GessoPoint b)
{
    return a.track == b.track && a.key == b.key && a.line == b.line;
}

bool gesso_point_is_selected(GessoPoint point)
{
    return point.track->marks.lines[point.key] & gesso_track_get_lines(point.track) & 1U << point.line;
}

double gesso_point_get_time(GessoPoint point)
{
    return gesso_track_get_key(point.track, point.key)->time;
}

double gesso_point_get_value(GessoPoint point)
{
    return gesso_ends_get(&gesso_track_get_key(point.track, point.key)->value, point.line);
}

void gesso_point_set_value(GessoPoint point, double value)
{
    GessoKey *key = gesso_track_get_key(point.track, point.key);
    gesso_track_set_end(point.track, &key->value, point.line, gesso_track_limit(point.track, value));
}

char *gesso_point_describe(GessoPoint point)
{
    static const char *const kinds[] = {"linear", "constant", "cubic"};
    static const char *const edges[] = {", first edge", ", second edge"};
    const GessoTrack *track = point.track;
    const GessoKey *key = gesso_track_get_key(track, point.key);
    const char *component = gesso_track_name_component(track, GESSO_LINE_COMPONENT(point.line));
    const char *edge = gesso_form_is_ranged(track->curve->form) ? edges[GESSO_LINE_SIDE(point.line)] : "";
    g_autofree char *time = gesso_numbers_format(&key->time, 1);
    g_autofree char *value = gesso_numbers_format((double[]){gesso_point_get_value(point)}, 1);
    return g_strdup_printf("%s%s%s%s, key %d of %d, time %s, value %s, %s", track->title, *component ? " " : "",
                           component, edge, point.key + 1, gesso_track_count_keys(track), time, value,
                           kinds[key->kind]);
}
