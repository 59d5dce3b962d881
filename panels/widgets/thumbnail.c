#include "panels/widgets/thumbnail.h"

#include "materials/fillings.h"
#include "panels/widgets/controls.h"
#include "runtime/render/patterns.h"

#include <math.h>

#define SIGN_PIXELS 16

static const GdkRGBA stand_ins[] = {
    [GESSO_ROLE_COLOUR] = {1, 1, 1, 1},
    [GESSO_ROLE_DATA] = {1, 1, 1, 1},
    [GESSO_ROLE_NORMAL] = {0.5F, 0.5F, 1, 1},
};

struct _GessoThumbnail {
    GtkWidget parent;
    GessoAssets *assets;
    GessoAsset *asset;
    GessoTextureRole role;
    GessoStandIn pattern;
    int side;
    bool is_tinted;
    float tint[3];       /* A factor of encoded colours. */
    GdkTexture *texture; /* Made when first drawn. */
};

G_DEFINE_FINAL_TYPE(GessoThumbnail, gesso_thumbnail, GTK_TYPE_WIDGET)

static guint changed;

const GessoAsset *gesso_thumbnail_get_asset(GessoThumbnail *thumbnail)
{
    return thumbnail->asset;
}

static void redraw(GessoThumbnail *thumbnail)
{
    g_clear_object(&thumbnail->texture);
    gtk_widget_queue_draw(GTK_WIDGET(thumbnail));
    g_signal_emit(thumbnail, changed, 0);
}

static void on_asset_changed(GessoThumbnail *thumbnail, const char *path)
{
    if (thumbnail->asset && g_str_equal(path, thumbnail->asset->path))
        redraw(thumbnail);
}

void gesso_thumbnail_take_asset(GessoThumbnail *thumbnail, GessoAsset *asset)
{
    g_autoptr(GessoAsset) old = thumbnail->asset;
    thumbnail->asset = asset;
    redraw(thumbnail);
}

void gesso_thumbnail_set_path(GessoThumbnail *thumbnail, const char *path)
{
    gesso_thumbnail_take_asset(thumbnail, *path ? gesso_assets_open(thumbnail->assets, GESSO_ASSET_IMAGE, path) : NULL);
}

void gesso_thumbnail_set_tint(GessoThumbnail *thumbnail, const float tint[3])
{
    thumbnail->is_tinted = tint[0] != 1 || tint[1] != 1 || tint[2] != 1;
    for (int channel = 0; channel < 3; channel++)
        thumbnail->tint[channel] = powf(tint[channel], 1 / 2.2F);
    gtk_widget_queue_draw(GTK_WIDGET(thumbnail));
}

void gesso_thumbnail_set_stand_in(GessoThumbnail *thumbnail, const char *name)
{
    thumbnail->pattern = GESSO_STAND_IN_PLAIN;
    for (GessoStandIn kind = 0; kind < GESSO_STAND_IN_COUNT; kind++)
        if (g_strcmp0(name, gesso_pattern_names[kind]) == 0)
            thumbnail->pattern = kind;
    redraw(thumbnail);
}

/* Each is made once, and kept. */
static const GessoImage *get_pattern(GessoStandIn kind)
{
    static GessoImage *patterns[GESSO_STAND_IN_COUNT];
    if (!patterns[kind])
        patterns[kind] = gesso_pattern_new(kind);
    return patterns[kind];
}

static void draw_image(GessoThumbnail *thumbnail, GtkSnapshot *snapshot, const GessoImage *image)
{
    if (!thumbnail->texture) {
        /* GTK's GL renderer has no mipmaps, and would make a larger picture sparkle. */
        g_autoptr(GessoImage) small = gesso_image_new_thumbnail(image, 2 * thumbnail->side);
        thumbnail->texture = gesso_texture_new_for_image(small);
    }
    const float side = (float)thumbnail->side;
    const float scale = side / (float)MAX(image->width, image->height);
    const float width = fmaxf(roundf(scale * (float)image->width), side / 4);
    const float height = fmaxf(roundf(scale * (float)image->height), side / 4);
    const graphene_rect_t area =
        GRAPHENE_RECT_INIT(floorf((side - width) / 2), floorf((side - height) / 2), width, height);
    gesso_snapshot_chequer(snapshot, &area);
    gtk_snapshot_append_texture(snapshot, thumbnail->texture, &area);
}

