#include "runtime/play/writings.h"

static void clear_writing(gpointer data)
{
    GessoWriting *writing = data;
    g_clear_pointer(&writing->text, g_ref_string_release);
    g_clear_pointer(&writing->colours, g_ref_string_release);
}

GArray *gesso_writings_new(void)
{
    GArray *writings = g_array_new(FALSE, TRUE, sizeof(GessoWriting));
    g_array_set_clear_func(writings, clear_writing);
    return writings;
}

static char *share(char *text)
{
    return text ? g_ref_string_acquire(text) : NULL;
}

GArray *gesso_writings_copy(const GArray *writings)
{
    GArray *copy = gesso_writings_new();
    for (guint i = 0; i < writings->len; i++) {
        const GessoWriting *writing = &g_array_index(writings, GessoWriting, i);
        const GessoWriting shared = {writing->id, share(writing->text), share(writing->colours)};
        g_array_append_val(copy, shared);
    }
    return copy;
}

void gesso_writings_add(GArray *writings, GessoNodeId id, const char *text, const char *colours)
{
    guint index = 0;
    while (index < writings->len && !gesso_node_id_equal(g_array_index(writings, GessoWriting, index).id, id))
        index++;
    g_array_set_size(writings, MAX(writings->len, index + 1));
    GessoWriting *writing = &g_array_index(writings, GessoWriting, index);
    const GessoWriting made = {id, text ? g_ref_string_new(text) : share(writing->text),
                               colours ? g_ref_string_new(colours) : NULL};
    clear_writing(writing);
    *writing = made;
}

static bool agree(const GessoEntity *before, const GessoEntity *after, const char *property)
{
    return g_str_equal(gesso_entity_get_text(before, property), gesso_entity_get_text(after, property));
}

void gesso_writings_follow(GArray *writings, const GessoLevel *before, const GessoLevel *after)
{
    for (guint i = writings->len; i > 0; i--) {
        const GessoNodeId id = g_array_index(writings, GessoWriting, i - 1).id;
        const GessoEntity *was = gesso_level_find(before, id);
        const GessoEntity *is = gesso_level_find(after, id);
        if (!was || !is || !agree(was, is, "text") || !agree(was, is, "letter-colours"))
            g_array_remove_index(writings, i - 1);
    }
}
