#include "panels/shader/slot-guess.h"

#include <string.h>

/* Words that mean the same map, each between spaces. */
static const struct {
    const char *words;
    GessoTextureRole role;
} kinds[] = {
    {" normal normals nrm nor norm nm n bump ", GESSO_ROLE_NORMAL},
    {" emissive emission emit glow e ", GESSO_ROLE_COLOUR},
    {" orm arm rough roughness metal metallic metalness occlusion ao ", GESSO_ROLE_DATA},
    {" spec specular gloss s ", GESSO_ROLE_DATA},
    {" height displacement disp h ", GESSO_ROLE_DATA},
    {" base albedo diffuse diff colour color col d ", GESSO_ROLE_COLOUR},
};

/* "Rock_baseColor-2k" gives "rock", "base", "color", "k", and some empty words. */
static char **split_words(const char *name)
{
    g_autoptr(GString) spaced = g_string_new(NULL);
    for (const char *c = name; *c; c++) {
        if (c > name && g_ascii_isupper(*c) && (g_ascii_islower(c[-1]) || g_ascii_islower(c[1])))
            g_string_append_c(spaced, ' ');
        g_string_append_c(spaced, g_ascii_isalpha(*c) ? g_ascii_tolower(*c) : ' ');
    }
    return g_strsplit(spaced->str, " ", -1);
}

/* By the last word that tells, as "metal_plate_normal" is a normal map. -1 if none does. */
static int find_kind(const char *name)
{
    g_auto(GStrv) words = split_words(name);
    for (guint left = g_strv_length(words); left > 0; left--) {
        g_autofree char *spaced = g_strconcat(" ", words[left - 1], " ", NULL);
        for (int kind = 0; kind < (int)G_N_ELEMENTS(kinds); kind++)
            if (strstr(kinds[kind].words, spaced))
                return kind;
    }
    return -1;
}

const GessoProperty *gesso_guess_texture_slot(const GessoEffect *effect, const char *path)
{
    g_autofree char *file = g_path_get_basename(path);
    const int kind = find_kind(file);
    const GessoTextureRole role = kind < 0 ? GESSO_ROLE_COLOUR : kinds[kind].role;
    const GessoProperty *best = NULL;
    int best_score = -1;
    for (size_t i = 0; i < effect->variable_count; i++) {
        const GessoVariable *variable = &effect->variables[i];
        if (!variable->is_parameter || variable->property.widget != GESSO_WIDGET_TEXTURE)
            continue;
        const bool named_so = kind >= 0 && find_kind(variable->property.name) == kind;
        const int score = 2 * named_so + (variable->property.role == role);
        if (score > best_score) {
            best = &variable->property;
            best_score = score;
        }
    }
    return best;
}
