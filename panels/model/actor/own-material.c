/* What the model's file says of one of its materials, and a list of several. */
#include "panels/model/actor/actor-private.h"

#include "panels/model/loading/model-images.h"
#include "panels/widgets/controls.h"
#include "panels/widgets/thumbnail.h"
#include "resources/core/numbers.h"
#include "resources/core/paths.h"

#include <math.h>
#include <string.h>

#define MAP_PIXELS 36
#define LISTED_PIXELS 26
#define LABEL_CHARACTERS 12

static const char *const map_names[GESSO_MAP_COUNT] = {"Colour",   "Metal, rough", "Normal", "Occlusion",
                                                       "Emission", "Roughness",    "Metal",  "Opacity"};

static void add_line(GtkWidget *rows, const char *name, GtkWidget *value)
{
    GtkWidget *line = g_object_new(GTK_TYPE_BOX, "css-name", "propertyrow", "spacing", 6, NULL);
    gtk_box_append(GTK_BOX(line),
                   g_object_new(GTK_TYPE_LABEL, "label", name, "xalign", 0.0, "width-chars", LABEL_CHARACTERS, NULL));
    gtk_widget_set_hexpand(value, TRUE);
    gtk_box_append(GTK_BOX(line), value);
    gtk_box_append(GTK_BOX(rows), line);
}

G_GNUC_PRINTF(3, 4) static void add_fact(GtkWidget *rows, const char *name, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    add_line(rows, name, gesso_actor_label_new(text, "fact"));
}

static unsigned to_level(float light)
{
    return (unsigned)lround(255 * gesso_linear_to_srgb(CLAMP(light, 0, 1)));
}

static void draw_chip(GtkDrawingArea *area, cairo_t *cairo, int width, int height, gpointer data)
{
    const unsigned rgb = GPOINTER_TO_UINT(data);
    cairo_set_source_rgb(cairo, (rgb >> 16) / 255.0, (rgb >> 8 & 255) / 255.0, (rgb & 255) / 255.0);
    cairo_paint(cairo);
}

static float get_intensity(const float colour[3])
{
    return fmaxf(1, fmaxf(colour[0], fmaxf(colour[1], colour[2])));
}

static unsigned to_rgb(const float colour[3])
{
    const float most = get_intensity(colour);
    return to_level(colour[0] / most) << 16 | to_level(colour[1] / most) << 8 | to_level(colour[2] / most);
}

static GtkWidget *new_chip(const float colour[3], int width)
{
    GtkWidget *chip = g_object_new(GTK_TYPE_DRAWING_AREA, "css-name", "thumbnail", "content-width", width, "overflow",
                                   GTK_OVERFLOW_HIDDEN, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(chip), draw_chip, GUINT_TO_POINTER(to_rgb(colour)), NULL);
    return chip;
}

static void add_colour(GtkWidget *rows, const char *name, const float colour[3])
{
    const float most = get_intensity(colour);
    g_autofree char *text =
        most > 1 ? g_strdup_printf("#%06x × %.3g", to_rgb(colour), most) : g_strdup_printf("#%06x", to_rgb(colour));
    GtkWidget *value = g_object_new(GTK_TYPE_BOX, "spacing", 6, "margin-top", 2, "margin-bottom", 2, NULL);
    gtk_box_append(GTK_BOX(value), new_chip(colour, MAP_PIXELS));
    gtk_box_append(GTK_BOX(value), gesso_actor_label_new(text, "fact"));
    add_line(rows, name, value);
}

static GtkWidget *add_group(GtkWidget *column, const char *title)
{
    GtkWidget *group = gesso_actor_heading_new(title, NULL);
    GtkWidget *rows = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_widget_add_css_class(rows, "rows");
    gtk_box_append(GTK_BOX(group), rows);
    gtk_box_append(GTK_BOX(column), group);
    return rows;
}

