#include "resources/import/ply-check.h"

#include <glib.h>
#include <string.h>

typedef struct {
    int count_size; /* In bytes; 0 unless this is a list. */
    int value_size;
} Property;

typedef struct {
    guint64 count;
    guint first_property, end_property;
} Element;

typedef struct {
    const char *next, *end;
    bool text, big_endian;
    GArray *elements, *properties;
} Walk;

enum { WORD_CAPACITY = 32 };

/* A longer word is cut short. False at the end of the file. */
static bool read_word(Walk *walk, char word[WORD_CAPACITY])
{
    while (walk->next < walk->end && g_ascii_isspace(*walk->next))
        walk->next++;
    size_t length = 0;
    for (; walk->next < walk->end && !g_ascii_isspace(*walk->next); walk->next++) {
        if (length + 1 < WORD_CAPACITY)
            word[length++] = *walk->next;
    }
    word[length] = '\0';
    return length > 0;
}

static void skip_line(Walk *walk)
{
    while (walk->next < walk->end && *walk->next != '\n' && *walk->next != '\r')
        walk->next++;
    if (walk->next + 1 < walk->end && walk->next[0] == '\r' && walk->next[1] == '\n')
        walk->next++;
    if (walk->next < walk->end)
        walk->next++;
}

/* 0 for an unknown type. */
static int get_type_size(const char *type)
{
    static const struct {
        const char *name;
        int size;
    } types[] = {{"char", 1},  {"int8", 1},  {"short", 2},   {"int16", 2},  {"int", 4},
                 {"int32", 4}, {"float", 4}, {"float32", 4}, {"double", 8}, {"float64", 8}};
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        if (g_str_equal(type + (type[0] == 'u'), types[i].name))
            return types[i].size;
    }
    return 0;
}

static bool read_property(Walk *walk)
{
    char word[WORD_CAPACITY];
    Property property = {0};
    read_word(walk, word);
    if (g_str_equal(word, "list")) {
        read_word(walk, word);
        property.count_size = get_type_size(word);
        read_word(walk, word);
    }
    property.value_size = get_type_size(word);
    if (walk->elements->len == 0 || property.value_size == 0)
        return false;
    g_array_append_val(walk->properties, property);
    g_array_index(walk->elements, Element, walk->elements->len - 1).end_property++;
    return true;
}

static bool read_header(Walk *walk)
{
    char word[WORD_CAPACITY];
    while (read_word(walk, word)) {
        const bool last = g_str_equal(word, "end_header");
        if (g_str_equal(word, "format")) {
            read_word(walk, word);
            walk->text = g_str_equal(word, "ascii");
            walk->big_endian = g_str_equal(word, "binary_big_endian");
        } else if (g_str_equal(word, "element")) {
            read_word(walk, word);
            read_word(walk, word);
            const Element element = {g_ascii_strtoull(word, NULL, 10), walk->properties->len, walk->properties->len};
            g_array_append_val(walk->elements, element);
        } else if (g_str_equal(word, "property") && !read_property(walk)) {
            return false;
        }
        skip_line(walk);
        if (last)
            return true;
    }
    return false;
}

/* `value` means something only for a whole number without a sign. */
static bool read_value(Walk *walk, int size, guint64 *value)
{
    if (walk->text) {
        char word[WORD_CAPACITY];
        const bool found = read_word(walk, word);
        *value = g_ascii_strtoull(word, NULL, 10);
        return found;
    }
    if (walk->end - walk->next < size)
        return false;
    *value = 0;
    for (int i = 0; i < size; i++)
        *value = *value << 8 | (guint8)walk->next[walk->big_endian ? i : size - 1 - i];
    walk->next += size;
    return true;
}

static bool skip_property(Walk *walk, const Property *property)
{
    guint64 count = 1;
    if (property->count_size > 0 && !read_value(walk, property->count_size, &count))
        return false;
    for (guint64 value = 0; count > 0; count--) {
        if (!read_value(walk, property->value_size, &value))
            return false;
    }
    return true;
}

static bool skip_element(Walk *walk, const Element *element)
{
    if (element->first_property == element->end_property)
        return element->count == 0;
    for (guint64 left = element->count; left > 0; left--) {
        for (guint i = element->first_property; i < element->end_property; i++) {
            if (!skip_property(walk, &g_array_index(walk->properties, Property, i)))
                return false;
        }
    }
    return true;
}

bool gesso_ply_is_whole(const char *data, size_t size)
{
    g_autoptr(GArray) elements = g_array_new(FALSE, FALSE, sizeof(Element));
    g_autoptr(GArray) properties = g_array_new(FALSE, FALSE, sizeof(Property));
    Walk walk = {.next = data, .end = data + size, .elements = elements, .properties = properties};
    bool whole = read_header(&walk);
    for (guint i = 0; whole && i < elements->len; i++)
        whole = skip_element(&walk, &g_array_index(elements, Element, i));
    return whole;
}
