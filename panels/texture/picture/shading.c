/* Each stored number becomes a code of at most 16 bits, and tables say what each code shows as. */
#include "panels/texture/picture/shading.h"

#include <math.h>
#include <string.h>

enum { CODES = 1 << 16, PIECE = 256 };
enum { FLOAT_WHITE = CODES - 3, FLOAT_INFINITY, FLOAT_NAN }; /* The codes of 32-bit floats, after the range. */
enum { IS_NAN = 0x100, IS_INFINITE = 0x200 };                /* Beside a level from 0 to 255. */

#define AMBIENT 0.03f
#define DIFFUSE 0.62f
#define GLEAM 0.22f

struct GessoTextureShading {
    int sources[3]; /* The channel that red, green and blue each show. */
    bool shows_alpha;
    bool is_lit, has_no_z;
    float black, scale;
    float green_sign, light[3], halfway[3];
    uint16_t levels[CODES], alphas[CODES];
    float components[CODES]; /* Of a normal. */
};

static float clamp_to_unit(float value)
{
    const float positive = value > 0 ? value : 0; /* NaN too. */
    return positive < 1 ? positive : 1;
}

static float decode(GessoPixelFormat format, int code)
{
    if (format == GESSO_PIXELS_RGBA16F)
        return gesso_half_to_float((uint16_t)code);
    if (format != GESSO_PIXELS_RGBA32F)
        return (float)code / (format == GESSO_PIXELS_RGBA8 ? G_MAXUINT8 : G_MAXUINT16);
    if (code > FLOAT_WHITE)
        return code == FLOAT_NAN ? NAN : INFINITY;
    return (float)code / FLOAT_WHITE;
}

static uint16_t to_level(float shown)
{
    return (uint16_t)lrintf(clamp_to_unit(shown) * G_MAXUINT8);
}

/* Light is exposed with its range, before it is clamped. Encoded values are exposed as the light that they stand for.
 */
static void fill_tables(GessoTextureShading *self, const GessoTextureLook *look, const GessoTextureSpread *spread)
{
    const GessoPixelFormat format = spread->cells[0].levels[0]->format;
    const bool is_light = spread->is_linear && look->channels != GESSO_SHOW_ALPHA && !look->is_lit;
    const float gain = look->is_lit ? 1 : exp2f((float)look->exposure);
    const double span = look->white - look->black;
    self->black = (float)look->black;
    self->scale = (float)((is_light ? gain : 1) / (span != 0 ? span : 1e-9));
    for (int code = 0; code < (format == GESSO_PIXELS_RGBA8 ? G_MAXUINT8 + 1 : CODES); code++) {
        const float value = decode(format, code);
        const float ranged =
            clamp_to_unit(format == GESSO_PIXELS_RGBA32F ? value : (value - self->black) * self->scale);
        const int fault = !look->marks_faults || isfinite(value) ? 0 : isnan(value) ? IS_NAN : IS_INFINITE;
        float shown = ranged;
        if (is_light || gain != 1)
            shown = gesso_srgb_encode(is_light ? ranged : gain * gesso_srgb_decode(ranged));
        self->levels[code] = to_level(shown) | fault;
        self->alphas[code] = self->shows_alpha ? to_level(value) | fault : G_MAXUINT8;
        self->components[code] = 2 * (gesso_pixel_format_get_info(format)->is_float ? ranged : value) - 1;
    }
}

static void aim_light(GessoTextureShading *self, const GessoTextureLook *look)
{
    const double angle = look->light_angle * G_PI / 180;
    const double height = look->light_height * G_PI / 180;
    const double light[3] = {cos(angle) * cos(height), sin(angle) * cos(height), sin(height)};
    for (int axis = 0; axis < 3; axis++) {
        self->light[axis] = (float)light[axis];
        self->halfway[axis] = (float)((light[axis] + (axis == 2)) / sqrt(2 + 2 * light[2]));
    }
    self->green_sign = look->green_is_down ? -1 : 1;
}

GessoTextureShading *gesso_texture_shading_new(const GessoTextureLook *look, const GessoTextureSpread *spread)
{
    GessoTextureShading *self = g_new(GessoTextureShading, 1);
    int count = 0;
    const int first = gesso_texture_look_list_channels(look, spread, &count);
    for (int i = 0; i < 3; i++)
        self->sources[i] = count == 1 ? first : i;
    self->shows_alpha = look->channels == GESSO_SHOW_RGBA;
    self->is_lit = look->is_lit;
    self->has_no_z = gesso_texture_name_channels(spread->image)[2] == '-';
    aim_light(self, look);
    fill_tables(self, look, spread);
    return self;
}

static uint16_t encode_float(float value, float ranged)
{
    if (!isfinite(value))
        return isnan(value) ? FLOAT_NAN : FLOAT_INFINITY;
    return (uint16_t)(clamp_to_unit(ranged) * FLOAT_WHITE + 0.5f);
}

