#include "runtime/level/opening-view.h"

#include "resources/core/numbers.h"
#include "runtime/level/level-private.h"
#include "runtime/level/ocean.h"
#include "runtime/level/sky.h"

#define FURTHEST 1e6   /* Metres from the origin. */
#define SHORTEST 0.01F /* From the eye to its target. */
#define LOOKOUT 6.0F   /* Metres above the sea, which clears the waves of a gale. */

static bool has_anything_placed(const GessoLevel *level)
{
    for (size_t i = 0; i < gesso_level_count(level); i++)
        if (gesso_entity_type_is_placed(gesso_level_get(level, i)->type))
            return true;
    return false;
}

GessoOpeningView gesso_level_get_opening_view(const GessoLevel *level)
{
    if (level->opening_view.is_given || has_anything_placed(level))
        return level->opening_view;
    const GessoEntity *ocean = gesso_level_find_ocean(level);
    const float height = LOOKOUT + (ocean ? gesso_entity_get_number(ocean, "level") : 0);
    return (GessoOpeningView){
        ocean || gesso_level_find_sky(level), {12, height, 20}, {0, height + (ocean ? -2 : 4), 0}};
}

GessoOpeningView gesso_opening_view_parse(const char *text, GessoFindings *findings)
{
    GessoOpeningView view = {0};
    if (!text || !*text)
        return view;
    g_autoptr(GArray) numbers = gesso_numbers_parse(text);
    view.is_given = numbers && numbers->len == 6;
    for (guint i = 0; view.is_given && i < 6; i++) {
        const double number = g_array_index(numbers, double, i);
        view.is_given = fabs(number) <= FURTHEST;
        (i < 3 ? view.eye : view.target)[i % 3] = view.is_given ? (float)number : 0;
    }
    view.is_given = view.is_given && glm_vec3_distance(view.eye, view.target) >= SHORTEST;
    if (!view.is_given)
        gesso_findings_warning(findings, NULL,
                               "the level's view is not used: it takes six numbers, for the eye and then another "
                               "place to look at");
    return view;
}
