/* The Properties panel: what the texture is, its histogram, and the sheets for viewing, comparing and packing. */
#include "panels/texture/page-private.h"

#include "panels/texture/session/wording.h"
#include "panels/widgets/controls.h"
#include "panels/widgets/inspector.h"

#include <math.h>

static GtkWidget *new_label(const char *text, float alignment, const char *style)
{
    GtkWidget *label =
        g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", alignment, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    gtk_widget_add_css_class(label, style);
    return label;
}

static GtkWidget *new_table(GessoTexturePanel *panel)
{
    static const char *const titles[] = {"", "Min", "Mean", "Max"};
    GtkGrid *table = g_object_new(GTK_TYPE_GRID, "column-homogeneous", TRUE, "column-spacing", 4, NULL);
    for (int row = 1; row < 4; row++)
        gtk_grid_attach(table, new_label(titles[row], 0, "dim-label"), 0, row, 1, 1);
    for (int channel = 0; channel < 4; channel++)
        for (int row = 0; row < 4; row++) {
            panel->figures[channel][row] = new_label(" ", 1, row == 0 ? "dim-label" : "numeric");
            gtk_label_set_max_width_chars(GTK_LABEL(panel->figures[channel][row]), 4);
            gtk_grid_attach(table, panel->figures[channel][row], 1 + channel, row, 1, 1);
        }
    return GTK_WIDGET(table);
}

static GtkWidget *new_buttons(const char *first, const char *first_action, const char *second,
                              const char *second_action)
{
    GtkWidget *box = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, "spacing", 6, NULL);
    gtk_widget_add_css_class(box, "buttons");
    gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_BUTTON, "label", first, "action-name", first_action,
                                              "focus-on-click", FALSE, NULL));
    gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_BUTTON, "label", second, "action-name", second_action,
                                              "focus-on-click", FALSE, NULL));
    return box;
}

static void on_open_requested(GessoPage *page, const char *path)
{
    gesso_page_request_open(page, GESSO_IN_FILE(path));
}

static void add_sheet(GessoTexturePage *page, gpointer sheet, const char *title, GtkWidget *footer)
{
    g_autofree char *name = g_ascii_strdown(title, -1);
    GtkWidget *inspector = gesso_inspector_new(sheet, page->services->assets);
    gesso_inspector_set_footer(GESSO_INSPECTOR(inspector), footer);
    g_signal_connect_object(inspector, "open-requested", G_CALLBACK(on_open_requested), page, G_CONNECT_SWAPPED);
    gtk_stack_add_titled(page->panel.sheets, inspector, name, title);
}

void gesso_texture_page_build_panel(GessoTexturePage *page)
{
    GessoTexturePanel *panel = &page->panel;
    GtkBox *facts = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 2));
    gtk_widget_add_css_class(GTK_WIDGET(facts), "facts");
    gtk_box_append(facts, panel->shape = new_label(" ", 0, "heading"));
    gtk_box_append(facts, panel->cost = new_label(" ", 0, "dim-label"));
    panel->histogram = GESSO_TEXTURE_HISTOGRAM(gesso_texture_histogram_new(page->view));
    gtk_box_append(facts, GTK_WIDGET(panel->histogram));
    gtk_box_append(facts, new_table(panel));

    panel->sheets = g_object_new(GTK_TYPE_STACK, "vexpand", TRUE, NULL);
    add_sheet(page, page->view, "View", new_buttons("Fit Range", "page.fit-range", "Reset Range", "page.reset-range"));
    add_sheet(page, page->comparison, "Compare",
              new_buttons("Flip A/B", "page.flip-comparison", "Export…", "page.export-texture"));
    add_sheet(page, page->edits, "Pack",
              new_buttons("Flip Green", "page.flip-green", "Export…", "page.export-texture"));
    GtkWidget *switcher = g_object_new(GTK_TYPE_STACK_SWITCHER, "stack", panel->sheets, NULL);
    gesso_set_accessible_name(switcher, "Texture settings");

    panel->root = g_object_ref_sink(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    gtk_widget_add_css_class(panel->root, "texture-panel");
    gtk_box_append(GTK_BOX(panel->root), GTK_WIDGET(facts));
    gtk_box_append(GTK_BOX(panel->root), switcher);
    gtk_box_append(GTK_BOX(panel->root), GTK_WIDGET(panel->sheets));
}

static void format_figure(const GessoTextureSpread *spread, int channel, float value,
                          char text[G_ASCII_DTOSTR_BUF_SIZE])
{
    const GessoImage *picture = spread->cells[0].levels[0];
    const float stored = spread->is_signed && channel < 3 ? 2 * value - 1 : value;
    if (spread->is_signed || gesso_pixel_format_get_info(picture->format)->is_float)
        g_ascii_formatd(text, G_ASCII_DTOSTR_BUF_SIZE, fabsf(stored) >= 1 ? "%.5g" : "%.3g", stored);
    else
        gesso_texture_format_value(picture, stored, text);
}

static void show_figures(GessoTexturePanel *panel, const GessoTextureFindings *findings)
{
    const GessoTextureStatistics *statistics = findings->statistics;
    const char *letters = statistics ? gesso_texture_name_channels(findings->first) : "----";
    for (int channel = 0; channel < 4; channel++) {
        char texts[4][G_ASCII_DTOSTR_BUF_SIZE] = {" ", " ", " ", " "};
        if (statistics && letters[channel] != '-') {
            const float values[] = {statistics->least[channel], (float)statistics->mean[channel],
                                    statistics->most[channel]};
            texts[0][0] = letters[channel];
            for (int i = 0; i < 3; i++)
                format_figure(findings->spreads[0], channel, values[i], texts[1 + i]);
        }
        for (int row = 0; row < 4; row++)
            gesso_set_label_text(panel->figures[channel][row], texts[row]);
    }
}

void gesso_texture_page_update_panel(GessoTexturePage *page)
{
    static const char *const uses[] = {[GESSO_USE_UNKNOWN] = "",
                                       [GESSO_USE_COLOUR] = " · colour",
                                       [GESSO_USE_DATA] = " · data",
                                       [GESSO_USE_NORMAL] = " · normal map",
                                       [GESSO_USE_CUTOUT] = " · cut-out"};
    GessoTexturePanel *panel = &page->panel;
    const GessoTextureFindings *findings = page->findings;
    gesso_texture_histogram_show(panel->histogram, findings, &page->look);
    if (findings->statistics || !findings->doing)
        show_figures(panel, findings);
    if (!findings->first && findings->doing)
        return;
    g_autofree char *shape = findings->first ? gesso_texture_describe_shape(findings->first) : g_strdup("No image");
    g_autofree char *memory = findings->first ? gesso_texture_describe_memory(findings->first) : NULL;
    g_autofree char *cost = memory ? g_strconcat(memory, " with mips", uses[findings->use], NULL) : g_strdup(" ");
    gesso_set_label_text(panel->shape, shape);
    gesso_set_label_text(panel->cost, cost);
}
