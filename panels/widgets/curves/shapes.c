#include "panels/widgets/curves/shapes.h"

#include "resources/core/numbers.h"

#include <math.h>

#define ALPHA 3
#define COMPUTED_DIGITS 4
#define KEPT_DIGITS 6
#define LONGEST_TEXT (1 << 18)

const GessoPreset gesso_curve_presets[] = {
    {"Fade In", "0: 0; 1: 1"},
    {"Fade Out", "0: 1; 1: 0"},
    {"In and Out", "0: 0; 0.2: 1 cubic; 0.6: 1 cubic; 1: 0 cubic in 0 out 0"},
    {"Ease In", "0: 0 cubic in 0 out 0; 1: 1 cubic in 2.5 out 2.5"},
    {"Ease Out", "0: 0 cubic in 2.5 out 2.5; 1: 1 cubic in 0 out 0"},
    {"Ease", "0: 0 cubic in 0 out 0; 1: 1 cubic in 0 out 0"},
    {"Grow", "0: 0.25 cubic in 2 out 2; 1: 1 cubic in 0.2 out 0.2"},
    {"Shrink", "0: 1 cubic in 0 out 0; 1: 0 cubic in -2.5 out -2.5"},
    {"Spike", "0: 0; 0.08: 1 cubic in 0 out -4; 0.4: 0.2 cubic in -1 out -1; 1: 0 cubic in 0 out 0"},
    {"Pulse", "0: 0.3 cubic in 0 out 0; 0.17: 1 cubic; 0.33: 0.3 cubic; 0.5: 1 cubic; 0.67: 0.3 cubic; "
              "0.83: 1 cubic; 1: 0.3 cubic in 0 out 0"},
    {"Flicker", "0: 0.8; 0.07: 0.35; 0.13: 1; 0.22: 0.55; 0.28: 0.9; 0.37: 0.2; 0.44: 0.95; 0.53: 0.6; 0.59: 1; "
                "0.68: 0.3; 0.76: 0.85; 0.83: 0.45; 0.92: 0.9; 1: 0.5"},
    {"Constant", "0: 1; 1: 1"},
    {0},
};

const GessoPreset gesso_gradient_presets[] = {
    {"Fire", "0: 4 2.8 1 0; 0.1: 4 2 0.4 1; 0.4: 2 0.45 0.04 0.9; 0.75: 0.5 0.04 0.005 0.45; 1: 0.05 0.01 0.005 0"},
    {"Explosion", "0: 8 7 5 1; 0.12: 5 2 0.3 1; 0.35: 1 0.15 0.02 0.9; 0.55: 0.05 0.04 0.035 0.7; "
                  "1: 0.08 0.08 0.08 0"},
    {"Sparks", "0: 8 6.5 3.5 1; 0.3: 5 2 0.3 1; 0.8: 1.5 0.2 0.02 1; 1: 0.4 0.02 0 0"},
    {"Smoke", "0: 0.08 0.075 0.07 0; 0.15: 0.1 0.1 0.1 0.7; 1: 0.35 0.35 0.37 0"},
    {"Steam", "0: 1 1 1 0; 0.15: 0.9 0.93 0.95 0.5; 1: 0.8 0.85 0.9 0"},
    {"Dust", "0: 0.4 0.28 0.16 0; 0.1: 0.42 0.3 0.18 0.6; 1: 0.5 0.42 0.32 0"},
    {"Magic", "0: 1 3 4 0; 0.15: 0.4 1.6 4 1; 0.55: 1.2 0.25 3 0.9; 1: 1 0.05 0.5 0"},
    {"Electric", "0: 6 7 8 1; 0.25: 0.8 2 6 1; 1: 0.1 0.1 1 0"},
    {"Poison", "0: 0.8 2 0.1 0; 0.15: 0.45 1.5 0.05 0.9; 0.6: 0.08 0.4 0.03 0.6; 1: 0.06 0.02 0.1 0"},
    {"Water", "0: 0.8 0.92 1 0.9; 0.4: 0.2 0.5 0.9 0.7; 1: 0.05 0.2 0.6 0"},
    {"Rainbow", "0: 1 0.02 0.02 1; 0.2: 1 0.7 0.02 1; 0.4: 0.05 0.8 0.05 1; 0.6: 0.02 0.6 1 1; "
                "0.8: 0.08 0.05 1 1; 1: 0.8 0.03 0.8 1"},
    {"White", "0: 1 1 1 1; 1: 1 1 1 1"},
    {"Fade In", "0: 1 1 1 0; 1: 1 1 1 1"},
    {"Fade Out", "0: 1 1 1 1; 1: 1 1 1 0"},
    {"In and Out", "0: 1 1 1 0; 0.2: 1 1 1 1; 0.6: 1 1 1 1; 1: 1 1 1 0"},
    {0},
};

