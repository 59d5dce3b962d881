#include "materials/supplied.h"

#include <glib.h>
#include <string.h>

typedef enum { SHAPE_MATRIX, SHAPE_SCALAR, SHAPE_VECTOR, SHAPE_TEXTURE, SHAPE_ANY } Shape;

/* Words are in lower case with no underscores, each between spaces. */
typedef struct {
    GessoSupplyKind kind;
    Shape shape;
    const char *semantics; /* Beside these, every usual name works as a semantic. */
    const char *names;
} Rule;

static const Rule rules[] = {
    {GESSO_SUPPLY_WORLD, SHAPE_MATRIX, " w ", " world model objecttoworld localtoworld "},
    {GESSO_SUPPLY_VIEW, SHAPE_MATRIX, " v ", " view worldtoview "},
    {GESSO_SUPPLY_PROJECTION, SHAPE_MATRIX, " p ", " projection proj "},
    {GESSO_SUPPLY_WORLD_VIEW, SHAPE_MATRIX, "", " worldview modelview wv "},
    {GESSO_SUPPLY_VIEW_PROJECTION, SHAPE_MATRIX, "", " viewprojection viewproj vp "},
    {GESSO_SUPPLY_WORLD_VIEW_PROJECTION, SHAPE_MATRIX, "",
     " worldviewprojection worldviewproj wvp modelviewprojection modelviewproj mvp "},
    {GESSO_SUPPLY_BONES, SHAPE_MATRIX, " worldarray worldmatrixarray ",
     " bones bonetransforms bonematrices bonepalette matrixpalette "},
    {GESSO_SUPPLY_TIME, SHAPE_SCALAR, " animationtime ", " time timer totaltime gametime "},
    {GESSO_SUPPLY_ELAPSED_TIME, SHAPE_SCALAR, "", " elapsedtime deltatime "},
    {GESSO_SUPPLY_CAMERA_POSITION, SHAPE_VECTOR, " worldcameraposition ",
     " cameraposition camerapos cameraposw campos eyeposition eyepos eyeposw eye viewposition viewpos "},
    {GESSO_SUPPLY_CAMERA_DIRECTION, SHAPE_VECTOR, " viewdirection ", " cameradirection cameradir "},
    {GESSO_SUPPLY_VIEWPORT_SIZE, SHAPE_VECTOR, " viewportpixelsize ", " viewportsize screensize resolution "},
    {GESSO_SUPPLY_LIGHT_DIRECTION, SHAPE_VECTOR, "", " lightdirection lightdir lightdirw "},
    {GESSO_SUPPLY_TO_LIGHT, SHAPE_VECTOR, "", " tolight lightvecw "},
    {GESSO_SUPPLY_LIGHT_POSITION, SHAPE_VECTOR, "", " lightposition lightpos lightposw "},
    {GESSO_SUPPLY_LIGHT_COLOUR, SHAPE_VECTOR, "", " lightcolour lightcolor "},
    {GESSO_SUPPLY_AMBIENT_COLOUR, SHAPE_VECTOR, " ambientcolour ambientcolor ", " ambientlight "},
    {GESSO_SUPPLY_ENVIRONMENT, SHAPE_TEXTURE, " environment ", ""},
    {GESSO_SUPPLY_ENVIRONMENT_MIPS, SHAPE_SCALAR, " environmentmips ", ""},
    {GESSO_SUPPLY_ENVIRONMENT_IRRADIANCE, SHAPE_VECTOR, " environmentirradiance ", ""},
    {GESSO_SUPPLY_PARTICLE_LIGHTS, SHAPE_MATRIX, " particlelights ", ""},
    {GESSO_SUPPLY_PARTICLE_BATCH, SHAPE_ANY, " particlebatch ", ""},
    {GESSO_SUPPLY_SHADE_PARTS, SHAPE_VECTOR, " shadeparts ", ""},
    {GESSO_SUPPLY_LEVEL, SHAPE_ANY, " gessolevel ", ""},
    {GESSO_SUPPLY_FRAME, SHAPE_ANY, " gessoframe ", ""},
    {GESSO_SUPPLY_MOUSE_POSITION, SHAPE_VECTOR, " mouseposition ", ""},
    {GESSO_SUPPLY_LEFT_MOUSE_DOWN, SHAPE_VECTOR, " leftmousedown ", ""},
    {GESSO_SUPPLY_RESET_PULSE, SHAPE_SCALAR, " resetpulse fxcomposerresetpulse ", ""},
};

