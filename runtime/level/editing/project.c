#include "runtime/level/editing/project.h"

#include "resources/documents/property-document.h"
#include "resources/xml/xml.h"
#include "runtime/level/level.h"

#include <string.h>

static bool has_declared_entity(const GessoNode *root, const char *old_path, const char *new_path)
{
    g_autoptr(GessoNode) as_it_was = gesso_node_copy(root);
    gesso_node_rebase(as_it_was, gesso_level_get_stock_schemas(), new_path, old_path);
    g_autoptr(GessoLevel) level = gesso_level_from_node(as_it_was, old_path, NULL);
    return level && gesso_level_list(level, GESSO_ENTITY_CUSTOM)[0];
}

char *gesso_project_follow_level(const GessoNode *level, const char *old_path, const char *new_path,
                                 GessoDiagnostics *problems)
{
    g_autofree char *old_project = gesso_project_find(NULL, old_path);
    g_autofree char *new_project = gesso_project_find(NULL, new_path);
    if (!old_project || new_project || !has_declared_entity(level, old_path, new_path))
        return NULL;
    g_autoptr(GessoNode) project = gesso_xml_read(NULL, old_project, (GessoPlace){0}, problems);
    if (!project)
        return NULL;
    g_autofree char *folder = g_path_get_dirname(new_path);
    g_autofree char *path = g_build_filename(folder, GESSO_PROJECT_FILE, NULL);
    gesso_node_rebase(project, gesso_project_get_schemas(), old_project, path);
    g_autofree char *text = gesso_xml_format(project, GESSO_ENCODING_UTF8);
    return gesso_file_write(path, text, strlen(text), problems) ? g_steal_pointer(&path) : NULL;
}
