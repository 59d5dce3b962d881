#include "runtime/animation/bone-match.h"

#include <string.h>

#define SEPARATORS "_ -."

typedef enum { AS_WRITTEN, PLAINLY, WITHOUT_RIG_WORD, SPELLING_COUNT } Spelling;

bool *gesso_model_mark_joints(const GessoModel *model)
{
    bool *marks = g_new0(bool, model->nodes->len);
    for (guint i = 0; i < model->skins->len; i++)
        for (uint32_t joint = 0; joint < gesso_model_get_skin(model, i)->count; joint++)
            marks[gesso_model_get_skin(model, i)->joints[joint]] = true;
    return marks;
}

/* Exporters that cannot write a colon leave "mixamorig_Hips" or "mixamorigHips". */
static const char *skip_namespace(const char *name)
{
    static const char mixamo[] = "mixamorig";
    for (const char *mark = strpbrk(name, ":|"); mark; mark = strpbrk(name, ":|"))
        name = mark + 1;
    if (g_ascii_strncasecmp(name, mixamo, strlen(mixamo)) != 0)
        return name;
    name += strlen(mixamo);
    return name + strspn(name, G_CSET_DIGITS SEPARATORS);
}

static const char *get_name(const GessoModel *model, guint node)
{
    const char *name = gesso_model_get_node(model, node)->name;
    return name ? name : "";
}

/* With its separator; "" for a name of one word. */
static char *copy_first_word(const char *name)
{
    const size_t length = strcspn(name, SEPARATORS);
    return g_strndup(name, name[length] ? length + 1 : 0);
}

/* Such as "Bip01 ": the first word of more than two thirds of the bones, so never "Left ". Else "". */
static char *find_rig_word(const GessoModel *model)
{
    g_autofree bool *joints = gesso_model_mark_joints(model);
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const char *commonest = "";
    guint most = 1;
    guint total = 0;
    for (guint i = 0; i < model->nodes->len; i++) {
        if (model->skins->len > 0 ? !joints[i] : gesso_model_get_node(model, i)->parent < 0)
            continue;
        const char *name = skip_namespace(get_name(model, i));
        char *word = copy_first_word(name);
        const guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, word)) + 1;
        g_hash_table_insert(counts, word, GUINT_TO_POINTER(count));
        commonest = count > most ? name : commonest;
        most = MAX(most, count);
        total++;
    }
    return copy_first_word(3 * most > 2 * total ? commonest : "");
}

static char *spell(const char *name, Spelling spelling, const char *rig_word)
{
    if (spelling == AS_WRITTEN)
        return g_strdup(name);
    name = skip_namespace(name);
    if (spelling == WITHOUT_RIG_WORD && g_str_has_prefix(name, rig_word))
        name += strlen(rig_word);
    char *plain = g_utf8_casefold(name, -1);
    char *end = plain;
    for (const char *letter = plain; *letter; letter++)
        if (!strchr(SEPARATORS, *letter))
            *end++ = *letter;
    *end = '\0';
    return plain;
}

/* Namesakes pair off in their order. */
static void match_by(Spelling spelling, const GessoModel *source, const GessoModel *target, int *matches, bool *taken)
{
    g_autofree char *source_word = find_rig_word(source);
    g_autofree char *target_word = find_rig_word(target);
    g_autoptr(GHashTable) first_free = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL); /* Plus 1. */
    g_autofree gpointer *next_free = g_new(gpointer, target->nodes->len);
    for (guint i = target->nodes->len; i-- > 0;) {
        if (taken[i])
            continue;
        char *key = spell(get_name(target, i), spelling, target_word);
        next_free[i] = g_hash_table_lookup(first_free, key);
        g_hash_table_insert(first_free, key, GUINT_TO_POINTER(i + 1));
    }
    for (guint i = 0; i < source->nodes->len; i++) {
        g_autofree char *key = spell(get_name(source, i), spelling, source_word);
        const int found = GPOINTER_TO_INT(g_hash_table_lookup(first_free, key)) - 1;
        if (matches[i] >= 0 || found < 0 || !*key)
            continue;
        matches[i] = found;
        taken[found] = true;
        g_hash_table_insert(first_free, g_steal_pointer(&key), next_free[found]);
    }
}

int *gesso_model_match_nodes(const GessoModel *source, const GessoModel *target)
{
    int *matches = g_new(int, source->nodes->len);
    g_autofree bool *taken = g_new0(bool, target->nodes->len);
    for (guint i = 0; i < source->nodes->len; i++)
        matches[i] = -1;
    for (Spelling spelling = 0; spelling < SPELLING_COUNT; spelling++)
        match_by(spelling, source, target, matches, taken);
    return matches;
}
