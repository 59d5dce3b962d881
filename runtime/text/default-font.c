/* Draws the strokes of strokes.c. The room beside each letter, and the kerning, follow from its outline. */
#include "runtime/text/font-private.h"
#include "runtime/text/strokes.h"

#include <math.h>

#define EM 100.0f
#define PEN 4.7f /* Its radius. The baseline lies so far beneath the strokes that stand on it. */
#define DOT 6.2f
#define PIECES 20 /* Of a curve, or of a quarter turn. */
#define ACCENT_GAP 15.0f

#define SPACE 27.0f
#define DIGIT 60.0f       /* All are as wide, so that a number does not shake as it counts. */
#define ROOM 7.3f         /* Beside an upright stroke. */
#define DEEPEST_BAY 12.0f /* What lies further within a letter's side does not bring its neighbour closer. */
#define USUAL_GAP 16.5f   /* Letters whose nearest points are further apart are kerned. */
#define MOST_KERNING 8.0f
#define BANDS 28
#define BAND_HEIGHT 4.0f
#define LOWEST_BAND (-24.0f)

typedef struct {
    float from[2], to[2], radius;
} Segment;

typedef struct {
    GArray *segments;
    float pen[2], radius;
    float shift[2]; /* Of what is being added. */
    float least[2], most[2];
    float sides[BANDS][2]; /* The left and right of its ink at each height; infinite where it has none. */
    float start, advance;  /* Its pen is at X = `start`. */
} Shape;

