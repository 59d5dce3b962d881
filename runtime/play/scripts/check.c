#include "runtime/play/scripts/script-private.h"

#define MOST_WARNINGS 20 /* For one script. */

/* A call whose entity is written out. Comments and other strings match too, so that what is in them is passed over. */
static const char call_pattern[] =
    "(?:--)?\\[(=*)\\[.*?\\]\\1\\] | --[^\\n]* | \"(?:[^\"\\\\]++|\\\\.)*+\" | '(?:[^'\\\\]++|\\\\.)*+' |"
    "(?<![\\w.:]) (?: (?:start|stop|switch|property|position|has_tag|actors|occupants) \\( | send \\( \\s*+\\w++\\s*+, "
    ")"
    "\\s*+ [\"'] (?<entity>[^\"'\\\\\\n]{1,200}) [\"'] \\s*+ [,)]";

/* Renaming an entity mends the level's own links, but not a script. */
static void check_names(const GessoScriptWorld *world, const GessoEntity *region, const char *path, const char *text)
{
    g_autoptr(GRegex) calls = g_regex_new(call_pattern, G_REGEX_RAW | G_REGEX_DOTALL | G_REGEX_EXTENDED, 0, NULL);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autoptr(GMatchInfo) match = NULL;
    GessoPlace place = {path, .line = 1};
    int counted = 0;
    for (g_regex_match(calls, text, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL)) {
        int start = -1;
        int end = -1;
        if (!g_match_info_fetch_named_pos(match, "entity", &start, &end) || start < 0)
            continue;
        g_autofree char *name = g_strndup(text + start, (gsize)(end - start));
        for (; counted < start; counted++)
            place.line += text[counted] == '\n';
        if (!gesso_script_resolve(world->level, region, name) && gesso_diagnostics_count(problems) < MOST_WARNINGS)
            gesso_diagnostics_warning(problems, place, gesso_script_explain_unresolved(world->level, name), name);
    }
    gesso_findings_adopt(world->findings, region, problems);
}

void gesso_scripts_check(const GessoLevel *level, const GessoOverlay *overlay, GessoFindings *findings)
{
    g_autoptr(GessoScriptWorld) world = gesso_script_world_new(level, findings);
    for (const GessoEntity *const *region = gesso_level_list(level, GESSO_ENTITY_REGION); *region; region++) {
        const char *path = gesso_entity_get_text(*region, "script");
        g_autofree char *text =
            *path && gesso_file_exists(overlay, path) ? gesso_script_read(*region, overlay, findings) : NULL;
        GessoScript *script = text ? gesso_script_new(world, *region, text) : NULL;
        if (script)
            check_names(world, *region, path, text);
        gesso_script_free(script);
        g_array_set_size(world->orders, 0);
    }
}
