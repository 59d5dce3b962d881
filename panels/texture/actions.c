#include "panels/texture/page-private.h"

#include "panels/widgets/actions.h"
#include "panels/widgets/controls.h"
#include "resources/core/paths.h"
#include "resources/formats/image-file.h"

#include <math.h>

#define EXPOSURE_STEP 0.5

/* `step` is the table's. */
typedef void (*Handler)(GessoTexturePage *page, GVariant *parameter, int step);

static void fit(GessoTexturePage *page, GVariant *parameter, int step)
{
    gesso_texture_canvas_set_camera(page->canvas, (GessoTextureCamera){.is_fitted = true});
}

static void set_zoom(GessoTexturePage *page, GVariant *zoom, int step)
{
    gesso_texture_canvas_set_zoom(page->canvas, zoom ? g_variant_get_double(zoom) : 1);
}

static void step_zoom(GessoTexturePage *page, GVariant *parameter, int step)
{
    gesso_texture_canvas_set_zoom(page->canvas,
                                  gesso_texture_step_zoom(gesso_texture_canvas_get_zoom(page->canvas), step));
}

static void step_exposure(GessoTexturePage *page, GVariant *parameter, int step)
{
    gesso_texture_settings_set(page->view, "exposure", page->look.exposure + step * EXPOSURE_STEP);
}

static void step_mip(GessoTexturePage *page, GVariant *parameter, int step)
{
    const int last = gesso_texture_count_shown_mips(page->findings->first) - 1;
    gesso_texture_settings_set(page->view, "mip", MIN(MIN(page->look.part.mip, last) + step, last));
}

/* Round the slices of a volume, the layers of an array, or else the faces of a cube and their cross. */
static void step_plane(GessoTexturePage *page, GVariant *parameter, int step)
{
    const GessoImage *image = page->findings->first;
    const char *name = image->depth > 1 ? "slice" : "layer";
    int count = MAX(image->depth, image->layers);
    if (count == 1) {
        name = "face";
        count = GESSO_CUBE_FACES + 1;
    }
    const int now = MIN((int)gesso_texture_settings_get(page->view, name), count - 1);
    gesso_texture_settings_set(page->view, name, (now + step + count) % count);
}

static void set_range(GessoTexturePage *page, const double range[2])
{
    gesso_texture_settings_set(page->view, "exposure", 0);
    gesso_texture_settings_set(page->view, "black", range[0]);
    gesso_texture_settings_set(page->view, "white", range[1]);
}

static void fit_range(GessoTexturePage *page, GVariant *parameter, int step)
{
    double range[2];
    int count = 0;
    const int first = gesso_texture_look_list_channels(&page->look, page->findings->spreads[0], &count);
    gesso_texture_choose_range(page->findings->statistics, first, count, range);
    set_range(page, range);
}

static void reset_range(GessoTexturePage *page, GVariant *parameter, int step)
{
    set_range(page, (const double[]){0, 1});
}

/* The one after the middle of the view, if that is one. */
static void show_next_fault(GessoTexturePage *page, GVariant *parameter, int step)
{
    const double texel_pixels = 96;
    const GessoTextureStatistics *statistics = page->findings->statistics;
    const GessoTextureCamera camera = gesso_texture_canvas_get_camera(page->canvas);
    int next = 0;
    for (int i = 0; i < statistics->noted_count; i++)
        if (statistics->noted[i][0] == camera.across && statistics->noted[i][1] == camera.down)
            next = (i + 1) % statistics->noted_count;
    const double zoom = ldexp(texel_pixels, -page->findings->spreads[0]->mip);
    gesso_texture_canvas_set_camera(
        page->canvas, (GessoTextureCamera){false, statistics->noted[next][0], statistics->noted[next][1], zoom});
}

static void show_sheet(GessoTexturePage *page, const char *name)
{
    gtk_stack_set_visible_child_name(page->panel.sheets, name);
}

static void on_other_chosen(GtkWidget *owner, const char *path, gpointer data)
{
    GessoTexturePage *page = GESSO_TEXTURE_PAGE(owner);
    if (!path)
        return;
    gesso_sheet_set_value(GESSO_SHEET(page->comparison), "compared-file", path);
    gesso_texture_settings_set(page->comparison, "compare", GESSO_RIVAL_FILE);
    show_sheet(page, "compare");
}

static void choose_other(GessoTexturePage *page, GVariant *parameter, int step)
{
    g_autofree char *folder = g_path_get_dirname(page->findings->path);
    const GessoFileQuestion question = {.title = "Compare With",
                                        .suggestion = folder,
                                        .filter_name = "Images",
                                        .suffixes = gesso_image_get_extensions()};
    gesso_ask_for_file(GTK_WIDGET(page), &question, on_other_chosen, NULL);
}

static void toggle_compressed(GessoTexturePage *page, GVariant *parameter, int step)
{
    const bool is_on = page->look.rival == GESSO_RIVAL_COMPRESSED;
    gesso_texture_settings_set(page->comparison, "compare", is_on ? GESSO_RIVAL_NONE : GESSO_RIVAL_COMPRESSED);
    show_sheet(page, is_on ? "view" : "compare");
}

static void flip(GessoTexturePage *page, GVariant *parameter, int step)
{
    const bool shows_second = page->look.comparison == GESSO_SHOW_SECOND;
    gesso_texture_settings_set(page->comparison, "comparison", shows_second ? GESSO_SHOW_FIRST : GESSO_SHOW_SECOND);
}