static void draw_sign(GtkWidget *widget, GtkSnapshot *snapshot, const char *icon)
{
    GdkRGBA colour;
    gtk_style_context_get_color(gtk_widget_get_style_context(widget), &colour);
    g_autoptr(GtkIconPaintable) sign =
        gtk_icon_theme_lookup_icon(gtk_icon_theme_get_for_display(gtk_widget_get_display(widget)), icon, NULL,
                                   SIGN_PIXELS, gtk_widget_get_scale_factor(widget), GTK_TEXT_DIR_NONE, 0);
    const int inset = (GESSO_THUMBNAIL(widget)->side - SIGN_PIXELS) / 2;
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(inset, inset));
    gtk_symbolic_paintable_snapshot_symbolic(GTK_SYMBOLIC_PAINTABLE(sign), snapshot, SIGN_PIXELS, SIGN_PIXELS, &colour,
                                             1);
    gtk_snapshot_restore(snapshot);
}

static void snapshot_thumbnail(GtkWidget *widget, GtkSnapshot *snapshot)
{
    GessoThumbnail *thumbnail = GESSO_THUMBNAIL(widget);
    const GessoAsset *asset = thumbnail->asset;
    const graphene_rect_t bounds = GRAPHENE_RECT_INIT(0, 0, thumbnail->side, thumbnail->side);
    graphene_matrix_t tint;
    graphene_matrix_init_scale(&tint, thumbnail->tint[0], thumbnail->tint[1], thumbnail->tint[2]);
    if (thumbnail->is_tinted)
        gtk_snapshot_push_color_matrix(snapshot, &tint, graphene_vec4_zero());
    if (!asset && thumbnail->pattern)
        draw_image(thumbnail, snapshot, get_pattern(thumbnail->pattern));
    else if (!asset)
        gtk_snapshot_append_color(snapshot, &stand_ins[thumbnail->role], &bounds);
    else if (asset->thumbnail)
        draw_image(thumbnail, snapshot, asset->thumbnail);
    else if (asset->failure)
        draw_sign(widget, snapshot, "gesso-warning-symbolic");
    if (thumbnail->is_tinted)
        gtk_snapshot_pop(snapshot);
}

static void dispose(GObject *object)
{
    GessoThumbnail *thumbnail = GESSO_THUMBNAIL(object);
    g_clear_object(&thumbnail->texture);
    g_clear_pointer(&thumbnail->asset, gesso_asset_unref);
    g_clear_object(&thumbnail->assets);
    G_OBJECT_CLASS(gesso_thumbnail_parent_class)->dispose(object);
}

static void gesso_thumbnail_class_init(GessoThumbnailClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    GTK_WIDGET_CLASS(class)->snapshot = snapshot_thumbnail;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "thumbnail");
    changed = g_signal_new("changed", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void gesso_thumbnail_init(GessoThumbnail *thumbnail)
{
    gtk_accessible_update_state(GTK_ACCESSIBLE(thumbnail), GTK_ACCESSIBLE_STATE_HIDDEN, TRUE, -1);
}

GtkWidget *gesso_thumbnail_new(GessoAssets *assets, GessoTextureRole role, int side)
{
    GessoThumbnail *thumbnail =
        g_object_new(GESSO_TYPE_THUMBNAIL, "width-request", side, "height-request", side, "halign", GTK_ALIGN_CENTER,
                     "valign", GTK_ALIGN_CENTER, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
    thumbnail->assets = g_object_ref(assets);
    thumbnail->role = role;
    thumbnail->side = side;
    g_signal_connect_object(assets, "changed", G_CALLBACK(on_asset_changed), thumbnail, G_CONNECT_SWAPPED);
    return GTK_WIDGET(thumbnail);
}