static GessoDistribution *parse_freely(const char *text, int count)
{
    const GessoProperty any = {.name = "curve", .count = count, .forms = GESSO_ALL_FORMS & ~GESSO_FORM_PARAMETER};
    return gesso_distribution_parse(&any, text, (GessoPlace){0}, NULL);
}

static int count_lines(const GessoDistribution *curve)
{
    return GESSO_LINE(0, curve->count);
}

static double *find_end(GessoEnds *ends, int line)
{
    return &ends->side[GESSO_LINE_SIDE(line)][GESSO_LINE_COMPONENT(line)];
}

static GessoDistribution *start_curve(const GessoTrack *track, GessoForm form)
{
    GessoDistribution *curve = gesso_distribution_new(track->property.count);
    curve->form = form;
    g_array_set_size(curve->keys, 0);
    return curve;
}

/* Pasting */

/* One number serves every component. Others that `value` lacks stay as they were. */
static GessoDistribution *adapt(const GessoTrack *track, const GessoDistribution *value)
{
    GessoDistribution *curve = start_curve(track, value->form);
    for (guint i = 0; i < value->keys->len; i++) {
        const GessoKey *model = gesso_distribution_get_key(value, i);
        GessoKey key = {.time = model->time, .kind = model->kind, .has_slopes = model->has_slopes};
        if (track->curve)
            key.value = gesso_distribution_evaluate(track->curve, key.time);
        for (int line = 0; line < count_lines(curve); line++) {
            const int from = value->count == 1 ? GESSO_LINE_SIDE(line) : line;
            if (from < count_lines(value)) {
                *find_end(&key.value, line) = gesso_track_limit(track, gesso_ends_get(&model->value, from));
                *find_end(&key.in, line) = gesso_ends_get(&model->in, from);
                *find_end(&key.out, line) = gesso_ends_get(&model->out, from);
            } else if (!gesso_form_is_ranged(curve->form)) {
                *find_end(&key.value, line) = key.value.side[GESSO_SIDE_LOW][GESSO_LINE_COMPONENT(line)];
            }
        }
        g_array_append_val(curve->keys, key);
    }
    return curve;
}

GessoDistribution *gesso_shape_read(const GessoTrack *track, const char *text)
{
    g_autoptr(GessoDistribution) value = NULL;
    for (int count = 1; count <= GESSO_MAX_COMPONENTS && !value && text && *text; count++)
        value = strlen(text) <= LONGEST_TEXT ? parse_freely(text, count) : NULL;
    if (!value)
        return NULL;
    const bool ranged = gesso_form_is_ranged(value->form) && track->property.forms & GESSO_FORM_RANGE_CURVE;
    gesso_distribution_convert(value, ranged ? GESSO_FORM_RANGE_CURVE : GESSO_FORM_CURVE);
    return adapt(track, value);
}

/* Presets */

static double find_peak(const GessoDistribution *curve, int line)
{
    double peak = 0;
    for (guint i = 0; i < curve->keys->len; i++) {
        const double value = gesso_ends_get(&gesso_distribution_get_key(curve, i)->value, line);
        peak = fabs(value) > fabs(peak) ? value : peak;
    }
    return peak;
}

/* Zeros would show no shape, so if there is nothing else they count as ones. */
static GessoEnds find_peaks(const GessoDistribution *curve, guint shaped)
{
    GessoEnds peaks = {0};
    bool any = false;
    for (int line = 0; line < count_lines(curve); line++) {
        *find_end(&peaks, line) = find_peak(curve, line);
        any |= shaped & 1U << GESSO_LINE_COMPONENT(line) && *find_end(&peaks, line) != 0;
    }
    for (int line = 0; line < count_lines(curve) && !any; line++)
        *find_end(&peaks, line) = 1;
    return peaks;
}