static void flip_green(GessoTexturePage *page, GVariant *parameter, int step)
{
    gesso_texture_edits_flip_green(page->edits);
}

static void pack_channels(GessoTexturePage *page, GVariant *parameter, int step)
{
    show_sheet(page, "pack");
    if (!gtk_widget_get_mapped(page->panel.root))
        gtk_widget_activate_action(GTK_WIDGET(page), "win.panel-properties", NULL);
    gtk_widget_child_focus(GTK_WIDGET(page->panel.sheets), GTK_DIR_TAB_FORWARD);
}

static void set_packing(GessoTexturePage *page, GVariant *parameter, int step)
{
    g_auto(GStrv) words = g_strsplit(g_variant_get_string(parameter, NULL), "=", 2);
    const GessoSchema *schema = gesso_sheet_get_schema(GESSO_SHEET(page->edits));
    const GessoProperty *property = words[0] && words[1] ? gesso_schema_find(schema, words[0]) : NULL;
    g_autofree char *value = NULL;
    if (property && property->type == GESSO_VALUE_PATH && property->widget != GESSO_WIDGET_HIDDEN)
        value = *words[1] ? gesso_path_from_argument(words[1]) : g_strdup("");
    else if (property && property->type != GESSO_VALUE_PATH)
        value = gesso_property_normalise(property, words[1], (GessoPlace){0}, NULL);
    if (value)
        gesso_sheet_set_value(GESSO_SHEET(page->edits), words[0], value);
    else
        gesso_page_announce(GESSO_PAGE(page), "Packing is set as NAME=VALUE, such as alpha-file=mask.png", NULL);
}

static void export(GessoTexturePage *page, GVariant *path, int step)
{
    if (path)
        gesso_texture_page_export(page, g_variant_get_string(path, NULL));
    else
        gesso_texture_page_ask_to_export(page);
}

static const struct {
    const char *name, *parameter_type;
    Handler handler;
    int step;
} entries[] = {
    {"frame", NULL, fit, 0},
    {"actual-size", NULL, set_zoom, 0},
    {"set-zoom", "d", set_zoom, 0},
    {"zoom-in", NULL, step_zoom, 1},
    {"zoom-out", NULL, step_zoom, -1},
    {"brighter", NULL, step_exposure, 1},
    {"darker", NULL, step_exposure, -1},
    {"next-mip", NULL, step_mip, 1},
    {"previous-mip", NULL, step_mip, -1},
    {"next-plane", NULL, step_plane, 1},
    {"previous-plane", NULL, step_plane, -1},
    {"fit-range", NULL, fit_range, 0},
    {"reset-range", NULL, reset_range, 0},
    {"next-nan", NULL, show_next_fault, 0},
    {"choose-compared-file", NULL, choose_other, 0},
    {"compare-compressed", NULL, toggle_compressed, 0},
    {"flip-comparison", NULL, flip, 0},
    {"flip-green", NULL, flip_green, 0},
    {"pack-channels", NULL, pack_channels, 0},
    {"set-packing", "s", set_packing, 0},
    {"export-texture", NULL, export, 0},
    {"export-texture-to", "s", export, 0},
};

static void on_activate(GessoTexturePage *page, GVariant *parameter, GAction *action)
{
    for (size_t i = 0; i < G_N_ELEMENTS(entries); i++)
        if (g_str_equal(entries[i].name, g_action_get_name(action)))
            entries[i].handler(page, parameter, entries[i].step);
}

void gesso_texture_page_add_actions(GessoTexturePage *page)
{
    for (size_t i = 0; i < G_N_ELEMENTS(entries); i++) {
        const char *type = entries[i].parameter_type;
        g_autoptr(GSimpleAction) action = g_simple_action_new(entries[i].name, type ? G_VARIANT_TYPE(type) : NULL);
        g_signal_connect_object(action, "activate", G_CALLBACK(on_activate), page, G_CONNECT_SWAPPED);
        g_action_map_add_action(G_ACTION_MAP(gesso_page_get_actions(GESSO_PAGE(page))), G_ACTION(action));
    }
}

void gesso_texture_page_update_actions(GessoTexturePage *page)
{
    GActionMap *actions = G_ACTION_MAP(gesso_page_get_actions(GESSO_PAGE(page)));
    const GessoTextureFindings *findings = page->findings;
    const GessoImage *first = findings->first;
    const bool has_mips = first && gesso_texture_count_shown_mips(first) > 1;
    const bool has_planes = first && gesso_image_count_planes(first, 0) > 1;
    gesso_action_enable(actions, "next-mip", has_mips);
    gesso_action_enable(actions, "previous-mip", has_mips);
    gesso_action_enable(actions, "next-plane", has_planes);
    gesso_action_enable(actions, "previous-plane", has_planes);
    gesso_action_enable(actions, "fit-range", findings->statistics);
    gesso_action_enable(actions, "next-nan", findings->statistics && findings->statistics->noted_count > 0);
    gesso_action_enable(actions, "choose-compared-file", findings->path);
    gesso_action_enable(actions, "flip-comparison", page->look.rival != GESSO_RIVAL_NONE);
    gesso_action_enable(actions, "export-texture", findings->path && (first || findings->doing));
}