static void read_codes(const GessoTextureShading *self, const GessoImage *level, int y, const int *columns, int count,
                       uint16_t codes[][4])
{
    const size_t first = (size_t)4 * y * level->width;
    if (level->format == GESSO_PIXELS_RGBA8) {
        const uint8_t *row = level->pixels + first;
        for (int i = 0; i < count; i++) {
            uint8_t texel[4];
            memcpy(texel, row + 4 * columns[i], sizeof texel);
            for (int channel = 0; channel < 4; channel++)
                codes[i][channel] = texel[channel];
        }
    } else if (level->format == GESSO_PIXELS_RGBA32F) {
        const float *row = (const float *)level->pixels + first;
        for (int i = 0; i < count; i++)
            for (int channel = 0; channel < 4; channel++) {
                const float value = row[4 * columns[i] + channel];
                const bool is_cover = channel == 3 && self->shows_alpha;
                codes[i][channel] = encode_float(value, is_cover ? value : (value - self->black) * self->scale);
            }
    } else {
        const uint16_t *row = (const uint16_t *)level->pixels + first;
        for (int i = 0; i < count; i++)
            memcpy(codes[i], row + 4 * columns[i], sizeof codes[i]);
    }
}

static uint32_t premultiply(uint32_t level, uint32_t alpha)
{
    return (level * alpha + 127) / 255;
}

static inline uint32_t combine(uint32_t red, uint32_t green, uint32_t blue, uint32_t alpha)
{
    if (G_LIKELY((red | green | blue) <= G_MAXUINT8 && alpha == G_MAXUINT8))
        return alpha << 24 | red << 16 | green << 8 | blue;
    const uint32_t all = red | green | blue | alpha;
    if (all > G_MAXUINT8)
        return all & IS_NAN ? GESSO_NAN_COLOUR : GESSO_INFINITY_COLOUR;
    return alpha << 24 | premultiply(red, alpha) << 16 | premultiply(green, alpha) << 8 | premultiply(blue, alpha);
}

static void show_codes(const GessoTextureShading *self, uint16_t codes[][4], int count, uint32_t *restrict colours)
{
    for (int i = 0; i < count; i++)
        colours[i] = combine(self->levels[codes[i][self->sources[0]]], self->levels[codes[i][self->sources[1]]],
                             self->levels[codes[i][self->sources[2]]], self->alphas[codes[i][3]]);
}

/* The usual case, in one pass. */
static void show_bytes(const GessoTextureShading *self, const uint8_t *row, const int *columns, int count,
                       uint32_t *restrict colours)
{
    const uint8_t *reds = row + self->sources[0];
    const uint8_t *greens = row + self->sources[1];
    const uint8_t *blues = row + self->sources[2];
    for (int i = 0; i < count; i++) {
        const size_t at = (size_t)4 * columns[i];
        colours[i] = combine(self->levels[reds[at]], self->levels[greens[at]], self->levels[blues[at]],
                             self->alphas[row[at + 3]]);
    }
}

/* Grey clay with a soft gleam. A square root stands for the sRGB curve. */
static void light_codes(const GessoTextureShading *self, uint16_t codes[][4], int count, uint32_t *restrict colours)
{
    float xs[PIECE];
    float ys[PIECE];
    float zs[PIECE];
    for (int i = 0; i < count; i++) {
        xs[i] = self->components[codes[i][0]];
        ys[i] = self->components[codes[i][1]] * self->green_sign;
        zs[i] =
            self->has_no_z ? sqrtf(clamp_to_unit(1 - xs[i] * xs[i] - ys[i] * ys[i])) : self->components[codes[i][2]];
    }
    for (int i = 0; i < count; i++) {
        const float inverse = 1 / sqrtf(xs[i] * xs[i] + ys[i] * ys[i] + zs[i] * zs[i] + 1e-6f);
        const float facing = (xs[i] * self->light[0] + ys[i] * self->light[1] + zs[i] * self->light[2]) * inverse;
        float gleam = (xs[i] * self->halfway[0] + ys[i] * self->halfway[1] + zs[i] * self->halfway[2]) * inverse;
        gleam = (gleam + fabsf(gleam)) / 2;
        for (int doubling = 0; doubling < 5; doubling++)
            gleam = (gleam + 1e-3f) * (gleam + 1e-3f); /* Clear of the slow, very small numbers. */
        const float light = AMBIENT + DIFFUSE * (facing + fabsf(facing)) / 2 + GLEAM * gleam;
        colours[i] = 0xff000000U | 0x010101U * (uint32_t)(int)(sqrtf(light) * G_MAXUINT8);
    }
}

void gesso_texture_shade(const GessoTextureShading *shading, const GessoImage *level, int y, const int *columns,
                         int count, uint32_t *colours)
{
    if (level->format == GESSO_PIXELS_RGBA8 && !shading->is_lit) {
        show_bytes(shading, level->pixels + (size_t)4 * y * level->width, columns, count, colours);
        return;
    }
    for (int done = 0; done < count; done += PIECE) {
        uint16_t codes[PIECE][4];
        const int piece = MIN(PIECE, count - done);
        read_codes(shading, level, y, columns + done, piece, codes);
        if (shading->is_lit)
            light_codes(shading, codes, piece, colours + done);
        else
            show_codes(shading, codes, piece, colours + done);
    }
}
