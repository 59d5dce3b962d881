#include "panels/widgets/code/style.h"

#include "panels/widgets/code/source-resources.h"
#include "resources/core/paths.h"

#include <adwaita.h>
#include <stdbool.h>

#define RESOURCES "/org/gesso/source"

void gesso_source_style_init(void)
{
    static bool done;
    if (done)
        return;
    done = true;
    gtk_source_init();
    gesso_source_register_resource();

    /* With the usual paths, the first buffer would open some 180 files of other languages and schemes. */
    const char *const languages[] = {"resource://" RESOURCES "/languages", NULL};
    g_autofree char *folder = gesso_path_in_stock("../panels/widgets/code/schemes");
    const char *const schemes[] = {folder, NULL};
    gtk_source_language_manager_set_search_path(gtk_source_language_manager_get_default(), languages);
    gtk_source_style_scheme_manager_set_search_path(gtk_source_style_scheme_manager_get_default(), schemes);

    g_autoptr(GtkCssProvider) sheet = gtk_css_provider_new();
    gtk_css_provider_load_from_resource(sheet, RESOURCES "/source.css");
    gtk_style_context_add_provider_for_display(gdk_display_get_default(), GTK_STYLE_PROVIDER(sheet),
                                               GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

GtkSourceLanguage *gesso_source_style_get_language(const char *id)
{
    gesso_source_style_init();
    return gtk_source_language_manager_get_language(gtk_source_language_manager_get_default(), id);
}

static void follow_theme(GtkSourceBuffer *buffer)
{
    const char *id = adw_style_manager_get_dark(adw_style_manager_get_default()) ? "gesso-dark" : "gesso-light";
    GtkSourceStyleSchemeManager *schemes = gtk_source_style_scheme_manager_get_default();
    gtk_source_buffer_set_style_scheme(buffer, gtk_source_style_scheme_manager_get_scheme(schemes, id));
}

GtkSourceBuffer *gesso_source_style_new_buffer(void)
{
    gesso_source_style_init();
    GtkSourceBuffer *buffer = gtk_source_buffer_new(NULL);
    gtk_text_buffer_set_enable_undo(GTK_TEXT_BUFFER(buffer), FALSE);
    follow_theme(buffer);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark", G_CALLBACK(follow_theme), buffer,
                            G_CONNECT_SWAPPED);
    return buffer;
}
