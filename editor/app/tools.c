#include "editor/app/tools.h"

const GessoTool *gesso_tools_find_opener(GessoTools tools, const GessoServices *services, const char *path)
{
    for (; *tools; tools++)
        if ((*tools)->opens(services, path))
            return *tools;
    return NULL;
}

const GessoStarter *gesso_tool_get_starters(const GessoTool *tool)
{
    static const GessoStarter none = {0};
    return tool->list_starters ? tool->list_starters() : &none;
}

const GessoTool *gesso_tools_find_starter(GessoTools tools, const char *id)
{
    for (; *tools; tools++)
        for (const GessoStarter *starter = gesso_tool_get_starters(*tools); starter->id; starter++)
            if (g_str_equal(starter->id, id))
                return *tools;
    return NULL;
}

const GessoTool *gesso_tools_find_owner(GessoTools tools, GessoPage *page)
{
    for (; page && *tools; tools++)
        if (G_TYPE_CHECK_INSTANCE_TYPE(page, (*tools)->get_page_type()))
            return *tools;
    return NULL;
}

GPtrArray *gesso_tool_list_starters(const GessoTool *tool, bool examples)
{
    GPtrArray *starters = g_ptr_array_new();
    for (const GessoStarter *starter = gesso_tool_get_starters(tool); starter->id; starter++)
        if (starter->is_example == examples)
            g_ptr_array_add(starters, (gpointer)starter);
    return starters;
}

const char *gesso_tools_get_first_example(GessoTools tools)
{
    for (; *tools; tools++)
        for (const GessoStarter *starter = gesso_tool_get_starters(*tools); starter->id; starter++)
            if (starter->is_example)
                return starter->id;
    return NULL;
}

GStrv gesso_tools_list_suffixes(GessoTools tools)
{
    g_autoptr(GStrvBuilder) suffixes = g_strv_builder_new();
    for (; *tools; tools++)
        g_strv_builder_addv(suffixes, (const char **)(*tools)->suffixes);
    return g_strv_builder_end(suffixes);
}