static void add_layers(GtkWidget *rows, const GessoModelLayers *layers)
{
    const unsigned present = gesso_model_layers_list(layers);
    if (present & GESSO_LAYER_COAT)
        add_fact(rows, "Clear coat", "%.3g, roughness %.3g", layers->coat, layers->coat_roughness);
    if (present & GESSO_LAYER_SHEEN)
        add_colour(rows, "Sheen", layers->sheen_colour);
    if (present & GESSO_LAYER_TRANSMISSION)
        add_fact(rows, "Transmission", "%.3g, index %.3g", layers->transmission, layers->index);
}

static void add_surface(GtkWidget *rows, const GessoModelMaterial *material)
{
    add_colour(rows, "Colour", material->colour);
    if (material->is_unlit) {
        add_fact(rows, "Lighting", "Unlit");
    } else {
        add_fact(rows, "Metallic", "%.3g", material->metallic);
        add_fact(rows, "Roughness", "%.3g", material->roughness);
        add_layers(rows, &material->layers);
    }
    if (material->emissive[0] > 0 || material->emissive[1] > 0 || material->emissive[2] > 0)
        add_colour(rows, "Emission", material->emissive);
    if (material->alpha_mode == GESSO_ALPHA_MASK)
        add_fact(rows, "Alpha", "Cut out below %.3g", material->alpha_cutoff);
    else if (material->alpha_mode == GESSO_ALPHA_BLEND)
        add_fact(rows, "Alpha", "Blended, × %.3g", material->colour[3]);
    else
        add_fact(rows, "Alpha", "Opaque");
    add_fact(rows, "Sides", "%s", material->is_two_sided ? "Both" : "Front only");
}

static void on_map_changed(GessoThumbnail *thumbnail, GtkWidget *detail)
{
    const GessoAsset *asset = gesso_thumbnail_get_asset(thumbnail);
    const char *notes = g_object_get_data(G_OBJECT(detail), "notes");
    g_autofree char *size =
        asset && asset->image ? g_strdup_printf("%d × %d", asset->image->width, asset->image->height) : NULL;
    const char *otherwise = !asset ? "Missing" : asset->failure ? "Cannot be read" : "Loading…";
    g_autofree char *text = g_strconcat(size ? size : otherwise, notes, NULL);
    gesso_set_label_text(detail, text);
    gesso_set_css_class(gtk_widget_get_ancestor(detail, GTK_TYPE_BUTTON), "failed", !asset || asset->failure);
}

static void on_map_clicked(GtkWidget *button, GessoActorSession *session)
{
    const char *path = g_object_get_data(G_OBJECT(button), "path");
    if (path && session->page)
        gesso_page_request_open(session->page, GESSO_IN_FILE(path));
}

static char *list_notes(const GessoModelMap *map, const GessoModelImage *image)
{
    const GessoModelMaterial plain = gesso_model_material_get_plain();
    bool is_moved = false;
    for (size_t i = 0; i < G_N_ELEMENTS(map->transform); i++)
        is_moved |= map->transform[i] != plain.maps[0].transform[i];
    return g_strconcat(image->embedded ? ", embedded" : "", map->uv_set ? ", UV 2" : "",
                       is_moved ? ", transformed" : "", NULL);
}

static GtkWidget *make_map(GessoActorSession *session, const GessoModelMap *map, const char *kind)
{
    GessoAssets *assets = session->services->assets;
    const GessoModelImage *image = gesso_model_get_image(session->model, map->image);
    g_autofree char *name = image->path ? g_filename_display_basename(image->path) : g_strdup(image->name);
    GtkWidget *thumbnail = gesso_thumbnail_new(assets, GESSO_ROLE_COLOUR, MAP_PIXELS);
    GtkWidget *detail = gesso_actor_label_new("", "detail");
    GtkWidget *labels =
        g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign", GTK_ALIGN_CENTER, NULL);
    gtk_box_append(GTK_BOX(labels), gesso_actor_label_new(name, "name"));
    gtk_box_append(GTK_BOX(labels), detail);
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    gtk_box_append(GTK_BOX(line), thumbnail);
    gtk_box_append(GTK_BOX(line), labels);
    g_autofree char *shown = image->path ? gesso_path_for_display(image->path) : NULL;
    g_autofree char *tip = shown ? g_strconcat("Open ", shown, NULL) : g_strdup(image->name);
    g_autofree char *spoken = g_strconcat(kind, " map", NULL);
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", line, "tooltip-text", tip, NULL);
    gtk_widget_set_css_classes(button, (const char *[]){"field", "slot", NULL});
    gesso_set_accessible_name(button, spoken);
    g_object_set_data_full(G_OBJECT(button), "path", g_strdup(image->path), g_free);
    g_object_set_data_full(G_OBJECT(detail), "notes", list_notes(map, image), g_free);
    g_signal_connect_object(button, "clicked", G_CALLBACK(on_map_clicked), session, 0);
    g_signal_connect_object(thumbnail, "changed", G_CALLBACK(on_map_changed), detail, 0);
    if (gesso_model_image_is_streamed(image))
        gesso_set_label_text(detail, "Streamed"); /* A thumbnail would need all of it. */
    else
        gesso_thumbnail_take_asset(GESSO_THUMBNAIL(thumbnail),
                                   gesso_assets_open_model_image(assets, session->model, map->image));
    return button;
}

