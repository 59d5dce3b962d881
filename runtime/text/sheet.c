/* Letters are put on a sheet in rows, and it grows downwards. */
#include "runtime/text/font-private.h"

#include <math.h>
#include <string.h>

#define WIDTH 1024
#define LEAST_HEIGHT 256
#define MOST_HEIGHT 8192

struct GessoLetterSheet {
    GHashTable *glyphs; /* By letter. */
    int bitmap_em;
    int x, y, row_height; /* Where the next letter goes. */
    GMutex lock;          /* Of what follows. */
    GessoImage *image;
    bool is_lent; /* So it must not change. */
};

GessoImage *gesso_letter_sheet_new_image(int width, int height)
{
    return gesso_image_new(width, height, 1, 2, GESSO_PIXELS_RGBA8);
}

GessoLetterSheet *gesso_letter_sheet_new_bitmap(GessoImage *image, int em)
{
    GessoLetterSheet *sheet = g_atomic_rc_box_new0(GessoLetterSheet);
    sheet->glyphs = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    sheet->bitmap_em = em;
    sheet->image = image;
    g_mutex_init(&sheet->lock);
    return sheet;
}

GessoLetterSheet *gesso_letter_sheet_new(void)
{
    return gesso_letter_sheet_new_bitmap(gesso_letter_sheet_new_image(WIDTH, LEAST_HEIGHT), 0);
}

GessoLetterSheet *gesso_letter_sheet_ref(GessoLetterSheet *sheet)
{
    return g_atomic_rc_box_acquire(sheet);
}

static void clear_sheet(gpointer data)
{
    GessoLetterSheet *sheet = data;
    g_hash_table_unref(sheet->glyphs);
    gesso_image_unref(sheet->image);
    g_mutex_clear(&sheet->lock);
}

void gesso_letter_sheet_unref(GessoLetterSheet *sheet)
{
    g_atomic_rc_box_release_full(sheet, clear_sheet);
}

GessoImage *gesso_letter_sheet_take_image(GessoLetterSheet *sheet)
{
    g_mutex_lock(&sheet->lock);
    GessoImage *image = gesso_image_ref(sheet->image);
    sheet->is_lent = true;
    g_mutex_unlock(&sheet->lock);
    return image;
}

int gesso_letter_sheet_get_bitmap_em(const GessoLetterSheet *sheet)
{
    return sheet->bitmap_em;
}

const GessoGlyph *gesso_letter_sheet_find(const GessoLetterSheet *sheet, gunichar letter)
{
    return g_hash_table_lookup(sheet->glyphs, GUINT_TO_POINTER(letter));
}

static bool find_room(GessoLetterSheet *sheet, uint16_t texels[4])
{
    if (sheet->x + texels[2] > WIDTH) {
        sheet->y += sheet->row_height;
        sheet->x = sheet->row_height = 0;
    }
    if (sheet->y + texels[3] > MOST_HEIGHT)
        return false;
    texels[0] = (uint16_t)sheet->x;
    texels[1] = (uint16_t)sheet->y;
    sheet->x += texels[2];
    sheet->row_height = MAX(sheet->row_height, texels[3]);
    return true;
}

static void make_writable(GessoLetterSheet *sheet)
{
    int height = sheet->image->height;
    while (height < sheet->y + sheet->row_height)
        height *= 2;
    if (!sheet->is_lent && height == sheet->image->height)
        return;
    GessoImage *image = gesso_letter_sheet_new_image(WIDTH, height);
    memcpy(image->pixels, sheet->image->pixels, gesso_image_get_plane_size(sheet->image, 0));
    gesso_image_unref(sheet->image);
    sheet->image = image;
    sheet->is_lent = false;
}

static uint8_t encode(float distance, float reach)
{
    return (uint8_t)lroundf(255 * CLAMP(0.5f + distance / (2 * reach), 0, 1));
}

static void write_distances(GessoLetterSheet *sheet, const uint16_t texels[4], const float *distances)
{
    g_mutex_lock(&sheet->lock);
    make_writable(sheet);
    for (size_t y = 0; y < texels[3]; y++) {
        uint8_t *texel = sheet->image->pixels + 4 * ((texels[1] + y) * WIDTH + texels[0]);
        for (size_t x = 0; x < texels[2]; x++, texel += 4, distances++) {
            texel[0] = encode(*distances, GESSO_SHEET_REACH);
            texel[1] = encode(*distances, GESSO_SHEET_FINE_REACH);
        }
    }
    g_mutex_unlock(&sheet->lock);
}

const GessoGlyph *gesso_letter_sheet_add(GessoLetterSheet *sheet, gunichar letter, const GessoDrawnLetter *drawn)
{
    GessoGlyph placed = drawn->glyph;
    if (drawn->distances && !find_room(sheet, placed.texels))
        return NULL;
    if (drawn->distances)
        write_distances(sheet, placed.texels, drawn->distances);
    GessoGlyph *glyph = g_memdup2(&placed, sizeof placed);
    g_hash_table_insert(sheet->glyphs, GUINT_TO_POINTER(letter), glyph);
    return glyph;
}
