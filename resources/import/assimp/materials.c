#include "resources/import/assimp/scene.h"
#include "resources/import/readers.h"

#include <stdlib.h>
#include <string.h>

/* These three take Assimp's AI_MATKEY macros, which give the key, the kind of texture and its index. */
static const struct aiMaterialProperty *find_property(const struct aiMaterial *source, const char *key, unsigned kind,
                                                      unsigned index)
{
    for (unsigned i = 0; i < source->mNumProperties; i++) {
        const struct aiMaterialProperty *property = source->mProperties[i];
        if (property->mSemantic == kind && property->mIndex == index && g_str_equal(property->mKey.data, key))
            return property;
    }
    return NULL;
}

static const char *get_text(const struct aiMaterial *source, const char *key, unsigned kind, unsigned index)
{
    const struct aiMaterialProperty *property = find_property(source, key, kind, index);
    const bool is_text = property && property->mType == aiPTI_String && property->mDataLength > sizeof(uint32_t) + 1;
    return is_text ? property->mData + sizeof(uint32_t) : NULL;
}

static int get_integer(const struct aiMaterial *source, const char *key, unsigned kind, unsigned index)
{
    const struct aiMaterialProperty *property = find_property(source, key, kind, index);
    int32_t value = 0;
    if (property && property->mDataLength == 1)
        return property->mData[0] != 0;
    if (property && property->mDataLength == sizeof value)
        memcpy(&value, property->mData, sizeof value);
    return value;
}

/* Leaves `values` as they are if the material has none. */
static bool read_floats(float *values, size_t count, const struct aiMaterial *source, const char *key, unsigned kind,
                        unsigned index)
{
    const struct aiMaterialProperty *property = find_property(source, key, kind, index);
    if (!property || property->mType != aiPTI_Float || property->mDataLength < sizeof(float) * count)
        return false;
    memcpy(values, property->mData, sizeof(float) * count);
    return true;
}

static const char *get_file_name(const char *path)
{
    const char *name = path;
    for (const char *c = path; *c; c++) {
        if (*c == '/' || *c == '\\')
            name = c + 1;
    }
    return name;
}

static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *name)
{
    if (name[0] == '*') {
        const unsigned long index = strtoul(name + 1, NULL, 10);
        return index < scene->mNumTextures ? scene->mTextures[index] : NULL;
    }
    const struct aiTexture *namesake = NULL;
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        const char *own = scene->mTextures[i]->mFilename.data;
        if (g_str_equal(own, name))
            return scene->mTextures[i];
        if (g_str_equal(get_file_name(own), get_file_name(name)))
            namesake = scene->mTextures[i];
    }
    return namesake;
}

static int add_image(GessoAssimpScene *work, const char *name)
{
    const struct aiTexture *texture = find_embedded(work->scene, name);
    const bool is_file = texture && texture->mHeight == 0 && texture->mWidth > 0;
    const int index = gesso_model_add_image(work->model, name);
    GessoModelImage *image = gesso_model_get_image(work->model, index);
    if (is_file && !image->embedded)
        image->embedded = g_bytes_new(texture->pcData, texture->mWidth);
    return index;
}

static GessoMapAddress convert_address(int mode)
{
    if (mode == aiTextureMapMode_Mirror)
        return GESSO_MAP_MIRROR;
    return mode == aiTextureMapMode_Wrap ? GESSO_MAP_WRAP : GESSO_MAP_CLAMP;
}

/* Assimp's V runs upwards, and it turns a texture about its middle. */
static void read_transform(const struct aiMaterial *source, enum aiTextureType kind, float out[6])
{
    float given[5] = {0, 0, 1, 1, 0}; /* Offset, scale, angle. */
    if (!read_floats(given, 5, source, AI_MATKEY_UVTRANSFORM(kind, 0)) || given[2] == 0 || given[3] == 0)
        return;
    const float c = cosf(given[4]);
    const float s = sinf(given[4]);
    const float u[3] = {given[2] * c, -given[2] * s, given[2] * (1 - c + s) / 2 + given[0]};
    const float v[3] = {given[3] * s, given[3] * c, given[3] * (1 - c - s) / 2 + given[1]};
    const float flipped[6] = {u[0], -u[1], u[1] + u[2], -v[0], v[1], 1 - v[1] - v[2]};
    memcpy(out, flipped, sizeof flipped);
}

