#include "editor/app/recent.h"

#include "editor/app/state-file.h"

#include <string.h>

struct _GessoRecent {
    GObject parent;
    char *file;
    GStrv paths;
};

G_DEFINE_FINAL_TYPE(GessoRecent, gesso_recent, G_TYPE_OBJECT)

static guint changed_signal;

/* `first`, if any, and then `paths` without `dropped`. */
static GStrv rearrange(GStrv paths, const char *first, const char *dropped)
{
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    size_t count = first ? 1 : 0;
    if (first)
        g_strv_builder_add(kept, first);
    for (char **path = paths; path && *path && count < GESSO_MAX_RECENT; path++) {
        if (g_path_is_absolute(*path) && g_strcmp0(*path, dropped) != 0) {
            g_strv_builder_add(kept, *path);
            count++;
        }
    }
    return g_strv_builder_end(kept);
}

static void replace(GessoRecent *self, GStrv paths)
{
    g_auto(GStrv) old = self->paths;
    self->paths = paths;
    if (g_strv_equal((const char *const *)old, (const char *const *)paths))
        return;
    if (self->file)
        gesso_state_file_write(self->file, g_variant_new_parsed("{'paths': <%^aay>}", paths));
    g_signal_emit(self, changed_signal, 0);
}

GessoRecent *gesso_recent_new(const char *path)
{
    GessoRecent *self = g_object_new(GESSO_TYPE_RECENT, NULL);
    g_autoptr(GVariant) state = path ? gesso_state_file_read(path) : NULL;
    g_auto(GStrv) stored = NULL;
    if (state)
        g_variant_lookup(state, "paths", "^aay", &stored);
    self->file = g_strdup(path);
    self->paths = rearrange(stored, NULL, NULL);
    return self;
}

const char *const *gesso_recent_get_paths(GessoRecent *recent)
{
    return (const char *const *)recent->paths;
}

void gesso_recent_add(GessoRecent *recent, const char *path)
{
    replace(recent, rearrange(recent->paths, path, path));
}

void gesso_recent_remove(GessoRecent *recent, const char *path)
{
    replace(recent, rearrange(recent->paths, NULL, path));
}

void gesso_recent_clear(GessoRecent *recent)
{
    replace(recent, rearrange(NULL, NULL, NULL));
}

char *gesso_describe_folder_of(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    const char *home = g_get_home_dir();
    const size_t length = strlen(home);
    const bool at_home = g_str_has_prefix(folder, home) && (!folder[length] || G_IS_DIR_SEPARATOR(folder[length]));
    g_autofree char *shortened = at_home ? g_strconcat("~", folder + length, NULL) : g_strdup(folder);
    return g_utf8_make_valid(shortened, -1);
}

static void finalize(GObject *object)
{
    GessoRecent *self = GESSO_RECENT(object);
    g_free(self->file);
    g_strfreev(self->paths);
    G_OBJECT_CLASS(gesso_recent_parent_class)->finalize(object);
}

static void gesso_recent_class_init(GessoRecentClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    changed_signal =
        g_signal_new("changed", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void gesso_recent_init(GessoRecent *self)
{
}
