#include "editor/app/state-file.h"

#include "resources/core/files.h"

#include <glib/gstdio.h>
#include <unistd.h>

#define VERSION 1

GVariant *gesso_state_file_read(const char *path)
{
    g_autofree char *text = gesso_file_read_text(NULL, path, (GessoPlace){0}, NULL);
    g_autoptr(GVariant) state = text ? g_variant_parse(G_VARIANT_TYPE_VARDICT, text, NULL, NULL, NULL) : NULL;
    int version = 0;
    if (!state || !g_variant_lookup(state, "version", "i", &version) || version != VERSION)
        return NULL;
    return g_steal_pointer(&state);
}

static char *to_text(GVariant *state)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "{'version': <%d>", VERSION);
    GVariantIter entries;
    const char *key = NULL;
    GVariant *value = NULL;
    g_variant_iter_init(&entries, state);
    while (g_variant_iter_loop(&entries, "{&s@v}", &key, &value)) {
        g_string_append_printf(text, ",\n '%s': ", key);
        g_variant_print_string(value, text, TRUE);
    }
    g_string_append(text, "}\n");
    return g_string_free(text, FALSE);
}

bool gesso_state_file_write(const char *path, GVariant *state)
{
    g_autoptr(GVariant) held = g_variant_ref_sink(state);
    g_autofree char *text = to_text(held);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *draft = g_strdup_printf("%s.%d", path, (int)getpid());
    g_mkdir_with_parents(folder, 0700);
    if (g_file_set_contents_full(draft, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL) && g_rename(draft, path) == 0)
        return true;
    g_unlink(draft);
    return false;
}