static void clear_shape(Shape *shape)
{
    g_clear_pointer(&shape->segments, g_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Shape, clear_shape)

static void go_to(Shape *shape, float x, float y, float radius)
{
    const Segment segment = {{shape->pen[0] + shape->shift[0], shape->pen[1] + shape->shift[1]},
                             {x + shape->shift[0], y + shape->shift[1]},
                             radius};
    shape->pen[0] = x;
    shape->pen[1] = y;
    if (radius == 0)
        return;
    g_array_append_val(shape->segments, segment);
    for (int axis = 0; axis < 2; axis++) {
        shape->least[axis] = fminf(shape->least[axis], fminf(segment.from[axis], segment.to[axis]) - radius);
        shape->most[axis] = fmaxf(shape->most[axis], fmaxf(segment.from[axis], segment.to[axis]) + radius);
    }
}

static void add_curve(Shape *shape, const float points[6])
{
    const float start[] = {shape->pen[0], shape->pen[1]};
    for (int i = 1; i <= PIECES; i++) {
        const float t = (float)i / PIECES;
        const float weights[] = {(1 - t) * (1 - t) * (1 - t), 3 * t * (1 - t) * (1 - t), 3 * t * t * (1 - t),
                                 t * t * t};
        float at[2];
        for (int axis = 0; axis < 2; axis++)
            at[axis] = weights[0] * start[axis] + weights[1] * points[axis] + weights[2] * points[2 + axis] +
                       weights[3] * points[4 + axis];
        go_to(shape, at[0], at[1], shape->radius);
    }
}

static void add_arc(Shape *shape, const float arc[6], bool is_joined)
{
    const int pieces = (int)ceilf(PIECES * fabsf(arc[5] - arc[4]) / 90);
    for (int i = 0; i <= pieces; i++) {
        const float angle = (arc[4] + (arc[5] - arc[4]) * (float)i / (float)pieces) * (float)G_PI / 180;
        go_to(shape, arc[0] + arc[2] * cosf(angle), arc[1] + arc[3] * sinf(angle),
              i > 0 || is_joined ? shape->radius : 0);
    }
}

static void add_strokes(Shape *shape, const char *strokes)
{
    shape->radius = PEN;
    while (*strokes) {
        const char verb = *strokes++;
        float numbers[6] = {0};
        for (int i = 0; i < 6 && *strokes && !g_ascii_isupper(strokes[1]); i++)
            numbers[i] = (float)g_ascii_strtod(strokes, (char **)&strokes);
        strokes += *strokes == ' ';
        if (verb == 'M' || verb == 'D')
            go_to(shape, numbers[0], numbers[1], 0);
        if (verb == 'L' || verb == 'D')
            go_to(shape, numbers[0], numbers[1], verb == 'D' ? DOT : shape->radius);
        else if (verb == 'C')
            add_curve(shape, numbers);
        else if (verb == 'A' || verb == 'O')
            add_arc(shape, numbers, verb == 'A');
        else if (verb == 'W')
            shape->radius = numbers[0] / 2;
    }
}

static void add_to_sides(Shape *shape, const Segment *segment)
{
    const int steps = 1 + (int)hypotf(segment->to[0] - segment->from[0], segment->to[1] - segment->from[1]);
    for (int step = 0; step <= steps; step++) {
        const float along = (float)step / (float)steps;
        const float x = segment->from[0] + along * (segment->to[0] - segment->from[0]);
        const float y = segment->from[1] + along * (segment->to[1] - segment->from[1]);
        float *side = shape->sides[CLAMP(lroundf((y - LOWEST_BAND) / BAND_HEIGHT), 0, BANDS - 1)];
        side[0] = fminf(side[0], x - segment->radius);
        side[1] = fmaxf(side[1], x + segment->radius);
    }
}

static void find_sides(Shape *shape)
{
    for (int band = 0; band < BANDS; band++) {
        shape->sides[band][0] = INFINITY;
        shape->sides[band][1] = -INFINITY;
    }
    for (guint i = 0; i < shape->segments->len; i++)
        add_to_sides(shape, &g_array_index(shape->segments, Segment, i));
}

/* Where its room ends on one side. The more that side falls back, the less room it needs. */
static float find_edge(const Shape *shape, int side, gunichar letter)
{
    const float outward = side == 0 ? -1 : 1;
    const float furthest = side == 0 ? shape->least[0] : shape->most[0];
    if (!g_unichar_isalpha(letter))
        return furthest + outward * ROOM * (shape->most[0] - shape->least[0] < 20 ? 0.9f : 0.65f);
    const float height = g_unichar_isupper(letter) ? GESSO_STROKE_CAPITAL_HEIGHT : GESSO_STROKE_SMALL_HEIGHT;
    const int first = (int)(-LOWEST_BAND / BAND_HEIGHT);
    const int count = (int)(height / BAND_HEIGHT) + 1;
    float outermost = -INFINITY;
    for (int band = first; band < first + count + 1; band++)
        outermost = fmaxf(outermost, outward * shape->sides[band][side]);
    outermost = isfinite(outermost) ? outermost : outward * furthest;
    float bays = 0;
    for (int band = first; band < first + count; band++)
        bays += fminf(outermost - outward * shape->sides[band][side], DEEPEST_BAY);
    const float room = ROOM + (g_unichar_isupper(letter) ? 1.0f : 0) - 0.6f * bays / (float)count;
    return outward * (outermost + fmaxf(room, 1));
}

static void make_room(Shape *shape, gunichar letter)
{
    find_sides(shape);
    const bool is_digit = letter >= '0' && letter <= '9';
    shape->start = is_digit ? (shape->least[0] + shape->most[0] - DIGIT) / 2 : find_edge(shape, 0, letter);
    shape->advance = is_digit ? DIGIT : find_edge(shape, 1, letter) - shape->start;
}

static void add_accent(Shape *shape, gunichar base, gunichar accent)
{
    const bool hangs = accent >= 0x326;
    const bool is_stem = base == 0x237 || base == 'l' || base == 'L';
    const bool is_apostrophe = accent == 0x30c && (base == 'd' || base == 'l' || base == 't' || base == 'L');
    shape->shift[0] = is_stem ? 0 : (shape->least[0] + shape->most[0]) / 2;
    shape->shift[1] = hangs ? 0 : shape->most[1] - PEN + ACCENT_GAP;
    if (accent == 0x328)
        shape->shift[0] = shape->most[0] - (base == 'e' ? 3 : 1) * PEN;
    if (is_apostrophe) {
        shape->shift[0] = base == 'd' ? 53 : base == 'l' ? 13 : 23;
        shape->shift[1] = 0;
    }
    add_strokes(shape, is_apostrophe ? "W 6.5 M 2 68 L 0 56" : gesso_strokes_find(accent));
}

static bool make_shape(Shape *shape, gunichar letter)
{
    gunichar base = letter;
    gunichar accent = 0;
    if (!gesso_strokes_find(letter))
        g_unichar_decompose(letter, &base, &accent);
    if (accent && accent < 0x326 && (base == 'i' || base == 'j'))
        base = base == 'i' ? 0x131 : 0x237;
    if (!gesso_strokes_find(base) || (accent && !gesso_strokes_find(accent)))
        return false;
    *shape = (Shape){.segments = g_array_new(FALSE, FALSE, sizeof(Segment)),
                     .least = {INFINITY, INFINITY},
                     .most = {-INFINITY, -INFINITY}};
    add_strokes(shape, gesso_strokes_find(base));
    make_room(shape, base);
    if (accent) {
        add_accent(shape, base, accent);
        find_sides(shape);
    }
    return true;
}

/* In texels: `from` and `to` are right and down from the middle of the first. */
static void draw_segment(const Segment *segment, int width, int height, float *distances)
{
    const float reach = segment->radius + GESSO_SHEET_REACH;
    const float way[] = {segment->to[0] - segment->from[0], segment->to[1] - segment->from[1]};
    const float per_length = 1 / fmaxf(way[0] * way[0] + way[1] * way[1], 1e-9f);
    int first[2];
    int last[2];
    for (int axis = 0; axis < 2; axis++) {
        first[axis] = MAX((int)(MIN(segment->from[axis], segment->to[axis]) - reach), 0);
        last[axis] = MIN((int)(MAX(segment->from[axis], segment->to[axis]) + reach), (axis ? height : width) - 1);
    }
    for (int y = first[1]; y <= last[1]; y++)
        for (int x = first[0]; x <= last[0]; x++) {
            const float from[] = {(float)x - segment->from[0], (float)y - segment->from[1]};
            const float along = CLAMP((from[0] * way[0] + from[1] * way[1]) * per_length, 0, 1);
            const float off[] = {from[0] - along * way[0], from[1] - along * way[1]};
            const float within = segment->radius - sqrtf(off[0] * off[0] + off[1] * off[1]);
            float *distance = &distances[y * width + x];
            *distance = MAX(*distance, within);
        }
}

static void draw_shape(const Shape *shape, GessoDrawnLetter *drawn)
{
    const float scale = GESSO_SHEET_EM / EM;
    const int width = (int)ceilf((shape->most[0] - shape->least[0]) * scale) + 2 * GESSO_SHEET_REACH;
    const int height = (int)ceilf((shape->most[1] - shape->least[1]) * scale) + 2 * GESSO_SHEET_REACH;
    const float corner[] = {shape->least[0] - GESSO_SHEET_REACH / scale, shape->most[1] + GESSO_SHEET_REACH / scale};
    drawn->glyph = (GessoGlyph){.advance = shape->advance / EM,
                                .left = (corner[0] - shape->start) / EM,
                                .top = -(corner[1] + PEN) / EM,
                                .texels = {0, 0, width, height},
                                .ink_left = (shape->least[0] - shape->start) / EM,
                                .ink = (shape->most[0] - shape->least[0]) / EM};
    drawn->distances = g_new(float, (size_t)width *height);
    for (int i = 0; i < width * height; i++)
        drawn->distances[i] = -GESSO_SHEET_REACH;
    for (guint i = 0; i < shape->segments->len; i++) {
        const Segment *own = &g_array_index(shape->segments, Segment, i);
        const Segment segment = {{(own->from[0] - corner[0]) * scale - 0.5f, (corner[1] - own->from[1]) * scale - 0.5f},
                                 {(own->to[0] - corner[0]) * scale - 0.5f, (corner[1] - own->to[1]) * scale - 0.5f},
                                 own->radius * scale};
        draw_segment(&segment, width, height, drawn->distances);
    }
}

bool gesso_default_font_draw(void *source, gunichar letter, GessoDrawnLetter *drawn)
{
    if (letter == ' ') {
        drawn->glyph = (GessoGlyph){.advance = SPACE / EM};
        return true;
    }
    g_auto(Shape) shape = {0};
    if (!make_shape(&shape, letter))
        return false;
    draw_shape(&shape, drawn);
    return true;
}

static bool is_kerned(gunichar letter)
{
    return g_unichar_isalpha(letter) || letter == '.' || letter == ',';
}

static float kern(void *source, gunichar first, gunichar second)
{
    g_auto(Shape) left = {0};
    g_auto(Shape) right = {0};
    if (!is_kerned(first) || !is_kerned(second) || first == '.' || first == ',' || !make_shape(&left, first) ||
        !make_shape(&right, second))
        return 0;
    float nearest = INFINITY;
    for (int i = 0; i < BANDS; i++)
        for (int j = 0; j < BANDS; j++) {
            const float across = (right.sides[j][0] - right.start) + (left.start + left.advance - left.sides[i][1]);
            const float up = fmaxf(BAND_HEIGHT * (float)abs(i - j) - PEN, 0);
            nearest = fminf(nearest, fmaxf(across, 0) * fmaxf(across, 0) + 2 * up * up);
        }
    return -CLAMP(0.9f * (sqrtf(nearest) - USUAL_GAP), 0, MOST_KERNING) / EM;
}

GessoFont *gesso_font_new_default(void)
{
    static const GessoFontKind kind = {gesso_default_font_draw, kern, NULL};
    GessoFont *font = gesso_font_new(&kind, NULL, gesso_letter_sheet_new());
    font->ascent = 0.95f;
    font->descent = 0.25f;
    font->line = 1.2f;
    font->cell = DIGIT / EM;
    return font;
}
