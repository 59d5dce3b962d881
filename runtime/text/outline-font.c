/* TrueType and OpenType. FreeType draws each letter large, and distances are measured in that picture, which is right
 * even where its outlines overlap. HarfBuzz finds the kerning, in whichever table the font has it. */
#include "resources/core/files.h"
#include "resources/core/paths.h"
#include "runtime/text/font-private.h"

#include <ft2build.h>
#include <hb.h>
#include <math.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H

#define ZOOM 5        /* Pixels of the large picture to a texel. It is odd, so that a texel's middle is a pixel's. */
#define LARGEST_EMS 4 /* A letter that is larger, or further from its pen, is damaged. */
#define FAR_SQUARED 1e9f

typedef struct {
    GBytes *bytes;
    FT_Library library;
    FT_Face face;
    hb_font_t *shaper;
} Source;

static void free_source(gpointer data)
{
    Source *source = data;
    hb_font_destroy(source->shaper);
    FT_Done_FreeType(source->library);
    g_bytes_unref(source->bytes);
    g_free(source);
}

/* Of a pixel: the square of the way to the nearest one on the other side of the edge, and how far the edge is from the
 * middle of that one, by its coverage. */
typedef struct {
    float square, inset;
} Reach;

typedef struct {
    Reach reach;
    float place, start; /* It is the nearest from `start` on. */
} Site;

/* After Felzenszwalb and Huttenlocher: each square becomes the least of any other plus that of the way there. */
static void spread_line(Reach *line, int count, size_t stride, Site *sites)
{
    int last = -1;
    for (int i = 0; i < count; i++) {
        Site site = {line[i * stride], (float)i, -INFINITY};
        if (site.reach.square >= FAR_SQUARED)
            continue;
        for (; last >= 0; last--) {
            site.start = (site.reach.square - sites[last].reach.square) / (2 * (site.place - sites[last].place)) +
                         (site.place + sites[last].place) / 2;
            if (site.start > sites[last].start)
                break;
        }
        sites[++last] = site;
    }
    for (int i = 0, nearest = 0; last >= 0 && i < count; i++) {
        while (nearest < last && sites[nearest + 1].start < (float)i)
            nearest++;
        const float way = (float)i - sites[nearest].place;
        line[i * stride] = (Reach){sites[nearest].reach.square + way * way, sites[nearest].reach.inset};
    }
}

/* For the middle of each texel on that side. */
static void measure_side(const FT_Bitmap *picture, bool from_within, float *distances)
{
    const int width = (int)picture->width;
    const int height = (int)picture->rows;
    const size_t count = (size_t)width * height;
    g_autofree Reach *reaches = g_new(Reach, count);
    g_autofree Site *sites = g_new(Site, MAX(width, height));
    for (size_t i = 0; i < count; i++)
        reaches[i] = (Reach){(picture->buffer[i] >= 128) == from_within ? FAR_SQUARED : 0,
                             fabsf((float)picture->buffer[i] / 255 - 0.5f)};
    for (int x = 0; x < width; x++)
        spread_line(reaches + x, height, width, sites);
    for (int y = ZOOM / 2; y < height; y += ZOOM) {
        spread_line(reaches + (size_t)y * width, width, 1, sites);
        for (int x = ZOOM / 2; x < width; x += ZOOM, distances++) {
            const Reach *reach = &reaches[(size_t)y * width + x];
            if (reach->square > 0)
                *distances = (from_within ? 1.0f : -1.0f) * (sqrtf(reach->square) - reach->inset) / ZOOM;
        }
    }
}

/* `outline` is in the font's units, and is moved. */
static bool draw_outline(Source *source, FT_Outline *outline, GessoDrawnLetter *drawn)
{
    const double em = source->face->units_per_EM;
    FT_BBox box;
    FT_Outline_Get_CBox(outline, &box);
    if ((double)MAX(MAX(-box.xMin, box.xMax), MAX(-box.yMin, box.yMax)) > LARGEST_EMS * em)
        return false;
    const double scale = GESSO_SHEET_EM / em;
    const int left = (int)floor((double)box.xMin * scale) - GESSO_SHEET_REACH;
    const int bottom = (int)floor((double)box.yMin * scale) - GESSO_SHEET_REACH;
    const int width = (int)ceil((double)box.xMax * scale) + GESSO_SHEET_REACH - left;
    const int height = (int)ceil((double)box.yMax * scale) + GESSO_SHEET_REACH - bottom;
    for (int i = 0; i < outline->n_points; i++) {
        FT_Vector *point = &outline->points[i];
        *point = (FT_Vector){lround(64 * ZOOM * ((double)point->x * scale - left)),
                             lround(64 * ZOOM * ((double)point->y * scale - bottom))};
    }
    g_autofree uint8_t *pixels = g_malloc0((size_t)ZOOM * ZOOM * width * height);
    const FT_Bitmap picture = {.rows = ZOOM * height,
                               .width = ZOOM * width,
                               .pitch = ZOOM * width,
                               .buffer = pixels,
                               .num_grays = 256,
                               .pixel_mode = FT_PIXEL_MODE_GRAY};
    if (FT_Outline_Get_Bitmap(source->library, outline, &picture) != 0)
        return false;
    drawn->distances = g_new0(float, (size_t)width *height);
    measure_side(&picture, true, drawn->distances);
    measure_side(&picture, false, drawn->distances);
    drawn->glyph.left = (float)left / GESSO_SHEET_EM;
    drawn->glyph.top = (float)-(bottom + height) / GESSO_SHEET_EM;
    drawn->glyph.texels[2] = (uint16_t)width;
    drawn->glyph.texels[3] = (uint16_t)height;
    drawn->glyph.ink_left = (float)((double)box.xMin / em);
    drawn->glyph.ink = (float)((double)(box.xMax - box.xMin) / em);
    return true;
}

