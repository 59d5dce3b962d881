#include "runtime/level/sky.h"

#define HOURS_IN_DAY 24
#define SHORTEST_DAY 0.001 /* Minutes. */

static const char *const overruled[] = {"heading", "elevation", "colour", NULL}; /* Of a sun. */

const GessoEntity *gesso_level_find_sky(const GessoLevel *level)
{
    const GessoEntity *const *sky = gesso_level_list(level, GESSO_ENTITY_SKY);
    while (*sky && !gesso_entity_get_flag(*sky, "enabled"))
        sky++;
    return *sky;
}

double gesso_sky_get_hour(const GessoEntity *sky, double seconds, double hours_on)
{
    const double minutes = gesso_entity_get_number(sky, "day-length");
    const double days = minutes > 0 ? seconds / (60 * fmax(minutes, SHORTEST_DAY)) : 0;
    const double hours = gesso_entity_get_number(sky, "time") + HOURS_IN_DAY * days + hours_on;
    const double hour = hours - HOURS_IN_DAY * floor(hours / HOURS_IN_DAY);
    return hour >= 0 && hour < HOURS_IN_DAY ? hour : 0;
}

bool gesso_sky_overrules(GessoEntityKind kind, const char *property)
{
    if (kind == GESSO_ENTITY_LIGHTING)
        return g_str_has_prefix(property, "environment");
    return kind == GESSO_ENTITY_SUN && g_strv_contains(overruled, property);
}

static void check_sun(const GessoEntity *sun, GessoFindings *findings)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; overruled[i]; i++)
        if (gesso_entity_get_value(sun, overruled[i])->is_given)
            g_string_append_printf(names, "%s%s", names->len > 0 ? " and " : "", overruled[i]);
    if (names->len > 0)
        gesso_findings_warning(findings, sun,
                               "the sky's time of day takes the place of its %s; its intensity, ambient and shadows "
                               "still count",
                               names->str);
}

void gesso_level_check_sky(const GessoLevel *level, GessoFindings *findings)
{
    const GessoEntity *first = gesso_level_find_sky(level);
    if (!first)
        return;
    for (const GessoEntity *const *sky = gesso_level_list(level, GESSO_ENTITY_SKY); *sky; sky++)
        if (*sky != first && gesso_entity_get_flag(*sky, "enabled"))
            gesso_findings_warning(findings, *sky, "a level has one sky, and an earlier one serves; disable either");
    const GessoEntity *sun = gesso_level_list(level, GESSO_ENTITY_SUN)[0];
    if (sun)
        check_sun(sun, findings);
    const GessoEntity *lighting = gesso_level_list(level, GESSO_ENTITY_LIGHTING)[0];
    if (lighting && *gesso_entity_get_text(lighting, "environment"))
        gesso_findings_warning(findings, lighting,
                               "the sky takes the place of its environment; clear that, or disable the sky");
}
