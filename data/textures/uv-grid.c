/* A chart of named squares, A1 at the top left to H8, that shows how a mesh's UVs stretch, turn and mirror. */
#include "data/textures/pattern.h"

#include <glib.h>

enum { SQUARES = 8 };

/* Strokes between spaces. Each point is two digits: x from 0 to 4, and y from 0 down to 6. */
static const char *const letters[SQUARES] = {
    "062046 1434", "06003041423303 3344453606", "4130100105163645", "00304145360600", "40000646 0333",
    "400006 0333", "41301001051636454323",      "0006 4046 0343",
};
static const char *const digits[SQUARES] = {
    "113036",
    "01103041420646",
    "01103041423323 334445361605",
    "36300444",
    "4000033344453606",
    "30100105163645443303",
    "004016",
    "13020110304142331304051636454433",
};

static vec2s read_point(const char *text)
{
    return (vec2s){{text[0] - '0', text[1] - '0'}};
}

static float distance_to_glyph(const char *strokes, vec2s point)
{
    float least = INFINITY;
    for (const char *next = strokes; next[2] != '\0'; next += next[2] == ' ' ? 3 : 2) {
        if (next[2] != ' ')
            least = fminf(least, distance_to_line(point, read_point(next), read_point(next + 2)));
    }
    return least;
}

static float find_lines(float u, float v, int count, float half_width)
{
    const float x = fabsf(u * count - roundf(u * count));
    const float y = fabsf(v * count - roundf(v * count));
    return coverage(half_width - fminf(x, y) / count);
}

static vec3s paint_square(int column, int row)
{
    static const unsigned hues[] = {0x10b090, 0x1896d0, 0x4a5ad8, 0x9c48c8, 0xe8447a, 0xf57a32, 0xf5b820};
    const float place = (2 * column + row) / (3 * SQUARES - 2.99f) * (G_N_ELEMENTS(hues) - 1);
    const int hue = (int)place;
    const vec3s colour = glms_vec3_lerp(hex_colour(hues[hue]), hex_colour(hues[hue + 1]), place - hue);
    return glms_vec3_scale(colour, (column + row) % 2 ? 0.6f : 0.95f);
}

Texel paint_uv_grid(float u, float v)
{
    const float glyph_unit = 0.0058f;
    const int column = (int)(u * SQUARES);
    const int row = (int)(v * SQUARES);
    const float x = (u - (column + 0.5f) / SQUARES) / glyph_unit;
    const float y = (v - (row + 0.5f) / SQUARES) / glyph_unit + 3;
    const float to_label = fminf(distance_to_glyph(letters[column], (vec2s){{x + 5, y}}),
                                 distance_to_glyph(digits[row], (vec2s){{x - 1, y}}));
    const float lines = fmaxf(0.07f * find_lines(u, v, 4 * SQUARES, 0.001f), 0.5f * find_lines(u, v, SQUARES, 0.0012f));
    const float ink = fmaxf(lines, coverage((0.42f - to_label) * glyph_unit));
    return (Texel){.colour = glms_vec3_lerp(paint_square(column, row), hex_colour(0xf4f1ea), ink)};
}
