#include "editor/app/options.h"

#include "resources/core/paths.h"

static char *list_starters(GessoTools tools)
{
    GString *ids = g_string_new(NULL);
    for (; *tools; tools++)
        for (const GessoStarter *starter = gesso_tool_get_starters(*tools); starter->id; starter++)
            g_string_append_printf(ids, "%s%s", ids->len > 0 ? ", " : "", starter->id);
    return g_string_free(ids, FALSE);
}

static bool refuse(const char *reason, int *status)
{
    g_printerr("gesso: error: %s\nTry 'gesso --help'.\n", reason);
    *status = GESSO_EXIT_USAGE;
    return false;
}

/* A desktop may pass a file as a URI. */
static void make_absolute(char **path)
{
    g_autofree char *given = *path;
    g_autofree char *from_uri = g_str_has_prefix(given, "file://") ? g_filename_from_uri(given, NULL, NULL) : NULL;
    *path = gesso_path_from_argument(from_uri ? from_uri : given);
}

bool gesso_options_parse(GessoOptions *options, char **arguments, GessoTools tools, int *status)
{
    gboolean wants_version = FALSE;
    const GOptionEntry entries[] = {
        {"example", 'e', 0, G_OPTION_ARG_STRING, &options->starter, "Open an example or a template", "ID"},
        {"screenshot", 0, 0, G_OPTION_ARG_FILENAME, &options->screenshot, "Save a picture of the window and quit",
         "FILE.png"},
        {"version", 0, 0, G_OPTION_ARG_NONE, &wants_version, "Show the version", NULL},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->paths, NULL, "[FILE|FOLDER]..."},
        {0},
    };
    g_autofree char *ids = list_starters(tools);
    g_autofree char *description =
        g_strdup_printf("Examples and templates:\n  %s\n\nExample:\n  gesso water.fx teapot.obj\n", ids);
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_summary(context,
                                 "Opens each file in its tool. A model beside an effect is used for its preview.");
    g_option_context_set_description(context, description);
    g_option_context_add_main_entries(context, entries, NULL);
    g_auto(GStrv) copy = g_strdupv(arguments);
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse_strv(context, &copy, &error))
        return refuse(error->message, status);
    if (wants_version) {
        g_print("gesso %s\n", GESSO_VERSION);
        *status = EXIT_SUCCESS;
        return false;
    }
    if (options->starter && !gesso_tools_find_starter(tools, options->starter)) {
        g_autofree char *reason = g_strdup_printf("there is no example '%s'; choose from %s", options->starter, ids);
        return refuse(reason, status);
    }
    for (char **path = options->paths; path && *path; path++)
        make_absolute(path);
    if (options->screenshot)
        make_absolute(&options->screenshot);
    return true;
}

void gesso_options_clear(GessoOptions *options)
{
    g_strfreev(options->paths);
    g_free(options->starter);
    g_free(options->screenshot);
}