static const GessoSemantic semantics[] = {
    {"World", "float4x4", "From the model to the world"},
    {"View", "float4x4", "From the world to the camera"},
    {"Projection", "float4x4", "From the camera to clip space"},
    {"WorldView", "float4x4", "From the model to the camera"},
    {"ViewProjection", "float4x4", "From the world to clip space"},
    {"WorldViewProjection", "float4x4", "From the model to clip space"},
    {"WorldInverse", "float4x4", "From the world to the model"},
    {"WorldInverseTranspose", "float4x4", "Takes normals from the model to the world"},
    {"WorldViewInverseTranspose", "float4x4", "Takes normals from the model to the camera"},
    {"ViewInverse", "float4x4", "From the camera to the world; row 3 is the camera's position"},
    {"Bones", "float4x3", "An array of skinning matrices"},
    {"Time", "float", "Seconds on the preview's clock"},
    {"ElapsedTime", "float", "Seconds since the frame before"},
    {"CameraPosition", "float3", "Where the camera is in the world"},
    {"CameraDirection", "float3", "The way the camera looks"},
    {"ViewportSize", "float4", "Width and height in pixels, then their reciprocals"},
    {"LightDirection", "float3", "The way the light travels"},
    {"ToLight", "float3", "The direction towards the light"},
    {"LightPosition", "float3", "Where the light is in the world"},
    {"LightColour", "float3", "The light's colour"},
    {"AmbientColour", "float3", "The colour of the light from all around"},
    {"Environment", "TextureCube", "Reflections, blurred for a higher roughness in each mip"},
    {"EnvironmentMips", "float", "How many mips the environment has"},
    {"EnvironmentIrradiance", "float3", "Nine coefficients of the environment's diffuse light"},
    {"ParticleLights", "float4x4", "Four matrices, whose rows are eight lights' places and radii, then their colours"},
    {"ShadeParts", "float2", "Factors for diffuse and specular light: 1, unless a debug view hides one"},
};

const GessoSemantic *gesso_supply_get_semantics(size_t *count)
{
    *count = G_N_ELEMENTS(semantics);
    return semantics;
}

static Shape shape_of(int rows, int columns)
{
    if (rows == 0)
        return SHAPE_TEXTURE;
    if (rows > 1)
        return SHAPE_MATRIX;
    return columns > 1 ? SHAPE_VECTOR : SHAPE_SCALAR;
}

static GessoSupplyKind find_word(const char *word, Shape shape, bool is_semantic)
{
    g_autofree char *spaced = g_strconcat(" ", word, " ", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++) {
        const Rule *rule = &rules[i];
        const bool fits = rule->shape == shape || rule->shape == SHAPE_ANY;
        if (fits && (strstr(rule->names, spaced) || (is_semantic && strstr(rule->semantics, spaced))))
            return rule->kind;
    }
    return GESSO_SUPPLY_NOTHING;
}

static bool remove_either(GString *word, const char *long_form, const char *short_form)
{
    return g_string_replace(word, long_form, "", 1) > 0 || g_string_replace(word, short_form, "", 1) > 0;
}

static bool remove_ending(GString *word, const char *ending)
{
    const bool found = g_str_has_suffix(word->str, ending);
    if (found)
        g_string_truncate(word, word->len - strlen(ending));
    return found;
}

/* "worldinvtransposematrix", "invview", "worlditxf" and the like. */
static GessoSupply find_matrix(const char *text, bool is_semantic)
{
    GessoSupply supply = {.kind = find_word(text, SHAPE_MATRIX, is_semantic)};
    if (supply.kind)
        return supply;
    g_autoptr(GString) word = g_string_new(text);
    remove_either(word, "matrix", "mtx");
    remove_either(word, "transform", "xf");
    remove_ending(word, "mat");
    supply.inverse = remove_either(word, "inverse", "inv");
    supply.transpose = remove_either(word, "transpose", "trans");
    if (g_str_equal(word->str, "normal"))
        return (GessoSupply){.kind = GESSO_SUPPLY_WORLD, .inverse = true, .transpose = true};
    if (remove_ending(word, "it"))
        supply.inverse = supply.transpose = true;
    else if (remove_ending(word, "i"))
        supply.inverse = true;
    supply.kind = find_word(word->str, SHAPE_MATRIX, is_semantic);
    return supply;
}

static GessoSupply find_text(const char *text, Shape shape, bool is_semantic)
{
    g_autoptr(GString) word = g_string_ascii_down(g_string_new(text));
    g_string_replace(word, "_", "", 0);
    if (shape == SHAPE_MATRIX)
        return find_matrix(word->str, is_semantic);
    return (GessoSupply){.kind = find_word(word->str, shape, is_semantic)};
}

/* A prefix is what stands before the first capital or up to an underscore: g_mWorld, matView, u_time. */
static const char *skip_prefix(const char *name)
{
    static const char *const prefixes[] = {"g", "m", "u", "f", "v", "gm", "gf", "gv", "mat", "mtx", "vec", "cb", ""};
    const size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz");
    for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++)
        if (strlen(prefixes[i]) == length && strncmp(name, prefixes[i], length) == 0)
            return name + length + (name[length] == '_');
    return name;
}

GessoSupply gesso_supply_find(const char *semantic, const char *name, int rows, int columns)
{
    const Shape shape = shape_of(rows, columns);
    GessoSupply supply = semantic ? find_text(semantic, shape, true) : (GessoSupply){0};
    while (!supply.kind && name) {
        supply = find_text(name, shape, false);
        const char *rest = skip_prefix(name);
        name = rest == name ? NULL : rest;
    }
    return supply.kind ? supply : (GessoSupply){0};
}
