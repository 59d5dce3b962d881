#include "panels/widgets/session/watch-list.h"

void gesso_watch_list_set(GessoWatchList *list, const char *const *paths)
{
    g_auto(GStrv) old = list->paths;
    list->paths = g_strdupv((char **)paths);
    for (char **path = list->paths; path && *path; path++)
        gesso_store_watch(list->store, *path);
    for (char **path = old; path && *path; path++)
        gesso_store_unwatch(list->store, *path);
}

bool gesso_watch_list_has(const GessoWatchList *list, const char *path)
{
    return list->paths && g_strv_contains((const char *const *)list->paths, path);
}
