/* The toolbar above the picture, and the line of figures below it. */
#include "panels/texture/page-private.h"

#include "panels/texture/session/wording.h"
#include "panels/widgets/controls.h"

static GtkWidget *give_text(GtkWidget *button, const char *text, const char *style)
{
    gtk_button_set_child(GTK_BUTTON(button), gtk_label_new(text));
    gtk_widget_add_css_class(button, style);
    return button;
}

static void add(GtkWidget *bar, GtkWidget *child)
{
    gtk_box_append(GTK_BOX(bar), child);
}

static void add_choice(GtkWidget *bar, const char *text, const char *name, const char *action, const char *style)
{
    add(bar, give_text(gesso_icon_toggle_new("gesso-texture-symbolic", name, action), text, style));
}

static void add_channels(GtkWidget *bar)
{
    add_choice(bar, "RGBA", "Colour and Alpha (C)", "page.channels::rgba", "letters");
    add_choice(bar, "RGB", "Colour Only (Shift+C)", "page.channels::rgb", "letters");
    add_choice(bar, "R", "Red (R)", "page.channels::red", "red");
    add_choice(bar, "G", "Green (G)", "page.channels::green", "green");
    add_choice(bar, "B", "Blue (B)", "page.channels::blue", "blue");
    add_choice(bar, "A", "Alpha (A)", "page.channels::alpha", "letters");
}

static GtkWidget *new_compare_button(void)
{
    g_autoptr(GMenu) menu = g_menu_new();
    g_menu_append(menu, "Compare with Its Compressed Form", "page.compare-compressed");
    g_menu_append(menu, "Compare with a File…", "page.choose-compared-file");
    g_menu_append(menu, "Do Not Compare", "page.compare::nothing");
    GtkWidget *button = g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "gesso-compare-symbolic", "tooltip-text",
                                     "Compare", "focus-on-click", FALSE, "menu-model", menu, NULL);
    GtkPopover *popover = gtk_menu_button_get_popover(GTK_MENU_BUTTON(button));
    gtk_widget_add_css_class(GTK_WIDGET(popover), "gesso-menu");
    gtk_popover_set_has_arrow(popover, FALSE);
    gesso_set_accessible_name(button, "Compare");
    return button;
}

/* Its text changes with every move, and lays nothing out again. */
static GtkWidget *new_figure(int characters, float alignment)
{
    GtkWidget *figure = g_object_new(GTK_TYPE_INSCRIPTION, "min-chars", characters, "nat-chars", characters, "xalign",
                                     alignment, "text-overflow", GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, NULL);
    gtk_widget_add_css_class(figure, "numeric");
    return figure;
}

static void set_figure(GtkWidget *figure, const char *text)
{
    if (g_strcmp0(gtk_inscription_get_text(GTK_INSCRIPTION(figure)), text) == 0)
        return;
    gtk_inscription_set_text(GTK_INSCRIPTION(figure), text);
    gesso_set_accessible_name(figure, text);
}

static GtkWidget *new_toolbar(GessoTexturePage *page)
{
    GtkWidget *bar = g_object_new(GTK_TYPE_BOX, "hexpand", FALSE, NULL);
    gtk_widget_add_css_class(bar, "gesso-toolbar");
    add(bar, GTK_WIDGET(page->stepper));
    add(bar, gtk_separator_new(GTK_ORIENTATION_VERTICAL));
    add_channels(bar);
    add(bar, gtk_separator_new(GTK_ORIENTATION_VERTICAL));
    add(bar, gesso_icon_toggle_new("gesso-tile-symbolic", "Tile (T)", "page.tile"));
    add(bar, gesso_icon_toggle_new("gesso-grid-symbolic", "Texel Grid (Shift+G)", "page.texel-grid"));
    add(bar, gesso_icon_toggle_new("gesso-relief-symbolic", "Light as Normals (N)", "page.lit"));
    add(bar, gtk_separator_new(GTK_ORIENTATION_VERTICAL));
    add(bar, new_compare_button());
    GtkWidget *comparing = page->bars.comparing = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2);
    add_choice(comparing, "A", "Show This Image (X flips)", "page.comparison::a", "words");
    add_choice(comparing, "B", "Show the Other Image (X flips)", "page.comparison::b", "words");
    add_choice(comparing, "Wipe", "Wipe (W)", "page.comparison::wipe", "words");
    add_choice(comparing, "Difference", "Difference (D)", "page.comparison::difference", "words");
    add(bar, comparing);
    GtkWidget *zoom_out = gesso_icon_button_new("zoom-out-symbolic", "Zoom Out (−)", "page.zoom-out");
    g_object_set(zoom_out, "hexpand", TRUE, "halign", GTK_ALIGN_END, NULL);
    add(bar, zoom_out);
    add(bar, page->bars.zoom = new_figure(7, 0.5F));
    add(bar, gesso_icon_button_new("zoom-in-symbolic", "Zoom In (+)", "page.zoom-in"));
    add(bar, gesso_icon_button_new("gesso-frame-symbolic", "Fit (F)", "page.frame"));
    add(bar,
        give_text(gesso_icon_button_new("zoom-in-symbolic", "Actual Size (1)", "page.actual-size"), "1:1", "words"));
    return bar;
}

