/* Apple's binary property list. Only the plain values of the outermost dictionary are read. A general reader expands
 * shared lists, which lets a file of a few hundred bytes fill all memory. */
#include "resources/import/particles/design.h"

#include <string.h>

/* An object's first byte has its type in the high half, and a size or a count in the low half. */
enum { SINGLETON = 0, INTEGER = 1, REAL = 2, DATA = 4, ASCII = 5, UTF16 = 6, DICTIONARY = 13 };
enum { TRUE_VALUE = 9, COUNT_FOLLOWS = 15 };

/* Where things stand in the trailer. */
enum { OFFSET_WIDTH = 6, REFERENCE_WIDTH = 7, OBJECT_COUNT = 8, TOP_OBJECT = 16, OFFSET_TABLE = 24, TRAILER_SIZE = 32 };

typedef struct {
    const uint8_t *data;
    size_t size;
    uint64_t offset_width, reference_width, object_count, offset_table;
    size_t budget; /* Bytes of text still allowed, as many keys can share one long value. */
    bool failed;
} List;

typedef struct {
    int type;
    uint64_t count;
    uint64_t start; /* Of its content. */
} Object;

static bool holds(List *list, uint64_t start, uint64_t count, uint64_t width)
{
    if (start > list->size || width == 0 || count > (list->size - start) / width)
        list->failed = true;
    return !list->failed;
}

/* Big-endian. Of a wider one, the low 64 bits. */
static uint64_t read_whole(List *list, uint64_t start, uint64_t width)
{
    uint64_t whole = 0;
    for (uint64_t i = 0; i < width && holds(list, start, 1, width); i++)
        whole = whole << 8 | list->data[start + i];
    return whole;
}

static Object find_object(List *list, uint64_t index)
{
    list->failed = list->failed || index >= list->object_count;
    const uint64_t offset = read_whole(list, list->offset_table + index * list->offset_width, list->offset_width);
    const uint64_t marker = read_whole(list, offset, 1);
    Object object = {(int)(marker >> 4), marker & 15, offset + 1};
    if (object.type >= DATA && object.count == COUNT_FOLLOWS) {
        const uint64_t width = (uint64_t)1 << (read_whole(list, object.start, 1) & 3);
        object.count = read_whole(list, object.start + 1, width);
        object.start += 1 + width;
    }
    return object;
}

static char *read_number(List *list, Object object)
{
    const uint64_t width = (uint64_t)1 << object.count;
    const uint64_t bits = read_whole(list, object.start, width);
    if (object.type == INTEGER)
        return g_strdup_printf("%" G_GINT64_FORMAT, (gint64)bits);
    float narrow = 0;
    double wide = 0;
    memcpy(&narrow, &(uint32_t){(uint32_t)bits}, sizeof narrow);
    memcpy(&wide, &bits, sizeof wide);
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return g_strdup(g_ascii_dtostr(text, sizeof text, width == sizeof narrow ? narrow : wide));
}

static char *read_run(List *list, Object object)
{
    const size_t width = object.type == UTF16 ? 2 : 1;
    if (!holds(list, object.start, object.count, width) || object.count * width > list->budget) {
        list->failed = true;
        return NULL;
    }
    const uint8_t *bytes = list->data + object.start;
    const size_t size = object.count * width;
    list->budget -= size;
    if (object.type == DATA)
        return g_base64_encode(bytes, size);
    if (object.type == ASCII)
        return g_utf8_make_valid((const char *)bytes, (gssize)size);
    return g_convert((const char *)bytes, (gssize)size, "UTF-8", "UTF-16BE", NULL, NULL, NULL);
}

/* As an XML list would write it; NULL for what is not a plain value. */
static char *read_text(List *list, uint64_t reference_start)
{
    const Object object = find_object(list, read_whole(list, reference_start, list->reference_width));
    if (object.type == SINGLETON)
        return g_strdup(object.count == TRUE_VALUE ? "true" : "false");
    if (object.type == INTEGER || object.type == REAL)
        return read_number(list, object);
    return object.type >= DATA && object.type <= UTF16 ? read_run(list, object) : NULL;
}

static Object find_top(List *list)
{
    const uint64_t trailer = list->size - TRAILER_SIZE;
    list->offset_width = read_whole(list, trailer + OFFSET_WIDTH, 1);
    list->reference_width = read_whole(list, trailer + REFERENCE_WIDTH, 1);
    list->object_count = read_whole(list, trailer + OBJECT_COUNT, 8);
    list->offset_table = read_whole(list, trailer + OFFSET_TABLE, 8);
    holds(list, list->offset_table, list->object_count, list->offset_width);
    const Object top = find_object(list, read_whole(list, trailer + TOP_OBJECT, 8));
    holds(list, top.start, top.count, 2 * list->reference_width);
    return top;
}

bool gesso_design_read_binary_plist(GessoDesign *design, GBytes *bytes)
{
    List list = {.budget = GESSO_MAX_DESIGN_BYTES};
    list.data = g_bytes_get_data(bytes, &list.size);
    list.failed = list.size < TRAILER_SIZE;
    const Object top = find_top(&list);
    for (uint64_t i = 0; !list.failed && top.type == DICTIONARY && i < top.count; i++) {
        g_autofree char *key = read_text(&list, top.start + i * list.reference_width);
        g_autofree char *text = read_text(&list, top.start + (top.count + i) * list.reference_width);
        list.failed = list.failed || !key;
        if (!list.failed && !gesso_design_add(design, key, key, text, 0))
            return false;
    }
    if (list.failed)
        gesso_diagnostics_error(design->problems, GESSO_IN_FILE(design->path),
                                "this binary .plist is cut off or damaged; export it again");
    return !list.failed;
}