static bool varies_outside(const GessoDistribution *curve, guint shaped)
{
    const GessoEnds *first = &gesso_distribution_get_key(curve, 0)->value;
    for (guint i = 1; i < curve->keys->len; i++)
        for (int line = 0; line < count_lines(curve); line++)
            if (!(shaped & 1U << GESSO_LINE_COMPONENT(line)) &&
                gesso_ends_get(&gesso_distribution_get_key(curve, i)->value, line) != gesso_ends_get(first, line))
                return true;
    return false;
}

static bool has_key_at(const GessoDistribution *curve, double time)
{
    for (guint i = 0; i < curve->keys->len; i++)
        if ((float)gesso_distribution_get_key(curve, i)->time == (float)time)
            return true;
    return false;
}

/* Gives the components in `shaped` the shape of one of `shape`. The others stay, and so need their keys. */
static GessoDistribution *apply_shape(const GessoTrack *track, GessoDistribution *shape, int component, guint shaped)
{
    const GessoDistribution *old = track->curve;
    for (guint i = 0; i < old->keys->len && varies_outside(old, shaped); i++)
        if (!has_key_at(shape, gesso_distribution_get_key(old, i)->time))
            gesso_distribution_insert_key(shape, gesso_distribution_get_key(old, i)->time);
    const GessoEnds peaks = find_peaks(old, shaped);
    GessoDistribution *curve = start_curve(track, old->form);
    for (guint i = 0; i < shape->keys->len; i++) {
        const GessoKey *model = gesso_distribution_get_key(shape, i);
        GessoKey key = {.time = model->time, .kind = model->kind, .has_slopes = model->has_slopes};
        key.value = gesso_distribution_evaluate(old, key.time);
        const GessoEnds later = gesso_distribution_evaluate(old, fmin(key.time + 0.01, 1));
        const GessoEnds earlier = gesso_distribution_evaluate(old, fmax(key.time - 0.01, 0));
        for (int line = 0; line < count_lines(old); line++) {
            double value = gesso_ends_get(&key.value, line);
            double in = (value - gesso_ends_get(&earlier, line)) / 0.01;
            double out = (gesso_ends_get(&later, line) - value) / 0.01;
            if (shaped & 1U << GESSO_LINE_COMPONENT(line)) {
                value = model->value.side[0][component] * gesso_ends_get(&peaks, line);
                in = model->in.side[0][component] * gesso_ends_get(&peaks, line);
                out = model->out.side[0][component] * gesso_ends_get(&peaks, line);
            }
            *find_end(&key.value, line) = gesso_track_limit(track, gesso_round_to_digits(value, COMPUTED_DIGITS));
            *find_end(&key.in, line) = gesso_round_to_digits(in, COMPUTED_DIGITS);
            *find_end(&key.out, line) = gesso_round_to_digits(out, COMPUTED_DIGITS);
        }
        g_array_append_val(curve->keys, key);
    }
    return curve;
}

GessoDistribution *gesso_shape_make_curve(const GessoTrack *track, const GessoPreset *preset)
{
    g_autoptr(GessoDistribution) shape = parse_freely(preset->text, 1);
    const guint shown = ~track->hidden_components & ((1U << track->property.count) - 1);
    return apply_shape(track, shape, 0, gesso_track_is_colour(track) && shown & 1U << ALPHA ? 1U << ALPHA : shown);
}

static bool is_fade(const GessoDistribution *gradient)
{
    const GessoEnds *first = &gesso_distribution_get_key(gradient, 0)->value;
    const bool starts_white = first->side[0][0] == 1 && first->side[0][1] == 1 && first->side[0][2] == 1;
    return starts_white && varies_outside(gradient, 0) && !varies_outside(gradient, 1U << ALPHA);
}

GessoDistribution *gesso_shape_make_gradient(const GessoTrack *track, const GessoPreset *preset)
{
    g_autoptr(GessoDistribution) gradient = parse_freely(preset->text, 4);
    /* A colour without alpha fades to black. */
    if (is_fade(gradient))
        return apply_shape(track, gradient, ALPHA, track->property.count > ALPHA ? 1U << ALPHA : ~0U);
    for (guint i = 0; i < gradient->keys->len && !track->property.linear; i++)
        for (int line = 0; line < GESSO_LINE(0, ALPHA); line++) {
            double *channel = find_end(&gesso_distribution_get_key(gradient, i)->value, line);
            *channel = gesso_round_to_digits(gesso_linear_to_srgb(*channel), COMPUTED_DIGITS);
        }
    gesso_distribution_convert(gradient, track->curve->form);
    return adapt(track, gradient);
}

