/* A popover of materials to put on chunks: those beside the model, the stock effects and the examples. */
#include "panels/model/actor/actor-private.h"

#include "panels/widgets/controls.h"
#include "panels/widgets/file-names.h"
#include "panels/widgets/labels.h"
#include "resources/core/paths.h"

#include <string.h>

#define PICTURE_PIXELS 56
#define COLUMNS 4
#define TALLEST 520
#define MOST_NEIGHBOURS 48

typedef struct {
    const char *name, *label;
} StockEffect;

static const StockEffect stock_effects[] = {
    {"pbr", "PBR"}, {"blinn-phong", "Blinn-Phong"}, {"toon", "Toon"}, {"unlit", "Unlit"}};

static void on_tile_clicked(GtkWidget *tile, GessoActorSession *session)
{
    g_autofree char *path = g_strdup(g_object_get_data(G_OBJECT(tile), "path"));
    gtk_popover_popdown(GTK_POPOVER(gtk_widget_get_ancestor(tile, GTK_TYPE_POPOVER)));
    gesso_actor_use_material(session, path);
}

static GtkWidget *make_picture(const char *path)
{
    g_autofree char *stem = gesso_get_stem(path);
    g_autofree char *name = g_strdup_printf("thumbnails/%s.png", stem);
    g_autofree char *file = gesso_path_in_stock(name);
    const bool has_picture = gesso_path_is_shipped(path) && gesso_file_exists(NULL, file);
    GtkWidget *image =
        gesso_decoration_new(gesso_path_has_suffix(path, ".fx") ? "gesso-effect-symbolic" : "gesso-material-symbolic");
    if (has_picture)
        gtk_image_set_from_file(GTK_IMAGE(image), file);
    gtk_image_set_pixel_size(GTK_IMAGE(image), has_picture ? PICTURE_PIXELS : PICTURE_PIXELS / 2);
    gtk_widget_set_size_request(image, PICTURE_PIXELS, -1);
    return image;
}

static void add_tile(GtkGrid *grid, int index, GessoActorSession *session, const char *path, const char *label)
{
    g_autofree char *tip = gesso_path_is_shipped(path) ? g_strdup(label) : gesso_path_for_display(path);
    GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
    gtk_box_append(GTK_BOX(column), make_picture(path));
    gtk_box_append(GTK_BOX(column),
                   g_object_new(GTK_TYPE_LABEL, "label", label, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1,
                                "width-chars", 9, "wrap", TRUE, "lines", 2, "justify", GTK_JUSTIFY_CENTER, NULL));
    GtkWidget *tile = g_object_new(GTK_TYPE_BUTTON, "child", column, "tooltip-text", tip, "has-frame", FALSE, NULL);
    gtk_widget_add_css_class(tile, "stock");
    gesso_set_css_class(tile, "chosen", g_strcmp0(path, gesso_actor_session_get_shared_file(session)) == 0);
    gesso_set_accessible_name(tile, label);
    g_object_set_data_full(G_OBJECT(tile), "path", g_strdup(path), g_free);
    g_signal_connect_object(tile, "clicked", G_CALLBACK(on_tile_clicked), session, 0);
    gtk_grid_attach(grid, tile, index % COLUMNS, index / COLUMNS, 1, 1);
}

static GtkGrid *add_section(GtkWidget *column, const char *title)
{
    GtkWidget *grid = g_object_new(GTK_TYPE_GRID, "column-homogeneous", TRUE, "halign", GTK_ALIGN_START, NULL);
    gtk_box_append(GTK_BOX(column), gesso_actor_label_new(title, "dim-label"));
    gtk_box_append(GTK_BOX(column), grid);
    return GTK_GRID(grid);
}

static void list_materials(const char *folder, GPtrArray *paths)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; entries && (name = g_dir_read_name(entries));)
        if (gesso_path_has_suffix(name, GESSO_MATERIAL_SUFFIX) || gesso_path_has_suffix(name, ".fx"))
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
}

static int compare_paths(gconstpointer first, gconstpointer second)
{
    return strcmp(*(char *const *)first, *(char *const *)second);
}

static void add_files(GtkWidget *column, const char *title, GessoActorSession *session, GPtrArray *paths)
{
    GtkGrid *grid = paths->len > 0 ? add_section(column, title) : NULL;
    g_ptr_array_sort(paths, compare_paths);
    for (guint i = 0, shown = 0; i < paths->len && shown < MOST_NEIGHBOURS; i++) {
        if (i > 0 && g_str_equal(paths->pdata[i], paths->pdata[i - 1]))
            continue;
        g_autofree char *stem = gesso_get_stem(paths->pdata[i]);
        g_autofree char *name = g_strdelimit(g_filename_display_name(stem), "-", ' ');
        g_autofree char *label = gesso_label_from_name(name);
        add_tile(grid, (int)shown++, session, paths->pdata[i], label);
    }
}

/* Those that the actor uses already, and those in the model's folder. */
static GPtrArray *list_nearby(GessoActorSession *session)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    const char *model = gesso_actor_session_get_model_path(session);
    g_autofree char *folder = model ? g_path_get_dirname(model) : NULL;
    if (folder)
        list_materials(folder, paths);
    for (guint i = 0; i < session->model->chunks->len; i++) {
        const char *file = gesso_costume_get_file(session->costume, gesso_model_get_chunk(session->model, i)->name);
        if (file && !gesso_path_is_shipped(file))
            g_ptr_array_add(paths, g_strdup(file));
    }
    return paths;
}

static GtkWidget *make_tiles(GessoActorSession *session)
{
    GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4);
    g_autoptr(GPtrArray) nearby = list_nearby(session);
    add_files(column, "Yours", session, nearby);
    GtkGrid *effects = add_section(column, "Stock Effects");
    for (int i = 0; i < (int)G_N_ELEMENTS(stock_effects); i++) {
        g_autofree char *name = g_strdup_printf("effects/%s.fx", stock_effects[i].name);
        g_autofree char *path = gesso_path_in_stock(name);
        add_tile(effects, i, session, path, stock_effects[i].label);
    }
    g_autoptr(GPtrArray) examples = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *folder = gesso_path_in_examples("materials");
    list_materials(folder, examples);
    g_ptr_array_add(examples, gesso_path_in_examples("effects/hologram.fx"));
    add_files(column, "Examples", session, examples);
    return column;
}

static GtkWidget *make_button(GtkWidget *popover, const char *label, const char *action)
{
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "label", label, "action-name", action, "hexpand", TRUE, NULL);
    g_signal_connect_object(button, "clicked", G_CALLBACK(gtk_popover_popdown), popover,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    return button;
}

GtkWidget *gesso_material_chooser_new(GessoActorSession *session)
{
    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_VERTICAL, 8);
    GtkWidget *popover = g_object_new(GTK_TYPE_POPOVER, "child", content, NULL);
    GtkWidget *buttons = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    gtk_box_append(GTK_BOX(buttons), make_button(popover, "Choose File…", "page.choose-material"));
    gtk_box_append(GTK_BOX(buttons), make_button(popover, "The Model's Own", "page.use-own-material"));
    GtkWidget *scroller = gesso_actor_scroller_new(make_tiles(session));
    g_object_set(scroller, "propagate-natural-height", TRUE, "max-content-height", TALLEST, NULL);
    gtk_box_append(GTK_BOX(content), buttons);
    gtk_box_append(GTK_BOX(content), scroller);
    gtk_widget_add_css_class(popover, "gesso-picker");
    gesso_set_accessible_name(popover, "Materials");
    return popover;
}
