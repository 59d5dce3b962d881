#include "runtime/scenery/type-case.h"

#include <string.h>

#define KEPT_BITMAPS 32

typedef struct {
    GessoFont *font; /* NULL if the picture is none. */
    GessoDiagnostics *problems;
} Bitmap;

struct GessoTypeCase {
    GessoScenerySupplier supplier;
    GessoFont *default_font; /* From its first use. */
    GHashTable *bitmaps;     /* By their image and grid. */
};

static void free_bitmap(gpointer data)
{
    Bitmap *bitmap = data;
    gesso_font_unref(bitmap->font);
    gesso_diagnostics_free(bitmap->problems);
    g_free(bitmap);
}

GessoTypeCase *gesso_type_case_new(GessoScenerySupplier supplier)
{
    GessoTypeCase *type_case = g_new0(GessoTypeCase, 1);
    type_case->supplier = supplier;
    type_case->bitmaps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_bitmap);
    return type_case;
}

void gesso_type_case_free(GessoTypeCase *type_case)
{
    gesso_font_unref(type_case->default_font);
    g_hash_table_unref(type_case->bitmaps);
    g_free(type_case);
}

void gesso_type_case_forget_art(GessoTypeCase *type_case)
{
    g_hash_table_remove_all(type_case->bitmaps);
}

static GessoImage *find_image(const GessoTypeCase *type_case, const char *path)
{
    const GessoScenerySupplier *supplier = &type_case->supplier;
    return path && *path && supplier->find_image ? supplier->find_image(path, supplier->data) : NULL;
}

static GessoFont *find_bitmap(GessoTypeCase *type_case, const GessoWording *wording, GessoDiagnostics *problems)
{
    const GessoImage *picture = find_image(type_case, wording->font);
    if (!picture)
        return NULL;
    const GessoFontGrid *grid = &wording->grid;
    g_autofree char *key = g_strdup_printf("%" G_GUINT64_FORMAT " %d %d %s", picture->serial, grid->columns, grid->rows,
                                           grid->letters ? grid->letters : "");
    Bitmap *bitmap = g_hash_table_lookup(type_case->bitmaps, key);
    if (!bitmap) {
        if (g_hash_table_size(type_case->bitmaps) >= KEPT_BITMAPS)
            g_hash_table_remove_all(type_case->bitmaps);
        bitmap = g_new(Bitmap, 1);
        bitmap->problems = gesso_diagnostics_new();
        bitmap->font = gesso_font_new_of_grid(picture, grid, wording->font, bitmap->problems);
        g_hash_table_insert(type_case->bitmaps, g_steal_pointer(&key), bitmap);
    }
    if (problems)
        gesso_diagnostics_append(problems, bitmap->problems);
    return bitmap->font;
}

static GessoFont *find_font(GessoTypeCase *type_case, const GessoWording *wording, GessoDiagnostics *problems)
{
    const GessoScenerySupplier *supplier = &type_case->supplier;
    const bool has_outlines = wording->font && gesso_path_is_font(wording->font);
    GessoFont *font = has_outlines && supplier->find_font ? supplier->find_font(wording->font, supplier->data) : NULL;
    if (!has_outlines)
        font = find_bitmap(type_case, wording, problems);
    if (!font && !type_case->default_font)
        type_case->default_font = gesso_font_new_default();
    return font ? font : type_case->default_font;
}

GessoTextLabel gesso_type_case_set(GessoTypeCase *type_case, const GessoWording *wording, GessoDiagnostics *problems)
{
    GessoTextLabel label = wording->label;
    GessoLayoutOptions options = wording->layout;
    options.weight = label.look.weight;
    label.layout = gesso_text_layout_new(find_font(type_case, wording, problems), wording->text, &options);
    GessoImage *texture = find_image(type_case, wording->texture);
    label.texture = texture ? gesso_image_ref(texture) : NULL;
    if (texture && !(label.look.background[3] > 0))
        memcpy(label.look.background, (const float[]){1, 1, 1, 1}, sizeof label.look.background);
    if (label.look.shadow[0] == 0 && label.look.shadow[1] == 0)
        label.look.shadow_colour[3] = 0;
    return label;
}
