#include "panels/particles/export/exports.h"

#include "panels/particles/export/film-dialog.h"
#include "panels/particles/export/film-writer.h"
#include "panels/widgets/controls.h"
#include "panels/widgets/file-names.h"
#include "panels/widgets/save-picture.h"
#include "resources/core/paths.h"

#include <math.h>

static const struct {
    const char *action, *suffix;
} kinds[GESSO_FILM_KIND_COUNT] = {
    [GESSO_FILM_SHEET] = {"export-flipbook", "-sheet.png"},
    [GESSO_FILM_SEQUENCE] = {"export-frames", "-####.png"},
};

struct GessoParticleExports {
    GessoFilmSet set;
    GessoDocument *document;
    GessoFilmSettings *settings[GESSO_FILM_KIND_COUNT];
    GtkWindow *dialog;  /* Weak. */
    bool was_playing;   /* When the dialog opened. */
    GPtrArray *writers; /* Those that scripts started. */
};

static GessoFilmKind find_kind(GSimpleAction *action)
{
    const bool is_sheet = g_str_has_prefix(g_action_get_name(G_ACTION(action)), kinds[GESSO_FILM_SHEET].action);
    return is_sheet ? GESSO_FILM_SHEET : GESSO_FILM_SEQUENCE;
}

static char *read_png_path(const char *given)
{
    g_autofree char *path = gesso_path_from_argument(given);
    return g_strconcat(path, gesso_path_has_suffix(path, ".png") ? "" : ".png", NULL);
}

static bool flows_on(GessoParticlePlayer *player)
{
    const GessoParticleSystem *system = gesso_particle_player_get_system(player);
    return system && gesso_particle_system_is_endless(system);
}

/* An endless system is filmed once it has filled up, and for whole loops, so that the film loops too. */
static void suggest_loops(GessoParticlePlayer *player, double round, GessoFilmSettings *settings)
{
    const double longest = gesso_particle_system_get_period(gesso_particle_player_get_system(player));
    const double period = longest > 0 && longest <= round ? longest : round;
    const double start = ceil(round / period - 1e-3) * period;
    gesso_film_settings_suggest_times(settings, start, start + floor(round / period + 1e-3) * period);
}

static void suggest_times(GessoParticleExports *exports, GessoFilmSettings *settings)
{
    GessoParticlePlayer *player = exports->set.player;
    const double chosen = gesso_particle_player_get_playback(player).length;
    const double round = ceil(gesso_particle_player_get_round(player) * 100 - 1e-3) / 100;
    if (chosen > 0)
        gesso_film_settings_suggest_times(settings, 0, chosen);
    else if (flows_on(player) && 3 * round <= GESSO_LATEST_TIME)
        suggest_loops(player, round, settings);
    else
        gesso_film_settings_suggest_times(settings, 0, fmin(round, GESSO_LATEST_TIME));
}

static void set_playing(GessoParticlePlayer *player, bool playing)
{
    GessoPlayback playback = gesso_particle_player_get_playback(player);
    playback.playing = playing;
    gesso_particle_player_set_playback(player, &playback);
}

static void on_dialog_closed(GessoParticleExports *exports)
{
    g_signal_handlers_disconnect_by_data(exports->dialog, exports);
    g_clear_weak_pointer(&exports->dialog);
    if (exports->was_playing)
        set_playing(exports->set.player, true);
}

/* The preview rests meanwhile, as the dialog needs the same renderer. */
static void on_export(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    GessoParticleExports *exports = data;
    const GessoFilmKind kind = find_kind(action);
    if (!exports->dialog) {
        g_autofree char *file =
            gesso_suggest_path_beside(gesso_document_get_path(exports->document), kinds[kind].suffix);
        exports->was_playing = gesso_particle_player_get_playback(exports->set.player).playing;
        set_playing(exports->set.player, false);
        suggest_times(exports, exports->settings[kind]);
        g_set_weak_pointer(&exports->dialog, gesso_film_dialog_new(&exports->set, exports->settings[kind], file));
        g_signal_connect_swapped(exports->dialog, "unrealize", G_CALLBACK(on_dialog_closed), exports);
    }
    gtk_window_present(exports->dialog);
}

static void announce_failure(GessoParticleExports *exports, const char *failure)
{
    g_autofree char *message = g_strconcat("Could not export: ", failure, NULL);
    gesso_page_announce(exports->set.page, message, NULL);
}

static void on_written(GessoFilmWriter *writer, const char *failure, GessoParticleExports *exports)
{
    if (failure)
        announce_failure(exports, failure);
    g_ptr_array_remove(exports->writers, writer);
}

