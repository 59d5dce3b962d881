/* Triangles in memory: right-handed, Y up, anticlockwise from outside, UV origin at the top left.
 * A mesh does not change once it is shared, so any thread may read it. */
#pragma once

#include "resources/core/diagnostics.h"

typedef enum {
    GESSO_STREAM_POSITION, /* 3 floats */
    GESSO_STREAM_NORMAL,   /* 3 */
    GESSO_STREAM_TANGENT,  /* 4: along +U; cross(normal, tangent) * w points up the picture (-V), as in glTF */
    GESSO_STREAM_UV,       /* 2 */
    GESSO_STREAM_UV2,      /* 2 */
    GESSO_STREAM_COLOUR,   /* 4 */
    GESSO_STREAM_JOINTS,   /* 4 */
    GESSO_STREAM_WEIGHTS,  /* 4 */
    GESSO_STREAM_COUNT,
} GessoStream;

/* Which streams a mesh has beside its positions. */
typedef enum {
    GESSO_HAS_NORMAL = 1 << 0,
    GESSO_HAS_TANGENT = 1 << 1,
    GESSO_HAS_UV = 1 << 2,
    GESSO_HAS_UV2 = 1 << 3,
    GESSO_HAS_COLOUR = 1 << 4,
    GESSO_HAS_SKIN = 1 << 5,
    GESSO_HAS_PARTICLE = 1 << 6, /* No stream: the vertices are made from particle records. */
} GessoVertexFlag;
typedef uint32_t GessoVertexFormat;

#define GESSO_SHAPE_FORMAT (GESSO_HAS_NORMAL | GESSO_HAS_TANGENT | GESSO_HAS_UV)
#define GESSO_PARTICLE_FORMAT (GESSO_SHAPE_FORMAT | GESSO_HAS_COLOUR | GESSO_HAS_PARTICLE) /* Of every emitter. */

typedef struct {
    float min[3], max[3];
    float centre[3], radius; /* A sphere that holds every vertex, about the middle of the box. */
} GessoBounds;

GessoBounds gesso_bounds_of_box(const float min[3], const float max[3]); /* The sphere holds its corners. */

typedef struct {
    GessoVertexFormat format;
    uint32_t vertex_count, index_count;
    float *streams[GESSO_STREAM_COUNT]; /* NULL where absent. */
    uint32_t *indices;
    GessoBounds bounds;
    uint64_t serial; /* Unique in this process; caches know a mesh by it. */
} GessoMesh;

GessoMesh *gesso_mesh_new(GessoVertexFormat format, uint32_t vertex_count, uint32_t index_count); /* All zero. */
GessoMesh *gesso_mesh_ref(GessoMesh *mesh);
void gesso_mesh_unref(GessoMesh *mesh);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoMesh, gesso_mesh_unref)

int gesso_stream_get_width(GessoStream stream); /* Floats per vertex. */
bool gesso_format_has_stream(GessoVertexFormat format, GessoStream stream);
void gesso_mesh_update_bounds(GessoMesh *mesh);

void gesso_mesh_write(const GessoMesh *mesh, GByteArray *out);
GessoMesh *gesso_mesh_read(GessoReader *in); /* NULL on failure. */