GtkWidget *gesso_own_material_view_new(GessoActorSession *session, int material)
{
    const GessoModelMaterial own =
        material >= 0 ? *gesso_model_get_material(session->model, material) : gesso_model_material_get_plain();
    GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    const char *unnamed = material >= 0 ? "Unnamed Material" : "No Material";
    add_surface(add_group(column, own.name && *own.name ? own.name : unnamed), &own);
    GtkWidget *maps = NULL;
    for (GessoMapKind kind = 0; kind < GESSO_MAP_COUNT; kind++) {
        if (own.maps[kind].image < 0)
            continue;
        maps = maps ? maps : add_group(column, "Maps");
        add_line(maps, map_names[kind], make_map(session, &own.maps[kind], map_names[kind]));
    }
    return gesso_actor_scroller_new(column);
}

static GtkWidget *new_sample(GessoActorSession *session, const GessoModelMaterial *material)
{
    const int image = material->maps[GESSO_MAP_COLOUR].image;
    if (image < 0 || gesso_model_image_is_streamed(gesso_model_get_image(session->model, image)))
        return new_chip(material->colour, LISTED_PIXELS);
    GtkWidget *thumbnail = gesso_thumbnail_new(session->services->assets, GESSO_ROLE_COLOUR, LISTED_PIXELS);
    gesso_thumbnail_take_asset(GESSO_THUMBNAIL(thumbnail),
                               gesso_assets_open_model_image(session->services->assets, session->model, image));
    return thumbnail;
}

static GtkWidget *new_listed(GessoActorSession *session, int chunk)
{
    const int index = gesso_model_get_chunk(session->model, chunk)->material;
    const GessoModelMaterial own =
        index >= 0 ? *gesso_model_get_material(session->model, index) : gesso_model_material_get_plain();
    const char *worn = gesso_actor_session_get_material_name(session, chunk);
    const char *name = worn ? worn : own.name && *own.name ? own.name : "No material";
    GtkWidget *sample = worn ? gesso_decoration_new("gesso-material-symbolic") : new_sample(session, &own);
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
    gtk_widget_set_size_request(sample, LISTED_PIXELS, LISTED_PIXELS);
    gtk_box_append(GTK_BOX(line), sample);
    gtk_box_append(GTK_BOX(line), gesso_actor_label_new(name, "fact"));
    g_autofree char *purpose = g_strconcat("Select the chunks of ", name, NULL);
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", line, "has-frame", FALSE, "tooltip-text", purpose,
                                     "focus-on-click", FALSE, NULL);
    gesso_set_accessible_name(button, purpose);
    gtk_widget_add_css_class(button, "listed");
    gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "i", chunk);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), "page.select-alike");
    return button;
}

GtkWidget *gesso_material_list_new(GessoActorSession *session, const GArray *chunks)
{
    GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    GtkWidget *rows = add_group(column, "Materials");
    for (guint i = 0; i < chunks->len; i++)
        gtk_box_append(GTK_BOX(rows), new_listed(session, g_array_index(chunks, int, i)));
    return gesso_actor_scroller_new(column);
}
