#include "runtime/terrain/files/tile-format.h"

#include <string.h>
#include <zstd.h>

#define SIDE ((size_t)GESSO_TILE_SIDE)
#define SAMPLES GESSO_TILE_SAMPLES
#define LIFT_PLANES 3 /* A lift's difference from its guess needs 19 bits. */
#define MAGIC "GTIL"

/* What its three earlier neighbours make of a sample if the four lie in one plane. Sums wrap round. */
static inline uint32_t guess(const uint32_t *samples, size_t at)
{
    const bool has_left = at % SIDE > 0;
    if (at < SIDE)
        return has_left ? samples[at - 1] : 0;
    return samples[at - SIDE] + (has_left ? samples[at - 1] - samples[at - SIDE - 1] : 0);
}

static uint8_t *grow(GByteArray *out, size_t size)
{
    g_byte_array_set_size(out, out->len + (guint)size);
    return out->data + out->len - size;
}

/* The sign goes into the lowest bit, so that the upper planes are nearly all zeros. */
static void write_lifts(const uint32_t *lifts, uint8_t *planes)
{
    for (size_t at = 0; at < SAMPLES; at++) {
        const uint32_t difference = lifts[at] - guess(lifts, at);
        const uint32_t folded = difference << 1 ^ (0U - (difference >> 31));
        for (size_t plane = 0; plane < LIFT_PLANES; plane++)
            planes[plane * SAMPLES + at] = (uint8_t)(folded >> 8 * plane);
    }
}

static GBytes *read_lifts(const uint8_t *planes)
{
    uint32_t *lifts = g_new(uint32_t, SAMPLES);
    for (size_t at = 0; at < SAMPLES; at++) {
        const uint32_t folded = planes[at] | planes[SAMPLES + at] << 8 | planes[2 * SAMPLES + at] << 16;
        const int32_t lift = (int32_t)(guess(lifts, at) + (folded >> 1 ^ (0U - (folded & 1))));
        lifts[at] = (uint32_t)CLAMP(lift, -UINT16_MAX, UINT16_MAX);
    }
    return g_bytes_new_take(lifts, sizeof *lifts * SAMPLES);
}

static void write_weights(const uint8_t *weights, uint8_t *plane)
{
    memcpy(plane, weights, SIDE);
    for (size_t at = SIDE; at < SAMPLES; at++)
        plane[at] = (uint8_t)(weights[at] - weights[at - SIDE]);
}

/* `taken` is the weight that earlier paints have at each sample. */
static GBytes *read_weights(const uint8_t *plane, uint8_t *taken)
{
    uint8_t *weights = g_malloc(SAMPLES);
    memcpy(weights, plane, SIDE);
    for (size_t at = SIDE; at < SAMPLES; at++)
        weights[at] = (uint8_t)(plane[at] + weights[at - SIDE]);
    for (size_t at = 0; at < SAMPLES; at++) {
        weights[at] = (uint8_t)MIN(weights[at], UINT8_MAX - taken[at]);
        taken[at] += weights[at];
    }
    return g_bytes_new_take(weights, SAMPLES);
}

GBytes *gesso_tile_record_format(const GessoTileContent *content)
{
    GByteArray *out = g_byte_array_new();
    gesso_write_raw(out, MAGIC, strlen(MAGIC));
    gesso_write_u32(out, GESSO_TILE_VERSION);
    gesso_write_u32(out, content->lifts ? LIFT_PLANES : 0);
    gesso_write_u32(out, (uint32_t)content->paint_count);
    for (size_t i = 0; i < content->paint_count; i++)
        gesso_write_u32(out, content->paints[i].key);
    if (content->lifts)
        write_lifts(g_bytes_get_data(content->lifts, NULL), grow(out, LIFT_PLANES * SAMPLES));
    for (size_t i = 0; i < content->paint_count; i++)
        write_weights(g_bytes_get_data(content->paints[i].weights, NULL), grow(out, SAMPLES));
    return g_byte_array_free_to_bytes(out);
}

static void *refuse(GessoDiagnostics *problems, const char *reason)
{
    gesso_diagnostics_error(problems, (GessoPlace){0}, "%s", reason);
    return NULL;
}