static GtkWidget *new_edit_notice(void)
{
    GtkWidget *notice = g_object_new(GTK_TYPE_BOX, "hexpand", FALSE, NULL);
    gtk_widget_add_css_class(notice, "gesso-notice");
    add(notice, g_object_new(GTK_TYPE_LABEL, "label", "You see the edited channels. No image changes until you export.",
                             "hexpand", TRUE, "xalign", 0.0F, "ellipsize", PANGO_ELLIPSIZE_END, NULL));
    add(notice, g_object_new(GTK_TYPE_BUTTON, "label", "Export…", "action-name", "page.export-texture",
                             "focus-on-click", FALSE, NULL));
    return notice;
}

static char *describe_pointed(GessoTexturePage *page)
{
    GessoTexel texel;
    const GessoImage *image = gesso_texture_canvas_probe(page->canvas, 0, &texel);
    if (!image)
        return g_strdup(page->look.is_lit ? "Drag with the right button to move the light"
                                          : "Drag to pan, and scroll to zoom");
    g_autofree char *values = gesso_texture_describe_texel(image, &texel);
    g_autofree char *text = g_strdup_printf("%d, %d    %s", texel.x, texel.y, values);
    const GessoImage *other = gesso_texture_canvas_probe(page->canvas, 1, &texel);
    g_autofree char *others = other ? gesso_texture_describe_texel(other, &texel) : NULL;
    return g_strjoin("  →  ", text, others, NULL);
}

static void on_moved(GessoTexturePage *page)
{
    const double percent = 100 * gesso_texture_canvas_get_zoom(page->canvas);
    g_autofree char *zoom = g_strdup_printf("%.*f%%", percent < 9.95, percent);
    g_autofree char *pointed = percent > 0 ? describe_pointed(page) : g_strdup("");
    set_figure(page->bars.zoom, percent > 0 ? zoom : "–");
    set_figure(page->bars.readout, pointed);
}

GtkWidget *gesso_texture_page_surround(GessoTexturePage *page, GtkWidget *picture)
{
    GessoTextureBars *bars = &page->bars;
    GtkWidget *line = g_object_new(GTK_TYPE_BOX, "spacing", 12, NULL);
    gtk_widget_add_css_class(line, "texture-figures");
    add(line, bars->readout = new_figure(12, 0));
    add(line, bars->verdict = g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, NULL));
    gtk_widget_set_hexpand(bars->readout, TRUE);
    GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_widget_add_css_class(column, "texture-page");
    /* In a narrow tab the toolbar scrolls, and the picture still fits. */
    add(column, g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", new_toolbar(page), "hscrollbar-policy",
                             GTK_POLICY_EXTERNAL, "vscrollbar-policy", GTK_POLICY_NEVER, "focusable", FALSE, NULL));
    add(column, picture);
    add(column, bars->edit_notice = new_edit_notice());
    add(column, line);
    g_signal_connect_swapped(page->canvas, "moved", G_CALLBACK(on_moved), page);
    return column;
}

static char *make_verdict(GessoTexturePage *page)
{
    const GessoTextureFindings *findings = page->findings;
    const GessoTextureSpread *spread = findings->spreads[0];
    if (page->look.rival == GESSO_RIVAL_FILE && !findings->second && !findings->doing)
        return g_strdup("Drop an image here to compare with it");
    if (findings->spreads[1])
        return gesso_texture_describe_comparison(findings);
    if (findings->statistics && findings->statistics->noted_count > 0)
        return gesso_texture_describe_faults(findings->statistics);
    return spread ? gesso_texture_describe_part(spread) : NULL;
}

void gesso_texture_page_update_bars(GessoTexturePage *page)
{
    g_autofree char *verdict = make_verdict(page);
    gesso_set_label_text(page->bars.verdict, verdict ? verdict : "");
    gtk_widget_set_visible(page->bars.verdict, verdict != NULL);
    gtk_widget_set_visible(page->bars.comparing, page->look.rival != GESSO_RIVAL_NONE);
    gtk_widget_set_visible(page->bars.edit_notice, page->findings->is_edited);
}
