#include "materials/vertex-sources.h"

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})
#define PARTICLE(semantic, member, value)                                                                              \
    {                                                                                                                  \
        NAMES(semantic), GESSO_NO_STREAM, .particle = (member), .constant = (value)                                    \
    }

static const char *const placements[] = {"GESSO_PLACEMENT0", "GESSO_PLACEMENT1", "GESSO_PLACEMENT2", NULL};

static const GessoVertexSource sources[] = {
    {NAMES("POSITION0", "SV_POSITION0", "POS0", "POSITIONT0", "VERTEX0"), GESSO_STREAM_POSITION, .absent = {0, 0, 0, 1},
     .particle = "Position"},
    {NAMES("NORMAL0", "NORM0"), GESSO_STREAM_NORMAL, .absent = {0, 0, 1, 1}, .particle = "Normal"},
    {NAMES("TANGENT0"), GESSO_STREAM_TANGENT, .absent = {1, 0, 0, 1}, .particle = "Tangent"},
    {NAMES("BINORMAL0", "BITANGENT0"), GESSO_STREAM_BINORMAL, .absent = {0, 1, 0, 1}, .particle = "Binormal"},
    {NAMES("TEXCOORD0", "UV0", "TEX0", "TEXTURE0"), GESSO_STREAM_UV, .absent = {0, 0, 0, 1}, .particle = "UV"},
    {NAMES("TEXCOORD1", "UV1", "TEX1", "TEXTURE1"), GESSO_STREAM_UV2, .absent = {0, 0, 0, 1}},
    {NAMES("COLOR0", "COLOUR0", "COL0", "DIFFUSE0"), GESSO_STREAM_COLOUR, .absent = {1, 1, 1, 1}, .particle = "Colour"},
    {NAMES("BLENDINDICES0", "BONEINDICES0", "BONEIDS0", "BONES0", "JOINTS0"), GESSO_STREAM_JOINTS,
     .absent = {0, 0, 0, 0}},
    {NAMES("BLENDWEIGHT0", "BLENDWEIGHTS0", "BONEWEIGHTS0", "WEIGHTS0", "WEIGHT0"), GESSO_STREAM_WEIGHTS,
     .absent = {1, 0, 0, 0}},
    /* The rows of an instance's matrix. The fourth is the same as any unknown input. */
    {NAMES("WORLD0"), GESSO_NO_STREAM, .absent = {1, 0, 0, 0}},
    {NAMES("WORLD1"), GESSO_NO_STREAM, .absent = {0, 1, 0, 0}},
    {NAMES("WORLD2"), GESSO_NO_STREAM, .absent = {0, 0, 1, 0}},
    {placements, GESSO_NO_STREAM, .absent = {0}},
    /* A mesh is like a particle at rest, in the middle of its life. */
    {NAMES("PARTICLE_NEXT_UV0"), GESSO_STREAM_UV, .absent = {0, 0, 0, 1}, .particle = "NextUV"},
    {NAMES("PARTICLE_WHOLE_UV0"), GESSO_STREAM_UV, .absent = {0, 0, 0, 1}, .particle = "WholeUV"},
    PARTICLE("PARTICLE_FRAME_BLEND0", "FrameBlend", "0"),
    PARTICLE("PARTICLE_LIFE0", "Life", "0.5"),
    PARTICLE("PARTICLE_RANDOM0", "Random", "0.5"),
    PARTICLE("PARTICLE_SIZE0", "Size", "1"),
    PARTICLE("PARTICLE_VELOCITY0", "Velocity", "0"),
    PARTICLE("PARTICLE_CUSTOM0", "Custom", "0"),
    {NAMES("PARTICLE_CENTRE0", "PARTICLE_CENTER0"), GESSO_NO_STREAM, .particle = "Centre", .constant = "0, 0, 0, 1"},
};

static const GessoVertexSource unknown_source = {NULL, GESSO_NO_STREAM, .absent = {0, 0, 0, 1}};

const GessoVertexSource *gesso_vertex_source_find(const char *semantic)
{
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++)
        if (g_strv_contains(sources[i].semantics, semantic))
            return &sources[i];
    return &unknown_source;
}

int gesso_vertex_source_find_placement(const char *semantic)
{
    for (int row = 0; placements[row]; row++)
        if (g_str_equal(placements[row], semantic))
            return row;
    return -1;
}
