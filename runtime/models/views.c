#include "runtime/models/staging.h"

#define DIRECTION_KEY "Red is +X, green is up and blue is +Z"
#define LEVEL_KEY "Black is 0 and white is 1"
#define CHECKER_KEY "Squares should be square, even and readable; striped chunks have no such UVs"
#define LAYOUT_KEY "Blue is upright and red is mirrored; overlaps are brighter"

const GessoModelView gesso_model_views[] = {
    {"lit", "Lit", "As it would look in a game", "Lighting", .shown = GESSO_SHOWN_LIT},
    {"diffuse", "Diffuse Only", "The light that the surface scatters", "Lighting", .shown = GESSO_SHOWN_DIFFUSE},
    {"specular", "Specular Only", "Highlights and reflections", "Lighting", .shown = GESSO_SHOWN_SPECULAR},

    {"base-colour", "Base Colour", "The colour, with no light", "Material", .is_channel = true,
     .shown = GESSO_SHOWN_COLOUR},
    {"alpha", "Alpha", "The alpha of the base colour, whatever the alpha mode", "Material", LEVEL_KEY,
     .is_channel = true, .shown = GESSO_SHOWN_OPACITY},
    {"metallic", "Metallic", "How much of a metal it is", "Material", LEVEL_KEY, .is_channel = true,
     .shown = GESSO_SHOWN_METALLIC},
    {"roughness", "Roughness", "How much it blurs reflections", "Material", LEVEL_KEY, .is_channel = true,
     .shown = GESSO_SHOWN_ROUGHNESS},
    {"occlusion", "Occlusion", "How much of the environment reaches it", "Material", LEVEL_KEY, .is_channel = true,
     .shown = GESSO_SHOWN_OCCLUSION},
    {"emissive", "Emissive", "The light that it gives off", "Material", .is_channel = true,
     .shown = GESSO_SHOWN_EMISSION},
    {"normal-map", "Normal Map", "The texels of the normal map", "Material", .is_channel = true,
     .shown = GESSO_SHOWN_NORMAL_MAP},
    {"mapped-normals", "Mapped Normals", "The normals as the normal map bends them", "Material", DIRECTION_KEY,
     .is_channel = true, .shown = GESSO_SHOWN_MAPPED_NORMALS},

    {"wireframe", "Wireframe", "The edges of the triangles", "Geometry", .shown = GESSO_SHOWN_EDGES},
    {"normals", "Normals", "The normals of the vertices, as colours", "Geometry", DIRECTION_KEY,
     .shown = GESSO_SHOWN_NORMALS},
    {"tangents", "Tangents", "The tangents, or the way that U grows where there are none", "Geometry", DIRECTION_KEY,
     .shown = GESSO_SHOWN_TANGENTS},
    {"vectors", "Vertex Vectors", "Normals and tangents as lines", "Geometry",
     "Blue is the normal, red the tangent and green the bitangent", .shown = GESSO_SHOWN_VECTORS},
    {"back-faces", "Back Faces", "Finds flipped triangles and holes", "Geometry", "Blue is outside and red is inside",
     .shown = GESSO_SHOWN_BACK_FACES},
    {"vertex-colours", "Vertex Colours", "The colours of the vertices alone", "Geometry", "Striped chunks have none",
     .shown = GESSO_SHOWN_VERTEX_COLOURS},
    {"bone-weights", "Bone Weights", "Which bones move each vertex", "Geometry",
     "Each bone has a colour; a chosen bone runs from blue at 0 to red at 1", .shown = GESSO_SHOWN_ALL_BONES},
    {"overdraw", "Overdraw", "How many triangles cover each pixel", "Geometry",
     "Dark blue is 1, blue 2, teal 4, green 8, yellow 16, red 32 and white 64", .shown = GESSO_SHOWN_OVERDRAW},

    {"uv-checker", "UV Checker", "Finds stretched and mirrored UVs", "UVs", CHECKER_KEY, .shown = GESSO_SHOWN_CHECKER},
    {"uv-layout", "UV Layout", "The triangles where they lie in the texture", "UVs", LAYOUT_KEY, .is_flat = true,
     .shown = GESSO_SHOWN_LAYOUT},
    {"uv2-checker", "Second UV Checker", "The checker on the second UV set", "UVs", CHECKER_KEY,
     .shown = GESSO_SHOWN_CHECKER, .uv_set = 1},
    {"uv2-layout", "Second UV Layout", "The layout of the second UV set", "UVs", LAYOUT_KEY, .is_flat = true,
     .shown = GESSO_SHOWN_LAYOUT, .uv_set = 1},
    {"texel-density", "Texel Density", "Texels to a metre; a chunk with no map is given one of 1024 x 1024", "UVs",
     "Texels to a metre: blue 64, cyan 256, green 1024, yellow 4096, red 16384", .shown = GESSO_SHOWN_DENSITY},
    {0},
};

int gesso_model_view_find(const char *name)
{
    for (int i = 0; gesso_model_views[i].name; i++)
        if (g_strcmp0(gesso_model_views[i].name, name) == 0)
            return i;
    return -1;
}

void gesso_model_view_set_scene(const GessoModelView *view, GessoScene *scene)
{
    scene->shows_data = view->shown < GESSO_SHOWN_LIT;
    scene->overdraw = view->shown == GESSO_SHOWN_OVERDRAW;
    scene->shade_parts = GESSO_SHADE_ALL;
    if (view->shown == GESSO_SHOWN_DIFFUSE)
        scene->shade_parts = GESSO_SHADE_DIFFUSE;
    if (view->shown == GESSO_SHOWN_SPECULAR)
        scene->shade_parts = GESSO_SHADE_SPECULAR;
}