typedef struct {
    size_t lift_planes, paint_count;
    uint32_t keys[GESSO_TILE_MOST_PAINTS];
    const uint8_t *planes;
} Head;

static bool read_layout(GessoReader *in, Head *head)
{
    head->lift_planes = gesso_read_u32(in);
    head->paint_count = gesso_read_u32(in);
    if ((head->lift_planes != 0 && head->lift_planes != LIFT_PLANES) || head->paint_count > GESSO_TILE_MOST_PAINTS)
        return false;
    for (size_t i = 0; i < head->paint_count; i++) {
        head->keys[i] = gesso_read_u32(in);
        if (head->keys[i] <= (i > 0 ? head->keys[i - 1] : 0))
            return false;
    }
    head->planes = in->data;
    return !in->failed && in->left == (head->lift_planes + head->paint_count) * SAMPLES;
}

static bool read_head(GBytes *record, Head *head, GessoDiagnostics *problems)
{
    GessoReader in = gesso_reader_of(record);
    char magic[sizeof MAGIC] = "";
    gesso_read_raw(&in, magic, strlen(MAGIC));
    const uint32_t version = gesso_read_u32(&in);
    const bool is_tile = g_str_equal(magic, MAGIC) && version > 0;
    if (is_tile && version > GESSO_TILE_VERSION)
        gesso_diagnostics_error(problems, (GessoPlace){0},
                                "it has version %u, and this Gesso reads version %d; update Gesso", version,
                                GESSO_TILE_VERSION);
    else if (!is_tile || !read_layout(&in, head))
        refuse(problems, "it is no tile");
    else
        return true;
    return false;
}

bool gesso_tile_record_check(GBytes *record, GessoDiagnostics *problems)
{
    return read_head(record, &(Head){0}, problems);
}

GessoTileContent *gesso_tile_record_parse(GBytes *record, GessoDiagnostics *problems)
{
    Head head;
    if (!read_head(record, &head, problems))
        return NULL;
    GessoTileContent *content = gesso_tile_content_new();
    content->lifts = head.lift_planes > 0 ? read_lifts(head.planes) : NULL;
    content->paint_count = head.paint_count;
    g_autofree uint8_t *taken = g_malloc0(SAMPLES);
    for (size_t i = 0; i < head.paint_count; i++) {
        const uint8_t *plane = head.planes + (head.lift_planes + i) * SAMPLES;
        content->paints[i] = (GessoTilePaint){head.keys[i], read_weights(plane, taken)};
    }
    return content;
}

GBytes *gesso_tile_file_unpack(GBytes *file, GessoChecksum name, GessoDiagnostics *problems)
{
    static const char lfs_pointer[] = "version https://git-lfs";
    size_t packed_size = 0;
    const void *packed = g_bytes_get_data(file, &packed_size);
    if (packed_size >= strlen(lfs_pointer) && memcmp(packed, lfs_pointer, strlen(lfs_pointer)) == 0)
        return refuse(problems, "it is only a Git LFS pointer; run 'git lfs pull'");
    const unsigned long long size = packed_size > 0 ? ZSTD_getFrameContentSize(packed, packed_size) : 0;
    if (size == 0 || size > GESSO_TILE_MOST_BYTES)
        return refuse(problems, "it is damaged");
    void *data = g_malloc(size);
    g_autoptr(GBytes) record = g_bytes_new_take(data, size);
    if (ZSTD_decompress(data, size, packed, packed_size) != size ||
        !gesso_checksum_equal(gesso_checksum_of_bytes(record), name))
        return refuse(problems, "it is damaged");
    return g_steal_pointer(&record);
}

bool gesso_tile_name_parse(const char *text, GessoChecksum *name)
{
    enum { DIGITS = GESSO_TILE_NAME_DIGITS };
    *name = (GessoChecksum){0};
    for (int i = 0; i < DIGITS; i++) {
        const int digit = text ? g_ascii_xdigit_value(text[i]) : -1;
        if (digit < 0)
            return false;
        uint64_t *half = i < DIGITS / 2 ? &name->high : &name->low;
        *half = *half << 4 | (uint64_t)digit;
    }
    return text[DIGITS] == '\0';
}
