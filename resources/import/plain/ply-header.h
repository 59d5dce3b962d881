/* What a PLY file says that it holds. */
#pragma once

#include "resources/import/plain/scanner.h"

typedef enum {
    GESSO_PLY_INT8,
    GESSO_PLY_UINT8,
    GESSO_PLY_INT16,
    GESSO_PLY_UINT16,
    GESSO_PLY_INT32,
    GESSO_PLY_UINT32,
    GESSO_PLY_FLOAT,
    GESSO_PLY_DOUBLE,
    GESSO_PLY_NO_TYPE,
} GessoPlyType;

static inline size_t gesso_ply_type_get_size(GessoPlyType type)
{
    static const guint8 sizes[] = {1, 1, 2, 2, 4, 4, 4, 8, 0};
    return sizes[type];
}

/* What a property means. Those of one stream follow each other. */
typedef enum {
    GESSO_PLY_X,
    GESSO_PLY_NX = GESSO_PLY_X + 3,
    GESSO_PLY_U = GESSO_PLY_NX + 3,
    GESSO_PLY_RED = GESSO_PLY_U + 2,
    GESSO_PLY_ALPHA = GESSO_PLY_RED + 3,
    GESSO_PLY_CORNERS, /* A list, as is the next. */
    GESSO_PLY_CORNER_UVS,
    GESSO_PLY_UNUSED,
} GessoPlyRole;

typedef struct {
    GessoPlyRole role;
    GessoPlyType type;
    GessoPlyType count_type; /* Of a list; else none. */
    double scale;            /* Brings a colour to the range of 0 to 1. */
} GessoPlyProperty;

typedef enum { GESSO_PLY_VERTICES, GESSO_PLY_FACES, GESSO_PLY_STRIPS, GESSO_PLY_OTHERS } GessoPlyElementKind;

typedef struct {
    GessoPlyElementKind kind;
    size_t count; /* The file is long enough for it. */
    guint first_property, property_count;
    unsigned roles; /* A bit for each. */
} GessoPlyElement;

typedef struct {
    bool is_text, is_big_endian;
    GArray *elements, *properties;
    GessoPlyElement vertices;
    char *texture; /* Or NULL. */
} GessoPlyHeader;

/* Returns a fault and leaves `file` there, or NULL and leaves it at the body. `header` is all zero before. */
const char *gesso_ply_header_read(GessoPlyHeader *header, GessoSpan *file);
void gesso_ply_header_clear(GessoPlyHeader *header);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GessoPlyHeader, gesso_ply_header_clear)