static void check_film(const GessoFilm *film, const char *path, bool replaces, GessoDiagnostics *problems)
{
    g_autofree char *existing = replaces ? NULL : gesso_film_find_existing(film, path);
    g_autofree char *name = existing ? g_filename_display_basename(existing) : NULL;
    if (gesso_film_find_fault(film))
        gesso_diagnostics_error(problems, (GessoPlace){0}, "%s", gesso_film_find_fault(film));
    if (existing)
        gesso_diagnostics_error(problems, (GessoPlace){0}, "%s exists already", name);
}

static void on_export_to(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    GessoParticleExports *exports = data;
    const char *given = NULL;
    g_autoptr(GVariant) values = NULL;
    gboolean replaces = FALSE;
    g_variant_get(parameter, "(&s@a{ss}b)", &given, &values, &replaces);
    g_autofree char *path = read_png_path(given);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autoptr(GessoFilmSettings) settings = gesso_film_settings_new(find_kind(action));
    suggest_times(exports, settings);
    gesso_film_settings_read(settings, values, problems);
    const GessoFilm film = gesso_film_settings_get_film(settings);
    check_film(&film, path, replaces, problems);
    if (gesso_diagnostics_count_errors(problems) > 0) {
        announce_failure(exports, gesso_diagnostics_get_first_error(problems)->message);
        return;
    }
    GessoFilmWriter *writer = gesso_film_writer_new(&exports->set, &film, path);
    g_signal_connect(writer, "ended", G_CALLBACK(on_written), exports);
    g_ptr_array_add(exports->writers, writer);
}

static void on_picture_file_chosen(GtkWidget *page, const char *path, gpointer data)
{
    if (path && g_utf8_validate(path, -1, NULL))
        gtk_widget_activate_action(page, "page.save-picture-to", "s", path);
}

static void on_save_picture(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    const GessoParticleExports *exports = data;
    g_autofree char *file = gesso_suggest_path_beside(gesso_document_get_path(exports->document), ".png");
    const GessoFileQuestion question = {"Save Picture", true, file, "PNG images", (const char *const[]){"png", NULL}};
    gesso_ask_for_file(GTK_WIDGET(exports->set.page), &question, on_picture_file_chosen, NULL);
}

static void on_save_picture_to(GSimpleAction *action, GVariant *file, gpointer data)
{
    const GessoFilmSet *set = &((GessoParticleExports *)data)->set;
    g_autofree char *path = read_png_path(g_variant_get_string(file, NULL));
    gesso_save_picture(set->page, set->services->render_thread, gesso_particle_preview_get_viewport(set->preview),
                       path);
}

GessoParticleExports *gesso_particle_exports_new(const GessoFilmSet *set, GessoDocument *document)
{
    static const GActionEntry entries[] = {
        {.name = "save-picture", .activate = on_save_picture},
        {.name = "save-picture-to", .parameter_type = "s", .activate = on_save_picture_to},
        {.name = "export-flipbook", .activate = on_export},
        {.name = "export-flipbook-to", .parameter_type = "(sa{ss}b)", .activate = on_export_to},
        {.name = "export-frames", .activate = on_export},
        {.name = "export-frames-to", .parameter_type = "(sa{ss}b)", .activate = on_export_to},
    };
    GessoParticleExports *exports = g_new(GessoParticleExports, 1);
    *exports = (GessoParticleExports){.set = *set, .document = document};
    exports->writers = g_ptr_array_new_with_free_func((GDestroyNotify)gesso_film_writer_drop);
    for (GessoFilmKind kind = 0; kind < GESSO_FILM_KIND_COUNT; kind++)
        exports->settings[kind] = gesso_film_settings_new(kind);
    g_action_map_add_action_entries(G_ACTION_MAP(gesso_page_get_actions(set->page)), entries, G_N_ELEMENTS(entries),
                                    exports);
    return exports;
}

void gesso_particle_exports_free(GessoParticleExports *exports)
{
    exports->was_playing = false;
    if (exports->dialog)
        gtk_window_destroy(exports->dialog);
    g_ptr_array_unref(exports->writers);
    for (GessoFilmKind kind = 0; kind < GESSO_FILM_KIND_COUNT; kind++)
        g_object_unref(exports->settings[kind]);
    g_free(exports);
}

void gesso_particle_exports_save(GessoParticleExports *exports, GVariantDict *view)
{
    for (GessoFilmKind kind = 0; kind < GESSO_FILM_KIND_COUNT; kind++)
        g_variant_dict_insert_value(view, kinds[kind].action, gesso_film_settings_write(exports->settings[kind]));
}

void gesso_particle_exports_restore(GessoParticleExports *exports, GVariantDict *view)
{
    for (GessoFilmKind kind = 0; kind < GESSO_FILM_KIND_COUNT; kind++) {
        g_autoptr(GVariant) values = g_variant_dict_lookup_value(view, kinds[kind].action, G_VARIANT_TYPE("a{ss}"));
        if (values)
            gesso_film_settings_read(exports->settings[kind], values, NULL);
    }
}