/* Its advance, or less than 0 if the font lacks it. No program of the font's is run. */
static float load(Source *source, gunichar letter)
{
    FT_Face face = source->face;
    const FT_UInt index = FT_Get_Char_Index(face, letter);
    if (index == 0 || FT_Load_Glyph(face, index, FT_LOAD_NO_SCALE) != 0 ||
        face->glyph->format != FT_GLYPH_FORMAT_OUTLINE)
        return -1;
    return CLAMP((float)face->glyph->advance.x / (float)face->units_per_EM, 0, LARGEST_EMS);
}

static bool draw(void *data, gunichar letter, GessoDrawnLetter *drawn)
{
    Source *source = data;
    drawn->glyph.advance = load(source, letter);
    if (drawn->glyph.advance < 0)
        return letter == ' ' && gesso_default_font_draw(NULL, letter, drawn);
    FT_Outline *outline = &source->face->glyph->outline;
    return outline->n_points == 0 || draw_outline(source, outline, drawn);
}

static float kern(void *data, gunichar first, gunichar second)
{
    static const hb_feature_t no_ligatures[] = {{HB_TAG('l', 'i', 'g', 'a'), 0, 0, HB_FEATURE_GLOBAL_END},
                                                {HB_TAG('c', 'a', 'l', 't'), 0, 0, HB_FEATURE_GLOBAL_END}};
    Source *source = data;
    hb_buffer_t *buffer = hb_buffer_create();
    hb_buffer_add_codepoints(buffer, (const hb_codepoint_t[]){first, second}, 2, 0, 2);
    hb_buffer_set_direction(buffer, HB_DIRECTION_LTR);
    hb_buffer_set_language(buffer, hb_language_from_string("und", -1));
    hb_buffer_guess_segment_properties(buffer);
    hb_shape(source->shaper, buffer, no_ligatures, G_N_ELEMENTS(no_ligatures));
    unsigned count = 0;
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(buffer, NULL);
    const bool is_pair = count == 2 && glyphs[0].cluster != glyphs[1].cluster;
    const float units = is_pair ? (float)places[0].x_advance + (float)places[1].x_offset -
                                      (float)hb_font_get_glyph_h_advance(source->shaper, glyphs[0].codepoint)
                                : 0;
    hb_buffer_destroy(buffer);
    return CLAMP(units / (float)source->face->units_per_EM, -0.5f, 0.5f);
}

static hb_font_t *new_shaper(const void *data, size_t size)
{
    hb_blob_t *blob = hb_blob_create(data, (unsigned)size, HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *face = hb_face_create(blob, 0);
    hb_font_t *shaper = hb_font_create(face);
    hb_face_destroy(face);
    hb_blob_destroy(blob);
    return shaper;
}

static const char *open_face(Source *source)
{
    size_t size = 0;
    const void *data = g_bytes_get_data(source->bytes, &size);
    if (size > GESSO_MOST_FONT_BYTES)
        return "it is larger than 64 MB";
    if (FT_Init_FreeType(&source->library) != 0)
        return "there is not enough memory";
    const FT_Error error = FT_New_Memory_Face(source->library, data, (FT_Long)size, 0, &source->face);
    if (error != 0)
        return "it is damaged, or no TrueType or OpenType file";
    if (!FT_IS_SCALABLE(source->face) || source->face->units_per_EM == 0)
        return "it has no outlines";
    if (!source->face->charmap && FT_Select_Charmap(source->face, FT_ENCODING_MS_SYMBOL) != 0)
        return "it does not say which letter is which";
    source->shaper = new_shaper(data, size);
    return NULL;
}

GessoFont *gesso_font_decode(GBytes *bytes, const char *path, GessoDiagnostics *problems)
{
    static const GessoFontKind kind = {draw, kern, free_source};
    Source *source = g_new0(Source, 1);
    source->bytes = g_bytes_ref(bytes);
    const char *fault = open_face(source);
    if (fault) {
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path), "the font cannot be read: %s", fault);
        free_source(source);
        return NULL;
    }
    FT_Face face = source->face;
    const float em = face->units_per_EM;
    GessoFont *font = gesso_font_new(&kind, source, gesso_letter_sheet_new());
    font->ascent = CLAMP(face->ascender / em, 0.1f, LARGEST_EMS);
    font->descent = CLAMP(-face->descender / em, 0, LARGEST_EMS);
    font->line = CLAMP(face->height / em, 0.1f, LARGEST_EMS);
    const float digit = load(source, '0');
    font->cell = digit > 0.1f ? digit : 1;
    return font;
}

GessoFont *gesso_font_read(const char *path, GessoDiagnostics *problems)
{
    g_autoptr(GBytes) bytes = gesso_file_read(path, GESSO_MOST_FONT_BYTES, (GessoPlace){0}, problems);
    return bytes ? gesso_font_decode(bytes, path, problems) : NULL;
}

bool gesso_path_is_font(const char *path)
{
    return gesso_path_has_suffix(path, ".ttf") || gesso_path_has_suffix(path, ".otf") ||
           gesso_path_has_suffix(path, ".ttc");
}