static bool read_map(GessoAssimpScene *work, const struct aiMaterial *source, enum aiTextureType kind,
                     GessoModelMap *map)
{
    const char *name = get_text(source, AI_MATKEY_TEXTURE(kind, 0));
    if (!name || map->image >= 0)
        return false;
    map->image = add_image(work, name);
    map->uv_set = get_integer(source, AI_MATKEY_UVWSRC(kind, 0)) == 1;
    map->address[0] = convert_address(get_integer(source, AI_MATKEY_MAPPINGMODE_U(kind, 0)));
    map->address[1] = convert_address(get_integer(source, AI_MATKEY_MAPPINGMODE_V(kind, 0)));
    read_transform(source, kind, map->transform);
    return true;
}

static void read_maps(GessoAssimpScene *work, const struct aiMaterial *source, GessoModelMaterial *material)
{
    static const struct {
        enum aiTextureType from;
        GessoMapKind to;
    } kinds[] = {
        {aiTextureType_BASE_COLOR, GESSO_MAP_COLOUR},       {aiTextureType_DIFFUSE, GESSO_MAP_COLOUR},
        {aiTextureType_NORMALS, GESSO_MAP_NORMAL},          {aiTextureType_NORMAL_CAMERA, GESSO_MAP_NORMAL},
        {aiTextureType_EMISSION_COLOR, GESSO_MAP_EMISSIVE}, {aiTextureType_EMISSIVE, GESSO_MAP_EMISSIVE},
        {aiTextureType_LIGHTMAP, GESSO_MAP_OCCLUSION},      {aiTextureType_AMBIENT_OCCLUSION, GESSO_MAP_OCCLUSION},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        read_map(work, source, kinds[i].from, &material->maps[kinds[i].to]);
}

static float find_roughness(const struct aiMaterial *source)
{
    float roughness = 1;
    float shininess = 0;
    float specular[3] = {0};
    if (read_floats(&roughness, 1, source, AI_MATKEY_ROUGHNESS_FACTOR))
        return roughness;
    read_floats(specular, 3, source, AI_MATKEY_COLOR_SPECULAR);
    read_floats(&shininess, 1, source, AI_MATKEY_SHININESS);
    return specular[0] + specular[1] + specular[2] > 0 ? gesso_roughness_from_shininess(shininess) : 1;
}

int gesso_assimp_add_material(GessoAssimpScene *work, const struct aiMaterial *source)
{
    GessoModelMaterial material = gesso_model_material_get_plain();
    material.name = g_strdup(get_text(source, AI_MATKEY_NAME));
    read_maps(work, source, &material);
    if (material.maps[GESSO_MAP_COLOUR].image < 0 && !read_floats(material.colour, 3, source, AI_MATKEY_BASE_COLOR))
        read_floats(material.colour, 3, source, AI_MATKEY_COLOR_DIFFUSE);
    read_floats(material.emissive, 3, source, AI_MATKEY_COLOR_EMISSIVE);
    read_floats(&material.colour[3], 1, source, AI_MATKEY_OPACITY);
    read_floats(&material.metallic, 1, source, AI_MATKEY_METALLIC_FACTOR);
    material.roughness = find_roughness(source);
    material.alpha_mode = material.colour[3] < 1 ? GESSO_ALPHA_BLEND : GESSO_ALPHA_OPAQUE;
    material.is_two_sided = get_integer(source, AI_MATKEY_TWOSIDED);
    g_array_append_val(work->model->materials, material);
    return (int)work->model->materials->len - 1;
}