/* Flipping */

static bool have_same_values(const GessoKey *a, const GessoKey *b)
{
    for (int line = 0; line < GESSO_MAX_LINES; line++)
        if (gesso_ends_get(&a->value, line) != gesso_ends_get(&b->value, line))
            return false;
    return true;
}

static GessoKey mirror(const GessoKey *key)
{
    GessoKey mirrored = *key;
    mirrored.time = gesso_round_to_step(1 - key->time, 1e-6);
    for (int line = 0; line < GESSO_MAX_LINES; line++) {
        *find_end(&mirrored.in, line) = 0 - gesso_ends_get(&key->out, line);
        *find_end(&mirrored.out, line) = 0 - gesso_ends_get(&key->in, line);
    }
    return mirrored;
}

/* A key that is held up to another of the same value adds nothing, and neither does one held for no time. */
static void drop_needless_holds(GessoDistribution *curve)
{
    for (guint i = curve->keys->len - 1; i > 0; i--) {
        const GessoKey *earlier = gesso_distribution_get_key(curve, i - 1);
        const GessoKey *key = gesso_distribution_get_key(curve, i);
        const GessoKey *before = i > 1 ? gesso_distribution_get_key(curve, i - 2) : NULL;
        const bool is_reached = before ? before->kind != GESSO_KEY_CONSTANT : earlier->time > 0;
        const bool is_repeated = have_same_values(earlier, key);
        if (earlier->time == key->time && (!is_reached || (is_repeated && key->kind == GESSO_KEY_CONSTANT)))
            g_array_remove_index(curve->keys, i - 1);
    }
}

/* A constant key holds its value after it, so in the mirror the hold starts from a key of its own. */
void gesso_shape_flip_time(GessoTrack *track)
{
    const int count = gesso_track_count_keys(track);
    GessoDistribution *curve = start_curve(track, track->curve->form);
    GessoMarks marks = {.line = track->marks.line};
    bool holds = false;
    for (int i = count - 1; i >= 0; i--) {
        GessoKey key = mirror(gesso_track_get_key(track, i));
        if (key.kind == GESSO_KEY_CONSTANT && count > 1)
            key.kind = GESSO_KEY_LINEAR;
        marks.lines[count - 1 - i] = track->marks.lines[i];
        g_array_append_val(curve->keys, key);
        const GessoKey *held = i > 0 ? gesso_track_get_key(track, i - 1) : NULL;
        if (held && held->kind == GESSO_KEY_CONSTANT && curve->keys->len + (guint)i < GESSO_MAX_KEYS) {
            const GessoKey hold = {.time = key.time, .kind = GESSO_KEY_CONSTANT, .value = held->value};
            g_array_append_val(curve->keys, hold);
            holds = true;
        }
    }
    if (holds)
        drop_needless_holds(curve);
    marks.key = count - 1 - track->marks.key;
    gesso_track_set_curve(track, curve);
    if ((int)curve->keys->len == count)
        track->marks = marks;
}

void gesso_shape_flip_values(GessoTrack *track)
{
    GessoRange extents[GESSO_MAX_COMPONENTS];
    for (int component = 0; component < GESSO_MAX_COMPONENTS; component++)
        extents[component] = (GessoRange){INFINITY, -INFINITY};
    for (GessoPoint point = {track, 0, -1}; gesso_point_advance(&point);) {
        GessoRange *extent = &extents[GESSO_LINE_COMPONENT(point.line)];
        extent->min = fmin(extent->min, gesso_point_get_value(point));
        extent->max = fmax(extent->max, gesso_point_get_value(point));
    }
    for (GessoPoint point = {track, 0, -1}; gesso_point_advance(&point);) {
        const GessoRange extent = extents[GESSO_LINE_COMPONENT(point.line)];
        GessoKey *key = gesso_track_get_key(track, point.key);
        const double flipped = extent.max - gesso_point_get_value(point) + extent.min;
        gesso_point_set_value(point, gesso_round_to_digits(flipped, KEPT_DIGITS));
        gesso_track_set_end(track, &key->in, point.line, 0 - gesso_ends_get(&key->in, point.line));
        gesso_track_set_end(track, &key->out, point.line, 0 - gesso_ends_get(&key->out, point.line));
    }
}
