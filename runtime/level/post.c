#include "runtime/level/post.h"

#include "resources/core/hash.h"
#include "resources/core/paths.h"
#include "resources/xml/xml.h"
#include "runtime/level/level-private.h"
#include "runtime/level/volume.h"

uint64_t gesso_post_sign_values(uint64_t hash, const GessoNode *node)
{
    for (guint i = 0; i < node->children->len; i++) {
        const GessoNode *child = node->children->pdata[i];
        hash = gesso_hash_text(hash, child->type);
        for (guint k = 0; child->kind == GESSO_NODE_ELEMENT && k < child->attributes->len; k++) {
            const GessoAttribute *attribute = &g_array_index(child->attributes, GessoAttribute, k);
            hash = gesso_hash_text(gesso_hash_text(hash, attribute->name), attribute->value);
        }
    }
    return hash;
}

GessoPostLook *gesso_post_look_new(const GessoEntity *post, const GessoEntityOrigin *origin, GessoDiagnostics *problems)
{
    GessoPostLook *look = g_new0(GessoPostLook, 1);
    const char *effect = gesso_entity_get_text(post, "effect");
    const char *technique = gesso_entity_get_text(post, "technique");
    look->file = g_strdup(origin->file);
    if (!*effect) {
        gesso_diagnostics_warning(problems, (GessoPlace){0}, "it names no effect");
        return look;
    }
    g_autofree char *stored = gesso_path_to_stored(effect, origin->file);
    look->wearer = gesso_node_new("post");
    look->wearer->line = origin->node->line;
    gesso_node_set(look->wearer, "material", stored);
    gesso_node_set(look->wearer, "technique", *technique ? technique : NULL);
    for (guint i = 0; i < origin->node->children->len; i++)
        if (((const GessoNode *)origin->node->children->pdata[i])->kind == GESSO_NODE_ELEMENT)
            gesso_node_insert(look->wearer, -1, gesso_node_copy(origin->node->children->pdata[i]));
    look->text = gesso_xml_format(look->wearer, GESSO_ENCODING_UTF8);
    return look;
}

void gesso_post_look_free(GessoPostLook *look)
{
    g_clear_pointer(&look->wearer, gesso_node_free);
    g_free(look->file);
    g_free(look->text);
    g_free(look);
}

const GessoPostLook *gesso_post_get_look(const GessoEntity *post)
{
    return gesso_entity_get_full(post)->look;
}

void gesso_level_check_post(GessoLevel *level)
{
    const GPtrArray *posts = level->kinds[GESSO_ENTITY_POST];
    if (posts->len > GESSO_MOST_POST_EFFECTS && posts->pdata[GESSO_MOST_POST_EFFECTS])
        gesso_findings_warning(level->findings, posts->pdata[GESSO_MOST_POST_EFFECTS],
                               "a level can have at most %d post effects; this and those after it are left out",
                               GESSO_MOST_POST_EFFECTS);
}

bool gesso_post_is_waiting(const GessoEntity *post)
{
    return !gesso_entity_get_flag(post, "enabled") || *gesso_entity_get_text(post, "region");
}

char *gesso_post_label_of_file(const char *path)
{
    g_autofree char *name = g_filename_display_basename(path);
    name[strcspn(name + 1, ".") + 1] = '\0';
    g_auto(GStrv) words = g_strsplit_set(name, "-_ ", -1);
    for (char **word = words; *word; word++)
        if (word == words || !g_str_equal(*word, "of"))
            **word = g_ascii_toupper(**word);
    return g_strjoinv(" ", words);
}

char *gesso_post_make_label(const GessoEntity *post)
{
    const char *effect = gesso_entity_get_text(post, "effect");
    if (*post->name || !*effect)
        return g_strdup(*post->name ? post->name : post->type->schema.label);
    return gesso_post_label_of_file(effect);
}

GessoFade gesso_post_find_fade(const GessoEntity *post, const GessoFade *fades, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (gesso_node_id_equal(fades[i].id, post->id))
            return fades[i];
    return (GessoFade){post->id, .share = gesso_entity_get_flag(post, "enabled")};
}

float gesso_post_weigh_at(const GessoEntity *post, const GessoEntity *region, vec3s point)
{
    const GessoVolume volume = gesso_volume_of(region);
    const float gap = gesso_volume_measure_gap(&volume, point);
    const float blend = gesso_entity_get_number(post, "blend");
    if (gap == 0)
        return 1;
    return gap < blend ? glm_smoothstep(0, 1, 1 - gap / blend) : 0;
}
