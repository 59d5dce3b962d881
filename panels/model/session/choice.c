#include "panels/model/session/choice.h"

#include <string.h>

static guint count_parts(const GessoModelChoice *choice)
{
    return choice->model ? choice->model->parts->len : 0;
}

static char *name_part(const GessoModel *model, guint index)
{
    const GessoModelPart *part = gesso_model_get_part(model, index);
    const char *node = part->node >= 0 ? gesso_model_get_node(model, part->node)->name : NULL;
    return g_strjoin("\n", gesso_model_get_chunk(model, part->chunk)->name, node, NULL);
}

static void carry_marks(const GessoModel *from, const bool *old_marks, const GessoModel *to, bool *marks)
{
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < from->parts->len; i++)
        if (old_marks[i])
            g_hash_table_add(names, name_part(from, i));
    for (guint i = 0; i < to->parts->len && g_hash_table_size(names) > 0; i++) {
        g_autofree char *name = name_part(to, i);
        marks[i] = g_hash_table_contains(names, name);
    }
}

static int find_node(const GessoModel *model, const char *name)
{
    for (guint i = 0; i < model->nodes->len; i++)
        if (g_strcmp0(gesso_model_get_node(model, i)->name, name) == 0)
            return (int)i;
    return -1;
}

void gesso_model_choice_set_model(GessoModelChoice *choice, GessoModel *model, bool is_reload)
{
    GessoModelChoice old = *choice;
    choice->model = model ? gesso_model_ref(model) : NULL;
    choice->picked = g_new0(bool, count_parts(choice));
    choice->hidden = g_new0(bool, count_parts(choice));
    choice->node = -1;
    if (is_reload && model && old.model) {
        carry_marks(old.model, old.picked, model, choice->picked);
        carry_marks(old.model, old.hidden, model, choice->hidden);
        choice->node = old.node < 0 ? -1 : find_node(model, gesso_model_get_node(old.model, old.node)->name);
    }
    gesso_model_choice_clear(&old);
}

void gesso_model_choice_clear(GessoModelChoice *choice)
{
    g_clear_pointer(&choice->model, gesso_model_unref);
    g_clear_pointer(&choice->picked, g_free);
    g_clear_pointer(&choice->hidden, g_free);
}

void gesso_model_choice_pick_nothing(GessoModelChoice *choice)
{
    choice->node = -1;
    for (guint i = 0; i < count_parts(choice); i++)
        choice->picked[i] = false;
}

void gesso_model_choice_pick_chunks(GessoModelChoice *choice, const bool *chunks)
{
    choice->node = -1;
    for (guint i = 0; i < count_parts(choice); i++)
        choice->picked[i] = chunks[gesso_model_get_part(choice->model, i)->chunk];
}

void gesso_model_choice_pick_chunk(GessoModelChoice *choice, int chunk)
{
    choice->node = -1;
    for (guint i = 0; i < count_parts(choice); i++)
        choice->picked[i] = gesso_model_get_part(choice->model, i)->chunk == chunk;
}

void gesso_model_choice_pick_node(GessoModelChoice *choice, int node)
{
    const GessoModel *model = choice->model;
    g_autofree bool *is_below = g_new0(bool, model->nodes->len);
    for (int i = node; i < (int)model->nodes->len; i++) {
        const int parent = gesso_model_get_node(model, i)->parent;
        is_below[i] = i == node || (parent >= 0 && is_below[parent]);
    }
    for (guint i = 0; i < count_parts(choice); i++) {
        const int holder = gesso_model_get_part(model, i)->node;
        choice->picked[i] = holder >= 0 && is_below[holder];
    }
    choice->node = node;
    choice->is_by_part = false;
}

void gesso_model_choice_toggle_part(GessoModelChoice *choice, int part)
{
    choice->picked[part] = !choice->picked[part];
    choice->is_by_part = true;
    choice->node = choice->picked[part] ? gesso_model_get_part(choice->model, part)->node : -1;
}

void gesso_model_choice_hide_picked(GessoModelChoice *choice)
{
    for (guint i = 0; i < count_parts(choice); i++)
        choice->hidden[i] |= choice->picked[i];
    gesso_model_choice_pick_nothing(choice);
}

void gesso_model_choice_show_all(GessoModelChoice *choice)
{
    choice->isolates = false;
    for (guint i = 0; i < count_parts(choice); i++)
        choice->hidden[i] = false;
}

bool gesso_model_choice_has_picked(const GessoModelChoice *choice)
{
    return count_parts(choice) > 0 && memchr(choice->picked, true, count_parts(choice));
}

GArray *gesso_model_choice_list_chunks(const GessoModelChoice *choice)
{
    GArray *chunks = g_array_new(FALSE, FALSE, sizeof(int));
    if (!gesso_model_choice_has_picked(choice))
        return chunks;
    g_autofree bool *is_picked = g_new0(bool, choice->model->chunks->len);
    for (guint i = 0; i < count_parts(choice); i++)
        is_picked[gesso_model_get_part(choice->model, i)->chunk] |= choice->picked[i];
    for (int chunk = 0; chunk < (int)choice->model->chunks->len; chunk++)
        if (is_picked[chunk])
            g_array_append_val(chunks, chunk);
    return chunks;
}

bool *gesso_model_choice_list_unseen(const GessoModelChoice *choice)
{
    const bool isolates = choice->isolates && gesso_model_choice_has_picked(choice);
    bool *unseen = g_new0(bool, count_parts(choice) + 1);
    for (guint i = 0; i < count_parts(choice); i++)
        unseen[i] = !choice->picked[i] && (isolates || choice->hidden[i]);
    return unseen;
}

guint gesso_model_choice_count_unseen(const GessoModelChoice *choice)
{
    g_autofree bool *unseen = gesso_model_choice_list_unseen(choice);
    guint count = 0;
    for (guint i = 0; i < count_parts(choice); i++)
        count += unseen[i];
    return count;
}
