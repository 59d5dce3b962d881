#include "panels/widgets/colour.h"

#include "resources/core/numbers.h"

#include <math.h>
#include <string.h>

static double find_peak(const double rgb[3])
{
    return fmax(rgb[0], fmax(rgb[1], rgb[2]));
}

static void set_displayed(GessoColour *colour, const double rgb[3])
{
    const double peak = find_peak(rgb);
    const double spread = peak - fmin(rgb[0], fmin(rgb[1], rgb[2]));
    colour->value = peak;
    if (peak > 0)
        colour->saturation = spread / peak;
    for (int i = 0; i < 3 && spread > 0; i++)
        if (rgb[i] == peak)
            colour->hue = fmod(6 + 2 * i + (rgb[(i + 1) % 3] - rgb[(i + 2) % 3]) / spread, 6) / 6;
}

void gesso_colour_get_displayed(const GessoColour *colour, double rgb[3])
{
    for (int i = 0; i < 3; i++) {
        /* A channel is full within a sixth of a turn of its own hue, and gone after two. */
        const double sixths_away = fabs(remainder(6 * colour->hue - 2 * i, 6));
        rgb[i] = colour->value * (1 - colour->saturation * CLAMP(sixths_away - 1, 0, 1));
    }
}

void gesso_colour_read(GessoColour *colour, const double numbers[3], bool linear)
{
    if (find_peak(numbers) > exp2(colour->stops))
        colour->stops = log2(find_peak(numbers));
    double rgb[3];
    for (int i = 0; i < 3; i++) {
        const double channel = CLAMP(numbers[i] / exp2(colour->stops), 0, 1);
        rgb[i] = linear ? gesso_linear_to_srgb(channel) : channel;
    }
    set_displayed(colour, rgb);
}

void gesso_colour_write(const GessoColour *colour, double numbers[3], bool linear)
{
    gesso_colour_get_displayed(colour, numbers);
    for (int i = 0; i < 3; i++)
        numbers[i] = (linear ? gesso_srgb_to_linear(numbers[i]) : numbers[i]) * exp2(colour->stops);
}

static unsigned to_byte(double channel)
{
    return (unsigned)lround(CLAMP(channel, 0, 1) * 255);
}

char *gesso_colour_format_hex(const GessoColour *colour, double alpha)
{
    double rgb[3];
    gesso_colour_get_displayed(colour, rgb);
    GString *text = g_string_new("#");
    for (int i = 0; i < 3; i++)
        g_string_append_printf(text, "%02x", to_byte(rgb[i]));
    if (to_byte(alpha) < 255)
        g_string_append_printf(text, "%02x", to_byte(alpha));
    return g_string_free(text, FALSE);
}

int gesso_colour_parse_hex(GessoColour *colour, double *alpha, const char *text)
{
    g_autofree char *plain = g_strstrip(g_ascii_strdown(text, -1));
    const char *digits = g_str_has_prefix(plain, "0x") ? plain + 2 : plain + (plain[0] == '#');
    const size_t count = strlen(digits);
    if ((count != 3 && count != 6 && count != 8) || strspn(digits, "0123456789abcdef") != count)
        return 0;
    const size_t width = count == 3 ? 1 : 2;
    double channels[4] = {0, 0, 0, *alpha};
    for (size_t i = 0; i < count / width; i++) {
        const char *pair = digits + i * width;
        channels[i] = (g_ascii_xdigit_value(pair[0]) * 16 + g_ascii_xdigit_value(pair[width - 1])) / 255.0;
    }
    set_displayed(colour, channels);
    *alpha = channels[3];
    return (int)count;
}
